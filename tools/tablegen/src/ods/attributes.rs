//! The attributes of ops: their kinds, constraints and defaults.

use super::checks::Check;
use super::{Importer, Sort, params};
use crate::cpp::{self, Cpp, last_name, unrooted};
use crate::model::GapKind;
use crate::td::Record;

/// What goes between the brackets of `Attr<..>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Kind {
    pub rust: String,
    pub constraints: Vec<String>,
}

/// An attribute or a property of an op.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Attr {
    pub kind: Kind,
    pub is_optional: bool,
    /// The option that gives its default.
    pub default: Option<String>,
    /// Whether its kind is an attribute of the dialect that has a type.
    is_typed_struct: bool,
    /// Whether it is a property, which `attr-dict` does not write.
    pub is_property: bool,
    /// The property's class, if only C++ can write it in a format.
    pub cpp_syntax: Option<String>,
}

const FLAG: &str = "UnitAttr";

/// An attribute, and what it is made from by `OptionalAttr`, `ConfinedAttr` and the like.
pub(super) fn bases(attr: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    std::iter::successors(Some(attr), |attr| {
        attr.record("baseAttr").or(attr.record("baseProperty"))
    })
    .take(64)
}

impl Kind {
    fn plain(rust: &str) -> Kind {
        Kind { rust: rust.to_owned(), constraints: Vec::new() }
    }

    pub fn arguments(&self) -> String {
        [&self.rust]
            .into_iter()
            .chain(&self.constraints)
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn into_array(self) -> Kind {
        let constraints =
            self.constraints.iter().map(|each| format!("EachElement<{each}>")).collect();
        Kind { rust: format!("Vec<{}>", self.rust), constraints }
    }
}

impl Attr {
    pub fn is_flag(&self) -> bool {
        self.kind.rust == FLAG
    }

    /// Whether it has a type that a variable can stand for.
    pub fn can_bind(&self) -> bool {
        let kind = &self.kind.rust;
        self.default.is_none()
            && (kind.starts_with("Typed")
                || self.is_typed_struct
                || ["Attribute", "IntegerAttr", "FloatAttr", "DenseElementsAttr"]
                    .contains(&&**kind))
    }

    /// Makes `variable` its type, and gives the constraint that the type had.
    pub fn bind(&mut self, variable: &str) -> Option<String> {
        let old = std::mem::replace(&mut self.kind.rust, format!("Typed<{variable}>"));
        match old.strip_prefix("Typed") {
            Some(argument) => {
                return Some(argument.strip_prefix('<')?.strip_suffix('>')?.to_owned());
            }
            None if old == "Attribute" => {}
            None => self.kind.constraints.insert(0, old),
        }
        None
    }

    /// The type of its field.
    pub fn ty(&self) -> String {
        match (self.is_flag(), self.is_optional) {
            (true, _) => "Flag".to_owned(),
            (_, true) => format!("Option<Attr<{}>>", self.kind.arguments()),
            _ => format!("Attr<{}>", self.kind.arguments()),
        }
    }
}

/// Takes the argument of the generic check `wrapper` out of `parts`.
fn take_argument(parts: &mut Vec<Check>, wrapper: &str) -> Option<Check> {
    let index =
        parts.iter().position(|part| matches!(part, Check::Of(name, _) if *name == wrapper))?;
    let Check::Of(_, argument) = parts.remove(index) else { return None };
    Some(*argument)
}

impl<'a> Importer<'a> {
    pub(super) fn attribute(&mut self, record: Record<'a>) -> Attr {
        let kind = self.declared_kind(record, 0);
        let mut attr = Attr { kind, is_optional: record.flag("isOptional"), ..Attr::default() };
        let base = bases(record).last().unwrap_or(record);
        if let Some(def) = self
            .lookup(base.text("storageType"))
            .filter(|def| def.is_a("AttrDef") && self.rust_path(def.text("cppType")).is_none())
        {
            self.gaps.push(GapKind::Foreign.named(unrooted(def.text("cppType"))));
        }
        let def = self.dialect.attrs.iter().find(|def| def.ident == attr.kind.rust);
        attr.is_typed_struct = def.is_some_and(|def| {
            def.structure.fields.iter().any(|it| it.options.iter().any(|it| it == "self_type"))
        });
        self.set_default(&mut attr, base, record.text("defaultValue"));
        attr
    }

    fn set_default(&mut self, attr: &mut Attr, base: Record<'a>, default: &str) {
        if !default.trim().is_empty() && !attr.is_flag() {
            let code = self.attr_value(&attr.kind.rust, base, &cpp::parse(default));
            attr.default = code.map(|code| match code.as_str() {
                "" => "default".to_owned(),
                code => format!("default = {code}"),
            });
            attr.is_optional |= attr.default.is_none();
            self.gaps.extend(
                attr.default.is_none().then(|| GapKind::Default.named(cpp::one_line(default))),
            );
        }
    }

