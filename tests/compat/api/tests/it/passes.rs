//! Rules, drivers and pipelines.

use xrcf_compat::arithmetic::{MaxOp, SubOp};
use xrcf_compat::passes::{Simplify, Tag};
use xrcf_core::pass::{PassManager, Timing};
use xrcf_core::transforms::{Canonicalizer, Cse, Inliner, SymbolDce, inline_call};
use xrcf_to_llvm::LowerToLlvm;

use super::*;

/// What `pass` makes of `ops`, whose result `%r` of type `ty` is used.
#[track_caller]
fn simplified(pass: impl Pass, ty: &str, ops: &str) -> String {
    let ops = format!(r#"{ops} kit.note "r"(%r : T)"#).replace('T', ty);
    let mut parsed = parse(&in_function(ty, &ops));
    Pipeline::new().with(pass).run(&mut parsed.ir, parsed.root).unwrap();
    body(&parsed).replace(r#"kit.note "r""#, "use").replace(&format!(" : {ty}"), "")
}

#[test]
fn every_rule_applies() {
    for (ty, before, after) in [
        ("i32", "%k = kit.const 0 : T %r = kit.add %k, %arg0 : T", "use(%arg0)"),
        ("f32", "%k = kit.const -0.0 : T %r = kit.add %arg0, %k : T", "use(%arg0)"),
        ("i32", "%r = kit.sub %arg0, %arg0 : T", "%0 = kit.const 0 use(%0)"),
        ("i1", "%k = kit.const true %r = kit.max %arg0, %k : T", "%0 = kit.const true use(%0)"),
        ("i32", "%k = kit.const 1 : T %r, %m = kit.divrem %arg0, %k : T", "use(%arg0)"),
        ("i32", "%s = kit.sub %arg0, %arg1 : T %r = kit.add %arg1, %s : T", "use(%arg0)"),
        (
            "i32",
            "%k = kit.const 2 : T %s = kit.add %arg0, %k : T %r = kit.add %s, %k : T",
            "%0 = kit.const 4 %1 = kit.add %arg0, %0 use(%1)",
        ),
        (
            "i32",
            "%m = kit.max %arg0, %arg1 : T %r = kit.max %m, %arg0 : T",
            "%0 = kit.max %arg0, %arg1 use(%0)",
        ),
        (
            "i16",
            "%k = kit.const 40 : T %r = kit.max %arg0, %k : T",
            "%0 = kit.const 20 %1 = kit.sub %arg0, %0 use(%1)",
        ),
        (
            "i32",
            "%q, %m = kit.divrem %arg0, %arg1 : T %r, %n = kit.divrem %m, %arg1 : T",
            "%0 = kit.const 0 use(%0)",
        ),
        (
            "i32",
            "%k = kit.const -1 : T %r, %m = kit.divrem %arg0, %k : T",
            "%0 = kit.const 0 %1 = kit.sub %0, %arg0 use(%1)",
        ),
        ("i32", "%r = kit.pack %arg1 : (T) -> T", "use(%arg1)"),
        (
            "i32",
            r#"kit.note "" kit.note "x" {muted, speed = #kit.speed<fast>}
               %r = kit.const 7 : T kit.note "literal"(%r : T)"#,
            r#"%0 = kit.const 7 kit.note "7" use(%0)"#,
        ),
    ] {
        assert_eq!(simplified(Simplify, ty, before), after);
        assert_eq!(simplified(Canonicalizer::default(), ty, before), after);
    }
    let divided = simplified(Simplify, "none", "%r = kit.pack %arg0, %arg1 : (T, T) -> T");
    assert_eq!(divided.matches("kit.divrem").count(), 2);
}

#[test]
fn a_closure_is_a_pattern() {
    let ops = "%0 = kit.max %arg0, %arg1 : i32 kit.note \"r\"(%0 : i32)";
    let mut parsed = parse(&in_function("i32", ops));
    let take = |index| {
        move |op: MaxOp, rewriter: &mut Rewriter<'_>| {
            let operand = op.operand(rewriter, index);
            rewriter.replace_op(*op, &[operand]);
        }
    };
    let mut patterns = PatternSet::new();
    patterns.add(take(0)).push(Pattern::new("second", take(1)).with_benefit(5));
    Greedy::new(patterns).apply(&mut parsed.ir, parsed.root).unwrap();
    assert_eq!(body(&parsed), "kit.note \"r\"(%arg1 : i32)");
}

#[test]
fn a_conversion_changes_ops_and_types() {
    let mut conversion = Conversion::with_types(TypeConverter::new());
    Kit.add_patterns(&mut conversion);
    conversion.retype_dialect::<xrcf_func::Func>().legal_dialect::<xrcf_arith::Arith>();
    conversion.legal_op_if(|ir, op: SubOp| op.lhs(ir).ty(ir) == Type::F64);
    let convert = |ty| {
        let mut parsed = parse(&in_function(ty, &format!("%0 = kit.sub %arg0, %arg1 : {ty}")));
        conversion.apply(&mut parsed.ir, parsed.root).map(|()| body(&parsed))
    };
    assert_eq!(convert("!kit.box<i8>").unwrap(), "%0 = arith.subi %arg0, %arg1 : i8");
    assert_eq!(convert("f64").unwrap(), "%0 = kit.sub %arg0, %arg1 : f64");
    assert!(convert("f32").unwrap_err().to_string().contains("subtracts only integers"));
}

#[test]
fn a_pipeline_is_read_with_its_options() {
    let Parsed { mut ir, root, .. } = parse(&in_function("i32", "kit.fence"));
    let text = "builtin.module(func.func(kit-tag{max-ops=1 as=kit.a,kit.b unit=x4}))";
    let pipeline = Pipeline::parse(ir.registry(), text).unwrap();
    let warnings = pipeline.run(&mut ir, root).unwrap();
    assert_eq!((warnings.has_errors(), warnings[0].message()), (false, "it is long"));
    assert!(root.display(&ir).to_string().contains("{kit.a = 8 : i64, kit.b = 8 : i64}"));

    let strict = Pipeline::new().with(Tag { max_ops: 1, strict: true, ..Tag::default() });
    assert!(strict.run(&mut ir, root).unwrap_err().has_errors());
}

#[test]
fn a_manager_runs_nested_stock_passes() {
    let Parsed { mut ir, root, .. } = parse(&format!(
        "func.func private @g() {{ kit.fence return }} {}",
        in_function("i32", "call @g() : () -> ()")
    ));
    let (mut pipeline, mut timing) = (Pipeline::new(), Timing::start());
    pipeline.add(Inliner::default().with_max_iterations(2)).add(SymbolDce::default());
    pipeline.nest(Pipeline::on::<xrcf_func::FuncOp>().with(Cse::default()));
    let manager = PassManager::new(&pipeline);
    manager.verify_each(true).instrument(&mut timing).run(&mut ir, root).unwrap();
    assert_eq!(body(&Parsed::new(ir, root)), "kit.fence");
    assert_eq!(timing.stages().len(), 3);
}

#[test]
fn one_call_is_inlined() {
    let caller = in_function("i32", "call @g() : () -> ()");
    let mut parsed = parse(&format!("func.func @g() {{ kit.fence return }} {caller}"));
    let call = first::<xrcf_func::CallOp>(&parsed);
    assert!(inline_call(&mut parsed.ir, *call, &mut SymbolTables::new()));
    assert_eq!(parsed.root.display(&parsed.ir).to_string().matches("kit.fence").count(), 2);
}

#[test]
fn a_cast_of_ones_own_joins_converted_and_unconverted_ops() {
    rewrites! {
        was_narrow: SubOp { lhs, rhs, result: original type Type::I8 } => MaxOp { lhs, rhs };
    }
    let mut conversion = Conversion::new();
    conversion.types().rule(|_, _, ty| (ty == Type::I8).then_some(Type::I64)).cast_with(
        |builder, value, ty| {
            let cast = xrcf_arith::ExtSIOp::build().input(value).result(ty).try_insert(builder);
            Some(cast.ok()?.result(builder))
        },
    );
    conversion.illegal_op::<SubOp>().add(was_narrow);
    let mut parsed = parse(&in_function("i8", "%0 = kit.sub %arg0, %arg0 : i8"));
    conversion.apply(&mut parsed.ir, parsed.root).unwrap();
    let text = body(&parsed);
    assert!(text.contains("arith.extsi %arg0 : i8 to i64") && text.contains("kit.max"), "{text}");
}

#[test]
fn a_pattern_stops_its_driver() {
    let mut patterns = PatternSet::new();
    patterns.add(|op: SubOp, rewriter: &mut Rewriter<'_>| {
        let error = op.error(rewriter, "is not welcome");
        assert_eq!(rewriter.convert_type(Type::I8), Some(Type::I8));
        rewriter.abort(error);
    });
    let ops = r#"%0 = kit.sub %arg0, %arg1 : i8 kit.note "r"(%0 : i8)"#;
    let mut parsed = parse(&in_function("i8", ops));
    let errors = Greedy::new(patterns).apply(&mut parsed.ir, parsed.root).unwrap_err();
    assert!(errors[0].message().ends_with("is not welcome"));
}
