//! Translates one function to Cranelift's IR.
//!
//! - A value is a list of [parts](crate::layout), and an op on scalars sees it as [`Lane`]s.
//! - The bits of a part that are beyond the width of its integer are zero, even in poison.
//! - Constants and the addresses of stack slots are made again at each use, so that they do not
//!   take registers in between.

mod calls;
mod control;
mod convert;
mod floats;
mod integer_ops;
mod integers;
mod intrinsics;
mod lanes;
mod memory;
mod ops;
mod stack;
mod strength;
mod variadic;
mod vectors;

use std::collections::HashMap;
use std::sync::Arc;

use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use cranelift_codegen::isa::TargetIsa;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use xrcf_core::analysis::DominatorTree;
use xrcf_core::ir::{BlockMap, List, OpSet, ValueMap};
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

pub(crate) use calls::parameter_attr;
use lanes::Lane;

use crate::compile::external_name;
use crate::error::{Error, Lack};
use crate::image::{Image, Writer, is_blank, number};
use crate::layout::{Layout, Layouts, Shape};
use crate::symbols::{Symbols, Target};

type Parts = List<clif::Value>;
type Outcome<T = ()> = Result<T, Lack>;

enum Held {
    Parts(Parts),
    /// The address of a slot, rounded up to this alignment.
    Address(clif::StackSlot, u64),
    /// In a slot of its own, where `longjmp` does not disturb it.
    Saved(clif::StackSlot),
}

pub(crate) struct Translator<'a> {
    ir: &'a Ir,
    symbols: &'a Symbols,
    isa: &'a dyn TargetIsa,
    layouts: &'a mut Layouts,
    b: FunctionBuilder<'a>,
    values: ValueMap<Held>,
    blocks: BlockMap<clif::Block>,
    targets: HashMap<Target, usize>,
    /// Whether the block at hand may run more than once in a call.
    is_in_loop: bool,
    /// Whether the function calls one that returns twice.
    saves_values: bool,
    /// The latest of the allocations that stand in for an `alloca` that no slot can hold.
    heap_frames: Option<Variable>,
    scratch: Option<clif::StackSlot>,
    variadic: Option<variadic::Saved>,
}

impl<'a> Translator<'a> {
    pub fn new(
        ir: &'a Ir,
        symbols: &'a Symbols,
        isa: &'a dyn TargetIsa,
        layouts: &'a mut Layouts,
        function: &'a mut clif::Function,
        context: &'a mut FunctionBuilderContext,
    ) -> Self {
        let mut b = FunctionBuilder::new(function, context);
        let entry = b.create_block();
        b.switch_to_block(entry);
        let (values, blocks, targets) = Default::default();
        Translator {
            ir,
            symbols,
            isa,
            layouts,
            b,
            values,
            blocks,
            targets,
            is_in_loop: false,
            saves_values: false,
            heap_frames: None,
            scratch: None,
            variadic: None,
        }
    }

    /// Returns what the function's [external names](external_name) stand for.
    pub fn finish(mut self) -> Vec<Target> {
        self.b.seal_all_blocks();
        self.b.finalize(self.isa.frontend_config());
        let mut targets: Vec<_> = self.targets.into_iter().collect();
        targets.sort_by_key(|entry| entry.1);
        targets.into_iter().map(|entry| entry.0).collect()
    }

