//! The `llvm` dialect: LLVM IR as ops, and its export to LLVM's own text.

use xrcf_core::prelude::*;

pub mod metadata;

use metadata::*;

/// LLVM IR: its instructions, intrinsics, types and metadata.
#[dialect(
    name = "llvm",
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
    depends(Dlti)
)]
pub struct Llvm;
