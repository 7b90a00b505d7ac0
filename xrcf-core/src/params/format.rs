//! Parses and prints a type or attribute by its format, with the engine that ops use.
//!
//! The engine knows the values by number: first the parameters, then the uses of custom directives.
//! The derives emit closures that parse and print the value with a given number.

use smallvec::{SmallVec, smallvec};
use xrcf_format::def::{self, Parameter};
use xrcf_format::program::{Entry, List, Part, StepKind, Token};

use super::schema::{DefSchema, ParamInfo};
use crate::context::{TokenKind, Tokens};
use crate::define::format::code::{Code, Read};
use crate::define::format::engine::{Compiled, Reader, Writer};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

/// The compiled format of a type or attribute.
#[derive(Debug)]
pub(super) struct DefFormat {
    code: Code<&'static StepKind>,
    /// How many parameters there are.
    params: usize,
    conflicts: Vec<([usize; 2], String)>,
}

impl DefSchema {
    /// If the format is empty or one optional group, the tokens at which it reads anything.
    pub(super) fn body_start(&'static self) -> Option<&'static Tokens> {
        self.format()?;
        let code = &self.compiled().code.read;
        match code.first() {
            None => Some(&Tokens::NONE),
            Some(&Read::Unless(tokens, end)) if end == code.len() => Some(tokens),
            Some(_) => None,
        }
    }

    #[inline]
    fn compiled(&'static self) -> &'static DefFormat {
        self.cell.get_or_init(|| {
            let parameter = |param: &ParamInfo| Parameter {
                field: param.field.to_owned(),
                key: param.name().to_owned(),
                optional: param.is_optional(),
                external: param.is_self_type(),
            };
            let mut params: Vec<Parameter> = self.params().iter().map(parameter).collect();
            params.extend((!self.cases().is_empty()).then(Parameter::of_enum));
            let format = def::recompile(self.format().unwrap_or_default(), &params)
                .expect("xrcf bug: a format that the macro accepted does not compile");
            let compiled = Compiled::new(format.program, |token| match *token {
                Token::AttrFirst(param) => self.first_sets[param],
                Token::CustomFirst(index) => self.first_sets[params.len() + index],
                _ => unreachable!("xrcf bug: the token is not one of a type or attribute"),
            });
            let code = Code::new(compiled.steps(), compiled.first_sets, &|step| step);
            DefFormat { code, params: params.len(), conflicts: format.conflicts }
        })
    }
}

impl DefFormat {
    /// The number of the value that a step reads and writes.
    fn value(&self, step: &StepKind) -> usize {
        match *step {
            StepKind::Part { part: Part::Attr(param), .. } => param,
            StepKind::Custom(index) => self.params + index,
            _ => unreachable!("xrcf bug: the step is not one of a type or attribute"),
        }
    }
}

/// Reads what follows the mnemonic, and has `parse` read each value that is there.
pub fn parse_def<'a>(
    schema: &'static DefSchema,
    parser: &mut Parser<'a>,
    parse: &mut dyn FnMut(&mut Parser<'a>, usize) -> Result,
) -> Result {
    let format = schema.compiled();
    DefReader { schema, format, parser, parse }.read(&format.code.read)
}

/// Writes what follows the mnemonic. `has` says whether a parameter differs from its default.
pub fn print_def<'a>(
    schema: &'static DefSchema,
    printer: &mut Printer<'a>,
    has: &dyn Fn(usize) -> bool,
    print: &dyn Fn(&mut Printer<'a>, usize),
) {
    let format = schema.compiled();
    DefWriter { format, has, print }.write(printer, &format.code.write);
}

/// Why the format cannot show a value, if parameters are set in both branches of a group.
pub fn conflict(schema: &'static DefSchema, has: &dyn Fn(usize) -> bool) -> Option<&'static str> {
    let mut conflicts = schema.compiled().conflicts.iter();
    conflicts.find(|(pair, _)| pair.iter().copied().all(has)).map(|(_, message)| message.as_str())
}

/// The value of a required parameter, after the steps that read it.
pub fn parsed<T>(param: Option<T>) -> T {
    param.expect("xrcf bug: a checked format left a required parameter unread")
}

struct DefReader<'r, 'a> {
    schema: &'static DefSchema,
    format: &'static DefFormat,
    parser: &'r mut Parser<'a>,
    parse: &'r mut dyn FnMut(&mut Parser<'a>, usize) -> Result,
}

impl<'a> Reader<'a> for DefReader<'_, 'a> {
    type Field = &'static StepKind;
    const SPLITS_AT_X: bool = true;

    fn parser(&mut self) -> &mut Parser<'a> {
        self.parser
    }

    #[inline(never)]
    fn field(&mut self, &step: &'static Self::Field) -> Result {
        match step {
            StepKind::List(List { entries, is_keyed: true, .. }) => self.keyed_list(entries),
            StepKind::List(List { entries, .. }) => self.plain_list(entries),
            value => (self.parse)(self.parser, self.format.value(value)),
        }
    }
}

impl DefReader<'_, '_> {
    fn plain_list(&mut self, entries: &'static [Entry]) -> Result {
        let mut is_first = true;
        for entry in entries {
            let (parser, value) = (&mut *self.parser, self.format.value(&entry.step.kind));
            if entry.is_optional {
                let start = parser.checkpoint();
                if !((is_first || parser.eat(TokenKind::Comma))
                    && parser.at(&self.schema.first_sets[value]))
                {
                    parser.rewind(start);
                    continue;
                }
            } else if !is_first {
                parser.expect(TokenKind::Comma)?;
            }
            is_first = false;
            (self.parse)(parser, value)?;
        }
        Ok(())
    }

