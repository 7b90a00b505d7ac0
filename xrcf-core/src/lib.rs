//! Define MLIR dialects in plain Rust. An op is written once, as a struct; its parser, printer,
//! verifier, builder and accessors follow from that.
//!
//! ```
//! use xrcf_core::{Parsed, parse_source, prelude::*};
//!
//! #[dialect(name = "toy", ops(NumberOp))]
//! struct Toy;
//!
//! /// A number of any integer type.
//! #[op(dialect(Toy), name = "number", format = "attr-dict $value", impls(Pure))]
//! struct NumberOp<T: SignlessInteger> {
//!     value: Attr<Typed<T>>,
//!     result: OpResult<T>,
//! }
//!
//! let cx = Context::new(Registry::new().with::<Toy>());
//! let Parsed { ir, root, .. } = parse_source("%x = toy.number 0x10 : i8", &cx)?;
//! let number: NumberOp = root.walk(&ir).find_map(|op| op.get(&ir)).unwrap();
//! assert_eq!(number.result(&ir).ty(&ir), Type::I8);
//! assert!(root.display(&ir).to_string().contains("%0 = toy.number 16 : i8"));
//! assert!(parse_source("%x = toy.number 1.0 : f32", &cx).is_err());
//! # Ok::<(), Diagnostics>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Define a dialect | [`#[dialect]`](macro@dialect), [`#[op]`](macro@op), [`TypeDef`](derive@TypeDef), [`constraints`], [`interfaces`] |
//! | Ask what ops, types and attributes are made of | [`schema`] |
//! | Read and write text | [`parse_source`], [`Op::display`], [`Op::write_to`] |
//! | Read and write bytecode | [`bytecode`] |
//! | Build and inspect IR | [`Ir`], [`Builder`], [`Op`], [`verify`] |
//! | Change it | [`rewrites!`], [`Greedy`](rewrite::Greedy), [`Conversion`](rewrite::Conversion) |
//! | Say what an op means, and run it | [`Evaluate`](evaluate::Evaluate), [`Interpreter`](evaluate::Interpreter) |
//! | Write and run passes | [`#[pass]`](macro@pass), [`Pipeline`](pass::Pipeline), [`transforms`] |
//!
//! # What you can rely on
//!
//! - Nothing is registered globally. A [`Registry`] lists the dialects, a [`Context`] interns types and
//!   attributes, and an [`Ir`] owns the ops. A handle means something only to its own.
//! - No result depends on hash order or on the number of threads. Without the default feature
//!   `threads` only one runs at a time; another is started just to get a larger stack.
//! - Bad input gives an error with a location. A panic means a bug in xrcf or a misused API, such as
//!   the handle of an erased op, or a getter on an op that does not verify.
//! - A check of one thing fails with a [`Diagnostic`], as does the verifier, which stops at the first.
//!   Parsing or transforming a whole module fails with [`Diagnostics`], into which `?` converts. Data
//!   that has no location yet, such as a type's parameters, is refused with a `String`.
//! - Later releases keep all that is documented here. That leaves out `__private` and the other hidden
//!   items, and your own impls of the traits that only the macros or xrcf implement: [`Dialect`],
//!   [`OpDef`], [`TypeDef`](trait@TypeDef), [`AttrDef`](trait@AttrDef), [`EnumAttr`](params::EnumAttr),
//!   [`TryIntern`](context::TryIntern), [`PassDef`](pass::PassDef), [`Interface`](define::Interface),
//!   [`Provides`](define::Provides), [`AttrArgument`](constraints::AttrArgument),
//!   [`IntoOptionalAttr`](define::IntoOptionalAttr) and [`PatternRoot`](rewrite::PatternRoot).

// The macros name this crate by its absolute path, here as everywhere.
extern crate self as xrcf_core;

pub mod affine;
pub mod analysis;
pub mod attrs;
pub mod builtin;
pub mod bytecode;
pub mod constraints;
pub mod context;
pub mod define;
pub mod diagnostic;
pub mod evaluate;
pub mod interfaces;
pub mod ir;
pub mod num;
pub mod params;
pub mod parse;
pub mod pass;
pub mod prelude;
pub mod print;
pub mod reference;
pub mod rewrite;
pub mod schema;
pub mod shapes;
mod sort;
pub mod transforms;
pub mod types;
pub mod verify;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use context::{
    AttrDef, Attribute, Children, Context, Dialect, Location, Name, Registry, Type, TypeDef,
};
pub use define::OpDef;
pub use diagnostic::{Diagnostic, Diagnostics, Result};
pub use ir::{Block, BlockPoint, Builder, InsertPoint, Ir, Op, OpState, Region, Value};
pub use parse::{Parsed, ParserConfig, Source, parse_file, parse_source};
pub use xrcf_macros::{
    AttrDef, Children, EnumAttr, TypeDef, attach, constraint, dialect, for_ops, interface, op,
    op_class, op_group, pass, rewrites,
};
