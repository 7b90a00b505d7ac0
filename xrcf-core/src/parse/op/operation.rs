//! One whole op: its result names, its custom or generic form, and its location.

use smallvec::SmallVec;

use super::fields::ParsedFields;
use super::values::ValueUse;
use super::{Located, OpParser};
use crate::attrs::DictionaryAttr;
use crate::context::{Attribute, Location, OpInfo, TokenKind, Type};
use crate::diagnostic::Result;
use crate::ir::{InsertPoint, Op, OpState, TOO_MANY_VALUES};
use crate::parse::attrs::Entries;
use crate::parse::editor::Entity;
use crate::parse::lexer::Span;

/// The names before the `=`. In a group, a name stands for a number of results.
enum ResultNames {
    None,
    One(Span),
    Groups(Vec<(Span, u32)>),
}

/// What an op is read into.
pub(super) type Scratch = Box<(OpState, ParsedFields)>;

#[cold]
fn new_scratch() -> Scratch {
    Box::new((OpState::new(OpInfo::unregistered(), Location::UNKNOWN), ParsedFields::default()))
}

impl OpParser<'_> {
    /// Reads an op and appends it to the present block. With recovery, a broken one is skipped.
    #[inline]
    pub(in crate::parse) fn statement(&mut self) -> Result {
        if self.options.recover { self.recovering(Self::operation) } else { self.operation() }
    }

    pub(in crate::parse) fn operation(&mut self) -> Result {
        let (start, names) = (self.span(), self.result_names()?);
        // After an error, recovery goes on inside the broken op and then restores these itself.
        let around = (self.info, self.name, self.default_dialect);
        let outer_start = std::mem::replace(&mut self.start, start);
        self.name = self.span();
        let op = match self.peek() {
            TokenKind::Word => self.custom_op()?,
            TokenKind::String => self.generic_op()?,
            _ => return Err(self.expected("the name of an op")),
        };
        if let Some(location) = self.trailing()? {
            self.locate(Located::Op(op), location);
        }
        let span = self.span_from(start);
        self.record(|recorder| recorder.end_op(span, Some(op)));
        match names {
            ResultNames::None => {}
            ResultNames::One(name) if let &[result] = op.view(&self.ir).results() => {
                self.define_values(name, result, 1, Entity::Results { op, first: 0, count: 1 })?;
            }
            ResultNames::One(name) => self.name_groups(op, &[(name, 1)], start)?,
            ResultNames::Groups(groups) => self.name_groups(op, &groups, start)?,
        }
        (self.info, self.name, self.default_dialect) = around;
        self.start = outer_start;
        Ok(())
    }

    #[inline(always)]
    fn result_names(&mut self) -> Result<ResultNames> {
        let first = self.span();
        if !self.eat(TokenKind::Value) {
            return Ok(ResultNames::None);
        }
        if self.eat(TokenKind::Equal) {
            return Ok(ResultNames::One(first));
        }
        self.result_groups(first).map(ResultNames::Groups)
    }

    /// Reads from after the first `name` to after the `=`.
    #[inline(never)]
    fn result_groups(&mut self, mut name: Span) -> Result<Vec<(Span, u32)>> {
        let mut groups = Vec::new();
        loop {
            let has_count = self.eat(TokenKind::Colon);
            if has_count && self.peek() != TokenKind::Integer {
                return Err(self.expected("the number of results after `:`"));
            }
            match if has_count { self.integer()? } else { 1 } {
                0 => return Err(self.error(name, "a name stands for at least one result")),
                count => groups.push((name, count)),
            }
            if !self.eat(TokenKind::Comma) {
                return self.expect(TokenKind::Equal).map(|()| groups);
            }
            name = self.span();
            self.expect(TokenKind::Value)?;
        }
    }

    #[inline(never)]
    fn name_groups(&mut self, op: Op, names: &[(Span, u32)], start: Span) -> Result {
        let results = op.results(&self.ir);
        let named: u64 = names.iter().map(|&(_, count)| u64::from(count)).sum();
        if named != results.len() as u64 {
            return self.miscounted_results(names, start, results.len(), named);
        }
        let mut first = 0;
        for &(name, count) in names {
            let entity = Entity::Results { op, first, count: count as usize };
            self.define_values(name, op.result(&self.ir, first), count, entity)?;
            first += count as usize;
        }
        Ok(())
    }

    #[cold]
    fn miscounted_results(
        &mut self,
        names: &[(Span, u32)],
        start: Span,
        actual: usize,
        named: u64,
    ) -> Result {
        let message = match actual {
            0 => "has no result to name".into(),
            1 => format!("has 1 result, but {named} are named"),
            _ => format!("has {actual} results, but the names stand for {named}"),
        };
        self.report(self.op_error(start, message))?;
        names.iter().for_each(|&(name, _)| self.define_unknown(name));
        Ok(())
    }

    #[inline(always)]
    fn begin_op(&mut self, info: &'static OpInfo) -> Scratch {
        let name = self.name;
        self.info = info;
        self.record(|recorder| {
            recorder.begin_op(name, Some(info).filter(|info| info.is_registered()))
        });
        let location = self.location_of(name);
        let mut scratch = self.spare_states.pop().unwrap_or_else(new_scratch);
        scratch.0.reset(info, location);
        scratch.1.clear();
        scratch
    }

    #[inline(always)]
    fn end_op(&mut self, scratch: Scratch) -> Result<Op> {
        let state = &scratch.0;
        if state.is_too_large() {
            return Err(self.error(self.name, TOO_MANY_VALUES));
        }
        self.check_room(self.name, state.result_types.len().max(1))?;
        let op = Op::create(&mut self.ir, InsertPoint::End(self.block), state);
        self.spare_states.push(scratch);
        Ok(op)
    }

    #[inline(always)]
    fn custom_op(&mut self) -> Result<Op> {
        let Some(form) = self.custom_form() else {
            let info = self.find_op(self.spelling(), self.default_dialect);
            self.begin_op(info.unwrap_or(OpInfo::unregistered()));
            return Err(self.no_custom_form(self.name));
        };
        let mut scratch = self.begin_op(form.info);
        self.default_dialect = form.info.default_dialect().unwrap_or_default();
        self.bump();
        form.parser.parse(self, &mut scratch.0, &mut scratch.1)?;
        let op = self.end_op(scratch)?;
        if let Some(complete) = self.completion.take() {
            // The parser may still hold handles into its regions, so the op is not erased.
            complete(&mut self.ir, op).inspect_err(|_| op.detach(&mut self.ir))?;
        }
        Ok(op)
    }

    #[inline(never)]
    fn generic_op(&mut self) -> Result<Op> {
        let mut scratch = self.generic_name()?;
        let state = &mut scratch.0;
        let mut operands = SmallVec::<[ValueUse; 4]>::new();
        self.expect(TokenKind::LParen)?;
        self.operands(&mut operands)?;
        self.expect(TokenKind::RParen)?;
        if self.peek() == TokenKind::LSquare {
            self.generic_successors(state)?;
        }
        let properties = self.generic_properties()?;
        if self.eat(TokenKind::LParen) {
            self.comma_separated(|parser| {
                parser.region(&[]).map(|region| state.regions.push(region))
            })?;
            self.expect(TokenKind::RParen)?;
        }
        self.generic_tail(state, &operands, properties)?;
        self.end_op(scratch)
    }

    fn generic_name(&mut self) -> Result<Scratch> {
        let name = crate::parse::lexer::unquote(self.spelling());
        let info = self.cx.registry().op(&name).unwrap_or(OpInfo::unregistered());
        let mut scratch = self.begin_op(info);
        if !info.is_registered() {
            if name.is_empty() || name.contains(&0) {
                return Err(self.error(self.name, "an op's name cannot be empty or hold `\\00`"));
            }
            self.check_unknown_op(self.name, &name)?;
            scratch.0.slots[0] = Some(Attribute::string(self.cx, &name));
        }
        self.bump();
        Ok(scratch)
    }

    fn generic_successors(&mut self, state: &mut OpState) -> Result {
        if state.info.is_registered() && !state.info.flags().is_terminator() {
            return Err(self.op_error(self.span(), "is not a terminator, so it has no successors"));
        }
        self.bump();
        self.comma_separated(|parser| {
            parser.successor().map(|block| state.successors.push(block))
        })?;
        self.expect(TokenKind::RSquare)
    }

    /// Reads `<{name = value}>` if it comes next.
    fn generic_properties(&mut self) -> Result<Option<Properties>> {
        if !self.eat(TokenKind::Less) {
            return Ok(None);
        }
        let mut entries = Entries::new();
        let properties = if self.peek() == TokenKind::LBrace {
            self.entries(&mut entries, true)?;
            Properties::Entries(entries)
        } else {
            Properties::Other(self.attribute()?)
        };
        self.expect(TokenKind::Greater)?;
        Ok(Some(properties))
    }

    /// Reads what follows the regions. It is apart so that nested regions do not pay for its stack.
    #[inline(never)]
    fn generic_tail(
        &mut self,
        state: &mut OpState,
        operands: &[ValueUse],
        properties: Option<Properties>,
    ) -> Result {
        let mut attributes = Entries::new();
        if self.peek() == TokenKind::LBrace {
            self.entries(&mut attributes, true)?;
        }
        self.expect(TokenKind::Colon)?;
        let (start, mut types) = (self.span(), SmallVec::<[Type; 4]>::new());
        self.function_type(&mut types, &mut state.result_types)?;
        if types.len() != operands.len() {
            let (operands, types) = (operands.len(), types.len());
            let plural = if operands == 1 { "" } else { "s" };
            let message = format!("has {operands} operand{plural}, but its type lists {types}");
            return Err(self.op_error(self.span_from(start), message));
        }
        for (&operand, &ty) in operands.iter().zip(&types) {
            state.operands.push(self.resolve(operand, ty)?);
        }
        self.apply_attr_dict(state, attributes)?;
        properties.map_or(Ok(()), |properties| self.apply_properties(state, &properties))?;
        if let Some(complete) = state.info.extension::<super::CompleteGenericHook>() {
            complete.0(self.cx, state);
        }
        Ok(())
    }

    /// As in MLIR, entries for which a registered op has no slot are ignored.
    fn apply_properties(&self, state: &mut OpState, properties: &Properties) -> Result {
        if !state.info.is_registered() {
            state.slots[1] = Some(match properties {
                Properties::Entries(entries) => self.dictionary_of(entries),
                Properties::Other(attribute) => *attribute,
            });
            return Ok(());
        }
        if state.slots.is_empty() {
            return Err(self.op_error(self.name, "has no properties, so it takes no `<...>`"));
        }
        let entries = match properties {
            Properties::Entries(entries) => Some(entries.as_slice()),
            Properties::Other(attribute) => attribute.get(self.cx).map(DictionaryAttr::entries),
        };
        let problem = || self.op_error(self.name, "takes a dictionary as its properties");
        let mut entries = entries.ok_or_else(problem)?.iter();
        entries.try_for_each(|&(name, value)| self.set_inherent(state, name, value).map(drop))
    }
}

/// What stands between the angle brackets of the generic form.
enum Properties {
    /// A dictionary, which need not be interned if its entries go to slots.
    Entries(Entries),
    Other(Attribute),
}
