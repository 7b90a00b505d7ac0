//! Aliases: which entities get one, what it is called, and where it is defined.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::entity::{Entity, Style};
use super::{AttrAliasHook, Printer, PrinterConfig, TypeAliasHook};
use crate::attrs::{
    AffineMapAttr, DenseArrayAttr, DistinctAttr, FloatAttr, IntegerAttr, IntegerSetAttr,
    StringAttr, SymbolRefAttr, UnitAttr,
};
use crate::context::{AttrDef, Attribute, Context, DefInfo, Type};
use crate::ir::{Ir, Op, OpView, Region};
use crate::sort::sort_by_key;
use crate::types::TupleType;

/// Tuples of more members than this get an alias.
const LONG_TUPLE: usize = 16;

/// The name that the alias of `entity` starts with, if it gets one.
pub(super) fn alias_stem(cx: &Context, entity: Entity) -> Option<Cow<'static, str>> {
    let mnemonic = |info: &DefInfo| info.prints_as_alias().then(|| info.mnemonic().into());
    match entity {
        Entity::Location(_) => Some("loc".into()),
        Entity::Type(ty) => match (ty.get::<TupleType>(cx), ty.info(cx)) {
            (Some(tuple), _) => (tuple.elements.len() > LONG_TUPLE).then_some("tuple".into()),
            (None, info) => cx
                .extension::<TypeAliasHook>(info)
                .map_or_else(|| mnemonic(info), |hook| hook.0(cx, ty)),
        },
        Entity::Attribute(attr) => match attr.info(cx) {
            info if let Some(hook) = cx.extension::<AttrAliasHook>(info) => hook.0(cx, attr),
            info if !info.prints_as_alias() => None,
            _ if attr.is::<AffineMapAttr>(cx) => Some("map".into()),
            _ if attr.is::<IntegerSetAttr>(cx) => Some("set".into()),
            _ if attr
                .get::<DistinctAttr>(cx)
                .is_some_and(|it| it.referenced.is::<UnitAttr>(cx)) =>
            {
                None
            }
            info => mnemonic(info),
        },
    }
}

/// Whether [`alias_stem`] has a name for some attributes of this kind.
pub(super) fn may_have_alias(cx: &Context, kind: &'static DefInfo) -> bool {
    kind.prints_as_alias() || cx.extension::<AttrAliasHook>(kind).is_some()
}

/// Whether `entity` plainly neither has nor holds an alias, as most attributes do.
fn is_plain(cx: &Context, entity: Entity) -> bool {
    let Entity::Attribute(attr) = entity else { return false };
    let (kind, has_scalar_type) =
        (attr.info(cx), || attr.ty(cx).is_some_and(|ty| ty.index().is_none()));
    let is_flat = [DenseArrayAttr::info(), SymbolRefAttr::info(), UnitAttr::info()].contains(&kind)
        || [IntegerAttr::info(), FloatAttr::info(), StringAttr::info()].contains(&kind)
            && has_scalar_type();
    is_flat && !may_have_alias(cx, kind)
}

/// Appends `name`, made fit to follow `%`, `#` or `!`. `punctuation` lists what may stay.
pub(super) fn sanitize(name: &[u8], punctuation: &[u8], out: &mut Vec<u8>) {
    let start = out.len();
    for &byte in name {
        match byte {
            _ if byte.is_ascii_alphanumeric() || punctuation.contains(&byte) => out.push(byte),
            b' ' => out.push(b'_'),
            _ => out.extend(format!("{byte:X}").bytes()),
        }
    }
    if out.get(start).is_some_and(u8::is_ascii_digit) {
        out.insert(start, b'_');
    }
}

/// When an entity has to be defined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Need {
    Unused,
    /// Only the locations after ops use it, and those may refer forwards.
    AtEnd,
    AtStart,
}

struct Node {
    entity: Entity,
    stem: Option<u32>,
    /// What the entity's text mentions, as a range of `AliasFinder::edges`.
    children: Range<u32>,
    /// Zero if the entity neither has nor holds an alias; above that of all that it holds.
    height: u32,
    need: Need,
    is_explored: bool,
}

