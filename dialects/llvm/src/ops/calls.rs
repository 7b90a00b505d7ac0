//! Calling functions, intrinsics and assembly.

use xrcf_core::attrs::LocationAttr;
use xrcf_core::for_ops;
use xrcf_core::interfaces::CallRules;
use xrcf_core::interfaces::DirectOperands;
use xrcf_core::prelude::*;

use super::MemoryAccess;
use super::any_access;
use super::call_syntax::{Bundles, CallTypes, Target};
use crate::metadata::DiSubprogramAttr;
use crate::syntax::Keyword;
use crate::{
    AsmDialect, CConv, FastMathFlags, FuncOp, FuncType, IFuncOp, Llvm, LlvmType, MemoryEffectsAttr,
    PointerType, TailCallKind,
};

#[op_group(dialect(Llvm), ops(CallOp, CallIntrinsicOp, InlineAsmOp))]
pub(crate) struct CallOps;

/// An op with operand bundles: tagged lists of values that are not arguments, such as `"deopt"`.
#[interface(needs(attr = "op_bundle_tags"))]
pub trait OperandBundles {
    /// The operands of each bundle.
    fn bundle_operands(self, ir: &Ir) -> Vec<&[Value]>;

    /// The tag and the operands of each bundle.
    fn bundles(self, ir: &Ir) -> Vec<(Name, &[Value])> {
        let tags = bundle_tags(ir, *self).iter().filter_map(|tag| tag.as_name(ir));
        tags.zip(self.bundle_operands(ir)).collect()
    }

    /// Checks that each bundle has a tag.
    #[verify]
    fn verify_bundles(self, ir: &Ir) -> Result {
        let (tags, count) = (bundle_tags(ir, *self).len(), self.bundle_operands(ir).len());
        ensure!(tags == count, self, ir, "has {tags} tags for {count} operand bundles");
        Ok(())
    }
}

fn bundle_tags(ir: &Ir, op: Op) -> &[Attribute] {
    op.attr(ir, "op_bundle_tags").and_then(|tags| tags.as_array(ir)).unwrap_or_default()
}

#[for_ops(CallOp, CallIntrinsicOp, crate::InvokeOp)]
impl OperandBundles for _ {
    fn bundle_operands(self, ir: &Ir) -> Vec<&[Value]> {
        self.op_bundle_operands(ir)
    }
}

/// Calls a function by its name or through a pointer. A call of a variadic function states
/// that function's type.
///
/// ```mlir
/// llvm.func @printf(!llvm.ptr, ...) -> i32
///
/// llvm.func @report(%format: !llvm.ptr, %x: f64, %then: !llvm.ptr) {
///   %n = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
///   llvm.call %then(%n) : !llvm.ptr, (i32) -> ()
///   llvm.return
/// }
/// ```
#[op(
    class(MemoryAccess),
    dialect(Llvm),
    name = "call",
    format = "`` custom<Keyword<CConv>>($cconv) `` custom<Keyword<TailCallKind>>($tail_call_kind)
              custom<Target>($callee, $callee_operands) (`vararg` `(` $var_callee_type^ `)`)? ``
              custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)
              attr-dict `:`
              custom<CallTypes>(ref($callee), type($callee_operands), type($res), $arg_attrs, $res_attrs)",
    impls(CallLike, SymbolUser, OperandBundles, FunctionBound)
)]
pub struct CallOp {
    callee: Option<Attr<FlatSymbol>>,
    /// The arguments; without a `callee`, the pointer to call comes before them.
    callee_operands: Vec<Operand<LlvmType>>,
    #[operand(segments = "op_bundle_sizes")]
    op_bundle_operands: Vec<Vec<Operand<LlvmType>>>,
    op_bundle_tags: Option<Attr<Vec<Name>>>,
    res: Option<OpResult<LlvmType>>,
    /// The type of the callee, if it is variadic.
    var_callee_type: Option<Attr<TypeValue<FuncType>>>,
    #[attr(name = "fastmathFlags", default)]
    fastmath_flags: Attr<FastMathFlags>,
    #[attr(name = "CConv", default)]
    cconv: Attr<CConv>,
    #[attr(name = "TailCallKind", default)]
    tail_call_kind: Attr<TailCallKind>,
    memory_effects: Option<Attr<MemoryEffectsAttr>>,
    arg_attrs: Option<Attr<Vec<Dictionary>>>,
    res_attrs: Option<Attr<Vec<Dictionary>>>,
    convergent: Flag,
    no_unwind: Flag,
    will_return: Flag,
    no_inline: Flag,
    always_inline: Flag,
    inline_hint: Flag,
}

