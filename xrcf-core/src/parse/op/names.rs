//! From the name of an op to its table.

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::{OpParser, ParseOp, ParseOpHook};
use crate::context::{Context, Dialect, DialectInfo, Extension, OpInfo, Registry, Spelling};
use crate::diagnostic::{Diagnostic, Result, did_you_mean};
use crate::parse::lexer::Span;
use crate::parse::parser::abridged;

/// The extension of a dialect whose ops that are not registered pass through in the generic form.
#[derive(Clone, Copy, Debug)]
struct AllowsUnknownOps;

impl Registry {
    /// Lets the ops of `D` that it does not define pass through in the generic form.
    pub fn allow_unknown_ops<D: Dialect>(&mut self) -> &mut Self {
        self.attach_extension(D::info(), Extension::new(&AllowsUnknownOps))
    }
}

impl DialectInfo {
    pub(crate) fn allows_unknown_ops(&'static self, cx: &Context) -> bool {
        cx.extension::<AllowsUnknownOps>(self).is_some()
    }
}

/// The custom forms met so far, by their names as written.
pub(in crate::parse) type OpNames<'a> = HashMap<Spelling<'a>, CustomForm, RandomState>;

#[derive(Clone, Copy)]
pub(in crate::parse) struct CustomForm {
    pub info: &'static OpInfo,
    pub parser: &'static dyn ParseOp,
    /// The default dialect that supplied the prefix, if the name has none.
    prefix: Option<&'static str>,
}

impl<'a> OpParser<'a> {
    /// The op that `name` means where the prefix `dialect` may be left out.
    pub(in crate::parse) fn find_op(&self, name: &[u8], dialect: &str) -> Option<&'static OpInfo> {
        let registry = self.cx.registry();
        if name.contains(&b'.') {
            return registry.op(name);
        }
        registry.op([dialect.as_bytes(), b".", name].concat())
    }

    /// The custom form that the next token names.
    #[inline]
    pub(in crate::parse) fn custom_form(&mut self) -> Option<CustomForm> {
        match self.op_names.get(&Spelling(self.spelling())) {
            Some(form) if form.prefix.is_none_or(|prefix| prefix == self.default_dialect) => {
                Some(*form)
            }
            _ => self.learn_custom_form(),
        }
    }

    #[cold]
    fn learn_custom_form(&mut self) -> Option<CustomForm> {
        let name = self.spelling();
        let info = self.find_op(name, self.default_dialect)?;
        let prefix = (name.len() < info.name().len()).then_some(self.default_dialect);
        let parser = self.cx.extension::<ParseOpHook>(info)?.0(info);
        let form = CustomForm { info, parser, prefix };
        self.op_names.insert(Spelling(name), form);
        Some(form)
    }

    /// Says why the word at `span` is not the start of a custom form.
    #[cold]
    pub(in crate::parse) fn no_custom_form(&self, span: Span) -> Diagnostic {
        let (name, shown) = (self.text(span), self.shown(span));
        let generic = format!("write it in the generic form: \"{shown}\"(...) : (...) -> (...)");
        if self.find_op(name, self.default_dialect).is_some() {
            return self.error(span, format_args!("'{shown}' op has no custom form; {generic}"));
        }
        match self.check_unknown_op(span, name) {
            Ok(()) if name.contains(&b'.') => {
                self.error(span, format_args!("the syntax of `{shown}` is unknown; {generic}"))
            }
            Err(error) if name.contains(&b'.') => error,
            _ => self.unknown_op(span, name),
        }
    }

    /// Checks that an op called `name`, which is not registered, may pass through.
    pub(in crate::parse) fn check_unknown_op(&self, span: Span, name: &[u8]) -> Result {
        let prefix = name.split(|&byte| byte == b'.').next().unwrap_or(name);
        match self.cx.registry().dialect(prefix) {
            Some(dialect) if dialect.allows_unknown_ops(self.cx) => Ok(()),
            Some(_) => Err(self.unknown_op(span, name)),
            None if self.options.allow_unregistered => Ok(()),
            None => Err(self.unknown_dialect(span, prefix, String::new())),
        }
    }

    #[cold]
    fn unknown_op(&self, span: Span, name: &[u8]) -> Diagnostic {
        let name = abridged(name);
        let ops =
            || self.cx.registry().dialects().flat_map(|dialect| dialect.ops().map(OpInfo::name));
        let unprefixed = |op: &'static str| op.split_once('.').map_or(op, |(_, rest)| rest);
        let mut twins: Vec<_> = ops().filter(|&op| unprefixed(op) == name).collect();
        twins.truncate(4);
        let hint = if twins.is_empty() {
            let local =
                ops().filter_map(|op| op.strip_prefix(self.default_dialect)?.strip_prefix('.'));
            match name.split_once('.') {
                // With its dialect, a short name would be close to every other.
                Some((dialect, rest)) if let Some(known) = self.cx.registry().dialect(dialect) => {
                    let own = known.ops().map(|op| unprefixed(op.name()));
                    did_you_mean(&format!("{dialect}."), rest, own)
                }
                _ => did_you_mean("", &name, ops().chain(local)),
            }
        } else {
            format!("; here it needs its dialect: `{}`", twins.join("` or `"))
        };
        match self.op_before(span).filter(|_| hint.is_empty() && !name.contains('.')) {
            Some(before) => {
                self.error(span, format_args!("unexpected `{name}` after the '{before}' op"))
            }
            None => self.error(span, format_args!("there is no op called `{name}`{hint}")),
        }
    }

    /// The name of the op that ends just before `span`, on the same line.
    fn op_before(&self, span: Span) -> Option<&str> {
        let follows_op =
            self.span() == span && !self.at_line_start() && self.text(self.previous) != b"=";
        Some(self.block.last_op(&self.ir).filter(|_| follows_op)?.name(&self.ir))
    }
}
