//! Checks that many verifiers share.

use std::fmt::Display;

use super::OpDef;
use super::messages::quoted;
use crate::context::{Name, Type};
use crate::diagnostic::{Result, did_you_mean};
use crate::ir::{Ir, Op, SymbolTables, Value};

impl Op {
    /// Checks that `values` have the types `wanted`. If not, `message` gets both lists as text.
    pub fn expect_types(
        self,
        ir: &Ir,
        values: &[Value],
        wanted: &[Type],
        message: impl FnOnce(&str, &str) -> String,
    ) -> Result {
        let (given, wanted) = (values.iter().map(|value| value.ty(ir)), wanted.iter().copied());
        if given.clone().eq(wanted.clone()) {
            return Ok(());
        }
        Err(self.error(ir, message(&quoted(ir, given), &quoted(ir, wanted))))
    }

    /// Checks that each of `names` has a dialect's prefix. A message calls one a `noun`.
    pub(crate) fn expect_prefixes(
        self,
        ir: &Ir,
        names: impl Iterator<Item = Name>,
        noun: impl Display,
    ) -> Result {
        match names.map(|name| name.as_str(ir)).find(|name| !name.contains('.')) {
            Some(name) => Err(self.error(
                ir,
                format_args!("{noun} `{name}` needs a dialect's prefix, as in `my.{name}`"),
            )),
            None => Ok(()),
        }
    }
}

impl SymbolTables {
    /// The `T` that `user` means by `@name`, or an error at `user`.
    pub fn resolve<T: OpDef>(&mut self, ir: &Ir, user: Op, name: Name) -> Result<T> {
        let text = name.as_str(ir);
        let Some(symbol) = self.lookup_name(ir, user, name) else {
            let regions = user.nearest_symbol_table(ir).map_or(&[][..], |table| table.regions(ir));
            let candidates =
                regions.iter().flat_map(|region| region.ops(ir)).filter(|op| op.is::<T>(ir));
            let names = candidates.filter_map(|op| op.symbol_name(ir)).map(|name| name.as_str(ir));
            let hint = did_you_mean("@", text, names);
            return Err(
                user.error(ir, format_args!("refers to @{text}, which is not defined{hint}"))
            );
        };
        symbol.get(ir).ok_or_else(|| {
            let (found, wanted) = (symbol.name(ir), T::info().name());
            user.error(
                ir,
                format_args!("refers to @{text}, which is a '{found}' and not a '{wanted}'"),
            )
            .with_note(ir, symbol.location(ir), "it is defined here")
        })
    }
}

/// Returns an error at an op, with a message as for `format!`, unless the condition holds.
///
/// ```
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "toy", ops(RangeOp))]
/// # struct Toy;
/// #[op(dialect(Toy), name = "range", format = "$start `to` $end attr-dict")]
/// struct RangeOp {
///     start: Attr<i64>,
///     end: Attr<i64>,
/// }
///
/// impl Verify for RangeOp {
///     fn verify(self, ir: &Ir) -> Result {
///         let (start, end) = (self.start(ir), self.end(ir));
///         ensure!(start <= end, self, ir, "starts at {start}, after its end");
///         Ok(())
///     }
/// }
///
/// let cx = Context::new(Registry::new().with::<Toy>());
/// let errors = xrcf_core::parse_source("toy.range 3 to 2", &cx).unwrap_err();
/// assert!(errors.to_string().contains("'toy.range' op starts at 3, after its end"));
/// ```
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $message:literal $($rest:tt)*) => {
        ::core::compile_error!("the error needs an op: `ensure!(condition, op, ir, \"message\")`")
    };
    ($condition:expr, $op:expr, $ir:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return ::core::result::Result::Err($op.error($ir, ::core::format_args!($($message)+)));
        }
    }};
}
