//! Tests of the `linalg` dialect, and of the way from tensors to loops.

mod programs;

use xrcf_core::Parsed;
use xrcf_core::evaluate::Interpreter;
use xrcf_core::prelude::*;
use xrcf_linalg::Linalg;

/// `text` after these passes.
fn after(passes: &str, text: &str) -> Parsed {
    let mut registry = Registry::new().with::<Linalg>();
    xrcf_core::transforms::register(&mut registry);
    let cx = Context::new(registry);
    let mut module = xrcf_core::parse_source(text, &cx).unwrap();
    let pipeline = Pipeline::parse(cx.registry(), &format!("builtin.module({passes})")).unwrap();
    pipeline
        .run(&mut module.ir, module.root)
        .unwrap_or_else(|error| panic!("{error}\n{passes}\n{text}"));
    module
}

/// What `@main` prints after these passes. It must not leak, or touch memory that is not its own.
fn output(passes: &str, text: &str) -> Vec<i64> {
    let (module, mut printed) = (after(passes, text), Vec::new());
    let mut interpreter =
        Interpreter::new(&module.ir, module.root).with_runner_functions().with_output(&mut printed);
    interpreter.call("main", []).unwrap_or_else(|error| panic!("{error}\n{passes}\n{text}"));
    assert_eq!(interpreter.machine().memory().heap_buffers(), 0, "{passes}\n{text}");
    drop(interpreter);
    str::from_utf8(&printed).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

const OPTIMIZED: &str =
    "inline, loop-invariant-code-motion, cse, canonicalize, convert-elementwise-to-linalg,
                         linalg-fuse-elementwise-ops, eliminate-empty-tensors, lower-tensors";

/// MLIR's own steps, up to the loops.
const STEP_BY_STEP: &str = "convert-elementwise-to-linalg, linalg-generalize-named-ops,
    one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map},
    buffer-deallocation-pipeline, convert-bufferization-to-memref";

#[test]
fn the_documented_examples_hold() {
    xrcf_core::reference::assert_examples::<Linalg>(Registry::new());
}

#[test]
fn each_way_to_loops_gives_the_known_answers() {
    let functions = include_str!("answers.mlir");
    let (mut main, mut wanted) = (String::new(), Vec::<i64>::new());
    for (number, case) in functions.split("\n// ").skip(1).enumerate() {
        let lines: Vec<&str> = case.lines().collect();
        let (name, ty) = lines[1]
            .trim_start_matches("func.func ")
            .trim_end_matches(" {")
            .split_once("() -> ")
            .unwrap();
        wanted.extend(lines[0].split(' ').map(|it| it.parse::<i64>().unwrap()));
        let (count, flat) = (lines[0].split(' ').count(), format!("%flat{number}"));
        main += &format!(
            "%t{number} = func.call {name}() : () -> {ty}
             %s{number} = arith.constant dense<{count}> : tensor<1xindex>
             {flat} = tensor.reshape %t{number}(%s{number}) : ({ty}, tensor<1xindex>) -> tensor<?xi64>
             func.call @show({flat}) : (tensor<?xi64>) -> ()\n"
        );
    }
    let text = format!(
        "func.func private @printI64(i64)
         func.func private @printNewline()
         func.func private @show(%t: tensor<?xi64>) {{
           %zero = arith.constant 0 : index
           %one = arith.constant 1 : index
           %size = tensor.dim %t, %zero : tensor<?xi64>
           scf.for %i = %zero to %size step %one {{
             %x = tensor.extract %t[%i] : tensor<?xi64>
             func.call @printI64(%x) : (i64) -> ()
             func.call @printNewline() : () -> ()
           }}
           return
         }}
         func.func @main() {{ {main} return }}
         {functions}"
    );
    let others = ["affine-loops", "parallel-loops"]
        .map(|it| format!("{STEP_BY_STEP}, convert-linalg-to-{it}"));
    for passes in ["lower-tensors", OPTIMIZED, &others[0], &others[1]] {
        assert_eq!(output(passes, &text), wanted, "{passes}");
    }
}

/// The interpreter on tensors is the judge. `XRCF_PROGRAMS=5000` makes it a long run.
#[test]
fn buffers_give_what_tensors_give() {
    let count = std::env::var("XRCF_PROGRAMS").map_or(24, |count| count.parse().unwrap());
    for seed in 0..count {
        let text = programs::program(seed, seed % 4 != 0);
        let passes = match seed % 4 {
            0 => "convert-scf-to-cf, lower-tensors",
            1 => "lower-tensors",
            2 => OPTIMIZED,
            _ => &format!("{STEP_BY_STEP}, convert-linalg-to-loops"),
        };
        assert_eq!(
            output(passes, &text),
            output("symbol-dce", &text),
            "seed {seed}: {passes}\n{text}"
        );
    }
}

