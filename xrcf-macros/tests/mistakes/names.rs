use xrcf_core::prelude::*;

#[dialect(name = "toy", ops(MisspeltDialect, MisspeltConstraint, MisspeltTrait, UnknownDirective))]
struct Toy;

#[op(dialect(Tooy), name = "a")]
struct MisspeltDialect {}

#[op(dialect(Toy), name = "b", format = "$input attr-dict `:` type($input)")]
struct MisspeltConstraint {
    input: Operand<AnyFlaot>,
}

#[op(dialect(Toy), name = "c", impls(Puer))]
struct MisspeltTrait {}

#[op(dialect(Toy), name = "d", format = "custom<InParen>(type($results)) attr-dict")]
struct UnknownDirective {
    results: Vec<OpResult>,
}

fn main() {}
