//! What an op can see and do while it runs.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::{self, Write};
use std::ops::Deref;
use std::sync::Arc;

use super::array::{advance, count};
use super::code::Code;
use super::memory::BUFFER_OVERHEAD;
use super::{Array, Buffer, Limits, MemRef, Memory, Storage, Trap, TrapKind, Val};
use crate::context::{Attribute, Name, Type};
use crate::ir::{Ir, List, Op, OpMap, SymbolTables, Value};
use crate::num::Int;

pub(super) type HostFunction<'a> =
    Box<dyn FnMut(&mut Machine<'_>, &[Val]) -> Result<Vec<Val>, Trap> + Send + 'a>;

/// The state of a run: the values of the running function, the memory and the output. It derefs to
/// the IR.
///
/// A getter that fails does so because the value is poison, and the op would be undefined on that.
pub struct Machine<'a> {
    pub(super) ir: &'a Ir,
    /// The running function, and its op that runs.
    pub(super) code: Arc<Code<'a>>,
    pub(super) op: Op,
    /// The frames of all calls under way. The last starts at `base`.
    pub(super) values: Vec<Val>,
    pub(super) base: usize,
    pub(super) stack_buffers: Vec<Buffer>,
    pub(super) chosen_successor: Option<usize>,
    /// Holds values on their way along a jump, or into and out of a call.
    pub(super) passed: Vec<Val>,

    pub(super) limits: Limits,
    pub(super) steps_left: u64,
    pub(super) calls: usize,
    /// How often the interpreter has entered itself.
    pub(super) nesting: u32,
    /// At least what the live arrays take.
    array_bytes: usize,

    memory: Memory,
    kept: OpMap<Val>,
    pub(super) symbols: SymbolTables,
    pub(super) functions: OpMap<Arc<Code<'a>>>,
    /// An entry is empty while its function runs.
    pub(super) host: HashMap<String, Option<HostFunction<'a>>>,
    pub(super) output: Box<dyn Write + Send + 'a>,
}

impl<'a> Machine<'a> {
    pub(super) fn new(ir: &'a Ir, op: Op, limits: Limits) -> Self {
        Machine {
            ir,
            code: Arc::default(),
            op,
            values: Vec::new(),
            base: 0,
            stack_buffers: Vec::new(),
            chosen_successor: None,
            passed: Vec::new(),
            limits,
            steps_left: limits.steps,
            calls: 0,
            nesting: 0,
            array_bytes: 0,
            memory: Memory::new(ir),
            kept: OpMap::new(),
            symbols: SymbolTables::new(),
            functions: OpMap::new(),
            host: HashMap::new(),
            output: Box::new(io::sink()),
        }
    }

    /// A machine with room for the operands and results of `op` alone.
    pub(super) fn for_op(ir: &'a Ir, op: Op, limits: Limits) -> Self {
        let mut code = Code::default();
        code.slots.extend(op.operands(ir).iter().chain(op.results(ir)).copied());
        let values = vec![Val::Poison; code.slots.len()];
        Machine { code: Arc::new(code), values, ..Self::new(ir, op, limits) }
    }

    /// The IR, for as long as the run lasts.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// What `value` holds: an operand, or any other value that is visible at the op.
    #[inline]
    pub fn get(&self, value: Value) -> &Val {
        &self.values[self.base + self.code.slot(value)]
    }

    /// An operand that the op will not read again. If no other op will either, a tensor comes out
    /// unshared, and [`Arc::make_mut`] changes it without a copy.
    #[inline]
    pub fn take(&mut self, value: Value) -> Val {
        let held = &mut self.values[self.base + self.code.slot(value)];
        if self.code.last_uses.contains(self.op, value) {
            std::mem::take(held)
        } else {
            held.clone()
        }
    }

    /// Gives a result its value.
    #[inline]
    pub fn set(&mut self, result: Value, value: impl Into<Val>) {
        self.values[self.base + self.code.slot(result)] = value.into();
    }

    /// Gives each of `results` its value.
    pub fn set_all(&mut self, results: &[Value], values: impl IntoIterator<Item: Into<Val>>) {
        results.iter().zip(values).for_each(|(&result, value)| self.set(result, value));
    }

    /// An integer.
    #[inline]
    pub fn int(&self, value: Value) -> Result<&Int, Trap> {
        self.get(value).as_int().ok_or_else(|| Trap::undefined("depends on poison"))
    }

    /// Whether an `i1` is true.
    pub fn bool(&self, value: Value) -> Result<bool, Trap> {
        Ok(!self.int(value)?.is_zero())
    }

    /// An `index`, or another integer as a signed number of 64 bits.
    #[inline]
    pub fn index(&self, value: Value) -> Result<i64, Trap> {
        let int = self.int(value)?;
        Ok(int.to_i64().or_else(|| int.trunc(64).to_i64()).unwrap_or(0))
    }

