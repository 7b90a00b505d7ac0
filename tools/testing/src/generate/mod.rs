//! Random valid modules, made from the schemas of ops.
//!
//! An op whose verifier asks for more than its schema says is also copied from its examples, which
//! then get random operands and bodies.
//!
//! ```
//! use xrcf_core::{Context, Registry, verify::verify};
//! use xrcf_testing::generate::Generator;
//!
//! let cx = Context::new(Registry::new().with::<xrcf_func::Func>().with::<xrcf_arith::Arith>());
//! let module = Generator::new(&cx, &["arith"])?.module(7, 50)?;
//! assert!(verify(&module.ir, module.root).is_ok());
//! assert!(module.root.walk(&module.ir).count() >= 50);
//! # Ok::<(), xrcf_core::Diagnostic>(())
//! ```

mod attributes;
mod function;
mod hints;
mod ops;
mod plan;

use xrcf_core::context::{DialectInfo, OpInfo};
use xrcf_core::diagnostic::{Severity, did_you_mean};
use xrcf_core::prelude::*;
use xrcf_core::types::{DYNAMIC, MemRefType, TensorType, VectorType};
use xrcf_core::verify::verify;
use xrcf_core::{Parsed, Source};

pub(crate) use self::function::{ModuleBuilder, empty_function};
use self::hints::Hints;
pub(crate) use self::plan::Presets;
use crate::values::{below, pick};

const LONGEST_FUNCTION: usize = 48;
const MOST_RESULTS: usize = 4;
/// After this many functions in a row that got no op, there is nothing to make.
const MAX_MISSES: usize = 16;

/// Makes modules of the ops of some dialects.
#[derive(Debug)]
pub struct Generator {
    pub(crate) cx: Context,
    pub(crate) dialects: Vec<&'static DialectInfo>,
    pub(crate) kinds: Vec<&'static OpInfo>,
    hints: Hints,
    scalars: Vec<Type>,
    containers: Vec<Type>,
}

impl Generator {
    /// For the dialects of `cx` with these `names`; with none, for all but `builtin`. Functions and
    /// constants come from other dialects where these have none.
    pub fn new(cx: &Context, names: &[impl AsRef<str>]) -> Result<Self> {
        let registry = cx.registry();
        let find = |name: &str| {
            registry.dialect(name).ok_or_else(|| {
                let hint = did_you_mean("", name, registry.dialects().map(DialectInfo::name));
                Diagnostic::unlocated(
                    Severity::Error,
                    format_args!("there is no dialect `{name}`{hint}"),
                )
            })
        };
        let dialects: Vec<_> = match names {
            [] => registry.dialects().filter(|it| it.name() != "builtin").collect(),
            _ => names.iter().map(|name| find(name.as_ref())).collect::<Result<_>>()?,
        };
        let mut hints = Hints::default();
        dialects.iter().for_each(|dialect| hints.add_dialect(cx, dialect));
        let integers = [1, 3, 8, 16, 32, 32, 64].map(Type::int).into_iter().chain([Type::INDEX]);
        let scalars: Vec<Type> =
            integers.chain([Type::F16, Type::BF16, Type::F32, Type::F32, Type::F64]).collect();
        let around = |&element: &Type| {
            let vectors =
                [vec![4], vec![2, 3]].map(|shape| VectorType::new(shape, element).intern(cx));
            let tensors =
                [vec![4], vec![DYNAMIC, 3]].map(|shape| TensorType::new(shape, element).intern(cx));
            let memrefs =
                [vec![4], vec![DYNAMIC, 3]].map(|shape| MemRefType::new(shape, element).intern(cx));
            [vectors, tensors, memrefs].concat()
        };
        let containers = scalars.iter().flat_map(around).collect();
        let kinds = dialects.iter().flat_map(|dialect| dialect.ops()).collect();
        Ok(Self { cx: cx.clone(), dialects, kinds, hints, scalars, containers })
    }

    /// Learns from the ops, types and attributes of `module`, as from an example in the docs.
    pub fn add_hint<'s>(
        &mut self,
        module: impl Into<Source<'s>>,
    ) -> Result<&mut Self, Diagnostics> {
        self.hints.add_module(&self.cx, module.into()).map(|()| self)
    }

    /// A valid module of at least `ops` ops, and seldom many more.
    ///
    /// # Errors
    /// If no op of the dialects can be made.
    pub fn module(&self, seed: u64, ops: usize) -> Result<Parsed> {
        let (mut builder, mut made, mut misses) = (ModuleBuilder::new(self, seed), 0, 0);
        while made < ops {
            let Some(dialect) =
                pick(&mut builder.random, &self.dialects).filter(|_| misses < MAX_MISSES)
            else {
                let message = "no valid op of these dialects can be made; give their ops examples";
                return Err(Diagnostic::unlocated(Severity::Error, message));
            };
            builder.begin_function(dialect);
            let (wanted, has_function) = (
                8 + below(&mut builder.random, LONGEST_FUNCTION - 8),
                builder.function().is_some(),
            );
            // Constants come on top of the ops that use them.
            let added = builder.fill(wanted.min(((ops - made) * 3).div_ceil(4)), 0);
            let unused = builder.scope.iter().rev().filter(|value| value.is_unused(&builder.ir));
            let results: Vec<Value> = unused.take(MOST_RESULTS).copied().collect();
            let function = builder.end_function(&results);
            let size = function
                .map_or(if has_function { 0 } else { added }, |it| it.walk(&builder.ir).count());
            (made, misses) =
                if added > 0 && size > 0 { (made + size, 0) } else { (made, misses + 1) };
        }
        let module = builder.finish();
        verify(&module.ir, module.root).map(|()| module)
    }
}
