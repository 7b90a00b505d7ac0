//! Passes, pipelines of them, and the manager that runs those.
//!
//! - A pass is a struct under `#[pass(...)]`, whose fields are its options, with an `impl` of [`Pass`].
//! - A [`Pipeline`] lists passes and nested pipelines, and can be read from MLIR's text.
//! - A [`PassManager`] runs one, function by function on threads where it can. The IR, the errors
//!   and the warnings are the same for any number of threads.

mod dump;
mod info;
mod instrument;
mod manager;
mod options;
mod pipeline;
pub(crate) mod repair;
mod runner;
mod state;
mod text;

pub use dump::{IrPrinter, When};
pub use info::{Pass, PassDef, PassInfo, PassResult};
pub use instrument::{Instrumentation, PassRun, Timing};
pub use manager::PassManager;
pub use options::{OptionInfo, OptionValue};
pub use pipeline::Pipeline;
pub use state::{Analysis, PassState, Statistics};
