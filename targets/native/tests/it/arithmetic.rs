//! Each op at the widths that Cranelift lacks gives what the interpreter does.

use xrcf_core::evaluate::{Interpreter, Val};
use xrcf_core::parse::parse_type;
use xrcf_core::prelude::*;
use xrcf_native::Jit;

use crate::{compile, parse};

/// The edges of `width` bits, and a fixed scatter of other patterns.
fn samples(width: u32) -> Vec<Int> {
    let mut all = vec![Int::zero(width), Int::one(width), Int::all_ones(width), Int::new(width, 3)];
    all.extend([
        Int::signed_min(width),
        Int::signed_max(width),
        Int::new(width, i64::from(width) - 1),
    ]);
    for seed in 1..6_u8 {
        let bytes: Vec<_> = (1..=32_u8)
            .map(|at| at.wrapping_mul(at).wrapping_mul(37 * seed) ^ (0x3B + seed))
            .collect();
        all.push(Int::from_le_bytes(width, &bytes).lshr(width / 3 * u32::from(seed % 3)));
    }
    all
}

/// `op` makes `%r`, a `to`, from `%a` and `%b` of type `from`.
fn check(op: &str, from: &str, to: &str) {
    check_body(&format!("%r = {op}"), from, to);
}

fn check_body(op: &str, from: &str, to: &str) {
    check_against(op, op, from, to);
}

/// Compiles `op`, and interprets `reference`.
fn check_against(reference: &str, op: &str, from: &str, to: &str) {
    let [reference, function] = [reference, op].map(|op| {
        format!("func.func @f(%a: {from}, %b: {from}) -> {to} {{ {op}  return %r : {to} }}")
    });
    let through_memory = format!(
        "func.func @g(%x: !llvm.ptr, %y: !llvm.ptr, %z: !llvm.ptr) {{
           %a = llvm.load %x : !llvm.ptr -> {from}
           %b = llvm.load %y : !llvm.ptr -> {from}
           %r = call @f(%a, %b) : ({from}, {from}) -> {to}
           llvm.store %r, %z : {to}, !llvm.ptr
           return
         }}"
    );
    let (module, program) =
        (parse(&reference), compile(Jit::new(), &(function + &through_memory)).unwrap());
    let compiled = program.function::<(*const u8, *const u8, *mut u8), ()>("g").unwrap();
    let mut interpreter = Interpreter::new(&module.ir, module.root);
    let [from, to] = [from, to].map(|ty| parse_type(ty, module.ir.cx()).unwrap());
    let [inputs, width] = [from, to].map(|ty| ty.element_width(&module.ir).unwrap());
    let (samples, mut compared) = (samples(inputs), 0);
    for pair in samples.iter().flat_map(|a| samples.iter().map(move |b| [a, b])) {
        let Ok(wanted) = interpreter.call("f", pair.map(|bits| Val::from_bits(from, bits.clone())))
        else {
            continue;
        };
        let [a, b] = pair.map(|bits| {
            let mut bytes = Vec::new();
            bits.write_le_bytes(&mut bytes);
            bytes
        });
        let mut result = vec![0; width.div_ceil(8) as usize];
        // SAFETY: each buffer has the size of its type, and the interpreter has found the op defined.
        unsafe { compiled.call((a.as_ptr(), b.as_ptr(), result.as_mut_ptr())) };
        let got = Val::from_bits(to, Int::from_le_bytes(width, &result));
        assert!(wanted[0].allows(&got), "{op} on {pair:?} gives {got}, not {}", wanted[0]);
        compared += usize::from(!wanted[0].is_poison());
    }
    assert!(compared > 0, "{op} is never defined");
}

#[test]
fn integers_of_any_width() {
    let ops = "arith.addi arith.subi arith.muli arith.divsi arith.remui arith.shli arith.shrsi arith.shrui arith.minsi arith.maxui";
    for ty in ["i5", "i24", "i64", "i65", "i200"] {
        ops.split(' ').for_each(|op| check(&format!("{op} %a, %b : {ty}"), ty, ty));
        ["ctlz", "cttz", "ctpop", "absi"]
            .iter()
            .for_each(|op| check(&format!("math.{op} %a : {ty}"), ty, ty));
        check(&format!("arith.extsi %a : {ty} to i256"), ty, "i256");
    }
}

#[test]
fn products_and_quotients_with_a_constant() {
    for width in [5, 8, 24, 32, 64] {
        let (ty, top) = (format!("i{width}"), 1_u64 << (width - 1));
        for number in [0, 1, 2, 3, 5, 7, 8, 9, 12, 17, 18, top, top + 1, top + top / 2] {
            let ops =
                ["muli %a, %c", "muli %c, %a", "divui %a, %c", "remui %a, %c", "divsi %a, %c"];
            for op in ops.iter().filter(|op| number != 0 || op.starts_with("muli")) {
                let body = format!("%c = arith.constant {number} : {ty}  %r = arith.{op} : {ty}");
                check_body(&body, &ty, &ty);
            }
        }
    }
}

#[test]
fn conversions_round_once() {
    for float in ["f16", "f32", "f64"] {
        for int in ["i7", "i64", "i130"] {
            ["sitofp", "uitofp"]
                .iter()
                .for_each(|op| check(&format!("arith.{op} %a : {int} to {float}"), int, float));
            ["fptosi", "fptoui"]
                .iter()
                .for_each(|op| check(&format!("arith.{op} %a : {float} to {int}"), float, int));
        }
    }
    check("arith.extf %a : f16 to f64", "f16", "f64");
    check("arith.truncf %a : f64 to f16", "f64", "f16");
}

#[test]
fn floats_of_each_format() {
    for ty in ["f16", "bf16", "f32"] {
        ["addf", "mulf", "divf", "remf", "maximumf"]
            .iter()
            .for_each(|op| check(&format!("arith.{op} %a, %b : {ty}"), ty, ty));
        ["one", "ueq", "ult"]
            .iter()
            .for_each(|test| check(&format!("arith.cmpf {test}, %a, %b : {ty}"), ty, "i1"));
        check(&format!("math.isnormal %a : {ty}"), ty, "i1");
    }
}

#[test]
fn a_tiny_addend_decides_a_tie_in_a_fused_product() {
    // The first two products lie halfway between two `bf16`, one above an even one and one below.
    for factor in ["1.0234375", "1.0078125", "0x7F80"] {
        let body = format!(
            "%x = arith.constant {factor} : bf16  %y = arith.constant 1.5 : bf16
             %minus = arith.negf %a : bf16
             %r = math.fma %x, %y, %minus : bf16"
        );
        check_body(&body, "bf16", "bf16");
        check_body(&body.replace("%y, %minus", "%y, %a"), "bf16", "bf16");
    }
    check("math.fma %a, %b, %a : bf16", "bf16", "bf16");
}

#[test]
fn the_fused_intrinsics_round_once() {
    for ty in ["bf16", "f16"] {
        for operands in ["%above, %y, %a", "%below, %y, %a", "%above, %y, %minus", "%a, %b, %a"] {
            let start = format!(
                "%above = arith.constant 1.0234375 : {ty}  %below = arith.constant 1.0078125 : {ty}
                 %y = arith.constant 1.5 : {ty}  %minus = arith.negf %a : {ty}"
            );
            let reference = format!("{start}  %r = math.fma {operands} : {ty}");
            for name in ["fma", "fmuladd"] {
                let call = format!("llvm.intr.{name}({operands}) : ({ty}, {ty}, {ty}) -> {ty}");
                check_against(&reference, &format!("{start}  %r = {call}"), ty, ty);
            }
        }
    }
}
