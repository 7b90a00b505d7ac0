//! What is known about memory accesses: types, scopes, groups and relaxed orderings.

use xrcf_core::attrs::StringAttr;
use xrcf_core::params::{AttrRef, InBraces};
use xrcf_core::prelude::*;

use super::Distinct;
use crate::Llvm;

/// A node of the tree of type-based alias analysis.
#[constraint("a TBAA root or type descriptor")]
pub fn TbaaNode(cx: &Context, attr: Attribute) -> bool {
    attr.is::<TbaaRootAttr>(cx) || attr.is::<TbaaTypeDescriptorAttr>(cx)
}

/// The root of a tree of types. Accesses under different roots may alias.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(dialect(Llvm), name = "tbaa_root", format = "(`<` struct(params)^ `>`)?", alias, constructor)]
#[non_exhaustive]
pub struct TbaaRootAttr {
    /// Its name.
    pub id: Option<Name>,
}

/// A member of a structure, or the parent of a scalar type.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "tbaa_member", format = "`<` params `>`", constructor)]
#[non_exhaustive]
pub struct TbaaMemberAttr {
    /// Its type.
    pub type_desc: AttrRef<Attribute, TbaaNode>,
    /// Where it starts, in bytes.
    pub offset: i64,
}

/// A type, as alias analysis sees it.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "tbaa_type_desc",
    format = "`<` struct(params) `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct TbaaTypeDescriptorAttr {
    /// Its name.
    pub id: Name,
    /// Its members, or its parent.
    #[param(with(InBraces))]
    pub members: Vec<AttrRef<TbaaMemberAttr>>,
}

impl Validate for TbaaTypeDescriptorAttr {
    fn validate(&self, _: &Context) -> Result<(), String> {
        match self.members.is_empty() {
            true => Err("a TBAA type needs `members`: its parent, if it is a scalar".into()),
            false => Ok(()),
        }
    }
}

/// The type of one access.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "tbaa_tag", format = "`<` struct(params) `>`", alias, constructor)]
#[non_exhaustive]
pub struct TbaaTagAttr {
    /// The outermost type.
    pub base_type: AttrRef<TbaaTypeDescriptorAttr>,
    /// The type of what is read or written.
    pub access_type: AttrRef<TbaaTypeDescriptorAttr>,
    /// Where that lies in the outermost type, in bytes.
    pub offset: i64,
    /// Whether the memory never changes.
    #[param(default)]
    pub constant: bool,
}

/// A set of alias scopes that can be compared with each other.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "alias_scope_domain",
    format = "`<` struct(params) `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct AliasScopeDomainAttr {
    /// A `distinct` attribute, or a string that names it across modules.
    pub id: Attribute,
    /// A note for readers.
    pub description: Option<Name>,
}

/// A set of accesses, which others can promise not to alias.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "alias_scope", format = "`<` struct(params) `>`", alias, constructor)]
#[non_exhaustive]
pub struct AliasScopeAttr {
    /// A `distinct` attribute, or a string that names it across modules.
    pub id: AttrRef<Attribute, AnyOf<(Distinct, StringAttr)>>,
    /// The domain that it belongs to.
    pub domain: AttrRef<AliasScopeDomainAttr>,
    /// A note for readers.
    pub description: Option<Name>,
}

/// A set of accesses, which a loop can declare independent.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "access_group", format = "`<` struct(params) `>`", alias, constructor)]
#[non_exhaustive]
pub struct AccessGroupAttr {
    /// Its identity.
    pub id: AttrRef<Attribute, Distinct>,
}

/// A tag that relaxes the memory model between accesses whose tags are incompatible.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "mmra_tag",
    format = "`<` $prefix `` `:` `` $suffix `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct MmraTagAttr {
    /// The kind of tag.
    pub prefix: Name,
    /// Its value.
    pub suffix: Name,
}
