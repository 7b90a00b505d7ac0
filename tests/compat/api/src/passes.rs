//! Each option of `#[pass]`.

use xrcf_core::pass::{Analysis, OptionValue};
use xrcf_core::prelude::*;
use xrcf_core::rewrite::GreedyScratch;

use crate::Kit;

/// Labels functions with their size.
#[pass(name = "kit-tag", on(xrcf_func::FuncOp), register(crate::interfaces::attach_all))]
pub struct Tag {
    /// The size above which it warns.
    #[option(default = 100)]
    pub max_ops: usize,
    /// The names of the labels.
    #[option(name = "as", default = vec!["kit.size".into()])]
    pub keys: Vec<String>,
    /// Whether it fails rather than warns.
    pub strict: bool,
    /// What to count in.
    pub unit: Option<Unit>,
}

/// A type of option that is written `x4`.
pub struct Unit(pub usize);

impl OptionValue for Unit {
    fn expected() -> String {
        "a factor such as `x4`".into()
    }

    fn parse(text: &str) -> Option<Self> {
        text.strip_prefix('x')?.parse().ok().map(Unit)
    }

    fn to_text(&self) -> String {
        format!("x{}", self.0)
    }
}

struct OpCount(usize);

impl Analysis for OpCount {
    fn compute(ir: &Ir, op: Op, _: &mut PassState) -> Self {
        OpCount(op.region(ir, 0).walk(ir).count())
    }
}

impl Pass for Tag {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        let count = state.analysis::<OpCount>(ir, op).0;
        match count > self.max_ops {
            true if self.strict => return Err(op.error(ir, "is long").into()),
            true => state.report(Diagnostic::warning(ir, op.location(ir), "it is long")),
            false => {}
        }
        let size = count * self.unit.as_ref().map_or(1, |unit| unit.0);
        for key in &self.keys {
            op.set_attr(ir, key, Attribute::int(ir, Type::I64, size as i64));
        }
        Ok(())
    }
}

/// Applies the rules of this dialect.
#[pass(name = "kit-simplify", per_function, dialects(Kit))]
pub struct Simplify;

impl Pass for Simplify {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        let (driver, scratch) = state.scratch(|| {
            let mut patterns = PatternSet::new();
            crate::rules::add_rules(&mut patterns);
            (Greedy::new(patterns).fold(true).simplify_regions(true), GreedyScratch::default())
        });
        driver.apply_local(ir, op, scratch)
    }
}
