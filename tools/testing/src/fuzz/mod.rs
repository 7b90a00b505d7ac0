//! Checks dialects on random modules, and each of their rules on inputs made to match it.
//!
//! ```
//! use xrcf_core::Registry;
//!
//! let registry = Registry::new().with::<xrcf_func::Func>();
//! xrcf_testing::fuzz::assert_sound::<xrcf_cf::Cf>(registry);
//! ```

mod results;
mod rules;

use std::collections::{BTreeSet, HashSet};
use std::convert::Infallible;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xrcf_core::affine::{AffineExpr, AffineMap};
use xrcf_core::attrs::AffineMapAttr;
use xrcf_core::context::OpInfo;
use xrcf_core::ir::Mapping;
use xrcf_core::pass::PassManager;
use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_core::transforms::{
    Canonicalizer, Cse, Inliner, LoopInvariantCodeMotion, Sccp, SymbolDce,
};
use xrcf_core::verify::verify;
use xrcf_core::{Parsed, ParserConfig, Source, parse_source};

use self::rules::Rule;
use crate::generate::Generator;
use crate::panics::caught;
use crate::reduce::{Reducer, shorten};

/// Most modules are small, since one op with undefined behaviour hides the rest of its function.
const SIZES: [usize; 6] = [4, 8, 8, 16, 24, 80];
/// A rule is checked on this many inputs that it applies to, if so many turn up.
const INPUTS_PER_RULE: usize = 48;
const TRIES_PER_RULE: u64 = 400;

/// What has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The printed module reads back differently, or not at all.
    RoundTrip,
    /// Printing, parsing, a pass or a rule has panicked.
    Panic,
    /// A pass or a rule has left IR that does not verify, or that cannot be read back.
    InvalidIr,
    /// A function no longer has the results that it had.
    WrongResult,
}

/// A fault, and a small module that shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub fault: Fault,
    /// What was expected and what came, in a line or two.
    pub message: String,
    /// The module; in the generic form, if the custom one is at fault.
    pub module: String,
    /// The names of the ops in it, which findings with one cause tend to share.
    pub ops: BTreeSet<&'static str>,
    /// The passes that it takes; empty for a rule.
    pub pipeline: Pipeline,
    /// The name of the rule at fault, if it was checked alone.
    pub rule: Option<&'static str>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.lines().try_for_each(|line| writeln!(f, "// {line}"))?;
        f.write_str(&self.module)
    }
}

/// How much the modules so far have shown about the passes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// The modules that the passes have transformed.
    pub transformed: u64,
    /// The modules that they have refused with an error.
    pub refused: u64,
    /// The error for the first of those.
    pub first_refusal: Option<String>,
    /// The functions whose results have been compared.
    pub compared: u64,
}

impl Tally {
    /// If the passes have refused every module, and so have not been checked, the reason.
    pub fn refusal_of_all(&self) -> Option<&str> {
        self.first_refusal.as_deref().filter(|_| self.transformed == 0)
    }
}

/// Checks some dialects of a registry.
#[derive(Debug)]
pub struct Fuzzer {
    generator: Generator,
    pipeline: Pipeline,
    patterns: PatternSet,
    tally: Mutex<Tally>,
}

impl Fuzzer {
    /// For the dialects with these `names`; with none, for all.
    pub fn new(registry: impl Into<Arc<Registry>>, names: &[impl AsRef<str>]) -> Result<Self> {
        let cx = Context::new(registry.into());
        // A panic has to happen on the thread that expects it.
        cx.set_threads(1);
        let pipeline = Pipeline::new()
            .with(Canonicalizer::default())
            .with(Sccp::default())
            .with(Inliner::default())
            .with(LoopInvariantCodeMotion::default())
            .with(Cse::default())
            .with(Canonicalizer::default())
            .with(SymbolDce::default());
        Ok(Self {
            generator: Generator::new(&cx, names)?,
            pipeline,
            patterns: PatternSet::canonical(&cx),
            tally: Mutex::default(),
        })
    }

