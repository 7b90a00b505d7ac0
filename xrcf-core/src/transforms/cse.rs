//! The `cse` pass.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use smallvec::SmallVec;

use crate::context::{Attribute, OpInfo, Type};
use crate::interfaces::{EffectKind, MasksRegions, MemoryEffects};
use crate::ir::{
    Block, DominatorTree, Ir, Op, OpMap, OpView, Region, Value, ValueSet, Visit, Walk,
};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::is_bound_to_parent;

/// Replaces an op by an equal one that dominates it, and erases unused ops.
///
/// The ops must have no effects, or only read and have no write between them in their block. Ops
/// whose regions nest more than eight deep are not compared.
#[pass(name = "cse", per_function, local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cse;

impl Pass for Cse {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        let eliminator = state.scratch(Eliminator::default);
        eliminator.run(ir, op);
        let (merged, erased) = std::mem::take(&mut eliminator.counts);
        state.count("ops merged", merged);
        state.count("ops erased", erased);
        Ok(())
    }
}

/// Comparing each level of a deeper nest would take quadratic time.
const MOST_LEVELS: u32 = 8;

/// What an op does, with all that it holds.
#[derive(Clone, Copy, Default)]
struct Summary {
    writes: bool,
    reads: bool,
    allocates: bool,
    levels: u32,
}

struct Known {
    op: Op,
    hash: u64,
    /// For an op that reads, the stretch without writes that it is in; otherwise 0.
    stretch: u64,
}

enum Task {
    /// The blocks of a region, each with the ops of its dominators known.
    Region(Region),
    /// The ops of a block from this one on, which starts a new stretch unless one is given.
    Ops(Op, Option<u64>),
    /// An op whose regions are done, and then the ops after it.
    Finish(Op, u64),
    /// Forgets all but the first `len` known ops, and hides those below `floor`.
    Restore { len: usize, floor: usize },
    /// The blocks of a dominator tree from this position on, and the dominators of the last one,
    /// each with the number of ops known before it.
    Tree(Box<DominatorTree>, usize, Vec<(Block, usize)>),
}

#[derive(Default)]
struct Eliminator {
    /// The ops that dominate the current place, oldest first, and an index into them.
    known: Vec<Known>,
    table: HashTable<u32>,
    floor: usize,
    stretches: u64,
    tasks: Vec<Task>,
    /// Those of the ops with regions that are done.
    summaries: OpMap<Summary>,
    /// How many ops were merged, and how many erased.
    counts: (usize, usize),
}

