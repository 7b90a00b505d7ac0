//! Translates C++ that makes a type: a constraint's builder, or the function of a `TypesMatchWith`.

use super::Check;
use super::conditions::is_shaped_class;
use super::stock::{float_type, integer_type};
use crate::cpp::{self, Cpp, last_name, unrooted};
use crate::names;
use crate::ods::Importer;
use crate::td::Record;

/// A Rust expression in `cx` and the type `other`, which may give up with `?`.
#[derive(Clone)]
pub(in crate::ods) struct Inferred {
    pub code: String,
    /// Whether it is a `Vec<Type>`.
    pub is_list: bool,
}

impl<'a> Importer<'a> {
    /// The one type that MLIR builds for a constraint.
    pub(in crate::ods) fn built_type(&self, constraint: Record<'a>) -> Option<Check> {
        let code = self.type_expression(&cpp::parse(constraint.text("builderCall")))?;
        let (summary, class) = (constraint.text("summary"), last_name(constraint.text("cppType")));
        let name =
            if constraint.is_anonymous() { summary } else { names::unprefixed(constraint.name()) };
        let name = if name.is_empty() || name.len() > 40 { class } else { name };
        (!super::lower::mentions(&code, "other"))
            .then(|| Check::built(name, if summary.is_empty() { class } else { summary }, &code))
    }

    /// What a `TypesMatchWith` makes of `$_self`.
    pub(in crate::ods) fn transformed(&self, transformer: &str) -> Option<Inferred> {
        let cpp = cpp::parse(transformer);
        let single = self.type_expression(&cpp).map(|code| Inferred { code, is_list: false });
        single.or_else(|| self.list_expression(&cpp).map(|code| Inferred { code, is_list: true }))
    }

    fn list_expression(&self, cpp: &Cpp) -> Option<String> {
        let (object, method, []) = cpp.as_method()? else { return None };
        let (ty, class) = (self.type_expression(object)?, object.uncast().1);
        Some(match (unrooted(class), method) {
            ("FunctionType", "getInputs") => {
                format!("{ty}.get::<FunctionType>(cx)?.inputs.to_vec()")
            }
            ("FunctionType", "getResults") => {
                format!("{ty}.get::<FunctionType>(cx)?.results.to_vec()")
            }
            ("TupleType", "getTypes") => format!("{ty}.get::<TupleType>(cx)?.elements.clone()"),
            _ => {
                let (def, param) =
                    self.param_of(class, method).filter(|(_, param)| param.ty == "Vec<Type>")?;
                format!("{ty}.get::<{def}>(cx)?.{}.clone()", param.name)
            }
        })
    }

    fn type_expression(&self, cpp: &Cpp) -> Option<String> {
        let cpp = cpp.uncast().0;
        if cpp.is_name("$_self") {
            return Some("other".to_owned());
        }
        if let Some((name, _, arguments)) = cpp.as_call() {
            return match (last_name(name), arguments) {
                ("getElementTypeOrSelf", [ty]) => {
                    Some(format!("{}.element_or_self(cx)", self.type_expression(ty)?))
                }
                ("getI1SameShape" | "getUnaryOpResultType", [ty]) => {
                    Some(format!("{}.with_element(cx, Type::I1)", self.type_expression(ty)?))
                }
                ("get", _) => self.construction(name.strip_suffix("::get")?, arguments),
                _ => None,
            };
        }
        let Cpp::Method(object, method, types, arguments) = cpp else { return None };
        if object.is_name("$_builder") {
            return match (method.as_str(), &types[..], &arguments[..]) {
                ("getType", [class], _) => self.construction(class, arguments),
                ("getIntegerType", _, [width, is_signed]) => integer_type(
                    if is_signed.is_name("true") { "SI" } else { "UI" },
                    width.as_int()?,
                ),
                (method, ..) => match method
                    .strip_prefix("getI")
                    .and_then(|it| it.strip_suffix("Type")?.parse().ok())
                {
                    Some(width) => integer_type("I", width),
                    None => self
                        .construction(&format!("mlir::{}", method.strip_prefix("get")?), arguments),
                },
            };
        }
        let (ty, class) = (self.type_expression(object)?, object.uncast().1);
        Some(match (method.as_str(), &arguments[..]) {
            ("getElementType", []) if unrooted(class) == "ComplexType" => {
                format!("{ty}.get::<ComplexType>(cx)?.element")
            }
            ("getElementType", []) if is_shaped_class(class) => format!("{ty}.element_or_self(cx)"),
            ("clone", [element]) if is_shaped_class(class) => {
                format!("{ty}.with_element(cx, {})", self.type_expression(element)?)
            }
            (_, []) => {
                let (def, param) = self.param_of(class, method)?;
                param.as_type(&format!("{ty}.get::<{def}>(cx)?"))?
            }
            _ => return None,
        })
    }

