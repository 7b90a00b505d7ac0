//! Changing IR by hand, and looking at it on the way.

use xrcf_arith::{AddIOp, ConstantOp, SubIOp};
use xrcf_core::builtin::UnrealizedConversionCastOp;
use xrcf_core::ir::Mapping;
use xrcf_core::prelude::*;
use xrcf_core::types::TupleType;

use super::{ops, parse, print};

const LOOP: &str = "func.func @f(%x: i32, %c: i1) -> i32 {
  %r = scf.for %i = %x to %x step %x iter_args(%sum = %x) -> i32 : i32 {
    %next = arith.addi %sum, %i : i32
    scf.yield %next : i32
  }
  return %r : i32
}";

#[test]
fn values_blocks_and_regions_are_shown_with_the_names_of_their_function() {
    let module = parse(LOOP);
    let (ir, sum) = (&module.ir, ops(&module, "arith.addi")[0]);
    assert_eq!(sum.result(ir, 0).display(ir).to_string(), "%1 : i32");
    assert_eq!(sum.operand(ir, 0).display(ir).to_string(), "%arg3 : i32");
    let block =
        "^bb0(%arg2: i32, %arg3: i32):\n  %1 = arith.addi %arg3, %arg2 : i32\n  scf.yield %1 : i32";
    assert_eq!(sum.block(ir).unwrap().display(ir).to_string(), block);
    assert_eq!(sum.parent_region(ir).unwrap().display(ir).to_string(), format!("{{\n{block}\n}}"));
}

#[test]
fn invalid_ops_are_shown_in_the_generic_form() {
    let mut module = parse(LOOP);
    let (sum, repeat) = (ops(&module, "arith.addi")[0], ops(&module, "scf.for")[0]);
    let ir = &mut module.ir;
    sum.result(ir, 0).set_type(ir, Type::F32);
    assert!(sum.display(ir).to_string().ends_with(": (i32, i32) -> f32"));
    repeat.set_operands(ir, &[]);
    assert!(module.root.display(ir).to_string().contains("\"scf.for\"()"));
    assert_eq!(repeat.result(ir, 0).display(ir).to_string(), "%0 : i32");
}

#[test]
#[should_panic(expected = "misused API: a handle was used with another `Ir`")]
fn a_handle_of_another_ir_is_caught() {
    let (one, other) = (parse(LOOP), parse(LOOP));
    ops(&one, "arith.addi")[0].name(&other.ir);
}

#[test]
fn a_module_is_copied_to_another_ir() {
    let module = parse(LOOP);
    let mut ir = Ir::new(module.ir.cx());
    let copy =
        module.root.clone_into_ir(&module.ir, &mut ir, InsertPoint::Detached, &mut Mapping::new());
    let text = print(&module);
    drop(module);
    xrcf_core::verify::verify(&ir, copy).unwrap();
    assert_eq!(print(&xrcf_core::Parsed::new(ir, copy)), text);
}

#[test]
fn a_rewriter_can_be_read_in_the_arguments_of_its_own_methods() {
    fn keep_left(op: AddIOp, r: &mut Rewriter<'_>) {
        let one = ConstantOp::int(r, Type::I32, 1);
        let less = SubIOp::create(r, (op.lhs(r), one));
        r.replace_op(*op, &[less.defining_op(r).unwrap().operand(r, 0)]);
    }
    let (mut module, mut patterns) = (parse(LOOP), PatternSet::new());
    patterns.add(keep_left);
    Greedy::new(patterns).apply(&mut module.ir, module.root).unwrap();
    assert!(print(&module).contains("scf.yield %arg3 : i32"));
}

#[dialect(name = "edit", ops(StepOp, PairOp, SecondOp))]
struct Edit;

/// Adds `amount`.
#[op(dialect(Edit), name = "step", format = "$input $amount attr-dict", impls(Pure))]
struct StepOp {
    input: Operand<I32>,
    amount: Attr<i64>,
    result: OpResult<I32>,
}

impl Fold for StepOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let inner: StepOp = self.input(folder).defined_by(folder)?;
        let mut state = OpState::of(folder, *self);
        state.operands[0] = inner.input(folder);
        let amount = Attribute::int(folder, Type::I64, self.amount(folder) + inner.amount(folder));
        state.set_attr(folder, "amount", amount);
        Some(Folded::in_place(state))
    }
}

#[op(
    dialect(Edit),
    name = "pair",
    format = "$first `,` $second attr-dict `:` type($pair)",
    impls(Pure)
)]
struct PairOp {
    first: Operand<I32>,
    second: Operand<I32>,
    pair: OpResult,
}

