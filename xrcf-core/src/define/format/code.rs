//! The steps of a format as two flat lists of instructions: one for the parser, one for the printer.
//!
//! All that is the same for every op of a kind is worked out here, once. `F` is an instruction that
//! holds fields, which ops and types see to in their own ways.

use xrcf_format::program::{Group, Part, Step, StepKind};

use crate::context::{TokenKind, Tokens};

#[derive(Debug)]
pub(crate) struct Code<F> {
    pub(crate) read: Vec<Read<F>>,
    pub(crate) write: Vec<Write<F>>,
}

#[derive(Debug)]
// A plain tag is quicker to dispatch on than a niche.
#[repr(u8)]
pub(crate) enum Read<F> {
    Punctuation(TokenKind),
    Keyword(&'static str),
    BeforeSize,
    /// Goes to this instruction unless the next token is one of these.
    Unless(&'static Tokens, usize),
    Jump(usize),
    Field(F),
}

/// Some fixed text, and what is done after it.
#[derive(Debug)]
pub(crate) struct Write<F> {
    /// Padded, since a copy of constant length is a single store.
    pub(super) text: [u8; TEXT],
    pub(super) length: usize,
    pub(super) action: Action<F>,
}

const TEXT: usize = 8;

#[derive(Debug)]
#[repr(u8)]
pub(super) enum Action<F> {
    Nothing,
    /// Goes to `target` if `anchor` is present just when the group is `inverted`.
    Branch {
        anchor: &'static [Part],
        inverted: bool,
        target: usize,
    },
    Jump(usize),
    /// Runs these, after a space if their text would join the token before it.
    Apart(Vec<Write<F>>),
    Field(F),
}

/// Gives the instruction for a step that holds fields.
type Lower<'l, F> = &'l dyn Fn(&'static StepKind) -> F;

impl<F> Code<F> {
    /// `first_sets` has, for each group, the tokens at which the parser takes its first branch.
    pub(crate) fn new(
        steps: &'static [Step],
        first_sets: &'static [Tokens],
        lower: Lower<'_, F>,
    ) -> Self {
        let mut read = Vec::new();
        add_reads(&mut read, steps, first_sets, lower);
        Self { read, write: writes(steps, lower) }
    }
}

fn add_reads<F>(
    code: &mut Vec<Read<F>>,
    steps: &'static [Step],
    first_sets: &'static [Tokens],
    lower: Lower<'_, F>,
) {
    for step in steps {
        match &step.kind {
            StepKind::Space | StepKind::Gap | StepKind::Newline => {}
            StepKind::BeforeSize => code.push(Read::BeforeSize),
            StepKind::Literal(text) => code.push(match TokenKind::of_punctuation(text) {
                Some(kind) => Read::Punctuation(kind),
                None => Read::Keyword(text),
            }),
            StepKind::Group(group) => {
                let (test, has_else) = (code.len(), !group.otherwise.steps.is_empty());
                code.push(Read::Jump(0));
                add_reads(code, &group.then.steps, first_sets, lower);
                let end = code.len();
                code[test] = Read::Unless(&first_sets[group.number], end + usize::from(has_else));
                if has_else {
                    code.push(Read::Jump(0));
                    add_reads(code, &group.otherwise.steps, first_sets, lower);
                    code[end] = Read::Jump(code.len());
                }
            }
            other => code.push(Read::Field(lower(other))),
        }
    }
}

fn writes<F>(steps: &'static [Step], lower: Lower<'_, F>) -> Vec<Write<F>> {
    let mut list = WriteList { code: Vec::new(), text: Vec::new(), lower };
    list.steps(steps);
    list.label();
    list.code
}

struct WriteList<'l, F> {
    code: Vec<Write<F>>,
    /// What the next instruction starts with.
    text: Vec<u8>,
    lower: Lower<'l, F>,
}

impl<F> WriteList<'_, F> {
    fn steps(&mut self, steps: &'static [Step]) {
        let mut steps = steps.iter();
        while let Some(step) = steps.next() {
            match &step.kind {
                StepKind::Space => self.text.push(b' '),
                StepKind::Literal(text) => self.text.extend(text.bytes()),
                StepKind::BeforeSize => {}
                StepKind::Gap => {
                    let next = steps.next().map_or(&[][..], std::slice::from_ref);
                    self.push(Action::Apart(writes(next, self.lower)));
                }
                StepKind::Group(group) => self.group(group),
                other => _ = self.push(Action::Field((self.lower)(other))),
            }
        }
    }

    fn group(&mut self, group: &'static Group) {
        let test = self.push(Action::Nothing);
        self.steps(&group.then.steps);
        let jump = (!group.otherwise.steps.is_empty()).then(|| self.push(Action::Nothing));
        let (anchor, inverted, target) = (&group.anchor[..], group.inverted, self.label());
        self.code[test].action = Action::Branch { anchor, inverted, target };
        if let Some(jump) = jump {
            self.steps(&group.otherwise.steps);
            self.code[jump].action = Action::Jump(self.label());
        }
    }

    /// Returns the position of `action`.
    fn push(&mut self, action: Action<F>) -> usize {
        loop {
            let (mut text, length) = ([0; TEXT], self.text.len().min(TEXT));
            text[..length].copy_from_slice(self.text.drain(..length).as_slice());
            let last = self.code.push_mut(Write { text, length, action: Action::Nothing });
            if self.text.is_empty() {
                last.action = action;
                return self.code.len() - 1;
            }
        }
    }

    /// The position of the next instruction, for a jump, which must skip the text so far.
    fn label(&mut self) -> usize {
        if !self.text.is_empty() {
            self.push(Action::Nothing);
        }
        self.code.len()
    }
}
