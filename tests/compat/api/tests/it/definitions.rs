//! What the macros derive.

use xrcf_compat::definitions::*;
use xrcf_compat::fields::*;
use xrcf_compat::formats::RangeOp;
use xrcf_compat::interfaces::*;
use xrcf_core::context::TryIntern;
use xrcf_core::define::FieldRole;
use xrcf_core::parse::{parse_attribute, parse_type};
use xrcf_core::reference::{assert_examples, examples, irdl, manual};

use super::*;

#[test]
fn the_examples_round_trip() {
    assert_examples::<Kit>(Registry::new());
}

#[test]
fn formats_print_what_they_read() {
    for (ty, ops) in [
        ("i32", "kit.spaces (1:true) -> <{unnamed = 2 : i64}> {kit.a}"),
        (
            "!kit.box<i32>",
            "%0 = kit.boxes %arg0 <fast> #kit.speed<slow> : <i32> -> !kit.box<i8, 1>",
        ),
        ("i32", "%0 = kit.all(%arg0, %arg1) attributes {kit.a} : (i32, i32) -> i1 { }, { }"),
        ("i32", "kit.jump ^bb1, ^bb1 ^bb1:"),
        ("i32", "kit.choice value %arg0 none private(%arg1 : i32) nowait"),
        ("i32", r#"kit.choice count 3 some "a""#),
        ("i32", "kit.range 4 + 2"),
        ("index", "kit.for %arg2 in %arg0 { }"),
        (
            "i8",
            "%0 = kit.for %arg2 in %arg0 with %arg3 = %arg1 -> (i8) : i8 { kit.yield %arg3 : i8 }",
        ),
        ("i32", "%0 = kit.lambda(%arg2: i8) -> i8 { kit.yield %arg2 : i8 }"),
        ("i32", "builtin.module { kit.func private @g() { kit.yield } kit.call @g }"),
        ("i32", "%said = kit.words hello { ^bb0(%hello: i8): } {kit.a}"),
        ("vector<2x!kit.token>", r#""kit.unknown"() {a = memref<2x!kit.token>} : () -> ()"#),
    ] {
        let printed = body(&parse(&in_function(ty, ops)));
        assert_eq!(printed.split(" //").next(), Some(ops));
    }
    let parsed = parse("kit.range 4 + 2");
    assert_eq!(first::<RangeOp>(&parsed).end(&parsed.ir), 20);
}

#[test]
fn every_check_runs() {
    for (ops, words) in [
        ("%0 = kit.words hush { ^a: }", "says nothing"),
        ("%0 = kit.words hello { }", "has no listener"),
        ("kit.fence {kit.forbidden}", "has a forbidden attribute"),
        (r#"kit.pair %arg0, %arg1 "types""#, "fails at types"),
        (r#"kit.pair %arg0, %arg1 "op""#, "fails at op"),
        (r#"kit.pair %arg0, %arg1 "regions""#, "fails at regions"),
        (r#"kit.pair %arg0, %arg1 "symbols""#, "fails at symbols"),
        ("%0 = kit.splat 2 x %arg0 : i12", "an integer of whole bytes"),
        ("kit.fence {kit.a = !kit.array<0 x i8>}", "an array cannot be empty"),
        ("kit.call @nobody", "nobody"),
        ("kit.mark", "kit.scope"),
    ] {
        let ty = if ops.contains("i12") { "i12" } else { "i32" };
        let error = error(&in_function(ty, ops));
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn attributes_are_rust_values() {
    let all = examples(&context(), Kit::info());
    let mut parsed = parse(&all.iter().find(|it| it.op == "kit.settings").unwrap().module);
    let (op, ir) = (first::<SettingsOp>(&parsed), &mut parsed.ir);
    assert_eq!((op.on(ir), op.small(ir), op.big(ir), op.ratio(ir)), (true, 2, 8, 0.5));
    assert_eq!(
        (op.offset(ir), op.label(ir), op.strict(ir), op.align(ir)),
        (3, Some("log"), true, 16)
    );
    assert_eq!((op.key(ir), op.target(ir)), (ir.name("k"), ir.name("f")));
    assert_eq!((op.ty(ir), op.element(ir)), (Type::F32, Type::I8));
    assert_eq!((op.words(ir), op.strides(ir)), (vec!["a"], vec![1, 2]));
    assert_eq!((op.zero(ir).ty(ir), op.any(ir).as_array(ir)), (Some(Type::I8), Some(&[][..])));
    assert_eq!((op.data(ir).len(), op.file(ir).path.as_str()), (2, "a.c"));
    assert_eq!((op.order(ir), op.access(ir)), (Order::RowMajor, Access::NONE));

    op.set_label(ir, None::<&str>);
    op.set_strict(ir, false);
    op.set_align(ir, 4);
    op.set_access(ir, Access::READ | Access::WRITE);
    assert_eq!((op.attr(ir, "userLabel"), op.strict(ir), op.align(ir)), (None, false, 4));
    assert_eq!(op.access(ir), Access::CHANGE);
}

#[test]
fn types_attributes_and_enums_are_data() {
    let cx = &context();
    let array = ArrayType { length: 4, element: Type::F32 };
    assert_eq!(parse_type("!kit.array<4 x f32>", cx).unwrap().get(cx), Some(&array));
    assert!(ArrayType { length: 0, ..array }.try_intern(cx).is_err());
    assert_eq!(array.intern(cx).display(cx).to_string(), "!kit.array<4 x f32>");
    let step = parse_attribute("#kit.step<#kit.speed<fast>, 2 by 3>", cx).unwrap();
    assert_eq!(step.get::<StepAttr>(cx).unwrap().size, 60);

    assert_eq!([Order::ColumnMajor.keyword(), Mode::AsIs.keyword()], ["by-column", "AsIs"]);
    assert_eq!(Order::from_keyword("row_major").map(Order::to_bits), Some(4));
    assert_eq!(Access::from_bits(5).unwrap().to_string(), "read, run");
    assert!(Access::CHANGE.contains(Access::READ) && Access::RUN.without(Access::RUN).is_empty());
}

#[test]
fn aliases_have_the_chosen_names() {
    let scope = r#"#kit.scope<file = <"a.c", false>, firstLine = 3, notes = []>"#;
    let Parsed { ir, root, .. } =
        parse(&format!("kit.mark {{a = {scope}, b = !kit.array<1024 x i8>}}"));
    let text = root.to_text(&ir, xrcf_core::print::PrinterConfig::new());
    assert!(text.contains("kit.mark {a = #place, b = !page}"), "{text}");
    assert!(
        text.contains("#place = #kit.scope<file = #file, firstLine = 3, notes = []>"),
        "{text}"
    );
}

#[test]
fn interfaces_are_found_where_they_are_listed_or_attached() {
    let parsed = parse(&in_function("i32", r#"kit.pair %arg0, %arg1 "none""#));
    let (pair, Parsed { ir, root, .. }) = (first::<PairOp>(&parsed), &parsed);
    assert!(pair.cast::<dyn Cost>(ir).unwrap().is_cheap(ir, 2) && pair.is_removable(ir));
    assert!(
        PairOp::info().implements::<dyn Cost>(ir) && !MarkOp::info().implements::<dyn Cost>(ir)
    );
    assert_eq!(root.cast::<dyn Cost>(ir).unwrap().cycles(ir), 1);
    assert_eq!(root.cast::<dyn MemoryEffects>(ir).unwrap().effects(ir)[0].kind, EffectKind::Read);

    let types = [TokenType.intern(ir), Type::function(ir, [], []), Type::I1];
    assert_eq!(types.map(|ty| ty.cast::<dyn Size>(ir).map(Size::bytes)), [Some(0), Some(8), None]);
    let file = FileAttr { path: "a.c".into(), is_generated: false }.intern(ir);
    let origin = |attr: Attribute| attr.cast::<dyn Origin>(ir).unwrap().origin();
    assert_eq!([file, Attribute::unit(ir)].map(origin), ["a.c", "nowhere"]);
    let vendor = |name| ir.registry().dialect(name).unwrap().cast::<dyn Vendor>(ir).unwrap();
    assert_eq!(["kit", "func"].map(|name| vendor(name).vendor()), ["us", "them"]);
}

#[test]
fn effects_follow_from_the_fields() {
    let parsed = parse(&in_function("!kit.token", "kit.copy %arg0 to %arg1"));
    let (copy, ir) = (first::<CopyOp>(&parsed), &parsed.ir);
    let effects = copy.effects(ir);
    assert_eq!(effects.len(), 3);
    assert!(effects.contains(&Effect::new(EffectKind::Write, copy.to(ir))));
}

#[test]
fn the_tables_describe_the_dialect() {
    let (cx, info) = (context(), SplatOp::info());
    assert_eq!((Kit::NAME, info.name(), info.dialect()), ("kit", "kit.splat", Some(Kit::info())));
    assert_eq!(cx.registry().op("kit.splat"), Some(info));
    assert_eq!(info.fields(FieldRole::Operand).collect::<Vec<_>>(), ["input"]);
    assert!(info.format().unwrap().starts_with("$lanes") && info.doc().contains("%four"));
    assert!(manual(&cx, Kit::info()).contains("kit.splat"));
    assert!(irdl(&cx, Kit::info(), "kit").contains("irdl.operation @splat"));
}
