//! Calls that may unwind, and the blocks that they unwind to.

use xrcf_core::interfaces::DirectOperands;
use xrcf_core::prelude::*;

use super::branches::verify_weights;
use super::call_syntax::{Bundles, CallTypes, Target};
use crate::syntax::Keyword;
use crate::{
    AddressOfOp, ArrayType, BitcastOp, CConv, FuncOp, FuncType, Llvm, LlvmType, OperandBundles,
    ZeroOp,
};

#[op_group(dialect(Llvm), ops(InvokeOp, LandingpadOp, ResumeOp))]
pub(crate) struct ExceptionOps;

/// Calls a function, and goes on in one block if it returns and in another if it throws.
///
/// ```mlir
/// llvm.func @personality(...) -> i32
/// llvm.func @risky() -> i32
///
/// llvm.func @attempt(%fallback: i32) -> i32 attributes {personality = @personality} {
///   %value = llvm.invoke @risky() to ^returned unwind ^thrown : () -> i32
/// ^returned:
///   llvm.return %value : i32
/// ^thrown:
///   %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
///   llvm.return %fallback : i32
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "invoke",
    format = "`` custom<Keyword<CConv>>($cconv) custom<Target>($callee, $callee_operands)
              `to` $normal_dest (`(` $normal_operands^ `:` type($normal_operands) `)`)?
              `unwind` $unwind_dest (`(` $unwind_operands^ `:` type($unwind_operands) `)`)?
              (`vararg` `(` $var_callee_type^ `)`)? ``
              custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)
              attr-dict `:`
              custom<CallTypes>(ref($callee), type($callee_operands), type($res), $arg_attrs, $res_attrs)",
    impls(CallLike, OperandBundles)
)]
pub struct InvokeOp {
    callee: Option<Attr<FlatSymbol>>,
    /// The arguments; without a `callee`, the pointer to call comes before them.
    callee_operands: Vec<Operand<LlvmType>>,
    normal_operands: Vec<Operand<LlvmType>>,
    unwind_operands: Vec<Operand<LlvmType>>,
    #[operand(segments = "op_bundle_sizes")]
    op_bundle_operands: Vec<Vec<Operand<LlvmType>>>,
    op_bundle_tags: Option<Attr<Vec<Name>>>,
    res: Option<OpResult<LlvmType>>,
    /// The type of the callee, if it is variadic.
    var_callee_type: Option<Attr<TypeValue<FuncType>>>,
    #[attr(name = "CConv", default)]
    cconv: Attr<CConv>,
    /// How likely each successor is, relative to the other.
    branch_weights: Option<Attr<DenseArray<i32>>>,
    arg_attrs: Option<Attr<Vec<Dictionary>>>,
    res_attrs: Option<Attr<Vec<Dictionary>>>,
    #[successor(args = normal_operands)]
    normal_dest: Successor,
    #[successor(args = unwind_operands)]
    unwind_dest: Successor,
}

impl CallLike for InvokeOp {
    fn call_arguments(self, ir: &Ir) -> &[Value] {
        self.arguments(ir)
    }

    /// Each call inside the callee would have to become an invoke.
    fn may_inline_call(self, _: &Ir) -> bool {
        false
    }
}

impl Verify for InvokeOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_callee(ir)?;
        let lands = self.unwind_dest(ir).first_op(ir).is_some_and(|op| op.is::<LandingpadOp>(ir));
        ensure!(lands, self, ir, "unwinds to a block that does not start with 'llvm.landingpad'");
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

