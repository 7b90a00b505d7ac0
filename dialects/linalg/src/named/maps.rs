//! Reads the notation for the indexing maps of a named op.

use xrcf_core::affine::{AffineExpr, AffineMap};
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;
use xrcf_tensor::rank_of;

/// How many maps `form` stands for.
pub(super) fn count(form: &str, operands: &[Value]) -> usize {
    let times = |wanted: u8| form.bytes().filter(|&byte| byte == wanted).count();
    match (times(b':'), times(b'.')) {
        (0, 0) => times(b'*'),
        (0, _) => operands.len(),
        _ => times(b',') + times(b'>') + 1,
    }
}

/// The maps that `form` stands for. `attr` gives the op's attributes, which need not be valid.
pub(super) fn read(
    ir: &Ir,
    form: &str,
    operands: &[Value],
    attr: &dyn Fn(&str) -> Option<Attribute>,
) -> Vec<AffineMap> {
    let Some((loops, indices)) = form.split_once(':') else {
        let rank = operands.last().map_or(0, |&init| rank_of(ir, init)) as u32;
        let map = |index: usize| match operands.get(index).is_some_and(|&it| rank_of(ir, it) == 0) {
            true => AffineMap::new(rank, 0, []),
            false => AffineMap::identity(rank),
        };
        return (0..count(form, operands)).map(map).collect();
    };
    let loops: Vec<&str> = loops.split_ascii_whitespace().collect();
    let dim = |name: &str| match loops.iter().position(|it| *it == name) {
        Some(position) => AffineExpr::dim(position as u32),
        None => panic!("misused API: `{name}` is not among the loops of \"{form}\""),
    };
    let factor = |name: &str, window: usize| {
        let factors = attr(name)?.get::<DenseElementsAttr>(ir).filter(|it| window < it.len())?;
        factors.int_at(window)?.to_i64()
    };
    let mut windows = 0..;
    let mut index = |text: &str| {
        let Some(plus) = text.bytes().position(|byte| byte == b'+') else { return dim(text) };
        let window = windows.next().unwrap_or_default();
        let [stride, dilation] = ["strides", "dilations"].map(|it| factor(it, window).unwrap_or(1));
        dim(&text[..plus]) * stride + dim(&text[plus + 1..]) * dilation
    };
    let lists = indices.split("->").flat_map(|side| side.split(','));
    lists
        .map(|list| {
            AffineMap::new(loops.len() as u32, 0, list.split_ascii_whitespace().map(&mut index))
        })
        .collect()
}
