//! Turns the elements of a format into steps, and checks that each field is written once.

mod arguments;
mod coverage;
mod groups;

use super::inference::Written;
use super::{
    Argument, Arity, AttrKind, CustomUse, Part, Program, Shape, Side, Step, StepKind, Values,
};
use crate::syntax::{self, Directive, Element, ElementKind, Whitespace};
use crate::{FormatError, Spacing, Span, did_you_mean};

type Result<T> = std::result::Result<T, FormatError>;

pub(super) fn lower(
    elements: &[Element],
    shape: &Shape,
) -> std::result::Result<Program, Vec<FormatError>> {
    let mut lowering = Lowering {
        shape,
        elements,
        program: Program::default(),
        errors: Vec::new(),
        spacing: Spacing::AFTER_NAME,
        written: Written::default(),
        present: Vec::new(),
        depth: 0,
        dictionaries: Vec::new(),
        named_arguments: Vec::new(),
    };
    lowering.program.steps = lowering.sequence(elements, None);
    // A misspelt field would also be reported as missing.
    if lowering.errors.is_empty() {
        lowering.check_coverage();
    }
    if lowering.errors.is_empty() { Ok(lowering.program) } else { Err(lowering.errors) }
}

struct Lowering<'a> {
    shape: &'a Shape,
    elements: &'a [Element],
    program: Program,
    errors: Vec<FormatError>,
    spacing: Spacing,
    written: Written,
    /// The parts that the enclosing groups make sure are there.
    present: Vec<Part>,
    /// How many groups and clauses enclose the element at hand.
    depth: usize,
    dictionaries: Vec<Directive>,
    /// The regions whose arguments the header names without their types, and the operands that
    /// are bound to them.
    named_arguments: Vec<(usize, Option<usize>)>,
}

fn error<T>(span: Span, message: impl Into<String>, help: &str) -> Result<T> {
    Err(FormatError::new(span, message).with_help(help))
}

/// What stands in `qualified(..)`, or else the element itself.
fn unqualified(element: &Element) -> &Element {
    match &element.kind {
        ElementKind::Directive(Directive::Qualified, args) => &args[0],
        _ => element,
    }
}

/// Operands and their types are there together, or not at all.
fn subject(part: Part) -> Part {
    match part {
        Part::Types(Values { side: Side::Operands, field }) => Part::Operands(field),
        part => part,
    }
}

