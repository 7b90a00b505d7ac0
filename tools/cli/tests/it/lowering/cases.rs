//! Each op of `arith` and `math`, with what Rust computes for it. `None` is poison or undefined.

use super::numbers::{Case, Index, binary, ternary, unary};

/// `a / b` rounded by `round`, which is exact for numbers of this size.
fn quotient(a: i32, b: i32, round: fn(f64) -> f64) -> Option<i32> {
    a.checked_div(b).map(|_| round(f64::from(a) / f64::from(b)) as i32)
}

fn shift(amount: i32) -> Option<u32> {
    u32::try_from(amount).ok().filter(|&amount| amount < 32)
}

/// The nearest `f32` that is not above `x`, and the nearest that is not below.
fn bracket(x: f64) -> (f32, f32) {
    let nearest = x as f32;
    let below = if f64::from(nearest) > x { nearest.next_down() } else { nearest };
    (below, if f64::from(nearest) < x { nearest.next_up() } else { nearest })
}

fn nearest_away(x: f64) -> f32 {
    let (below, above) = bracket(x.abs());
    let is_tie = x.abs() - f64::from(below) == f64::from(above) - x.abs();
    if is_tie { above.copysign(x as f32) } else { x as f32 }
}

/// Orders the zeros, and gives NaN for NaN.
fn ordered(a: f64, b: f64) -> [f64; 2] {
    let mut both = if a.is_nan() || b.is_nan() { [f64::NAN; 2] } else { [a, b] };
    both.sort_by(f64::total_cmp);
    both
}

/// The error function, by its Taylor series.
fn erf(x: f64) -> Option<f64> {
    let powers = (0..80).scan(x, |power, n| {
        let term = *power / f64::from(2 * n + 1);
        *power *= -x * x / f64::from(n + 1);
        Some(term)
    });
    (x.abs() < 2.0).then(|| powers.sum::<f64>().copysign(x) * std::f64::consts::FRAC_2_SQRT_PI)
}

