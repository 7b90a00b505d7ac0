//! Runs every small program before and after `canonicalize`, with an `index` of 32 and of 64 bits,
//! on an evaluator that shares no code with the folds.

use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;
use xrcf_core::transforms::Canonicalizer;

const OPS: &str = "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu shl shrs shru and or xor";
const PREDICATES: &str = "eq ne slt sle sgt sge ult ule ugt uge";
const NUMBERS: [i64; 13] = [
    0,
    1,
    -1,
    2,
    -7,
    31,
    33,
    i32::MAX as i64,
    i32::MIN as i64,
    1 << 31,
    (1 << 32) + 3,
    i64::MAX,
    i64::MIN,
];

fn unsigned(bits: i128, width: u32) -> i128 {
    bits.rem_euclid(1 << width)
}

fn signed(bits: i128, width: u32) -> i128 {
    unsigned(bits + (1 << (width - 1)), width) - (1 << (width - 1))
}

/// `None` stands for poison and for undefined behaviour, either of which allows any result.
fn compute(name: &str, a: i128, b: i128, width: u32) -> Option<i128> {
    let is_signed =
        name.ends_with('s') || name.starts_with('s') && name.len() == 3 && name != "shl";
    let [a, b] =
        [a, b].map(|bits| if is_signed { signed(bits, width) } else { unsigned(bits, width) });
    let floor = |a: i128| if b < 0 { (-a).checked_div_euclid(-b) } else { a.checked_div_euclid(b) };
    let shift = u32::try_from(b).ok().filter(|by| *by < width);
    let overflows = is_signed && a == -(1 << (width - 1)) && b == -1;
    Some(match name {
        "add" => a + b,
        "sub" => a - b,
        "mul" => a.wrapping_mul(b),
        _ if name.contains("div") && overflows => return None,
        "divs" | "divu" => a.checked_div(b)?,
        "ceildivs" | "ceildivu" => -floor(-a)?,
        "floordivs" => floor(a)?,
        "rems" | "remu" => a.checked_rem(b)?,
        "maxs" | "maxu" => a.max(b),
        "mins" | "minu" => a.min(b),
        "shl" => a << shift?,
        "shrs" | "shru" => a >> shift?,
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "eq" => (a == b).into(),
        "ne" => (a != b).into(),
        "slt" | "ult" => (a < b).into(),
        "sle" | "ule" => (a <= b).into(),
        "sgt" | "ugt" => (a > b).into(),
        _ => (a >= b).into(),
    })
}

/// What `function` returns for the arguments `x` and `y`.
fn run(ir: &Ir, function: Op, x: i64, y: i64, width: u32) -> Vec<Option<i128>> {
    let block = function.region(ir, 0).entry(ir).unwrap();
    let width_of = |value: Value| value.ty(ir).as_integer().map_or(width, |integer| integer.width);
    let arguments = [x, y].map(|bits| Some(unsigned(bits.into(), width)));
    let mut values: ValueMap<Option<i128>> =
        block.arguments(ir).iter().copied().zip(arguments).collect();
    for op in block.ops(ir) {
        let operands: Vec<_> = op.operands(ir).iter().map(|it| values[*it]).collect();
        let result = match (op.name(ir).split_once('.').unwrap().1, op.constant(ir)) {
            ("return", _) => return operands,
            (_, Some(number)) => number.as_int(ir).unwrap().to_i128(),
            ("casts", _) => operands[0].map(|bits| signed(bits, width_of(op.operand(ir, 0)))),
            ("castu", _) => operands[0].map(|bits| unsigned(bits, width_of(op.operand(ir, 0)))),
            (name, _) => {
                let predicate = op.get::<xrcf_index::CmpOp>(ir).map(|op| op.pred(ir).keyword());
                operands[0]
                    .zip(operands[1])
                    .and_then(|(a, b)| compute(predicate.as_deref().unwrap_or(name), a, b, width))
            }
        };
        values.insert(
            op.result(ir, 0),
            result.map(|bits| unsigned(bits, width_of(op.result(ir, 0)))),
        );
    }
    unreachable!("the function has no return")
}

