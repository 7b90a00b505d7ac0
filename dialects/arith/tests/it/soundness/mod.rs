//! Runs every rule of `arith` and `math` on small inputs, against an evaluator that shares no code
//! with them.
//!
//! The rules come from the registry, and the programs from their shapes, so a new rule is checked
//! without a word here. A rule fails if it never applies, leaves invalid IR, or gives a result that
//! the original does not allow. Small integers are tried exhaustively, with all flags and with
//! poison; `index` and floats on boundary values. `XRCF_SOUNDNESS_BITS` says how small.

mod evaluate;
mod floats;
mod instances;
mod samples;
mod term;

use xrcf_arith::expand;
use xrcf_core::__private::rules::{FoldRule, Shape};
use xrcf_core::context::OpInfo;
use xrcf_core::evaluate::{TrapKind, Val, evaluate_op};
use xrcf_core::prelude::*;

use evaluate::{Outcome, Run, evaluate};
use instances::Generator;
use term::{Program, Term};

enum Action {
    Fold(FoldRule),
    Pattern(Box<Greedy>),
}

struct Rule {
    name: String,
    shape: &'static Shape,
    action: Action,
}

fn context() -> Context {
    let cx = Context::new(Registry::new().with::<xrcf_math::Math>().with::<term::Test>());
    cx.set_threads(1);
    cx
}

fn folds(kinds: impl Iterator<Item = &'static OpInfo>) -> Vec<Rule> {
    let mut rules = Vec::new();
    for kind in kinds.filter(|kind| !kind.flags().is_constant()) {
        let Some(own) = kind.fold_rules() else { continue };
        let is_seen = !own.is_empty() || kind.can_evaluate(&context());
        assert!(is_seen, "write the fold of {} with `rewrites!`", kind.name());
        rules.extend(own.iter().map(|&rule| Rule {
            name: format!("{} of {}", rule.name(), kind.name()),
            shape: rule.shape(),
            action: Action::Fold(rule),
        }));
    }
    rules
}

fn patterns(set: PatternSet) -> Vec<Rule> {
    let rule = |pattern: Pattern| Rule {
        name: format!("{} of {}", pattern.name(), pattern.root().unwrap().name()),
        shape: pattern.shape().expect("write the pattern with `rewrites!`"),
        action: Action::Pattern(Box::new(
            Greedy::new(PatternSet::from_iter([pattern]))
                .fold(false)
                .simplify_regions(false)
                .max_rewrites(Some(1)),
        )),
    };
    set.into_iter().map(rule).collect()
}

/// What the rule makes of each result of the program, if it applies.
fn apply(rule: &Rule, program: &mut Program) -> Result<Option<Vec<Term>>, String> {
    match &rule.action {
        Action::Fold(fold) => match fold.apply(program.root, &Folder::new(&program.ir)) {
            Some(folded) => program.folded(&folded).map(Some),
            None => Ok(None),
        },
        Action::Pattern(driver) => {
            let outcome = driver.apply_local(&mut program.ir, program.module, &mut <_>::default());
            outcome.map_err(|errors| errors.to_string())?;
            if program.root.is_alive(&program.ir) { Ok(None) } else { program.results().map(Some) }
        }
    }
}

fn compare(cx: &Context, old: &Term, new: &Term, run: Run<'_>) -> Result<(), String> {
    let (wanted, got) = (evaluate(old, run), evaluate(new, run));
    if wanted.allows(got, old) || evaluate(old, Run { contract: true, ..run }).allows(got, old) {
        return Ok(());
    }
    Err(format!("{} is {got:x?}, not {wanted:x?}, in {run:x?}", new.show(cx)))
}

fn check(cx: &Context, generator: &mut Generator, rule: &Rule) -> Result<(), String> {
    let mut has_applied = false;
    for before in generator.instances(rule.shape) {
        let failure = |why| format!("{} on {}: {why}", rule.name, before[0].show(cx));
        let Some(after) = apply(rule, &mut Program::new(cx, &before)).map_err(failure)? else {
            continue;
        };
        has_applied = true;
        let lanes = if before[0].ty.is_shaped(cx) { 2 } else { 1 };
        for inputs in generator.inputs(before[0].variables()) {
            for run in (0..lanes).map(|lane| Run { inputs, lane, contract: false }) {
                let compare = |(old, new)| compare(cx, old, new, run);
                before.iter().zip(&after).try_for_each(compare).map_err(failure)?;
            }
        }
    }
    if has_applied { Ok(()) } else { Err(format!("{} never applies", rule.name)) }
}

fn failures(rules: &[Rule]) -> Vec<String> {
    assert!(!rules.is_empty());
    let cx = context();
    let mut generator = Generator::new(&cx);
    rules.iter().filter_map(|rule| check(&cx, &mut generator, rule).err()).collect()
}

