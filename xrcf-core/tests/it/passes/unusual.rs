//! Ops that the definition language allows, but that no built-in dialect has.

use std::ops::Range;

use xrcf_core::analysis::dataflow::{Dense, solve_dense};
use xrcf_core::analysis::{Alias, AliasAnalysis, CallGraph, Liveness};
use xrcf_core::evaluate::{Interpreter, Val};
use xrcf_core::for_ops;
use xrcf_core::interfaces::{Counter, MasksRegions, SlotAllocation, SlotUse, SlotUser};
use xrcf_core::prelude::*;
use xrcf_core::types::TupleType;

use super::flow::{Flow, StoreOp};
use super::{check, context, parse};

#[dialect(
    name = "odd",
    ops(VarOp, GetOp, SetOp, EndOp, WhenOp, SpinOp, SaturateOp, LazyOp, TryOp, TypedCallOp),
    ops(RetOneOp, GraphOp, NonNullOp, ForkOp, EvenOp, SameOp, MaskedAddOp, PartsOp, ZipOp),
    ops(ThriceOp, OnceOp, ScopeOp, AddressOp, CallThenOp),
    depends(Flow)
)]
pub struct Odd;

#[op(dialect(Odd), name = "var", format = "$init attr-dict", impls(SlotAllocation))]
pub struct VarOp {
    init: Operand<I64>,
    #[result(effects(Allocate))]
    cell: OpResult<Index>,
}

impl SlotAllocation for VarOp {
    fn slot_type(self, _: &Ir) -> Option<Type> {
        Some(Type::I64)
    }

    fn initial_value(self, builder: &mut Builder<'_>) -> Value {
        self.init(builder)
    }
}

#[op(dialect(Odd), name = "get", format = "$cell attr-dict", impls(SlotUser))]
pub struct GetOp {
    cell: Operand<Index>,
    result: OpResult<I64>,
}

#[op(dialect(Odd), name = "set", format = "$value `,` $cell attr-dict", impls(SlotUser))]
pub struct SetOp {
    value: Operand<I64>,
    cell: Operand<Index>,
}

#[for_ops(GetOp, SetOp)]
impl SlotUser for _ {
    fn slot_use(self, ir: &Ir, _: Value, _: Type) -> Option<SlotUse> {
        Some(if self.is::<GetOp>(ir) { SlotUse::Read } else { SlotUse::Write })
    }
}

/// It is not `ReturnLike`.
#[op(dialect(Odd), name = "end", impls(Pure, Terminator))]
pub struct EndOp {
    values: Vec<Operand>,
}

#[xrcf_core::op_class(dialect(Odd), impls(RecursiveEffects, RegionBranchOp))]
struct Carrier {
    control: Operand<I64>,
    inits: Vec<Operand>,
    results: Vec<OpResult>,
    body: Region,
}

/// Runs its body once or not at all.
#[op(class(Carrier), name = "when")]
pub struct WhenOp;

#[op(class(Carrier), name = "spin", impls(LoopLike))]
pub struct SpinOp;

#[op(class(Carrier), name = "saturate", impls(LoopLike, MasksRegions))]
pub struct SaturateOp;

#[for_ops(SpinOp, SaturateOp)]
impl LoopLike for _ {}

#[for_ops(WhenOp, SpinOp, SaturateOp)]
impl RegionBranchOp for _ {
    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        let inits = self.inits(ir);
        vec![Edge::into_region(ir, self.body(ir), inits, 0), Edge::out_of(ir, *self, inits)]
    }

    fn exit_edges<'a>(self, ir: &'a Ir, end: Op, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        let again = Edge::into_region(ir, self.body(ir), end.operands(ir), 0);
        let again = self.is::<SpinOp>(ir).then_some(again);
        again.into_iter().chain([Edge::out_of(ir, *self, end.operands(ir))]).collect()
    }

    fn passes_any_values(self, _: &Ir) -> bool {
        true
    }
}

#[op(dialect(Odd), name = "lazy", impls(Pure))]
pub struct LazyOp {
    result: OpResult,
    body: Region,
}

/// Runs its handler if the call fails.
#[op(dialect(Odd), name = "try", format = "$callee $handler attr-dict", impls(CallLike))]
pub struct TryOp {
    callee: Attr<FlatSymbol>,
    handler: Region,
}

#[op(dialect(Odd), name = "typed_call", impls(CallLike))]
pub struct TypedCallOp<F: FunctionType> {
    callee: Attr<FlatSymbol>,
    callee_type: Attr<TypeValue<F>>,
    arguments: Operands<Inputs<F>>,
    results: OpResults<Results<F>>,
}

#[for_ops(TryOp, TypedCallOp, CallThenOp)]
impl CallLike for _ {}

