//! Adds random ops. Each is verified where it stands, and erased again if it is not valid.

use xrcf_core::attrs::SymbolRefAttr;
use xrcf_core::context::OpInfo;
use xrcf_core::interfaces::{Bound, Counter};
use xrcf_core::ir::Mapping;
use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_core::shapes::Mixed;

use super::function::ModuleBuilder;
use super::plan::Presets;
use crate::panics::caught;
use crate::values::{below, pick};

/// How often an op of one kind is tried, before another kind is.
const TRIES: usize = 6;
const DEEPEST: usize = 3;

/// Whether `op` is a loop whose step is not positive. That verifies where a branch may guard it,
/// but MLIR refuses it there too.
fn stands_still(ir: &Ir, op: Op) -> bool {
    let counters = op.cast::<dyn LoopLike>(ir).map_or(Vec::new(), |it| it.counters(ir));
    let step = |counter: &Counter| match counter.step {
        Bound::Value(step) => Mixed::from(step).constant(ir),
        _ => None,
    };
    counters.iter().filter_map(step).any(|step| step <= 0)
}

impl ModuleBuilder<'_> {
    /// Adds about `count` ops, fewer if hardly any kind can stand here, and returns how many.
    pub(super) fn fill(&mut self, count: usize, depth: usize) -> usize {
        let mut added = 0;
        for _ in 0..4 * count + 8 {
            let Some(&kind) =
                pick(&mut self.random, &self.generator.kinds).filter(|_| added < count)
            else {
                break;
            };
            let branches = kind.schema().is_some_and(|schema| !schema.successors().is_empty());
            added += match (branches, kind.flags().is_terminator()) {
                (true, _) if depth == 0 => self.branch(kind, count - added),
                (false, false) => {
                    self.add(kind).map_or(0, |op| self.fill_regions(op, count - added, depth))
                }
                _ => 0,
            };
        }
        added
    }

    /// A valid op of this `kind`. Any successors of it are new, empty blocks.
    fn add(&mut self, kind: &'static OpInfo) -> Option<Op> {
        (0..TRIES).find_map(|round| {
            let mut successors = Vec::new();
            // An op from the schema comes first; from the fourth try on, every other is an example.
            let (is_planned, examples) =
                (round < 2 || round % 2 == 0, self.generator.hints.instances(kind));
            let example = pick(&mut self.random, examples)
                .filter(|_| !is_planned || kind.flags().is_symbol());
            let op = match example {
                Some(&example) => self.copy(example, &mut successors),
                None => self.invent(kind, &mut successors),
            };
            let is_sound = |op| {
                self.is_valid(op)
                    && !stands_still(&self.ir, op)
                    && (example.is_some() || !self.has_implied_regions(op))
            };
            // What a verifier does with a wrong op is for the tests of that verifier.
            let is_valid = op.is_some_and(|op| caught(|| is_sound(op)) == Ok(true));
            if !is_valid {
                op.into_iter().for_each(|op| op.erase(&mut self.ir));
                Block::erase_all(&mut self.ir, &successors);
            }
            self.drop_unused();
            op.filter(|_| is_valid)
        })
    }

    fn invent(&mut self, kind: &'static OpInfo, successors: &mut Vec<Block>) -> Option<Op> {
        let callee = pick(&mut self.random, &self.functions);
        let presets =
            callee.and_then(|&callee| Presets::to_call(&self.ir, kind, callee)).unwrap_or_default();
        let plan = self.plan(kind, &presets).filter(|_| !kind.flags().is_symbol())?;
        let operands: Vec<Value> =
            plan.operands.iter().flatten().map(|&ty| self.value(ty)).collect::<Option<_>>()?;
        for types in &plan.successors {
            successors.push(self.new_block(types)?);
        }
        self.create(&plan, &operands, successors)
    }

    /// Whether `op` has regions that its custom form leaves out, since its parser makes them.
    fn has_implied_regions(&self, op: Op) -> bool {
        let outline = PrinterConfig::new().local_scope(true).skip_regions(true);
        !op.regions(&self.ir).is_empty() && !op.to_text(&self.ir, outline).contains("{...}")
    }

    fn new_block(&mut self, arguments: &[Type]) -> Option<Block> {
        let current = self.point.block(&self.ir)?;
        Some(
            Builder::new(&mut self.ir, self.point)
                .create_block(BlockPoint::After(current), arguments),
        )
    }

    /// Copies an op of an example, with values of ours for those that it takes from outside.
    fn copy(&mut self, (module, op): (usize, Op), successors: &mut Vec<Block>) -> Option<Op> {
        let example = &self.generator.hints.modules[module];
        let (source, mut mapping) = (&example.ir, Mapping::new());
        let is_outside = |value: &&Value| {
            !value
                .block(source)
                .and_then(|it| it.parent(source))
                .is_some_and(|it| op.contains(source, it))
        };
        let captured: Vec<&Value> =
            op.walk(source).flat_map(|op| op.operands(source)).filter(is_outside).collect();
        let is_global = self.function().is_some() || op.symbol_name(source).is_some();
        if is_global && op.parent(source) == Some(example.root) {
            return self.import(module, op);
        }
        self.import_symbols(module, op);
        for &value in captured {
            // A verifier may ask for just that constant.
            let constant = value.constant(source).filter(|_| self.random.bool());
            let constant = constant.and_then(|attr| self.constant(attr, value.ty(source)));
            mapping.values.insert(value, constant.or_else(|| self.value(value.ty(source)))?);
        }
        for &block in op.successors(source) {
            if !mapping.blocks.contains_key(block) {
                let types: Vec<Type> = block.argument_types(source).collect();
                mapping.blocks.insert(block, *successors.push_mut(self.new_block(&types)?));
            }
        }
        Some(op.clone_into_ir(source, &mut self.ir, self.point, &mut mapping))
    }

    /// Copies a top-level op of an example, unless that has been done.
    fn import(&mut self, module: usize, op: Op) -> Option<Op> {
        let source = &self.generator.hints.modules[module].ir;
        if !op.operands(source).is_empty() || !self.imported.entry(module).or_default().insert(op) {
            return None;
        }
        self.import_symbols(module, op);
        let point = self.function().map_or(InsertPoint::End(self.top()), InsertPoint::Before);
        Some(op.clone_into_ir(source, &mut self.ir, point, &mut Mapping::new()))
    }

    fn import_symbols(&mut self, module: usize, op: Op) {
        let example = &self.generator.hints.modules[module];
        let (source, mut names) = (&example.ir, Vec::new());
        for inner in op.walk(source) {
            inner.visit_symbol_refs(source, |it| {
                names.extend(it.get::<SymbolRefAttr>(source).map(|it| it.root))
            });
        }
        for symbol in example.root.region(source, 0).ops(source) {
            if symbol.symbol_name(source).is_some_and(|name| names.contains(&name)) {
                self.import(module, symbol);
            }
        }
    }

    /// Puts up to `count` ops into the regions of a new op, and returns the number of all.
    fn fill_regions(&mut self, op: Op, count: usize, depth: usize) -> usize {
        let is_open = !op.info(&self.ir).flags().is_isolated_from_above()
            && op.block(&self.ir) == self.point.block(&self.ir)
            && !self.has_implied_regions(op);
        let (point, outer) = (self.point, self.scope.len());
        for region in
            op.regions(&self.ir).to_vec().into_iter().filter(|_| is_open && depth < DEEPEST)
        {
            let Some(block) = region.single_block(&self.ir) else { continue };
            let (last, end) = (block.ops(&self.ir).count(), block.terminator(&self.ir));
            let yielded = end.map(|end| (end, end.operands(&self.ir).to_vec()));
            self.point = end.map_or(InsertPoint::End(block), InsertPoint::Before);
            self.scope.extend(block.arguments(&self.ir));
            let wanted = below(&mut self.random, count.min(6));
            self.fill(wanted, depth + 1);
            if let Some((end, values)) = &yielded {
                for (index, old) in values.iter().enumerate() {
                    let mut inner = self.scope[outer..].iter();
                    if let Some(&new) = inner.rfind(|it| it.ty(&self.ir) == old.ty(&self.ir)) {
                        end.set_operand(&mut self.ir, index, new);
                    }
                }
            }
            // Some ops say what their regions may hold.
            if !self.is_valid(op) {
                yielded.iter().for_each(|(end, values)| end.set_operands(&mut self.ir, values));
                let added = block.ops(&self.ir).skip(last - usize::from(end.is_some()));
                let added: Vec<Op> = added.filter(|&op| Some(op) != end).collect();
                Op::erase_all(&mut self.ir, &added);
            }
            self.scope.truncate(outer);
        }
        self.point = point;
        if op.block(&self.ir) == point.block(&self.ir) {
            self.scope.extend(op.results(&self.ir));
        }
        op.walk(&self.ir).count()
    }

    /// Splits the block with a branch of this `kind`, whose successors lead to the second half.
    fn branch(&mut self, kind: &'static OpInfo, count: usize) -> usize {
        let jump = self.function().and_then(|op| op.cast::<dyn CallableOp>(&self.ir)?.jump_kind());
        let (InsertPoint::Before(end), Some(jump), Some(head)) =
            (self.point, jump, self.point.block(&self.ir))
        else {
            return 0;
        };
        let (rest, outer, mut added) = (head.split_before(&mut self.ir, end), self.scope.len(), 0);
        self.point = InsertPoint::End(head);
        let Some(branch) = self.add(kind) else {
            rest.inline_at(&mut self.ir, self.point, &[]);
            self.point = InsertPoint::Before(end);
            return 0;
        };
        // Each side can pass these on, if it has nothing better.
        let passed: Vec<Value> = (0..self.random.u32(..3))
            .filter_map(|_| pick(&mut self.random, &self.scope).copied())
            .collect();
        for value in &passed {
            let ty = value.ty(&self.ir);
            rest.add_argument(&mut self.ir, ty, Location::UNKNOWN);
        }
        for (index, side) in branch.successors(&self.ir).to_vec().into_iter().enumerate() {
            if side.is_empty(&self.ir) {
                self.point = InsertPoint::End(side);
                self.scope.extend(side.arguments(&self.ir));
                let wanted = below(&mut self.random, count.min(4));
                added += 1 + self.fill(wanted, 1);
                let may_differ = index > 0 && self.random.u32(..4) == 0;
                if !(may_differ && self.leave()) {
                    let is_loop = may_differ && !head.is_entry(&self.ir);
                    let (target, defaults) = if is_loop {
                        (head, head.arguments(&self.ir).to_vec())
                    } else {
                        (rest, passed.clone())
                    };
                    self.jump(jump, target, &defaults, outer);
                }
                self.scope.truncate(outer);
            }
        }
        self.point = InsertPoint::Before(end);
        self.scope.extend(rest.arguments(&self.ir));
        added + 1
    }

    /// Tries to end the block with a terminator that has no successor.
    fn leave(&mut self) -> bool {
        let is_exit = |kind: &&OpInfo| {
            kind.flags().is_terminator()
                && kind
                    .schema()
                    .is_some_and(|it| it.successors().is_empty() && it.parents().is_empty())
        };
        let exits: Vec<_> = self
            .generator
            .kinds
            .iter()
            .copied()
            .filter(is_exit)
            .filter(|it| !it.flags().is_return_like())
            .collect();
        pick(&mut self.random, &exits).is_some_and(|kind| self.add(kind).is_some())
    }

    /// Jumps to `target` with the latest values since `start` of the scope, or else `defaults`.
    fn jump(&mut self, kind: &'static OpInfo, target: Block, defaults: &[Value], start: usize) {
        let (ir, mut state) = (&self.ir, OpState::new(kind, Location::UNKNOWN));
        for old in defaults {
            state.operands.push(
                *self.scope[start..].iter().rfind(|it| it.ty(ir) == old.ty(ir)).unwrap_or(old),
            );
        }
        state.successors.push(target);
        Op::create(&mut self.ir, self.point, &state);
    }
}
