//! Runs independent jobs on several threads, with results that do not depend on how many.

mod batches;
pub(super) mod lend;
pub(crate) mod stack;

use std::sync::{Mutex, PoisonError};

pub use stack::{with_large_stack, with_stack};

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
        let start = |state| stack::spawn(scope, 0, || work(state));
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
