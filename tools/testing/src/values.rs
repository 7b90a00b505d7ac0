//! Numbers to try.

use fastrand::Rng;
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::evaluate::Val;
use xrcf_core::prelude::*;
use xrcf_core::types::{MemRefType, VectorType};

/// `value` as a constant of type `ty`, if that is a number, or a vector or tensor of numbers.
pub(crate) fn number(cx: &Context, ty: Type, value: i64) -> Option<Attribute> {
    let element = ty.element_or_self(cx);
    let scalar = match element.as_float() {
        Some(_) => Attribute::float(cx, element, value as f64),
        None => element.int_width().map(|_| Attribute::int(cx, element, value))?,
    };
    spread(cx, ty, scalar)
}

/// The bits of a number of type `ty`, most often one at which arithmetic changes its ways.
pub(crate) fn random_bits(random: &mut Rng, ty: Type) -> Option<Int> {
    if let Some(format) = ty.as_float() {
        let [largest, infinity, nan] =
            [Float::largest, Float::infinity, Float::nan].map(|it| it(format));
        let float = match random.u32(..8) {
            0 => Float::zero(format),
            1 => Float::one(format),
            2 => *pick(random, &[largest, infinity, nan, Float::from_bits(format, 1)])?,
            3 => Float::from_bits(format, random.u128(..) >> (128 - format.bit_width())),
            _ => Float::from_f64(format, f64::from(random.u32(..40)) / 4.0),
        };
        return Some(if random.u32(..3) == 0 { -float } else { float }.to_int_bits());
    }
    let width = ty.int_width()?;
    Some(match random.u32(..8) {
        _ if width == 0 => Int::zero(0),
        _ if width <= 4 => Int::new(width, random.i64(..)),
        0 => pick(random, &[Int::signed_min, Int::signed_max])?(width),
        1 => Int::one(width).shl(random.u32(..width)),
        2 => Int::from_u128(width, random.u128(..)),
        3 => Int::new(width, random.i64(-9..100)),
        _ => Int::new(width, random.i64(-1..4)),
    })
}

/// A random constant of type `ty`, if that is a number, or a small vector or tensor of numbers.
pub(crate) fn random_constant(cx: &Context, random: &mut Rng, ty: Type) -> Option<Attribute> {
    let element = ty.element_or_self(cx);
    let is_splat = random.bool() || ty.get::<VectorType>(cx).is_some_and(VectorType::is_scalable);
    let mut scalar = || Val::from_bits(element, random_bits(random, element)?).to_attr(cx, element);
    match ty.element_count(cx).filter(|_| ty.is_shaped(cx) && !ty.is::<MemRefType>(cx) && !is_splat)
    {
        Some(count @ 1..=16) => {
            let elements: Vec<Attribute> = (0..count).map(|_| scalar()).collect::<Option<_>>()?;
            Some(DenseElementsAttr::from_attrs(cx, ty, &elements).ok()?.intern(cx))
        }
        _ => spread(cx, ty, scalar()?),
    }
}

/// A number below `bound`. Unlike `Rng::usize`, it does not depend on the machine.
pub(crate) fn below(random: &mut Rng, bound: usize) -> usize {
    random.u64(..bound as u64) as usize
}

pub(crate) fn pick<'a, T>(random: &mut Rng, items: &'a [T]) -> Option<&'a T> {
    items.get(below(random, items.len().max(1)))
}

/// `scalar` as a constant of type `ty`: itself, or in every element.
fn spread(cx: &Context, ty: Type, scalar: Attribute) -> Option<Attribute> {
    match ty.is_shaped(cx) {
        true if ty.is::<MemRefType>(cx) => None,
        true => ty.element_count(cx).and_then(|_| Attribute::splat(cx, ty, scalar)),
        false => Some(scalar),
    }
}
