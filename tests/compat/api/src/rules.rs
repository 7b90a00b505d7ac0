//! Each pattern and each replacement of `rewrites!`.

use xrcf_core::prelude::*;

use crate::Kit;
use crate::arithmetic::*;
use crate::definitions::Speed;

rewrites! {
    /// Adds the rules that are not folds.
    pub fn add_rules;

    fold neutral: AddOp | SubOp { lhs: x, rhs: const 0 } => x;
    fold negative_zero: AddOp { lhs: x, rhs: const -0.0 } => x;
    fold sub_self: SubOp { lhs: x, rhs: x } => const 0;
    fold always: MaxOp { lhs: _, rhs: const true } => const true;
    fold by_one: DivRemOp { lhs, rhs: const 1 } => (lhs, const 0);

    /// (x - y) + y is x.
    pub cancel: AddOp { lhs: SubOp { lhs: x, rhs: y }, rhs: y } => x;

    merge: AddOp { lhs: Self { lhs: x, rhs: const a: Int }, rhs: const b: Int }
        => Self { lhs: x, rhs: const a.checked_sadd(b)? };

    absorb: MaxOp { lhs: inner @ MaxOp { lhs: x, .. }, rhs: x } => inner;

    halve: MaxOp { lhs: x @ type Type::I16, rhs: const bound: u8 }
        if let Some(half) = bound.checked_div(2) && half > 9
        => SubOp { lhs: x, rhs: const half };

    again: DivRemOp { lhs: r @ DivRemOp { rhs: d }.remainder, rhs: d } => (const 0, r);

    negate: DivRemOp { lhs: x @ type t, rhs: const -1 } => (SubOp { lhs: const 0: t, rhs: x }, _);

    divide: op @ PackOp { items: [a, b] } if op.results(ir).len() == 1 && a != b => {
        let sum = AddOp { lhs: a, rhs: b };
        let (q, r) = DivRemOp { lhs: sum, rhs: sum };
        PackOp { items: [q, r, DivRemOp { lhs: a, rhs: b }.quotient], results: vec![Type::NONE] }
    };

    unpack: PackOp { items } => items;

    empty: NoteOp { text: "", about: None } => ();

    muted: NoteOp { muted: true, speed: Some(Speed::Slow | Speed::Fast) } => ();

    literal: NoteOp { text: "literal", about: Some(const value) }
        => NoteOp { text: value.display(ir).to_string() };
}

impl Canonicalize for Kit {
    fn patterns(patterns: &mut PatternSet) {
        add_rules(patterns);
    }
}
