//! The arithmetic of indices, and the loops that they come from.

use std::collections::HashMap;

use xrcf_arith::{AddIOp, ConstantOp, MaxSIOp, MulIOp, RemUIOp, SubIOp};
use xrcf_core::affine::{AffineExpr, AffineExprKind, AffineOperator};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::DYNAMIC;
use xrcf_memref::{ExtractStridedMetadataOp, ReinterpretCastOp, index_value};
use xrcf_scf::ForOp;

/// A value plus a constant. The points of a tile then share all but the constant.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offset {
    pub value: Option<Value>,
    pub constant: i64,
}

impl Offset {
    pub fn plus(self, constant: i64) -> Self {
        Offset { constant: self.constant.wrapping_add(constant), ..self }
    }
}

impl From<Mixed> for Offset {
    fn from(mixed: Mixed) -> Self {
        match mixed {
            Mixed::Static(constant) => Offset { value: None, constant },
            Mixed::Dynamic(value) => Offset { value: Some(value), constant: 0 },
        }
    }
}

/// What has been computed, apart from its operands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Number(i64),
    Add,
    Multiply,
    Expression(AffineExpr),
    /// These have a number of lanes.
    Load(i64),
    Splat(i64),
    Step(i64),
    Gather,
    Lane(i64),
    Copy(Op),
}

/// Straight-line code in which nothing is computed twice.
#[derive(Default)]
pub(super) struct Scope {
    known: HashMap<(Key, Vec<Value>), Vec<Value>>,
}

impl Scope {
    pub fn all_once(
        &mut self,
        key: Key,
        operands: &[Value],
        make: impl FnOnce() -> Vec<Value>,
    ) -> &[Value] {
        self.known.entry((key, operands.to_vec())).or_insert_with(make)
    }

    pub fn once(&mut self, key: Key, operands: &[Value], make: impl FnOnce() -> Value) -> Value {
        self.all_once(key, operands, || vec![make()])[0]
    }

    fn number(&mut self, b: &mut Builder<'_>, number: i64) -> Value {
        self.once(Key::Number(number), &[], || ConstantOp::int(b, Type::INDEX, number))
    }

    pub fn value(&mut self, b: &mut Builder<'_>, offset: Offset) -> Value {
        match (offset.value, offset.constant) {
            (Some(value), 0) => value,
            (None, constant) => self.number(b, constant),
            (Some(value), constant) => {
                let constant = self.number(b, constant);
                self.once(Key::Add, &[value, constant], || AddIOp::create(b, (value, constant)))
            }
        }
    }

    pub fn add(&mut self, b: &mut Builder<'_>, lhs: Offset, rhs: Offset) -> Offset {
        let value = match (lhs.value, rhs.value) {
            (Some(x), Some(y)) => Some(self.once(Key::Add, &[x, y], || AddIOp::create(b, (x, y)))),
            (x, y) => x.or(y),
        };
        Offset { value, constant: lhs.constant.wrapping_add(rhs.constant) }
    }

    pub fn scale(&mut self, b: &mut Builder<'_>, offset: Offset, factor: Mixed) -> Offset {
        let (operands, constant) = match (offset.value, factor) {
            (_, Mixed::Static(0)) => return Offset::default(),
            (_, Mixed::Static(1)) => return offset,
            (None, _) if offset.constant == 0 => return offset,
            (None, Mixed::Static(by)) => {
                return Offset::default().plus(offset.constant.wrapping_mul(by));
            }
            (Some(value), Mixed::Static(by)) => {
                ([value, self.number(b, by)], offset.constant.wrapping_mul(by))
            }
            (_, Mixed::Dynamic(by)) => ([self.value(b, offset), by], 0),
        };
        let product = || MulIOp::create(b, (operands[0], operands[1]));
        Offset { value: Some(self.once(Key::Multiply, &operands, product)), constant }
    }

    /// `start` plus each index times its stride.
    pub fn linearize(
        &mut self,
        b: &mut Builder<'_>,
        start: Offset,
        indices: &[Offset],
        strides: &[Mixed],
    ) -> Offset {
        indices.iter().zip(strides).fold(start, |sum, (&index, &stride)| {
            let term = self.scale(b, index, stride);
            self.add(b, sum, term)
        })
    }

