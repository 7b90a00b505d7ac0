//! Building, reading and changing IR.

use xrcf_compat::YieldOp;
use xrcf_compat::arithmetic::{AddOp, ConstOp, SubOp};
use xrcf_compat::definitions::ScopeAttr;
use xrcf_compat::fields::{SwitchOp, WidenOp};
use xrcf_compat::formats::ForOp;
use xrcf_core::ir::{
    Definition, Dominance, DominatorTree, Mapping, OpMap, SymbolTable, Visit, Walk,
};
use xrcf_core::types::{MemRefType, VectorType};
use xrcf_core::verify::verify;
use xrcf_func::{FuncOp, ReturnOp};

use super::*;

const TWO_OPS: &str = "%0 = kit.add %arg0, %arg1 : i32 %1 = kit.sub %0, %arg0 : i32";

#[test]
fn a_module_is_built_from_nothing() {
    let cx = &context();
    let ir = &mut Ir::new(cx);
    let module = ModuleOp::new(ir);
    let top = module.body_block(ir);
    let b = &mut Builder::at_end(ir, top);
    let location = Location::at(cx, cx.file("a.kit"), 3, 4);
    b.set_location(location);

    let signature = Type::function(cx, [Type::INDEX], [Type::I8]);
    let function = FuncOp::build().sym_name("f").function_type(signature).insert(b);
    let entry = b.create_block(BlockPoint::End(function.body(b)), &[Type::INDEX]);
    b.set_point(InsertPoint::End(entry));
    let one = ConstOp::build().value(Attribute::int(cx, Type::I8, 1)).insert(b).result(b);
    assert!(WidenOp::build().input(one).wide(Type::I1).try_insert(b).is_err());

    let repeat = ForOp::build().count(entry.argument(b, 0)).inits([one]).insert(b);
    let block = repeat.body(b).entry(b).unwrap();
    let (sum, inner) = (block.argument(b, 1), &mut b.at(InsertPoint::End(block)));
    let next = AddOp::build().lhs(sum).rhs(one).at(Location::UNKNOWN);
    let next = next.attr("kit.hot", Attribute::unit(cx)).insert(inner).result(inner);
    YieldOp::build().values([next]).insert(inner);

    let mut state = b.state(ReturnOp::info());
    state.operands.push(repeat.results(b)[0]);
    b.create(&state);

    verify(ir, *module).unwrap();
    assert_eq!((repeat.location(ir), next.location(ir)), (location, Location::UNKNOWN));
    let wanted = "module { func.func @f(%arg0: index) -> i8 {
        %0 = kit.const 1 : i8
        %1 = kit.for %arg1 in %arg0 with %arg2 = %0 -> (i8) {
          %2 = kit.add %arg2, %0 {kit.hot} : i8
          kit.yield %2 : i8
        }
        return %1 : i8
    } }";
    assert_eq!(one_line(module.display(ir)), one_line(wanted));
}

#[test]
fn handles_lead_to_their_neighbours() {
    let parsed = parse(&in_function("i32", TWO_OPS));
    let (add, sub, ir) = (first::<AddOp>(&parsed), first::<SubOp>(&parsed), &parsed.ir);
    let (sum, function) = (add.result(ir), first::<FuncOp>(&parsed));
    assert_eq!((sum.defined_by(ir), sum.definition(ir)), (Some(add), Definition::Result(*add, 0)));
    assert_eq!(sum.users(ir).collect::<Vec<_>>(), [*sub]);
    assert_eq!(sum.uses(ir).map(|it| (it.op, it.index)).next(), Some((*sub, 0)));
    assert_eq!((add.next(ir), sub.prev(ir)), (Some(*sub), Some(*add)));
    assert_eq!(add.ancestors(ir).last(), Some(parsed.root));
    assert_eq!((add.parent(ir), add.block(ir)), (Some(*function), function.body(ir).entry(ir)));
    assert!(add.is_before(ir, *sub) && Dominance::new().value_dominates(ir, sum, *sub));
    assert_eq!(SymbolTable::new(ir, parsed.root).get(ir.name("f")), Some(*function));
}

#[test]
fn walks_visit_every_op_in_order() {
    let Parsed { ir, root, .. } = &parse(&in_function("i32", TWO_OPS));
    let names: Vec<_> = root.walk(ir).map(|op| op.name(ir)).collect();
    assert_eq!(names, ["builtin.module", "func.func", "kit.add", "kit.sub", "func.return"]);
    let (mut walk, mut left) = (Walk::new(*root), OpMap::new());
    while let Some(visit) = walk.next(ir) {
        if let Visit::Exit(op) = visit {
            left.insert(op, left.len());
        }
    }
    assert_eq!(left.get(*root), Some(&4));
}