/// What `llvm.call` and `llvm.invoke` have in common.
#[for_ops(CallOp, crate::InvokeOp)]
impl _ {
    /// The operands that the callee gets.
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        let skipped = usize::from(self.callee(ir).is_none());
        self.callee_operands(ir).get(skipped..).unwrap_or_default()
    }

    pub(super) fn verify_callee(self, ir: &Ir) -> Result {
        verify_result(ir, *self)?;
        let first = self.callee_operands(ir).first();
        let has_target = self.callee(ir).is_some()
            || first.is_some_and(|pointer| pointer.ty(ir).is::<PointerType>(ir));
        ensure!(has_target, self, ir, "needs a `callee`, or a pointer as its first operand");
        let Some(stated) = self.var_callee_type(ir).and_then(|ty| ty.get::<FuncType>(ir)) else {
            return Ok(());
        };
        ensure!(stated.is_variadic, self, ir, "has a `vararg` type that is not variadic");
        verify_signature(ir, *self, self.arguments(ir), stated, &"its `vararg` type")
    }
}

fn verify_result(ir: &Ir, call: Op) -> Result {
    let is_void = call.result_types(ir).any(|ty| ty.is::<crate::VoidType>(ir));
    ensure!(!is_void, call, ir, "has a result of type void; leave it out");
    Ok(())
}

fn verify_signature(
    ir: &Ir,
    call: Op,
    arguments: &[Value],
    function: &FuncType,
    callee: &dyn std::fmt::Display,
) -> Result {
    let fixed = arguments.get(..function.inputs.len()).filter(|_| function.is_variadic);
    let signature = (&function.inputs[..], function.results(ir));
    call.expect_call(ir, fixed.unwrap_or(arguments), signature, callee)
}

impl Verify for CallOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_callee(ir)
    }
}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let Some(name) = self.callee(ir) else { return Ok(()) };
        let symbol = symbols.lookup_name(ir, *self, name);
        let ty = if let Some(ifunc) = symbol.and_then(|op| op.get::<IFuncOp>(ir)) {
            ifunc.i_func_type(ir)
        } else {
            let known = symbol.and_then(|op| op.get::<FuncOp>(ir));
            let function = known.map_or_else(|| symbols.resolve(ir, *self, name), Ok)?;
            self.verify_location(ir, function)?;
            function.function_type(ir)
        };
        let name = name.as_str(ir);
        let Some(function) = ty.get::<FuncType>(ir) else {
            return Err(self.error(ir, format_args!("calls @{name}, which is not a function")));
        };
        let is_stated = !function.is_variadic || self.var_callee_type(ir).is_some();
        ensure!(is_stated, self, ir, "calls a variadic function; add `vararg({})`", ty.display(ir));
        verify_signature(ir, *self, self.arguments(ir), function, &format_args!("@{name}"))
    }
}

impl CallOp {
    /// LLVM cannot inline debug information at a call that has no place in the source.
    fn verify_location(self, ir: &Ir, callee: FuncOp) -> Result {
        let has_subprogram = |function: Op| match &*function.location(ir).kind(ir) {
            LocationAttr::Fused { metadata, .. } => {
                metadata.is_some_and(|attr| attr.is::<DiSubprogramAttr>(ir))
            }
            _ => false,
        };
        let is_lost = self.location(ir).is_unknown()
            && !callee.body(ir).is_empty(ir)
            && has_subprogram(*callee)
            && self.ancestors(ir).find(|op| op.is::<FuncOp>(ir)).is_some_and(has_subprogram);
        ensure!(
            !is_lost,
            self,
            ir,
            "needs a location: its caller and callee have debug information"
        );
        Ok(())
    }
}

impl CallLike for CallOp {
    fn call_arguments(self, ir: &Ir) -> &[Value] {
        self.arguments(ir)
    }

