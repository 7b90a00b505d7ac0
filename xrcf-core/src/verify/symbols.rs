//! Symbols, symbol tables, and the order in which uses of symbols are checked.

use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Ir, Op, OpSet, SymbolTables, Visibility};

pub(super) fn check_symbol(ir: &Ir, op: Op) -> Result {
    if op.symbol_name(ir).is_none() {
        return Ok(());
    }
    if let Some(visibility) = op.attr(ir, "sym_visibility")
        && visibility.as_str(ir).and_then(Visibility::from_keyword).is_none()
    {
        return Err(op.error(ir, r#"`sym_visibility` must be "public", "private" or "nested""#));
    }
    match op.parent(ir).map(|parent| parent.info(ir)) {
        Some(parent) if parent.is_registered() && !parent.flags().is_symbol_table() => {
            let message = format!(
                "defines a symbol, but '{}' around it is not a symbol table",
                parent.name()
            );
            Err(op.error(ir, message))
        }
        _ => Ok(()),
    }
}

/// Checks the symbol table `op`, and returns what it has read of it.
pub(super) fn check_table(ir: &Ir, op: Op) -> Result<SymbolTables> {
    let block = match op.regions(ir) {
        [region] => region.single_block(ir),
        _ => None,
    };
    let Some(block) = block else {
        return Err(
            op.error(ir, "is a symbol table, so it must have one region of exactly one block")
        );
    };
    let mut tables = SymbolTables::new();
    let table = tables.table(ir, op);
    if !table.has_twins {
        return Ok(tables);
    }
    for symbol in block.ops(ir) {
        if let Some(name) = symbol.symbol_name(ir)
            && let Some(first) = table.get(name).filter(|&first| first != symbol)
        {
            let message = format!("redefinition of symbol named '{}'", name.as_str(ir));
            let error = Diagnostic::error(ir, symbol.location(ir), message);
            return Err(error.with_note(
                ir,
                first.location(ir),
                "see existing symbol definition here",
            ));
        }
    }
    Ok(tables)
}

/// Runs `check_uses` on each of `users` in MLIR's order: a region's own ops first, and then the regions
/// inside those from last to first.
pub(super) fn check_in_order(
    ir: &Ir,
    op: Op,
    users: &[Op],
    mut check_uses: impl FnMut(Op) -> Result,
) -> Result {
    let users: OpSet = users.iter().copied().collect();
    let mut pending = op.regions(ir).to_vec();
    while let Some(region) = pending.pop() {
        for op in region.ops(ir) {
            if users.contains(op) {
                check_uses(op)?;
            }
            pending.extend(op.regions(ir));
        }
    }
    Ok(())
}
