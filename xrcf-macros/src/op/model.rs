//! An op's definition, with every name resolved to a number.

use syn::ext::IdentExt;
use syn::{Attribute, Expr, Ident, Path, Type, Visibility};
use xrcf_format::op::{self as format, Arity, AttrKind, Program, Rule, Side};

use super::options::Options;

pub(super) struct Op {
    pub(super) attributes: Vec<Attribute>,
    pub(super) visibility: Visibility,
    pub(super) ident: Ident,
    pub(super) options: Options,
    /// The names of the fields, in the order in which they are written.
    pub(super) field_order: Vec<Ident>,
    pub(super) variables: Vec<Variable>,
    pub(super) operands: Vec<Value>,
    pub(super) results: Vec<Value>,
    /// Sorted by their names in the text, so that a position is a slot.
    pub(super) attrs: Vec<Attr>,
    pub(super) regions: Vec<Region>,
    pub(super) successors: Vec<Successor>,
    pub(super) program: Option<Program>,
}

/// What every kind of field has.
#[derive(Clone)]
pub(super) struct Field {
    pub(super) ident: Ident,
    pub(super) docs: Vec<Attribute>,
    pub(super) arity: Arity,
    /// The field's type as the author wrote it.
    pub(super) written: String,
}

pub(super) struct Variable {
    pub(super) ident: Ident,
    pub(super) is_list: bool,
    pub(super) bounds: Vec<Type>,
    pub(super) default: Option<Type>,
    pub(super) written: String,
}

pub(super) struct Value {
    pub(super) field: Field,
    /// The constraint, with `Var<N>` in place of each type variable.
    pub(super) constraint: Type,
    pub(super) rule: Rule,
    /// The slots of the attributes that the constraint names.
    pub(super) attrs: Vec<usize>,
    pub(super) is_list: bool,
    /// For a list of lists, the name of the attribute that holds their sizes.
    pub(super) sizes: Option<String>,
    /// What the op does to the memory that the values refer to.
    pub(super) effects: Vec<Ident>,
    /// For a result, the name that it prints under.
    pub(super) hint: Option<syn::LitStr>,
}

pub(super) struct Attr {
    pub(super) field: Field,
    pub(super) text_name: String,
    pub(super) presence: AttrKind,
    pub(super) kind: Type,
    pub(super) constraints: Vec<Type>,
    pub(super) default: Option<Expr>,
    pub(super) binds: Option<usize>,
}

pub(super) struct Region {
    pub(super) field: Field,
    /// The declared arguments, and the variables that they depend on.
    pub(super) arguments: Option<(Type, Vec<usize>)>,
    /// The slots of the attributes that the arguments name.
    pub(super) attrs: Vec<usize>,
    pub(super) blocks: (usize, usize),
    pub(super) terminator: Option<Path>,
    pub(super) yields: Option<Type>,
}

pub(super) struct Successor {
    pub(super) field: Field,
    pub(super) args: Option<Ident>,
}

pub(super) const OPERAND_SIZES: &str = "operandSegmentSizes";
pub(super) const RESULT_SIZES: &str = "resultSegmentSizes";

impl Field {
    pub(super) fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    fn shape(&self) -> format::Field {
        format::Field { name: self.name(), arity: self.arity }
    }
}

impl Op {
    pub(super) fn values(&self, side: Side) -> &[Value] {
        match side {
            Side::Operands => &self.operands,
            Side::Results => &self.results,
        }
    }

    pub(super) fn slot(&self, text_name: &str) -> Option<usize> {
        self.attrs.iter().position(|attr| attr.text_name == text_name)
    }

    /// The attributes that the author declared, with their slots.
    pub(super) fn declared_attrs(&self) -> impl Iterator<Item = (usize, &Attr)> {
        self.attrs.iter().enumerate().filter(|(_, attr)| attr.presence != AttrKind::Sizes)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &Field> {
        let values = self.operands.iter().chain(&self.results).map(|value| &value.field);
        values
            .chain(self.declared_attrs().map(|(_, attr)| &attr.field))
            .chain(self.regions.iter().map(|region| &region.field))
            .chain(self.successors.iter().map(|successor| &successor.field))
    }

    /// The operand field that a successor's `args` names.
    pub(super) fn args_of(&self, successor: &Successor) -> Option<usize> {
        self.operands.iter().position(|value| Some(&value.field.ident) == successor.args.as_ref())
    }

    /// Each declared effect, and the field that it is on.
    pub(super) fn effects(&self) -> impl Iterator<Item = (&Ident, Option<(Side, usize)>)> {
        let on_fields = [Side::Operands, Side::Results].into_iter().flat_map(|side| {
            self.values(side).iter().enumerate().flat_map(move |(index, value)| {
                value.effects.iter().map(move |kind| (kind, Some((side, index))))
            })
        });
        on_fields.chain(self.options.effects.iter().map(|kind| (kind, None)))
    }

    pub(super) fn is_terminator(&self) -> bool {
        let listed = |name| self.options.lists(name);
        listed("Terminator") || listed("ReturnLike") || !self.successors.is_empty()
    }

    pub(super) fn shape(&self) -> format::Shape {
        let value = |value: &Value| format::Value {
            field: value.field.shape(),
            rule: value.rule.clone(),
            is_list: value.is_list,
            attrs: value.attrs.clone(),
        };
        let attr = |attr: &Attr| format::Attr {
            name: attr.field.name(),
            text_name: attr.text_name.clone(),
            kind: attr.presence,
            binds: attr.binds,
        };
        let region = |region: &Region| format::Region {
            field: region.field.shape(),
            arguments: region.arguments.as_ref().map(|(_, variables)| variables.clone()),
            attrs: region.attrs.clone(),
            loses_emptiness: region.terminator.is_some() && region.blocks.0 == 0,
        };
        let variable = |variable: &Variable| format::Variable {
            name: variable.ident.to_string(),
            has_default: variable.default.is_some(),
        };
        format::Shape {
            name: self.ident.to_string(),
            operands: self.operands.iter().map(value).collect(),
            results: self.results.iter().map(value).collect(),
            attrs: self.attrs.iter().map(attr).collect(),
            regions: self.regions.iter().map(region).collect(),
            successors: self.successors.iter().map(|successor| successor.field.shape()).collect(),
            variables: self.variables.iter().map(variable).collect(),
            equal_variadics: self.options.equal_variadics,
            is_terminator: self.is_terminator(),
            is_greedy: self.options.greedy,
            infers_results: self.options.infer_results,
        }
    }
}
