//! The `llvm` dialect: LLVM IR as ops, and its export to LLVM's own text.
//!
//! - The ops and their text are MLIR's, and so is what the verifier accepts, with few exceptions.
//! - An op's struct has the name of its C++ class where that ends in `Op`, and otherwise is named
//!   after the op. The exceptions are [`FuncOp`], [`VPMergeOp`] and [`VPSelectOp`].
//! - Every op has at most one result, `res`. Integers, floats and vectors are builtin types.
//! - Block arguments stand for phis, and constants are ops.
//! - An op that LLVM leaves undefined for some operands, such as `llvm.srem`, is never speculated.
//!
//! ```
//! use xrcf_core::prelude::*;
//! use xrcf_llvm::{GEPOp, Llvm, LoadOp, StructType};
//!
//! let cx = Context::new(Registry::new().with::<Llvm>());
//! let text = "llvm.func @f(%pair: !llvm.ptr) { llvm.return }";
//! let xrcf_core::Parsed { mut ir, root, .. } = xrcf_core::parse_source(text, &cx).unwrap();
//! let end = root.walk(&ir).last().unwrap();
//! let pair = end.block(&ir).unwrap().argument(&ir, 0);
//!
//! let builder = &mut Builder::before(&mut ir, end);
//! let layout = StructType::literal([Type::I32, Type::F64]).intern(builder);
//! let second = GEPOp::create(builder, pair, layout, [0, 1]).res(builder);
//! LoadOp::build().addr(second).res(Type::F64).volatile(true).insert(builder);
//! assert!(root.display(&ir).to_string().contains("llvm.load volatile %0 : !llvm.ptr -> f64"));
//! ```

use xrcf_core::interfaces::CallRules;
use xrcf_core::prelude::*;
use xrcf_core::reference::ExampleFunction;

mod attrs;
mod bytecode;
mod call_rules;
mod data_layout;
pub mod export;
mod intrinsics;
pub mod metadata;
mod module_attrs;
mod ops;
mod slots;
mod syntax;
mod types;

pub use attrs::*;
pub use data_layout::DataLayout;
pub use export::{ExportOptions, export, export_to};
pub use intrinsics::*;
use metadata::*;
pub use ops::*;
pub use types::*;

/// LLVM IR: its instructions, intrinsics, types and metadata.
#[dialect(
    name = "llvm",
    ops(ConstantOps, IntegerOps, BitOps, FloatOps, ChoiceOps, WidthCasts, KindCasts, AggregateOps),
    ops(MemoryOps, GEPOp, AtomicOps, BranchOps, CallOps, ExceptionOps),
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
    impls(ExampleFunction, CallRules),
    impls(xrcf_core::bytecode::BytecodeDialect),
    register(register)
)]
pub struct Llvm;

fn register(registry: &mut Registry) {
    export::register(registry);
    slots::register(registry);
    registry.allow_in_vectors::<PointerType>().allow_in_vectors::<PpcFp128Type>();
}

impl ExampleFunction for Llvm {
    fn function(&self) -> &'static str {
        <FuncOp as OpDef>::info().name()
    }

    fn terminator(&self) -> &'static str {
        <ReturnOp as OpDef>::info().name()
    }
}
