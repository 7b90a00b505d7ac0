//! Sets of integers, bounded both as signed and as unsigned numbers, and arithmetic on them.
//!
//! Each operation gives a range that holds every result that is defined. It says nothing of the
//! operands for which the operation is poison or undefined.

use std::cmp::Ordering;

use super::Int;

/// The integers of one width that lie between two signed bounds, and between two unsigned ones.
///
/// ```
/// use xrcf_core::num::{Int, IntRange};
///
/// let digit = IntRange::unsigned(Int::new(8, 0), Int::new(8, 9));
/// assert_eq!(digit.mul(&digit).umax(), &Int::new(8, 81));
/// assert_eq!(digit.is_below(&IntRange::constant(Int::new(8, 10)), false), Some(true));
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct IntRange {
    unsigned: [Int; 2],
    signed: [Int; 2],
}

type Checked = fn(&Int, &Int) -> Option<Int>;

fn order(is_signed: bool) -> fn(&Int, &Int) -> Ordering {
    if is_signed { |a, b| a.scmp(b) } else { |a, b| a.ucmp(b) }
}

impl IntRange {
    /// Every integer of `width` bits.
    pub fn full(width: u32) -> Self {
        let unsigned = [Int::zero(width), Int::all_ones(width)];
        IntRange { unsigned, signed: [Int::signed_min(width), Int::signed_max(width)] }
    }

    /// Just `value`.
    pub fn constant(value: Int) -> Self {
        let both = [value.clone(), value];
        IntRange { unsigned: both.clone(), signed: both }
    }

    /// From `min` to `max`, both included, as unsigned numbers.
    pub fn unsigned(min: Int, max: Int) -> Self {
        let (full, crosses) = (Self::full(min.width()), min.is_negative() != max.is_negative());
        let unsigned = [min, max];
        IntRange { signed: if crosses { full.signed } else { unsigned.clone() }, unsigned }
    }

    /// From `min` to `max`, both included, as signed numbers.
    pub fn signed(min: Int, max: Int) -> Self {
        let (full, crosses) = (Self::full(min.width()), min.is_negative() != max.is_negative());
        let signed = [min, max];
        IntRange { unsigned: if crosses { full.unsigned } else { signed.clone() }, signed }
    }

    fn between([min, max]: [Int; 2], is_signed: bool) -> Self {
        if is_signed { Self::signed(min, max) } else { Self::unsigned(min, max) }
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.unsigned[0].width()
    }

    /// The least member as an unsigned number.
    pub fn umin(&self) -> &Int {
        &self.unsigned[0]
    }

    /// The greatest member as an unsigned number.
    pub fn umax(&self) -> &Int {
        &self.unsigned[1]
    }

    /// The least member as a signed number.
    pub fn smin(&self) -> &Int {
        &self.signed[0]
    }

    /// The greatest member as a signed number.
    pub fn smax(&self) -> &Int {
        &self.signed[1]
    }

    fn bounds(&self, is_signed: bool) -> &[Int; 2] {
        if is_signed { &self.signed } else { &self.unsigned }
    }

    /// Its only member, if it has just one.
    pub fn as_constant(&self) -> Option<&Int> {
        [&self.unsigned, &self.signed].into_iter().find(|[min, max]| min == max).map(|it| &it[0])
    }

    /// Whether `value` is a member.
    pub fn contains(&self, value: &Int) -> bool {
        [false, true].into_iter().all(|is_signed| {
            let ([min, max], order) = (self.bounds(is_signed), order(is_signed));
            order(min, value).is_le() && order(value, max).is_le()
        })
    }

