//! The signature of a function-like op: `(%a: i32 {x.y}, %b: f32) -> i64`.

use smallvec::SmallVec;

use super::Directive;
use crate::attrs::DictionaryAttr;
use crate::context::{AttrDef, Attribute, Context, TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::ir::Region;
use crate::parse::{Argument, OpParser};
use crate::print::OpPrinter;
use crate::types::FunctionType;

/// The parts of a function's signature, for a directive that keeps them in its own way.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FunctionSignature {
    /// The types of the arguments.
    pub inputs: Vec<Type>,
    /// The types of the results.
    pub results: Vec<Type>,
    /// Whether `...` ends the arguments.
    pub is_variadic: bool,
    /// A dictionary for each argument, unless all are empty.
    pub arg_attrs: Option<Vec<Attribute>>,
    /// A dictionary for each result, unless all are empty.
    pub res_attrs: Option<Vec<Attribute>>,
}

fn is_empty(cx: &Context, dictionary: Attribute) -> bool {
    dictionary.get::<DictionaryAttr>(cx).is_none_or(DictionaryAttr::is_empty)
}

fn unless_all_empty(cx: &Context, dictionaries: &[Option<Attribute>]) -> Option<Vec<Attribute>> {
    let has_any = dictionaries.iter().flatten().any(|dictionary| !is_empty(cx, *dictionary));
    let or_empty = |given: Option<_>| given.unwrap_or_else(|| DictionaryAttr::default().intern(cx));
    has_any.then(|| dictionaries.iter().copied().map(or_empty).collect())
}

fn type_with_attrs(parser: &mut OpParser<'_>) -> Result<(Type, Option<Attribute>)> {
    let ty = parser.ty()?;
    Ok((ty, (parser.peek() == TokenKind::LBrace).then(|| parser.dictionary()).transpose()?))
}

impl FunctionSignature {
    /// A signature without attributes.
    pub fn new(inputs: impl Into<Vec<Type>>, results: impl Into<Vec<Type>>) -> Self {
        Self { inputs: inputs.into(), results: results.into(), ..Self::default() }
    }

    /// Reads a signature, and the names of its arguments if it gives them.
    pub fn parse(parser: &mut OpParser<'_>, allow_variadic: bool) -> Result<(Self, Vec<Argument>)> {
        let (mut signature, mut arguments, mut attrs) =
            (Self::default(), Vec::new(), SmallVec::<[_; 8]>::new());
        parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            let is_named = parser.peek() == TokenKind::Value;
            if signature.is_variadic {
                return Err(parser.error(parser.span(), "nothing can follow `...`"));
            } else if allow_variadic && parser.eat(TokenKind::Ellipsis) {
                signature.is_variadic = true;
                return Ok(());
            } else if !attrs.is_empty() && is_named == arguments.is_empty() {
                return Err(parser.error(parser.span(), "name all of the arguments, or none"));
            }
            let (ty, dictionary) = match is_named {
                true => {
                    let argument = *arguments.push_mut(parser.argument(true)?);
                    (argument.ty.unwrap_or(Type::NONE), argument.attrs)
                }
                false => type_with_attrs(parser)
                    .and_then(|both| parser.trailing_location(None).map(|()| both))?,
            };
            signature.inputs.push(ty);
            attrs.push(dictionary);
            Ok(())
        })?;
        signature.arg_attrs = unless_all_empty(parser.cx(), &std::mem::take(&mut attrs));
        if parser.eat(TokenKind::Arrow) {
            match parser.peek() {
                TokenKind::LParen => {
                    parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
                        let (ty, dictionary) = type_with_attrs(parser)?;
                        signature.results.push(ty);
                        attrs.push(dictionary);
                        Ok(())
                    })?
                }
                _ => signature.results.push(parser.ty()?),
            }
        }
        signature.res_attrs = unless_all_empty(parser.cx(), &attrs);
        Ok((signature, arguments))
    }

    /// Writes the signature. The arguments are named if `body` has a block.
    pub fn print(&self, printer: &mut OpPrinter<'_>, body: impl Into<Option<Region>>) {
        let (types, attrs) =
            ([&self.inputs[..], &self.results], [&self.arg_attrs, &self.res_attrs]);
        print_signature(printer, types, attrs, self.is_variadic, body.into());
    }
}

