//! Ops, blocks and regions.

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::bytes::{Bytes, five_bytes};
use super::encoder::Encoder;
use crate::attrs::DenseArrayAttr;
use crate::bytecode::NativeProperty;
use crate::bytecode::format::{has, section, version};
use crate::bytecode::properties::{Encoding, layout};
use crate::context::{Attribute, OpInfo, SlotsKey};
use crate::ir::parallel::stack::descend;
use crate::ir::{Block, BlockMap, Handle, HandleMap, InfoMap, Ir, Op, OpView, Region, ValueMap};

pub(super) struct OpKind<'a> {
    pub name: &'a [u8],
    pub is_registered: bool,
    layout: Vec<(usize, Encoding)>,
    /// The index of the properties that each list of slots has.
    properties: HashMap<SlotsKey<'a>, usize, RandomState>,
}

/// The sections that the ops make.
pub(super) struct Encoded<'a> {
    pub code: Vec<u8>,
    pub properties: Vec<u8>,
    pub kinds: Vec<OpKind<'a>>,
}

/// The numbers of the values and blocks inside one isolated op.
#[derive(Default)]
struct Numbers {
    values: ValueMap<u32>,
    blocks: BlockMap<u32>,
    /// How many values the open regions have.
    in_scope: u32,
}

struct Writer<'a, 'e> {
    ir: &'a Ir,
    encoder: &'e mut Encoder<'a>,
    out: Encoded<'a>,
    registered: InfoMap<usize>,
    unregistered: HashMap<Option<Attribute>, usize>,
    property_count: usize,
    numbers: Numbers,
    spare: Vec<Numbers>,
    depth: u32,
}

pub(super) fn encode<'a>(ir: &'a Ir, root: Op, encoder: &mut Encoder<'a>) -> Encoded<'a> {
    if !root.results(ir).is_empty() {
        encoder.refuse(format_args!("the top-level '{}' op has results", root.name(ir)));
    }
    let mut writer = Writer {
        ir,
        encoder,
        // The count of the properties is filled in at the end.
        out: Encoded { code: Vec::new(), properties: five_bytes(0).into(), kinds: Vec::new() },
        registered: InfoMap::new(),
        unregistered: HashMap::new(),
        property_count: 0,
        numbers: Numbers::default(),
        spare: Vec::new(),
        depth: 0,
    };
    writer.out.code.flagged(1, false);
    writer.op(root);
    writer.out.properties[..5].copy_from_slice(&five_bytes(writer.property_count));
    writer.out
}

