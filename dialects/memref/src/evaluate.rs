//! What the ops do in the interpreter.
//!
//! A view may reach outside its source; it is an access there that is undefined.

use std::collections::HashSet;

use xrcf_core::attrs::StridedLayoutAttr;
use xrcf_core::evaluate::{Evaluate, Evaluator, Machine, MemRef, Storage, Trap, Val};
use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_core::types::{DYNAMIC, MemRefType};

use crate::layout::span;
use crate::ops::*;

/// A new memref of type `ty` in the interpreter. `symbols` are the offset and the strides that its
/// layout leaves open; those that are missing are as if it had none.
pub fn allocate_at_run_time(
    machine: &mut Machine<'_>,
    storage: Storage,
    ty: Type,
    sizes: &[i64],
    symbols: &[i64],
) -> Result<MemRef, Trap> {
    let (ir, element) = (machine.ir(), ty.element_or_self(machine));
    let layout = ty.get::<MemRefType>(ir).and_then(|ty| ty.layout?.get::<StridedLayoutAttr>(ir));
    // Nothing can tell where the elements of another layout are.
    let Some(layout) = layout.filter(|_| sizes.iter().all(|size| *size >= 0)) else {
        return machine.allocate(storage, element, sizes);
    };
    let mut symbols = symbols.iter().copied();
    let mut known =
        |number, plain| if number == DYNAMIC { symbols.next().unwrap_or(plain) } else { number };
    let offset = known(layout.offset, 0);
    let plain =
        |dim: usize| sizes[dim + 1..].iter().fold(1_i64, |all, size| all.saturating_mul(*size));
    let strides: Vec<_> =
        layout.strides.iter().enumerate().map(|(dim, &it)| known(it, plain(dim))).collect();
    let reach =
        sizes.iter().zip(&strides).map(|(size, stride)| (size - 1).saturating_mul(*stride).max(0));
    let count = reach.fold(offset.max(0).saturating_add(1), i64::saturating_add);
    let mut memref = machine.allocate(storage, element, &[count])?;
    (memref.offset, memref.sizes, memref.strides) = (offset, sizes.to_vec(), strides);
    Ok(memref)
}

/// What `memref.copy` does in the interpreter.
pub fn copy_at_run_time(machine: &mut Machine<'_>, from: &MemRef, to: &MemRef) -> Result<(), Trap> {
    if from.sizes != to.sizes {
        return Err(Trap::undefined(format_args!(
            "copies the shape {:?} to {:?}",
            from.sizes, to.sizes
        )));
    }
    if from.buffer == to.buffer && from != to {
        check_apart(machine, from, to)?;
    }
    machine.for_each_index(&from.sizes, |machine, index| machine.memory().copy(from, to, index))
}

/// Fails if a copy writes an element that it reads for another place.
fn check_apart(machine: &mut Machine<'_>, from: &MemRef, to: &MemRef) -> Result<(), Trap> {
    let size = machine.memory().size_of(from.element) as i64;
    let byte = |view: &MemRef, index: &[i64]| {
        view.base.wrapping_add(view.position(index).wrapping_mul(size))
    };
    let (mut read, mut written) = (HashSet::new(), Vec::new());
    machine.for_each_index(&from.sizes, |_, index| {
        let [source, target] = [from, to].map(|view| byte(view, index));
        read.insert(source);
        written.extend((source != target).then_some(target));
        Ok(())
    })?;
    match written.iter().any(|target| read.contains(target)) {
        true => Err(Trap::undefined("copies between memrefs that overlap")),
        false => Ok(()),
    }
}

