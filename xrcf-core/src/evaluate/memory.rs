//! The buffers that memrefs point into.

use std::collections::HashMap;
use std::ops::Range;

use super::array::{check_bounds, count};
use super::{Array, Trap, Val};
use crate::context::{Context, Type};
use crate::num::Int;
use crate::types::VectorType;

/// One allocation. It never names another, even after it has been freed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Buffer {
    slot: usize,
    serial: u64,
}

/// Where a [`Buffer`] lives.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Storage {
    /// Until it is freed.
    Heap,
    /// Until its function returns, or its [scope](super::Machine::stack_scope) ends.
    Stack,
    /// For ever.
    Global,
}

/// A strided view of a [`Buffer`].
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct MemRef {
    /// What it points into.
    pub buffer: Buffer,
    /// The byte of the buffer from which `offset` counts.
    pub base: i64,
    /// The type of the elements.
    pub element: Type,
    /// Where the first element is, in elements.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: Vec<i64>,
    /// The distance between neighbours in each dimension, in elements.
    pub strides: Vec<i64>,
}

impl MemRef {
    /// The same start, with these sizes and no gaps.
    #[must_use]
    pub fn with_shape(&self, sizes: impl Into<Vec<i64>>) -> Self {
        let sizes = sizes.into();
        let mut strides = vec![1_i64; sizes.len()];
        for dim in (1..sizes.len()).rev() {
            strides[dim - 1] = strides[dim].wrapping_mul(sizes[dim]);
        }
        MemRef { sizes, strides, ..*self }
    }

    /// How many elements from the base the one at `index` is, in bounds or not.
    #[inline]
    pub fn position(&self, index: &[i64]) -> i64 {
        let steps = index.iter().zip(&self.strides).map(|(at, stride)| at.wrapping_mul(*stride));
        steps.fold(self.offset, i64::wrapping_add)
    }

    /// A number for the base, which differs between buffers and is well aligned.
    pub fn address(&self) -> i64 {
        ((self.buffer.serial as i64) << 32).wrapping_add(self.base)
    }
}

/// What is known of a byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum State {
    Uninitialised,
    Poison,
    Number,
    /// Part of a value that has no encoding, which is kept in `objects`.
    Object,
}

#[derive(Debug)]
struct Contents {
    serial: u64,
    storage: Storage,
    is_constant: bool,
    bytes: Vec<u8>,
    states: Vec<State>,
    objects: HashMap<usize, Val>,
}

/// What each buffer counts beside its bytes, so that a leak of tiny ones reaches the limit too.
pub(super) const BUFFER_OVERHEAD: usize = 128;

/// The memory of a run. It knows of each byte whether it has been written, and of each buffer
/// whether it has been freed.
#[derive(Debug)]
pub struct Memory {
    cx: Context,
    buffers: Vec<Option<Contents>>,
    free_slots: Vec<usize>,
    allocations: u64,
    pub(super) bytes: usize,
}

impl Memory {
    pub(super) fn new(cx: &Context) -> Self {
        let (buffers, free_slots) = Default::default();
        Memory { cx: cx.clone(), buffers, free_slots, allocations: 0, bytes: 0 }
    }

    /// The bytes that an element of type `ty` takes. A vector has no gaps.
    #[inline]
    pub fn size_of(&self, ty: Type) -> usize {
        match ty.int_width().or_else(|| Some(ty.as_float()?.bit_width())) {
            Some(bits @ ..=128) => bits.div_ceil(8).next_power_of_two() as usize,
            Some(bits) => bits.div_ceil(128) as usize * 16,
            None => ty.get::<VectorType>(&self.cx).map_or(8, |vector| {
                count(&vector.shape).unwrap_or(0).saturating_mul(self.size_of(vector.element))
            }),
        }
    }

    /// A buffer of `bytes` bytes, as a memref of rank 0.
    pub(super) fn allocate(&mut self, storage: Storage, element: Type, bytes: usize) -> MemRef {
        self.allocations += 1;
        self.bytes += bytes + BUFFER_OVERHEAD;
        let contents = Contents {
            serial: self.allocations,
            storage,
            is_constant: false,
            bytes: vec![0; bytes],
            states: vec![State::Uninitialised; bytes],
            objects: HashMap::new(),
        };
        let slot = self.free_slots.pop().unwrap_or(self.buffers.len());
        self.buffers.resize_with(self.buffers.len().max(slot + 1), || None);
        self.buffers[slot] = Some(contents);
        let buffer = Buffer { slot, serial: self.allocations };
        MemRef { buffer, base: 0, element, offset: 0, sizes: Vec::new(), strides: Vec::new() }
    }

    /// Frees a buffer on the heap.
    pub fn free(&mut self, buffer: Buffer) -> Result<(), Trap> {
        match self.contents(buffer).map(|contents| contents.storage) {
            Ok(Storage::Heap) => {
                self.release(buffer);
                Ok(())
            }
            Ok(_) => Err(Trap::undefined("frees memory that is not on the heap")),
            Err(_) => Err(Trap::undefined("frees memory that has been freed")),
        }
    }

    pub(super) fn release(&mut self, buffer: Buffer) {
        self.bytes -=
            self.buffers[buffer.slot].take().map_or(0, |it| it.bytes.len() + BUFFER_OVERHEAD);
        self.free_slots.push(buffer.slot);
    }

    /// Makes it undefined to write to `buffer` from now on.
    pub fn make_constant(&mut self, buffer: Buffer) -> Result<(), Trap> {
        self.contents_mut(buffer).map(|contents| contents.is_constant = true)
    }