/// Gathers the aliases of the entities that it is told of.
pub(super) struct AliasFinder<'a> {
    lister: Printer<'a>,
    indices: HashMap<Entity, u32>,
    nodes: Vec<Node>,
    edges: Vec<Entity>,
    stems: HashMap<Cow<'static, str>, u32>,
    /// The nodes that have an alias, in the order of their first uses.
    used: Vec<u32>,
    /// By index, the attributes, the types and the shared lists of slots of which a further use changes
    /// nothing.
    settled: [Vec<bool>; 3],
    /// Whether any type at all has or holds an alias.
    types_matter: bool,
    /// Whether some entity holds itself. Heights then depend on where the search enters the cycle.
    has_cycle: bool,
    /// In a scout, the uses that have changed something.
    first_uses: Option<Vec<(Entity, Need)>>,
    /// Scratch space of the two searches.
    pending: Vec<(u32, u32)>,
}

impl<'a> AliasFinder<'a> {
    pub(super) fn new(cx: &'a Context, config: PrinterConfig) -> Self {
        // The types come in no fixed order, so what this finder learns of them is not kept.
        let mut trial = Self::with(cx, config, true);
        cx.types().for_each(|ty| _ = trial.explore(Entity::Type(ty)));
        let types_matter = trial.nodes.iter().any(|node| node.height > 0);
        Self { has_cycle: trial.has_cycle, ..Self::with(cx, config, types_matter) }
    }

    /// A finder for another thread, unless the outcome could then depend on the number of threads.
    pub(super) fn scout(&self) -> Option<Self> {
        let scout = || Self::with(self.lister.cx, self.lister.config, self.types_matter);
        (!self.depends_on_order()).then(|| Self { first_uses: Some(Vec::new()), ..scout() })
    }

    /// The heights of recursive types depend on the order in which they are met.
    pub(super) fn depends_on_order(&self) -> bool {
        self.has_cycle && self.types_matter
    }

