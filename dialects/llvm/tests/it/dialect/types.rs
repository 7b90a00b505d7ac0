use xrcf_core::parse::parse_type;
use xrcf_core::prelude::*;
use xrcf_llvm::{ArrayType, StructType, is_compatible, type_at};

use super::{context, refusal};

fn reprinted(text: &str) -> String {
    let cx = context();
    parse_type(text, &cx).unwrap_or_else(|errors| panic!("{errors}")).display(&cx).to_string()
}

fn type_refusal(ty: &str) -> String {
    refusal(&format!("llvm.func @f({ty})"))
}

#[test]
fn types_print_as_they_are_written() {
    for text in [
        "!llvm.ptr<3>",
        "!llvm.array<2 x array<0 x vector<4x!llvm.ptr>>>",
        "!llvm.func<void (...)>",
        "!llvm.func<token (metadata, !llvm.ppc_fp128, ...)>",
        "!llvm.struct<packed (i8, struct<()>)>",
        "!llvm.struct<\"file\", opaque>",
        "!llvm.struct<\"a\\00\", (struct<\"b\", packed (struct<\"a\\00\">, struct<\"b\">)>)>",
        "!llvm.target<\"spirv.Image\", !llvm.void, 1, 0>",
    ] {
        assert_eq!(reprinted(text), text);
    }
}

#[test]
fn an_inner_type_keeps_its_prefix_only_if_llvm_lacks_it() {
    assert_eq!(reprinted("!llvm.array<1 x !llvm.ptr<0>>"), "!llvm.array<1 x ptr>");
    assert_eq!(
        reprinted("!llvm.array<1 x struct<\"s\", (index)>>"),
        "!llvm.array<1 x !llvm.struct<\"s\", (index)>>"
    );
}

#[test]
fn malformed_types_are_refused() {
    for (ty, message) in [
        ("!llvm.array<1 x void>", "an array cannot hold '!llvm.void', which has no size"),
        ("!llvm.struct<(token)>", "a struct cannot hold '!llvm.token', which has no size"),
        ("!llvm.func<label ()>", "a function cannot return '!llvm.label'"),
        ("!llvm.func<void (..., i8)>", "nothing can follow `...`"),
        ("!llvm.struct<opaque>", "only a struct with a name can be opaque"),
        ("!llvm.struct<\"s\">", "outside its own body, a struct needs its fields"),
        ("!llvm.struct<\"s\", (struct<\"s\", ()>)>", "inside its own body, a struct is only named"),
        (
            "!llvm.struct<\"s\", opaque>, !llvm.struct<\"s\", ()>",
            "the struct \"s\" has another body already",
        ),
    ] {
        assert_eq!(type_refusal(ty), message);
    }
}

#[test]
fn a_named_struct_gets_its_body_once() {
    let cx = &context();
    let node = StructType::named(cx, "node");
    assert!(node.get::<StructType>(cx).unwrap().is_opaque());
    let children = ArrayType { len: 2, element: node }.intern(cx);
    assert_eq!(StructType::define(cx, "node", [Type::I32, children], false), Ok(node));
    assert_eq!(StructType::define(cx, "node", [Type::I32, children], false), Ok(node));
    assert!(StructType::define(cx, "node", [Type::I32, children], true).is_err());
    assert!(is_compatible(cx, node));
    assert_eq!(type_at(cx, node, [1, 1, 0]), Some(Type::I32));
    assert_eq!(type_at(cx, node, [1, 2]), None);
}

#[test]
fn the_bodies_of_named_structs_count_towards_the_limits() {
    let chain = |length: usize, fields: &str| {
        let link = |n: usize| {
            let fields = fields.replace('_', &format!("!s{}", n - 1));
            format!("!s{n} = !llvm.struct<\"s{n}\", ({fields})>\n")
        };
        format!("!s0 = i8\n{}llvm.func @f(!s{length})", (1..=length).map(link).collect::<String>())
    };
    assert!(refusal(&chain(60, "_, _")).contains("expands beyond the limit"));
    assert!(refusal(&chain(2000, "_")).contains("deeper than the limit"));
}

#[test]
fn structs_that_hold_each_other_are_compatible_together() {
    let a = r#"!llvm.struct<"a", (struct<"b", (struct<"a">)>, index)>"#;
    let b = r#"!llvm.struct<"b", (struct<"a", (struct<"b">, index)>)>"#;
    // Threads may read them in either order.
    for texts in [[a, b], [b, a]] {
        let cx = context();
        for text in texts {
            assert!(!is_compatible(&cx, parse_type(text, &cx).unwrap()), "{text}");
        }
    }
}