    fn is_transparent_call(self, ir: &Ir) -> bool {
        self.tail_call_kind(ir) != TailCallKind::MustTail
            && self.op_bundle_operands(ir).is_empty()
            && CallRules::is_transparent(&Llvm, ir, *self)
    }
}

/// The functions of the C library that return twice. They go by name, since a search for the callee's
/// declaration at each call would take quadratic time.
const RETURN_TWICE: [&str; 5] = ["setjmp", "sigsetjmp", "savectx", "vfork", "getcontext"];

impl FunctionBound for CallOp {
    /// A tail call promises something about the stack of the very function that it is in. After a
    /// second return, that function's own variables are stale, but not those of its callers.
    fn is_bound_to_function(self, ir: &Ir) -> bool {
        let callee = self.callee(ir).map(|name| name.as_str(ir).trim_start_matches('_'));
        matches!(self.tail_call_kind(ir), TailCallKind::Tail | TailCallKind::MustTail)
            || callee.is_some_and(|name| RETURN_TWICE.contains(&name))
            || self.noalias_scopes(ir).is_some()
    }
}

/// Calls any of LLVM's intrinsics by name, such as those of one target.
///
/// ```mlir
/// %rounded = llvm.call_intrinsic "llvm.round.f32"(%x) : (f32) -> f32
/// ```
#[op(
    dialect(Llvm),
    name = "call_intrinsic",
    format = "$intrin `(` $args `)` ``
              custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)
              attr-dict `:`
              custom<CallTypes>(ref($intrin), type($args), type($res), $arg_attrs, $res_attrs)",
    impls(OperandBundles, FunctionBound, DirectOperands)
)]
pub struct CallIntrinsicOp {
    intrin: Attr<Name>,
    args: Vec<Operand<LlvmType>>,
    #[operand(segments = "op_bundle_sizes")]
    op_bundle_operands: Vec<Vec<Operand<LlvmType>>>,
    op_bundle_tags: Option<Attr<Vec<Name>>>,
    res: Option<OpResult<LlvmType>>,
    #[attr(name = "fastmathFlags", default)]
    fastmath_flags: Attr<FastMathFlags>,
    arg_attrs: Option<Attr<Vec<Dictionary>>>,
    res_attrs: Option<Attr<Vec<Dictionary>>>,
}

/// It may be one that looks at its function's frame, such as `llvm.returnaddress`.
impl FunctionBound for CallIntrinsicOp {}

impl Verify for CallIntrinsicOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_intrinsic = self.intrin(ir).as_bytes(ir).starts_with(b"llvm.");
        ensure!(is_intrinsic, self, ir, "needs a name that starts with \"llvm.\"");
        verify_result(ir, *self)
    }
}

/// Runs assembly. The constraints say where its operands and results go, as they do in LLVM.
///
/// ```mlir
/// %swapped = llvm.inline_asm "bswap $0", "=r,0" %x : (i32) -> i32
/// ```
#[op(
    dialect(Llvm),
    name = "inline_asm",
    format = "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
              (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)?
              (`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints $args
              `:` functional-type($args, results)",
    impls(MemoryEffects, DirectOperands)
)]
pub struct InlineAsmOp {
    args: Vec<Operand<LlvmType>>,
    res: Option<OpResult<LlvmType>>,
    asm_string: Attr<Name>,
    constraints: Attr<Name>,
    /// Whether it does something that the constraints do not show.
    has_side_effects: Flag,
    /// Whether the stack has to be aligned for it as for a call.
    is_align_stack: Flag,
    #[attr(default)]
    tail_call_kind: Attr<TailCallKind>,
    asm_dialect: Option<Attr<AsmDialect>>,
    /// A dictionary for each operand, which may give the `elementtype` behind a pointer.
    operand_attrs: Option<Attr<Vec<Attribute>>>,
}

impl MemoryEffects for InlineAsmOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        let constraints = self.constraints(ir).as_str(ir);
        let uses_memory = constraints.contains('*') || constraints.contains("{memory}");
        if self.has_side_effects(ir) || uses_memory { any_access() } else { Vec::new() }
    }
}

impl Verify for InlineAsmOp {
    fn verify(self, ir: &Ir) -> Result {
        let fits = self.tail_call_kind(ir) != TailCallKind::MustTail;
        ensure!(fits, self, ir, "cannot be `musttail`");
        Ok(())
    }
}
