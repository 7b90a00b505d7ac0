//! What is numbered across a module: metadata nodes and groups of attributes.

mod debug;
mod debug_checks;
mod flags;
mod locations;
mod loops;

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::Write;

use foldhash::{HashMap, HashSet};
use xrcf_core::prelude::*;

pub(super) use self::locations::{may_have_scope, subprogram_of};
use super::Quoted;
use super::blobs::Part;
use super::emitter::{Chunk, Hole};
use super::module::Module;
use crate::FuncOp;
use crate::metadata::*;

/// What goes in a hole.
pub(super) enum Request {
    /// The node of an attribute.
    Node(Attribute),
    /// ` !dbg !1`, for a function. It is the scope of the locations that follow.
    Subprogram,
    /// `, !dbg !1`, if the op's location can be written.
    Location,
    /// The same, for the block argument with this location.
    PhiLocation(Location),
    /// The line of an `llvm.intr.dbg.*` op up to its location, which is left out if it has none.
    Record(Box<Record>),
    /// The group that has these attributes.
    #[expect(clippy::box_collection, reason = "it keeps every hole small")]
    Group(Box<Vec<u8>>),
    /// Nothing; the node with this text joins the named metadata.
    Named(Box<(&'static str, Vec<u8>)>),
    /// Nothing; the module gets this flag.
    Flag(Attribute),
    /// Nothing; no other comdat may have this name.
    Comdat(Name),
    /// The bytes of these elements, without quotes. They are added only when the text is written.
    Blob(Attribute),
}

/// A debug record, such as `#dbg_value(i32 %v1, !2, !3, !4)`.
pub(super) struct Record {
    /// The text before the nodes.
    pub start: Vec<u8>,
    pub nodes: Vec<Attribute>,
}

/// A numbered node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node(u32);

impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "!{}", self.0)
    }
}

/// A node, or what is wrong with the attribute that it should stand for.
type Outcome<T = Node> = Result<T, String>;

/// Numbers nodes in the order in which they are asked for, and collects their definitions.
pub(super) struct Nodes<'a> {
    module: &'a Module<'a>,
    cx: &'a Context,
    count: u32,
    definitions: Vec<u8>,
    by_attribute: HashMap<Attribute, Node>,
    named: BTreeMap<&'static str, Vec<Node>>,
    groups: HashMap<Vec<u8>, usize>,
    flags: HashMap<Name, Attribute>,
    comdats: HashSet<Name>,
    /// Where in the chunk that is being filled the bytes of which elements belong.
    blobs: Vec<(usize, Attribute)>,
    debug: debug::State,
    locations: locations::State,
}

/// Appends to a text in memory, which cannot fail.
fn append(text: &mut Vec<u8>, piece: fmt::Arguments<'_>) {
    text.write_fmt(piece).expect("xrcf bug: formatting metadata failed");
}

