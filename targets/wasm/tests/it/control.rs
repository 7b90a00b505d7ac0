//! Control flow of every shape.

use std::fmt::Write;

use fastrand::Rng;

use crate::{LONGEST_LOG, Program, translate};

/// A function whose blocks each log a number made from their arguments and from the number of a
/// block that dominates them, and then branch by it.
struct Graph {
    successors: Vec<Vec<usize>>,
    dominator: Vec<usize>,
}

const FACTOR: i64 = 0x2545_F491_4F6C_DD1D;

impl Graph {
    fn new(random: &mut Rng) -> Self {
        let count = 2 + random.usize(..14);
        let mut successors = vec![Vec::new(); count];
        for (block, targets) in successors.iter_mut().enumerate() {
            for _ in 0..[1, 2, 2, 2, 2, 3, 6, usize::from(block == 0)][random.usize(..8)] {
                targets.push(1 + random.usize(..count - 1));
            }
        }
        let mut dominators = vec![u32::MAX; count];
        dominators[0] = 1;
        for _ in 0..count {
            for (from, targets) in successors.iter().enumerate() {
                targets.iter().for_each(|&to| dominators[to] &= dominators[from] | 1 << to);
            }
        }
        let dominator = |block: usize| {
            let others = (0..count).filter(|&it| it != block && dominators[block] >> it & 1 == 1);
            let others: Vec<usize> = others.collect();
            if others.is_empty() { 0 } else { others[random.usize(..others.len())] }
        };
        Self { successors, dominator: (0..count).map(dominator).collect() }
    }

    /// Odd blocks have two arguments, and pass on their second one in the first place.
    fn text(&self) -> String {
        let mut text = format!(
            "func.func private @log(i64)
             func.func @f(%seed: i64) {{
               %factor = arith.constant {FACTOR} : i64
               %shift = arith.constant 40 : i64\n"
        );
        for (n, targets) in self.successors.iter().enumerate() {
            let (a, b) = match n % 2 {
                1 => (format!("%a{n}"), format!("%b{n}")),
                _ => ("%seed".into(), "%factor".into()),
            };
            match n {
                0 => {}
                _ if n % 2 == 1 => writeln!(text, "^b{n}({a}: i64, {b}: i64):").unwrap(),
                _ => writeln!(text, "^b{n}:").unwrap(),
            }
            let above = if n == 0 { "%seed".into() } else { format!("%n{}", self.dominator[n]) };
            let edge = |index: usize| match targets[index] {
                to if to % 2 == 1 => format!("^b{to}({b}, %n{n} : i64, i64)"),
                to => format!("^b{to}"),
            };
            let end = match targets.len() {
                0 => "return".into(),
                1 => format!("cf.br {}", edge(0)),
                2 => format!(
                    "%c{n} = arith.trunci %k{n} : i64 to i1\ncf.cond_br %c{n}, {}, {}",
                    edge(1),
                    edge(0)
                ),
                count => format!(
                    "%c{n} = arith.trunci %k{n} : i64 to i3\ncf.switch %c{n} : i3, [default: {}{}]",
                    edge(0),
                    (1..count).map(|case| format!(", {case}: {}", edge(case))).collect::<String>()
                ),
            };
            writeln!(
                text,
                "%m{n} = arith.muli {a}, %factor : i64
                 %n{n} = arith.addi %m{n}, {above} : i64
                 call @log(%n{n}) : (i64) -> ()
                 %k{n} = arith.shrui %n{n}, %shift : i64
                 {end}"
            )
            .unwrap();
        }
        text + "}"
    }

    fn log(&self, seed: i64) -> Vec<i64> {
        let (mut numbers, mut log) = (vec![seed; self.successors.len()], Vec::new());
        let (mut block, mut passed) = (0, (0, 0));
        loop {
            let (a, b) = if block % 2 == 1 { passed } else { (seed, FACTOR) };
            numbers[block] = a.wrapping_mul(FACTOR).wrapping_add(numbers[self.dominator[block]]);
            log.push(numbers[block]);
            let targets = &self.successors[block];
            if targets.is_empty() || log.len() == LONGEST_LOG {
                return log;
            }
            let choice = (numbers[block] >> 40) as usize & if targets.len() == 2 { 1 } else { 7 };
            (block, passed) = (*targets.get(choice).unwrap_or(&targets[0]), (b, numbers[block]));
        }
    }
}

#[test]
fn random_graphs_take_the_right_path_with_the_right_values() {
    let (mut random, mut irreducible) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let graph = Graph::new(&mut random);
        let text = graph.text();
        irreducible += usize::from(translate(&text).unwrap().contains("$heading_for"));
        let mut program = Program::new(&text);
        for seed in 1..6 {
            program.call("f", &[seed]);
            assert_eq!(std::mem::take(program.store.data_mut()), graph.log(seed as i64), "{text}");
        }
    }
    assert!((50..250).contains(&irreducible), "{irreducible} graphs were irreducible");
}

#[test]
fn arguments_that_swap_places_are_passed_at_once() {
    let mut program = Program::new(
        "func.func @f(%rounds: index, %x: i32, %y: i32) -> (i32, i32) {
           %zero = arith.constant 0 : index
           %one = arith.constant 1 : index
           %r:2 = scf.for %i = %zero to %rounds step %one iter_args(%a = %x, %b = %y) -> (i32, i32) {
             scf.yield %b, %a : i32, i32
           }
           return %r#0, %r#1 : i32, i32
         }",
    );
    assert_eq!(program.call("f", &[3, 1, 2]).unwrap(), [2, 1]);
}

