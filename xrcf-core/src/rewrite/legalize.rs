//! The engine of a [`Conversion`].

use smallvec::SmallVec;

use super::rewriter::{Deferred, Session, run_deferred};
use super::target::Legality;
use super::types::unconvertible;
use super::{Conversion, Pattern, Rewriter, casts};
use crate::context::{OpInfo, Type};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::interfaces::BranchOp;
use crate::ir::{Block, Builder, Change, InfoMap, InsertPoint, Ir, Op, OpMap, OpSet, Value};

/// How many patterns in a row may each convert what the last one made.
const DEEPEST_CHAIN: u32 = 2000;
const MOST_ERRORS: usize = 100;

/// What is left to do, or to report, once the functions are done.
#[derive(Default)]
struct Remainder {
    errors: Vec<Diagnostic>,
    unreported: usize,
    deferred: Vec<Deferred>,
}

/// The state of one thread.
pub(super) struct Legalizer<'a> {
    conversion: &'a Conversion,
    plans: InfoMap<(&'a Legality, &'a [Pattern])>,
    session: Session,
    changes: Vec<Change>,
    /// The ops to visit, last first, each with the number of patterns that led to it.
    pending: Vec<(Op, u32)>,
    casts: Vec<Op>,
    /// The branches that were left as they are, though other branches may convert their successors.
    kept_branches: Vec<Op>,
    /// The ops that no pattern took, each with the reason if one is known.
    stuck: OpMap<Option<Diagnostic>>,
}

/// How to take back the conversion of an op's types.
#[derive(Default)]
struct Undo {
    operands: SmallVec<[(usize, Value); 4]>,
    casts: SmallVec<[Op; 2]>,
}

impl<'a> Legalizer<'a> {
    pub fn new(conversion: &'a Conversion) -> Self {
        Legalizer {
            conversion,
            plans: InfoMap::new(),
            session: Session::for_conversion(conversion.types.clone()),
            changes: Vec::new(),
            pending: Vec::new(),
            casts: Vec::new(),
            kept_branches: Vec::new(),
            stuck: OpMap::new(),
        }
    }

    pub fn run(&mut self, ir: &mut Ir, root: Op) -> Result<(), Diagnostics> {
        let mut remainder = self.tree(ir, root);
        if remainder.errors.is_empty() && !remainder.deferred.is_empty() {
            ir.start_journal();
            let outcome = run_deferred(ir, std::mem::take(&mut remainder.deferred));
            ir.drain_journal(&mut self.changes);
            ir.stop_journal();
            outcome?;
            // What was added late is usually legal already; if not, it takes another sweep.
            let changes = std::mem::take(&mut self.changes);
            let mut is_due = |op: Op| op.is_alive(ir) && self.is_due(ir, op);
            if changes.iter().any(|change| matches!(*change, Change::Created(op) if is_due(op))) {
                self.session.symbols = Default::default();
                return self.run(ir, root);
            }
        }
        let Remainder { mut errors, mut unreported, .. } = remainder;
        unreported += errors.len().saturating_sub(MOST_ERRORS);
        errors.truncate(MOST_ERRORS);
        if unreported > 0 {
            errors.push(Diagnostic::unlocated(
                Severity::Error,
                format!("failed to legalize {unreported} more operations"),
            ));
        }
        if errors.is_empty() { Ok(()) } else { Err(errors.into()) }
    }

    fn is_due(&mut self, ir: &Ir, op: Op) -> bool {
        let (legality, patterns) = self.plan(op.info(ir));
        legality
            .judge(ir, op, &self.conversion.types)
            .map_or(!patterns.is_empty(), |is_legal| !is_legal)
    }

    #[inline]
    fn plan(&mut self, info: &'static OpInfo) -> (&'a Legality, &'a [Pattern]) {
        let Conversion { target, patterns, .. } = self.conversion;
        *self.plans.get_or_insert_with(info, || (target.legality(info), patterns.get(info)))
    }

    /// Converts the ops of `root`, and then the inside of the isolated ones, on threads.
    fn tree(&mut self, ir: &mut Ir, root: Op) -> Remainder {
        let mut remainder = self.scope(ir, root);
        let children = root.isolated_children(ir);
        let conversion = self.conversion;
        if !children.is_empty() {
            for inner in
                ir.for_each_isolated(&children, || Legalizer::new(conversion), Legalizer::tree)
            {
                remainder.errors.extend(inner.errors);
                remainder.unreported += inner.unreported;
                remainder.deferred.extend(inner.deferred);
            }
        }
        remainder
    }

