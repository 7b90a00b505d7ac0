//! The function that is being made, and the values that its ops can use.

use std::collections::HashMap;

use fastrand::Rng;
use xrcf_core::context::{DialectInfo, OpInfo};
use xrcf_core::ir::OpSet;
use xrcf_core::parse::parse_into_block;
use xrcf_core::prelude::*;
use xrcf_core::reference::ExampleFunction;
use xrcf_core::verify::verify;
use xrcf_core::{Parsed, ParserConfig};

use super::Generator;
use super::plan::{Plan, Planner, Presets};
use crate::values::{below, random_constant};

/// Adds a function of `dialect` to `block`. Its body only returns, and not even the right values.
pub(crate) fn empty_function(
    ir: &mut Ir,
    block: Block,
    dialect: &'static DialectInfo,
    name: &str,
    (inputs, results): (&[Type], &[Type]),
) -> Option<Op> {
    let cx = &ir.cx().clone();
    let syntax = dialect.cast::<dyn ExampleFunction>(cx)?;
    let inputs: Vec<_> =
        inputs.iter().enumerate().map(|(n, ty)| format!("%a{n}: {}", ty.display(cx))).collect();
    let results: Vec<_> = results.iter().map(|ty| ty.display(cx).to_string()).collect();
    let arrow =
        if results.is_empty() { String::new() } else { format!("-> ({})", results.join(", ")) };
    let (function, end) = (syntax.function(), syntax.terminator());
    let text = format!("{function} @{name}({}) {arrow} {{ {end} }}", inputs.join(", "));
    parse_into_block(ir, block, &text, ParserConfig::new(cx).verify(false)).ok()?.pop()
}

