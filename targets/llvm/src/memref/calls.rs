//! How memrefs are passed to functions and returned from them.

use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{DYNAMIC, MemRefType};
use xrcf_llvm::PointerType;
use xrcf_memref::Layout;

use super::descriptor::{Descriptor, erase_if_unused, field, pack, pointer_type, scalars, unpack};
use super::move_bytes;
use super::unranked::{InMemory, size_in_bytes};
use crate::runtime::call_library;

/// How one argument or result crosses a call.
#[derive(Clone, Debug)]
pub(crate) enum Passing {
    /// As the value of this type that it has been converted to.
    Whole(Type),
    /// An argument, as the scalars of this descriptor.
    Scalars(Type),
    /// As the pointer of a memref whose type says all else; with the type of its descriptor.
    Bare { pointer: Type, descriptor: Type, layout: Layout },
    /// A result of this unranked type, whose descriptor has to outlive the callee's stack.
    OnHeap { original: Type, descriptor: Type },
}

impl Passing {
    /// How a value whose type was `ty` is passed. An error is reported at `op`.
    pub(crate) fn of(
        rewriter: &mut Rewriter<'_>,
        op: Op,
        ty: Type,
        is_result: bool,
        is_bare: bool,
    ) -> Result<Self> {
        let converted = rewriter.convert_type(ty);
        let shown = ty.display(rewriter);
        let descriptor = converted.ok_or_else(|| {
            op.error(rewriter, format_args!("the type '{shown}' cannot be converted"))
        })?;
        Ok(match ty.get::<MemRefType>(rewriter) {
            Some(memref) if is_bare => {
                let layout = Layout::of_type(rewriter, memref, |_| Mixed::Static(DYNAMIC));
                let known = layout
                    .filter(|it| !it.to_list().contains(&Mixed::Static(DYNAMIC)))
                    .zip(pointer_type(rewriter, memref));
                let (layout, pointer) = known.ok_or_else(|| {
                    op.error(
                        rewriter,
                        format_args!(
                            "cannot pass '{shown}' as a bare pointer, since the type is not static"
                        ),
                    )
                })?;
                Passing::Bare { pointer, descriptor, layout }
            }
            Some(_) if !is_result => Passing::Scalars(descriptor),
            Some(MemRefType { shape: None, .. }) => Passing::OnHeap { original: ty, descriptor },
            _ => Passing::Whole(descriptor),
        })
    }

    /// The types of the values that cross.
    pub(crate) fn types(&self, cx: &Context) -> Vec<Type> {
        match *self {
            Passing::Scalars(descriptor) => {
                scalars(cx, descriptor).into_iter().map(|scalar| scalar.1).collect()
            }
            Passing::Whole(ty)
            | Passing::Bare { pointer: ty, .. }
            | Passing::OnHeap { descriptor: ty, .. } => vec![ty],
        }
    }

    /// The values that cross for `value`.
    pub(crate) fn send(&self, rewriter: &mut Rewriter<'_>, value: Value) -> Vec<Value> {
        match *self {
            Passing::Whole(_) => vec![value],
            Passing::Scalars(_) => unpack(rewriter, value),
            Passing::Bare { .. } => vec![field(rewriter, value, &[1])],
            Passing::OnHeap { original, descriptor } => {
                let memref = Descriptor::new(rewriter, value, original);
                let (rank, old) = (field(rewriter, value, &[0]), InMemory::of(rewriter, &memref));
                let (bytes, pointer) = (
                    size_in_bytes(rewriter, &memref, rank.into()),
                    PointerType::default_type(rewriter),
                );
                let new =
                    call_library(rewriter, "malloc", &[bytes], Some(pointer)).result(rewriter, 0);
                move_bytes(rewriter, new, old.address, bytes);
                vec![pack(rewriter, descriptor, &[rank, new])]
            }
        }
    }

    /// The value that `values` have crossed for.
    pub(crate) fn receive(&self, rewriter: &mut Rewriter<'_>, values: &[Value]) -> Value {
        let descriptor = match self {
            Passing::Whole(_) => return values[0],
            Passing::Scalars(descriptor) => pack(rewriter, *descriptor, values),
            Passing::Bare { descriptor, layout, .. } => {
                Descriptor::build(rewriter, *descriptor, [values[0]; 2], layout)
            }
            Passing::OnHeap { original, descriptor } => {
                let memref = Descriptor::new(rewriter, values[0], *original);
                let (rank, old) =
                    (field(rewriter, values[0], &[0]), InMemory::of(rewriter, &memref));
                let (new, bytes) = (
                    InMemory::on_stack(rewriter, &memref, rank.into()),
                    size_in_bytes(rewriter, &memref, rank.into()),
                );
                move_bytes(rewriter, new.address, old.address, bytes);
                call_library(rewriter, "free", &[old.address], None);
                new.to_value(rewriter, *descriptor, rank)
            }
        };
        erase_if_unused(rewriter, descriptor);
        descriptor
    }
}

/// The attributes of each value that crosses, given a dictionary for each argument. Those of a
/// memref go to the pointer that it is accessed through.
pub(crate) fn spread_attrs(
    cx: &Context,
    passings: &[Passing],
    dictionaries: Attribute,
) -> Attribute {
    let none = xrcf_core::attrs::DictionaryAttr::default().intern(cx);
    let each = |(passing, attrs): (&Passing, &Attribute)| {
        let mut all = vec![none; passing.types(cx).len()];
        // The two of an unranked memref are its rank, and a pointer that is not to its elements.
        match &mut all[..] {
            [place] | [_, place, _, ..] => *place = *attrs,
            _ => {}
        }
        all
    };
    Attribute::array(
        cx,
        passings.iter().zip(dictionaries.as_array(cx).unwrap_or_default()).flat_map(each),
    )
}
