//! Random programs with variables in memory give the same answer after each pass as a direct run.

use std::fmt::Write;

use xrcf_core::evaluate::{Interpreter, Val};
use xrcf_core::prelude::*;

use super::{apply, ops, parse};

const VARIABLES: usize = 4;
const BLOCKS: usize = 7;
/// How many blocks a program runs at most.
const FUEL: i64 = 40;

enum Statement {
    /// `a = b * 3 + c + number`
    Assign([usize; 3], i64),
    /// `a = number`
    Set(usize, i64),
    IfOdd(usize, Vec<Statement>, Vec<Statement>),
    For(i64, Vec<Statement>),
    /// Runs while the variable is odd, and halves it afterwards, which the body cannot undo.
    While(usize, Vec<Statement>),
}

/// A block, with the variable whose lowest bit chooses among its two successors.
struct Node(Vec<Statement>, usize, [usize; 2]);

struct Random(fastrand::Rng);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0.u32(..bound as u32) as usize
    }

    fn statements(&mut self, depth: usize) -> Vec<Statement> {
        (0..self.below(3)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: usize) -> Statement {
        let variables = [(); 3].map(|()| self.below(VARIABLES));
        match self.below(if depth == 0 { 3 } else { 6 }) {
            0 | 1 => Statement::Assign(variables, self.below(9) as i64),
            2 => Statement::Set(variables[0], self.below(9) as i64),
            3 => Statement::IfOdd(
                variables[0],
                self.statements(depth - 1),
                self.statements(depth - 1),
            ),
            4 => Statement::For(self.below(3) as i64, self.statements(depth - 1)),
            _ => Statement::While(variables[0], self.statements(depth - 1)),
        }
    }
}

fn run(statements: &[Statement], state: &mut [i64; VARIABLES]) {
    for statement in statements {
        match statement {
            &Statement::Assign([a, b, c], number) => {
                state[a] = state[b].wrapping_mul(3).wrapping_add(state[c]).wrapping_add(number);
            }
            &Statement::Set(a, number) => state[a] = number,
            Statement::IfOdd(a, then, other) => {
                run(if state[*a] & 1 == 1 { then } else { other }, state)
            }
            Statement::For(count, body) => (0..*count).for_each(|_| run(body, state)),
            &Statement::While(a, ref body) => {
                while state[a] & 1 == 1 {
                    let half = (state[a].cast_unsigned() / 2).cast_signed();
                    run(body, state);
                    state[a] = half;
                }
            }
        }
    }
}

fn answer(nodes: &[Node], argument: i64) -> i64 {
    let (mut state, mut at) = ([argument; VARIABLES], 0);
    for _ in 0..FUEL {
        let Some(Node(statements, tested, next)) = nodes.get(at) else { break };
        run(statements, &mut state);
        at = next[(state[*tested] & 1) as usize];
    }
    state[0] ^ state[1]
}

#[derive(Default)]
struct Text(String, usize);

impl Text {
    fn define(&mut self, op: &str) -> String {
        self.1 += 1;
        writeln!(self.0, "%v{} = {op}", self.1).unwrap();
        format!("%v{}", self.1)
    }

    fn line(&mut self, line: &str) {
        writeln!(self.0, "{line}").unwrap();
    }

    fn load(&mut self, variable: usize) -> String {
        self.define(&format!("llvm.load %p{variable} : !llvm.ptr -> i64"))
    }

    fn store(&mut self, variable: usize, value: &str) {
        self.line(&format!("llvm.store {value}, %p{variable} : i64, !llvm.ptr"));
    }

