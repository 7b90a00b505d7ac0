//! The fields of a random op.

use xrcf_format::op::{self as format, Arity, AttrKind, Rule, Shape};

use super::dialect::{KINDS, Kind, NUMBER, SIZES, UNIT};
use crate::support::Random;

/// The op's type variables: `T`, `U = Index`, the list `Ts`, and the function type `F`.
pub const VARIABLES: [&str; 4] = ["T", "U", "Ts", "F"];

/// What the types of a field have to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Types {
    Any,
    I32,
    Boxed,
    Bracketed,
    Wrapper,
    T,
    U,
    Ts,
    F,
    BoolLikeT,
    SameShapeT,
    InputsF,
}

#[derive(Debug)]
pub struct Value {
    pub name: &'static str,
    pub arity: Arity,
    pub types: Types,
}

#[derive(Debug)]
pub struct Attr {
    pub name: &'static str,
    pub presence: AttrKind,
    /// Whether an attribute with a default may also be absent.
    pub is_option: bool,
    pub kind: &'static Kind,
}

#[derive(Debug)]
pub struct Region {
    pub name: &'static str,
    pub arity: Arity,
    /// The declared arguments: `(T, Ts)`, or just one of them.
    pub arguments: Option<&'static [Types]>,
    pub min_blocks: usize,
    pub has_terminator: bool,
}

#[derive(Debug)]
pub struct Model {
    pub operands: Vec<Value>,
    pub results: Vec<Value>,
    /// Sorted by name.
    pub attrs: Vec<Attr>,
    pub regions: Vec<Region>,
    pub successors: Vec<(&'static str, Arity)>,
    pub equal_variadics: bool,
    pub is_terminator: bool,
    pub needs_no_terminator: bool,
    pub is_greedy: bool,
}

impl Types {
    pub fn is_list(self) -> bool {
        matches!(self, Types::Ts | Types::InputsF)
    }

