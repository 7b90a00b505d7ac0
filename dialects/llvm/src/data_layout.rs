//! How large values are in memory, and where their members lie.

use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;

use crate::metadata::{DataLayoutEntryAttr, DataLayoutKey, DataLayoutSpecAttr};
use crate::{ArrayType, PointerType, StructType, as_vector, is_float};

/// A type with more members than this, nested ones included, is not measured. A pass asks once for
/// each access, which would otherwise take quadratic time.
const MOST_MEMBERS: u32 = 2048;

/// The sizes and alignments of the target that a module states, in bytes.
///
/// If it states none, each number is aligned to its size, and a pointer has 64 bits.
/// A type has no answers if it is opaque, is scalable, or has more than 2,048 members.
///
/// ```
/// use xrcf_core::prelude::*;
/// use xrcf_llvm::{DataLayout, Llvm, StructType};
///
/// let cx = Context::new(Registry::new().with::<Llvm>());
/// let text = r#"module attributes {llvm.data_layout = "e-p:32:32-i64:32"} {}"#;
/// let module = xrcf_core::parse_source(text, &cx)?;
/// let layout = DataLayout::around(&module.ir, module.root);
/// let record = StructType::literal([Type::I8, Type::I64]).intern(&cx);
/// assert_eq!(layout.size(record), Some(12));
/// assert_eq!(layout.member(record, 1), Some((4, Type::I64)));
/// # Ok::<(), Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DataLayout<'a> {
    cx: &'a Context,
    text: &'a str,
    spec: Option<&'a DataLayoutSpecAttr>,
}

/// What a layout says about the types of one letter, such as `i`: the width or the address space
/// that it is for, and its first two numbers.
type Rule = (u64, [u64; 2]);

impl<'a> DataLayout<'a> {
    /// The layout of the innermost op that is `op` or holds it, and that states one.
    pub fn around(ir: &'a Ir, op: Op) -> Self {
        let stated = |op: Op| {
            let text = op.attr(ir, "llvm.data_layout").and_then(|attr| attr.as_str(ir));
            let spec = op.attr(ir, "dlti.dl_spec").and_then(|attr| attr.get(ir));
            (text.is_some() || spec.is_some()).then_some((text.unwrap_or_default(), spec))
        };
        let outwards = std::iter::once(op).chain(op.ancestors(ir));
        let mut tables = outwards.filter(|op| op.info(ir).flags().is_symbol_table());
        let (text, spec) = tables.find_map(stated).unwrap_or_default();
        DataLayout { cx: ir, text, spec: spec.filter(|_| text.is_empty()) }
    }

    /// How LLVM reads the layout `text`. If that is empty it has defaults of its own, under which
    /// an `i64` is aligned to 4 bytes.
    pub(crate) fn in_llvm(cx: &'a Context, text: &'a str) -> Self {
        DataLayout { cx, text: if text.is_empty() { "e" } else { text }, spec: None }
    }

    /// Whether the most significant byte of a number comes first.
    pub fn is_big_endian(self) -> bool {
        let says_big = |entry: &DataLayoutEntryAttr| {
            matches!(entry.key, DataLayoutKey::Name(name) if name.as_str(self.cx) == "dlti.endianness")
                && entry.value.as_str(self.cx) == Some("big")
        };
        self.text.split('-').any(|part| part == "E") || self.entries().any(says_big)
    }

    /// The distance between two values of `ty` in an array.
    pub fn size(self, ty: Type) -> Option<u64> {
        Some(self.measure(ty, &mut { MOST_MEMBERS })?.0)
    }

    /// The alignment that `ty` requires.
    pub fn alignment(self, ty: Type) -> Option<u64> {
        Some(self.measure(ty, &mut { MOST_MEMBERS })?.1)
    }

    /// How much a store of `ty` may overwrite. For a number that leaves out the padding.
    pub fn store_size(self, ty: Type) -> Option<u64> {
        self.bit_width(ty).map(|bits| bits.div_ceil(8)).or_else(|| self.size(ty))
    }

    /// The bits of a number, a pointer or a vector of fixed length.
    pub fn bit_width(self, ty: Type) -> Option<u64> {
        if let Some(vector) = as_vector(self.cx, ty) {
            let length = u64::try_from(vector.shape[0]).ok().filter(|_| !vector.is_scalable())?;
            length.checked_mul(self.bit_width(vector.element)?)
        } else if let Some(pointer) = ty.get::<PointerType>(self.cx) {
            Some(self.pointer(pointer)[0])
        } else if ty.is_signless_integer() || is_float(self.cx, ty) {
            Some(ty.element_width(self.cx).unwrap_or(128).into())
        } else {
            None
        }
    }

