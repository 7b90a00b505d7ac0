//! Generates the modules that are timed: the same text on every run.

use std::fmt::Write;

const BINARY_OPS: [&str; 6] = ["addi", "subi", "muli", "andi", "ori", "xori"];
const LLVM_BINARY_OPS: [&str; 6] = ["add", "sub", "mul", "and", "or", "xor"];

/// What a module is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    /// `func`, `arith`, `scf` and `cf`.
    Arith,
    /// The same, with the benchmark's own dialect in the place of `arith`.
    Tally,
    /// The same as `Arith`, with a different attribute on each binary op. That is the worst case,
    /// since xrcf does part of its work only once for ops that are alike.
    Unlike,
    /// The llvm dialect, with loads and stores.
    Llvm,
}

/// Operands come from this many of the latest values, as in real code.
const WINDOW: usize = 12;

/// A module of `functions` functions with about `ops` ops each.
pub fn generate(flavor: Flavor, functions: usize, ops: usize) -> String {
    let mut generator = Generator {
        flavor,
        text: String::new(),
        random: fastrand::Rng::with_seed(1),
        ops: 0,
        values: Vec::new(),
    };
    for index in 0..functions {
        generator.function(index, ops);
    }
    generator.text
}

struct Generator {
    flavor: Flavor,
    text: String,
    random: fastrand::Rng,
    /// How many ops the present function has; also the source of fresh names.
    ops: usize,
    /// The values of type `i64` in scope.
    values: Vec<String>,
}

impl Generator {
    /// The dialect of what `usual` is for.
    fn dialect(&self, usual: &'static str) -> &'static str {
        match (self.flavor, usual) {
            (Flavor::Llvm, _) => "llvm",
            (Flavor::Tally, "arith") => "tally",
            _ => usual,
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.usize(..bound)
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
        let func = self.dialect("func");
        writeln!(self.text, "{func}.func @f{index}(%a: i64, %b: i64) -> i64 {{").unwrap();
        (self.ops, self.values) = (0, vec!["%a".into(), "%b".into()]);
        while self.ops < ops {
            let value = match self.below(40) {
                0 | 3..8 if self.flavor == Flavor::Llvm => self.memory_access(),
                0 => self.conditional(),
                1 => self.branch(),
                2 if index > 0 => {
                    let (callee, lhs, rhs) = (self.below(index), self.latest(), self.recent());
                    self.define(&format!(
                        "{func}.call @f{callee}({lhs}, {rhs}) : (i64, i64) -> i64"
                    ))
                }
                _ => self.arithmetic(),
            };
            self.values.push(value);
        }
        self.line(&format!("{func}.return {} : i64\n}}", self.latest()));
    }

    /// Always uses the latest value, so that little of the function is dead.
    fn arithmetic(&mut self) -> String {
        let (dialect, lhs) = (self.dialect("arith"), self.latest());
        let rhs = if self.below(5) == 0 { self.constant() } else { self.recent() };
        let rhs = if rhs == lhs { "%a".into() } else { rhs };
        let names = if self.flavor == Flavor::Llvm { LLVM_BINARY_OPS } else { BINARY_OPS };
        let op = names[self.below(names.len())];
        let attributes = match self.flavor {
            Flavor::Unlike => format!(" {{id = {}}}", self.text.len()),
            _ => String::new(),
        };
        self.define(&format!("{dialect}.{op} {lhs}, {rhs}{attributes} : i64"))
    }

    fn constant(&mut self) -> String {
        let value = self.below(1000) + 1;
        self.define(&match self.dialect("arith") {
            "llvm" => format!("llvm.mlir.constant({value} : i64) : i64"),
            dialect => format!("{dialect}.constant {value} : i64"),
        })
    }

    fn condition(&mut self) -> String {
        let lhs = self.latest();
        self.define(&match self.dialect("arith") {
            "llvm" => format!("llvm.icmp \"slt\" {lhs}, %b : i64"),
            dialect => format!("{dialect}.cmpi slt, {lhs}, %b : i64"),
        })
    }

    fn memory_access(&mut self) -> String {
        let (latest, recent, index) = (self.latest(), self.recent(), self.below(32));
        let base = self.define(&format!("llvm.inttoptr {recent} : i64 to !llvm.ptr"));
        let field = self.define(&format!(
            "llvm.getelementptr inbounds {base}[{index}] : (!llvm.ptr) -> !llvm.ptr, i64"
        ));
        self.line(&format!("llvm.store {latest}, {base} {{alignment = 8 : i64}} : i64, !llvm.ptr"));
        self.define(&format!("llvm.load {field} {{alignment = 8 : i64}} : !llvm.ptr -> i64"))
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
        let cf = self.dialect("cf");
        self.line(&format!(
            "{cf}.cond_br {condition}, ^then{id}, ^join{id}({latest} : i64)\n^then{id}:"
        ));
        let value = self.arithmetic();
        self.line(&format!("{cf}.br ^join{id}({value} : i64)\n^join{id}(%joined{id}: i64):"));
        format!("%joined{id}")
    }
}
