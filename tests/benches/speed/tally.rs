//! A dialect that is not built in, to show that the speed is in the shared engine.

use std::process::ExitCode;

use xrcf_core::prelude::*;
use xrcf_driver::Driver;

/// Runs the command line of a tool that knows this dialect.
pub fn driver() -> ExitCode {
    let registry = Registry::new()
        .with::<Tally>()
        .with::<xrcf_cf::Cf>()
        .with::<xrcf_func::Func>()
        .with::<xrcf_scf::Scf>();
    Driver::new("tally", registry).main()
}

/// Integer arithmetic that is written like `arith`.
#[dialect(name = "tally", ops(ConstantOp, CompareOp, AddOp, SubOp, MulOp, AndOp, OrOp, XorOp))]
pub struct Tally;

/// A number.
#[op(dialect(Tally), name = "constant", format = "attr-dict $value", impls(Pure, ConstantLike))]
pub struct ConstantOp<T: SignlessIntegerLike> {
    value: Attr<Typed<T>>,
    result: OpResult<T>,
}

/// A relation between two numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum Relation {
    /// Equal.
    Eq,
    /// Less, as signed numbers.
    Slt,
}

/// Whether two numbers stand in a relation.
#[op(
    dialect(Tally),
    name = "cmpi",
    format = "$relation `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
    impls(Pure)
)]
pub struct CompareOp<T: SignlessIntegerLike> {
    relation: Attr<Relation>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<BoolLike<T>>,
}

macro_rules! binary_ops {
    ($($op:ident = $name:literal),*) => {$(
        /// Combines two numbers.
        #[op(
            dialect(Tally),
            name = $name,
            format = "$lhs `,` $rhs attr-dict `:` type($result)",
            impls(Pure)
        )]
        pub struct $op<T: SignlessIntegerLike> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            result: OpResult<T>,
        }
    )*};
}

binary_ops!(
    AddOp = "addi",
    SubOp = "subi",
    MulOp = "muli",
    AndOp = "andi",
    OrOp = "ori",
    XorOp = "xori"
);
