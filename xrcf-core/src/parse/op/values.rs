//! The names of values: operands, arguments, and uses that come before their definitions.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::OpParser;
use super::label::{Label, Nearby};
use crate::context::{Attribute, TokenKind, Type};
use crate::diagnostic::{Diagnostic, Result, did_you_mean};
use crate::ir::Value;
use crate::parse::attrs::locations::Trailing;
use crate::parse::editor::Entity;
use crate::parse::lexer::{Span, tokenize};
use crate::parse::scopes::Scopes;

/// An operand as it is written, before its type is known. [`OpParser::resolve`] finds its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueUse {
    pub(in crate::parse) name: Span,
    /// The `1` of `%name#1`.
    pub(in crate::parse) number: u32,
}

impl ValueUse {
    /// Where its name stands.
    #[inline]
    pub fn span(self) -> Span {
        self.name
    }
}

/// An argument of a region's entry block that is named outside the region, in the op's header.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// Where its name stands.
    pub name: Span,
    /// Its type, which has to be known by the time that the region is read.
    pub ty: Option<Type>,
    /// The dictionary after its type.
    pub attrs: Option<Attribute>,
    pub(in crate::parse) location: Trailing,
}

pub(in crate::parse) type Values<'a> = Scopes<Label<'a>, Group, Placeholders, Nearby>;

/// The values that one name stands for.
#[derive(Clone, Copy)]
pub(in crate::parse) struct Group {
    /// `None` if recovery does not know the values.
    first: Option<Value>,
    count: u32,
    defined_at: u32,
}

/// For each result number used so far, the stand-in and the first use.
type Placeholders = BTreeMap<u32, (Value, Span)>;

impl crate::parse::Parser<'_> {
    #[inline(always)]
    pub(in crate::parse) fn value_use(&mut self) -> Result<ValueUse> {
        let name = self.span();
        self.expect(TokenKind::Value)?;
        let number = if self.peek() == TokenKind::Hash { self.result_number(name)? } else { 0 };
        if self.recorder.is_some() {
            self.record_use(name, number);
        }
        Ok(ValueUse { name, number })
    }

    #[cold]
    fn record_use(&mut self, name: Span, number: u32) {
        let whole = self.span_from(name);
        self.record(|recorder| recorder.operand(name, whole, number as usize));
    }

    fn result_number(&mut self, name: Span) -> Result<u32> {
        let number = self.word(self.span())[1..].parse();
        if number.is_err() && self.span().start() > name.end() {
            // This is an attribute that follows the operand.
            return Ok(0);
        }
        let number = number.map_err(|_| self.unexpected("the number of a result, such as `#1`"))?;
        self.bump();
        Ok(number)
    }
}

impl<'a> OpParser<'a> {
    /// Reads `%name` or `%name#1`.
    #[inline(always)]
    pub fn operand(&mut self) -> Result<ValueUse> {
        self.value_use()
    }

    /// Reads any number of operands with commas between them, and appends them to `operands`.
    #[inline]
    pub fn operands(&mut self, operands: &mut impl Extend<ValueUse>) -> Result {
        if self.peek() != TokenKind::Value {
            return Ok(());
        }
        self.comma_separated(|parser| parser.operand().map(|operand| operands.extend([operand])))
    }

    /// The value of `operand`, which has to be of type `ty`. It may be defined further down.
    #[inline(always)]
    pub fn resolve(&mut self, operand: ValueUse, ty: Type) -> Result<Value> {
        if let Some(&Group { first: Some(value), .. }) = self.values.get(&self.label(operand.name))
            && operand.number == 0
            && value.ty(&self.ir) == ty
        {
            return Ok(value);
        }
        self.resolve_unusual(operand, ty)
    }

    /// The value of `operand`, for a syntax that leaves out its type. It has to be defined further
    /// up; [`is_defined_before`](crate::print::OpPrinter::is_defined_before) tells a printer that.
    pub fn resolve_untyped(&mut self, operand: ValueUse) -> Result<Value> {
        let ty = match self.values.get(&self.label(operand.name)).copied() {
            Some(Group { first: Some(first), count, .. }) if operand.number < count => {
                self.member(first, operand.number).ty(&self.ir)
            }
            Some(_) => Type::NONE,
            None => {
                let shown = self.show_operand(operand);
                let message = format!(
                    "the type of `{shown}` is not known, since it is not defined further up"
                );
                return Err(self.error(operand.name, message));
            }
        };
        self.resolve(operand, ty)
    }

