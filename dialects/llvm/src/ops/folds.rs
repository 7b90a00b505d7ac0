//! The simplifications that are cheap and clean up after a lowering. LLVM does the rest.

use xrcf_core::prelude::*;

use crate::*;

/// How many `insertvalue`s an `extractvalue` looks through, so that folding all takes linear time.
const MOST_INSERTIONS: usize = 64;

/// A wider number that folding has filled with bits could be too long for the parser.
const WIDEST_GROWN: u32 = 1 << 16;

rewrites! {
    fn add_patterns;

    // Where a flag makes the result poison, any value will do in its place.
    fold add: AddOp { lhs: const a: Int, rhs: const b: Int } => const a.wrapping_add(b);
    fold subtract: SubOp { lhs: const a: Int, rhs: const b: Int } => const a.wrapping_sub(b);
    fold multiply: MulOp { lhs: const a: Int, rhs: const b: Int } if a.width() <= WIDEST_GROWN
        => const a.wrapping_mul(b);
    fold and: AndOp { lhs: const a: Int, rhs: const b: Int } => const &a & &b;
    fold or: OrOp { lhs: const a: Int, rhs: const b: Int } => const &a | &b;
    fold xor: XOrOp { lhs: const a: Int, rhs: const b: Int } => const &a ^ &b;
    fold shift_left: ShlOp { lhs: const a: Int, rhs: const b: Int } if a.width() <= WIDEST_GROWN
        => const a.shl(b.shift_amount()?);
    fold shift_right: LShrOp { lhs: const a: Int, rhs: const b: Int } if a.width() <= WIDEST_GROWN
        => const a.lshr(b.shift_amount()?);
    fold shift_signed: AShrOp { lhs: const a: Int, rhs: const b: Int } => const a.ashr(b.shift_amount()?);
    fold by_zero: AddOp | SubOp | OrOp | XOrOp | ShlOp | LShrOp | AShrOp { lhs: x, rhs: const 0 } => x;

    fold zero_extend: op @ ZExtOp { arg: const a: Int } if a.width() <= WIDEST_GROWN
        => const a.zext(width(ir, op.res(ir))?);
    fold sign_extend: op @ SExtOp { arg: const a: Int } => const a.sext(width(ir, op.res(ir))?);
    fold truncate: op @ TruncOp { arg: const a: Int }
        => const a.trunc(width(ir, op.res(ir)).filter(|width| *width <= a.width())?);

    // These two apply only where the types at both ends are the same.
    fold cast_to_itself: BitcastOp | AddrSpaceCastOp { arg } => arg;
    fold cast_back: BitcastOp | AddrSpaceCastOp { arg: Self { arg } } => arg;

    fold compare: ICmpOp { predicate, lhs: const a: Int, rhs: const b: Int }
        => const predicate.holds(&a, &b);
    /// A value compares with itself as any other does.
    fold compare_itself: ICmpOp { predicate, lhs: x, rhs: x }
        => const predicate.holds(&Int::zero(1), &Int::zero(1));
    fold choose_first: SelectOp { condition: const true, true_value } => true_value;
    fold choose_second: SelectOp { condition: const false, false_value } => false_value;

    join_bitcasts: op @ BitcastOp { arg: BitcastOp { arg } }
        => BitcastOp { arg: arg, res: op.res(ir).ty(ir) };
}

fn width(ir: &Ir, value: Value) -> Option<u32> {
    value.ty(ir).element_or_self(ir).int_width()
}

impl Canonicalize for Llvm {
    fn patterns(patterns: &mut PatternSet) {
        add_patterns(patterns);
        patterns.add(absorb_constant_indices);
    }
}

impl Fold for GEPOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let base = self.base(folder);
        let is_zero = |index: &GepIndex| *index == GepIndex::Constant(0);
        let is_base = base.ty(folder) == self.res(folder).ty(folder)
            && self.dynamic_indices(folder).is_empty()
            && self.indices(folder).iter().all(is_zero);
        is_base.then(|| base.into())
    }
}

fn absorb_constant_indices(op: GEPOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let absorbed = |index: &GepIndex| {
        let GepIndex::Dynamic(value) = *index else { return *index };
        let constant = value.constant(rewriter).and_then(|attr| attr.as_int(rewriter)?.to_i64());
        // MLIR keeps 29 bits of a constant index.
        let small = constant.filter(|index| (-1 << 28..1 << 28).contains(index));
        small.map_or(*index, |index| GepIndex::Constant(index as i32))
    };
    let old = op.indices(rewriter);
    let new: Vec<GepIndex> = old.iter().map(absorbed).collect();
    (new != old).then(|| op.set_indices(rewriter, new))
}

impl Fold for ExtractValueOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (mut container, position) = (self.container(folder), self.position(folder));
        let mut position = position.as_slice();
        for _ in 0..MOST_INSERTIONS {
            if position.is_empty() {
                return Some(container.into());
            }
            let Some(insertion) = container.defined_by::<InsertValueOp>(folder) else { break };
            let written = insertion.position(folder);
            if let Some(rest) = position.strip_prefix(written.as_slice()) {
                (container, position) = (insertion.value(folder), rest);
            } else if written.starts_with(position) {
                return None;
            } else {
                container = insertion.container(folder);
            }
        }
        let member =
            position.iter().try_fold(
                folder.constant(container)?,
                |whole, index| match is_uniform(folder, whole) {
                    true => Some(whole),
                    false => whole.as_array(folder)?.get(usize::try_from(*index).ok()?).copied(),
                },
            )?;
        let fits = member.ty(folder) == Some(self.res(folder).ty(folder));
        (fits || is_uniform(folder, member)).then(|| member.into())
    }
}

/// Whether each member of this constant is the same attribute as the whole.
fn is_uniform(cx: &Context, constant: Attribute) -> bool {
    constant.is::<ZeroAttr>(cx) || constant.is::<UndefAttr>(cx) || constant.is::<PoisonAttr>(cx)
}
