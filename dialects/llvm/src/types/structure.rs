//! Structs: literal ones, which are their fields, and named ones, which may contain themselves.

use xrcf_core::params::{DefSyntax, ParamDirective, SetOnce};
use xrcf_core::prelude::*;

use super::{Nested, check_member};
use crate::Llvm;

/// Values of several types, one after another in memory.
///
/// - `!llvm.struct<(i32, ptr)>` is the same type as any other with these fields.
/// - `!llvm.struct<packed (i8, i32)>` has no padding.
/// - `!llvm.struct<"node", (i32, ptr)>` is known by its name, which has one body in a context.
///   Inside that body, `struct<"node">` stands for the struct itself.
/// - `!llvm.struct<"file", opaque>` has fields that are not known.
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Llvm), name = "struct", custom_syntax)]
pub struct StructType {
    name: Option<Name>,
    literal_fields: Vec<Type>,
    literal_is_packed: bool,
    /// For a named struct; `None` inside says that it is opaque for good.
    named_body: SetOnce<Option<Body>>,
    /// Kept once no later body can change it, so that few walks have to enter a named struct.
    named_is_compatible: SetOnce<bool>,
}

#[derive(Clone, PartialEq, Debug)]
struct Body {
    fields: Vec<Type>,
    is_packed: bool,
}

impl StructType {
    /// A struct without a name.
    pub fn literal(fields: impl IntoIterator<Item = Type>) -> Self {
        let literal_fields = fields.into_iter().collect();
        Self {
            name: None,
            literal_fields,
            literal_is_packed: false,
            named_body: SetOnce::default(),
            named_is_compatible: SetOnce::default(),
        }
    }

    /// A struct without a name or padding.
    pub fn packed(fields: impl IntoIterator<Item = Type>) -> Self {
        Self { literal_is_packed: true, ..Self::literal(fields) }
    }

    /// The struct of this name. It is opaque until [`define`](Self::define) gives it fields.
    pub fn named(cx: &Context, name: impl AsRef<[u8]>) -> Type {
        Self::with_name(cx.name(name)).intern(cx)
    }

    /// What interns as the struct of this name, whatever its body.
    fn with_name(name: Name) -> Self {
        Self { name: Some(name), ..Self::literal([]) }
    }

    /// Gives fields to the struct of this name, and returns it.
    ///
    /// # Errors
    /// If it has other fields already, or if a field has no size.
    pub fn define(
        cx: &Context,
        name: impl AsRef<[u8]>,
        fields: impl IntoIterator<Item = Type>,
        is_packed: bool,
    ) -> Result<Type, String> {
        let (ty, fields) = (Self::named(cx, name), Vec::from_iter(fields));
        check_fields(cx, &fields)?;
        Self::set_body(cx, ty, Some(Body { fields, is_packed })).map(|()| ty)
    }

    /// Its name, unless it is literal.
    pub fn name(&self) -> Option<Name> {
        self.name
    }

    /// The types of its fields. An opaque struct has none.
    pub fn fields(&self) -> &[Type] {
        self.body().map_or(&self.literal_fields, |body| &body.fields)
    }

    /// Whether there is no padding between its fields.
    pub fn is_packed(&self) -> bool {
        self.body().map_or(self.literal_is_packed, |body| body.is_packed)
    }

    /// Whether its fields are unknown.
    pub fn is_opaque(&self) -> bool {
        self.name.is_some() && self.body().is_none()
    }

    /// For a named struct, whether LLVM has all the types in it, if that has been found out.
    pub(super) fn known_compatible(&self) -> Option<bool> {
        self.named_is_compatible.get().copied()
    }

    pub(super) fn remember_compatible(&self, answer: bool) {
        if self.name.is_some() {
            // Another thread that got here first has stored the same.
            self.named_is_compatible.set(answer).ok();
        }
    }

    /// Whether it may still be given fields.
    pub(super) fn awaits_body(&self) -> bool {
        self.name.is_some() && self.named_body.get().is_none()
    }

    fn of(cx: &Context, ty: Type) -> &Self {
        ty.get(cx).expect("xrcf bug: a struct was interned as another type")
    }

    fn body(&self) -> Option<&Body> {
        self.named_body.get()?.as_ref()
    }

    fn set_body(cx: &Context, ty: Type, body: Option<Body>) -> Result<(), String> {
        let data = Self::of(cx, ty);
        if let Some(body) = body.as_ref().filter(|_| data.awaits_body()) {
            ty.count_body(cx, &body.fields);
        }
        if data.named_body.set(body).is_err() {
            let name = data.name.map_or("", |name| name.as_str(cx));
            return Err(format!("the struct \"{name}\" has another body already"));
        }
        Ok(())
    }

    fn parse_named(parser: &mut Parser<'_>) -> Result<Self> {
        let (cx, start) = (parser.cx(), parser.span());
        let name = cx.name(parser.string()?);
        let ty = Self::with_name(name).intern(cx);
        match (parser.is_within_type(ty), parser.eat(TokenKind::Comma)) {
            (true, false) => return Ok(Self::with_name(name)),
            (false, true) => {}
            (true, true) => {
                return Err(parser.error(start, "inside its own body, a struct is only named"));
            }
            (false, false) => {
                return Err(parser.error(start, "outside its own body, a struct needs its fields"));
            }
        }
        let start = parser.span();
        let body = match parser.eat_keyword("opaque") {
            true => None,
            false => Some(parser.within_type(ty, Body::parse)?),
        };
        Self::set_body(cx, ty, body).map_err(|problem| parser.error(start, problem))?;
        Ok(Self::with_name(name))
    }

    fn print_fields(&self, printer: &mut Printer<'_>) {
        printer.text(if self.is_packed() { "packed (" } else { "(" });
        printer.comma_separated(self.fields(), |printer, field| Nested.print(printer, field));
        printer.text(")");
    }
}

fn check_fields(cx: &Context, fields: &[Type]) -> Result<(), String> {
    fields.iter().try_for_each(|field| check_member(cx, "a struct", *field))
}

impl Validate for StructType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        check_fields(cx, &self.literal_fields)
    }
}

impl Body {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let start = parser.span();
        let mut body =
            Self { fields: Vec::with_capacity(8), is_packed: parser.eat_keyword("packed") };
        parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            Nested.parse(parser).map(|field| body.fields.push(field))
        })?;
        check_fields(parser.cx(), &body.fields).map_err(|problem| parser.error(start, problem))?;
        Ok(body)
    }
}

impl DefSyntax for StructType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.expect(TokenKind::Less)?;
        let data = if parser.peek() == TokenKind::String {
            Self::parse_named(parser)?
        } else if parser.at_keyword("opaque") {
            return Err(parser.error(parser.span(), "only a struct with a name can be opaque"));
        } else {
            let Body { fields, is_packed } = Body::parse(parser)?;
            Self { literal_is_packed: is_packed, ..Self::literal(fields) }
        };
        parser.expect(TokenKind::Greater).map(|()| data)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("<");
        match self.name.map(|name| name.as_bytes(printer.cx())) {
            None => self.print_fields(printer),
            Some(name) => {
                printer.string(name);
                let ty = Self::named(printer.cx(), name);
                if self.is_opaque() {
                    printer.text(", opaque");
                } else if !printer.is_within_type(ty) {
                    printer.text(", ");
                    printer.within_type(ty, |printer| self.print_fields(printer));
                }
            }
        }
        printer.text(">");
    }
}
