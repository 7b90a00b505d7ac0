//! Whether two references can reach the same memory, as far as one function shows.

use smallvec::SmallVec;

use crate::interfaces::{EffectKind, MemoryEffects, RegionBranchOp, ViewLike, visit_edges};
use crate::ir::{Definition, Ir, Op, Value, ValueMap, ValueSet};

/// How two references are related.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Alias {
    /// They never reach the same memory.
    No,
    /// They may.
    May,
    /// They are the same reference.
    Must,
}

/// A search that would go further gives up, which keeps each question cheap.
const MOST_VALUES: usize = 64;

/// Traces references back to where their memory comes from, through views, branches and regions.
///
/// It remembers what it has traced, so make a new one after changing the IR.
#[derive(Clone, Debug, Default)]
pub struct AliasAnalysis {
    origins: ValueMap<Option<SmallVec<[Value; 2]>>>,
}

impl AliasAnalysis {
    /// One that has traced nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How `a` and `b` are related.
    pub fn alias(&mut self, ir: &Ir, a: Value, b: Value) -> Alias {
        if a == b {
            return Alias::Must;
        }
        let mut origins =
            |value| self.origins.get_or_insert_with(value, || origins(ir, value)).clone();
        let Some((left, right)) = origins(a).zip(origins(b)) else { return Alias::May };
        let differ = |a: Value, b: Value| {
            let is_older = |value: Value| is_given(ir, value) || is_allocated(ir, value);
            a != b && (is_allocated(ir, a) && is_older(b) || is_allocated(ir, b) && is_older(a))
        };
        if left.iter().all(|&a| right.iter().all(|&b| differ(a, b))) {
            Alias::No
        } else {
            Alias::May
        }
    }

    /// Whether `op`, or an op inside it, may have an effect of this kind on the memory of `reference`.
    pub fn may_affect(&mut self, ir: &Ir, op: Op, kind: EffectKind, reference: Value) -> bool {
        !op.has_only_effects(ir, |effect| {
            effect.kind != kind
                || effect.on.is_some_and(|on| self.alias(ir, on, reference) == Alias::No)
        })
    }
}

fn is_allocated(ir: &Ir, value: Value) -> bool {
    let effects = value.defining_op(ir).and_then(|op| op.cast::<dyn MemoryEffects>(ir));
    let effects = effects.map(|op| op.effects(ir)).unwrap_or_default();
    effects.iter().any(|effect| effect.kind == EffectKind::Allocate && effect.on == Some(value))
}

/// Whether `value` was there before the function allocated anything.
fn is_given(ir: &Ir, value: Value) -> bool {
    match value.definition(ir) {
        Definition::Argument(block, _) => {
            let is_isolated = |op: Op| op.info(ir).flags().is_isolated_from_above();
            block.is_entry(ir) && block.parent(ir).is_some_and(is_isolated)
        }
        Definition::Result(op, _) => {
            op.operands(ir).is_empty() && op.regions(ir).is_empty() && op.info(ir).flags().is_pure()
        }
        Definition::Placeholder => false,
    }
}

/// The values that `value` may be, or be a view of, and that come from no other.
fn origins(ir: &Ir, value: Value) -> Option<SmallVec<[Value; 2]>> {
    let (mut seen, mut origins, mut done) = (ValueSet::from_iter([value]), SmallVec::new(), 0);
    while let Some(value) = seen.get_at(done) {
        match sources(ir, value) {
            Some(sources) => seen.extend(sources),
            None => origins.push(value),
        }
        done += 1;
        if seen.len() > MOST_VALUES {
            return None;
        }
    }
    Some(origins)
}

fn sources(ir: &Ir, value: Value) -> Option<Vec<Value>> {
    let (holder, target) = match value.definition(ir) {
        Definition::Result(op, _) if let Some(view) = op.cast::<dyn ViewLike>(ir) => {
            return Some(vec![view.view_source(ir)]);
        }
        Definition::Result(op, _) => (op, None),
        Definition::Argument(block, _) if block.is_entry(ir) => {
            (block.parent(ir)?, block.region(ir))
        }
        Definition::Argument(block, index) => {
            let source = |edge: crate::ir::BlockUse| {
                let mut source = None;
                visit_edges(ir, edge.op, |at, _, values| {
                    source = source.or(values.filter(|_| at == edge.index).map(|all| all[index]));
                });
                source
            };
            let is_small = block.uses(ir).nth(MOST_VALUES).is_none();
            return block.uses(ir).map(source).collect::<Option<_>>().filter(|_| is_small);
        }
        Definition::Placeholder => return None,
    };
    let edges = holder.region_flow(ir)?.all_edges(ir);
    let arriving = edges.into_iter().filter(|(_, edge)| edge.target == target);
    let source = |(_, edge): (Op, crate::interfaces::Edge)| {
        edge.operands.get(edge.inputs.iter().position(|&input| input == value)?).copied()
    };
    arriving.map(source).collect::<Option<Vec<_>>>().filter(|sources| !sources.is_empty())
}
