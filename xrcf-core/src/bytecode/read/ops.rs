//! Ops, blocks and regions. The bodies of functions are put off, and then read on all cores.

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::cursor::Cursor;
use super::decoder::Entries;
use super::file::{File, OpKind};
use super::properties;
use crate::attrs::{DenseArrayAttr, DenseElementsAttr, DictionaryAttr, StringAttr};
use crate::bytecode::format::{has, section, version};
use crate::context::{AttrDef, Attribute, Context, Location, OpInfo, Type};
use crate::diagnostic::Result;
use crate::ir::{
    Block, Buffers, Handle, InsertPoint, Ir, List, MOST_VALUES, Op, OpState, REGION_IS_FULL,
    Region, TOO_MANY_VALUES, Value, parallel,
};

/// Fewer bytes of ops than this are not worth a thread.
const BYTES_PER_THREAD: usize = 16 << 10;

/// A use of a type or an attribute counts against the limit with what it has beyond this size.
const FREE_SIZE: u64 = 4096;

/// Many ops may rightly share one table or text, so a use counts only one in this many of its bytes.
const SHARED_DATA_DISCOUNT: u64 = 256;

/// The regions of an isolated op, which are still to be read.
struct Body<'a> {
    op: Op,
    cursor: Cursor<'a>,
    region_count: usize,
    depth: usize,
}

/// The slots and the other attributes of an op, and what they count against the limit.
type Attributes = (List<Option<Attribute>>, Option<Attribute>, u64);

struct Reader<'a, 'ir> {
    file: &'a File<'a>,
    entries: &'a Entries,
    ir: &'ir mut Ir,
    /// The values of the open regions by their numbers, from `first_value` on. One that is not
    /// defined yet is absent, or a placeholder.
    values: Vec<Option<Value>>,
    first_value: usize,
    /// How many more blocks and values the regions may announce. Each takes at least a byte.
    unclaimed: usize,
    depth: usize,
    expanded: u64,
    /// By the kind of op and the indices of its dictionary and of its properties.
    attributes: HashMap<(u64, Option<Attribute>, Option<u64>), Attributes, RandomState>,
    /// Where to put off bodies, unless this reads one.
    bodies: Option<Vec<Body<'a>>>,
    buffers: Buffers,
}

/// The blocks of the region at hand, and the number of its next value.
struct Scope<'s> {
    blocks: &'s [Block],
    next_value: usize,
}

pub(super) fn read<'a>(
    ir: &mut Ir,
    block: Block,
    file: &'a File<'a>,
    entries: &'a Entries,
) -> Result {
    let mut cursor = file.section(section::IR)?;
    let mut reader = Reader::new(file, entries, ir);
    (reader.bodies, reader.unclaimed) = (Some(Vec::new()), cursor.left());
    reader.block(&mut cursor, block, &mut Scope { blocks: &[], next_value: 0 })?;
    cursor.finish("the ops")?;
    let (bodies, mut expanded) = (reader.bodies.unwrap_or_default(), reader.expanded);

    let bytes: usize = bodies.iter().map(|body| body.cursor.left()).sum();
    let threads = (bytes / BYTES_PER_THREAD).min(bodies.len()).clamp(1, file.cx.threads());
    let mut forks: Vec<Ir> = (0..threads).map(|_| ir.fork()).collect();
    let mut readers: Vec<_> = forks.iter_mut().map(|ir| Reader::new(file, entries, ir)).collect();
    let read = parallel::map(&mut readers, &bodies, Reader::body);
    expanded = readers.iter().fold(expanded, |sum, reader| sum.saturating_add(reader.expanded));
    drop(readers);
    forks.into_iter().for_each(|fork| ir.absorb(fork));
    for (body, regions) in bodies.iter().zip(read) {
        body.op.give_regions(ir, &regions?);
    }
    file.check_expansion(&cursor, expanded)
}

