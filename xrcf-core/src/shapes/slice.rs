//! A part of an array, by an offset, a size and a stride in each dimension.

use super::Mixed;
use crate::diagnostic::Result;
use crate::ensure;
use crate::ir::{Ir, Op, Value};
use crate::types::DYNAMIC;

const LISTS: [&str; 3] = ["offsets", "sizes", "strides"];

/// The elements at `offset + i * stride` for each `i` below `size`, in each dimension.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Slice {
    /// Where it starts.
    pub offsets: Vec<Mixed>,
    /// How many elements it takes.
    pub sizes: Vec<Mixed>,
    /// How far apart they are.
    pub strides: Vec<Mixed>,
}

impl Slice {
    /// The fields, in order.
    pub fn new(
        offsets: impl Into<Vec<Mixed>>,
        sizes: impl Into<Vec<Mixed>>,
        strides: impl Into<Vec<Mixed>>,
    ) -> Self {
        Slice { offsets: offsets.into(), sizes: sizes.into(), strides: strides.into() }
    }

    /// A slice of neighbouring elements.
    pub fn unit_strides(offsets: impl Into<Vec<Mixed>>, sizes: impl Into<Vec<Mixed>>) -> Self {
        let sizes = sizes.into();
        Slice { offsets: offsets.into(), strides: vec![Mixed::Static(1); sizes.len()], sizes }
    }

    /// The slice that an op stores: [`Mixed::join`] of its offsets, sizes and strides.
    pub fn join(values: [&[Value]; 3], statics: [impl AsRef<[i64]>; 3]) -> Self {
        let [offsets, sizes, strides] =
            [0, 1, 2].map(|at| Mixed::join(values[at], statics[at].as_ref()));
        Slice { offsets, sizes, strides }
    }

    /// [`Mixed::split`] of the offsets, the sizes and the strides.
    pub fn split(&self) -> [(Vec<Value>, Vec<i64>); 3] {
        self.lists().map(Mixed::split)
    }

    fn lists(&self) -> [&[Mixed]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// Checks how `op` stores a slice: each list has its operands and the length in `lengths`, and
    /// no offset or size is negative.
    pub fn verify_lists(
        ir: &Ir,
        op: Op,
        values: [&[Value]; 3],
        statics: [impl AsRef<[i64]>; 3],
        lengths: [usize; 3],
    ) -> Result {
        for (at, name) in LISTS.into_iter().enumerate() {
            let (statics, wanted) = (statics[at].as_ref(), lengths[at]);
            ensure!(
                statics.len() == wanted,
                op,
                ir,
                "has {} {name}, but needs {wanted}",
                statics.len()
            );
            Mixed::verify(ir, op, name, values[at], statics)?;
            let negative = statics.iter().find(|number| (DYNAMIC + 1..0).contains(*number));
            if let Some(number) = negative.filter(|_| name != "strides") {
                return Err(op.error(
                    ir,
                    format_args!("has {number} among its {name}, which cannot be negative"),
                ));
            }
        }
        Ok(())
    }

    /// Checks that it stays within an array of `shape`, as far as the numbers of both say.
    pub fn check_bounds(&self, shape: &[i64]) -> Result<(), String> {
        let parts = self.offsets.iter().zip(&self.sizes).zip(&self.strides);
        for (dim, (((offset, size), stride), &length)) in parts.zip(shape).enumerate() {
            let (Mixed::Static(offset), false) = (*offset, length == DYNAMIC) else { continue };
            let steps = match (*size, *stride) {
                (Mixed::Static(size), Mixed::Static(stride)) => {
                    (i128::from(size) - 1) * i128::from(stride)
                }
                _ => 0,
            };
            let mut ends = [i128::from(offset), i128::from(offset) + steps].into_iter();
            // An empty slice may start just past the end.
            let outside = match *size {
                Mixed::Static(0) => ends.next().filter(|first| *first > length.into()),
                _ => ends.find(|index| !(0..length.into()).contains(index)),
            };
            if let Some(index) = outside {
                return Err(format!(
                    "reaches the index {index} in dimension {dim}, whose size is {length}"
                ));
            }
        }
        Ok(())
    }

    /// The sizes, as a type has them.
    pub fn shape(&self) -> Vec<i64> {
        Mixed::statics(&self.sizes)
    }

    /// The same slice with constant values turned into numbers. Negative offsets and sizes stay
    /// values, since no op may hold them.
    #[must_use]
    pub fn folded(&self, ir: &Ir) -> Self {
        let natural =
            |item: &Mixed| Some(item.folded(ir)).filter(|it| it.to_static() >= 0).unwrap_or(*item);
        Slice {
            offsets: self.offsets.iter().map(natural).collect(),
            sizes: self.sizes.iter().map(natural).collect(),
            strides: self.strides.iter().map(|stride| stride.folded(ir)).collect(),
        }
    }

    /// Whether the two are known to be the same.
    pub fn equals(&self, ir: &Ir, other: &Slice) -> bool {
        self.folded(ir) == other.folded(ir)
    }

    /// Whether it is known to be all of an array of `shape`.
    pub fn is_whole(&self, ir: &Ir, shape: &[i64]) -> bool {
        let sizes: Vec<_> = shape.iter().copied().map(Mixed::Static).collect();
        self.folded(ir) == Slice::unit_strides(vec![Mixed::Static(0); shape.len()], sizes)
    }
}

/// For each dimension of `full`, whether `reduced` lacks it. Only those of size 1 can be dropped,
/// and where there is a choice the later ones are.
pub fn dropped_dims(full: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    let mut kept = reduced.iter().peekable();
    let is_dropped = |size: &i64| match kept.next_if(|next| *next == size) {
        Some(_) => Some(false),
        None => (*size == 1).then_some(true),
    };
    let dropped = full.iter().map(is_dropped).collect::<Option<_>>()?;
    kept.next().is_none().then_some(dropped)
}
