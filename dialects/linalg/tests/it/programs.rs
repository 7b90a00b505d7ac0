//! Writes random programs on tensors, in which many values compete for few buffers.

use std::fmt::Write;

const T: &str = "tensor<4xi64>";
const HALF: &str = "tensor<2xi64>";

pub struct Writer {
    random: fastrand::Rng,
    text: String,
    names: usize,
    /// The tensors and the indices below 3 that can be used here.
    tensors: Vec<String>,
    indices: Vec<String>,
    functions: usize,
    has_forall: bool,
}

/// A module whose `@main` prints some tensors.
pub fn program(seed: u64, has_forall: bool) -> String {
    let text = "func.func private @printI64(i64)\nfunc.func private @printNewline()\n".to_owned();
    let random = fastrand::Rng::with_seed(seed);
    let mut writer = Writer {
        random,
        text,
        names: 0,
        tensors: vec![],
        indices: vec![],
        functions: 0,
        has_forall,
    };
    for _ in 0..2 {
        let (visibility, number) = (writer.pick(&["private", "private", ""]), writer.functions);
        writer
            .line(&format!("func.func {visibility} @f{number}(%p: {T}, %q: {T}) -> ({T}, {T}) {{"));
        writer.prologue(&["%p", "%q"]);
        writer.block("func.return", 2, 1);
        writer.line("}");
        writer.functions += 1;
    }
    writer.line("func.func @main() {");
    writer.prologue(&[]);
    (0..8).for_each(|_| writer.statement(2));
    (0..3).for_each(|_| writer.print());
    writer.line("func.return\n}");
    writer.text
}

