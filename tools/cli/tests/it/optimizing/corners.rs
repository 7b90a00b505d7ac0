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

/// The interpreter sees poison that compiled code may hide.
fn interpreted_after(passes: &str, program: &str) -> String {
    output("--engine=interpreter", &xrcf(&format!("opt {passes}"), program).succeeds())
}

#[test]
fn the_neutral_number_of_a_reduction_is_no_poison_under_its_flags() {
    for (kind, flags, expected) in [
        ("maxnumf", "nnan,reassoc", "2\n"),
        ("maxnumf", "fast", "2\n"),
        ("maximumf", "fast", "2\n"),
        ("minnumf", "fast", "1\n"),
    ] {
        let program = format!(
            "func.func @main() {{
               %t = arith.constant dense<2.0> : tensor<1024xf32>
               %start = arith.constant dense<1.0> : tensor<f32>
               %r = linalg.reduce ins(%t : tensor<1024xf32>) outs(%start : tensor<f32>) dimensions = [0]
                 (%x: f32, %y: f32) {{
                   %z = arith.{kind} %x, %y fastmath<{flags}> : f32
                   linalg.yield %z : f32 }}
               %e = tensor.extract %r[] : tensor<f32>
               vector.print %e : f32
               %v = arith.constant dense<[1.0, 2.0, 3.0, 0.0]> : vector<4xf32>
               %mask = vector.constant_mask [2] : vector<4xi1>
               %m = vector.mask %mask {{
                 vector.reduction <{kind}>, %v fastmath<{flags}> : vector<4xf32> into f32
               }} : vector<4xi1> -> f32
               vector.print %m : f32
               return }}"
        );
        let passes = "--lower-vector-mask --one-shot-bufferize --linalg-vectorize";
        assert_eq!(interpreted_after(passes, &program), expected.repeat(2), "{kind} {flags}");
    }
}

#[test]
fn the_parts_of_a_sum_may_overflow_where_the_whole_does_not() {
    let program = format!(
        "func.func @main() {{
           %t = arith.constant dense<[{}]> : tensor<2048xi8>
           %start = arith.constant dense<0> : tensor<i8>
           %r = linalg.reduce ins(%t : tensor<2048xi8>) outs(%start : tensor<i8>) dimensions = [0]
             (%x: i8, %y: i8) {{ %z = arith.addi %x, %y overflow<nsw> : i8  linalg.yield %z : i8 }}
           %e = tensor.extract %r[] : tensor<i8>
           vector.print %e : i8
           return }}",
        ["100, -100"; 1024].join(", ")
    );
    assert_eq!(interpreted_after("--one-shot-bufferize --linalg-vectorize", &program), "0\n");
}

#[test]
fn a_cast_tells_no_size_to_an_op_before_its_assertion() {
    let program = r#"func.func @f(%a: tensor<?xi32>, %fits: i1) -> tensor<9xi32> {
        %r = linalg.add ins(%a, %a : tensor<?xi32>, tensor<?xi32>) outs(%a : tensor<?xi32>) -> tensor<?xi32>
        cf.assert %fits, "wrong size"
        %c = tensor.cast %r : tensor<?xi32> to tensor<9xi32>
        return %c : tensor<9xi32> }"#;
    let after = xrcf("opt --canonicalize", program).succeeds();
    assert!(after.find("cf.assert") < after.find("tensor.cast"), "{after}");
}

#[test]
fn a_caller_can_free_whatever_it_is_given() {
    let fill = "%k = arith.constant 7 : i32  memref.store %k, %r[] : memref<i32>";
    for body in [
        "%a = memref.alloc() : memref<16xi8>
         %c8 = arith.constant 8 : index
         %view = memref.view %a[%c8][] : memref<16xi8> to memref<i32>
         %r = arith.select %c, %view, %arg : memref<i32>",
        "%r = memref.get_global @g : memref<i32>
         %slot = memref.alloca() : memref<memref<i32>>
         memref.store %r, %slot[] : memref<memref<i32>>",
        "%a = memref.alloc() : memref<i32>
         %r = arith.select %c, %arg, %a : memref<i32>
         memref.dealloc %a : memref<i32>",
    ] {
        let program = format!(
            "memref.global @g : memref<i32> = dense<0>
             func.func @f(%c: i1, %arg: memref<i32>) -> memref<i32> {{ {body} {fill}  return %r : memref<i32> }}
             func.func @main() {{
               %yes = arith.constant true
               %a = memref.alloc() : memref<i32>
               %r = call @f(%yes, %a) : (i1, memref<i32>) -> memref<i32>
               %x = memref.load %r[] : memref<i32>
               vector.print %x : i32
               return }}"
        );
        assert_eq!(interpreted_after("--buffer-deallocation-pipeline", &program), "7\n", "{body}");
    }
}

