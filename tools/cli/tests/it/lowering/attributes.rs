//! Attributes that have to reach LLVM.

use crate::xrcf;

#[track_caller]
fn compiles_to(text: &str, parts: &[&str]) {
    let compiled = xrcf("compile", text).succeeds();
    for part in parts {
        assert!(compiled.contains(part), "no `{part}` in {compiled}");
    }
}

#[test]
fn a_call_has_the_convention_of_its_callee() {
    let callee = "func.func private @fast() attributes {CConv = #llvm.cconv<fastcc>}";
    let caller = "func.func @f() { call @fast() : () -> ()  return }";
    for text in [[callee, caller], [caller, callee]] {
        compiles_to(&text.join("\n"), &["call fastcc void @fast()"]);
    }
    let taken = "func.func @f() { %f = constant @fast : () -> ()  return }";
    xrcf("compile", [callee, taken].join("\n")).fails(1, "the calling convention of @fast");
}

#[test]
fn a_c_twin_has_the_attributes_of_its_function() {
    compiles_to(
        "func.func private @pair(i8 {llvm.signext}) -> (i8, i8) attributes {llvm.emit_c_interface}
         func.func @same(%x: i8 {llvm.zeroext}) -> (i8 {llvm.signext})
             attributes {llvm.emit_c_interface, CConv = #llvm.cconv<fastcc>, no_unwind} {
           return %x : i8
         }",
        &[
            "declare void @_mlir_ciface_pair(ptr, i8 signext)",
            "define signext i8 @_mlir_ciface_same(i8 zeroext %v0) #0",
            "call fastcc signext i8 @same(i8 zeroext %v0)",
        ],
    );
}

#[test]
fn loops_keep_their_annotations() {
    compiles_to(
        "func.func @f(%n: index, %again: i1) {
           scf.for %i = %n to %n step %n {} {loop_annotation = #llvm.loop_annotation<unroll = <count = 4>>}
           scf.while : () -> () { scf.condition(%again) } do { scf.yield }
             attributes {llvm.loop_annotation = #llvm.loop_annotation<unroll = <count = 2>>}
           return
         }",
        &["unroll.count\", i32 4", "unroll.count\", i32 2"],
    );
}

#[test]
fn parallel_loops_keep_their_annotations() {
    for header in [
        "scf.forall (%i, %j) in (%n, %n)",
        "scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n)",
        "affine.parallel (%i, %j) = (0, 0) to (%n, %n)",
    ] {
        let text = format!(
            "func.func @f(%n: index) {{
               {header} {{}} {{loop_annotation = #llvm.loop_annotation<unroll = <count = 4>>}}
               return
             }}"
        );
        compiles_to(&text, &["unroll.count\", i32 4"]);
        assert!(
            xrcf("opt --scf-forall-to-parallel", &text).succeeds().contains("{loop_annotation")
        );
    }
}

#[test]
fn a_shader_loop_keeps_its_hint() {
    let text =
        "shader.func @main() { shader.loop for unroll body { shader.break }  shader.return }";
    let lowered = xrcf("opt --lower-shader", text).succeeds();
    compiles_to(&lowered, &["llvm.loop.unroll.full"]);
}

#[test]
#[ignore = "needs LLVM"]
fn bf16_links_and_rounds_once() {
    // Each is the bits of an `f64` and of the nearest `bf16`: ties, just past a tie, and a NaN.
    let cases: [(u64, u16); 5] = [
        (0x3FF0_1000_0000_0000, 0x3F80),
        (0x3FF0_3000_0000_0000, 0x3F82),
        (0x3FF0_1000_0000_0001, 0x3F81),
        (0xFFEF_FFFF_FFFF_FFFF, 0xFF80),
        (0x7FF8_0000_0000_0000, 0x7FC0),
    ];
    let check = |(n, (wide, narrow)): (usize, &(u64, u16))| {
        format!(
            "%x{n} = arith.constant {wide:#X} : f64  %y{n} = arith.constant {narrow:#X} : i16
             call @check(%x{n}, %y{n}) : (f64, i16) -> ()\n"
        )
    };
    let checks: String = cases.iter().enumerate().map(check).collect();
    let text = format!(
        "func.func @check(%x: f64, %wanted: i16) {{
           %narrow = arith.truncf %x : f64 to bf16
           %same = arith.maximumf %narrow, %narrow : bf16
           %bits = arith.bitcast %same : bf16 to i16
           %holds = arith.cmpi eq, %bits, %wanted : i16
           cf.assert %holds, \"wrong\"
           return
         }}
         func.func @main() {{ {checks} return }}"
    );
    xrcf("run --with clang-22", text).succeeds();
}

