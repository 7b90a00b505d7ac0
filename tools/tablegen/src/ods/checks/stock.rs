//! MLIR's builtin types and attributes as checks, and the shortest way to say a check.

use super::{Check, Sort};
use crate::names;

const FLOATS: &[&str] = &[
    "F4E2M1FN",
    "F6E2M3FN",
    "F6E3M2FN",
    "F8E3M4",
    "F8E4M3",
    "F8E4M3B11FNUZ",
    "F8E4M3FN",
    "F8E4M3FNUZ",
    "F8E5M2",
    "F8E5M2FNUZ",
    "F8E8M0FNU",
    "TF32",
    "F80",
    "F128",
];
const CONTAINERS: [(&str, &str); 3] =
    [("VectorType", "VectorOf"), ("TensorType", "TensorOf"), ("MemRefType", "MemRefOf")];
const RANKED: [(&str, &str, &str); 4] = [
    ("TensorOf", "Ranked", "RankedTensorOf"),
    ("TensorOf", "Unranked", "UnrankedTensorOf"),
    ("MemRefOf", "Ranked", "RankedMemRefOf"),
    ("MemRefOf", "Unranked", "UnrankedMemRefOf"),
];

fn container(wrapper: &'static str) -> Check {
    Check::of(wrapper, Check::Any)
}

/// The Rust expression for a float type, from `F32`, `Float32Type` and the like.
pub(super) fn float_type(name: &str) -> Option<(String, String)> {
    let name = name.trim_end_matches("Type").replace("FloatTF", "TF").replace("Float", "F");
    match name.as_str() {
        "F16" | "BF16" | "F32" | "F64" => Some((format!("Type::{name}"), name)),
        _ => FLOATS.contains(&&*name).then(|| (format!("Type::float(FloatFormat::{name})"), name)),
    }
}

/// The Rust expression for an integer type; `sign` is `I`, `SI` or `UI`.
pub(super) fn integer_type(sign: &str, width: i64) -> Option<String> {
    (0..1 << 24).contains(&width).then(|| match (sign, width) {
        ("I", 1 | 8 | 16 | 32 | 64) => format!("Type::I{width}"),
        ("I", _) => format!("Type::int({width})"),
        ("SI", _) => format!("Type::integer({width}, Signedness::Signed)"),
        _ => format!("Type::integer({width}, Signedness::Unsigned)"),
    })
}

impl Check {
    pub(super) fn float(name: &str) -> Option<Check> {
        let (code, name) = float_type(name)?;
        let words = format!("'{}{}'", name[..2].to_ascii_lowercase(), &name[2..]);
        Some(if FLOATS.contains(&&*name) {
            Check::built(&name, &words, &code)
        } else {
            Check::Exact(name)
        })
    }

    pub(super) fn integer(sign: &str, width: i64) -> Option<Check> {
        let (code, name) = (integer_type(sign, width)?, format!("{sign}{width}"));
        Some(match (sign, width) {
            ("I", 1 | 8 | 16 | 32 | 64) => Check::Exact(name),
            ("I", _) => Check::Exact(format!("IntOfWidth<{width}>")),
            _ => Check::built(&name, &format!("'{}'", name.to_ascii_lowercase()), &code),
        })
    }

    /// A type or attribute that the crate has no struct for, by the name in its text.
    pub fn spelt(sort: Sort, name: &str, dialect: &str, mnemonic: &str) -> Check {
        let (sigil, test) =
            if sort == Sort::Type { ('!', "is_type(cx, ty") } else { ('#', "is_attr(cx, attr") };
        let name = names::type_case(&format!("{dialect} {name}"));
        Check::test(
            sort,
            &name,
            &format!("a '{sigil}{dialect}.{mnemonic}'"),
            format!("{test}, {dialect:?}, {mnemonic:?})"),
        )
    }

    /// `isa<name>`, for the classes of MLIR's core.
    pub fn builtin(sort: Sort, name: &str) -> Option<Check> {
        if sort == Sort::Attr {
            return Check::builtin_attr(name);
        }
        let scalable = |name, words, not| {
            let code =
                format!("ty.get::<VectorType>(cx).is_some_and(|vector| {not}vector.is_scalable())");
            Check::all_of(vec![container("VectorOf"), Check::test(sort, name, words, code)])
        };
        Some(match name {
            "Type" => Check::Any,
            "IntegerType" => Check::is("AnyInteger"),
            "FloatType" => Check::is("AnyFloat"),
            "IndexType" => Check::Exact("Index".to_owned()),
            "NoneType" => Check::built("NoneType", "'none'", "Type::NONE"),
            "FunctionType" | "OpaqueType" => Check::is(name),
            "ComplexType" => container("ComplexOf"),
            "TupleType" => container("TupleOf"),
            "ShapedType" => container("ShapedOf"),
            "VectorType" => container("VectorOf"),
            "FixedVectorType" => scalable("FixedLength", "of a fixed length", "!"),
            "ScalableVectorType" => scalable("Scalable", "scalable", ""),
            "TensorType" => container("TensorOf"),
            "RankedTensorType" => container("RankedTensorOf"),
            "UnrankedTensorType" => container("UnrankedTensorOf"),
            "BaseMemRefType" => container("MemRefOf"),
            "MemRefType" => container("RankedMemRefOf"),
            "UnrankedMemRefType" => container("UnrankedMemRefOf"),
            _ => Check::float(name)?,
        })
    }

