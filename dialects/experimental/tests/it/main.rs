//! `experimental.printf`: its syntax and its lowering.

use xrcf_core::prelude::*;
use xrcf_core::{Diagnostics, Parsed, Source, parse_source};
use xrcf_experimental::{ConvertExperimentalToMlir, Experimental};

fn after(pipeline: Pipeline, text: &str) -> Result<Parsed, Diagnostics> {
    let cx = Context::new(xrcf_to_llvm::registry().with::<Experimental>());
    let mut parsed = parse_source(Source::new("in.mlir", text), &cx)?;
    pipeline.run(&mut parsed.ir, parsed.root)?;
    xrcf_core::verify::verify(&parsed.ir, parsed.root)?;
    Ok(parsed)
}

/// The IR after `pipeline`, or the errors.
fn shown(pipeline: Pipeline, text: &str) -> String {
    match after(pipeline, text) {
        Ok(Parsed { ir, root, .. }) => root.display(&ir).to_string(),
        Err(errors) => errors.to_string(),
    }
}

fn lowering() -> Pipeline {
    Pipeline::new().with(ConvertExperimentalToMlir::default())
}

#[test]
fn the_examples_hold() {
    xrcf_core::reference::assert_examples::<Experimental>(
        Registry::new().with::<xrcf_func::Func>(),
    );
}

#[test]
fn types_are_written_only_for_values_from_further_down() {
    let text = r#"module {
  func.func @f(%arg0: i8) {
    cf.br ^bb2
  ^bb1:  // pred: ^bb2
    experimental.printf("%d %d", %arg0, %0) {my.note} : i8, i8
    return
  ^bb2:  // pred: ^bb0
    %0 = arith.addi %arg0, %arg0 : i8
    scf.execute_region {
      experimental.printf("%d %d", %arg0, %0)
      scf.yield
    }
    cf.br ^bb1
  }
}"#;
    assert_eq!(shown(Pipeline::new(), text).trim(), text);
    assert_eq!(
        shown(Pipeline::new(), &text.replace(" : i8, i8", "")),
        "in.mlir:5:41: error: the type of `%0` is not known, since it is not defined further up"
    );
}

#[test]
fn the_format_stays_data_whatever_its_bytes() {
    let format: String = (0..=255).map(|byte| format!("\\{byte:02X}")).collect();
    let text = format!("func.func @f() {{ experimental.printf(\"{format}\") return }}");
    let Parsed { ir, root, .. } = after(lowering(), &shown(Pipeline::new(), &text)).unwrap();
    let global = root.walk(&ir).find_map(|op| op.get::<xrcf_llvm::GlobalOp>(&ir)).unwrap();
    let bytes = global.value(&ir).unwrap().as_name(&ir).unwrap().as_bytes(&ir);
    assert_eq!(bytes, (0..=255).chain([0]).collect::<Vec<u8>>());
}

#[test]
fn values_are_promoted_as_in_c() {
    let text = r#"func.func @f(%a: i1, %b: i8, %c: i32, %d: i40, %e: index, %f: f32, %g: !llvm.ptr) {
        experimental.printf("", %a, %b, %c, %d, %e, %f, %g)
        return
    }"#;
    for pipeline in [lowering(), xrcf_to_llvm::pipeline()] {
        let lowered = shown(pipeline, text);
        assert!(
            lowered.contains("(!llvm.ptr, i32, i32, i32, i64, i64, f64, !llvm.ptr)"),
            "{lowered}"
        );
    }
    let wide = shown(Pipeline::new(), &text.replace("i40", "i65"));
    assert!(wide.starts_with("in.mlir:2:9: error: ") && wide.contains("'i65'"), "{wide}");
}

#[test]
fn printf_is_declared_once_and_no_name_is_taken_over() {
    let text = r#"func.func @printf.format() {
        experimental.printf("one")
        experimental.printf("two")
        return
    }"#;
    let lowered = shown(lowering(), text);
    assert_eq!(
        ["llvm.func @printf(", "llvm.mlir.global"].map(|it| lowered.matches(it).count()),
        [1, 2]
    );
    let clash = shown(lowering(), &text.replace("printf.format", "printf"));
    assert!(clash.starts_with("in.mlir:2:9: error: `@printf` has to be an 'llvm.func'"), "{clash}");
}
