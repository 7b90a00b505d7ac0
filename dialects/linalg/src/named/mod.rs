//! Ops whose indexing maps and payload follow from their names.
//!
//! ```
//! use xrcf_bufferization::Bufferizable;
//! use xrcf_core::prelude::*;
//! use xrcf_linalg::{ElementwiseKind::*, Structured, named::Payload, named_op};
//! use xrcf_tensor::{DestinationStyle, ResultShapes};
//!
//! #[dialect(name = "graph", ops(ShortestOp), depends(xrcf_linalg::Linalg))]
//! struct Graph;
//!
//! /// Shortens the paths in `outputs` by those that go over one more node.
//! #[op(
//!     dialect(Graph),
//!     name = "shortest",
//!     impls(Structured, DestinationStyle, ResultShapes, Bufferizable),
//!     impls(MemoryEffects, RecursiveEffects, ConditionallySpeculatable)
//! )]
//! struct ShortestOp {
//!     inputs: Vec<Operand>,
//!     outputs: Vec<Operand>,
//!     results: Vec<OpResult>,
//!     payload: Region,
//! }
//!
//! named_op!(ShortestOp, "i j k: i k, k j -> i j", |payload: &mut Payload<'_, '_>| {
//!     let [first, second, best] = payload.elements()?;
//!     let both = payload.apply(Add, &[first, second])?;
//!     payload.apply(MinSigned, &[best, both])
//! });
//!
//! let text = "func.func @step(%d: memref<?x?xi32>, %best: memref<?x?xi32>) {
//!   graph.shortest ins(%d, %d : memref<?x?xi32>, memref<?x?xi32>) outs(%best : memref<?x?xi32>)
//!   return
//! }";
//! let mut module = xrcf_core::parse_source(text, &Context::new(Registry::new().with::<Graph>()))?;
//! Pipeline::new().with(xrcf_linalg::LowerTensors::default()).run(&mut module.ir, module.root)?;
//! assert!(module.root.display(&module.ir).to_string().contains("arith.minsi"));
//! # Ok::<(), Diagnostics>(())
//! ```

mod maps;
mod payload;

pub use payload::Payload;
use xrcf_core::affine::AffineMap;
use xrcf_core::attrs::{AffineMapAttr, DenseElementsAttr};
use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;
use xrcf_tensor::DestinationStyle;

use crate::syntax::{self, SEGMENTS, attr_of};

/// Where MLIR keeps the maps of a named op. It is written for MLIR's sake, and never read.
pub(crate) const MEMOIZED: &str = "linalg.memoized_indexing_maps";

/// A structured op whose maps and payload follow from its name. [`named_op!`](crate::named_op)
/// implements it.
pub trait NamedOp: OpDef {
    /// Its loops and indexing maps, as in `"m n k: m k, k n -> m n"`.
    ///
    /// The loops come before the colon. After it are the indices of each input, and after the arrow
    /// those of the init; a scalar has none. `h+kh` is a sliding window, whose terms are multiplied
    /// by the op's `strides` and `dilations` if it has those. Without loops, as in `"*, * -> *"`, the op
    /// works element by element at any rank. An attribute `indexing_maps` overrides them all.
    const MAPS: &'static str;

    /// Builds the new element of the init.
    fn payload(payload: &mut Payload<'_, '_>) -> Result<Value, String>;

    /// Inserts the op. It fails if the payload does not suit the operands.
    fn named(builder: &mut Builder<'_>, inputs: &[Value], inits: &[Value]) -> Result<Self> {
        Self::named_with(builder, inputs, inits, &[])
    }

    /// The same, with attributes such as `strides`.
    fn named_with(
        builder: &mut Builder<'_>,
        inputs: &[Value],
        inits: &[Value],
        attrs: &[(&str, Attribute)],
    ) -> Result<Self> {
        let mut state = builder.state(Self::info());
        attrs.iter().for_each(|&(name, attr)| state.set_attr(builder, name, attr));
        let op = insert(builder, state, [inputs, inits], Self::MAPS, Self::payload)?;
        Ok(op.get(builder).expect("xrcf bug: an op was built as another kind"))
    }
}

