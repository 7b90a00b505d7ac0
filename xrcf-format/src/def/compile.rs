//! From elements to steps: resolves names, decides spaces, and checks what may stand where.

use super::ambiguity::{self, Shape};
use super::{Choice, CustomCall, Entry, Format, Given, Parameter, Step, Value, params_of};
use crate::syntax::{self, Custom, Directive, Element, ElementKind, Group, Whitespace};
use crate::{FormatError, Spacing, Span, did_you_mean};

/// Checks and compiles the format of the type or attribute whose Rust name is `owner`.
///
/// # Errors
///
/// Gives every mistake that does not follow from another.
pub fn compile(
    owner: &str,
    format: &str,
    params: &[Parameter],
) -> Result<Format, Vec<FormatError>> {
    let elements = syntax::parse(format).map_err(|error| vec![error])?;
    let mut compiler = Compiler {
        owner,
        params,
        used: Vec::new(),
        customs: Vec::new(),
        spacing: Spacing::AFTER_NAME,
        errors: Vec::new(),
    };
    let (steps, shapes) = compiler.sequence(&elements);
    // A misspelt name also leaves its parameter out.
    if compiler.errors.is_empty() {
        compiler.report_missing();
    }
    if !compiler.errors.is_empty() {
        return Err(compiler.errors);
    }
    let analysis = ambiguity::analyse(format, &shapes)?;
    Ok(Format {
        steps,
        customs: compiler.customs,
        first: analysis.first,
        continues: analysis.continues,
        obligations: analysis.obligations,
    })
}

struct Compiler<'a> {
    owner: &'a str,
    params: &'a [Parameter],
    /// The parameters met so far, and where.
    used: Vec<(usize, Span)>,
    customs: Vec<CustomCall>,
    spacing: Spacing,
    errors: Vec<FormatError>,
}

