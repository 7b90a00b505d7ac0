//! The enums and bit flags of the `sample` dialect.

use xrcf_core::prelude::*;

use crate::Sample;

/// What may be done.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Sample), name = "access")]
#[def(flags(#[keyword("None")] none = 0, read = 1, write = 2))]
pub struct Access(u32);

/// Which comes first.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(storage(i32))]
pub enum Order {
    #[keyword("lt")]
    LessThan = 0,
    #[keyword("self")]
    SelfCase = 2,
    #[keyword("\"3d\"")]
    N3d = 5,
}