    fn scope(&mut self, ir: &mut Ir, root: Op) -> Remainder {
        let mut remainder = Remainder::default();
        self.pending.extend(root.walk_local(ir).map(|op| (op, 0)));
        self.pending.reverse();
        ir.start_journal();
        while let Some((op, depth)) = self.pending.pop() {
            if let Err(fatal) = self.visit(ir, root, op, depth) {
                remainder.errors.push(fatal);
                self.pending.clear();
            }
        }
        ir.stop_journal();
        while let Some(branch) = self.kept_branches.pop() {
            self.cast_successor_operands(ir, branch);
        }
        self.settle_casts(ir);

        for (op, reason) in std::mem::take(&mut self.stuck) {
            if !op.is_alive(ir)
                || self.plan(op.info(ir)).0.judge(ir, op, &self.conversion.types) != Some(false)
            {
                continue;
            }
            if remainder.errors.len() == MOST_ERRORS {
                remainder.unreported += 1;
                continue;
            }
            let own = format!("'{}' op ", op.name(ir));
            let reason = match &reason {
                Some(reason) => reason.message().to_owned(),
                None => self.why_none_applied(ir, op),
            };
            let message = format!(
                "failed to legalize operation '{}': {}",
                op.name(ir),
                reason.strip_prefix(&own).unwrap_or(&reason)
            );
            remainder.errors.push(Diagnostic::error(ir, op.location(ir), message));
        }
        remainder.deferred = std::mem::take(&mut self.session.deferred);
        remainder
    }

    fn why_none_applied(&mut self, ir: &Ir, op: Op) -> String {
        let tried: Vec<_> = self.plan(op.info(ir)).1.iter().map(Pattern::name).collect();
        if tried.is_empty() {
            return "no pattern converts it".into();
        }
        let mut types = op.operand_types(ir).chain(op.result_types(ir));
        let changed = types.find_map(|old| {
            let new = self.session.convert(ir, old).filter(|&new| new != old)?;
            Some(format!(" (a pattern sees '{}' for '{}')", new.display(ir), old.display(ir)))
        });
        format!("`{}` did not apply{}", tried.join("`, `"), changed.unwrap_or_default())
    }

    /// Has a branch that was not converted pass new types to those of its successors that were.
    fn cast_successor_operands(&mut self, ir: &mut Ir, op: Op) {
        let Some(branch) = op.try_alive(ir).and_then(|op| op.cast::<dyn BranchOp>(ir)) else {
            return;
        };
        let mut lists = Vec::new();
        branch.visit_successor_operands(ir, &mut |_, values| lists.push(values.to_vec()));
        let (rewriter, mut has_changed) = (&mut Rewriter::new(ir, &mut self.session, op), false);
        for (index, values) in lists.iter_mut().enumerate() {
            let wanted: Vec<Type> =
                op.successors(rewriter)[index].argument_types(rewriter).collect();
            if values.iter().map(|value| value.ty(rewriter)).eq(wanted.iter().copied())
                || !branch.can_set_successor_operands(rewriter, index)
            {
                continue;
            }
            let parts: Vec<Value> = values.iter().flat_map(|&it| rewriter.parts_of(it)).collect();
            if parts.len() == wanted.len() {
                let cast = |(value, ty)| casts::cast_for(rewriter, op, value, ty);
                (*values, has_changed) = (parts.into_iter().zip(wanted).map(cast).collect(), true);
            }
        }
        if has_changed {
            let old = op.operands(ir).to_vec();
            branch.set_all_successor_operands(ir, &lists);
            let definers = old.iter().chain(op.operands(ir)).filter_map(|it| it.defining_op(ir));
            self.casts.extend(definers.filter(|it| casts::is_cast(it.info(ir))));
        }
    }

    fn keep(&mut self, ir: &Ir, op: Op) {
        if !op.successors(ir).is_empty() && !self.conversion.types.changes_nothing() {
            self.kept_branches.push(op);
        }
    }

    fn settle_casts(&mut self, ir: &mut Ir) {
        let unique: OpSet = self.casts.drain(..).collect();
        for cast in casts::reconcile_casts(ir, unique.iter().collect()) {
            if let (&[source], &[result]) = (cast.operands(ir), cast.results(ir)) {
                let ty = result.ty(ir);
                if let Some(value) =
                    self.conversion.types.cast(&mut Builder::before(ir, cast), source, ty)
                {
                    cast.replace(ir, &[value]);
                }
            }
        }
    }

