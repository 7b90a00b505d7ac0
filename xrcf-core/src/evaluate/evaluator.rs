//! The ways to say what an op computes.

use std::fmt;

use super::{Machine, Trap, Val};
use crate::ir::Value;
use crate::num::{Float, Int};

pub(super) type Action<'a> = Box<dyn Fn(&mut Machine<'_>) -> Result<(), Trap> + Send + Sync + 'a>;
type Compute<'a> = Box<dyn Fn(&[&Val], &mut [Val; 2]) -> Result<(), Trap> + Send + Sync + 'a>;
type Test<'a> = Box<dyn Fn(&[&Val], &Val) -> bool + Send + Sync + 'a>;

/// What runs each time that an op does.
///
/// [`unary`](Self::unary), [`binary`](Self::binary) and [`ternary`](Self::ternary) take a function
/// on scalars, and apply it to each element of vectors and tensors. [`new`](Self::new) is for all
/// other ops.
pub struct Evaluator<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) folds: bool,
}

pub(super) enum Kind<'a> {
    Elementwise(Kernel<'a>),
    General(Action<'a>),
}

/// A function on scalars.
pub(super) struct Kernel<'a> {
    pub compute: Compute<'a>,
    /// How many operands it takes, and how many results it gives.
    pub arity: (usize, usize),
    /// Whether poison in any operand lets the results be poison.
    pub is_strict: bool,
    pub poison_if: Option<Test<'a>>,
    pub fold_if: Option<Test<'a>>,
}

impl Kernel<'_> {
    #[inline]
    pub fn run(&self, operands: &[&Val], results: &mut [Val; 2]) -> Result<(), Trap> {
        (self.compute)(operands, results)?;
        if let Some(test) = &self.poison_if
            && !operands.iter().any(|operand| operand.is_poison())
            && test(operands, &results[0])
        {
            *results = Default::default();
        }
        Ok(())
    }
}

/// What a function on scalars can take: an [`Int`] or a [`Float`], and then it is not called on
/// poison, which goes straight to the results; or a [`Val`], to see poison too.
pub trait Scalar {
    #[doc(hidden)]
    const IS_STRICT: bool = true;

    /// `val` as this, if it is one.
    fn of(val: &Val) -> Option<&Self>;
}

impl Scalar for Int {
    #[inline]
    fn of(val: &Val) -> Option<&Self> {
        val.as_int()
    }
}

impl Scalar for Float {
    #[inline]
    fn of(val: &Val) -> Option<&Self> {
        if let Val::Float(float) = val { Some(float) } else { None }
    }
}

impl Scalar for Val {
    const IS_STRICT: bool = false;

    #[inline]
    fn of(val: &Val) -> Option<&Self> {
        Some(val)
    }
}

/// What a function on scalars can return: whatever converts to a [`Val`], with `None` for poison; a
/// pair of those, for two results; or a `Result` of either, for an op that can trap.
pub trait Outcome {
    #[doc(hidden)]
    const COUNT: usize = 1;

    #[doc(hidden)]
    fn store(self, results: &mut [Val; 2]) -> Result<(), Trap>;
}

impl<T: Into<Val>> Outcome for T {
    #[inline]
    fn store(self, results: &mut [Val; 2]) -> Result<(), Trap> {
        results[0] = self.into();
        Ok(())
    }
}

impl<A: Into<Val>, B: Into<Val>> Outcome for (A, B) {
    const COUNT: usize = 2;

    #[inline]
    fn store(self, results: &mut [Val; 2]) -> Result<(), Trap> {
        *results = [self.0.into(), self.1.into()];
        Ok(())
    }
}

impl<T: Outcome> Outcome for Result<T, Trap> {
    const COUNT: usize = T::COUNT;

    #[inline]
    fn store(self, results: &mut [Val; 2]) -> Result<(), Trap> {
        self?.store(results)
    }
}

/// The outcome for operands that a function does not take.
#[cold]
fn pass_poison(operands: &[&Val], results: &mut [Val; 2]) -> Result<(), Trap> {
    *results = Default::default();
    match operands.iter().any(|operand| operand.is_poison()) {
        true => Ok(()),
        false => Err(Trap::unsupported("cannot be evaluated on operands of these types")),
    }
}

