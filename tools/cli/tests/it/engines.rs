//! The three engines of `run`, and object files.

use std::fs;

use crate::{Ran, command, feed, piped, xrcf};

const THREAD_LOCAL: &str = "llvm.mlir.global internal thread_local @t(7 : i32) : i32
    llvm.func @main() -> i32 {
      %address = llvm.mlir.addressof @t : !llvm.ptr
      %t = llvm.load %address : !llvm.ptr -> i32
      llvm.return %t : i32
    }";

fn without_llvm(flags: &str, text: &str) -> Ran {
    feed(command(&format!("run {flags}")).env("PATH", ""), text)
}

/// Each program prints the text beside it, but for the addresses of memrefs.
fn check_programs(run: impl Fn(&str) -> Ran) {
    for name in ["memory", "printing", "tensors", "vectors"] {
        let path = format!("{}/tests/it/programs/{name}", env!("CARGO_MANIFEST_DIR"));
        let [text, wanted] =
            ["mlir", "txt"].map(|it| fs::read_to_string(format!("{path}.{it}")).unwrap());
        let printed = run(&text).succeeds();
        let mut parts = printed.split("base@ = 0x");
        let first = parts.next().unwrap().to_owned();
        let rest =
            parts.map(|part| part.trim_start_matches(|digit: char| digit.is_ascii_hexdigit()));
        assert_eq!(rest.fold(first, |all, part| all + "base@ = ADDRESS" + part), wanted, "{name}");
    }
}

#[test]
fn programs_run_natively_and_in_the_interpreter() {
    for flags in ["", "-O1", "--engine=interpreter"] {
        check_programs(|text| without_llvm(flags, text));
    }
}

#[test]
#[ignore = "needs LLVM"]
fn programs_print_the_same_with_llvm() {
    check_programs(|text| xrcf("run --engine=llvm", text));
}

#[test]
fn any_function_can_be_the_entry_point() {
    let text = "func.func private @half() -> f32 { %c = arith.constant 0.5 : f32  return %c : f32 }
                func.func @main() -> i32 { %c = arith.constant -3 : i32  return %c : i32 }";
    for engine in ["--engine=native -O1", "--engine=interpreter"] {
        let run = |flags| without_llvm(&format!("{engine} {flags}"), text);
        assert_eq!(run("-e half").succeeds(), "5.000000e-01\n");
        assert_eq!(run("-entry-point-result=i32").succeeds(), "-3\n");
        assert_eq!(run("").status, 253);
        run("-entry-point-result=void").fails(1, "returns '(i32)', but");
    }
}

#[cfg(unix)]
#[test]
fn a_crash_is_the_programs() {
    for body in [
        "%p = llvm.mlir.zero : !llvm.ptr  llvm.store %p, %p : !llvm.ptr, !llvm.ptr",
        "llvm.call @main() : () -> ()",
    ] {
        let text = format!("llvm.func @main() {{ {body}  llvm.return }}");
        without_llvm("", &text).fails(1, "error: the program was stopped by signal");
    }
}

#[test]
fn what_cannot_be_compiled_or_linked_is_an_error_at_its_line() {
    let ran = without_llvm("", THREAD_LOCAL);
    ran.fails(1, "<stdin>:1:1: error: 'llvm.mlir.global' op needs thread-local storage");
    ran.fails(1, "apt install clang");
    let text =
        "\nfunc.func private @nowhere()\nfunc.func @main() { call @nowhere() : () -> ()  return }";
    without_llvm("", text)
        .fails(1, "<stdin>:2:1: error: 'llvm.func' op declares @nowhere, which no");
    without_llvm("--engine=interpreter", text)
        .fails(1, "<stdin>:3:21: error: 'func.call' op calls @nowhere");
    without_llvm("--shared-libs=missing.so", text).fails(1, "cannot load the library `missing.so`");
}

#[test]
#[ignore = "needs LLVM"]
fn llvm_takes_over_what_cranelift_cannot_compile() {
    assert_eq!(xrcf("run", THREAD_LOCAL).status, 7);
}

#[test]
fn the_interpreter_stops_at_a_wrong_use_of_memory() {
    for (ops, problem) in [
        ("%x = memref.load %m[%one] : memref<2xi8>", "reads uninitialised memory at [1]"),
        ("memref.store %byte, %m[%two] : memref<2xi8>", "is out of bounds at [2] of the shape [2]"),
        (
            "memref.dealloc %m : memref<2xi8>  memref.store %byte, %m[%one] : memref<2xi8>",
            "uses memory that has been freed",
        ),
        (
            "memref.dealloc %m : memref<2xi8>  memref.dealloc %m : memref<2xi8>",
            "frees memory that has been freed",
        ),
        (
            "%s = call @stack() : () -> memref<i8>  memref.store %byte, %s[] : memref<i8>",
            "uses memory that has been freed",
        ),
        (
            "%g = memref.get_global @g : memref<i8>  memref.store %byte, %g[] : memref<i8>",
            "writes to a constant",
        ),
        (
            "%t = tensor.empty() : tensor<i8>  %x = tensor.extract %t[] : tensor<i8>  vector.print %x : i8",
            "prints poison",
        ),
    ] {
        let text = format!(
            "memref.global constant @g : memref<i8> = dense<1>
             func.func @stack() -> memref<i8> {{ %s = memref.alloca() : memref<i8>  return %s : memref<i8> }}
             func.func @main() {{ %one = index.constant 1  %two = index.constant 2
               %byte = arith.constant 0 : i8  %m = memref.alloc() : memref<2xi8>
               {ops}
               return
             }}"
        );
        let ran = without_llvm("--engine=interpreter", &text);
        ran.fails(1, "<stdin>:5:");
        ran.fails(1, &format!("{problem}, which is undefined"));
    }
}

