//! Reads an op by its format.

use super::pieces::Named;
use super::{Branch, Part, Pieces, Step, Values, format_of};
use crate::attrs::DictionaryAttr;
use crate::constraints::Variables;
use crate::context::{Attribute, Presence, TokenKind, Tokens};
use crate::define::access::fill_slot;
use crate::define::schema::{Arity, OpSchema};
use crate::define::wording::counted;
use crate::diagnostic::Result;
use crate::ir::OpState;
use crate::parse::OpParser;

pub(super) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let (schema, format) = format_of(state.info);
    let mut reader = Reader { parser, state, schema, pieces: Pieces::default() };
    reader.steps(format.steps)?;
    reader.pieces.finish(reader.parser, schema, reader.state)
}

struct Reader<'r, 'a> {
    parser: &'r mut OpParser<'a>,
    state: &'r mut OpState,
    schema: &'static OpSchema,
    pieces: Pieces,
}

/// Reads as many items as `arity` allows, with commas between them. `is_next` says whether one
/// starts here.
#[inline]
fn items<'a>(
    parser: &mut OpParser<'a>,
    arity: Arity,
    is_next: bool,
    mut item: impl FnMut(&mut OpParser<'a>) -> Result,
) -> Result {
    match arity {
        Arity::One => item(parser),
        _ if !is_next => Ok(()),
        Arity::Optional => item(parser),
        _ => parser.comma_separated(item),
    }
}

