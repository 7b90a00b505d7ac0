//! The representation of [`AffineExpr`] and what can be asked of one.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem;
use std::sync::Arc;

use foldhash::fast::FixedState;

/// An integer expression over dimensions (`d0`), symbols (`s0`) and constants.
///
/// Build one with `+`, `-`, `*`, [`floor_div`](Self::floor_div), [`ceil_div`](Self::ceil_div) and
/// [`modulo`](Self::modulo); the right operand may be an `i64`. Cloning takes constant time.
#[derive(Clone)]
pub struct AffineExpr(Node);

#[derive(Clone)]
enum Node {
    Constant(i64),
    Dim(u32),
    Symbol(u32),
    Binary(Arc<Binary>),
}

/// Caches everything that would otherwise take a walk over the operands.
struct Binary {
    operator: AffineOperator,
    lhs: AffineExpr,
    rhs: AffineExpr,
    hash: u64,
    divisor: u64,
    depth: u32,
    size: u32,
    dims: u32,
    symbols: u32,
    pure: bool,
}

/// The outermost part of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AffineExprKind<'a> {
    /// A number.
    Constant(i64),
    /// The dimension at this position.
    Dim(u32),
    /// The symbol at this position.
    Symbol(u32),
    /// An operator with its left and right operands.
    Binary(AffineOperator, &'a AffineExpr, &'a AffineExpr),
}

/// An operator in an [`AffineExpr`]. `a - b` is held as `a + b * -1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AffineOperator {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`: the remainder, which is never negative.
    Mod,
    /// `floordiv`: the quotient, rounded down.
    FloorDiv,
    /// `ceildiv`: the quotient, rounded up.
    CeilDiv,
}

impl AffineExpr {
    /// A number.
    pub const fn constant(value: i64) -> Self {
        Self(Node::Constant(value))
    }

    /// The dimension at `position`.
    pub const fn dim(position: u32) -> Self {
        Self(Node::Dim(position))
    }

    /// The symbol at `position`.
    pub const fn symbol(position: u32) -> Self {
        Self(Node::Symbol(position))
    }

    pub(super) fn unsimplified(operator: AffineOperator, lhs: Self, rhs: Self) -> Self {
        let (left, right) = (lhs.largest_known_divisor(), rhs.largest_known_divisor());
        let divisor = match (operator, rhs.as_constant()) {
            (AffineOperator::Add | AffineOperator::Mod, _) => gcd(left, right),
            (AffineOperator::Mul, _) => left.checked_mul(right).unwrap_or(left.max(right)),
            (_, Some(_)) if left.checked_rem(right) == Some(0) => left / right,
            _ => 1,
        };
        let pure = lhs.is_pure_affine()
            && rhs.is_pure_affine()
            && match operator {
                AffineOperator::Add => true,
                AffineOperator::Mul => lhs.as_constant().or(rhs.as_constant()).is_some(),
                _ => rhs.as_constant().is_some(),
            };
        Self(Node::Binary(Arc::new(Binary {
            operator,
            hash: FixedState::default().hash_one((operator, &lhs, &rhs)),
            divisor,
            depth: lhs.depth().max(rhs.depth()).saturating_add(1),
            size: lhs.size().saturating_add(rhs.size()).saturating_add(1),
            dims: lhs.dims_needed().max(rhs.dims_needed()),
            symbols: lhs.symbols_needed().max(rhs.symbols_needed()),
            pure,
            lhs,
            rhs,
        })))
    }

