//! Every integer op, at the edges of each width, against Rust's `i128`.

use crate::{Program, pairs};

const WIDTHS: [u32; 9] = [1, 5, 8, 16, 31, 32, 33, 63, 64];

/// An operand, read both ways.
#[derive(Clone, Copy, Debug)]
struct Number {
    s: i128,
    u: i128,
    width: u32,
}

fn low_bits(value: i128, width: u32) -> u64 {
    (value & ((1 << width) - 1)) as u64
}

fn edges(width: u32) -> Vec<Number> {
    let half = 1 << (width - 1);
    let number = |value: i128| Number {
        s: (value << (128 - width)) >> (128 - width),
        u: low_bits(value, width).into(),
        width,
    };
    [0, 1, 2, 7, -1, -2, -7, half, half - 1, 0x5DEE_CE66_D123_4567].map(number).into()
}

/// Passes the operands sign-extended, as a host may, so that their padding has to be cleared.
fn run(program: &mut Program, a: Number, b: Number) -> Vec<u64> {
    program.call("f", &[a.s as u64, b.s as u64]).unwrap()
}

fn signed_division(a: Number, b: Number, divide: fn(i128, i128) -> i128) -> Option<i128> {
    (b.s != 0 && (a.s, b.s) != (-1 << (a.width - 1), -1)).then(|| divide(a.s, b.s))
}

fn floor(a: i128, b: i128) -> i128 {
    (a * b.signum()).div_euclid(b.abs())
}

#[test]
fn binary_ops_give_their_defined_results() {
    type Meaning = fn(Number, Number) -> Option<i128>;
    let ops: [(&str, Meaning); 20] = [
        ("addi", |a, b| Some(a.s + b.s)),
        ("subi", |a, b| Some(a.s - b.s)),
        ("muli", |a, b| Some(a.s * b.s)),
        ("andi", |a, b| Some(a.u & b.u)),
        ("ori", |a, b| Some(a.u | b.u)),
        ("xori", |a, b| Some(a.u ^ b.u)),
        ("shli", |a, b| (b.u < a.width.into()).then(|| a.u << b.u)),
        ("shrui", |a, b| (b.u < a.width.into()).then(|| a.u >> b.u)),
        ("shrsi", |a, b| (b.u < a.width.into()).then(|| a.s >> b.u)),
        ("divui", |a, b| a.u.checked_div(b.u)),
        ("remui", |a, b| a.u.checked_rem(b.u)),
        ("ceildivui", |a, b| (a.u + b.u - 1).checked_div(b.u)),
        ("divsi", |a, b| signed_division(a, b, |a, b| a / b)),
        ("remsi", |a, b| a.s.checked_rem(b.s)),
        ("floordivsi", |a, b| signed_division(a, b, floor)),
        ("ceildivsi", |a, b| signed_division(a, b, |a, b| -floor(-a, b))),
        ("minui", |a, b| Some(a.u.min(b.u))),
        ("minsi", |a, b| Some(a.s.min(b.s))),
        ("maxui", |a, b| Some(a.u.max(b.u))),
        ("maxsi", |a, b| Some(a.s.max(b.s))),
    ];
    for (width, (name, meaning)) in WIDTHS.into_iter().flat_map(|w| ops.map(|op| (w, op))) {
        let ty = format!("i{width}");
        let mut program = Program::of_op(&format!("arith.{name} %a, %b : {ty}"), &ty, &[&ty]);
        for (a, b) in pairs(&edges(width)) {
            if let Some(result) = meaning(a, b) {
                assert_eq!(
                    run(&mut program, a, b),
                    [low_bits(result, width)],
                    "{name} {a:?} {b:?}"
                );
            }
        }
    }
}

#[test]
fn extended_ops_give_both_halves() {
    for width in WIDTHS {
        let ty = &*format!("i{width}");
        let op = |name| Program::of_op(&format!("arith.{name} %a, %b : {ty}"), ty, &[ty, ty]);
        let (mut signed, mut unsigned) = (op("mulsi_extended"), op("mului_extended"));
        let sum = format!("arith.addui_extended %a, %b : {ty}, i1");
        let mut sum = Program::of_op(&sum, ty, &[ty, "i1"]);
        let halves = |whole: i128| [low_bits(whole, width), low_bits(whole >> width, width)];
        for (a, b) in pairs(&edges(width)) {
            assert_eq!(run(&mut signed, a, b), halves(a.s * b.s), "{a:?} {b:?}");
            assert_eq!(run(&mut unsigned, a, b), halves(a.u.wrapping_mul(b.u)), "{a:?} {b:?}");
            assert_eq!(run(&mut sum, a, b), halves(a.u + b.u), "{a:?} {b:?}");
        }
    }
}

#[test]
fn comparisons_read_their_operands_as_the_predicate_says() {
    let predicates = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
    for width in WIDTHS {
        let ty = format!("i{width}");
        for (index, predicate) in predicates.into_iter().enumerate() {
            let op = format!("arith.cmpi {predicate}, %a, %b : {ty}");
            let mut program = Program::of_op(&op, &ty, &["i1"]);
            for (a, b) in pairs(&edges(width)) {
                let orders = [(a.s, b.s), (a.u, b.u)].map(|(a, b)| [a < b, a <= b, a > b, a >= b]);
                let holds = [&[a.u == b.u, a.u != b.u], orders.as_flattened()].concat()[index];
                assert_eq!(run(&mut program, a, b), [u64::from(holds)], "{op} {a:?} {b:?}");
            }
        }
    }
}

#[test]
fn casts_extend_and_truncate_between_all_widths() {
    let types = WIDTHS.map(|width| (format!("i{width}"), width));
    let types: Vec<_> =
        types.iter().map(|(ty, width)| (&**ty, *width)).chain([("index", 64)]).collect();
    for ((from, from_width), (to, to_width)) in pairs(&types).filter(|(from, to)| from != to) {
        let names = match () {
            () if from == "index" || to == "index" => ["index_cast", "index_castui"],
            () if from_width < to_width => ["extsi", "extui"],
            () => ["trunci"; 2],
        };
        let [mut signed, mut unsigned] = names
            .map(|name| Program::of_op(&format!("arith.{name} %a : {from} to {to}"), from, &[to]));
        for a in edges(from_width) {
            assert_eq!(run(&mut signed, a, a), [low_bits(a.s, to_width)], "{a:?} to {to}");
            assert_eq!(run(&mut unsigned, a, a), [low_bits(a.u, to_width)], "{a:?} to {to}");
        }
    }
}

#[test]
fn integers_become_floats_and_come_back() {
    for width in WIDTHS {
        let ty = &*format!("i{width}");
        for (sign, read) in [("s", (|a| a.s) as fn(Number) -> i128), ("u", |a| a.u)] {
            let there = format!("arith.{sign}itofp %a : {ty} to f32");
            let back = format!("arith.fpto{sign}i %a : f64 to {ty}");
            let mut there = Program::of_op(&there, ty, &["f32"]);
            let mut back = Program::of_op(&back, "f64", &[ty]);
            for a in edges(width) {
                assert_eq!(run(&mut there, a, a), [u64::from((read(a) as f32).to_bits())]);
                let result = back.call("f", &[(read(a) as f64).to_bits(), 0]).unwrap();
                assert!(result == [a.u as u64] || read(a) as f64 as i128 != read(a), "{a:?}");
            }
            let poison = back.call("f", &[f64::NEG_INFINITY.to_bits(), 0]).unwrap()[0];
            assert_eq!(poison, low_bits(poison.into(), width));
        }
    }
}
