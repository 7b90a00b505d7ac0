//! Intrinsics that tell the optimiser something, mark values, or stop the program.

use xrcf_core::interfaces::DirectOperands;
use xrcf_core::prelude::*;

use crate::metadata::AliasScopeAttr;
use crate::{AnyPointer, Bundles, IntrinsicArgument, LlvmType, OperandBundles};

intrinsics! { HintIntrinsics:
    (
        [] {
            cond: Operand<I1>,
            #[operand(segments = "op_bundle_sizes")] op_bundle_operands: Vec<Vec<Operand<LlvmType>>>,
            op_bundle_tags: Option<Attr<Vec<Name>>>
        }
        "$cond `` custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)
         `:` type($cond) attr-dict",
        impls(OperandBundles), calls<>(cond),
        example("%true = llvm.mlir.constant(true) : i1\n ", " %true [\"nonnull\"(%address : !llvm.ptr)] : i1")
    ) {
        /// Promises that `cond` holds, and so does what each bundle says.
        AssumeOp = "intr.assume";
    }
    (
        [T: SignlessInteger] { val: Operand<T>, expected: Operand<T>, res: OpResult<T> }
        "$val `,` $expected attr-dict `:` type($val)", impls(Pure), calls<val>(val, expected),
        example("%same = ", " %value, %usual : i32")
    ) {
        /// Gives `val`, and says that it is mostly `expected`.
        ExpectOp = "intr.expect";
    }
    (
        [T: SignlessInteger] { val: Operand<T>, expected: Operand<T>, prob: Attr<f64>, res: OpResult<T> }
        "$val `,` $expected `,` $prob attr-dict `:` type($val)", impls(Pure),
        calls<val>(val, expected, prob), example("%same = ", " %value, %usual, 0.75 : i32")
    ) {
        /// Gives `val`, and says how likely it is to be `expected`.
        ExpectWithProbabilityOp = "intr.expect.with.probability";
    }
    (
        [] { val: Operand<LlvmType>, res: OpResult<I1> }
        generic, impls(Pure, DirectOperands), calls<val>(val), example("%is_known = ", "(%value) : (i32) -> i1")
    ) {
        /// Whether the optimiser has found `val` to be a constant.
        IsConstantOp = "intr.is.constant";
    }
    (
        [T: LlvmType] { arg: Operand<T>, res: OpResult<T> }
        "$arg attr-dict `:` type($arg)", impls(Pure), calls<arg>(arg), example("%same = ", " %value : f32")
    ) {
        /// The same value under a new name, for analyses to hang facts on.
        SSACopyOp = "intr.ssa.copy";
    }
    (
        [] { scope: Attr<AliasScopeAttr> }
        "$scope attr-dict", impls(FunctionBound), calls<>(scope_list),
        example("", " <id = \"argument\", domain = <id = \"function\">>")
    ) {
        /// Marks where an alias scope starts anew, such as in each turn of a loop.
        NoAliasScopeDeclOp = "intr.experimental.noalias.scope.decl";
    }
    (
        [T: SignlessInteger, P: AnyPointer] {
            integer: Operand<T>, annotation: Operand<P>, file_name: Operand<P>, line: Operand<I32>,
            res: OpResult<T>
        }
        generic, impls(), calls<res, file_name>(integer, annotation, file_name, line),
        example("%same = ", "(%value, %text, %file, %line) : (i16, !llvm.ptr, !llvm.ptr, i32) -> i16")
    ) {
        /// Gives `integer`, marked with a string for other tools.
        AnnotationOp = "intr.annotation";
    }
    (
        [T: AnyPointer, P: AnyPointer] {
            ptr: Operand<T>, annotation: Operand<P>, file_name: Operand<P>, line: Operand<I32>,
            args: Operand<P>, res: OpResult<T>
        }
        generic, impls(), calls<res, file_name>(ptr, annotation, file_name, line, args),
        example(
            "%same = ",
            "(%field, %text, %file, %line, %args)\n     : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr"
        )
    ) {
        /// Gives `ptr`, marked with a string for other tools.
        PtrAnnotationOp = "intr.ptr.annotation";
    }
    (
        [P: AnyPointer] {
            val: Operand<AnyPointer>, annotation: Operand<P>, file_name: Operand<P>, line: Operand<I32>,
            args: Operand<P>
        }
        generic, impls(), calls<val, annotation>(val, annotation, file_name, line, args),
        example("", "(%variable, %text, %file, %line, %args)\n     : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()")
    ) {
        /// Marks a local variable with a string for other tools.
        VarAnnotationOp = "intr.var.annotation";
    }
    (
        [R: LlvmType = I32] { type_info: Operand<AnyPointer>, res: OpResult<R> }
        "$type_info attr-dict `:` functional-type(operands, results)", impls(FunctionBound, DirectOperands),
        calls<type_info>(type_info), example("%selector = ", " %type_info : (!llvm.ptr) -> i32")
    ) {
        /// The number by which the landing pads of this function know a type of exception.
        EhTypeidForOp = "intr.eh.typeid.for";
    }
    ([] {} "attr-dict", impls(), calls<>(), example("", "")) {
        /// Stops the program.
        TrapOp = "intr.trap";
        /// Stops in the debugger.
        DebugTrapOp = "intr.debugtrap";
    }
    (
        [] { #[attr(name = "failureKind")] failure_kind: Attr<i8> }
        "prop-dict attr-dict", impls(), calls<>(failure_kind), example("", " <{failureKind = 1 : i8}>")
    ) {
        /// Stops the program, with a number that says which check has failed.
        UBSanTrapOp = "intr.ubsantrap";
    }
}

impl OperandBundles for AssumeOp {
    fn bundle_operands(self, ir: &Ir) -> Vec<&[Value]> {
        self.op_bundle_operands(ir)
    }
}

impl NoAliasScopeDeclOp {
    fn scope_list(self, ir: &Ir) -> IntrinsicArgument {
        IntrinsicArgument::Scope(self.scope(ir).clone().intern(ir))
    }
}

impl FunctionBound for NoAliasScopeDeclOp {}

impl FunctionBound for EhTypeidForOp {}
