//! Why a program has stopped.

use std::fmt::{self, Display};

use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::ir::{Ir, Op};

/// How many calls an error lists. A runaway recursion has thousands.
const CALLS_SHOWN: usize = 16;

/// The kinds of [`Trap`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum TrapKind {
    /// The program has undefined behaviour, so a compiler may make anything of it.
    Undefined,
    /// The program has failed in a defined way, as at an assertion.
    Failed,
    /// The program has asked to end, with this status.
    Exit(i32),
    /// The run has passed one of its [`Limits`](super::Limits).
    Limit,
    /// The interpreter cannot run the program, or was given the wrong arguments.
    Unsupported,
}

/// The end of a run that gives no results. `?` converts it to a [`Diagnostic`], which has the
/// location of the op and a note for each call that led there.
///
/// A message goes on from the op's name: "divides by zero".
#[derive(Clone)]
pub struct Trap(Box<Contents>);

#[derive(Clone)]
struct Contents {
    kind: TrapKind,
    message: String,
    located: Option<Diagnostic>,
    calls: Vec<Op>,
}

impl Trap {
    /// A trap of any kind.
    #[cold]
    pub fn new(kind: TrapKind, message: impl Display) -> Self {
        let message = message.to_string();
        Trap(Box::new(Contents { kind, message, located: None, calls: Vec::new() }))
    }

    /// Undefined behaviour.
    pub fn undefined(message: impl Display) -> Self {
        Self::new(TrapKind::Undefined, message)
    }

    /// A failure that the program's meaning allows for.
    pub fn failed(message: impl Display) -> Self {
        Self::new(TrapKind::Failed, message)
    }

    /// Something that the interpreter cannot do.
    pub fn unsupported(message: impl Display) -> Self {
        Self::new(TrapKind::Unsupported, message)
    }

    /// Why the program has stopped.
    pub fn kind(&self) -> TrapKind {
        self.0.kind
    }

    /// The calls that were under way, innermost first.
    pub fn calls(&self) -> &[Op] {
        &self.0.calls
    }

    /// Blames `op`, unless an op inside it has been blamed.
    #[cold]
    pub(super) fn at(mut self, ir: &Ir, op: Op) -> Self {
        let Contents { kind, message, located, .. } = &mut *self.0;
        let remark = if *kind == TrapKind::Undefined { ", which is undefined" } else { "" };
        located.get_or_insert_with(|| op.error(ir, format_args!("{message}{remark}")));
        self
    }

    /// Notes that the trap has come out of the function that `call` has called.
    #[cold]
    pub(super) fn called_from(mut self, call: Op) -> Self {
        if self.0.located.is_some() {
            self.0.calls.push(call);
        }
        self
    }

    /// Lists the calls in the error, once the stack has been unwound.
    pub(super) fn with_call_stack(mut self, ir: &Ir) -> Self {
        let Contents { located, calls, .. } = &mut *self.0;
        for (shown, call) in calls.iter().enumerate().take(CALLS_SHOWN) {
            let mut note = match call.ancestors(ir).find_map(|op| op.symbol_name(ir)) {
                Some(caller) => format!("called from here, in @{}", caller.as_str(ir)),
                None => "called from here".to_owned(),
            };
            if shown + 1 == CALLS_SHOWN && calls.len() > CALLS_SHOWN {
                note += &format!(", after {} more calls", calls.len() - CALLS_SHOWN);
            }
            *located = located.take().map(|error| error.with_note(ir, call.location(ir), note));
        }
        self
    }
}

impl From<Trap> for Diagnostic {
    fn from(trap: Trap) -> Self {
        let Contents { located, message, .. } = *trap.0;
        located.unwrap_or_else(|| Diagnostic::unlocated(Severity::Error, message))
    }
}

impl From<Trap> for Diagnostics {
    fn from(trap: Trap) -> Self {
        Diagnostic::from(trap).into()
    }
}

impl Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagnostic::from(self.clone()).fmt(f)
    }
}

impl fmt::Debug for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Trap {}
