//! Reads the C++ expressions that `.td` files hold, so that the common ones can be translated.

use crate::td::RecordId;

/// A C++ expression.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cpp {
    /// A name with its namespaces, and its template arguments as text.
    Name(String, Vec<String>),
    Int(i64),
    Float(f64),
    String(String),
    Call(Box<Cpp>, Vec<Cpp>),
    /// `object.name<..>(..)`.
    Method(Box<Cpp>, String, Vec<String>, Vec<Cpp>),
    Index(Box<Cpp>, Box<Cpp>),
    Not(Box<Cpp>),
    Binary(&'static str, Box<Cpp>, Box<Cpp>),
    /// `&&` and `||`, with any number of operands.
    All(Vec<Cpp>),
    Any(Vec<Cpp>),
    Braces(Vec<Cpp>),
    /// A lambda of one parameter that only returns.
    Lambda(String, Box<Cpp>),
    /// The predicate of a named constraint, applied to something.
    Constraint(RecordId, Box<Cpp>),
    /// What the parser does not know, as it was written.
    Unread(String),
}

const MAX_DEPTH: usize = 100;
/// Only after these does `<` open template arguments.
const TEMPLATES: &[&str] = &[
    "isa",
    "isa_and_nonnull",
    "isa_and_present",
    "cast",
    "dyn_cast",
    "dyn_cast_or_null",
    "dyn_cast_if_present",
    "static_cast",
    "ArrayRef",
    "SmallVector",
    "hasTrait",
    "getType",
    "getAttr",
    "equal_to",
];
/// From the loosest to the tightest.
const BINARY: &[&[&str]] = &[
    &["||"],
    &["&&"],
    &["|"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub(crate) fn parse(text: &str) -> Cpp {
    let mut parser = Parser { rest: text, depth: 0 };
    let expression = parser.binary(0);
    parser.eat(";");
    expression.filter(|_| parser.rest.is_empty()).unwrap_or_else(|| Cpp::Unread(one_line(text)))
}

/// `text` with single spaces, and without MLIR's and LLVM's namespaces.
pub(crate) fn one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").replace("::mlir::", "").replace("::llvm::", "").replace("mlir::", "")
}

/// A name without the namespaces of MLIR and LLVM.
pub(crate) fn unrooted(name: &str) -> &str {
    let name = name.trim().trim_start_matches("const ").trim_start_matches("::");
    name.strip_prefix("mlir::").or(name.strip_prefix("llvm::")).unwrap_or(name)
}

/// A name without any namespace.
pub(crate) fn last_name(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name).trim()
}

