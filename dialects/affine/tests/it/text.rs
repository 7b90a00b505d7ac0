//! What the verifier refuses, and what the passes make of a few programs.

use crate::after;

#[track_caller]
fn printed(passes: &str, text: &str) -> String {
    let module = after(passes, text).unwrap();
    module.root.display(&module.ir).to_string()
}

#[test]
fn operands_have_to_be_dimensions_or_symbols() {
    for (body, message) in [
        ("%v = affine.load %m[%loaded] : memref<8xindex>", "is not a dimension"),
        ("affine.for %j = 0 to %i {}", "is not a symbol"),
        ("affine.if affine_set<()[n] : (n >= 0)>()[%loaded] {}", "is not a symbol"),
        ("%v = affine.apply affine_map<()[n] -> (n)>()[%i]", "uses a dimension as a symbol"),
        ("%v = affine.load %m[%i * %i] : memref<8xindex>", "the expression is not affine"),
        ("affine.for %j = 0 to affine_map<() -> (1, 2)>() {}", "needs `min` before"),
        ("affine.parallel (%j, %k) = (0) to (4, 4) {}", "for each of its 2 counters"),
    ] {
        let text = format!(
            "func.func @f(%m: memref<8xindex>) {{ affine.for %i = 0 to 8 {{
               %loaded = affine.load %m[%i] : memref<8xindex> {body}
             }} return }}"
        );
        let error = after("", &text).expect_err(body).to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_invalid_op_further_down_gets_its_own_error() {
    let text = r#"func.func @f() { affine.for %i = 0 to 8 {
          affine.for %j = 0 to %size {}
          %c0 = arith.constant 0 : index
          %m = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<?xf32>
          %size = memref.dim %m, %c0 : memref<?xf32>
        } return }"#;
    assert!(after("", text).is_err());
}

#[test]
fn the_lowest_number_stays_out_of_maps() {
    let text = "func.func @f(%x: index) -> index {
          %lowest = arith.constant -9223372036854775808 : index
          %r = affine.apply affine_map<(x, y) -> (x + y)>(%x, %lowest)
          return %r : index
        }";
    assert!(after("", &printed("canonicalize", text)).is_ok());
}

#[test]
fn inlining_into_a_loop_keeps_symbols_valid() {
    let text = "func.func private @see(index)
        func.func private @count(%n: index) { affine.for %i = 0 to %n { func.call @see(%i) : (index) -> () } return }
        func.func @f() { affine.for %n = 0 to 4 { func.call @count(%n) : (index) -> () } return }";
    assert!(printed("inline", text).contains("call @count"));
}

#[test]
fn a_division_by_a_symbol_stays_in_a_loop_that_may_not_run() {
    let text = "func.func private @see(index)
        func.func @f(%n: index) { affine.for %i = 0 to %n {
          %q = affine.apply affine_map<()[n] -> (100 floordiv n)>()[%n]
          func.call @see(%q) : (index) -> ()
        } return }";
    let text = printed("loop-invariant-code-motion", text);
    assert!(text.find("affine.for") < text.find("affine.apply"), "{text}");
}

#[test]
fn a_long_chain_does_not_become_an_enormous_map() {
    let link = |at| {
        format!("%v{} = affine.apply affine_map<(x) -> (x floordiv 3 + x mod 7)>(%v{at})\n", at + 1)
    };
    let text = format!(
        "func.func @f(%v0: index) -> index {{ {} return %v60 : index }}",
        (0..60).map(link).collect::<String>()
    );
    let text = printed("canonicalize", &text);
    assert!(text.len() < 100_000 && after("", &text).is_ok());
}

#[test]
fn accesses_reach_through_views() {
    let text = "func.func @f(%m: memref<8x6xf32>, %i: index) -> f32 {
          %flat = memref.collapse_shape %m [[0, 1]] : memref<8x6xf32> into memref<48xf32>
          %odd = memref.subview %flat[1] [24] [2] : memref<48xf32> to memref<24xf32, strided<[2], offset: 1>>
          %x = affine.load %odd[%i] : memref<24xf32, strided<[2], offset: 1>>
          return %x : f32
        }";
    let folded = printed("fold-memref-alias-ops", text);
    assert!(folded.contains("affine.load %arg0[(symbol(%arg1) * 2 + 1) floordiv 6, "), "{folded}");
    let expanded = printed("expand-strided-metadata,canonicalize", text);
    assert!(
        expanded
            .contains("memref.reinterpret_cast %arg0 to offset: [1], sizes: [24], strides: [2]"),
        "{expanded}"
    );
}
