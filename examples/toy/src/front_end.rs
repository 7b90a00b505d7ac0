//! Builds IR while it reads. A struct is the list of its arrays, so no op knows of structs.

use std::collections::HashMap;
use std::ops::Range;

use xrcf_core::Parsed;
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::diagnostic::SourceFile;
use xrcf_core::prelude::*;
use xrcf_core::types::TensorType;
use xrcf_func::{FuncOp, ReturnOp};

use crate::dialect::*;

const DEEPEST_NESTING: usize = 100;

/// For a variable and each member inside it, what follows its name, and which of its arrays those are.
type Members = Vec<(String, Range<usize>)>;

/// Reads a Toy program.
pub fn read(cx: &Context, file: &SourceFile<'_>) -> Result<Parsed> {
    let not_text = |error: std::str::Utf8Error| {
        file.error(cx, error.valid_up_to()..error.valid_up_to(), "this is not UTF-8")
    };
    let (text, mut ir) = (str::from_utf8(file.text()).map_err(not_text)?, Ir::new(cx));
    let module = ModuleOp::new(&mut ir);
    let (top, (structs, functions, variables)) = (module.body_block(&ir), Default::default());
    let mut r = Reader {
        b: Builder::at_end(&mut ir, top),
        file,
        text,
        next: 0..0,
        structs,
        functions,
        variables,
        depth: 0,
    };
    r.take();
    while !r.next.is_empty() {
        r.b.set_point(InsertPoint::End(top));
        if r.eat("struct") { r.structure() } else { r.function() }?;
    }
    drop(r);
    Ok(Parsed::new(ir, *module))
}

