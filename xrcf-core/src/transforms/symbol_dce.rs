//! The `symbol-dce` pass.

use crate::attrs::SymbolRefAttr;
use crate::ir::{Ir, Op, OpSet, SymbolRefFinder, SymbolTables, Visibility, Walk};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};

/// Erases the symbols that are not public and that nothing live refers to.
#[pass(name = "symbol-dce", local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SymbolDce;

impl Pass for SymbolDce {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        if !op.info(ir).flags().is_symbol_table() {
            return Err(op
                .error(ir, "is not a symbol table, so `symbol-dce` cannot run on it")
                .into());
        }
        let dead = dead_symbols(ir, op);
        state.count("symbols erased", dead.len());
        dead.into_iter().for_each(|symbol| symbol.erase(ir));
        Ok(())
    }
}

/// The outermost symbols inside `root` that could be erased.
pub(super) fn dead_symbols(ir: &Ir, root: Op) -> Vec<Op> {
    let is_discardable = |op: Op| {
        let is_symbol = op.info(ir).flags().is_symbol() && op.symbol_name(ir).is_some();
        // An unknown op around it may be a table, in which no reference is looked up.
        is_symbol
            && op.parent(ir).is_none_or(|parent| parent.info(ir).is_registered())
            && op.is_unused(ir)
            && match op.visibility(ir) {
                Visibility::Public => false,
                Visibility::Private => true,
                // Ops around `root` could refer to it.
                Visibility::Nested => root.parent(ir).is_none(),
            }
    };
    let (mut live, mut candidates) = (OpSet::from_iter([root]), Vec::new());
    let (mut symbols, mut finder, mut done) = (SymbolTables::new(), SymbolRefFinder::default(), 0);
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
            finder.visit(ir, op, |reference| {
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
