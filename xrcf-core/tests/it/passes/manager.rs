use std::sync::atomic::{AtomicUsize, Ordering};

use xrcf_core::pass::Analysis;
use xrcf_core::prelude::*;
use xrcf_core::transforms::Cse;

use super::flow::{AddOp, DivOp, FnOp, StoreOp};
use super::{context, parse, run};

#[test]
fn any_number_of_threads_gives_the_same_text() {
    let function = |n| {
        format!(
            "flow.fn @f{n}(%x: i64) -> i64 {{ %a = num {n}  %b = add %a, %a  %c = add %x, %b
               %d = add %b, %x  %e = div %c, %d  ret %e : i64 }}\n"
        )
    };
    let text: String = (1..=400).map(function).collect();
    let [one, four] = [1, 4].map(|threads| {
        let cx = context();
        cx.set_threads(threads);
        run(&cx, "flow.fn(canonicalize,cse)", &text)
    });
    assert_eq!(one, four);
    assert_eq!(one.matches("add").count(), 400);
}

#[test]
fn jobs_on_functions_of_unequal_size_answer_in_order() {
    let sizes = [1, 1500, 2, 4000, 3];
    let function =
        |(n, &size)| format!("flow.fn @f{n}(%x: i64) {{ {} ret }}\n", "store %x ".repeat(size));
    let cx = context();
    cx.set_threads(4);
    let mut parsed = parse(&cx, &sizes.iter().enumerate().map(function).collect::<String>());
    let functions = parsed.root.isolated_children(&parsed.ir);
    let count_stores = |_: &mut (), ir: &mut Ir, function: Op| {
        function.walk(ir).filter(|op| op.is::<StoreOp>(ir)).count()
    };
    assert_eq!(parsed.ir.for_each_isolated(&functions, || (), count_stores), sizes);
}

#[test]
fn patterns_that_undo_each_other_are_named() {
    fn to_div(op: AddOp, rewriter: &mut Rewriter) {
        op.set_kind(rewriter, DivOp::info(), &[]);
    }
    fn to_add(op: DivOp, rewriter: &mut Rewriter) {
        op.set_kind(rewriter, AddOp::info(), &[]);
    }
    let mut parsed = parse(&context(), "flow.fn @f(%x: i64) { %y = add %x, %x  store %y  ret }");
    let mut patterns = PatternSet::new();
    patterns.add(to_div).add(to_add);
    let error = Greedy::new(patterns).apply(&mut parsed.ir, parsed.root).unwrap_err();
    assert_eq!(
        error[0].message(),
        "rewriting did not converge; these keep applying: `to_add`, `to_div`"
    );
}

#[test]
fn a_pipeline_prints_as_it_was_read() {
    let text = "builtin.module(flow.fn(canonicalize{max-iterations=3},cse),symbol-dce)";
    assert_eq!(Pipeline::parse(context().registry(), text).unwrap().to_string(), text);
}

#[test]
fn a_mistyped_pass_or_option_gets_a_suggestion() {
    let error = |text| Pipeline::parse(context().registry(), text).unwrap_err().to_string();
    assert!(error("any(canonicalise)").contains("`canonicalize`"));
    assert!(error("any(canonicalize{max-iteration=1})").contains("`max-iterations`"));
}

/// Erases the last op of a function.
#[pass(name = "damage", on(FnOp))]
struct Damage;

impl Pass for Damage {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let last = op.region(ir, 0).ops(ir).next_back().unwrap();
        last.erase(ir);
        Ok(())
    }
}

#[test]
fn the_pass_that_broke_the_ir_is_named() {
    let mut parsed = parse(&context(), "flow.fn @f(%x: i64) { store %x  ret }");
    let errors = Pipeline::new().with(Damage).run(&mut parsed.ir, parsed.root).unwrap_err();
    assert!(errors.to_string().contains("valid before the pass `damage`"), "{errors}");
}

/// Like `damage`, but fit to share a visit to each function with the passes around it.
#[pass(name = "local-damage", per_function, local)]
struct LocalDamage {
    /// Whether to give every function the same name instead, which only the module can object to.
    rename: bool,
}

impl Pass for LocalDamage {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        match (op.is::<FnOp>(ir), self.rename) {
            (true, true) => op.set_attr(ir, "sym_name", Attribute::string(ir, "same")),
            (true, false) => Damage.run(ir, op, state)?,
            (false, _) => {}
        }
        Ok(())
    }
}

#[test]
fn passes_that_share_a_visit_are_verified_too() {
    let error = |rename| {
        let mut parsed = parse(&context(), "flow.fn @f() { ret }  flow.fn @g() { ret }");
        let pipeline = Pipeline::new().with(LocalDamage { rename }).with(Cse::default());
        pipeline.run(&mut parsed.ir, parsed.root).unwrap_err().to_string()
    };
    assert!(error(false).contains("valid before the pass `local-damage`"), "{}", error(false));
    assert!(error(true).contains("before the passes `local-damage`, `cse`"), "{}", error(true));
}

static COUNTED: AtomicUsize = AtomicUsize::new(0);

struct Stores(Vec<Op>);

impl Analysis for Stores {
    fn compute(ir: &Ir, op: Op, _: &mut PassState) -> Self {
        COUNTED.fetch_add(1, Ordering::Relaxed);
        Stores(op.walk(ir).filter(|op| op.is::<StoreOp>(ir)).collect())
    }
}

/// Checks the number of stores, and may erase one.
#[pass(name = "expect-stores")]
struct ExpectStores {
    /// How many there are.
    count: usize,
    /// Whether to erase the first.
    erase: bool,
}

impl Pass for ExpectStores {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        let stores = state.analysis::<Stores>(ir, op);
        assert_eq!(stores.0.len(), self.count);
        if self.erase {
            stores.0[0].erase(ir);
        }
        Ok(())
    }
}

#[test]
fn an_analysis_is_kept_until_the_ir_changes() {
    let mut parsed = parse(&context(), "flow.fn @f(%x: i64) { store %x  store %x  ret }");
    let pipeline = Pipeline::new()
        .with(ExpectStores { count: 2, erase: false })
        .with(ExpectStores { count: 2, erase: true })
        .with(ExpectStores { count: 1, erase: false });
    pipeline.run(&mut parsed.ir, parsed.root).unwrap();
    assert_eq!(COUNTED.load(Ordering::Relaxed), 2);
}

#[test]
fn naming_an_optional_flag_turns_it_on() {
    use xrcf_core::pass::OptionValue;
    assert_eq!(Option::<bool>::parse(""), Some(Some(true)));
    assert_eq!(Option::<bool>::parse(&None::<bool>.to_text()), Some(None));
    assert_eq!(Option::<String>::parse(""), Some(None));
}

#[test]
fn a_list_has_no_empty_item() {
    use xrcf_core::pass::OptionValue;
    assert_eq!(["", "2,4,", "2,,4"].map(Vec::<u8>::parse), [Some(vec![]), Some(vec![2, 4]), None]);
}
