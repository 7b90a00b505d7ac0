use xrcf_core::prelude::*;

#[dialect(
    name = "toy",
    ops(First, Second, Prefixed, OnlyListed, OnlyImplemented, Unary, PureWriter),
    types(Token, OtherToken)
)]
struct Toy;

#[op(dialect(Toy), name = "unlisted")]
struct Unlisted {}

#[op(dialect(Toy), name = "twin")]
struct First {}

#[op(dialect(Toy), name = "twin")]
struct Second {}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Toy), name = "token")]
struct Token;

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Toy), name = "token")]
struct OtherToken;

#[op(dialect(Toy), name = "toy.add")]
struct Prefixed {}

#[op(dialect(Toy), name = "listed", impls(SymbolUser))]
struct OnlyListed {}

#[op(dialect(Toy), name = "implemented")]
struct OnlyImplemented {}

impl CallLike for OnlyImplemented {}

#[op(dialect(Toy), name = "negate", impls(Commutative))]
struct Unary {
    input: Operand,
}

#[op(dialect(Toy), name = "store", impls(Pure))]
struct PureWriter {
    #[operand(effects(Write))]
    address: Operand,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Shapes), name = "pair", constructor)]
struct Unnamed(u32, u32);

#[op(dialect(Shapes), name = "origin", impls(ConstantLike))]
struct Unfolded {
    x: Attr<i64>,
    y: Attr<i64>,
    point: OpResult,
}

#[dialect(name = "shapes", ops(Unfolded), types(Unnamed))]
struct Shapes;

fn main() {}
