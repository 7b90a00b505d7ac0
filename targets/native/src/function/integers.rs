//! Arithmetic on integers of any width, from that on words.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode, types};

use super::control::arguments;
use super::{Lane, Parts, Translator, one};
use crate::layout::Scalar;

impl Translator<'_> {
    /// An instruction whose two operands and result have one type.
    pub(super) fn binary(&mut self, opcode: Opcode, a: clif::Value, b: clif::Value) -> clif::Value {
        let ty = self.type_of(a);
        let (instruction, graph) = self.b.ins().Binary(opcode, ty, a, b);
        graph.first_result(instruction)
    }

    pub(super) fn unary(&mut self, opcode: Opcode, a: clif::Value) -> clif::Value {
        let ty = self.type_of(a);
        let (instruction, graph) = self.b.ins().Unary(opcode, ty, a);
        graph.first_result(instruction)
    }

    pub(super) fn resize_part(
        &mut self,
        part: clif::Value,
        ty: clif::Type,
        is_signed: bool,
    ) -> clif::Value {
        match self.type_of(part).bits() {
            bits if bits == ty.bits() => part,
            bits if bits > ty.bits() => self.b.ins().ireduce(ty, part),
            _ if is_signed => self.b.ins().sextend(ty, part),
            _ => self.b.ins().uextend(ty, part),
        }
    }

    /// An integer from parts that may have any bits beyond `width`.
    pub(super) fn wrap(&mut self, width: u32, mut parts: Parts) -> Lane {
        let (ty, top) = (Scalar::Int(width), parts.len() - 1);
        let used = (width - 1) % 64 + 1;
        if used < ty.part().bits() {
            parts[top] = self.b.ins().band_imm_u(parts[top], (u64::MAX >> (64 - used)) as i64);
        }
        Lane { ty, parts }
    }

    /// The parts of `a`, with its sign in the bits beyond its width if it `is_signed`.
    pub(super) fn filled(&mut self, a: &Lane, is_signed: bool) -> Parts {
        let (mut parts, top) = (a.parts.clone(), a.parts.len() - 1);
        let spare = i64::from(a.ty.part().bits() - ((a.width() - 1) % 64 + 1));
        if is_signed && spare > 0 {
            let raised = self.b.ins().ishl_imm_u(parts[top], spare);
            parts[top] = self.b.ins().sshr_imm_u(raised, spare);
        }
        parts
    }

    pub(super) fn resize(&mut self, a: &Lane, width: u32, is_signed: bool) -> Lane {
        if width == a.width() {
            return a.clone();
        }
        let (ty, is_signed) = (Scalar::Int(width), is_signed && width > a.width());
        let parts = self.filled(a, is_signed);
        let kept = parts.iter().take(ty.part_count());
        let mut parts: Parts =
            kept.map(|&part| self.resize_part(part, ty.part(), is_signed)).collect();
        if parts.len() < ty.part_count() {
            let fill = self.fill(parts[parts.len() - 1], is_signed);
            parts.extend((parts.len()..ty.part_count()).map(|_| fill));
        }
        if is_signed || width < a.width() { self.wrap(width, parts) } else { Lane { ty, parts } }
    }

    /// The word that would come after `top`.
    fn fill(&mut self, top: clif::Value, is_signed: bool) -> clif::Value {
        if is_signed { self.b.ins().sshr_imm_u(top, 63) } else { self.bits(types::I64, 0) }
    }

    pub(super) fn bitwise(&mut self, opcode: Opcode, a: &Lane, b: &Lane) -> Lane {
        let parts = a.parts.iter().zip(&b.parts).map(|(&a, &b)| self.binary(opcode, a, b));
        Lane { ty: a.ty, parts: parts.collect() }
    }

    pub(super) fn not(&mut self, a: &Lane) -> Lane {
        let ones = self.int(a.width(), -1);
        self.bitwise(Opcode::Bxor, a, &ones)
    }

    pub(super) fn add(&mut self, a: &Lane, b: &Lane) -> Lane {
        let parts = self.with_carry(Opcode::Iadd, &a.parts, &b.parts);
        self.wrap(a.width(), parts)
    }

    pub(super) fn subtract(&mut self, a: &Lane, b: &Lane) -> Lane {
        let parts = self.with_carry(Opcode::Isub, &a.parts, &b.parts);
        self.wrap(a.width(), parts)
    }

    fn with_carry(&mut self, opcode: Opcode, a: &[clif::Value], b: &[clif::Value]) -> Parts {
        let wrapped = if opcode == Opcode::Iadd {
            IntCC::UnsignedLessThan
        } else {
            IntCC::UnsignedGreaterThan
        };
        let (mut parts, mut carry) = (Parts::new(), None);
        for (&left, &right) in a.iter().zip(b) {
            let plain = self.binary(opcode, left, right);
            let carried = carry.map_or(plain, |carry| self.binary(opcode, plain, carry));
            parts.push(carried);
            if parts.len() < a.len() {
                let first = self.b.ins().icmp(wrapped, plain, left);
                let second = self.b.ins().icmp(wrapped, carried, plain);
                let either = self.b.ins().bor(first, second);
                carry = Some(self.b.ins().uextend(types::I64, either));
            }
        }
        parts
    }

    pub(super) fn multiply(&mut self, a: &Lane, b: &Lane) -> Lane {
        let count = a.parts.len();
        if count == 1 {
            let part = self.product(a.low(), b.low());
            return self.wrap(a.width(), one(part));
        }
        let mut sum = Parts::new();
        for (shift, &factor) in b.parts.iter().enumerate() {
            for (opcode, shift) in [(Opcode::Imul, shift), (Opcode::Umulhi, shift + 1)] {
                let row: Parts = a.parts[..count - shift]
                    .iter()
                    .map(|&it| self.binary(opcode, it, factor))
                    .collect();
                if shift == 0 {
                    sum = row;
                } else {
                    let upper = self.with_carry(Opcode::Iadd, &sum[shift..], &row);
                    sum[shift..].copy_from_slice(&upper);
                }
            }
        }
        self.wrap(a.width(), sum)
    }

    pub(super) fn compare(&mut self, test: IntCC, a: &Lane, b: &Lane) -> clif::Value {
        let is_signed = test != test.unsigned();
        let (a, b) = (self.filled(a, is_signed), self.filled(b, is_signed));
        let test_at = |at: usize| if at + 1 == a.len() { test } else { test.unsigned() };
        let mut answer = self.b.ins().icmp(test_at(0), a[0], b[0]);
        for at in 1..a.len() {
            let is_tie = self.b.ins().icmp(IntCC::Equal, a[at], b[at]);
            let own = self.b.ins().icmp(test_at(at), a[at], b[at]);
            answer = self.b.ins().select(is_tie, answer, own);
        }
        answer
    }

    pub(super) fn compare_to(&mut self, test: IntCC, a: &Lane, number: i64) -> clif::Value {
        let number = self.int(a.width(), number);
        self.compare(test, a, &number)
    }

    pub(super) fn is_negative(&mut self, a: &Lane) -> clif::Value {
        self.compare_to(IntCC::SignedLessThan, a, 0)
    }

    pub(super) fn negate_if(&mut self, condition: clif::Value, a: &Lane) -> Lane {
        let zero = self.int(a.width(), 0);
        let negated = self.subtract(&zero, a);
        self.select(condition, &negated, a)
    }

    /// `Ishl`, `Ushr` or `Sshr`. An amount of the width or more gives any number.
    pub(super) fn shift(&mut self, opcode: Opcode, a: &Lane, amount: clif::Value) -> Lane {
        let (is_left, is_signed) = (opcode == Opcode::Ishl, opcode == Opcode::Sshr);
        let mut parts = self.filled(a, is_signed);
        if let [part] = parts[..] {
            let shifted = self.binary(opcode, part, amount);
            return self.wrap(a.width(), one(shifted));
        }
        // With the words in reverse, each takes from those after it in a shift to the left too.
        let fill = self.fill(parts[parts.len() - 1], is_signed);
        if is_left {
            parts.reverse();
        }
        let (along, against) =
            if is_left { (Opcode::Ishl, Opcode::Ushr) } else { (Opcode::Ushr, Opcode::Ishl) };
        let (rest, unit) = (self.b.ins().bnot(amount), self.bits(types::I64, 1));
        for at in 0..parts.len() {
            let own = self.binary(along, parts[at], amount);
            // In two steps, since the whole may be 64.
            let next = self.binary(against, parts.get(at + 1).copied().unwrap_or(fill), unit);
            let next = self.binary(against, next, rest);
            parts[at] = self.b.ins().bor(own, next);
        }
        for words in (0..).map(|bit| 1_usize << bit).take_while(|words| *words < a.parts.len()) {
            let moves = self.b.ins().band_imm_u(amount, 64 * words as i64);
            let moved: Parts =
                (0..parts.len()).map(|at| parts.get(at + words).copied().unwrap_or(fill)).collect();
            parts = self.select_parts(moves, &moved, &parts);
        }
        if is_left {
            parts.reverse();
        }
        self.wrap(a.width(), parts)
    }

    pub(super) fn shift_by(&mut self, opcode: Opcode, a: &Lane, amount: u32) -> Lane {
        let amount = self.bits(types::I64, amount.into());
        self.shift(opcode, a, amount)
    }

    /// `Udiv`, `Sdiv`, `Urem` or `Srem`.
    pub(super) fn divide(&mut self, opcode: Opcode, a: &Lane, b: &Lane) -> Lane {
        let is_signed = matches!(opcode, Opcode::Sdiv | Opcode::Srem);
        if a.parts.len() == 1 {
            let (left, right) = (self.filled(a, is_signed), self.filled(b, is_signed));
            let part = self.quotient(opcode, left[0], right[0]);
            return self.wrap(a.width(), one(part));
        }
        let wants_quotient = matches!(opcode, Opcode::Udiv | Opcode::Sdiv);
        if !is_signed {
            return self.long_division(a, b)[usize::from(!wants_quotient)].clone();
        }
        let signs = [a, b].map(|it| self.is_negative(it));
        let (a, b) = (self.negate_if(signs[0], a), self.negate_if(signs[1], b));
        let [quotient, remainder] = self.long_division(&a, &b);
        let differ = self.b.ins().bxor(signs[0], signs[1]);
        if wants_quotient {
            self.negate_if(differ, &quotient)
        } else {
            self.negate_if(signs[0], &remainder)
        }
    }

    /// The quotient and the remainder, a bit at a time from the highest that is set.
    fn long_division(&mut self, a: &Lane, divisor: &Lane) -> [Lane; 2] {
        let (width, count) = (a.width(), a.parts.len());
        let [test, round, done] = [(); 3].map(|()| self.b.create_block());
        let state: Parts =
            (0..=2 * count).map(|_| self.b.append_block_param(test, types::I64)).collect();
        let (skipped, zero) = (self.leading_zeros(a), self.int(width, 0));
        let raised = self.shift(Opcode::Ishl, a, skipped);
        self.b.ins().jump(test, &arguments(&[&raised.parts[..], &zero.parts, &[skipped]].concat()));

        // The dividend leaves `bits` at the top as the quotient enters at the bottom.
        self.b.switch_to_block(test);
        let [bits, rest] =
            [0, count].map(|at| Lane { ty: a.ty, parts: state[at..at + count].into() });
        let has_more = self.b.ins().icmp_imm_u(IntCC::NotEqual, state[2 * count], i64::from(width));
        self.b.ins().brif(has_more, round, &[], done, &[]);

        self.b.switch_to_block(round);
        let double_plus = |this: &mut Self, number: &Lane, bit: clif::Value| {
            let (doubled, bit) =
                (this.add(number, number), this.resize(&Lane::int(1, bit), width, false));
            this.bitwise(Opcode::Bor, &doubled, &bit)
        };
        let top = self.is_negative(&bits);
        let grown = double_plus(self, &rest, top);
        let fits = self.compare(IntCC::UnsignedGreaterThanOrEqual, &grown, divisor);
        let reduced = self.subtract(&grown, divisor);
        let (next_rest, next_bits) =
            (self.select(fits, &reduced, &grown), double_plus(self, &bits, fits));
        let rounds = self.b.ins().iadd_imm_u(state[2 * count], 1);
        self.b
            .ins()
            .jump(test, &arguments(&[&next_bits.parts[..], &next_rest.parts, &[rounds]].concat()));

        self.b.switch_to_block(done);
        [bits, rest]
    }

    /// Counts from one end to the first word that is not zero, or with `Popcnt` through all.
    pub(super) fn count_bits(&mut self, opcode: Opcode, words: &[clif::Value]) -> clif::Value {
        let mut total = None;
        for &word in words.iter().rev() {
            let own = self.unary(opcode, word);
            let own = self.resize_part(own, types::I64, false);
            total = Some(total.map_or(own, |total| {
                let sum = self.b.ins().iadd(own, total);
                if opcode == Opcode::Popcnt { sum } else { self.b.ins().select(word, own, sum) }
            }));
        }
        total.expect("xrcf bug: an integer has no parts")
    }

    pub(super) fn leading_zeros(&mut self, a: &Lane) -> clif::Value {
        let words: Parts = a.parts.iter().rev().copied().collect();
        let count = self.count_bits(Opcode::Clz, &words);
        self.offset(count, -i64::from(spare_bits(a)))
    }

    /// `Bitrev` or `Bswap`.
    pub(super) fn reverse(&mut self, opcode: Opcode, a: &Lane) -> Lane {
        if a.width() == 8 && opcode == Opcode::Bswap {
            return a.clone();
        }
        let parts = a.parts.iter().rev().map(|&part| self.unary(opcode, part)).collect();
        let whole = Lane { ty: Scalar::Int(a.width() + spare_bits(a)), parts };
        let lowered = self.shift_by(Opcode::Ushr, &whole, spare_bits(a));
        Lane { ty: a.ty, ..lowered }
    }
}

/// How many bits of its parts an integer does not use.
fn spare_bits(a: &Lane) -> u32 {
    a.ty.part().bits() * a.parts.len() as u32 - a.width()
}
