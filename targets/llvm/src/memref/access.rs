//! Loads, stores and atomic updates.

use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_llvm::{self as llvm, AtomicBinOp, AtomicOrdering};
use xrcf_memref::{self as memref, AtomicRMWKind};

use super::allocation::inline_region;
use super::descriptor::Descriptor;
use crate::bfloat;
use crate::build::{apply, icmp, typed};
use crate::types::element_width;

pub(super) fn patterns(conversion: &mut Conversion) {
    conversion
        .add(load)
        .add(store)
        .add(prefetch)
        .add(atomic)
        .add(generic_atomic)
        .add(assume_alignment);
    conversion.add(|op: memref::DistinctObjectsOp, rewriter| {
        let sources = op.sources(rewriter).to_vec();
        rewriter.replace_op(*op, &sources);
    });
}

/// The element that `op` accesses: operand `at` is the memref, and the later ones are its indices.
fn address(rewriter: &mut Rewriter<'_>, op: Op, at: usize) -> Value {
    let (memref, indices) =
        (Descriptor::of_operand(rewriter, op, at), op.operands(rewriter)[at + 1..].to_vec());
    let address = memref.element_pointer(rewriter, &indices);
    // The access would be undefined outside the memref, and LLVM makes better loops if it knows.
    let is_new = |step: &llvm::GEPOp| step.is_unused(rewriter) && step.next(rewriter) == Some(op);
    if let Some(step) = address.defined_by::<llvm::GEPOp>(rewriter).filter(is_new) {
        step.set_no_wrap_flags(rewriter, llvm::GepFlags::INBOUNDS);
    }
    address
}

/// What an access to the memref at `operand` may count on, if that is less than its type suggests. A
/// memref of vectors can be a view of one of scalars.
fn least_alignment(rewriter: &Rewriter<'_>, operand: usize) -> Option<i64> {
    let element = rewriter.original_operand_type(operand).element_or_self(rewriter);
    let width = element.get::<VectorType>(rewriter)?.element.element_width(rewriter).unwrap_or(32);
    Some(if width.is_power_of_two() { (width / 8).clamp(1, 8).into() } else { 1 })
}

fn load(op: memref::LoadOp, rewriter: &mut Rewriter<'_>) {
    let (address, ty) = (address(rewriter, *op, 0), op.result(rewriter).ty(rewriter));
    let alignment = op.alignment(rewriter).or_else(|| least_alignment(rewriter, 0));
    let new = llvm::LoadOp::build().addr(address).res(ty).alignment(alignment);
    let new = new.nontemporal(op.nontemporal(rewriter)).insert(rewriter);
    rewriter.replace_op_with(*op, *new);
}

fn store(op: memref::StoreOp, rewriter: &mut Rewriter<'_>) {
    let (address, mut value) = (address(rewriter, *op, 1), op.value(rewriter));
    let original = rewriter.original_operand_type(0);
    // Its descriptor is on the stack, and may be read after that frame is gone.
    if original.is_unranked(rewriter) {
        let passing = super::calls::Passing::OnHeap { original, descriptor: value.ty(rewriter) };
        value = passing.send(rewriter, value)[0];
    }
    let new = llvm::StoreOp::build()
        .value(value)
        .addr(address)
        .alignment(op.alignment(rewriter).or_else(|| least_alignment(rewriter, 1)));
    new.nontemporal(op.nontemporal(rewriter)).insert(rewriter);
    rewriter.erase_op(*op);
}

fn prefetch(op: memref::PrefetchOp, rewriter: &mut Rewriter<'_>) {
    let (memref, indices) =
        (Descriptor::of_operand(rewriter, *op, 0), op.indices(rewriter).to_vec());
    let address = memref.element_pointer(rewriter, &indices);
    let hints = (
        i32::from(op.is_write(rewriter)),
        op.locality_hint(rewriter),
        i32::from(op.is_data_cache(rewriter)),
    );
    llvm::PrefetchOp::build()
        .addr(address)
        .rw(hints.0)
        .hint(hints.1)
        .cache(hints.2)
        .insert(rewriter);
    rewriter.erase_op(*op);
}

fn assume_alignment(op: memref::AssumeAlignmentOp, rewriter: &mut Rewriter<'_>) {
    let memref = Descriptor::of_operand(rewriter, *op, 0);
    let first = memref.element_pointer(rewriter, &[]);
    let address = typed::<llvm::PtrToIntOp>(rewriter, &[first], memref.index);
    let [mask, zero] =
        [i64::from(op.alignment(rewriter)) - 1, 0].map(|it| memref.indices(rewriter).value(it));
    let rest = apply::<llvm::AndOp>(rewriter, &[address, mask]);
    let is_aligned = icmp(rewriter, llvm::ICmpPredicate::Eq, rest, zero);
    llvm::AssumeOp::build().cond(is_aligned).insert(rewriter);
    rewriter.replace_op(*op, &[memref.value]);
}

