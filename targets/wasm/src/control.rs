//! Branches.
//!
//! WebAssembly enters a loop only at its head. So a side entry sets `$heading_for` to the place
//! that it wants and goes to the head, which sends it on. At all other times that local is 0.

use std::collections::HashMap;

use xrcf_cf::{CondBrOp, SwitchOp};
use xrcf_core::prelude::*;

use crate::arithmetic::Term;
use crate::function::{Writer, bits_of};
use crate::layout::Route;
use crate::limits;
use crate::scalar::ValType;

/// Up to this many cases are compared one by one.
const FEW_CASES: usize = 3;
/// How many entries a `br_table` may have for each case.
const TABLE_SLACK: u64 = 4;

impl Writer<'_> {
    fn route(&self, successor: usize) -> Route {
        self.layout.nodes[self.place].edges[successor]
    }

    /// The label for a branch from here to `place`.
    fn label(&mut self, place: usize) -> String {
        if place <= self.place {
            return format!("$loop{place}");
        }
        self.pieces[place].first_source.get_or_insert(self.place);
        format!("$block{place}")
    }

    pub fn receive_side_entries(&mut self) {
        let node = &self.layout.nodes[self.place];
        if !node.side_targets.is_empty() {
            self.line("(local.get $heading_for)\nif");
            for &target in node.side_targets.iter().rev() {
                let label = self.label(target);
                self.line(format_args!(
                    "(br_if {label} (i32.ge_u (local.get $heading_for) (i32.const {target})))"
                ));
            }
            self.line("end");
        }
        if node.is_side_entered {
            self.line("(local.set $heading_for (i32.const 0))");
        }
    }

    /// Whether taking this edge is more than a branch.
    fn needs_preparing(&self, successor: usize, arguments: &[Value]) -> bool {
        let route = self.route(successor);
        !arguments.is_empty() || route.via != route.to
    }

    /// Writes all that an edge does before it branches, and returns the place to branch to.
    fn prepare(&mut self, successor: usize, arguments: &[Value]) -> Result<usize> {
        let Route { to, via } = self.route(successor);
        if !arguments.is_empty() {
            // All go on the stack before any is assigned, since they may be swapped.
            let values = self.read_all(arguments)?;
            self.assign(self.layout.nodes[to].block.arguments(self.ir), values.trim_start());
        }
        if via != to {
            self.line(format_args!("(local.set $heading_for (i32.const {to}))"));
        }
        Ok(via)
    }

    fn branch_to(&mut self, place: usize) {
        let label = self.label(place);
        self.line(format_args!("br {label}"));
    }

    /// Takes an edge from the very end of the block, where the next one needs no branch.
    pub fn leave(&mut self, successor: usize, arguments: &[Value]) -> Result {
        let place = self.prepare(successor, arguments)?;
        if place != self.place + 1 {
            self.branch_to(place);
        }
        Ok(())
    }

    pub fn conditional_branch(&mut self, branch: CondBrOp) -> Result {
        let ir = self.ir;
        let mut condition = self.read(branch.condition(ir))?.code;
        let (mut first, mut last) = ((0, branch.true_operands(ir)), (1, branch.false_operands(ir)));
        if self.route(0).via == self.place + 1 {
            condition = format!("(i32.eqz {condition})");
            (first, last) = (last, first);
        }
        if self.needs_preparing(first.0, first.1) {
            self.line(format_args!("{condition}\nif"));
            let place = self.prepare(first.0, first.1)?;
            self.branch_to(place);
            self.line("end");
        } else {
            let label = self.label(self.route(first.0).via);
            self.line(format_args!("(br_if {label} {condition})"));
        }
        self.leave(last.0, last.1)
    }

    pub fn switch(&mut self, switch: SwitchOp) -> Result {
        let ir = self.ir;
        let flag = self.read(switch.flag(ir))?;
        let mut arguments = vec![switch.default_operands(ir)];
        arguments.extend(switch.case_operands(ir));
        let (mut labels, mut prepared) = (Vec::new(), Vec::new());
        // Edges that do the same share a block, since each nests inside the one before.
        let mut first_equal = HashMap::new();
        for (successor, arguments) in arguments.into_iter().enumerate() {
            if self.needs_preparing(successor, arguments) {
                let edge = (self.route(successor).to, arguments);
                let first = *first_equal.entry(edge).or_insert(successor);
                if first == successor {
                    self.line(format_args!("block $case{successor}"));
                    prepared.push((successor, arguments));
                }
                labels.push(format!("$case{first}"));
            } else {
                labels.push(self.label(self.route(successor).via));
            }
        }
        let values = switch.cases(ir).map(|case| bits_of(&case));
        let mut cases: Vec<_> = values.zip(labels[1..].iter().map(String::as_str)).collect();
        cases.sort_by_key(|case| case.0);
        cases.dedup_by_key(|case| case.0);
        self.dispatch(&flag, &cases, &labels[0]);
        for (successor, arguments) in prepared.into_iter().rev() {
            self.line("end");
            let place = self.prepare(successor, arguments)?;
            self.branch_to(place);
        }
        Ok(())
    }

    /// Searches the sorted `cases` by halves, until they are few or dense enough for a table.
    fn dispatch(&mut self, flag: &Term, cases: &[(u64, &str)], default: &str) {
        let ty = flag.ty;
        if cases.len() <= FEW_CASES {
            for &(value, label) in cases {
                self.line(format_args!("(br_if {label} ({ty}.eq {flag} {}))", ty.constant(value)));
            }
            return self.line(format_args!("br {default}"));
        }
        let (lowest, span) = (cases[0].0, cases[cases.len() - 1].0 - cases[0].0);
        if span / TABLE_SLACK >= cases.len() as u64 || span >= limits::TABLE_ENTRIES - 1 {
            let (low, high) = cases.split_at(cases.len() / 2);
            self.line(format_args!("({ty}.lt_u {flag} {})\nif", ty.constant(high[0].0)));
            self.dispatch(flag, low, default);
            self.line("end");
            return self.dispatch(flag, high, default);
        }
        let mut table = vec![default; span as usize + 2];
        for &(value, label) in cases {
            table[(value - lowest) as usize] = label;
        }
        let mut index = format!("({ty}.sub {flag} {})", ty.constant(lowest));
        if ty.val_type == ValType::I64 {
            self.line(format_args!("(br_if {default} (i64.gt_u {index} (i64.const {span})))"));
            index = format!("(i32.wrap_i64 {index})");
        }
        self.line(format_args!("(br_table {} {index})", table.join(" ")));
    }
}
