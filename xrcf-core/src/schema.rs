//! What every op, type and attribute is made of, for tools to read.
//!
//! The verifier, the manual and the IRDL export work from the same data.
//!
//! ```
//! use xrcf_core::constraints::Constraint;
//! use xrcf_core::prelude::*;
//! use xrcf_core::schema::Arity;
//!
//! # #[dialect(name = "toy", ops(SumOp))]
//! # struct Toy;
//! #[op(dialect(Toy), name = "sum")]
//! struct SumOp<T: AnyFloat> {
//!     terms: Vec<Operand<T>>,
//!     sum: OpResult<T>,
//! }
//!
//! let schema = SumOp::info().schema().unwrap();
//! let terms = &schema.operands()[0];
//! assert_eq!((terms.name(), terms.arity()), ("terms", Arity::Variadic));
//! assert_eq!(schema.words(&terms.constraint()), "`T`");
//! assert!(matches!(schema.variables()[0].constraints().next(), Some(Constraint::Float)));
//!
//! let (cx, mut variables) = (Context::new(Registry::new()), Variables::default());
//! terms.bind_types(&[Type::F32], &mut variables);
//! assert_eq!(schema.results()[0].infer_types(&cx, &variables, 1), Some(vec![Type::F32]));
//! ```

use std::ops::RangeInclusive;

use crate::constraints::{Constraint, Description, Variables};
use crate::context::{Context, DefInfo, OpInfo, Type};
pub use crate::define::schema::{
    Arity, AttrField, OpSchema, Parent, RegionField, SuccessorField, ValueField, Variable,
};
use crate::define::schema::{ParentRule, TypeRule};
pub use crate::params::schema::{DefSchema, ParamInfo};

impl OpInfo {
    /// The op's fields, unless it is unregistered.
    pub fn schema(&self) -> Option<&'static OpSchema> {
        self.extension()
    }
}

impl DefInfo {
    /// The parameters of the type or attribute, unless it is builtin.
    pub fn schema(&self) -> Option<&'static DefSchema> {
        self.extension()
    }
}

impl OpSchema {
    /// The operand fields, in order.
    pub fn operands(&self) -> &'static [ValueField] {
        self.operands.fields
    }

    /// The result fields, in order.
    pub fn results(&self) -> &'static [ValueField] {
        self.results.fields
    }

    /// The attribute fields: one for each of [`OpInfo::attrs`], which has their names in the text
    /// and their defaults.
    pub fn attrs(&self) -> &'static [AttrField] {
        self.attrs
    }

    /// The region fields, of which only the last can be a list.
    pub fn regions(&self) -> &'static [RegionField] {
        self.regions
    }

    /// The successor fields, of which only the last can be a list.
    pub fn successors(&self) -> &'static [SuccessorField] {
        self.successors
    }

    /// The type variables, by number.
    pub fn variables(&self) -> &'static [Variable] {
        self.variables
    }

    /// What the op can be directly inside; anything, if the list is empty.
    pub fn parents(&self) -> &'static [Parent] {
        self.parents
    }

    /// The names of its traits and interfaces.
    pub fn traits(&self) -> &'static [&'static str] {
        self.traits
    }

    /// Its format as written, unless its syntax is generic or hand-written.
    pub fn format(&self) -> Option<&'static str> {
        self.format.as_ref().map(|format| format.text)
    }

    /// The doc comment of the field with this Rust name.
    pub fn field_doc(&self, name: &str) -> Option<&'static str> {
        self.field_docs.iter().find(|(field, _)| *field == name).map(|(_, doc)| *doc)
    }

    /// The slot of `operandSegmentSizes`. Without one, the fields that vary are equally long.
    pub fn operand_sizes_slot(&self) -> Option<usize> {
        self.operands.sizes.map(usize::from)
    }

    /// The slot of `resultSegmentSizes`.
    pub fn result_sizes_slot(&self) -> Option<usize> {
        self.results.sizes.map(usize::from)
    }

    /// Whether [`InferResults`](crate::define::InferResults) gives its result types.
    pub fn infers_results(&self) -> bool {
        self.inference.is_some()
    }

    /// One of its constraints as a noun phrase, with its own names for variables and attributes.
    pub fn words(&self, constraint: &Constraint) -> String {
        self.in_words(&constraint.describe())
    }
}

impl ValueField {
    /// The name in Rust.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How many values it holds.
    pub fn arity(&self) -> Arity {
        self.arity
    }

    /// Whether its types together are one list, as in `Operands<Ts>`.
    pub fn is_list(&self) -> bool {
        matches!(self.rule, TypeRule::ListVariable(_) | TypeRule::List(_))
    }

