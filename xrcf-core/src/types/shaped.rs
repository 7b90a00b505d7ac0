//! Vectors, tensors and memrefs.

use super::{ComplexType, OpaqueType, builtin_def, require, try_intern};
use crate::context::{
    Attribute, Context, DefInfo, Extension, Registry, Type, TypeDef, Validate, impl_children,
};

/// A size, a stride or an offset that is known only at run time. It is written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The extension of a dialect's type that vectors may hold.
struct VectorElement;

/// The extension of a dialect's type that memrefs may hold.
struct MemRefElement;

impl Registry {
    /// Lets `T` be the element of a vector. Tensors hold the types of every dialect unasked.
    pub fn allow_in_vectors<T: TypeDef>(&mut self) -> &mut Self {
        self.attach_extension(T::info(), Extension::new(&VectorElement))
    }

    /// Lets `T` be the element of a memref.
    pub fn allow_in_memrefs<T: TypeDef>(&mut self) -> &mut Self {
        self.attach_extension(T::info(), Extension::new(&MemRefElement))
    }
}

/// A SIMD vector: `vector<4xf32>`, `vector<2x[4]xi8>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct VectorType {
    /// The size of each dimension.
    pub shape: Vec<i64>,
    /// For each dimension, whether its size is multiplied by a factor known at run time.
    pub scalable: Vec<bool>,
    /// The type of the elements.
    pub element: Type,
}
impl_children!(for VectorType { shape, element });
builtin_def!(TypeDef for VectorType, "vector", "A SIMD vector.");

impl VectorType {
    /// A vector of fixed size.
    pub fn new(shape: impl Into<Vec<i64>>, element: Type) -> Self {
        let shape = shape.into();
        Self { scalable: vec![false; shape.len()], shape, element }
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(&self) -> bool {
        self.scalable.contains(&true)
    }

    /// Whether a vector may hold `element`.
    pub fn can_hold(cx: &Context, element: Type) -> bool {
        element.is_number() || cx.extension::<VectorElement>(element.info(cx)).is_some()
    }
}

/// Checks the sizes and the element type.
impl Validate for VectorType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        require(
            Self::can_hold(cx, self.element),
            "a vector holds integers, floats, `index`, or a type that its dialect allows there",
        )?;
        require(
            self.shape.iter().all(|&size| size > 0),
            "the sizes of a vector must be positive constants",
        )?;
        require(
            self.scalable.len() == self.shape.len(),
            "a vector needs one `scalable` flag for each dimension",
        )
    }
}
try_intern!(VectorType => Type);

/// An immutable array: `tensor<2x?xf32>`, `tensor<*xi8>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct TensorType {
    /// The size of each dimension, which may be [`DYNAMIC`]; `None` if the rank is unknown.
    pub shape: Option<Vec<i64>>,
    /// The type of the elements.
    pub element: Type,
    /// What a dialect adds to a ranked tensor.
    pub encoding: Option<Attribute>,
}
impl_children!(for TensorType { shape, element, encoding });
builtin_def!(TypeDef for TensorType, "tensor", "An immutable array.");

impl TensorType {
    /// A tensor of known rank.
    pub fn new(shape: impl Into<Vec<i64>>, element: Type) -> Self {
        Self { shape: Some(shape.into()), element, encoding: None }
    }

    /// A tensor of unknown rank.
    pub fn unranked(element: Type) -> Self {
        Self { shape: None, element, encoding: None }
    }

    /// Whether a tensor may hold `element`.
    pub fn can_hold(cx: &Context, element: Type) -> bool {
        is_array_element(cx, element)
            || element.is::<OpaqueType>(cx)
            || element.info(cx).dialect_name() != "builtin"
    }
}

/// Checks the sizes, the element type and the encoding.
impl Validate for TensorType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        require(
            Self::can_hold(cx, self.element),
            "a tensor holds numbers, complex numbers, vectors or the types of dialects",
        )?;
        require(
            self.shape.is_some() || self.encoding.is_none(),
            "a tensor of unknown rank cannot have an encoding",
        )?;
        verify_sizes(self.shape.as_deref())
    }
}
try_intern!(TensorType => Type);

/// A view of memory: `memref<4x?xf32, strided<[?, 1]>, 2>`.
///
/// Interning drops an identity layout and the memory space 0.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct MemRefType {
    /// The size of each dimension, which may be [`DYNAMIC`]; `None` if the rank is unknown.
    pub shape: Option<Vec<i64>>,
    /// The type of the elements.
    pub element: Type,
    /// An affine map or a strided layout; `None` for the identity.
    pub layout: Option<Attribute>,
    /// `None` for the default memory space.
    pub memory_space: Option<Attribute>,
}
impl_children!(for MemRefType { shape, element, layout, memory_space });

