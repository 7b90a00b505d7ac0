//! Creating constant ops, and keeping one of each at the top of a function.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{FoldHook, FoldResult, Folded, Folder};
use crate::context::{Attribute, DialectInfo, Extension, OpInfo, Type};
use crate::define::access::field_range;
use crate::define::hooks::Probe;
use crate::define::schema::{Arity, OpSchema, Side};
use crate::ir::{Block, Builder, InsertPoint, Ir, List, Op, OpSet, Region, RegionMap, Value};

/// Lets a dialect turn the constants that its ops [fold](super::Fold) to into ops.
///
/// `#[dialect]` notices the implementation by itself. A dialect without one borrows that of the
/// first registered dialect that can make the constant.
pub trait MaterializeConstant {
    /// Creates one constant op that gives `value` as a `ty`, or else creates nothing.
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value>;
}

/// The extension of a dialect that implements [`MaterializeConstant`].
#[derive(Clone, Copy, Debug)]
pub struct ConstantHook(pub fn(&mut Builder<'_>, Attribute, Type) -> Option<Value>);

#[allow(missing_docs)]
impl<D: MaterializeConstant> Probe<D> {
    pub const CONSTANTS: Extension = Extension::new(&ConstantHook(D::materialize));
}

impl Builder<'_> {
    /// Creates the constant op that `dialect` uses for `value` as a `ty`.
    pub fn materialize(
        &mut self,
        dialect: Option<&'static DialectInfo>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        if let Some(hook) = dialect.and_then(|dialect| self.extension::<ConstantHook>(dialect)) {
            return hook.0(self, value, ty);
        }
        self.materialize_in_any_dialect(value, ty)
    }

    /// Creates the constant op of the first registered dialect that has one for `value` as a `ty`.
    pub(super) fn materialize_in_any_dialect(
        &mut self,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let cx = self.cx().clone();
        let mut hooks =
            cx.registry().dialects().filter_map(|dialect| cx.extension::<ConstantHook>(dialect));
        hooks.find_map(|hook| hook.0(self, value, ty))
    }

    /// Folds `op` and replaces it by the outcome, creating constants just before it. Returns what
    /// now stands for its results, whether it folded or not.
    pub fn fold(&mut self, op: Op) -> List<Value> {
        move_constants_right(self, op);
        let hook = self
            .extension::<FoldHook>(op.info(self))
            .filter(|_| !op.info(self).flags().is_constant());
        let folded = loop {
            match hook.and_then(|hook| Folder::new(self).run(hook, op)) {
                Some(folded) if folded.apply_in_place(self, op) => {}
                other => break other,
            }
        };
        match folded.and_then(|folded| values_of(self, op, &folded)) {
            Some(values) => {
                self.replace_op(op, &values);
                values
            }
            None => op.results(self).into(),
        }
    }
}

/// Moves the constant operands of a commutative `op` behind the others, so that folds and patterns
/// need look for them on one side only.
#[inline]
pub(super) fn move_constants_right(ir: &mut Ir, op: Op) {
    let view = op.view(ir);
    let is_constant =
        |value: &Value| view.definer_of(*value).is_some_and(|op| op.info().flags().is_constant());
    if !view.info().flags().is_commutative() || view.operands().is_sorted_by_key(is_constant) {
        return;
    }
    // An optional operand, such as a mask, has a role of its own.
    let fields = view.info().extension::<OpSchema>().map_or(&[][..], |it| it.operands.fields);
    let optional = fields.iter().position(|field| field.arity == Arity::Optional);
    let end = optional.map(|field| field_range(ir, op, Side::Operands, field).start);
    let (commuting, rest) = view.operands().split_at(end.unwrap_or(view.operands().len()));
    let mut operands = List::new();
    for wanted in [false, true] {
        operands.extend(commuting.iter().copied().filter(|it| is_constant(it) == wanted));
    }
    operands.extend(rest.iter().copied());
    if *operands != *view.operands() {
        op.set_operands(ir, &operands);
    }
}

