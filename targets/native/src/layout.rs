//! How types lie in memory, and in registers.
//!
//! Memory is laid out as LLVM does for 64-bit hosts. In registers, a value is a flat list of
//! *parts*, each of a type that Cranelift has on every target.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use cranelift_codegen::ir::{self as clif, types};
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_llvm::{ArrayType, PointerType, StructType};

use crate::error::Lack;

/// A product of two integers takes the square of their words in instructions.
const WIDEST_INTEGER: u32 = 4096;
/// Each op on a value takes instructions for all its parts.
const MOST_PARTS: usize = 1 << 16;
/// A named struct can hold itself.
const DEEPEST: usize = 1000;

/// A type with no members. A pointer is an integer.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Scalar {
    Int(u32),
    /// `f16` and `bf16` are held as their bits.
    Float(FloatFormat),
}

impl Scalar {
    pub fn of(cx: &Context, ty: Type) -> Option<Self> {
        let int = || ty.as_integer().map(|it| it.width).or(ty.is::<PointerType>(cx).then_some(64));
        ty.as_float().map(Scalar::Float).or_else(|| int().map(Scalar::Int))
    }

    pub fn width(self) -> u32 {
        match self {
            Scalar::Int(width) => width,
            Scalar::Float(format) => format.bit_width(),
        }
    }

    pub fn is_half(self) -> bool {
        matches!(self, Scalar::Float(FloatFormat::F16 | FloatFormat::BF16))
    }

    fn fits_registers(self) -> bool {
        match self {
            Scalar::Int(width) => (1..=WIDEST_INTEGER).contains(&width),
            Scalar::Float(_) => self.is_half() || self.part().is_float(),
        }
    }

    /// The type of each part.
    pub fn part(self) -> clif::Type {
        match (self, self.width()) {
            (Scalar::Float(FloatFormat::F32), _) => types::F32,
            (Scalar::Float(FloatFormat::F64), _) => types::F64,
            (_, ..=8) => types::I8,
            (_, 9..=16) => types::I16,
            (_, 17..=32) => types::I32,
            _ => types::I64,
        }
    }

    pub fn part_count(self) -> usize {
        self.width().div_ceil(64) as usize
    }

    /// The SIMD type that holds `count` of these in a whole number of registers.
    pub fn packed(self, count: usize) -> Option<clif::Type> {
        let width = self.width();
        let fills = self.part().bits() == width && (count * width as usize).is_multiple_of(128);
        if fills && !self.is_half() { self.part().by(128 / width) } else { None }
    }
}

pub(crate) enum Shape {
    Scalar(Scalar),
    /// A scalable vector has its least size.
    Vector(usize, Scalar),
    Array(u64, Arc<Layout>),
    Struct(Vec<Member>),
}

#[derive(Clone)]
pub(crate) struct Member {
    pub layout: Arc<Layout>,
    pub offset: u64,
    first_part: usize,
}

impl Member {
    /// Which parts of the whole it is.
    pub fn parts(&self) -> Range<usize> {
        self.first_part..self.first_part + self.layout.parts().len()
    }
}

pub(crate) struct Layout {
    pub shape: Shape,
    /// The distance between two in an array.
    pub size: u64,
    pub alignment: u64,
    parts: Option<Vec<clif::Type>>,
}

impl Layout {
    /// Empty if the type can only be in memory.
    pub fn parts(&self) -> &[clif::Type] {
        self.parts.as_deref().unwrap_or_default()
    }

    /// The number and the type of the lanes. A scalar has one.
    pub fn lanes(&self) -> Option<(usize, Scalar)> {
        match self.shape {
            Shape::Scalar(scalar) => Some((1, scalar)),
            Shape::Vector(count, scalar) => Some((count, scalar)),
            _ => None,
        }
    }

    /// The type of the parts, if those are SIMD registers.
    pub fn packed(&self) -> Option<clif::Type> {
        if let Shape::Vector(count, scalar) = self.shape { scalar.packed(count) } else { None }
    }

    /// The members of an array or a struct.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        (0..).map_while(|index| self.member(index))
    }

    pub fn member(&self, index: u64) -> Option<Member> {
        match &self.shape {
            Shape::Array(len, element) if index < *len => Some(Member {
                layout: element.clone(),
                offset: index * element.size,
                first_part: (index as usize).wrapping_mul(element.parts().len()),
            }),
            Shape::Struct(members) => members.get(index as usize).cloned(),
            _ => None,
        }
    }

    /// What `extractvalue` finds at `path`.
    pub fn member_at(self: &Arc<Self>, path: &[i64]) -> Member {
        let whole = Member { layout: self.clone(), offset: 0, first_part: 0 };
        path.iter().fold(whole, |outer, &index| {
            let inner = outer.layout.member(index as u64).expect("misused API: invalid IR");
            let first_part = outer.first_part.wrapping_add(inner.first_part);
            Member { offset: outer.offset + inner.offset, first_part, ..inner }
        })
    }
}