    /// [`index`](Self::index) of each.
    #[inline]
    pub fn indices(&self, values: &[Value]) -> Result<List<i64>, Trap> {
        values.iter().map(|&value| self.index(value)).collect()
    }

    /// The sizes of the shaped type `ty`, with `dynamic` for those that it leaves open.
    pub fn sizes(&self, ty: Type, dynamic: &[Value]) -> Result<Vec<i64>, Trap> {
        self.mixed(ty.shape(self).unwrap_or_default(), dynamic)
    }

    /// `statics`, with the next of `dynamic` for each that is [`DYNAMIC`](crate::types::DYNAMIC).
    pub fn mixed(&self, statics: &[i64], dynamic: &[Value]) -> Result<Vec<i64>, Trap> {
        let mut dynamic = dynamic.iter();
        let number = |&number: &i64| {
            let value = if number == crate::types::DYNAMIC { dynamic.next() } else { None };
            value.map_or(Ok(number), |&value| self.index(value))
        };
        statics.iter().map(number).collect()
    }

    /// A memref.
    #[inline]
    pub fn memref(&self, value: Value) -> Result<Arc<MemRef>, Trap> {
        match self.get(value) {
            Val::MemRef(memref) => Ok(memref.clone()),
            _ => Err(Trap::undefined("uses a memref that is poison")),
        }
    }

    /// A vector or a tensor. Poison of a static shape becomes poison in each element.
    #[inline]
    pub fn array(&mut self, value: Value) -> Result<Arc<Array>, Trap> {
        self.as_array(self.get(value).clone(), value.ty(self))
    }

    /// As [`array`](Self::array), for an operand that the op [takes](Self::take) in order to change it.
    pub fn take_array(&mut self, value: Value) -> Result<Array, Trap> {
        let taken = self.take(value);
        Arc::try_unwrap(self.as_array(taken, value.ty(self))?).or_else(|shared| {
            self.reserve_elements(shared.elements().len())?;
            Ok(Array::clone(&shared))
        })
    }

    #[inline]
    fn as_array(&mut self, value: Val, ty: Type) -> Result<Arc<Array>, Trap> {
        if let Val::Array(array) = value {
            return Ok(array);
        }
        let shape = ty.shape(self.ir).filter(|shape| shape.iter().all(|size| *size >= 0));
        let shape = shape.ok_or_else(|| Trap::undefined("uses a tensor whose shape is poison"))?;
        self.array_from_fn(shape, |_, _| Ok(Val::Poison)).map(Arc::new)
    }

    /// A vector, a tensor or a memref, for [`read`](Self::read).
    pub fn shaped(&mut self, value: Value) -> Result<Val, Trap> {
        match value.ty(self).is::<crate::types::MemRefType>(self) {
            true => self.memref(value).map(Val::from),
            false => self.array(value).map(Val::from),
        }
    }

    /// As [`shaped`](Self::shaped), for [`write`](Self::write).
    pub fn take_shaped(&mut self, value: Value) -> Result<Val, Trap> {
        match value.ty(self).is::<crate::types::MemRefType>(self) {
            true => self.memref(value).map(Val::from),
            false => self.take_array(value).map(Val::from),
        }
    }

    /// An element of a vector, a tensor or a memref; poison if it has never been written. A scalar
    /// is its own only element.
    #[inline]
    pub fn read(&self, source: &Val, index: &[i64]) -> Result<Val, Trap> {
        match source {
            Val::Array(array) => array.get(index).cloned(),
            Val::MemRef(memref) => self.memory.peek(memref, index),
            scalar => Ok(scalar.clone()),
        }
    }

    /// Replaces what [`read`](Self::read) gives.
    #[inline]
    pub fn write(&mut self, target: &mut Val, index: &[i64], element: Val) -> Result<(), Trap> {
        match target {
            Val::Array(array) => Arc::make_mut(array).set(index, element),
            Val::MemRef(memref) => self.memory.store(memref, index, &element),
            scalar => {
                *scalar = element;
                Ok(())
            }
        }
    }

    /// Calls `visit` with each index of `shape`, in row-major order. Each is a step.
    pub fn for_each_index(
        &mut self,
        shape: &[i64],
        mut visit: impl FnMut(&mut Self, &[i64]) -> Result<(), Trap>,
    ) -> Result<(), Trap> {
        let mut index: List<i64> = shape.iter().map(|_| 0).collect();
        let mut has_more = count(shape)? > 0;
        while has_more {
            self.spend(1)?;
            visit(self, &index)?;
            has_more = advance(shape, &mut index);
        }
        Ok(())
    }

