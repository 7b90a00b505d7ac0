//! What nearly every dialect needs: `use xrcf_core::prelude::*;`.

pub use crate::builtin::ModuleOp;
pub use crate::constraints::*;
pub use crate::context::{IntegerType, Signedness, TokenKind, Tokens};
pub use crate::define::kinds::{
    DenseArray, Dictionary, FlatSymbol, Symbol, SymbolName, TypeValue, Typed,
};
pub use crate::define::{
    Directive, Dyn, InParens, IntoAttr, NameArguments, NameResults, ResultTypes, Signature,
    SignatureWithAttrs, Syntax, Verify, VerifyAttribute,
};
pub use crate::interfaces::*;
pub use crate::ir::{SymbolTables, Visibility};
pub use crate::num::{Float, FloatFormat, Int};
pub use crate::params::{EnumAttr, Validate};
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
    Value, attach, constraint, dialect, interface, op, op_group,
};
pub use xrcf_macros::{EnumAttr, pass, rewrites};