impl<'a> Evaluator<'a> {
    /// For any op: `run` gets the operands from the machine, and gives it each result.
    pub fn new(run: impl Fn(&mut Machine<'_>) -> Result<(), Trap> + Send + Sync + 'a) -> Self {
        Evaluator { kind: Kind::General(Box::new(run)), folds: true }
    }

    /// For an op with one result that does not fold by being evaluated, such as a load.
    pub fn at_run_time<R: Into<Val>>(
        result: Value,
        compute: impl Fn(&mut Machine<'_>) -> Result<R, Trap> + Send + Sync + 'a,
    ) -> Self {
        Self::new(move |machine| compute(machine).map(|value| machine.set(result, value)))
            .without_folding()
    }

    fn elementwise(arity: (usize, usize), is_strict: bool, compute: Compute<'a>) -> Self {
        let kernel = Kernel { compute, arity, is_strict, poison_if: None, fold_if: None };
        Evaluator { kind: Kind::Elementwise(kernel), folds: true }
    }

    /// For an op with one operand.
    pub fn unary<A: Scalar, R: Outcome>(compute: impl Fn(&A) -> R + Send + Sync + 'a) -> Self {
        let compute: Compute<'a> = Box::new(move |operands, results| match A::of(operands[0]) {
            Some(a) => compute(a).store(results),
            None => pass_poison(operands, results),
        });
        Self::elementwise((1, R::COUNT), A::IS_STRICT, compute)
    }

    /// For an op with two operands.
    pub fn binary<A: Scalar, B: Scalar, R: Outcome>(
        compute: impl Fn(&A, &B) -> R + Send + Sync + 'a,
    ) -> Self {
        let compute: Compute<'a> =
            Box::new(move |operands, results| match (A::of(operands[0]), B::of(operands[1])) {
                (Some(a), Some(b)) => compute(a, b).store(results),
                _ => pass_poison(operands, results),
            });
        Self::elementwise((2, R::COUNT), A::IS_STRICT && B::IS_STRICT, compute)
    }

    /// For an op with three operands.
    pub fn ternary<A: Scalar, B: Scalar, C: Scalar, R: Outcome>(
        compute: impl Fn(&A, &B, &C) -> R + Send + Sync + 'a,
    ) -> Self {
        let compute: Compute<'a> = Box::new(move |operands, results| {
            match (A::of(operands[0]), B::of(operands[1]), C::of(operands[2])) {
                (Some(a), Some(b), Some(c)) => compute(a, b, c).store(results),
                _ => pass_poison(operands, results),
            }
        });
        Self::elementwise((3, R::COUNT), A::IS_STRICT && B::IS_STRICT && C::IS_STRICT, compute)
    }

    /// For a division or a remainder of integers, which is undefined where `divide` gives `None`,
    /// and where poison could make it do so.
    pub fn division(divide: fn(&Int, &Int) -> Option<Int>) -> Self {
        let compute: Compute<'a> = Box::new(move |operands, results| {
            let Some(divisor) = operands[1].as_int().filter(|divisor| !divisor.is_zero()) else {
                let divisor = if operands[1].is_poison() { "poison" } else { "zero" };
                return Err(Trap::undefined(format_args!("divides by {divisor}")));
            };
            let outcome = match operands[0].as_int() {
                Some(dividend) => divide(dividend, divisor).map(Val::Int),
                None => divide(&Int::signed_min(divisor.width()), divisor).map(|_| Val::Poison),
            };
            let overflow = || Trap::undefined(format_args!("divides {} by {divisor}", operands[0]));
            outcome.ok_or_else(overflow).store(results)
        });
        Self::elementwise((2, 1), true, compute)
    }

    fn kernel(&mut self) -> &mut Kernel<'a> {
        match &mut self.kind {
            Kind::Elementwise(kernel) => kernel,
            Kind::General(_) => panic!("misused API: this needs a function on scalars"),
        }
    }

    /// For a promise such as `nsw`: the results are poison where `test` holds for the operands, of
    /// which none is poison, and the first result. A fold ignores it, as any number may stand in for
    /// poison.
    ///
    /// # Panics
    /// If the evaluator is from [`new`](Self::new).
    #[must_use]
    pub fn poison_if(mut self, test: impl Fn(&[&Val], &Val) -> bool + Send + Sync + 'a) -> Self {
        self.kernel().poison_if = Some(Box::new(test));
        self
    }

    /// Folds only if `test` holds for the operands and the first result, in every element.
    ///
    /// # Panics
    /// If the evaluator is from [`new`](Self::new).
    #[must_use]
    pub fn fold_if(mut self, test: impl Fn(&[&Val], &Val) -> bool + Send + Sync + 'a) -> Self {
        self.kernel().fold_if = Some(Box::new(test));
        self
    }

    /// Leaves folding to the op's [`Fold`](crate::rewrite::Fold), as where the result depends on
    /// the target.
    #[must_use]
    pub fn without_folding(self) -> Self {
        Evaluator { folds: false, ..self }
    }
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}
