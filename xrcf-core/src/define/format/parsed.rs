//! What a format has read so far, and how that becomes an op.

use super::{OpFormat, TypeSource, Values};
use crate::constraints::Variables;
use crate::context::{Attribute, Context, OpInfo, Type};
use crate::define::access::sizes_slot;
use crate::define::builder::PendingOp;
use crate::define::fields::unequal_lists;
use crate::define::inference::add_results;
use crate::define::messages::{counted, quoted};
use crate::define::schema::{Arity, OpSchema, RegionField, Side, TypeRule, ValueField, sizes_attr};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Builder, Ir, List, OpState, Region, Segments, Value};
use crate::parse::{Argument, NamedArgument, OpParser, ParsedFields, ValueUse};

/// What the glue of custom directives calls.
impl ParsedFields {
    pub fn operands(&self, field: Option<usize>) -> &[ValueUse] {
        self.operands.get(field).unwrap_or_default()
    }

    pub fn set_operands(&mut self, field: Option<usize>, uses: impl IntoIterator<Item = ValueUse>) {
        self.operands.set(field, uses);
    }

    pub fn set_nested_operands(
        &mut self,
        cx: &Context,
        state: &mut OpState,
        field: usize,
        lists: Vec<Vec<ValueUse>>,
    ) {
        let slot = sizes_slot(OpSchema::of(state.info), field);
        state.slots[slot] = sizes_attr(cx, lists.iter().map(Vec::len));
        self.operands.set(Some(field), lists.into_iter().flatten());
    }

    pub fn types(&self, values: Values) -> &[Type] {
        self.type_segments(values.side).get(values.field).unwrap_or_default()
    }

    /// The type of a field of one value. Only one with a default can have been left out.
    pub fn single_type(&self, cx: &Context, state: &OpState, values: Values) -> Type {
        let default = || {
            let field = &OpSchema::of(state.info).values(values.side).fields[values.field?];
            let TypeRule::Variable(variable) = field.rule else { return None };
            self.variables(cx, state.info, &state.slots).ty(variable)
        };
        let ty = self.types(values).first().copied().or_else(default);
        ty.expect("xrcf bug: a checked format refers to a type that it has not read")
    }

    #[inline(always)]
    pub fn set_types(&mut self, values: Values, types: impl IntoIterator<Item = Type>) {
        self.type_segments_mut(values.side).set(values.field, types);
    }

    pub fn regions(&self, field: Option<usize>) -> &[Region] {
        self.regions.get(field).unwrap_or_default()
    }

    pub fn set_regions(&mut self, field: Option<usize>, regions: impl IntoIterator<Item = Region>) {
        self.regions.set(field, regions);
    }

    pub fn successors(&self, field: Option<usize>) -> &[Block] {
        self.successors.get(field).unwrap_or_default()
    }

    pub fn set_successors(
        &mut self,
        field: Option<usize>,
        blocks: impl IntoIterator<Item = Block>,
    ) {
        self.successors.set(field, blocks);
    }

    pub fn arguments(&self, region: usize) -> Vec<Argument> {
        self.named(region).map(|named| named.argument).collect()
    }

    pub fn add_arguments(&mut self, region: usize, arguments: impl IntoIterator<Item = Argument>) {
        let named = |argument| NamedArgument { region, argument, operand: None };
        self.arguments.extend(arguments.into_iter().map(named));
    }
}

impl ParsedFields {
    fn named(&self, region: usize) -> impl Iterator<Item = &NamedArgument> {
        self.arguments.iter().filter(move |named| named.region == region)
    }

    #[inline]
    fn type_segments(&self, side: Side) -> &Segments<Type> {
        match side {
            Side::Operands => &self.operand_types,
            Side::Results => &self.result_types,
        }
    }

    #[inline]
    pub(super) fn type_segments_mut(&mut self, side: Side) -> &mut Segments<Type> {
        match side {
            Side::Operands => &mut self.operand_types,
            Side::Results => &mut self.result_types,
        }
    }

    #[inline(always)]
    fn uses(&self, schema: &OpSchema, field: usize) -> &[ValueUse] {
        match self.operands.get(None) {
            Some(all) => all.get(schema.operands.even_range(all.len(), field)).unwrap_or_default(),
            None => self.operands.of(field),
        }
    }

    /// The types that the text gives for a field, by themselves or among all of their side.
    #[inline(always)]
    fn written_types(&self, schema: &OpSchema, side: Side, field: usize) -> Option<&[Type]> {
        let segments = self.type_segments(side);
        let Some(all) = segments.get(None) else { return segments.get(Some(field)) };
        self.part_of(all, schema, side, field)
    }