impl TypeDef for MemRefType {
    #[inline]
    fn info() -> &'static DefInfo {
        static INFO: DefInfo = DefInfo::__new("builtin", "memref", "A view of memory.", &[]);
        &INFO
    }

    fn intern(self, cx: &Context) -> Type {
        Type::of_data(cx, self.canonical(cx))
    }
}

impl MemRefType {
    /// A memref of known rank, with the identity layout, in the default memory space.
    pub fn new(shape: impl Into<Vec<i64>>, element: Type) -> Self {
        Self { shape: Some(shape.into()), ..Self::unranked(element) }
    }

    /// A memref of unknown rank in the default memory space.
    pub fn unranked(element: Type) -> Self {
        Self { shape: None, element, layout: None, memory_space: None }
    }

    /// Whether a memref may hold `element`.
    pub fn can_hold(cx: &Context, element: Type) -> bool {
        is_array_element(cx, element)
            || element.is::<Self>(cx)
            || cx.extension::<MemRefElement>(element.info(cx)).is_some()
    }

    pub(crate) fn verify_shape_and_element(&self, cx: &Context) -> Result<(), String> {
        require(
            Self::can_hold(cx, self.element),
            "a memref holds numbers, complex numbers, vectors, memrefs, or a type that its \
             dialect allows there",
        )?;
        verify_sizes(self.shape.as_deref())
    }
}

fn is_array_element(cx: &Context, ty: Type) -> bool {
    ty.is_number() || ty.is::<ComplexType>(cx) || ty.is::<VectorType>(cx)
}

fn verify_sizes(shape: Option<&[i64]>) -> Result<(), String> {
    let mut sizes = shape.into_iter().flatten();
    require(sizes.all(|&size| size >= 0 || size == DYNAMIC), "a size cannot be negative")
}

impl Type {
    /// The shape and the element type of a vector, a tensor or a memref.
    #[inline]
    fn shaped(self, cx: &Context) -> Option<(Option<&[i64]>, Type)> {
        let stored = self.stored(cx)?;
        if let Some(vector) = stored.get::<VectorType>(VectorType::info()) {
            Some((Some(&vector.shape), vector.element))
        } else if let Some(tensor) = stored.get::<TensorType>(TensorType::info()) {
            Some((tensor.shape.as_deref(), tensor.element))
        } else {
            let memref = stored.get::<MemRefType>(MemRefType::info())?;
            Some((memref.shape.as_deref(), memref.element))
        }
    }

    /// Whether this is a vector, a tensor or a memref.
    #[inline]
    pub fn is_shaped(self, cx: &Context) -> bool {
        let kinds = [VectorType::info(), TensorType::info(), MemRefType::info()];
        self.index().is_some() && kinds.contains(&self.info(cx))
    }

    /// Whether this is a tensor or a memref of unknown rank.
    #[inline]
    pub fn is_unranked(self, cx: &Context) -> bool {
        self.is_shaped(cx) && self.shape(cx).is_none()
    }

    /// The sizes of a vector, or of a tensor or a memref of known rank.
    pub fn shape(self, cx: &Context) -> Option<&[i64]> {
        self.shaped(cx)?.0
    }

    /// The number of elements of a shaped type, if all its sizes are known and their product
    /// fits an `i64`. A scalable dimension counts with its smallest size.
    pub fn element_count(self, cx: &Context) -> Option<u64> {
        let shape = self.shape(cx).filter(|shape| shape.iter().all(|&size| size >= 0))?;
        if shape.contains(&0) {
            return Some(0);
        }
        let count = shape.iter().try_fold(1, |count: i64, &size| count.checked_mul(size))?;
        Some(count.unsigned_abs())
    }

    /// The element type of a vector, a tensor or a memref; any other type itself.
    #[inline]
    pub fn element_or_self(self, cx: &Context) -> Type {
        self.shaped(cx).map_or(self, |(_, element)| element)
    }

    /// This vector, tensor or memref with another element type; for any other type, `element`.
    #[inline]
    #[must_use]
    pub fn with_element(self, cx: &Context, element: Type) -> Type {
        if self.index().is_none() {
            element
        } else if let Some(vector) = self.get::<VectorType>(cx) {
            VectorType { element, ..vector.clone() }.intern(cx)
        } else if let Some(tensor) = self.get::<TensorType>(cx) {
            TensorType { element, ..tensor.clone() }.intern(cx)
        } else if let Some(memref) = self.get::<MemRefType>(cx) {
            MemRefType { element, ..memref.clone() }.intern(cx)
        } else {
            element
        }
    }
}

/// Whether two sizes could be equal at run time.
pub fn sizes_agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether two shapes could be equal at run time.
pub fn shapes_agree(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| sizes_agree(*a, *b))
}