    fn builtin_attr(name: &str) -> Option<Check> {
        let dense = |element| {
            let ty = Check::of("Typed", Check::of("ShapedOf", element));
            Check::AllOf(vec![Check::Struct("DenseElementsAttr".to_owned()), ty])
        };
        Some(match name {
            "Attribute" => Check::Any,
            "TypedAttr" => container("Typed"),
            "BoolAttr" => Check::Kind("bool".to_owned()),
            "FlatSymbolRefAttr" => Check::Kind("FlatSymbol".to_owned()),
            "AffineMapAttr" | "ArrayAttr" | "DenseArrayAttr" | "DenseElementsAttr"
            | "DictionaryAttr" | "FloatAttr" | "IntegerAttr" | "IntegerSetAttr" | "StringAttr"
            | "SymbolRefAttr" | "TypeAttr" | "UnitAttr" => Check::Struct(name.to_owned()),
            "LocationAttr" | "DistinctAttr" | "StridedLayoutAttr" => {
                let words = format!(
                    "a {}",
                    names::snake_case(name).replace('_', " ").replace("attr", "attribute")
                );
                Check::test(
                    Sort::Attr,
                    &format!("Is{name}"),
                    &words,
                    format!("attr.is::<{name}>(cx)"),
                )
            }
            "ElementsAttr" => Check::test(
                Sort::Attr,
                "Elements",
                "a constant vector or tensor",
                "attr.is_elements(cx)",
            ),
            "DenseIntElementsAttr" => {
                dense(Check::AnyOf(vec![Check::is("AnyInteger"), Check::Exact("Index".to_owned())]))
            }
            "DenseFPElementsAttr" => dense(Check::is("AnyFloat")),
            _ => {
                let element =
                    name.strip_prefix("Dense")?.strip_suffix("ArrayAttr")?.to_ascii_lowercase();
                ["bool", "i8", "i16", "i32", "i64", "f32", "f64"]
                    .contains(&&*element)
                    .then_some(())?;
                Check::Kind(format!("DenseArray<{element}>"))
            }
        })
    }

    /// Whether whatever meets this also meets `other`. It may fail to see that.
    pub fn implies(&self, other: &Check) -> bool {
        let is_integer = |name: &str| {
            name.starts_with("IntOfWidth") || ["I1", "I8", "I16", "I32", "I64"].contains(&name)
        };
        match (self, other) {
            _ if self == other => true,
            (_, Check::Any) => true,
            (Check::AnyOf(parts), _) => parts.iter().all(|part| part.implies(other)),
            (_, Check::AnyOf(parts)) => parts.iter().any(|part| self.implies(part)),
            (Check::AllOf(parts), _) => parts.iter().any(|part| part.implies(other)),
            (Check::Of(left, inner), Check::Of(right, wider)) => {
                merged(left, right) == Some(left) && inner.implies(wider)
            }
            (Check::Exact(name), Check::Is(kind)) => match kind.as_str() {
                "AnyInteger" | "SignlessInteger" | "SignlessIntegerOrIndex" => is_integer(name),
                "AnyFloat" => ["F16", "BF16", "F32", "F64"].contains(&name.as_str()),
                kind => kind == name,
            },
            (Check::Of(wrapper, _), Check::Is(kind)) => {
                kind == "Ranked" && (wrapper.starts_with("Ranked") || *wrapper == "VectorOf")
            }
            (Check::Is(name), Check::Is(kind)) => {
                kind == "Ranked" && (name.contains("Rank<") || name == "StaticShape")
                    || kind == "AnyInteger"
                        && ["SignlessInteger", "SignedInteger", "UnsignedInteger"]
                            .contains(&name.as_str())
            }
            _ => false,
        }
    }
}

