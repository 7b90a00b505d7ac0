//! Expressions as plain data, and the way between them and the IR.

use std::collections::HashMap;
use std::rc::Rc;

use xrcf_arith::{Arith, ConstantOp};
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;
use xrcf_core::rewrite::{FoldResult, IntoConstant};
use xrcf_core::verify::verify;
use xrcf_ub::{PoisonAttr, PoisonOp};

use super::evaluate::Options;

/// A value. Of a vector, one element is evaluated at a time.
#[derive(Clone)]
pub struct Term {
    pub ty: Type,
    pub element: Type,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Variable(usize),
    /// The two elements of a vector; for anything else they are equal.
    Constant([u128; 2]),
    Poison,
    Result(Rc<Node>, usize),
}

pub struct Node {
    pub info: &'static OpInfo,
    pub operands: Vec<Term>,
    pub slots: Vec<Option<Attribute>>,
    pub options: Options,
    pub types: Vec<Type>,
}

impl Term {
    pub fn new(cx: &Context, ty: Type, kind: Kind) -> Term {
        Term { ty, element: ty.element_or_self(cx), kind }
    }

    /// The element types of the variables, by number.
    pub fn variables(&self) -> Vec<Type> {
        let mut found = Vec::new();
        self.for_each_variable(&mut |number, term| {
            found.resize(found.len().max(number + 1), Type::NONE);
            found[number] = term.element;
        });
        found
    }

    fn for_each_variable(&self, visit: &mut impl FnMut(usize, &Term)) {
        match &self.kind {
            Kind::Variable(number) => visit(*number, self),
            Kind::Result(node, _) => {
                node.operands.iter().for_each(|it| it.for_each_variable(visit))
            }
            Kind::Constant(_) | Kind::Poison => {}
        }
    }

    pub fn show(&self, cx: &Context) -> String {
        let text = match &self.kind {
            Kind::Variable(number) => format!("x{number}"),
            Kind::Constant(bits) => format!("{bits:x?}"),
            Kind::Poison => "poison".to_owned(),
            Kind::Result(node, _) => {
                let attrs = node.slots.iter().flatten().map(|it| it.display(cx).to_string());
                let parts: Vec<_> =
                    node.operands.iter().map(|it| it.show(cx)).chain(attrs).collect();
                format!("{}({})", node.info.name(), parts.join(", "))
            }
        };
        format!("{text}:{}", self.ty.display(cx))
    }
}

/// The constant of type `ty` with these elements, if there is one.
pub fn constant(cx: &Context, ty: Type, bits: [u128; 2]) -> Option<Attribute> {
    let width = ty.element_width(cx)?;
    let elements = bits.map(|bits| Int::from_u128(width, bits));
    match ty.as_float() {
        Some(format) => Float::from_bits(format, bits[0]).into_constant(cx, ty),
        None if bits[0] == bits[1] => elements[0].clone().into_constant(cx, ty),
        None => Some(DenseElementsAttr::from_ints(cx, ty, elements).ok()?.intern(cx)),
    }
}

#[dialect(name = "test", ops(InputOp, OutputOp))]
pub struct Test;

#[op(dialect(Test), name = "input")]
struct InputOp {
    number: Attr<u32>,
    result: OpResult,
}

#[op(dialect(Test), name = "output")]
struct OutputOp {
    values: Vec<Operand>,
}

/// A module that computes some results of one op.
pub struct Program {
    pub ir: Ir,
    pub module: Op,
    pub root: Op,
    output: Op,
}

impl Program {
    pub fn new(cx: &Context, results: &[Term]) -> Program {
        let mut ir = Ir::new(cx);
        let module = *ModuleOp::new(&mut ir);
        let body = module.region(&ir, 0).entry(&ir).unwrap();
        let builder = &mut Builder::at_end(&mut ir, body);
        let mut made = Made::default();
        let values: Vec<Value> = results.iter().map(|term| made.value(builder, term)).collect();
        let root = values[0].defining_op(builder).unwrap();
        let output = *OutputOp::build().values(values).insert(builder);
        Program { ir, module, root, output }
    }

