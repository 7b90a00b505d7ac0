//! Runs the lowering of each op, on scalars and on vectors.

use std::fmt::Write;

use xrcf_core::Dialect;

use super::cases;
use super::numbers::Case;
use crate::{feed, xrcf};

/// The type of `lanes` elements, or of one scalar.
fn shaped(lanes: Option<&str>, element: &str) -> String {
    lanes.map_or(element.into(), |lanes| format!("vector<{lanes}{element}>"))
}

/// A function that applies the op and returns the bits of its result.
fn function(name: usize, case: &Case, lanes: Option<&str>) -> String {
    let ty = |element: &str| shaped(lanes, element);
    let (result, bits) = (ty(case.result_type), ty("i64"));
    let mut body = case.text.replace("$R", &result).replace("$1", &ty("i1"));
    let mut arguments = Vec::new();
    for (name, element) in ["a", "b", "c"].iter().zip(&case.operand_types) {
        body = body.replace(&format!("${}", name.to_uppercase()), &ty(element));
        arguments.push(format!("%{name}: {}", ty(element)));
    }
    let to_bits = match case.result_type {
        "i64" | "f64" => format!("%bits = arith.bitcast %r : {result}"),
        "index" => format!("%bits = arith.index_cast %r : {result}"),
        "f32" => format!(
            "%n = arith.bitcast %r : {result} to {0}\n%bits = arith.extui %n : {0}",
            ty("i32")
        ),
        _ => format!("%bits = arith.extui %r : {result}"),
    };
    let arguments = arguments.join(", ");
    format!(
        "func.func @f{name}({arguments}) -> {bits} {{\n{body}\n{to_bits} to {bits}\nreturn %bits : {bits}\n}}\n"
    )
}

fn literal(element: &str, bits: u64) -> String {
    match element {
        "f32" | "f64" => format!("0x{bits:X}"),
        _ => (bits as i64).to_string(),
    }
}

/// The rows in groups of `size`, the last one filled up from the start.
fn groups(case: &Case, size: usize) -> Vec<Vec<&(Vec<u64>, u64)>> {
    let group = |first| case.rows.iter().cycle().skip(first).take(size).collect();
    (0..case.rows.len()).step_by(size).map(group).collect()
}

fn program(cases: &[Case], lanes: Option<usize>) -> String {
    let prefix = lanes.map(|lanes| format!("{lanes}x"));
    let ty = |element: &str| shaped(prefix.as_deref(), element);
    let (bits, size) = (ty("i64"), lanes.unwrap_or(1));
    let lane = match lanes {
        Some(_) => format!("llvm.extractelement %all[%i : i64] : {bits}"),
        None => "arith.bitcast %all : i64 to i64".into(),
    };
    let mut text = format!(
        r#"llvm.mlir.global private constant @line("%llu\0A\00")
        llvm.func @printf(!llvm.ptr, ...) -> i32
        func.func @show(%all: {bits}) {{
          %zero = arith.constant 0 : i64  %one = arith.constant 1 : i64  %size = arith.constant {size} : i64
          %line = llvm.mlir.addressof @line : !llvm.ptr
          scf.for %i = %zero to %size step %one : i64 {{
            %n = {lane}
            llvm.call @printf(%line, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
          }}
          return
        }}
        "#
    );
    let mut main = String::new();
    for (index, case) in cases.iter().enumerate() {
        text += &function(index, case, prefix.as_deref());
        let types: Vec<String> = case.operand_types.iter().map(|element| ty(element)).collect();
        for group in groups(case, size) {
            main += "scf.execute_region {\n";
            for (at, element) in case.operand_types.iter().enumerate() {
                let values: Vec<String> =
                    group.iter().map(|row| literal(element, row.0[at])).collect();
                let value =
                    lanes.map_or(values.concat(), |_| format!("dense<[{}]>", values.join(", ")));
                writeln!(main, "%{at} = arith.constant {value} : {}", types[at]).unwrap();
            }
            let (operands, types) =
                (["%0", "%1", "%2"][..types.len()].join(", "), types.join(", "));
            writeln!(main, "%r = func.call @f{index}({operands}) : ({types}) -> {bits}").unwrap();
            writeln!(main, "func.call @show(%r) : ({bits}) -> ()\nscf.yield\n}}").unwrap();
        }
    }
    format!("{text}func.func @main() {{\n{main}return\n}}")
}

fn assert_computes(passes: &str, cases: &[Case], lanes: Option<usize>) {
    let prepared = xrcf(&format!("opt {passes}"), program(cases, lanes)).succeeds();
    let output = xrcf("run --engine=llvm", prepared).succeeds();
    let (mut printed, mut wrong) = (output.lines(), Vec::new());
    for case in cases {
        for (operands, want) in groups(case, lanes.unwrap_or(1)).concat() {
            let got = printed.next().unwrap().parse().unwrap();
            if !case.accepts(*want, got) {
                wrong.push(format!("{} of {operands:x?} is {got:x}, not {want:x}", case.text));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

fn all_cases() -> Vec<Case> {
    cases::arith().into_iter().chain(cases::math()).collect()
}

#[test]
fn every_op_has_a_case() {
    let cases = all_cases();
    for op in xrcf_arith::Arith::info().ops().chain(xrcf_math::Math::info().ops()) {
        let is_tried = cases.iter().any(|case| case.text.contains(&format!("{} ", op.name())));
        assert!(is_tried || op.name() == "arith.constant", "{} has no case", op.name());
    }
}

fn functions(lanes: &str) -> String {
    all_cases().iter().enumerate().map(|(name, case)| function(name, case, Some(lanes))).collect()
}

#[test]
fn every_op_lowers_to_valid_ir_on_each_kind_of_vector() {
    for lanes in ["", "3x", "[4]x"] {
        xrcf("compile --verify-each", functions(lanes)).succeeds();
    }
}

#[test]
#[ignore = "needs LLVM"]
fn llvm_accepts_every_op_on_scalable_vectors() {
    let text = xrcf("compile", functions("[4]x")).succeeds();
    feed(crate::piped("opt-22").args(["-passes=verify", "-disable-output"]), text).succeeds();
}

#[test]
#[ignore = "needs LLVM"]
fn every_op_computes_the_right_scalars() {
    assert_computes("", &all_cases(), None);
}

#[test]
#[ignore = "needs LLVM"]
fn every_op_computes_the_right_vectors() {
    assert_computes("", &all_cases(), Some(4));
}

#[test]
#[ignore = "needs LLVM"]
fn the_c_library_computes_the_same() {
    assert_computes("--convert-math-to-libm", &cases::math(), None);
    assert_computes("--convert-math-to-libm", &cases::math(), Some(2));
}

#[test]
#[ignore = "needs LLVM"]
fn a_long_vector_goes_to_the_c_library_in_a_loop() {
    let mut cases = cases::math();
    cases.retain(|case| case.text.contains("cbrt"));
    assert_computes("", &cases, Some(100));
}
