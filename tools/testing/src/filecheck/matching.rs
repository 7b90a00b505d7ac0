//! Holds the directives against the input.

use std::ops::Range;

use super::Options;
use super::directives::{Directive, Kind};
use super::pattern::Variables;

/// Why a directive does not hold.
pub(super) struct Mismatch<'a> {
    pub directive: &'a Directive,
    pub problem: String,
    /// The bytes of the input that were searched.
    pub searched: Range<usize>,
    /// Where it matched, though it may not match there.
    pub found: Option<usize>,
    pub substitutions: Vec<String>,
}

type Outcome<'a, T = ()> = Result<T, Box<Mismatch<'a>>>;

pub(super) struct Matcher<'a> {
    pub input: &'a [u8],
    pub options: &'a Options,
    pub variables: Variables,
    pub implicit_not: &'a [Directive],
}

impl<'a> Matcher<'a> {
    /// The labels cut the input into parts, and each part gives at most one mismatch.
    pub fn run(&mut self, directives: &'a [Directive]) -> Vec<Mismatch<'a>> {
        let (mut mismatches, mut start) = (Vec::new(), 0);
        let mut parts: Vec<_> = directives.split_inclusive(|it| it.kind == Kind::Label).collect();
        if directives.last().is_none_or(|last| last.kind == Kind::Label) {
            parts.push(&[]);
        }
        for (index, part) in parts.into_iter().enumerate() {
            let label = part.last().filter(|last| last.kind == Kind::Label);
            let end = match label.map(|label| self.expect(label, start..self.input.len())) {
                Some(Ok(found)) => found.end,
                Some(Err(mismatch)) => {
                    mismatches.push(*mismatch);
                    break;
                }
                None => self.input.len(),
            };
            if index > 0 && self.options.enable_var_scope {
                self.variables.clear_local();
            }
            mismatches.extend(self.part(part, start..end, label.is_none()).err().map(|it| *it));
            start = end;
        }
        mismatches
    }

    fn part(
        &mut self,
        directives: &'a [Directive],
        mut region: Range<usize>,
        is_last: bool,
    ) -> Outcome<'a> {
        let mut excluded: Vec<&Directive> = self.implicit_not.iter().collect();
        for run in directives.chunk_by(|a, b| a.kind == Kind::Dag && b.kind == Kind::Dag) {
            let found = match run[0].kind {
                Kind::Not => {
                    excluded.push(&run[0]);
                    continue;
                }
                Kind::Dag => self.in_any_order(run, region.clone())?,
                _ => self.in_order(&run[0], region.clone())?,
            };
            self.exclude(&std::mem::take(&mut excluded), region.start..found.start)?;
            if run[0].kind != Kind::Dag {
                excluded.extend(self.implicit_not);
            }
            region.start = found.end;
        }
        if is_last { self.exclude(&excluded, region) } else { Ok(()) }
    }

    fn in_order(
        &mut self,
        directive: &'a Directive,
        region: Range<usize>,
    ) -> Outcome<'a, Range<usize>> {
        let mut found = self.expect(directive, region.clone())?;
        if let Kind::Count(count) = directive.kind {
            for done in 1..count {
                let next = self.expect(directive, found.end..region.end).map_err(|mut mismatch| {
                    mismatch.problem += &format!(" after {done} of {count}");
                    mismatch
                });
                found.end = next?.end;
            }
        } else if directive.kind == Kind::Empty {
            found.start += 1;
        }
        let breaks = memchr::memchr_iter(b'\n', &self.input[region.start..found.start]).count();
        let problem = match (directive.kind, breaks) {
            (Kind::Next | Kind::Empty, 0) => "this matches on the line of the match before",
            (Kind::Next | Kind::Empty, 2..) => "this matches, but not on the next line",
            (Kind::Same, 1..) => "this matches, but not on the same line",
            _ => return Ok(found),
        };
        Err(self.mismatch(directive, problem, region, Some(found.start)))
    }

    /// Matches each directive apart from the others, and returns the span of all.
    fn in_any_order(
        &mut self,
        run: &'a [Directive],
        region: Range<usize>,
    ) -> Outcome<'a, Range<usize>> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for directive in run {
            let mut start = region.start;
            loop {
                let found = self.expect(directive, start..region.end)?;
                let place = taken.partition_point(|other| other.end <= found.start);
                match taken.get(place).filter(|other| other.start < found.end) {
                    Some(other) if !self.options.allow_dag_overlap => start = other.end,
                    _ => break taken.insert(place, found),
                }
            }
        }
        let whole = taken.into_iter().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        Ok(whole.unwrap_or(region))
    }

    fn exclude(&mut self, directives: &[&'a Directive], region: Range<usize>) -> Outcome<'a> {
        for directive in directives {
            if let Some(found) = self.find(directive, region.clone())? {
                return Err(self.mismatch(
                    directive,
                    "this must not match",
                    region,
                    Some(found.start),
                ));
            }
        }
        Ok(())
    }

    fn expect(
        &mut self,
        directive: &'a Directive,
        region: Range<usize>,
    ) -> Outcome<'a, Range<usize>> {
        let found = self.find(directive, region.clone())?;
        found.ok_or_else(|| self.mismatch(directive, "there is no match", region, None))
    }

    fn find(
        &mut self,
        directive: &'a Directive,
        region: Range<usize>,
    ) -> Outcome<'a, Option<Range<usize>>> {
        let text = &self.input[region.clone()];
        match directive.pattern.find(text, &mut self.variables, self.options.ignore_case) {
            Ok(found) => Ok(found.map(|it| region.start + it.start..region.start + it.end)),
            Err(problem) => Err(self.mismatch(directive, &problem, region, None)),
        }
    }

    fn mismatch(
        &self,
        directive: &'a Directive,
        problem: &str,
        searched: Range<usize>,
        found: Option<usize>,
    ) -> Box<Mismatch<'a>> {
        let substitutions = directive.pattern.substitutions(&self.variables);
        Box::new(Mismatch { directive, problem: problem.into(), searched, found, substitutions })
    }
}