    pub fn function(&mut self, function: llvm::FuncOp) -> Result<(), Error> {
        let (ir, body) = (self.ir, function.body(self.ir));
        let blame = |op: Op| move |lack| Error::unsupported(ir, op, lack);
        let order: Vec<_> = DominatorTree::new(ir, body).reverse_post_order().collect();
        let loops = control::blocks_in_loops(ir, &order);
        self.saves_values = body.ops(ir).any(|op| self.returns_twice(op));

        let arguments = self.enter(function).map_err(blame(*function))?;
        for (&argument, parts) in order[0].arguments(ir).iter().zip(arguments) {
            self.set(argument, parts);
        }
        let needs_heap = order.iter().zip(&loops).any(|(block, &repeats)| {
            let mut allocas = block.ops(ir).filter_map(|op| op.get(ir));
            allocas.any(|alloca| self.slot_size(alloca, repeats).is_none())
        });
        if needs_heap {
            self.start_heap_frames();
        }
        for &block in &order[1..] {
            let own = self.b.create_block();
            for argument in block.arguments(ir) {
                let layout =
                    self.layouts.of_value(ir, argument.ty(ir)).map_err(blame(*function))?;
                layout.parts().iter().for_each(|&ty| _ = self.b.append_block_param(own, ty));
            }
            self.blocks.insert(block, own);
        }
        for (&block, &repeats) in order.iter().zip(&loops) {
            self.is_in_loop = repeats;
            if let Some(&own) = self.blocks.get(block) {
                self.b.switch_to_block(own);
                let mut parts = self.b.block_params(own).to_vec().into_iter();
                for &argument in block.arguments(ir) {
                    let count = self.layout(argument).parts().len();
                    self.set(argument, parts.by_ref().take(count).collect());
                }
            }
            block.ops(ir).try_for_each(|op| self.op(op).map_err(blame(op)))?;
        }
        Ok(())
    }

    /// A function that stores values of initializers at offsets in their globals, and calls others.
    pub fn routine(
        &mut self,
        module: Op,
        stores: &[(usize, u64, Value)],
        calls: &[Name],
    ) -> Result<(), Error> {
        let ir = self.ir;
        let (mut needed, mut pending) =
            (OpSet::new(), Vec::from_iter(stores.iter().map(|it| it.2)));
        while let Some(value) = pending.pop() {
            let op = value.defining_op(ir).filter(|&op| needed.insert(op));
            pending.extend(op.iter().flat_map(|op| op.operands(ir)));
        }
        for stores in stores.chunk_by(|a, b| a.0 == b.0) {
            let global = self.symbols.list[stores[0].0].op;
            for op in global.region(ir, 0).ops(ir).filter(|&op| needed.contains(op)) {
                self.op(op).map_err(|lack| Error::unsupported(ir, op, lack))?;
            }
            for &(symbol, offset, value) in stores {
                let address = self.address(Target::Symbol(symbol), offset as i64);
                let stored = self.store_value(value, address, memory::PLAIN);
                stored.map_err(|lack| Error::unsupported(ir, global, lack))?;
            }
        }
        for &name in calls {
            let callee =
                self.address_of(name).map_err(|lack| Error::unsupported(ir, module, lack))?;
            let signature =
                self.b.import_signature(clif::Signature::new(self.isa.default_call_conv()));
            self.b.ins().call_indirect(signature, callee, &[]);
        }
        self.b.ins().return_(&[]);
        Ok(())
    }

    /// The layout of a value whose definition has been translated.
    fn layout(&mut self, value: Value) -> Arc<Layout> {
        let layout = self.layouts.of(self.ir, value.ty(self.ir));
        layout.expect("xrcf bug: a type has not been checked")
    }

    fn set(&mut self, value: Value, parts: Parts) {
        let held = match self.saves_values {
            true => Held::Saved(self.save(&parts)),
            false => Held::Parts(parts),
        };
        self.values.insert(value, held);
    }

    fn get(&mut self, value: Value) -> Outcome<Parts> {
        match self.values.get(value) {
            Some(Held::Parts(parts)) => Ok(parts.clone()),
            Some(&Held::Address(slot, alignment)) => {
                let address = self.b.ins().stack_addr(types::I64, slot, 0);
                Ok(one(if alignment > stack::ALIGNMENT {
                    self.align(address, alignment)
                } else {
                    address
                }))
            }
            Some(&Held::Saved(slot)) => {
                let layout = self.layout(value);
                Ok(self.restore(slot, layout.parts()))
            }
            None => self.constant(value),
        }
    }

