use xrcf_core::prelude::*;

#[dialect(
    name = "toy",
    ops(SameInRust, SameInText, LikeMethod, LikeSetter, UnusedVariable, BadBound, MisspeltKind),
    ops(BadAttribute, BadDefault, MisspeltOption, WrongSuccessor)
)]
struct Toy;

#[op(dialect(Toy), name = "a")]
struct SameInRust {
    value: Operand,
    value: Attr<i64>,
}

#[op(dialect(Toy), name = "b")]
struct SameInText {
    size: Attr<i64>,
    #[attr(name = "size")]
    length: Attr<i64>,
}

#[op(dialect(Toy), name = "c")]
struct LikeMethod {
    build: Operand,
}

#[op(dialect(Toy), name = "d")]
struct LikeSetter {
    size: Operand,
    set_size: Operand,
}

#[op(dialect(Toy), name = "e")]
struct UnusedVariable<T: AnyFloat> {
    input: Operand,
}

struct Meters;

#[op(dialect(Toy), name = "f")]
struct BadBound<T: Meters> {
    input: Operand<T>,
}

#[op(dialect(Toy), name = "g", format = "$input attr-dict")]
struct MisspeltKind {
    input: Operant<I32>,
}

#[op(dialect(Toy), name = "h", format = "$length attr-dict")]
struct BadAttribute {
    length: Attr<Meters>,
}

#[op(dialect(Toy), name = "i")]
struct BadDefault {
    #[attr(default = "one")]
    step: Attr<i64>,
}

#[op(dialect(Toy), name = "j", fromat = "attr-dict")]
struct MisspeltOption {}

#[op(dialect(Toy), name = "k")]
struct WrongSuccessor {
    values: Vec<Operand>,
    #[successor(args = value)]
    target: Successor,
}

fn main() {}
