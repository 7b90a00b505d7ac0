//! What a pattern works with.

use std::fmt;
use std::ops::{Deref, DerefMut};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{TypeConverter, casts};
use crate::context::{Attribute, Context, DialectInfo, Location, Name, Type};
use crate::define::fields::verify_fields;
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, BlockPoint, Builder, InsertPoint, Ir, Op, Region, SymbolTables, Value};

pub(super) type Deferred = Box<dyn FnOnce(&mut Ir, &mut SymbolTables) -> Result + Send>;

/// What one thread of a driver keeps from pattern to pattern.
#[derive(Default)]
pub(super) struct Session {
    pub types: TypeConverter,
    converted: HashMap<Type, Option<Type>>,
    pub symbols: SymbolTables,
    pub deferred: Vec<Deferred>,
    /// Why the driver has to stop, once the pattern at hand returns.
    fault: Option<Diagnostic>,
    /// The ops that the rule at hand has built, each with the name of that rule.
    pub built: SmallVec<[(Op, &'static str); 4]>,
    is_conversion: bool,
    /// The types that the op at hand had before they were converted; empty if none changed.
    pub operand_types: SmallVec<[Type; 4]>,
    pub result_types: SmallVec<[Type; 4]>,
}

impl Session {
    pub fn for_conversion(types: TypeConverter) -> Self {
        Session { types, is_conversion: true, ..Session::default() }
    }

    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    /// Why the driver has to stop after the pattern that has just run, if it has to. Of the ops that
    /// a rule built, it checks those that `will_stay`.
    #[inline]
    pub fn take_fault(&mut self, ir: &Ir, will_stay: impl Fn(Op) -> bool) -> Option<Diagnostic> {
        if self.built.is_empty() {
            return self.fault.take();
        }
        let mut built = self.built.drain(..).filter(|&(op, _)| op.is_alive(ir) && will_stay(op));
        self.fault.take().or_else(|| {
            built.find_map(|(op, rule)| {
                let error = verify_fields(ir, op).err()?;
                Some(ill_typed(ir, op.location(ir), rule, error.message()))
            })
        })
    }

    #[inline]
    pub fn convert(&mut self, cx: &Context, ty: Type) -> Option<Type> {
        *self.converted.entry(ty).or_insert_with(|| self.types.convert(cx, ty))
    }

    /// Converts the arguments of `block`, or returns the type that stands in the way.
    pub fn convert_arguments(&mut self, ir: &mut Ir, block: Block) -> Result<(), Type> {
        if let Some(stuck) = block.argument_types(ir).find(|&ty| self.convert(ir, ty).is_none()) {
            return Err(stuck);
        }
        for index in (0..block.arguments(ir).len()).rev() {
            let argument = block.argument(ir, index);
            if let Some(ty) = self.convert(ir, argument.ty(ir)) {
                casts::retype(ir, argument, ty, InsertPoint::Start(block));
            }
        }
        if self.types.splits_any() {
            super::splitting::split_arguments(ir, &self.types, block);
        }
        Ok(())
    }
}

/// Whether a rule is well typed depends on its input, so one that is not gives an error.
#[cold]
pub(super) fn ill_typed(
    cx: &Context,
    at: Location,
    rule: &str,
    problem: impl fmt::Display,
) -> Diagnostic {
    Diagnostic::error(cx, at, format_args!("the rule `{rule}` is ill-typed here: {problem}"))
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

/// A [`Builder`], to which it derefs, that stands just before the op that a pattern was given.
///
/// It adds what patterns need beyond building: symbols, converted types, and a way to reach outside
/// the function.
#[derive(Debug)]
pub struct Rewriter<'a> {
    builder: Builder<'a>,
    session: &'a mut Session,
    root: Op,
}

impl<'a> Rewriter<'a> {
    #[inline]
    pub(super) fn new(ir: &'a mut Ir, session: &'a mut Session, root: Op) -> Self {
        Rewriter { builder: Builder::before(ir, root), session, root }
    }

    /// What the conversion's [`TypeConverter`] makes of `ty`. Outside a conversion, that is `ty`.
    #[inline]
    pub fn convert_type(&mut self, ty: Type) -> Option<Type> {
        self.session.convert(&self.builder, ty)
    }

    /// The conversion's type converter.
    pub fn type_converter(&self) -> &TypeConverter {
        &self.session.types
    }

    /// The type that the operand at `index` had before the conversion gave it its new one.
    #[inline]
    pub fn original_operand_type(&self, index: usize) -> Type {
        let saved = self.session.operand_types.get(index).copied();
        saved.unwrap_or_else(|| self.root.operand(self, index).ty(self))
    }

    /// The type that the result at `index` had before the conversion gave it its new one.
    #[inline]
    pub fn original_result_type(&self, index: usize) -> Type {
        let saved = self.session.result_types.get(index).copied();
        saved.unwrap_or_else(|| self.root.result(self, index).ty(self))
    }

    /// Converts the types of the arguments of `block` in place. Ops that still want the old types
    /// get casts. If one type cannot be converted, nothing changes.
    pub fn convert_block_arguments(&mut self, block: Block) -> Result {
        self.session.convert_arguments(&mut self.builder, block).map_err(|ty| {
            let argument = block.arguments(self).iter().find(|value| value.ty(self) == ty);
            super::types::unconvertible(
                self,
                argument.map_or(self.location(), |it| it.location(self)),
                ty,
            )
        })
    }

    /// [Converts the arguments](Self::convert_block_arguments) of the blocks of `region` that
    /// nothing branches to, such as its entry. Those of the others follow their branches.
    pub fn convert_region_arguments(&mut self, region: Region) -> Result {
        let blocks: SmallVec<[Block; 2]> =
            region.blocks(self).filter(|block| block.is_unused(self)).collect();
        blocks.into_iter().try_for_each(|block| self.convert_block_arguments(block))
    }

    /// The symbol that `reference` names, seen from the insertion point. Its attributes can be
    /// read, but not its regions, which another thread may be working on.
    pub fn lookup_symbol(&mut self, reference: Attribute) -> Option<Op> {
        self.session.symbols.lookup(
            &self.builder,
            self.builder.block()?.parent(&self.builder)?,
            reference,
        )
    }

    /// Creates a constant for a rule. In a conversion, its type is seldom still one of `dialect`.
    pub(super) fn constant_for(
        &mut self,
        dialect: Option<&'static DialectInfo>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let own = self.builder.materialize(dialect, value, ty);
        if own.is_none() && self.session.is_conversion {
            return self.builder.materialize_in_any_dialect(value, ty);
        }
        own
    }

    pub(super) fn note_built(&mut self, op: Op, rule: &'static str) {
        self.session.built.push((op, rule));
    }

    /// Makes the driver fail with `error` as soon as the pattern returns. An `Err` from a pattern,
    /// in contrast, says only that it does not apply.
    pub fn abort(&mut self, error: Diagnostic) {
        self.session.fault.get_or_insert(error);
    }

    /// Has `change` run once all functions are done, on one thread and in a fixed order. That is how
    /// a pattern changes anything outside its function, such as to add a global.
    pub fn defer(
        &mut self,
        change: impl FnOnce(&mut Ir, &mut SymbolTables) -> Result + Send + 'static,
    ) {
        self.session.deferred.push(Box::new(change));
    }

    /// Makes sure that the symbol table around the insertion point will have a symbol `name`: if it
    /// has none once all functions are done, `declare` builds it at the start of the table.
    pub fn require_symbol(
        &mut self,
        name: Name,
        declare: impl FnOnce(&mut Builder<'_>) -> Op + Send + 'static,
    ) {
        let table = self.block().and_then(|block| block.parent(self)?.nearest_symbol_table(self));
        let location = self.location();
        if table.is_some_and(|table| {
            self.session.symbols.lookup_inside(&self.builder, table, name).is_some()
        }) {
            return;
        }
        self.defer(move |ir, symbols| {
            let Some((table, block)) =
                table.and_then(|table| Some((table, table.region(ir, 0).entry(ir)?)))
            else {
                let message = format!(
                    "`@{}` has to be declared, but no symbol table is around this op",
                    name.as_str(ir)
                );
                return Err(Diagnostic::error(ir, location, message));
            };
            if symbols.lookup_inside(ir, table, name).is_none() {
                let mut builder = Builder::new(ir, InsertPoint::Start(block));
                builder.set_location(location);
                let symbol = declare(&mut builder);
                symbols.table(ir, table).insert(ir, symbol);
            }
            Ok(())
        });
    }
}

/// The [`Builder`]'s own methods. Through `DerefMut`, their arguments could not read the IR, as they
/// do in `rewriter.replace_op(op, &[op.operand(rewriter, 0)])`.
impl Rewriter<'_> {
    /// See [`Builder::replace_op`].
    #[inline]
    #[track_caller]
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        self.builder.replace_op(op, values);
    }

    /// See [`Builder::replace_op_with`].
    #[inline]
    #[track_caller]
    pub fn replace_op_with(&mut self, op: Op, new: Op) {
        self.builder.replace_op_with(op, new);
    }

    /// Replaces `op` by the ops of one of its regions, whose arguments become `arguments`, and its
    /// results by the operands of the terminator there. The region has at most one block.
    #[track_caller]
    pub fn replace_op_by_region(&mut self, op: Op, region: Region, arguments: &[Value]) {
        let block = region.entry(self);
        let Some((block, end)) = block.zip(block.and_then(|block| block.last_op(self))) else {
            return self.erase_op(op);
        };
        block.inline_at(self, InsertPoint::Before(op), arguments);
        let results = end.operands(self).to_vec();
        self.replace_op(op, &results);
        self.erase_op(end);
    }

    /// See [`Builder::erase_op`].
    #[inline]
    #[track_caller]
    pub fn erase_op(&mut self, op: Op) {
        self.builder.erase_op(op);
    }

    /// See [`Builder::set_point`].
    #[inline]
    pub fn set_point(&mut self, point: InsertPoint) {
        self.builder.set_point(point);
    }

    /// See [`Builder::set_location`].
    #[inline]
    pub fn set_location(&mut self, location: Location) {
        self.builder.set_location(location);
    }

    /// See [`Builder::at`].
    #[inline]
    pub fn at(&mut self, point: InsertPoint) -> Builder<'_> {
        self.builder.at(point)
    }

    /// See [`Builder::create_block`].
    #[inline]
    pub fn create_block(&mut self, point: BlockPoint, arguments: &[Type]) -> Block {
        self.builder.create_block(point, arguments)
    }

    /// See [`Builder::fill_block`].
    #[inline]
    pub fn fill_block<R>(
        &mut self,
        block: Block,
        fill: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
    ) -> R {
        self.builder.fill_block(block, fill)
    }
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;
    #[inline]
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

pub(super) fn run_deferred(ir: &mut Ir, deferred: Vec<Deferred>) -> Result {
    let mut symbols = SymbolTables::new();
    deferred.into_iter().try_for_each(|change| change(ir, &mut symbols))
}
