//! Where bufferization allocates and copies. The tests of `xrcf-linalg` run what it gives.

mod unusual;

use xrcf_bufferization::*;
use xrcf_core::prelude::*;

/// `text` after a pipeline. `T` stands for a tensor type.
fn after(pipeline: &str, text: &str) -> Result<String, String> {
    let cx = Context::new(Registry::new().with::<Bufferization>().with::<unusual::Odd>());
    let text = text.replace('T', "tensor<8xi32>");
    let mut module = xrcf_core::parse_source(text.as_str(), &cx).unwrap();
    let pipeline = Pipeline::parse(cx.registry(), &format!("builtin.module({pipeline})")).unwrap();
    pipeline.run(&mut module.ir, module.root).map_err(|error| error.to_string())?;
    Ok(module.root.display(&module.ir).to_string())
}

const ONE_SHOT: &str = "one-shot-bufferize{bufferize-function-boundaries}";

/// How often the function with this `body` allocates and copies.
fn costs(body: &str) -> (usize, usize) {
    let text = format!(
        "func.func private @set(%t: T, %x: i32, %i: index) -> T {{
           %r = tensor.insert %x into %t[%i] : T
           return %r : T
         }}
         func.func @f(%t: T, %x: i32, %i: index, %c: i1) -> i32 {{ {body} }}"
    );
    let text = after(ONE_SHOT, &text).unwrap();
    (text.matches("memref.alloc").count(), text.matches("memref.copy").count())
}

fn reading(tensor: &str) -> String {
    format!("\n%e = tensor.extract {tensor}[%i] : T\n return %e : i32")
}

#[test]
fn the_documented_examples_hold() {
    xrcf_core::reference::assert_examples::<Bufferization>(Registry::new());
}

#[test]
fn a_write_is_copied_only_if_the_old_tensor_is_read_later() {
    for write in [
        "%u = tensor.insert %x into %t[%i] : T",
        "%u = call @set(%t, %x, %i) : (T, i32, index) -> T",
    ] {
        assert_eq!(costs(&(write.to_owned() + &reading("%u"))), (0, 0));
        assert_eq!(costs(&(write.to_owned() + &reading("%t"))), (1, 1));
    }
}

#[test]
fn a_constant_is_never_written() {
    let body = "%k = arith.constant dense<1> : T\n %u = tensor.insert %x into %k[%i] : T";
    assert_eq!(costs(&(body.to_owned() + &reading("%u"))), (1, 1));
}

#[test]
fn a_read_in_the_other_branch_is_no_conflict() {
    let body = "%u = scf.if %c -> T {
                  %v = tensor.insert %x into %t[%i] : T
                  scf.yield %v : T
                } else {
                  scf.yield %t : T
                }";
    assert_eq!(costs(&(body.to_owned() + &reading("%u"))), (0, 0));
}

#[test]
fn the_next_round_reads_a_tensor_from_outside_again() {
    let body = "%sum = scf.for %k = %i to %i step %i iter_args(%s = %x) -> i32 {
                  %v = tensor.insert %s into %t[%k] : T
                  %e = tensor.extract %v[%i] : T
                  scf.yield %e : i32
                }
                return %sum : i32";
    assert_eq!(costs(body), (1, 1));
}

#[test]
fn tiles_are_updated_in_place() {
    let tile = "%s = tensor.extract_slice %a[%k] [2] [1] : T to tensor<2xi32>
                %v = tensor.insert %x into %s[%i] : tensor<2xi32>";
    let sequential = format!(
        "%u = scf.for %k = %i to %i step %i iter_args(%a = %t) -> T {{ {tile}
           %b = tensor.insert_slice %v into %a[%k] [2] [1] : tensor<2xi32> into T
           scf.yield %b : T
         }}"
    );
    let parallel = format!(
        "%u = scf.forall (%k) = (0) to (8) step (2) shared_outs(%a = %t) -> T {{ {tile}
           scf.forall.in_parallel {{
             tensor.parallel_insert_slice %v into %a[%k] [2] [1] : tensor<2xi32> into T
           }}
         }}"
    );
    for body in [sequential, parallel] {
        assert_eq!(costs(&(body + &reading("%u"))), (0, 0));
    }
}

#[test]
fn a_loop_of_branches_works_in_place() {
    let body = "cf.br ^head(%t : T)
              ^head(%a: T):
                cf.cond_br %c, ^body, ^done
              ^body:
                %b = tensor.insert %x into %a[%i] : T
                cf.br ^head(%b : T)
              ^done:";
    assert_eq!(costs(&(body.to_owned() + &reading("%a"))), (0, 0));
}

#[test]
fn an_inserted_tensor_can_be_computed_in_its_place() {
    let text = "func.func @f(%t: T, %x: i32, %i: index) -> T {
                  %e = tensor.empty() : tensor<1xi32>
                  %v = tensor.insert %x into %e[%i] : tensor<1xi32>
                  %u = tensor.insert_slice %v into %t[3] [1] [1] : tensor<1xi32> into T
                  return %u : T
                }";
    assert!(after(ONE_SHOT, text).unwrap().contains("memref.alloc"));
    let text = after(&format!("eliminate-empty-tensors, {ONE_SHOT}"), text).unwrap();
    assert!(!text.contains("memref.alloc") && !text.contains("memref.copy"), "{text}");
}

