//! Tensors keep their values on buffers, at each level.

use super::corners::prints_at_each_level;

/// `@hide` gives a number that no pass knows, `%m` holds 1 to 4, and `@show` prints a tensor.
fn check(functions: &str, body: &str, expected: &[&str]) {
    let program = format!(
        "func.func @hide(%x: index) -> index attributes {{no_inline}} {{ return %x : index }}
         func.func private @show(%t: tensor<4xi32>) {{
           %c0 = arith.constant 0 : index
           %none = arith.constant -1 : i32
           %v = vector.transfer_read %t[%c0], %none : tensor<4xi32>, vector<4xi32>
           vector.print %v : vector<4xi32>
           return }}
         {functions}
         func.func @main() {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %zero = call @hide(%c0) : (index) -> index
           %one = call @hide(%c1) : (index) -> index
           %k9 = arith.constant 9 : i32
           %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
           %m = memref.alloca() : memref<4xi32>
           bufferization.materialize_in_destination %t in writable %m
             : (tensor<4xi32>, memref<4xi32>) -> ()
           {body}
           return }}"
    );
    let lines: String =
        expected.iter().map(|it| format!("( {} )\n", it.replace(' ', ", "))).collect();
    prints_at_each_level(&program, &lines);
}

const LEND: &str =
    "%lent = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>";
const STORE: &str = "memref.store %k9, %m[%c0] : memref<4xi32>";

#[test]
fn a_tensor_of_a_memref_outlasts_writes_to_that() {
    let through_loop = format!(
        "{LEND}
         %r = scf.for %i = %c0 to %zero step %c1 iter_args(%a = %lent) -> tensor<4xi32> {{
           %new = tensor.splat %k9 : tensor<4xi32>
           scf.yield %new : tensor<4xi32> }}
         {STORE}  func.call @show(%r) : (tensor<4xi32>) -> ()"
    );
    let through_block = format!(
        "{LEND}  cf.br ^b(%lent : tensor<4xi32>)  ^b(%r: tensor<4xi32>): {STORE}  func.call @show(%r) : (tensor<4xi32>) -> ()"
    );
    let through_call = format!(
        "{LEND}  %r = call @f(%lent, %m) : (tensor<4xi32>, memref<4xi32>) -> tensor<4xi32>
         func.call @show(%r) : (tensor<4xi32>) -> ()"
    );
    let f = "func.func private @f(%t: tensor<4xi32>, %m: memref<4xi32>) -> tensor<4xi32> {
               %k9 = arith.constant 9 : i32
               affine.store %k9, %m[0] : memref<4xi32>
               return %t : tensor<4xi32> }";
    let back = "%b = bufferization.to_buffer %lent read_only : tensor<4xi32> to memref<4xi32>";
    let show =
        "%v = vector.load %b[%c0] : memref<4xi32>, vector<4xi32>  vector.print %v : vector<4xi32>";
    let [before, after] =
        [format!("{LEND} {STORE} {back} {show}"), format!("{LEND} {back} {STORE} {show}")];
    for body in [through_loop, through_block, through_call, before, after] {
        check(f, &body, &["1 2 3 4"]);
    }
}

#[test]
fn a_tensor_is_reversed_into_its_own_memref() {
    let body = format!(
        "{LEND}
         %s = tensor.extract_slice %lent[3][4][-1] : tensor<4xi32> to tensor<4xi32>
         bufferization.materialize_in_destination %s in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
         %v = vector.load %m[%c0] : memref<4xi32>, vector<4xi32>
         vector.print %v : vector<4xi32>"
    );
    check("", &body, &["4 3 2 1"]);
}

#[test]
fn a_buffer_that_a_callee_returns_keeps_the_elements_of_its_argument() {
    check(
        "func.func private @f(%t: tensor<4xi32>) -> memref<4xi32> {
           %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
           return %m : memref<4xi32> }",
        "%own = tensor.insert %k9 into %t[%zero] : tensor<4xi32>
         %b = call @f(%own) : (tensor<4xi32>) -> memref<4xi32>
         %r = tensor.insert %k9 into %own[%one] : tensor<4xi32>
         func.call @show(%r) : (tensor<4xi32>) -> ()
         %v = vector.load %b[%c0] : memref<4xi32>, vector<4xi32>
         vector.print %v : vector<4xi32>",
        &["9 9 3 4", "9 2 3 4"],
    );
}

