//! What the ops mean, in terms of `i128` and `f64`.

use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;

use super::floats::{Format, Mode};
use super::term::{Kind, Node, Term};
use Outcome::{Bits, Poison, Undefined};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Outcome {
    Bits(u128),
    /// Any value will do in its place.
    Poison,
    /// Anything at all will do.
    Undefined,
}

/// An op's attributes, read from their text.
#[derive(Clone, Copy)]
pub struct Options {
    predicate: usize,
    mode: Mode,
    exact: bool,
    nsw: bool,
    nuw: bool,
    nnan: bool,
    nsz: bool,
    contract: bool,
}

impl Options {
    pub fn new(cx: &Context, info: &OpInfo, slots: &[Option<Attribute>]) -> Options {
        use Mode::*;
        let attr = |name| slots[info.attr_slot(name)?];
        let number = |name| attr(name).map_or(0, |it| it.as_i64(cx).unwrap() as usize);
        let flags = attr("overflowFlags").or(attr("fastmath"));
        let flags = flags.map(|it| it.display(cx).to_string()).unwrap_or_default();
        let [nsw, nuw, nnan, nsz, contract] =
            ["nsw", "nuw", "nnan", "nsz", "contract"].map(|flag| flags.contains(flag));
        let mode = [NearestEven, Downward, Upward, TowardZero, NearestAway][number("roundingmode")];
        let (predicate, exact) = (number("predicate"), attr("isExact").is_some());
        Options { predicate, mode, exact, nsw, nuw, nnan, nsz, contract }
    }
}

impl Outcome {
    /// Whether `other` may replace this outcome of `term`.
    pub fn allows(self, other: Outcome, term: &Term) -> bool {
        match (self, other, term.element.as_float().map(Format::of), &term.kind) {
            (Undefined, ..) | (Poison, Poison | Bits(_), ..) => true,
            (Bits(old), Bits(new), Some(format), Kind::Result(node, _)) if old != new => {
                let (old, new, name) = (format.decode(old), format.decode(new), node.info.name());
                let takes_either_zero = node.options.nsz || name.ends_with("numf");
                let is_close = is_inexact(name) && (old - new).abs() <= old.abs() * 1e-6;
                (old.is_nan() && new.is_nan())
                    || (old == new && takes_either_zero)
                    || (is_close && old != 0.0)
            }
            _ => self == other,
        }
    }
}

pub fn width(element: Type) -> u32 {
    element.int_width().unwrap_or_else(|| element.as_float().unwrap().bit_width())
}

pub fn mask(width: u32) -> u128 {
    u128::MAX >> (128 - width)
}

fn signed(bits: u128, width: u32) -> i128 {
    (bits as i128) << (128 - width) >> (128 - width)
}

/// One way to run a program.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub inputs: &'a [Outcome],
    /// The element of vectors to compute.
    pub lane: usize,
    /// Whether a rounding and a widening that both have the flag `contract` are left out.
    pub contract: bool,
}

pub fn evaluate(term: &Term, run: Run<'_>) -> Outcome {
    let (node, index) = match &term.kind {
        Kind::Variable(number) => return run.inputs[*number],
        Kind::Constant(bits) => return Bits(bits[run.lane]),
        Kind::Poison => return Poison,
        Kind::Result(node, index) => (node, *index),
    };
    if let (true, Kind::Result(inner, _)) = (run.contract, &node.operands[0].kind)
        && (node.options.contract && inner.options.contract)
        && (node.info.name(), inner.info.name()) == ("arith.extf", "arith.truncf")
        && inner.operands[0].ty == term.ty
    {
        return evaluate(&inner.operands[0], run);
    }
    let name = node.info.name().split_once('.').unwrap().1;
    let mut operands = [Bits(0); 3];
    for (outcome, operand) in operands.iter_mut().zip(&node.operands) {
        *outcome = evaluate(operand, run);
    }
    let source = node.operands[0].element;
    let divides = source.as_float().is_none() && (name.contains("div") || name.starts_with("rem"));
    let minus_one = Bits(mask(width(source)));
    match operands {
        _ if operands.contains(&Undefined) => Undefined,
        [Bits(condition), a, b] if name == "select" => [b, a][condition as usize],
        [_, Poison | Bits(0), _] if divides => Undefined,
        [Poison, divisor, _] if name.ends_with("divsi") && divisor == minus_one => Undefined,
        [Bits(a), _, _] if name == "bitcast" => Bits(a),
        [Bits(a), Bits(b), Bits(_)] if source.as_float().is_some() => float(name, node, a, b, term),
        [Bits(a), Bits(b), Bits(_)] => integer(name, node, index, [a, b], term.element),
        _ => Poison,
    }
}

