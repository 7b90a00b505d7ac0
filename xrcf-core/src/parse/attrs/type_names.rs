//! From the name of a dialect's type to its parser, without a search of the registry for each use.

use super::dialect::{Hook, Kind, ParseTypeHook};
use crate::context::{Tokens, Type, same_bytes};
use crate::diagnostic::Result;
use crate::parse::editor::record::at_offering;
use crate::parse::parser::Parser;

/// A name of a type, as it is written, that has been looked up.
#[derive(Clone, Copy, Default)]
pub(in crate::parse) struct TypeName<'a> {
    name: &'a [u8],
    /// The dialect that supplied the prefix, if the name has none.
    dialect: &'static str,
    /// `None` if no type with a parser has this name.
    parse: Option<Hook<Type>>,
    body_start: Option<&'static Tokens>,
    /// The one type that the name means without a body, once that has been read.
    alone: Option<Type>,
}

impl TypeName<'_> {
    pub(in crate::parse) const PLACES: usize = 64;

    #[inline]
    fn place(name: &[u8]) -> usize {
        let byte = |at: Option<&u8>| at.map_or(0, |&byte| usize::from(byte));
        (name.len() + 3 * byte(name.last()) + 5 * byte(name.first())) % Self::PLACES
    }
}

impl<'a> Parser<'a> {
    /// Looks up the next token as the name of a type: in `dialect`, or in full if that is empty.
    /// Returns its place in the table, if such a type has a parser.
    #[inline(always)]
    pub(super) fn type_name(&mut self, dialect: &str) -> Option<usize> {
        let name = self.spelling();
        let place = TypeName::place(name);
        let known = &self.type_names[place];
        if !(same_bytes(known.name, name)
            && same_bytes(known.dialect.as_bytes(), dialect.as_bytes()))
        {
            self.look_up_type(name, dialect)?;
        }
        self.type_names[place].parse.map(|_| place)
    }

    #[cold]
    fn look_up_type(&mut self, name: &'a [u8], dialect: &str) -> Option<()> {
        let (dialect, def) = if dialect.is_empty() {
            let dot = name.iter().position(|&byte| byte == b'.')?;
            ("", Type::def(self, &name[1..dot], &name[dot + 1..]))
        } else {
            (self.cx.registry().dialect(dialect)?.name(), Type::def(self, dialect.as_bytes(), name))
        };
        let hook = def.and_then(|def| self.cx.extension::<ParseTypeHook>(def));
        let (parse, body_start) = (hook.map(|it| it.parse), hook.and_then(|it| (it.body_start)()));
        self.type_names[TypeName::place(name)] =
            TypeName { name, dialect, parse, body_start, alone: None };
        Some(())
    }

    /// Reads the type whose name [`type_name`](Self::type_name) has just found at `place`.
    #[inline(always)]
    pub(super) fn named_type(&mut self, place: usize) -> Result<Type> {
        self.bump();
        let TypeName { parse, body_start, alone, .. } = self.type_names[place];
        let parse = parse.expect("xrcf bug: the name has no parser");
        if body_start.is_none_or(|tokens| at_offering(self, tokens)) {
            return parse(self);
        }
        match alone {
            Some(ty) => Ok(ty),
            None => parse(self).inspect(|&ty| self.type_names[place].alone = Some(ty)),
        }
    }
}
