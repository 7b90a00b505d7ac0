//! The `canonicalize` pass.

use crate::diagnostic::{Diagnostic, Severity, did_you_mean};
use crate::ir::{Ir, Op};
use crate::pass::{OptionValue, Pass, PassResult, PassState};
use crate::rewrite::{Greedy, GreedyScratch, Pattern, PatternSet};
use crate::{Context, pass};

/// Folds ops, applies each dialect's canonical patterns, and erases dead code.
///
/// It also merges equal constants at the top of each function, erases unreachable blocks and dead
/// block arguments, and joins a block to its only predecessor.
#[pass(name = "canonicalize", per_function, local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Canonicalizer {
    /// Whether blocks and their arguments are simplified.
    pub region_simplify: RegionSimplify,
    /// How often at most a function is searched for dead loops and block arguments; -1 for no limit.
    #[option(default = 10)]
    max_iterations: i64,
    /// Stops after this many rewrites in each function; -1 for no limit.
    #[option(default = -1)]
    max_num_rewrites: i64,
    /// Makes patterns that do not converge an error instead of a warning.
    pub test_convergence: bool,
    /// Accepted as in MLIR; ops are always taken from the top down.
    #[option(default = true)]
    top_down: bool,
    /// The names of patterns to leave out.
    pub disable_patterns: Vec<String>,
    /// The names of the only patterns to apply.
    pub enable_patterns: Vec<String>,
}

/// How far [`Canonicalizer`] simplifies blocks.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum RegionSimplify {
    /// It leaves them to the patterns.
    Disabled,
    /// It erases dead blocks and arguments, and joins blocks.
    #[default]
    Normal,
    /// It also merges blocks that do the same, and drops arguments that always get one value.
    Aggressive,
}

impl OptionValue for RegionSimplify {
    fn expected() -> String {
        "`disabled`, `normal` or `aggressive`".into()
    }

    fn parse(text: &str) -> Option<Self> {
        match text {
            "disabled" => Some(Self::Disabled),
            "normal" => Some(Self::Normal),
            "aggressive" => Some(Self::Aggressive),
            _ => None,
        }
    }

    fn to_text(&self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Canonicalizer {
    /// Sets what [`Greedy::max_iterations`] does.
    #[must_use]
    pub fn with_max_iterations(self, count: usize) -> Self {
        Self { max_iterations: count.try_into().unwrap_or(-1), ..self }
    }

    /// Sets what [`Greedy::max_rewrites`] does.
    #[must_use]
    pub fn with_max_rewrites(self, count: Option<usize>) -> Self {
        Self { max_num_rewrites: count.and_then(|it| it.try_into().ok()).unwrap_or(-1), ..self }
    }

    fn driver(&self, cx: &Context) -> Result<Greedy, Diagnostic> {
        let mut patterns = PatternSet::canonical(cx);
        let known = || patterns.iter().map(Pattern::name);
        let mut named = self.disable_patterns.iter().chain(&self.enable_patterns);
        if let Some(name) = named.find(|&name| known().all(|known| known != name)) {
            let hint = did_you_mean("", name, known());
            let message = format!("`canonicalize` has no pattern `{name}`{hint}");
            return Err(Diagnostic::unlocated(Severity::Error, message));
        }
        patterns.retain(|pattern| {
            let is_in = |names: &[String]| names.iter().any(|name| name == pattern.name());
            !is_in(&self.disable_patterns)
                && (self.enable_patterns.is_empty() || is_in(&self.enable_patterns))
        });
        Ok(Greedy::new(patterns)
            .wide_visits(32)
            .merge_blocks(self.region_simplify == RegionSimplify::Aggressive)
            .simplify_regions(self.region_simplify != RegionSimplify::Disabled)
            .max_iterations(usize::try_from(self.max_iterations).unwrap_or(usize::MAX))
            .max_rewrites(usize::try_from(self.max_num_rewrites).ok()))
    }
}

impl Pass for Canonicalizer {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        let (driver, scratch) = state.scratch(|| (self.driver(ir), GreedyScratch::default()));
        let outcome = match driver {
            Ok(driver) => driver.apply_local(ir, op, scratch),
            Err(error) => return Err(error.clone().into()),
        };
        let (rewrites, has_diverged) = (scratch.rewrites, scratch.has_diverged);
        state.count("rewrites", rewrites);
        match outcome {
            Err(errors) if has_diverged && !self.test_convergence => {
                for error in errors {
                    state.report(Diagnostic::warning(ir, error.location(), error.message()));
                }
                Ok(())
            }
            outcome => outcome,
        }
    }
}