/// Checks `body` for all constants `%a` and `%b`. Returns how many of those programs changed.
#[track_caller]
fn check(cx: &Context, body: &str, ty: &str) -> usize {
    let pairs = || NUMBERS.into_iter().flat_map(|a| NUMBERS.map(|b| (a, b)));
    let function = |(at, (a, b)): (usize, (i64, i64))| {
        format!(
            "func.func @f{at}(%x: index, %y: index) -> {ty} {{ %a = index.constant {a} %b = index.constant {b} {body} return %r : {ty} }}\n"
        )
    };
    let text: String =
        pairs().enumerate().filter(|it| body.contains("%b") || it.1.1 == 0).map(function).collect();
    let [before, mut after] = [(); 2].map(|()| xrcf_core::parse_source(text.as_str(), cx).unwrap());
    Pipeline::new().with(Canonicalizer::default()).run(&mut after.ir, after.root).unwrap();
    let (old, new) = (&before.ir, &after.ir);
    let shape = |ir: &Ir, function: Op| {
        let ops = function.walk(ir).filter(|op| op.constant(ir).is_none());
        ops.map(|op| op.name(ir).to_owned()).collect::<Vec<_>>()
    };
    let functions = before.root.region(old, 0).ops(old).zip(after.root.region(new, 0).ops(new));
    let changed: Vec<_> = functions.filter(|(f, g)| shape(old, *f) != shape(new, *g)).collect();
    let inputs = pairs()
        .filter(|(x, y)| (body.contains("%x") || *x == 0) && (body.contains("%y") || *y == 0));
    for ((x, y), width) in inputs.flat_map(|inputs| [(inputs, 32), (inputs, 64)]) {
        for (f, g) in &changed {
            let (wanted, given) = (run(old, *f, x, y, width), run(new, *g, x, y, width));
            assert!(
                wanted[0].is_none() || wanted == given,
                "{x}, {y} in {width} bits:\n{}\n{}",
                f.display(old),
                g.display(new)
            );
        }
    }
    changed.len()
}

fn context() -> Context {
    Context::new(Registry::new().with::<xrcf_index::IndexDialect>().with::<xrcf_func::Func>())
}

#[test]
fn arithmetic_folds_to_what_both_widths_compute() {
    let cx = &context();
    for op in OPS.split(' ') {
        assert!(check(cx, &format!("%r = index.{op} %a, %b"), "index") > 0, "{op}");
        check(cx, &format!("%r = index.{op} %x, %a"), "index");
        check(cx, &format!("%r = index.{op} %a, %x"), "index");
    }
    for op in "add mul maxs maxu mins minu and or xor".split(' ') {
        assert!(
            check(cx, &format!("%t = index.{op} %x, %a %r = index.{op} %t, %b"), "index") > 0,
            "{op}"
        );
    }
}

#[test]
fn comparisons_fold_to_what_both_widths_compute() {
    let cx = &context();
    for predicate in PREDICATES.split(' ') {
        assert!(check(cx, &format!("%r = index.cmp {predicate}(%a, %b)"), "i1") > 0);
        assert!(check(cx, &format!("%r = index.cmp {predicate}(%x, %x)"), "i1") > 0);
        for operands in ["%t, %a", "%a, %t"] {
            let changed = check(
                cx,
                &format!("%t = index.sub %x, %y %r = index.cmp {predicate}({operands})"),
                "i1",
            );
            assert!(changed > 0 || predicate.len() > 2);
        }
    }
    for (op, predicate) in [
        ("maxs", "slt"),
        ("maxu", "uge"),
        ("mins", "sgt"),
        ("minu", "ule"),
        ("maxs", "ult"),
        ("minu", "eq"),
    ] {
        assert!(
            check(cx, &format!("%t = index.{op} %x, %a %r = index.cmp {predicate}(%t, %b)"), "i1")
                > 0
        );
    }
}

#[test]
fn casts_fold_to_what_both_widths_compute() {
    let cx = &context();
    for (cast, ty) in ["casts", "castu"]
        .into_iter()
        .flat_map(|cast| ["i1", "i16", "i32", "i48", "i64", "i100"].map(|ty| (cast, ty)))
    {
        let there = format!("index.{cast} %a : index to {ty}");
        assert!(check(cx, &format!("%r = {there}"), ty) > 0);
        assert!(
            check(cx, &format!("%t = {there} %r = index.{cast} %t : {ty} to index"), "index") > 0
        );
    }
}
