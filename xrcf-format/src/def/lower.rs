//! From elements to steps: resolves names, decides spaces, and checks what may stand where.

use super::{Format, Parameter};
use crate::program::{Argument, Branch, CustomUse, Entry, Group, List, Part, Step, StepKind};
use crate::syntax::{self, Custom, Directive, Element, ElementKind, Whitespace};
use crate::{FormatError, Spacing, Span, did_you_mean};

pub(super) fn lower(
    owner: &str,
    elements: &[Element],
    params: &[Parameter],
) -> Result<Format, Vec<FormatError>> {
    let mut lowering = Lowering {
        owner,
        params,
        used: Vec::new(),
        format: Format::default(),
        spacing: Spacing::AFTER_NAME,
        errors: Vec::new(),
    };
    lowering.format.program.steps = lowering.sequence(elements);
    lowering.format.program.written_attrs = lowering.used.iter().map(|used| used.0).collect();
    // A misspelt name also leaves its parameter out.
    if lowering.errors.is_empty() {
        lowering.report_missing();
    }
    if lowering.errors.is_empty() { Ok(lowering.format) } else { Err(lowering.errors) }
}

struct Lowering<'a> {
    owner: &'a str,
    params: &'a [Parameter],
    /// The parameters met so far, and where.
    used: Vec<(usize, Span)>,
    format: Format,
    spacing: Spacing,
    errors: Vec<FormatError>,
}

/// The step, after a space if `space` says so.
fn spaced(space: bool, kind: StepKind, span: Span) -> Vec<Step> {
    space
        .then_some(StepKind::Space)
        .into_iter()
        .chain([kind])
        .map(|kind| Step { kind, span })
        .collect()
}

