//! Reads the traits that relate the types of an op's fields.

use xrcf_format::op::Arity;

use super::PendingOp;
use crate::cpp::{self, Cpp, last_name};
use crate::model::GapKind;
use crate::ods::checks::{Check, Inferred};
use crate::ods::{Importer, Sort, trait_name};
use crate::td::{Record, Value};

/// What two types can have in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aspect {
    Element,
    CompatibleShape,
    Shape,
    Rank,
    ElementCount,
}

/// Fields are numbered with the values first, and then the attributes.
#[derive(Default)]
pub(super) struct Relations {
    /// Fields of one type, and whether it is their whole lists of types that are equal.
    pub same: Vec<(Vec<usize>, bool)>,
    /// The type of the second field follows from that of the first. The text is the C++.
    pub derived: Vec<(usize, usize, Inferred, String)>,
    pub same_aspect: Vec<(Vec<usize>, Aspect, String)>,
}

/// The native traits: whether they cover the results, and what they ask for, if not one type.
const NATIVE: &[(&str, bool, Option<Aspect>)] = &[
    ("SameOperandsAndResultType", true, None),
    ("SameTypeOperands", false, None),
    ("SameOperandsAndResultElementType", true, Some(Aspect::Element)),
    ("SameOperandsElementType", false, Some(Aspect::Element)),
    ("SameOperandsAndResultShape", true, Some(Aspect::CompatibleShape)),
    ("SameOperandsShape", false, Some(Aspect::CompatibleShape)),
    ("SameOperandsAndResultRank", true, Some(Aspect::Rank)),
];
const CLASSES: &[(&str, Option<Aspect>)] = &[
    ("AllTypesMatch", None),
    ("AllElementTypesMatch", Some(Aspect::Element)),
    ("AllShapesMatch", Some(Aspect::Shape)),
    ("AllRanksMatch", Some(Aspect::Rank)),
    ("AllElementCountsMatch", Some(Aspect::ElementCount)),
];

pub(super) fn is_relation(name: &str) -> bool {
    NATIVE.iter().any(|known| known.0 == name)
}

impl PendingOp<'_> {
    fn position(&self, key: &str) -> Option<usize> {
        let attr = || {
            self.attrs
                .iter()
                .position(|it| it.key == key && it.attr.can_bind())
                .map(|index| self.values.len() + index)
        };
        self.values.iter().position(|value| value.key == key).or_else(attr)
    }

    /// The single value that `$name` or `$_op.getOperand(n)` is.
    fn value_in(&self, cpp: &Cpp) -> Option<usize> {
        let index = match (cpp, cpp.as_method()) {
            (Cpp::Name(name, _), _) => self.position(name.strip_prefix('$')?)?,
            (_, Some((op, method @ ("getOperand" | "getResult"), [number])))
                if op.is_name("$_op") =>
            {
                let side = (0..self.values.len())
                    .filter(|index| self.values[*index].is_result == (method == "getResult"));
                side.take_while(|index| self.values[*index].arity == Arity::One)
                    .nth(number.as_int()?.try_into().ok()?)?
            }
            _ => return None,
        };
        (self.values.get(index)?.arity == Arity::One).then_some(index)
    }

    /// The value whose type `cpp` is.
    fn type_in(&self, cpp: &Cpp) -> Option<usize> {
        cpp.uncast()
            .0
            .as_method()
            .filter(|(_, method, _)| *method == "getType")
            .and_then(|(value, ..)| self.value_in(value))
    }

    /// The value whose element type `cpp` is.
    fn element_in(&self, cpp: &Cpp) -> Option<usize> {
        let (name, _, [inner]) = cpp.as_call()? else { return None };
        self.type_in(inner)
            .or(self.value_in(inner))
            .filter(|_| last_name(name) == "getElementTypeOrSelf")
    }
}

impl Relations {
    fn add(&mut self, fields: Vec<usize>, aspect: Option<Aspect>, are_lists: bool, cpp: &str) {
        match aspect {
            Some(aspect) => self.same_aspect.push((fields, aspect, cpp.to_owned())),
            None => self.same.push((fields, are_lists)),
        }
    }
}

impl<'a> Importer<'a> {
    pub(super) fn relations(&mut self, op: &mut PendingOp<'a>) -> Relations {
        let mut relations = Relations::default();
        for each in op.traits.clone() {
            if let Some(&(name, has_results, aspect)) =
                NATIVE.iter().find(|it| it.0 == trait_name(each).0)
            {
                let fields = (0..op.values.len())
                    .filter(|index| has_results || !op.values[*index].is_result);
                relations.add(fields.collect(), aspect, false, name);
            } else if each.is_a("PredTrait")
                && self.named_relation(op, each, &mut relations).is_none()
            {
                let condition =
                    each.record("predicate").map_or(Cpp::name("true"), |it| self.cpp_of(it));
                self.op_condition(op, &condition, each, &mut relations);
            }
        }
        relations
    }