#[test]
fn a_loop_swaps_the_shared_outputs_of_a_parallel_one() {
    let body = "%u = tensor.splat %k9 : tensor<4xi32>
        %r:2 = scf.forall (%i) in (%one) shared_outs(%x = %t, %y = %u) -> (tensor<4xi32>, tensor<4xi32>) {
          %a = tensor.extract_slice %x[0][2][1] : tensor<4xi32> to tensor<2xi32>
          %b = tensor.extract_slice %y[0][2][1] : tensor<4xi32> to tensor<2xi32>
          %s:2 = scf.for %j = %c0 to %one step %c1 iter_args(%p = %a, %q = %b) -> (tensor<2xi32>, tensor<2xi32>) {
            scf.yield %q, %p : tensor<2xi32>, tensor<2xi32> }
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %s#0 into %x[0][2][1] : tensor<2xi32> into tensor<4xi32>
            tensor.parallel_insert_slice %s#1 into %y[0][2][1] : tensor<2xi32> into tensor<4xi32> } }
        func.call @show(%r#0) : (tensor<4xi32>) -> ()  func.call @show(%r#1) : (tensor<4xi32>) -> ()";
    check("", body, &["9 9 3 4", "1 2 9 9"]);
}

#[test]
fn a_write_to_a_slice_with_a_stride_of_zero_changes_one_element() {
    for stride in ["0", "%zero"] {
        let body = format!(
            "%own = tensor.insert %k9 into %t[%one] : tensor<4xi32>
             %s = tensor.extract_slice %own[0][4][{stride}] : tensor<4xi32> to tensor<4xi32>
             %r = tensor.insert %k9 into %s[%one] : tensor<4xi32>
             func.call @show(%r) : (tensor<4xi32>) -> ()"
        );
        check("", &body, &["1 9 1 1"]);
    }
}

#[test]
fn gather_and_scatter_run_on_into_the_next_row_of_a_slice() {
    let body = "%all = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
        %own = tensor.insert %k9 into %all[%one, %one] : tensor<2x3xi32>
        %s = tensor.extract_slice %own[%zero, 0][2, 2][1, 1] : tensor<2x3xi32> to tensor<2x2xi32>
        %at = arith.constant dense<[3, 2, 1, 0]> : vector<4xindex>
        %mask = arith.constant dense<true> : vector<4xi1>
        %none = arith.constant dense<0> : vector<4xi32>
        %v = vector.gather %s[%c0, %c0][%at], %mask, %none
          : tensor<2x2xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
        vector.print %v : vector<4xi32>
        %w = arith.addi %v, %v : vector<4xi32>
        %r = vector.scatter %s[%c0, %c0][%at], %mask, %w
          : tensor<2x2xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> -> tensor<2x2xi32>
        %flat = tensor.collapse_shape %r [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
        func.call @show(%flat) : (tensor<4xi32>) -> ()";
    check("", body, &["9 4 2 1", "2 4 8 18"]);
}

#[test]
fn the_body_of_a_padding_runs_only_for_new_elements() {
    let body = "%s = tensor.extract_slice %t[0][2][1] : tensor<4xi32> to tensor<2xi32>
        %r = tensor.pad %s low[2] high[0] { ^b(%i: index):
          %k2 = arith.constant 2 : i32
          %at = arith.index_cast %i : index to i32
          %distance = arith.subi %k2, %at : i32
          %x = arith.divui %k9, %distance : i32
          tensor.yield %x : i32 } : tensor<2xi32> to tensor<4xi32>
        func.call @show(%r) : (tensor<4xi32>) -> ()";
    check("", body, &["4 9 1 2"]);
}

#[test]
fn an_op_that_would_be_out_of_bounds_stays_in_a_loop_that_never_runs() {
    for op in [
        "%u = tensor.cast %d : tensor<?xi32> to tensor<99999999xi32>",
        "%u = tensor.extract_slice %d[%far][99999999][1] : tensor<?xi32> to tensor<99999999xi32>",
        "%u = tensor.concat dim(0) %d, %d : (tensor<?xi32>, tensor<?xi32>) -> tensor<99999999xi32>",
        "%u = tensor.pad %d low[%far] high[0] { ^b(%j: index): tensor.yield %k9 : i32 }
           : tensor<?xi32> to tensor<99999999xi32>",
    ] {
        let body = format!(
            "%d = tensor.splat %k9[%one] : tensor<?xi32>
             %far = arith.constant 1000000000000 : index
             %r = scf.for %i = %c0 to %zero step %c1 iter_args(%a = %t) -> tensor<4xi32> {{
               {op}
               %w = arith.addi %u, %u : tensor<99999999xi32>
               %x = tensor.extract %w[%i] : tensor<99999999xi32>
               %next = tensor.insert %x into %a[%i] : tensor<4xi32>
               scf.yield %next : tensor<4xi32> }}
             func.call @show(%r) : (tensor<4xi32>) -> ()"
        );
        check("", &body, &["1 2 3 4"]);
    }
}

#[test]
fn reading_past_a_copy_keeps_the_length_of_a_loop() {
    let body = r#"%long = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi32>
        %e = tensor.empty() : tensor<4x2xi32>
        %windows = linalg.generic {iterator_types = ["parallel", "parallel"],
            indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>]}
            ins(%long : tensor<8xi32>) outs(%e : tensor<4x2xi32>) {
          ^b(%x: i32, %y: i32): linalg.yield %x : i32 } -> tensor<4x2xi32>
        %r = linalg.generic {iterator_types = ["parallel"],
            indexing_maps = [affine_map<(i) -> (i, 0)>, affine_map<(i) -> (i)>]}
            ins(%windows : tensor<4x2xi32>) outs(%t : tensor<4xi32>) {
          ^b(%x: i32, %y: i32): %sum = arith.addi %x, %y : i32  linalg.yield %sum : i32 } -> tensor<4xi32>
        func.call @show(%r) : (tensor<4xi32>) -> ()"#;
    check("", body, &["2 4 6 8"]);
}

#[test]
fn affine_ops_may_use_symbols_that_other_passes_replace() {
    let in_payload = r#"%r = linalg.generic {iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (i)>]}
          outs(%t : tensor<4xi32>) { ^b(%y: i32):
          %i = linalg.index 0 : index
          %x = affine.load %m[3 - %i] : memref<4xi32>
          linalg.yield %x : i32 } -> tensor<4xi32>
        func.call @show(%r) : (tensor<4xi32>) -> ()"#;
    check("", in_payload, &["4 3 2 1"]);
    let after_conditional = "%c = arith.cmpi ne, %one, %c0 : index
        %n = scf.if %c -> index { %x = func.call @hide(%c1) : (index) -> index  scf.yield %x : index }
          else { scf.yield %c0 : index }
        scf.if %c { affine.for %j = 0 to %n { func.call @show(%t) : (tensor<4xi32>) -> () } }";
    check("", after_conditional, &["1 2 3 4"]);
}

#[test]
fn softmax_of_integers_is_refused_at_each_level() {
    let program = "func.func @f(%t: tensor<2xi32>) -> tensor<2xi32> {
        %r = linalg.softmax dimension(0) ins(%t : tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
        return %r : tensor<2xi32> }";
    for level in ["-O0", "-O2"] {
        crate::xrcf(&format!("compile {level}"), program).fails(1, "needs floats");
    }
}

#[test]
fn a_buffer_that_is_only_read_outlasts_a_write_to_its_tensor() {
    let keep = "func.func @keep(%t: tensor<4xi32>, %slot: memref<memref<4xi32>>) {
        %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
        memref.store %b, %slot[] : memref<memref<4xi32>>
        return }";
    for take in [
        "%b = bufferization.to_buffer %lent read_only : tensor<4xi32> to memref<4xi32>",
        "%slot = memref.alloca() : memref<memref<4xi32>>
         call @keep(%lent, %slot) : (tensor<4xi32>, memref<memref<4xi32>>) -> ()
         %b = memref.load %slot[] : memref<memref<4xi32>>",
    ] {
        let body = format!(
            "{LEND} {take}
             %r = tensor.insert %k9 into %lent[%zero] : tensor<4xi32>
             func.call @show(%r) : (tensor<4xi32>) -> ()
             %v = vector.load %b[%c0] : memref<4xi32>, vector<4xi32>
             vector.print %v : vector<4xi32>"
        );
        check(keep, &body, &["9 2 3 4", "1 2 3 4"]);
    }
}

#[test]
fn paddings_that_load_are_not_merged_across_a_store() {
    let pad = |name: &str| {
        format!(
            "{name} = tensor.pad %s low[0] high[1] {{ ^b(%i: index):
               %x = memref.load %m[%c0] : memref<4xi32>
               tensor.yield %x : i32 }} : tensor<3xi32> to tensor<4xi32>
             func.call @show({name}) : (tensor<4xi32>) -> ()"
        )
    };
    let slice = "%s = tensor.extract_slice %t[0][3][1] : tensor<4xi32> to tensor<3xi32>";
    check("", &format!("{slice} {} {STORE} {}", pad("%p"), pad("%q")), &["1 2 3 1", "1 2 3 9"]);
}

