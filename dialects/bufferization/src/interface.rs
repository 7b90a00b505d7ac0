//! What an op on tensors tells the bufferization.

use xrcf_core::prelude::*;
use xrcf_core::shapes::Slice;
use xrcf_tensor::DestinationStyle;

use crate::Bufferizer;

/// An op on tensors that can work on buffers instead.
///
/// The defaults suit an op that takes memrefs as well as tensors: one that only reads, or one that
/// is [`DestinationStyle`]. Calls, branches, conditionals and loops need no such interface.
#[interface]
pub trait Bufferizable {
    /// What the op would do to the buffer of a tensor operand. By default it reads it, and updates
    /// it if it is an init.
    fn access(self, ir: &Ir, operand: usize) -> Access {
        default_access(ir, *self, operand)
    }

    /// Whether the operands `read` and `written` may be one buffer, because each element is read
    /// only to compute the same element. By default, they may not.
    fn is_in_step(self, _ir: &Ir, _read: usize, _written: usize) -> bool {
        false
    }

    /// What a tensor result is, if no [`access`](Self::access) names it. By default, a new buffer.
    fn contents(self, _ir: &Ir, _result: usize) -> Contents {
        Contents::Computed
    }

    /// Makes the op work on buffers. Its tensor operands have been replaced by memrefs of the same
    /// shapes and of any layout, and it may write where its accesses said so. Each tensor result
    /// has to be replaced by a memref of its shape.
    ///
    /// By default the inits stand for the results, and the op stays, without results.
    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        bufferizer.drop_results(*self)
    }
}

fn default_access(ir: &Ir, op: Op, operand: usize) -> Access {
    match op.cast::<dyn DestinationStyle>(ir).map(|op| op.init_range(ir)) {
        Some(inits) if inits.contains(&operand) => Access::update(operand - inits.start),
        _ => Access::READ,
    }
}

/// What a result is that lies in the buffer of no tensor operand.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Contents {
    /// A new buffer, which the op has filled.
    Computed,
    /// A new buffer whose elements are undefined.
    Undefined,
    /// Someone else's buffer, which may be written.
    Borrowed,
    /// A buffer that must not be written.
    ReadOnly,
}

/// How a result lies in the buffer of an operand.
#[derive(Clone, Debug)]
pub(crate) enum Relation {
    Same,
    Part(Slice),
    /// Somewhere inside, or not at all.
    Within,
}

/// What an op does to the buffer of one operand. Results are named by their positions.
#[derive(Clone, Debug)]
pub struct Access {
    pub(crate) reads: bool,
    pub(crate) writes: bool,
    /// The buffer is used in ways that cannot be seen, from here on.
    pub(crate) escapes: bool,
    pub(crate) result: Option<(usize, Relation)>,
    /// The operand that replaces a part of this one, and that part.
    pub(crate) inserted: Option<(usize, Slice)>,
    /// The block argument that stands for the buffer in the op's region.
    pub(crate) argument: Option<Value>,
}

impl Access {
    /// It needs at most the sizes.
    pub const NONE: Self = Self {
        reads: false,
        writes: false,
        escapes: false,
        result: None,
        inserted: None,
        argument: None,
    };

    /// It reads the elements.
    pub const READ: Self = Self::NONE.reading();

    const fn reading(mut self) -> Self {
        self.reads = true;
        self
    }

    /// It changes the buffer, which becomes `result`, and needs the old elements or keeps some.
    pub fn update(result: usize) -> Self {
        Self { writes: true, ..Self::same(result) }
    }

    /// It replaces every element of the buffer, which becomes `result`.
    pub fn overwrite(result: usize) -> Self {
        Self { reads: false, ..Self::update(result) }
    }

    /// `result` is the same buffer, with the same indices.
    pub fn same(result: usize) -> Self {
        Self { result: Some((result, Relation::Same)), ..Self::READ }
    }

    /// `result` is this `slice` of the buffer.
    pub fn part(result: usize, slice: Slice) -> Self {
        Self { result: Some((result, Relation::Part(slice))), ..Self::READ }
    }

    /// `result` may lie in the buffer, in any way.
    pub fn view(result: usize) -> Self {
        Self { result: Some((result, Relation::Within)), ..Self::READ }
    }

    /// It copies the operand `source` to this `slice` of the buffer, which becomes `result`.
    ///
    /// Where the source lies there already, the op is erased.
    pub fn insert(result: usize, source: usize, slice: Slice) -> Self {
        Self { inserted: Some((source, slice)), ..Self::update(result) }
    }

    /// Whether it is an insertion into the shared output of a loop, which has no result and so
    /// cannot go to a copy.
    pub(crate) fn is_forced(&self) -> bool {
        self.inserted.is_some() && self.result.is_none()
    }
}