impl<'a> Writer<'a, '_> {
    #[inline]
    fn kind(&mut self, op: Op, info: &'static OpInfo) -> usize {
        let (ir, kinds) = (self.ir, &mut self.out.kinds);
        let add = || {
            let is_registered = info.is_registered();
            let (name, layout) = match is_registered {
                true => (info.name().as_bytes(), layout(ir, info, version::NEWEST)),
                false => {
                    let name = op.slot(ir, 0).and_then(|name| name.as_name(ir));
                    (name.map_or(&[][..], |name| name.as_bytes(ir)), vec![(1, Encoding::Required)])
                }
            };
            kinds.push(OpKind { name, is_registered, layout, properties: HashMap::default() });
            kinds.len() - 1
        };
        match info.is_registered() {
            true => *self.registered.get_or_insert_with(info, add),
            false => *self.unregistered.entry(op.slot(ir, 0)).or_insert_with(add),
        }
    }

    fn op(&mut self, op: Op) {
        let view = op.view(self.ir);
        self.op_without_regions(&view);
        if !view.regions().is_empty() {
            self.depth += 1;
            descend(self.depth, || self.regions(&view));
            self.depth -= 1;
        }
    }

    #[inline(never)]
    fn op_without_regions(&mut self, view: &OpView<'a>) {
        let (ir, op, info) = (self.ir, view.op, view.info());
        let (kind, (slots, discardable)) = (self.kind(op, info), view.attributes());
        let (results, operands, successors) = (view.results(), view.operands(), op.successors(ir));
        let has_properties =
            if info.is_registered() { !slots.is_empty() } else { slots[1].is_some() };
        let properties = has_properties.then(|| self.properties(kind, info, slots));

        let (out, encoder) = (&mut self.out.code, &mut *self.encoder);
        let bit = |is_present: bool, part: u8| if is_present { part } else { 0 };
        out.count(kind);
        out.push(
            bit(discardable.is_some(), has::ATTRIBUTES)
                | bit(has_properties, has::PROPERTIES)
                | bit(!results.is_empty(), has::RESULTS)
                | bit(!operands.is_empty(), has::OPERANDS)
                | bit(!successors.is_empty(), has::SUCCESSORS)
                | bit(!view.regions().is_empty(), has::REGIONS),
        );
        out.count(encoder.location_index(op.location(ir)));
        discardable.into_iter().for_each(|it| out.count(encoder.attribute_index(it)));
        properties.into_iter().for_each(|index| out.count(index));
        if !results.is_empty() {
            out.count(results.len());
            results.iter().for_each(|&result| out.count(encoder.type_index(view.type_of(result))));
        }
        let is_closed = list(out, operands, &self.numbers.values)
            .and_then(|()| list(out, successors, &self.numbers.blocks));
        if is_closed.is_none() {
            encoder.refuse(format_args!(
                "a '{}' op uses a value or a block from outside",
                op.name(ir)
            ));
        }
    }

    #[inline]
    fn properties(
        &mut self,
        kind: usize,
        info: &'static OpInfo,
        slots: &'a [Option<Attribute>],
    ) -> usize {
        let OpKind { layout, properties, .. } = &mut self.out.kinds[kind];
        *properties.entry(SlotsKey(slots)).or_insert_with(|| {
            for &(index, encoding) in layout.iter() {
                let slot = &info.attrs()[index];
                if self.encoder.property(encoding, slot.attr_for(self.ir, slots[index])).is_none() {
                    let (op, name) = (info.name(), slot.name());
                    self.encoder
                        .refuse(format_args!("a '{op}' op has no valid attribute `{name}`"));
                }
            }
            self.out.properties.count(self.encoder.out.len());
            self.out.properties.append(&mut self.encoder.out);
            self.property_count += 1;
            self.property_count - 1
        })
    }

    fn regions(&mut self, view: &OpView<'a>) {
        let is_isolated = view.info().flags().is_isolated_from_above();
        self.out.code.flagged(view.regions().len(), is_isolated);
        if !is_isolated {
            return view.regions().iter().for_each(|&region| self.region(region));
        }
        // Their length comes first, so that a reader can skip them or hand them to another thread.
        self.out.code.push(section::IR);
        self.out.code.extend(five_bytes(0));
        let start = self.out.code.len();
        let outer = std::mem::replace(&mut self.numbers, self.spare.pop().unwrap_or_default());
        view.regions().iter().for_each(|&region| self.region(region));
        let inner = self.spare.push_mut(std::mem::replace(&mut self.numbers, outer));
        inner.values.clear();
        inner.blocks.clear();
        let length = five_bytes(self.out.code.len() - start);
        self.out.code[start - length.len()..start].copy_from_slice(&length);
    }

    fn region(&mut self, region: Region) {
        let (ir, numbers) = (self.ir, &mut self.numbers);
        let (first, mut lengths) = (numbers.in_scope, smallvec::SmallVec::<[usize; 8]>::new());
        for block in region.blocks(ir) {
            numbers.blocks.insert(block, lengths.len() as u32);
            let mut length = 0;
            let results = block.ops(ir).inspect(|_| length += 1).map(|op| op.results(ir));
            for &value in [block.arguments(ir)].into_iter().chain(results).flatten() {
                numbers.values.insert(value, numbers.in_scope);
                numbers.in_scope += 1;
            }
            lengths.push(length);
        }
        self.out.code.count(lengths.len());
        if !lengths.is_empty() {
            self.out.code.number((numbers.in_scope - first).into());
        }
        region.blocks(ir).zip(lengths).for_each(|(block, length)| self.block(block, length));
        self.numbers.in_scope = first;
    }

    fn block(&mut self, block: Block, length: usize) {
        let (ir, out) = (self.ir, &mut self.out.code);
        let arguments = block.arguments(ir);
        out.flagged(length, !arguments.is_empty());
        if !arguments.is_empty() {
            out.count(arguments.len());
            for argument in arguments {
                let location = argument.location(ir);
                out.flagged(self.encoder.type_index(argument.ty(ir)), !location.is_unknown());
                if !location.is_unknown() {
                    out.count(self.encoder.location_index(location));
                }
            }
            // No orders of uses follow.
            out.push(0);
        }
        block.ops(ir).for_each(|op| self.op(op));
    }
}

/// Writes the numbers of `handles`, unless there are none. Returns `None` if one has no number.
#[inline(always)]
fn list<K: Handle>(out: &mut Vec<u8>, handles: &[K], numbers: &HandleMap<K, u32>) -> Option<()> {
    if !handles.is_empty() {
        out.count(handles.len());
    }
    for &handle in handles {
        out.number((*numbers.get(handle)?).into());
    }
    Some(())
}

impl Encoder<'_> {
    /// Returns `None` if `attr` does not suit its encoding.
    fn property(&mut self, encoding: Encoding, attr: Option<Attribute>) -> Option<()> {
        let cx = self.cx();
        match encoding {
            Encoding::Required => self.attribute(attr?),
            Encoding::Optional => self.optional_attribute(attr),
            Encoding::Native(NativeProperty::Flag) => {
                self.boolean(attr.is_some_and(|attr| attr.as_bool(cx) != Some(false)))
            }
            Encoding::Native(NativeProperty::Unsigned(_)) => {
                self.unsigned(attr.map_or(Some(0), |attr| attr.as_int(cx)?.to_u64())?);
            }
            Encoding::Sizes(count) => {
                let sizes = attr?.get::<DenseArrayAttr>(cx).filter(|sizes| sizes.len() == count)?;
                self.out.flagged(count, false);
                sizes.i64s().for_each(|size| self.unsigned(size.cast_unsigned()));
            }
        }
        Some(())
    }
}
