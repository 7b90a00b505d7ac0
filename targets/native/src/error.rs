//! Why a module has not been compiled.

use std::fmt::{self, Display};

use xrcf_core::diagnostic::Severity;
use xrcf_core::{Diagnostic, Diagnostics, Ir, Op};

/// What the engine cannot compile, as it goes on from "has" or "uses": "the type 'f80'".
pub(crate) type Lack = String;

/// A failure to compile, link or find something. `?` converts it to a [`Diagnostic`].
#[derive(Clone, Debug)]
pub struct Error {
    diagnostic: Diagnostic,
    is_unsupported: bool,
}

impl Error {
    pub(crate) fn unsupported(ir: &Ir, op: Op, lack: impl Display) -> Self {
        let message = format_args!("needs {lack}, which the native engine lacks");
        Error { diagnostic: op.error(ir, message), is_unsupported: true }
    }

    pub(crate) fn unlocated(message: impl Display) -> Self {
        Diagnostic::unlocated(Severity::Error, message).into()
    }

    pub(crate) fn into_unsupported(self) -> Self {
        Error { is_unsupported: true, ..self }
    }

    /// Whether the fault is this engine's, so that LLVM may well compile the module.
    pub fn is_unsupported(&self) -> bool {
        self.is_unsupported
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Error { diagnostic, is_unsupported: false }
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        error.diagnostic
    }
}

impl From<Error> for Diagnostics {
    fn from(error: Error) -> Self {
        error.diagnostic.into()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for Error {}