impl Eliminator {
    fn run(&mut self, ir: &mut Ir, root: Op) {
        self.summaries.clear();
        self.push_regions(ir, root);
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Region(region) => {
                    self.tasks.push(Task::Restore { len: self.known.len(), floor: self.floor });
                    // An op of an unknown dialect may be isolated from above.
                    let is_apart = |parent: Op| {
                        !parent.info(ir).is_registered()
                            || parent.info(ir).flags().is_symbol_table()
                            || parent.cast::<dyn MasksRegions>(ir).is_some()
                    };
                    if region.parent(ir).is_some_and(is_apart) {
                        self.floor = self.known.len();
                    }
                    match region.single_block(ir) {
                        Some(block) => self.push_block(ir, block),
                        None => self.tasks.push(Task::Tree(
                            Box::new(DominatorTree::new(ir, region)),
                            0,
                            Vec::new(),
                        )),
                    }
                }
                Task::Tree(tree, position, mut path) => {
                    let Some(&block) = tree.pre_order().get(position) else { continue };
                    while let Some((_, len)) =
                        path.pop_if(|(above, _)| !tree.dominates(*above, block))
                    {
                        self.truncate(len);
                    }
                    path.push((block, self.known.len()));
                    self.tasks.push(Task::Tree(tree, position + 1, path));
                    self.push_block(ir, block);
                }
                Task::Ops(op, stretch) => {
                    let stretch = stretch.unwrap_or_else(|| self.new_stretch());
                    self.ops(ir, op, stretch);
                }
                Task::Finish(op, mut stretch) => {
                    let next = op.next(ir);
                    self.simplify(ir, op, &mut stretch);
                    self.tasks.extend(next.map(|next| Task::Ops(next, Some(stretch))));
                }
                Task::Restore { len, floor } => {
                    self.truncate(len);
                    self.floor = floor;
                }
            }
        }
    }

    fn push_regions(&mut self, ir: &Ir, op: Op) {
        self.tasks.extend(op.regions(ir).iter().rev().map(|&region| Task::Region(region)));
    }

    fn push_block(&mut self, ir: &Ir, block: Block) {
        self.tasks.extend(block.first_op(ir).map(|first| Task::Ops(first, None)));
    }

    fn new_stretch(&mut self) -> u64 {
        self.stretches += 1;
        self.stretches
    }

    fn truncate(&mut self, len: usize) {
        // Clearing takes time for the capacity, which one large function leaves huge.
        if len == 0 && self.known.len() > self.table.capacity() / 64 {
            self.known.clear();
            self.table.clear();
        }
        for (index, known) in self.known.drain(len..).enumerate() {
            if let Ok(entry) = self.table.find_entry(known.hash, |&at| at as usize == len + index) {
                entry.remove();
            }
        }
    }

    /// Goes through the block from `first` to its end, or to the next op with regions.
    fn ops(&mut self, ir: &mut Ir, first: Op, mut stretch: u64) {
        let mut next = Some(first);
        while let Some(op) = next {
            let view = op.view(ir);
            if !view.regions().is_empty() && !view.info().flags().is_isolated_from_above() {
                self.tasks.push(Task::Finish(op, stretch));
                return self.push_regions(ir, op);
            }
            next = view.next().map(|next| next.op);
            self.simplify(ir, op, &mut stretch);
        }
    }

    fn summary(&self, ir: &Ir, op: Op) -> Summary {
        let (flags, mut summary) = (op.info(ir).flags(), Summary::default());
        if !flags.has_no_effects() {
            match op.cast::<dyn MemoryEffects>(ir) {
                Some(op) => op.effects(ir).into_iter().for_each(|effect| match effect.kind {
                    EffectKind::Read => summary.reads = true,
                    EffectKind::Allocate => summary.allocates = true,
                    _ => summary.writes = true,
                }),
                None => summary.writes = !flags.has_recursive_effects(),
            }
        }
        if summary.writes && flags.is_isolated_from_above() {
            return summary;
        }
        for child in op.regions(ir).iter().flat_map(|region| region.ops(ir)) {
            let inner =
                self.summaries.get(child).copied().unwrap_or_else(|| self.summary(ir, child));
            summary.levels = summary.levels.max(inner.levels + 1);
            if flags.has_recursive_effects() && !flags.has_no_effects() {
                summary.writes |= inner.writes;
                summary.reads |= inner.reads;
                summary.allocates |= inner.allocates;
            }
        }
        summary
    }

    #[inline]
    fn simplify(&mut self, ir: &mut Ir, op: Op, current: &mut u64) {
        let view = op.view(ir);
        let (flags, is_leaf) = (view.info().flags(), view.regions().is_empty());
        let summary = if is_leaf && flags.has_no_effects() {
            Summary::default()
        } else {
            self.summary(ir, op)
        };
        let Summary { writes, reads, allocates, levels } = summary;
        if !writes && view.is_unused() && !flags.is_terminator() && !flags.is_symbol() {
            self.counts.1 += 1;
            return op.erase(ir);
        }
        if !is_leaf {
            self.summaries.insert(op, summary);
        }
        if writes {
            *current = self.new_stretch();
            return;
        }
        let stretch = if reads { *current } else { 0 };
        if allocates || view.results().is_empty() || flags.is_terminator() || levels > MOST_LEVELS {
            return;
        }
        let body = match view.regions() {
            [] => Vec::new(),
            _ => match body_tokens(ir, op) {
                Some(tokens) => tokens,
                None => return,
            },
        };
        let hash = hash(&view, stretch, &body);
        let twin = self.table.find(hash, |&at| {
            let known = &self.known[at as usize];
            (known.hash, known.stretch) == (hash, stretch)
                && at as usize >= self.floor
                && have_equal_headers(ir, op, known.op)
                && (!is_bound_to_parent(ir, op) || op.parent(ir) == known.op.parent(ir))
                && (body.is_empty() || body_tokens(ir, known.op).as_ref() == Some(&body))
        });
        if let Some(&at) = twin {
            let values = SmallVec::<[Value; 2]>::from_slice(self.known[at as usize].op.results(ir));
            self.counts.0 += 1;
            return op.replace(ir, &values);
        }
        self.table.insert_unique(hash, self.known.len() as u32, |&at| self.known[at as usize].hash);
        self.known.push(Known { op, hash, stretch });
    }
}

