//! Enums and bit flags.

use foldhash::HashSet;
use xrcf_format::syntax::{self, ElementKind, is_keyword};

use super::resolve::enum_class;
use super::{Importer, doc, formats};
use crate::cpp::last_name;
use crate::model::{Case, Enum, GapKind};
use crate::names::{self, Scope};
use crate::td::Record;

/// What the rest of the crate needs to know of an enum.
#[derive(Clone)]
pub(super) struct Imported {
    pub ident: String,
    pub is_flags: bool,
    /// Whether it is stored as an attribute of the dialect, and not as an integer.
    is_def: bool,
    /// The C++ name of each case, its value, and its name in Rust.
    cases: Vec<(String, i64, String)>,
}

type Spell = fn(&str) -> String;

/// The ways in which the derive can spell a case; the first is its default.
const STYLES: [(&str, Spell); 5] = [
    ("snake_case", names::snake_case),
    ("lowercase", str::to_ascii_lowercase),
    ("verbatim", str::to_owned),
    ("UPPERCASE", str::to_ascii_uppercase),
    ("SCREAMING_SNAKE_CASE", |name| names::snake_case(name).to_ascii_uppercase()),
];

impl Imported {
    /// The case with this name or number, as Rust.
    pub fn case(&self, name: &str, value: Option<i64>) -> Option<String> {
        let found =
            self.cases.iter().find(|case| case.0 == last_name(name) || Some(case.1) == value);
        found.map(|case| format!("{}::{}", self.ident, case.2))
    }
}

impl<'a> Importer<'a> {
    /// Imports the enum inside the attribute `def` as that attribute, if the derive can.
    pub(super) fn enum_as_def(
        &mut self,
        def: Record<'a>,
        is_stored_as_integer: bool,
    ) -> Option<String> {
        let info = def.record("enum").filter(|_| {
            def.arguments("parameters").len() == 1 && !def.flag("hasCustomAssemblyFormat")
        })?;
        let format = formats::tidy(def.text("assemblyFormat"));
        let elements = syntax::parse(&format).ok()?;
        let separator = info.text("separator").trim();
        let mut others = elements.iter().filter(|it| match &it.kind {
            ElementKind::Literal(text) => text == separator,
            kind => !matches!(kind, ElementKind::Whitespace(_)),
        });
        let is_plain = matches!((others.next(), others.next()), (Some(only), None) if only.kind == ElementKind::Variable("value".into()));
        let is_first = !is_stored_as_integer && !self.enums.contains_key(&info.id());
        // A parameter quotes several flags, so these get a second type rather than a wrapper.
        if !is_plain || !is_first && !info.is_a("BitEnumBase") {
            return None;
        }
        let name = if is_first { info.text("className") } else { def.text("cppClassName") };
        let attr =
            (def.text("mnemonic").to_owned(), (format != "`<` $value `>`").then_some(format));
        let imported = self.add_enum(info, name, Some(attr))?;
        if is_first {
            self.enums.insert(info.id(), imported.clone());
        }
        self.enums.insert(def.id(), imported.clone());
        Some(imported.ident)
    }

    pub(super) fn import_enum(&mut self, info: Record<'a>) -> Option<Imported> {
        if !self.enums.contains_key(&info.id()) {
            let imported = self.add_enum(info, info.text("className"), None)?;
            self.enums.insert(info.id(), imported);
        }
        self.enums.get(&info.id()).cloned()
    }

    /// The kind of an attribute that is an integer and stands for a case.
    pub(super) fn integer_enum(&mut self, info: Record<'a>) -> Option<String> {
        let own =
            |this: &mut Self| this.import_enum(info).filter(|it| !it.is_def).map(|it| it.ident);
        self.in_crate(&enum_class(info)).or_else(|| own(self))
    }

    /// The kind of the attribute `record`, and one of its cases, if it is an enum of the crate.
    pub(super) fn enum_case(&self, record: Record<'a>, case: &str) -> Option<(String, String)> {
        let imported =
            self.enums.get(&record.id()).filter(|it| it.is_def == record.is_a("AttrDef"))?;
        Some((imported.ident.clone(), imported.case(case, None)?))
    }

    fn add_enum(
        &mut self,
        info: Record<'a>,
        name: &str,
        attr: Option<(String, Option<String>)>,
    ) -> Option<Imported> {
        let (is_flags, width) = (
            info.is_a("BitEnumBase"),
            info.int("bitwidth").filter(|it| [8, 16, 32, 64].contains(it))?,
        );
        let mut scope = Scope::without(["contains", "is_empty", "without"]);
        let (mut cases, mut gaps, mut known) = (Vec::new(), Vec::new(), Vec::new());
        let (mut values, mut keywords) = (HashSet::default(), HashSet::default());
        for case in info.records_in("enumerants") {
            let (symbol, keyword, value) =
                (case.text("symbol"), case.text("str"), case.int("value")?);
            let fits = width == 64
                || (if is_flags { 0 } else { -1 << (width - 1) }..1 << width).contains(&value);
            if !fits || !keywords.insert(keyword) || !values.insert(value) && !is_flags {
                gaps.push(GapKind::Definition.of(
                    "a second name for a case",
                    format!("{symbol} = {value}, written `{keyword}`"),
                ));
                continue;
            }
            let ident = match is_flags {
                true => scope.take_snake(if is_keyword(keyword) { keyword } else { symbol }),
                false => scope.take(
                    names::variant_case(symbol),
                    &format!("{}Case", names::variant_case(symbol)),
                ),
            };
            known.push((
                symbol.to_owned(),
                value,
                if is_flags { ident.to_ascii_uppercase() } else { ident.clone() },
            ));
            cases.push(Case { ident, value, keyword: Some(keyword.to_owned()) });
        }
        cases.first()?;
        let is_spelt =
            |case: &Case, spell: Spell| case.keyword.as_deref() == Some(&spell(&case.ident));
        let count = |spell: Spell| cases.iter().filter(|case| is_spelt(case, spell)).count();
        let (style, spell) = if is_flags {
            STYLES[2]
        } else {
            STYLES.into_iter().rev().max_by_key(|(_, spell)| count(*spell))?
        };
        cases.iter_mut().for_each(|case| {
            case.keyword = case.keyword.clone().filter(|_| !is_spelt(case, spell))
        });

        let separator = Some(info.text("separator"))
            .filter(|it| is_flags && *it != "|" && [",", "|"].contains(&it.trim()));
        let has_groups = is_flags && cases.iter().any(|case| case.value.count_ones() > 1);
        let options = [
            (attr.is_none() && width != 64).then(|| format!("storage(i{width})")),
            (!is_flags && style != STYLES[0].0).then(|| format!("keywords = {style:?}")),
            separator.map(|separator| format!("separator = {separator:?}")),
            (has_groups && !info.flag("printBitEnumPrimaryGroups")).then(|| "expand_groups".into()),
        ];
        let bits = ["u8", "u16", "u32", "u64"][width.ilog2() as usize - 3];
        let (ident, is_def) = (self.new_ident(name), attr.is_some());
        // MLIR makes up a summary and a description that only list the cases.
        let summary = doc(info).split("Enum cases:").next().unwrap_or_default().trim().to_owned();
        let doc = if summary.starts_with("Allowed ") { String::new() } else { summary };
        let (options, flags) = (options.into_iter().flatten().collect(), is_flags.then_some(bits));
        self.dialect.enums.push(Enum {
            ident: ident.clone(),
            doc,
            attr,
            options,
            flags,
            cases,
            gaps,
        });
        Some(Imported { ident, is_flags, is_def, cases: known })
    }
}