/// The values that `op` folded to, with its constants created before it. If one cannot be, none is.
pub(super) fn values_of(ir: &mut Ir, op: Op, folded: &Folded) -> Option<List<Value>> {
    let mut builder = Builder::before(ir, op);
    let mut values = SmallVec::new();
    for (index, &result) in folded.iter().enumerate() {
        let ty = op.result(&builder, index).ty(&builder);
        let value = match result {
            FoldResult::Value(value) => Some(value),
            FoldResult::Constant(constant) => {
                builder.materialize(op.info(&builder).dialect(), constant, ty)
            }
        };
        let Some(value) = value else { break };
        assert!(
            value.ty(&builder) == ty,
            "misused API: '{}' folded to a value of another type",
            op.name(&builder)
        );
        values.push(value);
    }
    if values.len() == folded.len() {
        return Some(List(values));
    }
    for (value, result) in values.into_iter().zip(folded.iter()) {
        if let (FoldResult::Constant(_), Some(created)) = (result, value.defining_op(ir)) {
            created.erase(ir);
        }
    }
    None
}

/// The constants that have been hoisted to the entry blocks inside one isolated op.
#[derive(Default, Debug)]
pub(crate) struct ConstantPool {
    by_value: HashMap<(Block, &'static OpInfo, Attribute, Type), Op>,
    members: OpSet,
    /// Whether other ops have been put among the members, which otherwise start their blocks.
    is_interleaved: bool,
    /// For a region, the outermost one that its constants may move to.
    homes: RegionMap<Region>,
}

impl ConstantPool {
    pub(crate) fn clear(&mut self) {
        // Clearing takes time for the capacity, which one large function would leave huge.
        self.by_value.shrink_to(self.by_value.len());
        self.by_value.clear();
        self.members.clear();
        self.homes.clear();
        self.is_interleaved = false;
    }

    /// Has to be told of each op that is created or moved.
    #[inline]
    pub(crate) fn note_placed(&mut self, ir: &Ir, op: Op) {
        let next = op
            .try_alive(ir)
            .filter(|op| !op.info(ir).flags().is_constant())
            .and_then(|op| op.next(ir));
        self.is_interleaved |= next.is_some_and(|next| self.members.contains(next));
    }

    /// The entry block of the nearest region that `op` must not leave.
    fn home_of(&mut self, ir: &Ir, root: Op, op: Op) -> Option<Block> {
        // An op of an unknown dialect may be isolated from above.
        let is_open = |op: &Op| {
            *op != root
                && op.info(ir).is_registered()
                && !op.info(ir).flags().is_isolated_from_above()
        };
        let (mut region, mut passed) = (op.parent_region(ir)?, SmallVec::<[Region; 4]>::new());
        if region.parent(ir) != Some(root) && super::is_bound_to_parent(ir, op) {
            return region.entry(ir);
        }
        while let Some(parent) = region.parent(ir).filter(is_open) {
            if let Some(&home) = self.homes.get(region).filter(|home| home.is_alive(ir)) {
                region = home;
                break;
            }
            passed.push(region);
            region = parent.parent_region(ir)?;
        }
        self.homes.extend(passed.into_iter().map(|inner| (inner, region)));
        region.entry(ir)
    }

    /// Replaces the constant `op` by an equal one from the pool, or else hoists it into the pool,
    /// but not out of `root`.
    pub(crate) fn add(&mut self, ir: &mut Ir, root: Op, op: Op) {
        let (Some(value), Some(entry)) = (op.constant(ir), self.home_of(ir, root, op)) else {
            return;
        };
        let key = (entry, op.info(ir), value, op.result(ir, 0).ty(ir));
        let known = self.by_value.entry(key).or_insert(op);
        // A pattern may have erased, changed or moved a constant of the pool.
        let is_intact = |known: Op| {
            known.is_alive(ir)
                && (known.block(ir), known.info(ir)) == (Some(entry), key.1)
                && (known.constant(ir), known.result(ir, 0).ty(ir)) == (Some(value), key.3)
        };
        if *known != op && is_intact(*known) {
            let around = op.ancestors(ir).take_while(|_| self.is_interleaved);
            let in_entry = std::iter::once(op).chain(around).find(|op| op.block(ir) == Some(entry));
            if in_entry.is_some_and(|op| op.is_before(ir, *known)) {
                known.move_to(ir, InsertPoint::Start(entry));
            }
            return op.replace(ir, &[known.result(ir, 0)]);
        }
        *known = op;
        if op.block(ir) != Some(entry) || !follows_pool(ir, &self.members, op) {
            op.move_to(ir, InsertPoint::Start(entry));
        }
        self.members.insert(op);
    }
}

fn follows_pool(ir: &Ir, members: &OpSet, op: Op) -> bool {
    op.prev(ir).is_none_or(|prev| members.contains(prev))
}