/// The integer type as wide as the result of `op`, if LLVM can update one atomically.
fn atomic_bits(rewriter: &Rewriter<'_>, op: Op) -> Result<Type> {
    let width = element_width(rewriter, op.result(rewriter, 0).ty(rewriter));
    ensure!(
        width >= 8 && width.is_power_of_two(),
        op,
        rewriter,
        "LLVM cannot update {width} bits atomically"
    );
    Ok(Type::int(width))
}

fn atomic(op: memref::AtomicRMWOp, rewriter: &mut Rewriter<'_>) -> Result {
    use AtomicRMWKind::*;
    atomic_bits(rewriter, *op)?;
    let (kind, value) = (op.kind(rewriter), op.value(rewriter));
    let element = rewriter.original_result_type(0);
    let is_native = element == value.ty(rewriter) || kind == Assign;
    ensure!(is_native, op, rewriter, "LLVM cannot compute with '{}'", element.display(rewriter));
    let operation = match kind {
        AddF if value.ty(rewriter) != Type::BF16 => AtomicBinOp::FAdd,
        AddI => AtomicBinOp::Add,
        AndI => AtomicBinOp::And,
        Assign => AtomicBinOp::Xchg,
        MaxS => AtomicBinOp::Max,
        MaxU => AtomicBinOp::UMax,
        MinS => AtomicBinOp::Min,
        MinU => AtomicBinOp::UMin,
        OrI => AtomicBinOp::Or,
        XOrI => AtomicBinOp::Xor,
        _ => {
            return exchange_loop(rewriter, *op, 1, |rewriter, old| {
                let new = kind.combine(rewriter, old, value);
                let narrow = new.defining_op(rewriter).filter(|&op| bfloat::computes(rewriter, op));
                narrow.into_iter().for_each(|op| bfloat::widen(rewriter, op));
                // Widening leaves a cast back as the only user.
                let cast = narrow.and_then(|_| new.users(rewriter).next());
                Ok(cast.map_or(new, |cast| cast.result(rewriter, 0)))
            });
        }
    };
    let address = address(rewriter, *op, 1);
    let new = llvm::AtomicRMWOp::build().bin_op(operation).ptr(address).val(value);
    let new = new.ordering(AtomicOrdering::AcqRel).insert(rewriter);
    rewriter.replace_op_with(*op, *new);
    Ok(())
}

fn generic_atomic(op: memref::GenericAtomicRMWOp, rewriter: &mut Rewriter<'_>) -> Result {
    exchange_loop(rewriter, *op, 0, |rewriter, old| Ok(inline_region(rewriter, *op, &[old])?[0]))
}

/// Replaces `op` by a loop that stores what `update` makes of an element, once no other thread has
/// changed that meanwhile. Operand `at` is the memref.
fn exchange_loop(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    at: usize,
    update: impl FnOnce(&mut Rewriter<'_>, Value) -> Result<Value>,
) -> Result {
    let (bits, ty) = (atomic_bits(rewriter, op)?, op.result(rewriter, 0).ty(rewriter));
    let is_structured = op
        .parent(rewriter)
        .is_some_and(|it| it.info(rewriter).dialect() == Some(xrcf_scf::Scf::info()));
    ensure!(
        !is_structured,
        op,
        rewriter,
        "becomes a loop of blocks, so run `convert-scf-to-cf` first"
    );
    let bitcast = |builder: &mut Builder<'_>, value: Value, to: Type| {
        if ty == bits { value } else { typed::<llvm::BitcastOp>(builder, &[value], to) }
    };
    let address = address(rewriter, op, at);
    let first = llvm::LoadOp::build().addr(address).res(bits).ordering(AtomicOrdering::Monotonic);
    let first = first
        .alignment(i64::from(element_width(rewriter, bits) / 8))
        .insert(rewriter)
        .res(rewriter);
    let (before, location) =
        (op.block(rewriter).expect("xrcf bug: a pattern got a detached op"), op.location(rewriter));
    let head = before.split_before(rewriter, op);
    let expected = head.add_argument(rewriter, bits, location);
    llvm::BrOp::build()
        .dest(head)
        .dest_operands([first])
        .insert(&mut rewriter.at(InsertPoint::End(before)));
    rewriter.set_point(InsertPoint::Before(op));
    let old = bitcast(rewriter, expected, ty);
    let new = update(rewriter, old)?;
    let new = bitcast(rewriter, new, bits);
    let exchange = llvm::AtomicCmpXchgOp::build().ptr(address).cmp(expected).val(new);
    let exchange = exchange
        .success_ordering(AtomicOrdering::AcqRel)
        .failure_ordering(AtomicOrdering::Monotonic);
    let outcome = exchange.insert(rewriter).res(rewriter);
    let [found, is_done] = [0, 1].map(|at| llvm::ExtractValueOp::create(rewriter, (outcome, [at])));
    let last = op.block(rewriter).unwrap_or(head);
    let rest = last.split_before(rewriter, op);
    let branch = llvm::CondBrOp::build().condition(is_done).true_dest(rest).false_dest(head);
    branch.false_operands([found]).insert(&mut rewriter.at(InsertPoint::End(last)));
    rewriter.replace_op(op, &[old]);
    Ok(())
}
