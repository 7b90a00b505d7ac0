//! The parameters of types and attributes.

use super::checks::Check;
use super::{Importer, Sort};
use crate::cpp::{self, Cpp, last_name, unrooted};
use crate::model::GapKind;
use crate::names;
use crate::td::{Record, Value};

#[derive(Clone)]
pub(super) struct Param {
    /// Its names in the `.td` file and in Rust.
    pub key: String,
    pub name: String,
    pub ty: String,
    pub doc: String,
    /// The option that gives its default.
    pub default: Option<String>,
    pub is_self_type: bool,
}

const INTEGERS: &[(&str, &str)] = &[
    ("int8_t", "i8"),
    ("int16_t", "i16"),
    ("int", "i32"),
    ("int32_t", "i32"),
    ("int64_t", "i64"),
    ("long", "i64"),
    ("uint8_t", "u8"),
    ("uint16_t", "u16"),
    ("unsigned", "u32"),
    ("unsigned int", "u32"),
    ("uint32_t", "u32"),
    ("uint64_t", "u64"),
    ("size_t", "u64"),
];

/// The Rust type for an integer type of C++.
pub(super) fn integer(cpp: &str) -> Option<&'static str> {
    INTEGERS.iter().find(|(name, _)| *name == last_name(cpp)).map(|(_, rust)| *rust)
}

/// `number` as a literal of a Rust integer type, to which it wraps as it does in C++.
pub(super) fn literal(ty: &str, number: i64) -> Option<String> {
    let unused =
        64 - ty.get(1..)?.parse::<u32>().ok().filter(|width| [8, 16, 32, 64].contains(width))?;
    match &ty[..1] {
        "i" => Some(((number << unused) >> unused).to_string()),
        "u" => Some(((number << unused).cast_unsigned() >> unused).to_string()),
        _ => None,
    }
}

/// The `X` of `wrapper<X>`.
fn inside<'t>(cpp: &'t str, wrappers: &[&str]) -> Option<&'t str> {
    let (wrapper, rest) = cpp.split_once('<')?;
    rest.trim_end().strip_suffix('>').filter(|_| wrappers.contains(&last_name(wrapper)))
}

impl Param {
    pub fn is_optional(&self) -> bool {
        self.default.is_some() || self.ty.starts_with("Option<") || self.ty.starts_with("Vec<")
    }

    pub fn is_wide_integer(&self) -> bool {
        ["i32", "i64", "u32", "u64"].contains(&self.ty.as_str())
    }

    /// The `Type` that it holds, read from the struct `owner`.
    pub fn as_type(&self, owner: &str) -> Option<String> {
        let suffix = if self.ty == "Type" {
            Some("")
        } else {
            self.ty.starts_with("TypeRef<").then_some(".ty()")
        };
        suffix.map(|suffix| format!("{owner}.{}{suffix}", self.name))
    }
}

impl<'a> Importer<'a> {
    /// The struct of the dialect's type `class`, and the parameter that `getter` reads.
    pub(super) fn param_of(&self, class: &str, getter: &str) -> Option<(String, &Param)> {
        let def = self.lookup(class).filter(|def| def.is_a("TypeDef"))?.id();
        let wanted = names::snake_case(getter.strip_prefix("get")?);
        let param =
            self.params.get(&def)?.iter().find(|param| names::snake_case(&param.key) == wanted)?;
        Some((self.idents.get(&def)?.clone(), param))
    }

    /// Fails with the C++ that stands in the way.
    pub(super) fn param(
        &mut self,
        key: &str,
        name: String,
        value: &'a Value,
        is_qualified: bool,
    ) -> Result<Param, String> {
        let record = self.records.resolve(value);
        let text = |field| record.map_or("", |record| record.text(field));
        let class = value.as_str().unwrap_or(text("cppType")).trim();
        let is_a = |class| record.is_some_and(|record| record.is_a(class));
        let unknown = || format!("{}:${key}", cpp::one_line(class));
        let is_self_type = is_a("AttributeSelfTypeParameter");
        if is_self_type && unrooted(class) != "Type" {
            let cpp = format!("isa<{}>(${key})", unrooted(class));
            self.gaps.push(GapKind::Verifier.of("the class of an attribute's own type", cpp));
        }
        let ty = match record {
            _ if is_self_type => Some("Type".to_owned()),
            _ if is_a("StringRefParameter") && text("parser").is_empty() => {
                Some("String".to_owned())
            }
            _ if !(is_a("EnumParameter")
                || text("parser").is_empty() && text("printer").is_empty()) =>
            {
                None
            }
            Some(record) if is_a("TypeConstraint") => {
                let check = self.check_of(record, Sort::Type);
                Some(self.type_param(&check, record))
            }
            Some(record) if is_a("EnumInfo") => self.enum_param(record),
            Some(_) if is_a("Attr") => self.param_type(text("storageType"), is_qualified, 0),
            _ => self.param_type(class, is_qualified, 0),
        };
        let mut ty = ty.ok_or_else(unknown)?;
        let default = match text("defaultValue").trim() {
            given if given.is_empty() || is_self_type => None,
            given => self
                .param_default(&mut ty, class, given)
                .ok_or_else(|| format!("{} = {}", unknown(), cpp::one_line(given)))?,
        };
        let doc = if is_a("AttrOrTypeParameter") && !is_a("EnumParameter") {
            record.map(super::doc)
        } else {
            None
        };
        Ok(Param {
            key: key.to_owned(),
            name,
            ty,
            doc: doc.unwrap_or_default(),
            default,
            is_self_type,
        })
    }

