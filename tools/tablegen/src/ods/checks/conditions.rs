//! Translates the common conditions of C++ into checks.

use std::rc::Rc;

use super::{Check, Function};
use crate::cpp::{Cpp, last_name, unrooted};
use crate::names;
use crate::ods::{Importer, Sort, trait_name, traits_of};

/// A step from a type or an attribute to a part of it.
enum Step {
    /// To what a generic constraint or kind is about.
    Into(&'static str),
    ElementOrSelf,
    /// The struct of a type, and how to read one of its parameters from `it`.
    Param(String, String),
}

/// A part of `$_self`.
struct Subject {
    steps: Vec<Step>,
    sort: Sort,
}

impl Subject {
    fn then(mut self, step: Step, sort: Sort) -> Subject {
        self.steps.push(step);
        Subject { sort, ..self }
    }

    /// The check on `$_self` that holds when `check` holds on this part.
    fn lift(self, check: Check) -> Check {
        self.steps.into_iter().rev().fold(check, |check, step| match step {
            Step::Into(wrapper) => Check::of(wrapper, check),
            Step::ElementOrSelf if check == Check::Any => check,
            Step::ElementOrSelf => {
                let scalar =
                    Check::all_of(vec![check.clone(), Check::of("ShapedOf", Check::Any).negated()]);
                Check::any_of(vec![
                    if check.is_exact() { check.clone() } else { scalar },
                    Check::of("ShapedOf", check),
                ])
            }
            Step::Param(def, code) => Check::Param(def, code, Box::new(check)),
        })
    }
}

pub(super) fn is_shaped_class(name: &str) -> bool {
    [
        "ShapedType",
        "VectorType",
        "TensorType",
        "RankedTensorType",
        "UnrankedTensorType",
        "MemRefType",
        "BaseMemRefType",
        "UnrankedMemRefType",
    ]
    .contains(&unrooted(name))
}

/// The numbers that are `operator` to `bound`, as a range.
fn range(operator: &str, bound: i64) -> Option<(i64, i64)> {
    Some(match operator {
        "==" => (bound, bound),
        ">=" => (bound, i64::MAX),
        ">" => (bound.checked_add(1)?, i64::MAX),
        "<=" => (i64::MIN, bound),
        "<" => (i64::MIN, bound.checked_sub(1)?),
        _ => return None,
    })
}

fn integer_in((min, max): (i64, i64)) -> Check {
    Check::Is(match (min, max) {
        (0, i64::MAX) => "NonNegative".to_owned(),
        (1, i64::MAX) => "Positive".to_owned(),
        (_, i64::MAX) => format!("AtLeast<{min}>"),
        (i64::MIN, _) => format!("AtMost<{max}>"),
        _ => format!("InRange<{min}, {max}>"),
    })
}

/// The numbers that are measured have various types, and all hold these.
fn is_small(number: i64) -> bool {
    (0..=i32::MAX.into()).contains(&number)
}

/// The check that `code` gives `Some(number)`.
fn measure_is(name: &str, words: &str, code: &str, number: i64) -> Check {
    let (name, words, code) = (name.to_owned(), words.to_owned(), code.to_owned());
    let function = Function { name, words, parameters: "ty: Type", output: "bool", code };
    Check::Measure(Rc::new(function), vec![number])
}

/// A check on the number in the `Option` that `code` gives.
fn measure_in(name: &str, noun: &str, code: &str, (min, max): (i64, i64)) -> Option<Check> {
    let (suffix, words, pattern) = match (min, max) {
        _ if min == max && is_small(min) => {
            return Some(measure_is(name, &format!("such that its {noun} is"), code, min));
        }
        (_, i64::MAX) if is_small(min) => {
            (format!("AtLeast{min}"), format!("at least {min}"), format!("{min}.."))
        }
        (i64::MIN, _) if is_small(max) => {
            (format!("AtMost{max}"), format!("at most {max}"), format!("..={max}"))
        }
        _ => return None,
    };
    let code = format!("matches!({code}, Some({pattern}))");
    Some(Check::test(
        Sort::Type,
        &format!("{name}{suffix}"),
        &format!("such that its {noun} is {words}"),
        code,
    ))
}

/// The argument of `getDimSize`. One that is counted from the end, as `rank + -1` is, is negative.
fn dimension(argument: &Cpp) -> Option<i64> {
    match argument {
        Cpp::Binary("+", rank, offset) if rank.as_method().is_some_and(|it| it.1 == "getRank") => {
            offset.as_int().filter(|offset| *offset < 0)
        }
        _ => argument.as_int(),
    }
}

fn dimension_in(index: i64, bounds: (i64, i64)) -> Option<Check> {
    let (name, noun, pick) = match index {
        0.. => {
            (format!("Dimension{index}Of"), format!("dimension {index}"), format!("get({index})"))
        }
        -1 => ("LastDimensionOf".into(), "last dimension".into(), "last()".into()),
        _ => return None,
    };
    measure_in(
        &name,
        &noun,
        &format!("ty.shape(cx).and_then(|sizes| sizes.{pick}.copied())"),
        bounds,
    )
}

impl<'a> Importer<'a> {
    /// The check on `$_self` that `cpp` is. What is not understood stays C++.
    pub(in crate::ods) fn condition(&mut self, cpp: &Cpp, sort: Sort) -> Check {
        let check = match cpp {
            Cpp::All(parts) => {
                Some(Check::all_of(parts.iter().map(|part| self.condition(part, sort)).collect()))
            }
            Cpp::Any(parts) => {
                Some(Check::any_of(parts.iter().map(|part| self.condition(part, sort)).collect()))
            }
            Cpp::Not(inner) => Some(self.negation(inner, sort)),
            _ if let Some((name, types, [inner])) = cpp.as_call()
                && last_name(name).starts_with("dyn_cast") =>
            {
                self.isa(inner, types, sort)
            }
            _ if cpp.is_name("true") || self.subject(cpp, sort).is_some() => Some(Check::Any),
            _ if cpp.is_name("false") => Some(Check::never()),
            _ => self.simple_condition(cpp, sort),
        };
        let check = check
            .filter(|check| *check != Check::Cpp(String::new()) && self.checks.spend(check.size()));
        check.unwrap_or_else(|| Check::Cpp(self.show(cpp)))
    }

