//! Gives each operand and result its constraint: a type variable, an inferred type, or its check.

use xrcf_format::op::{Arity, Rule};

use super::PendingOp;
use super::relations::{Aspect, Relations};
use crate::model::GapKind;
use crate::ods::checks::Check;
use crate::ods::formats::Syntax;
use crate::ods::{Importer, Sort};

const VARIABLES: [&str; 8] = ["T", "U", "V", "W", "X", "Y", "Z", "S"];

/// Fields that have one type.
#[derive(Default)]
struct Class {
    fields: Vec<usize>,
    /// Whether several values have that type: those of several fields, or all of one list.
    is_shared: bool,
    is_list: bool,
    /// The constraint that infers its type, once it has one, and the variable that this rests on.
    ty: Option<(String, Option<usize>)>,
    is_variable: bool,
    /// The relations that it has to meet besides the checks of its fields.
    bounds: Vec<String>,
}

/// The fields of an op, in classes.
struct Classes<'d, 'a> {
    op: &'d mut PendingOp<'a>,
    classes: Vec<Class>,
    class_of: Vec<usize>,
}

impl<'d, 'a> Classes<'d, 'a> {
    fn new(op: &'d mut PendingOp<'a>, relations: &Relations) -> Self {
        let mut class_of: Vec<usize> = (0..op.values.len() + op.attrs.len()).collect();
        for (fields, _) in &relations.same {
            let joined: Vec<usize> = fields.iter().map(|field| class_of[*field]).collect();
            let first = joined.iter().copied().min().unwrap_or_default();
            class_of
                .iter_mut()
                .filter(|class| joined.contains(class))
                .for_each(|class| *class = first);
        }
        let mut classes: Vec<Class> = class_of.iter().map(|_| Class::default()).collect();
        class_of.iter().enumerate().for_each(|(field, class)| classes[*class].fields.push(field));
        for (index, class) in classes.iter_mut().enumerate() {
            let mut joins = relations
                .same
                .iter()
                .filter(|(fields, _)| fields.iter().any(|it| class_of[*it] == index))
                .peekable();
            let is_joined = joins.peek().is_some();
            class.is_list = is_joined && joins.all(|(_, are_lists)| *are_lists);
            class.is_shared = match class.fields[..] {
                [only] => {
                    let arity = op.values.get(only).map(|value| value.arity);
                    is_joined
                        && !class.is_list
                        && matches!(arity, Some(Arity::Variadic | Arity::Nested))
                }
                _ => true,
            };
        }
        Self { op, classes, class_of }
    }

    fn values(&self, class: usize) -> impl Iterator<Item = &super::Value<'a>> {
        self.classes[class].fields.iter().filter_map(|field| self.op.values.get(*field))
    }

    fn check(&self, class: usize) -> Check {
        Check::all_of(self.values(class).map(|value| value.check.clone()).collect())
    }

    fn has_attr(&self, class: usize) -> bool {
        self.classes[class].fields.iter().any(|field| *field >= self.op.values.len())
    }

    fn is_written(&self, class: usize, syntax: Option<&Syntax>) -> bool {
        self.has_attr(class)
            || self.values(class).any(|value| syntax.is_none_or(|it| it.writes_type(value)))
    }

    /// Whether all of its values have one type, so that a variable can stand for that.
    fn is_one_type(&self, class: usize) -> bool {
        let Class { is_shared, is_list, .. } = &self.classes[class];
        !is_list
            && (*is_shared
                || self
                    .values(class)
                    .all(|value| matches!(value.arity, Arity::One | Arity::Optional)))
    }

    /// The class's type, which is a new variable unless it has one or there are none left.
    fn type_of(&mut self, class: usize) -> Option<(String, Option<usize>)> {
        if self.classes[class].ty.is_none() {
            let number = self.op.variables.len();
            let name = format!(
                "{}{}",
                VARIABLES.get(number)?,
                if self.classes[class].is_list { "s" } else { "" }
            );
            self.op.variables.push((name.clone(), Vec::new()));
            (self.classes[class].ty, self.classes[class].is_variable) =
                (Some((name, Some(number))), true);
        }
        self.classes[class].ty.clone()
    }

    fn is_inferred(&self, class: usize) -> bool {
        self.classes[class].ty.is_some() && !self.classes[class].is_variable
    }
}