/// What a DMA does in the interpreter, where it is done at once. `places` are the source and the
/// target with their indices, and `numbers` the count, with the stride and the elements at each if it
/// has those. The stride is that of the place in the lower memory space, or else of the source.
pub fn transfer_at_run_time(
    machine: &mut Machine<'_>,
    places: [(Value, &[i64]); 2],
    numbers: &[i64],
) -> Result<(), Trap> {
    let ir = machine.ir();
    let space = |place: Value| place.ty(ir).get::<MemRefType>(ir)?.memory_space?.as_i64(ir);
    let strided = usize::from(space(places[1].0) < space(places[0].0));
    let (stride, each) = if let [_, stride, each] = *numbers { (stride, each) } else { (1, 1) };
    if each <= 0 {
        return Err(Trap::undefined(format_args!("copies {each} elements at each stride")));
    }
    let mut ends = Vec::new();
    for (memref, index) in places {
        let memref = machine.memref(memref)?;
        ends.push((memref.with_shape([]), memref.position(index)));
    }
    machine.for_each_index(&numbers[..1], |machine, at| {
        for (side, (element, start)) in ends.iter_mut().enumerate() {
            let spread = (at[0] / each).wrapping_mul(stride).wrapping_add(at[0] % each);
            element.offset = start.wrapping_add(if side == strided { spread } else { at[0] });
        }
        machine.memory().copy(&ends[0].0, &ends[1].0, &[])
    })
}

/// For an op whose result is its first operand, changed by `change`.
fn view<'a>(
    ir: &'a Ir,
    op: Op,
    change: impl Fn(&mut Machine<'_>, &mut MemRef) -> Result<(), Trap> + Send + Sync + 'a,
) -> Evaluator<'a> {
    // What may be moved out of a loop that never runs must not stop at poison.
    let passes_poison = op.is_speculatable(ir);
    Evaluator::at_run_time(op.result(ir, 0), move |machine| {
        let has_poison =
            passes_poison && op.operands(ir).iter().any(|&it| machine.get(it).is_poison());
        let source = machine.get(op.operand(ir, 0)).as_memref().filter(|_| !has_poison);
        let Some(mut memref) = source.cloned() else {
            return Ok(Val::Poison);
        };
        change(machine, &mut memref)?;
        Ok(memref.into())
    })
}

#[for_ops(AllocOp, AllocaOp)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let storage = if self.is::<AllocOp>(ir) { Storage::Heap } else { Storage::Stack };
        let ty = self.memref(ir).ty(ir);
        Evaluator::at_run_time(self.memref(ir), move |machine| {
            let (sizes, symbols) =
                (machine.sizes(ty, self.dynamic_sizes(ir))?, machine.indices(self.symbols(ir))?);
            allocate_at_run_time(machine, storage, ty, &sizes, &symbols)
        })
    }
}

impl Evaluate for ReallocOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let old = machine.memref(self.source(ir))?;
            let sizes = machine.sizes(self.result(ir).ty(ir), self.dynamic_size(ir).as_slice())?;
            let (new, kept) =
                (machine.allocate(Storage::Heap, old.element, &sizes)?, sizes[0].min(old.sizes[0]));
            copy_at_run_time(machine, &old.with_shape([kept]), &new.with_shape([kept]))?;
            machine.memory().free(old.buffer).map(|()| new)
        })
    }
}

impl Evaluate for DeallocOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::new(move |machine| {
            let buffer = machine.memref(self.memref(ir))?.buffer;
            machine.memory().free(buffer)
        })
    }
}

impl Evaluate for AllocaScopeOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::new(move |machine| {
            let mut values = Vec::new();
            machine.stack_scope(|machine| machine.run(self.body(ir), &mut values))?;
            machine.set_all(self.results(ir), values);
            Ok(())
        })
    }
}

impl Evaluate for GetGlobalOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let global = GlobalOp::from_op_unchecked(machine.symbol(self.global_name(ir))?);
            machine.once(*global, |machine| define(machine, global, self.result(ir).ty(ir)))
        })
    }
}

fn define(machine: &mut Machine<'_>, global: GlobalOp, ty: Type) -> Result<Val, Trap> {
    let (ir, sizes) = (machine.ir(), machine.sizes(ty, &[])?);
    if global.initial_value(ir).is_none() {
        return Err(Trap::unsupported("names a global that the module only declares"));
    }
    let memref = allocate_at_run_time(machine, Storage::Global, ty, &sizes, &[])?;
    // A splat need not be written out.
    let splat = global.elements(ir).and_then(|all| {
        all.as_splat_int(ir).map(Val::from).or_else(|| all.as_splat_float(ir).map(Val::from))
    });
    let elements = match splat {
        None => global.elements(ir).map(|all| machine.constant(all, ty)).transpose()?,
        splat => splat,
    };
    machine.for_each_index(&sizes, |machine, index| {
        // A global that has no value is zero in any object file.
        let zero = || Ok(Val::zero(memref.element));
        let element = elements.as_ref().map_or_else(zero, |all| machine.read(all, index))?;
        machine.memory().store(&memref, index, &element)
    })?;
    if global.is_constant(ir) {
        machine.memory().make_constant(memref.buffer)?;
    }
    Ok(memref.into())
}

