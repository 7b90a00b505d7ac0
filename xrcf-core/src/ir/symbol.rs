//! Symbols: ops that have a name, the tables that hold them, and references to them.

use std::any::{Any, TypeId};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::parallel::stack::with_levels;
use super::{InsertPoint, Ir, Op, OpMap, Value};
use crate::attrs::SymbolRefAttr;
use crate::context::{AttrDef, Attribute, Child, Name};

const NAME: &str = "sym_name";
const VISIBILITY: &str = "sym_visibility";

/// Who may refer to a symbol.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Visibility {
    /// Anyone, outside this IR too.
    Public,
    /// Only what is in its own symbol table.
    Private,
    /// Anything in this IR.
    Nested,
}

impl Visibility {
    /// The visibility that is written `keyword`.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        [Self::Public, Self::Private, Self::Nested].into_iter().find(|it| it.keyword() == keyword)
    }

    /// How it is written.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }
}

/// A reference to a symbol in the attributes or the types of an op.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct SymbolUse {
    /// The op that refers.
    pub op: Op,
    /// The reference, a [`SymbolRefAttr`].
    pub reference: Attribute,
}

impl Op {
    /// The name in its `sym_name`.
    #[inline]
    pub fn symbol_name(self, ir: &Ir) -> Option<Name> {
        let view = self.view(ir);
        let name = match view.info().symbol_slot() {
            Some(slot) => view.info().attrs()[slot].attr_for(ir, view.attributes().0[slot]),
            None => self.attr(ir, NAME),
        };
        name?.as_name(ir)
    }

    /// Changes its `sym_name`, but none of the references to it.
    pub fn set_symbol_name(self, ir: &mut Ir, name: Name) {
        self.set_attr(ir, NAME, Attribute::string(ir, name.as_bytes(ir)));
    }

    /// What its `sym_visibility` says; public if it has none.
    pub fn visibility(self, ir: &Ir) -> Visibility {
        let keyword = self.attr(ir, VISIBILITY).and_then(|attr| attr.as_str(ir));
        keyword.and_then(Visibility::from_keyword).unwrap_or(Visibility::Public)
    }

    /// Changes its `sym_visibility`.
    pub fn set_visibility(self, ir: &mut Ir, visibility: Visibility) {
        match visibility {
            Visibility::Public => _ = self.remove_attr(ir, VISIBILITY),
            _ => self.set_attr(ir, VISIBILITY, Attribute::string(ir, visibility.keyword())),
        }
    }

    /// The innermost symbol table that is this op or holds it.
    pub fn nearest_symbol_table(self, ir: &Ir) -> Option<Op> {
        let mut op = self.view(ir);
        while !op.info().flags().is_symbol_table() {
            op = op.parent()?.view(ir);
        }
        Some(op.op)
    }

    /// Calls `visit` on each [`SymbolRefAttr`] in its own attributes and in the types of its results
    /// and block arguments, however deep.
    pub fn visit_symbol_refs(self, ir: &Ir, visit: impl FnMut(Attribute)) {
        SymbolRefFinder::default().visit(ir, self, visit);
    }

    /// The references to symbols inside it, leaving out the inside of nested symbol tables, where
    /// names mean something else.
    pub fn symbol_uses(self, ir: &Ir) -> Vec<SymbolUse> {
        let (mut uses, mut finder) = (Vec::new(), SymbolRefFinder::default());
        let mut walk = super::Walk::new(self);
        walk.next(ir);
        while let Some(op) = walk.next_pre_order(ir) {
            finder.visit(ir, op, |reference| uses.push(SymbolUse { op, reference }));
            if op.info(ir).flags().is_symbol_table() {
                walk.skip();
            }
        }
        uses
    }
}

/// Finds the references to symbols in many ops. It remembers what holds none, since thousands of
/// ops may share one large graph of debug information.
#[derive(Default)]
pub(crate) struct SymbolRefFinder {
    holds_references: HashMap<Child, bool>,
}

impl SymbolRefFinder {
    /// Does what [`Op::visit_symbol_refs`] does.
    pub fn visit(&mut self, ir: &Ir, op: Op, mut visit: impl FnMut(Attribute)) {
        let attrs = op.slots(ir).iter().flatten().copied().chain(op.discardable(ir));
        let types =
            defined_values(ir, op).map(|value| value.ty(ir)).filter(|ty| ty.index().is_some());
        let (mut pending, mut seen) = (Vec::new(), HashSet::new());
        for root in attrs.map(Child::Attribute).chain(types.map(Child::Type)) {
            let mut next = Some(root).filter(|&root| self.holds_references(ir, root));
            while let Some(part) = next {
                match part {
                    Child::Attribute(attr) if attr.is::<SymbolRefAttr>(ir) => visit(attr),
                    // Parts are shared, so unfolding them could take exponential time.
                    _ => visit_parts(ir, part, |inner| {
                        if self.holds_references(ir, inner) && seen.insert(inner) {
                            pending.push(inner);
                        }
                    }),
                }
                next = pending.pop();
            }
        }
    }

