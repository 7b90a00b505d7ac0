//! The types of the `sample` dialect.

use xrcf_core::params::Verbatim;
use xrcf_core::prelude::*;

use crate::Sample;

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Sample), name = "cell", format = "`<` $content_type (`,` $count^)? `>`")]
pub struct CellType {
    pub content_type: Type,
    #[param(default = 1)]
    pub count: u32,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Sample), name = "token")]
pub struct TokenType;

// TODO(port): the body is kept as written: MeshType::parse and MeshType::print, with the
//   parameters (MeshShape shape)
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Sample), name = "mesh", format = "`` $body")]
pub struct MeshType {
    pub body: Verbatim,
}
