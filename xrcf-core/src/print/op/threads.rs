//! Printing the ops of a large module on several threads.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use super::OpPrinter;
use super::file::Sink;
use crate::attrs::Resource;
use crate::ir::{Op, parallel};

/// Starting threads pays only for a block that has produced this much text and has more to come.
const BYTES_BEFORE_THREADS: usize = 64 << 10;
/// How many ops a thread takes at once in the search for aliases.
const OPS_PER_SEARCH: usize = 32;

/// For each thread, how much text may wait for a run that comes before it.
const EARLY_BYTES: usize = 1 << 20;

/// Puts the text of runs of ops back in order.
struct Merger<'s, 'a> {
    out: &'s mut Vec<u8>,
    sink: &'s mut Sink<'a>,
    next_run: usize,
    /// The text so far of later runs, and whether that is all of it.
    early: BTreeMap<usize, (Vec<u8>, bool)>,
    early_bytes: usize,
    /// Threads wait while more is early, or else a slow one would have all the text in memory.
    early_limit: usize,
    /// How many do, since waking them is a system call even if there are none.
    waiting: usize,
}

impl Merger<'_, '_> {
    fn take(&mut self, run: usize, text: &[u8], is_last: bool) {
        if run != self.next_run {
            self.early_bytes += text.len();
            let (all, is_whole) = self.early.entry(run).or_default();
            all.extend_from_slice(text);
            *is_whole = is_last;
            return;
        }
        self.sink.append(self.out, text);
        self.next_run += usize::from(is_last);
        while let Some((text, is_whole)) = self.early.remove(&self.next_run) {
            self.early_bytes -= text.len();
            self.sink.append(self.out, &text);
            self.next_run += usize::from(is_whole);
        }
    }
}

/// Where one thread hands in its text, a piece at a time.
#[derive(Clone, Copy)]
struct Outlet<'t, 's, 'a> {
    merger: &'t Mutex<Merger<'s, 'a>>,
    progress: &'t Condvar,
    /// The run that the thread is at.
    run: &'t AtomicUsize,
}

impl Outlet<'_, '_, '_> {
    fn hand_in(self, text: &[u8], is_last: bool) {
        let run = self.run.load(Ordering::Relaxed);
        let mut merger = self.merger.lock().unwrap_or_else(PoisonError::into_inner);
        while run != merger.next_run && merger.early_bytes > merger.early_limit {
            merger.waiting += 1;
            merger = self.progress.wait(merger).unwrap_or_else(PoisonError::into_inner);
            merger.waiting -= 1;
        }
        merger.take(run, text, is_last);
        if is_last && merger.waiting > 0 {
            self.progress.notify_all();
        }
    }
}

impl Write for Outlet<'_, '_, '_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.hand_in(text, false);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One thread's work on one run. If that ends in a panic, the others must not wait for it.
struct Turn<'t, 's, 'a>(Outlet<'t, 's, 'a>);

impl Drop for Turn<'_, '_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.merger.lock().unwrap_or_else(PoisonError::into_inner).early_limit = usize::MAX;
            self.0.progress.notify_all();
        }
    }
}

impl<'a> OpPrinter<'a> {
    /// Like `lines`, for the only block of a region.
    pub(super) fn lines_on_threads(&mut self, ops: &mut (impl Iterator<Item = Op> + Send)) {
        let ir = self.ir;
        if self.names.fork().is_none() {
            return self.lines(ops);
        }
        let mut ops = ops.peekable();
        let printed = |p: &Self| p.sink.written() + p.out.len();
        let enough = printed(self) + BYTES_BEFORE_THREADS;
        while ops.peek().is_some() && printed(self) < enough {
            self.lines(&mut ops.next().into_iter());
        }
        if ops.peek().is_none() {
            return;
        }
        let workers: Vec<_> = (0..ir.threads()).filter_map(|_| self.worker()).collect();
        if workers.len() < 2 {
            return self.lines(&mut ops);
        }
        let ops: Vec<Op> = ops.collect();
        let runs = ir.batches(&ops).map(|(batch, _)| &ops[batch]);
        let (out, sink) = (&mut self.printer.out, &mut self.sink);
        let (early, early_limit) = (BTreeMap::new(), workers.len() * EARLY_BYTES);
        let merger =
            Merger { out, sink, next_run: 0, early, early_bytes: 0, early_limit, waiting: 0 };
        let (merger, progress) = (&Mutex::new(merger), &Condvar::new());
        let places: Vec<AtomicUsize> = workers.iter().map(|_| AtomicUsize::new(0)).collect();
        let mut outlets: Vec<_> =
            places.iter().map(|run| Outlet { merger, progress, run }).collect();
        let pairs = workers.into_iter().zip(&mut outlets);
        let mut workers: Vec<_> =
            pairs.map(|(worker, outlet)| (*outlet, worker.writing_to(outlet))).collect();
        let used: Vec<Vec<Resource>> =
            parallel::map(&mut workers, runs.enumerate(), |(outlet, worker), (number, run)| {
                let _turn = Turn(*outlet);
                outlet.run.store(number, Ordering::Relaxed);
                ir.prefetch(run);
                worker.lines(&mut run.iter().copied());
                outlet.hand_in(&worker.out, true);
                worker.out.clear();
                std::mem::take(&mut worker.resources)
            });
        drop(workers);
        self.resources.extend(used.into_iter().flatten());
    }

    /// Like `find_aliases` on each of `ops`. Threads pick out the uses that may be first ones; each
    /// takes its ops in order, so what it leaves out has come up earlier.
    pub(super) fn find_aliases_on_threads(&mut self, ops: &[Op]) {
        let (ir, config) = (self.ir, self.config);
        let threads = if config.threads { ir.threads_for(ops) } else { 1 };
        let scouts =
            (0..threads).filter_map(|_| self.finder.as_ref().filter(|_| threads > 1)?.scout());
        let mut workers: Vec<_> =
            scouts.map(|scout| Self::dry_run(ir, config.threads(false), scout)).collect();
        if workers.is_empty() {
            return ops.iter().for_each(|&op| self.find_aliases(op));
        }
        let uses = parallel::map(&mut workers, ops.chunks(OPS_PER_SEARCH), |worker, ops| {
            ir.prefetch(ops);
            ops.iter().for_each(|&op| worker.find_aliases(op));
            worker.finder.as_mut().map(|scout| scout.take_first_uses())
        });
        self.record_mentions();
        if let Some(finder) = &mut self.finder {
            uses.into_iter()
                .flatten()
                .flatten()
                .for_each(|(entity, need)| finder.record(entity, need));
        }
    }

    /// A printer that stands where this one does.
    fn worker(&self) -> Option<Self> {
        let mut worker = Self {
            names: self.names.fork()?,
            indent: self.indent,
            default_dialect: self.default_dialect,
            ..Self::new(self.ir, self.config.threads(false))
        };
        worker.aliases.clone_from(&self.aliases);
        worker.distinct.clone_from(&self.distinct);
        worker.depth = self.depth;
        Some(worker)
    }
}