    #[inline(never)]
    fn resolve_unusual(&mut self, operand: ValueUse, ty: Type) -> Result<Value> {
        let (ValueUse { name, number }, label) = (operand, self.label(operand.name));
        self.check_room(name, 1)?;
        let (value, origin, note) = match self.values.get(&label).copied() {
            Some(Group { first: None, .. }) => {
                return Ok(Value::placeholder(&mut self.ir, self.block, ty));
            }
            Some(Group { count, .. }) if number >= count => {
                return Err(self.no_such_result(operand, count));
            }
            Some(Group { first: Some(first), defined_at, .. }) => {
                (self.member(first, number), at(defined_at, name), "it is defined here")
            }
            None => {
                let make = || (Value::placeholder(&mut self.ir, self.block, ty), name);
                let placeholders = self.values.forward(label, Placeholders::new);
                let (value, first_use) = *placeholders.entry(number).or_insert_with(make);
                (value, first_use, "it is first used here")
            }
        };
        if value.ty(&self.ir) == ty {
            return Ok(value);
        }
        let (actual, wanted) = (self.show_type(value.ty(&self.ir)), self.show_type(ty));
        let shown = self.show_operand(operand);
        let message = format!("`{shown}` has the type '{actual}', but is used as '{wanted}'");
        Err(self.note(self.error(name, message), origin, note))
    }

    /// The value `number` places after `first` among the results of its op.
    fn member(&self, first: Value, number: u32) -> Value {
        let index = first.index(&self.ir) + number as usize;
        first.defining_op(&self.ir).map_or(first, |op| op.result(&self.ir, index))
    }

    fn show_operand(&self, operand: ValueUse) -> String {
        match operand.number {
            0 => self.shown(operand.name),
            number => format!("{}#{number}", self.shown(operand.name)),
        }
    }

    #[cold]
    fn no_such_result(&self, operand: ValueUse, count: u32) -> Diagnostic {
        let (shown, last) = (self.show_operand(operand), count - 1);
        self.error(operand.name, format_args!("there is no `{shown}`; the last one is `#{last}`"))
    }

    /// Reads the `%name` of an entry argument whose type the caller fills in.
    pub fn argument_name(&mut self) -> Result<Argument> {
        let name = self.span();
        let location = self.location_of(name);
        self.expect(TokenKind::Value)?;
        Ok(Argument { name, ty: None, attrs: None, location: Trailing::Known(location) })
    }

    /// The same, and a `loc(...)` if one follows.
    pub fn argument_name_with_location(&mut self) -> Result<Argument> {
        let mut argument = self.argument_name()?;
        self.trailing_location(&mut argument).map(|()| argument)
    }

    /// Reads `%name: type`, a dictionary if `allow_attrs` and there is one, and any `loc(...)`.
    pub fn argument(&mut self, allow_attrs: bool) -> Result<Argument> {
        let mut argument = self.argument_name()?;
        self.expect(TokenKind::Colon)?;
        argument.ty = Some(self.ty()?);
        if allow_attrs && self.peek() == TokenKind::LBrace {
            argument.attrs = Some(self.dictionary()?);
        }
        self.trailing_location(Some(&mut argument))?;
        Ok(argument)
    }

