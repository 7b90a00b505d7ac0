//! The words for a constraint, for messages, documentation and export.

use crate::context::{DefInfo, Type};

/// What a constraint asks of a type or an attribute, as a tree of phrases.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Description {
    /// Anything.
    Any,
    /// This scalar type.
    Exactly(Type),
    /// A number, as a part of a [`Text`](Self::Text).
    Integer(i64),
    /// The integer attribute of this type and value.
    Constant(Type, i64),
    /// A type of this kind.
    TypeKind(&'static DefInfo),
    /// An attribute of this kind.
    AttrKind(&'static DefInfo),
    /// The op's type variable with this number.
    Variable(usize),
    /// The op's attribute in this slot.
    Slot(usize),
    /// At least one of these.
    AnyOf(Vec<Description>),
    /// All of these.
    AllOf(Vec<Description>),
    /// Anything but this.
    Not(Box<Description>),
    /// A list made of these types and lists.
    List(Vec<Description>),
    /// What only Rust code can check, in words: `{0}`, `{1}` and so on stand for the parts.
    Text(&'static str, Vec<Description>),
    /// One description for people, and another for tools.
    #[non_exhaustive]
    Worded {
        /// What messages and documentation say.
        words: Box<Description>,
        /// What export uses. It accepts all that the words do.
        meaning: Box<Description>,
        /// Whether it accepts nothing else.
        is_exact: bool,
    },
}

impl Description {
    /// A description in words alone.
    pub fn text(words: &'static str) -> Description {
        Description::Text(words, Vec::new())
    }

    /// These words, for some of what meets `wider`.
    #[must_use]
    pub fn within(self, wider: Description) -> Description {
        Description::Worded { words: self.into(), meaning: wider.into(), is_exact: false }
    }

    /// These words, for just what meets `meaning`.
    #[must_use]
    pub fn meaning(self, meaning: Description) -> Description {
        Description::Worded { words: self.into(), meaning: meaning.into(), is_exact: true }
    }

    /// The description as a noun phrase. `name` words each [`Variable`](Self::Variable) and
    /// [`Slot`](Self::Slot).
    pub fn render(&self, name: &dyn Fn(&Description) -> String) -> String {
        let all = |parts: &[Description]| parts.iter().map(|part| part.render(name)).collect();
        match self {
            Self::Any => "anything".to_owned(),
            Self::Exactly(ty) => format!("'{ty:?}'"),
            Self::Integer(value) | Self::Constant(_, value) => value.to_string(),
            Self::Worded { words, .. } => words.render(name),
            Self::TypeKind(kind) | Self::AttrKind(kind) if kind.dialect_name() == "builtin" => {
                let noun = if matches!(self, Self::TypeKind(_)) { "type" } else { "attribute" };
                let vowel = kind.mnemonic().starts_with(['a', 'e', 'i', 'o']);
                format!("{} {} {noun}", if vowel { "an" } else { "a" }, kind.mnemonic())
            }
            Self::TypeKind(kind) => format!("a '!{kind:?}'"),
            Self::AttrKind(kind) => format!("a '#{kind:?}'"),
            Self::Variable(_) | Self::Slot(_) => name(self),
            Self::AnyOf(parts) => join(all(parts), " or "),
            Self::AllOf(parts) => join(all(parts), " and "),
            Self::Not(part) => format!("anything but {}", part.render(name)),
            Self::List(parts) if parts.is_empty() => "nothing".to_owned(),
            Self::List(parts) => join(all(parts), " and then "),
            Self::Text(words, parts) => {
                let fill = |text: String, (index, part): (usize, &Description)| {
                    text.replace(&format!("{{{index}}}"), &part.render(name))
                };
                parts.iter().enumerate().fold((*words).to_owned(), fill)
            }
        }
    }
}

fn join(mut items: Vec<String>, last_separator: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { items.join(", ") + last_separator + &last }
}