    /// How many buffers on the heap have not been freed.
    pub fn heap_buffers(&self) -> usize {
        self.buffers.iter().flatten().filter(|it| it.storage == Storage::Heap).count()
    }

    #[inline]
    fn contents(&self, buffer: Buffer) -> Result<&Contents, Trap> {
        let contents = self.buffers.get(buffer.slot).and_then(Option::as_ref);
        let contents = contents.filter(|contents| contents.serial == buffer.serial);
        contents.ok_or_else(|| Trap::undefined("uses memory that has been freed"))
    }

    #[inline]
    fn contents_mut(&mut self, buffer: Buffer) -> Result<&mut Contents, Trap> {
        if self.contents(buffer)?.is_constant {
            return Err(Trap::undefined("writes to a constant"));
        }
        Ok(self.buffers[buffer.slot].as_mut().expect("xrcf bug: the buffer was just seen"))
    }

    #[inline]
    fn locate(&self, memref: &MemRef, index: &[i64]) -> Result<(&Contents, Range<usize>), Trap> {
        let (contents, size) = (self.contents(memref.buffer)?, self.size_of(memref.element));
        check_bounds(&memref.sizes, index)?;
        let start = i128::from(memref.position(index)) * size as i128 + i128::from(memref.base);
        let length = contents.bytes.len();
        if start < 0 || start + size as i128 > length as i128 {
            return Err(Trap::undefined(format_args!(
                "is out of bounds at byte {start} of a buffer of {length}"
            )));
        }
        Ok((contents, start as usize..start as usize + size))
    }

    /// The element at `index`. It is undefined if that has never been written.
    #[inline]
    pub fn load(&self, memref: &MemRef, index: &[i64]) -> Result<Val, Trap> {
        let (contents, range) = self.locate(memref, index)?;
        let states = &contents.states[range.clone()];
        if !states.is_empty() && states.iter().all(|state| *state == State::Uninitialised) {
            return Err(Trap::undefined(format_args!("reads uninitialised memory at {index:?}")));
        }
        Ok(self.decode(contents, range, memref.element))
    }

    /// As [`load`](Self::load), but gives poison for what has never been written. That suits ops
    /// that may read more than the program goes on to use.
    #[inline]
    pub fn peek(&self, memref: &MemRef, index: &[i64]) -> Result<Val, Trap> {
        let (contents, range) = self.locate(memref, index)?;
        Ok(self.decode(contents, range, memref.element))
    }

    fn decode(&self, contents: &Contents, range: Range<usize>, ty: Type) -> Val {
        let is_all = |wanted| contents.states[range.clone()].iter().all(|state| *state == wanted);
        if let Some(width) = ty.int_width().or_else(|| Some(ty.as_float()?.bit_width())) {
            let bits = Int::from_le_bytes(width, &contents.bytes[range.clone()]);
            return is_all(State::Number).then(|| Val::from_bits(ty, bits)).into();
        }
        let Some(vector) = ty.get::<VectorType>(&self.cx) else {
            return contents
                .objects
                .get(&range.start)
                .filter(|_| is_all(State::Object))
                .cloned()
                .into();
        };
        let size = self.size_of(vector.element);
        let lanes =
            range.step_by(size).map(|at| self.decode(contents, at..at + size, vector.element));
        Array::new(&vector.shape[..], lanes).into()
    }

    /// Replaces the element at `index`.
    #[inline]
    pub fn store(&mut self, memref: &MemRef, index: &[i64], value: &Val) -> Result<(), Trap> {
        let range = self.locate(memref, index)?.1;
        let is_vector = !memref.element.is_number() && memref.element.is::<VectorType>(&self.cx);
        let contents = self.contents_mut(memref.buffer)?;
        match value.as_array().filter(|_| is_vector) {
            Some(array) => {
                let size = range.len() / array.elements().len();
                let lanes = range.step_by(size).zip(array.elements());
                lanes.for_each(|(at, lane)| contents.encode(at..at + size, lane));
            }
            None => contents.encode(range, value),
        }
        Ok(())
    }

    /// Copies one element as it is, written or not.
    pub fn copy(&mut self, from: &MemRef, to: &MemRef, index: &[i64]) -> Result<(), Trap> {
        let (contents, range) = self.locate(from, index)?;
        if contents.states[range.clone()].iter().any(|state| *state != State::Uninitialised) {
            return self.store(to, index, &self.decode(contents, range, from.element));
        }
        let range = self.locate(to, index)?.1;
        self.contents_mut(to.buffer).map(|it| it.states[range].fill(State::Uninitialised))
    }
}

impl Contents {
    fn encode(&mut self, range: Range<usize>, value: &Val) {
        let state = match value.to_bits() {
            Some(bits) => {
                let bytes = &mut self.bytes[range.clone()];
                match bits.to_u64().filter(|_| bytes.len() <= 8) {
                    Some(word) => bytes.copy_from_slice(&word.to_le_bytes()[..bytes.len()]),
                    None => {
                        let mut wide = Vec::new();
                        bits.write_le_bytes(&mut wide);
                        wide.resize(bytes.len(), 0);
                        bytes.copy_from_slice(&wide);
                    }
                }
                State::Number
            }
            None if value.is_poison() => State::Poison,
            None => {
                self.objects.insert(range.start, value.clone());
                State::Object
            }
        };
        self.states[range].fill(state);
    }
}
