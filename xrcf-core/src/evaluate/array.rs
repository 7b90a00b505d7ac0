//! The contents of vectors and tensors.

use std::fmt;

use super::{Trap, Val};

/// A shape, and its elements in row-major order. A scalable vector has its least size.
#[derive(Clone, PartialEq, Debug)]
pub struct Array {
    shape: Vec<i64>,
    elements: Vec<Val>,
}

impl Array {
    /// An op makes one with [`Machine::array_from_fn`](super::Machine::array_from_fn), which keeps
    /// to the limit on memory.
    ///
    /// # Panics
    /// If the shape has another number of elements.
    pub fn new(shape: impl Into<Vec<i64>>, elements: impl IntoIterator<Item: Into<Val>>) -> Self {
        let (shape, elements): (_, Vec<_>) =
            (shape.into(), elements.into_iter().map(Into::into).collect());
        let is_whole = count(&shape).is_ok_and(|count| count == elements.len());
        assert!(is_whole, "misused API: {} elements for the shape {shape:?}", elements.len());
        Array { shape, elements }
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// All elements.
    #[inline]
    pub fn elements(&self) -> &[Val] {
        &self.elements
    }

    /// All elements, to change them.
    pub fn elements_mut(&mut self) -> &mut [Val] {
        &mut self.elements
    }

    /// Where the element at `index` is among [`elements`](Self::elements).
    #[inline]
    pub fn position(&self, index: &[i64]) -> Result<usize, Trap> {
        check_bounds(&self.shape, index)?;
        Ok(index.iter().zip(&self.shape).fold(0, |at, (index, size)| at * size + index) as usize)
    }

    /// The element at `index`. It is undefined to go out of bounds.
    #[inline]
    pub fn get(&self, index: &[i64]) -> Result<&Val, Trap> {
        Ok(&self.elements[self.position(index)?])
    }

    /// Replaces the element at `index`.
    #[inline]
    pub fn set(&mut self, index: &[i64], element: Val) -> Result<(), Trap> {
        let position = self.position(index)?;
        self.elements[position] = element;
        Ok(())
    }

    /// The same elements in another shape, which has to have as many.
    pub fn reshaped(self, shape: impl Into<Vec<i64>>) -> Result<Self, Trap> {
        let shape = shape.into();
        if count(&shape)? != self.elements.len() {
            let from = &self.shape;
            return Err(Trap::undefined(format_args!("reshapes {from:?} to {shape:?}")));
        }
        Ok(Array { shape, ..self })
    }
}

/// How many elements a shape has. A count that overflows is past any limit.
pub(super) fn count(shape: &[i64]) -> Result<usize, Trap> {
    shape.iter().try_fold(1_usize, |count, &size| match usize::try_from(size) {
        Ok(size) => Ok(count.saturating_mul(size)),
        Err(_) => Err(Trap::undefined(format_args!("has the negative size {size}"))),
    })
}

#[inline]
pub(super) fn check_bounds(shape: &[i64], index: &[i64]) -> Result<(), Trap> {
    let is_inside = |(index, size): (&i64, &i64)| (0..*size).contains(index);
    if index.len() == shape.len() && index.iter().zip(shape).all(is_inside) {
        return Ok(());
    }
    Err(Trap::undefined(format_args!("is out of bounds at {index:?} of the shape {shape:?}")))
}

/// Steps to the next index in row-major order, and says whether there is one.
#[inline]
pub(super) fn advance(shape: &[i64], index: &mut [i64]) -> bool {
    for (index, size) in index.iter_mut().zip(shape).rev() {
        *index += 1;
        if *index < *size {
            return true;
        }
        *index = 0;
    }
    false
}

impl fmt::Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.elements.is_empty() {
            return f.write_str("[]");
        }
        let mut index = vec![0; self.shape.len()];
        let zeros = |index: &[i64]| index.iter().rev().take_while(|at| **at == 0).count();
        for element in &self.elements {
            write!(f, "{}{element}", "[".repeat(zeros(&index)))?;
            let separator = if advance(&self.shape, &mut index) { ", " } else { "" };
            write!(f, "{}{separator}", "]".repeat(zeros(&index)))?;
        }
        Ok(())
    }
}
