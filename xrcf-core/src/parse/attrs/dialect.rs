//! The types and attributes of dialects: through their hooks, or as text if they are unknown.

use crate::attrs::OpaqueAttr;
use crate::attrs::hook::AttrTypeHook;
use crate::context::{
    AttrDef, Attribute, DefInfo, Dialect, DialectInfo, Extension, Name, Registry, TokenKind,
    Tokens, Type, TypeDef, Validate,
};
use crate::diagnostic::{Diagnostic, Result, did_you_mean};
use crate::parse::lexer::Span;
use crate::parse::parser::{Parser, abridged};
use crate::types::OpaqueType;

/// The extension of a kind of type that reads what follows `!dialect.mnemonic`.
#[derive(Clone, Copy, Debug)]
pub struct ParseTypeHook {
    pub parse: Hook<Type>,
    /// The tokens at which a body starts, if without one the type is always the same.
    pub body_start: fn() -> Option<&'static Tokens>,
}

/// The extension of a kind of attribute that reads what follows `#dialect.mnemonic`.
#[derive(Clone, Copy, Debug)]
pub struct ParseAttrHook(pub fn(&mut Parser<'_>) -> Result<Attribute>);

/// The extension of a dialect that lets its unknown types or attributes pass through.
struct AllowsUnknown<T>(std::marker::PhantomData<fn() -> T>);

impl Registry {
    /// Lets the types of `D` that it does not define pass through as they are written.
    pub fn allow_unknown_types<D: Dialect>(&mut self) -> &mut Self {
        let allows = &AllowsUnknown::<Type>(std::marker::PhantomData);
        self.attach_extension(D::info(), Extension::new(allows))
    }

    /// Lets the attributes of `D` that it does not define pass through as they are written.
    pub fn allow_unknown_attrs<D: Dialect>(&mut self) -> &mut Self {
        let allows = &AllowsUnknown::<Attribute>(std::marker::PhantomData);
        self.attach_extension(D::info(), Extension::new(allows))
    }
}

/// What types and attributes differ in.
pub(in crate::parse) trait Kind: Sized + 'static {
    const NOUN: &'static str;
    const SIGIL: char;
    fn defs(dialect: &DialectInfo) -> impl Iterator<Item = &'static DefInfo>;
    fn def(parser: &Parser<'_>, dialect: &[u8], mnemonic: &[u8]) -> Option<&'static DefInfo>;
    fn hook(parser: &Parser<'_>, def: &'static DefInfo) -> Option<Hook<Self>>;
}

pub(in crate::parse) type Hook<T> = fn(&mut Parser<'_>) -> Result<T>;

impl Kind for Type {
    const NOUN: &'static str = "type";
    const SIGIL: char = '!';

    fn defs(dialect: &DialectInfo) -> impl Iterator<Item = &'static DefInfo> {
        dialect.types()
    }

    fn def(parser: &Parser<'_>, dialect: &[u8], mnemonic: &[u8]) -> Option<&'static DefInfo> {
        parser.cx.registry().type_def(dialect, mnemonic)
    }

    fn hook(parser: &Parser<'_>, def: &'static DefInfo) -> Option<Hook<Self>> {
        parser.cx.extension::<ParseTypeHook>(def).map(|hook| hook.parse)
    }
}

impl Kind for Attribute {
    const NOUN: &'static str = "attribute";
    const SIGIL: char = '#';

    fn defs(dialect: &DialectInfo) -> impl Iterator<Item = &'static DefInfo> {
        dialect.attrs()
    }

    fn def(parser: &Parser<'_>, dialect: &[u8], mnemonic: &[u8]) -> Option<&'static DefInfo> {
        parser.cx.registry().attr_def(dialect, mnemonic)
    }

    fn hook(parser: &Parser<'_>, def: &'static DefInfo) -> Option<Hook<Self>> {
        parser.cx.extension::<ParseAttrHook>(def).map(|hook| hook.0)
    }
}

/// What follows a `!` or a `#`.
enum Symbol<T> {
    Alias,
    Known(T),
    Opaque { dialect: Name, data: Name },
}

impl<'a> Parser<'a> {
    /// Reads a type that starts with `!`.
    #[inline]
    pub(in crate::parse) fn dialect_type(&mut self) -> Result<Type> {
        match self.type_name("") {
            Some(place) => self.named_type(place),
            None => self.unusual_dialect_type(),
        }
    }

    #[inline(never)]
    fn unusual_dialect_type(&mut self) -> Result<Type> {
        let (cx, start) = (self.cx, self.span());
        match self.dialect_symbol()? {
            Symbol::Alias => self.type_alias(start),
            Symbol::Known(ty) => Ok(ty),
            Symbol::Opaque { dialect, data } => {
                let opaque = OpaqueType { dialect, data };
                opaque.validate(cx).map_err(|problem| self.error(start, problem))?;
                Ok(opaque.intern(cx))
            }
        }
    }

    #[inline(never)]
    pub(in crate::parse) fn dialect_attribute(&mut self, known: Option<Type>) -> Result<Attribute> {
        let (cx, start) = (self.cx, self.span());
        let symbol = self.dialect_symbol::<Attribute>()?;
        let attribute = match symbol {
            Symbol::Alias => self.attribute_alias(start)?,
            Symbol::Known(attribute) => {
                // Any attribute may be followed by a type; one that has a type has read its own.
                if self.peek() == TokenKind::Colon
                    && cx.extension::<AttrTypeHook>(attribute.info(cx)).is_none()
                {
                    self.type_suffix(known, Type::NONE)?;
                }
                attribute
            }
            Symbol::Opaque { dialect, data } => {
                let opaque = OpaqueAttr { dialect, data, ty: self.type_suffix(known, Type::NONE)? };
                opaque.validate(cx).map_err(|problem| self.error(start, problem))?;
                opaque.intern(cx)
            }
        };
        match known.and_then(|known| Some((known, attribute.ty(cx)?))) {
            Some((known, actual)) if known != actual => {
                let (known, actual) = (self.show_type(known), self.show_type(actual));
                let message = format!("the attribute has the type '{actual}' instead of '{known}'");
                Err(self.error(self.span_from(start), message))
            }
            _ => Ok(attribute),
        }
    }

    /// Reads a type of the kind `def`: in full, as an alias, or just what follows its mnemonic.
    pub fn type_of(&mut self, def: &'static DefInfo) -> Result<Type> {
        let start = self.span();
        let ty = match Type::hook(self, def) {
            Some(hook) if self.peek() != TokenKind::Bang => {
                let ty = self.nested(hook)?;
                self.record_type(start, ty);
                ty
            }
            _ => self.ty()?,
        };
        self.require_kind(start, ty.info(self.cx), def, Type::NOUN).map(|()| ty)
    }

    /// Reads an attribute of the kind `def`: in full, as an alias, or just what follows its
    /// mnemonic, such as `<nsw>`.
    pub fn attribute_of(&mut self, def: &'static DefInfo) -> Result<Attribute> {
        let start = self.span();
        let attribute = match Attribute::hook(self, def) {
            Some(hook) if self.peek() != TokenKind::Hash => {
                let attribute = self.nested(hook)?;
                self.record_attribute(start, attribute);
                attribute
            }
            _ if self.cx.extension::<AttrTypeHook>(def).is_some() => self.attribute()?,
            // A colon after an attribute that has no type belongs to what follows.
            _ => self.typed_attribute(Type::NONE)?,
        };
        self.require_kind(start, attribute.info(self.cx), def, Attribute::NOUN).map(|()| attribute)
    }

    fn require_kind(&self, start: Span, found: &DefInfo, wanted: &DefInfo, noun: &str) -> Result {
        if std::ptr::eq(found, wanted) {
            return Ok(());
        }
        let span = self.span_from(start);
        let message = format!("expected the {noun} `{wanted:?}`, found `{}`", self.shown(span));
        Err(self.error(span, message))
    }

    /// Reads any type, where those of `dialect` may leave out the `!dialect.` prefix.
    pub fn type_in_dialect(&mut self, dialect: &str) -> Result<Type> {
        let (start, is_bare) = (self.span(), self.peek() == TokenKind::Word && !dialect.is_empty());
        let Some(place) = is_bare.then(|| self.type_name(dialect)).flatten() else {
            return self.ty();
        };
        let ty = self.nested(|parser| parser.named_type(place))?;
        self.record_type(start, ty);
        Ok(ty)
    }

    /// Runs `parse` on the body of the named type `ty`, which may refer to `ty` itself.
    pub fn within_type<T>(
        &mut self,
        ty: Type,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.open_types.push(ty);
        let result = parse(self);
        self.open_types.pop();
        result
    }

    /// Whether the parser is inside [`within_type`](Self::within_type) for `ty`.
    pub fn is_within_type(&self, ty: Type) -> bool {
        self.open_types.contains(&ty)
    }

    fn dialect_symbol<T: Kind>(&mut self) -> Result<Symbol<T>> {
        let name = &self.spelling()[1..];
        let span = self.bump();
        let has_body = self.peek() == TokenKind::Less && self.span().start() == span.end();
        let dot = name.iter().position(|&byte| byte == b'.');
        let dialect = &name[..dot.unwrap_or(name.len())];
        if let Some(dot) = dot {
            let def = T::def(self, dialect, &name[dot + 1..]);
            if let Some(hook) = def.and_then(|def| T::hook(self, def)) {
                return hook(self).map(Symbol::Known);
            }
        } else if !has_body {
            return Ok(Symbol::Alias);
        }
        let known = self.cx.registry().dialect(dialect);
        let passes = known.is_some_and(|it| self.cx.extension::<AllowsUnknown<T>>(it).is_some())
            && (dot.is_some()
                || T::def(self, dialect, self.text(self.peek_second().span)).is_none());
        match (known.filter(|_| !passes), dot) {
            (Some(known), Some(dot)) => Err(self.unknown_def::<T>(span, known, &name[dot + 1..])),
            (Some(known), None) => self.bracketed_symbol(known).map(Symbol::Known),
            (None, _) if !passes && !self.options.allow_unregistered => {
                Err(self.unknown_dialect(span, dialect, self.full_spellings::<T>(name)))
            }
            (None, _) => {
                let end = if has_body { self.skip_body()? } else { span.end() };
                let after_dialect = span.start() + 1 + dialect.len() + 1;
                let data = Span::new(after_dialect, if dot.is_some() { end } else { end - 1 });
                // As in MLIR, the text of an unknown dialect is not looked into.
                let data = if passes {
                    self.without_aliases(data)?
                } else {
                    self.cx.name(self.text(data))
                };
                Ok(Symbol::Opaque { dialect: self.cx.name(dialect), data })
            }
        }
    }

    /// Reads the `<mnemonic ...>` of the form `!dialect<mnemonic ...>`.
    fn bracketed_symbol<T: Kind>(&mut self, dialect: &'static DialectInfo) -> Result<T> {
        let open = self.bump();
        let (span, mnemonic) = (self.span(), self.keyword()?.as_bytes());
        self.bracketed = (open.start(), span.end(), self.depth);
        let def = T::def(self, dialect.name().as_bytes(), mnemonic);
        let hook = def.and_then(|def| T::hook(self, def));
        let value = hook.ok_or_else(|| self.unknown_def::<T>(span, dialect, mnemonic))?(self)?;
        self.expect(TokenKind::Greater).map(|()| value)
    }

    #[cold]
    fn unknown_def<T: Kind>(&self, span: Span, dialect: &DialectInfo, name: &[u8]) -> Diagnostic {
        let name = abridged(name);
        let hint = did_you_mean("", &name, T::defs(dialect).map(DefInfo::mnemonic));
        let (dialect, noun) = (dialect.name(), T::NOUN);
        let full = format!("{dialect}.{name}");
        self.error(span, format_args!("the dialect `{dialect}` has no {noun} `{name}`"))
            .with_hint(&self.full_spellings::<Type>(full.as_bytes()))
            .with_hint(&self.full_spellings::<Attribute>(full.as_bytes()))
            .with_hint(&hint)
    }

    #[cold]
    pub(in crate::parse) fn unknown_dialect(
        &self,
        span: Span,
        name: &[u8],
        hint: String,
    ) -> Diagnostic {
        let name = abridged(name);
        let dialects = self.cx.registry().dialects().map(DialectInfo::name);
        self.error(span, format_args!("the dialect `{name}` is not registered{hint}"))
            .with_hint(&did_you_mean("", &name, dialects))
            .with_hint("; `--allow-unregistered-dialect` lets it pass through")
    }

    /// A hint with the types or attributes that `name` would be, had it not lost its prefix.
    #[cold]
    pub(in crate::parse) fn full_spellings<T: Kind>(&self, name: &[u8]) -> String {
        let dialects = self.cx.registry().dialects().filter(|it| it.name() != "builtin");
        let names = dialects.flat_map(T::defs).filter_map(|def| {
            let full = format!("{}.{}", def.dialect_name(), def.mnemonic());
            let is_meant = full.as_bytes() == name || def.mnemonic().as_bytes() == name;
            is_meant.then(|| format!("`{}{full}`", T::SIGIL))
        });
        let names = names.take(4).collect::<Vec<_>>().join(" or ");
        if names.is_empty() { names } else { format!("; did you mean {names}?") }
    }

    /// Reads what follows a mnemonic, whatever it is: from a `<` to its `>`, or the rest of
    /// `!dialect<mnemonic ..>`, or nothing.
    pub(crate) fn verbatim(&mut self) -> Result<Option<Name>> {
        let (open, start, depth) = self.bracketed;
        // Deeper, this is the body of a first parameter that is written without its prefix.
        let span = if start > 0 && (start, depth) == (self.previous.end(), self.depth) {
            self.bump_to(open);
            let close = self.skip_body()? - 1;
            self.bump_to(close);
            Span::new(start, close)
        } else if self.peek() == TokenKind::Less {
            Span::new(self.span().start(), self.skip_body()?)
        } else {
            return Ok(None);
        };
        (span.start() < span.end()).then(|| self.without_aliases(span)).transpose()
    }

    /// Takes everything from the `<` that comes next to its `>`, and returns the offset after that.
    fn skip_body(&mut self) -> Result<usize> {
        let (mut text, mut offset) = (self.lexer.text, self.span().start());
        // Otherwise each of many open brackets would be followed to the same far place.
        if self.drops_errors && offset < self.unclosed_until {
            text = &text[..text.len().min(offset + 256)];
        }
        let mut closers = Vec::new();
        loop {
            let byte = text.get(offset).copied();
            offset += 1;
            match byte {
                Some(b'<') => closers.push(b'>'),
                Some(b'(') => closers.push(b')'),
                Some(b'[') => closers.push(b']'),
                Some(b'{') => closers.push(b'}'),
                Some(b'-') if text.get(offset) == Some(&b'>') => offset += 1,
                Some(b'"') => {
                    self.bump_to(offset - 1);
                    if self.peek() != TokenKind::String {
                        return Err(self.unexpected("a string"));
                    }
                    offset = self.span().end();
                }
                None | Some(b'>' | b')' | b']' | b'}' | 0) => {
                    let closer = closers.pop();
                    if closer != byte {
                        self.unclosed_until = self.unclosed_until.max(offset);
                        let closer = char::from(closer.unwrap_or(b'>'));
                        let message = format!("the brackets do not match: a `{closer}` is missing");
                        return Err(self.error(self.span(), message));
                    }
                    if closers.is_empty() {
                        self.bump_to(offset);
                        return Ok(offset);
                    }
                }
                Some(_) => {}
            }
        }
    }
}