#[op(dialect(Odd), name = "ret_one", format = "$value attr-dict", impls(Pure, ReturnLike))]
pub struct RetOneOp {
    value: Operand<I64>,
}

#[op(dialect(Odd), name = "graph", impls(SymbolOp, CallableOp, IsolatedFromAbove, GraphRegions))]
pub struct GraphOp {
    sym_name: Attr<SymbolName>,
    function_type: Attr<TypeValue<FunctionType>>,
    body: Region,
}

impl CallableOp for GraphOp {}

/// Tests the value that it passes to its first successor.
#[op(dialect(Odd), name = "non_null", impls(Pure, BranchOp))]
pub struct NonNullOp {
    value: Operand,
    some: Successor,
    none: Successor,
}

impl BranchOp for NonNullOp {
    fn successor_operand_range(self, _: &Ir, index: usize) -> Range<usize> {
        0..usize::from(index == 0)
    }
}

#[op(dialect(Odd), name = "fork")]
pub struct ForkOp {
    values: Vec<Operand>,
    #[successor(args = values)]
    left: Successor,
    #[successor(args = values)]
    right: Successor,
}

#[op(dialect(Odd), name = "even", equal_variadics)]
pub struct EvenOp {
    left_values: Vec<Operand>,
    right_values: Vec<Operand>,
    #[successor(args = left_values)]
    left: Successor,
    #[successor(args = right_values)]
    right: Successor,
}

#[op(dialect(Odd), name = "same")]
pub struct SameOp<T> {
    control: Operand<T>,
    values: Vec<Operand<T>>,
    #[successor(args = values)]
    left: Successor,
    right: Successor,
}

#[op(dialect(Odd), name = "masked_add", impls(Pure, Commutative))]
pub struct MaskedAddOp {
    lhs: Operand<I64>,
    rhs: Operand<I64>,
    mask: Option<Operand<I64>>,
    result: OpResult<I64>,
}

#[op(dialect(Odd), name = "parts")]
pub struct PartsOp {
    heads: Vec<OpResult>,
    tails: Vec<OpResult>,
}

#[op(dialect(Odd), name = "zip", equal_variadics)]
pub struct ZipOp {
    left: Vec<Operand>,
    right: Vec<Operand>,
}

/// It has no edge around its body, since that is sure to run.
#[op(dialect(Odd), name = "thrice", impls(RegionBranchOp, LoopLike))]
pub struct ThriceOp {
    last: OpResult<I64>,
    body: Region,
}

impl LoopLike for ThriceOp {
    fn counters(self, ir: &Ir) -> Vec<Counter> {
        vec![Counter::new(self.body(ir).entry(ir).unwrap().argument(ir, 0), 0, 3, 1)]
    }
}

impl RegionBranchOp for ThriceOp {
    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        vec![Edge::into_region(ir, self.body(ir), &[], 1)]
    }

    fn exit_edges<'a>(self, ir: &'a Ir, end: Op, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        vec![
            Edge::into_region(ir, self.body(ir), &[], 1),
            Edge::out_of(ir, *self, end.operands(ir)),
        ]
    }
}

#[op(dialect(Odd), name = "once", format = "$body attr-dict", impls(RegionBranchOp, NoTerminator))]
pub struct OnceOp {
    body: Region,
}

impl RegionBranchOp for OnceOp {
    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        vec![Edge::into_region(ir, self.body(ir), &[], 0)]
    }
}

#[op(dialect(Odd), name = "scope", format = "$body attr-dict", impls(SymbolTableOp, NoTerminator))]
pub struct ScopeOp {
    body: Region,
}

#[op(dialect(Odd), name = "address", format = "$of attr-dict", impls(Pure))]
pub struct AddressOp {
    of: Attr<FlatSymbol>,
    result: OpResult<I64>,
}

#[op(dialect(Odd), name = "call_then", format = "$callee `,` $next attr-dict", impls(CallLike))]
pub struct CallThenOp {
    callee: Attr<FlatSymbol>,
    next: Successor,
}

fn function(body: &str) -> String {
    format!("flow.fn @f(%p: i64, %q: i64) {{\n{body}\n}}")
}

#[track_caller]
fn leaves(passes: &[&str], text: &str) {
    passes.iter().for_each(|pass| check(pass, text, text));
}

