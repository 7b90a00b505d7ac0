use std::collections::BTreeSet;

use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_testing::generate::Generator;

/// Its ops have no examples, so all comes from their schemas.
#[dialect(name = "bare", ops(PairOp, GuardOp, EndOp, MagicOp), attrs(Side))]
struct Bare;

/// One of two.
#[derive(EnumAttr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[def(dialect(Bare), name = "side", format = "`<` $value `>`")]
enum Side {
    /// The first.
    Left,
    /// The second.
    Right,
}

#[op(dialect(Bare), name = "pair")]
struct PairOp<T: AnyFloat> {
    side: Attr<Side>,
    weight: Attr<i32, InRange<2, 9>>,
    first: Vec<Operand<T>>,
    second: Option<Operand<Index>>,
    result: OpResult<T>,
}

#[op(dialect(Bare), name = "guard")]
struct GuardOp {
    condition: Operand<I1>,
    #[region(terminator(EndOp))]
    body: Region<()>,
}

#[op(dialect(Bare), name = "end", impls(Terminator), parent(GuardOp))]
struct EndOp {}

#[op(dialect(Bare), name = "magic")]
struct MagicOp {
    word: Attr<String>,
}

impl Verify for MagicOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.word(ir) == "please", self, ir, "needs the magic word");
        Ok(())
    }
}

fn names(generator: &Generator, prefix: &str, seeds: u64) -> BTreeSet<&'static str> {
    let mut names = BTreeSet::new();
    for module in (0..seeds).map(|seed| generator.module(seed, 120).unwrap()) {
        names.extend(module.root.walk(&module.ir).map(|op| op.info(&module.ir).name()));
    }
    names.into_iter().filter(|name| name.starts_with(prefix)).collect()
}

#[test]
fn a_schema_is_enough_and_a_hint_gets_past_a_verifier() {
    let mut generator =
        Generator::new(&Context::new(Registry::new().with::<Bare>()), &["bare"]).unwrap();
    assert_eq!(names(&generator, "bare", 1), ["bare.end", "bare.guard", "bare.pair"].into());
    generator.add_hint(r#""bare.magic"() <{word = "please"}> : () -> ()"#).unwrap();
    assert!(names(&generator, "bare", 1).contains("bare.magic"));
}

#[test]
fn every_op_with_branches_or_symbols_turns_up() {
    for dialect in [xrcf_cf::Cf::info(), xrcf_func::Func::info()] {
        let generator = Generator::new(&crate::context(), &[dialect.name()]).unwrap();
        assert_eq!(
            names(&generator, dialect.name(), 3),
            dialect.ops().map(|op| op.name()).collect()
        );
    }
}

#[test]
fn the_seed_decides_the_text() {
    let text = |seed| {
        let module =
            Generator::new(&crate::context(), &["scf", "arith"]).unwrap().module(seed, 60).unwrap();
        module.root.to_text(&module.ir, PrinterConfig::new())
    };
    assert_eq!(text(1), text(1));
    assert_ne!(text(1), text(2));
}