/// Starts the block that an `llvm.invoke` unwinds to, and gives the exception. The block is
/// entered for the types that it catches, for those that a filter does not list, and with
/// `cleanup` for all.
///
/// ```mlir
/// llvm.func @personality(...) -> i32
/// llvm.func @risky()
///
/// llvm.func @swallow() attributes {personality = @personality} {
///   %anything = llvm.mlir.zero : !llvm.ptr
///   llvm.invoke @risky() to ^done unwind ^thrown : () -> ()
/// ^thrown:
///   %exception = llvm.landingpad (catch %anything : !llvm.ptr) : !llvm.struct<(ptr, i32)>
///   llvm.br ^done
/// ^done:
///   llvm.return
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "landingpad",
    format = "(`cleanup` $cleanup^)? `` custom<Clauses>($clauses, type($clauses)) attr-dict `:` type($res)",
    impls(FunctionBound, DirectOperands)
)]
pub struct LandingpadOp {
    /// Each is a filter if it is an array, and else a type to catch.
    clauses: Vec<Operand<LlvmType>>,
    cleanup: Flag,
    res: OpResult<LlvmType>,
}

// It needs the `personality` of its function, which a caller may lack.
impl FunctionBound for LandingpadOp {}

/// Checks that the function around `op`, if there is one, says how it handles exceptions.
pub(crate) fn expect_personality(ir: &Ir, op: Op) -> Result {
    let function = op.ancestors(ir).find_map(|op| op.get::<FuncOp>(ir));
    let has_one = function.is_none_or(|function| function.personality(ir).is_some());
    ensure!(has_one, op, ir, "is in a function without a `personality`");
    Ok(())
}

impl Verify for LandingpadOp {
    fn verify(self, ir: &Ir) -> Result {
        expect_personality(ir, *self)?;
        let is_entered = self.cleanup(ir) || !self.clauses(ir).is_empty();
        ensure!(is_entered, self, ir, "needs a clause, or `cleanup`");
        for (index, &clause) in self.clauses(ir).iter().enumerate() {
            let cast = clause.defined_by::<BitcastOp>(ir);
            let source = cast.and_then(|cast| cast.operands(ir).first().copied());
            let is_known = clause.ty(ir).is::<ArrayType>(ir)
                || clause.defined_by::<ZeroOp>(ir).is_some()
                || source.unwrap_or(clause).defined_by::<AddressOfOp>(ir).is_some();
            ensure!(is_known, self, ir, "clause #{index} must be null or the address of a global");
        }
        Ok(())
    }
}

/// ` (catch %a : !llvm.ptr) (filter %b : !llvm.array<1 x ptr>)`. It writes its own spaces.
struct Clauses;

impl Directive for Clauses {
    const FIRST: Tokens = Tokens::kind(TokenKind::LParen);
    const OPTIONAL: bool = true;
    const CONTINUES: Tokens = Self::FIRST;
}

impl Clauses {
    fn parse(parser: &mut OpParser<'_>) -> Result<(Vec<ValueUse>, Vec<Type>)> {
        let (mut values, mut types) = (Vec::new(), Vec::new());
        while parser.eat(TokenKind::LParen) {
            parser.one_of(["catch", "filter"])?;
            values.push(parser.operand()?);
            parser.expect(TokenKind::Colon)?;
            types.push(parser.ty()?);
            parser.expect(TokenKind::RParen)?;
        }
        Ok((values, types))
    }

    fn print(printer: &mut OpPrinter<'_>, values: &[Value], types: &[Type]) {
        for (&value, &ty) in values.iter().zip(types) {
            let is_filter = ty.is::<ArrayType>(printer.cx());
            printer.text(if is_filter { " (filter " } else { " (catch " });
            printer.value(value);
            printer.text(" : ");
            printer.ty(ty);
            printer.text(")");
        }
    }
}

/// Lets an exception from `llvm.landingpad` go on to the caller.
///
/// ```mlir
/// llvm.func @personality(...) -> i32
///
/// llvm.func @rethrow(%exception: !llvm.struct<(ptr, i32)>) attributes {personality = @personality} {
///   llvm.resume %exception : !llvm.struct<(ptr, i32)>
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "resume",
    format = "$value attr-dict `:` type($value)",
    impls(Terminator)
)]
pub struct ResumeOp {
    value: Operand<LlvmType>,
}
