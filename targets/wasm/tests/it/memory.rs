//! Memrefs in linear memory.

use crate::{Program, translate};

#[track_caller]
fn prints_what_it_says(text: &str) {
    let wanted = text.lines().find_map(|line| line.strip_prefix("// Prints:")).unwrap();
    let wanted: Vec<i64> =
        wanted.split_whitespace().map(|number| number.parse().unwrap()).collect();
    let mut program = Program::new(text);
    let ended = program.call("main", &[]);
    assert_eq!((program.store.data(), ended), (&wanted, Some(Vec::new())));
}

#[test]
fn a_sieve_finds_the_primes() {
    prints_what_it_says(include_str!("../linked/memory/sieve.mlir"));
}

#[test]
fn views_storage_and_loops_work() {
    prints_what_it_says(include_str!("../linked/memory/views.mlir"));
    prints_what_it_says(include_str!("../linked/memory/storage.mlir"));
    prints_what_it_says(include_str!("../linked/memory/loops.mlir"));
}

#[test]
fn the_host_passes_an_array_and_freed_memory_is_used_again() {
    let mut program = Program::new(
        "func.func @at(%list: memref<?xi32, strided<[?], offset: ?>>, %i: index) -> i32 {
           %item = memref.load %list[%i] : memref<?xi32, strided<[?], offset: ?>>
           return %item : i32
         }",
    );
    let address = program.call(":allocate", &[200_000]).unwrap()[0];
    let memory = program.instance.get_memory(&program.store, "memory").unwrap();
    memory.write(&mut program.store, address as usize + 4 * 49_001, &77_i32.to_le_bytes()).unwrap();
    assert_eq!(program.call("at", &[address, address, 1, 50, 1000, 49]), Some(vec![77]));
    assert_ne!(program.call(":allocate", &[200_000]), Some(vec![address]));
    program.call(":free", &[address]).unwrap();
    assert_eq!(program.call(":allocate", &[150_000]), Some(vec![address]));
    assert_eq!(program.call(":allocate", &[1 << 40]), None);
}

#[test]
fn a_function_gives_its_stack_back_and_traps_when_that_is_full() {
    let mut program =
        Program::new("func.func @f(%n: index) { %m = memref.alloca(%n) : memref<?xi8> return }");
    assert!((0..3).all(|_| program.call("f", &[1 << 20]).is_some()));
    assert_eq!(program.call("f", &[(1 << 20) + 1]), None);
}

#[test]
fn what_memory_cannot_hold_is_an_error() {
    for (text, message) in [
        ("func.func private @f(memref<*xf32>)", "a memref needs a rank and strides"),
        ("func.func private @f(memref<4xf16>)", "uses the type 'f16'"),
        (
            "func.func @f() { %m = memref.alloc() : memref<65536x65536xi8> return }",
            "more than the 2 GiB",
        ),
        (
            "func.func @f(%t: memref<i32>, %n: index) { memref.dma_wait %t[], %n : memref<i32> return }",
            "no DMA",
        ),
        ("memref.global @elsewhere : memref<4xi8>", "cannot import memory"),
        ("func.func @memory(%m: memref<i8>) { return }", "a name that the module's memory needs"),
    ] {
        let error = translate(text).unwrap_err().to_string();
        assert!(error.contains("in.mlir:1:") && error.contains(message), "{error}");
    }
}
