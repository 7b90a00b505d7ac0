//! How types are made of parts. Every value is a flat list of scalar components.

use std::collections::HashSet;
use std::ops::Range;

use xrcf_core::context::{Child, Children, TokenKind, Tokens};
use xrcf_core::params::Param;
use xrcf_core::parse::Parser;
use xrcf_core::prelude::*;
use xrcf_core::print::Printer;

use super::{
    ArrayType, Basic, BlockType, Element, Member, RefType, Shape, StructType, validate_size,
};

impl Children for Member {
    fn visit_children(&self, visit: &mut dyn FnMut(Child)) {
        self.name.visit_children(visit);
        Children::visit_children(&self.ty, visit);
    }

    fn map_children(&mut self, map: &mut dyn FnMut(Child) -> Child) {
        self.name.map_children(map);
        Children::map_children(&mut self.ty, map);
    }
}

impl Param for Member {
    const FIRST: Tokens = <Name as Param>::FIRST;

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let name = Param::parse(parser)?;
        parser.expect(TokenKind::Colon)?;
        Ok(Self { name, ty: parser.ty()? })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        Param::print(&self.name, printer);
        printer.text(": ");
        printer.ty(self.ty);
    }
}

/// GLSL implementations allow far less; the bound keeps recursion over types shallow.
const MAX_NESTING: u32 = 64;

pub(super) fn validate_members(cx: &Context, members: &[Member]) -> Result<(), String> {
    let mut names = HashSet::new();
    for &Member { name, ty } in members {
        let problem = if !is_value_type(cx, ty) || ty.is::<BlockType>(cx) {
            "must be a scalar, a vector, a matrix, an array or a struct"
        } else if ty.depth(cx) >= MAX_NESTING {
            "nests too deeply"
        } else if !names.insert(name) {
            "is declared twice"
        } else {
            continue;
        };
        return Err(format!("the field `{}` {problem}", name.as_str(cx)));
    }
    if members.is_empty() {
        return Err("a struct or a block needs at least one field".to_owned());
    }
    validate_size(members.iter().map(|member| u64::from(component_count(cx, member.ty))).sum())
}

/// The fields of a struct or a block.
pub fn members(cx: &Context, ty: Type) -> Option<&[Member]> {
    let of_struct = ty.get::<StructType>(cx).map(|ty| &ty.members[..]);
    of_struct.or_else(|| ty.get::<BlockType>(cx).map(|ty| &ty.members[..]))
}

/// Whether `ty` is a type of the dialect other than a reference.
pub fn is_value_type(cx: &Context, ty: Type) -> bool {
    Basic::of(cx, ty).is_some() || ty.is::<ArrayType>(cx) || members(cx, ty).is_some()
}

/// What a reference refers to; any other type itself.
pub(crate) fn value_type(cx: &Context, ty: Type) -> Type {
    ty.get::<RefType>(cx).map_or(ty, |reference| reference.target)
}

/// The number of scalars in a value of type `ty`.
pub fn component_count(cx: &Context, ty: Type) -> u32 {
    if let Some(basic) = Basic::of(cx, ty) {
        basic.shape.size() as u32
    } else if let Some(array) = ty.get::<ArrayType>(cx) {
        array.size.saturating_mul(component_count(cx, array.element))
    } else {
        let counts = members(cx, ty).into_iter().flatten().map(|it| component_count(cx, it.ty));
        counts.fold(0, u32::saturating_add)
    }
}

/// What each scalar in a value of type `ty` is, in order.
pub(crate) fn components(cx: &Context, ty: Type) -> Vec<Element> {
    if let Some(basic) = Basic::of(cx, ty) {
        vec![basic.element; basic.shape.size()]
    } else if let Some(array) = ty.get::<ArrayType>(cx) {
        components(cx, array.element).repeat(array.size as usize)
    } else {
        members(cx, ty).into_iter().flatten().flat_map(|it| components(cx, it.ty)).collect()
    }
}

/// Whether GLSL counts two types as the same: they differ at most in precision.
pub fn same_type(cx: &Context, a: Type, b: Type) -> bool {
    match (
        Basic::of(cx, a).zip(Basic::of(cx, b)),
        a.get::<ArrayType>(cx).zip(b.get::<ArrayType>(cx)),
    ) {
        (Some((a, b)), _) => (a.element, a.shape) == (b.element, b.shape),
        (_, Some((a, b))) => a.size == b.size && same_type(cx, a.element, b.element),
        _ => a == b,
    }
}

/// The type as GLSL writes it, without precision or qualifier: `vec3`, `Lamp[2]`.
pub fn glsl_name(cx: &Context, ty: Type) -> String {
    let ty = value_type(cx, ty);
    let name = ty.get::<StructType>(cx).map(|ty| ty.name);
    if let Some(basic) = Basic::of(cx, ty) {
        basic.to_string()
    } else if let Some(array) = ty.get::<ArrayType>(cx) {
        format!("{}[{}]", glsl_name(cx, array.element), array.size)
    } else if let Some(name) = name.or_else(|| ty.get::<BlockType>(cx).map(|ty| ty.name)) {
        name.as_str(cx).to_owned()
    } else {
        ty.display(cx).to_string()
    }
}

/// What indexing selects from: the components of a vector, the columns of a matrix, or the
/// elements of an array.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub ty: Type,
    /// How many such parts there are.
    pub count: u32,
    /// The number of components in each.
    pub stride: usize,
}

impl Part {
    pub fn range(self, index: usize) -> Range<usize> {
        index * self.stride..(index + 1) * self.stride
    }
}

/// The parts of `ty`, or of what it refers to, if it can be indexed.
pub(crate) fn part(cx: &Context, ty: Type) -> Option<Part> {
    let ty = value_type(cx, ty);
    let (ty, count) = match ty.get::<ArrayType>(cx) {
        Some(array) => (array.element, array.size),
        None => {
            let basic = Basic::of(cx, ty)?;
            let (shape, count) = match basic.shape {
                Shape::Scalar => return None,
                Shape::Vector(size) => (Shape::Scalar, size),
                Shape::Matrix { columns, rows } => (Shape::Vector(rows), columns),
            };
            (basic.with_shape(shape).intern(cx), count.into())
        }
    };
    Some(Part { ty, count, stride: component_count(cx, ty) as usize })
}