/// `value` as a `ty`. `None` if C++ leaves that undefined or to the platform.
fn convert(value: Cpp, ty: &str) -> Option<Cpp> {
    let (width, is_signed) = match (ty, &value) {
        ("bool", &Cpp::Int(number)) => return Some(Cpp::Int((number != 0).into())),
        ("bool", &Cpp::Float(number)) => return Some(Cpp::Int((number != 0.0).into())),
        ("float", &Cpp::Int(number)) => return Some(Cpp::Float((number as f32).into())),
        ("float", &Cpp::Float(number)) => {
            return (number as f32).is_finite().then(|| Cpp::Float((number as f32).into()));
        }
        ("char", &Cpp::Int(number)) => return (0..128).contains(&number).then_some(value),
        ("int8_t" | "signed char", _) => (8, true),
        ("uint8_t" | "unsigned char", _) => (8, false),
        ("int16_t" | "short", _) => (16, true),
        ("uint16_t" | "unsigned short", _) => (16, false),
        ("int32_t" | "int", _) => (32, true),
        ("uint32_t" | "unsigned" | "unsigned int", _) => (32, false),
        ("int64_t" | "long" | "long long", _) => (64, true),
        ("uint64_t" | "size_t" | "unsigned long" | "unsigned long long", _) => (64, false),
        _ => return Some(value),
    };
    let wrap = |number: i64| match (number << (64 - width), is_signed) {
        (high, true) => high >> (64 - width),
        (high, false) => (high.cast_unsigned() >> (64 - width)).cast_signed(),
    };
    match value {
        Cpp::Int(number) => Some(Cpp::Int(wrap(number))),
        Cpp::Float(number) => {
            let whole = i64::try_from(number as i128).ok()?;
            (wrap(whole) == whole && (is_signed || whole >= 0)).then_some(Cpp::Int(whole))
        }
        other => Some(other),
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.as_bytes() {
                [b'/', b'*', ..] => "*/",
                [b'/', b'/', ..] => "\n",
                _ => return,
            };
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_blanks();
        let rest =
            self.rest.strip_prefix(token).filter(|rest| token != "|" || !rest.starts_with('|'));
        self.rest = rest.unwrap_or(self.rest);
        self.skip_blanks();
        rest.is_some()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    fn take(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn deepen(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth < MAX_DEPTH).then_some(())
    }

    fn binary(&mut self, level: usize) -> Option<Cpp> {
        let Some(operators) = BINARY.get(level) else { return self.unary() };
        let (depth, mut left) = (self.depth, self.binary(level + 1)?);
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            let right = self.binary(level + 1)?;
            left = match (*operator, left) {
                ("&&", Cpp::All(mut parts)) | ("||", Cpp::Any(mut parts)) => {
                    parts.push(right);
                    if *operator == "&&" { Cpp::All(parts) } else { Cpp::Any(parts) }
                }
                ("&&", left) => Cpp::All(vec![left, right]),
                ("||", left) => Cpp::Any(vec![left, right]),
                (_, left) => {
                    self.deepen().map(|()| Cpp::Binary(operator, left.into(), right.into()))?
                }
            };
        }
        self.depth = depth;
        Some(left)
    }

    fn unary(&mut self) -> Option<Cpp> {
        let depth = self.depth;
        self.deepen()?;
        let operand = self.rest.trim_start_matches([' ', '-']);
        let value = match () {
            () if self.eat("!") => Cpp::Not(self.unary()?.into()),
            () if self.eat("-") => match self.unary().filter(|_| !is_unsigned(operand))? {
                Cpp::Int(number) => Cpp::Int(number.wrapping_neg()),
                Cpp::Float(number) => Cpp::Float(-number),
                _ => return None,
            },
            () => self.postfix()?,
        };
        self.depth = depth;
        Some(value)
    }

    fn postfix(&mut self) -> Option<Cpp> {
        let mut value = self.primary()?;
        loop {
            self.deepen()?;
            value = if self.eat("(") {
                Cpp::Call(value.into(), self.list(")")?)
            } else if self.eat(".") || self.eat("->") {
                let (name, types) = self.name()?;
                self.expect("(")?;
                Cpp::Method(value.into(), name, types, self.list(")")?)
            } else if self.eat("[") {
                let index = self.binary(0)?;
                self.expect("]").map(|()| Cpp::Index(value.into(), index.into()))?
            } else {
                return Some(value);
            };
        }
    }

    fn list(&mut self, close: &str) -> Option<Vec<Cpp>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(self.binary(0)?);
        }
        Some(items)
    }

    fn name(&mut self) -> Option<(String, Vec<String>)> {
        let name = self.take(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | ':'));
        let mut types = Vec::new();
        if TEMPLATES.contains(&last_name(name)) && self.eat("<") {
            let inside = self.take(|c| c != '<' && c != '>');
            types.extend(inside.split(',').map(|ty| ty.trim().to_owned()));
            self.expect(">")?;
        }
        (!name.is_empty()).then(|| (name.to_owned(), types))
    }

    fn primary(&mut self) -> Option<Cpp> {
        if self.eat("(") {
            return self.binary(0).filter(|_| self.eat(")"));
        }
        if self.eat("{") {
            return self.list("}").map(Cpp::Braces);
        }
        if self.eat("[") {
            self.take(|c| c != '(');
            let parameter = self.take(|c| c != ')' && c != ',').rsplit([' ', '&']).next()?;
            [")", "{", "return"].iter().try_for_each(|token| self.expect(token))?;
            let body = self.binary(0).filter(|_| self.eat(";") && self.eat("}"))?;
            return Some(Cpp::Lambda(parameter.to_owned(), body.into()));
        }
        if let Some(rest) = self.rest.strip_prefix('"') {
            let (text, rest) = rest.split_once('"').filter(|(text, _)| !text.contains('\\'))?;
            self.rest = rest;
            return Some(Cpp::String(text.to_owned()));
        }
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return self.number();
        }
        self.name().map(|(name, types)| Cpp::Name(name, types))
    }

    fn number(&mut self) -> Option<Cpp> {
        let start = self.rest;
        let mut text = self.take(|c| c.is_ascii_alphanumeric() || c == '.');
        if let Some(digits) = text.strip_prefix("0x") {
            let number = u64::from_str_radix(digits.trim_end_matches(['u', 'U', 'l', 'L']), 16);
            return number.ok().map(|number| Cpp::Int(number.cast_signed()));
        }
        if text.ends_with(['e', 'E']) && self.rest.starts_with(['-', '+']) {
            self.rest = &self.rest[1..];
            self.take(|c| c.is_ascii_alphanumeric());
            text = &start[..start.len() - self.rest.len()];
        }
        let is_single = text.ends_with(['f', 'F']);
        let text = text.trim_end_matches(['u', 'U', 'l', 'L', 'f', 'F']);
        match text.contains(['.', 'e', 'E']) {
            true => {
                let number =
                    if is_single { text.parse::<f32>().map(f64::from) } else { text.parse() };
                number.ok().filter(|number| number.is_finite()).map(Cpp::Float)
            }
            false => i64::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 })
                .ok()
                .map(Cpp::Int),
        }
    }
}