impl<'a, 'ir> Reader<'a, 'ir> {
    fn new(file: &'a File<'a>, entries: &'a Entries, ir: &'ir mut Ir) -> Self {
        Reader {
            file,
            entries,
            ir,
            values: Vec::new(),
            first_value: 0,
            unclaimed: 0,
            depth: 0,
            expanded: 0,
            attributes: HashMap::default(),
            bodies: None,
            buffers: Buffers::default(),
        }
    }

    fn body(&mut self, body: &Body<'a>) -> Result<SmallVec<[Region; 1]>> {
        let mut cursor = body.cursor;
        self.values.clear();
        (self.first_value, self.unclaimed, self.depth) = (0, cursor.left(), body.depth);
        let mut regions = SmallVec::new();
        for _ in 0..body.region_count {
            let region = Region::new_isolated(self.ir);
            self.buffers.lend(self.ir, region);
            self.region(&mut cursor, region)?;
            self.buffers.take_back(self.ir, region);
            regions.push(region);
        }
        cursor.finish("the regions of an op").map(|()| regions)
    }

    fn claim(&mut self, cursor: &mut Cursor<'_>) -> Result<usize> {
        let count = cursor.count()?;
        let rest = self.unclaimed.checked_sub(count);
        self.unclaimed = rest.ok_or_else(|| cursor.error("it announces more than it holds"))?;
        Ok(count)
    }

    #[inline]
    fn check_room(&self, cursor: &Cursor<'_>, near: impl Handle, count: usize) -> Result {
        if self.ir.has_room(near, count) { Ok(()) } else { Err(cursor.error(REGION_IS_FULL)) }
    }

    fn region(&mut self, cursor: &mut Cursor<'a>, region: Region) -> Result {
        let block_count = self.claim(cursor)?;
        if block_count == 0 {
            return Ok(());
        }
        self.check_room(cursor, region, block_count)?;
        self.depth += 1;
        self.file.check_depth(cursor, self.depth)?;
        let (first, value_count) = (self.values.len(), self.claim(cursor)?);
        self.values.resize(first + value_count, None);
        let blocks: SmallVec<[Block; 4]> =
            (0..block_count).map(|_| region.append_block(self.ir)).collect();
        let mut scope = Scope { blocks: &blocks, next_value: first };
        blocks.iter().try_for_each(|&block| self.block(cursor, block, &mut scope))?;
        if scope.next_value != self.values.len() {
            return Err(cursor.error("a region defines fewer values than it announces"));
        }
        self.values.truncate(first);
        self.depth -= 1;
        Ok(())
    }

    fn block(&mut self, cursor: &mut Cursor<'a>, block: Block, scope: &mut Scope<'_>) -> Result {
        let (op_count, has_arguments) = cursor.flagged()?;
        if has_arguments {
            self.arguments(cursor, block, scope)?;
        }
        let mut state = OpState::new(OpInfo::unregistered(), Location::UNKNOWN);
        (0..cursor.check_count(op_count)?)
            .try_for_each(|_| self.op(cursor, block, scope, &mut state))
    }

    fn arguments(
        &mut self,
        cursor: &mut Cursor<'a>,
        block: Block,
        scope: &mut Scope<'_>,
    ) -> Result {
        let count = cursor.count()?;
        if count > MOST_VALUES {
            return Err(cursor.error(TOO_MANY_VALUES));
        }
        self.check_room(cursor, block, count)?;
        for _ in 0..count {
            let (index, has_location) =
                match self.file.version < version::OPTIONAL_ARGUMENT_LOCATIONS {
                    true => (cursor.number()?, true),
                    false => cursor.flagged()?,
                };
            let ty = self.ty(cursor, index)?;
            let location =
                if has_location { self.entries.location(cursor)? } else { Location::UNKNOWN };
            let argument = block.add_argument(self.ir, ty, location);
            self.define(cursor, scope, argument)?;
        }
        if self.file.version >= version::USE_LIST_ORDERS && cursor.byte()? != 0 {
            skip_use_list_orders(cursor, count)?;
        }
        Ok(())
    }

