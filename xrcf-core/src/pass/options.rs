//! The typed options of passes.

use std::any::Any;
use std::fmt;

use super::text::split_top_level;

/// A Rust type that an option of a pass can have.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of a pass option",
    note = "use `bool`, a number, `String`, an `Option` or a `Vec` of those, or implement `OptionValue`; `#[option(skip)]` marks a field that is no option"
)]
pub trait OptionValue: Sized {
    /// What the text has to be, for help and errors, such as "an integer".
    fn expected() -> String;

    /// Reads the text after `=`, which is empty if the option was only named.
    fn parse(text: &str) -> Option<Self>;

    /// The text that [`parse`](Self::parse) reads as this value.
    fn to_text(&self) -> String;
}

impl OptionValue for bool {
    fn expected() -> String {
        "`true` or `false`".into()
    }

    fn parse(text: &str) -> Option<Self> {
        match text {
            "" | "1" | "true" | "True" | "TRUE" => Some(true),
            "0" | "false" | "False" | "FALSE" => Some(false),
            _ => None,
        }
    }

    fn to_text(&self) -> String {
        self.to_string()
    }
}

macro_rules! by_from_str {
    ($($expected:literal: $($ty:ty)*;)*) => {$($(
        impl OptionValue for $ty {
            fn expected() -> String {
                $expected.into()
            }

            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn to_text(&self) -> String {
                self.to_string()
            }
        }
    )*)*};
}

by_from_str! {
    "an integer": i8 i16 i32 i64 isize;
    "an integer that is not negative": u8 u16 u32 u64 usize;
    "a number": f32 f64;
    "text": String;
}

impl<T: OptionValue> OptionValue for Option<T> {
    fn expected() -> String {
        T::expected()
    }

    fn parse(text: &str) -> Option<Self> {
        if text == absent::<T>() { Some(None) } else { T::parse(text).map(Some) }
    }

    fn to_text(&self) -> String {
        self.as_ref().map_or_else(|| absent::<T>().to_owned(), T::to_text)
    }
}

/// The text of `None`. No text at all turns a flag on, so there it takes a word.
fn absent<T: OptionValue>() -> &'static str {
    if T::parse("").is_some_and(|value| !value.to_text().is_empty()) { "none" } else { "" }
}

impl<T: OptionValue> OptionValue for Vec<T> {
    fn expected() -> String {
        format!("a list with commas, each item {}", T::expected())
    }

    fn parse(text: &str) -> Option<Self> {
        let mut items = split_top_level(text, |c| c == ',').ok()?;
        items.pop_if(|last| last.is_empty());
        // Skipping an empty item would shift those after it.
        let parse = |item: &str| T::parse(super::text::unwrap(item)).filter(|_| !item.is_empty());
        items.into_iter().map(parse).collect()
    }

    fn to_text(&self) -> String {
        self.iter().map(|item| super::text::wrap(item.to_text())).collect::<Vec<_>>().join(",")
    }
}

/// Describes an option of a pass.
pub struct OptionInfo {
    name: &'static str,
    doc: &'static str,
    expected: fn() -> String,
    pub(super) set: fn(&mut dyn Any, &str) -> Option<()>,
    pub(super) get: fn(&dyn Any) -> Option<String>,
}

impl OptionInfo {
    #[doc(hidden)]
    pub const fn __new<T: OptionValue>(
        name: &'static str,
        doc: &'static str,
        set: fn(&mut dyn Any, &str) -> Option<()>,
        get: fn(&dyn Any) -> Option<String>,
    ) -> Self {
        OptionInfo { name, doc, expected: T::expected, set, get }
    }

    /// Its name in pipelines, such as `max-iterations`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The first paragraph of its documentation, on one line.
    pub fn summary(&self) -> String {
        super::info::first_paragraph(self.doc)
    }

    /// What its value has to be, such as "an integer".
    pub fn expected(&self) -> String {
        (self.expected)()
    }

    /// The text of the value that it has in `pass` unless it is given.
    pub fn default_in(&self, pass: &super::PassInfo) -> String {
        (self.get)(&*(pass.create)()).unwrap_or_default()
    }
}

impl fmt::Debug for OptionInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