/// A module that is being made.
pub(crate) struct ModuleBuilder<'a> {
    pub(super) generator: &'a Generator,
    pub ir: Ir,
    pub random: Rng,
    module: ModuleOp,
    /// The dialect of the function that is being made, and that function. Without one, ops go into
    /// the module itself.
    host: Option<(&'static DialectInfo, Op)>,
    pub(super) functions: Vec<Op>,
    pub(super) point: InsertPoint,
    /// The values that dominate `point`, but for the function's arguments.
    pub(super) scope: Vec<Value>,
    /// The constants and arguments that were made for the op at hand.
    made: Vec<Value>,
    /// The top-level ops of each example that have been copied.
    pub(super) imported: HashMap<usize, OpSet>,
    /// The types to use, if not all.
    pub only_types: Vec<Type>,
    parameter_types: HashMap<(&'static str, Type), bool>,
}

impl<'a> ModuleBuilder<'a> {
    pub fn new(generator: &'a Generator, seed: u64) -> Self {
        let mut ir = Ir::new(&generator.cx);
        let module = ModuleOp::new(&mut ir);
        Self {
            generator,
            point: InsertPoint::End(module.body_block(&ir)),
            ir,
            random: Rng::with_seed(seed),
            module,
            host: None,
            functions: Vec::new(),
            scope: Vec::new(),
            made: Vec::new(),
            imported: HashMap::new(),
            only_types: Vec::new(),
            parameter_types: HashMap::new(),
        }
    }

    pub fn finish(self) -> Parsed {
        Parsed::new(self.ir, *self.module)
    }

    pub(super) fn top(&self) -> Block {
        self.module.body_block(&self.ir)
    }

    pub(super) fn function(&self) -> Option<Op> {
        self.host.map(|host| host.1)
    }

    fn entry(&self) -> Option<Block> {
        self.function()?.region(&self.ir, 0).entry(&self.ir)
    }

    fn header(
        &mut self,
        dialect: &'static DialectInfo,
        inputs: &[Type],
        results: &[Type],
    ) -> Option<Op> {
        let (top, name) = (self.top(), format!("f{}", self.functions.len()));
        empty_function(&mut self.ir, top, dialect, &name, (inputs, results))
    }

    /// Starts a function that can hold the ops of `dialect`, if the registry has such a thing.
    pub fn begin_function(&mut self, dialect: &'static DialectInfo) {
        let cx = &self.generator.cx;
        let mut hosts = std::iter::once(dialect).chain(cx.registry().dialects());
        let dialect = hosts.find(|it| it.cast::<dyn ExampleFunction>(cx).is_some());
        self.host = dialect.and_then(|dialect| Some((dialect, self.header(dialect, &[], &[])?)));
        if let Some(end) = self.entry().and_then(|entry| entry.last_op(&self.ir)) {
            self.point = InsertPoint::Before(end);
            self.scope.clear();
        }
    }

    /// Has the function return `results`, or as many of them as it can. Erases it if it is invalid.
    pub fn end_function(&mut self, results: &[Value]) -> Option<Op> {
        let (InsertPoint::Before(end), Some(entry)) = (self.point, self.entry()) else {
            return None;
        };
        let (dialect, function) = self.host.take()?;
        let inputs: Vec<Type> = entry.argument_types(&self.ir).collect();
        self.point = InsertPoint::End(self.top());
        for count in (0..=results.len()).rev() {
            let types: Vec<Type> = results[..count].iter().map(|it| it.ty(&self.ir)).collect();
            let Some(header) = self.header(dialect, &inputs, &types) else { continue };
            let ir = &mut self.ir;
            (0..header.slots(ir).len())
                .for_each(|slot| function.set_slot(ir, slot, header.slot(ir, slot)));
            header.erase(ir);
            end.set_operands(ir, &results[..count]);
            if self.is_valid(function) {
                return Some(*self.functions.push_mut(function));
            }
        }
        function.erase(&mut self.ir);
        None
    }

    /// Whether `op` verifies, with the symbols that it refers to.
    pub fn is_valid(&self, op: Op) -> bool {
        let (ir, mut symbols) = (&self.ir, SymbolTables::new());
        let mut users = op.walk(ir).filter_map(|op| op.cast::<dyn SymbolUser>(ir));
        verify(ir, op).is_ok()
            && users.all(|user| user.verify_symbol_uses(ir, &mut symbols).is_ok())
    }

    fn visible(&self) -> impl Iterator<Item = Value> {
        let arguments = self.entry().map_or(&[][..], |entry| entry.arguments(&self.ir));
        arguments.iter().chain(&self.scope[self.scope.len().saturating_sub(64)..]).copied()
    }

    /// A value of type `ty`: mostly a recent one, and otherwise a constant or an argument.
    pub(super) fn value(&mut self, ty: Type) -> Option<Value> {
        let known: Vec<Value> = self.visible().filter(|value| value.ty(&self.ir) == ty).collect();
        match self.random.u32(..8) {
            2.. if !known.is_empty() => {
                let [first, second] = [(); 2].map(|()| below(&mut self.random, known.len()));
                Some(known[first.max(second)])
            }
            0 | 2..=4 if let Some(constant) = self.random_constant(ty) => Some(constant),
            _ => known.last().copied().or_else(|| self.argument(ty)),
        }
    }

    pub fn random_constant(&mut self, ty: Type) -> Option<Value> {
        random_constant(&self.generator.cx, &mut self.random, ty)
            .and_then(|it| self.constant(it, ty))
    }

    pub(super) fn constant(&mut self, attr: Attribute, ty: Type) -> Option<Value> {
        let own =
            self.host.map(|host| host.0).into_iter().chain(self.generator.dialects.iter().copied());
        let builder = &mut Builder::new(&mut self.ir, self.point);
        let value = own
            .map(Some)
            .chain([None])
            .find_map(|dialect| builder.materialize(dialect, attr, ty))?;
        self.made.push(value);
        Some(value).filter(|value| value.defining_op(&self.ir).is_some_and(|op| self.is_valid(op)))
    }

    /// A new argument of the function, or what stands for one.
    pub fn argument(&mut self, ty: Type) -> Option<Value> {
        let value = match self.host.zip(self.entry()) {
            Some(((dialect, _), entry)) => self
                .can_take(dialect, ty)
                .then(|| entry.add_argument(&mut self.ir, ty, Location::UNKNOWN))?,
            None => {
                let cast = self.ir.registry().op("builtin.unrealized_conversion_cast")?;
                let mut state = OpState::new(cast, Location::UNKNOWN);
                state.result_types.push(ty);
                Op::create(&mut self.ir, self.point, &state).result(&self.ir, 0)
            }
        };
        Some(*self.made.push_mut(value))
    }

    pub(super) fn can_take(&mut self, dialect: &'static DialectInfo, ty: Type) -> bool {
        if let Some(&answer) = self.parameter_types.get(&(dialect.name(), ty)) {
            return answer;
        }
        let header = self.header(dialect, &[ty], &[]);
        let answer = header.is_some_and(|header| self.is_valid(header));
        header.into_iter().for_each(|header| header.erase(&mut self.ir));
        self.parameter_types.insert((dialect.name(), ty), answer);
        answer
    }

    /// Erases the constants and arguments that were made since the last call and are not used.
    pub(super) fn drop_unused(&mut self) {
        for value in std::mem::take(&mut self.made) {
            let ir = &mut self.ir;
            match value
                .try_alive(ir)
                .filter(|it| it.is_unused(ir))
                .map(|it| (it.defining_op(ir), it.block(ir)))
            {
                Some((Some(op), _)) => op.erase(ir),
                Some((None, Some(block))) => {
                    let index = value.index(ir);
                    block.erase_arguments(ir, |at| at == index);
                }
                _ => {}
            }
        }
    }

    pub fn plan(&mut self, kind: &'static OpInfo, presets: &Presets) -> Option<Plan> {
        let Generator { cx, hints, scalars, containers, .. } = self.generator;
        let at_hand: Vec<Type> = self.visible().map(|value| value.ty(&self.ir)).collect();
        let sources: [&[Type]; 4] = match &self.only_types[..] {
            [] => [&at_hand, scalars, &hints.types, containers],
            only => [only; 4],
        };
        let lacks_examples = hints.instances(kind).is_empty();
        Planner { cx, hints, random: &mut self.random, sources, lacks_examples }.plan(kind, presets)
    }

    /// Creates what `plan` says. Its regions hold just their terminators.
    pub fn create(&mut self, plan: &Plan, operands: &[Value], successors: &[Block]) -> Option<Op> {
        let mut state = OpState::new(plan.kind, Location::UNKNOWN);
        state.operands.extend_from_slice(operands);
        state.result_types.extend_from_slice(&plan.results.concat());
        state.slots.copy_from_slice(&plan.slots);
        state.successors.extend_from_slice(successors);
        let mut ends = Vec::new();
        for region in &plan.regions {
            ends.push(region.yielded.iter().map(|&ty| self.value(ty)).collect::<Option<Vec<_>>>()?);
        }
        let ir = &mut self.ir;
        for (plan_of_region, yielded) in plan.regions.iter().zip(ends) {
            let region = Region::new(ir, plan.kind, self.point);
            let block = region.append_block(ir);
            plan_of_region
                .arguments
                .iter()
                .for_each(|&ty| _ = block.add_argument(ir, ty, Location::UNKNOWN));
            if let Some(kind) = plan_of_region.terminator {
                let mut end = OpState::new(kind, Location::UNKNOWN);
                end.operands.extend_from_slice(&yielded);
                Op::create(ir, InsertPoint::End(block), &end);
            }
            state.regions.push(region);
        }
        Some(Op::create(ir, self.point, &state))
    }
}