    /// An array whose elements come from `element`, in row-major order.
    pub fn array_from_fn(
        &mut self,
        shape: &[i64],
        mut element: impl FnMut(&mut Self, &[i64]) -> Result<Val, Trap>,
    ) -> Result<Array, Trap> {
        let mut elements = Vec::with_capacity(self.reserve_elements(count(shape)?)?);
        self.for_each_index(shape, |machine, index| {
            element(machine, index).map(|element| elements.push(element))
        })?;
        Ok(Array::new(shape, elements))
    }

    /// The value of a constant of type `ty`.
    pub fn constant(&mut self, attr: Attribute, ty: Type) -> Result<Val, Trap> {
        if let Some(shape) = attr.ty(self.ir).and_then(|ty| ty.shape(self.ir)) {
            self.reserve_elements(count(shape)?)?;
        }
        let value = Val::from_attr(self, attr, ty);
        value.ok_or_else(|| Trap::unsupported("has a constant that the interpreter cannot read"))
    }

    /// What `make` has given the first time that this was called for `key`, such as the buffer of a
    /// global.
    pub fn once(
        &mut self,
        key: Op,
        make: impl FnOnce(&mut Self) -> Result<Val, Trap>,
    ) -> Result<Val, Trap> {
        if let Some(value) = self.kept.get(key) {
            return Ok(value.clone());
        }
        let value = make(self)?;
        self.kept.insert(key, value.clone());
        Ok(value)
    }

    /// The symbol of this name, as the running op sees it.
    pub fn symbol(&mut self, name: Name) -> Result<Op, Trap> {
        let symbol = self.symbols.lookup_name(self.ir, self.op, name);
        symbol.ok_or_else(|| Trap::unsupported(format_args!("finds no @{}", name.as_str(self))))
    }

    /// The buffers.
    #[inline]
    pub fn memory(&mut self) -> &mut Memory {
        &mut self.memory
    }

    /// A new buffer, uninitialised and without gaps.
    pub fn allocate(
        &mut self,
        storage: Storage,
        element: Type,
        sizes: &[i64],
    ) -> Result<MemRef, Trap> {
        let bytes = count(sizes)?.saturating_mul(self.memory.size_of(element));
        self.spend(bytes as u64 / 64)?;
        self.check_memory(bytes.saturating_add(BUFFER_OVERHEAD))?;
        let memref = self.memory.allocate(storage, element, bytes).with_shape(sizes);
        if storage == Storage::Stack {
            self.stack_buffers.push(memref.buffer);
        }
        Ok(memref)
    }

    /// Runs `job`, and then frees what that has allocated on the stack.
    pub fn stack_scope<R>(&mut self, job: impl FnOnce(&mut Self) -> R) -> R {
        let height = self.stack_buffers.len();
        let result = job(self);
        self.stack_buffers.drain(height..).for_each(|buffer| self.memory.release(buffer));
        result
    }

    /// Makes a terminator go on in its successor number `index`.
    pub fn jump(&mut self, index: usize) {
        self.chosen_successor = Some(index);
    }

    /// Writes to the program's output.
    pub fn print(&mut self, text: impl AsRef<[u8]>) -> Result<(), Trap> {
        let outcome = self.output.write_all(text.as_ref());
        outcome.map_err(|error| Trap::failed(format_args!("cannot write the output: {error}")))
    }

    /// Counts work against the limit on steps. Each op is one without saying so.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Trap> {
        let limit = self.limits.steps;
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| {
            Trap::new(TrapKind::Limit, format_args!("passes the limit of {limit} steps"))
        })?;
        Ok(())
    }

    pub(super) fn reserve_elements(&mut self, count: usize) -> Result<usize, Trap> {
        let bytes = count.saturating_mul(size_of::<Val>());
        self.check_memory(bytes)?;
        self.array_bytes += bytes;
        self.spend(count as u64).map(|()| count)
    }

    /// Checks that `bytes` more would be within the limit.
    #[inline]
    pub(super) fn check_memory(&mut self, bytes: usize) -> Result<(), Trap> {
        let (limit, fixed) =
            (self.limits.memory, self.memory.bytes + size_of_val(&self.values[..]));
        let fits = |arrays: usize| bytes.saturating_add(fixed + arrays) <= limit;
        if !fits(self.array_bytes) {
            // Nothing tells when an array is dropped, so count those that are left.
            let mut seen = HashSet::new();
            let arrays = self.values.iter().chain(self.kept.values()).filter_map(Val::as_array);
            let arrays = arrays.filter(|array| seen.insert(std::ptr::from_ref(*array)));
            self.array_bytes = arrays.map(|array| size_of_val(array.elements())).sum();
        }
        match fits(self.array_bytes) {
            true => Ok(()),
            false => Err(Trap::new(
                TrapKind::Limit,
                format_args!("passes the limit of {limit} bytes of memory"),
            )),
        }
    }
}

impl Deref for Machine<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl fmt::Debug for Machine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").finish_non_exhaustive()
    }
}
