//! The directives that the ops which call share.

use xrcf_core::define::FunctionSignature;
use xrcf_core::prelude::*;

use crate::VoidType;

type Dictionaries = Option<Vec<Attribute>>;

/// `@f(%a, %b)` or `%pointer(%a, %b)`. The pointer is the first of the operands.
pub(super) struct Target;

impl Directive for Target {
    const FIRST: Tokens = Tokens::kinds(&[TokenKind::Symbol, TokenKind::Value]);
}

impl Target {
    pub(super) fn parse(parser: &mut OpParser<'_>) -> Result<(Option<Name>, Vec<ValueUse>)> {
        let (callee, mut operands) = match parser.peek() {
            TokenKind::Value => (None, vec![parser.operand()?]),
            _ => (Some(parser.symbol_name()?), Vec::new()),
        };
        parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            parser.operand().map(|operand| operands.push(operand))
        })?;
        Ok((callee, operands))
    }

    pub(super) fn print(printer: &mut OpPrinter<'_>, callee: Option<Name>, mut operands: &[Value]) {
        match callee.map(|name| name.as_bytes(printer.cx())) {
            Some(name) => printer.symbol_name(name),
            None => printer.values(operands.split_off(..1).unwrap_or_default()),
        }
        printer.text("(");
        printer.values(operands);
        printer.text(")");
    }
}

/// `(i32 {llvm.signext}, f32) -> i64`, after the type of the pointer if there is no callee.
pub(super) struct CallTypes;

impl Directive for CallTypes {
    const FIRST: Tokens = Tokens::TYPE;
    const CONTINUES: Tokens = Signature::CONTINUES;
}

impl CallTypes {
    pub(super) fn parse(
        parser: &mut OpParser<'_>,
        callee: impl Into<Option<Name>>,
    ) -> Result<(Vec<Type>, Option<Type>, Dictionaries, Dictionaries)> {
        let (mut types, start) = (Vec::new(), parser.span());
        if callee.into().is_none() {
            if parser.peek() == TokenKind::LParen {
                return Err(parser.op_error(start, "calls a pointer, whose type has to come first"));
            }
            types.push(parser.ty()?);
            parser.expect(TokenKind::Comma)?;
        }
        let (signature, names) = FunctionSignature::parse(parser, false)?;
        let problem = match *signature.results {
            _ if !names.is_empty() => "lists the types of its arguments without names",
            [_, _, ..] => "has at most one result; return a struct",
            [only] if only.is::<VoidType>(parser.cx()) => "writes `-> ()` for a void result",
            _ => {
                types.extend(signature.inputs);
                let result = signature.results.first().copied();
                return Ok((types, result, signature.arg_attrs, signature.res_attrs));
            }
        };
        Err(parser.op_error(start, problem))
    }

    pub(super) fn print(
        printer: &mut OpPrinter<'_>,
        callee: impl Into<Option<Name>>,
        mut types: &[Type],
        result: Option<Type>,
        arg_attrs: Dictionaries,
        res_attrs: Dictionaries,
    ) {
        if callee.into().is_none()
            && let Some(pointer) = types.split_off_first()
        {
            printer.ty(*pointer);
            printer.text(", ");
        }
        let mut signature = FunctionSignature::new(types, result.as_slice());
        (signature.arg_attrs, signature.res_attrs) = (arg_attrs, res_attrs);
        signature.print(printer, None);
        if result.is_none() {
            printer.text(" -> ()");
        }
    }
}

/// ` ["tag"(%a, %b : i32, f32), "other"()]`, or nothing. It writes its own space.
pub(crate) struct Bundles;

impl Directive for Bundles {
    const FIRST: Tokens = Tokens::kind(TokenKind::LSquare);
    const OPTIONAL: bool = true;
}

type ParsedBundles = (Vec<Vec<ValueUse>>, Vec<Vec<Type>>, Option<Vec<Name>>);

impl Bundles {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<ParsedBundles> {
        let (mut operands, mut types, mut tags) = (Vec::new(), Vec::new(), Vec::new());
        if parser.peek() == TokenKind::LSquare {
            parser.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
                let (start, mut values, mut its_types) = (parser.span(), Vec::new(), Vec::new());
                tags.push(parser.cx().name(parser.string()?));
                parser.expect(TokenKind::LParen)?;
                if parser.peek() != TokenKind::RParen {
                    parser.operands(&mut values)?;
                    parser.expect(TokenKind::Colon)?;
                    parser.types(&mut its_types)?;
                }
                if values.len() != its_types.len() {
                    return Err(
                        parser.op_error(start, "needs one type for each operand of a bundle")
                    );
                }
                operands.push(values);
                types.push(its_types);
                parser.expect(TokenKind::RParen)
            })?;
        }
        Ok((operands, types, Some(tags).filter(|tags| !tags.is_empty())))
    }

    pub(crate) fn print(
        printer: &mut OpPrinter<'_>,
        operands: &[&[Value]],
        _types: &[Vec<Type>],
        tags: Option<Vec<Name>>,
    ) {
        let Some(tags) = tags.filter(|tags| !tags.is_empty()) else { return };
        printer.text(" [");
        printer.comma_separated(tags.iter().zip(operands), |printer, (tag, values)| {
            let tag = tag.as_bytes(printer.cx());
            printer.string(tag);
            printer.text("(");
            if !values.is_empty() {
                printer.values(values);
                printer.text(" : ");
                printer.value_types(values);
            }
            printer.text(")");
        });
        printer.text("]");
    }
}
