//! Runs independent jobs on several threads, with results that do not depend on how many.

use std::sync::{Mutex, PoisonError};

/// As much as the main thread usually has, several times over: printing and parsing recurse.
pub(crate) const STACK_BYTES: usize = 64 << 20;

/// Runs `job` on every item, and returns the results in the order of the items.
///
/// Each of `states` is given to one thread, the first to the calling one, and passed to every job
/// that runs there. Without the `threads` feature only the first is used.
pub fn map<S: Send, I: Send, R: Send>(
    states: &mut [S],
    items: impl IntoIterator<Item = I, IntoIter: Send>,
    job: impl Fn(&mut S, I) -> R + Sync,
) -> Vec<R> {
    let (own, others) = states.split_first_mut().expect("`parallel::map` needs at least one state");
    if others.is_empty() || !cfg!(feature = "threads") {
        return items.into_iter().map(|item| job(own, item)).collect();
    }
    let queue = Mutex::new(items.into_iter().enumerate());
    let work = |state: &mut S| -> Vec<(usize, R)> {
        let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::iter::from_fn(take).map(|(index, item)| (index, job(state, item))).collect()
    };
    let mut results = std::thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        let start = |state| {
            std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || work(state))
                .ok()
        };
        let threads: Vec<_> = others.iter_mut().filter_map(start).collect();
        let mut results = work(own);
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Prepares the calling thread for small allocations of `bytes` in all, without touching the memory.
///
/// glibc grows the heap of a thread page by page, with a system call that holds up the other
/// threads, unless that heap has been as large before.
pub(crate) fn stretch_heap(bytes: usize) {
    /// Larger blocks would not come from the heap.
    const BLOCK_BYTES: usize = 120 << 10;
    const MAX_BLOCKS: usize = 128;
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        let blocks =
            (0..MAX_BLOCKS.min(bytes / BLOCK_BYTES)).map(|_| Vec::with_capacity(BLOCK_BYTES));
        std::hint::black_box(blocks.collect::<Vec<Vec<u8>>>());
    }
}

/// Runs `job` with as much stack as it takes to recurse over anything that the parser accepts,
/// whatever the stack of the calling thread.
pub fn with_large_stack<R: Send>(job: impl FnOnce() -> R + Send) -> R {
    let (mut job, mut result) = (Some(job), None);
    super::stack::on_new_stack(&mut || result = job.take().map(|job| job()));
    result.expect("xrcf bug: a job on a new stack did not run")
}
