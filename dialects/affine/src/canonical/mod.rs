//! The folds and the canonical forms.

mod control;
pub(crate) mod digits;

use std::collections::HashSet;

use xrcf_core::affine::{AffineExpr, AffineMap};
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_memref::{GetGlobalOp, GlobalOp, skip_casts};

use crate::applied::{Inputs, MAX_SIZE, is_affine};
use crate::ops::*;
use crate::{Affine, Applied};

impl Canonicalize for Affine {
    fn patterns(patterns: &mut PatternSet) {
        patterns.add(simplify_extreme::<MinOp>).add(simplify_extreme::<MaxOp>).add(load_constant);
        patterns
            .add(compose::<ApplyOp>)
            .add(compose::<MinOp>)
            .add(compose::<MaxOp>)
            .add(compose::<LoadOp>)
            .add(compose::<StoreOp>)
            .add(compose::<VectorLoadOp>)
            .add(compose::<VectorStoreOp>)
            .add(compose::<PrefetchOp>);
        patterns.add(restore_symbols).add(sort_results::<MinOp>).add(sort_results::<MaxOp>);
        control::patterns(patterns);
        digits::patterns(patterns);
    }
}

fn restore_symbols(op: ApplyOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    op.restore_symbols(rewriter)
}

/// An op with one map.
pub(crate) trait OneMap: OpDef {
    fn get(self, ir: &Ir) -> Applied;

    fn set(self, ir: &mut Ir, applied: &Applied);

    /// Gives it the map that `change` makes of its own, if that is another.
    fn update(
        self,
        ir: &mut Ir,
        change: impl FnOnce(&Ir, &Applied) -> Option<Applied>,
    ) -> Option<()> {
        let old = self.get(ir);
        change(ir, &old).filter(|new| *new != old).map(|new| self.set(ir, &new))
    }
}

#[for_ops(ApplyOp, MinOp, MaxOp, PrefetchOp, ..AccessOps)]
impl OneMap for _ {
    fn get(self, ir: &Ir) -> Applied {
        self.applied(ir)
    }

    fn set(self, ir: &mut Ir, applied: &Applied) {
        self.set_applied(ir, applied);
    }
}

fn compose<O: OneMap>(op: O, rewriter: &mut Rewriter<'_>) -> Option<()> {
    op.update(rewriter, |ir, old| Some(old.composed(ir).within_loops(ir).canonical(ir)))
}

/// The results of `map` with the constants among `operands` put in.
fn with_constants(folder: &Folder<'_>, map: &AffineMap, operands: &[Value]) -> Vec<AffineExpr> {
    let (dims, symbols) = operands.split_at(map.dim_count() as usize);
    let number =
        |variable: &AffineExpr| folder.constant(*variable.select(dims, symbols)?)?.as_i64(folder);
    let put =
        |variable: &AffineExpr| number(variable).map_or(variable.clone(), AffineExpr::constant);
    map.results().iter().map(|result| result.substitute(put)).collect()
}

#[for_ops(ApplyOp, MinOp, MaxOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (map, operands) = (self.map(folder), self.map_operands(folder));
        let (dims, symbols) = operands.split_at(map.dim_count() as usize);
        if let [only] = map.results()
            && let Some(operand) = only.select(dims, symbols)
        {
            return Some((*operand).into());
        }
        let numbers =
            map.with_results(with_constants(folder, map, operands)).as_constants()?.into_iter();
        let number = if self.is::<MaxOp>(folder) { numbers.max() } else { numbers.min() };
        Some(Attribute::int(folder, Type::INDEX, number?).into())
    }
}

#[for_ops(LoadOp, PrefetchOp, DmaStartOp, DmaWaitOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        skip_casts(folder, *self, 0)
    }
}

impl Fold for StoreOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        skip_casts(folder, *self, 1)
    }
}

