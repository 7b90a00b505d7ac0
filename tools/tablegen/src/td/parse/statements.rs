//! Statements, and the bodies of classes and defs.

use std::rc::Rc;

use super::values::Mode;
use super::{Binding, Parser};
use crate::error::Result;
use crate::td::ast::{
    Application, Check, Def, Expr, ExprKind, Item, Let, NAME, Parameter, Slot, Statement, Template,
    Type,
};
use crate::td::lexer::Token;
use crate::td::sources::Pos;
use crate::td::symbols::Symbol;
use crate::td::{RecordId, Value};

impl Parser<'_> {
    /// Reads a statement, and runs it unless it is deferred; then it is added to `out`.
    pub(super) fn statement(&mut self, out: &mut Vec<Statement>) -> Result {
        let pos = self.pos;
        let Token::Keyword(keyword) = self.token else { return Err(self.expected("a statement")) };
        if !self.is_deferred {
            self.slots = 0;
            self.pending_defs.clear();
        } else if matches!(keyword, "class" | "multiclass" | "defset" | "deftype") {
            return Err(
                self.error(pos, format!("`{keyword}` cannot be in a loop, `if` or multiclass"))
            );
        }
        self.advance()?;
        let statement = match keyword {
            "class" => return self.class(),
            "multiclass" => return self.multiclass(),
            "defset" => return self.defset(),
            "deftype" => return self.deftype(),
            "let" => return self.let_in(out),
            "defvar" if !self.is_deferred => return self.constant(),
            "defvar" => self.defvar().map(|(slot, value)| Statement::Defvar(slot, value))?,
            "def" => self.def(pos)?,
            "defm" => self.defm(pos)?,
            "foreach" => self.scoped(Self::foreach)?,
            "if" => {
                let condition = self.value()?;
                self.expect("then")?;
                let then = self.deferred_block()?;
                let otherwise = if self.eat("else")? { self.deferred_block()? } else { Vec::new() };
                Statement::If(condition, then, otherwise)
            }
            "assert" | "dump" => Statement::Check(self.check(keyword)?),
            _ => return Err(self.error(pos, format!("expected a statement, found `{keyword}`"))),
        };
        if self.is_deferred {
            out.push(statement);
            return Ok(());
        }
        self.evaluator().run_top_level(&statement)
    }

    /// One statement, or several in braces.
    fn block(&mut self, out: &mut Vec<Statement>) -> Result {
        self.nested(|parser| {
            if !parser.eat("{")? {
                return parser.statement(out);
            }
            while !parser.eat("}")? {
                parser.statement(out)?;
            }
            Ok(())
        })
    }

    fn deferred_block(&mut self) -> Result<Vec<Statement>> {
        let (outer, mut body) = (std::mem::replace(&mut self.is_deferred, true), Vec::new());
        self.scoped(|parser| parser.block(&mut body))?;
        self.is_deferred = outer;
        Ok(body)
    }

    fn foreach(&mut self) -> Result<Statement> {
        let (pos, name) = (self.pos, self.name()?);
        self.expect("=")?;
        let values = self.loop_values()?;
        self.expect("in")?;
        let slot = self.new_slot();
        self.bind(pos, name, Binding::Local { slot, mentions_name: false })?;
        Ok(Statement::Foreach(slot, values, self.deferred_block()?))
    }

    fn let_in(&mut self, out: &mut Vec<Statement>) -> Result {
        let (outer, lets) = (self.lets.len(), self.list("in", Self::assignment)?);
        self.lets.extend(lets);
        self.scoped(|parser| parser.block(out))?;
        self.lets.truncate(outer);
        Ok(())
    }

    fn assignment(&mut self) -> Result<Rc<Let>> {
        let (pos, name) = (self.pos, self.name()?);
        let bits = match () {
            () if self.eat("{")? => Some(self.bit_ranges("}")?),
            () if self.eat("<")? => Some(self.bit_ranges(">")?),
            () => None,
        };
        self.expect("=")?;
        Ok(Rc::new(Let { pos, name, bits, value: self.value()? }))
    }

    fn check(&mut self, keyword: &str) -> Result<Check> {
        let first = self.value()?;
        let check = match keyword {
            "dump" => Check::Dump(first),
            _ => self.expect(",").and_then(|()| Ok(Check::Assert(first, self.value()?)))?,
        };
        self.expect(";").map(|()| check)
    }

    /// `name = value;`.
    fn definition(&mut self) -> Result<(Pos, Symbol, Expr)> {
        let (pos, name) = (self.pos, self.name()?);
        self.expect("=")?;
        let value = self.value()?;
        self.expect(";").map(|()| (pos, name, value))
    }

    fn defvar(&mut self) -> Result<(Slot, Expr)> {
        self.mentions_name = false;
        let ((pos, name, value), slot) = (self.definition()?, self.new_slot());
        self.bind(pos, name, Binding::Local { slot, mentions_name: self.mentions_name })?;
        Ok((slot, value))
    }

    fn constant(&mut self) -> Result {
        let (pos, name, value) = self.definition()?;
        let value = self.evaluator().constant(&value)?;
        match self.scopes.is_empty() {
            true => self.add_global(pos, name, value),
            false => self.bind(pos, name, Binding::Constant(value)),
        }
    }

    fn add_global(&mut self, pos: Pos, name: Symbol, value: Value) -> Result {
        if self.global(name).is_some() {
            return Err(self.defined_twice(pos, name));
        }
        self.globals.insert(name, value);
        Ok(())
    }

    fn deftype(&mut self) -> Result {
        let (pos, name) = (self.pos, self.name()?);
        self.expect("=")?;
        let ty = self.ty()?;
        if self.templates.classes.contains_key(&name)
            || self.type_aliases.insert(name, ty).is_some()
        {
            return Err(self.defined_twice(pos, name));
        }
        self.expect(";")
    }

    fn defset(&mut self) -> Result {
        let (type_pos, ty) = (self.pos, self.ty()?);
        if !matches!(*ty, Type::List(_)) {
            return Err(self.error(type_pos, "the type of a `defset` is a list"));
        }
        let (pos, name, first) = (self.pos, self.name()?, self.state.records.data.len());
        self.expect("=")?;
        self.block(&mut Vec::new())?;
        let defs = (first..self.state.records.data.len()).map(|index| RecordId(index as u32));
        let defs = defs.filter(|id| !self.state.records.record(*id).is_instance());
        let set = Value::list(defs.map(Value::Record).collect());
        let set = self.evaluator().convert(pos, set, &ty)?;
        self.add_global(pos, name, set)
    }

    /// The parameters of a class or multiclass, whose frame starts here.
    fn parameters(&mut self) -> Result<Vec<Parameter>> {
        let name = self.state.records.symbols.intern("NAME");
        self.scope().parameters.insert(name, NAME);
        self.slots = NAME + 1;
        if !self.eat("<")? {
            return Ok(Vec::new());
        }
        self.list(">", |parser| {
            let (ty, pos, name) = (parser.ty()?, parser.pos, parser.name()?);
            let default = if parser.eat("=")? { Some(parser.value()?) } else { None };
            let slot = parser.new_slot();
            match parser.scope().parameters.insert(name, slot) {
                Some(_) => Err(parser.defined_twice(pos, name)),
                None => Ok(Parameter { name, ty, default }),
            }
        })
    }

    fn class(&mut self) -> Result {
        let (pos, name) = (self.pos, self.name()?);
        // A class can be declared before it is defined, and its parameters can have it as a type.
        let declared = self.templates.classes.insert(name, Template::new(Vec::new()));
        if declared.is_some_and(|class| !class.body.is_empty() || !class.parameters.is_empty()) {
            return Err(self.defined_twice(pos, name));
        }
        self.scoped(|parser| {
            let parameters = parser.parameters()?;
            parser.templates.classes.insert(name, Template::new(parameters));
            let (body, fields) =
                (parser.record_body()?, std::mem::take(&mut parser.scope().fields));
            parser.templates.classes.entry(name).and_modify(|class| {
                (class.body, class.fields, class.slots) = (body, fields, parser.slots);
            });
            Ok(())
        })
    }

    fn multiclass(&mut self) -> Result {
        let (pos, name) = (self.pos, self.name()?);
        if self.templates.multiclasses.contains_key(&name) {
            return Err(self.defined_twice(pos, name));
        }
        self.is_in_multiclass = true;
        self.scoped(|parser| {
            let (parameters, mut body) = (parser.parameters()?, Vec::new());
            parser.templates.multiclasses.insert(name, Template::new(parameters));
            while parser.eat(if body.is_empty() { ":" } else { "," })? {
                body.push(Statement::Inherit(parser.parent(true)?));
            }
            if body.is_empty() || !parser.eat(";")? {
                if !parser.is_at("{") {
                    return Err(parser.expected("`{`"));
                }
                body.extend(parser.deferred_block()?);
            }
            parser.templates.multiclasses.entry(name).and_modify(|multiclass| {
                (multiclass.body, multiclass.slots) = (body, parser.slots);
            });
            Ok(())
        })?;
        self.is_in_multiclass = false;
        Ok(())
    }

    fn parent(&mut self, is_multiclass: bool) -> Result<Application> {
        let (pos, name) = (self.pos, self.name()?);
        self.application(pos, name, is_multiclass)
    }

    /// The name of a `def` or `defm`.
    fn header(&mut self, pos: Pos) -> Result<Def> {
        self.mentions_name = false;
        let is_anonymous = self.eat("?")? || [":", ";", "{"].iter().any(|text| self.is_at(text));
        let pos = if is_anonymous { pos } else { self.pos };
        let name = if is_anonymous { None } else { Some(self.value_in(Mode::Name)?) };
        let is_prefixed = self.is_in_multiclass && !self.mentions_name;
        Ok(Def { pos, name, is_prefixed, items: Vec::new() })
    }

    fn def(&mut self, pos: Pos) -> Result<Statement> {
        let def = self.header(pos)?;
        if let Some(Expr { kind: ExprKind::Word(name, _), .. }) = def.name {
            if self.globals.contains_key(&name) && !def.is_prefixed {
                return Err(self.defined_twice(def.pos, name));
            }
            self.pending_defs.insert(name);
        }
        Ok(Statement::Def(Def { items: self.scoped(Self::record_body)?, ..def }))
    }

    fn defm(&mut self, pos: Pos) -> Result<Statement> {
        let mut def = self.header(pos)?;
        self.expect(":")?;
        let mut multiclasses = vec![self.parent(true)?];
        while self.eat(",")? {
            let classes = &self.templates.classes;
            let is_class = matches!(self.token, Token::Name(name) if classes.contains_key(&name));
            match is_class || !def.items.is_empty() {
                true => def.items.push(Item::Inherit(self.parent(false)?)),
                false => multiclasses.push(self.parent(true)?),
            }
        }
        def.items.extend(self.lets.iter().cloned().map(Item::Let));
        self.expect(";").map(|()| Statement::Defm(def, multiclasses))
    }

    /// The parents and the body of a class or def.
    fn record_body(&mut self) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while self.eat(if items.is_empty() { ":" } else { "," })? {
            let parent = self.parent(false)?;
            let fields = self.templates.classes[&parent.name].fields.clone();
            self.evaluator().charge(parent.pos, fields.len() as u64)?;
            self.scope().fields.extend(fields);
            items.push(Item::Inherit(parent));
        }
        let (pos, lets) = (self.pos, self.lets.len() as u64);
        self.evaluator().charge(pos, lets)?;
        items.extend(self.lets.iter().cloned().map(Item::Let));
        if self.eat(";")? {
            return Ok(items);
        }
        if !self.eat("{")? {
            return Err(self.expected("`;` or `{`"));
        }
        while !self.eat("}")? {
            items.push(self.item()?);
        }
        Ok(items)
    }

    fn item(&mut self) -> Result<Item> {
        if let Token::Keyword(keyword @ ("assert" | "dump")) = self.token {
            self.advance()?;
            return self.check(keyword).map(Item::Check);
        }
        if self.eat("defvar")? {
            return self.defvar().map(|(slot, value)| Item::Defvar(slot, value));
        }
        let item = if self.eat("let")? {
            let assignment = self.assignment()?;
            if !self.scope().fields.contains(&assignment.name) {
                let message = format!("there is no field `{}` to set", self.text(assignment.name));
                return Err(self.error(assignment.pos, message));
            }
            Item::Let(assignment)
        } else {
            let (is_loose, ty, name) = (self.eat("field")?, self.ty()?, self.name()?);
            self.scope().fields.insert(name);
            let value = if self.eat("=")? { Some(self.value()?) } else { None };
            Item::Declare { name, ty, value, is_loose }
        };
        self.expect(";").map(|()| item)
    }
}