/// Whether `text` starts with an `unsigned int`, whose negation wraps at 32 bits.
fn is_unsigned(text: &str) -> bool {
    let literal = text.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    literal.starts_with(|c: char| c.is_ascii_digit())
        && literal.ends_with(['u', 'U'])
        && !literal.contains(['l', 'L'])
}

impl Cpp {
    pub fn name(name: &str) -> Cpp {
        Cpp::Name(name.to_owned(), Vec::new())
    }

    pub fn is_name(&self, wanted: &str) -> bool {
        matches!(self, Cpp::Name(name, _) if name == wanted)
    }

    /// The function, its template arguments and its arguments, if this calls one by name.
    pub fn as_call(&self) -> Option<(&str, &[String], &[Cpp])> {
        let Cpp::Call(callee, arguments) = self else { return None };
        let Cpp::Name(name, types) = &**callee else { return None };
        Some((name, types, arguments))
    }

    /// The object, the method and its arguments, if this calls a method.
    pub fn as_method(&self) -> Option<(&Cpp, &str, &[Cpp])> {
        let Cpp::Method(object, name, _, arguments) = self else { return None };
        Some((object, name, arguments))
    }

    /// What is left without casts, and the type that it was last cast to.
    pub fn uncast(&self) -> (&Cpp, &str) {
        match self.as_call() {
            Some((name, [ty], [inner])) if last_name(name).ends_with("cast") => {
                (inner.uncast().0, ty)
            }
            _ => (self, ""),
        }
    }

