//! Room on the stack for any depth of nesting.

use std::{panic, thread};

/// This many levels fit on the stack of the caller.
const LEVELS_ON_FIRST_STACK: u32 = 64;
const LEVELS_PER_STACK: u32 = 1024;
const STACK_SIZE: usize = 32 << 20;

/// Runs `work`, which is at nesting level `depth`; every so many levels, on a new stack.
#[inline]
pub(crate) fn with_room_at(depth: u32, work: impl FnOnce() + Send) {
    if depth % LEVELS_PER_STACK == LEVELS_ON_FIRST_STACK {
        let mut work = Some(work);
        on_new_stack(&mut || work.take().map_or((), |work| work()));
    } else {
        work();
    }
}

#[cold]
pub(super) fn on_new_stack(work: &mut (dyn FnMut() + Send)) {
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_SIZE);
        builder.spawn_scoped(scope, &mut *work).map(thread::ScopedJoinHandle::join)
    });
    match outcome {
        Ok(Ok(())) => {}
        Ok(Err(payload)) => panic::resume_unwind(payload),
        // The platform has no threads, so the current stack has to do.
        Err(_) => work(),
    }
}
