//! The attributes of the `sample` dialect.

use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use crate::Sample;

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Sample), name = "tile", format = "`<` struct(params) `>`", greedy, camel_case)]
pub struct TileAttr {
    pub tile_size: i64,
    pub label: Option<AttrRef<String>>,
}