    /// The elements of `{a, b}` or `ArrayRef<T>({a, b})`.
    pub fn as_list(&self) -> Option<&[Cpp]> {
        match (self, self.as_call()) {
            (Cpp::Braces(items), _) => Some(items),
            (_, Some((name, _, [list]))) if last_name(name) == "ArrayRef" => list.as_list(),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Cpp::Int(number) = self.after_casts() { Some(number) } else { None }
    }

    /// What is left without casts, where a number has the value that they give it.
    pub fn after_casts(&self) -> Cpp {
        match self.as_call() {
            Some((name, [ty], [inner])) if last_name(name).ends_with("cast") => {
                convert(inner.after_casts(), last_name(unrooted(ty)))
                    .unwrap_or_else(|| self.clone())
            }
            _ => self.clone(),
        }
    }

    fn parts_mut(&mut self) -> Vec<&mut Cpp> {
        match self {
            Cpp::Call(first, rest) | Cpp::Method(first, _, _, rest) => {
                [&mut **first].into_iter().chain(rest).collect()
            }
            Cpp::Index(left, right) | Cpp::Binary(_, left, right) => vec![left, right],
            Cpp::Not(inner) | Cpp::Lambda(_, inner) | Cpp::Constraint(_, inner) => vec![inner],
            Cpp::All(parts) | Cpp::Any(parts) | Cpp::Braces(parts) => parts.iter_mut().collect(),
            _ => Vec::new(),
        }
    }

    /// Replaces the outermost parts for which `replacement` gives something.
    pub fn replace(&mut self, replacement: &mut impl FnMut(&Cpp) -> Option<Cpp>) {
        match replacement(self) {
            Some(new) => *self = new,
            None => self.parts_mut().into_iter().for_each(|part| part.replace(replacement)),
        }
    }

    /// This with `value` for the variable `name`.
    pub fn with(&self, name: &str, value: &Cpp) -> Cpp {
        let mut copy = self.clone();
        copy.replace(&mut |part| match part {
            Cpp::Lambda(inner, _) if inner == name => Some(part.clone()),
            _ => part.is_name(name).then(|| value.clone()),
        });
        copy
    }

    /// The expression as C++, where `constraint` gives the name of a constraint.
    pub fn show(&self, constraint: &dyn Fn(RecordId) -> String) -> String {
        let show = |part: &Cpp| part.show(constraint);
        let grouped = |part: &Cpp| match part {
            Cpp::All(_) | Cpp::Any(_) | Cpp::Binary(..) | Cpp::Unread(_) => {
                format!("({})", show(part))
            }
            _ => show(part),
        };
        let list = |parts: &[Cpp]| parts.iter().map(show).collect::<Vec<_>>().join(", ");
        let name = |name: &str, types: &[String]| match types {
            [] => one_line(name),
            _ => one_line(&format!("{name}<{}>", types.join(", "))),
        };
        match self {
            Cpp::Name(text, types) => name(text, types),
            Cpp::Int(number) => number.to_string(),
            Cpp::Float(number) => format!("{number:?}"),
            Cpp::String(text) => format!("\"{text}\""),
            Cpp::Call(callee, arguments) => format!("{}({})", show(callee), list(arguments)),
            Cpp::Method(object, method, types, arguments) => {
                format!("{}.{}({})", show(object), name(method, types), list(arguments))
            }
            Cpp::Index(list, index) => format!("{}[{}]", show(list), show(index)),
            Cpp::Not(inner) => format!("!{}", grouped(inner)),
            Cpp::Binary(operator, left, right) => {
                format!("{} {operator} {}", grouped(left), grouped(right))
            }
            Cpp::All(parts) => parts.iter().map(grouped).collect::<Vec<_>>().join(" && "),
            Cpp::Any(parts) => parts.iter().map(grouped).collect::<Vec<_>>().join(" || "),
            Cpp::Braces(items) => format!("{{{}}}", list(items)),
            Cpp::Lambda(parameter, body) => {
                format!("[](auto {parameter}) {{ return {}; }}", show(body))
            }
            Cpp::Constraint(id, subject) => format!("{}({})", constraint(*id), show(subject)),
            Cpp::Unread(text) => text.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cpp, parse};

    #[test]
    fn a_cast_converts_a_number() {
        for (text, wanted) in [
            ("static_cast<int8_t>(300)", Some(44)),
            ("static_cast<int64_t>(static_cast<std::int8_t>(200))", Some(-56)),
            ("static_cast<unsigned>(-1)", Some(0xffff_ffff)),
            ("static_cast<bool>(2)", Some(1)),
            ("static_cast<int>(-2.5)", Some(-2)),
            ("static_cast<int8_t>(300.0)", None),
            ("static_cast<char>(200)", None),
        ] {
            assert_eq!(parse(text).as_int(), wanted, "{text}");
        }
        assert_eq!(parse("static_cast<float>(0.1)").after_casts(), Cpp::Float(0.1_f32.into()));
    }
}