#[test]
fn ops_are_cloned_changed_and_erased() {
    let mut parsed = parse(&in_function("i32", TWO_OPS));
    let (add, sub) = (first::<AddOp>(&parsed), first::<SubOp>(&parsed));
    let ir = &mut parsed.ir;
    let (a, b, mut mapping) = (add.lhs(ir), add.rhs(ir), Mapping::new());
    mapping.values.insert(a, b);
    let copy = Builder::before(ir, *add).clone_op(*add, &mut mapping).result(ir, 0);
    add.replace(ir, &[copy]);
    sub.set_rhs(ir, b);
    assert!(!add.is_alive(ir) && a.is_unused(ir));
    assert_eq!(body(&parsed), "%0 = kit.add %arg1, %arg1 : i32 %1 = kit.sub %0, %arg1 : i32");
}

#[test]
fn branches_know_their_arguments() {
    let ops = "kit.switch ^a or ^b with [(%arg1)] : [(i32)] ^a: return ^b(%x: i32):";
    let parsed = parse(&in_function("i32", ops));
    let (switch, ir) = (first::<SwitchOp>(&parsed), &parsed.ir);
    let branch = switch.cast::<dyn BranchOp>(ir).unwrap();
    assert_eq!(branch.successor_operands(ir, 1), switch.values(ir)[0]);
    assert_eq!(switch.successors(ir), [switch.fallback(ir), switch.targets(ir)[0]]);
    assert_eq!(switch.fallback(ir).predecessors(ir).next(), switch.block(ir));
}

#[test]
fn numbers_have_any_width_and_format() {
    assert_eq!(Int::new(4, 7).wrapping_add(Int::one(4)).to_i64(), Some(-8));
    assert_eq!(Int::signed_max(100).checked_sadd(Int::one(100)), None);
    assert_eq!(Float::from_f64(FloatFormat::F16, 1.0).to_bits(), 0x3c00);
}

#[test]
fn blocks_know_their_dominators() {
    let ops = "kit.switch ^a or ^b with [(%arg1)] : [(i32)] ^a: return ^b(%x: i32):";
    let parsed = parse(&in_function("i32", ops));
    let (switch, ir) = (first::<SwitchOp>(&parsed), &parsed.ir);
    let tree = DominatorTree::new(ir, first::<FuncOp>(&parsed).body(ir));
    assert_eq!(tree.immediate_dominator(switch.fallback(ir)), switch.block(ir));
    assert_eq!(tree.reverse_post_order().next(), switch.block(ir));
    assert!(!switch.info(ir).flags().is_pure());
}

#[test]
fn types_and_attributes_are_made_and_checked() {
    let cx = &context();
    assert!(VectorType::new([0], Type::I8).try_intern(cx).is_err());
    let plain = MemRefType::new([4], Type::I8);
    let memory_space = Some(Attribute::int(cx, Type::I64, 0));
    assert_eq!(MemRefType { memory_space, ..plain.clone() }.try_intern(cx), Ok(plain.intern(cx)));

    let scope = ScopeAttr::new(3, Vec::new()).with_file(None).intern(cx);
    assert_eq!(scope.display(cx).to_string(), "#kit.scope<firstLine = 3, notes = []>");
    let file = xrcf_llvm::metadata::DiFileAttr::new(cx.name("a.c"), cx.name("src")).intern(cx);
    assert_eq!(file.display(cx).to_string(), r#"#llvm.di_file<"a.c" in "src">"#);
}

#[test]
fn an_element_is_taken_from_a_constant() {
    let cx = &context();
    let dense = xrcf_core::parse::parse_attribute("dense<[4, 5]> : vector<2xi8>", cx).unwrap();
    let dense = dense.get::<xrcf_core::attrs::DenseElementsAttr>(cx).unwrap();
    assert_eq!(dense.attr_at(cx, 1), Some(Attribute::int(cx, Type::I8, 5)));
    assert!(!Diagnostic::remark(cx, Location::UNKNOWN, "it is 5").is_error());
}

#[test]
fn a_state_takes_any_attribute() {
    let cx = &context();
    let mut state = OpState::new(ConstOp::info(), Location::UNKNOWN);
    state.set_attr(cx, "value", Attribute::int(cx, Type::I8, 1));
    state.set_attr(cx, "kit.hot", Attribute::unit(cx));
    state.result_types.push(Type::I8);
    let ir = &mut Ir::new(cx);
    let op = Op::create(ir, InsertPoint::Detached, &state);
    assert!(op.attr(ir, "value").is_some() && op.attr(ir, "kit.hot").is_some());
    state.set_attr(cx, "kit.hot", None);
    assert_eq!(state.discardable, None);
}
