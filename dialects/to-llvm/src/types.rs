//! Which LLVM type stands for each builtin one.

use xrcf_core::prelude::*;
use xrcf_core::types::{ComplexType, VectorType};
use xrcf_llvm::{PointerType, StructType};

/// The widest integer type that LLVM has.
pub(crate) const WIDEST_INTEGER: u32 = 1 << 23;

/// The conversion of types that the passes of this crate use.
///
/// | Type | Becomes |
/// |---|---|
/// | `index` | An integer of `index_width` bits |
/// | A signed or unsigned integer | The signless one |
/// | A float that LLVM does not have, such as `f8E5M2` | An integer that holds its bits |
/// | A vector of no dimension | One of one element |
/// | `complex<T>` | A struct of two `T` |
/// | A function type | `!llvm.ptr` |
///
/// Tensors, memrefs, `i0` and vectors of several dimensions cannot be converted.
pub fn type_converter(index_width: u32) -> TypeConverter {
    let mut types = TypeConverter::strict();
    types.rule(move |types, cx, ty| {
        if ty.is_index() {
            Some(Type::int(index_width))
        } else if let Some(width) = ty.int_width() {
            (1..=WIDEST_INTEGER).contains(&width).then(|| Type::int(width))
        } else if let Some(format) = ty.as_float() {
            Some(if xrcf_llvm::is_compatible(cx, ty) { ty } else { Type::int(format.bit_width()) })
        } else if let Some(vector) = ty.get::<VectorType>(cx) {
            let element = types.convert(cx, vector.element)?;
            match vector.shape.len() {
                0 => Some(VectorType::new([1], element).intern(cx)),
                1 => Some(ty.with_element(cx, element)),
                _ => None,
            }
        } else if let Some(complex) = ty.get::<ComplexType>(cx) {
            Some(StructType::literal([types.convert(cx, complex.element)?; 2]).intern(cx))
        } else if ty.is::<FunctionType>(cx) {
            Some(PointerType::default_type(cx))
        } else {
            xrcf_llvm::is_compatible(cx, ty).then_some(ty)
        }
    });
    types
}

/// The width of a scalar, or of the elements of a vector, once converted.
pub(crate) fn element_width(cx: &Context, ty: Type) -> u32 {
    ty.element_width(cx).expect("xrcf bug: the type holds no numbers")
}

/// Refuses an op that computes with a float that has been converted to its bits.
pub(crate) fn expect_native_floats(op: Op, rewriter: &Rewriter) -> Result {
    let operands = op.operand_types(rewriter).enumerate();
    let results = op.result_types(rewriter).enumerate();
    let mut changes = operands
        .map(|(index, ty)| (rewriter.original_operand_type(index), ty))
        .chain(results.map(|(index, ty)| (rewriter.original_result_type(index), ty)));
    let float = |ty: Type| ty.element_or_self(rewriter).as_float();
    match changes.find_map(|(old, new)| float(old).filter(|_| float(new).is_none())) {
        Some(format) => {
            Err(op.error(rewriter, format_args!("LLVM cannot compute with '{format}'")))
        }
        None => Ok(()),
    }
}