    fn named_relation(
        &mut self,
        op: &PendingOp<'a>,
        record: Record<'a>,
        relations: &mut Relations,
    ) -> Option<()> {
        let is_list = |index: &usize| {
            op.values.get(*index).is_some_and(|value| value.arity == Arity::Variadic)
        };
        if let Some((class, aspect)) = CLASSES.iter().find(|(class, _)| record.is_a(class)) {
            let keys = record.list("values").iter().filter_map(Value::as_str);
            let fields: Vec<usize> = keys.map(|key| op.position(key)).collect::<Option<_>>()?;
            let are_lists = fields.iter().all(is_list);
            (aspect.is_none() || fields.iter().all(|index| *index < op.values.len()))
                .then_some(())?;
            relations.add(fields, *aspect, are_lists, class);
            return Some(());
        }
        let (from, to) = (op.position(record.text("lhs"))?, op.position(record.text("rhs"))?);
        let test =
            record.record("predicate").filter(|_| record.is_a("TypesMatchWith"))?.text("predExpr");
        (test.contains("std::equal_to<>()(") || test.contains("llvm::equal(")).then_some(())?;
        let inferred = self.transformed(record.text("transformer"))?;
        if inferred.code == "other" {
            relations.add(vec![from, to], None, is_list(&from) && is_list(&to), "");
        } else {
            let is_single = op
                .values
                .get(from)
                .is_none_or(|value| matches!(value.arity, Arity::One | Arity::Optional));
            (is_single && to < op.values.len() && inferred.is_list == is_list(&to)).then_some(())?;
            relations.derived.push((from, to, inferred, cpp::one_line(test)));
        }
        Some(())
    }

    /// Takes what it can of the predicate of a `PredOpTrait`.
    fn op_condition(
        &mut self,
        op: &mut PendingOp<'a>,
        condition: &Cpp,
        origin: Record<'a>,
        relations: &mut Relations,
    ) {
        let is_done = match condition {
            Cpp::All(parts) => {
                return parts
                    .iter()
                    .for_each(|part| self.op_condition(op, part, origin, relations));
            }
            Cpp::Binary(">", count, bound)
                if count.as_method().is_some_and(|(op, ..)| op.is_name("$_op")) =>
            {
                let side = ["getNumOperands", "getNumResults"]
                    .iter()
                    .position(|name| count.as_method().is_some_and(|it| it.1 == *name));
                let fixed = side.map(|side| {
                    op.side(side == 1).filter(|value| value.arity == Arity::One).count() as i64
                });
                fixed.zip(bound.as_int()).is_some_and(|(fixed, bound)| fixed > bound)
            }
            Cpp::Binary("==", left, right) => {
                let types = op.type_in(left).zip(op.type_in(right)).map(|pair| (pair, None));
                let elements = op
                    .element_in(left)
                    .zip(op.element_in(right))
                    .map(|pair| (pair, Some(Aspect::Element)));
                let found = types.or(elements).map(|((left, right), aspect)| {
                    relations.add(vec![left, right], aspect, false, origin.text("summary"))
                });
                found.is_some()
            }
            _ => false,
        };
        if !is_done && self.field_condition(op, condition).is_none() {
            let (summary, cpp) = (cpp::one_line(origin.text("summary")), self.show(condition));
            self.gaps.push(GapKind::Verifier.of(&summary, format!("{summary}: {cpp}")));
        }
    }

    /// Adds a condition that is about the type of one value to that value's check.
    fn field_condition(&mut self, op: &mut PendingOp<'a>, condition: &Cpp) -> Option<()> {
        let (mut condition, mut fields) = (condition.clone(), Vec::new());
        condition.replace(&mut |part| {
            let is_cast = !part.uncast().1.is_empty();
            let whole = op.type_in(part).filter(|_| !is_cast).map(|index| (index, "$_self"));
            let (index, text) = whole
                .or(op.element_in(part).map(|index| (index, "getElementTypeOrSelf($_self)")))?;
            fields.push(index);
            Some(cpp::parse(text))
        });
        fields.dedup();
        let check =
            Some(self.condition(&condition, Sort::Type)).filter(|check| !check.has_cpp())?;
        if let [index] = fields[..] {
            let value = &mut op.values[index];
            value.check = Check::all_of(vec![value.check.clone(), check]);
            return Some(());
        }
        (check == Check::Any).then_some(())
    }
}
