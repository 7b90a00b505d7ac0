//! `memref.copy`: one `memmove` for as many of the last dimensions as allow it, and loops for the rest.

use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_llvm::{self as llvm, ICmpPredicate};
use xrcf_memref::{self as memref, IndexArithmetic, Layout};

use super::descriptor::{Descriptor, Indices};
use super::unranked::InMemory;
use super::{call_procedure, count_up, move_bytes};
use crate::build::{icmp, load};
use crate::runtime::call;

pub(super) fn copy(op: memref::CopyOp, rewriter: &mut Rewriter<'_>) -> Result {
    let sides = [1, 0].map(|at| Descriptor::of_operand(rewriter, *op, at));
    crate::library::reserve(rewriter, "memmove");
    match sides.iter().find_map(|side| side.ty.shape.as_ref().map(Vec::len)) {
        Some(rank) => {
            let sides = sides.map(|side| side.with_rank(rewriter, rank));
            copy_ranked(rewriter, &sides)?;
        }
        None => copy_unranked(rewriter, &sides)?,
    }
    rewriter.erase_op(*op);
    Ok(())
}

/// `sides` are the target and the source.
fn copy_ranked(rewriter: &mut Rewriter<'_>, sides: &[Descriptor; 2]) -> Result {
    let (element, index) = (sides[0].element, sides[0].index);
    let [to, from] = sides.each_ref().map(|side| side.element_pointer(rewriter, &[]));
    let layouts = sides.each_ref().map(|side| side.layout(rewriter));
    let (sizes, loops) =
        Layout::plan_copy(layouts.each_ref(), sides.each_ref().map(|side| &side.ty));
    let mut indices = sides[0].indices(rewriter);
    let run = indices.product(&sizes[loops..]);
    if loops == 0 {
        let bytes = indices.bytes(element, run);
        move_bytes(rewriter, to, from, bytes);
        return Ok(());
    }
    let is_single = run == Mixed::Static(1);
    let mut arguments = vec![to, from, indices.value(run)];
    for (dim, size) in sizes[..loops].iter().enumerate() {
        arguments.extend(
            [*size, layouts[0].strides[dim], layouts[1].strides[dim]].map(|it| indices.value(it)),
        );
    }
    let purpose = format!(
        "copy_{}.{loops}.{}",
        if is_single { "each" } else { "rows" },
        element.display(rewriter)
    );
    call_procedure(rewriter, &purpose, &arguments, move |builder, _, arguments| {
        let run = Some(arguments[2]).filter(|_| !is_single);
        nest(
            &mut Indices { builder, ty: index },
            element,
            [arguments[0], arguments[1]],
            run,
            &arguments[3..],
        );
    })
}

/// Copies `run` elements, or just one, for each point of `loops`, which has a size and two strides
/// for each dimension.
fn nest(
    indices: &mut Indices<'_, '_>,
    element: Type,
    [to, from]: [Value; 2],
    run: Option<Value>,
    loops: &[Value],
) {
    let ty = indices.ty;
    match (loops, run) {
        (&[size, to_stride, from_stride, ref inner @ ..], _) => {
            count_up(indices.builder, size, [], |builder, counter, []| {
                let mut indices = Indices { builder, ty };
                let pointers = [(to, to_stride), (from, from_stride)].map(|(pointer, stride)| {
                    let position = indices.mul(counter.into(), stride.into());
                    indices.advance(pointer, element, position)
                });
                nest(&mut indices, element, pointers, run, inner);
                []
            })
        }
        (_, Some(run)) => {
            let bytes = indices.bytes(element, run);
            move_bytes(indices.builder, to, from, bytes);
        }
        (_, None) => {
            // A memref of vectors can be a view of one of scalars.
            let builder = &mut *indices.builder;
            let alignment = (!element.is_number()).then_some(1);
            let value = llvm::LoadOp::build().addr(from).res(element).alignment(alignment);
            let value = value.insert(builder).res(builder);
            llvm::StoreOp::build().value(value).addr(to).alignment(alignment).insert(builder);
        }
    }
}

/// A function that calls itself for each index of the first dimension, with one dimension less.
fn copy_unranked(rewriter: &mut Rewriter<'_>, sides: &[Descriptor; 2]) -> Result {
    let (element, index, rank) = (sides[0].element, sides[0].index, sides[0].rank(rewriter));
    let [target, source] = sides.each_ref().map(|side| {
        let descriptor = InMemory::of(rewriter, side);
        let ([_, aligned], numbers) = (descriptor.pointers(rewriter), descriptor.numbers(rewriter));
        let offset = load(rewriter, numbers, index);
        let mut indices = side.indices(rewriter);
        let sizes = indices.advance(numbers, index, 1);
        [indices.advance(aligned, element, offset), sizes, indices.advance(sizes, index, rank)]
    });
    let arguments = [
        target[0],
        source[0],
        target[1],
        target[2],
        source[2],
        sides[0].indices(rewriter).value(rank),
    ];
    let purpose = format!("copy_unranked.{}", element.display(rewriter));
    call_procedure(rewriter, &purpose, &arguments, move |builder, itself, arguments| {
        let &[to, from, sizes, to_strides, from_strides, rank] = arguments else { return };
        let entry = builder.block().expect("xrcf bug: the builder is in no block");
        let [outer, last] = [(); 2].map(|()| builder.create_block(BlockPoint::After(entry), &[]));
        builder.set_point(InsertPoint::End(entry));
        let [zero, one] = [0, 1].map(|number| llvm::ConstantOp::int(builder, index, number));
        let is_last = icmp(builder, ICmpPredicate::Eq, rank, zero);
        llvm::CondBrOp::build()
            .condition(is_last)
            .true_dest(last)
            .false_dest(outer)
            .insert(builder);
        builder.set_point(InsertPoint::End(last));
        nest(&mut Indices { builder, ty: index }, element, [to, from], None, &[]);
        llvm::ReturnOp::build().insert(builder);
        builder.set_point(InsertPoint::End(outer));
        let lists = [sizes, to_strides, from_strides];
        let [size, to_stride, from_stride] = lists.map(|list| load(builder, list, index));
        let rest = lists.map(|list| Indices { builder, ty: index }.advance(list, index, one));
        let rank = llvm::SubOp::create(builder, (rank, one));
        count_up(builder, size, [to, from], |builder, _, [to, from]| {
            call(builder, Some(itself), &[to, from, rest[0], rest[1], rest[2], rank], None);
            [(to, to_stride), (from, from_stride)]
                .map(|it| Indices { builder, ty: index }.advance(it.0, element, it.1))
        });
    })
}
