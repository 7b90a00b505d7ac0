//! What ops write their text to.

use std::fmt::Display;

use foldhash::HashMap;
use xrcf_core::ir;
use xrcf_core::prelude::*;

use super::body::Body;
use super::module::Module;
use super::nodes::{Request, may_have_scope};
use super::types::{Mangled, TypeTexts};
use super::{ExportConstant, ExportOp, Global, List, Metadata, Piece};
use crate::Intrinsic;

/// The text of some top-level ops.
#[derive(Default)]
pub(super) struct Chunk {
    pub text: Vec<u8>,
    pub holes: Vec<Hole>,
}

/// A function that an op calls without a symbol.
pub(super) struct Declaration {
    pub name: Box<[u8]>,
    pub line: Vec<u8>,
    pub caller: Op,
}

/// The result and the inputs of a function.
type Signature = (Option<Type>, ir::List<Type>);

/// A place in a chunk for something that is numbered across the module.
pub(super) struct Hole {
    pub offset: usize,
    pub op: Op,
    pub request: Request,
}

/// How a value is written.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Local(Temporary),
    /// The text of this entry of [`Body::constants`].
    Constant(u32),
}

/// An LLVM value that no op result stands for; see [`Emitter::temporary`].
#[derive(Clone, Copy, Debug)]
pub struct Temporary(pub(super) u32);

