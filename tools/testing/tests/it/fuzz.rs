//! A small dialect with five faults, each of which has to be found.

use xrcf_core::evaluate::{Evaluate, Evaluator};
use xrcf_core::prelude::*;
use xrcf_testing::fuzz::{Fault, Finding, Fuzzer, assert_sound};

#[dialect(name = "sums", ops(AddOp, SubOp, ConstantOp))]
struct Sums;

/// Poison on signed overflow, if it is `exact`.
#[op(
    dialect(Sums),
    name = "add",
    format = "$lhs `,` $rhs attr-dict `:` type($result)",
    impls(Pure)
)]
struct AddOp<T: SignlessInteger> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    exact: Flag,
    result: OpResult<T>,
}

#[op(
    dialect(Sums),
    name = "sub",
    format = "$lhs `,` $rhs attr-dict `:` type($result)",
    impls(Pure)
)]
struct SubOp<T: SignlessInteger> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}

#[op(dialect(Sums), name = "constant", format = "$value attr-dict", impls(Pure, ConstantLike))]
struct ConstantOp<T: SignlessInteger> {
    value: Attr<Typed<T>>,
    result: OpResult<T>,
}

impl MaterializeConstant for Sums {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        ty.is_signless_integer()
            .then(|| ConstantOp::build().value(value).insert(builder).result(builder))
    }
}

impl Evaluate for AddOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let is_exact = self.exact(ir);
        Evaluator::binary(
            move |a: &Int, b: &Int| {
                if is_exact { a.checked_sadd(b) } else { Some(a.wrapping_add(b)) }
            },
        )
    }
}

impl Evaluate for SubOp {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::binary(|a: &Int, b: &Int| a.wrapping_sub(b))
    }
}

rewrites! {
    fn add_rules;

    fold minus_zero: SubOp { lhs: x, rhs: const 0 } => x;
    fold from_zero: SubOp { lhs: const 0, rhs: x } => x;
    adds_back: AddOp { lhs: SubOp { lhs: x, rhs: y }, rhs: y } => x;
    takes_back: SubOp { lhs: x, rhs: SubOp { lhs: y, rhs: x } } => y;
    keeps_the_flag: AddOp { lhs: AddOp { lhs: x, rhs: y, exact }, rhs: z, exact }
        => AddOp { lhs: x, rhs: AddOp { lhs: y, rhs: z, exact }, exact };
}

impl Canonicalize for Sums {
    fn patterns(patterns: &mut PatternSet) {
        add_rules(patterns);
    }
}

#[dialect(name = "lossy", ops(StepOp))]
struct Lossy;

#[op(dialect(Lossy), name = "step", format = "custom<Distance>($by) attr-dict")]
struct StepOp {
    by: Attr<i64>,
}

/// Forgets the sign.
struct Distance;

impl Directive for Distance {
    const FIRST: Tokens = Tokens::INTEGER;
}

impl Distance {
    fn parse(parser: &mut OpParser<'_>) -> Result<i64> {
        parser.integer()
    }

    fn print(printer: &mut OpPrinter<'_>, by: i64) {
        printer.integer(by.unsigned_abs());
    }
}

/// Moves each subtraction to the start of its block, whatever it uses.
#[pass(name = "hurry")]
#[derive(Clone, Debug)]
struct Hurry;

impl Pass for Hurry {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        for op in root.walk(ir).filter(|op| op.is::<SubOp>(ir)).collect::<Vec<_>>() {
            op.move_to(ir, InsertPoint::Start(op.block(ir).unwrap()));
        }
        Ok(())
    }
}

fn fuzzer(dialect: &str) -> Fuzzer {
    let registry = Registry::new().with::<Sums>().with::<Lossy>().with::<xrcf_func::Func>();
    Fuzzer::new(registry, &[dialect]).unwrap()
}