impl Writer {
    fn line(&mut self, line: &str) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.usize(..choices.len())]
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn value(&mut self, op: &str) -> String {
        let name = self.name();
        self.line(&format!("{name} = {op}"));
        name
    }

    /// Mostly a recent one, so that chains form.
    fn tensor(&mut self) -> String {
        let back =
            self.random.usize(..self.tensors.len()).min(self.random.usize(..self.tensors.len()));
        self.tensors[self.tensors.len() - 1 - back].clone()
    }

    fn index(&mut self) -> String {
        self.indices[self.random.usize(..self.indices.len())].clone()
    }

    fn element(&mut self) -> String {
        let (tensor, index, number) = (self.tensor(), self.index(), self.random.i64(1..100));
        let element = self.value(&format!("tensor.extract {tensor}[{index}] : {T}"));
        let number = self.value(&format!("arith.constant {number} : i64"));
        self.value(&format!("arith.addi {element}, {number} : i64"))
    }

    fn condition(&mut self) -> String {
        let element = self.element();
        self.value(&format!("arith.trunci {element} : i64 to i1"))
    }

    fn prologue(&mut self, arguments: &[&str]) {
        self.indices =
            (0..3).map(|it| self.value(&format!("arith.constant {it} : index"))).collect();
        self.line(&format!("%empty = tensor.empty() : {T}"));
        self.tensors = vec![self.value(&format!("arith.constant dense<[1, 2, 3, 5]> : {T}"))];
        self.tensors.extend(arguments.iter().map(|it| it.to_string()));
    }

    fn print(&mut self) {
        let tensor = self.tensor();
        for position in 0..4 {
            let index = self.value(&format!("arith.constant {position} : index"));
            let element = self.value(&format!("tensor.extract {tensor}[{index}] : {T}"));
            self.line(&format!(
                "func.call @printI64({element}) : (i64) -> ()\nfunc.call @printNewline() : () -> ()"
            ));
        }
    }

    /// Some statements, and a terminator with `count` tensors.
    fn block(&mut self, terminator: &str, count: usize, depth: usize) {
        (0..self.random.usize(..4)).for_each(|_| self.statement(depth));
        let values: Vec<String> = (0..count).map(|_| self.tensor()).collect();
        self.line(&format!("{terminator} {} : {}", values.join(", "), vec![T; count].join(", ")));
    }

    fn scope(&mut self, tensors: &[String], indices: &[String], write: impl FnOnce(&mut Self)) {
        let outside = (self.tensors.len(), self.indices.len());
        self.tensors.extend_from_slice(tensors);
        self.indices.extend_from_slice(indices);
        write(self);
        self.tensors.truncate(outside.0);
        self.indices.truncate(outside.1);
    }

    /// Mixes `input` into `init`. The first `last + 1` elements may be read backwards.
    fn generic(
        &mut self,
        input: &str,
        init: &str,
        ty: &str,
        last: usize,
        reads_init: bool,
    ) -> String {
        let index = if self.random.bool() { "i".to_owned() } else { format!("{last} - i") };
        let (x, y, z) = (self.name(), self.name(), self.name());
        let other = if reads_init { &y } else { &x };
        self.value(&format!(
            "linalg.generic {{indexing_maps = [affine_map<(i) -> ({index})>, affine_map<(i) -> (i)>],
             iterator_types = [\"parallel\"]}} ins({input} : {ty}) outs({init} : {ty}) {{
             ^bb0({x}: i64, {y}: i64): {z} = arith.addi {x}, {other} : i64 linalg.yield {z} : i64 }} -> {ty}"
        ))
    }

    /// A changed half of `whole`.
    fn tile(&mut self, whole: &str, offset: &str) -> String {
        let (other, other_offset, reads) = (self.tensor(), self.index(), self.random.bool());
        let input = self.value(&format!(
            "tensor.extract_slice {other}[{other_offset}] [2] [1] : {T} to {HALF}"
        ));
        let part =
            self.value(&format!("tensor.extract_slice {whole}[{offset}] [2] [1] : {T} to {HALF}"));
        if self.random.u8(..4) == 0 { part } else { self.generic(&input, &part, HALF, 1, reads) }
    }

    fn statement(&mut self, depth: usize) {
        let (a, b, index) = (self.tensor(), self.tensor(), self.index());
        let space = if self.random.bool() { "%empty" } else { &b };
        let result = match self.random.usize(..if depth == 0 { 11 } else { 17 }) {
            0 => {
                let element = self.element();
                self.value(&format!("linalg.fill ins({element} : i64) outs({space} : {T}) -> {T}"))
            }
            1 | 2 => {
                let element = self.element();
                self.value(&format!("tensor.insert {element} into {a}[{index}] : {T}"))
            }
            3 => self.generic(&a, space, T, 3, false),
            4 => self.generic(&a, &b, T, 3, true),
            5 | 6 => {
                let part = self.tile(&a, &index);
                let (dest, offset) =
                    if self.random.u8(..3) == 0 { (b, self.index()) } else { (a, index) };
                self.value(&format!(
                    "tensor.insert_slice {part} into {dest}[{offset}] [2] [1] : {HALF} into {T}"
                ))
            }
            7 => {
                let both = self
                    .value(&format!("tensor.concat dim(0) {a}, {b} : ({T}, {T}) -> tensor<8xi64>"));
                self.value(&format!(
                    "tensor.extract_slice {both}[1] [4] [2] : tensor<8xi64> to {T}"
                ))
            }
            8 => {
                let condition = self.condition();
                self.value(&format!("arith.select {condition}, {a}, {b} : {T}"))
            }
            9 if self.functions > 0 => {
                let callee = self.random.usize(..self.functions);
                return self.results(
                    2,
                    &format!("func.call @f{callee}({a}, {b}) : ({T}, {T}) -> ({T}, {T})"),
                    |_| (),
                );
            }
            9 => self.value(&format!("arith.subi {a}, {b} : {T}")),
            10 => return self.print(),
            11 | 12 => {
                let condition = self.condition();
                return self.results(2, &format!("scf.if {condition} -> ({T}, {T}) {{"), |this| {
                    for end in ["} else {", "}"] {
                        this.scope(&[], &[], |this| this.block("scf.yield", 2, depth - 1));
                        this.line(end);
                    }
                });
            }
            13 if self.has_forall => return self.forall(&a),
            14 => return self.while_loop(&a, &b, depth),
            _ => return self.for_loop(depth),
        };
        self.tensors.push(result);
    }

    fn results(&mut self, count: usize, header: &str, rest: impl FnOnce(&mut Self)) {
        let names: Vec<String> = (0..count).map(|_| self.name()).collect();
        self.line(&format!("{} = {header}", names.join(", ")));
        rest(self);
        self.tensors.extend(names);
    }

    fn for_loop(&mut self, depth: usize) {
        let count = self.random.usize(1..4);
        let (counter, carried): (_, Vec<String>) =
            (self.name(), (0..count).map(|_| self.name()).collect());
        let inits: Vec<String> =
            carried.iter().map(|name| format!("{name} = {}", self.tensor())).collect();
        let (rounds, one, types) =
            (self.pick(&["0", "2", "3", "3"]), self.indices[1].clone(), vec![T; count].join(", "));
        let (zero, end) =
            (self.indices[0].clone(), self.value(&format!("arith.constant {rounds} : index")));
        let header = format!(
            "scf.for {counter} = {zero} to {end} step {one} iter_args({}) -> ({types}) {{",
            inits.join(", ")
        );
        self.results(count, &header, |this| {
            this.scope(&carried, &[counter], |this| this.block("scf.yield", count, depth - 1));
            this.line("}");
        });
    }

    fn while_loop(&mut self, a: &str, b: &str, depth: usize) {
        let ([n, x, y, m, z, w, left], [zero, one, two]) =
            ([(); 7].map(|()| self.name()), [0, 1, 2].map(|it| self.indices[it].clone()));
        let types = format!("index, {T}, {T}");
        let results = [self.name(), self.name()];
        self.line(&format!(
            "{left}, {} = scf.while ({n} = {two}, {x} = {a}, {y} = {b}) : ({types}) -> ({types}) {{",
            results.join(", ")
        ));
        let more = self.value(&format!("arith.cmpi ne, {n}, {zero} : index"));
        self.scope(&[x, y], &[], |this| {
            this.statement(0);
            let (first, second) = (this.tensor(), this.tensor());
            this.line(&format!("scf.condition({more}) {n}, {first}, {second} : {types}"));
        });
        self.line(&format!("}} do {{ ^bb0({m}: index, {z}: {T}, {w}: {T}):"));
        let fewer = self.value(&format!("arith.subi {m}, {one} : index"));
        self.scope(&[z, w], &[m], |this| {
            this.statement(depth - 1);
            let (first, second) = (this.tensor(), this.tensor());
            this.line(&format!("scf.yield {fewer}, {first}, {second} : {types} }}"));
        });
        self.tensors.extend(results);
    }

    fn forall(&mut self, init: &str) {
        let (counter, shared) = (self.name(), self.name());
        let header = format!(
            "scf.forall ({counter}) = (0) to (4) step (2) shared_outs({shared} = {init}) -> ({T}) {{"
        );
        self.results(1, &header, |this| {
            let part = this.tile(&shared, &counter);
            this.line(&format!(
                "scf.forall.in_parallel {{
                   tensor.parallel_insert_slice {part} into {shared}[{counter}] [2] [1] : {HALF} into {T} }} }}"
            ));
        });
    }
}