/// The layouts that have been worked out.
#[derive(Default)]
pub(crate) struct Layouts(HashMap<Type, Arc<Layout>, foldhash::fast::FixedState>);

impl Layouts {
    /// For a type in memory.
    pub fn of(&mut self, cx: &Context, ty: Type) -> Result<Arc<Layout>, Lack> {
        self.nested(cx, ty, 0)
    }

    /// For the type of a value.
    pub fn of_value(&mut self, cx: &Context, ty: Type) -> Result<Arc<Layout>, Lack> {
        let layout = self.of(cx, ty)?;
        layout.parts.is_some().then_some(layout).ok_or_else(|| lack(cx, ty))
    }

    fn nested(&mut self, cx: &Context, ty: Type, depth: usize) -> Result<Arc<Layout>, Lack> {
        if let Some(layout) = self.0.get(&ty) {
            return Ok(layout.clone());
        }
        let layout = if depth < DEEPEST { self.work_out(cx, ty, depth + 1)? } else { None };
        let layout = Arc::new(layout.ok_or_else(|| lack(cx, ty))?);
        self.0.insert(ty, layout.clone());
        Ok(layout)
    }

    fn work_out(&mut self, cx: &Context, ty: Type, depth: usize) -> Result<Option<Layout>, Lack> {
        if let Some(array) = ty.get::<ArrayType>(cx) {
            let element = self.nested(cx, array.element, depth)?;
            let size = element.size.checked_mul(array.len).filter(|size| *size < 1 << 60);
            let parts = element.parts.as_deref().and_then(|it| repeated(it, array.len as usize));
            let (alignment, shape) = (element.alignment, Shape::Array(array.len, element));
            return Ok(size.map(|size| Layout { shape, size, alignment, parts }));
        }
        let Some(data) = ty.get::<StructType>(cx).filter(|data| !data.is_opaque()) else {
            return Ok(of_lanes(cx, ty));
        };
        let (mut members, mut parts) = (Vec::new(), Some(Vec::new()));
        let (mut end, mut alignment) = (0_u64, 1);
        for &field in data.fields() {
            let layout = self.nested(cx, field, depth)?;
            let own = if data.is_packed() { 1 } else { layout.alignment };
            let (offset, first_part) =
                (end.next_multiple_of(own), parts.as_ref().map_or(0, Vec::len));
            (end, alignment) = (offset + layout.size, alignment.max(own));
            if end >= 1 << 60 {
                return Ok(None);
            }
            parts = parts.zip(layout.parts.as_ref()).and_then(|(mut parts, more)| {
                parts.extend(more);
                (parts.len() <= MOST_PARTS).then_some(parts)
            });
            members.push(Member { layout, offset, first_part });
        }
        let (size, shape) = (end.next_multiple_of(alignment), Shape::Struct(members));
        Ok(Some(Layout { shape, size, alignment, parts }))
    }
}

fn of_lanes(cx: &Context, ty: Type) -> Option<Layout> {
    let scalar = Scalar::of(cx, ty.element_or_self(cx))?;
    let own = scalar.fits_registers().then(|| vec![scalar.part(); scalar.part_count()]);
    let Some(vector) = ty.get::<VectorType>(cx) else {
        let bytes = u64::from(scalar.width().div_ceil(8));
        let alignment = bytes.next_power_of_two().min(16);
        let (size, shape) = (bytes.next_multiple_of(alignment), Shape::Scalar(scalar));
        return Some(Layout { shape, size, alignment, parts: own });
    };
    let count = match vector.shape[..] {
        [count] => u32::try_from(count).ok()? as usize,
        _ => return None,
    };
    let size = (count as u64 * u64::from(scalar.width())).div_ceil(8).next_power_of_two();
    let parts = match scalar.packed(count) {
        Some(packed) => repeated(&[packed], count / packed.lane_count() as usize),
        None => own.and_then(|own| repeated(&own, count)),
    };
    Some(Layout { shape: Shape::Vector(count, scalar), size, alignment: size, parts })
}

fn repeated(parts: &[clif::Type], count: usize) -> Option<Vec<clif::Type>> {
    (parts.len().max(1).saturating_mul(count) <= MOST_PARTS).then(|| parts.repeat(count))
}

fn lack(cx: &Context, ty: Type) -> Lack {
    format!("values of type '{}'", ty.display(cx))
}
