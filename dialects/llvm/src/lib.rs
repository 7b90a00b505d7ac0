//! The `llvm` dialect: LLVM IR as ops, and its export to LLVM's own text.

use xrcf_core::context::Facet;
use xrcf_core::prelude::*;
use xrcf_core::reference::ExampleFunction;
use xrcf_core::types::AllowedIn;
use xrcf_core::verify::VerifyAttributeHook;

#[macro_use]
mod ops;
mod attrs;
pub mod export;
mod intrinsics;
pub mod metadata;
mod module_attrs;
mod syntax;
mod types;

pub use attrs::*;
pub use export::{ExportOptions, export};
pub use intrinsics::*;
use metadata::*;
pub use ops::*;
pub use types::*;

/// LLVM IR: its instructions, intrinsics, types and metadata.
#[dialect(
    name = "llvm",
    ops(ConstantOps, IntegerOps, BitOps, FloatOps, ChoiceOps, WidthCasts, KindCasts, AggregateOps),
    ops(MemoryOps, GepOp, AtomicOps, BranchOps, CallOps, ExceptionOps),
    ops(FuncOp, ReturnOp, GlobalOps, ModuleOps),
    ops(FloatIntrinsics, IntegerIntrinsics, MemoryIntrinsics, HintIntrinsics, DebugIntrinsics),
    ops(VectorIntrinsics, MaskedIntrinsics, PredicatedIntrinsics, CoroutineIntrinsics),
    types(PointerType, ArrayType, StructType, FuncType, VoidType, TokenType, LabelType),
    types(MetadataType, PpcFp128Type, X86AmxType, TargetType),
    attrs(FastMathFlags, OverflowAttr, Linkage, ComdatAttr, CConv, TailCallKind),
    attrs(MemoryEffectsAttr, FramePointerKind, UwTableKind, VScaleRangeAttr, ConstantRangeAttr),
    attrs(TargetAttr, TargetFeaturesAttr, VecTypeHintAttr, WorkgroupAttributionAttr),
    attrs(ZeroAttr, UndefAttr, PoisonAttr, BlockTagAttr, BlockAddressAttr, DsoLocalEquivalentAttr),
    attrs(DereferenceableAttr, AddressSpaceAttr),
    attrs(
        TbaaRootAttr,
        TbaaMemberAttr,
        TbaaTypeDescriptorAttr,
        TbaaTagAttr,
        AliasScopeDomainAttr,
        AliasScopeAttr,
        AccessGroupAttr,
        MmraTagAttr,
        DiExpressionAttr,
        DiFileAttr,
        DiCompileUnitAttr,
        DiSubprogramAttr,
        DiLexicalBlockAttr,
        DiLexicalBlockFileAttr,
        DiModuleAttr,
        DiNamespaceAttr,
        DiCommonBlockAttr,
        DiImportedEntityAttr,
        DiAnnotationAttr,
        DiLocalVariableAttr,
        DiGlobalVariableAttr,
        DiGlobalVariableExpressionAttr,
        DiLabelAttr,
        DiNullTypeAttr,
        DiBasicTypeAttr,
        DiCompositeTypeAttr,
        DiDerivedTypeAttr,
        DiStringTypeAttr,
        DiSubroutineTypeAttr,
        DiSubrangeAttr,
        DiGenericSubrangeAttr,
        LoopAnnotationAttr,
        LoopVectorizeAttr,
        LoopInterleaveAttr,
        LoopUnrollAttr,
        LoopUnrollAndJamAttr,
        LoopLicmAttr,
        LoopDistributeAttr,
        LoopPipelineAttr,
        LoopPeeledAttr,
        LoopUnswitchAttr,
        ModuleFlagAttr,
        CgProfileEntryAttr,
        ProfileSummaryAttr,
        ProfileCutoffAttr,
        DependentLibrariesAttr
    ),
    depends(Dlti),
    impls(ExampleFunction),
    register = register
)]
pub struct Llvm;

fn register(registry: &mut Registry) {
    export::register(registry);
    for element in [<PointerType as TypeDef>::info(), <PpcFp128Type as TypeDef>::info()] {
        registry.attach_facet(element, Facet::new(&AllowedIn::VECTOR));
    }
    const HOOK: Facet = Facet::new(&VerifyAttributeHook(module_attrs::verify_attribute));
    registry.attach_facet(Llvm::info(), HOOK);
}

impl ExampleFunction for Llvm {
    fn function(&self) -> &'static str {
        <FuncOp as OpDef>::info().name()
    }

    fn terminator(&self) -> &'static str {
        <ReturnOp as OpDef>::info().name()
    }
}
