//! Integer ranges hold every value that an op can give.

use xrcf_core::analysis::{CallGraph, IntRanges};
use xrcf_core::evaluate::{Val, evaluate_op};
use xrcf_core::interfaces::InferRange;
use xrcf_core::num::IntRange;
use xrcf_core::prelude::*;

use super::{check, ops, parse, tagged, transformed};

/// Each run of neighbours among the signed and among the unsigned numbers of three bits, with its
/// members as unsigned numbers.
fn all_ranges() -> Vec<(IntRange, Vec<usize>)> {
    let runs =
        (-4..8).flat_map(|min| (min..if min < 0 { 4 } else { 8 }).map(move |max| (min, max)));
    let range = |(min, max): (i64, i64)| {
        let make = if min < 0 { IntRange::signed } else { IntRange::unsigned };
        (
            make(Int::new(3, min), Int::new(3, max)),
            (min..=max).map(|it| (it & 7) as usize).collect(),
        )
    };
    runs.map(range).collect()
}

#[test]
fn each_op_of_arith_bounds_all_its_results() {
    let plain = "addi subi muli shli shrui shrsi divui divsi ceildivui ceildivsi floordivsi remui remsi \
                 andi ori xori maxsi maxui minsi minui mulsi_extended mului_extended";
    let mut lines: Vec<String> = plain.split(' ').map(|op| format!("{op} %a, %b : i3")).collect();
    for flags in ["nsw", "nuw", "nsw, nuw"] {
        lines.extend(
            ["addi", "subi", "muli"].map(|op| format!("{op} %a, %b overflow<{flags}> : i3")),
        );
    }
    lines.extend(
        "eq ne slt sle sgt sge ult ule ugt uge"
            .split(' ')
            .map(|it| format!("cmpi {it}, %a, %b : i3")),
    );
    lines.extend(
        ["extui %a : i3 to i5", "extsi %a : i3 to i5", "trunci %a : i3 to i2"].map(String::from),
    );
    lines
        .extend(["index_cast %a : i3 to index", "index_castui %a : i3 to index"].map(String::from));
    lines.push("addui_extended %a, %b : i3, i1".into());
    let body: String = lines.iter().map(|line| format!("arith.{line}\n")).collect();
    let module = parse(&format!("func.func @f(%a: i3, %b: i3) {{ {body} return }}"));
    let (ir, ranges) = (&module.ir, all_ranges());
    for (op, line) in module.root.walk(ir).skip(2).zip(&lines) {
        let evaluate = |a: i64, b: i64| {
            let operands = [a, b].map(|number| Val::from(Int::new(3, number)));
            evaluate_op(ir, op, &operands[..op.operands(ir).len()]).unwrap_or_default()
        };
        let table: Vec<Vec<Val>> = (0..64).map(|pair| evaluate(pair / 8, pair % 8)).collect();
        assert!(table.iter().flatten().any(|result| result.as_int().is_some()), "{line}");
        // Each range meets a seventh of the others.
        let pairs = ranges.iter().flat_map(|left| ranges.iter().map(move |right| [left, right]));
        for pair in pairs.step_by(7) {
            for (index, &result) in op.results(ir).iter().enumerate() {
                let range_of = |value: Value| pair[value.index(ir)].0.clone();
                let op = op.cast::<dyn InferRange>(ir).unwrap();
                let Some(range) = op.infer_range(ir, result, &range_of) else { continue };
                for at in pair[0].1.iter().flat_map(|a| pair[1].1.iter().map(move |b| 8 * a + b)) {
                    let value = table[at].get(index).and_then(Val::as_int);
                    assert!(
                        value.is_none_or(|it| range.contains(it)),
                        "{line}: {pair:?} gave {range:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_counter_stays_within_its_bounds_and_a_sum_may_not() {
    let module = parse(
        "func.func @f() {
           %c2 = arith.constant 2 : i32  %c4 = arith.constant 4 : i32  %c13 = arith.constant 13 : i32
           scf.for %i = %c2 to %c13 step %c4 iter_args(%sum = %c2) -> i32 : i32 {
             %twice = arith.addi %i, %i {twice} : i32
             %next = arith.addi %sum, %i {next} : i32
             scf.yield %next : i32 }
           return }",
    );
    let (ir, root) = (&module.ir, module.root);
    let ranges = IntRanges::new(ir, root, &CallGraph::new(ir, root));
    let range = |tag| ranges.get(tagged(&module, tag).result(ir, 0)).unwrap().clone();
    assert_eq!(range("twice"), IntRange::signed(Int::new(32, 4), Int::new(32, 20)));
    assert!(range("next").contains(&Int::new(32, 20)));
}

#[test]
fn a_comparison_is_decided_through_a_choice_and_a_call() {
    let callee = "func.func private @is_small(%x: i32) -> i1 {
          %limit = arith.constant 300 : i32
          %r = arith.cmpi ult, %x, %limit : i32
          return %r : i1 }";
    let caller = "func.func @f(%byte: i8, %c: i1) -> i1 {
          %wide = arith.extui %byte : i8 to i32  %other = arith.constant 299 : i32
          %x = arith.select %c, %wide, %other : i32
          %r = call @is_small(%x) : (i32) -> i1
          return %r : i1 }";
    let comparisons =
        |text: String| ops(&transformed("int-range-optimizations", &text), "arith.cmpi").len();
    assert_eq!(comparisons(format!("{callee}{caller}")), 0);
    assert_eq!(comparisons(format!("{callee}{}", caller.replace("299", "300"))), 1);
    assert_eq!(comparisons(format!("{}{caller}", callee.replace("private", ""))), 1);
}

#[test]
fn a_vector_has_the_range_of_its_elements() {
    check(
        "int-range-optimizations",
        "func.func @f(%v: vector<2xi8>) -> vector<2xi16> {
           %wide = arith.extui %v : vector<2xi8> to vector<2xi16>
           %eight = arith.constant dense<8> : vector<2xi16>
           %r = arith.shrui %wide, %eight : vector<2xi16>
           return %r : vector<2xi16> }",
        "func.func @f(%v: vector<2xi8>) -> vector<2xi16> {
           %r = arith.constant dense<0> : vector<2xi16>
           return %r : vector<2xi16> }",
    );
}

#[test]
fn a_range_moves_through_all_the_values_that_a_loop_shifts_along() {
    let list = |item: fn(usize) -> String| (0..40).map(item).collect::<Vec<_>>().join(", ");
    let (types, inits) = (list(|_| "i32".into()), list(|at| format!("%a{at} = %zero")));
    let shifted = list(|at| if at < 39 { format!("%a{}", at + 1) } else { "%five".into() });
    let module = parse(&format!(
        "func.func @f(%n: i32) {{
           %zero = arith.constant 0 : i32  %five = arith.constant 5 : i32
           %r:40 = scf.for %i = %zero to %n step %five iter_args({inits}) -> ({types}) : i32 {{
             scf.yield {shifted} : {types} }}
           return }}"
    ));
    let (ir, root) = (&module.ir, module.root);
    let ranges = IntRanges::new(ir, root, &CallGraph::new(ir, root));
    let first = ops(&module, "scf.for")[0].result(ir, 0);
    assert_eq!(ranges.get(first), Some(&IntRange::signed(Int::new(32, 0), Int::new(32, 5))));
}