#[op(dialect(Edit), name = "second", format = "$pair attr-dict `:` type($pair)", impls(Pure))]
struct SecondOp {
    pair: Operand,
    second: OpResult<I32>,
}

fn parse_own(text: &str) -> xrcf_core::Parsed {
    let cx = Context::new(crate::registry().with::<Edit>());
    xrcf_core::parse_source(text, &cx).unwrap_or_else(|errors| panic!("{errors}"))
}

#[test]
fn a_fold_can_change_its_op_in_place() {
    let function = |body: &str| {
        parse_own(&format!("func.func @f(%x: i32) -> i32 {{ {body}  return %c : i32 }}"))
    };
    let mut module =
        function("%a = edit.step %x 1  %b = edit.step %a 2  %c = edit.step %b 3 {x.kept}");
    Greedy::new(PatternSet::new()).apply(&mut module.ir, module.root).unwrap();
    assert_eq!(print(&module), print(&function("%c = edit.step %x 6 {x.kept}")));
}

#[test]
fn a_type_becomes_several_or_none() {
    let mut module = parse_own(
        "!p = tuple<i32, i32>
         func.func private @g(!p {x.a}, tuple<>) -> (tuple<>, !p)
         func.func @f(%x: i32, %none: tuple<>, %c: i1) -> i32 {
           %p = edit.pair %x, %x : !p
           %r = scf.for %i = %x to %x step %x iter_args(%q = %p) -> !p : i32 {
             %both:2 = func.call @g(%q, %none) : (!p, tuple<>) -> (tuple<>, !p)
             scf.yield %both#1 : !p
           }
           cf.cond_br %c, ^end(%r : !p), ^end(%p : !p)
         ^end(%last: !p):
           %second = edit.second %last : !p
           return %second : i32
         }",
    );
    let mut conversion = Conversion::new();
    conversion.types().split(|_, cx, ty| Some(ty.get::<TupleType>(cx)?.elements.clone()));
    conversion.illegal_dialect::<Edit>().retype_dialect::<xrcf_func::Func>();
    conversion.retype_dialect::<xrcf_scf::Scf>().retype_dialect::<xrcf_cf::Cf>();
    conversion.add(|op: PairOp, r| r.replace_op_by_parts(*op, &[op.operands(r).to_vec()]));
    conversion.add(|op: SecondOp, r| {
        let parts = r.parts_of(op.pair(r));
        r.replace_op(*op, &parts[1..]);
    });
    conversion.apply(&mut module.ir, module.root).unwrap();
    xrcf_core::verify::verify(&module.ir, module.root).unwrap();
    let wanted = "func.func private @g(i32 {x.a}, i32 {x.a}) -> (i32, i32)
         func.func @f(%x: i32, %c: i1) -> i32 {
           %r:2 = scf.for %i = %x to %x step %x iter_args(%a = %x, %b = %x) -> (i32, i32) : i32 {
             %both:2 = func.call @g(%a, %b) : (i32, i32) -> (i32, i32)
             scf.yield %both#0, %both#1 : i32, i32
           }
           cf.cond_br %c, ^end(%r#0, %r#1 : i32, i32), ^end(%x, %x : i32, i32)
         ^end(%first: i32, %second: i32):
           return %second : i32
         }";
    assert_eq!(print(&module), print(&parse(wanted)));
}

#[test]
fn uses_come_newest_first_whenever_they_are_first_asked_for() {
    for asks_early in [false, true] {
        let mut module = parse(LOOP);
        let (repeat, end) = (ops(&module, "scf.for")[0], ops(&module, "func.return")[0]);
        let ir = &mut module.ir;
        let x = repeat.operand(ir, 0);
        if asks_early {
            assert_eq!(x.uses(ir).count(), 4);
        }
        // The newest op takes the place of an erased one, and a long list leaves a gap after it.
        let builder = &mut Builder::before(ir, end);
        let erased = ModuleOp::build().insert(builder);
        let long = UnrealizedConversionCastOp::build().inputs([x; 9]).outputs([Type::I8]);
        let long = *long.insert(builder);
        builder.erase_op(*erased);
        let sum = *AddIOp::build().lhs(x).rhs(x).insert(builder);

        let places = |op: Op, count: usize| (0..count).rev().map(move |index| (op, index));
        let uses = |ir: &Ir| x.uses(ir).map(|it| (it.op, it.index)).collect::<Vec<_>>();
        let all = places(sum, 2).chain(places(long, 9)).chain(places(repeat, 4));
        assert_eq!(uses(ir), all.collect::<Vec<_>>());
        long.erase(ir);
        assert_eq!(uses(ir), places(sum, 2).chain(places(repeat, 4)).collect::<Vec<_>>());
    }
}
