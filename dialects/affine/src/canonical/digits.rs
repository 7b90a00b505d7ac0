//! The canonical forms of `delinearize_index` and `linearize_index`, which mostly cancel each other.

use xrcf_core::affine::AffineExpr;
use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_memref::index_value;

use crate::Applied;
use crate::applied::{Inputs, is_affine};
use crate::ops::{DelinearizeIndexOp as Split, LinearizeIndexOp as Join};

/// The size of each digit. The first may have none.
type Sizes = [Option<Mixed>];

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(unit_digits_of_split).add(split_of_join).add(split_of_last_digit);
    patterns.add(join_of_split).add(idle_digits_of_join);
}

fn split(builder: &mut Builder<'_>, index: Value, sizes: &Sizes) -> Vec<Value> {
    match sizes.len() {
        0 | 1 => vec![index; sizes.len()],
        count => {
            Split::of(builder, index, &sizes.iter().flatten().copied().collect::<Vec<_>>(), count)
        }
    }
}

fn join(builder: &mut Builder<'_>, digits: &[Value], sizes: &Sizes, disjoint: bool) -> Value {
    match digits {
        [] => index_value(builder, 0),
        [only] => *only,
        _ => Join::of(
            builder,
            digits,
            &sizes.iter().flatten().copied().collect::<Vec<_>>(),
            disjoint,
        ),
    }
}

fn same(ir: &Ir, a: Option<Mixed>, b: Option<Mixed>) -> bool {
    a.map(|size| size.folded(ir)) == b.map(|size| size.folded(ir))
}

fn is(ir: &Ir, index: impl Into<Option<Mixed>>, number: i64) -> bool {
    same(ir, index.into(), Some(number.into()))
}

#[for_ops(Split, Join)]
impl _ {
    /// The sizes of all digits but the first, if they are positive numbers.
    fn numbers(self, ir: &Ir) -> Option<Vec<i64>> {
        self.inner_basis(ir).iter().map(|size| size.constant(ir).filter(|size| *size > 0)).collect()
    }

    /// Moves positive constants into the static basis.
    fn fold_basis(self, ir: &Ir) -> Option<Folded> {
        let positive =
            |size: Mixed| Some(size.folded(ir)).filter(|it| it.to_static() > 0).unwrap_or(size);
        let (values, numbers) =
            Mixed::split(&self.basis(ir).into_iter().map(positive).collect::<Vec<_>>());
        let dropped =
            Some(self.dynamic_basis(ir).len() - values.len()).filter(|count| *count > 0)?;
        let mut state = OpState::of(ir, *self);
        let first = state.operands.len() - values.len() - dropped;
        state.operands.truncate(first);
        state.operands.extend_from_slice(&values);
        state.set_attr(ir, "static_basis", IntoAttr::<DenseArray<i64>>::into_attr(numbers, ir));
        if self.is::<Join>(ir) {
            state.set_attr(
                ir,
                "operandSegmentSizes",
                Attribute::i32_array(ir, [first as i32, values.len() as i32]),
            );
        }
        Some(Folded::in_place(state))
    }
}

impl Fold for Split {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let index = self.linear_index(folder);
        if let [_] = self.multi_index(folder) {
            return Some(index.into());
        }
        let constant = folder.constant(index).and_then(|index| index.as_i64(folder));
        let Some((mut rest, sizes)) = constant.zip(self.numbers(folder)) else {
            return self.fold_basis(folder);
        };
        let mut digits = Vec::new();
        for size in sizes.into_iter().rev() {
            digits.push(rest.rem_euclid(size));
            rest = rest.div_euclid(size);
        }
        digits.push(rest);
        Some(
            digits
                .into_iter()
                .rev()
                .map(|digit| Attribute::int(folder, Type::INDEX, digit))
                .collect(),
        )
    }
}

impl Fold for Join {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (first, rest) = self.multi_index(folder).split_first()?;
        let number = |digit: &Value| folder.constant(*digit)?.as_i64(folder);
        let add = |sum: i64, (digit, size)| sum.checked_mul(size)?.checked_add(number(digit)?);
        match number(first)
            .and_then(|first| rest.iter().zip(self.numbers(folder)?).try_fold(first, add))
        {
            _ if rest.is_empty() => Some((*first).into()),
            Some(index) => Some(Attribute::int(folder, Type::INDEX, index).into()),
            None => self.fold_basis(folder),
        }
    }
}

