//! Tests of the `memref` dialect.

use xrcf_core::prelude::*;
use xrcf_core::reference::assert_examples;

/// A function of `%m`, `%rows` and `%i` with this body, after `passes`; or the errors.
fn after(passes: &str, body: &str) -> String {
    let mut registry = Registry::new().with::<xrcf_memref::MemRef>().with::<xrcf_func::Func>();
    xrcf_core::transforms::register(&mut registry);
    let cx = Context::new(registry);
    let text = format!(
        "func.func @f(%m: memref<8x8xf32>, %rows: memref<?x8xf32>, %i: index) {{ {body} return }}"
    );
    let changed = xrcf_core::parse_source(text.as_str(), &cx).and_then(|mut module| {
        Pipeline::parse(cx.registry(), &format!("builtin.module({passes})"))
            .unwrap()
            .run(&mut module.ir, module.root)?;
        xrcf_core::verify::verify(&module.ir, module.root)?;
        Ok(module.root.display(&module.ir).to_string())
    });
    changed.unwrap_or_else(|errors| errors.to_string())
}

#[test]
fn views_that_do_not_fit_are_refused() {
    for (body, message) in [
        (
            "memref.subview %m[4, 0] [5, 8] [1, 1] : memref<8x8xf32> to memref<5x8xf32, strided<[8, 1], offset: 32>>",
            "reaches the index 8 in dimension 0",
        ),
        (
            "memref.subview %m[1, 0] [4, 8] [1, 1] : memref<8x8xf32> to memref<4x8xf32>",
            "must be 'memref<4x8xf32, strided<[8, 1], offset: 8>>'",
        ),
        (
            "memref.subview %rows[4611686018427387904, 0] [1, 8] [1, 1] : memref<?x8xf32> to memref<8xf32>",
            "overflows 64 bits",
        ),
        (
            "memref.subview %rows[0, 0] [1, 8] [4611686018427387904, 1] : memref<?x8xf32> to memref<1x8xf32>",
            "overflows 64 bits",
        ),
        (
            "memref.expand_shape %m [[0], [1, 2]] output_shape [8, 4294967296, 4294967296] : memref<8x8xf32> into memref<8x4294967296x4294967296xf32>",
            "overflows 64 bits",
        ),
        ("memref.collapse_shape %m [[1, 0]] : memref<8x8xf32> into memref<64xf32>", "in order"),
        (
            "memref.transpose %m (i, j) -> (i, i) : memref<8x8xf32> to memref<8x8xf32>",
            "needs a permutation",
        ),
        ("memref.cast %m : memref<8x8xf32> to memref<4x?xf32>", "cannot turn"),
        ("memref.alloc() : memref<?xf32>", "has 0 sizes for a memref with 1 dynamic"),
        ("memref.load %m[%i] : memref<8x8xf32>", "has 1 indices for a memref of rank 2"),
    ] {
        let error = after("", &format!("%r = {body}"));
        assert!(error.contains("error") && error.contains(message), "{error}");
    }
}

#[test]
fn constants_that_would_overflow_or_leave_the_source_stay_values() {
    for number in ["4611686018427387904", "-9223372036854775808", "9"] {
        let text = after("canonicalize", &format!(
            "%c = arith.constant {number} : index
             %row = memref.subview %m[%c, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: ?>>
             memref.prefetch %row[%i], read, locality<0>, data : memref<8xf32, strided<[1], offset: ?>>"
        ));
        assert!(text.contains("memref.subview %arg0[%c"), "{text}");
    }
}

#[test]
fn a_dynamic_size_beside_a_zero_does_not_follow_from_the_others() {
    for (source, groups) in [("0x?", "0, 1"), ("0x?x2", "0, 1, 2")] {
        let text = after("canonicalize", &format!(
            "%c5 = arith.constant 5 : index
             %n = arith.addi %i, %c5 : index
             %empty = memref.alloc(%n) : memref<{source}xf32>
             %flat = memref.collapse_shape %empty [[{groups}]] : memref<{source}xf32> into memref<?xf32>
             %other = memref.expand_shape %flat [[0, 1]] output_shape [0, %i] : memref<?xf32> into memref<0x?xf32>
             memref.prefetch %other[%i, %i], read, locality<0>, data : memref<0x?xf32>"
        ));
        assert!(text.contains("output_shape [0, %arg2]"), "{text}");
    }
}

#[test]
fn a_small_buffer_on_the_stack_becomes_values() {
    let body = "%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %pair = memref.alloca() : memref<1x2xindex>
        memref.store %i, %pair[%c0, %c1] : memref<1x2xindex>
        memref.store %c0, %pair[%c0, %c0] : memref<1x2xindex>
        %second = memref.load %pair[%c0, %c1] : memref<1x2xindex>
        memref.prefetch %m[%second, %second], read, locality<0>, data : memref<8x8xf32>";
    let text = after("sroa,mem2reg", body);
    assert!(!text.contains("alloca") && text.contains("%arg0[%arg2, %arg2]"), "{text}");
    let text = after("sroa,mem2reg", &body.replace("load %pair[%c0, %c1]", "load %pair[%c0, %i]"));
    assert!(text.contains("memref.alloca() : memref<1x2xindex>"), "{text}");
}

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_memref::MemRef>(Registry::new().with::<xrcf_func::Func>());
}
