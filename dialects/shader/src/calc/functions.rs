//! The formulas of the built-in functions that take more than a line.

use std::ops::{Add, BitAnd};

use super::{Inputs, Math, Num, reduce};
use crate::types::Element;

pub fn sign<'c>([x]: [Num<'c>; 1]) -> Num<'c> {
    x.greater(0).select(x.like(1), x.less(0).select(x.like(-1), x.like(0)))
}

pub fn asinh<'c>([x]: [Num<'c>; 1]) -> Num<'c> {
    // The sum would cancel for negative numbers.
    let magnitude = log_of_sum_with_root(x.abs(), 1);
    x.less(0).select(-magnitude, magnitude)
}

/// `log(x + sqrt(x * x + offset))`, also where the square would overflow.
pub fn log_of_sum_with_root(x: Num<'_>, offset: i64) -> Num<'_> {
    let exact = (x + (x * x + offset).math(Math::Sqrt)).math(Math::Log);
    x.greater(1e18).select(x.math(Math::Log) + std::f32::consts::LN_2, exact)
}

pub fn mix<'c>([x, y, weight]: [Num<'c>; 3]) -> Num<'c> {
    match weight.element() {
        Element::Bool => weight.select(y, x),
        _ => x * (x.like(1) - weight) + y * weight,
    }
}

pub fn smoothstep<'c>([low, high, x]: [Num<'c>; 3]) -> Num<'c> {
    let t = ((x - low) / (high - low)).clamp(0, 1);
    t * t * (t.like(3) - t * 2)
}

/// What rounding towards zero takes from `x`; nothing from an infinity.
pub fn signed_fraction(x: Num<'_>) -> Num<'_> {
    let whole = x.math(Math::Trunc);
    whole.equals(x).select(x.like(0), x - whole)
}

/// Whether the two operands agree in every component.
pub fn all_equal<'c>(inputs: &Inputs<'c>) -> Num<'c> {
    reduce(inputs.each(|[x, y]| x.equals(y)), Num::bitand)
}

pub fn dot<'c>(a: &[Num<'c>], b: &[Num<'c>]) -> Num<'c> {
    reduce(a.iter().zip(b).map(|(&a, &b)| a * b), Num::add)
}

pub fn length<'c>(x: &[Num<'c>]) -> Num<'c> {
    match *x {
        [only] => only.abs(),
        _ => dot(x, x).math(Math::Sqrt),
    }
}

pub fn normalize<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let length = length(inputs.nums(0));
    inputs.each(|[x]| x / length)
}

pub fn cross<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let (a, b) = (inputs.nums(0), inputs.nums(1));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - b[i] * a[j]).into()
}

pub fn face_forward<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let faces = dot(inputs.nums(2), inputs.nums(1)).less(0);
    inputs.each(|[normal, _, _]| faces.select(normal, -normal))
}

pub fn reflect<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let twice = dot(inputs.nums(1), inputs.nums(0)) * 2;
    inputs.each(|[incident, normal]| incident - twice * normal)
}

pub fn refract<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let (cosine, eta) = (dot(inputs.nums(1), inputs.nums(0)), inputs.nums(2)[0]);
    let one = eta.like(1);
    let square = one - eta * eta * (one - cosine * cosine);
    let (is_reflected, along_normal) = (square.less(0), eta * cosine + square.math(Math::Sqrt));
    inputs.each(|[incident, normal, _]| {
        is_reflected.select(eta.like(0), eta * incident - along_normal * normal)
    })
}