    fn negation(&mut self, cpp: &Cpp, sort: Sort) -> Check {
        match self.condition(cpp, sort).negated() {
            Check::Not(inner) if *inner == Check::is("AtMost<-1>") => Check::is("NonNegative"),
            check => check,
        }
    }

    fn subject(&self, cpp: &Cpp, sort: Sort) -> Option<Subject> {
        let cpp = cpp.uncast().0;
        if cpp.is_name("$_self") {
            return Some(Subject { steps: Vec::new(), sort });
        }
        if let Some((name, _, [inner])) = cpp.as_call() {
            let inner = self
                .subject(inner, sort)
                .filter(|it| last_name(name) == "getElementTypeOrSelf" && it.sort == Sort::Type);
            return inner.map(|inner| inner.then(Step::ElementOrSelf, Sort::Type));
        }
        let (object, method, []) = cpp.as_method()? else { return None };
        let (subject, class) = (self.subject(object, sort)?, object.uncast().1);
        let step = match (subject.sort, method, unrooted(class)) {
            (Sort::Attr, "getType", _) => Step::Into("Typed"),
            (Sort::Attr, "getValue", "TypeAttr") => Step::Into("TypeValue"),
            (Sort::Attr, ..) => return None,
            (_, "getElementType", "ComplexType") => Step::Into("ComplexOf"),
            (_, "getElementType", "") => Step::Into("ShapedOf"),
            (_, "getElementType", class) if is_shaped_class(class) => Step::Into("ShapedOf"),
            _ => {
                let (def, param) = self.param_of(class, method)?;
                Step::Param(def, param.as_type("it")?)
            }
        };
        Some(subject.then(step, Sort::Type))
    }

    fn simple_condition(&mut self, cpp: &Cpp, sort: Sort) -> Option<Check> {
        match cpp {
            Cpp::Constraint(id, subject) => {
                let (record, subject) = (self.records.record(*id), self.subject(subject, sort)?);
                let check = self.check_of(record, subject.sort);
                Some(subject.lift(check))
            }
            Cpp::Binary("!=", left, right) => {
                Some(self.comparison("==", left, right, sort)?.negated())
            }
            Cpp::Binary(operator, left, right) => self.comparison(operator, left, right, sort),
            Cpp::Method(object, method, types, arguments) => {
                self.test(object, method, types, arguments, sort)
            }
            Cpp::Call(callee, arguments) => match (&**callee, &arguments[..]) {
                (Cpp::Lambda(parameter, body), [argument]) => {
                    let subject = self.subject(argument, sort)?;
                    let check = self.on_variable(body, parameter, subject.sort)?;
                    Some(subject.lift(check))
                }
                (Cpp::Name(name, types), _) => self.call(name, types, arguments, sort),
                _ => None,
            },
            _ => None,
        }
    }

