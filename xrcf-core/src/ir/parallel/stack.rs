//! Enough stack for any depth of nesting.
//!
//! Safe Rust gets a new stack only with a new thread, so the caller waits while one runs its job.
//! A thread that was started here knows how much it has left, and seldom needs another.

use std::cell::Cell;
use std::{panic, thread};

/// This many levels are taken to fit on a stack of unknown size.
const LEVELS_ON_ANY_STACK: usize = 48;

/// Several times what one level of regions, types or attributes takes in an unoptimised build.
const BYTES_PER_LEVEL: usize = 32 << 10;

/// What is enough for all that the parser accepts by default. Only the part in use takes memory.
const LARGE: usize = 32 << 20;

thread_local! {
    /// Where the stack of this thread starts and how large it is, if that is known.
    static STACK: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

#[inline]
fn position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

#[inline]
fn bytes_left() -> Option<usize> {
    STACK.get().map(|(start, size)| size.saturating_sub(start.abs_diff(position())))
}

/// How many more levels of nesting the stack of this thread holds.
pub(crate) fn levels_left() -> usize {
    bytes_left().map_or(LEVELS_ON_ANY_STACK, |bytes| bytes / BYTES_PER_LEVEL)
}

/// Starts a thread that has at least `bytes` of stack, unless the system refuses.
pub(super) fn spawn<'scope, R: Send + 'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    bytes: usize,
    job: impl FnOnce() -> R + Send + 'scope,
) -> Option<thread::ScopedJoinHandle<'scope, R>> {
    // The spare part lets the job ask for a large stack again without getting another thread.
    let size = bytes.max(LARGE).saturating_add(LARGE);
    let mut builder = thread::Builder::new().stack_size(size);
    if let Some(name) = thread::current().name() {
        builder = builder.name(name.into());
    }
    let run = move || {
        STACK.set(Some((position(), size)));
        job()
    };
    builder.spawn_scoped(scope, run).ok()
}

/// Runs `job` with at least `bytes` of stack, whatever the stack of the calling thread.
///
/// That may take a thread of its own. Where none can be started, as on WebAssembly, the present
/// stack has to do.
pub fn with_stack<R: Send>(bytes: usize, job: impl FnOnce() -> R + Send) -> R {
    if bytes_left().is_some_and(|left| left >= bytes) {
        return job();
    }
    let (mut job, mut result) = (Some(job), None);
    on_new_stack(bytes, &mut || result = job.take().map(|job| job()));
    result.expect("xrcf bug: a job on a new stack did not run")
}

#[cold]
fn on_new_stack(bytes: usize, job: &mut (dyn FnMut() + Send)) {
    match thread::scope(|scope| spawn(scope, bytes, &mut *job).map(|thread| thread.join())) {
        Some(outcome) => outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)),
        None => job(),
    }
}

/// Runs `job` with as much stack as it takes to recurse over anything that the parser accepts by
/// default.
pub fn with_large_stack<R: Send>(job: impl FnOnce() -> R + Send) -> R {
    with_stack(LARGE, job)
}

/// Runs `job`, which nests at most `levels` deep.
pub(crate) fn with_levels<R: Send>(levels: usize, job: impl FnOnce() -> R + Send) -> R {
    if levels <= levels_left() {
        job()
    } else {
        with_stack(levels.saturating_mul(BYTES_PER_LEVEL), job)
    }
}

/// Runs one step of a recursion whose depth has no bound, and is `depth` so far.
#[inline]
pub(crate) fn descend<R: Send>(depth: u32, job: impl FnOnce() -> R + Send) -> R {
    if depth as usize <= LEVELS_ON_ANY_STACK { job() } else { with_stack(8 * BYTES_PER_LEVEL, job) }
}
