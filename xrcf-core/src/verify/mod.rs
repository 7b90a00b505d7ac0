//! The verifier. It stops at the first error, which is the one that MLIR reports first.
//!
//! For each op, in this order:
//! 1. its attributes of other dialects, its place, and its `types` and `before_regions` hooks;
//! 2. the shape of its regions; then each block, op by op, and how the block ends;
//! 3. the ops directly inside that are isolated from above, each as a whole, on threads;
//! 4. its isolation, its symbols and their uses, and its `after_regions` hooks;
//! 5. if it is isolated from above or the root, that definitions inside dominate their uses.

pub(crate) mod hook;
mod structure;
mod symbols;
mod values;

use std::sync::atomic::{AtomicUsize, Ordering};

use smallvec::SmallVec;

use crate::context::{OpInfo, Type};
use crate::diagnostic::Result;
use crate::ir::parallel::stack::descend;
use crate::ir::{Block, Dominance, InfoMap, Ir, Op, OpMap, OpView, SymbolTables, parallel};
use crate::sort::sort_by_key;

use hook::{Check, QuickCheck, SymbolCheck};
pub(crate) use hook::{VerifyAttributeHook, VerifyHook};

/// Checks `op` and all that it holds.
///
/// References to symbols are checked only if their symbol table is `op` or inside it.
pub fn verify(ir: &Ir, op: Op) -> Result {
    verify_changed(ir, op, &OpMap::new(), &mut Scratch::default())
}

/// What is worth keeping to verify many small ops of one context.
#[derive(Default)]
pub(crate) struct Scratch {
    hooks: InfoMap<Hooks>,
    /// An empty [`Scope::assumed`].
    pairs: Vec<(Block, Block)>,
    /// Those of the operands and results of the op at hand.
    types: Vec<Type>,
}

/// As [`verify`], but trusts the inside of each isolated op that still has the revision in `valid`.
pub(crate) fn verify_changed(ir: &Ir, op: Op, valid: &OpMap<u64>, scratch: &mut Scratch) -> Result {
    let Scratch { hooks, pairs, types } = scratch;
    Verifier { ir, hooks, pairs, types, valid, may_spawn: true, depth: 0 }
        .scope(op, &mut Users::new())
}

/// Whether the getters of `op` can be called.
pub(crate) fn has_valid_fields(ir: &Ir, op: Op) -> bool {
    let hooks = ir.extensions::<VerifyHook>(op.info(ir));
    let mut checks = hooks.flat_map(|hook| [hook.types, hook.shapes]).flatten();
    values::check_operands_exist(ir, op).is_ok() && checks.all(|check| check(ir, op).is_ok())
}

/// The hooks of one kind of op.
#[derive(Default)]
struct Hooks {
    /// What it accepts is spared the first of `before_regions`.
    quick: Option<Box<dyn QuickCheck>>,
    /// The `types` and `shapes` hooks, and then the `before_regions` ones.
    before_regions: Vec<Check>,
    /// The same without the `shapes` hooks.
    before_regions_of_scalars: Vec<Check>,
    after_regions: Vec<Check>,
    symbol_uses: Vec<SymbolCheck>,
}

#[inline]
fn hooks_of<'a>(cache: &'a mut InfoMap<Hooks>, ir: &Ir, info: &'static OpInfo) -> &'a Hooks {
    cache.get_or_insert_with(info, || {
        let mut hooks = Hooks::default();
        let all = || ir.extensions::<VerifyHook>(info);
        let first = all().find(|it| it.types.or(it.shapes).is_some());
        hooks.quick = first.and_then(|first| first.quick?(info));
        hooks.before_regions.extend(all().flat_map(|it| [it.types, it.shapes]).flatten());
        hooks.before_regions_of_scalars.extend(all().filter_map(|it| it.types));
        for hook in all() {
            hooks.before_regions.extend(hook.before_regions);
            hooks.before_regions_of_scalars.extend(hook.before_regions);
            hooks.after_regions.extend(hook.after_regions);
            hooks.symbol_uses.extend(hook.symbol_uses);
        }
        hooks
    })
}