    /// The body of a lambda as a check on its parameter, unless it also looks at `$_self`.
    fn on_variable(&mut self, body: &Cpp, variable: &str, sort: Sort) -> Option<Check> {
        let is_closed = body.with("$_self", &Cpp::name("")) == *body;
        is_closed.then(|| self.condition(&body.with(variable, &Cpp::name("$_self")), sort))
    }

    fn call(
        &mut self,
        name: &str,
        types: &[String],
        arguments: &[Cpp],
        sort: Sort,
    ) -> Option<Check> {
        match (last_name(name), arguments) {
            ("isa" | "isa_and_nonnull" | "isa_and_present", [subject]) => {
                self.isa(subject, types, sort)
            }
            ("all_of", [range, Cpp::Lambda(variable, body)]) => {
                self.each(range, variable, body, sort)
            }
            ("is_contained", [list, value]) => {
                let each =
                    list.as_list()?.iter().map(|item| self.comparison("==", value, item, sort));
                each.collect::<Option<_>>().map(Check::any_of)
            }
            (_, [subject]) => {
                let subject = self.subject(subject, sort).filter(|it| it.sort == Sort::Type)?;
                let path = self.in_crate(name).filter(|_| last_name(name).starts_with("is"));
                let scalable = || {
                    Check::builtin(Sort::Type, "ScalableVectorType")
                        .filter(|_| unrooted(name) == "LLVM::isScalableVectorType")
                };
                Some(subject.lift(path.map(Check::Is).or_else(scalable)?))
            }
            _ => None,
        }
    }

    fn isa(&mut self, subject: &Cpp, classes: &[String], sort: Sort) -> Option<Check> {
        let subject = self.subject(subject, sort)?;
        let each = classes.iter().map(|class| self.instance_check(subject.sort, class));
        let check = Check::any_of(each.collect::<Option<_>>()?);
        Some(subject.lift(check))
    }

    /// `all_of(range, [](auto variable) { return body; })`.
    fn each(&mut self, range: &Cpp, variable: &str, body: &Cpp, sort: Sort) -> Option<Check> {
        let (object, method) =
            range.as_method().map_or((range, ""), |(object, method, _)| (object, method));
        let subject = self.subject(object, sort)?;
        let check = match (subject.sort, method) {
            (Sort::Attr, "" | "getValue")
                if ["", "ArrayAttr"].contains(&unrooted(object.uncast().1)) =>
            {
                Check::of("EachElement", self.on_variable(body, variable, Sort::Attr)?)
            }
            (Sort::Attr, "asArrayRef") => {
                let number = Cpp::Method(
                    Cpp::name(variable).into(),
                    "getInt".to_owned(),
                    Vec::new(),
                    Vec::new(),
                );
                let is_integers = unrooted(object.uncast().1).starts_with("DenseI");
                let check = self.on_variable(&body.with(variable, &number), variable, Sort::Attr);
                Check::of("EachElement", check.filter(|check| is_integers && !check.has_cpp())?)
            }
            (Sort::Type, "getTypes") => {
                Check::of("TupleOf", self.on_variable(body, variable, Sort::Type)?)
            }
            (Sort::Type, "getShape") => {
                let Cpp::Binary(operator @ ("==" | "!="), size, bound) = body else { return None };
                let bound = bound.as_int().filter(|bound| *bound >= 0 && size.is_name(variable))?;
                let (name, words) =
                    if *operator == "==" { ("AllSizes", "every") } else { ("NoSize", "no") };
                let code = format!(
                    "ty.shape(cx).is_some_and(|sizes| sizes.iter().all(|size| *size {operator} {bound}))"
                );
                Check::test(
                    Sort::Type,
                    &format!("{name}{bound}"),
                    &format!("such that {words} size is {bound}"),
                    code,
                )
            }
            _ => return None,
        };
        Some(subject.lift(check))
    }

