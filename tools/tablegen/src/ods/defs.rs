//! The dialect's types and attributes.

use foldhash::HashSet;
use xrcf_format::def::{self, Parameter};
use xrcf_format::syntax::{self, Directive, Element, ElementKind};

use super::attributes::bases;
use super::ops::constraint_of;
use super::params::Param;
use super::resolve::CPP_TYPES;
use super::{Importer, doc, formats, methods_gap, trait_name, traits_of};
use crate::cpp::{self, unrooted};
use crate::model::{Def, Field, Gap, GapKind, Structure};
use crate::names::{self, Scope};
use crate::td::Record;

/// The traits that say nothing about what a definition's values are, or that need no code.
const HARMLESS: &[&str] =
    &["TypedAttr", "MemRefElementTypeInterface", "VectorElementTypeInterface"];

fn param_field(param: &Param, is_camel: bool) -> Field {
    let implied = if is_camel { names::camel_case(&param.name) } else { param.name.clone() };
    let options = [
        (implied != param.key && syntax::is_keyword(&param.key))
            .then(|| format!("name = {:?}", param.key)),
        param.default.clone(),
        param.is_self_type.then(|| "self_type".to_owned()),
    ];
    let (name, ty, doc) = (param.name.clone(), param.ty.clone(), param.doc.clone());
    Field { name, ty, doc, role: "param", options: options.into_iter().flatten().collect() }
}

/// The verifier, the traits and the methods that C++ gives a type or an attribute.
fn cpp_gaps(def: Record<'_>) -> Vec<Gap> {
    let verifier = format!("{}::verify", def.text("cppClassName"));
    let mut gaps =
        Vec::from_iter(def.flag("genVerifyDecl").then(|| GapKind::Verifier.of("verify", verifier)));
    for each in traits_of(def) {
        let name = if each.is_a("PredTrait") { each.text("summary") } else { trait_name(each).0 };
        gaps.extend((!HARMLESS.contains(&name)).then(|| GapKind::Trait.named(name)));
    }
    gaps.extend(methods_gap(def));
    gaps
}

