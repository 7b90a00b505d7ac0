//! What the passes make of small functions. The tests that run programs are with the `xrcf` command.

use xrcf_core::prelude::*;

/// A function of `arguments` and `body`, after the passes that `pipeline` names.
fn after(pipeline: &str, arguments: &str, body: &str) -> String {
    let mut registry = Registry::new().with::<xrcf_func::Func>();
    xrcf_cpu::register(&mut registry);
    let cx = Context::new(registry);
    let text = format!("func.func @f({arguments}) {{ {body}\n return }}");
    let mut module = xrcf_core::parse_source(text.as_str(), &cx).unwrap();
    let passes = match pipeline {
        "-O2" => xrcf_cpu::pipeline(Default::default()),
        _ => Pipeline::parse(cx.registry(), &format!("builtin.module({pipeline})")).unwrap(),
    };
    passes.run(&mut module.ir, module.root).unwrap();
    module.root.display(&module.ir).to_string()
}

#[test]
fn a_fill_a_product_and_a_bias_need_one_buffer_and_packed_weights() {
    let weights: Vec<_> = (0..32).map(|n| format!("[{n}.0, 0.5, 0.25]")).collect();
    let body = format!(
        "%w = arith.constant dense<[{}]> : tensor<32x3xf32>
         %e = tensor.empty() : tensor<3x32xf32>
         %t = linalg.transpose ins(%w : tensor<32x3xf32>) outs(%e : tensor<3x32xf32>) permutation = [1, 0]
         %d = tensor.empty() : tensor<24x32xf32>
         %f = linalg.fill ins(%x : f32) outs(%d : tensor<24x32xf32>) -> tensor<24x32xf32>
         %p = linalg.matmul ins(%a, %t : tensor<24x3xf32>, tensor<3x32xf32>)
                outs(%f : tensor<24x32xf32>) -> tensor<24x32xf32>
         %s = linalg.add ins(%p, %b : tensor<24x32xf32>, tensor<24x32xf32>)
                outs(%d : tensor<24x32xf32>) -> tensor<24x32xf32>
         %r = tensor.extract %s[%i, %i] : tensor<24x32xf32>
         vector.print %r : f32",
        weights.join(", ")
    );
    let text =
        after("-O2", "%a: tensor<24x3xf32>, %b: tensor<24x32xf32>, %x: f32, %i: index", &body);
    assert_eq!(text.matches("memref.alloc").count(), 1, "{text}");
    assert!(text.contains("memref.alloc() {alignment = 64 : i64} : memref<24x32xf32>"), "{text}");
    assert!(
        text.contains("_packed : memref<96xf32> = dense<[0.000000e+00, 1.000000e+00,"),
        "{text}"
    );
}

#[test]
fn an_op_that_reads_what_it_writes_elsewhere_keeps_its_order() {
    let body = "%from = memref.subview %m[0] [63] [1] : memref<64xf32> to memref<63xf32, strided<[1]>>
                %to = memref.subview %m[1] [63] [1] : memref<64xf32> to memref<63xf32, strided<[1], offset: 1>>
                linalg.exp ins(%from : memref<63xf32, strided<[1]>>)
                  outs(%to : memref<63xf32, strided<[1], offset: 1>>)";
    assert!(after("linalg-vectorize", "%m: memref<64xf32>", body).contains("linalg.exp"));
}

#[test]
fn ops_are_not_fused_across_a_use_of_the_first_result() {
    let body = |between: &str| {
        format!(
            "%t = memref.alloc() : memref<64xf32>
             linalg.fill ins(%x : f32) outs(%t : memref<64xf32>)
             {between}
             linalg.exp ins(%t : memref<64xf32>) outs(%m : memref<64xf32>)"
        )
    };
    let loops = |between: &str| {
        let arguments = "%m: memref<64xf32>, %x: f32, %i: index";
        after("linalg-vectorize", arguments, &body(between)).matches("scf.for").count()
    };
    assert_eq!(loops(""), 1);
    assert_eq!(loops("%y = memref.load %t[%i] : memref<64xf32>"), 2);
    assert_eq!(loops("memref.store %x, %t[%i] : memref<64xf32>"), 2);
}

#[test]
fn an_accumulator_is_hoisted_only_if_nothing_else_may_touch_it() {
    let body = "%sum = memref.alloc() : memref<f32>
                scf.for %i = %lower to %upper step %step {
                  %old = memref.load TOTAL[] : memref<f32>
                  %term = memref.load %terms[%i] : memref<?xf32>
                  %new = arith.addf %old, %term : f32
                  memref.store %new, TOTAL[] : memref<f32>
                }";
    let arguments =
        "%terms: memref<?xf32>, %out: memref<f32>, %lower: index, %upper: index, %step: index";
    let hoisted = after("hoist-accumulators", arguments, &body.replace("TOTAL", "%sum"));
    let places = ["scf.if", "memref.load %alloc", "iter_args", "scf.yield", "memref.store"];
    assert!(places.map(|text| hoisted.find(text).unwrap()).is_sorted(), "{hoisted}");
    assert!(
        !after("hoist-accumulators", arguments, &body.replace("TOTAL", "%out"))
            .contains("iter_args")
    );
}