#[test]
fn an_op_that_cannot_be_bufferized_is_named() {
    let text = "func.func @f(%t: T) -> T {\n %u = arith.addi %t, %t : T\n return %u : T }";
    assert!(
        after(ONE_SHOT, text).unwrap_err().contains("2:7: error: 'arith.addi' op works on tensors")
    );
    let kept =
        after("one-shot-bufferize{bufferize-function-boundaries allow-unknown-ops}", text).unwrap();
    assert!(
        kept.contains("bufferization.to_tensor") && kept.contains("bufferization.to_buffer"),
        "{kept}"
    );
}

#[test]
fn a_buffer_that_the_program_frees_is_left_alone() {
    let text = "func.func @f() {
                  %own = memref.alloc() : memref<2xi32>
                  %forgotten = memref.alloc() : memref<3xi32>
                  %manual = memref.alloc() {bufferization.manual_deallocation} : memref<4xi32>
                  memref.dealloc %own : memref<2xi32>
                  return
                }";
    let text = after("buffer-deallocation-pipeline", text).unwrap();
    let freed: Vec<&str> = text
        .lines()
        .filter(|it| it.contains("memref.dealloc"))
        .filter_map(|it| it.split(": ").nth(1))
        .collect();
    assert_eq!(freed, ["memref<2xi32>", "memref<3xi32>"]);
}

#[test]
fn a_borrowed_memref_is_copied_only_if_it_changes_before_the_last_read() {
    let borrow = "%m = memref.get_global @g : memref<8xi32>
        %b = bufferization.to_tensor %m restrict writable : memref<8xi32> to T
        %view = memref.cast %m : memref<8xi32> to memref<?xi32>\n";
    let allocations = |rest: &str| {
        let text = format!(
            "memref.global @g : memref<8xi32> = dense<1>
             func.func @f(%t: T, %x: i32, %i: index) -> i32 {{ {borrow}{rest} }}"
        );
        after(ONE_SHOT, &text).unwrap().matches("memref.alloc").count()
    };
    let put = |tensor| {
        format!(
            "bufferization.materialize_in_destination {tensor} in writable %m \
             : (T, memref<8xi32>) -> ()\n"
        )
    };
    for write in [put("%t"), "memref.store %x, %view[%i] : memref<?xi32>\n".into()] {
        assert_eq!(allocations(&(write.clone() + &reading("%b"))), 1);
        let early = format!("%e = tensor.extract %b[%i] : T\n{write}return %e : i32");
        assert_eq!(allocations(&early), 0);
    }
    let update = "%u = tensor.insert %x into %b[%i] : T\n".to_owned();
    assert_eq!(allocations(&(update + &put("%u") + &reading("%u"))), 0);
    let load = "%l = memref.load %view[%i] : memref<?xi32>".to_owned();
    assert_eq!(allocations(&(load + &reading("%b"))), 0);
}

#[test]
fn the_offsets_of_a_concatenation_do_not_overflow() {
    let (huge, any) = ("tensor<9223372036854775807xi8>", "tensor<?xi8>");
    let text = format!(
        "func.func @f(%huge: {huge}) -> {any} {{
           %t = tensor.cast %huge : {huge} to {any}
           %r = tensor.concat dim(0) %t, %t, %t : ({any}, {any}, {any}) -> {any}
           return %r : {any}
         }}"
    );
    assert!(after(ONE_SHOT, &text).unwrap().contains("arith.addi"));
}

#[test]
fn an_atomic_update_cannot_get_buffers() {
    let update = |body: &str| {
        let text = format!(
            "func.func @f(%m: memref<i32>, %t: T, %i: index) {{
               %outer = tensor.extract %t[%i] : T
               %r = memref.generic_atomic_rmw %m[] : memref<i32> {{
               ^update(%old: i32):
                 {body}
                 memref.atomic_yield %new : i32
               }}
               return
             }}"
        );
        after(ONE_SHOT, &text)
    };
    for body in [
        "%new = tensor.extract %t[%i] : T",
        "%u = tensor.splat %old : T\n %new = tensor.extract %u[%i] : T",
    ] {
        let error = update(body).unwrap_err();
        assert!(error.contains("'memref.generic_atomic_rmw' op holds ops on tensors"), "{error}");
    }
    update("%new = arith.addi %old, %outer : i32").unwrap();
}

#[test]
fn a_buffer_that_only_lives_across_blocks_is_freed_without_a_flag() {
    let text = "func.func @f(%c: i1, %x: i32) {
                  %m = memref.alloc() : memref<i32>
                  cf.br ^again
                ^again:
                  memref.store %x, %m[] : memref<i32>
                  cf.cond_br %c, ^again, ^done
                ^done:
                  return
                }";
    let text = after("buffer-deallocation-pipeline", text).unwrap();
    let lines = text.lines().map(|line| line.split("//").next().unwrap().trim());
    let wanted = "cf.br ^bb1 ^bb1: memref.store %arg1, %alloc[] : memref<i32> \
                  cf.cond_br %arg0, ^bb1, ^bb2 ^bb2: memref.dealloc %alloc : memref<i32> \
                  cf.br ^bb3 ^bb3: return";
    assert!(lines.collect::<Vec<_>>().join(" ").contains(wanted), "{text}");
}
