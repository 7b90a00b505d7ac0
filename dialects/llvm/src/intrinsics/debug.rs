//! The ops that tell a debugger about variables and labels. They become LLVM's debug records.

use xrcf_core::prelude::*;

use crate::metadata::{DiExpressionAttr, DiLabelAttr, DiLocalVariableAttr};
use crate::{AnyPointer, Llvm, LlvmType};

#[op_group(dialect(Llvm), ops(DbgDeclareOp, DbgValueOp, DbgLabelOp))]
pub(crate) struct DebugIntrinsics;

macro_rules! debug_record {
    ($(#[$doc:meta])* $name:literal, $format:literal, $attribute:literal, $example:literal, $item:item) => {
        $(#[$doc])*
        ///
        /// ```mlir
        /// #file = #llvm.di_file<"count.c" in "/src">
        /// #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
        /// #function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "count", file = #file, subprogramFlags = Definition>
        #[doc = concat!(" ", $attribute)]
        ///
        /// llvm.func @count(%argument: !llvm.ptr) {
        #[doc = concat!("   llvm.", $name, $example, " loc(\"count.c\":2:3)")]
        ///   llvm.return
        /// } loc(fused<#function>["count.c":1:1])
        /// ```
        #[op(dialect(Llvm), name = $name, format = $format)]
        $item
    };
}

debug_record! {
    /// Says that a variable of the source lies at `addr` for all of its life.
    "intr.dbg.declare",
    "qualified($var_info) (qualified($location_expr)^)? `=` $addr `:` type($addr) attr-dict",
    "#total = #llvm.di_local_variable<scope = #function, name = \"total\">",
    " #total = %argument : !llvm.ptr",
    pub struct DbgDeclareOp {
        addr: Operand<AnyPointer>,
        #[attr(name = "varInfo")]
        var_info: Attr<DiLocalVariableAttr>,
        /// How to get from `addr` to the variable.
        #[attr(name = "locationExpr", default)]
        location_expr: Attr<DiExpressionAttr>,
    }
}

debug_record! {
    /// Says that a variable of the source has this value from here on.
    "intr.dbg.value",
    "qualified($var_info) (qualified($location_expr)^)? `=` $value `:` type($value) attr-dict",
    "#cursor = #llvm.di_local_variable<scope = #function, name = \"cursor\">",
    " #cursor = %argument : !llvm.ptr",
    pub struct DbgValueOp {
        value: Operand<LlvmType>,
        #[attr(name = "varInfo")]
        var_info: Attr<DiLocalVariableAttr>,
        /// How to get from `value` to that of the variable.
        #[attr(name = "locationExpr", default)]
        location_expr: Attr<DiExpressionAttr>,
    }
}

debug_record! {
    /// Says that a label of the source is here.
    "intr.dbg.label",
    "$label attr-dict",
    "#retry = #llvm.di_label<scope = #function, name = \"retry\", file = #file, line = 2>",
    " #retry",
    pub struct DbgLabelOp {
        label: Attr<DiLabelAttr>,
    }
}
