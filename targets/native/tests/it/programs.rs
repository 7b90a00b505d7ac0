//! What C programs need, and the API.

use std::sync::{Arc, Mutex};

use xrcf_native::Jit;

use crate::compile;

/// What `@f` of `text` returns for `argument`.
fn call(text: &str, argument: i64) -> i64 {
    let program = compile(Jit::new(), text).unwrap();
    // SAFETY: the programs of these tests are defined.
    unsafe { program.function::<(i64,), i64>("f").unwrap().call((argument,)) }
}

#[cfg(all(target_arch = "x86_64", unix))]
#[test]
fn a_variadic_function_gets_arguments_from_registers_and_the_stack() {
    let (values, types) = (["%n, %x"; 10].join(", "), ["i64, f64"; 10].join(", "));
    let text = format!(
        "llvm.func @sum(%count: i64, ...) -> i64 {{
           %zero = llvm.mlir.constant(0) : i64
           %one = llvm.mlir.constant(1) : i64
           %list = llvm.alloca %one x !llvm.array<3 x i64> : (i64) -> !llvm.ptr
           llvm.intr.vastart %list : !llvm.ptr
           %total = scf.for %i = %zero to %count step %one iter_args(%total = %zero) -> i64 : i64 {{
             %n = llvm.va_arg %list : (!llvm.ptr) -> i64
             %x = llvm.va_arg %list : (!llvm.ptr) -> f64
             %whole = llvm.fptosi %x : f64 to i64
             %both = llvm.add %n, %whole : i64
             %next = llvm.add %total, %both : i64
             scf.yield %next : i64
           }}
           llvm.return %total : i64
         }}
         llvm.func @f(%n: i64) -> i64 {{
           %ten = llvm.mlir.constant(10) : i64
           %x = llvm.mlir.constant(100.5 : f64) : f64
           %r = llvm.call @sum(%ten, {values}) vararg(!llvm.func<i64 (i64, ...)>) : (i64, {types}) -> i64
           llvm.return %r : i64
         }}"
    );
    assert_eq!(call(&text, 7), 1070);
}

#[test]
fn each_alloca_in_a_loop_is_new_memory() {
    let text = "llvm.func @f(%n: i64) -> i64 {
      %zero = llvm.mlir.constant(0) : i64
      %one = llvm.mlir.constant(1) : i64
      %first = llvm.alloca %n x i64 {alignment = 256} : (i64) -> !llvm.ptr
      %address = llvm.ptrtoint %first : !llvm.ptr to i8
      %misalignment = llvm.zext %address : i8 to i64
      llvm.store %misalignment, %first : i64, !llvm.ptr
      %last = scf.for %i = %zero to %n step %one iter_args(%old = %first) -> !llvm.ptr : i64 {
        %new = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
        llvm.store %i, %new : i64, !llvm.ptr
        %before = llvm.load %old : !llvm.ptr -> i64
        %sum = llvm.add %before, %i : i64
        llvm.store %sum, %new : i64, !llvm.ptr
        scf.yield %new : !llvm.ptr
      }
      %r = llvm.load %last : !llvm.ptr -> i64
      llvm.return %r : i64
    }";
    assert_eq!(call(text, 10), 45);
}

#[test]
fn globals_hold_addresses_and_what_is_computed_from_them() {
    let text = "llvm.mlir.global private constant @numbers(dense<[5, 6, 7]> : tensor<3xi24>) : !llvm.array<3 x i24>
    llvm.mlir.global private constant @both() : !llvm.struct<packed (i32, ptr)> {
      %start = llvm.mlir.addressof @numbers : !llvm.ptr
      %last = llvm.getelementptr %start[2] : (!llvm.ptr) -> !llvm.ptr, i24
      %from = llvm.ptrtoint %start : !llvm.ptr to i32
      %to = llvm.ptrtoint %last : !llvm.ptr to i32
      %distance = llvm.sub %to, %from : i32
      %0 = llvm.mlir.undef : !llvm.struct<packed (i32, ptr)>
      %1 = llvm.insertvalue %distance, %0[0] : !llvm.struct<packed (i32, ptr)>
      %2 = llvm.insertvalue %last, %1[1] : !llvm.struct<packed (i32, ptr)>
      llvm.return %2 : !llvm.struct<packed (i32, ptr)>
    }
    llvm.func @f(%n: i64) -> i64 {
      %address = llvm.mlir.addressof @both : !llvm.ptr
      %both = llvm.load %address : !llvm.ptr -> !llvm.struct<packed (i32, ptr)>
      %distance = llvm.extractvalue %both[0] : !llvm.struct<packed (i32, ptr)>
      %last = llvm.extractvalue %both[1] : !llvm.struct<packed (i32, ptr)>
      %seven = llvm.load %last : !llvm.ptr -> i24
      %a = llvm.zext %distance : i32 to i64
      %b = llvm.zext %seven : i24 to i64
      %r = llvm.mul %a, %b : i64
      llvm.return %r : i64
    }";
    assert_eq!(call(text, 0), 56);
}

