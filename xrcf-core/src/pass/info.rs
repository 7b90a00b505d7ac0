//! What a pass is, and the table that describes it.

use std::any::Any;
use std::fmt;

use super::{OptionInfo, PassState};
use crate::context::{OpInfo, Registry};
use crate::diagnostic::Diagnostics;
use crate::ir::{Ir, Op};

/// What [`Pass::run`] returns. `?` turns a single [`Diagnostic`](crate::Diagnostic) into it.
pub type PassResult = Result<(), Diagnostics>;

/// A transformation or a check of the IR.
pub trait Pass: PassDef {
    /// Runs on `op`. It may change that op's attributes and all that it holds.
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult;

    /// Runs on `outer` before the pass runs on the functions inside it. The analyses of `outer`
    /// that it asks for are then there for each of those runs, which cannot see each other's ops.
    fn prepare(&self, _ir: &Ir, _outer: Op, _state: &mut PassState) {}
}

/// The name and the options of a pass. Implement it with `#[pass]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared as a pass",
    note = "mark the struct `#[pass(name = \"...\")]`"
)]
pub trait PassDef: Any + Send + Sync {
    /// The table that describes the pass.
    fn info() -> &'static PassInfo
    where
        Self: Sized;

    #[doc(hidden)]
    fn own_info(&self) -> &'static PassInfo;
}

/// Describes a pass.
pub struct PassInfo {
    name: &'static str,
    title: &'static str,
    doc: &'static str,
    anchor: Option<fn() -> &'static OpInfo>,
    per_function: bool,
    pub(super) is_local: bool,
    options: &'static [OptionInfo],
    pub(super) create: fn() -> Box<dyn Pass>,
    pub(super) on_register: fn(&mut Registry),
}

impl PassInfo {
    #[doc(hidden)]
    pub const fn __new<P: Pass + Default>(
        name: &'static str,
        title: &'static str,
        doc: &'static str,
        anchor: Option<fn() -> &'static OpInfo>,
        [per_function, is_local]: [bool; 2],
        options: &'static [OptionInfo],
        on_register: fn(&mut Registry),
    ) -> Self {
        PassInfo {
            name,
            title,
            doc,
            anchor,
            per_function,
            is_local,
            options,
            create: || Box::new(P::default()),
            on_register,
        }
    }

    /// Its name in pipelines and on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name of its Rust type.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// Its documentation, as Markdown.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// The first paragraph of its documentation, on one line.
    pub fn summary(&self) -> String {
        first_paragraph(self.doc)
    }

    /// The only kind of op that it runs on, if there is one.
    pub fn anchor(&self) -> Option<&'static OpInfo> {
        self.anchor.map(|anchor| anchor())
    }

    /// Whether it runs on each op that is isolated from above separately, innermost first, and sees
    /// to the [local](Op::walk_local) ops only.
    pub fn is_per_function(&self) -> bool {
        self.per_function
    }

    /// Its options.
    pub fn options(&self) -> &'static [OptionInfo] {
        self.options
    }
}

pub(super) fn first_paragraph(doc: &str) -> String {
    doc.lines().map(str::trim).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

impl fmt::Debug for PassInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Registry {
    /// Adds a pass, with the dialects and attachments that it needs, unless it is there already.
    ///
    /// # Panics
    /// If another pass has the same name.
    pub fn add_pass<P: Pass>(&mut self) -> &mut Self {
        self.add_pass_info(P::info())
    }

    /// As [`add_pass`](Self::add_pass), for chaining.
    #[must_use]
    pub fn with_pass<P: Pass>(mut self) -> Self {
        self.add_pass::<P>();
        self
    }

    pub(super) fn add_pass_info(&mut self, pass: &'static PassInfo) -> &mut Self {
        match self.pass(pass.name) {
            Some(known) => assert!(
                std::ptr::eq(known, pass),
                "misused API: two passes are named `{}`",
                pass.name
            ),
            None => {
                self.add_item(pass.name, pass);
                (pass.on_register)(self);
            }
        }
        self
    }

    /// The passes, in the order in which they were added.
    pub fn passes(&self) -> impl Iterator<Item = &'static PassInfo> {
        self.items()
    }

    /// The pass of this name.
    pub fn pass(&self, name: &str) -> Option<&'static PassInfo> {
        self.item(name)
    }
}
