//! Directives that the formats of MLIR, CIRCT and StableHLO have in common.

use std::marker::PhantomData;

use super::Directive;
use super::messages::counted;
use crate::constraints::{Infer, Variables};
use crate::context::{Extension, TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::ir::Value;
use crate::parse::{OpParser, ValueUse};
use crate::print::{OpPrinter, ResultNamesHook};
use crate::types::FunctionType;

/// The directive ``` `` custom<ImplicitSSAName>($name) ```, for an `Attr<String>` or an `Option` of
/// one. The attribute is the name of the op's result, so `%count = ...` stores `"count"`. Where the
/// two differ, it writes ` name "count"`, with its own space.
///
/// An op that uses it names its result after the attribute, unless it implements `NameResults`.
#[derive(Debug)]
pub struct ImplicitSSAName;

impl Directive for ImplicitSSAName {
    const FIRST: Tokens = Tokens::words(&["name"]);
    const OPTIONAL: bool = true;
}

/// A number is no name.
fn unless_number(name: &str) -> &str {
    if name.starts_with(|c: char| c.is_ascii_digit()) { "" } else { name }
}

impl ImplicitSSAName {
    /// Reads the name, or takes it from the result.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<crate::Name> {
        Ok(match parser.eat_keyword("name") {
            true => parser.cx().name(parser.string()?),
            false => parser.cx().name(unless_number(parser.result_name(0).unwrap_or_default())),
        })
    }

    /// Writes the name, unless the result has it.
    pub fn print<'n>(printer: &mut OpPrinter<'_>, name: impl Into<Option<&'n str>>) {
        let name = name.into().unwrap_or_default();
        let result = printer.current_op().results(printer.ir()).first();
        let printed = result.map(|result| printer.value_name(*result)).unwrap_or_default();
        // The members of a group print as `%pair#0`, but are defined as `%pair:2`.
        if name != unless_number(printed.split('#').next().unwrap_or_default()) {
            printer.text(" name ");
            printer.string(name);
        }
    }
}

/// The hook that names an op's first result after the string in a slot.
pub const fn name_after_attr<const SLOT: usize>() -> Extension {
    Extension::new(
        const {
            &ResultNamesHook(|ir, op, hints| {
                let name = op.slot(ir, SLOT).and_then(|attr| attr.as_str(ir));
                if let (Some(name), Some(result)) = (name, op.results(ir).first()) {
                    hints.set(*result, name);
                }
            })
        },
    )
}

/// The directive `custom<VariadicSameOperandsAndResultType>(ref($inputs), type($inputs), type($result))`:
/// one type if the operands and the result all have it, and otherwise a function type.
#[derive(Debug)]
pub struct VariadicSameOperandsAndResultType;

impl Directive for VariadicSameOperandsAndResultType {
    const FIRST: Tokens = Tokens::TYPE;
    const CONTINUES: Tokens = Tokens::kind(TokenKind::Less);
}

impl VariadicSameOperandsAndResultType {
    /// Reads the types of the operands and of the result.
    pub fn parse(parser: &mut OpParser<'_>, operands: &[ValueUse]) -> Result<(Vec<Type>, Type)> {
        parse_same_types(parser, operands.len())
    }

    /// Writes the types.
    pub fn print(printer: &mut OpPrinter<'_>, _: &[Value], operands: &[Type], result: Type) {
        match operands.iter().all(|ty| *ty == result) && !result.is::<FunctionType>(printer.cx()) {
            true => printer.ty(result),
            false => printer.function_type(operands.iter().copied(), [result]),
        }
    }
}

fn parse_same_types(parser: &mut OpParser<'_>, count: usize) -> Result<(Vec<Type>, Type)> {
    let (start, ty) = (parser.span(), parser.ty()?);
    match ty.get::<FunctionType>(parser.cx()) {
        None => Ok((vec![ty; count], ty)),
        Some(FunctionType { inputs, results }) if inputs.len() == count && results.len() == 1 => {
            Ok((inputs.clone(), results[0]))
        }
        Some(_) => {
            let operands = counted(count, "operand");
            let message = format!("needs a type with {operands} and 1 result here");
            Err(parser.op_error(parser.span_from(start), message))
        }
    }
}

/// The directive `custom<SameOperandsAndResultType<2>>(type($lhs), type($rhs), type($result))`, for
/// one to six operands: one type if all have it, and otherwise a function type.
#[derive(Debug)]
pub struct SameOperandsAndResultType<const OPERANDS: usize>;

impl<const OPERANDS: usize> Directive for SameOperandsAndResultType<OPERANDS> {
    const FIRST: Tokens = VariadicSameOperandsAndResultType::FIRST;
    const CONTINUES: Tokens = VariadicSameOperandsAndResultType::CONTINUES;
}

macro_rules! same_types {
    ($($count:literal: $($operand:ident $ty:ident)+;)*) => {$(
        impl SameOperandsAndResultType<$count> {
            /// Reads the types of the operands and of the result.
            pub fn parse(parser: &mut OpParser<'_>) -> Result<($($ty,)+ Type)> {
                let (operands, result) = parse_same_types(parser, $count)?;
                let [$($operand),+] = std::array::from_fn(|index| operands[index]);
                Ok(($($operand,)+ result))
            }

            /// Writes the types.
            #[allow(clippy::too_many_arguments)]
            pub fn print(printer: &mut OpPrinter<'_>, $($operand: $ty,)+ result: Type) {
                VariadicSameOperandsAndResultType::print(printer, &[], &[$($operand),+], result);
            }
        }
    )*};
}

same_types! {
    1: a Type;
    2: a Type b Type;
    3: a Type b Type c Type;
    4: a Type b Type c Type d Type;
    5: a Type b Type c Type d Type e Type;
    6: a Type b Type c Type d Type e Type f Type;
}

/// The directive `custom<AsyncDependencies<Token>>(type($token), $dependencies)`, for an
/// `Option<OpResult<Token>>` and a `Vec<Operand<Token>>`: `async [%a, %b]`, or either half, or nothing.
#[derive(Debug)]
pub struct AsyncDependencies<Token>(PhantomData<Token>);

impl<Token> Directive for AsyncDependencies<Token> {
    const FIRST: Tokens = Tokens::words(&["async"]).with(TokenKind::LSquare);
    const OPTIONAL: bool = true;
    const CONTINUES: Tokens = Tokens::kind(TokenKind::LSquare);
}

impl<Token: Infer> AsyncDependencies<Token> {
    /// Reads whether the op gives a token, and those that it waits for.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<(Option<Type>, Vec<ValueUse>)> {
        let (start, mut token, mut dependencies) = (parser.span(), None, Vec::new());
        if parser.eat_keyword("async") {
            if parser.result_name(0).is_none() {
                return Err(parser.op_error(start, "is `async`, so its token needs a name"));
            }
            token = Token::infer(parser.cx(), &Variables::default());
        }
        if parser.eat(TokenKind::LSquare) {
            parser.operands(&mut dependencies)?;
            parser.expect(TokenKind::RSquare)?;
        }
        Ok((token, dependencies))
    }

    /// Writes both.
    pub fn print(printer: &mut OpPrinter<'_>, token: Option<Type>, dependencies: &[Value]) {
        printer.text(if token.is_some() { "async" } else { "" });
        if !dependencies.is_empty() {
            printer.text(if token.is_some() { " [" } else { "[" });
            printer.values(dependencies);
            printer.text("]");
        }
    }
}
