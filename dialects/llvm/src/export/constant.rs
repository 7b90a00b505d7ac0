//! LLVM's constants: made from attributes, taken apart, and written.

use std::collections::BTreeMap;
use std::rc::Rc;

use xrcf_core::attrs::{DenseElementsAttr, DenseResourceAttr, IntegerAttr, SparseElementsAttr};
use xrcf_core::context::Signedness;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use super::pieces::Raw;
use super::{Emitter, Global, Piece, Quoted};
use crate::{ArrayType, PointerType, PoisonAttr, StructType, UndefAttr, ZeroAttr};

/// LLVM IR has no short form for a long array, so a small input could ask for any amount of text.
pub(super) const MAX_CONSTANT_BYTES: usize = 1 << 30;

/// A constant, whose type its holder knows.
#[derive(Clone)]
pub(super) enum Constant<'a> {
    Zero,
    Undef,
    Poison,
    Int(Int),
    Float(Float),
    Address(Name),
    /// Something that only the linker can work out.
    Text(Rc<[u8]>),
    Bytes(&'a [u8]),
    Attributes(&'a [Attribute]),
    /// The numbers from this index on.
    Dense(&'a DenseElementsAttr, usize),
    /// An aggregate that is like another but for some elements.
    Patched(Rc<(Constant<'a>, BTreeMap<u64, Constant<'a>>)>),
}

/// A constant, or what is wrong with it.
pub(super) type Outcome<'a> = Result<Constant<'a>, String>;

/// The elements of an array, vector or structure type.
#[derive(Clone, Copy)]
pub(super) enum Elements<'a> {
    Alike(u64, Type),
    Fields(&'a [Type]),
}

impl<'a> Elements<'a> {
    pub fn of(cx: &'a Context, ty: Type) -> Option<Self> {
        if ty.is_number() {
            None
        } else if let Some(array) = ty.get::<ArrayType>(cx) {
            Some(Self::Alike(array.len, array.element))
        } else if let Some(vector) = ty.get::<VectorType>(cx) {
            Some(Self::Alike(vector.shape.first()?.cast_unsigned(), vector.element))
        } else {
            ty.get::<StructType>(cx).map(|data| Self::Fields(data.fields()))
        }
    }

    pub fn len(self) -> u64 {
        match self {
            Self::Alike(len, _) => len,
            Self::Fields(fields) => fields.len() as u64,
        }
    }

    pub fn ty(self, index: u64) -> Type {
        match self {
            Self::Alike(_, element) => element,
            Self::Fields(fields) => fields[index as usize],
        }
    }
}

/// How many numbers of a dense attribute a type takes: a structure stands for a complex one.
fn number_count(cx: &Context, ty: Type) -> Option<u64> {
    match Elements::of(cx, ty) {
        None => Some(1),
        Some(Elements::Alike(len, element)) => len.checked_mul(number_count(cx, element)?),
        Some(Elements::Fields(&[real, imaginary])) if real == imaginary && real.is_number() => {
            Some(2)
        }
        Some(Elements::Fields(_)) => None,
    }
}

fn mismatch(cx: &Context, what: &str, ty: Type) -> String {
    format!("has {what} as a constant of type '{}'", ty.display(cx))
}

impl<'a> Constant<'a> {
    pub fn from_attribute(cx: &'a Context, attr: Attribute, ty: Type) -> Outcome<'a> {
        let len = Elements::of(cx, ty).map(Elements::len);
        if let Some(int) = attr.get::<IntegerAttr>(cx) {
            Self::from_int(cx, &int.value, int.ty, ty)
        } else if let Some(float) = attr.as_float(cx) {
            Self::from_float(cx, float, ty)
        } else if let Some(dense) = attr.get::<DenseElementsAttr>(cx) {
            Self::from_dense(cx, dense, ty)
        } else if let Some(bytes) = attr.as_name(cx).map(|name| name.as_bytes(cx)) {
            let fits = ty.get::<ArrayType>(cx).is_some_and(|array| array.element == Type::I8)
                && len == Some(bytes.len() as u64);
            fits.then_some(Self::Bytes(bytes)).ok_or_else(|| mismatch(cx, "a string", ty))
        } else if let Some(items) = attr.as_array(cx) {
            let wrong = || mismatch(cx, &format!("a list of {}", items.len()), ty);
            (len == Some(items.len() as u64)).then_some(Self::Attributes(items)).ok_or_else(wrong)
        } else if let Some(name) = attr.as_symbol(cx).filter(|_| ty.is::<PointerType>(cx)) {
            Ok(Self::Address(name))
        } else if let Some(resource) = attr.get::<DenseResourceAttr>(cx) {
            let blob = resource.resource.blob(cx).ok_or("uses a resource that has no data")?;
            let dense = DenseElementsAttr::from_bytes(cx, resource.ty, blob.data.clone());
            let dense = dense.map_err(|problem| format!("uses a resource in which {problem}"))?;
            Self::from_attribute(cx, dense.intern(cx), ty)
        } else if let Some(sparse) = attr.get::<SparseElementsAttr>(cx) {
            Self::from_sparse(cx, sparse, ty)
        } else if attr.is::<ZeroAttr>(cx) {
            Ok(Self::Zero)
        } else if attr.is::<UndefAttr>(cx) {
            Ok(Self::Undef)
        } else if attr.is::<PoisonAttr>(cx) {
            Ok(Self::Poison)
        } else {
            Err(mismatch(cx, &attr.display(cx).to_string(), ty))
        }
    }

    /// The widths may differ: an `index` is often narrowed.
    fn from_int(cx: &Context, value: &Int, from: Type, to: Type) -> Outcome<'a> {
        let width = to.as_integer().ok_or_else(|| mismatch(cx, "an integer", to))?.width;
        let is_unsigned = |it: xrcf_core::context::IntegerType| {
            it.width == 1 || it.signedness == Signedness::Unsigned
        };
        Ok(Self::Int(match width {
            _ if width == value.width() => value.clone(),
            _ if width < value.width() => value.trunc(width),
            _ if from.as_integer().is_some_and(is_unsigned) => value.zext(width),
            _ => value.sext(width),
        }))
    }

    /// An integer holds the bits of a format that LLVM lacks.
    fn from_float(cx: &Context, value: Float, ty: Type) -> Outcome<'a> {
        if ty.as_float() == Some(value.format()) {
            Ok(Self::Float(value))
        } else if ty.int_width() == Some(value.format().bit_width()) {
            Ok(Self::Int(value.to_int_bits()))
        } else {
            Err(mismatch(cx, &format!("an '{}'", value.format()), ty))
        }
    }

    fn from_dense(cx: &'a Context, dense: &'a DenseElementsAttr, ty: Type) -> Outcome<'a> {
        let count = (dense.len() as u64).checked_mul(if dense.is_complex() { 2 } else { 1 });
        let fits = Elements::of(cx, ty).is_some()
            && dense.strings().is_empty()
            && number_count(cx, ty).is_some_and(|wanted| dense.is_splat() || Some(wanted) == count);
        match fits {
            false => Err(mismatch(cx, &format!("a '{}'", dense.ty().display(cx)), ty)),
            true if dense.bytes().iter().all(|&byte| byte == 0) => Ok(Self::Zero),
            true => Ok(Self::Dense(dense, 0)),
        }
    }

    fn from_sparse(cx: &'a Context, sparse: &SparseElementsAttr, ty: Type) -> Outcome<'a> {
        let wrong = || mismatch(cx, &format!("a '{}'", sparse.ty.display(cx)), ty);
        let dense = |attr: Attribute| attr.get::<DenseElementsAttr>(cx).ok_or_else(wrong);
        let (indices, values) = (dense(sparse.indices)?, dense(sparse.values)?);
        let shape = sparse.ty.shape(cx).ok_or_else(wrong)?;
        let mut element = ty;
        for size in shape {
            let elements = Elements::of(cx, element).filter(|it| it.len() == size.cast_unsigned());
            let Some(Elements::Alike(_, inner)) = elements else { return Err(wrong()) };
            element = inner;
        }
        // Of several values at one position, the first counts.
        (0..if indices.is_splat() { values.len().min(1) } else { values.len() }).rev().try_fold(
            Self::Zero,
            |whole, entry| {
                let index = |axis| indices.int_at(entry * shape.len() + axis)?.to_u64();
                let position: Option<Vec<u64>> = (0..shape.len()).map(index).collect();
                let value = Self::Dense(values, 0).element(cx, entry as u64, element)?;
                whole.insert(cx, ty, &position.ok_or_else(wrong)?, value)
            },
        )
    }

    /// The element at `index`, whose type is `ty`.
    pub fn element(&self, cx: &'a Context, index: u64, ty: Type) -> Outcome<'a> {
        match self {
            Self::Zero | Self::Undef | Self::Poison => Ok(self.clone()),
            Self::Bytes(bytes) => Ok(Self::Int(Int::from_u64(8, bytes[index as usize].into()))),
            Self::Attributes(items) => Self::from_attribute(cx, items[index as usize], ty),
            &Self::Dense(dense, first) => {
                let offset = index.wrapping_mul(number_count(cx, ty).unwrap_or(1));
                let first = first.wrapping_add(offset as usize);
                if Elements::of(cx, ty).is_some() {
                    Ok(Self::Dense(dense, first))
                } else if let Some(float) = dense.float_at(first) {
                    Self::from_float(cx, float, ty)
                } else {
                    let int = dense.int_at(first).ok_or_else(|| mismatch(cx, "no number", ty))?;
                    Self::from_int(cx, &int, dense.ty().element_or_self(cx), ty)
                }
            }
            Self::Patched(patched) => match patched.1.get(&index) {
                Some(element) => Ok(element.clone()),
                None => patched.0.element(cx, index, ty),
            },
            _ => Err("takes apart a constant that only the linker can work out".to_owned()),
        }
    }

    /// This constant of type `ty`, with `value` at `position`.
    pub fn insert(self, cx: &'a Context, ty: Type, position: &[u64], value: Self) -> Outcome<'a> {
        let Some((&index, deeper)) = position.split_first() else { return Ok(value) };
        let Some(elements) = Elements::of(cx, ty).filter(|elements| index < elements.len()) else {
            return Ok(Self::Poison);
        };
        let mut patched = match self {
            Self::Patched(patched) => patched,
            other => Rc::new((other, BTreeMap::new())),
        };
        // Nothing is copied while there is one owner, so a chain of insertions takes linear time.
        let (rest, changed) = Rc::make_mut(&mut patched);
        let ty = elements.ty(index);
        let old = changed.remove(&index).map_or_else(|| rest.element(cx, index, ty), Ok)?;
        changed.insert(index, old.insert(cx, ty, deeper, value)?);
        Ok(Self::Patched(patched))
    }
}

/// An attribute as a constant of the given type, as `llvm.mlir.constant` reads it.
#[derive(Clone, Copy, Debug)]
pub struct Literal(pub Attribute, pub Type);

impl Piece for Literal {
    fn write_to(self, out: &mut Emitter<'_>) {
        match Constant::from_attribute(out.ir, self.0, self.1) {
            Ok(constant) => out.write_constant(&constant, self.1),
            Err(problem) => out.fail(problem),
        }
    }
}

impl Piece for &Int {
    fn write_to(self, out: &mut Emitter<'_>) {
        match self.width() {
            1 => if self.is_zero() { "false" } else { "true" }.write_to(out),
            _ => self.write_signed(&mut out.text),
        }
    }
}

impl Piece for Float {
    fn write_to(self, out: &mut Emitter<'_>) {
        let bits = self.to_bits();
        let (prefix, bits, digits) = match self.format() {
            FloatFormat::F16 => ("0xH", bits, 4),
            FloatFormat::BF16 => ("0xR", bits, 4),
            FloatFormat::F80 => ("0xK", bits, 20),
            FloatFormat::F128 => ("0xL", bits.rotate_left(64), 32),
            // A `float` is written as a `double`; converting would change a signalling NaN.
            FloatFormat::F32 if self.is_nan() => {
                ("0x", bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29, 16)
            }
            FloatFormat::F64 if self.is_nan() => ("0x", bits, 16),
            _ => {
                let value = self.to_f64();
                let whole = value as i32;
                if f64::from(whole).to_bits() == value.to_bits() {
                    return (whole, ".0").write_to(out);
                }
                ("0x", value.to_bits().into(), 16)
            }
        };
        let digit = |place: u32| b"0123456789ABCDEF"[(bits >> (4 * place)) as usize & 15];
        out.write(prefix).text.extend((0..digits).rev().map(digit));
    }
}

impl Emitter<'_> {
    pub(super) fn write_constant(&mut self, constant: &Constant<'_>, ty: Type) {
        let limit = self.text.len() + MAX_CONSTANT_BYTES;
        if let Err(problem) = self.spell_constant(constant, ty, limit) {
            self.fail(problem);
        }
    }

    fn spell_constant(&mut self, it: &Constant<'_>, ty: Type, limit: usize) -> Result<(), String> {
        match it {
            Constant::Zero if ty.as_integer().is_some() => self.write("0"),
            Constant::Zero if ty.is::<PointerType>(self.ir) => self.write("null"),
            Constant::Zero if ty.is::<crate::TokenType>(self.ir) => self.write("none"),
            Constant::Zero => self.write("zeroinitializer"),
            Constant::Undef => self.write("undef"),
            Constant::Poison => self.write("poison"),
            Constant::Int(int) => self.write(int),
            Constant::Float(float) => self.write(*float),
            Constant::Address(name) if !self.module.symbols.contains_key(name) => {
                return Err(format!("refers to @{}, which the module lacks", name.as_str(self.ir)));
            }
            Constant::Address(name) => self.write(Global(*name)),
            Constant::Text(text) => self.write(Raw(text)),
            Constant::Bytes(bytes) => self.write(("c", Quoted(*bytes))),
            _ => return self.spell_aggregate(it, ty, limit),
        };
        Ok(())
    }

    fn spell_aggregate(&mut self, it: &Constant<'_>, ty: Type, limit: usize) -> Result<(), String> {
        let cx = self.ir;
        let elements = Elements::of(cx, ty).ok_or_else(|| mismatch(cx, "an aggregate", ty))?;
        let is_splat = matches!(it, Constant::Dense(dense, _) if dense.is_splat());
        let (open, len, close) = match (ty.get::<VectorType>(cx), ty.get::<StructType>(cx)) {
            (Some(vector), _) if vector.is_scalable() && is_splat => ("splat (", 1, ")"),
            (Some(vector), _) if vector.is_scalable() => {
                return Err("gives single elements of a scalable vector as a constant".to_owned());
            }
            (Some(_), _) => ("<", elements.len(), ">"),
            (_, Some(data)) if data.is_packed() => ("<{ ", elements.len(), " }>"),
            (_, Some(_)) => ("{ ", elements.len(), " }"),
            _ => ("[", elements.len(), "]"),
        };
        self.write(open);
        for index in 0..len {
            let (start, ty) = (self.text.len(), elements.ty(index));
            self.write(((index > 0).then_some(", "), ty, " "));
            self.spell_constant(&it.element(cx, index, ty)?, ty, limit)?;
            // The elements of a splat are alike, and any other takes at least `, i1 0`.
            let each = if is_splat { self.text.len() - start } else { 6 } as u64;
            let least = each.saturating_mul(len - index - 1).saturating_add(self.text.len() as u64);
            if least > limit as u64 {
                return Err("has a constant that takes more than 1 GiB of text".to_owned());
            }
        }
        self.write(close);
        Ok(())
    }
}