    /// Reads a `loc(...)` if one comes next, and gives it to `argument` if there is one.
    pub fn trailing_location<'b>(
        &mut self,
        argument: impl Into<Option<&'b mut Argument>>,
    ) -> Result {
        if let (Some(location), Some(argument)) = (self.trailing()?, argument.into()) {
            argument.location = location;
        }
        Ok(())
    }

    /// Lets `name` stand for `first` and the `count - 1` results after it.
    #[inline(always)]
    pub(in crate::parse) fn define_values(
        &mut self,
        name: Span,
        first: Value,
        count: u32,
        entity: Entity,
    ) -> Result {
        self.record(move |recorder| recorder.define(name, entity));
        let group = Group { first: Some(first), count, defined_at: name.start() as u32 };
        match self.values.define(self.parser.label(name), group) {
            Ok(None) => Ok(()),
            Ok(Some(placeholders)) => self.replace_placeholders(name, first, count, placeholders),
            Err(&earlier) => self.redefined(name, earlier),
        }
    }

    #[cold]
    fn redefined(&mut self, name: Span, earlier: Group) -> Result {
        // Later uses may mean either definition, so they must not be judged by one of them.
        self.values.shadow(self.parser.label(name), Group { first: None, ..earlier });
        if earlier.first.is_none() {
            return Ok(());
        }
        let error = self.error(name, format_args!("`{}` is already defined", self.shown(name)));
        self.report(self.note(error, at(earlier.defined_at, name), "the first definition is here"))
    }

    fn replace_placeholders(
        &mut self,
        name: Span,
        first: Value,
        count: u32,
        placeholders: Placeholders,
    ) -> Result {
        for (number, (placeholder, first_use)) in placeholders {
            let operand = ValueUse { name: first_use, number };
            if number >= count {
                self.report(self.no_such_result(operand, count))?;
                continue;
            }
            let value = self.member(first, number);
            let (actual, used) = (value.ty(&self.ir), placeholder.ty(&self.ir));
            if actual != used {
                let (actual, used) = (self.show_type(actual), self.show_type(used));
                let shown = self.show_operand(operand);
                let message =
                    format!("`{shown}` has the type '{actual}', but was used as '{used}'");
                self.report(self.note(self.error(name, message), first_use, "the use is here"))?;
            }
            placeholder.resolve_placeholder(&mut self.ir, value);
        }
        Ok(())
    }

    /// Fails if `name`, of an entry argument, has been used without being defined.
    pub(in crate::parse) fn check_unused(&mut self, name: Span) -> Result {
        let placeholders = self.values.pending(&self.label(name));
        let Some(&(_, first_use)) = placeholders.and_then(|used| used.get(&0)) else {
            return Ok(());
        };
        let message = format!("the argument `{}` is used outside its region", self.shown(name));
        self.report(self.note(self.error(name, message), first_use, "the use is here"))
    }

    /// Lets `name` stand for values of any type, unless it is defined already.
    pub(in crate::parse) fn define_unknown(&mut self, name: Span) {
        let group = Group { first: None, count: 1, defined_at: name.start() as u32 };
        if self.values.define(self.parser.label(name), group).is_ok() {
            self.record(|recorder| recorder.define(name, Entity::UnknownValue));
        }
    }

    /// Returns the mark that [`leave_value_scope`](Self::leave_value_scope) needs.
    #[inline]
    pub(in crate::parse) fn enter_value_scope(&mut self) -> usize {
        self.values.enter();
        self.recorder.as_ref().map_or(0, |recorder| recorder.open_scope())
    }

    #[inline]
    pub(in crate::parse) fn leave_value_scope(&mut self, mark: usize, start: Span) {
        self.values.leave();
        let scope = self.span_from(start);
        self.record(|recorder| recorder.close_scope(mark, scope));
    }

    /// Reports the values that were first used from `offset` on, and are still not defined.
    pub(in crate::parse) fn report_undefined_values(&mut self, offset: usize) -> Result {
        let pending = self.values.take_pending();
        if pending.is_empty() {
            return Ok(());
        }
        let uses = pending.iter().filter_map(|(_, placeholders)| placeholders.values().next());
        let missing = uses.map(|&(_, name)| self.text(name)).collect();
        for (label, placeholders) in pending {
            match placeholders.values().copied().min_by_key(|&(_, first_use)| first_use) {
                Some((placeholder, first_use)) if first_use.start() >= offset => {
                    let ty = placeholder.ty(&self.ir);
                    self.record(|recorder| recorder.undefined_value(first_use, ty));
                    self.report(self.undefined(first_use, "value", &missing))?;
                }
                _ => drop(self.values.forward(label, || placeholders)),
            }
        }
        Ok(())
    }

    /// The error for the use `name` of an undefined value or block. Its scope may be gone by now,
    /// so the names to propose come from the text around it, less those that are `missing` too.
    #[cold]
    pub(in crate::parse) fn undefined(
        &self,
        name: Span,
        noun: &str,
        missing: &HashSet<&[u8]>,
    ) -> Diagnostic {
        let reach = if self.drops_errors { 0 } else { 4096 };
        let (text, wanted) = (self.lexer.text, self.text(name));
        let around = &text[name.start().saturating_sub(reach)..text.len().min(name.end() + reach)];
        let names = tokenize(around).map(|token| &around[token.span.range()]);
        let names = names.filter(|&other| other[0] == wanted[0] && !missing.contains(other));
        let shown = self.shown(name);
        // Among numbered values, every neighbour looks like a slip.
        let hint = match wanted[1].is_ascii_digit() {
            true => String::new(),
            false => did_you_mean("", &shown, names.filter_map(|other| str::from_utf8(other).ok())),
        };
        self.error(name, format_args!("the {noun} `{shown}` is not defined here{hint}"))
    }
}

fn at(start: u32, name: Span) -> Span {
    Span::new(start as usize, start as usize + name.range().len())
}
