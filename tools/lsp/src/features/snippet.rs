//! An op's format as a snippet: its shortest form, with a tab stop for each thing to fill in.

use xrcf_core::context::OpInfo;
use xrcf_core::define::FieldRole;
use xrcf_format::Spacing;
use xrcf_format::syntax::{self, Directive, Element, ElementKind, Whitespace};

/// What follows the op's name, if it has a format.
pub(super) fn after_name(info: &'static OpInfo) -> Option<String> {
    let mut snippet = Snippet { info, text: String::new(), spacing: Spacing::AFTER_NAME, stops: 0 };
    snippet.elements(&syntax::parse(info.format()?).ok()?);
    Some(snippet.text)
}

struct Snippet {
    info: &'static OpInfo,
    text: String,
    spacing: Spacing,
    stops: usize,
}

impl Snippet {
    fn elements(&mut self, elements: &[Element]) {
        elements.iter().for_each(|element| self.element(element));
    }

    fn element(&mut self, element: &Element) {
        match &element.kind {
            ElementKind::Literal(text) => self.literal(text),
            ElementKind::Whitespace(whitespace) => {
                self.spacing.op_whitespace(*whitespace);
                self.text += if *whitespace == Whitespace::None { "" } else { " " };
            }
            ElementKind::Variable(name) => self.field(name),
            ElementKind::Optional(group) => {
                self.elements(if group.inverted { &group.then } else { &group.otherwise })
            }
            ElementKind::Custom(custom) => self.custom(&custom.args),
            ElementKind::Directive(directive, arguments) => self.directive(*directive, arguments),
            ElementKind::OiList(_) | ElementKind::String(_) => {}
        }
    }

    fn directive(&mut self, directive: Directive, arguments: &[Element]) {
        match directive {
            Directive::AttrDict | Directive::AttrDictWithKeyword | Directive::PropDict => {
                self.spacing.dictionary()
            }
            Directive::Qualified => self.elements(arguments),
            Directive::Type => self.stop("", "type", ""),
            Directive::FunctionalType => {
                self.stop("(", "inputs", ")");
                self.literal("->");
                self.stop("", "results", "");
            }
            Directive::Operands | Directive::Arg | Directive::Args => {
                self.stop("%", directive.name(), "")
            }
            Directive::ArgWithLoc => self.stop("%", "arg", ""),
            Directive::Bind => {
                self.stop("%", "arg", "");
                self.literal("=");
                self.elements(&arguments[1..]);
            }
            Directive::Successors => self.stop("^", "successors", ""),
            Directive::Regions => self.region(),
            _ => {}
        }
    }

    /// A custom directive's syntax is known only to its code, so it gets one stop.
    fn custom(&mut self, arguments: &[Element]) {
        let first_field = arguments.iter().find_map(|argument| match &argument.kind {
            ElementKind::Variable(name) => Some(name.as_str()),
            _ => None,
        });
        self.stop("", first_field.unwrap_or("type"), "");
    }

    fn field(&mut self, name: &str) {
        match self.info.field_role(name) {
            Some(FieldRole::Operand) => self.stop("%", name, ""),
            Some(FieldRole::Successor) => self.stop("^", name, ""),
            Some(FieldRole::Region) => self.region(),
            _ => self.stop("", name, ""),
        }
    }

    fn region(&mut self) {
        self.stop("{\n\t", "", "\n}");
    }

    fn literal(&mut self, text: &str) {
        if self.spacing.literal(text) {
            self.text.push(' ');
        }
        self.text += &text.replace('$', "\\$");
    }

    fn stop(&mut self, before: &str, placeholder: &str, after: &str) {
        let space = if self.spacing.value() { " " } else { "" };
        self.stops += 1;
        self.text += &format!("{space}{before}${{{}:{placeholder}}}{after}", self.stops);
    }
}
