//! The stock traits and interfaces, and those that an author defines.

use insta::assert_snapshot;
use xrcf_core::op_model;

use super::*;

#[op_group(
    dialect(Test),
    ops(AddOp, CopyOp, AllocOp, FenceOp, ScopeOp, GraphOp, IsolatedOp, InnerOp, GlobalOp, UseOp)
)]
pub struct Ops;

#[interface]
trait Cost {
    fn cycles(self, ir: &Ir) -> usize;
}

/// A trait with a verifier: listing it is enough.
#[interface(needs(operands = 2))]
trait DistinctOperands {
    #[verify]
    fn verify_distinct(self, ir: &Ir) -> Result {
        match self.operand(ir, 0) == self.operand(ir, 1) {
            true => Err(self.error(ir, "uses one value twice")),
            false => Ok(()),
        }
    }
}

#[op(
    dialect(Test),
    name = "add",
    format = "$lhs `,` $rhs attr-dict",
    impls(Pure, Commutative, Cost, DistinctOperands)
)]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

impl Cost for AddOp {
    fn cycles(self, _: &Ir) -> usize {
        1
    }
}

#[test]
fn an_author_defines_traits_and_interfaces() {
    let (ir, op) = first::<AddOp>("t.add %arg0, %arg1");
    assert_eq!(op.cast::<dyn Cost>(&ir).unwrap().cycles(&ir), 1);
    assert!(op.parent(&ir).unwrap().cast::<dyn Cost>(&ir).is_none());
    assert!(
        op.info(&ir).flags().is_commutative() && op.is_speculatable(&ir) && op.is_removable(&ir)
    );
    assert_eq!(check("t.add %arg0, %arg0"), "'t.add' op uses one value twice");
}

#[attach]
impl Cost for ModuleOp {
    fn cycles(self, ir: &Ir) -> usize {
        self.body_block(ir).ops(ir).count()
    }
}

op_model!(struct ModuleModel(ModuleOp));

#[attach]
impl MemoryEffects for ModuleModel {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        Vec::new()
    }
}

#[interface(types)]
trait Size {
    fn bytes(&self) -> usize;
}

#[attach]
impl Size for FunctionType {
    fn bytes(&self) -> usize {
        8
    }
}

#[test]
fn interfaces_attach_to_what_another_crate_defines() {
    let mut registry = Registry::new().with::<Test>();
    registry.attach::<dyn Cost, ModuleOp>().attach::<dyn MemoryEffects, ModuleModel>();
    registry.attach_to_type::<dyn Size, FunctionType>();
    let Parsed { ir, root, .. } = parse_in(&Context::new(registry), "").unwrap();
    assert_eq!(root.cast::<dyn Cost>(&ir).unwrap().cycles(&ir), 1);
    assert!(root.is_effect_free(&ir));
    assert_eq!(Type::function(&ir, [], []).cast::<dyn Size>(&ir).unwrap().bytes(), 8);
    let Parsed { ir, root, .. } = parse("").unwrap();
    assert!(root.cast::<dyn Cost>(&ir).is_none() && !root.is_effect_free(&ir));
}

#[op(dialect(Test), name = "copy", format = "`(` $from `)` `to` $to attr-dict")]
struct CopyOp {
    #[operand(effects(Read))]
    from: Vec<Operand<I32>>,
    #[operand(effects(Write))]
    to: Operand<Index>,
}

#[op(dialect(Test), name = "alloc", format = "attr-dict")]
struct AllocOp {
    #[result(effects(Allocate))]
    address: OpResult<Index>,
}

#[op(dialect(Test), name = "fence", format = "attr-dict", effects(Write))]
struct FenceOp {}

#[op(
    dialect(Test),
    name = "scope",
    format = "$body attr-dict",
    impls(NoTerminator, RecursiveEffects, RecursivelySpeculatable)
)]
struct ScopeOp {
    #[region(blocks = 1)]
    body: Region<()>,
}

#[test]
fn effects_are_declared_beside_their_fields() {
    let (ir, op) = first::<CopyOp>("t.copy(%arg0, %arg1) to %arg3");
    let kinds = [EffectKind::Read, EffectKind::Read, EffectKind::Write];
    let wanted: Vec<_> =
        kinds.into_iter().zip(op.operands(&ir)).map(|(kind, on)| Effect::new(kind, *on)).collect();
    assert_eq!(op.effects(&ir), wanted);
    for (inside, facts) in [
        ("t.add %arg0, %arg1", (true, true)),
        ("t.alloc", (true, false)),
        ("t.fence", (false, false)),
    ] {
        let (ir, op) = first::<ScopeOp>(&format!("t.scope {{ {inside} }}"));
        assert_eq!((op.is_removable(&ir), op.is_speculatable(&ir)), facts, "{inside}");
    }
}

#[op(dialect(Test), name = "graph", format = "$body attr-dict", impls(NoTerminator, GraphRegions))]
struct GraphOp {
    body: Region<()>,
}

#[op(
    dialect(Test),
    name = "isolated",
    format = "$body attr-dict",
    impls(NoTerminator, IsolatedFromAbove)
)]
struct IsolatedOp {
    body: Region<()>,
}

#[op(dialect(Test), name = "inner", format = "attr-dict", parent(ScopeOp, GraphOp))]
struct InnerOp {}

#[test]
fn traits_govern_what_regions_hold() {
    stable(&[
        "t.graph {\n  %0 = t.add %0, %arg0\n  t.inner\n}",
        "t.graph {\n}",
        "t.graph {\n^bb0:\n}",
    ]);
    assert_snapshot!(check("t.scope { %0 = t.add %0, %arg0 }"), @"operand #0 does not dominate this use");
    assert_snapshot!(check("t.isolated { t.add %arg0, %arg1 }"), @"'t.add' op using value defined outside the region");
    assert_snapshot!(check("t.inner"), @"'t.inner' op has to be directly inside 't.scope' or 't.graph'");
    assert_snapshot!(check("t.yield"), @"'t.yield' op must be the last operation in the parent block");
}

#[op(dialect(Test), name = "global", format = "$sym_name attr-dict", impls(SymbolOp))]
struct GlobalOp {
    sym_name: Attr<SymbolName>,
}

#[op(
    dialect(Test),
    name = "use",
    format = "$callee `(` $inputs `)` attr-dict",
    impls(SymbolUser, CallLike)
)]
struct UseOp {
    callee: Attr<FlatSymbol>,
    inputs: Vec<Operand<I32>>,
}

impl CallLike for UseOp {}

impl SymbolUser for UseOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        symbols.resolve::<GlobalOp>(ir, *self, self.callee(ir)).map(drop)
    }
}

#[test]
fn symbols_are_defined_once_and_found_by_their_users() {
    let (ir, op) = first::<UseOp>("builtin.module { t.global @count t.use @count() }");
    assert_eq!(op.call_target(&ir), Callee::Symbol(op.attr(&ir, "callee").unwrap()));
    assert_snapshot!(check("builtin.module { t.global @count t.use @cont() }"), @"'t.use' op refers to @cont, which is not defined; did you mean `@count`?");
    assert_snapshot!(check("builtin.module { t.global @a t.global @a }"), @"redefinition of symbol named 'a'");
}
