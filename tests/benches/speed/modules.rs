//! Generates the modules that are timed: the same text on every run.

use std::fmt::Write;

const BINARY_OPS: [&str; 6] = ["addi", "subi", "muli", "andi", "ori", "xori"];

/// Operands come from this many of the latest values, as in real code.
const WINDOW: usize = 12;

/// A module of `functions` functions with about `ops` ops each, whose arithmetic is in `dialect`.
pub fn generate(dialect: &str, functions: usize, ops: usize) -> String {
    let mut generator =
        Generator { dialect, text: String::new(), random: 1, ops: 0, values: Vec::new() };
    for index in 0..functions {
        generator.function(index, ops);
    }
    generator.text
}

struct Generator<'a> {
    dialect: &'a str,
    text: String,
    random: u64,
    /// How many ops the present function has; also the source of fresh names.
    ops: usize,
    /// The values of type `i64` in scope.
    values: Vec<String>,
}

impl Generator<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) as usize % bound
    }

    fn recent(&mut self) -> String {
        let back = self.below(WINDOW.min(self.values.len()));
        self.values[self.values.len() - 1 - back].clone()
    }

    fn latest(&self) -> String {
        self.values[self.values.len() - 1].clone()
    }

    fn line(&mut self, op: &str) {
        self.ops += 1;
        writeln!(self.text, "  {op}").unwrap();
    }

    fn define(&mut self, op: &str) -> String {
        let name = format!("%v{}", self.ops);
        self.line(&format!("{name} = {op}"));
        name
    }

    fn function(&mut self, index: usize, ops: usize) {
        writeln!(self.text, "func.func @f{index}(%a: i64, %b: i64) -> i64 {{").unwrap();
        (self.ops, self.values) = (0, vec!["%a".into(), "%b".into()]);
        while self.ops < ops {
            let value = match self.below(40) {
                0 => self.conditional(),
                1 => self.branch(),
                2 if index > 0 => {
                    let (callee, lhs, rhs) = (self.below(index), self.latest(), self.recent());
                    self.define(&format!("func.call @f{callee}({lhs}, {rhs}) : (i64, i64) -> i64"))
                }
                _ => self.arithmetic(),
            };
            self.values.push(value);
        }
        self.line(&format!("return {} : i64\n}}", self.latest()));
    }

    /// Always uses the latest value, so that little of the function is dead.
    fn arithmetic(&mut self) -> String {
        let (dialect, lhs) = (self.dialect, self.latest());
        let rhs = if self.below(5) == 0 {
            let value = self.below(1000) + 1;
            self.define(&format!("{dialect}.constant {value} : i64"))
        } else {
            self.recent()
        };
        let rhs = if rhs == lhs { "%a".into() } else { rhs };
        let op = BINARY_OPS[self.below(BINARY_OPS.len())];
        self.define(&format!("{dialect}.{op} {lhs}, {rhs} : i64"))
    }

    fn condition(&mut self) -> String {
        let (dialect, lhs) = (self.dialect, self.latest());
        self.define(&format!("{dialect}.cmpi slt, {lhs}, %b : i64"))
    }

    fn conditional(&mut self) -> String {
        let condition = self.condition();
        let result = self.define(&format!("scf.if {condition} -> i64 {{"));
        for end in ["} else {", "}"] {
            let value = self.arithmetic();
            self.line(&format!("scf.yield {value} : i64\n  {end}"));
        }
        result
    }

    fn branch(&mut self) -> String {
        let (condition, id, latest) = (self.condition(), self.ops, self.latest());
        self.line(&format!(
            "cf.cond_br {condition}, ^then{id}, ^join{id}({latest} : i64)\n^then{id}:"
        ));
        let value = self.arithmetic();
        self.line(&format!("cf.br ^join{id}({value} : i64)\n^join{id}(%joined{id}: i64):"));
        format!("%joined{id}")
    }
}
