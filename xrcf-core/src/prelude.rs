//! What nearly every dialect needs: `use xrcf_core::prelude::*;`.
//!
//! Later releases add no name to it, since that could clash with one from another `use ..::*`.

pub use crate::builtin::ModuleOp;
pub use crate::constraints::{
    AllOf, AnyAttr, AnyFloat, AnyInteger, AnyOf, AnyType, AtLeast, AtMost, AttrConstraint, BF16,
    BoolLike, Description, EachElement, ElementOf, F16, F32, F64, FloatLike, I1, I8, I16, I32, I64,
    InRange, Index, Infer, InferList, Inputs, IntOfWidth, Length, Like, MemRefOf, MinLength,
    NarrowerThan, NonEmpty, NonNegative, Not, OfRank, Positive, PowerOfTwo, Results, SameElement,
    SameShape, SameWidth, ShapedOf, SignedInteger, SignlessInteger, SignlessIntegerLike,
    SignlessIntegerOrIndex, StaticShape, TensorOf, TypeConstraint, UnsignedInteger, Variables,
    VectorOf, WiderThan,
};
pub use crate::context::{IntegerType, Signedness, TokenKind, Tokens, TryIntern, Validate};
pub use crate::define::kinds::{
    DenseArray, Dictionary, FlatSymbol, Symbol, SymbolName, TypeValue, Typed,
};
pub use crate::define::{
    Directive, Dyn, InParens, IntoAttr, NameArguments, NameResults, ResultTypes, Signature,
    SignatureWithAttrs, Syntax, Verify, VerifyAttribute,
};
pub use crate::interfaces::{
    BranchOp, CallLike, CallableOp, Callee, Commutative, ConditionallySpeculatable, ConstantLike,
    Edge, Effect, EffectKind, Elementwise, FunctionBound, GraphRegions, IsolatedFromAbove,
    LoopLike, MemoryEffects, NoEffects, NoTerminator, Pure, RecursiveEffects,
    RecursivelySpeculatable, RegionBranchOp, ReturnLike, Speculatable, SymbolOp, SymbolTableOp,
    SymbolUser, Terminator,
};
pub use crate::ir::{SymbolTables, Visibility};
pub use crate::num::{Float, FloatFormat, Int};
pub use crate::params::EnumAttr;
pub use crate::parse::{OpParser, Parser, ValueUse};
pub use crate::pass::{Pass, PassResult, PassState, Pipeline};
pub use crate::print::{NameHints, OpPrinter, Printer};
pub use crate::rewrite::{
    Canonicalize, Conversion, Fold, Folded, Folder, Greedy, MaterializeConstant, Pattern,
    PatternSet, Rewriter, TypeConverter,
};
pub use crate::types::FunctionType;
pub use crate::{
    AttrDef, Attribute, Block, BlockPoint, Builder, Context, Diagnostic, Diagnostics, Dialect,
    InsertPoint, Ir, Location, Name, Op, OpDef, OpState, Region, Registry, Result, Type, TypeDef,
    Value, attach, constraint, dialect, ensure, interface, op, op_group,
};
pub use xrcf_macros::{EnumAttr, pass, rewrites};