    /// The outermost part, to match on.
    pub fn kind(&self) -> AffineExprKind<'_> {
        match &self.0 {
            Node::Constant(value) => AffineExprKind::Constant(*value),
            Node::Dim(position) => AffineExprKind::Dim(*position),
            Node::Symbol(position) => AffineExprKind::Symbol(*position),
            Node::Binary(node) => AffineExprKind::Binary(node.operator, &node.lhs, &node.rhs),
        }
    }

    /// The number, if this is one.
    pub fn as_constant(&self) -> Option<i64> {
        if let Node::Constant(value) = self.0 { Some(value) } else { None }
    }

    /// The position, if this is a dimension.
    pub fn as_dim(&self) -> Option<u32> {
        if let Node::Dim(position) = self.0 { Some(position) } else { None }
    }

    /// The position, if this is a symbol.
    pub fn as_symbol(&self) -> Option<u32> {
        if let Node::Symbol(position) = self.0 { Some(position) } else { None }
    }

    /// The operands, if the outermost operator is `operator`.
    pub fn operands(&self, operator: AffineOperator) -> Option<(&Self, &Self)> {
        self.binary().filter(|node| node.operator == operator).map(|node| (&node.lhs, &node.rhs))
    }

    /// The operands, if the outermost operator is `operator` and the right one is a number.
    pub fn with_constant(&self, operator: AffineOperator) -> Option<(&Self, i64)> {
        let (lhs, rhs) = self.operands(operator)?;
        Some((lhs, rhs.as_constant()?))
    }

    fn binary(&self) -> Option<&Binary> {
        if let Node::Binary(node) = &self.0 { Some(node) } else { None }
    }

    /// How deeply operators nest; 0 if there is none.
    pub fn depth(&self) -> u32 {
        self.binary().map_or(0, |node| node.depth)
    }

    /// How many operators its text has. Parts are shared, so substitution can make this grow
    /// exponentially; check it before you walk or keep the result.
    pub fn size(&self) -> u32 {
        self.binary().map_or(0, |node| node.size)
    }

    /// Whether no dimension occurs.
    pub fn is_symbolic_or_constant(&self) -> bool {
        self.dims_needed() == 0
    }

    /// Whether it multiplies, divides and takes remainders by numbers only.
    pub fn is_pure_affine(&self) -> bool {
        self.binary().is_none_or(|node| node.pure)
    }

    /// A number that divides every value of the expression; 0 if it is the constant zero.
    pub fn largest_known_divisor(&self) -> u64 {
        match &self.0 {
            Node::Constant(value) => value.unsigned_abs(),
            Node::Binary(node) => node.divisor,
            Node::Dim(_) | Node::Symbol(_) => 1,
        }
    }

    pub(super) fn dims_needed(&self) -> u32 {
        match self.0 {
            Node::Dim(position) => position.saturating_add(1),
            _ => self.binary().map_or(0, |node| node.dims),
        }
    }

    pub(super) fn symbols_needed(&self) -> u32 {
        match self.0 {
            Node::Symbol(position) => position.saturating_add(1),
            _ => self.binary().map_or(0, |node| node.symbols),
        }
    }
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}

impl From<&AffineExpr> for AffineExpr {
    fn from(expr: &AffineExpr) -> Self {
        expr.clone()
    }
}

impl PartialEq for AffineExpr {
    fn eq(&self, other: &Self) -> bool {
        let mut pending = Vec::new();
        let mut next = Some((self, other));
        while let Some((a, b)) = next.take().or_else(|| pending.pop()) {
            match (&a.0, &b.0) {
                (Node::Binary(a), Node::Binary(b)) if Arc::ptr_eq(a, b) => {}
                (Node::Binary(a), Node::Binary(b))
                    if a.hash == b.hash && a.operator == b.operator =>
                {
                    pending.push((&a.lhs, &b.lhs));
                    next = Some((&a.rhs, &b.rhs));
                }
                (Node::Constant(a), Node::Constant(b)) if a == b => {}
                (Node::Dim(a), Node::Dim(b)) | (Node::Symbol(a), Node::Symbol(b)) if a == b => {}
                _ => return false,
            }
        }
        true
    }
}

impl Eq for AffineExpr {}

impl Hash for AffineExpr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        mem::discriminant(&self.0).hash(state);
        match &self.0 {
            Node::Constant(value) => value.hash(state),
            Node::Dim(position) | Node::Symbol(position) => position.hash(state),
            Node::Binary(node) => node.hash.hash(state),
        }
    }
}

impl Binary {
    fn release_operands(&mut self, orphans: &mut Vec<Binary>) {
        for operand in [&mut self.lhs, &mut self.rhs] {
            if let Node::Binary(node) = mem::replace(&mut operand.0, Node::Constant(0)) {
                orphans.extend(Arc::into_inner(node));
            }
        }
    }
}

impl Drop for Binary {
    fn drop(&mut self) {
        let mut orphans = Vec::new();
        self.release_operands(&mut orphans);
        while let Some(mut orphan) = orphans.pop() {
            orphan.release_operands(&mut orphans);
        }
    }
}