    /// A property is stored as the attribute that the generic form shows for it.
    pub(super) fn property(&mut self, record: Record<'a>) -> Attr {
        let base = bases(record).last().unwrap_or(record);
        let is_wrapped = bases(record).any(|it| it.is_a("OptionalProp"));
        let rust = match base.text("storageType") {
            _ if is_wrapped || base.is_a("_cls_UnitProp") => None,
            _ if base.is_a("NamedEnumProp") || base.is_a("EnumPropWithAttrForm") => None,
            _ if base.is_a("EnumProp") => {
                base.record("enum").and_then(|info| self.integer_enum(info))
            }
            "bool" => Some("bool".to_owned()),
            "std::string" => Some("String".to_owned()),
            ty if base.is_a("IntProp") => {
                params::integer(ty).filter(|ty| ty.starts_with('i')).map(str::to_owned)
            }
            _ => None,
        };
        let mut attr = Attr { is_property: true, is_optional: rust.is_none(), ..Attr::default() };
        attr.kind = Kind::plain(rust.as_deref().unwrap_or("Attribute"));
        if rust.is_some() {
            self.set_default(
                &mut attr,
                base.record("enum").unwrap_or(base),
                record.text("defaultValue"),
            );
        } else {
            let class = if record.is_anonymous() {
                record.classes().next_back()
            } else {
                Some(record.name())
            };
            attr.cpp_syntax = class.map(str::to_owned);
        }
        if rust.is_none() || bases(record).any(|it| it.is_a("ConfinedProp")) {
            self.gaps.push(GapKind::Verifier.of(
                "a property",
                format!("the property {}", cpp::one_line(record.text("summary"))),
            ));
        }
        attr
    }

    fn declared_kind(&mut self, record: Record<'a>, depth: usize) -> Kind {
        let base = bases(record).last().unwrap_or(record);
        let element = base.record("elementAttr").filter(|_| depth < 8);
        let mut kind =
            match (base.is_a("EnumAttrInfo").then(|| self.integer_enum(base)).flatten(), element) {
                (Some(rust), _) => Kind::plain(&rust),
                (_, Some(element)) => self.declared_kind(element, depth + 1).into_array(),
                _ if base.name() == "SymbolNameAttr" && depth == 0 => Kind::plain("SymbolName"),
                _ => {
                    let check = self.check_of(base, Sort::Attr);
                    self.kind_of(check, base)
                }
            };
        let added =
            bases(record).flat_map(|it| it.records_in("attrConstraints")).collect::<Vec<_>>();
        let mut added: Vec<_> = added.into_iter().map(|it| self.check_of(it, Sort::Attr)).collect();
        added.extend(bases(record).flat_map(|it| self.own_checks(it)));
        let added = Check::all_of(added);
        for check in added.conjuncts() {
            let rust = self.rust_for(&check, Sort::Attr, record);
            kind.constraints.extend((rust != kind.rust).then_some(rust));
        }
        kind
    }

    /// What a predicate of its own asks of `attr`, beyond its base or its elements.
    fn own_checks(&mut self, attr: Record<'a>) -> Vec<Check> {
        let (base, element) = (attr.record("baseAttr"), attr.record("elementAttr"));
        let is_inherited = |base: Record<'a>| {
            attr.is_a("ConfinedAttr") || base.record("predicate") == attr.record("predicate")
        };
        let is_array = base.is_none() && element.is_some();
        if !is_array && base.is_none_or(|base| base.is_a("EnumAttrInfo") || is_inherited(base)) {
            return Vec::new();
        }
        let known =
            base.map(|base| self.check_of(base, Sort::Attr).conjuncts()).unwrap_or_default();
        let mut checks = self.check_of(attr, Sort::Attr).conjuncts();
        if is_array {
            take_argument(&mut checks, "EachElement");
            checks.retain(|check| !matches!(check, Check::Kind(name) | Check::Struct(name) if name == "ArrayAttr"));
        }
        checks.retain(|check| !known.contains(check));
        checks
    }

