//! The `symbol-dce` pass.

use crate::attrs::SymbolRefAttr;
use crate::ir::{Ir, Op, OpSet, SymbolTables, Visibility, Walk};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};

/// Erases the symbols that are not public and that nothing live refers to.
#[pass(name = "symbol-dce")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SymbolDce;

impl Pass for SymbolDce {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        if !op.info(ir).flags().is_symbol_table() {
            return Err(op
                .error(ir, "is not a symbol table, so `symbol-dce` cannot run on it")
                .into());
        }
        for dead in dead_symbols(ir, op) {
            dead.erase(ir);
        }
        Ok(())
    }
}

/// The outermost symbols inside `root` that could be erased.
pub(super) fn dead_symbols(ir: &Ir, root: Op) -> Vec<Op> {
    let is_discardable = |op: Op| {
        let is_symbol = op.info(ir).flags().is_symbol() && op.symbol_name(ir).is_some();
        is_symbol
            && op.is_unused(ir)
            && match op.visibility(ir) {
                Visibility::Public => false,
                Visibility::Private => true,
                // Ops around `root` could refer to it.
                Visibility::Nested => root.parent(ir).is_none(),
            }
    };
    let (mut live, mut candidates) = (OpSet::from_iter([root]), Vec::new());
    let (mut symbols, mut done) = (SymbolTables::new(), 0);
    while let Some(holder) = live.get_at(done) {
        done += 1;
        let mut walk = Walk::new(holder);
        while let Some(op) = walk.next_pre_order(ir) {
            if op != holder && is_discardable(op) {
                candidates.push(op);
                walk.skip();
                continue;
            }
            // The attributes of a symbol table may be meant for the inside or for the outside.
            let outside =
                op.parent(ir).filter(|_| op != root && op.info(ir).flags().is_symbol_table());
            op.visit_symbol_refs(ir, |reference| {
                let Some(SymbolRefAttr { root: first, nested }) = reference.get(ir) else { return };
                for from in [op].into_iter().chain(outside) {
                    let (mut found, mut rest) =
                        (symbols.lookup_name(ir, from, *first), nested.iter());
                    while let Some(symbol) = found {
                        live.extend(Some(symbol).filter(|&symbol| is_discardable(symbol)));
                        found =
                            rest.next().and_then(|&name| symbols.lookup_inside(ir, symbol, name));
                    }
                }
            });
        }
    }
    candidates.retain(|&symbol| !live.contains(symbol));
    candidates
}