#[rustfmt::skip]
pub fn arith() -> Vec<Case> {
    let int = |name: &str, result: fn(i32, i32) -> Option<i32>| binary(&format!("arith.{name} %a, %b : $A"), result);
    let unsigned = |name: &str, result: fn(u32, u32) -> Option<u32>| binary(&format!("arith.{name} %a, %b : $A"), result);
    let float = |name: &str, result: fn(f64, f64) -> Option<f64>| binary(&format!("arith.{name} %a, %b : $A"), result);
    let cmpi = |name: &str, holds: fn(i32, i32) -> bool| binary(&format!("arith.cmpi {name}, %a, %b : $A"), move |a, b| Some(holds(a, b)));
    let cmpf = |name: &str, holds: fn(f64, f64) -> bool| binary(&format!("arith.cmpf {name}, %a, %b : $A"), move |a, b| Some(holds(a, b)));
    let narrow = |mode: &str, result: fn(f64) -> f32| unary(&format!("arith.truncf %a {mode} : $A to $R"), move |a| Some(result(a)));
    vec![
        int("addi", |a, b| Some(a.wrapping_add(b))),
        int("subi", |a, b| Some(a.wrapping_sub(b))),
        int("muli", |a, b| Some(a.wrapping_mul(b))),
        int("divsi", i32::checked_div),
        int("remsi", i32::checked_rem),
        int("ceildivsi", |a, b| quotient(a, b, f64::ceil)),
        int("floordivsi", |a, b| quotient(a, b, f64::floor)),
        int("andi", |a, b| Some(a & b)),
        int("ori", |a, b| Some(a | b)),
        int("xori", |a, b| Some(a ^ b)),
        int("shli", |a, b| Some(a << shift(b)?)),
        int("shrsi", |a, b| Some(a >> shift(b)?)),
        int("maxsi", |a, b| Some(a.max(b))),
        int("minsi", |a, b| Some(a.min(b))),
        unsigned("divui", u32::checked_div),
        unsigned("remui", u32::checked_rem),
        unsigned("ceildivui", |a, b| (b != 0).then(|| a.div_ceil(b))),
        unsigned("shrui", u32::checked_shr),
        unsigned("maxui", |a, b| Some(a.max(b))),
        unsigned("minui", |a, b| Some(a.min(b))),
        binary("%r, %carry = arith.addui_extended %a, %b : $A, $1", |a: u32, b: u32| Some(a.wrapping_add(b))),
        binary("%sum, %r = arith.addui_extended %a, %b : $A, $1", |a: u32, b: u32| Some(a.overflowing_add(b).1)),
        binary("%r, %high = arith.mulsi_extended %a, %b : $A", |a: i32, b: i32| Some(a.wrapping_mul(b))),
        binary("%low, %r = arith.mulsi_extended %a, %b : $A", |a: i32, b: i32| Some(((a as i64 * b as i64) >> 32) as i32)),
        binary("%low, %r = arith.mului_extended %a, %b : $A", |a: u32, b: u32| Some(((a as u64 * b as u64) >> 32) as u32)),
        float("addf", |a, b| Some(a + b)),
        float("subf", |a, b| Some(a - b)),
        float("mulf", |a, b| Some(a * b)),
        float("divf", |a, b| Some(a / b)),
        float("remf", |a, b| Some(a % b)),
        float("maximumf", |a, b| Some(ordered(a, b)[1])),
        float("minimumf", |a, b| Some(ordered(a, b)[0])),
        float("maxnumf", |a, b| (a != b).then(|| a.max(b))),
        float("minnumf", |a, b| (a != b).then(|| a.min(b))),
        unary("arith.negf %a : $A", |a: f64| Some(-a)),
        cmpi("eq", |a, b| a == b), cmpi("ne", |a, b| a != b),
        cmpi("slt", |a, b| a < b), cmpi("sle", |a, b| a <= b),
        cmpi("sgt", |a, b| a > b), cmpi("sge", |a, b| a >= b),
        cmpi("ult", |a, b| (a as u32) < b as u32), cmpi("ule", |a, b| a as u32 <= b as u32),
        cmpi("ugt", |a, b| a as u32 > b as u32), cmpi("uge", |a, b| a as u32 >= b as u32),
        cmpf("oeq", |a, b| a == b), cmpf("une", |a, b| a != b),
        cmpf("olt", |a, b| a < b), cmpf("uge", |a, b| a >= b || a.is_nan() || b.is_nan()),
        cmpf("ogt", |a, b| a > b), cmpf("uno", |a, b| a.is_nan() || b.is_nan()),
        ternary("arith.select %a, %b, %c : $A, $R", |a: bool, b: i8, c: i8| Some(if a { b } else { c })),
        unary("arith.extsi %a : $A to $R", |a: i8| Some(i32::from(a))),
        unary("arith.extui %a : $A to $R", |a: i8| Some(i32::from(a as u8))),
        unary("arith.trunci %a : $A to $R", |a: i32| Some(a as i8)),
        unary("arith.index_cast %a : $A to $R", |a: i32| Some(Index(a.into()))),
        unary("arith.index_castui %a : $A to $R", |a: u32| Some(Index(a.into()))),
        unary("arith.index_cast %a : $A to $R", |a: Index| Some(a.0 as i8)),
        unary("arith.index_cast %a : $A to $R", |a: Index| Some(a.0)),
        unary("arith.sitofp %a : $A to $R", |a: i32| Some(a as f32)),
        unary("arith.uitofp %a : $A to $R", |a: u32| Some(a as f32)),
        unary("arith.fptosi %a : $A to $R", |a: f64| (a.abs() < 2e9).then_some(a as i32)),
        unary("arith.fptoui %a : $A to $R", |a: f64| (a > -1.0 && a < 4e9).then_some(a as u32)),
        unary("arith.bitcast %a : $A to $R", |a: f32| Some(a.to_bits())),
        unary("arith.extf %a : $A to $R", |a: f32| Some(f64::from(a))),
        narrow("", |a| a as f32),
        narrow("to_nearest_even", |a| a as f32),
        narrow("to_nearest_away", nearest_away),
        narrow("downward", |a| bracket(a).0),
        narrow("upward", |a| bracket(a).1),
        narrow("toward_zero", |a| bracket(a.abs()).0.copysign(a as f32)),
        // Only the exponent of a scale counts.
        binary("arith.scaling_extf %a, %b : $A, $B to $R", |a: f32, b: f32| (b == 0.5).then_some(f64::from(a) / 2.0)),
        binary("arith.scaling_truncf %a, %b : $A, $B to $R", |a: f64, b: f32| (b == 0.5).then_some((a * 2.0) as f32)),
    ]
}