#[test]
fn a_chain_of_elementwise_ops_needs_one_buffer_or_one_loop() {
    let steps: String = (0..50)
        .map(|it| format!("%t{} = arith.mulf %t{it}, %t0 : tensor<?xf32>\n", it + 1))
        .collect();
    let text = format!(
        "func.func @f(%t0: tensor<?xf32>) -> tensor<?xf32> {{ {steps} return %t50 : tensor<?xf32> }}"
    );
    let count = |passes: &str, name: &str| {
        let module = after(passes, &text);
        module.root.walk(&module.ir).filter(|op| op.name(&module.ir) == name).count()
    };
    assert_eq!(
        [count("lower-tensors", "memref.alloc"), count("lower-tensors", "memref.copy")],
        [1, 0]
    );
    assert_eq!(count(OPTIMIZED, "scf.for"), 1);
}

#[test]
fn ops_whose_operands_do_not_fit_are_refused() {
    for (op, wanted) in [
        (
            "matmul ins(%a, %a : memref<2x3xf32>, memref<2x3xf32>) outs(%a : memref<2x3xf32>)",
            "needs size 3 in dimension 0 of operand 1",
        ),
        ("add ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>)", "needs 3 operands, but has 2"),
        (
            "exp ins(%n : memref<2xi8>) outs(%n : memref<2xi8>)",
            "has no arithmetic for elements of 'i8'",
        ),
        (
            "conv_1d ins(%n, %n : memref<2xi8>, memref<2xi8>) outs(%n : memref<2xi8>)",
            "needs size 3 in dimension 0 of operand 0",
        ),
        (
            "transpose ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>) permutation = [7, 0]",
            "needs a permutation",
        ),
        (
            "broadcast ins(%n : memref<2xi8>) outs(%n : memref<2xi8>) dimensions = [-1]",
            "different numbers below 1",
        ),
    ] {
        let text =
            format!("func.func @f(%a: memref<2x3xf32>, %n: memref<2xi8>) {{ linalg.{op} return }}");
        let error =
            xrcf_core::parse_source(text.as_str(), &Context::new(Registry::new().with::<Linalg>()))
                .map(drop);
        assert!(error.as_ref().unwrap_err().to_string().contains(wanted), "{error:?}");
    }
}

#[test]
fn a_named_op_with_another_payload_keeps_it_in_print() {
    let printed = |payload: &str| {
        let text = format!(
            r#"func.func @f(%m: memref<2xf32>) {{
              "linalg.add"(%m, %m, %m) <{{operandSegmentSizes = array<i32: 2, 1>}}> ({{
              ^bb0(%a: f32, %b: f32, %old: f32):
                %new = arith.{payload} : f32
                linalg.yield %new : f32
              }}) : (memref<2xf32>, memref<2xf32>, memref<2xf32>) -> ()
              return
            }}"#
        );
        let module = after("cse", &text);
        module.root.display(&module.ir).to_string()
    };
    assert!(printed("addf %a, %b").contains("linalg.add ins("));
    assert!(printed("mulf %a, %b").contains("arith.mulf"));
    assert!(printed("addf %a, %old").contains("arith.addf"));
}

#[test]
fn a_transpose_with_another_payload_keeps_it_in_print() {
    let printed = |yielded: &str| {
        let text = format!(
            r#"func.func @f(%m: memref<2xf32>, %n: memref<2xf32>) {{
              "linalg.transpose"(%m, %n) <{{permutation = array<i64: 0>}}> ({{
              ^bb0(%new: f32, %old: f32):
                linalg.yield {yielded} : f32
              }}) : (memref<2xf32>, memref<2xf32>) -> ()
              return
            }}"#
        );
        let module = after("cse", &text);
        module.root.display(&module.ir).to_string()
    };
    assert!(printed("%new").contains("linalg.transpose ins("));
    assert!(printed("%old").contains("linalg.yield"));
}

#[test]
fn a_padding_that_crops_stays_before_an_insertion() {
    let text = "func.func @f(%t: tensor<4xf32>, %space: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
      %filled = linalg.fill ins(%x : f32) outs(%space : tensor<8xf32>) -> tensor<8xf32>
      %cut = tensor.pad %t low[-1] high[0] { ^b(%i: index): tensor.yield %x : f32 }
        : tensor<4xf32> to tensor<3xf32>
      %r = tensor.insert_slice %cut into %filled[2] [3] [1] : tensor<3xf32> into tensor<8xf32>
      return %r : tensor<8xf32>
    }";
    let module = after("canonicalize", text);
    assert!(module.root.display(&module.ir).to_string().contains("tensor.pad"));
}

#[test]
fn an_index_does_not_sink_into_a_conditional() {
    let text = "func.func @f(%m: memref<4xindex>, %c: i1) {
      linalg.map outs(%m : memref<4xindex>) (%old: index) {
        %i = linalg.index 0 : index
        %new = scf.if %c -> index { scf.yield %i : index } else { scf.yield %old : index }
        linalg.yield %new : index
      }
      return
    }";
    let module = after("control-flow-sink", text);
    xrcf_core::verify::verify(&module.ir, module.root).unwrap();
}

