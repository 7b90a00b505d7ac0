//! Reads an op by its format.

use xrcf_format::program::{Clause, Part, StepKind};

use super::engine::Reader;
use super::{Code, OpField, OpFormat, ParsedFields, Values};
use crate::context::{Attribute, Presence, TokenKind, Tokens};
use crate::define::access::fill_slot;
use crate::define::messages::counted;
use crate::define::schema::{Arity, OpSchema};
use crate::diagnostic::Result;
use crate::ir::{List, OpState};
use crate::parse::{NamedArgument, OpParser, ParseOp, Parser};

impl ParseOp for OpFormat {
    fn parse(
        &'static self,
        parser: &mut OpParser<'_>,
        state: &mut OpState,
        parsed: &mut ParsedFields,
    ) -> Result {
        OpReader { parser, state, schema: self.schema, parsed }.read(&self.code.read)?;
        parsed.finish(parser, self, state)
    }
}

struct OpReader<'r, 'a> {
    parser: &'r mut OpParser<'a>,
    state: &'r mut OpState,
    schema: &'static OpSchema,
    parsed: &'r mut ParsedFields,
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

impl<'a> Reader<'a> for OpReader<'_, 'a> {
    type Field = OpField;
    const SPLITS_AT_X: bool = false;

    #[inline]
    fn parser(&mut self) -> &mut Parser<'a> {
        self.parser
    }

    #[inline(always)]
    fn field(&mut self, field: &'static OpField) -> Result {
        match *field {
            OpField::Operand(field) => {
                self.parsed.operands.set_single(field, self.parser.operand()?);
            }
            OpField::Type(side, field) => {
                self.parsed.type_segments_mut(side).set_single(field, self.parser.ty()?);
            }
            OpField::Successor(field) => {
                self.parsed.successors.set_single(field, self.parser.successor()?);
            }
            OpField::Attr(slot) => self.attr(slot, true)?,
            OpField::AttrDict if self.parser.peek() != TokenKind::LBrace => {}
            OpField::AttrDict => self.parser.required_attr_dict(self.state, true)?,
            OpField::Custom(custom) => (custom.parse)(self.parser, self.parsed, self.state)?,
            OpField::Clauses(ref clauses) => self.clauses(clauses)?,
            OpField::Other(step) => self.step(step)?,
        }
        Ok(())
    }
}

impl OpReader<'_, '_> {
    #[inline(never)]
    fn step(&mut self, step: &'static StepKind) -> Result {
        match *step {
            StepKind::Part { part, required, qualified } => self.part(part, required, qualified)?,
            StepKind::Flag(slot) => {
                self.state.slots[slot] = Some(Attribute::unit(self.parser.cx()))
            }
            StepKind::FunctionalType(inputs, results) => self.function_type(inputs, results)?,
            StepKind::AttrDict { keyword: true } => {
                if self.parser.eat_keyword("attributes") {
                    self.parser.required_attr_dict(self.state, true)?
                }
            }
            StepKind::PropDict => self.parser.prop_dict(self.state)?,
            StepKind::Argument { region, has_location } => {
                let argument = match has_location {
                    true => self.parser.argument_name_with_location()?,
                    false => self.parser.argument_name()?,
                };
                self.parsed.add_arguments(region, [argument])
            }
            StepKind::Bind { region, operands, required } => {
                self.bind(region, operands, required)?
            }
            _ => unreachable!("xrcf bug: the step is not one of an op"),
        }
        Ok(())
    }

    #[inline]
    fn at(&mut self, tokens: &'static Tokens) -> bool {
        crate::parse::editor::record::at_offering(self.parser, tokens)
    }

    /// As in MLIR, a list in brackets may be empty even if it is the anchor of its group.
    #[inline]
    fn ends_list(&self, arity: Arity) -> bool {
        arity == Arity::Variadic
            && matches!(self.parser.peek(), TokenKind::RParen | TokenKind::RSquare)
    }

    /// The arity of the fields together, and whether they hold at least one value.
    #[inline]
    fn arity(&self, values: Values) -> (Arity, bool) {
        let fields = self.schema.values(values.side);
        match (values.field, fields.count()) {
            (Some(field), _) => (fields.fields[field].arity, false),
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
            Part::Attr(slot) => self.attr(slot, required),
            Part::Regions(field) => self.regions(field, required),
            Part::Successors(field) => self.successors(field, required),
            Part::Arguments(region) => {
                let is_next = required || self.parser.peek() == TokenKind::Value;
                items(self.parser, Arity::Variadic, is_next, |parser| {
                    parser
                        .argument(false)
                        .map(|argument| self.parsed.add_arguments(region, [argument]))
                })
            }
        }
    }

    #[inline(never)]
    fn operands(&mut self, field: Option<usize>, required: bool) -> Result {
        let fields = &self.schema.operands;
        let required = required && !field.is_some_and(|it| self.ends_list(fields.fields[it].arity));
        let (least, most) = if field.is_none() { fields.count() } else { (0, usize::MAX) };
        let (arity, uses) =
            (field.map(|f| fields.fields[f].arity), &mut self.parsed.operands.items);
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
        self.parsed.operands.close(field);
        Ok(())
    }

    fn nested_operands(&mut self, field: usize) -> Result {
        let mut lists = Vec::new();
        items(self.parser, Arity::Variadic, self.parser.peek() == TokenKind::LParen, |parser| {
            parser.expect(TokenKind::LParen)?;
            parser.operands(lists.push_mut(Vec::new()))?;
            parser.expect(TokenKind::RParen)
        })?;
        self.parsed.set_nested_operands(self.parser.cx(), self.state, field, lists);
        Ok(())
    }

