//! Constants. LLVM IR writes these where they are used, so they cost nothing at run time.

use std::collections::HashSet;

use xrcf_core::attrs::{DenseElementsAttr, FloatAttr, IntegerAttr, StringAttr};
use xrcf_core::op_class;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use crate::{
    AddressOfOp, ArrayType, BlockAddressAttr, BlockAddressOp, DSOLocalEquivalentOp,
    DsoLocalEquivalentAttr, Llvm, LlvmType, PointerType, PoisonAttr, PpcFp128Type, StructType,
    TargetType, TokenType, UndefAttr, ZeroAttr, element_of, is_compatible,
};

#[op_group(dialect(Llvm), ops(ConstantOp, ZeroOp, UndefOp, PoisonOp, NoneTokenOp))]
pub(crate) struct ConstantOps;

/// A number, or a vector, array, string or struct of numbers. An integer is cut or extended to
/// the width of the result.
///
/// ```mlir
/// %answer = llvm.mlir.constant(42 : i32) : i32
/// %halves = llvm.mlir.constant(dense<[0.5, 1.5]> : vector<2xf32>) : vector<2xf32>
/// %pair = llvm.mlir.constant([1 : i32, 2.0 : f32]) : !llvm.struct<(i32, f32)>
/// ```
#[op(
    dialect(Llvm),
    name = "mlir.constant",
    format = "`(` $value `)` attr-dict `:` type($res)",
    impls(Pure, ConstantLike)
)]
pub struct ConstantOp {
    value: Attr<Attribute>,
    res: OpResult<LlvmType>,
}

impl ConstantOp {
    /// Inserts an integer constant, in every element if `ty` is a vector.
    ///
    /// # Panics
    /// If the elements of `ty` are not integers.
    pub fn int(builder: &mut Builder<'_>, ty: Type, value: i64) -> Value {
        Self::splat(builder, ty, Attribute::int(builder, ty.element_or_self(builder), value))
    }

    /// Inserts the float nearest to `value`, in every element if `ty` is a vector.
    ///
    /// # Panics
    /// If the elements of `ty` are not floats.
    pub fn float(builder: &mut Builder<'_>, ty: Type, value: f64) -> Value {
        Self::splat(builder, ty, Attribute::float(builder, ty.element_or_self(builder), value))
    }

    /// Inserts the number `element`, in every element if `ty` is a vector.
    ///
    /// # Panics
    /// If `ty` is a vector of another type than that of `element`.
    pub fn splat(builder: &mut Builder<'_>, ty: Type, element: Attribute) -> Value {
        let value = Attribute::splat(builder, ty, element)
            .expect("misused API: the element of a constant does not suit its type");
        Self::build().value(value).res(ty).insert(builder).res(builder)
    }
}

impl Fold for ConstantOp {
    /// Folds of other dialects rely on a constant having the type of its value.
    #[inline]
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (value, ty) = (self.value(folder), self.res(folder).ty(folder));
        if value.ty(folder) == Some(ty) || ty.info(folder).dialect_name() == Llvm::NAME {
            return Some(value.into());
        }
        let (given, width) = (value.get::<IntegerAttr>(folder)?, ty.int_width()?);
        let value = match &given.value {
            value if value.width() >= width => value.trunc(width),
            value if given.ty.is_index() || given.ty.is_signless_integer() && value.width() > 1 => {
                value.sext(width)
            }
            value if !value.is_negative() => value.zext(width),
            _ => return None,
        };
        Some(IntegerAttr { value, ty }.intern(folder).into())
    }
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.res(ir).ty(ir);
        check_constant(ir, self.value(ir), ty).map_err(|problem| {
            self.error(ir, format_args!("cannot be a '{}': {problem}", ty.display(ir)))
        })
    }
}

type Checked = Result<(), &'static str>;

fn require(holds: bool, problem: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(problem) }
}

/// The array of bytes that a string fills.
pub(super) fn type_of_string(cx: &Context, value: Attribute) -> Option<Type> {
    let len = value.get::<StringAttr>(cx)?.value.as_bytes(cx).len() as u64;
    Some(ArrayType { len, element: Type::I8 }.intern(cx))
}

fn check_constant(cx: &Context, value: Attribute, ty: Type) -> Checked {
    if value.is::<IntegerAttr>(cx) {
        require(ty.is_signless_integer(), "the value is an integer")
    } else if let Some(bytes) = type_of_string(cx, value) {
        require(bytes == ty, "a string needs an array of as many 'i8' as it has bytes")
    } else if let Some(data) = ty.get::<StructType>(cx) {
        let members = value.as_array(cx).filter(|all| all.len() == data.fields().len());
        let members = members.ok_or("a struct needs an array with a value for each field")?;
        let suits = |(member, field): (&Attribute, &Type)| {
            field.is_number() && member.ty(cx) == Some(*field)
        };
        let all_suit = members.iter().zip(data.fields()).all(suits);
        require(all_suit, "each field needs an integer or a float of its own type")
    } else if ty.is::<TargetType>(cx) {
        Err("a target's type has no constant but `llvm.mlir.zero`")
    } else if let Some(float) = value.get::<FloatAttr>(cx) {
        check_float(cx, Type::float(float.value.format()), ty)
    } else if let Some(shaped) = value.ty(cx).filter(|_| value.is_elements(cx)) {
        check_elements(cx, value, shaped, ty)
    } else if value.as_array(cx).is_some() {
        check_array_of_structs(cx, value, ty)
    } else {
        Err("the value must be an integer, a float, a string, elements or an array")
    }
}

