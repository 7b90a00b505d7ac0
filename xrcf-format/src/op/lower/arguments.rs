//! `arg` and `bind`, which name a region's arguments in the op's header.

use super::{Lowering, Result, error};
use crate::Span;
use crate::op::inference::overlap;
use crate::op::{Arity, Part, Rule, Side, StepKind, Values};
use crate::syntax::Element;

impl Lowering<'_> {
    pub(super) fn name_arguments(
        &mut self,
        region: &Element,
        operands: Option<usize>,
    ) -> Result<usize> {
        let index = self.region(region)?;
        if self.written.has(Part::Arguments(index)) {
            return error(
                region.span,
                "`args` has named all the arguments already",
                "put `args` last",
            );
        }
        if operands.is_none() && self.shape.regions[index].arguments.is_none() {
            return error(
                region.span,
                "the argument has no type",
                "declare the region's arguments: `Region<T>`",
            );
        }
        self.named_arguments.push((index, operands));
        self.program.named_regions.push(index);
        // The region may have more arguments than the format names, or fewer.
        self.program.is_partial = true;
        Ok(index)
    }

    pub(super) fn bind(&mut self, args: &[Element]) -> Result<StepKind> {
        let part = self.part(&args[1])?;
        let operands = match part {
            Part::Operands(Some(field)) if self.shape.arities(part) != [Arity::Nested] => field,
            _ => {
                return error(
                    args[1].span,
                    "only operands can be bound to arguments",
                    "name an operand field",
                );
            }
        };
        let region = self.name_arguments(&args[0], Some(operands))?;
        self.write(part, args[1].span)?;
        Ok(StepKind::Bind { region, operands, required: self.is_present(part) })
    }

    /// A region's body uses its arguments, so their types have to be known by then.
    pub(super) fn check_argument_types(&mut self, field: Option<usize>, span: Span) -> Result<()> {
        let named = self.named_arguments.iter().filter(|named| field.is_none_or(|f| f == named.0));
        for &(region, operands) in named {
            let declared = &self.shape.regions[region];
            let (variables, attrs): (&[usize], &[usize]) = match (&declared.arguments, operands) {
                (Some(variables), _) => (variables, &declared.attrs),
                (None, Some(field)) if !self.written.has_types(Side::Operands, field) => {
                    let operand = &self.shape.operands[field];
                    (operand.rule.variables(), &operand.attrs)
                }
                (None, _) => (&[], &[]),
            };
            if let Some(attr) = self.shape.optional_attr(attrs) {
                let message = format!(
                    "the types of this region's arguments need `{attr}`, which may be absent"
                );
                return error(
                    span,
                    message,
                    "give it a default, or write the arguments with `args`",
                );
            }
            let later = operands.is_some_and(|field| self.types_come_later(region, field));
            if later
                || self.flat_types_are_uncut()
                || self.written.unbound(self.shape, variables).is_some()
                || !attrs.iter().all(|slot| self.written.has_attr(*slot))
            {
                let help = "write the types that the arguments depend on before the region";
                return error(span, "the types of this region's arguments are not known yet", help);
            }
        }
        Ok(())
    }

    /// Whether `type(operands)` cannot be cut into fields yet, since not all operands are read.
    fn flat_types_are_uncut(&self) -> bool {
        let all = Part::Types(Values { side: Side::Operands, field: None });
        let is_unread = |field| !self.written.has(Part::Operands(Some(field)));
        self.written.parts.contains(&all)
            && self.shape.arities(all).iter().filter(|arity| **arity != Arity::One).count() > 1
            && (0..self.shape.operands.len()).any(is_unread)
    }

    /// Whether `region` depends on the types of these operands, which the format has yet to write.
    fn types_come_later(&self, region: usize, field: usize) -> bool {
        let types = Part::Types(Values { side: Side::Operands, field: Some(field) });
        self.shape.regions[region].arguments.is_none()
            && matches!(self.shape.operands[field].rule, Rule::Constraint(_))
            && !self.written.has(types)
            && self.all_parts().iter().any(|part| overlap(*part, types))
    }
}