fn joined(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl<'a> Nodes<'a> {
    pub fn new(module: &'a Module<'a>) -> Self {
        Self {
            module,
            cx: module.ir,
            count: 0,
            definitions: Vec::new(),
            by_attribute: HashMap::default(),
            named: BTreeMap::new(),
            groups: HashMap::default(),
            flags: HashMap::default(),
            comdats: HashSet::default(),
            blobs: Vec::new(),
            debug: debug::State::default(),
            locations: locations::State::default(),
        }
    }

    /// The text of `chunk` with its holes filled, in the memory that it has already.
    pub fn fill(&mut self, Chunk { mut text, holes }: Chunk) -> Result<Part> {
        let (mut answers, mut places) = (Vec::new(), Vec::with_capacity(holes.len()));
        for hole @ Hole { offset, op, .. } in holes {
            places.push((offset, answers.len()));
            let answered = self.answer(hole, &mut answers);
            answered.map_err(|problem| op.error(self.module.ir, problem))?;
        }
        // From the end, so that each byte moves once.
        let mut end = text.len();
        text.reserve_exact(answers.len());
        text.resize(end + answers.len(), 0);
        for (offset, start) in places.into_iter().rev() {
            text.copy_within(offset..end, offset + answers.len());
            text[offset + start..offset + answers.len()].copy_from_slice(&answers[start..]);
            answers.truncate(start);
            end = offset;
        }
        Ok(Part { text, blobs: std::mem::take(&mut self.blobs) })
    }

    /// Numbers the debug entries of functions before any others, as MLIR does. Where a recursive
    /// type is entered first decides which of its copies the others refer to.
    pub fn number_subprograms(&mut self) -> Result {
        let Module { ir, ref ops, .. } = *self.module;
        for op in ops.iter().filter(|op| op.is::<FuncOp>(ir)) {
            if let Some(subprogram) = subprogram_of(ir, op.location(ir)) {
                self.node(subprogram).map_err(|problem| op.error(ir, problem))?;
            }
        }
        Ok(())
    }

    /// Appends what fills a hole to `text`, which has that of the chunk's earlier holes.
    fn answer(&mut self, Hole { offset, op, request }: Hole, text: &mut Vec<u8>) -> Outcome<()> {
        let mut refer = |before: &str, number: usize| {
            text.extend_from_slice(before.as_bytes());
            text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        };
        match request {
            Request::Node(attr) => refer("!", self.node(attr)?.0 as usize),
            Request::Subprogram => refer(" !dbg !", self.enter_function(op)?.0 as usize),
            Request::Location => {
                if let Some(node) = self.instruction_location(op)? {
                    refer(", !dbg !", node.0 as usize);
                }
            }
            Request::PhiLocation(location) => {
                if let Some(node) = self.phi_location(location)? {
                    refer(", !dbg !", node.0 as usize);
                }
            }
            Request::Group(attributes) => {
                let next = self.groups.len();
                refer("#", *self.groups.entry(*attributes).or_insert(next));
            }
            Request::Record(record) => {
                if let Some(location) = self.record_location(op)? {
                    let nodes = joined(self.nodes(record.nodes)?);
                    text.extend_from_slice(&record.start);
                    append(text, format_args!("{nodes}, {location})\n"));
                }
            }
            Request::Named(named) => {
                let node = self.add(String::from_utf8_lossy(&named.1));
                self.named.entry(named.0).or_default().push(node);
            }
            Request::Flag(flag) => self.add_flag(flag)?,
            Request::Blob(value) => self.blobs.push((offset + text.len(), value)),
            Request::Comdat(name) if self.comdats.insert(name) => {}
            Request::Comdat(_) => return Err("has the name of another comdat".to_owned()),
        }
        Ok(())
    }

    /// Appends the groups of attributes and all metadata.
    pub fn finish(mut self, text: &mut Vec<u8>) {
        self.finish_units();
        self.add_version_flag();
        let groups: BTreeMap<_, _> = self.groups.iter().map(|(text, id)| (id, text)).collect();
        for (number, attributes) in groups {
            let attributes = String::from_utf8_lossy(attributes);
            append(text, format_args!("attributes #{number} = {{{attributes} }}\n"));
        }
        for (name, nodes) in &self.named {
            append(text, format_args!("!{name} = !{{{}}}\n", joined(nodes)));
        }
        text.append(&mut self.definitions);
    }

    fn reserve(&mut self) -> Node {
        self.count += 1;
        Node(self.count - 1)
    }

    fn define(&mut self, node: Node, text: impl Display) -> Node {
        append(&mut self.definitions, format_args!("{node} = {text}\n"));
        node
    }

    fn add(&mut self, text: impl Display) -> Node {
        let node = self.reserve();
        self.define(node, text)
    }

    fn tuple(&mut self, operands: impl Display) -> Node {
        self.add(format_args!("!{{{operands}}}"))
    }

    fn string(&self, name: Name) -> String {
        format!("!{}", Quoted(name.as_bytes(self.cx)))
    }

    fn nodes(&mut self, attrs: impl IntoIterator<Item: Into<Attribute>>) -> Outcome<Vec<Node>> {
        attrs.into_iter().map(|attr| self.node(attr.into())).collect()
    }

    fn node(&mut self, attr: Attribute) -> Outcome {
        if let Some(&node) = self.by_attribute.get(&attr) {
            return Ok(node);
        }
        if let Some(enclosing) = self.enclosing_entry(attr)? {
            return Ok(enclosing);
        }
        let node = self.new_node(attr)?;
        self.by_attribute.insert(attr, node);
        Ok(node)
    }

    fn new_node(&mut self, attr: Attribute) -> Outcome {
        let cx = self.cx;
        let operands = if let Some(items) = attr.as_array(cx) {
            joined(self.nodes(items.iter().copied())?)
        } else if let Some(root) = attr.get::<TbaaRootAttr>(cx) {
            let Some(name) = root.id else { return Ok(self.identified(None, Vec::new())) };
            self.string(name)
        } else if let Some(ty) = attr.get::<TbaaTypeDescriptorAttr>(cx) {
            let mut operands = vec![self.string(ty.id)];
            for member in ty.members.iter().map(|member| member.get(cx)) {
                let ty = self.node(member.type_desc.into())?;
                operands.push(format!("{ty}, i64 {}", member.offset));
            }
            joined(operands)
        } else if let Some(tag) = attr.get::<TbaaTagAttr>(cx) {
            let types = joined(self.nodes([tag.base_type, tag.access_type])?);
            format!("{types}, i64 {}{}", tag.offset, if tag.constant { ", i64 1" } else { "" })
        } else if let Some(domain) = attr.get::<AliasScopeDomainAttr>(cx) {
            let description = domain.description.map(|text| self.string(text));
            return Ok(self.identified(domain.id.as_name(cx), description.into_iter().collect()));
        } else if let Some(scope) = attr.get::<AliasScopeAttr>(cx) {
            let mut operands = vec![self.node(scope.domain.into())?.to_string()];
            operands.extend(scope.description.map(|text| self.string(text)));
            return Ok(self.identified(scope.id.attribute().as_name(cx), operands));
        } else if attr.is::<AccessGroupAttr>(cx) {
            return Ok(self.add("distinct !{}"));
        } else if let Some(tag) = attr.get::<MmraTagAttr>(cx) {
            joined([self.string(tag.prefix), self.string(tag.suffix)])
        } else if let Some(note) = attr.get::<DiAnnotationAttr>(cx) {
            joined([self.string(note.name), self.string(note.value)])
        } else if let Some(annotation) = attr.get::<LoopAnnotationAttr>(cx) {
            let properties = self.loop_properties(annotation)?;
            return Ok(self.identified(None, properties));
        } else {
            return self.debug_node(attr);
        };
        Ok(self.tuple(operands))
    }

    /// A node that starts with its name, or else with itself, which makes it like no other.
    fn identified(&mut self, name: Option<Name>, mut operands: Vec<String>) -> Node {
        let node = self.reserve();
        operands.insert(0, name.map_or_else(|| node.to_string(), |name| self.string(name)));
        let distinct = if name.is_none() { "distinct " } else { "" };
        self.define(node, format_args!("{distinct}!{{{}}}", joined(operands)))
    }
}