impl Compiler<'_> {
    fn fail<T>(&mut self, error: FormatError) -> Option<T> {
        self.errors.push(error);
        None
    }

    fn sequence(&mut self, elements: &[Element]) -> (Vec<Step>, Vec<Shape>) {
        elements.iter().filter_map(|element| self.step(element)).unzip()
    }

    fn step(&mut self, element: &Element) -> Option<(Step, Shape)> {
        let span = element.span;
        Some(match &element.kind {
            ElementKind::Literal(text) => {
                let space = self.spacing.literal(text);
                (Step::Literal { text: text.clone(), space }, Shape::Literal(text.clone(), span))
            }
            ElementKind::Whitespace(whitespace) => {
                self.spacing.def_whitespace(*whitespace);
                match whitespace {
                    Whitespace::None => return None,
                    Whitespace::Space => (Step::Whitespace(' '), Shape::Nothing),
                    Whitespace::Newline => (Step::Whitespace('\n'), Shape::Nothing),
                }
            }
            ElementKind::Directive(Directive::Params, _) => {
                self.list(std::slice::from_ref(element), false)
            }
            ElementKind::Directive(Directive::Struct, args) => self.list(args, true),
            ElementKind::Optional(group) => self.group(group, span)?,
            _ => {
                let value = self.value(element)?;
                // A directive is run whatever its parameters hold.
                let optional = !matches!(value, Value::Custom(_)) && self.is_optional(value);
                let entry = Entry { value, optional };
                (Step::Value { entry, space: self.spacing.value() }, Shape::Value(entry, span))
            }
        })
    }

    fn is_optional(&self, value: Value) -> bool {
        params_of(&self.customs, value).iter().all(|param| self.params[*param].optional)
    }

    fn value(&mut self, element: &Element) -> Option<Value> {
        match &element.kind {
            ElementKind::Variable(_) => self.bind(element).map(Value::Param),
            ElementKind::Directive(Directive::Qualified, args) => {
                self.bind(&args[0]).map(Value::Qualified)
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
        let Parameter { field, external, .. } = &self.params[param];
        if *external {
            let message =
                format!("`${field}` is written after the attribute, so it cannot be in the format");
            return self.fail(FormatError::new(span, message));
        }
        if let Some((_, earlier)) = self.used.iter().find(|(used, _)| *used == param) {
            let message = format!("`${field}` appears twice in the format");
            return self.fail(FormatError::new(span, message).also_at(*earlier));
        }
        self.used.push((param, span));
        Some(param)
    }

    fn custom(&mut self, custom: &Custom) -> Value {
        let mut call =
            CustomCall { name: custom.name.clone(), params: Vec::new(), given: Vec::new() };
        for arg in &custom.args {
            match &arg.kind {
                ElementKind::String(text) => call.given.push(Given::Expression(text.clone())),
                ElementKind::Directive(Directive::Ref, args) => {
                    let param = self.referenced(&args[0], &call.params);
                    call.given.extend(param.map(Given::Param));
                }
                _ => call.params.extend(self.bind(arg)),
            }
        }
        self.customs.push(call);
        Value::Custom(self.customs.len() - 1)
    }

    fn referenced(&mut self, element: &Element, pending: &[usize]) -> Option<usize> {
        let param = self.resolve(element)?;
        if pending.contains(&param) || self.used.iter().all(|(used, _)| *used != param) {
            let message = format!(
                "`ref` needs `${}` to be parsed earlier in the format",
                self.params[param].field
            );
            return self.fail(FormatError::new(element.span, message));
        }
        Some(param)
    }

    fn list(&mut self, args: &[Element], keyed: bool) -> (Step, Shape) {
        let mut values = Vec::new();
        for arg in args {
            if matches!(arg.kind, ElementKind::Directive(Directive::Params, _)) {
                for param in (0..self.params.len()).filter(|param| !self.params[*param].external) {
                    values.extend(
                        self.mark_used(param, arg.span)
                            .map(|param| (Value::Param(param), arg.span)),
                    );
                }
            } else {
                values.extend(self.list_value(arg).map(|value| (value, arg.span)));
            }
        }
        let mut entries = Vec::new();
        let mut keys = Vec::new();
        for (value, span) in values {
            entries.push((Entry { value, optional: self.is_optional(value) }, span));
            keys.push(self.params[params_of(&self.customs, value)[0]].key.clone());
        }
        let space = self.spacing.value();
        let step =
            Step::List { entries: entries.iter().map(|(entry, _)| *entry).collect(), keyed, space };
        (step, Shape::List { entries, keys: keyed.then_some(keys) })
    }

    fn list_value(&mut self, arg: &Element) -> Option<Value> {
        let errors = self.errors.len();
        let value = self.value(arg).filter(|_| self.errors.len() == errors)?;
        let message = match value {
            Value::Custom(call) if self.customs[call].params.len() != 1 => {
                "a directive inside `struct` must have exactly one parameter, whose name is its key"
            }
            Value::Custom(call)
                if self.customs[call]
                    .given
                    .iter()
                    .any(|given| matches!(given, Given::Param(_))) =>
            {
                "a directive inside `struct` cannot use `ref`, since the keys may come in any order"
            }
            _ => return Some(value),
        };
        self.fail(FormatError::new(arg.span, message))
    }

    /// Compiles a branch, and gives the parameters in it too.
    fn branch(&mut self, elements: &[Element]) -> (Vec<Step>, Vec<Shape>, Vec<(usize, Span)>) {
        let start = self.used.len();
        let (steps, shapes) = self.sequence(elements);
        (steps, shapes, self.used[start..].to_vec())
    }

    fn group(&mut self, group: &Group, span: Span) -> Option<(Step, Shape)> {
        let (errors, spacing) = (self.errors.len(), self.spacing);
        let mut then = self.branch(&group.then);
        self.spacing = spacing;
        let mut otherwise = self.branch(&group.otherwise);
        if self.errors.len() > errors {
            return None;
        }
        let (anchored, other) =
            if group.inverted { (&mut otherwise, &then) } else { (&mut then, &otherwise) };
        let anchor = group.anchor_element().span;
        if !anchored.2.iter().any(|(_, span)| span.to(anchor) == anchor) {
            return self.fail(FormatError::new(
                anchor,
                "an anchor must be a parameter, or a directive that has one",
            ));
        }
        if let Some((param, span)) =
            anchored.2.iter().chain(&other.2).find(|(param, _)| !self.params[*param].optional)
        {
            let message = format!(
                "`${}` is in an optional group, but it is not optional",
                self.params[*param].field
            );
            let help = "make the field an `Option`, or mark it `#[param(default)]`";
            return self.fail(FormatError::new(*span, message).with_help(help));
        }
        if anchored.2.len() == 1 {
            require_values(&mut anchored.0, &mut anchored.1);
        }
        let [anchored, excluded] =
            [&anchored.2, &other.2].map(|used| used.iter().map(|(param, _)| *param).collect());
        if group.inverted && ambiguity::may_be_empty(&then.1) {
            return self
                .fail(FormatError::new(span, "the first branch of this group needs a literal"));
        }
        let first = ambiguity::first(&then.1);
        let choice = Choice {
            then: then.0,
            otherwise: otherwise.0,
            first,
            anchored,
            excluded,
            inverted: group.inverted,
        };
        Some((Step::Group(choice), Shape::Group { then: then.1, otherwise: otherwise.1 }))
    }

    fn report_missing(&mut self) {
        for (index, param) in self.params.iter().enumerate() {
            if !param.external && self.used.iter().all(|(used, _)| *used != index) {
                let error = FormatError::unlocated(format!(
                    "the format leaves out the parameter `{}`",
                    param.field
                ));
                self.errors.push(error.with_help(format!(
                    "add `${}`, or its value is lost when printed",
                    param.field
                )));
            }
        }
    }
}

/// Notes that the only parameter of a branch is there whenever the branch is.
fn require_values(steps: &mut [Step], shapes: &mut [Shape]) {
    for pair in steps.iter_mut().zip(shapes) {
        if let (Step::Value { entry, .. }, Shape::Value(twin, _)) = pair {
            (entry.optional, twin.optional) = (false, false);
        }
    }
}