#[test]
#[ignore = "needs LLVM"]
fn bf16_links_after_llvm_has_optimised_it() {
    let text = "func.func @f(%a: bf16, %b: bf16) -> f64 attributes {no_inline} {
          %least = arith.minimumf %a, %b : bf16
          %whole = math.floor %least : bf16
          %wide = arith.extf %whole : bf16 to f64
          return %wide : f64
        }
        func.func @main() {
          %a = arith.constant 4.5 : bf16  %b = arith.constant -2.5 : bf16
          %result = call @f(%a, %b) : (bf16, bf16) -> f64
          vector.print %result : f64
          return
        }";
    assert_eq!(xrcf("run -O1 --with clang-22", text).succeeds(), "-3\n");
}

#[test]
fn an_index_cast_of_a_memref_is_refused() {
    let text = "func.func @f(%m: memref<4xi16>) -> memref<4xindex> {
          %cast = arith.index_cast %m : memref<4xi16> to memref<4xindex>
          return %cast : memref<4xindex>
        }";
    let ran = xrcf("compile", text);
    assert!(ran.status == 1 && ran.stderr.contains("cannot be lowered on a memref"), "{ran:#?}");
}

#[test]
fn a_long_integer_rounds_to_bf16_once() {
    // Each of the first four is one away from a tie, in a bit that an `f64` lacks.
    let (tie, long_tie) = (257_i128 << 52, 259_i128 << 110);
    let cases = [
        ("sitofp", "i64", tie + 1, 0x5D81),
        ("sitofp", "i64", -tie - 1, 0xDD81),
        ("uitofp", "i64", (257 << 55) + 1, 0x5F01),
        ("sitofp", "i128", long_tie - 1, 0x7A81),
        ("sitofp", "i64", tie, 0x5D80),
        ("sitofp", "i64", -3, 0xC040),
    ];
    for (cast, ty, number, bits) in cases {
        let text = format!(
            "func.func @convert(%x: {ty}) -> i16 {{
               %narrow = arith.{cast} %x : {ty} to bf16
               %bits = arith.bitcast %narrow : bf16 to i16
               return %bits : i16
             }}
             func.func @main() {{
               %x = arith.constant {number} : {ty}
               %wanted = arith.constant {bits} : i16
               %bits = call @convert(%x) : ({ty}) -> i16
               %holds = arith.cmpi eq, %bits, %wanted : i16
               cf.assert %holds, \"{cast} {number}\"
               return
             }}"
        );
        xrcf("run", text).succeeds();
    }
}

#[test]
fn an_atomic_update_of_bf16_computes_in_f32() {
    let text = "func.func @f(%m: memref<bf16>, %x: bf16) -> bf16 {
        %old = memref.atomic_rmw addf %x, %m[] : (bf16, memref<bf16>) -> bf16
        return %old : bf16
    }";
    let compiled = xrcf("compile", text).succeeds();
    assert!(compiled.contains("fadd float") && !compiled.contains("fptrunc"), "{compiled}");
}

#[test]
fn a_flag_passes_memrefs_as_bare_pointers() {
    let text = "func.func @f(%m: memref<4xf32>) -> memref<4xf32> { return %m : memref<4xf32> }";
    let compiled = xrcf("compile --use-bare-ptr-memref-call-conv", text).succeeds();
    assert!(compiled.contains("define ptr @f(ptr %v0)"), "{compiled}");
}