/// Collects the LLVM IR text of ops.
///
/// Start a line with [`define`](Self::define) or [`instruction`](Self::instruction), and go on
/// with [`write`](Self::write); it is ended for you, with the op's debug location. If a piece
/// cannot be written, the export fails with an error at the op.
pub struct Emitter<'a> {
    pub(super) ir: &'a Ir,
    pub(super) module: &'a Module<'a>,
    pub(super) text: Vec<u8>,
    holes: Vec<Hole>,
    pub(super) types: TypeTexts,
    pub(super) body: Body<'a>,
    /// What the present chunk needs declared.
    pub(super) declarations: Vec<Declaration>,
    /// How that chunk has last called each of those.
    signatures: HashMap<Box<[u8]>, Signature>,
    name_buffer: Vec<u8>,
    /// The op that is being written.
    pub(super) op: Op,
    is_in_instruction: bool,
    failure: Option<Diagnostic>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(module: &'a Module<'a>) -> Self {
        Self {
            ir: module.ir,
            module,
            text: Vec::new(),
            holes: Vec::new(),
            types: TypeTexts::new(module.ir),
            body: Body::default(),
            declarations: Vec::new(),
            signatures: HashMap::default(),
            name_buffer: Vec::new(),
            op: module.root,
            is_in_instruction: false,
            failure: None,
        }
    }

    /// Appends to the text.
    #[inline]
    pub fn write(&mut self, piece: impl Piece) -> &mut Self {
        piece.write_to(self);
        self
    }

    /// Starts an instruction without a result.
    pub fn instruction(&mut self) -> &mut Self {
        self.end_instruction();
        if self.body.function.is_none() {
            self.fail("cannot be exported outside of a function");
        }
        self.is_in_instruction = true;
        self.write("  ")
    }

    /// Starts the instruction that gives `result`.
    pub fn define(&mut self, result: Value) -> &mut Self {
        let local = self.body.local(result);
        self.instruction().write((local, " = "))
    }

    /// Starts an instruction whose result only the op's later instructions use.
    pub fn temporary(&mut self) -> Temporary {
        let local = self.body.fresh();
        self.instruction().write((local, " = "));
        local
    }

    /// Writes the name of a function that the module need not have, and declares it if it has not.
    ///
    /// The name gets a suffix for each of `overloads`, as that of an intrinsic does. No `result`
    /// means `void`.
    pub fn callee(
        &mut self,
        name: impl Piece,
        overloads: &[Type],
        result: Option<Type>,
        inputs: impl IntoIterator<Item = Type>,
    ) -> &mut Self {
        let start = self.text.len();
        self.write(name);
        for &ty in overloads {
            self.write((".", Mangled(ty)));
        }
        let mut name = std::mem::take(&mut self.name_buffer);
        name.clear();
        name.extend(self.text.drain(start..));
        let inputs: ir::List<Type> = inputs.into_iter().collect();
        if self.signatures.get(&name[..]).is_none_or(|it| it.0 != result || it.1[..] != inputs[..])
        {
            self.check_intrinsic(&name, result, &inputs);
            let (returned, list) = (super::types::Returned(result), List(inputs.iter().copied()));
            let line =
                self.render(("declare ", returned, " ", Global(&name[..]), "(", list, ")\n"));
            self.declarations.push(Declaration { name: name[..].into(), line, caller: self.op });
            self.signatures.insert(name[..].into(), (result, inputs));
        }
        self.write(Global(&name[..]));
        self.name_buffer = name;
        self
    }

    /// The text of a piece that leaves no hole.
    pub(super) fn render(&mut self, piece: impl Piece) -> Vec<u8> {
        let start = self.text.len();
        self.write(piece);
        self.text.split_off(start)
    }

    pub(super) fn request(&mut self, request: Request) {
        self.holes.push(Hole { offset: self.text.len(), op: self.op, request });
    }

    /// Has the export fail at the op that is being written.
    #[cold]
    pub(super) fn fail(&mut self, message: impl Display) {
        self.failure.get_or_insert_with(|| self.op.error(self.ir, message));
    }

    /// The first failure since this was last asked.
    pub(super) fn check(&mut self) -> Result {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub(super) fn end_instruction(&mut self) {
        if !std::mem::take(&mut self.is_in_instruction) {
            return;
        }
        if let Some(tags) = self.op.discardable(self.ir).and_then(|_| self.relaxations()) {
            self.write((", !mmra ", Metadata(tags)));
        }
        // Without a subprogram, only a location that brings its own scope can be written.
        if self.body.has_subprogram || may_have_scope(self.ir, self.op.location(self.ir)) {
            self.request(Request::Location);
        }
        self.write("\n");
    }

    fn relaxations(&self) -> Option<Attribute> {
        let tags = self.op.attr(self.ir, "llvm.mmra")?;
        match tags.as_array(self.ir) {
            Some([]) => None,
            Some(&[only]) => Some(only),
            _ => Some(tags),
        }
    }

    pub(super) fn export_op(&mut self, op: Op) -> Result {
        let ir = self.ir;
        self.op = op;
        match op.cast::<dyn ExportOp>(ir) {
            Some(exporter) => exporter.export(ir, self)?,
            None if op.cast::<dyn ExportConstant>(ir).is_some() => {}
            None => match op.cast::<dyn Intrinsic>(ir) {
                Some(intrinsic) => self.call_intrinsic(op, &intrinsic.llvm_call(ir)),
                None => self.fail("cannot be exported; convert it to the llvm dialect first"),
            },
        }
        self.end_instruction();
        self.check()
    }

    pub(super) fn export_chunk(&mut self, ops: &[Op]) -> Result<Chunk> {
        let outcome = ops.iter().try_for_each(|&op| self.export_op(op));
        let chunk = Chunk { text: self.take_text(), holes: self.holes.drain(..).collect() };
        (self.is_in_instruction, self.failure, self.body.function) = (false, None, None);
        self.signatures.clear();
        outcome.map(|()| chunk)
    }

    fn take_text(&mut self) -> Vec<u8> {
        /// A copy of more would add to the peak of memory.
        const LONGEST_COPY: usize = 1 << 20;
        if self.text.len() > LONGEST_COPY {
            return std::mem::take(&mut self.text);
        }
        // The buffer stays with the thread. The copy has space for what usually fills its holes.
        let mut text = Vec::with_capacity(self.text.len() + 6 * self.holes.len());
        text.append(&mut self.text);
        text
    }

    pub(super) fn write_value(&mut self, value: Value) {
        match self.body.values.get(value) {
            Some(&Spelling::Local(local)) => local.write_to(self),
            Some(&Spelling::Constant(number)) => {
                let range = self.body.constants[number as usize].clone();
                self.text.extend_from_slice(&self.body.constant_text[range]);
            }
            None => {
                let start = self.text.len();
                if !self.write_if_constant(value) {
                    return self.body.local(value).write_to(self);
                }
                self.body.add_constant(value, &self.text[start..]);
            }
        }
    }

    /// Has `result` written as `value`, unless a use has already given it a name.
    pub(super) fn alias(&mut self, result: Value, value: Value) -> bool {
        let start = self.text.len();
        self.write(value).text.truncate(start);
        let is_unnamed = !self.body.values.contains_key(result);
        if is_unnamed {
            self.body.values.insert(result, self.body.values[value]);
        }
        is_unnamed
    }

    /// Writes `value` if an [`ExportConstant`] defines it.
    pub(super) fn write_if_constant(&mut self, value: Value) -> bool {
        let ir = self.ir;
        let Some(op) = value.defining_op(ir).and_then(|op| op.cast::<dyn ExportConstant>(ir))
        else {
            return false;
        };
        let (user, holes) = (std::mem::replace(&mut self.op, *op), self.holes.len());
        if let Err(failure) = op.export_constant(ir, self) {
            self.failure.get_or_insert(failure);
        }
        assert!(self.holes.len() == holes, "misused API: a constant cannot hold metadata");
        self.op = user;
        true
    }
}

impl std::fmt::Debug for Emitter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Emitter").finish_non_exhaustive()
    }
}