#[test]
fn the_descriptor_of_an_unranked_memref_outlives_its_scope() {
    let program = "func.func @f(%a: memref<?xi64>) -> index {
        %u = memref.alloca_scope -> memref<*xi64> {
          %x = memref.cast %a : memref<?xi64> to memref<*xi64>
          memref.alloca_scope.return %x : memref<*xi64> }
        %rank = memref.rank %u : memref<*xi64>
        return %rank : index }";
    let text = xrcf("compile", program).succeeds();
    let calls = ["call ptr @malloc", "call void @llvm.stackrestore", "call void @free"];
    assert!(calls.map(|call| text.find(call).unwrap()).is_sorted(), "{text}");
}

#[test]
fn a_loop_that_never_runs_allocates_nothing_once_hoisted() {
    let program = "func.func @f(%n: index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      scf.for %once = %c0 to %c1 step %c1 { scf.for %i = %c0 to %n step %c1 {
        %row = memref.alloc(%n) : memref<?xindex>
        memref.store %i, %row[%i] : memref<?xindex>
        %back = memref.load %row[%i] : memref<?xindex>
        vector.print %back : index
        memref.dealloc %row : memref<?xindex>
      } }
      return }
    func.func @main() {
      %none = arith.constant -1 : index
      %two = arith.constant 2 : index
      call @f(%none) : (index) -> ()
      call @f(%two) : (index) -> ()
      return }";
    let hoisted = xrcf("opt --buffer-loop-hoisting", program).succeeds();
    assert!(hoisted.find("memref.alloc") < hoisted.find("scf.for"), "{hoisted}");
    assert_eq!(output("--engine=interpreter", &hoisted), "0\n1\n");
}

#[test]
fn a_view_whose_dynamic_stride_goes_backwards_stays_in_bounds() {
    let program = "!any = memref<?xi32, strided<[?], offset: ?>>
    !reversed = memref<4xi32, strided<[-1], offset: 3>>
    func.func @fill(%view: !any) {
      %seven = arith.constant 7 : i32
      linalg.fill ins(%seven : i32) outs(%view : !any)
      return }
    func.func @main() {
      %row = memref.alloca() : memref<4xi32>
      %reversed = memref.subview %row[3][4][-1] : memref<4xi32> to !reversed
      %view = memref.cast %reversed : !reversed to !any
      call @fill(%view) : (!any) -> ()
      %first = affine.load %row[0] : memref<4xi32>
      vector.print %first : i32
      return }";
    assert_eq!(interpreted_after("--linalg-vectorize", program), "7\n");
}

#[test]
fn fusion_keeps_apart_the_inputs_that_two_ops_share_in_another_order() {
    let program = "!row = tensor<1xi32>
    func.func @f(%x: !row, %a: !row, %b: !row) -> !row {
      %space = tensor.empty() : !row
      %first = linalg.map ins(%b, %x, %a : !row, !row, !row) outs(%space : !row)
        (%p: i32, %q: i32, %r: i32, %out: i32) {
          %difference = arith.subi %p, %q : i32
          %product = arith.muli %difference, %r : i32
          linalg.yield %product : i32 }
      %second = linalg.map ins(%a, %first, %a, %b : !row, !row, !row, !row) outs(%space : !row)
        (%p: i32, %q: i32, %r: i32, %s: i32, %out: i32) {
          %sum = arith.addi %p, %q : i32
          %product = arith.muli %sum, %r : i32
          %difference = arith.subi %product, %s : i32
          linalg.yield %difference : i32 }
      return %second : !row }
    func.func @main() {
      %x = arith.constant dense<2> : !row
      %a = arith.constant dense<3> : !row
      %b = arith.constant dense<7> : !row
      %y = call @f(%x, %a, %b) : (!row, !row, !row) -> !row
      %c0 = arith.constant 0 : index
      %only = tensor.extract %y[%c0] : !row
      vector.print %only : i32
      return }";
    let fused = xrcf("opt --linalg-fuse-elementwise-ops", program).succeeds();
    assert_eq!(fused.matches("linalg.yield").count(), 1, "{fused}");
    assert_eq!(output("--engine=interpreter", &fused), "47\n");
}

#[test]
fn a_reduction_may_write_one_element_through_a_stride_of_zero() {
    let program = "!spread = memref<16xi32, strided<[0]>>
    func.func @main() {
      %cell = memref.alloca() : memref<1xi32>
      %one = arith.constant 1 : i32
      affine.store %one, %cell[0] : memref<1xi32>
      %spread = memref.reinterpret_cast %cell to offset: [0], sizes: [16], strides: [0] : memref<1xi32> to !spread
      linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [\"reduction\"]} outs(%spread : !spread) {
      ^body(%count: i32):
        %next = arith.addi %count, %one : i32
        linalg.yield %next : i32 }
      %count = affine.load %cell[0] : memref<1xi32>
      vector.print %count : i32
      return }";
    prints_at_each_level(program, "17\n");
}

