//! Allocates, copies and casts buffers.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};

use xrcf_arith::{ConstantOp, MulIOp};
use xrcf_core::attrs::StridedLayoutAttr;
use xrcf_core::ir::{OpMap, ValueSet};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{DYNAMIC, MemRefType, TensorType};
use xrcf_memref as memref;
use xrcf_scf::ForOp;
use xrcf_tensor::DestinationStyle;

/// A cache line, which also suits the widest vectors.
const ALIGNMENT: i64 = 64;

pub(crate) fn is_tensor(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<TensorType>(ir)
}

pub(crate) fn memref_of(cx: &Context, ty: Type) -> &MemRefType {
    ty.get(cx).expect("misused API: an op was bufferized to something that is no memref")
}

/// The memref without gaps that has the shape and elements of a tensor or memref.
pub(crate) fn dense_type(cx: &Context, ty: Type) -> Type {
    let memory_space = ty.get::<MemRefType>(cx).and_then(|memref| memref.memory_space);
    let (shape, element) = (ty.shape(cx).map(<[_]>::to_vec), ty.element_or_self(cx));
    MemRefType { shape, element, layout: None, memory_space }.intern(cx)
}

/// As [`dense_type`], with a layout that suits every buffer.
pub(crate) fn strided_type(cx: &Context, ty: Type) -> Type {
    let layout = ty.shape(cx).map(|shape| {
        StridedLayoutAttr { offset: DYNAMIC, strides: vec![DYNAMIC; shape.len()] }.intern(cx)
    });
    MemRefType { layout, ..memref_of(cx, dense_type(cx, ty)).clone() }.intern(cx)
}

/// Whether every buffer of type `from` has the layout that `to` promises.
pub(crate) fn always_casts(cx: &Context, from: Type, to: Type) -> bool {
    let (source, target) = (memref_of(cx, from), memref_of(cx, to));
    if source.memory_space != target.memory_space {
        return false;
    }
    if source.shape.is_none() {
        return target.shape.is_none() || to == strided_type(cx, to);
    }
    if source.layout == target.layout || target.shape.is_none() {
        return true;
    }
    let (Some(given), Some(wanted)) = (source.strided_layout(cx), target.strided_layout(cx)) else {
        return false;
    };
    // Without a layout, a stride is the product of the sizes even if those are dynamic.
    let is_free = |wanted: i64| wanted == DYNAMIC && target.layout.is_some();
    let fits = |given: i64, wanted: i64| is_free(wanted) || (given == wanted && given != DYNAMIC);
    fits(given.offset, wanted.offset)
        && given.strides.iter().zip(&wanted.strides).all(|(&given, &wanted)| fits(given, wanted))
}

/// What the bufferization of a module has made so far.
#[derive(Default)]
pub(crate) struct Made {
    /// The results that own an allocation.
    pub owners: ValueSet,
    /// The buffers that ops on memrefs have got hold of.
    pub escaped: ValueSet,
    /// For each symbol table, the global that holds each constant.
    globals: OpMap<HashMap<Attribute, Name>>,
    symbols: SymbolTables,
}

/// A builder that stands before an op while it is bufferized. What it allocates is freed along with
/// the other buffers of tensors.
pub struct Bufferizer<'a> {
    builder: Builder<'a>,
    pub(crate) made: &'a mut Made,
}

impl<'a> Bufferizer<'a> {
    pub(crate) fn before(ir: &'a mut Ir, op: Op, made: &'a mut Made) -> Self {
        Self { builder: Builder::before(ir, op), made }
    }

    /// A new buffer without gaps, with the shape and elements of the ranked tensor or memref type
    /// `ty`. `sizes` has each of its sizes.
    pub fn allocate(&mut self, ty: Type, sizes: &[Mixed]) -> Value {
        let ty = dense_type(self, ty);
        let shape = ty.shape(self).unwrap_or_default().to_vec();
        let unknown = sizes.iter().zip(shape).filter(|(_, known)| *known == DYNAMIC);
        let dynamic: Vec<Value> =
            unknown.map(|(size, _)| memref::index_value(self, *size)).collect();
        let buffer = memref::AllocOp::of(self, ty, &dynamic);
        let op = buffer.defining_op(self).expect("xrcf bug: a result has no op");
        let alignment = Attribute::int(self, Type::I64, ALIGNMENT);
        op.set_attr(self, "alignment", alignment);
        self.made.owners.insert(buffer);
        buffer
    }

    /// A new buffer without gaps that has the sizes of `like`.
    pub fn allocate_like(&mut self, like: Value) -> Value {
        let ty = like.ty(self);
        self.allocate_as(like, ty)
    }