#[test]
fn the_interpreter_fills_a_tensor_in_place() {
    // Copying it in each round would take four million steps.
    let text = "func.func @main() {
      %zero = index.constant 0  %one = index.constant 1  %count = index.constant 2000
      %empty = tensor.empty(%count) : tensor<?xindex>
      %full = scf.for %i = %zero to %count step %one iter_args(%t = %empty) -> tensor<?xindex> {
        %later = index.cmp sgt(%i, %zero)
        %next = scf.if %later -> tensor<?xindex> {
          %u = tensor.insert %i into %t[%i] : tensor<?xindex>
          scf.yield %u : tensor<?xindex>
        } else {
          scf.yield %t : tensor<?xindex>
        }
        scf.yield %next : tensor<?xindex>
      }
      %x = tensor.extract %full[%one] : tensor<?xindex>
      vector.print %x : index
      return
    }";
    assert_eq!(without_llvm("--engine=interpreter --max-steps=30000", text).succeeds(), "1\n");
    without_llvm("--engine=interpreter --max-steps=3000", text).fails(1, "the limit of 3000 steps");
    without_llvm("--max-steps=3000", text).fails(2, "needs `--engine=interpreter`");
}

#[test]
fn a_leak_of_tiny_buffers_reaches_the_limit_on_memory() {
    let run = |free: &str| {
        let text = format!(
            "func.func @main() {{
               cf.br ^again
             ^again:
               %m = memref.alloc() : memref<i8>  {free}
               cf.br ^again }}"
        );
        without_llvm("--engine=interpreter --max-steps=3000 --max-memory=10000", &text)
    };
    run("").fails(1, "the limit of 10000 bytes of memory");
    run("memref.dealloc %m : memref<i8>").fails(1, "the limit of 3000 steps");
}

/// Rust needs `cc` to link, so it is there.
#[cfg(target_os = "linux")]
#[test]
fn cc_links_an_object_file_and_a_library_supplies_functions() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder =
        |mut command: std::process::Command, text: &str| feed(command.current_dir(&folder), text);
    let cc = |words: &str| {
        let mut cc = piped("cc");
        cc.args(words.split(' '));
        in_folder(cc, "").succeeds();
    };
    in_folder(command("compile --emit=obj -o fib.o"), include_str!("../linked/examples/fib.mlir"))
        .succeeds();
    cc("fib.o -o fib");
    assert!(
        feed(&mut piped(folder.path().join("fib").to_str().unwrap()), "")
            .succeeds()
            .ends_with("\n2584\n4181\n")
    );

    cc("-shared fib.o -o libfib.so");
    let text = "func.func private @fib(i64) -> i64
      func.func @main() -> i64 { %n = arith.constant 10 : i64  %f = call @fib(%n) : (i64) -> i64  return %f : i64 }";
    assert_eq!(in_folder(command("run --shared-libs=libfib.so"), text).status, 55);
}

#[test]
fn the_interpreter_refuses_what_it_cannot_honour() {
    let interpret = |flags, text| without_llvm(&format!("--engine=interpreter {flags}"), text);
    let main = "func.func @main() { return }";
    interpret("-O0", main).succeeds();
    for (flags, named) in [
        ("-O1", "`-O`"),
        ("-g", "`-g`"),
        ("--fast-math", "`--fast-math`"),
        ("--target-cpu=native", "`--target-cpu`"),
        ("--shared-libs=a.so", "`--shared-libs`"),
        ("-- word", "the words after `--`"),
    ] {
        interpret(flags, main).fails(2, named);
    }
    interpret("", "func.func @main(%count: i32) { return }").fails(1, "has parameters");
}

#[test]
fn an_index_that_breaks_a_promise_is_poison_in_the_interpreter() {
    for op in [
        "affine.apply affine_map<(d0) -> ((d0 * 4) floordiv 3)>(%x)",
        "affine.linearize_index disjoint [%x, %x] by (4) : index",
    ] {
        let text = format!(
            "func.func @main() {{ %x = arith.constant 0x4000000000000000 : index
               %y = {op}  vector.print %y : index  return }}"
        );
        without_llvm("--engine=interpreter", &text).fails(1, "poison");
    }
}

#[test]
fn types_that_llvm_refuses_are_no_panic_in_the_native_engine() {
    for op in [
        "llvm.intr.get.active.lane.mask %a, %b : i128, i8 to i1",
        "llvm.addrspacecast %p : !llvm.ptr to vector<4x!llvm.ptr>",
    ] {
        let text =
            format!("llvm.func @f(%a: i128, %b: i8, %p: !llvm.ptr) {{ %0 = {op}  llvm.return }}");
        xrcf("compile --emit=obj -o /dev/null", text).fails(1, "a meaning for these types");
    }
}

#[test]
fn a_read_gives_its_padding_where_only_its_own_mask_is_off() {
    let text = "func.func @main() { %0 = index.constant 0  %pad = arith.constant 7 : i32
        %m = memref.alloca() : memref<2xi32>  %nine = arith.constant dense<9> : vector<2xi32>
        %own = arith.constant dense<false> : vector<2xi1>  %outer = vector.constant_mask [1] : vector<2xi1>
        %r = vector.mask %outer, %nine {
          vector.transfer_read %m[%0], %pad, %own : memref<2xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
        vector.print %r : vector<2xi32>  return }";
    for flags in ["", "--engine=interpreter"] {
        assert_eq!(without_llvm(flags, text).succeeds(), "( 7, 9 )\n");
    }
}
