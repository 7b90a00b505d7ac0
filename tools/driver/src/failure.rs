//! The ways a command can end other than well.

use std::fmt;

/// Why a command stopped.
#[derive(Debug)]
#[non_exhaustive]
pub enum Failure {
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

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) | Self::Environment(message) => f.write_str(message),
            Self::Reported => f.write_str("the input has errors"),
            Self::Program(status) => write!(f, "the program ended with status {status}"),
        }
    }
}

impl std::error::Error for Failure {}