fn assert_sound(rules: &[Rule]) {
    let failures = failures(rules);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_folds_of_arith_are_sound() {
    assert_sound(&folds(xrcf_arith::Arith::info().ops()));
}

/// Checks that the op's `Evaluate` gives just what the evaluator here does, poison and undefined
/// behaviour included, and that it folds to something that this allows.
fn check_meaning(cx: &Context, before: &[Term]) -> Result<(), String> {
    let program = &mut Program::new(cx, before);
    let (ir, op) = (&program.ir, program.root);
    let value = |it: &Value| Val::from_attr(cx, it.constant(ir).unwrap(), it.ty(ir)).unwrap();
    let results = evaluate_op(ir, op, &op.operands(ir).iter().map(value).collect::<Vec<_>>());
    let lanes = if before[0].ty.is_shaped(cx) { 2 } else { 1 };
    let runs = (0..lanes).map(|lane| Run { inputs: &[], lane, contract: false });
    let is_undefined = runs.clone().any(|run| evaluate(&before[0], run) == Outcome::Undefined);
    let results = match results {
        Err(trap) if is_undefined && trap.kind() == TrapKind::Undefined => return Ok(()),
        other => other.map_err(|trap| trap.to_string())?,
    };
    let folded = Folder::new(ir).fold(op).map(|folded| program.folded(&folded)).transpose()?;
    for (position, term) in before.iter().enumerate() {
        let term::Kind::Result(_, index) = term.kind else { unreachable!() };
        for run in runs.clone() {
            let lane =
                results[index].as_array().map_or(&results[index], |it| &it.elements()[run.lane]);
            let got =
                lane.to_bits().map_or(Outcome::Poison, |it| Outcome::Bits(it.to_u128().unwrap()));
            let wanted = evaluate(term, run);
            if !wanted.allows(got, term) || !got.allows(wanted, term) {
                return Err(format!("it evaluates to {got:x?}, not {wanted:x?}"));
            }
            folded.iter().try_for_each(|after| compare(cx, term, &after[position], run))?;
        }
    }
    Ok(())
}

#[test]
fn each_op_evaluates_and_folds_to_its_meaning() {
    let cx = context();
    let mut generator = Generator::new(&cx);
    // The evaluator here lacks these, and the programs of the interpreter's tests have them.
    let unknown = ["cbrt", "rsqrt", "fpowi", "fma", "clampf", "sincos"];
    let mut failures = Vec::new();
    for kind in xrcf_arith::Arith::info().ops().chain(xrcf_math::Math::info().ops()) {
        if kind.flags().is_constant() || unknown.iter().any(|name| kind.name()[5..] == **name) {
            continue;
        }
        let instances = generator.on_constants(kind);
        assert!(!instances.is_empty(), "{} has no instance", kind.name());
        failures.extend(instances.iter().find_map(|before| {
            Some(format!("{}: {}", before[0].show(&cx), check_meaning(&cx, before).err()?))
        }));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_canonical_patterns_are_sound() {
    assert_sound(&patterns(PatternSet::canonical(&context())));
}

#[test]
fn the_expansions_are_sound() {
    let mut set = PatternSet::new();
    expand::add_all(&mut set);
    assert_sound(&patterns(set));
}

mod wrong {
    use xrcf_arith::*;
    use xrcf_core::prelude::*;

    rewrites! {
        pub fn add_rules;

        keeps_flags: AddIOp {
            lhs: AddIOp { lhs: x, rhs: const a: Int, overflow_flags },
            rhs: const b: Int,
            overflow_flags,
        } => AddIOp { lhs: x, rhs: const a.wrapping_add(b), overflow_flags };
        spreads_poison: SelectOp { condition: c @ type t, true_value: x @ type t, false_value: const 0 }
            => AndIOp { lhs: c, rhs: x };
        adds_a_trap: SubIOp { lhs: x, rhs: x } => RemUIOp { lhs: x, rhs: x };
        loses_the_sign: AddFOp { lhs: x, rhs: const 0.0 } => x;
        loses_high_bits: IndexCastOp { input: IndexCastOp { input } } => input;
        rounds_once: TruncFOp { input: SIToFPOp { input }, result: type ty, rounding_mode: None }
            => SIToFPOp { input, result: ty };
        is_invalid: ExtSIOp { input, result: type ty } => TruncIOp { input, result: ty };
        is_dead: MulIOp { rhs: const 12345 } => const 0;
    }
}

#[test]
fn wrong_rules_are_found() {
    let mut set = PatternSet::new();
    wrong::add_rules(&mut set);
    let rules = patterns(set);
    let failures = failures(&rules);
    assert_eq!(failures.len(), rules.len(), "{failures:#?}");
    assert_eq!(failures.iter().filter(|it| it.ends_with("never applies")).count(), 1);
}