    /// The types of a field, among `all` of its side.
    #[inline(always)]
    fn part_of<'t>(
        &self,
        all: &'t [Type],
        schema: &OpSchema,
        side: Side,
        field: usize,
    ) -> Option<&'t [Type]> {
        let fields = schema.values(side);
        let has_lists = side == Side::Operands && fields.varying > 1 && !self.operands.has_whole();
        if fields.sizes.is_none() || !has_lists {
            return all.get(fields.even_range(all.len(), field));
        }
        let start = (0..field).map(|before| self.operands.of(before).len()).sum();
        all.get(start..start + self.operands.of(field).len())
    }

    #[inline(never)]
    fn variables<'a>(
        &self,
        cx: &'a Context,
        info: &'static OpInfo,
        slots: &'a [Option<Attribute>],
    ) -> Variables<'a> {
        let (schema, mut variables) = (OpSchema::of(info), Variables::of(cx, info, slots));
        if schema.variables.is_empty() {
            return variables;
        }
        for side in [Side::Operands, Side::Results] {
            let fields = schema.values(side).fields.iter().enumerate();
            for (index, field) in fields.filter(|_| self.type_segments(side).has_any()) {
                if let Some(types) = self.written_types(schema, side, index) {
                    field.bind(types.iter().copied(), &mut variables);
                }
            }
        }
        schema.bind_rest(cx, &mut variables);
        // A list whose group was left out is empty.
        for field in schema.operands.fields.iter().chain(schema.results.fields) {
            if let TypeRule::ListVariable(variable) = field.rule {
                variables.bind_list(variable, []);
            }
        }
        variables
    }

    /// The arguments that were named for a region, each with its type.
    pub(super) fn typed_arguments(
        &self,
        parser: &OpParser<'_>,
        state: &OpState,
        region: usize,
    ) -> Result<Vec<Argument>> {
        if self.named(region).all(|named| named.argument.ty.is_some()) {
            return Ok(self.arguments(region));
        }
        let (cx, schema) = (parser.cx(), OpSchema::of(state.info));
        let field = &schema.regions[region];
        let variables = self.variables(cx, state.info, &state.slots);
        let declared = field.arguments.as_ref().and_then(|list| (list.infer)(cx, &variables));
        let of_operand = |(field, index): (usize, usize)| match self.written_types(
            schema,
            Side::Operands,
            field,
        ) {
            Some(types) => types.get(index).copied(),
            None => {
                let mut types = Vec::new();
                schema.operands.fields[field].infer(cx, &variables, 1, &mut types)?;
                types.get(index).or(types.first()).copied()
            }
        };
        let typed = |(index, named): (usize, &NamedArgument)| {
            let mut argument = named.argument;
            argument.ty = argument.ty.or_else(|| match &declared {
                Some(types) => types.get(index).copied(),
                None => of_operand(named.operand?),
            });
            argument.ty.map(|_| argument).ok_or_else(|| {
                let message =
                    format!("names more arguments for region `{}` than it gives types", field.name);
                parser.op_error(parser.name_span(), message)
            })
        };
        self.named(region).enumerate().map(typed).collect()
    }

    /// The type of a single value, if that is quick to find.
    #[inline(always)]
    fn type_from(&self, source: TypeSource) -> Option<Type> {
        match source {
            TypeSource::Field(side, field) => self.type_segments(side).single(field),
            TypeSource::Exactly(ty) => Some(ty),
            TypeSource::Attr(..) | TypeSource::List | TypeSource::Other => None,
        }
    }

    /// Moves everything into `state`, with the types that the text leaves out.
    #[inline(always)]
    pub(super) fn finish(
        &self,
        parser: &mut OpParser<'_>,
        format: &OpFormat,
        state: &mut OpState,
    ) -> Result {
        // Most ops have single values, whose types are written. The rest is kept out of their way.
        let ([operand_sources, result_sources], schema) = (&format.type_sources, format.schema);
        if self.operands.has_whole()
            | self.operand_types.has_whole()
            | self.result_types.has_whole()
        {
            self.finish_flat(parser, schema, state)?;
        } else {
            for (index, &source) in operand_sources.iter().enumerate() {
                if let Some((ty, operand)) = self.type_from(source).zip(self.operands.single(index))
                {
                    state.operands.push(parser.resolve(operand, ty)?);
                } else if !matches!(source, TypeSource::List)
                    || self.has_operands(index) && !self.finish_list(parser, index, state)?
                {
                    self.finish_operands(parser, schema, index, state)?;
                    break;
                }
            }
        }
        match result_sources[..] {
            [] => {}
            [source] if let Some(ty) = self.type_from(source) => state.result_types.push(ty),
            [TypeSource::Attr(slot, bound_type)]
                if let Some(ty) = state.slots[slot].and_then(|it| bound_type(parser.cx(), it)) =>
            {
                state.result_types.push(ty)
            }
            _ => self.finish_results(parser, schema, state)?,
        }
        if format.has_structure {
            self.finish_structure(parser, format, state)?;
        }
        Ok(())
    }

    /// Whether the text has values or types for the operand field.
    #[inline(always)]
    fn has_operands(&self, field: usize) -> bool {
        self.operands.has(field) || self.operand_types.has(field)
    }

    /// Appends the values of an operand field, if each has its type in the text. Says whether so.
    #[inline(never)]
    fn finish_list(
        &self,
        parser: &mut OpParser<'_>,
        field: usize,
        state: &mut OpState,
    ) -> Result<bool> {
        let (uses, types) = (self.operands.of(field), self.operand_types.of(field));
        if uses.len() == types.len() {
            resolve_all(parser, uses, types, &mut state.operands)?;
        }
        Ok(uses.len() == types.len())
    }

    /// Appends the operands, if the text has one list for several fields.
    #[inline(never)]
    fn finish_flat(
        &self,
        parser: &mut OpParser<'_>,
        schema: &OpSchema,
        state: &mut OpState,
    ) -> Result {
        self.check_flat_lists(parser, schema)?;
        // A list of all types has the right length. Only lists that share one size can still be wrong.
        let is_cut_freely = schema.operands.varying < 2 || schema.operands.sizes.is_some();
        let Some(mut types) = self.operand_types.get(None).filter(|_| is_cut_freely) else {
            return self.finish_operands(parser, schema, 0, state);
        };
        for index in 0..schema.operands.fields.len() {
            let uses = self.uses(schema, index);
            resolve_all(
                parser,
                uses,
                types.split_off(..uses.len()).unwrap_or_default(),
                &mut state.operands,
            )?;
        }
        Ok(())
    }

    /// Appends the values of the operand fields from `first` on.
    #[inline(never)]
    fn finish_operands(
        &self,
        parser: &mut OpParser<'_>,
        schema: &OpSchema,
        first: usize,
        state: &mut OpState,
    ) -> Result {
        let (fields, mut variables) = (schema.operands.fields, None);
        for (index, field) in fields.iter().enumerate().skip(first) {
            let uses = self.uses(schema, index);
            let mut inferred;
            let types = match self.written_types(schema, Side::Operands, index) {
                Some(types) => types,
                None if uses.is_empty() && !field.is_list() => continue,
                None => {
                    let cx = parser.cx();
                    let variables = variables
                        .get_or_insert_with(|| self.variables(cx, state.info, &state.slots));
                    inferred = List::new();
                    let found = field.infer(cx, variables, uses.len(), &mut inferred);
                    found.ok_or_else(|| self.no_type(parser, field))?;
                    &inferred
                }
            };
            if types.len() != uses.len() {
                return Err(mismatch(parser, uses, types.len()));
            }
            resolve_all(parser, uses, types, &mut state.operands)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn finish_results(
        &self,
        parser: &OpParser<'_>,
        schema: &OpSchema,
        state: &mut OpState,
    ) -> Result {
        if let (Some(all), None) = (self.result_types.get(None), schema.results.sizes) {
            state.result_types.extend(all.iter().copied());
            return Ok(());
        }
        let (cx, mut variables, mut sizes) = (parser.cx(), None, Vec::new());
        for (index, field) in schema.results.fields.iter().enumerate() {
            let types = &mut state.result_types;
            let start = types.len();
            if let Some(written) = self.written_types(schema, Side::Results, index) {
                types.extend(written.iter().copied());
            } else {
                let variables =
                    variables.get_or_insert_with(|| self.variables(cx, state.info, &state.slots));
                let found = field.infer(cx, variables, (field.arity == Arity::One).into(), types);
                found.ok_or_else(|| self.no_type(parser, field))?;
            }
            if schema.results.sizes.is_some() || schema.results.varying > 1 {
                sizes.push(types.len() - start);
            }
        }
        drop(variables);
        if !schema.results.can_hold(|field| sizes[field]) {
            return Err(parser.op_error(parser.name_span(), unequal_lists(Side::Results)));
        }
        schema.results.store_sizes(cx, &mut state.slots, |field| sizes[field]);
        Ok(())
    }

    /// Adds all that is neither an operand nor a written result.
    #[inline(never)]
    fn finish_structure(
        &self,
        parser: &mut OpParser<'_>,
        format: &OpFormat,
        state: &mut OpState,
    ) -> Result {
        let (cx, schema) = (parser.cx(), format.schema);
        if !schema.operands.can_hold(|field| self.uses(schema, field).len()) {
            return Err(parser.op_error(parser.name_span(), unequal_lists(Side::Operands)));
        }
        schema.operands.store_sizes(cx, &mut state.slots, |field| self.uses(schema, field).len());
        if !schema.successors.is_empty() {
            for field in 0..schema.successors.len() {
                state.successors.extend(self.successors.of(field).iter().copied());
            }
            state.successors.extend(self.successors(None).iter().copied());
        }
        if !schema.regions.is_empty() {
            self.finish_regions(parser, schema, state);
        }
        if format.compiled.program.infers_results {
            let written = self.result_types.clone();
            parser.once_created(Box::new(move |ir, op| add_results(ir, op, &written)));
        }
        Ok(())
    }

    /// A list of all operands or types is cut into fields, so none of it may be left over.
    #[inline(never)]
    fn check_flat_lists(&self, parser: &OpParser<'_>, schema: &OpSchema) -> Result {
        let check = |side: Side, noun: &str, count: usize| {
            let (fields, (least, most)) = (schema.values(side), schema.values(side).count());
            if (least..=most).contains(&count) && (count - least).is_multiple_of(fields.varying) {
                return Ok(());
            }
            let message = format!("cannot have {}", counted(count, noun));
            Err(parser.op_error(parser.name_span(), message))
        };
        if let Some(all) = self.operands.get(None) {
            check(Side::Operands, "operand", all.len())?;
        }
        if let Some(all) =
            self.operand_types.get(None).filter(|all| all.len() != self.operands.count())
        {
            return Err(mismatch(parser, &Vec::from_iter(self.operands.all()), all.len()));
        }
        self.result_types.get(None).map_or(Ok(()), |all| check(Side::Results, "result", all.len()))
    }

    #[cold]
    fn no_type(&self, parser: &OpParser<'_>, field: &ValueField) -> Diagnostic {
        let written = self.operand_types.all().chain(self.result_types.all());
        let message =
            format!("has no type for `{}` given {}", field.name, quoted(parser.cx(), written));
        parser.op_error(parser.name_span(), message)
    }

    #[inline(never)]
    fn finish_regions(&self, parser: &mut OpParser<'_>, schema: &OpSchema, state: &mut OpState) {
        let mut written = List::new();
        written.extend(self.regions(None).iter().copied().map(Some));
        for (index, field) in schema.regions.iter().enumerate() {
            match self.regions.of(index) {
                [] if !field.is_variadic && written.len() <= index => written.push(None),
                regions => written.extend(regions.iter().copied().map(Some)),
            }
        }
        for (index, &region) in written.iter().enumerate() {
            if let (Some(region), Some(field)) = (region, schema.region_at(index)) {
                complete(parser.ir_mut(), state, field, region);
            }
            state.regions.push(region.unwrap_or_else(|| parser.empty_region()));
        }
    }
}

#[inline(always)]
fn resolve_all(
    parser: &mut OpParser<'_>,
    uses: &[ValueUse],
    types: &[Type],
    values: &mut List<Value>,
) -> Result {
    for (&operand, &ty) in uses.iter().zip(types) {
        values.push(parser.resolve(operand, ty)?);
    }
    Ok(())
}

/// Completes the regions that hand-written syntax has read. One that may lack a block is left so.
pub(in crate::define) fn complete_regions(ir: &mut Ir, state: &OpState) {
    for (index, region) in state.regions.iter().enumerate() {
        let field = OpSchema::of(state.info).region_at(index);
        if let Some(field) = field.filter(|field| field.blocks.0 > 0 || !region.is_empty(ir)) {
            complete(ir, state, field, *region);
        }
    }
}

/// Adds what the custom form leaves out of a region: its only block, and its terminator.
fn complete(ir: &mut Ir, state: &OpState, field: &RegionField, region: Region) {
    if region.is_empty(ir) && field.implies_block(state.info) {
        region.append_block(ir);
    }
    let (Some(terminator), Some(block)) = (field.terminator, region.blocks(ir).next_back()) else {
        return;
    };
    if !block.last_op(ir).is_some_and(|last| last.info(ir).flags().is_terminator()) {
        let mut pending = PendingOp::new(terminator());
        pending.at(state.location);
        // A terminator that needs more than its name cannot be implied; the verifier says so.
        let _ = pending.try_insert(&mut Builder::at_end(ir, block));
    }
}

#[cold]
fn mismatch(parser: &OpParser<'_>, uses: &[ValueUse], types: usize) -> Diagnostic {
    let span = uses.first().map_or(parser.name_span(), |first| first.span());
    parser.op_error(
        span,
        format_args!("has {} here, but {}", counted(uses.len(), "operand"), counted(types, "type")),
    )
}