impl<'a> Importer<'a> {
    pub(super) fn assign_types(&mut self, op: &mut PendingOp<'a>, syntax: Option<&Syntax>) {
        let relations = self.relations(op);
        let mut all = Classes::new(op, &relations);
        let classes: Vec<usize> =
            (0..all.classes.len()).filter(|class| !all.classes[*class].fields.is_empty()).collect();
        for &class in &classes {
            let exact =
                all.values(class).map(|value| &value.check).find(|check| check.is_exact()).cloned();
            if let Some(exact) =
                exact.filter(|_| !all.has_attr(class) && !all.classes[class].is_list)
            {
                all.classes[class].ty = Some((self.rust(&exact, Sort::Type), None));
            }
        }
        self.derive_types(&mut all, &relations, syntax);
        for &class in &classes {
            let is_needed = !all.is_written(class, syntax)
                || all.values(class).any(|value| syntax.is_some_and(|it| it.builds(value)));
            let built = all.values(class).find_map(|value| self.built_type(value.constraint));
            if let Some(built) = built.filter(|_| is_needed && all.classes[class].ty.is_none()) {
                all.classes[class].ty = Some((self.rust(&built, Sort::Type), None));
            }
            // MLIR leaves out the prefix of such a type, and only a variable's bound says so here.
            let hides_kind = all.values(class).any(|value| {
                let kind = self.kind_of_type(value).filter(|kind| !matches!(value.check.unnamed(), Check::Is(it) | Check::Exact(it) if it == kind));
                kind.is_some() && value.arity == Arity::One && syntax.is_some_and(|it| it.strips(value))
            });
            let is_shared = all.classes[class].is_shared;
            // Asking for the type is what makes the variable.
            let has_run_out = (is_shared || hides_kind) && all.type_of(class).is_none();
            if has_run_out && is_shared {
                self.gaps.push(GapKind::Verifier.named("more than eight sets of equal types"));
            }
        }
        for (fields, aspect, cpp) in &relations.same_aspect {
            if self.relate(&mut all, fields, *aspect).is_none() {
                self.gaps.push(GapKind::Verifier.named(cpp));
            }
        }
        classes.into_iter().for_each(|class| self.finish_class(&mut all, class));
    }

    /// The struct of the dialect's type that MLIR takes a value's type to be.
    pub(in crate::ods) fn kind_of_type(&self, value: &super::Value<'a>) -> Option<String> {
        self.rust_path(value.constraint.text("cppType")).filter(|path| !path.ends_with("Op"))
    }

    /// Infers what it can from the types that the format writes, and checks the other derivations.
    fn derive_types(
        &mut self,
        all: &mut Classes<'_, 'a>,
        relations: &Relations,
        syntax: Option<&Syntax>,
    ) {
        let mut pending: Vec<_> = relations
            .derived
            .iter()
            .map(|(from, to, how, cpp)| (all.class_of[*from], all.class_of[*to], how, cpp))
            .collect();
        while !pending.is_empty() {
            // The best source has its type already; the next best is written, and follows from nothing.
            let rank = |from: usize| {
                (
                    all.classes[from].ty.is_none(),
                    !all.is_written(from, syntax),
                    pending.iter().any(|it| it.1 == from),
                )
            };
            let index =
                (0..pending.len()).min_by_key(|index| rank(pending[*index].0)).unwrap_or_default();
            let (from, to, how, cpp) = pending.remove(index);
            let is_only_source = !all.is_written(from, syntax) && all.classes[from].ty.is_none();
            let Some((source, variable)) = all
                .type_of(from)
                .filter(|_| !all.classes[from].is_list && !all.classes[to].is_list)
            else {
                self.gaps.push(GapKind::Verifier.named(cpp));
                continue;
            };
            let is_free = all.classes[to].ty.is_none()
                && !all.has_attr(to)
                && (!how.is_list || all.classes[to].fields.len() == 1);
            if is_free && !is_only_source {
                let (check, source_check) = (all.check(to), all.check(from));
                let is_implied = match how.code.as_str() {
                    "other.element_or_self(cx)" => {
                        source_check.unnamed().implies(&Check::of("ShapedOf", check.clone()))
                    }
                    "other.get::<ComplexType>(cx)?.element" => {
                        source_check.unnamed().implies(&Check::of("ComplexOf", check.clone()))
                    }
                    _ => false,
                };
                if how.is_list && check != Check::Any {
                    let what = format!("the constraint on each type of {cpp}");
                    self.gaps.push(GapKind::Verifier.named(what));
                }
                let function = self.inferring(how, if is_implied { &Check::Any } else { &check });
                (all.classes[to].ty, all.classes[to].is_list) =
                    (Some((format!("{function}<{source}>"), variable)), how.is_list);
            } else if how.is_list || all.is_inferred(to) {
                self.gaps.push(GapKind::Verifier.named(cpp));
            } else {
                let function = self.inferring(how, &Check::Any);
                all.classes[to].bounds.push(format!("{function}<{source}>"));
            }
        }
    }

