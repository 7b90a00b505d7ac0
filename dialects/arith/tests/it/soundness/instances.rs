//! All the small programs that have the shape of a rule.

use std::collections::HashMap;
use std::rc::Rc;

use xrcf_arith::{CmpFPredicate, CmpIPredicate, FastMathFlags, OverflowFlags, RoundingMode};
use xrcf_core::__private::rules::Shape;
use xrcf_core::context::OpInfo;
use xrcf_core::define::FieldRole;
use xrcf_core::prelude::*;

use super::evaluate::{Options, Outcome};
use super::samples;
use super::term::{Kind, Node, Program, Term, constant};

/// The types of an op's operands and of its results.
type Signature = (Vec<Type>, Vec<Type>);

/// The names that the part of a shape so far has bound.
#[derive(Clone, Default)]
struct Scope {
    names: Vec<(&'static str, Term)>,
    variables: usize,
}

pub struct Generator {
    cx: Context,
    signatures: HashMap<&'static str, Rc<Vec<Signature>>>,
    inputs: HashMap<Vec<Type>, Vec<Vec<Outcome>>>,
    /// The types for the rule at hand.
    types: Vec<Type>,
    /// Whether the rule names no field, as those that fold constants do.
    is_bare: bool,
    /// The kind of op that [`Generator::on_constants`] is at.
    only: Option<&'static OpInfo>,
}

impl Generator {
    pub fn new(cx: &Context) -> Self {
        let (signatures, inputs, types) = Default::default();
        Generator { cx: cx.clone(), signatures, inputs, types, is_bare: false, only: None }
    }

    /// The values to try for variables of these types.
    pub fn inputs(&mut self, elements: Vec<Type>) -> &[Vec<Outcome>] {
        self.inputs.entry(elements).or_insert_with_key(|elements| samples::inputs(elements))
    }

    /// The instances of one op on constants.
    pub fn on_constants(&mut self, kind: &'static OpInfo) -> Vec<Vec<Term>> {
        self.only = Some(kind);
        let instances = self.instances(&Shape::Op { kinds: &[], result: None, fields: &[] });
        self.only = None;
        instances
    }

    /// Each instance is the results of the outermost op that are in use.
    pub fn instances(&mut self, shape: &Shape) -> Vec<Vec<Term>> {
        self.is_bare = matches!(shape, Shape::Op { fields: [], .. });
        let has_cast = has_cast(shape) || self.only.is_some_and(is_cast);
        self.types = samples::types(&self.cx, has_cast);
        if self.is_bare && !has_cast {
            self.types.extend([Type::F64, Type::float(FloatFormat::F8E5M2)]);
        }
        let mut instances = Vec::new();
        for (node, _) in self.nodes(shape, None, &Scope::default()) {
            let results = node.types.iter().enumerate();
            let result = |(index, &ty)| Term::new(&self.cx, ty, Kind::Result(node.clone(), index));
            let results: Vec<Term> = results.map(result).collect();
            if results.len() > 1 {
                instances.extend(results.iter().map(|result| vec![result.clone()]));
            }
            instances.push(results);
        }
        instances
    }

    fn terms(&mut self, shape: &Shape, ty: Type, scope: &Scope) -> Vec<(Term, Scope)> {
        let cx = self.cx.clone();
        let leaf = |kind| (Term::new(&cx, ty, kind), scope.clone());
        match shape {
            Shape::Named(name, inner) => {
                match scope.names.iter().find(|(known, _)| known == name) {
                    Some((_, term)) if term.ty == ty => vec![(term.clone(), scope.clone())],
                    Some(_) => Vec::new(),
                    None => {
                        let mut terms = self.terms(inner, ty, scope);
                        terms
                            .iter_mut()
                            .for_each(|(term, scope)| scope.names.push((name, term.clone())));
                        terms
                    }
                }
            }
            Shape::Constant => {
                let numbers = samples::constants(&cx, ty).into_iter();
                let numbers = numbers.filter(|&bits| constant(&cx, ty, bits).is_some());
                numbers.map(Kind::Constant).chain([Kind::Poison]).map(leaf).collect()
            }
            Shape::Op { result, .. } => {
                assert!(result.is_none(), "teach the generator to pick results");
                let nodes = self.nodes(shape, Some(ty), scope).into_iter();
                nodes
                    .map(|(node, scope)| (Term::new(&cx, ty, Kind::Result(node, 0)), scope))
                    .collect()
            }
            _ => {
                let (term, scope) = leaf(Kind::Variable(scope.variables));
                vec![(term, Scope { variables: scope.variables + 1, ..scope })]
            }
        }
    }

    fn nodes(&mut self, shape: &Shape, ty: Option<Type>, scope: &Scope) -> Vec<(Rc<Node>, Scope)> {
        let Shape::Op { kinds, fields, .. } = shape else { unreachable!() };
        let mut nodes = Vec::new();
        for info in kinds.iter().map(|kind| kind()).chain(self.only) {
            let unnamed = if self.is_bare { Shape::Constant } else { Shape::Any };
            let shape_of = |name| fields.iter().find(|it| it.0 == name).map_or(unnamed, |it| it.1);
            let shapes: Vec<Shape> = info.fields(FieldRole::Operand).map(shape_of).collect();
            let varies_fastmath = fields.iter().any(|(name, _)| *name == "fastmath");
            let attributes = attributes(&self.cx, info, varies_fastmath).into_iter();
            let attributes: Vec<_> =
                attributes.map(|slots| (Options::new(&self.cx, info, &slots), slots)).collect();
            for (inputs, types) in self.signatures(info).iter() {
                let is_chosen = inputs.iter().chain(types).all(|ty| self.types.contains(ty));
                if !is_chosen || ty.is_some_and(|ty| types[..] != [ty]) {
                    continue;
                }
                // Vectors and `index` are there to try types; the small integers try the flags.
                let tries_flags = !(inputs[0].is_shaped(&self.cx) || inputs[0].is_index());
                let count = if tries_flags { attributes.len() } else { 1 };
                for (operands, scope) in self.operands(&shapes, inputs, scope) {
                    nodes.extend(attributes[..count].iter().cloned().map(|(options, slots)| {
                        let (operands, types) = (operands.clone(), types.clone());
                        (Rc::new(Node { info, operands, slots, options, types }), scope.clone())
                    }));
                }
            }
        }
        nodes
    }

