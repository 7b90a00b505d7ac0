//! The hooks that `#[op]` finds without being told: implementing the trait is enough.

use std::marker::PhantomData;

use super::OpDef;
use super::access::field_values;
use super::schema::{InferType, OpSchema, Side};
use crate::constraints::Infer;
use crate::context::{Attribute, Dialect, Extension, Name};
use crate::diagnostic::Result;
use crate::ir::{Ir, Op, OpState, OpView, Region};
use crate::parse::{OpParser, ParseOp, ParseOpHook, ParsedFields};
use crate::print::{
    ArgumentNamesHook, CanPrintOpHook, NameHints, OpPrinter, PrintOp, PrintOpHook, ResultNamesHook,
};
use crate::verify::{VerifyAttributeHook, VerifyHook};

/// Checks that the fields' types and constraints cannot express. They run after those, and after
/// the checks of the op's interfaces, so the getters are safe to call.
///
/// [`ensure!`](crate::ensure) has an example.
pub trait Verify: OpDef {
    /// Runs before the ops in the regions are verified.
    fn verify(self, _ir: &Ir) -> Result {
        Ok(())
    }

    /// Runs after the ops in the regions have been verified.
    fn verify_regions(self, _ir: &Ir) -> Result {
        Ok(())
    }
}

/// Hand-written syntax, for an op that has no `format`.
///
/// ```
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "toy", ops(DotsOp))]
/// # struct Toy;
/// #[op(dialect(Toy), name = "dots")]
/// struct DotsOp {
///     count: Attr<i64, InRange<0, 9>>,
/// }
///
/// impl Syntax for DotsOp {
///     fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
///         let count = std::iter::from_fn(|| parser.eat_keyword("dot").then_some(1)).sum();
///         state.set_attr(parser.cx(), "count", Attribute::int(parser.cx(), Type::I64, count));
///         Ok(())
///     }
///
///     fn print(self, printer: &mut OpPrinter<'_>) {
///         (0..self.count(printer.ir())).for_each(|_| printer.text(" dot"));
///     }
/// }
///
/// let cx = Context::new(Registry::new().with::<Toy>());
/// let module = xrcf_core::parse_source(r#""toy.dots"() <{count = 2}> : () -> ()"#, &cx)?;
/// assert!(module.root.display(&module.ir).to_string().contains("toy.dots dot dot"));
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait Syntax: OpDef {
    /// Reads what follows the op's name into `state`. A region that lacks its `terminator` is given it
    /// afterwards.
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result;

    /// Writes what follows the op's name.
    fn print(self, printer: &mut OpPrinter<'_>);

    /// Whether that text shows all of the op. If not, the generic form is printed.
    fn can_print(self, _ir: &Ir) -> bool {
        true
    }
}

/// Suggests names such as `%cst` for an op's results. `#[result(name = "..")]` implements it for a
/// fixed name. Without either, an op that has several results
/// and no list of them names them after its fields.
pub trait NameResults: OpDef {
    /// Gives each hint.
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>);
}

/// The hook that stands in for [`NameResults`].
pub const NAME_AFTER_FIELDS: Extension = Extension::new(&ResultNamesHook(|ir, op, hints| {
    for (result, field) in op.results(ir).iter().zip(OpSchema::of(op.info(ir)).results.fields) {
        hints.set(*result, field.name);
    }
}));

/// Suggests one name for each field of results. A list prints as a group: `%name:2`.
pub fn name_fields(ir: &Ir, op: Op, hints: &mut NameHints<'_>, names: &[&str]) {
    for (field, name) in names.iter().enumerate() {
        if let Some(first) = field_values(ir, op, Side::Results, field).first() {
            hints.set(*first, name);
        }
    }
}