    /// Relates the fields to one of them. `None` if that leaves something unchecked.
    fn relate(
        &mut self,
        all: &mut Classes<'_, 'a>,
        fields: &[usize],
        aspect: Aspect,
    ) -> Option<()> {
        let mut classes: Vec<usize> = fields.iter().map(|field| all.class_of[*field]).collect();
        classes.sort_unstable();
        classes.dedup();
        if classes.len() < 2 && classes.iter().all(|class| all.is_one_type(*class)) {
            return Some(());
        }
        // An inferred type can take no bound, so it is the best one for the others to look at.
        let is_optional = |class: usize| all.values(class).all(|value| value.arity != Arity::One);
        let anchor = classes
            .iter()
            .copied()
            .filter(|class| all.is_one_type(*class))
            .min_by_key(|it| (!all.is_inferred(*it), is_optional(*it)))?;
        let (other, _) = all.type_of(anchor)?;
        let function = match aspect {
            Aspect::Element => "SameElement".to_owned(),
            Aspect::CompatibleShape => "CompatibleShape".to_owned(),
            Aspect::Shape => self.relation(
                "SameSizes",
                "of the same sizes as {other}",
                "ty.shape(cx) == other.shape(cx)",
            ),
            Aspect::Rank => {
                let code = "ty.shape(cx).zip(other.shape(cx)).is_none_or(|(left, right)| left.len() == right.len())";
                self.relation("SameRank", "of the same rank as {other}", code)
            }
            Aspect::ElementCount => self.relation(
                "SameCount",
                "of as many elements as {other}",
                "ty.element_count(cx) == other.element_count(cx)",
            ),
        };
        classes.retain(|class| *class != anchor);
        classes
            .iter()
            .for_each(|class| all.classes[*class].bounds.push(format!("{function}<{other}>")));
        classes.iter().all(|class| !all.is_inferred(*class)).then_some(())
    }

    /// Gives each value of a class its constraint, and the class's variable its bounds.
    fn finish_class(&mut self, all: &mut Classes<'_, 'a>, index: usize) {
        let check = all.check(index);
        let origin = all
            .values(index)
            .find(|value| value.check == check)
            .map_or(self.record, |value| value.constraint);
        let kind = all.values(index).find_map(|value| self.kind_of_type(value));
        let class = std::mem::take(&mut all.classes[index]);
        let is_kind = |check: &Check| match check.unnamed() {
            Check::Is(name) | Check::Exact(name) => {
                name.ends_with("Type") && name.starts_with("xrcf_")
                    || self.dialect.types.iter().any(|def| def.ident == *name)
            }
            _ => false,
        };
        let (has_kind, op) = (is_kind(&check), &mut *all.op);
        let mut is_stripped = has_kind;
        let (rust, rule) = match class.ty.clone() {
            Some((name, Some(variable))) if class.is_variable => {
                let bounds = &mut op.variables[variable].1;
                let kind =
                    kind.filter(|kind| !has_kind && check.unnamed().implies(&Check::is(kind)));
                is_stripped |= kind.is_some();
                bounds.extend(kind);
                bounds.extend(
                    (check != Check::Any).then(|| self.rust_for(&check, Sort::Type, origin)),
                );
                bounds.extend(class.bounds);
                let attrs = class.fields.iter().filter_map(|it| it.checked_sub(op.values.len()));
                for attr in attrs {
                    bounds.extend(op.attrs[attr].attr.bind(&name));
                    op.attrs[attr].binds = Some(variable);
                }
                (name, Rule::Variable(variable))
            }
            Some((ty, variable)) => {
                is_stripped &= check.is_exact();
                (ty, Rule::Constraint(Vec::from_iter(variable)))
            }
            None if class.bounds.is_empty() => {
                (self.rust_for(&check, Sort::Type, origin), Rule::Constraint(Vec::new()))
            }
            None => {
                is_stripped = false;
                let own = (check != Check::Any)
                    .then(|| Check::Is(self.rust_for(&check, Sort::Type, origin)));
                let parts = Check::all_of(
                    own.into_iter().chain(class.bounds.into_iter().map(Check::Is)).collect(),
                );
                (self.rust(&parts, Sort::Type), Rule::Constraint(Vec::new()))
            }
        };
        // The builder knows a type that is fixed, or that follows from an operand which is always there.
        let is_given = |variable: usize| {
            op.side(false).any(|it| {
                it.arity == Arity::One && matches!(it.rule, Rule::Variable(v) if v == variable)
            })
        };
        let has_operand = class
            .fields
            .iter()
            .filter_map(|it| op.values.get(*it))
            .any(|it| !it.is_result && it.arity == Arity::One);
        let is_inferred = class.ty.as_ref().is_some_and(|(_, variable)| {
            variable.is_none_or(is_given) || class.is_variable && has_operand
        });
        for &field in &class.fields {
            let Some(value) = op.values.get_mut(field) else { continue };
            (value.rust, value.rule, value.is_list) =
                (rust.clone(), rule.clone(), class.is_list && class.ty.is_some());
            (value.is_inferred, value.is_stripped, value.can_infer) =
                (is_inferred, is_stripped, class.ty.is_some());
        }
    }
}