impl Evaluate for LoadOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (memref, indices) = (self.memref(ir), self.indices(ir));
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (memref, index) = (machine.memref(memref)?, machine.indices(indices)?);
            machine.memory().load(&memref, &index)
        })
    }
}

impl Evaluate for StoreOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (value, memref, indices) = (self.value(ir), self.memref(ir), self.indices(ir));
        Evaluator::new(move |machine| {
            let (memref, index, value) =
                (machine.memref(memref)?, machine.indices(indices)?, machine.take(value));
            machine.memory().store(&memref, &index, &value)
        })
    }
}

impl Evaluate for CopyOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::new(move |machine| {
            let (from, to) = (machine.memref(self.source(ir))?, machine.memref(self.target(ir))?);
            copy_at_run_time(machine, &from, &to)
        })
    }
}

#[for_ops(PrefetchOp, DmaWaitOp)]
impl Evaluate for _ {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::new(|_| Ok(()))
    }
}

impl Evaluate for DmaStartOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let transfer = self.transfer(ir).expect("misused API: the transfer does not verify");
        let ([source, target, _], numbers) =
            (transfer.places, [&[transfer.count], transfer.strides].concat());
        Evaluator::new(move |machine| {
            let (from, to, numbers) = (
                machine.indices(source.1)?,
                machine.indices(target.1)?,
                machine.indices(&numbers)?,
            );
            transfer_at_run_time(machine, [(source.0, &from), (target.0, &to)], &numbers)
        })
    }
}

impl AtomicRMWKind {
    /// What the op that [`combine`](Self::combine) inserts gives.
    pub fn evaluate(self, old: &Val, new: &Val) -> Val {
        match (self, old, new) {
            (Self::Assign, ..) => new.clone(),
            (_, Val::Int(a), Val::Int(b)) => Val::Int(match self {
                Self::AddI => a.wrapping_add(b),
                Self::MulI => a.wrapping_mul(b),
                Self::AndI => a & b,
                Self::OrI => a | b,
                Self::XOrI => a ^ b,
                Self::MaxS => a.smax(b),
                Self::MaxU => a.umax(b),
                Self::MinS => a.smin(b),
                _ => a.umin(b),
            }),
            (_, &Val::Float(a), &Val::Float(b)) => Val::Float(match self {
                Self::AddF => a + b,
                Self::MulF => a * b,
                Self::MaximumF => a.maximum(b),
                Self::MinimumF => a.minimum(b),
                Self::MaxNumF => a.max_num(b),
                _ => a.min_num(b),
            }),
            _ => Val::Poison,
        }
    }
}

impl Evaluate for AtomicRMWOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (memref, index) =
                (machine.memref(self.memref(ir))?, machine.indices(self.indices(ir))?);
            let old = match self.kind(ir) {
                AtomicRMWKind::Assign => machine.memory().peek(&memref, &index)?,
                _ => machine.memory().load(&memref, &index)?,
            };
            let new = self.kind(ir).evaluate(&old, machine.get(self.value(ir)));
            machine.memory().store(&memref, &index, &new).map(|()| old)
        })
    }
}

impl Evaluate for GenericAtomicRMWOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (memref, index) =
                (machine.memref(self.memref(ir))?, machine.indices(self.indices(ir))?);
            let old = machine.memory().load(&memref, &index)?;
            let mut values = vec![old.clone()];
            machine.run(self.body(ir), &mut values)?;
            machine.memory().store(&memref, &index, &values[0]).map(|()| old)
        })
    }
}

