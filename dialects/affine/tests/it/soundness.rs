//! Lowers every small program, with and without `canonicalize`, and compares what the interpreter
//! makes of that with numbers that are computed here.

use xrcf_core::evaluate::{Interpreter, Val};

use crate::after;

/// A function of `%x`, `%y` and `%n` whose results are all indices, and what it must return. A
/// promise that does not hold gives `None`.
struct Case {
    body: String,
    results: &'static str,
    wanted: Box<dyn Fn(i64, i64, i64) -> Option<Vec<i64>>>,
}

fn case(
    body: String,
    results: &'static str,
    wanted: impl Fn(i64, i64, i64) -> Option<Vec<i64>> + 'static,
) -> Case {
    Case { body, results, wanted: Box::new(wanted) }
}

fn check(cases: &[Case], inputs: &[[i64; 3]]) {
    let function = |(at, Case { body, results, .. }): (usize, &Case)| {
        let types = vec!["index"; results.split(',').count()].join(", ");
        format!(
            "func.func @f{at}(%x: index, %y: index, %n: index) -> ({types}) {{ {body} return {results} : {types} }}\n"
        )
    };
    let text: String = cases.iter().enumerate().map(function).collect();
    for passes in ["lower-affine", "canonicalize,lower-affine"] {
        let module = after(passes, &text).unwrap();
        let mut interpreter = Interpreter::new(&module.ir, module.root);
        for (at, case) in cases.iter().enumerate() {
            for &[x, y, n] in inputs {
                let Some(wanted) = (case.wanted)(x, y, n) else { continue };
                let given = interpreter.call(&format!("f{at}"), [x, y, n].map(Val::index)).unwrap();
                let given: Vec<i64> = given.iter().map(|value| value.as_i64().unwrap()).collect();
                assert_eq!(given, wanted, "{x}, {y}, {n} after {passes}: {}", case.body);
            }
        }
    }
}

/// An expression of `v` and the positive symbol `n`.
type Step = (&'static str, fn(i64, i64) -> i64);

const STEPS: [Step; 14] = [
    ("v + 3", |v, _| v + 3),
    ("n - v", |v, n| n - v),
    ("v * 4", |v, _| v * 4),
    ("v * -6", |v, _| v * -6),
    ("v * n", |v, n| v * n),
    ("v floordiv 4", |v, _| v.div_euclid(4)),
    ("v floordiv 3", |v, _| v.div_euclid(3)),
    ("v floordiv n", |v, n| v.div_euclid(n)),
    ("v ceildiv 2", |v, _| -(-v).div_euclid(2)),
    ("v ceildiv n", |v, n| -(-v).div_euclid(n)),
    ("v mod 8", |v, _| v.rem_euclid(8)),
    ("v mod 3", |v, _| v.rem_euclid(3)),
    ("v mod n", |v, n| v.rem_euclid(n)),
    ("v - v mod 4", |v, _| v - v.rem_euclid(4)),
];

fn apply(result: &str, step: Step, operand: &str) -> String {
    format!("{result} = affine.apply affine_map<(v)[n] -> ({})>({operand})[%n] ", step.0)
}

fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().flat_map(move |a| items.iter().map(move |b| (*a, *b)))
}

#[test]
fn composed_maps_keep_their_values() {
    // Chains of three are many, so a debug build takes only some.
    let chains = pairs(&STEPS).flat_map(|(a, b)| STEPS.map(|c| [a, b, c]));
    let chain = |[a, b, c]: [Step; 3]| {
        let body = apply("%a", a, "%x") + &apply("%b", b, "%a") + &apply("%c", c, "%b");
        case(body, "%b, %c", move |x, _, n| {
            Some(vec![b.1(a.1(x, n), n), c.1(b.1(a.1(x, n), n), n)])
        })
    };
    let cases: Vec<_> =
        chains.step_by(if cfg!(debug_assertions) { 13 } else { 1 }).map(chain).collect();
    check(&cases, &(-9..=9).flat_map(|x| [[x, 0, 1], [x, 0, 3]]).collect::<Vec<_>>());
}

