//! Lists of passes.

use std::fmt;
use std::sync::Arc;

use super::Pass;
use crate::context::{OpInfo, Registry};
use crate::define::OpDef;

#[derive(Clone)]
pub(super) enum Step {
    Pass(Arc<dyn Pass>),
    Nested(Pipeline),
}

/// Passes and nested pipelines, in order. It displays as the text that [`Pipeline::parse`] reads.
///
/// ```
/// use xrcf_core::transforms::{Cse, SymbolDce};
/// use xrcf_core::{Parsed, parse_source, prelude::*};
///
/// let pipeline = Pipeline::on::<ModuleOp>().with(Cse::default()).with(SymbolDce::default());
/// assert_eq!(pipeline.to_string(), "builtin.module(cse,symbol-dce)");
///
/// let mut registry = Registry::new();
/// pipeline.register(&mut registry);
/// let text = r#"module { module @unused attributes {sym_visibility = "private"} {} }"#;
/// let Parsed { mut ir, root, .. } = parse_source(text, &Context::new(registry))?;
/// let warnings = pipeline.run(&mut ir, root)?;
/// assert!(warnings.is_empty());
/// assert_eq!(root.walk(&ir).count(), 1);
/// # Ok::<(), Diagnostics>(())
/// ```
#[derive(Clone, Default)]
pub struct Pipeline {
    pub(super) anchor: Option<&'static OpInfo>,
    pub(super) steps: Vec<Step>,
}

impl Pipeline {
    /// An empty pipeline that runs on any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pipeline that runs on ops of kind `T`.
    pub fn on<T: OpDef>() -> Self {
        Pipeline::on_kind(T::info())
    }

    pub(super) fn on_kind(kind: &'static OpInfo) -> Self {
        Pipeline { anchor: Some(kind), steps: Vec::new() }
    }

    /// Appends a pass. One that is made for another kind of op runs on each such op inside.
    pub fn add(&mut self, pass: impl Pass) -> &mut Self {
        self.steps.push(Step::Pass(Arc::new(pass)));
        self
    }

    /// As [`add`](Self::add), for chaining.
    #[must_use]
    pub fn with(mut self, pass: impl Pass) -> Self {
        self.add(pass);
        self
    }

    /// Appends a pipeline that runs on each op of its kind that is directly inside the op of this
    /// one, and is isolated from above.
    pub fn nest(&mut self, nested: Pipeline) -> &mut Self {
        self.steps.push(Step::Nested(nested));
        self
    }

    /// Appends the steps of `other`, to run on the op of this pipeline.
    pub fn append(&mut self, other: Pipeline) -> &mut Self {
        self.steps.extend(other.steps);
        self
    }

    /// The only kind of op that it runs on, if there is one.
    pub fn anchor(&self) -> Option<&'static OpInfo> {
        self.anchor
    }

    /// The names of its passes, those of nested pipelines too, in order.
    pub fn pass_names(&self) -> Vec<&'static str> {
        let names = |step: &Step| match step {
            Step::Pass(pass) => vec![pass.own_info().name()],
            Step::Nested(nested) => nested.pass_names(),
        };
        self.steps.iter().flat_map(names).collect()
    }

    /// The pipeline without the pass at `index` among its [names](Self::pass_names).
    #[must_use]
    pub fn without_pass(&self, mut index: usize) -> Pipeline {
        let mut steps = Vec::new();
        for step in &self.steps {
            let count = if let Step::Nested(nested) = step { nested.pass_names().len() } else { 1 };
            match step {
                _ if index >= count => steps.push(step.clone()),
                Step::Nested(nested) if count > 1 => {
                    steps.push(Step::Nested(nested.without_pass(index)))
                }
                _ => {}
            }
            index = index.checked_sub(count).unwrap_or(usize::MAX);
        }
        Pipeline { anchor: self.anchor, steps }
    }

    /// Whether it has no steps.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Adds its passes to `registry`, with the dialects and attachments that they need.
    pub fn register(&self, registry: &mut Registry) {
        for step in &self.steps {
            match step {
                Step::Pass(pass) => _ = registry.add_pass_info(pass.own_info()),
                Step::Nested(nested) => nested.register(registry),
            }
        }
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(", self.anchor.map_or("any", OpInfo::name))?;
        for (index, step) in self.steps.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match step {
                Step::Nested(nested) => nested.fmt(f)?,
                Step::Pass(pass) => write_pass(f, &**pass)?,
            }
        }
        f.write_str(")")
    }
}

/// Writes the name of `pass`, and the options that differ from their defaults.
fn write_pass(f: &mut fmt::Formatter<'_>, pass: &dyn Pass) -> fmt::Result {
    let info = pass.own_info();
    let setting = |option: &super::OptionInfo| {
        let value = (option.get)(pass).filter(|value| *value != option.default_in(info))?;
        Some(format!("{}={}", option.name(), super::text::wrap(value)))
    };
    let settings: Vec<String> = info.options().iter().filter_map(setting).collect();
    f.write_str(info.name())?;
    if settings.is_empty() { Ok(()) } else { write!(f, "{{{}}}", settings.join(" ")) }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