    fn is_odd(&mut self, variable: usize) -> String {
        let value = self.load(variable);
        self.define(&format!("arith.trunci {value} : i64 to i1"))
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            &Statement::Assign([a, b, c], number) => {
                let (b, c) = (self.load(b), self.load(c));
                let product = self.define(&format!("arith.muli {b}, %c3 : i64"));
                let sum = self.define(&format!("arith.addi {product}, {c} : i64"));
                let sum = self.define(&format!("arith.addi {sum}, %c{number} : i64"));
                return self.store(a, &sum);
            }
            Statement::Set(a, number) => return self.store(*a, &format!("%c{number}")),
            Statement::IfOdd(a, then, other) => {
                let is_odd = self.is_odd(*a);
                self.line(&format!("scf.if {is_odd} {{"));
                self.statements(then);
                self.line(if other.is_empty() { "" } else { "} else {" });
                self.statements(other);
            }
            Statement::For(count, body) => {
                self.1 += 1;
                self.line(&format!("scf.for %i{} = %c0 to %c{count} step %c1 : i64 {{", self.1));
                self.statements(body);
            }
            Statement::While(a, body) => {
                self.line("scf.while : () -> () {");
                let is_odd = self.is_odd(*a);
                self.line(&format!("scf.condition({is_odd})\n}} do {{"));
                let value = self.load(*a);
                let half = self.define(&format!("arith.shrui {value}, %c1 : i64"));
                self.statements(body);
                self.store(*a, &half);
                self.line("scf.yield");
            }
        }
        self.line("}");
    }
}

/// The variables, and after them the fuel, are the elements of one array.
fn text_of(nodes: &[Node]) -> String {
    let mut text = Text::default();
    text.line("func.func @f(%x: i64) -> i64 {");
    (0..9).chain([FUEL]).for_each(|n| text.line(&format!("%c{n} = arith.constant {n} : i64")));
    text.line("%all = llvm.alloca %c8 x i64 : (i64) -> !llvm.ptr");
    for at in 0..=VARIABLES {
        text.line(&format!(
            "%p{at} = llvm.getelementptr %all[{at}] : (!llvm.ptr) -> !llvm.ptr, i64"
        ));
        text.store(at, &if at < VARIABLES { "%x".into() } else { format!("%c{FUEL}") });
    }
    text.line("cf.br ^b0");
    for (at, Node(statements, tested, [even, odd])) in nodes.iter().enumerate() {
        text.line(&format!("^b{at}:"));
        let fuel = text.load(VARIABLES);
        let is_spent = text.define(&format!("arith.cmpi eq, {fuel}, %c0 : i64"));
        text.line(&format!("cf.cond_br {is_spent}, ^b{BLOCKS}, ^body{at}\n^body{at}:"));
        let less = text.define(&format!("arith.subi {fuel}, %c1 : i64"));
        text.store(VARIABLES, &less);
        text.statements(statements);
        let is_odd = text.is_odd(*tested);
        text.line(&format!("cf.cond_br {is_odd}, ^b{odd}, ^b{even}"));
    }
    text.line(&format!("^b{BLOCKS}:"));
    let (first, second) = (text.load(0), text.load(1));
    let both = text.define(&format!("arith.xori {first}, {second} : i64"));
    text.line(&format!("return {both} : i64\n}}"));
    text.0
}

#[test]
fn promoted_variables_keep_their_values() {
    const LATER: [&str; 6] = [
        "remove-dead-values",
        "int-range-optimizations",
        "sccp",
        "control-flow-sink",
        "loop-invariant-code-motion,cse",
        "canonicalize{region-simplify=aggressive test-convergence}",
    ];
    for seed in 0..30 {
        let random = &mut Random(fastrand::Rng::with_seed(seed));
        let mut node = |_| {
            let next = [(); 2].map(|()| random.below(BLOCKS + 1));
            Node(random.statements(2), random.below(VARIABLES), next)
        };
        let nodes: Vec<Node> = (0..BLOCKS).map(&mut node).collect();
        let text = text_of(&nodes);
        let mut module = parse(&text);
        let first = ["sroa,mem2reg", "sroa,convert-scf-to-cf,mem2reg"][seed as usize % 2];
        let later = LATER.iter().cycle().skip(seed as usize / 2).take(3);
        for passes in [&first].into_iter().chain(later) {
            apply(passes, &mut module);
            assert!(ops(&module, "llvm.alloca").is_empty(), "{text}");
            for argument in [2, 7] {
                let mut interpreter = Interpreter::new(&module.ir, module.root);
                let results = interpreter.call("f", [Val::from(Int::new(64, argument))]).unwrap();
                let wanted = answer(&nodes, argument);
                assert_eq!(results[0].as_i64(), Some(wanted), "after {passes}:\n{text}");
            }
        }
    }
}