    fn keyed_list(&mut self, entries: &'static [Entry]) -> Result {
        let (parser, keys) = (&mut *self.parser, entries.iter().map(|entry| entry.key.as_str()));
        let (start, mut seen): (_, SmallVec<[bool; 24]>) =
            (parser.span(), smallvec![false; entries.len()]);
        parser.offer(keys.clone());
        // An unknown key gets a better message here than from whatever follows the list.
        let is_literal =
            |word| self.schema.format().unwrap_or_default().split('`').any(|it| it == word);
        let starts_entry = |word| {
            keys.clone().any(|key| key == word)
                || parser.peek_second().kind == TokenKind::Equal && !is_literal(word)
        };
        let (mut goes_on, mut count) = (parser.peek_keyword().is_some_and(starts_entry), 0);
        while goes_on {
            let (span, index) = (parser.span(), parser.one_of(keys.clone())?);
            let Entry { key, step, .. } = &entries[index];
            if std::mem::replace(&mut seen[index], true) {
                return Err(
                    parser.error(span, format_args!("the parameter `{key}` is given twice"))
                );
            }
            parser.expect(TokenKind::Equal)?;
            let outer = std::mem::replace(&mut parser.is_in_struct, true);
            let outcome = (self.parse)(parser, self.format.value(&step.kind));
            parser.is_in_struct = outer;
            outcome?;
            count += 1;
            goes_on = count < entries.len() && parser.eat(TokenKind::Comma);
        }
        match entries.iter().zip(seen).find(|(entry, seen)| !entry.is_optional && !seen) {
            Some((Entry { key, .. }, _)) => {
                Err(parser.error(start, format_args!("the parameter `{key}` is missing")))
            }
            None => Ok(()),
        }
    }
}

struct DefWriter<'w, 'a> {
    format: &'static DefFormat,
    has: &'w dyn Fn(usize) -> bool,
    print: &'w dyn Fn(&mut Printer<'a>, usize),
}

impl<'a> Writer<'a> for DefWriter<'_, 'a> {
    type Field = &'static StepKind;
    type Printer = Printer<'a>;

    fn tokens<'p>(printer: &'p mut Printer<'a>) -> &'p mut Printer<'a> {
        printer
    }

    fn has(&self, part: &Part) -> bool {
        matches!(part, Part::Attr(param) if (self.has)(*param))
    }

    fn field(&mut self, printer: &mut Printer<'a>, &step: &'static Self::Field) {
        match step {
            StepKind::Newline => printer.text("\n"),
            StepKind::List(list) => {
                let mut separator = if list.has_space { " " } else { "" };
                for entry in list.entries.iter().filter(|it| !it.is_optional || (self.has)(it.slot))
                {
                    printer.text(std::mem::replace(&mut separator, ", "));
                    if list.is_keyed {
                        printer.text(&entry.key);
                        printer.text(" = ");
                    }
                    (self.print)(printer, self.format.value(&entry.step.kind));
                }
            }
            value => (self.print)(printer, self.format.value(value)),
        }
    }
}
