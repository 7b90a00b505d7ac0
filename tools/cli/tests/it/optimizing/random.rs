//! Writes programs of random structured ops, which print a hash of the bits of each result.

use std::fmt::Write;

use fastrand::Rng;

/// A program has this many cases, each a function.
pub const CASES: usize = 6;

struct Case<'a> {
    rng: &'a mut Rng,
    element: &'static str,
    sizes: Vec<i64>,
    /// Whether the function is not told the sizes of its arguments.
    is_dynamic: bool,
    /// The arguments of the function: each its type there, its own type, and its elements.
    arguments: Vec<[String; 3]>,
    body: String,
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn map(rank: usize, results: impl IntoIterator<Item = String>) -> String {
    format!("affine_map<({}) -> ({})>", list((0..rank).map(|dim| format!("d{dim}"))), list(results))
}

fn plain(dims: &[usize]) -> Vec<String> {
    dims.iter().map(|dim| format!("d{dim}")).collect()
}

impl Case<'_> {
    fn is_float(&self) -> bool {
        self.element.starts_with('f')
    }

    fn ty(&self, shape: &[i64], is_dynamic: bool) -> String {
        let size = |size: &i64| if is_dynamic { "?x".to_owned() } else { format!("{size}x") };
        format!("tensor<{}{}>", shape.iter().map(size).collect::<String>(), self.element)
    }

    fn shape(&self, dims: &[usize]) -> Vec<i64> {
        dims.iter().map(|&dim| self.sizes[dim]).collect()
    }

    /// A tensor of random numbers, as a constant or as an argument: its name and type. The floats
    /// use all their bits, so a sum in another order is another number.
    fn tensor(&mut self, shape: &[i64], may_be_constant: bool) -> (String, String) {
        let mut elements = String::from("dense<\"0x");
        for _ in 0..shape.iter().product() {
            let bytes = match self.element {
                "f32" => (self.rng.f32() * 4.0 - 2.0).to_le_bytes().to_vec(),
                "f64" => (self.rng.f64() * 4.0 - 2.0).to_le_bytes().to_vec(),
                "i32" => self.rng.i32(..).to_le_bytes().to_vec(),
                _ => vec![self.rng.u8(..)],
            };
            bytes.iter().for_each(|byte| write!(elements, "{byte:02X}").unwrap());
        }
        let (elements, own) = (elements + "\">", self.ty(shape, false));
        if may_be_constant && self.rng.bool() {
            let name = format!("%constant{}", self.body.len());
            writeln!(self.body, "{name} = arith.constant {elements} : {own}").unwrap();
            return (name, own);
        }
        let ty = self.ty(shape, self.is_dynamic);
        self.arguments.push([ty.clone(), own, elements]);
        (format!("%argument{}", self.arguments.len() - 1), ty)
    }

    /// Some of the loops, in any order.
    fn some_dims(&mut self, among: usize) -> Vec<usize> {
        let mut dims: Vec<_> = (0..among).filter(|_| self.rng.u8(..3) > 0).collect();
        if self.rng.u8(..3) == 0 {
            self.rng.shuffle(&mut dims);
        }
        dims
    }

    /// An index that goes along `dim`, and the size that it needs.
    fn index(&mut self, dim: usize) -> (String, i64) {
        let other = self.rng.usize(..self.sizes.len());
        let (size, other_size) = (self.sizes[dim], self.sizes[other]);
        match self.rng.u8(..14) {
            0 => (format!("d{dim} + d{other}"), size + other_size - 1),
            1 => (format!("d{dim} * 2 + d{other} + 1"), 2 * size + other_size - 1),
            2 => (format!("d{dim} floordiv 3"), (size + 2) / 3),
            3 => (format!("(d{dim} + 1) mod 5"), 5),
            4 => (format!("{} - d{dim}", size - 1), size),
            _ => (format!("d{dim}"), size),
        }
    }

    fn arithmetic(&mut self, name: &str, lhs: &str, rhs: &str) -> String {
        let ops = match self.is_float() {
            true => ["addf", "addf", "mulf", "subf", "maximumf"],
            false => ["addi", "addi", "muli", "xori", "minsi"],
        };
        format!("{name} = arith.{} {lhs}, {rhs} : {}\n", ops[self.rng.usize(..5)], self.element)
    }

    /// Writes a `linalg.generic` that combines its inputs, and perhaps an index and its init.
    fn generic(
        &mut self,
        name: &str,
        operands: &[((String, String), String)],
        iterators: &[&str],
        uses_init: bool,
    ) {
        let (element, (init, inputs)) = (self.element, operands.split_last().unwrap());
        let mut terms: Vec<_> = (0..inputs.len()).map(|input| format!("%x{input}")).collect();
        let mut payload = String::new();
        if !iterators.is_empty() && self.rng.u8(..4) == 0 {
            let cast = if self.is_float() { "sitofp" } else { "trunci" };
            payload = format!(
                "%i = linalg.index {} : index\n%wide = arith.index_cast %i : index to i64
                 %place = arith.{cast} %wide : i64 to {element}\n",
                self.rng.usize(..iterators.len())
            );
            terms.push("%place".to_owned());
        }
        terms.extend(uses_init.then(|| format!("%x{}", inputs.len())));
        let mut last = terms[0].clone();
        for (step, term) in terms[1..].iter().enumerate() {
            payload += &self.arithmetic(&format!("%y{step}"), term, &last);
            last = format!("%y{step}");
        }
        writeln!(
            self.body,
            "{name} = linalg.generic {{indexing_maps = [{}], iterator_types = {iterators:?}}}
               ins({} : {}) outs({} : {result}) {{\n^bb0({}):\n{payload}linalg.yield {last} : {element}
             }} -> {result}",
            list(operands.iter().map(|operand| &operand.1)),
            list(inputs.iter().map(|input| &input.0.0)),
            list(inputs.iter().map(|input| &input.0.1)),
            init.0.0,
            list((0..operands.len()).map(|operand| format!("%x{operand}: {element}"))),
            result = init.0.1,
        )
        .unwrap();
    }

    /// An elementwise op on `value`, with a broadcast operand and perhaps a transposed result.
    fn elementwise(&mut self, name: &str, value: (String, String), shape: &mut Vec<i64>) -> String {
        let all: Vec<_> = (0..shape.len()).collect();
        let (some, mut order) = (self.some_dims(shape.len()), all.clone());
        if self.rng.u8(..3) == 0 {
            self.rng.shuffle(&mut order);
        }
        let sizes = |dims: &[usize]| dims.iter().map(|&dim| shape[dim]).collect::<Vec<_>>();
        let (other, init) = (self.tensor(&sizes(&some), true), self.tensor(&sizes(&order), false));
        let ty = init.1.clone();
        let operands = [(value, &all), (other, &some), (init, &order)];
        let operands = operands.map(|(value, dims)| (value, map(all.len(), plain(dims))));
        self.generic(name, &operands, &vec!["parallel"; all.len()], false);
        *shape = sizes(&order);
        ty
    }

    /// Writes the ops, and returns the name, the type and the shape of the last result.
    fn ops(&mut self) -> (String, String, Vec<i64>) {
        let rank = self.sizes.len();
        let kept = self.some_dims(rank);
        let (mut operands, mut is_told) = (Vec::new(), kept.clone());
        for _ in 0..self.rng.usize(1..=2) {
            let dims = self.some_dims(rank);
            let (indices, mut shape): (Vec<_>, Vec<_>) =
                dims.iter().map(|&dim| self.index(dim)).unzip();
            is_told.extend(
                dims.iter().zip(&indices).filter(|it| *it.1 == format!("d{}", it.0)).map(|it| it.0),
            );
            let mut input = self.tensor(&shape, true);
            if shape.len() < 2 && self.rng.bool() {
                let name = format!("%before{}", operands.len());
                input = (name.clone(), self.elementwise(&name, input, &mut shape));
            }
            operands.push((input, map(rank, indices)));
        }
        for dim in (0..rank).filter(|dim| !is_told.contains(dim)) {
            operands.push((self.tensor(&[self.sizes[dim]], true), map(rank, plain(&[dim]))));
        }
        let mut shape = self.shape(&kept);
        let (mut init, ty) = self.tensor(&shape, false);
        if self.rng.bool() {
            let (one, element) = (if self.is_float() { "1.5" } else { "3" }, self.element);
            self.body += &format!("%start = arith.constant {one} : {element}\n");
            self.body += &format!(
                "%filled = linalg.fill ins(%start : {element}) outs({init} : {ty}) -> {ty}\n"
            );
            init = "%filled".to_owned();
        }
        operands.push(((init, ty.clone()), map(rank, plain(&kept))));
        let kind = |dim: usize| if kept.contains(&dim) { "parallel" } else { "reduction" };
        self.generic("%main", &operands, &(0..rank).map(kind).collect::<Vec<_>>(), true);
        let mut last = ("%main".to_owned(), ty);
        for step in 0..self.rng.usize(..3) {
            let name = format!("%after{step}");
            last = (name.clone(), self.elementwise(&name, last, &mut shape));
        }
        (last.0, last.1, shape)
    }
}