impl Evaluate for CastOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let ty = self.dest(ir).ty(ir);
        let layout = ty.get::<MemRefType>(ir).and_then(|ty| ty.strided_layout(ir));
        view(ir, *self, move |_, memref| {
            let agrees = |wanted: i64, found: i64| wanted == DYNAMIC || wanted == found;
            let has_shape = ty
                .shape(ir)
                .is_none_or(|shape| xrcf_core::shapes::shapes_agree(shape, &memref.sizes));
            // The stride of a dimension with one element, and all of an empty memref's layout, mean nothing.
            let has_layout =
                layout.as_ref().filter(|_| !memref.sizes.contains(&0)).is_none_or(|layout| {
                    let mut strides = layout.strides.iter().zip(&memref.strides).zip(&memref.sizes);
                    agrees(layout.offset, memref.offset)
                        && strides
                            .all(|((wanted, found), size)| *size == 1 || agrees(*wanted, *found))
                });
            let MemRef { sizes, strides, offset, .. } = memref;
            let found = format_args!("sizes {sizes:?}, strides {strides:?} and offset {offset}");
            match has_shape && has_layout {
                true => Ok(()),
                false => Err(Trap::undefined(format_args!(
                    "casts a memref of {found} to '{}'",
                    ty.display(ir)
                ))),
            }
        })
    }
}

#[for_ops(MemorySpaceCastOp, AssumeAlignmentOp, DistinctObjectsOp)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let op: Op = *self;
        let pass_on = Evaluator::new(move |machine| {
            let values: Vec<_> =
                op.operands(ir).iter().map(|&operand| machine.take(operand)).collect();
            machine.set_all(op.results(ir), values);
            Ok(())
        });
        pass_on.without_folding()
    }
}

/// The offsets, the sizes and the strides of a slice.
fn numbers(
    machine: &Machine<'_>,
    lists: &[(Vec<Value>, Vec<i64>); 3],
) -> Result<[Vec<i64>; 3], Trap> {
    let [offsets, sizes, strides] =
        lists.each_ref().map(|(values, statics)| machine.mixed(statics, values));
    Ok([offsets?, sizes?, strides?])
}

impl Evaluate for SubViewOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (lists, dropped) = (self.slice(ir).split(), self.dropped_dims(ir));
        let is_dense = crate::ops::type_of(ir, self.result(ir)).layout.is_none();
        view(ir, *self, move |machine, memref| {
            let [offsets, sizes, steps] = numbers(machine, &lists)?;
            let strides: Vec<_> =
                steps.iter().zip(&memref.strides).map(|(a, b)| a.wrapping_mul(*b)).collect();
            memref.offset = memref.position(&offsets);
            (memref.sizes, memref.strides) = (kept(&sizes, &dropped), kept(&strides, &dropped));
            let mut inner = 1_i64;
            let has_gaps =
                memref.sizes.iter().zip(&memref.strides).rev().any(|(&size, &stride)| {
                    let is_apart = stride != inner && size != 1;
                    inner = inner.wrapping_mul(size);
                    is_apart
                });
            if is_dense && has_gaps && !memref.sizes.contains(&0) {
                return Err(Trap::undefined("makes a view with gaps, but its type has no layout"));
            }
            Ok(())
        })
    }
}

impl Evaluate for ReinterpretCastOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let lists = self.slice(ir).split();
        view(ir, *self, move |machine, memref| {
            let [offsets, sizes, strides] = numbers(machine, &lists)?;
            (memref.offset, memref.sizes, memref.strides) = (offsets[0], sizes, strides);
            Ok(())
        })
    }
}

impl Evaluate for TransposeOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let order = self.permutation(ir).dim_positions().unwrap_or_default();
        view(ir, *self, move |_, memref| {
            for list in [&mut memref.sizes, &mut memref.strides] {
                *list = order.iter().map(|&dim| list[dim]).collect();
            }
            Ok(())
        })
    }
}

impl Evaluate for ViewOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let ty = self.result(ir).ty(ir);
        view(ir, *self, move |machine, memref| {
            let start = memref.position(&[machine.index(self.byte_shift(ir))?]);
            *memref = memref.with_shape(machine.sizes(ty, self.sizes(ir))?);
            (memref.base, memref.offset) = (memref.base.wrapping_add(start), 0);
            memref.element = ty.element_or_self(ir);
            Ok(())
        })
    }
}

fn product(sizes: &[i64]) -> i64 {
    sizes.iter().fold(1, |all, size| all.saturating_mul(*size))
}

