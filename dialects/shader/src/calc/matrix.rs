//! Linear algebra.

use std::collections::HashMap;
use std::ops::Add;

use super::{Argument, Inputs, Num, reduce};
use crate::types::Shape;

#[derive(Clone, Copy)]
struct Matrix<'a, 'c> {
    nums: &'a [Num<'c>],
    columns: usize,
    rows: usize,
}

impl<'a, 'c> Matrix<'a, 'c> {
    /// A matrix as it is, and a vector as one column.
    fn or_column(argument: &'a Argument<'c>) -> Self {
        let columns = match argument.shape {
            Some(Shape::Matrix { columns, .. }) => columns.into(),
            _ => 1,
        };
        Self { nums: &argument.nums, columns, rows: argument.nums.len() / columns }
    }

    /// A matrix as it is, and a vector as one row.
    fn or_row(argument: &'a Argument<'c>) -> Self {
        match Self::or_column(argument) {
            Self { nums, columns: 1, rows } => Self { nums, columns: rows, rows: 1 },
            matrix => matrix,
        }
    }

    fn at(self, column: usize, row: usize) -> Num<'c> {
        self.nums[column * self.rows + row]
    }

    fn times(self, other: Self) -> Vec<Num<'c>> {
        tabulate(other.columns, self.rows, |column, row| {
            reduce((0..self.columns).map(|k| self.at(k, row) * other.at(column, k)), Num::add)
        })
    }
}

/// The components of a matrix, by columns.
pub(super) fn tabulate<'c>(
    columns: usize,
    rows: usize,
    mut at: impl FnMut(usize, usize) -> Num<'c>,
) -> Vec<Num<'c>> {
    (0..columns * rows).map(|index| at(index / rows, index % rows)).collect()
}

/// The product in which a vector on the left is a row, and one on the right is a column.
pub fn product<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    Matrix::or_row(&inputs.arguments[0]).times(Matrix::or_column(&inputs.arguments[1]))
}

pub fn outer_product<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    Matrix::or_column(&inputs.arguments[0]).times(Matrix::or_row(&inputs.arguments[1]))
}

pub fn transpose<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let matrix = Matrix::or_column(&inputs.arguments[0]);
    tabulate(matrix.rows, matrix.columns, |column, row| matrix.at(row, column))
}

/// The determinants of a square matrix's submatrices, each computed once.
struct Minors<'a, 'c> {
    matrix: Matrix<'a, 'c>,
    known: HashMap<(u32, u32), Num<'c>>,
}

impl<'a, 'c> Minors<'a, 'c> {
    fn of(inputs: &'a Inputs<'c>) -> (Self, u32) {
        let matrix = Matrix::or_column(&inputs.arguments[0]);
        (Self { matrix, known: HashMap::new() }, (1 << matrix.rows) - 1)
    }

    /// The determinant of the columns and rows whose bits are set, expanded along the first column.
    fn determinant(&mut self, columns: u32, rows: u32) -> Num<'c> {
        let (matrix, column) = (self.matrix, columns.trailing_zeros() as usize);
        if rows.is_power_of_two() {
            return matrix.at(column, rows.trailing_zeros() as usize);
        }
        if let Some(&known) = self.known.get(&(columns, rows)) {
            return known;
        }
        let chosen = (0..matrix.rows).filter(|row| rows >> row & 1 == 1);
        let terms = chosen.enumerate().map(|(place, row)| {
            let term =
                matrix.at(column, row) * self.determinant(columns ^ 1 << column, rows ^ 1 << row);
            if place % 2 == 0 { term } else { -term }
        });
        let sum = reduce(terms, Num::add);
        self.known.insert((columns, rows), sum);
        sum
    }
}

pub fn determinant<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let (mut minors, all) = Minors::of(inputs);
    vec![minors.determinant(all, all)]
}

pub fn inverse<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let (mut minors, all) = Minors::of(inputs);
    let (size, determinant) = (minors.matrix.rows, minors.determinant(all, all));
    tabulate(size, size, |column, row| {
        let minor = minors.determinant(all ^ 1 << row, all ^ 1 << column);
        (if (column + row) % 2 == 0 { minor } else { -minor }) / determinant
    })
}