/// Defines a named op by its [maps](NamedOp::MAPS) and its [payload](NamedOp::payload), and gives it
/// its syntax and all its interfaces. The [module](crate::named) has an example.
///
/// The op's struct has `inputs`, `outputs`, results and a region. A fourth argument is a further check,
/// a `fn(Op, &Ir) -> Result`.
#[macro_export]
macro_rules! named_op {
    ($name:ty, $maps:literal, $payload:expr $(, $check:expr)?) => {
        $crate::structured_op!($name, |op, ir| op.outputs(ir).len());

        impl $crate::NamedOp for $name {
            const MAPS: &'static str = $maps;

            fn payload(
                payload: &mut $crate::named::Payload<'_, '_>,
            ) -> ::core::result::Result<$crate::__private::Value, ::std::string::String> {
                let build: fn(&mut $crate::named::Payload<'_, '_>) -> _ = $payload;
                build(payload)
            }
        }

        impl $crate::Structured for $name {
            fn indexing_maps(self, ir: &$crate::__private::Ir) -> ::std::vec::Vec<$crate::__private::AffineMap> {
                $crate::__private::indexing_maps(ir, *self, $maps)
            }
        }

        impl $crate::__private::Syntax for $name {
            fn parse(
                parser: &mut $crate::__private::OpParser<'_>,
                state: &mut $crate::__private::OpState,
            ) -> $crate::__private::Result {
                $crate::__private::parse(parser, state, $maps, <Self as $crate::NamedOp>::payload)
            }

            fn print(self, printer: &mut $crate::__private::OpPrinter<'_>) {
                $crate::__private::print(printer, *self, $maps);
            }

            fn can_print(self, ir: &$crate::__private::Ir) -> bool {
                $crate::__private::has_own_payload(ir, *self, <Self as $crate::NamedOp>::payload)
            }
        }

        impl $crate::__private::Verify for $name {
            fn verify(self, ir: &$crate::__private::Ir) -> $crate::__private::Result {
                $crate::__private::verify(ir, *self, $maps)$(.and_then(|()| $check(*self, ir)))?
            }
        }
    };
}

type Build = fn(&mut Payload<'_, '_>) -> Result<Value, String>;

fn maps_attr(cx: &Context, maps: Vec<AffineMap>) -> Attribute {
    Attribute::array(cx, maps.into_iter().map(|value| AffineMapAttr { value }.intern(cx)))
}

/// Adds the maps that MLIR stores with the op.
fn store_maps(ir: &Ir, state: &mut OpState, form: &str) {
    let has_slot = state.info.attr_slot("indexing_maps").is_some();
    let is_wanted = match has_slot {
        true => attr_of(ir, state, "indexing_maps").is_none(),
        false => form.contains(':') && state.info.name().starts_with("linalg."),
    };
    if is_wanted {
        let maps = maps::read(ir, form, &state.operands, &|name| attr_of(ir, state, name));
        state.set_attr(ir, if has_slot { "indexing_maps" } else { MEMOIZED }, maps_attr(ir, maps));
    }
}

fn insert(
    builder: &mut Builder<'_>,
    mut state: OpState,
    operands: [&[Value]; 2],
    form: &str,
    build: Build,
) -> Result<Op> {
    state.operands.extend(operands.concat());
    syntax::set_sizes(builder, &mut state, operands.map(<[_]>::len));
    syntax::infer_results(builder, &mut state, operands[0].len());
    store_maps(builder, &mut state, form);
    let region = builder.new_region(state.info);
    state.regions.push(region);
    let op = builder.create(&state);
    let body = |builder: &mut Builder<'_>, elements: &[Value]| {
        Ok(vec![build(&mut Payload::new(builder, &state, elements))?])
    };
    let region = op.region(builder, 0);
    syntax::fill_payload(builder, region, state.location, &state.operands, body)
        .map(|()| op)
        .map_err(|problem: String| {
            let error = op.error(builder, problem);
            builder.erase_op(op);
            error
        })
}

#[doc(hidden)]
pub fn indexing_maps(ir: &Ir, op: Op, form: &str) -> Vec<AffineMap> {
    let given =
        op.info(ir).attr_slot("indexing_maps").and_then(|slot| op.slot(ir, slot)?.as_array(ir));
    match given {
        Some(maps) => {
            maps.iter().filter_map(|it| Some(it.get::<AffineMapAttr>(ir)?.value.clone())).collect()
        }
        None => default_maps(ir, op, form),
    }
}

pub(crate) fn default_maps(ir: &Ir, op: Op, form: &str) -> Vec<AffineMap> {
    maps::read(ir, form, op.operands(ir), &|name| op.slot(ir, op.info(ir).attr_slot(name)?))
}