#[test]
fn nothing_is_assumed_of_a_region_that_does_not_end_in_a_return() {
    let text = function(
        r#"%cell = odd.var %p
           %r:2 = "odd.spin"(%p, %p, %q) ({
           ^body(%unused: i64, %b: i64):
             odd.set %b, %cell
             flow.store %b
             "odd.end"(%p, %b) : (i64, i64) -> ()
           }) : (i64, i64, i64) -> (i64, i64)
           %last = odd.get %cell
           ret"#,
    );
    leaves(&["mem2reg", "remove-dead-values"], &text);

    struct MayHaveStored;
    impl Dense for MayHaveStored {
        type State = bool;
        fn boundary(&self, _: &Ir, _: Op) -> bool {
            false
        }
        fn transfer(&self, ir: &Ir, op: Op, state: &mut bool) {
            *state |= op.is::<StoreOp>(ir);
        }
    }
    let module = parse(&context(), &text);
    let (ir, root) = (&module.ir, module.root);
    let states = solve_dense(ir, root, &CallGraph::new(ir, root), &MayHaveStored);
    assert_eq!(states.before(root.walk(ir).last().unwrap()), Some(&true));
}

#[test]
fn an_op_that_may_skip_its_region_is_given_the_value_of_a_variable() {
    let before = r#"%cell = odd.var %p
                    "odd.when"(%p) ({ odd.set %q, %cell  flow.ret }) : (i64) -> ()
                    %last = odd.get %cell
                    store %last
                    ret"#;
    let after = r#"%last = "odd.when"(%p, %p) ({ ^body(%old: i64): flow.ret %q : i64 }) : (i64, i64) -> i64
                   store %last
                   ret"#;
    check("mem2reg", &function(before), &function(after));
}

#[test]
fn no_op_moves_into_a_mask_or_out_of_it() {
    let text = "flow.fn @double(%x: i64) -> i64 { %y = add %x, %x  ret %y : i64 }".to_owned()
        + &function(
            r#"%wrapping = add %p, %q
               "odd.saturate"(%p) ({
                 %saturating = flow.add %p, %p
                 %called = flow.call @double(%saturating)
                 flow.store %wrapping
                 flow.store %called
                 flow.ret
               }) : (i64) -> ()
               ret"#,
        );
    leaves(&["control-flow-sink", "loop-invariant-code-motion", "inline"], &text);
}

#[test]
fn the_region_of_a_call_may_run() {
    let text = "flow.fn private @work() { ret }
                flow.fn private @log(%x: i64) -> i64 attributes {no_inline} { store %x  ret %x : i64 }"
        .to_owned()
        + &function(
            "%one = num 1
             %two = num 2
             %first = call @log(%one)
             odd.try @work { %second = flow.call @log(%two)  flow.ret }
             ret",
        );
    leaves(&["sccp", "inline"], &text);
}

#[test]
fn a_function_keeps_the_values_that_its_calls_and_returns_cannot_lose() {
    let typed = "flow.fn private @g(%unused: i64) { ret }".to_owned()
        + &function(
            r#""odd.typed_call"(%p) <{callee = @g, callee_type = (i64) -> ()}> : (i64) -> ()  ret"#,
        );
    leaves(&["remove-dead-values"], &typed);
    let single = "flow.fn private @g(%x: i64) -> i64 { odd.ret_one %x }".to_owned()
        + &function("%unused = call @g(%p)  ret");
    leaves(&["remove-dead-values"], &single);
}

#[test]
fn a_graph_is_not_inlined_where_order_matters() {
    let text = r#""odd.graph"() <{sym_name = "g", function_type = (i64) -> i64}> ({
                  ^body(%x: i64):
                    %late = flow.add %early, %x
                    %early = flow.add %x, %x
                    flow.ret %late : i64
                  }) : () -> ()"#
        .to_owned()
        + &function("%y = call @g(%p)  store %y  ret");
    leaves(&["inline"], &text);
}

