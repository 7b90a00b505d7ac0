//! The types and numbers that LLVM asks of intrinsics, where the dialect, like MLIR's, takes more.

use std::sync::LazyLock;

use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use crate::{Intrinsic, IntrinsicArgument, MetadataType, PointerType, StructType, TokenType};

/// The name or the start of the names of some intrinsics; what their result and their first
/// arguments are; and what else holds. `T` and `U` are the types that complete the name. The first
/// entry that fits a name counts.
#[rustfmt::skip]
const RULES: &[(&str, &str, &str)] = &[
    ("vp.reduce.", "element element T mask", ""),
    ("vp.select vp.merge", "T mask T T", ""),
    ("vp.load", "T _ mask", "vector"),
    ("vp.store", "_ T _ mask", ""),
    ("experimental.vp.strided.load", "T _ _ mask", "vector"),
    ("experimental.vp.strided.store", "_ T _ _ mask", ""),
    ("vp.trunc", "T U mask", "lanes integer narrower"),
    ("vp.sext vp.zext", "T U mask", "lanes integer wider"),
    ("vp.fptrunc", "T U mask", "lanes float narrower"),
    ("vp.fpext", "T U mask", "lanes float wider"),
    ("vp.sitofp vp.uitofp", "T U mask", "lanes float"),
    ("vp.fptosi vp.fptoui vp.ptrtoint", "T U mask", "lanes integer"),
    ("vp.inttoptr", "T U mask", "lanes pointer"),
    ("vp.fneg", "T T mask", ""),
    ("vp.fma vp.fmuladd", "T T T T mask", ""),
    ("vp.", "T T T mask", ""),
    ("vector.reduce.fadd vector.reduce.fmul", "element element", ""),
    ("vector.reduce.", "element", ""),
    ("vector.extract vector.insert", "", "elements"),
    ("vector.deinterleave2", "halves", ""),
    ("stepvector", "", "bytes"),
    ("vscale coro.size coro.align", "", "integer scalar"),
    ("get.active.lane.mask", "mask U U", "vector"),
    ("matrix.transpose", "T T", "number"),
    ("matrix.multiply", "", "elements number"),
    ("matrix.column.major.load", "T ptr", "number"),
    ("matrix.column.major.store", "_ T ptr", "number"),
    ("masked.load masked.gather", "T _ mask T", ""),
    ("masked.store masked.scatter", "_ T _ mask", ""),
    ("masked.expandload", "T ptr mask T", ""),
    ("masked.compressstore", "_ T ptr mask", ""),
    ("powi abs", "T", ""),
    ("ldexp", "T", "lanes"),
    ("frexp", "pair", "lanes"),
    ("lround llround lrint llrint", "", "lanes integer"),
    ("is.fpclass", "mask", ""),
    ("scmp ucmp", "", "lanes signs"),
    ("bswap", "", "byte-pairs"),
    ("threadlocal.address", "T T", ""),
    ("sadd.with. uadd.with. ssub.with. usub.with. smul.with. umul.with.", "checked T T", ""),
    ("experimental.constrained.fptrunc", "", "lanes float from-float narrower"),
    ("experimental.constrained.fpext", "", "lanes float from-float wider"),
    ("experimental.constrained.sitofp experimental.constrained.uitofp", "", "lanes float from-integer"),
    ("coro.id", "token _ ptr ptr ptr", ""),
    ("coro.begin coro.free", "ptr token ptr", ""),
    ("coro.save", "token ptr", ""),
    ("coro.suspend", "i8", ""),
    ("coro.end coro.resume", "_ ptr", ""),
    ("coro.promise", "ptr ptr", ""),
    ("eh.typeid.for", "i32", ""),
    ("stacksave", "", "pointer scalar"),
    ("va_copy", "_ T T", ""),
];

/// Whether LLVM takes the types and numbers of `op`, if that stands for an intrinsic. The verifier,
/// like MLIR's, lets more pass.
pub fn is_valid_intrinsic(ir: &Ir, op: Op) -> bool {
    op.cast::<dyn Intrinsic>(ir).is_none_or(|intrinsic| {
        let call = intrinsic.llvm_call(ir);
        let inputs = call.arguments.iter().map(|argument| argument_type(ir, argument));
        fits(ir, &call.name, &call.overloads, op.result_types(ir).next(), inputs)
            && unmet_rule(ir, op, &call.name, "").is_none()
    })
}

pub(super) fn argument_type(ir: &Ir, argument: &IntrinsicArgument) -> Type {
    use IntrinsicArgument::{Aligned, AlignedFor, Constant, Poison, Scope, Text};
    match *argument {
        IntrinsicArgument::Value(value) | Aligned(value, _) | AlignedFor(value, _) => value.ty(ir),
        Constant(attr) => attr.ty(ir).unwrap_or(Type::NONE),
        Poison(ty) => ty,
        Text(_) | Scope(_) => MetadataType.intern(ir),
    }
}

/// Whether LLVM's intrinsic `name`, completed by `overloads`, can have these types.
pub(super) fn fits(
    cx: &Context,
    name: &str,
    overloads: &[Type],
    result: Option<Type>,
    inputs: impl Iterator<Item = Type>,
) -> bool {
    static BY_NAME: LazyLock<Vec<(&str, &str, &str)>> = LazyLock::new(|| {
        let each = |&(names, types, rest): &(&'static str, _, _)| {
            names.split(' ').map(move |name| (name, types, rest))
        };
        RULES.iter().flat_map(each).collect()
    });
    let is_named = |it: &str| if it.ends_with('.') { name.starts_with(it) } else { name == it };
    let Some((_, types, conditions)) = BY_NAME.iter().find(|rule| is_named(rule.0)) else {
        return true;
    };
    let [first, second] = [0, 1].map(|index| overloads.get(index).copied().unwrap_or(Type::NONE));
    let actual = std::iter::once(result.unwrap_or(Type::NONE)).chain(inputs);
    types.split_whitespace().zip(actual).all(|(word, ty)| is(cx, word, ty, [first, second]))
        && conditions.split_whitespace().all(|word| holds(cx, word, [first, second]))
}