    /// The offset and the type of a field of a struct, or of an element of an array or a vector.
    pub fn member(self, ty: Type, index: i64) -> Option<(i64, Type)> {
        let Some(record) = ty.get::<StructType>(self.cx) else {
            let element = crate::element_of(self.cx, ty)?;
            let size = self.size(element)?;
            // The elements of a vector have no padding between them.
            let is_spaced =
                ty.is::<ArrayType>(self.cx) || self.bit_width(element) == Some(8 * size);
            let offset = index.checked_mul(size.try_into().ok()?).filter(|_| is_spaced)?;
            return Some((offset, element));
        };
        let fields = record.fields().get(..=usize::try_from(index).ok()?)?;
        let [start, ..] = self.place(fields, record.is_packed(), &mut { MOST_MEMBERS })?;
        Some((start.try_into().ok()?, *fields.last()?))
    }

    /// The start and the end of the last of `fields`, and the greatest alignment among them.
    fn place(self, fields: &[Type], is_packed: bool, budget: &mut u32) -> Option<[u64; 3]> {
        fields.iter().try_fold([0, 0, 1], |[_, end, most]: [u64; 3], &field| {
            let (size, alignment) = self.measure(field, budget)?;
            let alignment = if is_packed { 1 } else { alignment };
            let start = end.checked_next_multiple_of(alignment)?;
            Some([start, start.checked_add(size)?, most.max(alignment)])
        })
    }

    /// The size and the alignment.
    fn measure(self, ty: Type, budget: &mut u32) -> Option<(u64, u64)> {
        *budget = budget.checked_sub(1)?;
        let (size, alignment) = if let Some(bits) = self.bit_width(ty) {
            (bits.div_ceil(8), (self.alignment_bits(ty, bits)? / 8).max(1))
        } else if let Some(array) = ty.get::<ArrayType>(self.cx) {
            let (size, alignment) = self.measure(array.element, budget)?;
            (size.checked_mul(array.len)?, alignment)
        } else {
            let record = ty.get::<StructType>(self.cx).filter(|record| !record.is_opaque())?;
            // A named struct can hold itself, so the depth needs a bound that the stack can bear.
            *budget = budget.checked_sub(7)?;
            let [_, end, most] = self.place(record.fields(), record.is_packed(), budget)?;
            let least = self.rules('a').last().filter(|_| !record.is_packed());
            (end, most.max(least.map_or(1, |rule| rule.1[0] / 8)))
        };
        Some((size.checked_next_multiple_of(alignment)?, alignment))
    }

    fn alignment_bits(self, ty: Type, bits: u64) -> Option<u64> {
        let natural = bits.checked_next_power_of_two()?;
        if let Some(pointer) = ty.get::<PointerType>(self.cx) {
            return Some(self.pointer(pointer)[1]);
        }
        if !ty.is_signless_integer() {
            let letter = if ty.is_shaped(self.cx) { 'v' } else { 'f' };
            return Some(self.rule(letter, bits).map_or(natural, |numbers| numbers[0]));
        }
        if self.text.is_empty() && self.rules('i').next().is_none() {
            return Some(natural.min(128));
        }
        // As in LLVM, an integer goes by the next wider one with a rule, or else by the widest.
        let defaults = [(8, [8, 0]), (16, [16, 0]), (32, [32, 0]), (64, [32, 0])];
        let rank =
            |&(width, _): &Rule| if width >= bits { (1, u64::MAX - width) } else { (0, width) };
        Some(defaults.into_iter().chain(self.rules('i')).max_by_key(rank)?.1[0])
    }

    /// The width and the alignment, in bits.
    fn pointer(self, pointer: &PointerType) -> [u64; 2] {
        let stated = self.rule('p', pointer.address_space.into()).or_else(|| self.rule('p', 0));
        stated.unwrap_or([64; 2])
    }

    fn entries(self) -> impl Iterator<Item = &'a DataLayoutEntryAttr> {
        self.spec.into_iter().flat_map(|spec| &spec.entries).map(move |entry| entry.get(self.cx))
    }

    fn rule(self, letter: char, key: u64) -> Option<[u64; 2]> {
        self.rules(letter).filter(|rule| rule.0 == key).last().map(|rule| rule.1)
    }

    fn rules(self, letter: char) -> impl Iterator<Item = Rule> {
        let of_part = move |part: &str| {
            let mut fields = part.strip_prefix(letter)?.split(':');
            // The number of an address space can have flags before it, and a name after it.
            let key = fields.next()?.trim_start_matches(['u', 'e']).split('(').next()?;
            let mut number = || fields.next().and_then(|field| field.parse().ok()).unwrap_or(0);
            Some((key.parse().unwrap_or(0), [number(), number()]))
        };
        let of_entry = move |entry: &DataLayoutEntryAttr| {
            let DataLayoutKey::Type(ty) = entry.key else { return None };
            let key = match letter {
                'p' => ty.get::<PointerType>(self.cx)?.address_space,
                'i' => ty.as_integer()?.width,
                'f' => ty.as_float()?.bit_width(),
                'a' => ty.is::<StructType>(self.cx).then_some(0)?,
                _ => return None,
            };
            let numbers = entry.value.get::<DenseElementsAttr>(self.cx)?;
            let number = |at| numbers.int_at(at).and_then(|it| it.to_u64()).unwrap_or(0);
            Some((key.into(), [number(0), number(1)]))
        };
        self.text.split('-').filter_map(of_part).chain(self.entries().filter_map(of_entry))
    }
}