    fn operands(
        &mut self,
        shapes: &[Shape],
        types: &[Type],
        scope: &Scope,
    ) -> Vec<(Vec<Term>, Scope)> {
        let mut lists = vec![(Vec::new(), scope.clone())];
        for (shape, &ty) in shapes.iter().zip(types) {
            let mut longer = Vec::new();
            for (list, scope) in lists {
                let terms = self.terms(shape, ty, &scope).into_iter();
                longer.extend(terms.map(|(term, scope)| ([&list[..], &[term]].concat(), scope)));
            }
            lists = longer;
        }
        lists
    }

    /// The signatures with which the op verifies.
    fn signatures(&mut self, info: &'static OpInfo) -> Rc<Vec<Signature>> {
        let cx = &self.cx;
        let find = || {
            let mut candidates = candidates(cx, info);
            let slots = attributes(cx, info, false).remove(0);
            let options = Options::new(cx, info, &slots);
            candidates.retain(|(inputs, types)| {
                let variable = |(number, &ty)| Term::new(cx, ty, Kind::Variable(number));
                let operands = inputs.iter().enumerate().map(variable).collect();
                let node =
                    Node { info, operands, slots: slots.clone(), options, types: types.clone() };
                let result = Term::new(cx, types[0], Kind::Result(Rc::new(node), 0));
                Program::new(cx, &[result]).results().is_ok()
            });
            Rc::new(candidates)
        };
        self.signatures.entry(info.name()).or_insert_with(find).clone()
    }
}

fn is_cast(info: &'static OpInfo) -> bool {
    info.field_role("input").is_some()
}

fn has_cast(shape: &Shape) -> bool {
    match shape {
        Shape::Named(_, inner) => has_cast(inner),
        Shape::Op { kinds, fields, .. } => {
            kinds.iter().any(|kind| is_cast(kind())) || fields.iter().any(|(_, it)| has_cast(it))
        }
        _ => false,
    }
}

/// A cast may go between any two types of one shape. Other ops have one type, and booleans.
fn candidates(cx: &Context, info: &'static OpInfo) -> Vec<Signature> {
    let inputs = info.fields(FieldRole::Operand).count();
    let count = inputs + info.fields(FieldRole::Result).count();
    let all = samples::types(cx, true);
    let mut candidates = Vec::new();
    for &ty in &all {
        let alike = |element| ty.with_element(cx, element);
        let mut choices = vec![vec![ty, alike(Type::I1)]; count];
        choices[0].push(Type::I1);
        if is_cast(info) {
            let scales = [Type::float(FloatFormat::F8E8M0FNU), Type::F32].map(alike);
            choices.fill(scales.to_vec());
            choices[0] = vec![ty];
            choices[inputs] = all.clone();
            choices[inputs].retain(|other| other.with_element(cx, Type::I1) == alike(Type::I1));
        }
        for mut types in samples::product(&choices) {
            let signature = (types.drain(..inputs).collect(), types);
            if !candidates.contains(&signature) {
                candidates.push(signature);
            }
        }
    }
    candidates
}

/// Every way to fill the op's slots.
fn attributes(
    cx: &Context,
    info: &'static OpInfo,
    varies_fastmath: bool,
) -> Vec<Vec<Option<Attribute>>> {
    fn cases<E: EnumAttr + IntoAttr<E> + xrcf_core::define::AttrKind>(
        cx: &Context,
        bits: impl IntoIterator<Item = u64>,
    ) -> Vec<Attribute> {
        bits.into_iter().map(|bits| E::from_bits(bits).unwrap().into_attr(cx)).collect()
    }
    let choices = info.attrs().iter().map(|slot| {
        let values = match (slot.name(), info.name()) {
            ("predicate", "arith.cmpi") => cases::<CmpIPredicate>(cx, 0..10),
            ("predicate", _) => cases::<CmpFPredicate>(cx, 0..16),
            ("overflowFlags", _) => cases::<OverflowFlags>(cx, 1..4),
            ("roundingmode", _) => cases::<RoundingMode>(cx, 0..5),
            // `nnan` with `nsz`, and `contract`.
            ("fastmath", _) if varies_fastmath => cases::<FastMathFlags>(cx, [2 | 8, 32]),
            ("fastmath", _) => Vec::new(),
            ("isExact", _) => vec![Attribute::unit(cx)],
            (name, _) => panic!("teach the generator the values of `{name}`"),
        };
        let absent = (!slot.is_required()).then_some(None);
        let stored = absent.into_iter().chain(values.into_iter().map(Some));
        stored.map(|value| slot.to_stored(cx, value)).collect()
    });
    samples::product(&choices.collect::<Vec<_>>())
}
