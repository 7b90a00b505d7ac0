//! Running a program for a limited time.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// The status of `command`, or `None` if it had to be killed at `deadline`.
pub(crate) fn run_until(
    command: &mut Command,
    deadline: Instant,
) -> io::Result<Option<ExitStatus>> {
    let (mut child, start) = (command.spawn()?, Instant::now());
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        } else if Instant::now() >= deadline {
            return child.kill().and_then(|()| child.wait()).map(|_| None);
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(500), Duration::from_millis(50)),
        );
    }
}
