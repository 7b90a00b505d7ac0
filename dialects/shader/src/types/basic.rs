//! One view of scalars, vectors and matrices.

use std::fmt;

use xrcf_core::params::EnumAttr;
use xrcf_core::prelude::*;

use super::{Element, MatrixType, Precision, ScalarType, VectorType};

/// How the components of a [`Basic`] type are arranged.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Shape {
    /// One component.
    Scalar,
    /// This many components.
    Vector(u8),
    /// Columns of floats.
    Matrix {
        /// The number of columns.
        columns: u8,
        /// The number of components in a column.
        rows: u8,
    },
}

impl Shape {
    /// A scalar for 1, and otherwise a vector.
    pub fn of_size(size: u8) -> Self {
        if size == 1 { Self::Scalar } else { Self::Vector(size) }
    }

    /// The number of components.
    pub fn size(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vector(size) => size.into(),
            Self::Matrix { columns, rows } => usize::from(columns) * usize::from(rows),
        }
    }
}

/// A scalar, vector or matrix type. It is displayed under its GLSL name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Basic {
    /// What each component is.
    pub element: Element,
    /// How the components are arranged.
    pub shape: Shape,
    /// The precision.
    pub precision: Option<Precision>,
}

impl Basic {
    /// `bool`.
    pub const BOOL: Self = Self::new(Element::Bool, Shape::Scalar);
    /// `int`.
    pub const INT: Self = Self::new(Element::Int, Shape::Scalar);
    /// `uint`.
    pub const UINT: Self = Self::new(Element::Uint, Shape::Scalar);
    /// `float`.
    pub const FLOAT: Self = Self::new(Element::Float, Shape::Scalar);

    /// The type without a precision.
    pub const fn new(element: Element, shape: Shape) -> Self {
        Self { element, shape, precision: None }
    }

    /// The view of `ty`, if it is a scalar, a vector or a matrix.
    pub fn of(cx: &Context, ty: Type) -> Option<Self> {
        let scalar = ty.get::<ScalarType>(cx).map(|&ty| ty.into());
        scalar
            .or_else(|| ty.get::<VectorType>(cx).map(|&ty| ty.into()))
            .or_else(|| ty.get::<MatrixType>(cx).map(|&ty| ty.into()))
    }

    /// The type that GLSL calls `name`, such as `uvec3` or `mat2x4`.
    pub fn from_name(name: &str) -> Option<Self> {
        let elements = [Element::Bool, Element::Int, Element::Uint, Element::Float];
        let vectors =
            (1..=4).flat_map(|size| elements.map(|it| Self::new(it, Shape::of_size(size))));
        let shapes = (2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows)));
        let matrices = shapes.map(|(columns, rows)| Self::matrix(columns, rows));
        vectors.chain(matrices).find(|ty| match ty.shape {
            Shape::Matrix { columns, rows } if name == format!("mat{columns}x{rows}") => true,
            _ => ty.to_string() == name,
        })
    }

    /// A matrix type without a precision.
    pub const fn matrix(columns: u8, rows: u8) -> Self {
        Self::new(Element::Float, Shape::Matrix { columns, rows })
    }

    /// The same type in another shape.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The same type with another precision; none if it is boolean.
    #[must_use]
    pub fn with_precision(self, precision: Option<Precision>) -> Self {
        Self { precision: precision.filter(|_| self.element != Element::Bool), ..self }
    }

    /// The same shape of other components.
    #[must_use]
    pub fn with_element(self, element: Element) -> Self {
        Self { element, ..self }.with_precision(self.precision)
    }

    /// The same type, at least as precise as `other`.
    #[must_use]
    pub fn as_precise_as(self, other: Self) -> Self {
        self.with_precision(self.precision.max(other.precision))
    }

    /// Whether this is a matrix.
    pub fn is_matrix(self) -> bool {
        matches!(self.shape, Shape::Matrix { .. })
    }

    /// The type's handle.
    pub fn intern(self, cx: &Context) -> Type {
        let Self { element, precision, .. } = self;
        match self.shape {
            Shape::Scalar => ScalarType { element, precision }.intern(cx),
            Shape::Vector(size) => VectorType { size, element, precision }.intern(cx),
            Shape::Matrix { columns, rows } => MatrixType { columns, rows, precision }.intern(cx),
        }
    }

    pub(super) fn validate(self) -> Result<(), String> {
        let problem = match self.shape {
            Shape::Vector(..2 | 5..) => "a vector has 2, 3 or 4 components",
            Shape::Matrix { columns: ..2 | 5.., .. } | Shape::Matrix { rows: ..2 | 5.., .. } => {
                "a matrix has 2, 3 or 4 columns, and 2, 3 or 4 rows"
            }
            _ if self != self.with_precision(self.precision) => "booleans have no precision",
            _ => return Ok(()),
        };
        Err(problem.to_owned())
    }

    pub(super) fn alias_name(self) -> String {
        match self.precision {
            Some(precision) => format!("{}_{self}", precision.keyword()),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Basic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = self.element.keyword();
        match self.shape {
            Shape::Scalar => f.write_str(&element),
            Shape::Vector(size) if self.element == Element::Float => write!(f, "vec{size}"),
            Shape::Vector(size) => write!(f, "{}vec{size}", &element[..1]),
            Shape::Matrix { columns, rows } if columns == rows => write!(f, "mat{columns}"),
            Shape::Matrix { columns, rows } => write!(f, "mat{columns}x{rows}"),
        }
    }
}

impl From<ScalarType> for Basic {
    fn from(ScalarType { element, precision }: ScalarType) -> Self {
        Self { element, shape: Shape::Scalar, precision }
    }
}

impl From<VectorType> for Basic {
    fn from(VectorType { size, element, precision }: VectorType) -> Self {
        Self { element, shape: Shape::Vector(size), precision }
    }
}

impl From<MatrixType> for Basic {
    fn from(MatrixType { columns, rows, precision }: MatrixType) -> Self {
        Self { precision, ..Self::matrix(columns, rows) }
    }
}
