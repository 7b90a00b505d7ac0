use xrcf_core::prelude::*;

#[dialect(
    name = "toy",
    ops(MisspeltAttribute, UnknownOperand, OperandLeftOut, OperandTwice, ResultTypeLeftOut),
    ops(ResultNotInferable, DefaultHidesType, NoAnchor, AnchorRequired, TwoLists, DictBeforeRegion),
    ops(TwoTokens, MisspeltDirective, OpenBacktick, ListThenOperand, TwinGroups, TwinAttributes),
    ops(EndsInList, CommaGroups, OptionalThenRequired, NoDict, TwoMistakes),
    types(ParameterLeftOut, KeysWithoutNames),
    ops(TypeFromOptional, ArgumentFromLater)
)]
struct Toy;

#[op(dialect(Toy), name = "a", format = "$predicat attr-dict")]
struct MisspeltAttribute {
    predicate: Attr<i64>,
}

#[op(dialect(Toy), name = "b", format = "$lhs `,` $other attr-dict")]
struct UnknownOperand {
    lhs: Operand<I32>,
}

#[op(dialect(Toy), name = "c", format = "$lhs attr-dict")]
struct OperandLeftOut {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
}

#[op(dialect(Toy), name = "d", format = "$lhs `,` $lhs attr-dict")]
struct OperandTwice {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
}

#[op(dialect(Toy), name = "e", format = "attr-dict")]
struct ResultTypeLeftOut<T> {
    result: OpResult<T>,
}

#[op(dialect(Toy), name = "f", format = "attr-dict")]
struct ResultNotInferable {
    result: OpResult<AnyFloat>,
}

#[op(dialect(Toy), name = "g", format = "attr-dict")]
struct DefaultHidesType<T = Index> {
    result: OpResult<T>,
}

#[op(dialect(Toy), name = "h", format = "(`by` $step)? attr-dict")]
struct NoAnchor {
    step: Option<Operand<I32>>,
}

#[op(dialect(Toy), name = "i", format = "(`by` $step^)? attr-dict")]
struct AnchorRequired {
    step: Operand<I32>,
}

#[op(dialect(Toy), name = "j", format = "`(` $ins `,` $outs `)` attr-dict")]
struct TwoLists {
    ins: Vec<Operand<I32>>,
    outs: Vec<Operand<I32>>,
}

#[op(dialect(Toy), name = "k", format = "attr-dict $body")]
struct DictBeforeRegion {
    body: Region,
}

#[op(dialect(Toy), name = "l", format = "`()` attr-dict")]
struct TwoTokens {}

#[op(dialect(Toy), name = "m", format = "$input attr-dict `:` typ($input)")]
struct MisspeltDirective {
    input: Operand,
}

#[op(dialect(Toy), name = "n", format = "$lhs `, $rhs attr-dict `:` type($lhs)")]
struct OpenBacktick<T> {
    lhs: Operand<T>,
    rhs: Operand<T>,
}

#[op(dialect(Toy), name = "o", format = "$all `,` $last attr-dict")]
struct ListThenOperand {
    all: Vec<Operand<I32>>,
    last: Operand<I32>,
}

#[op(dialect(Toy), name = "p", format = "(`[` $low^ `]`)? (`[` $high^ `]`)? attr-dict")]
struct TwinGroups {
    low: Option<Operand<I32>>,
    high: Option<Operand<I32>>,
}

#[op(dialect(Toy), name = "q", format = "($low^)? ($high^)? attr-dict")]
struct TwinAttributes {
    low: Option<Attr<i64>>,
    high: Option<Attr<f64>>,
}

#[op(dialect(Toy), name = "r", format = "attr-dict $values")]
struct EndsInList {
    values: Vec<Operand<I32>>,
}

#[op(dialect(Toy), name = "s", format = "$input (`,` $width^)? (`,` $height^)? attr-dict")]
struct CommaGroups {
    input: Operand<I32>,
    #[attr(default = 1)]
    width: Attr<i64>,
    #[attr(default = 1)]
    height: Attr<i64>,
}

#[op(dialect(Toy), name = "t", format = "$first (`,` $middle^)? `,` $last attr-dict")]
struct OptionalThenRequired {
    first: Operand<I32>,
    middle: Option<Operand<I32>>,
    last: Operand<I32>,
}

#[op(dialect(Toy), name = "u", format = "$input")]
struct NoDict {
    input: Operand<I32>,
}

#[op(dialect(Toy), name = "v", format = "$lsh `,` $rsh attr-dict")]
struct TwoMistakes {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Toy), name = "array", format = "`<` $element `>`")]
struct ParameterLeftOut {
    length: u64,
    element: Type,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Toy), name = "pair", format = "`<` struct(params) `>`")]
struct KeysWithoutNames(u64, u64);

#[constraint("an integer of {width} bits")]
fn OfWidth(cx: &Context, width: Attribute) -> Option<Type> {
    Some(Type::int(width.as_i64(cx)?.try_into().ok()?))
}

#[op(dialect(Toy), name = "w", format = "attr-dict")]
struct TypeFromOptional {
    width: Option<Attr<i64>>,
    result: OpResult<OfWidth<width>>,
}

#[op(dialect(Toy), name = "x", format = "arg($body) $body attr-dict")]
struct ArgumentFromLater {
    width: Attr<i64>,
    body: Region<(OfWidth<width>,)>,
}

/// The users of a faulty op still compile.
fn user(op: OperandTwice, builder: &mut Builder<'_>) -> OperandTwice {
    OperandTwice::build().lhs(op.rhs(builder)).rhs(op.lhs(builder)).insert(builder)
}

#[pass(name = "twice")]
struct OptionTwice {
    level: u32,
    #[option(name = "level")]
    depth: u32,
}

impl Pass for OptionTwice {
    fn run(&self, _: &mut Ir, _: Op, _: &mut PassState) -> PassResult {
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(storage(i8))]
enum SameBits {
    Low = -56,
    High = 200,
}

fn main() {}
