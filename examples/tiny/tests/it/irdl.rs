//! MLIR loads the exported IRDL, and judges ops by it.

use xrcf_core::attrs::{DictionaryAttr, OpaqueAttr};
use xrcf_core::context::DialectInfo;
use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Parsed, ParserConfig, parse_source, reference};
use xrcf_tiny::Tiny;

use crate::run;

fn context() -> Context {
    Context::new(Registry::new().with::<Tiny>().with::<xrcf_math::Math>().with::<xrcf_scf::Scf>())
}

/// The module as IRDL's ops have to be written: in the generic form, without properties, and
/// without the attributes whose syntax is lost. Terminators become unknown ops.
fn for_mlir(dialect: &DialectInfo, module: &str) -> String {
    let generic = PrinterConfig::new().generic(true);
    let Parsed { ir, root, .. } =
        parse_source(module, ParserConfig::new(&context()).verify(false)).unwrap();
    let cx = &Context::new(Registry::new());
    let config = ParserConfig::new(cx).allow_unregistered(true).verify(false);
    let Parsed { mut ir, root, .. } = parse_source(&root.to_text(&ir, generic), config).unwrap();
    let unknown: Vec<Op> = root.walk(&ir).filter(|op| !op.info(&ir).is_registered()).collect();
    for op in unknown {
        let properties = op.slot(&ir, 1).and_then(|attr| attr.get::<DictionaryAttr>(cx));
        op.set_slot(&mut ir, 1, None);
        for &(name, attr) in properties.map_or(&[][..], DictionaryAttr::entries) {
            if !attr.is::<OpaqueAttr>(cx) {
                op.set_attr(&mut ir, name.as_bytes(cx), attr);
            }
        }
    }
    let terminators = dialect.ops().filter(|op| op.flags().is_terminator());
    let hide = |text: String, name: &str| text.replace(&format!("\"{name}\""), "\"unknown.end\"");
    let text = terminators.map(|op| op.name()).fold(root.to_text(&ir, generic), hide);
    let name = dialect.name();
    text.replace(&format!("\"{name}."), &format!("\"my_{name}."))
        .replace(&format!("!{name}."), &format!("!my_{name}."))
}

fn judge(dialect: &'static DialectInfo, modules: &[String]) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let irdl = reference::irdl(&context(), dialect, &format!("my_{}", dialect.name()));
    std::fs::write(&file, irdl).unwrap();
    let modules: Vec<String> = modules.iter().map(|module| for_mlir(dialect, module)).collect();
    let flags = [
        "--allow-unregistered-dialect",
        "--split-input-file",
        "--irdl-file",
        file.path().to_str().unwrap(),
    ];
    run("mlir-opt-22", &flags, &modules.join("\n// -----\n"))
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_accepts_the_examples() {
    for dialect in [Tiny::info(), xrcf_arith::Arith::info(), xrcf_math::Math::info()] {
        let examples = reference::examples(&context(), dialect);
        let modules: Vec<String> = examples.into_iter().map(|example| example.module).collect();
        let printed = judge(dialect, &modules).unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(printed.matches("// -----").count() + 1, modules.len());
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_refuses_ill_typed_ops() {
    let cases = [
        (r#""tiny.add"(%i, %long) : (i32, i64) -> i32"#, "expected 'i32' but got 'i64'"),
        (r#""tiny.add"(%f, %f) : (f32, f32) -> f32"#, "expected base type 'builtin.integer'"),
        (r#""tiny.add"(%i) : (i32) -> i32"#, "expects exactly 2 operands"),
        (
            r#""tiny.cmp"(%i, %i) {predicate = 0} : (i32, i32) -> i32"#,
            "expected 'i1' but got 'i32'",
        ),
        (r#""tiny.cmp"(%i, %i) : (i32, i32) -> i1"#, "attribute \"predicate\" is expected"),
        (r#""tiny.load"(%i) : (i32) -> i32"#, "expected base type 'my_tiny.ptr'"),
        (
            r#""tiny.for"(%n, %n) ({ ^body(%k: i32): tiny.yield }) : (index, index) -> ()"#,
            "expected 'index'",
        ),
    ];
    for (op, message) in cases {
        let module =
            format!("func.func @f(%i: i32, %long: i64, %f: f32, %n: index) {{ {op} return }}");
        let errors = judge(Tiny::info(), &[module]).unwrap_err();
        assert!(errors.contains(message), "{op}\n{errors}");
    }
}