    #[inline]
    fn ty(&mut self, cursor: &Cursor<'_>, index: u64) -> Result<Type> {
        let ty = self.entries.ty(cursor, index)?;
        self.expanded += ty.size(self.file.cx).saturating_sub(FREE_SIZE);
        Ok(ty)
    }

    #[inline]
    fn define(&mut self, cursor: &Cursor<'_>, scope: &mut Scope<'_>, value: Value) -> Result {
        let Some(place) = self.values.get_mut(scope.next_value) else {
            return Err(cursor.error("a region defines more values than it announces"));
        };
        scope.next_value += 1;
        if let Some(placeholder) = place.replace(value) {
            placeholder.resolve_placeholder(self.ir, value);
        }
        Ok(())
    }

    #[inline]
    fn operand(&mut self, cursor: &mut Cursor<'_>, block: Block) -> Result<Value> {
        let number = cursor.number()?;
        let known = *cursor.item_at(&self.values[self.first_value..], number, "value")?;
        if let Some(value) = known {
            return Ok(value);
        }
        self.check_room(cursor, block, 1)?;
        let placeholder = Value::placeholder(self.ir, block, Type::NONE);
        Ok(*self.values[self.first_value + number as usize].insert(placeholder))
    }

    fn op(
        &mut self,
        cursor: &mut Cursor<'a>,
        block: Block,
        scope: &mut Scope<'_>,
        state: &mut OpState,
    ) -> Result {
        let mask = self.op_without_regions(cursor, block, scope, state)?;
        if state.is_too_large() {
            return Err(cursor.error(TOO_MANY_VALUES));
        }
        let mut put_off = None;
        if mask & has::REGIONS != 0 {
            put_off = self.regions(cursor, block, state)?;
        }
        self.check_room(cursor, block, state.result_types.len().max(1))?;
        let op = Op::create(self.ir, InsertPoint::End(block), state);
        if let (Some((cursor, region_count)), Some(bodies)) = (put_off, &mut self.bodies) {
            bodies.push(Body { op, cursor, region_count, depth: self.depth });
        }
        for index in 0..state.result_types.len() {
            self.define(cursor, scope, op.result(self.ir, index))?;
        }
        Ok(())
    }