fn print_signature(
    printer: &mut OpPrinter<'_>,
    [inputs, results]: [&[Type]; 2],
    [arg_attrs, res_attrs]: [&Dictionaries; 2],
    is_variadic: bool,
    body: Option<Region>,
) {
    let cx = printer.cx();
    let attrs_at = |all: &Dictionaries, index: usize| {
        all.as_ref()?.get(index).copied().filter(|dictionary| !is_empty(cx, *dictionary))
    };
    let unnamed = |printer: &mut OpPrinter<'_>, types: &[Type], attrs| {
        printer.comma_separated(types.iter().enumerate(), |printer, (index, ty)| {
            printer.ty(*ty);
            if let Some(dictionary) = attrs_at(attrs, index) {
                printer.text(" ");
                printer.attribute(dictionary);
            }
        });
    };
    printer.text("(");
    match body.and_then(|body| body.entry(printer.ir())) {
        Some(entry) => printer.comma_separated(
            entry.arguments(printer.ir()).iter().enumerate(),
            |printer, (index, argument)| {
                printer.argument(*argument, attrs_at(arg_attrs, index));
            },
        ),
        None => unnamed(printer, inputs, arg_attrs),
    }
    if is_variadic {
        printer.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    printer.text(")");
    let is_bare = match results {
        [] => return,
        [only] => !only.is::<FunctionType>(cx) && attrs_at(res_attrs, 0).is_none(),
        _ => false,
    };
    printer.text(if is_bare { " -> " } else { " -> (" });
    unnamed(printer, results, res_attrs);
    printer.text(if is_bare { "" } else { ")" });
}

/// The directive `custom<Signature>($function_type, args($body))`.
#[derive(Debug)]
pub struct Signature;

/// The directive `custom<SignatureWithAttrs>($function_type, $arg_attrs, $res_attrs, args($body))`.
/// The two lists are `Option<Attr<Vec<Dictionary>>>`.
#[derive(Debug)]
pub struct SignatureWithAttrs;

type Dictionaries = Option<Vec<Attribute>>;

impl Directive for Signature {
    const FIRST: Tokens = Tokens::kind(TokenKind::LParen);
    const CONTINUES: Tokens = Tokens::kinds(&[TokenKind::Arrow, TokenKind::Less]);
}

impl Directive for SignatureWithAttrs {
    const FIRST: Tokens = Signature::FIRST;
    const CONTINUES: Tokens = Signature::CONTINUES;
}

impl Signature {
    /// Reads the function type and the names of the arguments.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<(Type, Vec<Argument>)> {
        let start = parser.span();
        match SignatureWithAttrs::parse(parser)? {
            (ty, None, None, arguments) => Ok((ty, arguments)),
            _ => Err(parser.op_error(start, "takes no attributes on its arguments or results")),
        }
    }

    /// Writes the signature.
    pub fn print(printer: &mut OpPrinter<'_>, function_type: Type, body: Region) {
        SignatureWithAttrs::print(printer, function_type, None, None, body);
    }
}

impl SignatureWithAttrs {
    /// Reads the function type, the attributes of its parts, and the names of the arguments.
    pub fn parse(
        parser: &mut OpParser<'_>,
    ) -> Result<(Type, Dictionaries, Dictionaries, Vec<Argument>)> {
        let (signature, arguments) = FunctionSignature::parse(parser, false)?;
        let ty = Type::function(parser.cx(), signature.inputs, signature.results);
        Ok((ty, signature.arg_attrs, signature.res_attrs, arguments))
    }

    /// Writes the signature.
    pub fn print(
        printer: &mut OpPrinter<'_>,
        function_type: Type,
        arg_attrs: Dictionaries,
        res_attrs: Dictionaries,
        body: Region,
    ) {
        let function = function_type.get::<FunctionType>(printer.cx());
        let types = function.map_or([&[][..]; 2], |it| [&it.inputs[..], &it.results]);
        print_signature(printer, types, [&arg_attrs, &res_attrs], false, Some(body));
    }
}