/// What LLVM's intrinsic `name` asks of the numbers in `op`, if they do not meet it.
pub(super) fn unmet_rule(ir: &Ir, op: Op, name: &str, layout: &str) -> Option<&'static str> {
    // An op of another dialect has its operands and attributes in places of its own.
    op.name(ir).strip_prefix("llvm.intr.")?;
    let number = |name| op.attr(ir, name).and_then(|it| it.as_i64(ir)).unwrap_or(0);
    let is_below = |name, end| (0..end).contains(&number(name));
    let length = |value: Value| value.ty(ir).shape(ir).map_or(1, |it| it.iter().product::<i64>());
    let has_shape = |value, rows, columns| length(value) == number(rows) * number(columns);
    let is_part = |part, whole: Value| {
        let is_scalable = whole.ty(ir).get::<VectorType>(ir).is_some_and(VectorType::is_scalable);
        number("pos").checked_rem(length(part)) == Some(0)
            && (is_scalable || is_below("pos", length(whole) - length(part) + 1))
    };
    let (operand, result) = (|index| op.operand(ir, index), || op.result(ir, 0));
    const SHAPE: &str = "vectors with as many elements as its rows and columns make";
    const PART: &str = "a position in the vector that is a multiple of the part's length";
    let (holds, rule) = match name {
        "is.fpclass" => (is_below("bit", 1 << 10), "a `bit` from 0 to 1023"),
        "prefetch" => (
            is_below("rw", 2) && is_below("hint", 4) && is_below("cache", 2),
            "an `rw` and a `cache` of 0 or 1, and a `hint` from 0 to 3",
        ),
        "matrix.column.major.load" | "matrix.transpose" => {
            (has_shape(result(), "rows", "columns"), SHAPE)
        }
        "matrix.column.major.store" => (has_shape(operand(0), "rows", "columns"), SHAPE),
        "matrix.multiply" => (
            has_shape(operand(0), "lhs_rows", "lhs_columns")
                && has_shape(operand(1), "lhs_columns", "rhs_columns")
                && has_shape(result(), "lhs_rows", "rhs_columns"),
            SHAPE,
        ),
        "vector.extract" => (is_part(result(), operand(0)), PART),
        "vector.insert" => (is_part(operand(1), operand(0)), PART),
        "ptrmask" => {
            let [pointer, mask] = [0, 1].map(|index| operand(index).ty(ir).element_or_self(ir));
            let space = pointer.get::<PointerType>(ir)?.address_space;
            let width = super::layout::index_width(layout, space);
            (mask.int_width() == Some(width), "a mask as wide as the pointer's index")
        }
        _ => return None,
    };
    (!holds).then_some(rule)
}

fn is(cx: &Context, word: &str, ty: Type, [first, second]: [Type; 2]) -> bool {
    let fields = ty.get::<StructType>(cx).filter(|it| it.name().is_none()).map(StructType::fields);
    let mask = || first.with_element(cx, Type::I1);
    match word {
        "T" => ty == first,
        "U" => ty == second,
        "element" => ty == first.element_or_self(cx),
        "mask" => ty == mask(),
        "pair" => fields == Some(&[first, second]),
        "checked" => fields == Some(&[first, mask()]),
        "halves" => matches!(fields, Some(&[a, b]) if a == b
            && a.element_or_self(cx) == first.element_or_self(cx)
            && a.element_count(cx).map(|count| 2 * count) == first.element_count(cx)),
        "ptr" => ty == PointerType::default_type(cx),
        "token" => ty.is::<TokenType>(cx),
        "i8" => ty == Type::I8,
        "i32" => ty == Type::I32,
        _ => true,
    }
}

/// A word speaks of `first`, unless it compares the two or starts with `from`.
fn holds(cx: &Context, word: &str, [first, second]: [Type; 2]) -> bool {
    let [own, other] = [first, second].map(|ty| ty.element_or_self(cx));
    let [own_width, other_width] = [own, other].map(|ty| ty.element_width(cx));
    let is_float = |ty: Type| crate::types::is_float(cx, ty);
    match word {
        "vector" => first.is::<VectorType>(cx),
        "scalar" => first == own,
        "lanes" => first.with_element(cx, Type::I1) == second.with_element(cx, Type::I1),
        "elements" => own == other,
        "integer" => own.is_signless_integer(),
        "float" => is_float(own),
        "pointer" => own.is::<PointerType>(cx),
        "from-integer" => other.is_signless_integer(),
        "from-float" => is_float(other),
        "narrower" => own_width < other_width || other_width.is_none(),
        "wider" => own_width > other_width || own_width.is_none(),
        "bytes" => own_width >= Some(8),
        "byte-pairs" => own_width.is_some_and(|width| width % 16 == 0),
        "number" => own.is_signless_integer() || is_float(own),
        "signs" => own_width >= Some(2),
        _ => unreachable!("xrcf bug: a rule about intrinsics has the word `{word}`"),
    }
}