/// A function for one case, and the ops that call it and print the hash.
fn case(rng: &mut Rng, number: usize, elements: &[&'static str]) -> (String, String) {
    let (mut sizes, mut room) = (Vec::new(), 6000);
    for _ in 0..rng.usize(1..=4) {
        let size = [1, 2, 3, 7, 8, 16, 19, 33, rng.i64(1..80)][rng.usize(..9)].min(room);
        sizes.insert(rng.usize(..=sizes.len()), size);
        room /= size;
    }
    let (element, is_dynamic) = (elements[rng.usize(..elements.len())], rng.u8(..3) == 0);
    let mut case =
        Case { rng, element, sizes, is_dynamic, arguments: Vec::new(), body: String::new() };
    let (result, ty, shape) = case.ops();
    let parameters =
        list(case.arguments.iter().enumerate().map(|(at, it)| format!("%argument{at}: {}", it[0])));
    let function = format!(
        "func.func private @case{number}({parameters}) -> {ty} attributes {{no_inline}} {{
         {}return {result} : {ty}\n}}\n",
        case.body
    );

    let mut call = String::new();
    for (at, [ty, own, elements]) in case.arguments.iter().enumerate() {
        writeln!(call, "%given{at} = arith.constant {elements} : {own}").unwrap();
        writeln!(call, "%argument{at} = tensor.cast %given{at} : {own} to {ty}").unwrap();
    }
    let arguments = list((0..case.arguments.len()).map(|at| format!("%argument{at}")));
    let types = list(case.arguments.iter().map(|argument| &argument[0]));
    let (count, mut rest) = (shape.iter().product::<i64>(), "%n".to_owned());
    write!(
        call,
        "%result = func.call @case{number}({arguments}) : ({types}) -> {ty}
         %count = arith.constant {count} : index
         %hash = scf.for %n = %zero to %count step %one iter_args(%sofar = %factor) -> i64 {{\n"
    )
    .unwrap();
    for (dim, size) in shape.iter().enumerate() {
        writeln!(call, "%size{dim} = arith.constant {size} : index").unwrap();
        writeln!(call, "%at{dim} = arith.remui {rest}, %size{dim} : index").unwrap();
        writeln!(call, "%rest{dim} = arith.divui {rest}, %size{dim} : index").unwrap();
        rest = format!("%rest{dim}");
    }
    let (at, bits) =
        (list((0..shape.len()).map(|dim| format!("%at{dim}"))), element.replace('f', "i"));
    let widen = if bits == "i64" { "bitcast" } else { "extui" };
    // Which NaN an op gives is not defined.
    let number = match case.is_float() {
        true => format!("arith.maxnumf %element, %least_{element} : {element}"),
        false => format!("arith.andi %element, %element : {element}"),
    };
    write!(
        call,
        "%element = tensor.extract %result[{at}] : {ty}\n%number = {number}
         %bits = arith.bitcast %number : {element} to {bits}
         %wide = arith.{widen} %bits : {bits} to i64
         %scaled = arith.muli %sofar, %factor : i64
         %next = arith.addi %scaled, %wide : i64
         scf.yield %next : i64\n}}\nvector.print %hash : i64\n"
    )
    .unwrap();
    (function, format!("scf.execute_region {{\n{call}scf.yield\n}}\n"))
}

/// A program that prints a line for each case, whose numbers are of one of the types `elements`.
pub fn program(seed: u64, elements: &[&'static str]) -> String {
    let rng = &mut Rng::with_seed(seed);
    let (functions, calls): (String, String) = (0..CASES).map(|it| case(rng, it, elements)).unzip();
    format!(
        "{functions}func.func @main() -> i32 {{
         %zero = arith.constant 0 : index\n%one = arith.constant 1 : index
         %least_f32 = arith.constant 0xFF800000 : f32
         %least_f64 = arith.constant 0xFFF0000000000000 : f64
         %factor = arith.constant 1000003 : i64
         {calls}%status = arith.constant 0 : i32\nreturn %status : i32\n}}\n"
    )
}
