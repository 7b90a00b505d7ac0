//! Makes inputs that match a rule of `rewrites!`, and applies that rule alone.

use std::collections::HashMap;

use xrcf_core::__private::rules::{FoldRule, Shape};
use xrcf_core::Parsed;
use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;
use xrcf_core::schema::{Arity, ValueField};

use crate::generate::{Generator, ModuleBuilder, Presets};
use crate::values::{below, pick};

enum Action {
    Fold(FoldRule),
    Pattern(Box<Greedy>),
}

pub(super) struct Rule {
    pub name: &'static str,
    pub root: &'static OpInfo,
    shape: &'static Shape,
    action: Action,
}

impl Rule {
    /// The folds of the generator's ops, and those of `patterns` that start at one of them.
    pub fn all(generator: &Generator, patterns: PatternSet) -> Vec<Self> {
        let folds = generator.kinds.iter().flat_map(|&root| {
            let fold = move |&rule: &FoldRule| Self {
                name: rule.name(),
                root,
                shape: rule.shape(),
                action: Action::Fold(rule),
            };
            root.fold_rules().unwrap_or_default().iter().map(fold)
        });
        let patterns = patterns.into_iter().filter_map(|pattern| {
            let root = pattern.root().filter(|root| generator.kinds.contains(root))?;
            let (name, shape) = (pattern.name(), pattern.shape()?);
            let driver =
                Greedy::new(PatternSet::from_iter([pattern])).fold(false).simplify_regions(false);
            Some(Self {
                name,
                root,
                shape,
                action: Action::Pattern(driver.max_rewrites(Some(1)).into()),
            })
        });
        folds.chain(patterns).collect()
    }

    /// A module with the outline that the rule asks for, and the op that it starts at. The types
    /// are narrow, so that a function can be given every input.
    pub fn input(&self, generator: &Generator, seed: u64) -> Option<(Parsed, Op)> {
        let mut builder = ModuleBuilder::new(generator, seed);
        let [i1, i2, i3, i4] = [1, 2, 3, 4].map(Type::int);
        builder.only_types = match seed % 4 {
            0 => vec![i1, i2, i3, i4, Type::INDEX, Type::F16, Type::F32, Type::F64],
            1 | 2 => vec![i1, i2, i3, i3],
            _ => Vec::new(),
        };
        builder.begin_function(self.root.dialect()?);
        let mut input = Input { builder, values: HashMap::new(), attrs: HashMap::new() };
        let op = input.op(self.shape, self.root, None)?;
        let mut builder = input.builder;
        let mut results = op.results(&builder.ir).to_vec();
        // A rule may ask for a result to be unused.
        if results.len() > 1 && builder.random.bool() {
            results.remove(below(&mut builder.random, results.len()));
        }
        builder.end_function(&results);
        op.is_alive(&builder.ir).then(|| (builder.finish(), op))
    }

    /// Whether the rule has changed anything at `op`.
    pub fn apply(&self, Parsed { ir, root, .. }: &mut Parsed, op: Op) -> bool {
        match &self.action {
            Action::Fold(rule) => {
                let applies = rule.apply(op, &Folder::new(ir)).is_some();
                applies.then(|| Builder::before(ir, op).fold(op)).is_some()
            }
            Action::Pattern(driver) => {
                let state = |ir: &Ir| {
                    Some(op.try_alive(ir)?)
                        .map(|op| (op.info(ir), op.operands(ir).to_vec(), op.slots(ir).to_vec()))
                };
                let before = state(ir);
                // The driver reports that it was stopped after one rewrite.
                _ = driver.apply(ir, *root);
                state(ir) != before
            }
        }
    }
}

/// Builds the ops and values that the left side of a rule matches.
struct Input<'a> {
    builder: ModuleBuilder<'a>,
    /// What each name in the rule stands for.
    values: HashMap<&'static str, Value>,
    attrs: HashMap<&'static str, Attribute>,
}

impl Input<'_> {
    fn value(&mut self, shape: &Shape, ty: Type) -> Option<Value> {
        match *shape {
            Shape::Constant => self.builder.random_constant(ty),
            Shape::Named(name, _) if let Some(&value) = self.values.get(name) => Some(value),
            Shape::Named(name, inner) => {
                self.value(inner, ty).inspect(|&value| _ = self.values.insert(name, value))
            }
            Shape::Op { kinds, result, .. } => {
                let kind = pick(&mut self.builder.random, kinds)?();
                let fields = kind.schema()?.results();
                let index = fields
                    .iter()
                    .position(|field| result.is_none_or(|name| field.name() == name))?;
                let op = self.op(shape, kind, Some((fields[index].name(), ty)))?;
                op.results(&self.builder.ir).get(index).copied()
            }
            // A guard may ask for a constant where the outline does not.
            _ if self.builder.random.u32(..8) == 0 => self.builder.random_constant(ty),
            _ => self.builder.argument(ty),
        }
    }

    fn op(
        &mut self,
        mut shape: &Shape,
        kind: &'static OpInfo,
        result: Option<(&'static str, Type)>,
    ) -> Option<Op> {
        while let Shape::Named(_, inner) = shape {
            shape = inner;
        }
        let (schema, mut presets) = (kind.schema()?, Presets::default());
        let fields = if let Shape::Op { fields, .. } = *shape { fields } else { &[] };
        presets.types.extend(result.map(|(field, ty)| (field, vec![ty])));
        for &(field, shape) in fields {
            match shape {
                Shape::List(items) => presets.lengths.push((field, items.len())),
                Shape::Named(name, _) => {
                    presets.attrs.extend(self.attrs.get(name).map(|&attr| (field, attr)));
                    presets.types.extend(
                        self.values.get(name).map(|it| (field, vec![it.ty(&self.builder.ir)])),
                    );
                }
                _ => {}
            }
        }
        let plan = self.builder.plan(kind, &presets).filter(|plan| plan.successors.is_empty())?;
        let shape_of =
            |name: &str| fields.iter().find(|it| it.0 == name).map_or(&Shape::Any, |it| &it.1);
        for (field, attr) in schema.attrs().iter().zip(&plan.slots) {
            if let (Shape::Named(name, _), Some(attr)) = (shape_of(field.name()), attr) {
                self.attrs.insert(name, *attr);
            }
        }
        let mut operands = Vec::new();
        for (field, types) in schema.operands().iter().zip(&plan.operands) {
            for (index, &ty) in types.iter().enumerate() {
                operands.push(self.value(element(field, shape_of(field.name()), index), ty)?);
            }
        }
        self.builder.create(&plan, &operands, &[]).filter(|&op| self.builder.is_valid(op))
    }
}

/// The shape of the value at `index` of a field that has `shape`.
fn element(field: &ValueField, shape: &'static Shape, index: usize) -> &'static Shape {
    match shape {
        Shape::List(items) => items.get(index).unwrap_or(&Shape::Any),
        _ if field.arity() == Arity::Variadic => &Shape::Any,
        _ => shape,
    }
}