impl<'a> Importer<'a> {
    pub(super) fn import_defs(&mut self, ops: &[Record<'a>]) {
        let arguments = ops
            .iter()
            .flat_map(|op| op.arguments("arguments"))
            .filter_map(|it| self.records.resolve(&it.value));
        let attrs = arguments.flat_map(|it| bases(constraint_of(it)));
        let stored_as_integers: HashSet<_> = attrs
            .flat_map(|it| [Some(it), it.record("elementAttr")])
            .flatten()
            .map(Record::id)
            .collect();

        let (mut defs, mut taken) = (Vec::new(), HashSet::default());
        for def in self
            .records
            .of_class("AttrOrTypeDef")
            .filter(|def| def.record("dialect") == Some(self.record))
            .collect::<Vec<_>>()
        {
            let (mnemonic, is_type) = (def.text("mnemonic"), def.is_a("TypeDef"));
            let is_integer =
                def.record("enum").is_some_and(|info| stored_as_integers.contains(&info.id()));
            if !self.is_valid_name(mnemonic) || !taken.insert((mnemonic, is_type)) {
                let what = if is_type { "types" } else { "attrs" };
                self.leave_out(what, def.text("cppClassName"), "it has no mnemonic of its own");
            } else if let Some(ident) = self.enum_as_def(def, is_integer) {
                if let Some(imported) = self.dialect.enums.last_mut() {
                    imported.gaps.extend(cpp_gaps(def));
                }
                self.idents.insert(def.id(), ident);
            } else {
                let ident = self.new_ident(def.text("cppClassName"));
                self.idents.insert(def.id(), ident);
                defs.push(def);
            }
        }
        let namespace = unrooted(self.record.text("cppNamespace"));
        for info in self.records.of_class("EnumInfo").filter(|info| !info.is_anonymous()) {
            if unrooted(info.text("cppNamespace")) == namespace {
                self.import_enum(info);
            }
        }
        defs.into_iter().for_each(|def| self.import_def(def));
        self.note_cpp_defs("types", "TypeDef", "DialectType", "useDefaultTypePrinterParser");
        self.note_cpp_defs("attrs", "AttrDef", "DialectAttr", "useDefaultAttributePrinterParser");
    }

    /// Lets unknown types or attributes pass through, if C++ may define more of them.
    fn note_cpp_defs(
        &mut self,
        what: &'static str,
        def: &str,
        constraint: &str,
        is_generated: &str,
    ) {
        let own = |class| self.records.of_class(class).filter(|it| self.is_own(*it));
        let is_stray = |it: Record<'a>| {
            !it.is_a(def)
                && self.lookup(it.text("cppType")).or(self.lookup(it.text("storageType"))).is_none()
        };
        let namespace = format!("{}::", unrooted(self.record.text("cppNamespace")));
        let is_tested = |it: Record<'a>| {
            let test = it
                .text("predExpr")
                .split_once("isa<")
                .and_then(|(_, rest)| rest.split_once('>'))
                .map_or("", |it| it.0);
            unrooted(test).starts_with(&namespace)
                && test.ends_with(&def[..4])
                && self.lookup(test).is_none()
        };
        if own(def).next().is_some() != self.record.flag(is_generated)
            || own(constraint).any(is_stray)
            || self.records.of_class("CPred").any(is_tested) && !self.record.flag(is_generated)
            || what == "types" && CPP_TYPES.iter().any(|it| it.1 == self.dialect.name)
        {
            let (noun, parser) = if what == "types" {
                (what, "parseType")
            } else {
                ("attributes", "parseAttribute")
            };
            self.leave_out(what, parser, &format!("any {noun} that only C++ defines"));
        }
    }

    fn import_def(&mut self, record: Record<'a>) {
        let mut structure = self.declared_syntax(record).unwrap_or_else(|gap| {
            self.gaps = vec![gap];
            self.verbatim(record)
        });
        structure.options.extend(record.flag("genMnemonicAlias").then(|| "alias".to_owned()));
        self.gaps.extend(cpp_gaps(record));
        for each in traits_of(record).into_iter().filter(|_| record.is_a("TypeDef")) {
            let allowed = [
                ("MemRefElementTypeInterface", "memrefs"),
                ("VectorElementTypeInterface", "vectors"),
            ];
            let place = allowed.iter().find(|it| it.0 == trait_name(each).0);
            self.dialect
                .elements
                .extend(place.map(|(_, place)| (*place, self.idents[&record.id()].clone())));
        }
        let (ident, name) = (self.idents[&record.id()].clone(), record.text("mnemonic").to_owned());
        let def = Def { ident, name, doc: doc(record), structure, gaps: self.take_gaps() };
        if record.is_a("TypeDef") { &mut self.dialect.types } else { &mut self.dialect.attrs }
            .push(def);
    }

    /// Whether only a format's literals decide how it is read, so that the checker has seen it all.
    fn is_plain(&self, elements: &[Element], params: &[Param]) -> bool {
        // These end where their text does, so nothing after them can be taken for more of them.
        let is_closed = |param: &Param| {
            ["Type", "String", "bool"].contains(&param.ty.as_str())
                || param.is_wide_integer()
                || self.dialect.enums.iter().any(|it| it.ident == param.ty)
        };
        let is_literal = |element: Option<&Element>| {
            element.is_some_and(|it| matches!(it.kind, ElementKind::Literal(_)))
        };
        let is_decided = |(index, element): (usize, &Element)| match &element.kind {
            ElementKind::Optional(group) => {
                let is_flat = group.then.iter().all(|it| {
                    matches!(it.kind, ElementKind::Literal(_) | ElementKind::Variable(_))
                });
                let values = group.then.iter().filter(|it| !is_literal(Some(it))).count();
                is_flat
                    && values == 1
                    && group.otherwise.is_empty()
                    && is_literal(group.then.first())
                    && is_literal(elements.get(index + 1))
            }
            ElementKind::Variable(key) => {
                params.iter().any(|it| it.key == *key && !it.is_optional())
            }
            ElementKind::Directive(Directive::Struct, _) => is_literal(elements.get(index + 1)),
            ElementKind::Directive(..) => !params.iter().any(Param::is_optional),
            _ => true,
        };
        params.iter().all(is_closed) && elements.iter().enumerate().all(is_decided)
    }

    /// A definition whose body is kept as it is written.
    fn verbatim(&self, record: Record<'a>) -> Structure {
        let field = |name: &str, ty: &str, option: Option<&str>| Field {
            name: name.to_owned(),
            ty: ty.to_owned(),
            role: "param",
            options: Vec::from_iter(option.map(str::to_owned)),
            doc: String::new(),
        };
        let mut params =
            record.arguments("parameters").iter().filter_map(|it| self.records.resolve(&it.value));
        let is_typed =
            record.is_a("AttrDef") && params.any(|it| it.is_a("AttributeSelfTypeParameter"));
        let fields = [
            Some(field("body", "Verbatim", None)),
            is_typed.then(|| field("ty", "Type", Some("self_type"))),
        ];
        Structure {
            format: Some("`` $body".to_owned()),
            fields: fields.into_iter().flatten().collect(),
            ..Structure::default()
        }
    }

    fn declared_syntax(&mut self, record: Record<'a>) -> Result<Structure, Gap> {
        let (class, format) =
            (record.text("cppClassName"), formats::tidy(record.text("assemblyFormat")));
        let declared = record.arguments("parameters").iter().map(|it| {
            let ty =
                it.value.as_str().or(self.records.resolve(&it.value).map(|it| it.text("cppType")));
            format!(
                "{} {}",
                cpp::one_line(ty.unwrap_or_default()),
                it.name.as_deref().unwrap_or_default()
            )
        });
        let declared = declared.collect::<Vec<_>>().join(", ");
        let gap = |subject: &str, what: &str| {
            GapKind::Body.of(subject, format!("{what}, with the parameters ({declared})"))
        };
        if format.is_empty() && record.flag("hasCustomAssemblyFormat") {
            return Err(gap("parse, print", &format!("{class}::parse and {class}::print")));
        }
        let refused = |why: &str| gap("a format that xrcf refuses", &format!("{format} ({why})"));
        let elements = syntax::parse(&format).map_err(|error| refused(&error.message))?;
        let mut all = Vec::new();
        elements.iter().for_each(|element| element.walk(&mut |it| all.push(it)));
        if let Some(ElementKind::Custom(custom)) =
            all.iter().map(|it| &it.kind).find(|it| matches!(it, ElementKind::Custom(_)))
        {
            return Err(gap(&format!("custom<{}>", custom.name), &format));
        }

        let (mut params, mut scope) = (Vec::new(), Scope::default());
        for argument in record.arguments("parameters") {
            let key = argument.name.as_deref().unwrap_or("value");
            let is_qualified = format.contains(&format!("qualified(${key})"));
            let param = self.param(key, scope.take_snake(key), &argument.value, is_qualified);
            params.push(param.map_err(|cpp| {
                gap(cpp.split(":$").next().unwrap_or_default(), &format!("{cpp} in {format}"))
            })?);
        }
        let renamed = all.iter().filter_map(|element| {
            let ElementKind::Variable(key) = &element.kind else { return None };
            Some((
                element.span,
                format!("${}", params.iter().find(|param| param.key == *key)?.name),
            ))
        });
        let rust_format = formats::edited(&format, renamed.collect());
        let is_keyed = format.contains("struct(");
        let shape: Vec<Parameter> = params
            .iter()
            .map(|it| Parameter {
                field: it.name.clone(),
                key: it.key.clone(),
                optional: it.is_optional(),
                external: it.is_self_type,
            })
            .collect();
        let keys: HashSet<&str> = params.iter().map(|it| it.key.as_str()).collect();
        if keys.len() < params.len()
            || params.iter().filter(|it| it.is_self_type).count()
                > usize::from(record.is_a("AttrDef"))
        {
            return Err(refused("two parameters have one name or role"));
        }
        def::compile_greedy(class, &rust_format, &shape)
            .map_err(|errors| refused(&errors[0].message))?;
        let is_clear =
            def::compile(class, &rust_format, &shape).is_ok() && self.is_plain(&elements, &params);
        let is_camel = is_keyed
            && params.iter().any(|it| it.key != it.name && it.key == names::camel_case(&it.name));
        let options = [(!is_clear).then_some("greedy"), is_camel.then_some("camel_case")];
        let mut fields: Vec<Field> =
            params.iter().map(|param| param_field(param, is_camel)).collect();
        fields.iter_mut().for_each(|field| {
            field.options.retain(|option| is_keyed || !option.starts_with("name"))
        });
        self.params.insert(record.id(), params);
        let (format, options) = (
            (!format.is_empty()).then_some(rust_format),
            options.into_iter().flatten().map(str::to_owned).collect(),
        );
        Ok(Structure { format, options, fields, ..Structure::default() })
    }
}