#[test]
fn a_branch_keeps_the_values_that_it_cannot_drop_one_by_one() {
    let pairs =
        "^a(%a0: i64, %a1: i64): store %a0  ret  ^b(%b0: i64, %b1: i64): store %b1  store %b0  ret";
    for body in [
        format!(r#""odd.fork"(%p, %q)[^a, ^b] : (i64, i64) -> ()  {pairs}"#),
        format!(r#""odd.even"(%p, %q, %q, %p)[^a, ^b] : (i64, i64, i64, i64) -> ()  {pairs}"#),
        r#""odd.non_null"(%p)[^a, ^b] : (i64) -> ()  ^a(%unused: i64): store %q  ret  ^b: ret"#
            .into(),
    ] {
        leaves(&["canonicalize", "remove-dead-values"], &function(&body));
        let module = parse(&context(), &function(&body));
        let (ir, root) = (&module.ir, module.root);
        let tested = root.walk(ir).nth(2).unwrap().operand(ir, 0);
        assert!(Liveness::new(ir, root, &CallGraph::new(ir, root)).is_live(tested));
    }
}

#[test]
fn a_branch_is_given_no_value_that_its_type_variable_may_forbid() {
    let body = r#"%cell = odd.var %p
                  %test = num true
                  "odd.same"(%test)[^join, ^other] : (i1) -> ()
                ^other:
                  odd.set %q, %cell
                  goto ^join
                ^join:
                  %last = odd.get %cell
                  ret"#;
    leaves(&["mem2reg"], &function(body));
}

#[test]
fn an_optional_operand_does_not_commute() {
    let body = |operands| {
        function(&format!(
            r#"%one = num 1
               %sum = "odd.masked_add"({operands}, %q) : (i64, i64, i64) -> i64
               store %sum
               ret"#
        ))
    };
    check("canonicalize", &body("%one, %p"), &body("%p, %one"));
}

#[test]
fn what_a_region_yields_may_be_an_allocation() {
    let body = r#"%cell = odd.var %p
                  %same = "odd.lazy"() ({ flow.ret %cell : index }) : () -> index
                  ret %cell, %same : index, index"#;
    let module = parse(&context(), &function(body));
    let (ir, end) = (&module.ir, module.root.walk(&module.ir).last().unwrap());
    assert_eq!(AliasAnalysis::new().alias(ir, end.operand(ir, 0), end.operand(ir, 1)), Alias::May);
}

#[test]
fn erasing_results_keeps_the_sizes_of_their_fields() {
    let text =
        r#"%r:3 = "odd.parts"() <{resultSegmentSizes = array<i32: 2, 1>}> : () -> (i1, i8, i16)"#;
    let mut module = parse(&context(), text);
    let ir = &mut module.ir;
    let parts: PartsOp = module.root.walk(ir).last().unwrap().get(ir).unwrap();
    parts.erase_results(ir, |index| index == 0);
    let only = |field: &[Value]| <[Value; 1]>::try_from(field).unwrap()[0].ty(ir);
    assert_eq!([parts.heads(ir), parts.tails(ir)].map(only), [Type::I8, Type::I16]);
}

#[test]
fn splitting_a_type_does_not_move_values_between_equally_long_lists() {
    let text = r#"flow.fn @f(%three: tuple<i8, i8, i8>, %one: i8) {
                    "odd.zip"(%three, %one) : (tuple<i8, i8, i8>, i8) -> ()
                    ret
                  }"#;
    let (mut module, mut conversion) = (parse(&context(), text), Conversion::new());
    conversion.types().split(|_, cx, ty| Some(ty.get::<TupleType>(cx)?.elements.clone()));
    conversion.retype_dialect::<Flow>().retype_dialect::<Odd>();
    let errors = conversion.apply(&mut module.ir, module.root).unwrap_err();
    assert!(errors.to_string().contains("no room for lists of different lengths"), "{errors}");
}

#[test]
fn a_name_may_mean_another_symbol_in_an_inner_table() {
    let text = "flow.fn private @x() { ret }".to_owned()
        + &function(
            "%outer = odd.address @x
             store %outer
             odd.scope { flow.fn private @x() { ret }  %inner = odd.address @x  flow.store %inner }
             ret",
        );
    leaves(&["cse"], &text);
}

#[test]
fn the_interpreter_runs_what_an_op_describes_and_refuses_the_rest() {
    let run = |body: &str| {
        let text = format!("flow.fn @nothing() {{ ret }}  flow.fn @main() -> i64 {{ {body} }}");
        let module = parse(&context(), &text);
        let results = Interpreter::new(&module.ir, module.root).call("main", []);
        results.map(|all| format!("{all:?}")).map_err(|trap| trap.to_string())
    };
    let two = Ok(format!("{:?}", [Val::from(Int::new(64, 2))]));
    let counted = r#"%last = "odd.thrice"() ({ ^body(%i: i64): flow.ret %i : i64 }) : () -> i64"#;
    assert_eq!(run(&format!("{counted}  ret %last : i64")), two);
    assert_eq!(run("odd.once { %unused = flow.num 1 }  %two = num 2  ret %two : i64"), two);
    let refusal = run("odd.call_then @nothing, ^next  ^next: %two = num 2  ret %two : i64");
    assert!(refusal.unwrap_err().contains("cannot be interpreted"));
}

#[test]
#[should_panic(expected = "change length together")]
fn one_of_two_equally_long_lists_cannot_be_set_to_another_length() {
    let mut module = parse(&context(), r#"%x = flow.num 1  "odd.zip"(%x, %x) : (i64, i64) -> ()"#);
    let ir = &mut module.ir;
    let zip: ZipOp = module.root.walk(ir).last().unwrap().get(ir).unwrap();
    zip.set_left(ir, &[]);
}