#[test]
fn memrefs_of_vectors_and_unsigned_indices_are_lowered() {
    let body = "%whole = vector.type_cast %m : memref<4xi32> to memref<vector<4xi32>>
        %v = memref.load %whole[] : memref<vector<4xi32>>
        %square = vector.shape_cast %v : vector<4xi32> to vector<2x2xi32>
        %a = memref.alloca() : memref<vector<2x2xi32>>
        memref.store %square, %a[] : memref<vector<2x2xi32>>
        %rows = vector.type_cast %a : memref<vector<2x2xi32>> to memref<2xvector<2xi32>>
        %row = memref.load %rows[%c1] : memref<2xvector<2xi32>>
        vector.print %row : vector<2xi32>
        %singles = memref.alloca() : memref<2xvector<i32>>
        %none = vector.broadcast %k9 : i32 to vector<i32>
        vector.transfer_write %row, %singles[%c0] : vector<2xi32>, memref<2xvector<i32>>
        %last = vector.transfer_read %singles[%c1], %none : memref<2xvector<i32>>, vector<2xi32>
        vector.print %last : vector<2xi32>
        %odd = memref.subview %m[0][2][2] : memref<4xi32> to memref<2xi32, strided<[2]>>
        %at = arith.constant dense<[1, 0]> : vector<2xi8>
        %unsigned = vector.bitcast %at : vector<2xi8> to vector<2xui8>
        %all = arith.constant dense<true> : vector<2xi1>
        %found = vector.gather %odd[%c0][%unsigned], %all, %row
          : memref<2xi32, strided<[2]>>, vector<2xui8>, vector<2xi1>, vector<2xi32> into vector<2xi32>
        vector.print %found : vector<2xi32>";
    check("", body, &["3 4", "4 9", "3 1"]);
}

#[test]
fn a_while_loop_may_cast_the_tensor_that_it_carries() {
    for vague in ["tensor<*xi32>", "tensor<?xi32>"] {
        let body = format!(
            "%start = tensor.cast %t : tensor<4xi32> to {vague}
             %r:2 = scf.while (%i = %zero, %a = %start) : (index, {vague}) -> (index, tensor<4xi32>) {{
               %exact = tensor.cast %a : {vague} to tensor<4xi32>
               %goes_on = arith.cmpi sle, %i, %one : index
               scf.condition(%goes_on) %i, %exact : index, tensor<4xi32>
             }} do {{
             ^bb0(%i: index, %b: tensor<4xi32>):
               %changed = tensor.insert %k9 into %b[%i] : tensor<4xi32>
               %again = tensor.cast %changed : tensor<4xi32> to {vague}
               %next = arith.addi %i, %c1 : index
               scf.yield %next, %again : index, {vague}
             }}
             %square = tensor.expand_shape %r#1 [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
             %flat = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
             call @show(%flat) : (tensor<4xi32>) -> ()"
        );
        check("", &body, &["9 9 3 4"]);
    }
}
