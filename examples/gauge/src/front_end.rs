//! Builds IR while it reads. Each op gets the location of its word, so that errors point there.

use xrcf_core::Parsed;
use xrcf_core::diagnostic::{SourceFile, did_you_mean};
use xrcf_core::parse::Scopes;
use xrcf_core::prelude::*;
use xrcf_func::{CallOp, FuncOp, ReturnOp};
use xrcf_scf::{ConditionOp, IfOp, WhileOp, YieldOp};

use crate::dialect::*;
use crate::reader::{Reader, Word};
use crate::variables::{GetOp, LetOp, SetOp};

const LEVELS: [&[&str]; 3] = [&["==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/"]];
const DEEPEST_NESTING: usize = 100;

pub fn read(cx: &Context, file: &SourceFile<'_>) -> Result<Parsed> {
    let mut ir = Ir::new(cx);
    let module = ModuleOp::new(&mut ir);
    let (top, (functions, variables)) = (module.body_block(&ir), Default::default());
    let (r, b) = (Reader::new(cx, file)?, Builder::at_end(&mut ir, top));
    let mut front = FrontEnd { r, b, functions, variables, depth: 0 };
    // All headers are read first, so that a call can come before its function.
    let mut headers = Vec::new();
    while !front.r.next.text.is_empty() {
        headers.push((front.header()?, front.r));
        front.r.skip_block();
    }
    for ((function, parameters), body) in headers {
        front.r = body;
        front.body(function, parameters)?;
    }
    drop(front);
    Ok(Parsed::new(ir, *module))
}

struct FrontEnd<'a> {
    r: Reader<'a>,
    b: Builder<'a>,
    functions: Scopes<&'a str, FuncOp>,
    /// The cell of each variable.
    variables: Scopes<&'a str, Value>,
    depth: usize,
}

