//! The parameters and formats of ported types and attributes, and those that are not ported yet.

use xrcf_core::Children;
use xrcf_core::affine::AffineMap;
use xrcf_core::context::Child;
use xrcf_core::params::{TypeRef, Verbatim};
use xrcf_core::parse::parse_attribute;
use xrcf_core::prelude::*;

#[dialect(
    name = "hw",
    types(ArrayType, MeshType, ShardType, WireType, BusType),
    attrs(NumbersAttr, SizedAttr, Edge, Sides, LooseAttr, Access, PortAttr, StepsAttr),
    register(pass_through)
)]
struct Hw;

fn pass_through(registry: &mut Registry) {
    registry.allow_unknown_types::<Hw>();
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Hw), name = "array", format = "`<` $size `` `x` `` $element `>`")]
struct ArrayType {
    size: u64,
    element: Type,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Hw), name = "mesh", format = "`` $0")]
struct MeshType(Verbatim);

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Hw), name = "shard", format = "$0 `at` $1", greedy)]
struct ShardType(TypeRef<MeshType>, u8);

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Hw), name = "numbers")]
struct NumbersAttr(Int, Float, AffineMap);

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Hw), name = "sized", format = "`<` $ty `>`")]
struct SizedAttr {
    #[param(self_type)]
    ty: Type,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Hw), name = "edge", keywords = "SCREAMING_SNAKE_CASE")]
enum Edge {
    BothWays,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Hw), name = "sides", flags(left = 1, #[keyword("far right")] right = 2))]
struct Sides(u8);

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Hw), name = "loose", format = "`<` $0 `:` $1 `>`", greedy)]
struct LooseAttr(Attribute, u8);

fn reprint(text: &str) -> String {
    let cx = &Context::new(Registry::new().with::<Hw>());
    match parse_attribute(text, cx) {
        Ok(attr) => attr.display(cx).to_string(),
        Err(error) => error.message().to_owned(),
    }
}

#[test]
fn these_print_as_they_are_written() {
    for text in [
        "!hw.array<0xf32>",
        "!hw.array<10x!hw.array<0xbf16>>",
        "!hw.mesh",
        "!hw<mesh 2 by <4>>",
        "!hw<mesh(1, ?)>",
        "!hw.mesh<[2 by 4] -> \">\">",
        "#hw.numbers<-340282366920938463463374607431768211456, 2.500000e+00, (d0) -> (d0 + 1)>",
        "#hw.edge<BOTH_WAYS>",
        "#hw.sides<left|\"far right\">",
        "#hw.loose<[] : 3>",
    ] {
        assert_eq!(reprint(text), text);
    }
}

#[test]
fn a_kept_body_in_a_first_parameter_ends_at_its_own_bracket() {
    let printed = reprint("!hw<shard <2 by 4>   at 1>");
    assert!(printed.ends_with("<2 by 4> at 1>"), "{printed}");
}

#[test]
fn a_self_type_may_stand_in_the_format() {
    assert_eq!(reprint("#hw.sized<i8>"), "#hw.sized<i8> : i8");
    assert_eq!(reprint("#hw.sized<i8> : i8"), "#hw.sized<i8> : i8");
    assert_eq!(reprint("#hw.sized<i8> : i1"), "the attribute has the type 'i8'");
}

#[test]
fn only_what_a_dialect_allows_passes_through() {
    assert_eq!(reprint("!hw.struct<a: i1>"), "!hw.struct<a: i1>");
    assert_eq!(reprint("!hw<union of two>"), "!hw<union of two>");
    assert_eq!(reprint("!hw<array<2xi1>>"), "!hw.array<2xi1>");
    assert_eq!(reprint("#hw.param<1>"), "the dialect `hw` has no attribute `param`");
}

#[test]
fn the_children_of_an_enum_are_derived() {
    #[derive(Children)]
    enum Port {
        Open,
        Wired { width: u8, to: Vec<Type> },
    }
    let mut seen = Vec::new();
    for port in [Port::Open, Port::Wired { width: 1, to: vec![Type::I1, Type::F32] }] {
        port.visit_children(&mut |child| seen.push(child));
    }
    assert_eq!(seen, [Type::I1, Type::F32].map(Child::Type));
}

#[test]
fn a_format_nests_as_deep_as_the_limit_allows() {
    let nested = |depth| "!hw.array<1x".repeat(depth) + "i1" + &">".repeat(depth);
    assert_eq!(reprint(&nested(990)), nested(990));
    assert!(reprint(&nested(5000)).contains("nested deeper than the limit"));
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(
    dialect(Hw),
    name = "access",
    format = "$value",
    flags(read = 1, write = 2),
    separator = ", "
)]
struct Access(u8);

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Hw), name = "port", format = "`<` struct($access, $width) `at` `=` $pin `>`")]
struct PortAttr {
    access: Option<xrcf_core::params::AttrRef<Access>>,
    width: Option<u8>,
    pin: u8,
}

#[test]
fn a_struct_ends_where_its_keys_do() {
    let cx = &Context::new(Registry::new().with::<Hw>());
    for (text, width) in [("access = read, write, width = 3", Some(3)), ("", None)] {
        let port = parse_attribute(&format!("#hw.port<{text} at = 1>"), cx).unwrap();
        assert_eq!(port.get::<PortAttr>(cx).unwrap().width, width);
        assert_eq!(parse_attribute(&port.display(cx).to_string(), cx).unwrap(), port);
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Hw), name = "steps", format = "`<` $0 `at` $1 (`from` $2^)? `>`")]
struct StepsAttr(Vec<Int>, Float, #[param(default = Int::new(32, 1))] Int);

#[test]
fn a_number_is_the_same_at_any_width() {
    let cx = &Context::new(Registry::new().with::<Hw>());
    let steps = vec![Int::new(32, 5), Int::new(8, -128), Int::new(200, 0)];
    let built = StepsAttr(steps, 2.5f32.into(), Int::new(32, 1)).intern(cx);
    let text = "#hw.steps<5, -128, 0 at 2.500000e+00>";
    assert_eq!(built.display(cx).to_string(), text);
    assert_eq!(parse_attribute(text, cx).unwrap(), built);
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Hw), name = "wire", format = "`<` $0 `>` (`by` $1^)?")]
struct WireType(u8, Option<u8>);

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Hw), name = "bus", format = "`<` $0 `by` $1 `>`")]
struct BusType(Type, u8);

#[test]
fn a_type_that_may_go_on_after_its_bracket_is_enclosed() {
    let text = "!hw.bus<!hw<wire<1>> by 2>";
    assert_eq!(reprint(text), text);
}