/// Reads an element of a constant global.
fn load_constant(load: LoadOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let address: GetGlobalOp = load.memref(rewriter).defined_by(rewriter)?;
    let name = address.attr(rewriter, "name")?;
    let global: GlobalOp = rewriter.lookup_symbol(name)?.get(rewriter)?;
    let dense: &DenseElementsAttr =
        global.elements(rewriter).filter(|_| global.is_constant(rewriter))?.get(rewriter)?;
    let position = match dense.is_splat() {
        true => 0,
        false => {
            let indices = load.map(rewriter).as_constants()?.into_iter().map(Some);
            xrcf_core::shapes::linear_index(global.ty(rewriter).shape(rewriter)?, indices)?
        }
    };
    let at = Some(position as usize).filter(|at| *at < dense.len())?;
    let (value, ty) = (dense.attr_at(rewriter, at)?, load.result(rewriter).ty(rewriter));
    let constant = Affine::materialize(rewriter, value, ty)?;
    rewriter.replace_op(*load, &[constant]);
    Some(())
}

impl Applied {
    fn without_repeats(&self) -> Self {
        let mut seen = HashSet::new();
        self.with_results(self.map.results().iter().filter(|result| seen.insert(*result)).cloned())
    }

    /// Without the results that are sure not to be the only greatest, or else the only least.
    pub(crate) fn extremes(&self, ir: &Ir, is_max: bool) -> Self {
        let all = self.without_repeats();
        // The value that a result is sure to reach, and the one that it cannot pass.
        let reach = |result: &AffineExpr| {
            let (min, max) = all.bounds_of(ir, result)?;
            Some(if is_max {
                (i128::from(min), i128::from(max))
            } else {
                (-i128::from(max), -i128::from(min))
            })
        };
        let reaches: Vec<_> = all.map.results().iter().map(reach).collect();
        let best = (0..reaches.len())
            .rev()
            .filter_map(|at| Some((reaches[at]?.0, at)))
            .max_by_key(|it| it.0);
        let matters = |at: &usize| {
            best.zip(reaches[*at]).is_none_or(|((sure, best), it)| *at == best || it.1 > sure)
        };
        all.with_results((0..reaches.len()).filter(matters).map(|at| all.map.results()[at].clone()))
    }
}

/// Drops repeated results, takes in the ops of the same kind that are results, and turns an op with
/// one result into an `affine.apply`.
fn simplify_extreme<O: OneMap>(op: O, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let old = op.get(rewriter);
    if let [_] = old.map.results() {
        let applied = old.canonical(rewriter);
        let value = crate::build::apply_or_expand(rewriter, applied);
        rewriter.replace_op(*op, &[value]);
        return Some(());
    }
    op.update(rewriter, |_, old| Some(old.without_repeats())).or_else(|| {
        op.update(rewriter, |ir, old| {
            let (mut inputs, mut own, mut taken) = (Inputs::of(old), Vec::new(), Vec::new());
            for result in old.map.results() {
                match old.operand_of(result).and_then(|value| value.defined_by::<O>(ir)) {
                    Some(inner) => taken.extend(inputs.include(&inner.get(ir))),
                    None => own.push(result.clone()),
                }
            }
            let is_small = taken.len() <= MAX_SIZE as usize && taken.iter().all(is_affine);
            is_small.then(|| inputs.finish(own.into_iter().chain(taken)))
        })
    })
}

/// Orders the results by their factors, so that equal ops look alike.
fn sort_results<O: OneMap>(op: O, rewriter: &mut Rewriter<'_>) -> Option<()> {
    op.update(rewriter, |_, old| {
        let (dims, count) = (old.map.dim_count(), old.operands.len() as u32);
        let symbols: Vec<_> = (dims..count).map(AffineExpr::dim).collect();
        let keyed = |result: &AffineExpr| {
            Some((result.replace(&[], &symbols).linear_terms(count)?, result.clone()))
        };
        let mut results: Vec<_> = old.map.results().iter().map(keyed).collect::<Option<_>>()?;
        results.sort_by(|a, b| a.0.cmp(&b.0));
        Some(old.with_results(results.into_iter().map(|result| result.1)))
    })
}