/// The one generic constraint that says what both do.
fn merged(left: &'static str, right: &'static str) -> Option<&'static str> {
    let is_within = |narrow: &str, wide: &str| {
        let is_shaped = CONTAINERS.iter().any(|(_, wrapper)| narrow.ends_with(wrapper));
        narrow == wide
            || is_shaped
                && (wide == "ShapedOf" || narrow.ends_with(wide) && !wide.contains("anked"))
    };
    is_within(left, right).then_some(left).or(is_within(right, left).then_some(right))
}

/// The name of the type that a generic constraint on anything stands for.
pub(super) fn plain_name(wrapper: &str) -> Option<&'static str> {
    let others = [
        ("ComplexOf", "ComplexType"),
        ("TupleOf", "TupleType"),
        ("RankedTensorOf", "RankedTensor"),
        ("RankedMemRefOf", "RankedMemRef"),
    ];
    let pairs = CONTAINERS.into_iter().map(|(name, wrapper)| (wrapper, name)).chain(others);
    pairs.into_iter().find(|(known, _)| *known == wrapper).map(|(_, name)| name)
}

/// Beyond this many parts, pairs of them are not compared.
const MAX_COMPARED: usize = 32;

/// Replaces pairs of parts by one, for as long as `join` can.
fn join_pairs(parts: &mut Vec<Check>, join: impl Fn(&Check, &Check) -> Option<Check>) {
    while parts.len() <= MAX_COMPARED {
        let mut pairs = (0..parts.len())
            .flat_map(|i| (0..parts.len()).map(move |j| (i, j)))
            .filter(|(i, j)| i != j);
        let Some((i, j, joined)) =
            pairs.find_map(|(i, j)| Some((i, j, join(&parts[i], &parts[j])?)))
        else {
            return;
        };
        parts[i.min(j)] = joined;
        parts.remove(i.max(j));
    }
}

fn grouped(cpp: &str) -> String {
    if cpp.contains("||") { format!("({cpp})") } else { cpp.to_owned() }
}

pub(super) fn shorten_all(parts: &mut Vec<Check>) {
    join_pairs(parts, |left, right| match (left, right) {
        _ if left.implies(right) => Some(left.clone()),
        (Check::Cpp(left), Check::Cpp(right)) => {
            Some(Check::Cpp(format!("{} && {}", grouped(left), grouped(right))))
        }
        (Check::Of(first, left), Check::Of(second, right)) => Some(Check::of(
            merged(first, second)?,
            Check::all_of(vec![(**left).clone(), (**right).clone()]),
        )),
        (Check::Of(wrapper, inner), Check::Is(rank)) => {
            let ranked = RANKED.iter().find(|it| it.0 == *wrapper && it.1 == rank)?;
            Some(Check::Of(ranked.2, inner.clone()))
        }
        (Check::Of("ShapedOf", element), Check::AnyOf(kinds)) => {
            let is_plain = |kind: &Check| matches!(kind, Check::Of(wrapper, any) if **any == Check::Any && merged(wrapper, "ShapedOf").is_some());
            let each = |kind: &Check| {
                Check::all_of(vec![kind.clone(), Check::Of("ShapedOf", element.clone())])
            };
            kinds.iter().all(is_plain).then(|| Check::any_of(kinds.iter().map(each).collect()))
        }
        _ => None,
    });
}

pub(super) fn shorten_any(parts: &mut Vec<Check>) {
    let containers = |part: &Check| {
        let Check::Of("VectorOf", element) = part else { return None };
        let covered = [
            vec![part.clone(), Check::Of("TensorOf", element.clone())],
            match &**element {
                Check::AnyOf(scalars) => scalars.clone(),
                scalar => vec![scalar.clone()],
            },
        ]
        .concat();
        covered.iter().all(|it| parts.contains(it)).then(|| (covered, (**element).clone()))
    };
    if let Some((covered, element)) = parts.iter().take(MAX_COMPARED).find_map(containers) {
        parts.retain(|part| !covered.contains(part));
        parts.insert(0, Check::of("Like", element));
    }
    join_pairs(parts, |left, right| match (left, right) {
        _ if left.implies(right) => Some(right.clone()),
        (Check::Cpp(left), Check::Cpp(right)) => Some(Check::Cpp(format!("{left} || {right}"))),
        // What is not checked is best kept in one place.
        (Check::AllOf(left), Check::AllOf(right)) => match (&left[..], &right[..]) {
            ([known @ .., left @ Check::Cpp(_)], [same @ .., right @ Check::Cpp(_)])
                if known == same =>
            {
                Some(Check::AllOf(
                    [known, &[Check::any_of(vec![left.clone(), right.clone()])]].concat(),
                ))
            }
            _ => None,
        },
        (Check::Is(integer), Check::Exact(index))
            if integer == "SignlessInteger" && index == "Index" =>
        {
            Some(Check::is("SignlessIntegerOrIndex"))
        }
        _ => None,
    });
}