impl Reader<'_, '_> {
    fn steps(&mut self, steps: &'static [Step]) -> Result {
        for step in steps {
            match *step {
                Step::Space | Step::Gap | Step::Newline => {}
                Step::Literal { text, .. } => self.literal(text)?,
                Step::Part { part, required, qualified } => self.part(part, required, qualified)?,
                Step::Flag(slot) => {
                    self.state.slots[usize::from(slot)] = Some(Attribute::unit(self.parser.cx()))
                }
                Step::FunctionalType(inputs, results) => self.function_type(inputs, results)?,
                Step::AttrDict { keyword: false } => self.parser.attr_dict(self.state)?,
                Step::AttrDict { keyword: true } => {
                    self.parser.attr_dict_with_keyword(self.state)?
                }
                Step::PropDict => self.properties()?,
                Step::Argument(region) => {
                    self.pieces.add_arguments(region, [self.parser.argument_name()?])
                }
                Step::Bind { region, operands, required } => {
                    self.bind(region, operands, required)?
                }
                Step::Custom { parse, .. } => parse(self.parser, &mut self.pieces, self.state)?,
                Step::Group(group) => {
                    let branch = if self.at(&group.first) { &group.then } else { &group.otherwise };
                    if !branch.steps.is_empty() {
                        self.steps(branch.steps)?;
                    }
                }
                Step::OiList(clauses) => self.clauses(clauses)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn at(&mut self, tokens: &'static Tokens) -> bool {
        crate::parse::record::at_offering(self.parser, tokens)
    }

    #[inline]
    fn literal(&mut self, text: &'static str) -> Result {
        if self.parser.spelling() == text.as_bytes() {
            self.parser.bump();
            return Ok(());
        }
        match TokenKind::of_punctuation(text) {
            Some(kind) => self.parser.expect(kind),
            None => self.parser.expect_keyword(text),
        }
    }

    /// The arity of the fields together, and whether they hold at least one value.
    #[inline]
    fn arity(&self, values: Values) -> (Arity, bool) {
        let fields = self.schema.values(values.side);
        match (values.field, fields.count()) {
            (Some(field), _) => (fields.fields[usize::from(field)].arity, false),
            (None, (1, 1)) => (Arity::One, true),
            (None, (0, 1)) => (Arity::Optional, false),
            (None, (least, _)) => (Arity::Variadic, least > 0),
        }
    }

    #[inline]
    fn part(&mut self, part: Part, required: bool, qualified: bool) -> Result {
        match part {
            Part::Operands(field) => self.operands(field, required),
            Part::Types(values) => self.types(values, required, qualified),
            Part::Attr(slot) => self.attr(slot.into(), required),
            Part::Regions(field) => self.regions(field, required),
            Part::Successors(field) => self.successors(field, required),
            Part::Arguments(region) => {
                let is_next = required || self.parser.peek() == TokenKind::Value;
                items(self.parser, Arity::Variadic, is_next, |parser| {
                    parser
                        .argument(false)
                        .map(|argument| self.pieces.add_arguments(region, [argument]))
                })
            }
        }
    }

    #[inline]
    fn operands(&mut self, field: Option<u8>, required: bool) -> Result {
        let fields = &self.schema.operands;
        let (least, most) = if field.is_none() { fields.count() } else { (0, usize::MAX) };
        let (arity, uses) =
            (field.map(|f| fields.fields[usize::from(f)].arity), &mut self.pieces.operands.items);
        let is_next = required || least > 0 || self.parser.peek() == TokenKind::Value;
        let mut read =
            |parser: &mut OpParser<'_>| parser.operand().map(|operand| uses.push(operand));
        match (arity, field) {
            (Some(Arity::Nested(_)), Some(field)) => return self.nested_operands(field),
            (Some(arity), _) => items(self.parser, arity, is_next, read)?,
            _ if least == most => fixed(self.parser, least, &mut read)?,
            _ => items(
                self.parser,
                if most == 1 { Arity::Optional } else { Arity::Variadic },
                is_next,
                read,
            )?,
        }
        self.pieces.operands.close(field);
        Ok(())
    }

    fn nested_operands(&mut self, field: u8) -> Result {
        let mut lists = Vec::new();
        items(self.parser, Arity::Variadic, self.parser.peek() == TokenKind::LParen, |parser| {
            parser.expect(TokenKind::LParen)?;
            parser.operands(lists.push_mut(Vec::new()))?;
            parser.expect(TokenKind::RParen)
        })?;
        self.pieces.set_nested_operands(self.parser.cx(), self.state, field, lists);
        Ok(())
    }

    #[inline]
    fn types(&mut self, values: Values, required: bool, qualified: bool) -> Result {
        let fields = self.schema.values(values.side);
        let kind = values.field.filter(|_| !qualified).and_then(|field| {
            let check = self.schema.kind_of(&fields.fields[usize::from(field)])?;
            Some((check.kind?, check.stripped))
        });
        let (arity, has_one) = self.arity(values);
        let runs = self.pieces.type_runs_mut(values.side);
        let is_stripped = |parser: &OpParser<'_>| kind.filter(|(_, first)| parser.at(first));
        let mut read = |parser: &mut OpParser<'_>| {
            runs.items.push(match is_stripped(parser) {
                Some((kind, _)) => parser.type_of(kind())?,
                None => parser.ty()?,
            });
            Ok(())
        };
        match arity {
            Arity::One => read(self.parser)?,
            Arity::Nested(_) => {
                let is_next = self.parser.peek() == TokenKind::LParen;
                items(self.parser, Arity::Variadic, is_next, |parser| {
                    parser.list(TokenKind::LParen, TokenKind::RParen, &mut read)
                })?;
            }
            _ if values.field.is_none() && fields.varying == 0 => {
                fixed(self.parser, fields.fields.len(), &mut read)?
            }
            _ => {
                let is_next = required
                    || has_one
                    || self.parser.at(&Tokens::TYPE)
                    || is_stripped(self.parser).is_some();
                items(self.parser, arity, is_next, read)?;
            }
        }
        runs.close(values.field);
        Ok(())
    }

    fn function_type(&mut self, inputs: Values, results: Values) -> Result {
        let mut lists = [smallvec::SmallVec::<[_; 4]>::new(), smallvec::SmallVec::new()];
        let (start, [input_types, result_types]) = (self.parser.span(), &mut lists);
        self.parser.function_type(input_types, result_types)?;
        for (values, types) in [inputs, results].into_iter().zip(lists) {
            if let (Some(_), (Arity::One, _), 0 | 2..) | (Some(_), (Arity::Optional, _), 2..) =
                (values.field, self.arity(values), types.len())
            {
                let message =
                    format!("has one value where this type lists {}", counted(types.len(), "type"));
                return Err(self.parser.op_error(start, message));
            }
            self.pieces.set_types(values, types);
        }
        Ok(())
    }

    #[inline]
    fn attr(&mut self, slot: usize, required: bool) -> Result {
        let (cx, field, start) = (self.parser.cx(), &self.schema.attrs[slot], self.parser.span());
        let presence = self.state.info.attrs()[slot].presence();
        if !required && !matches!(presence, Presence::Required) && !self.at(field.first) {
            return Ok(());
        }
        let attr = (field.parse)(self.parser)?;
        if !(field.kind.accepts)(cx, attr, &Variables::default()) {
            let wanted = (field.kind.describe)().render(&|_| "any type".to_owned());
            return Err(self
                .parser
                .op_error(start, format_args!("attribute `{}` must be {wanted}", field.name)));
        }
        fill_slot(cx, self.state, slot, Some(attr));
        Ok(())
    }

    fn properties(&mut self) -> Result {
        if !self.parser.eat(TokenKind::Less) {
            return Ok(());
        }
        let (cx, start, info) = (self.parser.cx(), self.parser.span(), self.state.info);
        let dictionary = self.parser.dictionary()?;
        for &(name, attr) in
            dictionary.get::<DictionaryAttr>(cx).map_or(&[][..], DictionaryAttr::entries)
        {
            match info
                .attr_slot(name.as_bytes(cx))
                .filter(|slot| info.attrs()[*slot].accepts(cx, attr))
            {
                Some(slot) => fill_slot(cx, self.state, slot, Some(attr)),
                None => {
                    let message = format!("has no property `{}` of this kind", name.as_str(cx));
                    return Err(self.parser.op_error(start, message));
                }
            }
        }
        self.parser.expect(TokenKind::Greater)
    }

    fn bind(&mut self, region: u8, field: u8, required: bool) -> Result {
        let arity = self.schema.operands.fields[usize::from(field)].arity;
        let (is_next, mut index) = (required || self.parser.peek() == TokenKind::Value, 0);
        items(self.parser, arity, is_next, |parser| {
            let argument = parser.argument_name()?;
            parser.expect(TokenKind::Equal)?;
            self.pieces.operands.items.push(parser.operand()?);
            self.pieces.arguments.push(Named {
                region,
                argument,
                operand: Some((field.into(), index)),
            });
            index += 1;
            Ok(())
        })?;
        self.pieces.operands.close(Some(field));
        Ok(())
    }

    fn regions(&mut self, field: Option<u8>, required: bool) -> Result {
        let (mut index, count) = match field.map(|field| &self.schema.regions[usize::from(field)]) {
            Some(one) => {
                (field.unwrap_or(0), if one.is_variadic { (0, usize::MAX) } else { (1, 1) })
            }
            None => (0, self.schema.region_count()),
        };
        let is_next = required || self.parser.peek() == TokenKind::LBrace;
        let read = |parser: &mut OpParser<'_>| {
            let (start, arguments) =
                (parser.span(), self.pieces.typed_arguments(parser, self.state, index)?);
            let region = parser.region(&arguments)?;
            let implies_block = self
                .schema
                .region_at(index.into())
                .is_some_and(|field| field.implies_block(self.state.info));
            if required && count == (1, 1) && !implies_block && region.is_empty(parser.ir()) {
                return Err(parser.op_error(start, "has an empty region; fill it or leave it out"));
            }
            self.pieces.regions.items.push(region);
            index = index.saturating_add(1);
            Ok(())
        };
        some(self.parser, count, is_next, read)?;
        self.pieces.regions.close(field);
        Ok(())
    }

    fn successors(&mut self, field: Option<u8>, required: bool) -> Result {
        let count = match field.map(|field| self.schema.successors[usize::from(field)].is_variadic)
        {
            Some(true) => (0, usize::MAX),
            Some(false) => (1, 1),
            None => self.schema.successor_count(),
        };
        let (is_next, blocks) =
            (required || self.parser.peek() == TokenKind::Block, &mut self.pieces.successors);
        some(self.parser, count, is_next, |parser| {
            parser.successor().map(|block| blocks.items.push(block))
        })?;
        blocks.close(field);
        Ok(())
    }

    fn clauses(&mut self, clauses: &'static [(&'static str, Branch)]) -> Result {
        let mut seen = smallvec::SmallVec::<[usize; 8]>::new();
        loop {
            self.parser.offer(clauses.iter().map(|clause| clause.0));
            if matches!(self.parser.peek(), TokenKind::Value | TokenKind::Block) {
                return Ok(());
            }
            let next = self.parser.spelling();
            let Some(index) = clauses.iter().position(|clause| clause.0.as_bytes() == next) else {
                return Ok(());
            };
            let (keyword, branch) = &clauses[index];
            if seen.contains(&index) {
                return Err(self
                    .parser
                    .op_error(self.parser.span(), format_args!("has two `{keyword}` clauses")));
            }
            seen.push(index);
            self.steps(branch.steps)?;
        }
    }
}

/// Reads exactly `count` items, so that a comma after them is left for what follows.
fn fixed<'a>(
    parser: &mut OpParser<'a>,
    count: usize,
    item: &mut impl FnMut(&mut OpParser<'a>) -> Result,
) -> Result {
    (0..count).try_for_each(|index| {
        if index > 0 {
            parser.expect(TokenKind::Comma)?;
        }
        item(parser)
    })
}

/// Reads regions or successors, given the least and the most that there can be.
fn some<'a>(
    parser: &mut OpParser<'a>,
    (least, most): (usize, usize),
    is_next: bool,
    mut item: impl FnMut(&mut OpParser<'a>) -> Result,
) -> Result {
    match least == most {
        true => fixed(parser, least, &mut item),
        false => items(parser, Arity::Variadic, is_next || least > 0, item),
    }
}
