//! What the operators mean, stated once for both folding and lowering.
//!
//! An op's [`Formula`] computes on [`Num`]s. Where those are constants, so are the results, and
//! that is the fold. Where they are not, the [`Calculator`] notes each primitive step, and the
//! lowering turns the steps into `arith` and `math` ops. The two therefore cannot disagree.

pub mod construct;
pub mod functions;
pub mod matrix;
mod num;
pub mod packing;
mod primitive;

use std::cell::{Cell, RefCell};

pub use num::Num;
pub use primitive::{Comparison, Math, Primitive};
use xrcf_core::prelude::*;

use crate::Scalar;
use crate::types::{Basic, Element, Shape};

/// One component of a value.
#[derive(Clone, Copy, Debug)]
pub enum Lane {
    Constant(Scalar),
    /// Known at run time. Registers are numbered in the order in which they are made.
    Register(usize, Element),
}

impl Lane {
    pub fn element(self) -> Element {
        match self {
            Self::Constant(scalar) => scalar.element(),
            Self::Register(_, element) => element,
        }
    }

    pub fn as_constant(self) -> Option<Scalar> {
        match self {
            Self::Constant(scalar) => Some(scalar),
            Self::Register(..) => None,
        }
    }
}

/// A primitive that has to run, and that fills the next register.
#[derive(Debug)]
pub struct Step {
    pub primitive: Primitive,
    pub operands: Vec<Lane>,
}

/// Evaluates primitives on constants, and notes the others.
#[derive(Debug)]
pub struct Calculator {
    next_register: Cell<usize>,
    steps: RefCell<Vec<Step>>,
}

impl Calculator {
    /// A calculator whose first step fills `next_register`.
    pub fn new(next_register: usize) -> Self {
        Self { next_register: Cell::new(next_register), steps: RefCell::default() }
    }

    pub fn num(&self, lane: Lane) -> Num<'_> {
        Num { calculator: self, lane }
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps.into_inner()
    }

    fn apply(&self, primitive: Primitive, operands: &[Lane]) -> Lane {
        let constants: Option<Vec<_>> = operands.iter().map(|lane| lane.as_constant()).collect();
        if let Some(constants) = constants {
            return Lane::Constant(primitive.evaluate(&constants));
        }
        if let (Primitive::Select, &[Lane::Constant(choice), yes, no]) = (primitive, operands) {
            return if choice == Scalar::Bool(true) { yes } else { no };
        }
        self.steps.borrow_mut().push(Step { primitive, operands: operands.to_vec() });
        let register = self.next_register.replace(self.next_register.get() + 1);
        Lane::Register(register, primitive.result(operands))
    }
}

/// The components of one operand.
#[derive(Debug)]
pub struct Argument<'c> {
    pub nums: Vec<Num<'c>>,
    /// `None` for an array, a struct or a block.
    pub shape: Option<Shape>,
}

impl<'c> Argument<'c> {
    /// Component `index`; a scalar stands for any number of them.
    fn at(&self, index: usize) -> Num<'c> {
        self.nums[if self.nums.len() == 1 { 0 } else { index }]
    }
}

/// What a formula computes from.
pub struct Inputs<'c> {
    pub ir: &'c Ir,
    pub op: Op,
    pub arguments: Vec<Argument<'c>>,
}

/// Computes the components of an op's result.
pub type Formula = for<'c> fn(&Inputs<'c>) -> Vec<Num<'c>>;

impl<'c> Inputs<'c> {
    /// The inputs of `op`, given the type and the components of each operand.
    pub fn new<L: IntoIterator<Item = Lane>>(
        ir: &'c Ir,
        op: Op,
        calculator: &'c Calculator,
        operands: impl IntoIterator<Item = (Type, L)>,
    ) -> Self {
        let argument = |(ty, lanes): (Type, L)| Argument {
            nums: lanes.into_iter().map(|lane| calculator.num(lane)).collect(),
            shape: Basic::of(ir, ty).map(|basic| basic.shape),
        };
        Self { ir, op, arguments: operands.into_iter().map(argument).collect() }
    }

    /// The components of operand `index`.
    pub fn nums(&self, index: usize) -> &[Num<'c>] {
        &self.arguments[index].nums
    }

    /// Applies `f` to the corresponding components of the `N` operands.
    pub fn each<const N: usize>(&self, f: impl Fn([Num<'c>; N]) -> Num<'c>) -> Vec<Num<'c>> {
        let count = self.arguments.iter().map(|argument| argument.nums.len()).max().unwrap_or(0);
        (0..count).map(|index| f(std::array::from_fn(|n| self.arguments[n].at(index)))).collect()
    }
}

/// Combines one or more numbers from the left.
pub fn reduce<'c>(
    nums: impl IntoIterator<Item = Num<'c>>,
    combine: fn(Num<'c>, Num<'c>) -> Num<'c>,
) -> Num<'c> {
    nums.into_iter().reduce(combine).expect("xrcf bug: every value has a component")
}