struct Reader<'a> {
    b: Builder<'a>,
    file: &'a SourceFile<'a>,
    text: &'a str,
    next: Range<usize>,
    structs: HashMap<&'a str, Members>,
    functions: HashMap<&'a str, FuncOp>,
    variables: HashMap<String, Vec<Value>>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn peek(&self) -> &'a str {
        &self.text[self.next.clone()]
    }

    fn take(&mut self) -> Range<usize> {
        let mut rest = self.text[self.next.end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n').trim_start();
        }
        let word =
            rest.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(rest.len());
        let at = self.text.len() - rest.len();
        std::mem::replace(&mut self.next, at..at + word.max(rest.ceil_char_boundary(1)))
    }

    fn eat(&mut self, text: &str) -> bool {
        (self.peek() == text).then(|| self.take()).is_some()
    }

    fn require(&self, holds: bool, at: &Range<usize>, message: &str) -> Result {
        if holds { Ok(()) } else { Err(self.file.error(&self.b, at.clone(), message)) }
    }

    fn expect(&mut self, text: &str) -> Result {
        let is_there = self.eat(text);
        self.require(is_there, &self.next, &format!("expected `{text}`"))
    }

    fn name(&mut self) -> Result<(&'a str, Range<usize>)> {
        self.require(self.peek().starts_with(char::is_alphabetic), &self.next, "expected a name")?;
        Ok((self.peek(), self.take()))
    }

    fn at(&mut self, word: &Range<usize>) -> &mut Builder<'a> {
        self.b.set_location(self.file.location(&self.b, word.start));
        &mut self.b
    }

    /// Reads items between commas, up to and with `close`.
    fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.depth += 1;
        self.require(self.depth < DEEPEST_NESTING, &self.next, "this is nested too deeply")?;
        let mut items = Vec::new();
        while self.peek() != close && (items.is_empty() || self.eat(",")) {
            items.push(item(self)?);
        }
        self.depth -= 1;
        self.expect(close).map(|()| items)
    }

    fn any_array(&self) -> Type {
        TensorType::unranked(Type::F64).intern(&self.b)
    }

    /// Reads `name`, `var name` or `Struct name`.
    fn declared(&mut self) -> Result<(&'a str, Range<usize>, Members)> {
        let members = self.structs.get(self.peek()).cloned();
        if members.is_some() || self.peek() == "var" {
            self.take();
        }
        self.name().map(|(name, at)| (name, at, members.unwrap_or(vec![(String::new(), 0..1)])))
    }

    fn structure(&mut self) -> Result {
        let ((name, at), mut all) = (self.name()?, vec![(String::new(), 0..0)]);
        self.expect("{")?;
        while !self.eat("}") {
            let ((member, _, inner), first) = (self.declared()?, all[0].1.end);
            all[0].1.end += inner[0].1.end;
            all.extend(
                inner.into_iter().map(|(path, it)| {
                    (format!(".{member}{path}"), first + it.start..first + it.end)
                }),
            );
            self.require(all.len() < 10_000, &at, "this struct is too large")?;
            self.expect(";")?;
        }
        let is_new = self.structs.insert(name, all).is_none();
        self.require(is_new, &at, "this name is taken")
    }

    fn bind(
        &mut self,
        (name, at, members): (&str, Range<usize>, Members),
        values: &[Value],
    ) -> Result {
        self.require(!self.variables.contains_key(name), &at, "this name is taken")?;
        self.require(values.len() == members[0].1.end, &at, "its value has another type")?;
        self.variables.extend(
            members
                .into_iter()
                .map(|(path, part)| (format!("{name}{path}"), values[part].to_vec())),
        );
        Ok(())
    }

    fn function(&mut self) -> Result {
        self.expect("def")?;
        let (name, at) = self.name()?;
        self.require(!self.functions.contains_key(name), &at, "this name is taken")?;
        let parameters = self.expect("(").and_then(|()| self.list(")", Self::declared))?;
        let inputs = vec![self.any_array(); parameters.iter().map(|it| it.2[0].1.end).sum()];
        let (ty, visibility) = (
            Type::function(&self.b, inputs.clone(), []),
            (name != "main").then_some(Visibility::Private),
        );
        let function = FuncOp::build()
            .sym_name(name)
            .function_type(ty)
            .sym_visibility(visibility)
            .insert(self.at(&at));
        let body = function.body(&self.b).add_entry_block(&mut self.b);
        self.b.set_point(InsertPoint::End(body));
        self.variables.clear();
        let mut arguments = body.arguments(&self.b).to_vec().into_iter();
        for parameter in parameters {
            let values: Vec<Value> = arguments.by_ref().take(parameter.2[0].1.end).collect();
            self.bind(parameter, &values)?;
        }
        self.expect("{")?;
        while !["}", "return"].contains(&self.peek()) {
            self.statement()?;
        }
        let (end, returns) = (self.next.clone(), self.eat("return"));
        let mut results =
            if returns && self.peek() != ";" { vec![self.array(0)?] } else { Vec::new() };
        self.require(
            name != "main" || results.len() + inputs.len() == 0,
            &at,
            "`main` takes and returns nothing",
        )?;
        if name == "main" {
            results.push(xrcf_arith::ConstantOp::int(self.at(&end), Type::I32, 0));
        }
        let ty = Type::function(&self.b, inputs, results.iter().map(|it| it.ty(&self.b)));
        function.set_function_type(&mut self.b, ty);
        ReturnOp::create(self.at(&end), results);
        self.functions.insert(name, function);
        if returns { self.expect(";") } else { Ok(()) }.and_then(|()| self.expect("}"))
    }

    fn statement(&mut self) -> Result {
        if self.peek() != "var" && !self.structs.contains_key(self.peek()) {
            return self.expression(0).and_then(|_| self.expect(";"));
        }
        let variable = self.declared()?;
        let size = |r: &mut Self| {
            let size = r.peek().parse::<u32>();
            r.require(size.is_ok(), &r.next, "expected a size")
                .map(|()| (r.take(), size.unwrap_or(0).into()).1)
        };
        let shape: Option<Vec<i64>> = self.eat("<").then(|| self.list(">", size)).transpose()?;
        self.expect("=")?;
        let values = match shape {
            Some(shape) => {
                let fields = (self.array(0)?, TensorType::new(shape, Type::F64).intern(&self.b));
                vec![ReshapeOp::create(self.at(&variable.1), fields)]
            }
            None => self.expression(0)?,
        };
        self.bind(variable, &values).and_then(|()| self.expect(";"))
    }

    fn only(&self, values: &[Value], at: &Range<usize>) -> Result<Value> {
        self.require(values.len() == 1, at, "expected one array here").map(|()| values[0])
    }

    fn array(&mut self, level: usize) -> Result<Value> {
        let (at, values) = (self.next.clone(), self.expression(level)?);
        self.only(&values, &at)
    }

    fn expression(&mut self, level: usize) -> Result<Vec<Value>> {
        let Some(operators) = [&["+", "-"][..], &["*"]].get(level).copied() else {
            return self.primary();
        };
        let (start, mut values) = (self.next.clone(), self.expression(level + 1)?);
        while operators.contains(&self.peek()) {
            let (operator, at) = (self.peek(), self.take());
            let fields = (self.only(&values, &start)?, self.any_array(), self.array(level + 1)?);
            values = vec![match operator {
                "+" => AddOp::create(self.at(&at), fields),
                "-" => SubOp::create(self.at(&at), fields),
                _ => MulOp::create(self.at(&at), fields),
            }];
        }
        Ok(values)
    }

    /// Reads a number or a list of lists, and returns its shape.
    fn literal(&mut self, numbers: &mut Vec<Attribute>) -> Result<Vec<i64>> {
        let (number, at) = (self.peek().parse::<f64>(), self.next.clone());
        if self.eat("[") {
            let rows = self.list("]", |r| r.literal(numbers))?;
            self.require(
                !rows.is_empty() && rows.iter().all(|it| *it == rows[0]),
                &at,
                "expected rows of one shape",
            )?;
            return Ok([&[rows.len() as i64], &rows[0][..]].concat());
        }
        self.require(number.is_ok(), &at, "expected a number")?;
        numbers.push(Attribute::float(&self.b, Type::F64, number.unwrap_or(0.0)));
        self.take();
        Ok(Vec::new())
    }

    fn primary(&mut self) -> Result<Vec<Value>> {
        let (at, mut numbers) = (self.next.clone(), Vec::new());
        if let Some((_, close)) = [("(", ")"), ("{", "}")].into_iter().find(|it| self.eat(it.0)) {
            return Ok(self.list(close, |r| r.expression(0))?.concat());
        }
        if !self.peek().starts_with(char::is_alphabetic) {
            let ty = TensorType::new(self.literal(&mut numbers)?, Type::F64).intern(&self.b);
            let elements = DenseElementsAttr::from_attrs(&self.b, ty, &numbers)
                .expect("a literal has its shape");
            let elements = elements.intern(&self.b);
            return Ok(vec![xrcf_arith::ConstantOp::create(self.at(&at), elements)]);
        }
        let (name, _) = self.name()?;
        if !self.eat("(") {
            let known = self.variables.get(name).cloned();
            return self
                .require(known.is_some(), &at, "this is not defined")
                .map(|()| known.unwrap_or_default());
        }
        let (arguments, any) = (self.list(")", |r| r.expression(0))?.concat(), self.any_array());
        if let Some(function) = self.functions.get(name) {
            let results = vec![any; function.signature(&self.b).1.len()];
            return Ok(CallOp::create(self.at(&at), (name, arguments, results))
                .results(&self.b)
                .to_vec());
        }
        self.require(["print", "transpose"].contains(&name), &at, "this is not defined")?;
        let input = self.only(&arguments, &at)?;
        Ok(match name {
            "print" => (PrintOp::create(self.at(&at), input), Vec::new()).1,
            _ => vec![TransposeOp::create(self.at(&at), (input, any))],
        })
    }
}
