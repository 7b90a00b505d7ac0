//! Which LLVM type stands for each builtin one.

use std::collections::HashSet;

use xrcf_core::context::Child;
use xrcf_core::diagnostic::Severity;
use xrcf_core::prelude::*;
use xrcf_core::types::{ComplexType, MemRefType, VectorType};
use xrcf_llvm::metadata::{DataLayoutKey, DataLayoutSpecAttr};
use xrcf_llvm::{ArrayType, PointerType, StructType};

/// The widest integer type that LLVM has.
pub(crate) const WIDEST_INTEGER: u32 = 1 << 23;

/// Each dimension nests the type of a global once more, and lengthens every descriptor.
pub(crate) const HIGHEST_RANK: usize = 512;

/// How many bits `index` has at `op`: what the nearest `dlti.dl_spec` that speaks of it says, or 64.
///
/// # Errors
/// If that is not the width of an integer type of LLVM.
pub fn index_width(ir: &Ir, op: Op) -> Result<u32> {
    for holder in std::iter::once(op).chain(op.ancestors(ir)) {
        let spec = holder.attr(ir, "dlti.dl_spec").and_then(|it| it.get::<DataLayoutSpecAttr>(ir));
        let mut entries = spec.into_iter().flat_map(|spec| &spec.entries).map(|it| it.get(ir));
        if let Some(entry) = entries.find(|entry| entry.key == DataLayoutKey::Type(Type::INDEX)) {
            let width = entry.value.as_i64(ir).and_then(|width| u32::try_from(width).ok());
            return width.filter(|width| (1..=WIDEST_INTEGER).contains(width)).ok_or_else(|| {
                let width = entry.value.display(ir);
                holder.error(ir, format_args!("gives `index` the width {width}, which LLVM lacks"))
            });
        }
    }
    Ok(64)
}

/// The conversion of types that the passes of this crate use.
///
/// | Type | Becomes |
/// |---|---|
/// | `index` | An integer of `index_width` bits |
/// | A signed or unsigned integer | The signless one |
/// | A float that LLVM does not have, such as `f8E5M2` | An integer that holds its bits |
/// | A vector of no dimension | One of one element |
/// | A vector of several dimensions | Nested arrays of vectors of its last one |
/// | `complex<T>` | A struct of two `T` |
/// | A function type | `!llvm.ptr` |
/// | A memref | Its [descriptor](crate::Descriptor), if it is strided and its memory space is a number |
///
/// Tensors, `i0`, integers of more than 2^23 bits, memrefs of a rank above 512 and vectors that
/// are scalable before their last dimension cannot be converted.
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
            let mut dims = vector.shape.iter().zip(&vector.scalable).rev();
            let (&lanes, &is_scalable) = dims.next().unwrap_or((&1, &false));
            let row = VectorType { shape: vec![lanes], scalable: vec![is_scalable], element };
            dims.try_fold(row.intern(cx), |element, (&size, &is_scalable)| {
                (!is_scalable).then(|| ArrayType { len: size as u64, element }.intern(cx))
            })
        } else if let Some(complex) = ty.get::<ComplexType>(cx) {
            Some(StructType::literal([types.convert(cx, complex.element)?; 2]).intern(cx))
        } else if let Some(memref) = ty.get(cx) {
            crate::memref::descriptor::descriptor_type(types, cx, memref)
        } else if ty.is::<FunctionType>(cx) {
            Some(PointerType::default_type(cx))
        } else {
            xrcf_llvm::is_compatible(cx, ty).then_some(ty)
        }
    });
    types
}

/// `error`, with a note if the op in `root` that it is about has a type that is past a limit.
pub(crate) fn note_limit(ir: &Ir, root: Op, error: Diagnostic) -> Diagnostic {
    let (mut pending, mut seen) = (Vec::new(), HashSet::new());
    for op in root.walk(ir).filter(|op| op.location(ir) == error.location()) {
        pending.extend(op.operand_types(ir).chain(op.result_types(ir)));
        pending.extend(op.slots(ir).iter().filter_map(|attr| (*attr)?.as_type(ir)));
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        pending.extend(blocks.flat_map(|block| block.argument_types(ir)));
    }
    while let Some(ty) = pending.pop() {
        if let Some(width) = ty.int_width().filter(|&width| width > WIDEST_INTEGER) {
            let note = format!("LLVM's integers have at most {WIDEST_INTEGER} bits, not {width}");
            return error.caused_by(Diagnostic::unlocated(Severity::Note, note));
        }
        if ty.is::<MemRefType>(ir) && ty.shape(ir).is_some_and(|it| it.len() > HIGHEST_RANK) {
            let note = format!("a memref is lowered only up to the rank {HIGHEST_RANK}");
            return error.caused_by(Diagnostic::unlocated(Severity::Note, note));
        }
        if seen.insert(ty) {
            ty.visit_children(ir, |child| {
                if let Child::Type(inner) = child {
                    pending.push(inner);
                }
            });
        }
    }
    error
}

/// The width of a scalar, or of the elements of a vector, once converted.
pub(crate) fn element_width(cx: &Context, ty: Type) -> u32 {
    number_type(cx, ty).element_width(cx).expect("xrcf bug: the type holds no numbers")
}

/// The type of the numbers in a converted scalar or vector.
fn number_type(cx: &Context, ty: Type) -> Type {
    let inner = |ty: &Type| Some(ty.get::<ArrayType>(cx)?.element);
    std::iter::successors(Some(ty), inner).last().unwrap_or(ty).element_or_self(cx)
}

/// Refuses an op that computes with a float that has been converted to its bits.
pub(crate) fn expect_native_floats(op: Op, rewriter: &Rewriter) -> Result {
    let operands = op.operand_types(rewriter).enumerate();
    let results = op.result_types(rewriter).enumerate();
    let mut changes = operands
        .map(|(index, ty)| (rewriter.original_operand_type(index), ty))
        .chain(results.map(|(index, ty)| (rewriter.original_result_type(index), ty)));
    let float = |ty: Type| number_type(rewriter, ty).as_float();
    match changes.find_map(|(old, new)| float(old).filter(|_| float(new).is_none())) {
        Some(format) => {
            Err(op.error(rewriter, format_args!("LLVM cannot compute with '{format}'")))
        }
        None => Ok(()),
    }
}