    #[inline(never)]
    fn types(&mut self, values: Values, required: bool, qualified: bool) -> Result {
        let fields = self.schema.values(values.side);
        let kind = values.field.filter(|_| !qualified).and_then(|field| {
            let check = self.schema.kind_of(&fields.fields[field])?;
            Some((check.kind?, &check.stripped[0]))
        });
        let (arity, has_one) = self.arity(values);
        let required = required && !self.ends_list(arity);
        let segments = self.parsed.type_segments_mut(values.side);
        let is_stripped = |parser: &OpParser<'_>| kind.filter(|(_, first)| parser.at(first));
        let mut read = |parser: &mut OpParser<'_>| {
            segments.items.push(match is_stripped(parser) {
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
        segments.close(values.field);
        Ok(())
    }

    #[inline(never)]
    fn function_type(&mut self, inputs: Values, results: Values) -> Result {
        let mut lists = [List::new(), List::new()];
        let (start, [input_types, result_types]) = (self.parser.span(), &mut lists);
        self.parser.function_type(input_types, result_types)?;
        for (values, types) in [inputs, results].into_iter().zip(&lists) {
            if let (Some(_), (Arity::One, _), 0 | 2..) | (Some(_), (Arity::Optional, _), 2..) =
                (values.field, self.arity(values), types.len())
            {
                let message =
                    format!("has one value where this type lists {}", counted(types.len(), "type"));
                return Err(self.parser.op_error(start, message));
            }
            self.parsed.set_types(values, types.iter().copied());
        }
        Ok(())
    }

    #[inline(never)]
    fn attr(&mut self, slot: usize, required: bool) -> Result {
        let (cx, field, start) = (self.parser.cx(), &self.schema.attrs[slot], self.parser.span());
        let presence = self.state.info.attrs()[slot].presence();
        if !required && !matches!(presence, Presence::Required) && !self.at(&field.kind.first) {
            return Ok(());
        }
        let attr = (field.kind.parse)(self.parser)?;
        if !(field.kind.fits_slot)(cx, attr) {
            let wanted = field.kind.constraint.describe().render(&|_| "any type".to_owned());
            return Err(self
                .parser
                .op_error(start, format_args!("attribute `{}` must be {wanted}", field.name)));
        }
        let earlier = self.state.slots[slot];
        fill_slot(cx, self.state, slot, Some(attr));
        self.parser.check_unchanged(self.state, slot, earlier, start)
    }

    #[inline(never)]
    fn bind(&mut self, region: usize, field: usize, required: bool) -> Result {
        let arity = self.schema.operands.fields[field].arity;
        let required = required && !self.ends_list(arity);
        let (is_next, mut index) = (required || self.parser.peek() == TokenKind::Value, 0);
        items(self.parser, arity, is_next, |parser| {
            let argument = parser.argument_name_with_location()?;
            parser.expect(TokenKind::Equal)?;
            self.parsed.operands.items.push(parser.operand()?);
            self.parsed.arguments.push(NamedArgument {
                region,
                argument,
                operand: Some((field, index)),
            });
            index += 1;
            Ok(())
        })?;
        self.parsed.operands.close(Some(field));
        Ok(())
    }

    #[inline(never)]
    fn regions(&mut self, field: Option<usize>, required: bool) -> Result {
        let (mut index, count) = match field.map(|field| &self.schema.regions[field]) {
            Some(one) => {
                (field.unwrap_or(0), if one.is_variadic { (0, usize::MAX) } else { (1, 1) })
            }
            None => (0, self.schema.region_count()),
        };
        let is_next = required || self.parser.peek() == TokenKind::LBrace;
        let read = |parser: &mut OpParser<'_>| {
            let (start, arguments) =
                (parser.span(), self.parsed.typed_arguments(parser, self.state, index)?);
            let region = parser.region(&arguments)?;
            let implies_block = self
                .schema
                .region_at(index)
                .is_some_and(|field| field.implies_block(self.state.info));
            if required && count == (1, 1) && !implies_block && region.is_empty(parser.ir()) {
                return Err(parser.op_error(start, "has an empty region; fill it or leave it out"));
            }
            self.parsed.regions.items.push(region);
            index += 1;
            Ok(())
        };
        some(self.parser, count, is_next, read)?;
        self.parsed.regions.close(field);
        Ok(())
    }

    fn successors(&mut self, field: Option<usize>, required: bool) -> Result {
        let count = match field.map(|field| self.schema.successors[field].is_variadic) {
            Some(true) => (0, usize::MAX),
            Some(false) => (1, 1),
            None => self.schema.successor_count(),
        };
        let (is_next, blocks) =
            (required || self.parser.peek() == TokenKind::Block, &mut self.parsed.successors);
        some(self.parser, count, is_next, |parser| {
            parser.successor().map(|block| blocks.items.push(block))
        })?;
        blocks.close(field);
        Ok(())
    }

    #[inline(never)]
    fn clauses(&mut self, clauses: &'static [(&'static Clause, Code<OpField>)]) -> Result {
        let mut seen = smallvec::SmallVec::<[usize; 8]>::new();
        loop {
            self.parser.offer(clauses.iter().map(|(clause, _)| clause.keyword.as_str()));
            if matches!(self.parser.peek(), TokenKind::Value | TokenKind::Block) {
                return Ok(());
            }
            let next = self.parser.spelling();
            let Some(index) = clauses.iter().position(|(it, _)| it.keyword.as_bytes() == next)
            else {
                return Ok(());
            };
            let (Clause { keyword, .. }, code) = &clauses[index];
            if seen.contains(&index) {
                return Err(self
                    .parser
                    .op_error(self.parser.span(), format_args!("has two `{keyword}` clauses")));
            }
            seen.push(index);
            self.read(&code.read)?;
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
