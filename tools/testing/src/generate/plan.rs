//! Chooses the types and attributes of one op from its schema.

use fastrand::Rng;
use xrcf_core::attrs::SymbolRefAttr;
use xrcf_core::constraints::Constraint;
use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;
use xrcf_core::schema::{Arity, OpSchema, RegionField, ValueField};

use super::hints::Hints;
use crate::values::{below, pick};

/// An op but for its values and blocks. It meets the schema, and perhaps the verifier.
pub(crate) struct Plan {
    pub kind: &'static OpInfo,
    /// The types of each field.
    pub operands: Vec<Vec<Type>>,
    pub results: Vec<Vec<Type>>,
    pub slots: Vec<Option<Attribute>>,
    /// The types of the arguments of each successor.
    pub successors: Vec<Vec<Type>>,
    pub regions: Vec<RegionPlan>,
}

pub(crate) struct RegionPlan {
    pub arguments: Vec<Type>,
    pub terminator: Option<&'static OpInfo>,
    pub yielded: Vec<Type>,
}

/// What is settled before an op is planned.
#[derive(Default)]
pub(crate) struct Presets {
    /// The types of some fields, by name.
    pub types: Vec<(&'static str, Vec<Type>)>,
    /// The lengths of some lists.
    pub lengths: Vec<(&'static str, usize)>,
    pub attrs: Vec<(&'static str, Attribute)>,
}

pub(super) struct Planner<'a> {
    pub cx: &'a Context,
    pub hints: &'a Hints,
    pub random: &'a mut Rng,
    /// Where to look for a type, in this order.
    pub sources: [&'a [Type]; 4],
    /// Without examples to go by, optional attributes and empty lists are drawn too.
    pub lacks_examples: bool,
}

impl Planner<'_> {
    pub fn choose_type(&mut self, accepts: impl Fn(Type) -> bool) -> Option<Type> {
        let first = [0, 0, 0, 0, 1, 1, 2, 3][below(self.random, 8)];
        self.sources.iter().cycle().skip(first).take(self.sources.len()).find_map(|source| {
            let fitting: Vec<Type> = source.iter().copied().filter(|&ty| accepts(ty)).collect();
            pick(self.random, &fitting).copied()
        })
    }

    pub fn plan(&mut self, kind: &'static OpInfo, presets: &Presets) -> Option<Plan> {
        let schema = kind.schema()?;
        let fields: Vec<&ValueField> = schema.operands().iter().chain(schema.results()).collect();
        let preset = |field: &&ValueField| {
            Some(presets.types.iter().find(|it| it.0 == field.name())?.1.clone())
        };
        let mut types: Vec<Option<Vec<Type>>> = fields.iter().map(preset).collect();
        let mut counts = self.counts(schema.operands(), schema.operand_sizes_slot(), presets);
        counts.extend(self.counts(schema.results(), schema.result_sizes_slot(), presets));
        let mut slots = vec![None; kind.attrs().len()];

        // Variables come first, since attributes and the other fields may follow from them.
        for (index, field) in fields.iter().enumerate() {
            if types[index].is_none() && matches!(field.constraint(), Constraint::Variable(_)) {
                let variables = bound(self.cx, (kind, schema), &types, &slots);
                types[index] = Some(self.types(schema, field, counts[index], &variables)?);
            }
        }
        for (index, (slot, field)) in kind.attrs().iter().zip(schema.attrs()).enumerate() {
            let preset = presets.attrs.iter().find(|it| it.0 == field.name()).map(|it| it.1);
            let is_wanted = !field.is_sizes() && (slot.is_required() || self.random.u32(..3) == 0);
            let variables = bound(self.cx, (kind, schema), &types, &slots);
            let attr =
                preset.or_else(|| is_wanted.then(|| self.attribute(kind, index, &variables))?);
            drop(variables);
            (attr.is_some() || !is_wanted || !slot.is_required()).then_some(())?;
            // Custom forms leave a default out, so it would not read back as it was.
            slots[index] = attr.filter(|&attr| Some(attr) != slot.default_value(self.cx));
        }
        for (index, field) in fields.iter().enumerate() {
            if types[index].is_none() {
                let variables = bound(self.cx, (kind, schema), &types, &slots);
                types[index] = Some(self.types(schema, field, counts[index], &variables)?);
            }
        }

        let variables = bound(self.cx, (kind, schema), &types, &slots);
        let regions = schema.regions().iter().enumerate().filter(|it| !it.1.is_variadic());
        let regions =
            regions.map(|(index, field)| self.region(kind, index, field, &variables)).collect();
        drop(variables);
        let mut operands: Vec<Vec<Type>> = types.into_iter().flatten().collect();
        let results = operands.split_off(schema.operands().len());
        let sides =
            [(&operands, schema.operand_sizes_slot()), (&results, schema.result_sizes_slot())];
        for (lists, slot) in sides.into_iter().filter_map(|(lists, slot)| Some((lists, slot?))) {
            slots[slot] =
                Some(Attribute::i32_array(self.cx, lists.iter().map(|it| it.len() as i32)));
        }
        for field in fields {
            if let Arity::Nested(slot) = field.arity() {
                slots[usize::from(slot)] = Some(Attribute::i32_array(self.cx, []));
            }
        }
        let successors = schema.successors().iter().filter(|field| !field.is_variadic());
        let successors = successors
            .map(|it| it.arguments().map_or(Vec::new(), |at| operands[at].clone()))
            .collect();
        Some(Plan { kind, operands, results, slots, successors, regions })
    }

    /// How many values each of `fields` gets. Without `sizes`, those that vary are equally long.
    fn counts(
        &mut self,
        fields: &[ValueField],
        sizes: Option<usize>,
        presets: &Presets,
    ) -> Vec<usize> {
        let mut length = below(self.random, 4);
        let count = |field: &ValueField| {
            if sizes.is_some() {
                length = below(self.random, 3);
            }
            let preset = presets.lengths.iter().find(|it| it.0 == field.name());
            match field.arity() {
                Arity::One => 1,
                Arity::Optional => preset.map_or(length % 2, |it| it.1),
                Arity::Variadic => preset.map_or(length, |it| it.1),
                _ => 0,
            }
        };
        fields.iter().map(count).collect()
    }

    fn types(
        &mut self,
        schema: &OpSchema,
        field: &ValueField,
        count: usize,
        variables: &Variables,
    ) -> Option<Vec<Type>> {
        let cx = self.cx;
        if let Some(types) = field.infer_types(cx, variables, count) {
            return Some(types);
        }
        let (constraints, is_shared) = match field.constraint() {
            Constraint::Variable(number) => (
                schema.variables()[usize::from(number)].constraints().copied().collect(),
                !field.is_list(),
            ),
            constraint => (vec![constraint], false),
        };
        let mut choose = || {
            self.choose_type(|ty| constraints.iter().all(|it| it.accepts_type(cx, ty, variables)))
        };
        match is_shared && count > 0 {
            true => choose().map(|ty| vec![ty; count]),
            false => (0..count).map(|_| choose()).collect(),
        }
    }

    fn region(
        &mut self,
        kind: &'static OpInfo,
        index: usize,
        field: &RegionField,
        variables: &Variables,
    ) -> RegionPlan {
        // A terminator that is always written is not in the schema.
        let seen = self.hints.instances(kind).iter().find_map(|&(module, op)| {
            let ir = &self.hints.modules[module].ir;
            Some(op.regions(ir).get(index)?.single_block(ir)?.terminator(ir)?.info(ir))
        });
        RegionPlan {
            arguments: field.argument_types(self.cx, variables).unwrap_or_default(),
            terminator: field.terminator().or(seen),
            yielded: field.yielded_types(self.cx, variables).unwrap_or_default(),
        }
    }
}

/// The variables that the `types` and `slots` which are chosen so far bind.
fn bound<'a>(
    cx: &'a Context,
    (kind, schema): (&'static OpInfo, &OpSchema),
    types: &[Option<Vec<Type>>],
    slots: &'a [Option<Attribute>],
) -> Variables<'a> {
    let mut variables = Variables::of(cx, kind, slots);
    for (field, types) in schema.operands().iter().chain(schema.results()).zip(types) {
        types.iter().for_each(|types| field.bind_types(types, &mut variables));
    }
    for (field, attr) in schema.attrs().iter().zip(slots) {
        let ty = attr.and_then(|attr| attr.as_type(cx).or(attr.ty(cx)));
        if let Some((variable, ty)) = field.bound_variable().zip(ty) {
            variables.bind(variable, ty);
        }
    }
    variables
}

impl Presets {
    /// For an op of this `kind` to call `function`, if it has a field `callee`.
    pub fn to_call(ir: &Ir, kind: &'static OpInfo, function: Op) -> Option<Self> {
        let (schema, slot) = (kind.schema()?, kind.attr_slot("callee")?);
        let (inputs, results) = function.cast::<dyn CallableOp>(ir)?.signature(ir);
        let sides = [(schema.operands(), inputs), (schema.results(), results)].into_iter();
        let types =
            sides.filter_map(|(fields, types)| Some((fields.first()?.name(), types.to_vec())));
        let callee = SymbolRefAttr::flat(function.symbol_name(ir)?).intern(ir);
        Some(Self {
            types: types.collect(),
            attrs: vec![(schema.attrs()[slot].name(), callee)],
            lengths: Vec::new(),
        })
    }
}