fn integer(name: &str, node: &Node, index: usize, [a, b]: [u128; 2], target: Type) -> Outcome {
    let (from, to, options) = (width(node.operands[0].element), width(target), node.options);
    let (sa, sb, ua, ub) = (signed(a, from), signed(b, from), a as i128, b as i128);
    let wrap = |number: i128| Bits(number as u128 & mask(to));
    // The true results for both readings of the operands; `None` is too large for any type.
    let promised = |as_signed: i128, as_unsigned: Option<i128>| {
        let fits_signed = signed(as_signed as u128, to) == as_signed;
        let fits_unsigned = as_unsigned.is_some_and(|it| it >= 0 && it as u128 <= mask(to));
        let is_broken = (options.nsw && !fits_signed) || (options.nuw && !fits_unsigned);
        if is_broken { Poison } else { wrap(as_signed) }
    };
    let exactly = |result, rest| if options.exact && rest != 0 { Poison } else { wrap(result) };
    let floor = |a: i128, b: i128| (a * b.signum()).div_euclid(b.abs());
    let to_float = |number: i128| {
        Format::of(target.as_float().unwrap())
            .round(number as f64, Mode::NearestEven)
            .map_or(Poison, Bits)
    };
    let is_set = |bit: &u32| a >> bit & 1 == 1;
    match name {
        "addi" => promised(sa + sb, Some(ua + ub)),
        "subi" => promised(sa - sb, Some(ua - ub)),
        "muli" => promised(sa * sb, ua.checked_mul(ub)),
        "trunci" => promised(sa, Some(ua)),
        "shli" | "shrui" | "shrsi" if b >= from.into() => Poison,
        "shli" => promised(sa << b, Some(ua << b)),
        "shrui" => exactly(ua >> b, ua % (1 << b)),
        "shrsi" => exactly(sa >> b, ua % (1 << b)),
        "divsi" | "ceildivsi" | "floordivsi" if signed((sa / sb) as u128, to) != sa / sb => {
            Undefined
        }
        "divui" => exactly(ua / ub, ua % ub),
        "divsi" => exactly(sa / sb, sa % sb),
        "ceildivui" => wrap(-floor(-ua, ub)),
        "ceildivsi" => wrap(-floor(-sa, sb)),
        "floordivsi" => wrap(floor(sa, sb)),
        "remui" => wrap(ua % ub),
        "remsi" => wrap(sa % sb),
        "andi" => Bits(a & b),
        "ori" => Bits(a | b),
        "xori" => Bits(a ^ b),
        "maxsi" => wrap(sa.max(sb)),
        "minsi" => wrap(sa.min(sb)),
        "maxui" => Bits(a.max(b)),
        "minui" => Bits(a.min(b)),
        "addui_extended" => wrap((ua + ub) >> (index as u32 * from)),
        "mulsi_extended" => wrap((sa * sb) >> (index as u32 * from)),
        "mului_extended" => wrap(((a * b) >> (index as u32 * from)) as i128),
        "extsi" | "index_cast" => wrap(sa),
        "extui" | "index_castui" => wrap(ua),
        "sitofp" => to_float(sa),
        "uitofp" => to_float(ua),
        "cmpi" => {
            let answers = [
                a == b,
                a != b,
                sa < sb,
                sa <= sb,
                sa > sb,
                sa >= sb,
                a < b,
                a <= b,
                a > b,
                a >= b,
            ];
            Bits(answers[options.predicate].into())
        }
        "absi" => wrap(sa.abs()),
        "ctpop" => wrap((0..from).filter(is_set).count() as i128),
        "cttz" => wrap((0..from).take_while(|bit| !is_set(bit)).count() as i128),
        "ctlz" => wrap((0..from).rev().take_while(|bit| !is_set(bit)).count() as i128),
        "ipowi" if sb < 0 && sa == 0 => Undefined,
        "ipowi" if sb < 0 && sa.abs() > 1 => Bits(0),
        "ipowi" => {
            let multiply = |power: i128, bit: u32| {
                power.wrapping_mul(power).wrapping_mul(if (sb.abs() >> bit) & 1 == 1 {
                    sa
                } else {
                    1
                })
            };
            wrap((0..=from).rev().fold(1, multiply))
        }
        _ => panic!("teach the evaluator {name}"),
    }
}