    /// Fills `state`, and returns the mask of the op's parts.
    #[inline(never)]
    fn op_without_regions(
        &mut self,
        cursor: &mut Cursor<'a>,
        block: Block,
        scope: &Scope<'_>,
        state: &mut OpState,
    ) -> Result<u8> {
        let (file, kind_index) = (self.file, cursor.number()?);
        let kind = cursor.item_at(&file.kinds, kind_index, "the kind of op")?;
        let mask = cursor.byte()?;
        state.reset(kind.info, self.entries.location(cursor)?);
        if kind.name.is_some() {
            state.slots[0] = kind.name;
        }
        if mask & (has::ATTRIBUTES | has::PROPERTIES) != 0 {
            let has_dictionary = mask & has::ATTRIBUTES != 0;
            let dictionary =
                has_dictionary.then(|| self.entries.attribute(file.cx, cursor)).transpose()?;
            let properties = (mask & has::PROPERTIES != 0).then(|| cursor.number()).transpose()?;
            let key = (kind_index, dictionary, properties);
            let size = match self.attributes.get(&key) {
                Some((slots, discardable, size)) => {
                    state.slots.copy_from_slice(slots);
                    state.discardable = *discardable;
                    *size
                }
                None => {
                    let size = self.fill_attributes(cursor, kind, dictionary, properties, state)?;
                    self.attributes.insert(key, (state.slots.clone(), state.discardable, size));
                    size
                }
            };
            self.expanded = self.expanded.saturating_add(size);
        }
        let count = |cursor: &mut Cursor<'_>, part: u8| {
            if mask & part == 0 { Ok(0) } else { cursor.count() }
        };
        for _ in 0..count(cursor, has::RESULTS)? {
            let index = cursor.number()?;
            state.result_types.push(self.ty(cursor, index)?);
        }
        for _ in 0..count(cursor, has::OPERANDS)? {
            state.operands.push(self.operand(cursor, block)?);
        }
        for _ in 0..count(cursor, has::SUCCESSORS)? {
            if kind.info.is_registered() && !kind.info.flags().is_terminator() {
                let name = kind.info.name();
                return Err(cursor.error(format_args!(
                    "'{name}' op is not a terminator, so it has no successors"
                )));
            }
            state.successors.push(*cursor.item(scope.blocks, "block")?);
        }
        if mask & has::USE_LIST_ORDERS != 0 && file.version >= version::USE_LIST_ORDERS {
            skip_use_list_orders(cursor, state.result_types.len())?;
        }
        Ok(mask)
    }

    /// Returns how much they count against the limit.
    fn fill_attributes(
        &self,
        cursor: &Cursor<'a>,
        kind: &OpKind,
        dictionary: Option<Attribute>,
        properties: Option<u64>,
        state: &mut OpState,
    ) -> Result<u64> {
        let (file, cx) = (self.file, self.file.cx);
        if let Some(index) = properties {
            let encoded = *cursor.item_at(&file.properties, index, "the set of properties")?;
            properties::decode(file, self.entries, kind, encoded, state)?;
        }
        if let Some(dictionary) = dictionary {
            let others = properties::take_inherent(cx, cursor, dictionary, state)?;
            state.discardable =
                (!others.is_empty()).then(|| DictionaryAttr::new(cx, others).intern(cx));
        }
        let all = state.slots.iter().flatten().chain(&state.discardable);
        Ok(all.map(|&attr| charge(cx, attr)).sum())
    }

    /// Reads the regions into `state`, or returns where they are and how many.
    fn regions(
        &mut self,
        cursor: &mut Cursor<'a>,
        block: Block,
        state: &mut OpState,
    ) -> Result<Option<(Cursor<'a>, usize)>> {
        let (count, is_isolated) = cursor.flagged()?;
        let (count, flags) = (cursor.check_count(count)?, state.info.flags());
        let has_section = is_isolated && self.file.version >= version::REGION_SECTIONS;
        let mut own = has_section.then(|| cursor.section(section::IR)).transpose()?;
        if self.bodies.is_some()
            && flags.is_isolated_from_above()
            && !flags.is_symbol_table()
            && has_section
        {
            return Ok(own.map(|own| (own, count)));
        }
        let outer_first = self.first_value;
        if is_isolated {
            self.first_value = self.values.len();
        }
        for _ in 0..count {
            self.check_room(cursor, block, 1)?;
            let region = Region::new(self.ir, state.info, InsertPoint::End(block));
            self.region(own.as_mut().unwrap_or(cursor), region)?;
            state.regions.push(region);
        }
        self.first_value = outer_first;
        own.map_or(Ok(()), |own| own.finish("the regions of an op")).map(|()| None)
    }
}

/// No result depends on the order of a value's uses, so it is not kept.
fn skip_use_list_orders(cursor: &mut Cursor<'_>, value_count: usize) -> Result {
    for _ in 0..if value_count > 1 { cursor.count()? } else { 1 } {
        if value_count > 1 {
            cursor.number()?;
        }
        let (length, _) = cursor.flagged()?;
        (0..cursor.check_count(length)?).try_for_each(|_| cursor.number().map(drop))?;
    }
    Ok(())
}

/// How much one use of `attr` counts against the limit.
fn charge(cx: &Context, attr: Attribute) -> u64 {
    let is_data = |attr: &Attribute| {
        attr.is::<DenseElementsAttr>(cx)
            || attr.is::<DenseArrayAttr>(cx)
            || attr.is::<StringAttr>(cx)
    };
    let entries = attr.get::<DictionaryAttr>(cx).map_or(&[][..], |it| it.entries());
    let parts = entries.iter().map(|entry| entry.1).chain([attr]);
    let data: u64 = parts.filter(is_data).map(|it| it.size(cx)).sum();
    let discount = data - data / SHARED_DATA_DISCOUNT;
    attr.size(cx).saturating_sub(discount).saturating_sub(FREE_SIZE)
}