#[test]
fn the_bounds_of_loops_simplify_only_what_they_may() {
    let mut cases = Vec::new();
    for (lower, upper, by) in
        [(0, 3, 1), (0, 9, 4), (-4, 5, 4), (8, 12, 1), (2, 16, 8), (-3, 0, 1), (5, 5, 1)]
    {
        for step in STEPS {
            for inner in [1, 4, 5] {
                let body = format!(
                    "%r = affine.for %i = {lower} to {upper} step {by} iter_args(%s = %x) -> index {{
                       %u = affine.for %j = 0 to {inner} iter_args(%t = %s) -> index {{
                         %k = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j) {}
                         %next = affine.apply affine_map<(t, a) -> ((t * 5 + a) mod 10007)>(%t, %a)
                         affine.yield %next : index
                       }}
                       affine.yield %u : index
                     }}",
                    apply("%a", step, "%k")
                );
                let points = move || {
                    (lower..upper)
                        .step_by(by)
                        .flat_map(move |i: i64| (0..inner).map(move |j| i + j))
                };
                cases.push(case(body, "%r", move |x, _, n| {
                    Some(vec![points().fold(x, |t, k| (t * 5 + step.1(k, n)).rem_euclid(10007))])
                }));
            }
        }
    }
    check(&cases, &[[1, 0, 3]]);
}

#[test]
fn nested_minima_and_maxima_keep_their_values() {
    let kinds = [("min", i64::min as fn(i64, i64) -> i64), ("max", i64::max)];
    let nested = pairs(&kinds).flat_map(|(inner, outer)| {
        STEPS.map(|step| {
            let body = format!(
                "%a = affine.{0} affine_map<(v)[n] -> ({1}, 2, {1})>(%x)[%n]
                 %r = affine.{2} affine_map<(a, y) -> (a, y - 1, -a)>(%a, %y)",
                inner.0, step.0, outer.0
            );
            case(body, "%r", move |x, y, n| {
                let a = inner.1(step.1(x, n), 2);
                Some(vec![outer.1(outer.1(a, y - 1), -a)])
            })
        })
    });
    check(
        &nested.collect::<Vec<_>>(),
        &pairs(&[-7, -1, 0, 2, 9]).map(|(x, y)| [x, y, 3]).collect::<Vec<_>>(),
    );
}

#[test]
fn splitting_and_joining_digits_keeps_their_values() {
    // A size of 0 stands for `%n`.
    let text = |size: i64| if size == 0 { "%n".to_owned() } else { size.to_string() };
    let value = |size: i64, n: i64| if size == 0 { n } else { size };
    let split = |index: i64, b: i64, c: i64| {
        vec![index.div_euclid(b * c), index.div_euclid(c).rem_euclid(b), index.rem_euclid(c)]
    };
    let mut cases = Vec::new();
    for ((b, c), (d, e)) in pairs(&pairs(&[0, 1, 2, 4]).collect::<Vec<_>>()) {
        let ([tb, tc, td, te], three) = ([b, c, d, e].map(text), "index, index, index");
        let body = format!(
            "%d:3 = affine.delinearize_index %x into ({tb}, {tc}) : {three}
             %all = affine.linearize_index [%d#0, %d#1, %d#2] by ({td}, {te}) : index
             %some = affine.linearize_index [%y, %d#1, %d#2] by ({td}, {te}) : index
             %sum = affine.apply affine_map<(p, q, r) -> (p * 8 + q * 2 + r)>(%d#0, %d#1, %d#2)"
        );
        cases.push(case(body, "%all, %some, %sum, %d#1", move |x, y, n| {
            let (digits, [d, e]) =
                (split(x, value(b, n), value(c, n)), [d, e].map(|size| value(size, n)));
            let join = |first: i64| (first * d + digits[1]) * e + digits[2];
            Some(vec![
                join(digits[0]),
                join(y),
                digits[0] * 8 + digits[1] * 2 + digits[2],
                digits[1],
            ])
        }));
        let body = format!(
            "%one = arith.constant 1 : index
             %joined = affine.linearize_index disjoint [%one, %y, %x] by ({tb}, {tc}) : index
             %d:3 = affine.delinearize_index %joined into ({td}, {te}) : {three}"
        );
        cases.push(case(body, "%d#0, %d#1, %d#2", move |x, y, n| {
            let [b, c, d, e] = [b, c, d, e].map(|size| value(size, n));
            ((0..b).contains(&y) && (0..c).contains(&x)).then(|| split((b + y) * c + x, d, e))
        }));
    }
    let inputs = [-13, -1, 0, 1, 3, 22].into_iter().flat_map(|x| [[x, 0, 3], [x, 1, 2]]);
    check(&cases, &inputs.collect::<Vec<_>>());
}
