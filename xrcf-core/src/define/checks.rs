//! Checks that many verifiers share.

use super::OpDef;
use super::fields::quoted;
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
