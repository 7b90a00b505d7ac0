//! Constants, and how they are made and named.

use xrcf_core::attrs::{DenseElementsAttr, FloatAttr, IntegerAttr};
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::VectorType;
use xrcf_ub::Ub;

use crate::Arith;

/// An integer, a float, or the elements of a vector or tensor.
///
/// ```mlir
/// %answer = arith.constant 42 : i32
/// %halves = arith.constant dense<[0.5, 1.5]> : vector<2xf32>
/// ```
#[op(dialect(Arith), name = "constant", format = "attr-dict $value", impls(Pure, ConstantLike))]
pub struct ConstantOp<T> {
    value: Attr<Typed<T>, Numeric>,
    result: OpResult<T>,
}

/// What a constant can hold.
#[constraint("a signless integer, a float, or elements (all equal in a scalable vector)")]
fn Numeric(cx: &Context, value: Attribute) -> bool {
    if let Some(integer) = value.get::<IntegerAttr>(cx) {
        return integer.ty.is_signless_integer() || integer.ty.is_index();
    }
    match value.ty(cx).and_then(|ty| ty.get::<VectorType>(cx)) {
        Some(vector) if vector.is_scalable() => {
            value.get::<DenseElementsAttr>(cx).is_some_and(DenseElementsAttr::is_splat)
        }
        _ => value.is::<FloatAttr>(cx) || value.is_elements(cx),
    }
}

impl ConstantOp {
    /// Inserts an integer or `index` constant, in every element if `ty` is a vector or tensor.
    ///
    /// # Panics
    ///
    /// If the elements of `ty` are not integers, or its shape is not static.
    pub fn int(builder: &mut Builder<'_>, ty: Type, value: i64) -> Value {
        Self::splat(builder, ty, Attribute::int(builder, ty.element_or_self(builder), value))
    }

    /// Inserts the float nearest to `value`, in every element if `ty` is a vector or tensor.
    ///
    /// # Panics
    ///
    /// If the elements of `ty` are not floats, or its shape is not static.
    pub fn float(builder: &mut Builder<'_>, ty: Type, value: f64) -> Value {
        Self::splat(builder, ty, Attribute::float(builder, ty.element_or_self(builder), value))
    }

    fn splat(builder: &mut Builder<'_>, ty: Type, element: Attribute) -> Value {
        let value = Attribute::splat(builder, ty, element)
            .expect("misused API: a constant needs a static shape");
        Self::build().value(value).insert(builder).result(builder)
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        let result = self.result(ir);
        match self.value(ir).get::<IntegerAttr>(ir) {
            None => hints.set(result, "cst"),
            Some(IntegerAttr { value, ty: Type::I1 }) => {
                hints.set(result, if value.is_zero() { "false" } else { "true" });
            }
            Some(IntegerAttr { value, ty }) => hints.set_with(result, |name| {
                name.text("c");
                name.int(value);
                if !ty.is_index() {
                    name.text("_");
                    name.ty(*ty);
                }
            }),
        }
    }
}

impl MaterializeConstant for Arith {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let is_numeric = Numeric::accepts(builder, value, &Variables::default());
        if is_numeric && value.ty(builder) == Some(ty) {
            Some(ConstantOp::build().value(value).insert(builder).result(builder))
        } else {
            Ub::materialize(builder, value, ty)
        }
    }
}

/// `index` as a value: a number becomes an `arith.constant`.
pub fn index_value<'ir>(builder: &mut impl AsBuilder<'ir>, index: impl Into<Mixed>) -> Value {
    match index.into() {
        Mixed::Static(number) => ConstantOp::int(builder.as_builder(), Type::INDEX, number),
        Mixed::Dynamic(value) => value,
    }
}