impl Lowering<'_> {
    fn fail<T>(&mut self, error: FormatError) -> Option<T> {
        self.errors.push(error);
        None
    }

    fn sequence(&mut self, elements: &[Element]) -> Vec<Step> {
        let (mut steps, mut previous) = (Vec::new(), None);
        for (index, element) in elements.iter().enumerate() {
            let Some(new) = self.steps(element) else { continue };
            // Whether a word came last is not known before the group has been printed or left out.
            let follows_group = matches!(
                elements[..index].last().map(|it| &it.kind),
                Some(ElementKind::Optional(_))
            );
            if follows_group && !matches!(new[0].kind, StepKind::Space) {
                steps.push(Step { kind: StepKind::Gap, span: element.span });
            }
            if let (Some(size), StepKind::Literal(literal)) = (previous, &new[0].kind)
                && literal == "x"
            {
                steps.insert(size, Step { kind: StepKind::BeforeSize, span: element.span });
            }
            previous = matches!(element.kind, ElementKind::Variable(_)).then_some(steps.len());
            steps.extend(new);
        }
        steps
    }

    /// One or more steps, unless the element writes nothing or is wrong.
    fn steps(&mut self, element: &Element) -> Option<Vec<Step>> {
        let (space, kind) = match &element.kind {
            ElementKind::Literal(text) => (self.spacing.literal(text), StepKind::literal(text)),
            ElementKind::Whitespace(whitespace) => {
                self.spacing.def_whitespace(*whitespace);
                match whitespace {
                    Whitespace::None => return None,
                    Whitespace::Space => (false, StepKind::Space),
                    Whitespace::Newline => (false, StepKind::Newline),
                }
            }
            ElementKind::Directive(Directive::Params, _) => {
                (false, self.list(std::slice::from_ref(element), false))
            }
            ElementKind::Directive(Directive::Struct, args) => (false, self.list(args, true)),
            ElementKind::Optional(group) => (false, self.group(group)?),
            _ => match (self.value(element)?, self.spacing.value()) {
                // An optional parameter is a group of its own. A directive is run whatever it holds.
                (kind @ StepKind::Part { part: part @ Part::Attr(slot), .. }, space)
                    if self.params[slot].optional =>
                {
                    let then =
                        Branch { steps: spaced(space, kind, element.span), parts: vec![part] };
                    let (anchor, otherwise) = (vec![part], Branch::default());
                    let group = Group { anchor, inverted: false, number: 0, then, otherwise };
                    (false, StepKind::Group(Box::new(group)))
                }
                (kind, space) => (space, kind),
            },
        };
        Some(spaced(space, kind, element.span))
    }

    fn plain(&mut self, slot: usize, qualified: bool) -> StepKind {
        self.format.plain.push((slot, qualified));
        StepKind::Part { part: Part::Attr(slot), required: true, qualified }
    }

    fn value(&mut self, element: &Element) -> Option<StepKind> {
        match &element.kind {
            ElementKind::Variable(_) => self.bind(element).map(|slot| self.plain(slot, false)),
            ElementKind::Directive(Directive::Qualified, args) => {
                self.bind(&args[0]).map(|slot| self.plain(slot, true))
            }
            ElementKind::Custom(custom) => Some(self.custom(custom)),
            ElementKind::Directive(Directive::Ref, _) => self
                .fail(FormatError::new(element.span, "`ref` can only be an argument of `custom`")),
            _ => self.fail(
                FormatError::new(
                    element.span,
                    "this cannot stand here in the format of a type or attribute",
                )
                .with_help(
                    "the directives are `params`, `struct`, `qualified`, `custom` and `ref`",
                ),
            ),
        }
    }

    fn resolve(&mut self, element: &Element) -> Option<usize> {
        let ElementKind::Variable(name) = &element.kind else {
            return self
                .fail(FormatError::new(element.span, "expected a parameter, such as `$name`"));
        };
        let by_field = self.params.iter().position(|param| param.field == *name);
        by_field.or_else(|| self.params.iter().position(|param| param.key == *name)).or_else(|| {
            let hint = did_you_mean("$", name, self.params.iter().map(|param| &param.field));
            let message = format!("`${name}` is not a field of `{}`{hint}", self.owner);
            self.fail(FormatError::new(element.span, message))
        })
    }

    fn bind(&mut self, element: &Element) -> Option<usize> {
        let param = self.resolve(element)?;
        self.mark_used(param, element.span)
    }

    fn mark_used(&mut self, param: usize, span: Span) -> Option<usize> {
        if let Some((_, earlier)) = self.used.iter().find(|(used, _)| *used == param) {
            let message = format!("`${}` appears twice in the format", self.params[param].field);
            return self.fail(FormatError::new(span, message).also_at(*earlier));
        }
        self.used.push((param, span));
        Some(param)
    }

    fn custom(&mut self, custom: &Custom) -> StepKind {
        let earlier = self.used.len();
        let part = |slot| Argument::Part(Part::Attr(slot));
        let argument = |arg: &Element| match &arg.kind {
            ElementKind::String(text) => Some(Argument::Expression(text.clone())),
            ElementKind::Directive(Directive::Qualified, args) => self.bind(&args[0]).map(part),
            ElementKind::Directive(Directive::Ref, args) => self.referenced(&args[0], earlier),
            _ => self.bind(arg).map(part),
        };
        let arguments = custom.args.iter().filter_map(argument).collect();
        let customs = &mut self.format.program.customs;
        // One that can be empty says that it starts with any token.
        customs.push(CustomUse { name: custom.name.clone(), arguments, is_never_empty: true });
        StepKind::Custom(customs.len() - 1)
    }

    /// `ref` of one of the first `earlier` parameters that were met.
    fn referenced(&mut self, element: &Element, earlier: usize) -> Option<Argument> {
        let param = self.resolve(element)?;
        if self.used[..earlier].iter().all(|(used, _)| *used != param) {
            let field = &self.params[param].field;
            let message = format!("`ref` needs `${field}` to be parsed earlier in the format");
            return self.fail(FormatError::new(element.span, message));
        }
        Some(Argument::Ref(Part::Attr(param)))
    }

    fn list(&mut self, args: &[Element], is_keyed: bool) -> StepKind {
        let (params, mut entries) = (self.params, Vec::new());
        for arg in args {
            let mut add = |slot: usize, kind| {
                let Parameter { key, optional, .. } = &params[slot];
                let step = Step { kind, span: arg.span };
                entries.push(Entry { step, slot, key: key.clone(), is_optional: *optional });
            };
            if matches!(arg.kind, ElementKind::Directive(Directive::Params, _)) {
                for slot in (0..params.len()).filter(|slot| !params[*slot].external) {
                    if self.mark_used(slot, arg.span).is_some() {
                        add(slot, self.plain(slot, false));
                    }
                }
            } else if let Some((slot, kind)) = self.list_value(arg) {
                add(slot, kind);
            }
        }
        let is_numbered = |entry: &&Entry| entry.key.starts_with(|c: char| c.is_ascii_digit());
        if let Some(entry) = entries.iter().find(is_numbered).filter(|_| is_keyed) {
            let error = FormatError::new(entry.step.span, "`struct` needs parameters with names");
            self.errors.push(error.with_help("name the fields, or write `params`"));
        }
        StepKind::List(List { entries, is_keyed, has_space: self.spacing.value() })
    }

    fn list_value(&mut self, arg: &Element) -> Option<(usize, StepKind)> {
        let (errors, earlier) = (self.errors.len(), self.used.len());
        let kind = self.value(arg).filter(|_| self.errors.len() == errors)?;
        let has_ref = matches!(kind, StepKind::Custom(call)
            if self.format.program.customs[call].arguments.iter().any(|it| matches!(it, Argument::Ref(_))));
        let message = match self.used[earlier..] {
            [(slot, _)] if !has_ref => return Some((slot, kind)),
            [_] => {
                "a directive inside `struct` cannot use `ref`, since the keys may come in any order"
            }
            _ => {
                "a directive inside `struct` must have exactly one parameter, whose name is its key"
            }
        };
        self.fail(FormatError::new(arg.span, message))
    }

    /// Lowers a branch, and gives the parameters in it too.
    fn branch(&mut self, elements: &[Element]) -> (Branch, Vec<(usize, Span)>) {
        let (start, steps) = (self.used.len(), self.sequence(elements));
        let used = self.used[start..].to_vec();
        (Branch { steps, parts: used.iter().map(|(slot, _)| Part::Attr(*slot)).collect() }, used)
    }

    fn group(&mut self, group: &syntax::Group) -> Option<StepKind> {
        let (errors, spacing) = (self.errors.len(), self.spacing);
        let mut then = self.branch(&group.then);
        self.spacing = spacing;
        let mut otherwise = self.branch(&group.otherwise);
        if self.errors.len() > errors {
            return None;
        }
        let ((branch, anchored), (_, other)) =
            if group.inverted { (&mut otherwise, &then) } else { (&mut then, &otherwise) };
        let anchor = group.anchor_element().span;
        if !anchored.iter().any(|(_, span)| span.to(anchor) == anchor) {
            let message = "an anchor must be a parameter, or a directive that has one";
            return self.fail(FormatError::new(anchor, message));
        }
        let params = self.params;
        if let Some((param, span)) = anchored.iter().chain(other).find(|it| !params[it.0].optional)
        {
            let field = &params[*param].field;
            let message = format!("`${field}` is in an optional group, but it is not optional");
            let help = "make the field an `Option`, or mark it `#[param(default)]`";
            return self.fail(FormatError::new(*span, message).with_help(help));
        }
        if anchored.len() == 1 {
            require_value(&mut branch.steps);
        }
        for (&(excluded, _), &(slot, _)) in
            other.iter().flat_map(|a| anchored.iter().map(move |b| (a, b)))
        {
            let [one, another] = [slot, excluded].map(|slot| &params[slot].key);
            let message = format!("`{one}` and `{another}` cannot both be set");
            self.format.conflicts.push(([slot, excluded], message));
        }
        // The branch is printed if any of its parameters is set, so that none is lost.
        let (anchor, inverted) = (branch.parts.clone(), group.inverted);
        let group = Group { anchor, inverted, number: 0, then: then.0, otherwise: otherwise.0 };
        Some(StepKind::Group(Box::new(group)))
    }

    fn report_missing(&mut self) {
        for (index, Parameter { field, external, .. }) in self.params.iter().enumerate() {
            if !external && self.used.iter().all(|(used, _)| *used != index) {
                let error = FormatError::unlocated(format!(
                    "the format leaves out the parameter `{field}`"
                ));
                let help = format!("add `${field}`, or its value is lost when printed");
                self.errors.push(error.with_help(help));
            }
        }
    }
}

/// The only parameter of a branch is there whenever the branch is, so it needs no group of its own.
fn require_value(steps: &mut Vec<Step>) {
    for step in std::mem::take(steps) {
        match step.kind {
            StepKind::Group(group)
                if group.then.steps.last().is_some_and(|it| it.span == step.span) =>
            {
                steps.extend(group.then.steps);
            }
            _ => steps.push(step),
        }
    }
}
