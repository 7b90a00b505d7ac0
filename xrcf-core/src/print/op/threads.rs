//! Printing the ops of a large module on several threads.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::OpPrinter;
use super::file::Sink;
use crate::attrs::Resource;
use crate::ir::{Op, parallel};

/// Starting threads pays only for a block that has produced this much text and has more to come.
const BYTES_BEFORE_THREADS: usize = 64 << 10;
/// A thread takes ops up to the first that has a body, but no more than this.
const OPS_PER_RUN: usize = 256;
/// How many ops a thread takes at once in the search for aliases.
const OPS_PER_SEARCH: usize = 32;

/// For each thread, how much text may wait for a run that comes before it.
const EARLY_BYTES: usize = 256 << 10;

/// Puts the text of runs of ops back in order.
struct Merger<'s, 'a> {
    out: &'s mut Vec<u8>,
    sink: &'s mut Sink<'a>,
    next_run: usize,
    early: BTreeMap<usize, Vec<u8>>,
    early_bytes: usize,
    /// Threads wait while more is early, or else a slow one would have all the text in memory.
    early_limit: usize,
}

impl Merger<'_, '_> {
    fn take(&mut self, run: usize, text: &mut Vec<u8>) {
        if run != self.next_run {
            self.early_bytes += text.len();
            self.early.insert(run, text.clone());
            return text.clear();
        }
        self.append(text);
        while let Some(mut text) = self.early.remove(&self.next_run) {
            self.early_bytes -= text.len();
            self.append(&mut text);
        }
    }

    fn append(&mut self, text: &mut Vec<u8>) {
        self.sink.append(self.out, text);
        self.next_run += 1;
    }
}

/// One thread's work on one run. Its end wakes the others, also if that is a panic.
struct Turn<'t, 's, 'a>(&'t Mutex<Merger<'s, 'a>>, &'t Condvar);

impl Turn<'_, '_, '_> {
    fn hand_in(self, run: usize, text: &mut Vec<u8>) {
        let merger = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_ahead = |it: &mut Merger| run != it.next_run && it.early_bytes > it.early_limit;
        self.1.wait_while(merger, is_ahead).unwrap_or_else(PoisonError::into_inner).take(run, text);
    }
}

impl Drop for Turn<'_, '_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).early_limit = usize::MAX;
        }
        self.1.notify_all();
    }
}

impl<'a> OpPrinter<'a> {
    /// Like `lines`, for the only block of a region.
    pub(super) fn lines_on_threads(&mut self, ops: &mut (impl Iterator<Item = Op> + Send)) {
        let ir = self.ir;
        if !self.config.threads || self.names.fork().is_none() {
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
        let mut workers: Vec<_> = (0..ir.threads()).filter_map(|_| self.worker()).collect();
        if workers.len() < 2 {
            return self.lines(&mut ops);
        }
        let runs = std::iter::from_fn(|| {
            let mut run = Vec::new();
            for op in ops.by_ref().take(OPS_PER_RUN) {
                run.push(op);
                if op.regions(ir).iter().any(|region| !region.is_empty(ir)) {
                    break;
                }
            }
            (!run.is_empty()).then_some(run)
        });
        let (out, sink) = (&mut self.printer.out, &mut self.sink);
        let (early, early_limit) = (BTreeMap::new(), workers.len() * EARLY_BYTES);
        let merger = Merger { out, sink, next_run: 0, early, early_bytes: 0, early_limit };
        let (merger, progress) = (Mutex::new(merger), Condvar::new());
        let used: Vec<Vec<Resource>> =
            parallel::map(&mut workers, runs.enumerate(), |worker, (number, run)| {
                let turn = Turn(&merger, &progress);
                worker.lines(&mut run.into_iter());
                turn.hand_in(number, &mut worker.out);
                std::mem::take(&mut worker.resources)
            });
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