#[rustfmt::skip]
pub fn math() -> Vec<Case> {
    let exact = |name: &str, result: fn(f64) -> f64| unary(&format!("math.{name} %a : $A"), move |a| Some(result(a)));
    let near = |name: &str, result: fn(f64) -> f64| exact(name, result).roughly();
    let class = |name: &str, holds: fn(f32) -> bool| unary(&format!("math.{name} %a : $A"), move |a| Some(holds(a)));
    let count = |name: &str, result: fn(u32) -> u32| unary(&format!("math.{name} %a : $A"), move |a| Some(result(a)));
    // Rust's own inverse hyperbolic functions overflow early.
    let tame = |name: &str, result: fn(f64) -> f64| unary(&format!("math.{name} %a : $A"), move |a: f64| (a.abs() < 1e100).then(|| result(a))).roughly();
    vec![
        exact("absf", f64::abs), exact("ceil", f64::ceil), exact("floor", f64::floor),
        exact("round", f64::round), exact("roundeven", f64::round_ties_even),
        exact("trunc", f64::trunc), exact("sqrt", f64::sqrt), exact("rsqrt", |a| 1.0 / a.sqrt()),
        near("cbrt", f64::cbrt), near("exp", f64::exp), near("exp2", f64::exp2), near("expm1", f64::exp_m1),
        near("log", f64::ln), near("log2", f64::log2), near("log10", f64::log10), near("log1p", f64::ln_1p),
        near("sin", f64::sin), near("cos", f64::cos), near("tan", f64::tan),
        near("asin", f64::asin), near("acos", f64::acos), near("atan", f64::atan),
        near("sinh", f64::sinh), near("cosh", f64::cosh), near("tanh", f64::tanh),
        tame("asinh", f64::asinh), tame("acosh", f64::acosh), tame("atanh", f64::atanh),
        unary("math.cbrt %a : $A", |a: f32| Some(a.cbrt())).roughly(),
        unary("math.erf %a : $A", erf).roughly(),
        unary("math.erfc %a : $A", |a| Some(1.0 - erf(a)?)).roughly(),
        unary("%r, %cos = math.sincos %a : $A", |a: f64| Some(a.sin())).roughly(),
        unary("%sin, %r = math.sincos %a : $A", |a: f64| Some(a.cos())).roughly(),
        binary("math.atan2 %a, %b : $A", |a: f64, b: f64| Some(a.atan2(b))).roughly(),
        binary("math.powf %a, %b : $A", |a: f64, b: f64| Some(a.powf(b))).roughly(),
        binary("math.copysign %a, %b : $A", |a: f32, b: f32| Some(a.copysign(b))),
        binary("math.fpowi %a, %b : $A, $B", |a: f64, b: i8| Some(a.powf(b.into()))).roughly(),
        binary("math.fpowi %a, %b : $A, $B", |a: f64, b: i64| Some(a.abs().powf(b as f64).copysign(if b % 2 == 0 { 1.0 } else { a }))).roughly(),
        binary("math.ipowi %a, %b : $A", |a: i32, b: i32| match a {
            _ if b >= 0 => Some(a.wrapping_pow(b as u32)),
            0 => None,
            1 | -1 => Some(a.pow((b & 1) as u32)),
            _ => Some(0),
        }),
        ternary("math.fma %a, %b, %c : $A", |a: f32, b: f32, c: f32| Some(a.mul_add(b, c))),
        ternary("math.clampf %a to [%b, %c] : $A", |a: f32, b: f32, c: f32| (b < c && a != 0.0).then(|| a.clamp(b, c))),
        class("isnan", f32::is_nan), class("isinf", f32::is_infinite),
        class("isfinite", f32::is_finite), class("isnormal", f32::is_normal),
        count("ctlz", u32::leading_zeros), count("cttz", u32::trailing_zeros), count("ctpop", u32::count_ones),
        unary("math.absi %a : $A", |a: i32| Some(a.wrapping_abs())),
    ]
}