    /// What each of its types has to meet. For a list, that is its variable if it is one.
    pub fn constraint(&self) -> Constraint {
        match &self.rule {
            TypeRule::Variable(number) | TypeRule::ListVariable(number) => {
                Constraint::Variable(*number)
            }
            TypeRule::Each(check, _) => check.constraint,
            TypeRule::List(_) => Constraint::Any,
        }
    }

    /// Binds its variable to `types`, if it has one that is not bound yet.
    pub fn bind_types(&self, types: &[Type], variables: &mut Variables) {
        self.bind(types.iter().copied(), variables);
    }

    /// Its types, if they follow from `variables`. There are `count` unless it is a list.
    pub fn infer_types(
        &self,
        cx: &Context,
        variables: &Variables,
        count: usize,
    ) -> Option<Vec<Type>> {
        let mut types = Vec::new();
        self.infer(cx, variables, count, &mut types).map(|()| types)
    }

    pub(crate) fn describe(&self) -> Description {
        match &self.rule {
            TypeRule::List(list) => (list.describe)(),
            _ => self.constraint().describe(),
        }
    }
}

impl AttrField {
    /// The name in Rust, which is empty for [sizes](Self::is_sizes).
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it holds the sizes of other fields, and so is not in the op's struct.
    pub fn is_sizes(&self) -> bool {
        self.name.is_empty()
    }

    /// Whether it is a `Flag`: a unit attribute or none.
    pub fn is_flag(&self) -> bool {
        self.is_flag
    }

    /// The attributes of its kind: the `K` of `Attr<K, C>`.
    pub fn kind(&self) -> Constraint {
        self.kind.constraint
    }

    /// All that the attribute has to meet, starting with its kind.
    pub fn constraints(&self) -> impl Iterator<Item = &'static Constraint> + use<> {
        std::iter::once(&self.kind.constraint).chain(self.constraints)
    }

    /// The number of the type variable that it binds, as `Attr<Typed<T>>` does.
    pub fn bound_variable(&self) -> Option<u8> {
        self.binds.map(|(variable, _)| variable)
    }

    pub(crate) fn describe(&self) -> Description {
        Description::AllOf(self.constraints().map(Constraint::describe).collect())
    }
}

impl RegionField {
    /// The name in Rust.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it is a list of regions.
    pub fn is_variadic(&self) -> bool {
        self.is_variadic
    }

    /// How many blocks a region can have.
    pub fn blocks(&self) -> RangeInclusive<usize> {
        self.blocks.0..=self.blocks.1
    }

    /// The op that ends each block, and that the custom form leaves out when it is bare.
    pub fn terminator(&self) -> Option<&'static OpInfo> {
        self.terminator.map(|info| info())
    }

    /// The types of the entry block's arguments, if they are declared.
    pub fn argument_types(&self, cx: &Context, variables: &Variables) -> Option<Vec<Type>> {
        (self.arguments.as_ref()?.infer)(cx, variables)
    }

    /// The types that its terminators hand back to the op, if they are declared.
    pub fn yielded_types(&self, cx: &Context, variables: &Variables) -> Option<Vec<Type>> {
        (self.yields.as_ref()?.infer)(cx, variables)
    }
}

impl SuccessorField {
    /// The name in Rust.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it is a list of successors.
    pub fn is_variadic(&self) -> bool {
        self.is_variadic
    }

    /// The operand field that holds the arguments of its blocks.
    pub fn arguments(&self) -> Option<usize> {
        self.args.map(usize::from)
    }
}

impl Variable {
    /// The name in Rust.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its bounds. Each type of a list has to meet them.
    pub fn constraints(&self) -> impl Iterator<Item = &'static Constraint> + use<> {
        self.bounds.iter().map(|bound| &bound.constraint)
    }

    /// What it stands for when nothing binds it.
    pub fn default_type(&self, cx: &Context) -> Option<Type> {
        self.default?(cx, &Variables::default())
    }

    pub(crate) fn describe(&self) -> Description {
        Description::AllOf(self.constraints().map(Constraint::describe).collect())
    }
}

impl Parent {
    /// The full name of the op, or the name of the interface.
    pub fn name(&self) -> &'static str {
        match self.0 {
            ParentRule::Op(info) => info().name(),
            ParentRule::Interface(name, _) => name,
        }
    }

    /// The kind of op, unless this stands for an interface.
    pub fn op(&self) -> Option<&'static OpInfo> {
        match self.0 {
            ParentRule::Op(info) => Some(info()),
            ParentRule::Interface(..) => None,
        }
    }

    /// Whether ops of the kind `info` will do.
    pub fn accepts(&self, cx: &Context, info: &'static OpInfo) -> bool {
        match self.0 {
            ParentRule::Op(wanted) => wanted() == info,
            ParentRule::Interface(_, implements) => implements(info, cx),
        }
    }
}
