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

use crate::context::OpInfo;
use crate::diagnostic::Result;
use crate::ir::stack::with_room_at;
use crate::ir::{AlikeMap, Block, Dominance, InfoMap, Ir, Op, OpView, parallel};

use hook::{Check, SymbolCheck};
pub(crate) use hook::{VerifyAttributeHook, VerifyHook};

/// Checks `op` and all that it holds.
///
/// References to symbols are checked only if their symbol table is `op` or inside it.
pub fn verify(ir: &Ir, op: Op) -> Result {
    VerifyCache::default().verify(ir, op)
}

/// What the verifier has learnt about the ops of one context, whichever function they are in.
#[derive(Default)]
pub(crate) struct VerifyCache {
    hooks: InfoMap<Hooks>,
    /// Whether ops like this have passed their `types` hooks.
    well_typed: AlikeMap<bool>,
}

impl VerifyCache {
    /// Does what [`verify`] does.
    pub(crate) fn verify(&mut self, ir: &Ir, op: Op) -> Result {
        Verifier { ir, cache: self, may_spawn: true, depth: 0 }.scope(op).map(drop)
    }
}

/// The hooks of one kind of op.
#[derive(Default)]
struct Hooks {
    types: SmallVec<[Check; 2]>,
    before_regions: SmallVec<[Check; 4]>,
    after_regions: SmallVec<[Check; 2]>,
    symbol_uses: SmallVec<[SymbolCheck; 2]>,
}

#[inline]
fn hooks_of<'a>(cache: &'a mut InfoMap<Hooks>, ir: &Ir, info: &'static OpInfo) -> &'a Hooks {
    cache.get_or_insert_with(info, || {
        let mut hooks = Hooks::default();
        for hook in ir.facets::<VerifyHook>(info) {
            hooks.types.extend(hook.types);
            hooks.before_regions.extend(hook.before_regions);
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

/// What is noted on the way through one isolated op, to be checked at its end.
#[derive(Default)]
struct Scope {
    symbol_users: Vec<Op>,
    /// Some operand is not dominated. Which error that gives, and when, is worked out later.
    has_bad_operand: bool,
    dominance: Dominance,
}

struct Verifier<'a> {
    ir: &'a Ir,
    cache: &'a mut VerifyCache,
    may_spawn: bool,
    /// How many isolated ops are open.
    depth: u32,
}

impl Verifier<'_> {
    /// Checks `root` whole, and returns the ops whose symbols are left to a table further out.
    fn scope(&mut self, root: Op) -> Result<Vec<Op>> {
        let ir = self.ir;
        let mut scope = Scope::default();
        values::check_operands_exist(ir, root)?;
        let mut frames: Vec<Frame> = self.enter(&root.view(ir), &mut scope)?.into_iter().collect();
        while let Some(frame) = frames.last_mut() {
            if let Some(op) = frame.next_op {
                let view = op.view(ir);
                frame.next_op = view.next();
                if !view.operands_dominate(&mut scope.dominance) {
                    values::check_operands_exist(ir, op)?;
                    scope.has_bad_operand = true;
                }
                if view.info().flags().is_isolated_from_above() && !view.regions().is_empty() {
                    frame.isolated.push(op);
                } else if let Some(inner) = self.enter(&view, &mut scope)? {
                    frames.push(inner);
                }
            } else if !frame.advance(ir)?
                && let Some(frame) = frames.pop()
            {
                self.exit(frame, &mut scope)?;
            }
        }
        if scope.has_bad_operand {
            values::check_dominance(ir, root, &mut scope.dominance)?;
        }
        Ok(scope.symbol_users)
    }

    /// Checks `op` itself, and returns its frame if it has regions that are still to do.
    #[inline(always)]
    fn enter(&mut self, view: &OpView<'_>, scope: &mut Scope) -> Result<Option<Frame>> {
        let (ir, op, info) = (self.ir, view.op, view.info());
        if view.attributes().1.is_some() {
            structure::check_dialect_attributes(ir, op)?;
        }
        let hooks = hooks_of(&mut self.cache.hooks, ir, info);
        structure::check_place(ir, op, info)?;
        let is_leaf = view.regions().is_empty();
        let is_well_typed = if is_leaf { self.cache.well_typed.entry(view, 0) } else { None };
        if is_well_typed.as_deref() != Some(&true) {
            hooks.types.iter().try_for_each(|check| check(ir, op))?;
            is_well_typed.into_iter().for_each(|known| *known = true);
        }
        hooks.before_regions.iter().try_for_each(|check| check(ir, op))?;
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
            with_room_at(self.depth, || {
                outcome = self.isolated_ops(&isolated, &mut scope.symbol_users);
            });
            self.depth -= 1;
            outcome?;
        }
        let info = op.info(ir);
        if info.flags().is_isolated_from_above() && scope.has_bad_operand {
            values::check_isolation(ir, op)?;
        }
        if info.flags().is_symbol_table() {
            let users = scope.symbol_users.split_off(users_before);
            symbols::check_table(ir, op, &users, |user, tables| {
                let hooks = hooks_of(&mut self.cache.hooks, ir, user.info(ir));
                hooks.symbol_uses.iter().try_for_each(|check| check(ir, user, tables))
            })?;
        }
        hooks_of(&mut self.cache.hooks, ir, info)
            .after_regions
            .iter()
            .try_for_each(|check| check(ir, op))
    }

    fn isolated_ops(&mut self, ops: &[Op], symbol_users: &mut Vec<Op>) -> Result {
        let threads = if self.may_spawn { self.ir.threads_for(ops) } else { 1 };
        if threads == 1 {
            return ops
                .iter()
                .try_for_each(|&op| self.scope(op).map(|users| symbol_users.extend(users)));
        }
        let mut caches: Vec<_> = (0..threads).map(|_| VerifyCache::default()).collect();
        let first_failure = AtomicUsize::new(usize::MAX);
        let results = parallel::map(&mut caches, ops.iter().enumerate(), |cache, (index, &op)| {
            if first_failure.load(Ordering::Relaxed) < index {
                return Ok(Vec::new());
            }
            let mut worker = Verifier { ir: self.ir, cache, may_spawn: false, depth: 0 };
            worker.scope(op).inspect_err(|_| {
                first_failure.fetch_min(index, Ordering::Relaxed);
            })
        });
        results.into_iter().try_for_each(|users| users.map(|users| symbol_users.extend(users)))
    }
}

impl Frame {
    /// Finishes the current block and starts the next; false if there is none.
    fn advance(&mut self, ir: &Ir) -> Result<bool> {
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
            self.next_op = block.first_op(ir);
        }
        Ok(true)
    }
}
