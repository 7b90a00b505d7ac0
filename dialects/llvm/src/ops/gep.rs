//! The arithmetic of addresses.

use xrcf_core::ir::List;
use xrcf_core::prelude::*;

use crate::syntax::Flags;
use crate::{GepFlags, IntOrVector, Llvm, PointerOrVector, StructType, element_of};

/// Computes an address, without touching memory. The first index counts values of `elem_type`
/// from `base`, and each further one picks a member of the last; that of a struct is a constant.
///
/// ```mlir
/// %field = llvm.getelementptr inbounds %records[%i, 1]
///     : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f64)>
/// ```
#[op(
    dialect(Llvm),
    name = "getelementptr",
    format = "(custom<Flags<GepFlags>>($no_wrap_flags)^)? $base
              `[` custom<Indices>($dynamic_indices, $raw_constant_indices) `]` attr-dict
              `:` functional-type(operands, results) `,` $elem_type",
    impls(Pure)
)]
pub struct GEPOp<B: PointerOrVector, R: PointerOrVector = B> {
    base: Operand<B>,
    dynamic_indices: Vec<Operand<IntOrVector>>,
    /// Every index, with [`GEPOp::DYNAMIC`] in the place of each that is an operand.
    #[attr(name = "rawConstantIndices")]
    raw_constant_indices: Attr<DenseArray<i32>>,
    elem_type: Attr<Type>,
    #[attr(name = "noWrapFlags", default)]
    no_wrap_flags: Attr<GepFlags>,
    res: OpResult<R>,
}

/// One index of a [`GEPOp`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum GepIndex {
    /// A number that the op holds.
    Constant(i32),
    /// An operand.
    Dynamic(Value),
}

impl From<i32> for GepIndex {
    fn from(index: i32) -> Self {
        Self::Constant(index)
    }
}

impl From<Value> for GepIndex {
    fn from(index: Value) -> Self {
        Self::Dynamic(index)
    }
}

fn merge(raw: Vec<i32>, dynamic: &[Value]) -> impl Iterator<Item = GepIndex> {
    let mut dynamic = dynamic.iter().copied();
    let index = move |raw| match raw {
        GEPOp::DYNAMIC => dynamic.next().map(GepIndex::Dynamic),
        _ => Some(GepIndex::Constant(raw)),
    };
    raw.into_iter().filter_map(index)
}

fn split(indices: impl IntoIterator<Item: Into<GepIndex>>) -> (Vec<i32>, Vec<Value>) {
    let mut dynamic = Vec::new();
    let raw = indices.into_iter().map(|index| match index.into() {
        GepIndex::Constant(index) => index,
        GepIndex::Dynamic(value) => {
            dynamic.push(value);
            GEPOp::DYNAMIC
        }
    });
    (raw.collect(), dynamic)
}

impl GEPOp {
    /// Stands for the next of `dynamic_indices` in `raw_constant_indices`.
    pub const DYNAMIC: i32 = i32::MIN;

    /// Inserts the op, with a result of the type of `base`.
    pub fn create(
        builder: &mut Builder<'_>,
        base: Value,
        elem_type: Type,
        indices: impl IntoIterator<Item: Into<GepIndex>>,
    ) -> Self {
        let (raw, dynamic) = split(indices);
        let op = Self::build().base(base).elem_type(elem_type);
        op.raw_constant_indices(raw).dynamic_indices(dynamic).insert(builder)
    }

    /// The indices, in order.
    pub fn indices(self, ir: &Ir) -> Vec<GepIndex> {
        merge(self.raw_constant_indices(ir), self.dynamic_indices(ir)).collect()
    }

    /// Replaces the indices.
    pub fn set_indices(self, ir: &mut Ir, indices: impl IntoIterator<Item: Into<GepIndex>>) {
        let (raw, dynamic) = split(indices);
        self.set_raw_constant_indices(ir, raw);
        self.set_dynamic_indices(ir, &dynamic);
    }
}

impl Verify for GEPOp {
    fn verify(self, ir: &Ir) -> Result {
        let (raw, given) = (self.raw_constant_indices(ir), self.dynamic_indices(ir).len());
        let wanted = raw.iter().filter(|index| **index == Self::DYNAMIC).count();
        ensure!(given == wanted, self, ir, "has {given} dynamic indices, but places for {wanted}");
        let is_whole = self.no_wrap_flags(ir) != GepFlags::INBOUNDS_FLAG;
        ensure!(is_whole, self, ir, "has `inbounds_flag`, which is only a part of `inbounds`");
        let mut ty = self.elem_type(ir);
        for (position, &index) in raw.iter().enumerate().skip(1) {
            let (member, problem) = match ty.get::<StructType>(ir) {
                Some(_) if index == Self::DYNAMIC => (None, "must be a constant to go into"),
                Some(data) => {
                    let field = usize::try_from(index).ok().and_then(|at| data.fields().get(at));
                    (field.copied(), "is not a field of")
                }
                None => (element_of(ir, ty), "cannot go into"),
            };
            ty = member.ok_or_else(|| {
                self.error(ir, format_args!("index #{position} {problem} '{}'", ty.display(ir)))
            })?;
        }
        Ok(())
    }
}

/// `%i, 1, %j`.
struct Indices;

impl Directive for Indices {
    const FIRST: Tokens = Tokens::INTEGER.with(TokenKind::Value);
    const CONTINUES: Tokens = Tokens::kind(TokenKind::Comma);
}

impl Indices {
    fn parse(parser: &mut OpParser<'_>) -> Result<(Vec<ValueUse>, List<i32>)> {
        let (mut dynamic, mut raw) = (Vec::new(), List::new());
        if parser.at(&Tokens::kind(TokenKind::RSquare)) {
            return Ok((dynamic, raw));
        }
        parser.comma_separated(|parser| {
            if parser.at(&Tokens::INTEGER) {
                return parser.integer().map(|index| raw.push(index));
            }
            raw.push(GEPOp::DYNAMIC);
            parser.operand().map(|operand| dynamic.push(operand))
        })?;
        Ok((dynamic, raw))
    }

    fn print(printer: &mut OpPrinter<'_>, dynamic: &[Value], raw: Vec<i32>) {
        printer.comma_separated(merge(raw, dynamic), |printer, index| match index {
            GepIndex::Constant(index) => printer.integer(index),
            GepIndex::Dynamic(value) => printer.value(value),
        });
    }
}
