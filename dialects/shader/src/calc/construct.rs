//! Building values from components, and taking parts of them.

use super::matrix::tabulate;
use super::{Inputs, Num};
use crate::types::{Basic, Element, Part, Shape};

/// What the constructor of the op's result type makes of the operands.
pub fn construct<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let given = inputs.arguments.iter().flat_map(|argument| argument.nums.iter().copied());
    let Some(result) = Basic::of(inputs.ir, inputs.op.result(inputs.ir, 0).ty(inputs.ir)) else {
        return given.collect();
    };
    let size = result.shape.size();
    let first = inputs.nums(0)[0].convert(result.element);
    let lone = if let [only] = &inputs.arguments[..] { only.shape } else { None };
    match (result.shape, lone) {
        (Shape::Matrix { columns, rows }, Some(Shape::Scalar)) => {
            let at = |column, row| if column == row { first } else { first.like(0) };
            tabulate(columns.into(), rows.into(), at)
        }
        (Shape::Matrix { columns, rows }, Some(Shape::Matrix { rows: height, .. })) => {
            let source: Vec<_> = inputs.nums(0).chunks(height.into()).collect();
            tabulate(columns.into(), rows.into(), |column, row| {
                let copied = source.get(column).and_then(|column| column.get(row));
                copied.copied().unwrap_or_else(|| first.like((column == row).into()))
            })
        }
        (_, Some(Shape::Scalar)) => vec![first; size],
        _ => {
            let rest = given.take(size).skip(1).map(|num| num.convert(result.element));
            std::iter::once(first).chain(rest).collect()
        }
    }
}

/// An index as a `uint` below `count`. GLSL leaves other indices undefined; they select the last.
pub fn clamp_index(index: Num<'_>, count: u32) -> Num<'_> {
    index.bitcast(Element::Uint).min(i64::from(count) - 1)
}

/// The part of `whole` that `index` selects.
pub fn select_part<'c>(whole: &[Num<'c>], part: Part, index: Num<'c>) -> Vec<Num<'c>> {
    let mut selected = whole[part.range(part.count as usize - 1)].to_vec();
    for (number, candidate) in (0..i64::from(part.count) - 1).zip(whole.chunks(part.stride)) {
        let is_it = index.equals(number);
        for (selected, &candidate) in selected.iter_mut().zip(candidate) {
            *selected = is_it.select(candidate, *selected);
        }
    }
    selected
}