    /// The smallest range that holds both.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        IntRange {
            unsigned: [self.umin().umin(other.umin()), self.umax().umax(other.umax())],
            signed: [self.smin().smin(other.smin()), self.smax().smax(other.smax())],
        }
    }

    /// As [`union`](Self::union), but a bound that moves goes all the way.
    pub(crate) fn widen(&self, other: &Self) -> Self {
        let (joined, mut wide) = (self.union(other), Self::full(self.width()));
        for end in 0..2 {
            if joined.unsigned[end] == self.unsigned[end] {
                wide.unsigned[end] = self.unsigned[end].clone();
            }
            if joined.signed[end] == self.signed[end] {
                wide.signed[end] = self.signed[end].clone();
            }
        }
        wide
    }

    /// What is in both. If nothing is, only poison has these ranges, and any answer will do.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let both = IntRange {
            unsigned: [self.umin().umax(other.umin()), self.umax().umin(other.umax())],
            signed: [self.smin().smax(other.smin()), self.smax().smin(other.smax())],
        };
        let is_empty =
            both.umin().ucmp(both.umax()).is_gt() || both.smin().scmp(both.smax()).is_gt();
        if is_empty { self.clone() } else { both }
    }

    /// The range of an operation that has its extremes at the corners of `left` and `right`.
    fn corners(left: &[Int; 2], right: &[Int; 2], is_signed: bool, apply: Checked) -> Self {
        let results = left.iter().flat_map(|a| right.iter().map(move |b| apply(a, b)));
        let order = order(is_signed);
        let extremes = results.collect::<Option<Vec<Int>>>().and_then(|all| {
            let min = all.iter().min_by(|a, b| order(a, b))?;
            Some([min.clone(), all.iter().max_by(|a, b| order(a, b))?.clone()])
        });
        extremes.map_or_else(|| Self::full(left[0].width()), |both| Self::between(both, is_signed))
    }

    fn both_ways(&self, other: &Self, unsigned: Checked, signed: Checked) -> Self {
        let by_unsigned = Self::corners(&self.unsigned, &other.unsigned, false, unsigned);
        by_unsigned.intersection(&Self::corners(&self.signed, &other.signed, true, signed))
    }

    fn exactly(&self, other: &Self, apply: fn(&Int, &Int) -> Int) -> Option<Self> {
        Some(Self::constant(apply(self.as_constant()?, other.as_constant()?)))
    }

    /// The sums, which wrap.
    pub fn add(&self, other: &Self) -> Self {
        self.exactly(other, |a, b| a.wrapping_add(b)).unwrap_or_else(|| {
            self.both_ways(other, |a, b| a.checked_uadd(b), |a, b| a.checked_sadd(b))
        })
    }

    /// The differences, which wrap.
    pub fn sub(&self, other: &Self) -> Self {
        self.exactly(other, |a, b| a.wrapping_sub(b)).unwrap_or_else(|| {
            self.both_ways(other, |a, b| a.checked_usub(b), |a, b| a.checked_ssub(b))
        })
    }

    /// The products, which wrap.
    pub fn mul(&self, other: &Self) -> Self {
        self.exactly(other, |a, b| a.wrapping_mul(b)).unwrap_or_else(|| {
            self.both_ways(other, |a, b| a.checked_umul(b), |a, b| a.checked_smul(b))
        })
    }

    /// The quotients, for a `divide` such as [`Int::sdiv`] that grows or shrinks with each operand
    /// while the divisor keeps its sign.
    pub fn div(
        &self,
        other: &Self,
        is_signed: bool,
        divide: fn(&Int, &Int) -> Option<Int>,
    ) -> Self {
        let ([min, max], width) = (other.bounds(is_signed), self.width());
        let (one, minus_one) = (Int::one(width), Int::all_ones(width));
        let negative = (is_signed && min.is_negative()).then(|| [min.clone(), max.smin(minus_one)]);
        let lowest = if is_signed { min.smax(&one) } else { min.umax(&one) };
        let has_positive = !(max.is_zero() || is_signed && max.is_negative());
        let divisors = negative.into_iter().chain(has_positive.then(|| [lowest, max.clone()]));
        let quotients =
            divisors.map(|it| Self::corners(self.bounds(is_signed), &it, is_signed, divide));
        quotients.reduce(|a, b| a.union(&b)).unwrap_or_else(|| Self::full(width))
    }

    /// The remainders of unsigned division.
    pub fn urem(&self, other: &Self) -> Self {
        let width = self.width();
        if self.umax().ucmp(other.umin()).is_lt() {
            return self.clone();
        }
        if let Some(divisor) = other.as_constant()
            && self.umin().udiv(divisor) == self.umax().udiv(divisor)
            && let Some((min, max)) = self.umin().urem(divisor).zip(self.umax().urem(divisor))
        {
            return Self::unsigned(min, max);
        }
        Self::unsigned(
            Int::zero(width),
            other.umax().wrapping_sub(Int::one(width)).umin(self.umax()),
        )
    }

    /// The remainders of signed division, which have the sign of the dividend.
    pub fn srem(&self, other: &Self) -> Self {
        let zero = Int::zero(self.width());
        if !self.smin().is_negative() && !other.smin().is_negative() {
            let as_unsigned =
                |range: &Self| Self::unsigned(range.smin().clone(), range.smax().clone());
            return as_unsigned(self).urem(&as_unsigned(other));
        }
        if let Some(rest) = self.as_constant().zip(other.as_constant()).and_then(|(a, b)| a.srem(b))
        {
            return Self::constant(rest);
        }
        let divisor = other.smin().wrapping_abs().umax(other.smax().wrapping_abs());
        let Some(most) = divisor.checked_usub(Int::one(self.width())) else { return self.clone() };
        let min = self.smin().smin(&zero).smax(most.wrapping_neg());
        Self::signed(min, self.smax().smax(&zero).smin(most))
    }

    /// The bits that are sure to be set, and those that may be.
    fn bits(&self) -> [Int; 2] {
        let (width, varying) = (self.width(), (self.umin() ^ self.umax()).unsigned_bits());
        let low = if varying == 0 {
            Int::zero(width)
        } else {
            Int::all_ones(width).lshr(width - varying)
        };
        [self.umin() & !&low, self.umin() | low]
    }

    /// The results of bitwise `and`.
    pub fn and(&self, other: &Self) -> Self {
        let ([a_set, a_may], [b_set, b_may]) = (self.bits(), other.bits());
        Self::unsigned(a_set & b_set, (a_may & b_may).umin(self.umax()).umin(other.umax()))
    }

    /// The results of bitwise `or`.
    pub fn or(&self, other: &Self) -> Self {
        let ([a_set, a_may], [b_set, b_may]) = (self.bits(), other.bits());
        Self::unsigned((a_set | b_set).umax(self.umin()).umax(other.umin()), a_may | b_may)
    }

    /// The results of bitwise `xor`.
    pub fn xor(&self, other: &Self) -> Self {
        let ([a_set, a_may], [b_set, b_may]) = (self.bits(), other.bits());
        let (unknown, known) = ((&a_set ^ a_may) | (&b_set ^ b_may), a_set ^ b_set);
        Self::unsigned(&known & !&unknown, known | unknown)
    }

    /// Those of its members that are defined amounts for a shift.
    fn amounts(&self) -> [Int; 2] {
        let most = Int::from_u64(self.width(), u64::from(self.width()) - 1);
        [self.umin().umin(&most), self.umax().umin(most)]
    }

    /// The results of shifting left.
    pub fn shl(&self, amount: &Self) -> Self {
        let amounts = amount.amounts();
        if let Some((value, by)) =
            self.as_constant().zip(amount.as_constant().and_then(Int::shift_amount))
        {
            return Self::constant(value.shl(by));
        }
        let unsigned = Self::corners(&self.unsigned, &amounts, false, |a, b| {
            a.checked_ushl(b.shift_amount()?)
        });
        let signed =
            Self::corners(&self.signed, &amounts, true, |a, b| a.checked_sshl(b.shift_amount()?));
        unsigned.intersection(&signed)
    }

    /// The results of shifting right, filling with the sign or with zeros.
    pub fn shr(&self, amount: &Self, is_signed: bool) -> Self {
        let shift: Checked = match is_signed {
            true => |a, b| Some(a.ashr(b.shift_amount()?)),
            false => |a, b| Some(a.lshr(b.shift_amount()?)),
        };
        Self::corners(self.bounds(is_signed), &amount.amounts(), is_signed, shift)
    }

    /// The lesser of each pair.
    pub fn min(&self, other: &Self, is_signed: bool) -> Self {
        let least: Checked =
            if is_signed { |a, b| Some(a.smin(b)) } else { |a, b| Some(a.umin(b)) };
        let range =
            Self::corners(self.bounds(is_signed), other.bounds(is_signed), is_signed, least);
        range.intersection(&self.union(other))
    }

    /// The greater of each pair.
    pub fn max(&self, other: &Self, is_signed: bool) -> Self {
        let most: Checked = if is_signed { |a, b| Some(a.smax(b)) } else { |a, b| Some(a.umax(b)) };
        let range = Self::corners(self.bounds(is_signed), other.bounds(is_signed), is_signed, most);
        range.intersection(&self.union(other))
    }

    /// The members with `width` bits: cut short, or extended by their sign or by zeros.
    pub fn resize(&self, width: u32, is_signed: bool) -> Self {
        if width >= self.width() {
            let extend =
                |value: &Int| if is_signed { value.sext(width) } else { value.zext(width) };
            return Self::between(self.bounds(is_signed).each_ref().map(extend), is_signed);
        }
        // Members that are next to each other stay so, unless they wrap on the way.
        let mut cut = Self::full(width);
        for [min, max] in [&self.unsigned, &self.signed] {
            let ends = [min.trunc(width), max.trunc(width)];
            for as_signed in [false, true] {
                if max.wrapping_sub(min).unsigned_bits() <= width
                    && order(as_signed)(&ends[0], &ends[1]).is_le()
                {
                    cut = cut.intersection(&Self::between(ends.clone(), as_signed));
                }
            }
        }
        cut
    }

    /// Whether its members are less than those of `other`, if all pairs agree.
    pub fn is_below(&self, other: &Self, is_signed: bool) -> Option<bool> {
        let ([min, max], [other_min, other_max]) =
            (self.bounds(is_signed), other.bounds(is_signed));
        let order = order(is_signed);
        order(max, other_min)
            .is_lt()
            .then_some(true)
            .or(order(min, other_max).is_ge().then_some(false))
    }

    /// Whether its members equal those of `other`, if all pairs agree.
    pub fn is_equal(&self, other: &Self) -> Option<bool> {
        if let Some((a, b)) = self.as_constant().zip(other.as_constant()) {
            return Some(a == b);
        }
        let apart = |is_signed| {
            self.is_below(other, is_signed) == Some(true)
                || other.is_below(self, is_signed) == Some(true)
        };
        (apart(false) || apart(true)).then_some(false)
    }
}