fn float(name: &str, node: &Node, a: u128, b: u128, result: &Term) -> Outcome {
    let format = |term: &Term| term.element.as_float().map(Format::of);
    let (source, options) = (format(&node.operands[0]).unwrap(), node.options);
    let x = source.decode(a);
    let y = node.operands.get(1).map_or(0.0, |operand| format(operand).unwrap().decode(b));
    let is_unordered = x.is_nan() || y.is_nan();
    if options.nnan && is_unordered {
        return Poison;
    }
    let Some(target) = format(result) else {
        let (to, whole) = (width(result.element), x.trunc() as i128);
        let fitting = |fits: bool| {
            if fits && x.is_finite() { Bits(whole as u128 & mask(to)) } else { Poison }
        };
        let answer = match name {
            "fptosi" => return fitting(signed(whole as u128, to) == whole),
            "fptoui" => return fitting(whole >= 0 && whole as u128 <= mask(to)),
            "cmpf" if is_unordered => options.predicate >= 8,
            "cmpf" => {
                let relation = [0, 1, 2, 3, 4, 5, 6, 7, 1, 2, 3, 4, 5, 6, 0, 7][options.predicate];
                [false, x == y, x > y, x >= y, x < y, x <= y, x != y, true][relation]
            }
            "isnan" => x.is_nan(),
            "isinf" => x.is_infinite(),
            "isfinite" => x.is_finite(),
            "isnormal" => x.is_finite() && !source.is_subnormal(a),
            _ => panic!("teach the evaluator {name}"),
        };
        return Bits(answer.into());
    };
    let rounded = |format: Format, value, mode| {
        format.round(value, mode).map_or(f64::NAN, |it| format.decode(it))
    };
    let scale = || rounded(Format::of(FloatFormat::F8E8M0FNU), y, Mode::TowardZero);
    let nearest = |format, value| rounded(format, value, Mode::NearestEven);
    let is_less = x < y || (x == y && x.is_sign_negative());
    let value = match name {
        "extf" | "truncf" => x,
        "scaling_extf" => x * scale(),
        "scaling_truncf" => nearest(source.for_scales(), x / scale()),
        "negf" => -x,
        "addf" => x + y,
        "subf" => x - y,
        "mulf" => x * y,
        "divf" => x / y,
        "remf" => x % y,
        "maximumf" | "minimumf" if is_unordered => f64::NAN,
        "maximumf" => [x, y][usize::from(is_less)],
        "minimumf" => [y, x][usize::from(is_less)],
        "maxnumf" => x.max(y),
        "minnumf" => x.min(y),
        "absf" => x.abs(),
        "copysign" => x.copysign(y),
        "ceil" => x.ceil(),
        "floor" => x.floor(),
        "round" => x.round(),
        "roundeven" => x.round_ties_even(),
        "trunc" => x.trunc(),
        "sqrt" => x.sqrt(),
        _ => elementary(name, x, y).unwrap_or_else(|| panic!("teach the evaluator {name}")),
    };
    match target.round(value, options.mode) {
        Some(bits) if !(options.nnan && value.is_nan()) => Bits(bits),
        _ => Poison,
    }
}

fn is_inexact(name: &str) -> bool {
    name.strip_prefix("math.").is_some_and(|name| elementary(name, 0.0, 0.0).is_some())
}

/// The functions that a library need not round correctly.
fn elementary(name: &str, x: f64, y: f64) -> Option<f64> {
    Some(match name {
        "exp" => x.exp(),
        "exp2" => x.exp2(),
        "expm1" => x.exp_m1(),
        "log" => x.ln(),
        "log2" => x.log2(),
        "log10" => x.log10(),
        "log1p" => x.ln_1p(),
        "sin" => x.sin(),
        "cos" => x.cos(),
        "tan" => x.tan(),
        "asin" => x.asin(),
        "acos" => x.acos(),
        "atan" => x.atan(),
        "sinh" => x.sinh(),
        "cosh" => x.cosh(),
        "tanh" => x.tanh(),
        // Rust's own overflow on the way.
        "asinh" if x.abs() > 1e150 => (x.abs().ln() + 2_f64.ln()).copysign(x),
        "acosh" if x > 1e150 => x.ln() + 2_f64.ln(),
        "asinh" => x.asinh(),
        "acosh" => x.acosh(),
        "atanh" => x.atanh(),
        "erf" => error_function(x),
        "erfc" => 1.0 - error_function(x),
        "atan2" => x.atan2(y),
        "powf" => x.powf(y),
        _ => return None,
    })
}

/// Its Taylor series, which is good enough below 3.
fn error_function(x: f64) -> f64 {
    if x.abs() > 3.0 {
        return x.signum();
    }
    let (mut sum, mut power) = (x, x);
    for n in (1..60).map(f64::from) {
        power *= -x * x / n;
        sum += power / (2.0 * n + 1.0);
    }
    (sum * std::f64::consts::FRAC_2_SQRT_PI).copysign(x)
}