/// A digit of size 1 is zero.
fn unit_digits_of_split(op: Split, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (index, sizes) = (op.linear_index(rewriter), op.digit_sizes(rewriter));
    let kept: Vec<_> = sizes.iter().copied().filter(|size| !is(rewriter, *size, 1)).collect();
    (kept.len() < sizes.len()).then_some(())?;
    let (zero, mut digits) = (index_value(rewriter, 0), split(rewriter, index, &kept).into_iter());
    let digit =
        |size: &Option<Mixed>| if is(rewriter, *size, 1) { Some(zero) } else { digits.next() };
    let digits: Vec<Value> = sizes.iter().filter_map(digit).collect();
    rewriter.replace_op(*op, &digits);
    Some(())
}

/// The digits and sizes of the disjoint `linearize_index` that `op` splits.
fn joined(ir: &Ir, op: Split) -> Option<(Vec<Value>, Vec<Option<Mixed>>)> {
    let join = op.linear_index(ir).defined_by::<Join>(ir).filter(|join| join.disjoint(ir))?;
    Some((join.multi_index(ir).to_vec(), join.digit_sizes(ir)))
}

/// The last digits come back as they went in, if they have the same sizes.
fn split_of_join(op: Split, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ((digits, old), new) = (joined(rewriter, op)?, op.digit_sizes(rewriter));
    let pairs = old[1..].iter().rev().zip(new[1..].iter().rev());
    let count = Some(pairs.take_while(|(a, b)| same(rewriter, **a, **b)).count())
        .filter(|count| *count > 0)?;
    let (head, tail) = digits.split_at(digits.len() - count);
    let rest = join(rewriter, head, &old[..head.len()], true);
    let results = [&split(rewriter, rest, &new[..new.len() - count]), tail].concat();
    rewriter.replace_op(*op, &results);
    Some(())
}

/// Several digits that together have the size of the last one that went in are made of that alone.
fn split_of_last_digit(op: Split, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ((digits, old), new) = (joined(rewriter, op)?, op.digit_sizes(rewriter));
    let (&last, head) = digits.split_last().filter(|it| !it.1.is_empty())?;
    let (wanted, mut size, mut start) = (old[head.len()]?.constant(rewriter)?, 1_i64, new.len());
    while size < wanted {
        start = start.checked_sub(1).filter(|start| *start > 0)?;
        size = size.checked_mul(new[start]?.constant(rewriter).filter(|size| *size > 0)?)?;
    }
    (size == wanted && new.len() - start > 1).then_some(())?;
    let rest = join(rewriter, head, &old[..head.len()], true);
    let results =
        [split(rewriter, rest, &new[..start]), split(rewriter, last, &new[start..])].concat();
    rewriter.replace_op(*op, &results);
    Some(())
}

/// Drops a leading zero, and each digit of size 1 that is known to be zero.
fn idle_digits_of_join(op: Join, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (digits, sizes, disjoint) =
        (op.multi_index(rewriter), op.digit_sizes(rewriter), op.disjoint(rewriter));
    let is_idle = |at: usize| {
        let (is_zero, is_unit) =
            (is(rewriter, Mixed::from(digits[at]), 0), is(rewriter, sizes[at], 1));
        is_zero && (at == 0 || is_unit) || is_unit && disjoint && at > 0
    };
    let (kept, sizes): (Vec<_>, Vec<_>) =
        (0..digits.len()).filter(|at| !is_idle(*at)).map(|at| (digits[at], sizes[at])).unzip();
    (kept.len() < digits.len()).then_some(())?;
    let index = join(rewriter, &kept, &sizes, disjoint);
    rewriter.replace_op(*op, &[index]);
    Some(())
}

/// The size of several digits together.
fn product(builder: &mut Builder<'_>, sizes: &Sizes) -> Option<Mixed> {
    let sizes: Vec<Mixed> = sizes.iter().copied().collect::<Option<_>>()?;
    let product = (0..sizes.len() as u32).map(AffineExpr::symbol).reduce(|a, b| a * b)?;
    Some(crate::apply(builder, &product, &sizes))
}