fn first_finding(fuzzer: &Fuzzer) -> Finding {
    fuzzer.reduce(
        (0..100).find_map(|seed| fuzzer.check_seed(seed).unwrap()).expect("there is a finding"),
    )
}

#[test]
fn a_wrong_fold_a_wrong_rewrite_and_a_flag_kept_wrongly_are_found() {
    let mut verdicts = Vec::new();
    for (rule, _, inputs, finding) in fuzzer("sums").check_rules(0, None) {
        assert!(inputs > 0, "{rule} never applies");
        verdicts.push((rule, finding.map(|it| it.fault)));
    }
    verdicts.sort_by_key(|it| it.0);
    let wrong = Some(Fault::WrongResult);
    assert_eq!(
        verdicts,
        [
            ("adds_back", None),
            ("from_zero", wrong),
            ("keeps_the_flag", wrong),
            ("minus_zero", None),
            ("takes_back", wrong)
        ]
    );
}

#[test]
fn a_wrong_rule_also_shows_under_the_stock_passes() {
    let finding = first_finding(&fuzzer("sums"));
    assert_eq!(
        (finding.fault, finding.pipeline.pass_names().len()),
        (Fault::WrongResult, 1),
        "{finding}"
    );
    assert!(finding.module.matches("sums.").count() <= 3, "{finding}");
}

#[test]
fn a_lossy_directive_is_found() {
    let finding = first_finding(&fuzzer("lossy"));
    assert_eq!(
        (finding.fault, finding.module.matches("lossy.step").count()),
        (Fault::RoundTrip, 1)
    );
    assert!(finding.message.contains("by = -1"), "{finding}");
}

#[test]
fn a_pass_that_breaks_dominance_is_found() {
    let fuzzer = fuzzer("sums")
        .with_pipeline(Pipeline::new().with(xrcf_core::transforms::Cse::default()).with(Hurry));
    let finding = first_finding(&fuzzer);
    assert_eq!((finding.fault, finding.pipeline.pass_names()), (Fault::InvalidIr, vec!["hurry"]));
    assert_eq!(finding.module.matches("sums.").count(), 2, "{finding}");
    let fuzzer = fuzzer.with_pipeline(finding.pipeline.clone());
    assert!(fuzzer.check_source(&finding.to_string()).unwrap().is_some());
}

#[test]
#[should_panic = "the rule `from_zero` of 'sums.sub' changes a result"]
fn one_call_fails_a_test() {
    assert_sound::<Sums>(Registry::new().with::<xrcf_func::Func>());
}

/// Swaps the operands of each subtraction.
#[pass(name = "flip")]
#[derive(Clone, Debug)]
struct Flip;

impl Pass for Flip {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        for op in root.walk(ir).filter_map(|op| op.get::<SubOp>(ir)).collect::<Vec<_>>() {
            op.set_operands(ir, &[op.rhs(ir), op.lhs(ir)]);
        }
        Ok(())
    }
}

#[test]
fn a_function_is_compared_whatever_is_around_it() {
    let registry = Registry::new().with::<Sums>().with::<xrcf_func::Func>();
    let registry = registry.with::<xrcf_arith::Arith>().with::<xrcf_memref::MemRef>();
    let fuzzer =
        Fuzzer::new(registry, &["sums"]).unwrap().with_pipeline(Pipeline::new().with(Flip));
    let stores = "func.func @f(%a: i8, %b: i8, %m: memref<i8>) {
        %0 = sums.sub %a, %b : i8  memref.store %0, %m[] : memref<i8>  return }";
    let loose = "func.func @g(%a: f32) { %0 = arith.negf %a fastmath<nsz> : f32  return }";
    for text in
        [stores.to_owned(), format!("module @m {{ {stores} }}"), format!("{stores} {loose}")]
    {
        let finding = fuzzer.check_source(&text).unwrap();
        assert_eq!(finding.map(|it| it.fault), Some(Fault::WrongResult), "{text}");
    }
}