/// A `@main` that prints the last element of `%r`, a tensor of two by two numbers.
fn printing_last(body: &str) -> String {
    let text = format!(
        "func.func private @printI64(i64)
         func.func @main() {{
           %one = arith.constant 1 : index
           %x = arith.constant 5 : i64
           %row = arith.constant dense<[1, 2]> : tensor<2xi64>
           %t = arith.constant dense<[[10, 20], [30, 40]]> : $T
           {body}
           %last = tensor.extract %r[%one, %one] : $T
           call @printI64(%last) : (i64) -> ()
           return
         }}"
    );
    text.replace("$T", "tensor<2x2xi64>")
}

#[test]
fn rewrites_respect_another_payload() {
    let adding = |name: &str, operands: &str, properties: &str, input: &str| {
        format!(
            r#""linalg.{name}"({operands}) <{{{properties}}}> ({{
               ^bb0(%new: i64, %old: i64):
                 %sum = arith.addi %new, %old : i64
                 linalg.yield %sum : i64
               }}) : ({input}, $T) -> $T"#
        )
    };
    let sizes = "operandSegmentSizes = array<i32: 1, 1>";
    let (same, turned) = ("permutation = array<i64: 0, 1>", "permutation = array<i64: 1, 0>");
    let spread = adding("broadcast", "%row, %t", "dimensions = array<i64: 0>", "tensor<2xi64>");
    let fill = "%a = linalg.fill ins(%x : i64) outs(%t : $T) -> $T";
    let turn = "%r = linalg.transpose ins(%a : $T) outs(%t : $T) permutation = [1, 0]";
    for (body, wanted) in [
        (format!("%r = {}", adding("fill", "%x, %t", sizes, "i64")), 45),
        (format!("%r = {}", adding("copy", "%t, %t", sizes, "$T")), 80),
        (format!("%r = {}", adding("transpose", "%t, %t", same, "$T")), 80),
        (format!("{fill} %r = {}", adding("copy", "%a, %t", sizes, "$T")), 45),
        (format!("{fill} %r = {}", adding("copy", "%t, %a", sizes, "$T")), 45),
        (format!("{fill} %r = {}", adding("transpose", "%a, %t", turned, "$T")), 45),
        (format!("%a = {} {turn}", adding("transpose", "%t, %t", turned, "$T")), 80),
        (format!("%a = {spread} {turn}"), 42),
    ] {
        assert_eq!(output("canonicalize", &printing_last(&body)), [wanted], "{body}");
    }
}

#[test]
fn only_read_only_buffers_of_one_tensor_are_merged() {
    let count = |flag: &str| {
        let buffer = format!("bufferization.to_buffer %t {flag} : tensor<2xi32> to memref<2xi32>");
        let text = format!(
            "func.func @f(%t: tensor<2xi32>) -> (memref<2xi32>, memref<2xi32>) {{
               %a = {buffer}  %b = {buffer}  %unused = {buffer}
               return %a, %b : memref<2xi32>, memref<2xi32>
             }}"
        );
        let module = after("cse", &text);
        module.root.display(&module.ir).to_string().matches("to_buffer").count()
    };
    assert_eq!([count(""), count("read_only")], [2, 1]);
}

#[test]
fn many_buffers_of_one_family_are_freed_by_code_of_linear_size() {
    let program = |count: usize| {
        let list = |item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<Vec<_>>();
        let types = list(&|_| "tensor<1xi64>".into()).join(", ");
        let splat = |name: &str, at| {
            format!(
                "%n{name}{at} = arith.constant {at} : i64\n%{name}{at} = tensor.splat %n{name}{at} : tensor<1xi64>"
            )
        };
        format!(
            "func.func private @printI64(i64)  func.func private @printNewline()
             func.func @main() {{
               %0 = arith.constant 0 : index  %1 = arith.constant 1 : index  %3 = arith.constant 3 : index
               {}
               %r:{count} = scf.for %i = %0 to %3 step %1 iter_args({}) -> ({types}) {{
                 {}
                 scf.yield {}, %new7 : {types} }}
               {}
               return }}",
            list(&|at| splat("t", at)).join("\n"),
            list(&|at| format!("%a{at} = %t{at}")).join(", "),
            splat("new", 7),
            list(&|at| format!("%a{}", at / 2))[1..].join(", "),
            list(&|at| format!("%e{at} = tensor.extract %r#{at}[%0] : tensor<1xi64>
                 call @printI64(%e{at}) : (i64) -> ()  call @printNewline() : () -> ()")).join("\n"),
        )
    };
    assert_eq!(output("lower-tensors", &program(40)), output("", &program(40)));
    let [small, large] = [100, 400].map(|count| {
        let Parsed { ir, root, .. } = after("lower-tensors", &program(count));
        root.walk(&ir).count()
    });
    assert!(large < 5 * small, "{small} ops, then {large}");
}