    /// The same, in the memory space of `ty`.
    pub(crate) fn allocate_as(&mut self, like: Value, ty: Type) -> Value {
        if ty.shape(self).is_some() {
            let sizes = memref::sizes(self, like);
            return self.allocate(ty, &sizes);
        }
        let rank = memref::RankOp::create(self, like);
        let shape = MemRefType::new([DYNAMIC], Type::INDEX).intern(self);
        let shape = self.allocate(shape, &[rank.into()]);
        let [zero, one] = [0, 1].map(|number| ConstantOp::int(self, Type::INDEX, number));
        let count = ForOp::with_body(self, [zero, rank, one], one, |builder, dim, count| {
            let size = memref::DimOp::create(builder, (like, dim));
            memref::StoreOp::create(builder, (size, shape, [dim]));
            MulIOp::create(builder, (count, size))
        });
        let flat = MemRefType { shape: Some(vec![DYNAMIC]), ..memref_of(self, ty).clone() };
        let flat = flat.intern(self);
        let flat = self.allocate(flat, &[count.into()]);
        memref::ReshapeOp::create(self, (flat, shape, ty))
    }

    /// A new buffer without gaps that has the elements of `buffer`.
    pub fn copy_of(&mut self, buffer: Value) -> Value {
        let copy = self.allocate_like(buffer);
        memref::CopyOp::create(self, (buffer, copy));
        copy
    }

    /// `buffer` if it has no gaps and no offset, or else a copy.
    pub fn contiguous(&mut self, buffer: Value) -> Value {
        let ty = dense_type(self, buffer.ty(self));
        self.fit(buffer, ty).expect("xrcf bug: a new buffer has a layout")
    }

    /// `buffer` as a `ty` of the same shape; a copy if its layout may not be that. `None` if a new
    /// buffer would not have that layout either.
    pub(crate) fn fit(&mut self, buffer: Value, ty: Type) -> Option<Value> {
        if always_casts(self, buffer.ty(self), ty) {
            return Some(memref::CastOp::to(self, buffer, ty));
        }
        always_casts(self, dense_type(self, ty), ty).then(|| {
            let copy = self.allocate_as(buffer, ty);
            memref::CopyOp::create(self, (buffer, copy));
            memref::CastOp::to(self, copy, ty)
        })
    }

    /// A buffer that holds the constant tensor `value`, for `op`. It must not be written.
    pub fn constant(&mut self, op: Op, value: Attribute) -> Result<Value> {
        let table = op.nearest_symbol_table(self);
        let (Some(table), Some(ty)) = (table, value.ty(self)) else {
            return Err(op.error(self, "needs a module around it, to hold its elements"));
        };
        let ty = dense_type(self, ty);
        let known = self.made.globals.get(table).and_then(|globals| globals.get(&value)).copied();
        let name = known.unwrap_or_else(|| self.new_global(table, value, ty));
        Ok(memref::GetGlobalOp::create(self, (name, ty)))
    }

    fn new_global(&mut self, table: Op, value: Attribute, ty: Type) -> Name {
        let Self { builder, made } = self;
        let sizes = ty.shape(builder).unwrap_or_default().iter().map(|size| format!("{size}x"));
        let element = ty.element_or_self(builder).display(builder).to_string();
        let element = element.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        let wanted = format!("__constant_{}{element}", sizes.collect::<String>());
        let name = made.symbols.table(builder, table).unused_name(builder, wanted);
        let mut state = builder.state(memref::GlobalOp::info());
        for (key, attr) in [
            ("sym_name", Attribute::string(builder, name.as_bytes(builder))),
            ("sym_visibility", Attribute::string(builder, "private")),
            ("type", Attribute::of_type(builder, ty)),
            ("initial_value", value),
            ("constant", Attribute::unit(builder)),
            ("alignment", Attribute::int(builder, Type::I64, ALIGNMENT)),
        ] {
            state.set_attr(builder, key, attr);
        }
        let body =
            table.region(builder, 0).entry(builder).expect("xrcf bug: no block holds the op");
        let global = builder.at(InsertPoint::Start(body)).create(&state);
        made.symbols.table(builder, table).insert(builder, global);
        made.globals.get_or_insert_with(table, HashMap::new).insert(value, name);
        name
    }

    /// Replaces the results of a destination-style `op` by its inits, and erases them. An op without
    /// tensor results is left alone.
    pub fn drop_results(&mut self, op: Op) -> Result {
        if !op.results(self).iter().any(|&result| is_tensor(self, result)) {
            return Ok(());
        }
        let Some(styled) = op.cast::<dyn DestinationStyle>(self) else {
            return Err(op.error(self, "has no inits, so it needs a `bufferize` of its own"));
        };
        let inits = styled.dps_inits(self).to_vec();
        op.replace_all_uses(self, &inits);
        op.erase_results(self, |_| true);
        Ok(())
    }
}

impl<'a> Deref for Bufferizer<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Bufferizer<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