    fn holds_references(&mut self, ir: &Ir, part: Child) -> bool {
        let depth = match part {
            Child::Attribute(attr) if attr.is::<SymbolRefAttr>(ir) => return true,
            Child::Attribute(attr) => attr.depth(ir),
            Child::Type(ty) => ty.depth(ir),
            Child::Location(_) | Child::Name(_) => return false,
        };
        if depth == 1 {
            return false;
        }
        if let Some(&known) = self.holds_references.get(&part) {
            return known;
        }
        let holds = with_levels(depth as usize / 8, || {
            let mut holds = false;
            visit_parts(ir, part, |inner| holds = holds || self.holds_references(ir, inner));
            holds
        });
        self.holds_references.insert(part, holds);
        holds
    }
}

fn visit_parts(ir: &Ir, whole: Child, visit: impl FnMut(Child)) {
    match whole {
        Child::Attribute(attr) => attr.visit_children(ir, visit),
        Child::Type(ty) => ty.visit_children(ir, visit),
        Child::Location(_) | Child::Name(_) => {}
    }
}

/// The results of `op`, and the arguments of its blocks.
fn defined_values(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    // A job may ask about a sibling of its op, whose blocks it cannot see.
    let regions = op.regions(ir).iter().filter(|region| region.is_alive(ir));
    let arguments = regions.flat_map(|region| region.blocks(ir)).flat_map(|it| it.arguments(ir));
    op.results(ir).iter().chain(arguments).copied()
}

/// The symbols directly inside one op, by name.
#[derive(Clone, Debug)]
pub struct SymbolTable {
    op: Op,
    symbols: HashMap<Name, Op>,
    next_suffix: u64,
    /// Whether two symbols had one name when it was read.
    pub(crate) has_twins: bool,
}

impl SymbolTable {
    /// Reads the symbols of `op`. Of several with one name, it keeps the first.
    pub fn new(ir: &Ir, op: Op) -> Self {
        let (mut symbols, mut has_twins) = (HashMap::new(), false);
        for symbol in op.regions(ir).iter().flat_map(|region| region.ops(ir)) {
            if let Some(name) = symbol.symbol_name(ir) {
                has_twins |= *symbols.entry(name).or_insert(symbol) != symbol;
            }
        }
        SymbolTable { op, symbols, next_suffix: 0, has_twins }
    }

    /// The op whose symbols these are.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The symbol of this name.
    #[inline]
    pub fn get(&self, name: Name) -> Option<Op> {
        self.symbols.get(&name).copied()
    }

    /// `wanted` if no symbol has that name, or else `wanted` with a number after it.
    pub fn unused_name(&mut self, ir: &Ir, wanted: impl AsRef<[u8]>) -> Name {
        let mut name = ir.name(&wanted);
        while self.symbols.contains_key(&name) {
            let suffix = format!("_{}", self.next_suffix);
            name = ir.name([wanted.as_ref(), suffix.as_bytes()].concat());
            self.next_suffix += 1;
        }
        name
    }

    /// Adds `symbol`, renaming it if its name is taken, and moving it to the end of the table's
    /// block unless it is in that block already. Returns its handle there. No reference changes, so
    /// a renamed function that called itself calls the one that had the name.
    #[track_caller]
    pub fn insert(&mut self, ir: &mut Ir, mut symbol: Op) -> Op {
        let block = self.op.region(ir, 0).entry(ir).expect("a symbol table has one block");
        if symbol.block(ir) != Some(block) {
            let last = block.last_op(ir).filter(|op| op.info(ir).flags().is_terminator());
            symbol = symbol.move_to(ir, last.map_or(InsertPoint::End(block), InsertPoint::Before));
        }
        let mut name =
            symbol.symbol_name(ir).expect("an op needs a `sym_name` to join a symbol table");
        if self.get(name).is_some_and(|other| other != symbol) {
            name = self.unused_name(ir, name.as_bytes(ir));
            symbol.set_symbol_name(ir, name);
        }
        self.symbols.insert(name, symbol);
        symbol
    }

    /// Erases `symbol`, and forgets its name.
    pub fn erase(&mut self, ir: &mut Ir, symbol: Op) {
        if let Some(name) = symbol.symbol_name(ir).filter(|&name| self.get(name) == Some(symbol)) {
            self.symbols.remove(&name);
        }
        symbol.erase(ir);
    }

