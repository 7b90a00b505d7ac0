//! The `dlti` dialect: attributes that describe the target and its data layout.

use std::collections::HashSet;

use xrcf_core::context::{Child, Children};
use xrcf_core::params::{AttrRef, Param, ParamDirective};
use xrcf_core::prelude::*;

/// Describes the target and its data layout. It has only attributes.
#[dialect(
    name = "dlti",
    attrs(
        DataLayoutEntryAttr,
        DataLayoutSpecAttr,
        DltiMapAttr,
        TargetSystemSpecAttr,
        TargetDeviceSpecAttr,
        FunctionPointerAlignmentAttr
    )
)]
pub struct Dlti;

/// What a [`DataLayoutEntryAttr`] is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum DataLayoutKey {
    /// The size and alignment of a type.
    Type(Type),
    /// A property such as `"dlti.endianness"`.
    Name(Name),
}

impl Children for DataLayoutKey {
    fn visit_children(&self, visit: &mut dyn FnMut(Child)) {
        match self {
            Self::Type(ty) => Children::visit_children(ty, visit),
            Self::Name(name) => name.visit_children(visit),
        }
    }

    fn map_children(&mut self, map: &mut dyn FnMut(Child) -> Child) {
        match self {
            Self::Type(ty) => Children::map_children(ty, map),
            Self::Name(name) => name.map_children(map),
        }
    }
}

impl Param for DataLayoutKey {
    const FIRST: Tokens = Tokens::TYPE.with(TokenKind::String);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        match parser.peek() {
            TokenKind::String => <Name as Param>::parse(parser).map(Self::Name),
            _ => parser.ty().map(Self::Type),
        }
    }

    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Type(ty) => printer.ty(*ty),
            Self::Name(name) => Param::print(name, printer),
        }
    }
}

/// One fact about the target.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Dlti), name = "dl_entry", constructor)]
#[non_exhaustive]
pub struct DataLayoutEntryAttr {
    /// What it is about.
    pub key: DataLayoutKey,
    /// What it says.
    pub value: Attribute,
}

/// `<key = value, ..>`, where a whole `#dlti.dl_entry` can stand for an item too.
struct Entries;

impl ParamDirective<Vec<AttrRef<DataLayoutEntryAttr>>> for Entries {
    const FIRST: Tokens = Tokens::kind(TokenKind::Less);

    fn parse(&self, parser: &mut Parser<'_>) -> Result<Vec<AttrRef<DataLayoutEntryAttr>>> {
        let mut entries = Vec::new();
        parser.list(TokenKind::Less, TokenKind::Greater, |parser| {
            if parser.peek() == TokenKind::Hash {
                return Param::parse(parser).map(|entry| entries.push(entry));
            }
            let key = DataLayoutKey::parse(parser)?;
            parser.expect(TokenKind::Equal)?;
            let entry = DataLayoutEntryAttr { key, value: parser.attribute()? };
            entries.push(AttrRef::new(parser.cx(), entry));
            Ok(())
        })?;
        Ok(entries)
    }

    fn print(&self, printer: &mut Printer<'_>, entries: &Vec<AttrRef<DataLayoutEntryAttr>>) {
        printer.text("<");
        printer.comma_separated(entries, |printer, entry| {
            let entry = entry.get(printer.cx());
            entry.key.print(printer);
            printer.text(" = ");
            printer.attribute(entry.value);
        });
        printer.text(">");
    }
}

fn check_entries(
    cx: &Context,
    entries: &[AttrRef<DataLayoutEntryAttr>],
    rule: fn(&Context, &DataLayoutEntryAttr) -> Result<(), &'static str>,
) -> Result<(), String> {
    let mut seen = HashSet::new();
    entries.iter().map(|entry| entry.get(cx)).try_for_each(|entry| match entry.key {
        DataLayoutKey::Name(name) if name.as_bytes(cx).is_empty() => {
            Err("a key cannot be empty".to_owned())
        }
        key if seen.insert(key) => Ok(rule(cx, entry)?),
        DataLayoutKey::Name(name) => Err(format!("the key {:?} is repeated", name.as_str(cx))),
        DataLayoutKey::Type(ty) => Err(format!("the key '{}' is repeated", ty.display(cx))),
    })
}

macro_rules! entry_lists {
    ($($(#[$doc:meta])* $list:ident $name:literal, $rule:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
        #[def(dialect(Dlti), name = $name, format = "`` custom<Entries>($entries)")]
        pub struct $list {
            /// Its entries, whose keys differ.
            pub entries: Vec<AttrRef<DataLayoutEntryAttr>>,
        }

        impl Validate for $list {
            fn validate(&self, cx: &Context) -> Result<(), String> {
                check_entries(cx, &self.entries, $rule)
            }
        }
    )*};
}

entry_lists! {
    /// The data layout. A module holds it as its `dlti.dl_spec`.
    DataLayoutSpecAttr "dl_spec", |_, _| Ok(());
    /// Any facts about the target.
    DltiMapAttr "map", |_, _| Ok(());
    /// The devices of a system, by name.
    TargetSystemSpecAttr "target_system_spec", |cx, entry| match entry.key {
        DataLayoutKey::Name(_) if entry.value.is::<TargetDeviceSpecAttr>(cx) => Ok(()),
        _ => Err("each entry of a system maps a string to a `#dlti.target_device_spec`"),
    };
    /// The properties of one device.
    TargetDeviceSpecAttr "target_device_spec", |_, entry| match entry.key {
        DataLayoutKey::Name(_) => Ok(()),
        DataLayoutKey::Type(_) => Err("the keys of a device are strings, not types"),
    };
}

/// How pointers to functions are aligned.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Dlti),
    name = "function_pointer_alignment",
    format = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`",
    constructor
)]
#[non_exhaustive]
pub struct FunctionPointerAlignmentAttr {
    /// The alignment, in bits.
    pub alignment: u64,
    /// Whether it is also a multiple of the function's own alignment.
    pub function_dependent: bool,
}
