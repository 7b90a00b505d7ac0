//! The op, and its syntax.

use xrcf_core::prelude::*;
use xrcf_llvm::PointerType;

use crate::Experimental;

/// Calls C's `printf`. The values have to suit the format as they would in C, where an `i1` is a
/// `bool`, other integers are signed, and an `index` is a `long long`.
///
/// Their types can be left out if they are all defined further up in the text.
///
/// ```mlir
/// func.func @report(%count: i32, %mean: f32) {
///   experimental.printf("%d values, with a mean of %g\n", %count, %mean)
///   return
/// }
/// ```
#[op(dialect(Experimental), name = "printf")]
pub struct PrintfOp {
    format: Attr<Name>,
    values: Vec<Operand<Printable>>,
}

#[constraint("a signless integer or a float of up to 64 bits, an 'index' or a '!llvm.ptr'")]
fn Printable(cx: &Context, ty: Type) -> bool {
    match ty.as_integer() {
        Some(integer) => ty.is_signless_integer() && (1..=64).contains(&integer.width),
        None if ty == PointerType::default_type(cx) => true,
        None => [Type::INDEX, Type::F16, Type::BF16, Type::F32, Type::F64].contains(&ty),
    }
}

// A format would have to know the types, or else always demand them.
impl Syntax for PrintfOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.expect(TokenKind::LParen)?;
        let format = parser.string()?;
        state.set_attr(parser.cx(), "format", Attribute::string(parser.cx(), format));
        let mut operands = Vec::new();
        while parser.eat(TokenKind::Comma) {
            operands.push(parser.operand()?);
        }
        parser.expect(TokenKind::RParen)?;
        parser.attr_dict(state)?;
        let has_types = !operands.is_empty() && parser.eat(TokenKind::Colon);
        for (index, operand) in operands.into_iter().enumerate() {
            if has_types && index > 0 {
                parser.expect(TokenKind::Comma)?;
            }
            state.operands.push(match has_types {
                true => parser.ty().and_then(|ty| parser.resolve(operand, ty))?,
                false => parser.resolve_untyped(operand)?,
            });
        }
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let values = self.values(ir);
        printer.text("(");
        printer.string(self.format(ir).as_bytes(ir));
        for &value in values {
            printer.text(", ");
            printer.value(value);
        }
        printer.text(")");
        printer.attr_dict(*self, &["format"]);
        if !values.iter().all(|&value| printer.is_defined_before(value, *self)) {
            printer.text(" : ");
            printer.value_types(values);
        }
    }
}
