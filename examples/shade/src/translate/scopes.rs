//! What names mean.

use std::collections::HashMap;

use glsl_lang::ast::{Node, NodeContent};
use xrcf_core::prelude::*;
use xrcf_shader::ops::GlobalOp;
use xrcf_shader::types::{Element, Precision};

use super::Translator;

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// A local variable or a parameter, by its reference.
    Local(Value),
    Global(GlobalOp),
    /// A field of a block that has no instance name.
    Field(GlobalOp),
    /// A `const` variable. An array is also a global, to be indexed at run time.
    Constant {
        ty: Type,
        value: Attribute,
        table: Option<GlobalOp>,
    },
    Struct(Type),
    Function,
    BlockName,
}

struct Scope {
    names: HashMap<String, Meaning>,
    float_precision: Option<Precision>,
    int_precision: Option<Precision>,
}

/// The scopes around the current node, the global one first.
pub struct Scopes(Vec<Scope>);

impl Scopes {
    pub fn new() -> Self {
        let int_precision = Some(Precision::Mediump);
        Self(vec![Scope { names: HashMap::new(), float_precision: None, int_precision }])
    }

    fn innermost(&mut self) -> &mut Scope {
        self.0.last_mut().expect("shade bug: the global scope was left")
    }

    pub fn enter(&mut self) {
        let outer = self.innermost();
        let inner = Scope { names: HashMap::new(), ..*outer };
        self.0.push(inner);
    }

    pub fn leave(&mut self) {
        self.0.pop();
    }

    pub fn lookup(&self, name: &str) -> Option<Meaning> {
        self.0.iter().rev().find_map(|scope| scope.names.get(name).copied())
    }

    pub fn define_globally(&mut self, name: &str, meaning: Meaning) {
        self.0[0].names.insert(name.to_owned(), meaning);
    }

    /// The precision of the numbers of this kind that are declared without one.
    pub fn default_precision(&mut self, element: Element) -> &mut Option<Precision> {
        let scope = self.innermost();
        if element == Element::Float {
            &mut scope.float_precision
        } else {
            &mut scope.int_precision
        }
    }
}

impl Translator<'_> {
    /// Gives `name`, which `node` declares, a meaning in the innermost scope.
    pub(super) fn define<T: NodeContent>(
        &mut self,
        node: &Node<T>,
        name: &str,
        meaning: Meaning,
    ) -> Result {
        self.require(!name.starts_with("gl_"), node, "names that start with `gl_` are reserved")?;
        match (self.scopes.innermost().names.insert(name.to_owned(), meaning), meaning) {
            (None, _) | (Some(Meaning::Function), Meaning::Function) => Ok(()),
            _ => Err(self.error(node, format_args!("`{name}` is already declared in this scope"))),
        }
    }
}

/// Tells apart what only overloading or scopes do in the source.
#[derive(Default)]
pub struct UniqueNames(HashMap<String, usize>);

impl UniqueNames {
    /// `name` the first time, and then `name$2` and so on, which no GLSL name can be.
    pub fn take(&mut self, name: &str) -> String {
        let count = self.0.entry(name.to_owned()).or_default();
        *count += 1;
        if *count == 1 { name.to_owned() } else { format!("{name}${count}") }
    }
}
