//! Runs independent jobs on several threads, with results that do not depend on how many.

mod batches;
pub(super) mod lend;
pub(crate) mod stack;

use std::sync::{Mutex, PoisonError};

use crate::sort::sort_by_key;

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
    let done = Mutex::new(Vec::new());
    let work = |state: &mut S| {
        let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let mut results = Vec::new();
        while let Some((index, item)) = take() {
            results.push((index, job(state, item)));
        }
        done.lock().unwrap_or_else(PoisonError::into_inner).append(&mut results);
    };
    let shares = others.iter_mut().map(|state| Box::new(|| work(state)) as Share<'_>).collect();
    run_together(&mut || work(own), shares);
    let mut results = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    sort_by_key(&mut results, |&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

type Share<'a> = Box<dyn FnOnce() + Send + 'a>;

/// It is not generic, since starting a thread takes much code.
fn run_together(own: &mut dyn FnMut(), others: Vec<Share<'_>>) {
    std::thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        let start = |share| stack::spawn(scope, 0, share);
        let threads: Vec<_> = others.into_iter().filter_map(start).collect();
        own();
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
