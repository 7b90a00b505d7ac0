//! Checks that a format leaves out nothing that its reader needs.

use super::Lowering;
use crate::FormatError;
use crate::op::{Arity, AttrKind, Part, Rule, Side};
use crate::syntax::Directive;

impl Lowering<'_> {
    fn missing(&mut self, message: String, help: String) {
        self.errors.push(FormatError::unlocated(message).with_help(help));
    }

    pub(super) fn check_coverage(&mut self) {
        let shape = self.shape;
        if !self.dictionaries.contains(&Directive::AttrDict) {
            let message = "the format has no place for the attributes that it does not name";
            self.missing(message.to_owned(), "add `attr-dict`".to_owned());
        }
        let operands = shape
            .operands
            .iter()
            .zip(0..)
            .map(|(v, i)| ("operand", &v.field, Part::Operands(Some(i))));
        let regions = shape
            .regions
            .iter()
            .zip(0..)
            .map(|(r, i)| ("region", &r.field, Part::Regions(Some(i))));
        let successors = shape
            .successors
            .iter()
            .zip(0..)
            .map(|(s, i)| ("successor", s, Part::Successors(Some(i))));
        for (role, field, part) in operands.chain(regions).chain(successors) {
            if !self.written.has(part) {
                let name = &field.name;
                self.missing(
                    format!("the format leaves out the {role} `{name}`"),
                    format!("add `${name}`"),
                );
            }
        }
        let sizes = shape.attrs.iter().enumerate().filter(|(_, attr)| attr.kind == AttrKind::Sizes);
        self.program.written_attrs.extend(sizes.map(|(slot, _)| slot));
        self.check_types();
    }

    fn check_types(&mut self) {
        let shape = self.shape;
        let mut reported = Vec::new();
        for side in [Side::Results, Side::Operands] {
            for (index, value) in shape.values(side).iter().enumerate() {
                if self.written.has_types(side, index) {
                    continue;
                }
                if side == Side::Results && shape.infers_results {
                    // An op may have other types than those that would be inferred for it.
                    (self.program.infers_results, self.program.is_partial) = (true, true);
                    continue;
                }
                let name = &value.field.name;
                let reason = match self.written.unbound(shape, value.rule.variables()) {
                    Some(variable) if reported.contains(&variable) => continue,
                    Some(variable) => {
                        reported.push(variable);
                        format!("nothing that is always there gives `{variable}`")
                    }
                    None if let Some(attr) = shape.optional_attr(&value.attrs) => {
                        format!("`{attr}` may be absent")
                    }
                    None if side == Side::Results
                        && !value.is_list
                        && value.field.arity != Arity::One =>
                    {
                        "nothing says how many there are".to_owned()
                    }
                    None => {
                        if !value.is_list && matches!(value.rule, Rule::Constraint(_)) {
                            self.program.inferred.push((side, index));
                        }
                        continue;
                    }
                };
                let message = format!("the type of `{name}` is not in the format, and {reason}");
                self.missing(message, format!("add `type(${name})`"));
            }
        }
    }
}