#[test]
fn buffers_share_memory_over_time_and_outlive_their_loop() {
    let body = "scf.for %i = %lower to %upper step %step {
                  %a = memref.alloc() : memref<16xf32>
                  %b = memref.alloc() : memref<16xf32>
                  %c = memref.alloc() : memref<16xf32>
                  memref.copy %m, %a : memref<16xf32> to memref<16xf32>
                  memref.copy %a, %b : memref<16xf32> to memref<16xf32>
                  memref.copy %b, %c : memref<16xf32> to memref<16xf32>
                  memref.dealloc %a : memref<16xf32>
                  memref.dealloc %b : memref<16xf32>
                  memref.dealloc %c : memref<16xf32>
                }";
    let arguments = "%m: memref<16xf32>, %lower: index, %upper: index, %step: index";
    let text = after("pool-allocations,buffer-loop-hoisting", arguments, body);
    let places = ["memref<128xi8>", "scf.for", "memref.copy", "    }\n", "memref.dealloc"];
    assert!(places.map(|part| text.find(part).unwrap()).is_sorted(), "{text}");
    assert_eq!(text.matches("memref.alloc").count(), 1);
}

#[test]
fn a_tile_reads_at_the_index_of_the_whole_op() {
    let body =
        "linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 3)>, affine_map<(i) -> (i)>],
                                iterator_types = [\"parallel\"]}
                  ins(%three : memref<3xf32>) outs(%all : memref<10xf32>) {
                ^bb0(%x: f32, %old: f32):
                  linalg.yield %x : f32
                }";
    let text = after(
        "linalg-tile{tile-sizes=4 peel}",
        "%three: memref<3xf32>, %all: memref<10xf32>",
        body,
    );
    assert!(
        text.contains("outs(%subview") && text.contains("[2] [1]") && text.contains("[4] [1]"),
        "{text}"
    );
    assert_eq!(text.matches("memref.load %arg0").count(), 2, "{text}");
}

#[test]
fn a_view_into_constant_bytes_is_not_packed_from_their_start() {
    let bytes: Vec<_> = (0..100).map(|byte| byte.to_string()).collect();
    let body = format!(
        "%t = arith.constant dense<[{}]> : tensor<100xi8>
         %all = bufferization.to_buffer %t read_only : tensor<100xi8> to memref<100xi8>
         %b = memref.view %all[%shift][] : memref<100xi8> to memref<2x32xi8>
         linalg.matmul ins(%a, %b : memref<24x2xi8>, memref<2x32xi8>) outs(%c : memref<24x32xi8>)",
        bytes.join(", ")
    );
    let text = after("-O2", "%a: memref<24x2xi8>, %c: memref<24x32xi8>, %shift: index", &body);
    assert!(text.contains("vector.load") && !text.contains("_packed"), "{text}");
}

#[test]
fn a_whole_tile_is_valid_even_if_the_op_is_too_small_to_reach_it() {
    let body =
        "linalg.generic {indexing_maps = [affine_map<(i) -> (1 - i)>, affine_map<(i) -> (i)>],
                                iterator_types = [\"parallel\"]}
                  ins(%two : memref<2xf32>) outs(%all : memref<?xf32>) {
                ^bb0(%x: f32, %old: f32):
                  linalg.yield %x : f32
                }";
    let arguments = "%two: memref<2xf32>, %all: memref<?xf32>";
    let text = after("linalg-tile{tile-sizes=3 peel}", arguments, body);
    assert!(text.contains("affine_map<(d0) -> (0)>") && text.contains("[3] [1]"), "{text}");
}

#[test]
fn cycles_in_unreachable_code_are_not_followed_for_ever() {
    let views = "return
               ^dead:
                 %a = memref.cast %b : memref<?xf32> to memref<8xf32>
                 %b = memref.cast %a : memref<8xf32> to memref<?xf32>
                 linalg.exp ins(%m : memref<8xf32>) outs(%a : memref<8xf32>)";
    assert!(after("linalg-vectorize", "%m: memref<8xf32>", views).contains("linalg.exp"));

    let ops = "return
             ^first:
               %a = linalg.exp ins(%b : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
               return
             ^second:
               %b = linalg.abs ins(%a : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>";
    let text = after("linalg-tile{tile-sizes=4 fuse-producers}", "%t: tensor<8xf32>", ops);
    assert_eq!(text.matches("scf.for").count(), 2, "{text}");
}

#[test]
fn a_result_is_stored_only_if_a_later_op_may_read_it() {
    let stores = |later: &str| {
        let body = format!(
            "%t = memref.alloc() : memref<64xf32>
             linalg.fill ins(%x : f32) outs(%t : memref<64xf32>)
             linalg.exp ins(%t : memref<64xf32>) outs(%m : memref<64xf32>)
             {later}
             memref.dealloc %t : memref<64xf32>"
        );
        let arguments = "%m: memref<64xf32>, %x: f32, %i: index, %c: i1";
        after("linalg-vectorize", arguments, &body).matches("vector.store").count()
    };
    let load = "%y = memref.load %t[%i] : memref<64xf32>";
    assert_eq!(["", load, &format!("scf.if %c {{ {load} }}")].map(stores), [1, 2, 2]);
}