/// Suggests names for the block arguments in an op's regions.
pub trait NameArguments: OpDef {
    /// Gives the hints for one region.
    fn name_arguments(self, ir: &Ir, region: Region, hints: &mut NameHints<'_>);
}

/// Lets a dialect check the attributes named `dialect.something`, which can stand on any op.
///
/// `#[dialect]` notices the implementation by itself. Without one, all such attributes are valid.
pub trait VerifyAttribute: Dialect {
    /// Checks the attribute `name` of `op`.
    fn verify_attribute(ir: &Ir, op: Op, name: Name, attr: Attribute) -> Result;
}

/// Detects a trait at build time: where `T` implements it, an inherent constant hides the one of
/// the same name in [`Absent`].
pub struct Probe<T>(PhantomData<fn() -> T>);

/// What a [`Probe`] finds when the trait is not implemented.
#[allow(missing_docs)]
pub trait Absent {
    const INFER: Option<InferType> = None;
    const HAS_SYNTAX: bool = false;
    const PARSE: Extension = Extension::NONE;
    const PRINT: Extension = Extension::NONE;
    const CAN_PRINT: Extension = Extension::NONE;
    const VERIFY: Extension = Extension::NONE;
    const FOLD: Extension = Extension::NONE;
    const EVALUATE: Extension = Extension::NONE;
    const EMPTY_FOLD: Extension = Extension::NONE;
    const CONSTANTS: Extension = Extension::NONE;
    const CANONICALIZE: Extension = Extension::NONE;
    const VERIFY_ATTRIBUTE: Extension = Extension::NONE;
    const RESULT_NAMES: Extension = Extension::NONE;
    const ARGUMENT_NAMES: Extension = Extension::NONE;
}

impl<T> Absent for Probe<T> {}

#[allow(missing_docs)]
impl<C: Infer> Probe<C> {
    pub const INFER: Option<InferType> = Some(C::infer);
}

#[allow(missing_docs)]
impl<D: VerifyAttribute> Probe<D> {
    pub const VERIFY_ATTRIBUTE: Extension =
        Extension::new(&VerifyAttributeHook(D::verify_attribute));
}

#[allow(missing_docs)]
impl<O: Syntax> Probe<O> {
    pub const HAS_SYNTAX: bool = true;
    pub const PARSE: Extension = Extension::new(&ParseOpHook(|_| &Self(PhantomData)));
    pub const PRINT: Extension = Extension::new(&PrintOpHook(|_| &Self(PhantomData)));
    pub const CAN_PRINT: Extension =
        Extension::new(&CanPrintOpHook(|ir, op| O::from_op_unchecked(op).can_print(ir)));
}

impl<O: Syntax> ParseOp for Probe<O> {
    fn parse(
        &self,
        parser: &mut OpParser<'_>,
        state: &mut OpState,
        _: &mut ParsedFields,
    ) -> Result {
        O::parse(parser, state).map(|()| super::format::complete_regions(parser.ir_mut(), state))
    }
}

impl<O: Syntax> PrintOp for Probe<O> {
    fn print<'a>(&self, printer: &mut OpPrinter<'a>, op: &OpView<'a>) {
        O::from_op_unchecked(op.op).print(printer);
    }
}

#[allow(missing_docs)]
impl<O: Verify> Probe<O> {
    pub const VERIFY: Extension = Extension::new(&VerifyHook {
        before_regions: Some(|ir, op| O::from_op_unchecked(op).verify(ir)),
        after_regions: Some(|ir, op| O::from_op_unchecked(op).verify_regions(ir)),
        ..VerifyHook::NONE
    });
}

#[allow(missing_docs)]
impl<O: NameResults> Probe<O> {
    pub const RESULT_NAMES: Extension = Extension::new(&ResultNamesHook(|ir, op, hints| {
        O::from_op_unchecked(op).name_results(ir, hints);
    }));
}

#[allow(missing_docs)]
impl<O: NameArguments> Probe<O> {
    pub const ARGUMENT_NAMES: Extension =
        Extension::new(&ArgumentNamesHook(|ir, op, region, hints| {
            O::from_op_unchecked(op).name_arguments(ir, region, hints);
        }));
}