    /// As [`get`](Self::get), but spares a chain of insertions a copy of a large value for each link.
    fn take(&mut self, value: Value, user: Op) -> Outcome<Parts> {
        let ir = self.ir;
        match self.values.get_mut(value) {
            Some(Held::Parts(parts))
                if parts.len() > 32
                    && value.block(ir) == user.block(ir)
                    && value.has_one_use(ir) =>
            {
                Ok(std::mem::take(parts))
            }
            _ => self.get(value),
        }
    }

    /// The first part, which is all of a pointer or a condition.
    fn word(&mut self, value: Value) -> Outcome<clif::Value> {
        Ok(self.get(value)?[0])
    }

    fn constant(&mut self, value: Value) -> Outcome<Parts> {
        let (ir, layout) = (self.ir, self.layout(value));
        let op = value.defining_op(ir).ok_or("a value from another function")?;
        if let Some(address) = op.get::<llvm::AddressOfOp>(ir) {
            return self.address_of(address.global_name(ir)).map(one);
        } else if is_blank(ir, op) {
            return Ok(self.zeros(layout.parts()));
        }
        let attr = op.get::<llvm::ConstantOp>(ir).ok_or("a value from another function")?.value(ir);
        if let Shape::Scalar(scalar) = layout.shape
            && let Some(bits) = number(ir, attr, scalar)
        {
            return Ok(self.number(scalar, &bits).parts);
        }
        let (symbols, image) = (self.symbols, Image::default());
        let mut writer = Writer { ir, symbols, layouts: self.layouts, image };
        writer.attribute(attr, &layout, 0)?;
        let image = writer.image;
        Ok(self.load(memory::Source::Image(&image), 0, &layout))
    }

    fn zeros(&mut self, types: &[clif::Type]) -> Parts {
        let mut last = None;
        let zero = |&ty| {
            let zero =
                last.filter(|&it| self.type_of(it) == ty).unwrap_or_else(|| self.bits(ty, 0));
            *last.insert(zero)
        };
        types.iter().map(zero).collect()
    }

    fn type_of(&self, value: clif::Value) -> clif::Type {
        self.b.func.dfg.value_type(value)
    }

    fn name(&mut self, target: Target) -> clif::ExternalName {
        let next = self.targets.len();
        external_name(self.b.func, *self.targets.entry(target).or_insert(next))
    }

    /// Whether `target` is sure to be within reach of a relative address.
    fn is_near(&self, target: &Target) -> bool {
        match target {
            Target::Symbol(position) => {
                let symbol = &self.symbols.list[*position];
                if self.isa.flags().is_pic() {
                    symbol.is_local()
                } else {
                    symbol.is_defined && symbol.is_function
                }
            }
            Target::Library(_) => false,
            Target::VariadicThunk(_) => true,
        }
    }

    fn address(&mut self, target: Target, offset: i64) -> clif::Value {
        let colocated = self.is_near(&target) && self.isa.flags().is_pic();
        let name = self.name(target);
        let symbol =
            clif::GlobalValueData::Symbol { name, offset: 0.into(), colocated, tls: false };
        let symbol = self.b.create_global_value(symbol);
        let address = self.b.ins().symbol_value(types::I64, symbol);
        self.offset(address, offset)
    }

    fn address_of(&mut self, name: Name) -> Outcome<clif::Value> {
        let (symbol, offset) = self.symbols.find(self.ir, name)?;
        Ok(self.address(Target::Symbol(symbol), offset))
    }

    fn offset(&mut self, address: clif::Value, offset: i64) -> clif::Value {
        if offset == 0 { address } else { self.b.ins().iadd_imm_s(address, offset) }
    }
}

fn one(part: clif::Value) -> Parts {
    Parts::from(&[part][..])
}
