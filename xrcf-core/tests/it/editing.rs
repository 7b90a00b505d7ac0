//! Edits whose arguments overlap, or reach across isolated regions.

use xrcf_core::ir::{Mapping, SymbolTable};
use xrcf_core::prelude::*;
use xrcf_core::{Parsed, ParserConfig, parse_source};

fn parse(text: &str) -> (Ir, Op) {
    let cx = Context::new(Registry::new());
    let Parsed { ir, root, .. } =
        parse_source(text, ParserConfig::new(&cx).allow_unregistered(true)).unwrap();
    (ir, root)
}

fn named(ir: &Ir, root: Op, name: &str) -> Op {
    root.walk(ir).find(|op| op.name(ir) == name).unwrap()
}

#[track_caller]
fn assert_is(ir: &Ir, root: Op, expected: &str) {
    xrcf_core::verify::verify(ir, root).unwrap();
    let (other, other_root) = parse(expected);
    assert_eq!(root.display(ir).to_string(), other_root.display(&other).to_string());
}

const NEST: &str = r#""t.outer"() ({ "t.inner"() : () -> () }) : () -> ()"#;

#[test]
fn a_list_to_erase_may_repeat_an_op_or_hold_its_parent() {
    let (mut ir, root) = parse(r#"module { "t.a"() : () -> () } "t.b"() : () -> ()"#);
    let mut all: Vec<Op> = root.walk(&ir).skip(1).collect();
    all.extend([all[2], all[2], all[1]]);
    Op::erase_all(&mut ir, &all);
    assert_is(&ir, root, "module {}");
    let end = InsertPoint::End(root.region(&ir, 0).entry(&ir).unwrap());
    let new: Vec<Op> = (0..4).map(|_| ModuleOp::new(&mut ir).move_to(&mut ir, end)).collect();
    assert_eq!(new.iter().collect::<std::collections::HashSet<_>>().len(), 4);
}

#[test]
#[should_panic = "cannot move into its own body"]
fn an_op_does_not_move_into_itself() {
    let (mut ir, root) = parse(NEST);
    let point = InsertPoint::Before(named(&ir, root, "t.inner"));
    named(&ir, root, "t.outer").move_to(&mut ir, point);
}

#[test]
#[should_panic = "cannot move into itself"]
fn a_region_does_not_move_into_itself() {
    let (mut ir, root) = parse(NEST);
    let region = named(&ir, root, "t.outer").region(&ir, 0);
    region.move_blocks(&mut ir, BlockPoint::End(region));
}

#[test]
fn results_can_be_swapped() {
    let text = r#"%0:2 = "t.a"() : () -> (i8, i8)  "t.b"(%0#0, %0#1) : (i8, i8) -> ()"#;
    let (mut ir, root) = parse(text);
    let op = named(&ir, root, "t.a");
    let swapped = [op.result(&ir, 1), op.result(&ir, 0)];
    op.replace_all_uses(&mut ir, &swapped);
    assert_is(&ir, root, &text.replace("%0#0, %0#1", "%0#1, %0#0"));
}

#[test]
fn uses_that_went_ahead_follow_the_blocks_into_another_isolated_region() {
    let old = r#"%1 = "t.old"() : () -> i8  "t.use"(%1) : (i8) -> ()"#;
    let (mut ir, root) = parse(&format!(r#"module {{ %0 = "t.new"() : () -> i8 }} {old}"#));
    let [old, new] = ["t.old", "t.new"].map(|name| named(&ir, root, name));
    let (module, value) = (new.parent(&ir).unwrap(), new.result(&ir, 0));
    old.replace_all_uses(&mut ir, &[value]);
    let point = BlockPoint::After(old.block(&ir).unwrap());
    let block = module.region(&ir, 0).move_blocks(&mut ir, point).unwrap();
    block.inline_at(&mut ir, InsertPoint::Before(old), &[]);
    Op::erase_all(&mut ir, &[old, module]);
    assert_is(&ir, root, r#"%0 = "t.new"() : () -> i8  "t.use"(%0) : (i8) -> ()"#);
}

#[test]
fn the_properties_of_an_unknown_op_are_edited_where_they_are() {
    let (mut ir, root) = parse(
        r#"module attributes {t.entry = @a} { "t.f"() <{sym_name = "a", k = 1}> : () -> () }"#,
    );
    let op = named(&ir, root, "t.f");
    op.remove_attr(&mut ir, "k").unwrap();
    SymbolTable::new(&ir, root).rename(&mut ir, op, "b");
    let expected = r#"module attributes {t.entry = @b} { "t.f"() <{sym_name = "b"}> : () -> () }"#;
    assert_is(&ir, root, expected);
}

#[test]
fn a_module_can_be_copied_into_any_number_of_irs() {
    let (ir, root) = parse(r#"%0 = "t.a"() : () -> i8  "t.b"(%0) : (i8) -> ()"#);
    for _ in 0..70_000 {
        let mut target = Ir::new(ir.cx());
        let copy = root.clone_into_ir(&ir, &mut target, InsertPoint::Detached, &mut Mapping::new());
        assert_eq!(copy.walk(&target).count(), 3);
    }
}