#[test]
fn switches_find_dense_and_sparse_cases() {
    let cases: [i64; 12] = [5, 6, 8, 9, 10, -1, -2, -3, -5, 1000, -30000, 0];
    for ty in ["i16", "i32", "i64"] {
        let arms = cases.iter().map(|case| format!(", {case}: ^end(%x : {ty})"));
        let mut program = Program::new(&format!(
            "func.func @f(%x: {ty}) -> i64 {{
               %none = arith.constant 77 : i64
               cf.switch %x : {ty}, [default: ^other{}]
             ^other:
               return %none : i64
             ^end(%found: {ty}):
               %wide = arith.index_cast %found : {ty} to index
               %result = arith.index_cast %wide : index to i64
               return %result : i64
             }}",
            arms.collect::<String>()
        ));
        let wraps_to_a_case = (ty == "i64").then_some((1 << 32) + 5);
        for x in (-8..13).chain([1000, 1001, -30000]).chain(wraps_to_a_case) {
            let wanted = if cases.contains(&x) { x } else { 77 };
            assert_eq!(program.call("f", &[x as u64]).unwrap(), [wanted as u64], "{x} : {ty}");
        }
    }
}

/// Each block counts, goes on to the next one, and has an edge to `elsewhere` that it never takes.
fn chain(blocks: usize, elsewhere: impl Fn(usize) -> usize) -> String {
    let mut text = String::from(
        "func.func @f(%go: i1, %x: i64) -> i64 {\n%one = arith.constant 1 : i64\ncf.br ^b0(%x : i64)\n",
    );
    for n in 0..blocks {
        let (next, other) = (n + 1, elsewhere(n));
        writeln!(
            text,
            "^b{n}(%a{n}: i64): %s{n} = arith.addi %a{n}, %one : i64
             cf.cond_br %go, ^b{next}(%s{n} : i64), ^b{other}(%s{n} : i64)"
        )
        .unwrap();
    }
    text + &format!("^b{blocks}(%end: i64): return %end : i64\n}}")
}

#[test]
fn deeply_nested_loops_give_text_of_linear_size_and_few_locals() {
    const BLOCKS: usize = 3000;
    // The second half goes back to the first, and the first half jumps into the second.
    let text = chain(BLOCKS, |n| BLOCKS - 1 - n);
    assert!(translate(&text).unwrap().len() < 1500 * BLOCKS);
    assert_eq!(Program::new(&text).call("f", &[1, 0]).unwrap(), [BLOCKS as u64]);

    let wat = translate(&chain(BLOCKS, |n| n)).unwrap();
    assert!(wat.matches("(local ").count() <= 4 && !wat.contains("$heading_for"));
}

#[test]
fn a_failed_assertion_and_unreachable_code_trap() {
    let mut program = Program::new(
        r#"func.func @f(%holds: i1, %stop: i1) -> i32 {
             cf.assert %holds, "broken"
             %anything = ub.poison : i32
             cf.cond_br %stop, ^stop, ^end
           ^stop:
             ub.unreachable
           ^end:
             return %anything : i32
           }"#,
    );
    assert!(program.call("f", &[1, 0]).is_some());
    assert_eq!((program.call("f", &[0, 0]), program.call("f", &[1, 1])), (None, None));
}

#[test]
fn early_returns_do_not_nest() {
    let step = |n: usize| {
        format!("^b{n}: cf.cond_br %c, ^out{n}, ^b{}  ^out{n}: return %n : i32\n", n + 1)
    };
    let steps: String = (0..10_001).map(step).collect();
    let text = format!(
        "func.func @f(%c: i1, %n: i32) -> i32 {{ cf.br ^b0 {steps} ^b10001: return %n : i32 }}"
    );
    assert_eq!(Program::new(&text).call("f", &[0, 77]).unwrap(), [77]);
}