    pub fn evaluate(&mut self, b: &mut Builder<'_>, expr: &AffineExpr, point: &[Offset]) -> Offset {
        match expr.kind() {
            AffineExprKind::Constant(constant) => Offset::default().plus(constant),
            AffineExprKind::Dim(dim) => point[dim as usize],
            AffineExprKind::Binary(AffineOperator::Add, lhs, rhs) => {
                let [lhs, rhs] = [lhs, rhs].map(|side| self.evaluate(b, side, point));
                self.add(b, lhs, rhs)
            }
            AffineExprKind::Binary(AffineOperator::Mul, lhs, rhs)
                if let Some(factor) = rhs.as_constant() =>
            {
                let lhs = self.evaluate(b, lhs, point);
                self.scale(b, lhs, Mixed::Static(factor))
            }
            _ => {
                let used = |dim: usize| Some(point[dim]).filter(|_| expr.uses_dim(dim as u32));
                let dims: Vec<_> = (0..point.len())
                    .map(|dim| self.value(b, used(dim).unwrap_or_default()))
                    .collect();
                let key = Key::Expression(expr.clone());
                Mixed::from(self.once(key, &dims, || xrcf_affine::expand(b, expr, &dims, &[])))
                    .into()
            }
        }
    }
}

pub(super) fn mixed(b: &mut Builder<'_>, offset: Offset) -> Mixed {
    match offset.value {
        None => Mixed::Static(offset.constant),
        Some(_) => Mixed::Dynamic(Scope::default().value(b, offset)),
    }
}

/// A memref as a part of one long row.
#[derive(Clone, Debug)]
pub(super) struct Flat {
    pub row: Value,
    pub offset: Offset,
    pub strides: Vec<Mixed>,
}

impl Flat {
    pub fn of(b: &mut Builder<'_>, buffer: Value) -> Flat {
        let layout = super::layout(b, buffer).expect("xrcf bug: an access has no strides");
        let known =
            [&[layout.offset], buffer.ty(b).shape(b).unwrap_or_default(), &layout.strides].concat();
        let mut parts: Vec<Mixed> = known.iter().map(|&part| Mixed::Static(part)).collect();
        if known.contains(&DYNAMIC) {
            let values = ExtractStridedMetadataOp::build().source(buffer).insert(b);
            for (at, _) in known.iter().enumerate().filter(|(_, part)| **part == DYNAMIC) {
                parts[at] = Mixed::Dynamic((*values).result(b, at + 1));
            }
        }
        let (offset, (sizes, strides)) =
            (Offset::from(parts[0]), parts[1..].split_at(layout.strides.len()));
        // A stride that goes backwards reaches no further than the offset.
        let forwards = |&stride: &Mixed| match stride {
            Mixed::Static(stride) => Mixed::Static(stride.max(0)),
            Mixed::Dynamic(stride) => {
                let zero = ConstantOp::int(b, Type::INDEX, 0);
                Mixed::Dynamic(MaxSIOp::create(b, (stride, zero)))
            }
        };
        let forwards: Vec<Mixed> = strides.iter().map(forwards).collect();
        let last: Vec<_> = sizes.iter().map(|&size| Offset::from(size).plus(-1)).collect();
        let end = Scope::default().linearize(b, offset.plus(1), &last, &forwards);
        let end = mixed(b, end);
        let row = ReinterpretCastOp::of(b, buffer, Mixed::Static(0), &[end], &[Mixed::Static(1)]);
        Flat { row, offset, strides: strides.to_vec() }
    }
}

/// Builds the work on a piece from its start and size, and hands on the carried values.
type PieceBody<'a> = dyn FnMut(&mut Builder<'_>, Offset, i64, Vec<Value>) -> Vec<Value> + 'a;

/// Covers `size` points from `start` with pieces: as many of the first size in `steps` as fit, then
/// of the next, and so on. Each size gets a loop, so each piece has a constant size.
pub(super) fn cover(
    b: &mut Builder<'_>,
    (mut start, mut size): (Offset, Mixed),
    steps: &[i64],
    mut carried: Vec<Value>,
    body: &mut PieceBody<'_>,
) -> Vec<Value> {
    let mut previous = i64::MAX;
    for &step in steps {
        if step == 0 || std::mem::replace(&mut previous, step) <= step {
            continue;
        }
        let (covered, left) = match size {
            Mixed::Static(size) => (Mixed::Static(size - size % step), Mixed::Static(size % step)),
            Mixed::Dynamic(_) if step == 1 => (size, Mixed::Static(0)),
            Mixed::Dynamic(size) => {
                let step = index_value(b, Mixed::Static(step));
                let left = RemUIOp::create(b, (size, step));
                (SubIOp::create(b, (size, left)).into(), left.into())
            }
        };
        let scope = &mut Scope::default();
        let end = scope.add(b, start, covered.into());
        if covered == Mixed::Static(step) {
            carried = body(b, start, step, carried);
        } else if covered != Mixed::Static(0) {
            let range = [start, end, Offset::default().plus(step)].map(|it| scope.value(b, it));
            carried = ForOp::with_body(b, range, carried, |b, index, carried| {
                body(b, Mixed::from(index).into(), step, carried)
            });
        }
        (start, size) = (end, left);
    }
    carried
}