    /// The results as they are now, unless the IR is invalid.
    pub fn results(&self) -> Result<Vec<Term>, String> {
        verify(&self.ir, self.module).map_err(|error| error.to_string())?;
        Ok(self.output.operands(&self.ir).iter().map(|&value| self.term(value)).collect())
    }

    /// The results as a fold gives them, unless they have other types.
    pub fn folded(&mut self, folded: &Folded) -> Result<Vec<Term>, String> {
        let mut terms = Vec::new();
        for old in self.output.operands(&self.ir).to_vec() {
            let ty = old.ty(&self.ir);
            let new = match folded[old.index(&self.ir)] {
                FoldResult::Value(value) => Some(value),
                FoldResult::Constant(constant) => {
                    Arith::materialize(&mut Builder::before(&mut self.ir, self.root), constant, ty)
                }
                _ => None,
            };
            let new = new.filter(|new| new.ty(&self.ir) == ty).ok_or("the type changes")?;
            terms.push(self.term(new));
        }
        Ok(terms)
    }

    fn term(&self, value: Value) -> Term {
        let (ir, op) = (&self.ir, value.defining_op(&self.ir).unwrap());
        let kind = if let Some(input) = op.get::<InputOp>(ir) {
            Kind::Variable(input.number(ir) as usize)
        } else if op.is::<PoisonOp>(ir) {
            Kind::Poison
        } else if let Some(constant) = op.get::<ConstantOp>(ir).map(|op| op.value(ir)) {
            let element = |index| match constant.get::<DenseElementsAttr>(ir) {
                Some(dense) => dense.int_at(index),
                None => constant.as_splat_int(ir).or(constant.as_float(ir).map(Float::to_int_bits)),
            };
            Kind::Constant([0, 1].map(|index| element(index).unwrap().to_u128().unwrap()))
        } else {
            let (info, slots) = (op.info(ir), op.slots(ir).to_vec());
            let node = Node {
                operands: op.operands(ir).iter().map(|&operand| self.term(operand)).collect(),
                options: Options::new(ir, info, &slots),
                types: op.result_types(ir).collect(),
                info,
                slots,
            };
            Kind::Result(Rc::new(node), value.index(ir))
        };
        Term::new(ir, value.ty(ir), kind)
    }
}

/// What has been built, so that equal variables and shared nodes become one value.
#[derive(Default)]
struct Made {
    variables: HashMap<usize, Value>,
    ops: Vec<(Rc<Node>, Op)>,
}

impl Made {
    fn value(&mut self, builder: &mut Builder<'_>, term: &Term) -> Value {
        match &term.kind {
            &Kind::Variable(number) => *self.variables.entry(number).or_insert_with(|| {
                InputOp::build()
                    .number(number as u32)
                    .result(term.ty)
                    .insert(builder)
                    .result(builder)
            }),
            &Kind::Constant(bits) => {
                Arith::materialize(builder, constant(builder, term.ty, bits).unwrap(), term.ty)
                    .unwrap()
            }
            Kind::Poison => {
                Arith::materialize(builder, PoisonAttr.intern(builder), term.ty).unwrap()
            }
            Kind::Result(node, index) => self.op(builder, node).result(builder, *index),
        }
    }

    fn op(&mut self, builder: &mut Builder<'_>, node: &Rc<Node>) -> Op {
        if let Some((_, op)) = self.ops.iter().find(|(known, _)| Rc::ptr_eq(known, node)) {
            return *op;
        }
        let mut state = builder.state(node.info);
        state.operands = node.operands.iter().map(|term| self.value(builder, term)).collect();
        state.result_types = node.types.iter().copied().collect();
        state.slots = node.slots.iter().copied().collect();
        let op = builder.create(&state);
        self.ops.push((node.clone(), op));
        op
    }
}