    /// Renames `symbol`, and the references that start with its name inside this table's op.
    /// If `name` is taken, a number is added. Returns the new name.
    #[track_caller]
    pub fn rename(&mut self, ir: &mut Ir, symbol: Op, name: impl AsRef<[u8]>) -> Name {
        let old = symbol.symbol_name(ir).expect("only an op with a `sym_name` can be renamed");
        self.symbols.remove(&old);
        let new = self.unused_name(ir, name);
        self.symbols.insert(new, symbol);
        symbol.set_symbol_name(ir, new);

        let mut renamed = HashMap::new();
        let mut uses = self.op.symbol_uses(ir);
        // The attributes of any other table's op refer to the table around it.
        if self.op.parent(ir).is_none() {
            self.op
                .visit_symbol_refs(ir, |reference| uses.push(SymbolUse { op: self.op, reference }));
        }
        for SymbolUse { op, reference } in uses {
            if reference.get::<SymbolRefAttr>(ir).is_some_and(|reference| reference.root == old) {
                let mut rename =
                    |ir: &Ir, part| with_root_renamed(ir, part, (old, new), &mut renamed);
                let mut in_attr = |ir: &Ir, attr| match rename(ir, Child::Attribute(attr)) {
                    Child::Attribute(renamed) => renamed,
                    _ => attr,
                };
                for index in 0..op.slots(ir).len() {
                    op.set_slot(ir, index, op.slot(ir, index).map(|attr| in_attr(ir, attr)));
                }
                op.set_discardable(ir, op.discardable(ir).map(|attr| in_attr(ir, attr)));
                for value in defined_values(ir, op).collect::<Vec<_>>() {
                    if let Child::Type(ty) = rename(ir, Child::Type(value.ty(ir))) {
                        value.set_type(ir, ty);
                    }
                }
            }
        }
        new
    }
}

fn with_root_renamed(
    ir: &Ir,
    part: Child,
    (old, new): (Name, Name),
    done: &mut HashMap<Child, Child>,
) -> Child {
    if let Some(&renamed) = done.get(&part) {
        return renamed;
    }
    let rename = |inner| with_root_renamed(ir, inner, (old, new), done);
    let renamed = match part {
        Child::Attribute(attr) => Child::Attribute(match attr.get::<SymbolRefAttr>(ir) {
            Some(reference) if reference.root == old => {
                SymbolRefAttr { root: new, ..reference.clone() }.intern(ir)
            }
            _ => attr.map_children(ir, rename),
        }),
        Child::Type(ty) => Child::Type(ty.map_children(ir, rename)),
        other => return other,
    };
    done.insert(part, renamed);
    renamed
}

/// Looks symbols up, reading each table once.
///
/// It does not see new symbols or new names unless they are given through [`SymbolTables::table`].
#[derive(Clone, Debug, Default)]
pub struct SymbolTables {
    tables: OpMap<SymbolTable>,
    summaries: HashMap<(Op, TypeId), Arc<dyn Any + Send + Sync>>,
}

impl SymbolTables {
    /// One that has read no table yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The symbols directly inside `op`.
    #[inline]
    pub fn table(&mut self, ir: &Ir, op: Op) -> &mut SymbolTable {
        self.tables.get_or_insert_with(op, || SymbolTable::new(ir, op))
    }

    /// The `T` that `read` finds out about `symbol`. It runs once for each symbol and thread, so
    /// that many users can check something that takes a walk to learn.
    pub fn summary<T: Any + Send + Sync>(&mut self, symbol: Op, read: impl FnOnce() -> T) -> &T {
        let entry = self.summaries.entry((symbol, TypeId::of::<T>()));
        let summary = entry.or_insert_with(|| Arc::new(read()));
        summary.downcast_ref().expect("xrcf bug: a summary is kept under another type")
    }

    /// The symbol of this name in the table nearest to `from`.
    pub fn lookup_name(&mut self, ir: &Ir, from: Op, name: Name) -> Option<Op> {
        self.lookup_inside(ir, from.nearest_symbol_table(ir)?, name)
    }

    /// The symbol that `reference`, a [`SymbolRefAttr`], names as seen from `from`.
    pub fn lookup(&mut self, ir: &Ir, from: Op, reference: Attribute) -> Option<Op> {
        let reference = reference.get::<SymbolRefAttr>(ir)?;
        let root = self.lookup_name(ir, from, reference.root)?;
        reference.nested.iter().try_fold(root, |outer, &name| self.lookup_inside(ir, outer, name))
    }

    /// The symbol of this name directly inside `outer`, if that is a symbol table.
    pub fn lookup_inside(&mut self, ir: &Ir, outer: Op, name: Name) -> Option<Op> {
        if !outer.info(ir).flags().is_symbol_table() {
            return None;
        }
        let table = self.table(ir, outer);
        if !table.get(name)?.is_alive(ir) {
            *table = SymbolTable::new(ir, outer);
        }
        table.get(name)
    }
}