#[test]
fn a_slice_whose_dynamic_stride_is_zero_gives_the_last_element_inserted() {
    let program = "func.func @f(%stride: index) {
      %pair = arith.constant dense<[1, 2]> : tensor<2xi32>
      %zeros = arith.constant dense<0> : tensor<4xi32>
      %whole = tensor.insert_slice %pair into %zeros[0][2][%stride] : tensor<2xi32> into tensor<4xi32>
      %back = tensor.extract_slice %whole[0][2][%stride] : tensor<4xi32> to tensor<2xi32>
      %first = tensor.extract %back[%stride] : tensor<2xi32>
      vector.print %first : i32
      return }
    func.func @main() {
      %c0 = arith.constant 0 : index
      call @f(%c0) : (index) -> ()
      return }";
    assert_eq!(interpreted_after("--canonicalize", program), "2\n");
}

#[test]
fn affine_ops_on_the_index_of_a_structured_op_outlast_its_loops() {
    let program = "func.func @main() {
      %sums = memref.alloca() : memref<4xindex>
      %c0 = arith.constant 0 : index
      linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [\"parallel\"]} outs(%sums : memref<4xindex>) {
      ^body(%old: index):
        %i = linalg.index 0 : index
        %sum = affine.for %k = 0 to %i iter_args(%so_far = %c0) -> index {
          %next = arith.addi %so_far, %k : index
          affine.yield %next : index }
        affine.if affine_set<()[s] : (s == 3)>()[%i] { vector.print %sum : index }
        affine.store %sum, %sums[%i] : memref<4xindex>
        linalg.yield %sum : index }
      return }";
    for pass in
        ["convert-linalg-to-loops", "convert-linalg-to-affine-loops", "linalg-tile=tile-sizes=2"]
    {
        assert_eq!(interpreted_after(&format!("--{pass}"), program), "3\n", "{pass}");
    }
}

#[test]
fn a_transfer_at_the_index_of_a_structured_op_outlasts_its_loops() {
    let program = "func.func @f(%row: memref<4xi32>, %tags: memref<4xi32>, %count: index) {
      linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [\"parallel\"]} outs(%row : memref<4xi32>) {
      ^body(%old: i32):
        %i = linalg.index 0 : index
        affine.dma_wait %tags[%i], %count : memref<4xi32>
        linalg.yield %old : i32 }
      return }";
    assert!(xrcf("opt --convert-linalg-to-loops", program).succeeds().contains("memref.dma_wait"));
}

#[test]
fn an_op_without_a_round_is_not_tiled() {
    let program = "func.func @f(%row: tensor<0xi32>, %window: tensor<4x0xi32>, %sums: tensor<4xi32>) -> tensor<4xi32> {
      %r = linalg.generic {iterator_types = [\"parallel\", \"reduction\"],
          indexing_maps = [affine_map<(i, j) -> (i + 4 * j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]}
          ins(%row, %window : tensor<0xi32>, tensor<4x0xi32>) outs(%sums : tensor<4xi32>) {
      ^body(%x: i32, %y: i32, %sum: i32):
        linalg.yield %x : i32 } -> tensor<4xi32>
      return %r : tensor<4xi32> }";
    assert_eq!(
        xrcf("opt --linalg-tile=tile-sizes=2", program).succeeds(),
        xrcf("opt", program).succeeds()
    );
}

#[test]
fn a_fill_with_a_vector_is_tiled() {
    let program = "func.func @main() {
      %c0 = arith.constant 0 : index
      %v = arith.constant dense<[1,2,3,4]> : vector<4xi32>
      %e = tensor.empty() : tensor<8xvector<4xi32>>
      %f = linalg.fill ins(%v : vector<4xi32>) outs(%e : tensor<8xvector<4xi32>>) -> tensor<8xvector<4xi32>>
      %x = tensor.extract %f[%c0] : tensor<8xvector<4xi32>>
      vector.print %x : vector<4xi32>
      return
    }";
    assert_eq!(
        output("", &xrcf("opt --linalg-tile=tile-sizes=2", program).succeeds()),
        "( 1, 2, 3, 4 )\n"
    );
}

#[test]
fn a_wide_exponent_is_not_rounded_to_the_format_of_its_base() {
    let program = "func.func @f(%x: f16, %n: i64) attributes {no_inline} {
      %power = math.fpowi %x, %n : f16, i64
      vector.print %power : f16
      return }
    func.func @main() {
      %x = arith.constant 1.0009765625 : f16
      %n = arith.constant 8196 : i64
      call @f(%x, %n) : (f16, i64) -> ()
      return }";
    prints_at_each_level(program, "2980\n");
}

#[test]
fn a_call_that_describes_its_results_keeps_them_all() {
    let program = "func.func private @g(%t: tensor<4xi32>, %x: i8) -> (tensor<4xi32>, i8) { return %t, %x : tensor<4xi32>, i8 }
    func.func @f(%t: tensor<4xi32>, %x: i8) -> i8 {
      %r:2 = call @g(%t, %x) {res_attrs = [{}, {llvm.signext}]} : (tensor<4xi32>, i8) -> (tensor<4xi32>, i8)
      return %r#1 : i8 }";
    assert!(xrcf("opt --lower-tensors", program).succeeds().contains("-> (memref<4xi32>, i8)"));
}