    /// Checks `pipeline` in place of the stock clean-up passes.
    #[must_use]
    pub fn with_pipeline(self, pipeline: Pipeline) -> Self {
        Self { pipeline, ..self }
    }

    /// Also checks the rules among `patterns`, beside folds and canonical ones.
    #[must_use]
    pub fn with_patterns(mut self, patterns: PatternSet) -> Self {
        self.patterns.extend(patterns);
        self
    }

    /// What makes the modules, which can be given [hints](Generator::add_hint).
    pub fn generator(&mut self) -> &mut Generator {
        &mut self.generator
    }

    /// What [`check_seed`](Self::check_seed) and [`check_source`](Self::check_source) have counted.
    pub fn tally(&self) -> Tally {
        self.lock_tally().clone()
    }

    fn lock_tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Checks every rule, and the modules of the seeds below `modules`.
    ///
    /// # Panics
    /// If there is a finding, with all those of rules and the first of a module; or if the passes
    /// refuse every module.
    #[track_caller]
    pub fn assert_sound(&self, modules: u64) {
        let mut findings: Vec<Finding> = self.check_rules(0, None).filter_map(|it| it.3).collect();
        let check =
            |seed| self.check_seed(seed).unwrap_or_else(|error| panic!("misused API: {error}"));
        findings.extend((0..modules).find_map(check).map(|finding| self.reduce(finding)));
        let findings: Vec<String> = findings.iter().map(Finding::to_string).collect();
        assert!(findings.is_empty(), "fuzzing has found:\n\n{}", findings.join("\n"));
        if let Some(reason) = self.tally().refusal_of_all() {
            panic!("the passes refuse every module: {reason}");
        }
    }

    /// Checks each rule, or each with the name `only`, as the iterator gets to it. Gives its name,
    /// the op that it starts at, the number of inputs that it has applied to, and any finding. A rule
    /// over `A | B` comes once for each op.
    pub fn check_rules(
        &self,
        seed: u64,
        only: Option<&str>,
    ) -> impl ExactSizeIterator<Item = (&'static str, &'static OpInfo, usize, Option<Finding>)>
    {
        let mut rules = Rule::all(&self.generator, self.patterns.iter().cloned().collect());
        rules.retain(|rule| only.is_none_or(|name| rule.name == name));
        rules.into_iter().map(move |rule| {
            let (mut applied, mut seen) = (0, HashSet::new());
            for seed in
                (0..TRIES_PER_RULE).map(|it| seed.wrapping_mul(TRIES_PER_RULE).wrapping_add(it))
            {
                match self.check_rule(&rule, seed, &mut seen) {
                    Err(finding) => return (rule.name, rule.root, applied + 1, Some(*finding)),
                    Ok(has_applied) => applied += usize::from(has_applied),
                }
                if applied == INPUTS_PER_RULE {
                    break;
                }
            }
            (rule.name, rule.root, applied, None)
        })
    }

    /// Whether the rule applies to the input of `seed`, unless that has been `seen`.
    fn check_rule(
        &self,
        rule: &Rule,
        seed: u64,
        seen: &mut HashSet<String>,
    ) -> Result<bool, Box<Finding>> {
        let Ok(Some((mut after, op))) = caught(|| rule.input(&self.generator, seed)) else {
            return Ok(false);
        };
        let module = after.root.to_text(&after.ir, PrinterConfig::new());
        if !seen.insert(module.clone()) {
            return Ok(false);
        }
        let before = copy(&after);
        let outcome = caught(|| match rule.apply(&mut after, op) {
            true => compare(&before, &after).map(|_| true),
            false => Ok(false),
        });
        outcome.unwrap_or_else(|text| Err((Fault::Panic, format!("panics: {text}")))).map_err(
            |(fault, problem)| {
                Box::new(Finding {
                    fault,
                    message: format!(
                        "the rule `{}` of '{}' {problem}",
                        rule.name,
                        rule.root.name()
                    ),
                    module,
                    ops: BTreeSet::from([rule.root.name()]),
                    pipeline: Pipeline::new(),
                    rule: Some(rule.name),
                })
            },
        )
    }