#[inline]
fn hash(op: &OpView<'_>, stretch: u64, body: &[Token]) -> u64 {
    let (state, info, (slots, discardable)) = (FixedState::default(), op.info(), op.attributes());
    let mut hasher = state.build_hasher();
    (info, stretch, discardable).hash(&mut hasher);
    match op.operands() {
        [lhs, rhs] if info.flags().is_commutative() => {
            hasher.write_u64(state.hash_one(lhs).wrapping_add(state.hash_one(rhs)));
        }
        operands => operands.iter().for_each(|value| value.hash(&mut hasher)),
    }
    slots.iter().flatten().for_each(|attr| attr.hash(&mut hasher));
    op.results().iter().for_each(|&result| op.type_of(result).hash(&mut hasher));
    body.iter().for_each(|token| token.hash(&mut hasher));
    hasher.finish()
}

fn have_equal_headers(ir: &Ir, a: Op, b: Op) -> bool {
    let are_swapped = || {
        a.info(ir).flags().is_commutative()
            && matches!((a.operands(ir), b.operands(ir)), ([w, x], [y, z]) if w == z && x == y)
    };
    a.info(ir) == b.info(ir)
        && (a.operands(ir) == b.operands(ir) || are_swapped())
        && (a.slots(ir), a.discardable(ir)) == (b.slots(ir), b.discardable(ir))
        && a.result_types(ir).eq(b.result_types(ir))
        && a.regions(ir).len() == b.regions(ir).len()
}

/// A piece of a description of regions in which their own values have numbers instead of handles.
#[derive(PartialEq, Eq, Hash)]
enum Token {
    Region,
    Block,
    Op(&'static OpInfo),
    End,
    Attribute(Option<Attribute>),
    Defines(Type),
    Inner(usize),
    Outer(Value),
}

/// Describes the regions of `op`, unless one has several blocks.
fn body_tokens(ir: &Ir, op: Op) -> Option<Vec<Token>> {
    let (mut tokens, mut defined, mut walk) = (Vec::new(), ValueSet::new(), Walk::new(op));
    walk.next(ir);
    while let Some(visit) = walk.next(ir) {
        let values = match visit {
            Visit::Region(_) => {
                tokens.push(Token::Region);
                continue;
            }
            Visit::Block(block) if block.is_entry(ir) => {
                tokens.push(Token::Block);
                block.arguments(ir)
            }
            Visit::Block(_) => return None,
            Visit::Enter(inner) => {
                tokens.push(Token::Op(inner.info(ir)));
                tokens.extend(
                    inner
                        .slots(ir)
                        .iter()
                        .copied()
                        .chain([inner.discardable(ir)])
                        .map(Token::Attribute),
                );
                let operand =
                    |&value| defined.position(value).map_or(Token::Outer(value), Token::Inner);
                tokens.extend(inner.operands(ir).iter().map(operand));
                inner.results(ir)
            }
            Visit::Exit(_) => {
                tokens.push(Token::End);
                continue;
            }
        };
        tokens.extend(values.iter().map(|value| Token::Defines(value.ty(ir))));
        defined.extend(values.iter().copied());
    }
    Some(tokens)
}
