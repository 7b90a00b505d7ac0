//! Memory that lives as long as the program.

use xrcf_core::prelude::*;
use xrcf_core::types::{MemRefType, TensorType};

use crate::MemRef;

/// Declares or defines a global array. Without a value it is defined elsewhere. Writing to one that
/// is `constant` is undefined.
///
/// ```mlir
/// memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>
/// memref.global @scratch : memref<256xi8> = uninitialized {alignment = 16}
/// ```
#[op(
    dialect(MemRef),
    name = "global",
    format = "($sym_visibility^)? (`constant` $is_constant^)? $sym_name
              `:` custom<TypeAndValue>($ty, $initial_value) attr-dict",
    impls(SymbolOp)
)]
pub struct GlobalOp {
    sym_name: Attr<SymbolName>,
    sym_visibility: Option<Attr<String>>,
    #[attr(name = "type")]
    ty: Attr<TypeValue<AllOf<(MemRefType, StaticShape)>>>,
    /// The elements, as a tensor; or the unit attribute for `uninitialized`.
    initial_value: Option<Attr<Attribute>>,
    #[attr(name = "constant")]
    is_constant: Flag,
    alignment: Option<Attr<i64, PowerOfTwo>>,
}

impl GlobalOp {
    /// The elements that it starts with, if it is defined here and not `uninitialized`.
    pub fn elements(self, ir: &Ir) -> Option<Attribute> {
        self.initial_value(ir).filter(|value| value.is_elements(ir))
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(value) = self.initial_value(ir).filter(|it| *it != Attribute::unit(ir)) else {
            return Ok(());
        };
        let parts = |ty: Type| (ty.shape(ir), ty.element_or_self(ir));
        let fits = value.is_elements(ir) && value.ty(ir).map(parts) == Some(parts(self.ty(ir)));
        ensure!(fits, self, ir, "needs elements with the shape and the element type of its memref");
        Ok(())
    }
}

/// `memref<2xi8>`, and then `= dense<0>` without a type, `= uninitialized` or nothing.
struct TypeAndValue;

impl Directive for TypeAndValue {
    const FIRST: Tokens = Tokens::TYPE;
    const CONTINUES: Tokens = Tokens::kind(TokenKind::Equal);
}

impl TypeAndValue {
    fn parse(parser: &mut OpParser<'_>) -> Result<(Type, Option<Attribute>)> {
        let (cx, start, ty) = (parser.cx(), parser.span(), parser.ty()?);
        let shape = ty
            .shape(cx)
            .filter(|shape| ty.is::<MemRefType>(cx) && shape.iter().all(|size| *size >= 0));
        let shape =
            shape.ok_or_else(|| parser.op_error(start, "needs a memref of static shape"))?;
        if !parser.eat(TokenKind::Equal) {
            return Ok((ty, None));
        } else if parser.eat_keyword("uninitialized") {
            return Ok((ty, Some(Attribute::unit(cx))));
        }
        let tensor = TensorType::new(shape, ty.element_or_self(cx)).try_intern(cx);
        let (start, tensor) =
            (parser.span(), tensor.map_err(|message| parser.error(start, message))?);
        let value = parser.typed_attribute(tensor)?;
        match value.is_elements(cx) {
            true => Ok((ty, Some(value))),
            false => {
                Err(parser
                    .op_error(start, "needs elements, such as `dense<0>`, or `uninitialized`"))
            }
        }
    }

    fn print(printer: &mut OpPrinter<'_>, ty: Type, value: Option<Attribute>) {
        printer.ty(ty);
        match value {
            Some(value) if value.is_elements(printer.cx()) => {
                printer.text(" = ");
                printer.attribute_without_type(value);
            }
            Some(_) => printer.text(" = uninitialized"),
            None => {}
        }
    }
}

/// The memref of a `memref.global`.
///
/// ```mlir
/// memref.global "private" @counter : memref<i64> = dense<0>
///
/// func.func @count() -> i64 {
///   %counter = memref.get_global @counter : memref<i64>
///   %count = memref.load %counter[] : memref<i64>
///   return %count : i64
/// }
/// ```
#[op(
    dialect(MemRef),
    name = "get_global",
    format = "$global_name `:` type($result) attr-dict",
    impls(Pure, SymbolUser)
)]
pub struct GetGlobalOp {
    #[attr(name = "name")]
    global_name: Attr<FlatSymbol>,
    result: OpResult<AllOf<(MemRefType, StaticShape)>>,
}

impl SymbolUser for GetGlobalOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let global: GlobalOp = symbols.resolve(ir, *self, self.global_name(ir))?;
        super::expect_result(ir, *self, global.ty(ir))
    }
}