    /// Checks the module that `seed` stands for. A finding is not yet [reduced](Self::reduce).
    ///
    /// # Errors
    /// If no op of the dialects can be made.
    pub fn check_seed(&self, seed: u64) -> Result<Option<Finding>> {
        let module = self.generator.module(seed, SIZES[(seed % SIZES.len() as u64) as usize])?;
        Ok(self.check_and_count(&module))
    }

    /// Checks a module of your own, such as a finding that was saved.
    pub fn check_source<'s>(
        &self,
        source: impl Into<Source<'s>>,
    ) -> Result<Option<Finding>, Diagnostics> {
        Ok(self.check_and_count(&self.read(source)?))
    }

    /// The tally is locked only afterwards, so that threads can check modules at the same time.
    fn check_and_count(&self, module: &Parsed) -> Option<Finding> {
        let mut own = Tally::default();
        let finding = self.check(module, &self.pipeline, &mut own);
        let mut tally = self.lock_tally();
        tally.transformed += own.transformed;
        tally.refused += own.refused;
        tally.compared += own.compared;
        tally.first_refusal = tally.first_refusal.take().or(own.first_refusal);
        finding
    }

    /// Shrinks the module and the pipeline of `finding` for as long as they show the same fault.
    pub fn reduce(&self, finding: Finding) -> Finding {
        let (Ok(module), mut best) = (self.read(&finding.module), finding.clone()) else {
            return finding;
        };
        let mut shows = |text: &str, pipeline: &Pipeline| {
            let found = self
                .read(text)
                .ok()
                .and_then(|module| self.check(&module, pipeline, &mut Tally::default()));
            Ok::<_, Infallible>(
                found.filter(|it| it.fault == finding.fault).map(|it| best = it).is_some(),
            )
        };
        let Ok(pipeline) = shorten(finding.pipeline.clone(), |it| shows(&finding.module, it));
        let mut reducer = Reducer::new(&module.ir, module.root, PrinterConfig::new().generic(true));
        let Ok(()) = reducer.run(|text| shows(text, &pipeline));
        let Ok(_) = shorten(pipeline, |it| shows(reducer.text(), it));
        best
    }

    fn read<'s>(&self, source: impl Into<Source<'s>>) -> Result<Parsed, Diagnostics> {
        parse_source(source, ParserConfig::new(&self.generator.cx.sibling()))
    }

    fn check(&self, module: &Parsed, pipeline: &Pipeline, tally: &mut Tally) -> Option<Finding> {
        let text =
            |is_generic| module.root.to_text(&module.ir, PrinterConfig::new().generic(is_generic));
        let ops = || module.root.walk(&module.ir).map(|op| op.info(&module.ir).name()).collect();
        let found = |fault, message, module| Finding {
            fault,
            message,
            module,
            ops: ops(),
            pipeline: pipeline.clone(),
            rule: None,
        };
        match caught(|| self.round_trip(module)) {
            Err(panic) => {
                return Some(found(
                    Fault::Panic,
                    format!("printing or parsing panics: {panic}"),
                    text(true),
                ));
            }
            Ok(Err(problem)) => return Some(found(Fault::RoundTrip, problem, text(true))),
            Ok(Ok(())) => {}
        }
        let outcome = caught(|| self.transform(module, pipeline, tally));
        let (fault, problem) =
            outcome.unwrap_or_else(|text| Err((Fault::Panic, format!("panics: {text}")))).err()?;
        Some(found(fault, format!("`{pipeline}` {problem}"), text(false)))
    }

    fn round_trip(&self, Parsed { ir, root, .. }: &Parsed) -> Result<(), String> {
        let generic = PrinterConfig::new().generic(true);
        let expected = root.to_text(ir, generic);
        for (form, text) in
            [("generic", &expected), ("custom", &root.to_text(ir, PrinterConfig::new()))]
        {
            let again = self
                .read(text)
                .map_err(|errors| format!("the {form} form cannot be read back: {errors}"))?;
            let again = again.root.to_text(&again.ir, generic);
            if again != expected && !(form == "custom" && renumbers_a_map(ir, *root)) {
                let (old, new) =
                    expected.lines().zip(again.lines()).find(|(a, b)| a != b).unwrap_or_default();
                return Err(format!(
                    "the {form} form reads back differently\n  {}\n  {}",
                    old.trim(),
                    new.trim()
                ));
            }
        }
        Ok(())
    }

    fn transform(
        &self,
        module: &Parsed,
        pipeline: &Pipeline,
        tally: &mut Tally,
    ) -> Result<(), (Fault, String)> {
        let run = |verifies| {
            let mut after = copy(module);
            let outcome =
                PassManager::new(pipeline).verify_each(verifies).run(&mut after.ir, after.root);
            outcome.map(|_| after).map_err(|errors| errors.to_string())
        };
        match run(true) {
            Ok(after) => {
                tally.transformed += 1;
                tally.compared += compare(module, &after)?;
                // It need not read back the same: a pass may simplify what a custom form implies.
                let text = after.root.to_text(&after.ir, PrinterConfig::new());
                let unreadable = |errors| format!("leaves IR that cannot be read back: {errors}");
                self.read(&text).map(drop).map_err(|errors| (Fault::InvalidIr, unreadable(errors)))
            }
            // A pass may refuse its input, and then it does so without the verifier too.
            Err(error) if run(false).err().as_ref() == Some(&error) => {
                tally.refused += 1;
                tally.first_refusal.get_or_insert(error);
                Ok(())
            }
            Err(error) => Err((Fault::InvalidIr, format!("leaves invalid IR: {error}"))),
        }
    }
}

