//! Running a program for a limited time.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// The status of `command`, or `None` if it had to be killed after `timeout`.
fn run_alone_for(command: &mut Command, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let (mut child, start) = (command.spawn()?, Instant::now());
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        } else if start.elapsed() >= timeout {
            return child.kill().and_then(|()| child.wait()).map(|_| None);
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(500), Duration::from_millis(50)),
        );
    }
}

/// As [`run_alone_for`], but also kills what `command` has started, which would otherwise run on.
#[cfg(unix)]
pub(crate) fn run_for(command: &mut Command, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    use std::io::Write;
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    // This leads a new process group, and kills it if its input ends without a line. So that also
    // happens when this process is interrupted, though Ctrl-C does not reach the new group.
    let mut leader = Command::new("sh");
    leader.args(["-c", "read line || kill -s KILL 0"]).process_group(0);
    leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // Test files also run where there is no shell.
    let Ok(mut leader) = leader.spawn() else { return run_alone_for(command, timeout) };
    let status = run_alone_for(command.process_group(leader.id().cast_signed()), timeout);
    if let (Ok(Some(_)), Some(input)) = (&status, &mut leader.stdin) {
        // The command may have killed its own group.
        _ = input.write_all(b"\n");
    }
    leader.wait().and(status)
}

#[cfg(not(unix))]
pub(crate) fn run_for(command: &mut Command, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    run_alone_for(command, timeout)
}