    fn type_param(&mut self, check: &Check, origin: Record<'a>) -> String {
        if *check == Check::Any {
            "Type".to_owned()
        } else {
            format!("TypeRef<{}>", self.rust_for(check, Sort::Type, origin))
        }
    }

    fn enum_param(&mut self, info: Record<'a>) -> Option<String> {
        self.import_enum(info).filter(|it| !it.is_flags).map(|it| it.ident)
    }

    fn param_type(&mut self, class: &str, is_qualified: bool, depth: usize) -> Option<String> {
        let class = class.trim().trim_start_matches("const ").trim_end_matches(['&', ' ']);
        if let Some(element) =
            inside(class, &["ArrayRef", "SmallVector", "vector"]).filter(|_| depth == 0)
        {
            return Some(format!("Vec<{}>", self.param_type(element, is_qualified, 1)?));
        }
        if let Some(value) = inside(class, &["optional"]).filter(|_| depth == 0) {
            return Some(format!("Option<{}>", self.param_type(value, is_qualified, 1)?));
        }
        let simple = match unrooted(class) {
            "bool" => Some("bool"),
            "APInt" => Some("Int"),
            "AffineMap" => Some("AffineMap"),
            "Type" => Some("Type"),
            "Attribute" => Some("Attribute"),
            class => integer(class),
        };
        if let Some(simple) = simple {
            return Some(simple.to_owned());
        }
        let record = self.lookup(class);
        match record {
            Some(info) if info.is_a("EnumInfo") && last_name(class) == info.text("className") => {
                return self.enum_param(info);
            }
            // MLIR leaves out the prefix of these, which only their own parser can do without.
            Some(def) if !def.is_a("EnumInfo") && self.rust_path(class).is_none() => {
                return is_qualified
                    .then(|| if def.is_a("TypeDef") { "Type" } else { "Attribute" }.to_owned());
            }
            _ => {}
        }
        let is_interface = |kind| {
            self.records.of_class(kind).any(|it| it.text("cppInterfaceName") == last_name(class))
        };
        if class.ends_with("Type")
            || record.is_some_and(|it| it.is_a("TypeDef"))
            || is_interface("TypeInterface")
        {
            let is_interface = is_interface("TypeInterface");
            let check = self.instance_check(Sort::Type, class).or_else(|| {
                is_interface.then(|| Check::Cpp(format!("isa<{}>($_self)", unrooted(class))))
            })?;
            return Some(self.type_param(&check, self.record));
        }
        let is_interface = is_interface("AttrInterface");
        let check = self.instance_check(Sort::Attr, class).or_else(|| {
            is_interface.then(|| Check::Cpp(format!("isa<{}>($_self)", unrooted(class))))
        })?;
        // An integer that stands for a case is written as an integer here.
        let mut kind = self.kind_of(check, self.record);
        // These kinds do not expect an alias, so a list or an `Option` of them would stop at one.
        if ["IntegerAttr", "FloatAttr"].contains(&kind.rust.as_str()) {
            kind.constraints.insert(0, std::mem::replace(&mut kind.rust, "Attribute".to_owned()));
        }
        record
            .is_none_or(|it| !it.is_a("EnumInfo"))
            .then(|| format!("AttrRef<{}>", kind.arguments()))
    }

    /// The option for a default, if it needs one. A handle that may be null becomes an `Option`.
    fn param_default(
        &mut self,
        ty: &mut String,
        class: &str,
        default: &str,
    ) -> Option<Option<String>> {
        let value = cpp::parse(default);
        let is_empty =
            default.strip_suffix("()").is_some_and(|callee| is_constructor(callee, class))
                || ["{}", "nullptr", "std::nullopt", "\"\""].contains(&default);
        let is_handle = ["Type", "Attribute", "AffineMap"].contains(&ty.as_str())
            || ty.starts_with("AttrRef<")
            || ty.starts_with("TypeRef<");
        let imported = self
            .lookup(class)
            .and_then(|info| self.enums.get(&info.id()))
            .filter(|it| it.ident == *ty);
        let code = match (&value, imported) {
            (Cpp::Name(case, _), Some(imported)) => imported.case(case, None)?,
            (_, Some(imported)) => imported.case("", is_empty.then_some(0))?,
            _ if is_empty && is_handle => {
                *ty = format!("Option<{ty}>");
                return Some(None);
            }
            _ if is_empty && ty.contains('<') => return Some(None),
            _ if is_empty && ty != "Int" || ty == "bool" && value.is_name("false") => {
                return Some(Some("default".to_owned()));
            }
            _ if ty == "bool" && value.is_name("true") => "true".to_owned(),
            (Cpp::String(text), _) if ty == "String" => format!("String::from({text:?})"),
            _ => literal(ty, value.as_int()?)?,
        };
        Some(Some(format!("default = {code}")))
    }
}

/// Whether `callee` names the C++ type `class` or what stores one, in whatever namespaces.
fn is_constructor(callee: &str, class: &str) -> bool {
    fn name(ty: &str) -> &str {
        match cpp::last_name(ty.split('<').next().unwrap_or(ty).trim()) {
            "string" => "StringRef",
            "SmallVector" | "vector" => "ArrayRef",
            other => other,
        }
    }
    let is_type = callee.split_once('<').is_none_or(|(_, rest)| rest.trim_end().ends_with('>'));
    is_type && name(callee) == name(class)
}