impl<'a> FrontEnd<'a> {
    /// The builder, set to give new ops the location of `word`.
    fn at(&mut self, word: Word<'_>) -> &mut Builder<'a> {
        self.b.set_location(self.r.file.location(self.r.cx, word.at));
        &mut self.b
    }

    fn find<T: Copy>(&self, names: &Scopes<&'a str, T>, name: Word<'a>) -> Result<T> {
        names.get(&name.text).copied().ok_or_else(|| {
            let hint = did_you_mean("", name.text, names.visible().map(|(name, _)| name));
            self.r.error(name, &format!("`{}` is not defined{hint}", name.text))
        })
    }

    fn bind(&mut self, name: Word<'a>, value: Value) -> Result {
        let cell = LetOp::create(self.at(name), value);
        let defined = self.variables.define(name.text, cell);
        defined.map(drop).map_err(|_| self.r.error(name, "this name is taken"))
    }

    /// Keeps deep input from overflowing the stack.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(self.r.expected("less nesting"));
        }
        read(self).inspect(|_| self.depth -= 1)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.r.expect("(")?;
        let mut items = Vec::new();
        while self.r.next.text != ")" && (items.is_empty() || self.r.eat(",")) {
            items.push(item(self)?);
        }
        self.r.expect(")").map(|()| items)
    }

    fn header(&mut self) -> Result<(FuncOp, Vec<Word<'a>>)> {
        let name = self.r.expect("fn").and_then(|()| self.r.name("a name"))?;
        let parameters =
            self.list(|it| Ok((it.r.name("a name")?, it.r.expect(":").and_then(|()| it.r.ty())?)))?;
        let (names, inputs): (Vec<_>, Vec<_>) = parameters.into_iter().unzip();
        let result = self.r.eat("->").then(|| self.r.ty()).transpose()?;
        let ty = Type::function(self.r.cx, inputs, result);
        let op = FuncOp::build().sym_name(name.text).function_type(ty).insert(self.at(name));
        if name.text != "main" {
            op.set_visibility(&mut self.b, Visibility::Private);
        } else if result.is_some() || !names.is_empty() {
            return Err(self.r.error(name, "`main` has to take and return nothing"));
        }
        let defined = self.functions.define(name.text, op);
        defined.map(|_| (op, names)).map_err(|_| self.r.error(name, "this name is taken"))
    }

    fn body(&mut self, function: FuncOp, parameters: Vec<Word<'a>>) -> Result {
        let entry = function.body(&self.b).add_entry_block(&mut self.b);
        self.b.set_point(InsertPoint::End(entry));
        self.variables.enter();
        for (index, name) in parameters.into_iter().enumerate() {
            self.bind(name, entry.argument(&self.b, index))?;
        }
        self.block(entry)?;
        self.variables.leave();
        if entry.terminator(&self.b).is_none() {
            ReturnOp::build().at(function.location(&self.b)).insert(&mut self.b);
        }
        Ok(())
    }

    fn block(&mut self, block: Block) -> Result {
        self.r.expect("{")?;
        self.b.set_point(InsertPoint::End(block));
        self.variables.enter();
        while !self.r.eat("}") {
            self.nested(Self::statement)?;
        }
        self.variables.leave();
        Ok(())
    }

    fn statement(&mut self) -> Result {
        let word = self.r.next;
        if self.r.eat("if") {
            return self.branch(word);
        } else if self.r.eat("while") {
            return self.repeat(word);
        } else if self.r.eat("let") {
            let name = self.r.name("a name")?;
            let value = self.r.expect("=").and_then(|()| self.expression(0))?;
            self.bind(name, value)?;
        } else if self.r.eat("print") {
            PrintOp::build().value(self.expression(0)?).insert(self.at(word));
        } else if self.r.eat("return") {
            ReturnOp::build().values([self.expression(0)?]).insert(self.at(word));
        } else if self.r.name("a statement").map(|_| self.r.eat("="))? {
            let (cell, value) = (self.find(&self.variables, word)?, self.expression(0)?);
            let set = SetOp::build().value(value).cell(cell).try_insert(self.at(word));
            set.map_err(|_| self.r.error(word, "a variable cannot change its type"))?;
        } else {
            self.call(word)?;
        }
        self.r.expect(";")
    }

    fn branch(&mut self, word: Word<'a>) -> Result {
        let op = IfOp::build().condition(self.expression(0)?).insert(self.at(word));
        self.region(*op, op.then_region(&self.b))?;
        if self.r.eat("else") {
            self.region(*op, op.else_region(&self.b))?;
        }
        Ok(())
    }

    fn repeat(&mut self, word: Word<'a>) -> Result {
        let op = WhileOp::build().insert(self.at(word));
        let test = op.before(&self.b).entry(&self.b).expect("the builder adds this block");
        self.b.set_point(InsertPoint::End(test));
        ConditionOp::build().condition(self.expression(0)?).insert(self.at(word));
        self.region(*op, op.after(&self.b))
    }

    /// Reads a block into a region of `op`, and goes on after `op`.
    fn region(&mut self, op: Op, region: Region) -> Result {
        let block = region.entry(&self.b).unwrap_or_else(|| region.add_entry_block(&mut self.b));
        self.block(block)?;
        YieldOp::build().at(op.location(&self.b)).insert(&mut self.b);
        self.b.set_point(InsertPoint::After(op));
        Ok(())
    }

    fn expression(&mut self, level: usize) -> Result<Value> {
        let Some(operators) = LEVELS.get(level) else { return self.nested(Self::operand) };
        let mut lhs = self.expression(level + 1)?;
        while operators.contains(&self.r.next.text) {
            let (operator, rhs) = (self.r.take(), self.expression(level + 1)?);
            lhs = binary(self.at(operator), operator.text, lhs, rhs)?.result(&self.b, 0);
        }
        Ok(lhs)
    }

    fn operand(&mut self) -> Result<Value> {
        let word = self.r.next;
        if self.r.eat("(") {
            self.expression(0).and_then(|value| self.r.expect(")").map(|()| value))
        } else if self.r.eat("float") {
            let input = self.nested(Self::operand)?;
            Ok(FloatOp::create(self.at(word), input))
        } else if word.text.starts_with(|c: char| c.is_ascii_digit()) {
            self.number()
        } else if self.r.name("a value").map(|_| self.r.next.text == "(")? {
            let result = self.call(word)?.results(&self.b).first().copied();
            result.ok_or_else(|| self.r.error(word, "this function returns nothing"))
        } else {
            let cell = self.find(&self.variables, word)?;
            Ok(GetOp::create(self.at(word), cell))
        }
    }

    fn call(&mut self, name: Word<'a>) -> Result<CallOp> {
        let arguments = self.list(|front| front.expression(0))?;
        let results = self.find(&self.functions, name)?.signature(&self.b).1.to_vec();
        let call = CallOp::build().callee(name.text).arguments(arguments).results(results);
        Ok(call.insert(self.at(name)))
    }

    fn number(&mut self) -> Result<Value> {
        let (word, r) = (self.r.take(), self.r);
        let error = || r.error(word, "this is no number of 64 bits");
        let unit = (self.r.next.text == "[").then(|| self.r.ty()).transpose()?;
        let Some(ty) = unit.or(word.text.contains('.').then(|| Quantity::none(self.r.cx))) else {
            let value = word.text.parse().map_err(|_| error())?;
            return Ok(xrcf_arith::ConstantOp::int(self.at(word), Type::I64, value));
        };
        let value: f64 = word.text.parse().map_err(|_| error())?;
        Ok(ConstantOp::create(self.at(word), (value, ty)))
    }
}

fn binary(b: &mut Builder<'_>, operator: &str, lhs: Value, rhs: Value) -> Result<Op> {
    let compare = |relation, lhs, rhs| CompareOp::build().relation(relation).lhs(lhs).rhs(rhs);
    Ok(match operator {
        "+" => *AddOp::build().lhs(lhs).rhs(rhs).try_insert(b)?,
        "-" => *SubOp::build().lhs(lhs).rhs(rhs).try_insert(b)?,
        "*" => *MulOp::build().lhs(lhs).rhs(rhs).try_insert(b)?,
        "/" => *DivOp::build().lhs(lhs).rhs(rhs).try_insert(b)?,
        "==" => *compare(Relation::Equal, lhs, rhs).try_insert(b)?,
        "!=" => *compare(Relation::Unequal, lhs, rhs).try_insert(b)?,
        "<" => *compare(Relation::Less, lhs, rhs).try_insert(b)?,
        "<=" => *compare(Relation::AtMost, lhs, rhs).try_insert(b)?,
        ">" => *compare(Relation::Less, rhs, lhs).try_insert(b)?,
        _ => *compare(Relation::AtMost, rhs, lhs).try_insert(b)?,
    })
}