#[test]
fn an_insertion_into_a_computed_part_of_a_global_is_kept() {
    let (pair, outer) = ("!llvm.array<2 x i64>", "!llvm.array<1 x array<2 x i64>>");
    for (index, sum) in [(0, 42), (1, 41)] {
        let text = format!(
            "llvm.mlir.global private constant @g() : {outer} {{
               %known = llvm.mlir.constant(dense<[1, 2]> : tensor<2xi64>) : {pair}
               %yes = llvm.mlir.constant(true) : i1
               %computed = llvm.select %yes, %known, %known : i1, {pair}
               %forty = llvm.mlir.constant(40) : i64
               %0 = llvm.mlir.undef : {outer}
               %1 = llvm.insertvalue %computed, %0[0] : {outer}
               %2 = llvm.insertvalue %forty, %1[0, {index}] : {outer}
               llvm.return %2 : {outer}
             }}
             llvm.func @f(%n: i64) -> i64 {{
               %address = llvm.mlir.addressof @g : !llvm.ptr
               %both = llvm.load %address : !llvm.ptr -> vector<2xi64>
               %sum = \"llvm.intr.vector.reduce.add\"(%both) : (vector<2xi64>) -> i64
               llvm.return %sum : i64
             }}"
        );
        assert_eq!(call(&text, 0), sum);
    }
}

#[test]
fn aliases_add_up_their_offsets_in_any_order() {
    let alias = |name: &str, of: &str| {
        format!(
            "llvm.mlir.alias private @{name} : i64 {{
               %start = llvm.mlir.addressof @{of} : !llvm.ptr
               %next = llvm.getelementptr %start[1] : (!llvm.ptr) -> !llvm.ptr, i64
               llvm.return %next : !llvm.ptr
             }}"
        )
    };
    let rest =
        "llvm.mlir.global private @all(dense<[5, 6, 7, 8]> : tensor<4xi64>) : !llvm.array<4 x i64>
    llvm.func @f(%n: i64) -> i64 {
      %address = llvm.mlir.addressof @c : !llvm.ptr
      %r = llvm.load %address : !llvm.ptr -> i64
      llvm.return %r : i64
    }";
    let chain = [alias("b", "a"), alias("c", "b"), alias("a", "all")].concat();
    assert_eq!(call(&(chain + rest), 0), 8);
    let cycle = [alias("b", "c"), alias("c", "b")].concat();
    let error = compile(Jit::new(), &(cycle + rest)).unwrap_err().to_string();
    assert!(error.contains("the address of @c"), "{error}");
}

#[test]
fn only_whole_bytes_are_swapped() {
    let text = "llvm.func @f(%x: i5) { %y = llvm.intr.bswap(%x) : (i5) -> i5  llvm.return }";
    let error = compile(Jit::new(), text).unwrap_err().to_string();
    assert!(error.contains("'llvm.intr.bswap' op needs"), "{error}");
}

