//! Numbers at the edges of their types.

use crate::xrcf;

/// Prints, as an `f64`, the `result` that `op` makes of the constant `operands`.
fn program(op: &str, ty: &str, operands: &[&str], result: &str) -> String {
    let names: Vec<String> = (0..operands.len()).map(|at| format!("%a{at}")).collect();
    let each = |show: &dyn Fn(&str, &str) -> String, separator: &str| {
        let texts = names.iter().zip(operands).map(|(name, value)| show(name, value));
        texts.collect::<Vec<_>>().join(separator)
    };
    let (names, types) = (names.join(", "), vec![ty; operands.len()].join(", "));
    let suffix = if ty == result { String::new() } else { format!("to {result}") };
    let cast = if matches!(result, "f80" | "f128") { "truncf" } else { "extf" };
    format!(
        "func.func @f({}) -> {result} {{ %r = {op} {names} : {ty} {suffix}  return %r : {result} }}
         func.func @main() {{ {}
           %r = call @f({names}) : ({types}) -> {result}
           %d = arith.{cast} %r : {result} to f64
           vector.print %d : f64
           return }}",
        each(&|name, _| format!("{name}: {ty}"), ", "),
        each(&|name, value| format!("{name} = arith.constant {value} : {ty}"), "\n"),
    )
}

#[test]
#[ignore = "needs LLVM"]
fn wide_types_give_the_same_through_llvm() {
    let [top, large] = [63, 42].map(|zeros| format!("0x8{}", "0".repeat(zeros)));
    let mut programs = Vec::new();
    for value in [&top, &large, "-5", "0"] {
        for result in ["f16", "f32", "f128"] {
            programs.push(program("arith.sitofp", "i256", &[value], result));
            programs.push(program("arith.uitofp", "i256", &[value], result));
        }
    }
    for operands in [["1.0", "2.0"], ["-0.0", "0.0"], ["0.0", "-0.0"], ["2.0", "1.0"]] {
        programs.push(program("arith.maximumf", "f128", &operands, "f128"));
        programs.push(program("arith.minimumf", "f80", &operands, "f80"));
    }
    for text in programs {
        let wanted = xrcf("run --engine=interpreter", &text).succeeds();
        assert_eq!(xrcf("run --engine=llvm", &text).succeeds(), wanted, "{text}");
    }
}

#[test]
fn acosh_of_a_large_negative_number_is_nan() {
    let text = program("math.acosh", "f32", &["-2047.0"], "f32");
    assert_eq!(xrcf("run --engine=interpreter", text).succeeds(), "nan\n");
}

#[test]
fn a_long_float_is_not_cut_to_the_range_of_f64() {
    for (op, operand) in [("math.log", "1.0e1000"), ("math.exp", "1000.0")] {
        let text = program(op, "f128", &[operand], "f128");
        xrcf("run --engine=interpreter", text).fails(1, "within the range of 'f64'");
    }
}

#[test]
fn a_long_float_has_the_limit_of_a_function() {
    for (op, operand) in [("math.tanh", "1.0e1000"), ("math.cos", "1.0e-1000")] {
        let text = program(op, "f128", &[operand], "f128");
        assert_eq!(xrcf("run --engine=interpreter", text).succeeds(), "1\n");
    }
}

#[test]
fn a_scale_may_be_beyond_the_range_of_f16() {
    let text = "func.func @main() {
      %x = arith.constant 0.5 : f4E2M1FN
      %scale = arith.constant 65536.0 : f8E8M0FNU
      %wide = arith.scaling_extf %x, %scale : f4E2M1FN, f8E8M0FNU to f16
      %back = arith.scaling_truncf %wide, %scale : f16, f8E8M0FNU to f4E2M1FN
      %a = arith.extf %wide : f16 to f32
      %b = arith.extf %back : f4E2M1FN to f32
      vector.print %a : f32
      vector.print %b : f32
      return
    }";
    for text in [text.to_owned(), xrcf("opt --arith-expand", text).succeeds()] {
        assert_eq!(xrcf("run --engine=interpreter", text).succeeds(), "32768\n0.5\n");
    }
}

#[test]
fn a_short_fma_is_no_call_of_fmaf() {
    let text = program("math.fma", "f16", &["1.0"; 3], "f16");
    assert!(xrcf("opt --convert-math-to-libm", text).succeeds().contains("math.fma"));
}

#[test]
fn a_scaled_truncation_can_give_bf16() {
    let text = "func.func @f(%x: f32, %scale: f8E8M0FNU) -> bf16 {
        %0 = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to bf16  return %0 : bf16 }";
    assert!(xrcf("compile --verify-each", text).succeeds().contains("fdiv"));
}