/// An op whose regions are being checked.
struct Frame {
    op: Op,
    next_region: usize,
    block: Option<Block>,
    next_op: Option<Op>,
    /// The ops directly inside that are isolated from above, which come last.
    isolated: Vec<Op>,
    /// How many users of symbols had been met before this op.
    users_before: usize,
}

/// Ops that refer to symbols.
type Users = Vec<Op>;

/// What is noted on the way through one isolated op, to be checked at its end.
struct Scope<'s> {
    symbol_users: &'s mut Users,
    /// Whether some op with successors may not be the last of its block.
    may_branch_early: bool,
    /// Some operand is not dominated. Which error that gives, and when, is worked out later.
    has_bad_operand: bool,
    dominance: Dominance,
    /// Blocks that have to dominate others. A tree is quicker to build once its blocks are in the cache.
    assumed: Vec<(Block, Block)>,
}

struct Verifier<'a> {
    ir: &'a Ir,
    hooks: &'a mut InfoMap<Hooks>,
    pairs: &'a mut Vec<(Block, Block)>,
    types: &'a mut Vec<Type>,
    valid: &'a OpMap<u64>,
    may_spawn: bool,
    /// How many isolated ops are open.
    depth: u32,
}

impl Verifier<'_> {
    /// Checks `root` whole, and notes the ops whose symbols are left to a table further out.
    fn scope(&mut self, root: Op, symbol_users: &mut Users) -> Result {
        let ir = self.ir;
        if self.valid.get(root).is_some_and(|&valid| root.revision(ir) == Some(valid))
            && !root.info(ir).flags().is_symbol_table()
            && root.isolated_children(ir).is_empty()
        {
            // The symbols that it refers to may have changed.
            let inner = root.regions(ir).iter().flat_map(|region| region.stored_ops(ir));
            std::iter::once(root.view(ir)).chain(inner).for_each(|view| {
                if !hooks_of(self.hooks, ir, view.info()).symbol_uses.is_empty()
                    && root.contains(ir, view.op)
                {
                    symbol_users.push(view.op);
                }
            });
            return Ok(());
        }
        let mut scope = Scope {
            symbol_users,
            may_branch_early: root.may_hold_early_branch(ir),
            has_bad_operand: false,
            dominance: Dominance::default(),
            assumed: std::mem::take(self.pairs),
        };
        values::check_operands_exist(ir, root)?;
        let mut frames = SmallVec::<[Frame; 4]>::new();
        self.note_operand_types(root);
        frames.extend(self.enter(&root.view(ir), &mut scope)?);
        let mut ancestors = values::Ancestors::new();
        while let (depth, Some(frame)) = (frames.len(), frames.last_mut()) {
            let deep = Some(&ancestors).filter(|_| depth > values::SHALLOW);
            if let Some(inner) = self.ops(frame, deep, &mut scope)? {
                frames.push(inner);
                if depth >= values::SHALLOW {
                    let ops = frames[ancestors.len() + 1..].iter().map(|frame| frame.op);
                    ancestors.extend(ops.filter_map(|op| Some((op.parent_region(ir)?, op))));
                }
            } else if !frame.advance(ir, &scope)?
                && let Some(frame) = frames.pop()
            {
                if !ancestors.is_empty() {
                    frame.op.parent_region(ir).and_then(|region| ancestors.remove(region));
                }
                self.exit(frame, &mut scope)?;
            }
        }
        if scope.has_bad_operand || !values::all_dominate(ir, &scope.assumed, &mut scope.dominance)
        {
            values::check_dominance(ir, root, &mut scope.dominance)?;
        }
        scope.assumed.clear();
        *self.pairs = scope.assumed;
        Ok(())
    }

    /// Checks the ops of a block to its end, or to one with regions, whose frame it returns. Only a
    /// deeply nested block is given its `ancestors`.
    #[inline(never)]
    fn ops(
        &mut self,
        frame: &mut Frame,
        ancestors: Option<&values::Ancestors>,
        scope: &mut Scope,
    ) -> Result<Option<Frame>> {
        let ir = self.ir;
        let mut next = frame.next_op.take().map(|op| op.view(ir));
        while let Some(view) = next {
            let op = view.op;
            next = view.next();
            let Scope { dominance, assumed, .. } = scope;
            if ancestors.is_some() || !view.operands_dominate(dominance, assumed, self.types) {
                self.unusual_operands(op, ancestors, scope)?;
            }
            if view.info().flags().is_isolated_from_above() && !view.regions().is_empty() {
                frame.isolated.push(op);
            } else if let Some(inner) = self.enter(&view, scope)? {
                frame.next_op = next.map(|next| next.op);
                return Ok(Some(inner));
            }
        }
        Ok(None)
    }

    /// For an op that is deeply nested, or else has an operand that does not dominate it.
    #[inline(never)]
    fn unusual_operands(
        &mut self,
        op: Op,
        ancestors: Option<&values::Ancestors>,
        scope: &mut Scope,
    ) -> Result {
        let (ir, dominance) = (self.ir, &mut scope.dominance);
        if !ancestors.is_some_and(|around| values::dominate_at_depth(ir, op, around, dominance)) {
            values::check_operands_exist(ir, op)?;
            scope.has_bad_operand = true;
        }
        self.note_operand_types(op);
        Ok(())
    }

    fn note_operand_types(&mut self, op: Op) {
        self.types.clear();
        self.types.extend(op.operand_types(self.ir));
    }

    /// Checks `op` itself, whose operand types have been noted, and returns its frame if it has
    /// regions that are still to do.
    #[inline(always)]
    fn enter(&mut self, view: &OpView<'_>, scope: &mut Scope) -> Result<Option<Frame>> {
        let (ir, op, info) = (self.ir, view.op, view.info());
        if view.discardable().is_some() {
            structure::check_dialect_attributes(ir, op)?;
        }
        let hooks = hooks_of(self.hooks, ir, info);
        if info.flags().is_terminator() {
            structure::check_terminator(ir, view)?;
        }
        let is_leaf = view.regions().is_empty();
        view.results().iter().for_each(|&result| self.types.push(view.type_of(result)));
        let types = &self.types[..];
        let is_accepted = hooks.quick.as_ref().is_some_and(|quick| quick.accepts(ir, view, types));
        debug_assert!(
            !is_accepted || hooks.before_regions[0](ir, op).is_ok(),
            "xrcf bug: the two checks differ"
        );
        let has_shapes = hooks.before_regions.len() > hooks.before_regions_of_scalars.len()
            && types.iter().any(|ty| ty.index().is_some());
        let checks =
            if has_shapes { &hooks.before_regions } else { &hooks.before_regions_of_scalars };
        for check in &checks[usize::from(is_accepted)..] {
            check(ir, op)?;
        }
        if info.flags().is_symbol() {
            symbols::check_symbol(ir, op)?;
        }
        if !hooks.symbol_uses.is_empty() {
            scope.symbol_users.push(op);
        }
        if is_leaf && !info.flags().is_symbol_table() {
            return hooks.after_regions.iter().try_for_each(|check| check(ir, op)).map(|()| None);
        }
        structure::check_regions(ir, op)?;
        let users_before = scope.symbol_users.len();
        Ok(Some(Frame {
            op,
            next_region: 0,
            block: None,
            next_op: None,
            isolated: Vec::new(),
            users_before,
        }))
    }

    fn exit(
        &mut self,
        Frame { op, isolated, users_before, .. }: Frame,
        scope: &mut Scope,
    ) -> Result {
        let ir = self.ir;
        if !isolated.is_empty() {
            let mut outcome = Ok(());
            self.depth += 1;
            descend(self.depth, || {
                outcome = self.isolated_ops(&isolated, scope.symbol_users);
            });
            self.depth -= 1;
            outcome?;
        }
        let info = op.info(ir);
        if info.flags().is_isolated_from_above() && scope.has_bad_operand {
            values::check_isolation(ir, op)?;
        }
        if info.flags().is_symbol_table() {
            self.symbol_table(op, &scope.symbol_users[users_before..])?;
            scope.symbol_users.truncate(users_before);
        }
        hooks_of(self.hooks, ir, info).after_regions.iter().try_for_each(|check| check(ir, op))
    }

    fn symbol_table(&mut self, table: Op, users: &[Op]) -> Result {
        let (ir, mut tables) = (self.ir, symbols::check_table(self.ir, table)?);
        let check = |hooks: &mut InfoMap<Hooks>, tables: &mut SymbolTables, user: Op| {
            let hooks = hooks_of(hooks, ir, user.info(ir));
            hooks.symbol_uses.iter().try_for_each(|check| check(ir, user, tables))
        };
        let all_hold = match if self.may_spawn { ir.threads_for_count(users.len()) } else { 1 } {
            1 => users.iter().all(|&user| check(self.hooks, &mut tables, user).is_ok()),
            threads => {
                let new_state = |_| (InfoMap::new(), std::mem::take(&mut tables));
                let mut states: Vec<_> = (0..threads).map(new_state).collect();
                let outcomes = parallel::map(&mut states, users.chunks(128), |state, users| {
                    ir.prefetch_operands(users);
                    users.iter().all(|&user| check(&mut state.0, &mut state.1, user).is_ok())
                });
                !outcomes.contains(&false)
            }
        };
        if all_hold {
            return Ok(());
        }
        symbols::check_in_order(ir, table, users, |user| check(self.hooks, &mut tables, user))
    }

    fn isolated_ops(&mut self, ops: &[Op], symbol_users: &mut Users) -> Result {
        let threads = if self.may_spawn { self.ir.threads_for(ops) } else { 1 };
        if threads == 1 {
            let mut batches = self.ir.batches(ops);
            return batches.try_for_each(|(batch, _)| self.batch(&ops[batch], symbol_users));
        }
        let mut caches: Vec<_> = (0..threads).map(|_| Scratch::default()).collect();
        let first_failure = AtomicUsize::new(usize::MAX);
        let batches = self.ir.large_batches_first(ops);
        let mut results = parallel::map(&mut caches, batches, |scratch, batch| {
            let (first, mut users) = (batch.start, Users::new());
            if first_failure.load(Ordering::Relaxed) < first {
                return (first, Ok(users));
            }
            let (ir, valid, Scratch { hooks, pairs, types }) = (self.ir, self.valid, scratch);
            let mut worker =
                Verifier { ir, hooks, pairs, types, valid, may_spawn: false, depth: 0 };
            let outcome = worker.batch(&ops[batch], &mut users).map(|()| users);
            (first, outcome.inspect_err(|_| _ = first_failure.fetch_min(first, Ordering::Relaxed)))
        });
        sort_by_key(&mut results, |&(first, _)| first);
        results.into_iter().try_for_each(|(_, users)| users.map(|users| symbol_users.extend(users)))
    }

    fn batch(&mut self, ops: &[Op], symbol_users: &mut Users) -> Result {
        if ops.len() > 1 {
            self.ir.prefetch(ops);
        }
        ops.iter().try_for_each(|&op| self.scope(op, symbol_users))
    }
}

impl Frame {
    /// Finishes the current block and starts the next; false if there is none.
    fn advance(&mut self, ir: &Ir, scope: &Scope) -> Result<bool> {
        if let Some(block) = self.block {
            structure::check_block_end(ir, block, self.op)?;
            self.block = block.next(ir);
        }
        while self.block.is_none() {
            let Some(region) = self.op.regions(ir).get(self.next_region) else { return Ok(false) };
            self.next_region += 1;
            self.block = region.entry(ir);
        }
        if let Some(block) = self.block {
            structure::check_block_start(ir, block, self.op)?;
            if scope.may_branch_early {
                structure::check_branches(ir, block)?;
            }
            self.next_op = block.first_op(ir);
        }
        Ok(true)
    }
}