fn expect_count(from: &[i64], to: &[i64]) -> Result<(), Trap> {
    let fits = product(from) == product(to) && to.iter().all(|size| *size >= 0);
    fits.then_some(()).ok_or_else(|| Trap::undefined(format_args!("reshapes {from:?} to {to:?}")))
}

impl Evaluate for ExpandShapeOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (groups, statics) = (self.reassociation(ir), self.static_output_shape(ir));
        view(ir, *self, move |machine, memref| {
            let sizes = machine.mixed(&statics, self.output_shape(ir))?;
            let mut strides = vec![1; sizes.len()];
            for (dim, group) in groups.iter().map(|group| span(group)).enumerate() {
                expect_count(&memref.sizes[dim..=dim], &sizes[group.clone()])?;
                group.rev().fold(memref.strides[dim], |stride, at| {
                    strides[at] = stride;
                    stride.wrapping_mul(sizes[at])
                });
            }
            (memref.sizes, memref.strides) = (sizes, strides);
            Ok(())
        })
    }
}

impl Evaluate for CollapseShapeOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let groups = self.reassociation(ir);
        view(ir, *self, move |_, memref| {
            let (mut sizes, mut strides) = (Vec::new(), Vec::new());
            for group in groups.iter().map(|group| span(group)) {
                let long: Vec<_> = group.clone().filter(|&dim| memref.sizes[dim] != 1).collect();
                let follows = |pair: &[usize]| {
                    memref.strides[pair[0]]
                        == memref.strides[pair[1]].wrapping_mul(memref.sizes[pair[1]])
                };
                if !long.windows(2).all(follows) && !memref.sizes.contains(&0) {
                    return Err(Trap::undefined("joins dimensions that have gaps between them"));
                }
                strides.push(memref.strides[long.last().copied().unwrap_or(group.end - 1)]);
                sizes.push(product(&memref.sizes[group]));
            }
            (memref.sizes, memref.strides) = (sizes, strides);
            Ok(())
        })
    }
}

impl Evaluate for ReshapeOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        view(ir, *self, move |machine, memref| {
            let (list, mut sizes) = (machine.memref(self.shape(ir))?, Vec::new());
            machine.for_each_index(&list.sizes, |machine, index| {
                let size = machine.memory().load(&list, index)?.as_i64();
                size.map(|size| sizes.push(size))
                    .ok_or_else(|| Trap::undefined("depends on poison"))
            })?;
            expect_count(&memref.sizes, &sizes)?;
            *memref = memref.with_shape(sizes);
            match Val::from(memref.clone()).fits(ir, self.result(ir).ty(ir)) {
                true => Ok(()),
                false => Err(Trap::undefined(format_args!(
                    "gives the shape {:?}, unlike its type",
                    memref.sizes
                ))),
            }
        })
    }
}

impl Evaluate for DimOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (memref, dim) = (machine.memref(self.source(ir))?, machine.index(self.index(ir))?);
            let size = usize::try_from(dim).ok().and_then(|dim| memref.sizes.get(dim));
            size.copied().ok_or_else(|| {
                Trap::undefined(format_args!("asks for dimension {dim} of {:?}", memref.sizes))
            })
        })
    }
}

impl Evaluate for RankOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            Ok(machine.get(self.memref(ir)).as_memref().map(|memref| memref.sizes.len() as i64))
        })
    }
}

impl Evaluate for ExtractAlignedPointerAsIndexOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            Ok(machine.get(self.source(ir)).as_memref().map(MemRef::address))
        })
    }
}

impl Evaluate for ExtractStridedMetadataOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let results = self.results(ir);
        let extract = Evaluator::new(move |machine| {
            let Some(memref) = machine.get(self.source(ir)).as_memref().cloned() else {
                machine.set_all(results, std::iter::repeat(Val::Poison));
                return Ok(());
            };
            let mut base = memref.with_shape([]);
            base.offset = 0;
            machine.set(results[0], base);
            machine.set_all(
                &results[1..],
                [memref.offset].into_iter().chain(memref.sizes).chain(memref.strides),
            );
            Ok(())
        });
        extract.without_folding()
    }
}