#[doc(hidden)]
pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState, form: &str, build: Build) -> Result {
    for name in ["kind", "indexing_maps"] {
        let Some(slot) = state.info.attr_slot(name).map(|slot| &state.info.attrs()[slot]) else {
            continue;
        };
        if slot.is_required() || parser.at_keyword(name) {
            parser.expect_keyword(name)?;
            parser.expect(TokenKind::Equal)?;
            let (start, attr) = (parser.span(), parser.attribute()?);
            if !slot.accepts(parser.cx(), attr) {
                return Err(parser.op_error(start, format!("cannot have this as its `{name}`")));
            }
            state.set_attr(parser.cx(), name, attr);
        }
    }
    syntax::parse_operands(parser, state)?;
    parser.attr_dict(state)?;
    syntax::parse_results(parser, state)?;
    let stated =
        attr_of(parser.cx(), state, "indexing_maps").and_then(|it| it.as_array(parser.cx()));
    let usual = || maps::count(form, &state.operands);
    let (wanted, given) = (stated.map_or_else(usual, <[_]>::len), state.operands.len());
    if given < wanted {
        return Err(
            parser.op_error(parser.span(), format!("needs {wanted} operands, but has {given}"))
        );
    }
    store_maps(parser.ir(), state, form);
    let known = state.clone();
    syntax::imply_payload(parser, state, |builder, elements| {
        Ok(vec![build(&mut Payload::new(builder, &known, elements))?])
    })
}

/// Whether the payload of `op` is the one that its name implies. The generic form can give it another.
#[doc(hidden)]
pub fn has_own_payload(ir: &Ir, op: Op, build: Build) -> bool {
    let Some(actual) = op.region(ir, 0).single_block(ir) else { return false };
    let (scratch, state) = (&mut Ir::new(ir), OpState::of(ir, op));
    let implied = Region::new_isolated(scratch).append_block(scratch);
    let argument = |ty| implied.add_argument(scratch, ty, Location::UNKNOWN);
    let elements: Vec<Value> = actual.argument_types(ir).map(argument).collect();
    let builder = &mut Builder::at_end(scratch, implied);
    let Ok(value) = build(&mut Payload::new(builder, &state, &elements)) else { return false };
    crate::YieldOp::create(builder, [value]);

    let mut twins: ValueMap<Value> =
        elements.into_iter().zip(actual.arguments(ir).iter().copied()).collect();
    let mut is_twin = |wanted: Op, given: Op| {
        let operands = wanted.operands(scratch).iter().map(|&value| twins.get(value));
        let is_equal = operands.eq(given.operands(ir).iter().map(Some))
            && (wanted.info(scratch), wanted.slots(scratch)) == (given.info(ir), given.slots(ir))
            && wanted.discardable(scratch) == given.discardable(ir)
            && wanted.result_types(scratch).eq(given.result_types(ir));
        twins
            .extend(wanted.results(scratch).iter().copied().zip(given.results(ir).iter().copied()));
        is_equal
    };
    // Both end in their only terminator, so neither can be longer.
    implied.ops(scratch).zip(actual.ops(ir)).all(|(wanted, given)| is_twin(wanted, given))
}

#[doc(hidden)]
pub fn print(printer: &mut OpPrinter<'_>, op: Op, form: &str) {
    let ir = printer.ir();
    let inherent = |name: &str| op.slot(ir, op.info(ir).attr_slot(name)?);
    if let Some(kind) = inherent("kind") {
        printer.text(" kind=");
        printer.attribute(kind);
    }
    let maps = inherent("indexing_maps");
    if let Some(maps) = maps
        .filter(|_| form.is_empty() || indexing_maps(ir, op, form) != default_maps(ir, op, form))
    {
        printer.text(" indexing_maps = ");
        printer.attribute(maps);
    }
    let stated = [(inherent("kind"), "kind"), (maps, "indexing_maps")];
    let stated = stated.into_iter().filter_map(|(attr, name)| attr.map(|_| name));
    printer.attr_dict(op, &stated.chain([SEGMENTS, MEMOIZED]).collect::<Vec<_>>());
    syntax::print_operands(printer, op);
    syntax::print_results(printer, op);
}

#[doc(hidden)]
pub fn verify(ir: &Ir, op: Op, form: &str) -> Result {
    let inits = op.cast::<dyn DestinationStyle>(ir).map_or(0, |op| op.dps_inits(ir).len());
    ensure!(inits == 1, op, ir, "needs one output, but has {inits}");
    let windows = form.matches('+').count() as i64;
    for name in ["strides", "dilations"] {
        if let Some(attr) = op.info(ir).attr_slot(name).and_then(|slot| op.slot(ir, slot)) {
            let ty = attr.get::<DenseElementsAttr>(ir).map(DenseElementsAttr::ty);
            let fits = ty.is_some_and(|ty| {
                ty.shape(ir) == Some(&[windows]) && ty.element_or_self(ir) == Type::I64
            });
            ensure!(fits, op, ir, "needs `{name}` to be a 'tensor<{windows}xi64>'");
        }
    }
    Ok(())
}