    /// The kind that says most of a check, and constraints for the rest.
    pub(super) fn kind_of(&mut self, check: Check, origin: Record<'a>) -> Kind {
        let mut parts = check.conjuncts();
        let position = parts
            .iter()
            .position(|it| matches!(it, Check::Kind(_)))
            .or(parts.iter().position(|it| matches!(it, Check::Struct(_))));
        let (name, is_struct) = match position.map(|index| parts.remove(index)) {
            Some(Check::Struct(name)) => (name, true),
            Some(Check::Kind(name)) => (name, false),
            _ => ("Attribute".to_owned(), false),
        };
        let ty =
            (is_struct || position.is_none()).then(|| take_argument(&mut parts, "Typed")).flatten();
        let mut kind = match (name.as_str(), ty) {
            ("IntegerAttr" | "FloatAttr", Some(ty)) if ty.is_exact() => {
                let label = match &ty {
                    Check::Function(function) => function.name.as_str(),
                    Check::Exact(name) => name,
                    _ => "",
                };
                Kind::plain(&match label {
                    "I1" => "bool".to_owned(),
                    "Index" => label.to_owned(),
                    "I8" | "I16" | "I32" | "I64" | "F32" | "F64" => label.to_ascii_lowercase(),
                    "UI8" | "UI16" | "UI32" | "UI64" => format!("u{}", &label[2..]),
                    _ => format!("Number<{}>", self.rust(&ty, Sort::Type)),
                })
            }
            (_, Some(ty)) => {
                let rust = if ty == Check::Any {
                    "Typed".to_owned()
                } else {
                    format!("Typed<{}>", self.rust_for(&ty, Sort::Type, origin))
                };
                Kind { rust, constraints: Vec::from_iter(is_struct.then_some(name)) }
            }
            ("TypeAttr", _) => match take_argument(&mut parts, "TypeValue")
                .filter(|ty| *ty != Check::Any)
            {
                Some(ty) => {
                    Kind::plain(&format!("TypeValue<{}>", self.rust_for(&ty, Sort::Type, origin)))
                }
                None => Kind::plain("Type"),
            },
            ("ArrayAttr", _) => {
                let element = take_argument(&mut parts, "EachElement").unwrap_or(Check::Any);
                self.kind_of(element, origin).into_array()
            }
            ("StringAttr", _) => Kind::plain("String"),
            ("DictionaryAttr", _) => Kind::plain("Dictionary"),
            ("SymbolRefAttr", _) => Kind::plain("Symbol"),
            (name, _) => Kind::plain(name),
        };
        kind.constraints.extend(parts.iter().map(|part| self.rust_for(part, Sort::Attr, origin)));
        kind
    }

    /// A constant of C++ as a value for an attribute of this kind; empty for the kind's `Default`.
    pub(super) fn attr_value(&self, kind: &str, base: Record<'a>, value: &Cpp) -> Option<String> {
        let value = &value.after_casts();
        let is_empty = value.as_list().is_some_and(<[Cpp]>::is_empty);
        let number = value.as_int().or(is_empty.then_some(0));
        if let Some(imported) = self.enums.get(&base.id()).filter(|it| it.ident == kind) {
            return match value {
                Cpp::Name(case, _) => imported.case(case, None),
                Cpp::Binary("|", left, right) if imported.is_flags => Some(format!(
                    "{} | {}",
                    self.attr_value(kind, base, left)?,
                    self.attr_value(kind, base, right)?
                )),
                _ => imported.case("", number),
            };
        }
        let element =
            kind.split_once('<').and_then(|(_, rest)| rest.strip_suffix('>')).unwrap_or_default();
        match (kind, value) {
            ("bool", _) if value.is_name("false") || number == Some(0) => Some("false".to_owned()),
            ("bool", _) if value.is_name("true") || number == Some(1) => Some("true".to_owned()),
            ("f32", Cpp::Float(float)) => (*float as f32).is_finite().then(|| format!("{float:?}")),
            ("f64", Cpp::Float(float)) => Some(format!("{float:?}")),
            ("f32" | "f64", _) => Some(format!("{}.0", number?)),
            ("Index", _) => Some(number?.to_string()),
            ("String", Cpp::String(text)) => Some(format!("{text:?}")),
            ("Dictionary", _) if is_empty => Some("DictionaryAttr::default()".to_owned()),
            _ if kind.starts_with("Vec<") || kind.starts_with("DenseArray<") => {
                // Only a kind that is its own value has a list that can be written out.
                let is_value = ["bool", "f32", "f64", "String", "Type", "Attribute"]
                    .contains(&element)
                    || params::literal(element, 0).is_some()
                    || self.dialect.enums.iter().any(|it| it.ident == element);
                let items = value.as_list().filter(|_| is_value)?.iter();
                let items = items.map(|item| {
                    Some(format!("{}_{element}", params::literal(element, item.as_int()?)?))
                });
                Some(if is_empty {
                    String::new()
                } else {
                    format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", "))
                })
            }
            _ if kind.starts_with("xrcf_") => {
                let name = if let Cpp::Name(name, _) = value { last_name(name) } else { "" };
                let info = base.record("enum").unwrap_or(base);
                let case = info
                    .records_in("enumerants")
                    .find(|it| it.text("symbol") == name || it.int("value") == number)?;
                Some(match (info.is_a("BitEnumBase"), case.int("value")) {
                    (true, Some(0)) => String::new(),
                    _ => format!(
                        "<{kind} as EnumAttr>::from_keyword({:?}).unwrap()",
                        case.text("str")
                    ),
                })
            }
            _ => params::literal(kind, number?),
        }
    }
}