    /// A method that gives a `bool`.
    fn test(
        &mut self,
        object: &Cpp,
        method: &str,
        types: &[String],
        arguments: &[Cpp],
        sort: Sort,
    ) -> Option<Check> {
        if let Some((attr, "getValue", [])) =
            object.as_method().filter(|(attr, ..)| unrooted(attr.uncast().1) == "IntegerAttr")
        {
            let check = match method {
                "isNegative" => integer_in((i64::MIN, -1)),
                "isNonNegative" => integer_in((0, i64::MAX)),
                "isStrictlyPositive" => integer_in((1, i64::MAX)),
                "isZero" => integer_in((0, 0)),
                "isPowerOf2" => Check::is("PowerOfTwo"),
                _ => return None,
            };
            return Some(self.subject(attr, sort).filter(|it| it.sort == Sort::Attr)?.lift(check));
        }
        let subject = self.subject(object, sort)?;
        let (integer, index, float) =
            (Check::is("AnyInteger"), Check::Exact("Index".to_owned()), Check::is("AnyFloat"));
        let check = match (method, arguments, types) {
            ("isa", [], _) => return self.isa(object, types, sort),
            ("hasTrait", [], [name])
                if unrooted(name) == "ValueSemantics" && subject.sort == Sort::Type =>
            {
                Check::AnyOf(vec![
                    Check::of("VectorOf", Check::Any),
                    Check::of("TensorOf", Check::Any),
                ])
            }
            ("hasTrait", [], [name]) => {
                // Only the dialect's own definitions have a trait of its own.
                let is_own = unrooted(name).starts_with(unrooted(self.record.text("cppNamespace")));
                self.any_def(subject.sort, |def| {
                    is_own && traits_of(def).iter().any(|it| trait_name(*it).0 == last_name(name))
                })?
            }
            _ if subject.sort == Sort::Attr => return None,
            ("isSignlessInteger", [width], _) => Check::integer("I", width.as_int()?)?,
            ("isSignedInteger", [width], _) => Check::integer("SI", width.as_int()?)?,
            ("isUnsignedInteger", [width], _) => Check::integer("UI", width.as_int()?)?,
            ("isInteger", [width], _) => {
                let code = "ty.as_integer().map(|integer| integer.width)";
                let width = width.as_int().filter(|width| is_small(*width))?;
                measure_is("AnyInt", "an integer whose width is", code, width)
            }
            (_, [_, ..], _) => return None,
            ("isSignlessInteger" | "isSignedInteger" | "isUnsignedInteger", ..) => {
                Check::is(&method[2..])
            }
            ("isSignless" | "isSigned" | "isUnsigned", ..)
                if unrooted(object.uncast().1) == "IntegerType" =>
            {
                Check::is(format!("{}Integer", &method[2..]))
            }
            ("isInteger", ..) => integer,
            ("isIndex", ..) => index,
            ("isFloat", ..) => float,
            ("isSignlessIntOrIndex", ..) => Check::is("SignlessIntegerOrIndex"),
            ("isSignlessIntOrFloat", ..) => Check::AnyOf(vec![Check::is("SignlessInteger"), float]),
            ("isSignlessIntOrIndexOrFloat", ..) => {
                Check::AnyOf(vec![Check::is("SignlessIntegerOrIndex"), float])
            }
            ("isIntOrIndex", ..) => Check::AnyOf(vec![integer, index]),
            ("isIntOrFloat", ..) => Check::AnyOf(vec![integer, float]),
            ("isIntOrIndexOrFloat", ..) => Check::AnyOf(vec![integer, index, float]),
            ("hasRank", ..) if self.is_about_shape(object) => Check::is("Ranked"),
            ("hasStaticShape", ..) if self.is_about_shape(object) => Check::is("StaticShape"),
            ("isScalable", ..) if self.is_about_shape(object) => {
                Check::builtin(Sort::Type, "ScalableVectorType")?
            }
            ("isStrided", ..) if self.is_about_shape(object) => {
                let code =
                    "ty.get::<MemRefType>(cx).is_some_and(|it| it.strided_layout(cx).is_some())";
                Check::test(Sort::Type, "Strided", "strided", code)
            }
            ("allDimsScalable", ..) => {
                let code = "ty.get::<VectorType>(cx).is_some_and(|it| it.is_scalable() && !it.scalable.contains(&false))";
                Check::test(Sort::Type, "AllScalable", "scalable in every dimension", code)
            }
            _ => Check::float(method.strip_prefix("is")?)?,
        };
        Some(subject.lift(check))
    }

    /// Whether `object` is a vector, a tensor or a memref, and not a dialect's type with a shape.
    fn is_about_shape(&self, object: &Cpp) -> bool {
        let class = object.uncast().1;
        class.is_empty() || is_shaped_class(class) && self.lookup(class).is_none()
    }

