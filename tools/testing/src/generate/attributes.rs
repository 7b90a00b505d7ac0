//! Draws attributes that meet a constraint.

use xrcf_core::attrs::{
    ArrayAttr, DenseArrayAttr, DenseElementsAttr, FloatAttr, IntegerAttr, StringAttr, UnitAttr,
};
use xrcf_core::constraints::Constraint;
use xrcf_core::context::{DefInfo, OpInfo};
use xrcf_core::prelude::*;

use super::plan::Planner;
use crate::values::{below, number, pick, random_constant};

const TRIES: usize = 8;

impl Planner<'_> {
    /// An attribute for `slot` of an op of this `kind`.
    pub(super) fn attribute(
        &mut self,
        kind: &'static OpInfo,
        slot: usize,
        variables: &Variables,
    ) -> Option<Attribute> {
        let (cx, hints, field) = (self.cx, self.hints, &kind.schema()?.attrs()[slot]);
        let seen = hints
            .instances(kind)
            .iter()
            .filter_map(|&(at, op)| op.slot(&hints.modules[at].ir, slot));
        let (seen, constraints): (Vec<_>, Vec<_>) = (seen.collect(), field.constraints().collect());
        // Any case of an enum means something. A random alignment or section seldom does.
        let is_free = kind.attrs()[slot].is_required()
            || has_few_values(&field.kind())
            || seen.is_empty() && self.lacks_examples;
        let own_type = field.bound_variable().and_then(|variable| variables.ty(variable));
        for _ in 0..TRIES {
            let constraint = **pick(self.random, &constraints)?;
            let candidate = match own_type {
                _ if !is_free || !seen.is_empty() && self.random.u32(..4) == 0 => {
                    pick(self.random, &seen).copied()
                }
                Some(ty) if self.random.bool() => random_constant(cx, self.random, ty),
                Some(ty) if self.random.bool() => Some(Attribute::of_type(cx, ty)),
                _ => self.sample(constraint, variables),
            };
            let fits = |attr: &Attribute| {
                constraints.iter().all(|it| it.accepts_attr(cx, *attr, variables))
                    && kind.attrs()[slot].accepts(cx, *attr)
            };
            if let Some(attr) = candidate.filter(fits) {
                return Some(attr);
            }
        }
        None
    }

    fn sample(&mut self, constraint: Constraint, variables: &Variables) -> Option<Attribute> {
        // Many a custom form has no way to write an empty list; an example says if it has.
        let (cx, length) = (self.cx, below(self.random, 4).max(usize::from(!self.lacks_examples)));
        let mut ty = |constraint: &Constraint| {
            self.choose_type(|ty| constraint.accepts_type(cx, ty, variables))
        };
        match constraint {
            Constraint::TypeValue(inner) => ty(inner).map(|ty| Attribute::of_type(cx, ty)),
            Constraint::Typed(inner) => {
                ty(inner).and_then(|ty| random_constant(cx, self.random, ty))
            }
            Constraint::AnyOf(parts) | Constraint::AllOf(parts) => {
                pick(self.random, parts).and_then(|&part| self.sample(part, variables))
            }
            Constraint::Native(native) => self.sample(native.within(), variables),
            Constraint::Number(ty) => number(cx, ty, self.random.i64(-1..5)),
            Constraint::InRange(least, most) => {
                let small = self.random.i64(0..5).clamp(least, most.max(least));
                number(cx, *pick(self.random, &[Type::I32, Type::I64])?, small)
            }
            Constraint::String => self.of_kind(StringAttr::info()),
            Constraint::AttrKind(kind) => self.of_kind(kind.info()),
            Constraint::Enum(cases) => {
                let all: Vec<u64> = cases.cases().map(|case| case.1).collect();
                let [first, second] = [(); 2].map(|()| pick(self.random, &all).copied());
                let bits = first? | second.filter(|_| cases.is_flags()).unwrap_or(0);
                number(cx, cases.ty(), bits.cast_signed())
            }
            Constraint::ArrayOf(&element) | Constraint::EachElement(&element) => {
                let elements: Vec<_> =
                    (0..length).map(|_| self.sample(element, variables)).collect::<Option<_>>()?;
                Some(Attribute::array(cx, elements))
            }
            Constraint::DenseArrayOf(ty) => {
                let elements = (0..length).map(|_| self.random.i64(0..4));
                Some(
                    match ty.as_float() {
                        Some(format) => DenseArrayAttr::from_floats(
                            ty,
                            elements.map(|it| Float::from_f64(format, it as f64)),
                        ),
                        None => DenseArrayAttr::from_i64s(ty, elements),
                    }
                    .intern(cx),
                )
            }
            _ => pick(self.random, &self.hints.attrs).copied().or(Some(Attribute::unit(cx))),
        }
    }

    fn of_kind(&mut self, kind: &'static DefInfo) -> Option<Attribute> {
        let cx = self.cx;
        let is_numeric =
            [IntegerAttr::info(), FloatAttr::info(), DenseElementsAttr::info()].contains(&kind);
        if is_numeric {
            let ty =
                self.choose_type(|ty| number(cx, ty, 0).is_some_and(|zero| zero.info(cx) == kind))?;
            random_constant(cx, self.random, ty)
        } else if kind == StringAttr::info() {
            pick(self.random, &["a", "name", "two words", "\"\\\n"])
                .map(|text| Attribute::string(cx, text))
        } else if kind == UnitAttr::info() {
            Some(Attribute::unit(cx))
        } else {
            let mut known: Vec<_> =
                self.hints.attrs.iter().copied().filter(|it| it.info(cx) == kind).collect();
            known.extend((kind == ArrayAttr::info()).then(|| Attribute::array(cx, [])));
            pick(self.random, &known).copied()
        }
    }
}

fn has_few_values(kind: &Constraint) -> bool {
    match kind {
        Constraint::Enum(_) | Constraint::Number(Type::I1) => true,
        Constraint::AttrKind(kind) => {
            kind.info() == UnitAttr::info()
                || kind.info().schema().is_some_and(|it| !it.cases().is_empty())
        }
        Constraint::Native(native) => has_few_values(&native.within()),
        _ => false,
    }
}