impl Lowering<'_> {
    fn sequence(&mut self, elements: &[Element], anchor: Option<usize>) -> Vec<Step> {
        let mut steps = Vec::new();
        for (position, element) in elements.iter().enumerate() {
            let span = element.span;
            match self.step(element, anchor == Some(position)) {
                Ok((space, kind)) => {
                    steps.extend(space.then_some(Step { kind: StepKind::Space, span }));
                    steps.extend(kind.map(|kind| Step { kind, span }));
                }
                Err(error) => self.errors.push(error),
            }
        }
        steps
    }

    /// The step for an element, and whether a space goes before it.
    fn step(&mut self, element: &Element, is_anchor: bool) -> Result<(bool, Option<StepKind>)> {
        let span = element.span;
        let kind = match &element.kind {
            ElementKind::Literal(text) => {
                return Ok((self.spacing.literal(text), Some(StepKind::literal(text))));
            }
            ElementKind::Whitespace(whitespace) => {
                self.spacing.op_whitespace(*whitespace);
                let newline = (*whitespace == Whitespace::Newline).then_some(StepKind::Newline);
                return Ok((*whitespace == Whitespace::Space, newline));
            }
            ElementKind::Optional(group) => return Ok((false, Some(self.group(group)?))),
            ElementKind::OiList(clauses) => return Ok((false, Some(self.oilist(clauses)?))),
            ElementKind::Directive(
                dictionary @ (Directive::AttrDict
                | Directive::AttrDictWithKeyword
                | Directive::PropDict),
                _,
            ) => {
                self.spacing.dictionary();
                return Ok((false, Some(self.dictionary(*dictionary, span)?)));
            }
            ElementKind::Custom(custom) => self.custom(custom, is_anchor)?,
            ElementKind::Directive(Directive::FunctionalType, args) => {
                let (inputs, results) = (self.values(&args[0])?, self.values(&args[1])?);
                for (values, arg) in [inputs, results].into_iter().zip(args) {
                    self.write(Part::Types(values), arg.span)?;
                }
                StepKind::FunctionalType(inputs, results)
            }
            ElementKind::Directive(kind @ (Directive::Arg | Directive::ArgWithLoc), args) => {
                if self.depth > 0 {
                    return error(
                        span,
                        "`arg` names an argument that is always there",
                        "move it out of the group",
                    );
                }
                let region = self.name_arguments(&args[0], None)?;
                StepKind::Argument { region, has_location: *kind == Directive::ArgWithLoc }
            }
            ElementKind::Directive(Directive::Bind, args) => self.bind(args)?,
            _ => {
                let inner = unqualified(element);
                let (part, qualified) = (self.part(inner)?, !std::ptr::eq(inner, element));
                self.write(part, span)?;
                let required = self.is_present(part);
                match part {
                    Part::Attr(slot)
                        if required && self.shape.attrs[slot].kind == AttrKind::Flag =>
                    {
                        return Ok((false, Some(StepKind::Flag(slot))));
                    }
                    _ => StepKind::Part { part, required, qualified },
                }
            }
        };
        Ok((self.spacing.value(), Some(kind)))
    }

    fn is_present(&self, part: Part) -> bool {
        self.present.iter().any(|present| subject(*present) == subject(part))
    }

    /// What a variable or a directive such as `operands` or `type(..)` stands for.
    fn part(&self, element: &Element) -> Result<Part> {
        let span = element.span;
        match &element.kind {
            ElementKind::Variable(name) => match self.field(name, span)? {
                Part::Types(_) => error(
                    span,
                    format!("`${name}` is a result, which is named before the op"),
                    &format!("write `type(${name})` for its type"),
                ),
                part => Ok(part),
            },
            ElementKind::Directive(Directive::Type, args) => self.values(&args[0]).map(Part::Types),
            ElementKind::Directive(Directive::Operands, _) => Ok(Part::Operands(None)),
            ElementKind::Directive(Directive::Regions, _) => Ok(Part::Regions(None)),
            ElementKind::Directive(Directive::Successors, _) => Ok(Part::Successors(None)),
            ElementKind::Directive(Directive::Args, args) => {
                self.region(&args[0]).map(Part::Arguments)
            }
            ElementKind::Directive(Directive::Results, _) => error(
                span,
                "results are named before the op",
                "write `type(results)` for their types",
            ),
            ElementKind::Directive(Directive::Ref, _) => {
                error(span, "`ref` can only be an argument of `custom`", "remove it")
            }
            ElementKind::Directive(directive @ (Directive::Params | Directive::Struct), _) => {
                let message = format!("`{}` is for types and attributes", directive.name());
                error(span, message, "name the op's fields one by one")
            }
            _ => error(span, "expected a field here", "write `$field` or `type($field)`"),
        }
    }

    /// The field of this name. A result stands for its types.
    fn field(&self, name: &str, span: Span) -> Result<Part> {
        let shape = self.shape;
        let results = |field| Part::Types(Values { side: Side::Results, field: Some(field) });
        let attrs =
            || shape.attrs.iter().enumerate().filter(|(_, attr)| attr.kind != AttrKind::Sizes);
        let mut fields: Vec<(&str, Part)> = Vec::new();
        fields.extend(
            shape.operands.iter().zip(0..).map(|(v, i)| (&*v.field.name, Part::Operands(Some(i)))),
        );
        fields.extend(shape.results.iter().zip(0..).map(|(v, i)| (&*v.field.name, results(i))));
        fields.extend(
            shape.regions.iter().zip(0..).map(|(r, i)| (&*r.field.name, Part::Regions(Some(i)))),
        );
        fields.extend(
            shape.successors.iter().zip(0..).map(|(s, i)| (&*s.name, Part::Successors(Some(i)))),
        );
        fields.extend(attrs().map(|(slot, attr)| (&*attr.name, Part::Attr(slot))));
        fields.extend(attrs().map(|(slot, attr)| (&*attr.text_name, Part::Attr(slot))));
        fields.iter().find(|field| field.0 == name).map(|field| field.1).ok_or_else(|| {
            let names: Vec<&str> = fields.iter().map(|field| field.0).collect();
            let hint = did_you_mean("$", name, &names);
            let error = FormatError::new(
                span,
                format!("`${name}` is not a field of `{}`{hint}", shape.name),
            );
            if hint.is_empty() {
                error.with_help("add the field to the struct, or take this out")
            } else {
                error
            }
        })
    }

    fn values(&self, element: &Element) -> Result<Values> {
        let all = |side| Ok(Values { side, field: None });
        match &element.kind {
            ElementKind::Directive(Directive::Operands, _) => return all(Side::Operands),
            ElementKind::Directive(Directive::Results, _) => return all(Side::Results),
            ElementKind::Variable(name) => match self.field(name, element.span)? {
                Part::Operands(field) => return Ok(Values { side: Side::Operands, field }),
                Part::Types(values) => return Ok(values),
                _ => {}
            },
            _ => {}
        }
        let help = "name an operand or a result, or write `operands` or `results`";
        error(element.span, "only operands and results have types", help)
    }

    fn region(&self, element: &Element) -> Result<usize> {
        let help = "name a `Region` field";
        match self.part(element)? {
            Part::Regions(Some(region)) if self.shape.regions[region].field.arity == Arity::One => {
                if self.written.has(Part::Regions(Some(region))) {
                    return error(
                        element.span,
                        "the arguments come after their region",
                        "name them first",
                    );
                }
                Ok(region)
            }
            _ => error(element.span, "expected a single region here", help),
        }
    }

    /// Records that the format writes `part` at this point.
    fn write(&mut self, part: Part, span: Span) -> Result<()> {
        if self.written.has(part) {
            return error(
                span,
                "this is written twice",
                "remove one, or pass it to a directive as `ref(..)`",
            );
        }
        self.written.parts.push(part);
        if self.depth > 0 && !self.shape.can_lack(part) {
            let help = "move it out of the group, or make the field an `Option<_>` or a `Vec<_>`";
            return error(span, "every op has this, but the group around it may be left out", help);
        }
        let arities = self.shape.arities(part);
        let varying = arities.iter().filter(|arity| **arity != Arity::One).count();
        let is_flat = matches!(
            part,
            Part::Operands(None) | Part::Types(Values { side: Side::Results, field: None })
        );
        if is_flat
            && (varying > 1 && !self.shape.equal_variadics || arities.contains(&Arity::Nested))
        {
            let message = "one list does not show where each field of varying size ends";
            return error(
                span,
                message,
                "write the fields one by one, with brackets or keywords between them",
            );
        }
        match part {
            Part::Regions(field) => {
                let regions = self.shape.regions.iter().enumerate();
                let is_sure = field.is_some() && arities == [Arity::One] && self.is_present(part);
                self.program.is_partial |= !is_sure
                    && regions
                        .filter(|(index, _)| field.is_none_or(|field| field == *index))
                        .any(|(_, region)| region.loses_emptiness);
                self.check_argument_types(field, span)
            }
            Part::Arguments(region) => {
                self.program.named_regions.push(region);
                Ok(())
            }
            Part::Attr(slot) => {
                self.program.written_attrs.push(slot);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn all_parts(&self) -> Vec<Part> {
        self.elements.iter().flat_map(|element| self.parts_in(element)).collect()
    }

    /// The parts that an element and all that it holds write.
    fn parts_in(&self, element: &Element) -> Vec<Part> {
        let within = |elements: &[Element]| -> Vec<Part> {
            elements.iter().flat_map(|element| self.parts_in(element)).collect()
        };
        match &element.kind {
            ElementKind::Directive(Directive::Qualified, args) => within(args),
            ElementKind::Directive(Directive::Bind, args) => within(&args[1..]),
            ElementKind::Directive(Directive::FunctionalType, args) => {
                args.iter().filter_map(|arg| self.values(arg).ok()).map(Part::Types).collect()
            }
            ElementKind::Custom(custom) => within(&custom.args),
            ElementKind::Optional(group) => {
                [within(&group.then), within(&group.otherwise)].concat()
            }
            ElementKind::OiList(clauses) => {
                clauses.iter().flat_map(|c| within(&c.elements)).collect()
            }
            _ => self.part(element).into_iter().collect(),
        }
    }

    fn dictionary(&mut self, directive: Directive, span: Span) -> Result<StepKind> {
        let keyword = directive == Directive::AttrDictWithKeyword;
        let directive = if keyword { Directive::AttrDict } else { directive };
        let name = directive.name();
        if self.dictionaries.contains(&directive) {
            return error(span, format!("`{name}` is written twice"), "remove one");
        }
        self.dictionaries.push(directive);
        if self.depth > 0 {
            return error(
                span,
                format!("`{name}` is optional by itself"),
                "move it out of the group",
            );
        }
        let written = self.all_parts();
        let rest = (0..self.shape.attrs.len()).filter(|slot| !written.contains(&Part::Attr(*slot)));
        for element in self.elements {
            element.walk(&mut |element| {
                self.program.has_prop_dict |=
                    matches!(element.kind, ElementKind::Directive(Directive::PropDict, _));
            });
        }
        if directive == Directive::PropDict || !self.program.has_prop_dict {
            self.written.dictionary = rest.collect();
        }
        Ok(match directive {
            Directive::PropDict => StepKind::PropDict,
            _ => StepKind::AttrDict { keyword },
        })
    }

    fn custom(&mut self, custom: &syntax::Custom, is_anchor: bool) -> Result<StepKind> {
        let mut arguments = Vec::new();
        let as_argument = |dictionary| match dictionary {
            Directive::AttrDict => Argument::AttrDict,
            _ => Argument::PropDict,
        };
        // A directive prints its arguments in its own way, so `qualified` means nothing to it.
        for arg in custom.args.iter().map(unqualified) {
            let too_early = || {
                let help = "write it earlier in the format, or drop the `ref`";
                error(arg.span, "`ref` names what has not been read yet", help)
            };
            arguments.push(match &arg.kind {
                ElementKind::String(expression) => Argument::Expression(expression.clone()),
                &ElementKind::Directive(it @ (Directive::AttrDict | Directive::PropDict), _) => {
                    self.dictionary(it, arg.span)?;
                    as_argument(it)
                }
                ElementKind::Directive(Directive::Ref, inner)
                    if let ElementKind::Directive(
                        it @ (Directive::AttrDict | Directive::PropDict),
                        _,
                    ) = inner[0].kind =>
                {
                    if !self.dictionaries.contains(&it) {
                        return too_early();
                    }
                    as_argument(it)
                }
                ElementKind::Directive(Directive::Ref, inner) => {
                    let part = self.part(unqualified(&inner[0]))?;
                    if !self.written.parts.contains(&part) {
                        return too_early();
                    }
                    Argument::Ref(part)
                }
                _ => {
                    let part = self.part(arg)?;
                    self.write(part, arg.span)?;
                    Argument::Part(part)
                }
            });
        }
        self.program.customs.push(CustomUse {
            name: custom.name.clone(),
            arguments,
            is_never_empty: is_anchor,
        });
        Ok(StepKind::Custom(self.program.customs.len() - 1))
    }
}