    pub fn rule(self) -> Rule {
        match self {
            Types::T => Rule::Variable(0),
            Types::U => Rule::Variable(1),
            Types::Ts => Rule::Variable(2),
            Types::F => Rule::Variable(3),
            Types::BoolLikeT | Types::SameShapeT => Rule::Constraint(vec![0]),
            Types::InputsF => Rule::Constraint(vec![3]),
            _ => Rule::Constraint(Vec::new()),
        }
    }
}

/// Some of `names`, of which only the last may be a list.
fn trailing(random: &mut Random, names: &[&'static str]) -> Vec<(&'static str, Arity)> {
    let count = if random.one_in(3) { 1 + random.index(names.len()) } else { 0 };
    let mut fields: Vec<_> = names[..count].iter().map(|name| (*name, Arity::One)).collect();
    if let Some(last) = fields.last_mut().filter(|_| random.one_in(3)) {
        last.1 = Arity::Variadic;
    }
    fields
}

/// `bound` holds the variables that every instance binds, on which other types may depend.
fn values(
    random: &mut Random,
    names: &[&'static str],
    arities: &[Arity],
    bound: &mut Vec<Types>,
) -> Vec<Value> {
    use Types::*;
    let count = random.index(names.len() + 1);
    let value = |name: &&'static str| {
        let types = match random.pick(&[
            Any, Any, I32, I32, Boxed, Bracketed, Wrapper, T, T, T, U, Ts, Ts, F, BoolLikeT,
            SameShapeT, InputsF,
        ]) {
            BoolLikeT | SameShapeT if !bound.contains(&T) => T,
            InputsF if !bound.contains(&F) => F,
            types => types,
        };
        let arity = if types.is_list() { Arity::Variadic } else { random.pick(arities) };
        bound.extend((arity == Arity::One || types.is_list()).then_some(types));
        Value { name, arity, types }
    };
    names[..count].iter().map(value).collect()
}

fn attr(random: &mut Random, name: &'static str) -> Attr {
    use AttrKind::*;
    let kind = if random.one_in(5) { &NUMBER } else { &KINDS[random.index(KINDS.len())] };
    let (presence, kind) = match random.pick(&[Required, Optional, Default, Flag]) {
        Flag => (Flag, &UNIT),
        Default if kind.binds => (Required, kind),
        presence => (presence, kind),
    };
    Attr { name, presence, is_option: random.one_in(4), kind }
}

impl Model {
    pub fn random(random: &mut Random) -> Self {
        use Arity::*;
        let mut bound = Vec::new();
        let operands = values(
            random,
            &["x", "y", "z"],
            &[One, One, One, Optional, Optional, Variadic, Variadic, Nested],
            &mut bound,
        );
        let results = values(random, &["r", "s"], &[One, One, One, Optional, Variadic], &mut bound);
        let mut attrs: Vec<Attr> =
            ["a", "b", "c"][..random.index(4)].iter().map(|name| attr(random, name)).collect();
        let nested = operands
            .iter()
            .filter(|value| value.arity == Nested)
            .map(|value| sizes_name(value.name));
        let varies =
            |values: &[Value]| values.iter().filter(|value| value.arity != One).count() > 1;
        let is_plain =
            |value: &Value| matches!(value.arity, One | Variadic) && !value.types.is_list();
        let equal_variadics = operands.iter().chain(&results).all(is_plain) && random.one_in(2);
        let sides = [(&operands, "operandSegmentSizes"), (&results, "resultSegmentSizes")];
        let sizes =
            sides.into_iter().filter(|side| varies(side.0) && !equal_variadics).map(|side| side.1);
        attrs.extend(sizes.chain(nested).map(|name| Attr {
            name,
            presence: AttrKind::Sizes,
            is_option: false,
            kind: &SIZES,
        }));
        let needs_no_terminator = random.one_in(4);
        let region_fields = trailing(random, &["g", "h"]);
        let region = |(name, arity)| {
            let declared: &[Types] = random.pick(&[
                &[][..],
                &[Types::T],
                &[Types::Ts],
                &[Types::T, Types::Ts],
                &[Types::U],
            ]);
            let is_bound = declared.iter().all(|types| bound.contains(types));
            Region {
                name,
                arity,
                arguments: Some(declared).filter(|_| is_bound && !random.one_in(4)),
                min_blocks: random.index(2),
                has_terminator: !needs_no_terminator && random.one_in(2),
            }
        };
        let regions = region_fields.into_iter().map(region).collect();
        let successors = trailing(random, &["m", "n"]);
        let is_terminator = !successors.is_empty() || random.one_in(6);
        Self {
            operands,
            results,
            attrs,
            regions,
            successors,
            equal_variadics,
            is_terminator,
            needs_no_terminator,
            is_greedy: random.one_in(4),
        }
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.attrs.iter().position(|attr| attr.name == name)
    }

    pub fn shape(&self) -> Shape {
        let field = |name: &str, arity| format::Field { name: name.to_owned(), arity };
        let value = |value: &Value| format::Value {
            attrs: Vec::new(),
            field: field(value.name, value.arity),
            rule: value.types.rule(),
            is_list: value.types.is_list(),
        };
        let attr = |attr: &Attr| format::Attr {
            name: attr.name.to_owned(),
            text_name: attr.name.to_owned(),
            kind: attr.presence,
            binds: attr.kind.binds.then_some(0),
        };
        let variables = |list: &[Types]| {
            list.iter().flat_map(|types| types.rule().variables().to_vec()).collect()
        };
        let region = |region: &Region| format::Region {
            field: field(region.name, region.arity),
            arguments: region.arguments.map(variables),
            attrs: Vec::new(),
            loses_emptiness: region.has_terminator && region.min_blocks == 0,
        };
        let variable =
            |name: &str| format::Variable { name: name.to_owned(), has_default: name == "U" };
        Shape {
            name: "RandomOp".to_owned(),
            operands: self.operands.iter().map(value).collect(),
            results: self.results.iter().map(value).collect(),
            attrs: self.attrs.iter().map(attr).collect(),
            regions: self.regions.iter().map(region).collect(),
            successors: self.successors.iter().map(|(name, arity)| field(name, *arity)).collect(),
            variables: VARIABLES.map(variable).into(),
            equal_variadics: self.equal_variadics,
            is_terminator: self.is_terminator,
            is_greedy: self.is_greedy,
            infers_results: false,
        }
    }
}

/// The attribute with the sizes of the lists in an operand field.
pub fn sizes_name(operand: &str) -> &'static str {
    ["x_sizes", "y_sizes", "z_sizes"].into_iter().find(|name| name.starts_with(operand)).unwrap()
}