#[test]
fn host_closures_are_called_between_constructors_and_destructors() {
    let text = "llvm.func @note(i8)
    llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
    llvm.mlir.global_dtors dtors = [@end], priorities = [0 : i32], data = [#llvm.zero]
    llvm.func @start() { %n = llvm.mlir.constant(-1 : i8) : i8  llvm.call @note(%n) : (i8) -> ()  llvm.return }
    llvm.func @end() { %n = llvm.mlir.constant(9 : i8) : i8  llvm.call @note(%n) : (i8) -> ()  llvm.return }
    llvm.func @f(%n: i8) { llvm.call @note(%n) : (i8) -> ()  llvm.return }";
    let notes = Arc::new(Mutex::new(Vec::new()));
    let shared = notes.clone();
    let note = move |number: i8| shared.lock().unwrap().push(i32::from(number));
    let program = compile(Jit::new().with_function("note", note), text).unwrap();
    // SAFETY: the function only calls the closure.
    unsafe { program.function::<(i8,), ()>("f").unwrap().call((5,)) };
    let wrong = program.function::<(f32,), ()>("f").unwrap_err().to_string();
    assert!(wrong.contains("@f is 'void (i8)', not 'void (f32)'"), "{wrong}");
    drop(program);
    assert_eq!(*notes.lock().unwrap(), [-1, 5, 9]);

    let error = compile(Jit::new().with_function("note", |x: f64| x), text).unwrap_err();
    assert!(
        error.to_string().contains("but the host's function is 'f64 (f64)'")
            && !error.is_unsupported()
    );
}

#[test]
fn a_type_that_cranelift_lacks_is_left_to_llvm() {
    let error = compile(Jit::new(), "llvm.func @f(%x: f80) { llvm.return }").unwrap_err();
    assert!(
        error.is_unsupported() && error.to_string().contains("values of type 'f80'"),
        "{error}"
    );
}

#[cfg(all(target_arch = "x86_64", unix))]
#[test]
fn an_argument_takes_the_register_that_an_i128_leaves() {
    let text = "llvm.func @sixth(%a: i64, %b: i64, %c: i64, %d: i64, %e: i64, %f: i64) -> i64 {
                  llvm.return %f : i64
                }
                llvm.func @named(%a: i64, %b: i64, %c: i64, %d: i64, %e: i64, %wide: i128, %f: i64) -> i64 {
                  %low = llvm.trunc %wide : i128 to i64
                  %difference = llvm.sub %low, %f : i64
                  llvm.return %difference : i64
                }
                llvm.func @f(%n: i64) -> i64 {
                  %z = llvm.mlir.constant(0) : i64
                  %wide = llvm.mlir.constant(100 : i128) : i128
                  %sixth = llvm.mlir.addressof @sixth : !llvm.ptr
                  %x = llvm.call %sixth(%z, %z, %z, %z, %z, %wide, %n)
                    : !llvm.ptr, (i64, i64, i64, i64, i64, i128, i64) -> i64
                  %y = llvm.call @named(%z, %z, %z, %z, %z, %wide, %x)
                    : (i64, i64, i64, i64, i64, i128, i64) -> i64
                  llvm.return %y : i64
                }";
    assert_eq!(call(text, 7), 93);
}

#[cfg(all(target_arch = "x86_64", unix))]
#[test]
fn a_short_vector_is_passed_in_one_register() {
    let text =
        "llvm.func @same(%v: vector<4xi32>) -> vector<4xi32> { llvm.return %v : vector<4xi32> }
                llvm.func @f(%at: i64) -> i64 {
                  %v = llvm.mlir.constant(dense<[5, 6, 7]> : vector<3xi32>) : vector<3xi32>
                  %same = llvm.mlir.addressof @same : !llvm.ptr
                  %w = llvm.call %same(%v) : !llvm.ptr, (vector<3xi32>) -> vector<3xi32>
                  %lane = llvm.extractelement %w[%at : i64] : vector<3xi32>
                  %wide = llvm.zext %lane : i32 to i64
                  llvm.return %wide : i64
                }";
    assert_eq!([0, 1, 2].map(|at| call(text, at)), [5, 6, 7]);
}

#[test]
fn stated_alignments_are_kept_or_left_to_llvm() {
    let text = "llvm.func @first() { llvm.return }
                llvm.func @f(%n: i64) -> i64 attributes {alignment = 256} {
                  %own = llvm.mlir.addressof @f : !llvm.ptr
                  %address = llvm.ptrtoint %own : !llvm.ptr to i64
                  llvm.return %address : i64
                }";
    assert_eq!(call(text, 0) % 256, 0);
    let text = "llvm.func @f(%p: !llvm.ptr {llvm.byval = i64, llvm.align = 16}) { llvm.return }";
    assert!(compile(Jit::new(), text).unwrap_err().is_unsupported());
}
