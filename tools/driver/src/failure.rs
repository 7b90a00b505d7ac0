//! The ways a command can end other than well.

use std::io;

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The command line is wrong.
    Usage(String),
    /// A file or another program is at fault.
    Environment(String),
    /// The input has errors, which have been shown.
    Reported,
    /// The program that `run` started ended with this status.
    Program(u8),
}

/// The result of a command, or of a step of one.
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub(crate) fn message(&self) -> Option<&str> {
        match self {
            Self::Usage(message) | Self::Environment(message) => Some(message),
            Self::Reported | Self::Program(_) => None,
        }
    }

    pub(crate) fn exit_status(&self) -> u8 {
        match self {
            Self::Environment(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
            Self::Program(status) => *status,
        }
    }
}

impl From<io::Error> for Failure {
    /// The error has to say by itself what was being done.
    fn from(error: io::Error) -> Self {
        Self::Environment(error.to_string())
    }
}
