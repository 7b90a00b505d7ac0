//! Printing the ops of a large module on several threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::OpPrinter;
use super::file::Sink;
use crate::ir::{Op, parallel};

/// Starting threads pays only for a block that has produced this much text and has more to come.
const BYTES_BEFORE_THREADS: usize = 64 << 10;
/// A thread takes ops up to the first that has a body, but no more than this.
const OPS_PER_RUN: usize = 256;

/// Puts the text of runs of ops back in order.
struct Merger<'s, 'a> {
    out: &'s mut Vec<u8>,
    sink: &'s mut Sink<'a>,
    next_run: usize,
    early: BTreeMap<usize, Vec<u8>>,
}

impl Merger<'_, '_> {
    fn take(&mut self, run: usize, text: &mut Vec<u8>) {
        if run != self.next_run {
            self.early.insert(run, text.clone());
            return text.clear();
        }
        self.append(text);
        while let Some(mut text) = self.early.remove(&self.next_run) {
            self.append(&mut text);
        }
    }

    fn append(&mut self, text: &mut Vec<u8>) {
        self.out.append(text);
        self.sink.drain_if_full(self.out);
        self.next_run += 1;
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
        let merger = Mutex::new(Merger { out, sink, next_run: 0, early: BTreeMap::new() });
        parallel::map(&mut workers, runs.enumerate(), |worker, (number, run)| {
            worker.lines(&mut run.into_iter());
            merger.lock().unwrap_or_else(PoisonError::into_inner).take(number, &mut worker.out);
        });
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
