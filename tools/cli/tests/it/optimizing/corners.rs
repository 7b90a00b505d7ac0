//! Programs on which a level of optimization could fail where the others do not.

use super::output;
use crate::xrcf;

pub(super) fn prints_at_each_level(program: &str, expected: &str) {
    for flags in ["--engine=interpreter", "-O0", "-O1", "-O2"] {
        assert_eq!(output(flags, program), expected, "{flags}: {program}");
    }
}

/// Pads `[1, 2, 3, 4]` with zeros, and prints the elements. `%n` is `number`, but no constant.
fn padded(low: &str, high: &str, size: &str, number: i64) -> String {
    format!(
        "func.func @pad(%t: tensor<4xi32>, %n: index) {{
           %zero = arith.constant 0 : i32
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %p = tensor.pad %t low[{low}] high[{high}] {{ ^b(%i: index): tensor.yield %zero : i32 }}
             : tensor<4xi32> to tensor<{size}xi32>
           %size = tensor.dim %p, %c0 : tensor<{size}xi32>
           scf.for %i = %c0 to %size step %c1 {{
             %element = tensor.extract %p[%i] : tensor<{size}xi32>
             vector.print %element : i32 }}
           return }}
         func.func @main() {{
           %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
           %n = arith.constant {number} : index
           call @pad(%t, %n) : (tensor<4xi32>, index) -> ()
           return }}"
    )
}

#[test]
fn a_negative_constant_padding_cuts_elements_off() {
    for (low, high, size, expected) in [
        ("-1", "2", "5", "2 3 4 0 0 "),
        ("1", "-2", "3", "0 1 2 "),
        ("-6", "4", "2", "0 0 "),
        ("3", "-5", "2", "0 0 "),
        ("-1", "%n", "?", "2 3 4 0 "),
        ("%n", "%n", "?", "0 1 2 3 4 0 "),
    ] {
        prints_at_each_level(&padded(low, high, size, 1), &expected.replace(' ', "\n"));
    }
}

#[test]
fn the_interpreter_stops_at_a_negative_padding_that_is_no_constant() {
    let ran = xrcf("run --engine=interpreter -", padded("%n", "0", "?", -2));
    assert!(ran.status != 0 && ran.stderr.contains("pads by -2"), "{ran:?}");
}

#[test]
fn a_bad_constant_may_reach_an_op_that_never_runs() {
    let show = |ty: &str, at: &str| {
        format!("%e = tensor.extract %p[{at}] : tensor<{ty}xf32>  vector.print %e : f32")
    };
    let pad = |size: &str| {
        format!(
            "%p = tensor.pad %t low[0] high[%k] {{ ^b(%i: index): tensor.yield %f : f32 }}
               : tensor<4xf32> to tensor<{size}xf32>  {}",
            show(size, "%c0")
        )
    };
    let pack = |padding: &str, size: &str| {
        format!(
            "%o = tensor.empty({size}, {size}) : tensor<?x?xf32>
             %p = linalg.pack %t {padding} inner_dims_pos = [0] inner_tiles = [%k] into %o
               : tensor<4xf32> -> tensor<?x?xf32>  {}",
            show("?x?", "%c0, %c0")
        )
    };
    let bodies = [
        pad("6"),
        pad("?"),
        pack("", "%k"),
        pack("", "%c4"),
        pack("padding_value(%f : f32)", "%k"),
        "scf.parallel (%i) = (%c0) to (%c4) step (%k) { vector.print %i : index }".into(),
        "%d = affine.apply affine_map<(d)[s] -> (d floordiv s + d mod s)>(%n)[%k]
         vector.print %d : index"
            .into(),
    ];
    for (body, constant) in bodies.iter().flat_map(|body| [-5, 0, 1, 3].map(|it| (body, it))) {
        let program = format!(
            "func.func private @k() -> index {{ %v = arith.constant {constant} : index  return %v : index }}
             func.func @f(%use: i1, %t: tensor<4xf32>, %n: index) {{
               %c0 = arith.constant 0 : index
               %c4 = arith.constant 4 : index
               %f = arith.constant 0.0 : f32
               %k = call @k() : () -> index
               scf.if %use {{ {body} }}
               vector.print %n : index
               return }}
             func.func @main() {{
               %no = arith.constant false
               %n = arith.constant 7 : index
               %t = arith.constant dense<1.0> : tensor<4xf32>
               call @f(%no, %t, %n) : (i1, tensor<4xf32>, index) -> ()
               return }}"
        );
        prints_at_each_level(&program, "7\n");
    }
}