    /// `class::get(arguments)`.
    fn construction(&self, class: &str, arguments: &[Cpp]) -> Option<String> {
        let is_context = |it: &Cpp| {
            it.is_name("$_ctxt") || matches!(it.as_method(), Some((_, "getContext", [])))
        };
        let arguments = &arguments[arguments.iter().take_while(|it| is_context(it)).count()..];
        if let Some(def) = self.lookup(class).filter(|def| def.is_a("TypeDef") && self.is_own(*def))
        {
            let params =
                self.params.get(&def.id()).filter(|params| params.len() == arguments.len())?;
            let fields = params.iter().zip(arguments).map(|(param, argument)| {
                let value = match param.ty.as_str() {
                    "Type" => self.type_expression(argument)?,
                    _ => argument
                        .as_int()
                        .filter(|n| param.is_wide_integer() && (0..=i32::MAX.into()).contains(n))?
                        .to_string(),
                };
                Some(format!("{}: {value}", param.name))
            });
            let fields = fields.collect::<Option<Vec<_>>>()?.join(", ");
            let ident = &self.idents[&def.id()];
            return Some(if params.is_empty() {
                format!("{ident}.intern(cx)")
            } else {
                format!("{ident} {{ {fields} }}.intern(cx)")
            });
        }
        Some(match (unrooted(class), arguments) {
            ("IndexType", []) => "Type::INDEX".to_owned(),
            ("NoneType", []) => "Type::NONE".to_owned(),
            ("IntegerType", [Cpp::Int(width)]) => integer_type("I", *width)?,
            ("IntegerType", [width]) => {
                format!(
                    "Type::int(u32::try_from({}).ok().filter(|width| *width <= IntegerType::MAX_WIDTH)?)",
                    self.size_expression(width)?
                )
            }
            ("IntegerType", [width, Cpp::Name(sign, _)]) => {
                let signs = [("Signless", "I"), ("Signed", "SI"), ("Unsigned", "UI")];
                integer_type(signs.iter().find(|it| it.0 == last_name(sign))?.1, width.as_int()?)?
            }
            ("ComplexType", [element]) => format!(
                "ComplexType {{ element: {} }}.try_intern(cx).ok()?",
                self.type_expression(element)?
            ),
            (class @ ("VectorType" | "RankedTensorType"), [shape, element]) => {
                let sizes = shape
                    .as_list()
                    .unwrap_or(std::slice::from_ref(shape))
                    .iter()
                    .map(|size| self.size_expression(size));
                let (sizes, element) =
                    (sizes.collect::<Option<Vec<_>>>()?.join(", "), self.type_expression(element)?);
                format!(
                    "{}::new([{sizes}], {element}).try_intern(cx).ok()?",
                    class.trim_start_matches("Ranked")
                )
            }
            ("LLVM::LLVMPointerType", [] | [_]) => {
                let space =
                    arguments.first().map_or(Some(0), |it| u32::try_from(it.as_int()?).ok())?;
                format!("{} {{ address_space: {space} }}.intern(cx)", self.in_crate(class)?)
            }
            (name, []) => float_type(name).map(|(code, _)| code).or_else(|| {
                let (dialect, mnemonic) = self.spelling(class)?;
                let text = format!("!{dialect}.{mnemonic}");
                Some(format!(
                    "parse_type({text:?}, ParserConfig::new(cx).allow_unregistered(true)).ok()?"
                ))
            })?,
            _ => return None,
        })
    }

    /// An `i64`.
    fn size_expression(&self, cpp: &Cpp) -> Option<String> {
        let size = |object: &Cpp, index: &Cpp| {
            let index = index.as_int().filter(|index| *index >= 0)?;
            Some(format!("{}.shape(cx)?.get({index}).copied()?", self.type_expression(object)?))
        };
        match (cpp, cpp.as_method()) {
            (Cpp::Int(size), _) => Some(size.to_string()),
            (Cpp::Name(name, _), _) if last_name(name) == "kDynamic" => Some("DYNAMIC".to_owned()),
            (Cpp::Index(shape, index), _) => {
                size(shape.as_method().filter(|it| it.1 == "getShape")?.0, index)
            }
            (_, Some((object, "getDimSize", [index]))) => size(object, index),
            (Cpp::Binary(operator @ ("*" | "/"), left, right), _) if left.as_int().is_none() => {
                let method = if *operator == "*" { "checked_mul" } else { "checked_div" };
                Some(format!("{}.{method}({})?", self.size_expression(left)?, right.as_int()?))
            }
            _ => None,
        }
    }
}
