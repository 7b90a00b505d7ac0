//! Defines the ops that compute one value from their operands and do nothing else.

use xrcf_core::prelude::*;

use crate::calc::{Calculator, Formula, Inputs, Lane};
use crate::{Components, Scalar};

/// An op whose result follows from its operands by a formula.
#[interface]
pub(crate) trait Computation {
    fn formula(self) -> Formula;
}

/// An op that needs nothing but its operands.
pub(crate) trait FromOperands {
    /// Builds the op, unless it cannot take these.
    fn from_operands(builder: &mut Builder<'_>, operands: &[Value]) -> Option<Value>;
}

/// The result of `op`, if `known` gives the components of every operand.
pub(crate) fn compute<'a>(
    ir: &Ir,
    op: Op,
    formula: Formula,
    known: impl Fn(Value) -> Option<&'a [Scalar]>,
) -> Option<Attribute> {
    let constants: Vec<_> = op.operands(ir).iter().map(|&it| known(it)).collect::<Option<_>>()?;
    let lanes = constants.iter().map(|scalars| scalars.iter().copied().map(Lane::Constant));
    let calculator = Calculator::new(0);
    let nums = formula(&Inputs::new(ir, op, &calculator, op.operand_types(ir).zip(lanes)));
    let scalars = nums.iter().map(|num| num.lane.as_constant()).collect::<Option<_>>()?;
    Some(Components { scalars }.intern(ir))
}

/// The components of `value`, if it is constant.
pub(crate) fn scalars_of<'a>(folder: &Folder<'a>, value: Value) -> Option<&'a [Scalar]> {
    Some(&folder.constant(value)?.get::<Components>(folder.ir())?.scalars)
}

/// Gives an op its meaning, and with that its fold and its lowering.
macro_rules! formula {
    ($op:ident => $formula:expr) => {
        impl $crate::ops::Computation for $op {
            fn formula(self) -> $crate::calc::Formula {
                $formula
            }
        }

        impl Fold for $op {
            fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
                let formula = $crate::ops::Computation::formula(self);
                let known = |operand| $crate::ops::scalars_of(folder, operand);
                $crate::ops::compute(folder, *self, formula, known).map(Into::into)
            }
        }
    };
}
pub(super) use formula;

/// The text of a type in a documented example.
macro_rules! example_type {
    (vec2) => {
        "!shader.vector<2 x float>"
    };
    (vec3) => {
        "!shader.vector<3 x float, highp>"
    };
    (ivec2) => {
        "!shader.vector<2 x int>"
    };
    (bvec2) => {
        "!shader.vector<2 x bool>"
    };
    (mat2) => {
        "!shader.matrix<2 x 2>"
    };
    (mat2x3) => {
        "!shader.matrix<2 x 3>"
    };
    ($scalar:ident) => {
        concat!("!shader.scalar<", stringify!($scalar), ">")
    };
}
pub(super) use example_type;

/// Defines a group of computations. Each operand has a name, a type variable, a constraint on
/// that, and a type for the documented example. The result's type and the formula follow.
macro_rules! computations {
    (
        $(#[$group_doc:meta])* group $group:ident;
        $(
            $(#[$doc:meta])*
            $op:ident $name:literal (
                $first:ident: $first_variable:ident in $first_bound:path = $first_example:ident
                $(, $operand:ident: $variable:ident in $bound:path = $example:ident)*
            ) -> $result:ty => $formula:expr;
        )*
    ) => {
        $(#[$group_doc])*
        #[op_group(dialect(Shader), ops($($op),*))]
        pub(crate) struct $group;
    $(
        $(#[$doc])*
        ///
        /// ```mlir
        #[doc = concat!(
            " %result = shader.", $name, " %", stringify!($first), $(", %", stringify!($operand),)*
            " : ", example_type!($first_example), $(", ", example_type!($example),)*
        )]
        /// ```
        #[op(
            dialect(Shader),
            name = $name,
            format = "operands attr-dict `:` type(operands)",
            impls(Pure, Computation)
        )]
        pub struct $op<$first_variable: $first_bound $(, $variable: $bound)*> {
            $first: Operand<$first_variable>,
            $($operand: Operand<$variable>,)*
            result: OpResult<$result>,
        }

        formula!($op => $formula);

        impl $crate::ops::FromOperands for $op {
            fn from_operands(builder: &mut Builder<'_>, operands: &[Value]) -> Option<Value> {
                let &[$first $(, $operand)*] = operands else { return None };
                let op = Self::build().$first($first)$(.$operand($operand))*.try_insert(builder);
                Some(op.ok()?.result(builder))
            }
        }
    )*};
}
pub(super) use computations;