/// The formats that LLVM lacks are kept in integers of their width.
fn check_float(cx: &Context, given: Type, wanted: Type) -> Checked {
    let fits = match wanted.int_width() {
        Some(width) => given.element_width(cx) == Some(width),
        None => given == wanted || wanted.as_float().is_none() && !wanted.is::<PpcFp128Type>(cx),
    };
    require(fits, "a float needs its own type, or an integer of its width")
}

fn check_elements(cx: &Context, value: Attribute, shaped: Type, ty: Type) -> Checked {
    let (mut element, mut count, mut is_scalable) = (ty, Some(1_u64), false);
    while let Some(inner) = element_of(cx, element) {
        let len = element.get::<ArrayType>(cx).map(|array| array.len);
        count = count.and_then(|count| count.checked_mul(len.or(element.element_count(cx))?));
        is_scalable |= element.get::<VectorType>(cx).is_some_and(VectorType::is_scalable);
        element = inner;
    }
    require(element != ty, "elements need a vector or an array")?;
    if is_scalable {
        let is_splat = value.get::<DenseElementsAttr>(cx).is_some_and(DenseElementsAttr::is_splat);
        require(is_splat, "the elements of a scalable vector must all be equal")?;
    } else {
        require(count == shaped.element_count(cx), "the value has another number of elements")?;
    }
    match shaped.element_or_self(cx) {
        given if given.as_float().is_some() => check_float(cx, given, element),
        given if given.as_integer().is_some() => {
            require(element.as_integer().is_some(), "the elements are integers")
        }
        _ => Ok(()),
    }
}

fn check_array_of_structs(cx: &Context, value: Attribute, ty: Type) -> Checked {
    require(ty.is::<ArrayType>(cx), "the value is an array")?;
    let (mut pending, mut seen) = (vec![(value, ty)], HashSet::new());
    while let Some((value, ty)) = pending.pop() {
        if value.is::<ZeroAttr>(cx) || value.is::<UndefAttr>(cx) || !seen.insert((value, ty)) {
            continue;
        }
        let members = value.as_array(cx).ok_or("each member must be an array, zero or undef")?;
        if let Some(array) = ty.get::<ArrayType>(cx) {
            require(members.len() as u64 == array.len, "an array has another length")?;
            let holds_aggregates =
                array.element.is::<ArrayType>(cx) || array.element.is::<StructType>(cx);
            require(holds_aggregates, "an array of numbers needs `dense` elements")?;
            pending.extend(members.iter().map(|member| (*member, array.element)));
        } else if let Some(data) = ty.get::<StructType>(cx) {
            require(members.len() == data.fields().len(), "a struct has another number of fields")?;
        }
    }
    Ok(())
}

/// Constants that every type has.
#[op_class(dialect(Llvm), format = "attr-dict `:` type($res)", impls(Pure, ConstantLike))]
struct OfAnyType {
    res: OpResult<LlvmType>,
}

/// The value whose bits are all zero, such as a null pointer.
///
/// ```mlir
/// %value = llvm.mlir.zero : !llvm.ptr
/// ```
#[op(class(OfAnyType), name = "mlir.zero")]
pub struct ZeroOp;

impl Fold for ZeroOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        Some(ZeroAttr.intern(folder).into())
    }
}

/// Any bits, which may differ at each use.
///
/// ```mlir
/// %value = llvm.mlir.undef : !llvm.struct<(i32, f32)>
/// ```
#[op(class(OfAnyType), name = "mlir.undef")]
pub struct UndefOp;

impl Fold for UndefOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        Some(UndefAttr.intern(folder).into())
    }
}

/// Poison: it spreads to what is computed from it, and branching on it is undefined.
///
/// ```mlir
/// %value = llvm.mlir.poison : vector<4xf32>
/// ```
#[op(class(OfAnyType), name = "mlir.poison")]
pub struct PoisonOp;

impl Fold for PoisonOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        Some(PoisonAttr.intern(folder).into())
    }
}

impl Verify for ZeroOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.res(ir).ty(ir);
        let has_zero = ty.get::<TargetType>(ir).is_none_or(|target| target.has_zero(ir));
        ensure!(has_zero, self, ir, "cannot be a '{}', which has no zero", ty.display(ir));
        Ok(())
    }
}

/// The empty token, for an intrinsic that takes a token where there is none to give.
///
/// ```mlir
/// %token = llvm.mlir.none : !llvm.token
/// ```
#[op(dialect(Llvm), name = "mlir.none", format = "attr-dict `:` type($res)", impls(Pure))]
pub struct NoneTokenOp {
    res: OpResult<TokenType>,
}

impl MaterializeConstant for Llvm {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let is_pointer = ty.is::<PointerType>(builder);
        let op = if !is_compatible(builder, ty) {
            return None;
        } else if value.is::<ZeroAttr>(builder) {
            *ZeroOp::build().res(ty).insert(builder)
        } else if value.is::<UndefAttr>(builder) {
            *UndefOp::build().res(ty).insert(builder)
        } else if value.is::<PoisonAttr>(builder) {
            *PoisonOp::build().res(ty).insert(builder)
        } else if let Some(name) = value.as_symbol(builder).filter(|_| is_pointer) {
            *AddressOfOp::build().global_name(name).res(ty).insert(builder)
        } else if let Some(block) = value.get::<BlockAddressAttr>(builder).cloned() {
            *BlockAddressOp::build().block_addr(block).res(ty).try_insert(builder).ok()?
        } else if let Some(stub) = value.get::<DsoLocalEquivalentAttr>(builder) {
            let op = DSOLocalEquivalentOp::build().function_name(stub.function.get(builder));
            *op.res(ty).try_insert(builder).ok()?
        } else {
            check_constant(builder, value, ty).ok()?;
            *ConstantOp::build().value(value).res(ty).insert(builder)
        };
        Some(op.result(builder, 0))
    }
}
