//! The solvers and the stock analyses.

use std::collections::BTreeSet;

use xrcf_core::analysis::dataflow::{Dense, solve_dense};
use xrcf_core::analysis::{
    Alias, AliasAnalysis, CallGraph, DominatorTree, Liveness, PostDominatorTree,
};
use xrcf_core::prelude::*;

use super::{ops, parse, tagged};

/// Which ops with a number `n` may be the nearest one before a place, or after it.
struct Nearest<const IS_BACKWARD: bool>;

impl<const IS_BACKWARD: bool> Dense for Nearest<IS_BACKWARD> {
    type State = BTreeSet<i64>;
    const IS_BACKWARD: bool = IS_BACKWARD;

    fn boundary(&self, _: &Ir, _: Op) -> Self::State {
        [0].into()
    }

    fn transfer(&self, ir: &Ir, op: Op, state: &mut Self::State) {
        if let Some(number) = op.attr(ir, "n").and_then(|it| it.as_i64(ir)) {
            *state = [number].into();
        }
    }
}

#[test]
fn states_flow_through_branches_regions_and_calls() {
    let mark = |n: i64| format!("arith.constant {{n = {n}, m{n}}} 0 : i8");
    let [one, two, three, four] = [1, 2, 3, 4].map(mark);
    let module = parse(&format!(
        "func.func private @g() {{ {three}  return }}
         func.func @f(%c: i1, %n: index) {{
           scf.if %c {{ {one} }}
           scf.for %i = %n to %n step %n {{ {two} }}
           cf.cond_br %c, ^call, ^end
         ^call:
           call @g() : () -> ()
           cf.br ^end
         ^end:
           {four}
           return }}"
    ));
    let (ir, root) = (&module.ir, module.root);
    let (calls, marks) =
        (CallGraph::new(ir, root), ["m1", "m2", "m3", "m4"].map(|it| tagged(&module, it)));
    let list = |state: Option<&BTreeSet<i64>>| state.unwrap().iter().copied().collect::<Vec<_>>();
    let forwards = solve_dense(ir, root, &calls, &Nearest::<false>);
    let before = marks.map(|op| list(forwards.before(op)));
    assert_eq!(before, [vec![0], vec![0, 1, 2], vec![0, 1, 2], vec![0, 1, 2, 3]]);
    let backwards = solve_dense(ir, root, &calls, &Nearest::<true>);
    let after = marks.map(|op| list(backwards.after(op)));
    assert_eq!(after, [vec![2, 3, 4], vec![2, 3, 4], vec![4], vec![0]]);
}

#[test]
fn a_value_is_live_only_if_something_depends_on_it() {
    let module = parse(
        "func.func private @first(%a: i32, %b: i32) -> i32 { return %a : i32 }
         func.func @f(%x: i32, %c: i1) -> i32 {
           %a = arith.addi %x, %x {a} : i32  %b = arith.muli %x, %x {b} : i32
           cf.br ^loop(%b : i32)
         ^loop(%n: i32):
           %next = arith.addi %n, %a {next} : i32
           %r = call @first(%a, %next) : (i32, i32) -> i32
           cf.cond_br %c, ^loop(%next : i32), ^end
         ^end:
           return %r : i32 }",
    );
    let (ir, root) = (&module.ir, module.root);
    let liveness = Liveness::new(ir, root, &CallGraph::new(ir, root));
    let is_live = |tag| liveness.is_live(tagged(&module, tag).result(ir, 0));
    assert_eq!(["a", "b", "next"].map(is_live), [true, false, false]);
}

#[test]
fn references_alias_if_their_memory_may_be_the_same() {
    let module = parse(
        "func.func @f(%given: !llvm.ptr, %n: i64, %c: i1) {
           %a = llvm.alloca %n x i8 {a} : (i64) -> !llvm.ptr
           %b = llvm.alloca %n x i8 {b} : (i64) -> !llvm.ptr
           %inside = llvm.getelementptr %a[%n] {inside} : (!llvm.ptr, i64) -> !llvm.ptr, i8
           %either = scf.if %c -> !llvm.ptr { scf.yield %inside : !llvm.ptr } else { scf.yield %given : !llvm.ptr } {either}
           %loaded = llvm.load %given {loaded} : !llvm.ptr -> !llvm.ptr
           llvm.store %n, %either {store} : i64, !llvm.ptr
           return }",
    );
    let (ir, mut analysis) = (&module.ir, AliasAnalysis::new());
    let value = |tag| tagged(&module, tag).result(ir, 0);
    let others = ["a", "b", "inside", "either", "loaded"].map(value);
    let mut row = |tag| others.map(|other| analysis.alias(ir, value(tag), other));
    assert_eq!(row("a"), [Alias::Must, Alias::No, Alias::May, Alias::May, Alias::May]);
    assert_eq!(row("b"), [Alias::No, Alias::Must, Alias::No, Alias::No, Alias::May]);
    let mut writes =
        |tag| analysis.may_affect(ir, tagged(&module, "store"), EffectKind::Write, value(tag));
    assert_eq!([writes("a"), writes("b")], [true, false]);
}

#[test]
fn dominators_go_both_ways() {
    let module = parse(
        "func.func @f(%c: i1) {
           cf.br ^head
         ^head:
           cf.cond_br %c, ^left, ^right
         ^left:
           cf.br ^join
         ^right:
           cf.br ^join
         ^join:
           cf.cond_br %c, ^head, ^end
         ^end:
           return }",
    );
    let (ir, region) = (&module.ir, ops(&module, "func.func")[0].region(&module.ir, 0));
    let [entry, head, left, right, join, end] = region.blocks(ir).collect::<Vec<_>>()[..] else {
        panic!()
    };
    let tree = DominatorTree::new(ir, region);
    let children: Vec<Block> = tree.children(head).collect();
    assert!(
        children.len() == 3 && [left, right, join].iter().all(|block| children.contains(block))
    );
    let frontiers = tree.frontiers(ir);
    assert_eq!([&frontiers[left], &frontiers[join], &frontiers[head]], [&[join], &[head], &[head]]);
    let tree = PostDominatorTree::new(ir, region);
    let next = [entry, head, left, join, end].map(|block| tree.immediate_post_dominator(block));
    assert_eq!(next, [Some(head), Some(join), Some(join), Some(end), None]);
    assert!(tree.post_dominates(end, entry) && !tree.post_dominates(left, head));
}