    /// The uses that a scout has met since this was last asked, and that were new to it.
    pub(super) fn take_first_uses(&mut self) -> Vec<(Entity, Need)> {
        self.first_uses.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn with(cx: &'a Context, config: PrinterConfig, types_matter: bool) -> Self {
        Self {
            types_matter,
            has_cycle: false,
            first_uses: None,
            lister: Printer::new(cx, config),
            indices: HashMap::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            stems: HashMap::new(),
            used: Vec::new(),
            settled: Default::default(),
            pending: Vec::new(),
        }
    }

    /// Whether a use of any type or attribute of `op` would change anything.
    #[inline(always)]
    pub(super) fn cares_about(&mut self, op: &OpView<'_>) -> bool {
        self.attributes_matter(op)
            || self.types_matter && op.types().any(|ty| self.type_matters(ty))
    }

    /// The same, for all in an isolated region. It looks this many `levels` into those inside, and
    /// takes any further ones to matter, so that asking at each level of a nest stays linear.
    pub(super) fn may_care_about_region(&mut self, ir: &Ir, region: Region, levels: u32) -> bool {
        self.types_matter && region.stored_types(ir).any(|ty| self.type_matters(ty))
            || region.stored_ops(ir).any(|op| {
                self.attributes_matter(&op)
                    || op.info().flags().is_isolated_from_above()
                        && op.regions().iter().any(|&inner| {
                            levels == 0 || self.may_care_about_region(ir, inner, levels - 1)
                        })
            })
    }

    #[inline(always)]
    fn attributes_matter(&mut self, op: &OpView<'_>) -> bool {
        let slots_matter = match op.shared_slots() {
            Some(list) => {
                self.settled[2].get(list as usize) != Some(&true) && self.list_matters(list)
            }
            None => self.slots_matter(op.attributes().0),
        };
        slots_matter || self.attribute_matters(op.discardable())
    }

    #[inline(always)]
    fn slots_matter(&mut self, slots: &[Option<Attribute>]) -> bool {
        slots.iter().any(|&attr| self.attribute_matters(attr))
    }

    #[inline(never)]
    fn list_matters(&mut self, list: u32) -> bool {
        let matters = self.slots_matter(self.lister.cx.slot_list(list));
        self.note_settled(2, list as usize, !matters);
        matters
    }

    #[inline(always)]
    fn attribute_matters(&mut self, attr: Option<Attribute>) -> bool {
        attr.is_some_and(|attr| self.matters(Entity::Attribute(attr), 0, attr.index()))
    }

    /// The same, for the arguments of the blocks of `op`.
    #[inline]
    pub(super) fn cares_about_arguments(&mut self, ir: &Ir, op: Op) -> bool {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        blocks.flat_map(|block| block.argument_types(ir)).any(|ty| self.type_matters(ty))
    }

    #[inline]
    fn type_matters(&mut self, ty: Type) -> bool {
        ty.index().is_some_and(|index| self.matters(Entity::Type(ty), 1, index))
    }

    #[inline]
    fn matters(&mut self, entity: Entity, table: usize, index: u32) -> bool {
        self.settled[table].get(index as usize) != Some(&true)
            && self.matters_still(entity, table, index as usize)
    }

    #[cold]
    fn matters_still(&mut self, entity: Entity, table: usize, index: usize) -> bool {
        let is_settled = is_plain(self.lister.cx, entity) || {
            let node = self.explore(entity);
            let node = &self.nodes[node as usize];
            node.height == 0 || node.need == Need::AtStart
        };
        self.note_settled(table, index, is_settled);
        !is_settled
    }

    fn note_settled(&mut self, table: usize, index: usize, is_settled: bool) {
        let settled = &mut self.settled[table];
        settled.resize(settled.len().max(index + 1), false);
        settled[index] = is_settled;
    }

    /// Records a use of `entity` and of all that it holds, parents first.
    pub(super) fn record(&mut self, entity: Entity, need: Need) {
        if is_plain(self.lister.cx, entity) {
            return;
        }
        let root = self.explore(entity);
        if let (Some(uses), node) = (&mut self.first_uses, &self.nodes[root as usize])
            && node.height > 0
            && node.need < need
        {
            uses.push((entity, need));
        }
        self.pending.push((root, 0));
        while let Some((index, _)) = self.pending.pop() {
            let node = &mut self.nodes[index as usize];
            if node.height == 0 || node.need >= need {
                continue;
            }
            if node.need == Need::Unused && node.stem.is_some() {
                self.used.push(index);
            }
            node.need = need;
            let children = &self.edges[node.children.start as usize..node.children.end as usize];
            self.pending.extend(children.iter().rev().map(|child| (self.indices[child], 0)));
        }
    }

    /// The node of `entity`, with the heights of all that it reaches worked out.
    fn explore(&mut self, entity: Entity) -> u32 {
        let root = self.node(entity);
        while let Some((index, edge)) = self.pending.pop() {
            let children = self.nodes[index as usize].children.clone();
            if edge < children.end {
                self.pending.push((index, edge + 1));
                self.node(self.edges[edge as usize]);
                continue;
            }
            let height_of = |edge: u32| {
                let child = &self.nodes[self.indices[&self.edges[edge as usize]] as usize];
                self.has_cycle |= !child.is_explored;
                child.height
            };
            if let Some(highest @ 1..) = children.map(height_of).max() {
                self.nodes[index as usize].height = highest + 1;
            }
            self.nodes[index as usize].is_explored = true;
        }
        root
    }

    /// Finds the node of `entity`, or adds it and leaves its children to `explore`.
    #[inline]
    fn node(&mut self, entity: Entity) -> u32 {
        if let Some(&index) = self.indices.get(&entity) {
            return index;
        }
        let canonical = entity.canonical(self.lister.cx);
        let index = if canonical == entity { self.add_node(entity) } else { self.node(canonical) };
        self.indices.insert(entity, index);
        index
    }

    fn add_node(&mut self, entity: Entity) -> u32 {
        let first_edge = self.edges.len() as u32;
        let cx = self.lister.cx;
        self.lister.mentions.get_or_insert_default();
        self.lister.spell_out(entity, Style::Full);
        self.lister.out.clear();
        let mentions = self.lister.mentions.iter_mut().flat_map(|all| all.drain(..));
        self.edges.extend(mentions.filter(|&child| !is_plain(cx, child)));

        let stem = alias_stem(self.lister.cx, entity).filter(|stem| !stem.is_empty()).map(|stem| {
            let next = self.stems.len() as u32;
            *self.stems.entry(stem).or_insert(next)
        });
        let (children, height) = (first_edge..self.edges.len() as u32, u32::from(stem.is_some()));
        let index = self.nodes.len() as u32;
        self.nodes.push(Node {
            entity,
            stem,
            children,
            height,
            need: Need::Unused,
            is_explored: false,
        });
        self.pending.push((index, first_edge));
        index
    }

    /// Orders the aliases so that each comes after those that it uses, and names them.
    pub(super) fn finish(mut self) -> Aliases {
        let mut stems = vec![Vec::new(); self.stems.len()];
        for (stem, &index) in &self.stems {
            sanitize(stem.as_bytes(), b"$_-", &mut stems[index as usize]);
        }
        let stem_of = |node: &Node| stems[node.stem.unwrap_or_default() as usize].as_slice();
        sort_by_key(&mut self.used, |&index| {
            let node = &self.nodes[index as usize];
            (node.height, !matches!(node.entity, Entity::Type(_)), stem_of(node))
        });

        // Numbering alone keeps names apart, unless a stem looks like a numbered name.
        let may_collide = stems.iter().any(|stem| stem.last().is_some_and(u8::is_ascii_digit));
        let (mut counts, mut taken) = (HashMap::<&[u8], usize>::new(), HashSet::new());
        let mut aliases = Aliases::default();
        for node in self.used.iter().map(|&index| &self.nodes[index as usize]) {
            let (stem, start) = (stem_of(node), aliases.text.len());
            let count = counts.entry(stem).or_default();
            loop {
                aliases.text.truncate(start);
                aliases.push_name(node.entity, stem, *count);
                *count += 1;
                if !may_collide || taken.insert(aliases.text[start + 1..].to_vec()) {
                    break;
                }
            }
            aliases.indices.insert(node.entity, aliases.list.len());
            let name = start..aliases.text.len();
            aliases.list.push(Alias { entity: node.entity, name, need: node.need });
        }
        aliases
    }
}

struct Alias {
    entity: Entity,
    name: Range<usize>,
    need: Need,
}

/// The aliases of a file, in the order of their definitions.
#[derive(Default)]
pub(super) struct Aliases {
    list: Vec<Alias>,
    indices: HashMap<Entity, usize>,
    text: Vec<u8>,
}

impl Aliases {
    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    fn push_name(&mut self, entity: Entity, stem: &[u8], number: usize) {
        self.text.push(if matches!(entity, Entity::Type(_)) { b'!' } else { b'#' });
        self.text.extend_from_slice(stem);
        if number > 0 {
            if stem.last().is_some_and(u8::is_ascii_digit) {
                self.text.push(b'_');
            }
            self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
    }
}

impl Printer<'_> {
    /// Prints the alias of `entity`, if it has one that can be used here.
    pub(super) fn alias(&mut self, entity: Entity) -> bool {
        let Some(aliases) = &self.aliases else { return false };
        let Some(&index) = aliases.indices.get(&entity.canonical(self.cx)) else { return false };
        // In a cycle of types, one has to be spelled out before its alias is defined.
        if matches!(entity, Entity::Type(_)) && self.defined_aliases.is_some_and(|n| index >= n) {
            return false;
        }
        self.out.extend_from_slice(&aliases.text[aliases.list[index].name.clone()]);
        true
    }

    /// Prints the line that defines alias number `index`, if that belongs here.
    pub(super) fn define_alias(&mut self, aliases: &Aliases, index: usize, here: Need) {
        let alias = &aliases.list[index];
        if alias.need == here {
            self.out.extend_from_slice(&aliases.text[alias.name.clone()]);
            self.text(" = ");
            self.defined_aliases = Some(index);
            self.spell_out(alias.entity, Style::Full);
            self.defined_aliases = None;
            self.byte(b'\n');
        }
    }
}