/// A map that is written over values, as in `[%j, %i, %i]`, reads back with one dimension for each
/// of them, in the order of their first uses.
fn renumbers_a_map(ir: &Ir, root: Op) -> bool {
    let is_in_order = |map: &AffineMap, count, position: fn(&AffineExpr) -> Option<u32>| {
        let mut seen = HashSet::new();
        let used = map.results().iter().flat_map(AffineExpr::variables).filter_map(position);
        used.filter(|&it| seen.insert(it)).eq(0..count)
    };
    root.walk(ir).any(|op| {
        let mut maps = op.slots(ir).iter().flatten().filter_map(|it| it.get::<AffineMapAttr>(ir));
        maps.any(|AffineMapAttr { value: map }| {
            let mut seen = HashSet::new();
            !(op.operands(ir).iter().all(|it| seen.insert(it))
                && is_in_order(map, map.dim_count(), AffineExpr::as_dim)
                && is_in_order(map, map.symbol_count(), AffineExpr::as_symbol))
        })
    })
}

fn copy(module: &Parsed) -> Parsed {
    let mut ir = Ir::new(module.ir.cx());
    let root =
        module.root.clone_into_ir(&module.ir, &mut ir, InsertPoint::Detached, &mut Mapping::new());
    Parsed::new(ir, root)
}

fn compare(before: &Parsed, after: &Parsed) -> Result<u64, (Fault, String)> {
    verify(&after.ir, after.root)
        .map_err(|error| (Fault::InvalidIr, format!("leaves invalid IR: {error}")))?;
    let outcome = results::compare(before, after);
    outcome.map_err(|difference| (Fault::WrongResult, format!("changes a result: {difference}")))
}

/// Fuzzes the dialect `D` for a moment: its rules, and a hundred modules under the stock passes.
/// `registry` holds any other dialects that it needs; with `func`, results are compared too.
///
/// # Panics
/// If there is a finding, with a small module that shows it.
#[track_caller]
pub fn assert_sound<D: Dialect>(registry: Registry) {
    let fuzzer = Fuzzer::new(registry.with::<D>(), &[D::info().name()]);
    fuzzer.expect("xrcf bug: the dialect has just been registered").assert_sound(100);
}