    fn comparison(&mut self, operator: &str, left: &Cpp, right: &Cpp, sort: Sort) -> Option<Check> {
        let (left, index) = match left {
            Cpp::Index(list, index) => (&**list, Some(index.as_int()?)),
            left => (left, None),
        };
        let (object, method, arguments) = left.uncast().0.as_method()?;
        // Some pairs of calls are another way to write one call.
        let (object, method) = match (object.as_method(), method) {
            (Some((inner, "getShape", [])), "size") => (inner, "getRank"),
            (Some((inner, "getValue", [])), "size") => (inner, "size"),
            (Some((inner, "getValue", [])), "getSExtValue") => (inner, "getInt"),
            _ => (object, method),
        };
        let (subject, class) = (self.subject(object, sort)?, object.uncast().1);
        if let (Sort::Attr, "getValue", "==", Cpp::Name(case, _)) =
            (subject.sort, method, operator, right)
        {
            let (kind, case) = self.enum_case(self.lookup(class)?, case)?;
            let name = names::type_case(&format!("is {case}"));
            let code = format!("<{kind} as AttrKind>::decode(cx, attr) == Some({case})");
            return Some(subject.lift(Check::test(Sort::Attr, &name, &format!("`{case}`"), code)));
        }
        if let ("getShape", None, "==", Some(sizes)) = (method, index, operator, right.as_list()) {
            let sizes: Vec<String> =
                sizes.iter().map(|it| Some(it.as_int()?.to_string())).collect::<Option<_>>()?;
            let (shape, code) =
                (sizes.join("x"), format!("matches!(ty.shape(cx), Some([{}]))", sizes.join(", ")));
            let check = Check::test(
                Sort::Type,
                &format!("Shape {shape}"),
                &format!("of the shape {shape}"),
                code,
            );
            return (subject.sort == Sort::Type && self.is_about_shape(object))
                .then(|| subject.lift(check));
        }
        let bounds = range(operator, right.as_int()?)?;
        let check = match (subject.sort, method, index, bounds) {
            (Sort::Attr, "getInt" | "getSInt", None, _) => integer_in(bounds),
            (Sort::Attr, "size", None, _) if unrooted(class).contains("Array") => match bounds {
                (min @ 0.., i64::MAX) => Check::is(format!("MinLength<{min}>")),
                (i64::MIN, max @ 0..) => Check::is(format!("MaxLength<{max}>")),
                (length @ 0.., _) => Check::is(format!("Length<{length}>")),
                _ => return None,
            },
            (Sort::Attr, ..) => return None,
            (_, "getAddressSpace", None, _) if unrooted(class) == "LLVM::LLVMPointerType" => {
                let pointer = self.in_crate(class)?;
                measure_in(
                    "AddressSpace",
                    "address space",
                    &format!("ty.get::<{pointer}>(cx).map(|it| it.address_space)"),
                    bounds,
                )?
            }
            (_, "getIntOrFloatBitWidth" | "getElementTypeBitWidth", None, _) => {
                measure_in("Width", "width", "ty.element_width(cx)", bounds)?
            }
            (_, "getWidth", None, _) if ["IntegerType", "FloatType"].contains(&unrooted(class)) => {
                measure_in("Width", "width", "ty.element_width(cx)", bounds)?
            }
            (_, _, None, _) if !self.is_about_shape(object) => {
                let (def, param) =
                    self.param_of(class, method).filter(|(_, param)| param.is_wide_integer())?;
                let code = format!("ty.get::<{def}>(cx).map(|it| it.{})", param.name);
                measure_in(
                    &format!("{} {}", def.trim_end_matches("Type"), param.name),
                    &param.name.replace('_', " "),
                    &code,
                    bounds,
                )?
            }
            _ if !self.is_about_shape(object) => return None,
            (_, "getRank", None, (min @ 0.., i64::MAX)) => Check::is(format!("MinRank<{min}>")),
            (_, "getRank", None, (rank @ 0.., _)) => Check::is(format!("OfRank<{rank}>")),
            (_, "getRank", None, _) => {
                measure_in("Rank", "rank", "ty.shape(cx).map(<[i64]>::len)", bounds)?
            }
            (_, "getNumElements", None, _) => {
                measure_in("Elements", "count of elements", "ty.element_count(cx)", bounds)?
            }
            (_, "getShape" | "getDimSize", ..) => {
                dimension_in(index.or_else(|| dimension(arguments.first()?))?, bounds)?
            }
            _ => return None,
        };
        Some(subject.lift(check))
    }
}