    /// Fails only if a pattern aborts, or if the patterns go round in circles.
    #[inline]
    fn visit(&mut self, ir: &mut Ir, root: Op, op: Op, depth: u32) -> Result {
        if !op.is_alive(ir) {
            return Ok(());
        }
        let info = op.info(ir);
        if casts::is_cast(info) {
            self.casts.push(op);
            return Ok(());
        }
        let (legality, patterns) = self.plan(info);
        let is_legal = legality.judge(ir, op, &self.conversion.types);
        if is_legal == Some(true) || (is_legal.is_none() && patterns.is_empty()) {
            if depth == 0 {
                self.keep(ir, op);
            }
            return Ok(());
        }

        let successors = SmallVec::<[Block; 2]>::from_slice(op.successors(ir));
        let applied = self.try_patterns(ir, op, patterns);
        // An op that is converted in turn already has types that its own definition may refuse.
        let patterns_for = &self.conversion.patterns;
        let will_stay = |new: Op| patterns_for.get(new.info(ir)).is_empty();
        if let Some(fault) = self.session.take_fault(ir, will_stay) {
            return Err(fault);
        }
        if applied.is_ok() && !self.conversion.types.changes_nothing() {
            for block in successors {
                // The branch passes values of these types, and those have just been converted.
                _ = block.is_alive(ir) && self.session.convert_arguments(ir, block).is_ok();
            }
        }
        ir.drain_journal(&mut self.changes);
        let created = self.changes.drain(..).rev().filter_map(|change| match change {
            Change::Created(new) => Some(new),
            _ => None,
        });
        // What a pattern builds inside an isolated op is converted with the rest of that op.
        let local =
            created.filter(|new| root.regions(ir).iter().any(|&region| new.shares_arena(region)));
        match applied {
            Ok(pattern) if depth == DEEPEST_CHAIN => {
                let location =
                    local.chain([op]).find_map(|op| op.try_alive(ir)).unwrap_or(root).location(ir);
                let message = format!(
                    "failed to legalize operation '{}': the pattern `{}` leads back to ops that need converting, without end",
                    info.name(),
                    pattern.name()
                );
                return Err(Diagnostic::error(ir, location, message));
            }
            Ok(_) => {
                if op.is_alive(ir) && (is_legal.is_some() || op.info(ir) != info) {
                    self.pending.push((op, depth + 1));
                }
                self.pending.extend(local.map(|new| (new, depth + 1)));
            }
            Err(reason) => {
                self.casts
                    .extend(local.filter(|new| new.is_alive(ir) && casts::is_cast(new.info(ir))));
                self.keep(ir, op);
                self.stuck.insert(op, reason);
            }
        }
        Ok(())
    }

    /// The pattern that took `op`; or else the reason, if one is known.
    #[inline]
    fn try_patterns(
        &mut self,
        ir: &mut Ir,
        op: Op,
        patterns: &'a [Pattern],
    ) -> Result<&'a Pattern, Option<Diagnostic>> {
        if patterns.is_empty() {
            return Err(None);
        }
        let undo = self
            .convert_types(ir, op)
            .map_err(|ty| Some(unconvertible(ir, op.location(ir), ty)))?;
        let mut reason = None;
        for pattern in patterns {
            let (name, mut rewriter) =
                (op.info(ir).name(), Rewriter::new(ir, &mut self.session, op));
            let (location, outcome) = (rewriter.location(), pattern.apply(op, &mut rewriter));
            ir.trace(location, |_| match &outcome {
                Ok(true) => format!("`{}` converted '{name}'", pattern.name()),
                Ok(false) => format!("`{}` did not apply to '{name}'", pattern.name()),
                Err(why) => {
                    format!("`{}` did not apply to '{name}': {}", pattern.name(), why.message())
                }
            });
            match outcome {
                Ok(true) => return Ok(pattern),
                _ if self.session.has_fault() => return Err(None),
                Ok(false) => {}
                Err(error) => reason = reason.or(Some(error)),
            }
            assert!(
                op.is_alive(ir),
                "misused API: the pattern `{}` erased its op, but said that it did not apply",
                pattern.name()
            );
        }
        if let Some(undo) = undo {
            self.restore_types(ir, op, undo);
        }
        Err(reason)
    }

    /// Gives the operands and results of `op` their new types, or returns the type that has none.
    #[inline]
    fn convert_types(&mut self, ir: &mut Ir, op: Op) -> Result<Option<Undo>, Type> {
        let session = &mut self.session;
        session.operand_types.clear();
        session.result_types.clear();
        if session.types.changes_nothing() {
            return Ok(None);
        }
        let (mut any_changes, mut checked) = (false, None);
        for ty in op.operand_types(ir).chain(op.result_types(ir)) {
            if checked.replace(ty) != Some(ty) {
                any_changes |= session.convert(ir, ty).ok_or(ty)? != ty;
            }
        }
        if !any_changes {
            return Ok(None);
        }

        let mut undo = Undo::default();
        session.operand_types.extend(op.operand_types(ir));
        session.result_types.extend(op.result_types(ir));
        for index in 0..session.operand_types.len() {
            let (value, ty) = (op.operand(ir, index), session.operand_types[index]);
            if let Some(new) = session.convert(ir, ty).filter(|&new| new != ty) {
                let converted = casts::cast_for(ir, op, value, new);
                op.set_operand(ir, index, converted);
                undo.operands.push((index, value));
            }
        }
        for index in (0..session.result_types.len()).rev() {
            if let Some(new) = session.convert(ir, session.result_types[index]) {
                undo.casts.extend(casts::retype(
                    ir,
                    op.result(ir, index),
                    new,
                    InsertPoint::After(op),
                ));
            }
        }
        Ok(Some(undo))
    }

    fn restore_types(&self, ir: &mut Ir, op: Op, undo: Undo) {
        for (index, value) in undo.operands {
            op.set_operand(ir, index, value);
        }
        for cast in undo.casts {
            cast.replace(ir, &[cast.operand(ir, 0)]);
        }
        for (index, &ty) in self.session.result_types.iter().enumerate() {
            op.result(ir, index).set_type(ir, ty);
        }
    }
}