/// Neighbouring digits that are split and joined again with the same sizes are one digit.
fn join_of_split(op: Join, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ir: &Ir = rewriter;
    let (mut digits, mut sizes, disjoint) =
        (op.multi_index(ir).to_vec(), op.digit_sizes(ir), op.disjoint(ir));
    let run_at = |at: usize| {
        let (source, from) = (digits[at].defined_by::<Split>(ir)?, digits[at].index(ir));
        let (results, theirs) = (source.multi_index(ir), source.digit_sizes(ir));
        let starts = same(ir, sizes[at], theirs[from])
            || from == 0 && (at == 0 || disjoint && theirs[0].is_none());
        let follows = |step: &usize| {
            digits.get(at + step).is_some_and(|it| results.get(from + step) == Some(it))
                && same(ir, sizes[at + step], theirs[from + step])
        };
        let count = 1 + (1..).take_while(follows).count();
        let is_positive = sizes[at..at + count]
            .iter()
            .flatten()
            .all(|size| size.constant(ir).is_none_or(|it| it > 0));
        let mut known =
            theirs[from..from + count].iter().flatten().filter_map(|it| it.constant(ir));
        let fits = count == theirs.len() || known.try_fold(1, i64::checked_mul).is_some();
        (starts && count > 1 && is_positive && fits).then_some((at, source, from, count, theirs))
    };
    let (at, source, from, count, mut theirs) = (0..digits.len()).find_map(run_at)?;
    let (index, mut digit) = (source.linear_index(ir), source.linear_index(ir));
    let size = if count == theirs.len() {
        product(rewriter, &sizes[at..at + count])
    } else {
        // Split in two steps, so that the first gives the joined digit as it is wanted here.
        let builder = &mut Builder::before(rewriter, *source);
        let mut merged = theirs[from..from + count].to_vec();
        // A first size that only the later op has may not be defined here yet, and 1 would be a promise.
        let is_usable = !matches!(sizes[at], Some(Mixed::Dynamic(_) | Mixed::Static(1)));
        merged[0] = if is_usable {
            sizes[at]
        } else {
            merged[0].filter(|_| same(builder, sizes[at], theirs[from]))
        };
        let size = product(builder, &merged);
        theirs.splice(from..from + count, [size]);
        let mut results = split(builder, index, &theirs);
        digit = results[from];
        let parts = split(builder, digit, &merged);
        results.splice(from..=from, parts);
        builder.replace_op(*source, &results);
        digits = op.multi_index(rewriter).to_vec();
        sizes = op.digit_sizes(rewriter);
        size.or_else(|| product(rewriter, &sizes[at..at + count]))
    };
    digits.splice(at..at + count, [digit]);
    sizes.splice(at..at + count, [size]);
    let joined = join(rewriter, &digits, &sizes, disjoint);
    rewriter.replace_op(*op, &[joined]);
    Some(())
}

/// `applied`, with the index in place of its digits if the map only joins those again.
pub(crate) fn rejoin(ir: &Ir, applied: Applied) -> Applied {
    let attempt = |at: usize| {
        let last = applied.operands[at];
        let source =
            last.defined_by::<Split>(ir).filter(|op| op.multi_index(ir).last() == Some(&last))?;
        (source.multi_index(ir).len() <= applied.operands.len()).then_some(())?;
        let (dims, mut inputs) = (applied.map.dim_count() as usize, Inputs::of(&applied));
        let variable = |at: usize| {
            if at < dims {
                AffineExpr::dim(at as u32)
            } else {
                AffineExpr::symbol((at - dims) as u32)
            }
        };
        // The last digit is the index without the others.
        let (mut rest, mut stride, mut others) =
            (inputs.add(source.linear_index(ir), at >= dims), 1_i64, Vec::new());
        for (digit, size) in
            source.multi_index(ir).iter().rev().skip(1).zip(source.numbers(ir)?.into_iter().rev())
        {
            stride = stride.checked_mul(size)?;
            others.push(variable(applied.operands.iter().position(|operand| operand == digit)?));
            rest = rest - others.last()?.clone() * stride;
        }
        let put = |it: &AffineExpr| if *it == variable(at) { rest.clone() } else { it.clone() };
        let results: Vec<_> =
            applied.map.results().iter().map(|it| it.substitute(put).simplified()).collect();
        let is_gone =
            results.iter().all(|it| is_affine(it) && it.variables().all(|it| !others.contains(it)));
        is_gone.then(|| inputs.finish(results))
    };
    (0..applied.operands.len()).find_map(attempt).unwrap_or(applied)
}
