//! Hints to LLVM's loop transformations. A `followup` field annotates a loop that one of them makes.

use xrcf_core::attrs::{IntegerAttr, LocationAttr};
use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use super::AccessGroupAttr;
use crate::Llvm;

/// A `loc(fused[..])`.
#[constraint("a fused location")]
pub fn FusedLocation(cx: &Context, attr: Attribute) -> bool {
    matches!(attr.get(cx), Some(LocationAttr::Fused { .. }))
}

/// All that is said about a loop. It goes on the branch back to the loop's header.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "loop_annotation",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct LoopAnnotationAttr {
    /// Turns off each transformation that is not asked for here.
    pub disable_nonforced: Option<bool>,
    /// Hints for vectorisation.
    pub vectorize: Option<AttrRef<LoopVectorizeAttr>>,
    /// Hints for interleaving.
    pub interleave: Option<AttrRef<LoopInterleaveAttr>>,
    /// Hints for unrolling.
    pub unroll: Option<AttrRef<LoopUnrollAttr>>,
    /// Hints for unrolling and jamming.
    pub unroll_and_jam: Option<AttrRef<LoopUnrollAndJamAttr>>,
    /// Hints for moving invariant code.
    pub licm: Option<AttrRef<LoopLicmAttr>>,
    /// Hints for distribution.
    pub distribute: Option<AttrRef<LoopDistributeAttr>>,
    /// Hints for software pipelining.
    pub pipeline: Option<AttrRef<LoopPipelineAttr>>,
    /// What has been peeled off.
    pub peeled: Option<AttrRef<LoopPeeledAttr>>,
    /// Hints for unswitching.
    pub unswitch: Option<AttrRef<LoopUnswitchAttr>>,
    /// Whether it has to end or have an effect.
    pub must_progress: Option<bool>,
    /// Whether it has been vectorised.
    pub is_vectorized: Option<bool>,
    /// Where it starts, fused with its scope.
    pub start_loc: Option<AttrRef<Attribute, FusedLocation>>,
    /// Where it ends, fused with its scope.
    pub end_loc: Option<AttrRef<Attribute, FusedLocation>>,
    /// The accesses that do not depend on other iterations.
    pub parallel_accesses: Vec<AttrRef<AccessGroupAttr>>,
}

/// Hints for vectorisation.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "loop_vectorize",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct LoopVectorizeAttr {
    /// Turns the transformation off.
    pub disable: Option<bool>,
    /// Whether to mask the last iterations instead of running them apart.
    pub predicate_enable: Option<bool>,
    /// Whether to use scalable vectors.
    pub scalable_enable: Option<bool>,
    /// How many lanes to use.
    pub width: Option<AttrRef<IntegerAttr>>,
    /// For the vector loop.
    pub followup_vectorized: Option<AttrRef<LoopAnnotationAttr>>,
    /// For the loop over what is left.
    pub followup_epilogue: Option<AttrRef<LoopAnnotationAttr>>,
    /// For every loop that it makes.
    pub followup_all: Option<AttrRef<LoopAnnotationAttr>>,
}

/// Hints for interleaving.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "loop_interleave",
    format = "`<` struct(params) `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct LoopInterleaveAttr {
    /// How many iterations to interleave.
    pub count: AttrRef<IntegerAttr>,
}

/// Hints for unrolling.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "loop_unroll",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct LoopUnrollAttr {
    /// Turns the transformation off.
    pub disable: Option<bool>,
    /// How many copies of the body to make.
    pub count: Option<AttrRef<IntegerAttr>>,
    /// Forbids it when the number of iterations is not constant.
    pub runtime_disable: Option<bool>,
    /// Asks that no loop be left.
    pub full: Option<bool>,
    /// For the unrolled loop.
    pub followup_unrolled: Option<AttrRef<LoopAnnotationAttr>>,
    /// For the loop over what is left.
    pub followup_remainder: Option<AttrRef<LoopAnnotationAttr>>,
    /// For every loop that it makes.
    pub followup_all: Option<AttrRef<LoopAnnotationAttr>>,
}

/// Hints for unrolling an outer loop and merging the copies of its inner one.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "loop_unroll_and_jam",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct LoopUnrollAndJamAttr {
    /// Turns the transformation off.
    pub disable: Option<bool>,
    /// How many copies of the body to make.
    pub count: Option<AttrRef<IntegerAttr>>,
    /// For the outer loop.
    pub followup_outer: Option<AttrRef<LoopAnnotationAttr>>,
    /// For the inner loop.
    pub followup_inner: Option<AttrRef<LoopAnnotationAttr>>,
    /// For the outer loop over what is left.
    pub followup_remainder_outer: Option<AttrRef<LoopAnnotationAttr>>,
    /// For the inner loop over what is left.
    pub followup_remainder_inner: Option<AttrRef<LoopAnnotationAttr>>,
    /// For every loop that it makes.
    pub followup_all: Option<AttrRef<LoopAnnotationAttr>>,
}

/// Hints for moving invariant code out of a loop.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "loop_licm",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct LoopLicmAttr {
    /// Turns the transformation off.
    pub disable: Option<bool>,
    /// Forbids copying the loop to make it possible.
    pub versioning_disable: Option<bool>,
}

/// Hints for splitting a loop into several.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "loop_distribute",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct LoopDistributeAttr {
    /// Turns the transformation off.
    pub disable: Option<bool>,
    /// For the loops whose iterations are independent.
    pub followup_coincident: Option<AttrRef<LoopAnnotationAttr>>,
    /// For the other loops.
    pub followup_sequential: Option<AttrRef<LoopAnnotationAttr>>,
    /// For the copy that runs when a run-time check fails.
    pub followup_fallback: Option<AttrRef<LoopAnnotationAttr>>,
    /// For every loop that it makes.
    pub followup_all: Option<AttrRef<LoopAnnotationAttr>>,
}

/// Hints for software pipelining.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(dialect(Llvm), name = "loop_pipeline", format = "`<` struct(params) `>`", alias, constructor)]
#[non_exhaustive]
pub struct LoopPipelineAttr {
    /// Turns the transformation off.
    pub disable: Option<bool>,
    /// The cycles between the starts of two iterations.
    #[param(name = "initiationinterval")]
    pub initiation_interval: Option<AttrRef<IntegerAttr>>,
}

/// Records peeling.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(dialect(Llvm), name = "loop_peeled", format = "`<` struct(params) `>`", alias, constructor)]
#[non_exhaustive]
pub struct LoopPeeledAttr {
    /// How many iterations have been peeled off.
    pub count: Option<AttrRef<IntegerAttr>>,
}

/// Hints for moving a condition out of a loop.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "loop_unswitch",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct LoopUnswitchAttr {
    /// Forbids it for conditions that are invariant on some paths only.
    pub partial_disable: Option<bool>,
}
