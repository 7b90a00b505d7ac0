//! The attributes of functions, of their parameters and of targets.

use xrcf_core::attrs::IntegerAttr;
use xrcf_core::params::{AttrRef, DefSyntax, InBrackets};
use xrcf_core::prelude::*;

use crate::Llvm;

/// What a function may do to one kind of memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "lowercase")]
pub enum ModRef {
    /// Nothing.
    None,
    /// Read it.
    Read,
    /// Write it.
    Write,
    /// Both.
    ReadWrite,
}

/// What a function may do to each kind of memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "memory_effects",
    format = "`<` struct(params) `>`",
    camel_case,
    constructor
)]
#[non_exhaustive]
pub struct MemoryEffectsAttr {
    /// All that the other fields do not cover.
    pub other: ModRef,
    /// What its pointer arguments lead to.
    pub arg_mem: ModRef,
    /// What this module cannot reach.
    pub inaccessible_mem: ModRef,
    /// C's `errno`.
    pub errno_mem: ModRef,
    /// The first state that the target sets apart.
    pub target_mem0: ModRef,
    /// The second state that the target sets apart.
    pub target_mem1: ModRef,
}

/// Which functions keep a frame pointer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Llvm), name = "framePointerKind")]
#[non_exhaustive]
pub enum FramePointerKind {
    /// None has to.
    None,
    /// Those that call others; the rest leave its register alone.
    #[keyword("non-leaf")]
    NonLeaf,
    /// All.
    All,
    /// None has to, but its register is used for nothing else.
    Reserved,
    /// Those that call others; the rest may use its register.
    #[keyword("non-leaf-no-reserve")]
    NonLeafNoReserve,
}

/// Where a function's stack can be unwound.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Llvm), name = "uwtableKind")]
#[non_exhaustive]
pub enum UwTableKind {
    /// No table is asked for.
    None,
    /// At calls.
    Sync,
    /// At every instruction.
    Async,
}

/// The bounds of the factor by which scalable vectors are longer than written.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "vscale_range",
    format = "`<` struct(params) `>`",
    camel_case,
    constructor
)]
#[non_exhaustive]
pub struct VScaleRangeAttr {
    /// The least.
    pub min_range: AttrRef<IntegerAttr>,
    /// The greatest, or zero if there is none.
    pub max_range: AttrRef<IntegerAttr>,
}

/// The features of a processor that are on or off: `#llvm.target_features<["+avx", "-sse4a"]>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "target_features",
    format = "`<` custom<InBrackets>($features) `>`",
    constructor
)]
#[non_exhaustive]
pub struct TargetFeaturesAttr {
    /// Each name, after `+` or `-`.
    pub features: Vec<Name>,
}

impl Validate for TargetFeaturesAttr {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        let is_wrong = |feature: &&str| !feature.starts_with(['+', '-']) || feature.contains(',');
        match self.features.iter().map(|feature| feature.as_str(cx)).find(is_wrong) {
            Some(wrong) => Err(format!("the feature {wrong:?} must be one name after `+` or `-`")),
            None => Ok(()),
        }
    }
}

/// The machine that a module is for.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "target", format = "`<` struct(params) `>`", constructor)]
#[non_exhaustive]
pub struct TargetAttr {
    /// Its triple, such as `x86_64-unknown-linux-gnu`.
    pub triple: Name,
    /// Its processor.
    pub chip: Name,
    /// How it differs from that processor.
    pub features: Option<AttrRef<TargetFeaturesAttr>>,
}

/// The type that an OpenCL kernel mostly computes with.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "vec_type_hint", format = "`<` struct(params) `>`", constructor)]
#[non_exhaustive]
pub struct VecTypeHintAttr {
    /// The type.
    pub hint: Type,
    /// Whether its integers have a sign.
    #[param(default)]
    pub is_signed: bool,
}

/// The memory, shared by a workgroup, that an argument of a kernel points to.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "mlir.workgroup_attribution", format = "`<` params `>`", constructor)]
#[non_exhaustive]
pub struct WorkgroupAttributionAttr {
    /// How many elements it has.
    pub num_elements: AttrRef<IntegerAttr>,
    /// Their type.
    pub element_type: Type,
}

/// The integers from `lower` up to just before `upper`, wrapping around if need be:
/// `#llvm.constant_range<i8, 0, 10>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "constant_range", custom_syntax, constructor)]
#[non_exhaustive]
pub struct ConstantRangeAttr {
    /// The first that is included.
    pub lower: Int,
    /// The first that is not.
    pub upper: Int,
}

impl DefSyntax for ConstantRangeAttr {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.expect(TokenKind::Less)?;
        let start = parser.span();
        let Some(integer) = parser.ty()?.as_integer() else {
            return Err(parser.error(start, "a range needs an integer type"));
        };
        let mut bound = || {
            parser.expect(TokenKind::Comma)?;
            parser.int_of_width(integer.width)
        };
        let range = Self { lower: bound()?, upper: bound()? };
        parser.expect(TokenKind::Greater).map(|()| range)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("<");
        printer.ty(Type::int(self.lower.width()));
        for bound in [&self.lower, &self.upper] {
            printer.text(", ");
            printer.int(bound);
        }
        printer.text(">");
    }

    fn unprintable(&self) -> Option<&'static str> {
        (self.lower.width() != self.upper.width()).then_some("the bounds differ in width")
    }
}
