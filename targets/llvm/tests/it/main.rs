//! Types at the edge of what can be lowered. The tests that run programs are with the `xrcf` command.

use xrcf_core::prelude::*;

/// A function of `arguments` and `body` after `passes`, or why they fail.
fn after(passes: Pipeline, arguments: &str, body: &str) -> Result<String, String> {
    let text = format!("func.func @f({arguments}) {{ {body}\n return }}");
    let cx = Context::new(xrcf_to_llvm::registry());
    let mut module = xrcf_core::parse_source(text.as_str(), &cx).unwrap();
    passes.run(&mut module.ir, module.root).map_err(|errors| errors.to_string())?;
    xrcf_core::verify::verify(&module.ir, module.root).unwrap();
    Ok(module.root.display(&module.ir).to_string())
}

#[test]
fn what_is_too_wide_or_unknown_to_llvm_is_an_error() {
    for (arguments, body, reason) in [
        ("%x: bf16", "arith.extf %x : bf16 to tf32", "LLVM cannot compute with 'tf32'"),
        ("%x: i8388608", "arith.mulsi_extended %x, %x : i8388608", "too wide for LLVM"),
        ("%x: i8388609", "", "at most 8388608 bits"),
        ("%x: memref<2xvector<2xi8388609>>", "", "at most 8388608 bits"),
        (&format!("%x: memref<{}i8>", "1x".repeat(513)), "", "up to the rank 512"),
        ("%x: i8", "arith.extsi %x : i8 to i8388609", "at most 8388608 bits"),
        ("%x: f32", "vector.broadcast %x : f32 to vector<40000000000xf32>", "fills more than"),
    ] {
        let passes = Pipeline::new().with(xrcf_to_llvm::ConvertToLlvm::default());
        let error = after(passes, arguments, body).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn long_integers_of_any_shape_become_bf16() {
    for (shape, is_widened) in [
        ("vector<", true),
        ("vector<2x2x", true),
        ("vector<[2]x", true),
        ("tensor<2x", true),
        ("tensor<?x", false),
    ] {
        let passes = Pipeline::new().with(xrcf_to_llvm::ExpandSmallFloats::default());
        let body = format!("arith.sitofp %x : {shape}i64> to {shape}bf16>");
        let text = after(passes, &format!("%x: {shape}i64>"), &body).unwrap();
        assert_eq!(text.contains("arith.truncf"), is_widened, "{text}");
    }
}

#[test]
fn the_runner_functions_include_the_one_that_llvm_calls_for_bf16() {
    for (ty, count) in [("bf16", 1), ("vector<2xbf16>", 1), ("f16", 0)] {
        let (argument, body) = (format!("%x: {ty}"), format!("arith.negf %x : {ty}"));
        let lowered = after(xrcf_to_llvm::pipeline(), &argument, &body).unwrap();
        assert!(!lowered.contains("__truncsfbf2"), "{lowered}");

        let define = xrcf_to_llvm::DefineRunnerFunctions::default;
        let passes = xrcf_to_llvm::pipeline().with(define()).with(define());
        let text = after(passes, &argument, &body).unwrap();
        assert_eq!(text.matches("llvm.func weak @__truncsfbf2").count(), count, "{text}");
    }
}

#[test]
fn a_landing_pad_stays_out_of_functions_without_a_personality() {
    let pad = "%0 = llvm.landingpad cleanup : i32";
    let text = format!(
        "func.func private @lands() {{ {pad}\n return }}
         llvm.func @f() {{ func.call @lands() : () -> ()\n llvm.return }}"
    );
    let cx = Context::new(xrcf_to_llvm::registry());
    let mut module = xrcf_core::parse_source(text.as_str(), &cx).unwrap();
    let inline = Pipeline::new().with(xrcf_core::transforms::Inliner::default());
    inline.run(&mut module.ir, module.root).unwrap();
    xrcf_core::verify::verify(&module.ir, module.root).unwrap();

    let error = after(xrcf_to_llvm::pipeline(), "", pad).unwrap_err();
    assert!(error.contains("without a `personality`") && !error.contains("was valid"), "{error}");
}
