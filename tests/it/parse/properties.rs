//! Seeded random tests: printing and parsing undo each other, and no slip makes either panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use xrcf_core::attrs::{DenseArrayAttr, DenseElementsAttr, FloatAttr, IntegerAttr};
use xrcf_core::num::{Float, FloatFormat, Int};
use xrcf_core::parse::{AsmParserState, parse_attribute, parse_partial};
use xrcf_core::types::TensorType;
use xrcf_core::{AttrDef, Attribute, Context, ParserConfig, Type, TypeDef};

use super::{context, errors};

const SAMPLE: &str = r#"!row = vector<2xf32>
#place = loc("f.c":3:4 to :9)
llvm.mlir.global internal constant @name("a\00") : !llvm.array<2 x i8>
func.func private @pair(i32) -> (i32, !row)
func.func @f(%n: index, %x: i32 {x.flag}) -> i32 attributes {x.map = affine_map<(a)[s] -> (a + s)>} {
  %one = arith.constant 1 : index loc(#place)
  %row = arith.constant dense<[1.5, -2.0]> : !row
  %sum = scf.for %i = %one to %n step %one iter_args(%a = %x) -> (i32) {
    %p:2 = func.call @pair(%a) : (i32) -> (i32, !row)
    %q = "arith.addi"(%p#0, %a) <{overflowFlags = #arith.overflow<nsw>}> : (i32, i32) -> i32
    scf.yield %q : i32
  }
  %less = arith.cmpi slt, %sum, %x : i32
  cf.cond_br %less, ^done(%sum : i32), ^other
^other:
  cf.switch %x : i32, [default: ^done(%x : i32), 4: ^other]
^done(%result: i32):
  return %result : i32
}
"#;

fn list(item: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    vec(item, 0..4).prop_map(|items| items.join(", "))
}

fn type_text() -> impl Strategy<Value = String> {
    const NUMBER: &str = "(([su]?i(0|1|7|32|129))|index|bf16|f32|f80|f8E5M2)";
    let leaves = [
        NUMBER.to_owned(),
        format!(r"vector<(([1-9]|\[[1-9]\])x){{0,3}}{NUMBER}>"),
        format!(r"(tensor|memref)<(\*x|(([0-9]{{1,2}}|\?)x){{0,3}}){NUMBER}>"),
        r"memref<4xf32, strided<\[(-?[1-9]|\?)\](, offset: [0-9?])?>(, [0-3])?>".to_owned(),
        r#"none|complex<f64>|!x\.[a-z]{1,3}(<[a-z ]{0,3}>)?|!x<"[<>a]{0,3}">"#.to_owned(),
    ];
    let leaves = leaves.map(|pattern| proptest::string::string_regex(&pattern).unwrap());
    proptest::strategy::Union::new(leaves).prop_recursive(4, 16, 3, |inner| {
        prop_oneof![
            list(inner.clone()).prop_map(|members| format!("tuple<{members}>")),
            (list(inner.clone()), list(inner)).prop_map(|(from, to)| format!("({from}) -> ({to})")),
        ]
    })
}

fn attribute_text() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        type_text(),
        "unit|true|false|-?[1-9][0-9]{0,17}|-?[0-9]{1,20}\\.[0-9]{0,20}(e-?[0-9]{1,2})?( : f32)?",
        r#"@[a-z_][a-z0-9$.]{0,3}(::@"[a-z -]{1,3}")?"#,
        r#"loc\((unknown|"[a-z]"(:[0-9]:[0-9]( to 12:[0-9])?)?|fused\["a", "b"\])\)"#,
        // As in MLIR, a longer sum can be grouped in a way that its text does not show.
        r"affine_map<\(a, b\)\[s\] -> \([abs]( [-+] [abs1-9]( (\*|mod|floordiv|ceildiv) [s1-9])?)?\)>",
    ];
    leaf.prop_recursive(4, 16, 3, |inner| {
        prop_oneof![
            list(inner.clone()).prop_map(|elements| format!("[{elements}]")),
            ("[a-z .]{1,3}", inner)
                .prop_map(|(name, value)| format!("{{\"{name}\" = {value}, Z}}")),
        ]
    })
}

#[track_caller]
fn reads_back(cx: &Context, attribute: Attribute) {
    let text = attribute.display(cx).to_string();
    let config = ParserConfig::new(cx).allow_unregistered(true);
    assert_eq!(parse_attribute(&text, config).unwrap(), attribute, "{text}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        cases: 96,
        ..ProptestConfig::default()
    })]

    #[test]
    fn attributes_and_types_read_back(text in attribute_text()) {
        let cx = context();
        reads_back(&cx, parse_attribute(&text, ParserConfig::new(&cx).allow_unregistered(true)).unwrap());
    }

    #[test]
    fn every_bit_of_a_number_reads_back(
        format in select(FloatFormat::ALL),
        width in 0..200u32,
        bits: u128,
    ) {
        let cx = context();
        let float = Float::from_bits(format, bits);
        // The 80-bit format has encodings that no arithmetic produces, and that print as another.
        if format != FloatFormat::F80 || float.is_normal() {
            reads_back(&cx, FloatAttr::new(float).intern(&cx));
        }
        let value = Int::from_i128(width, bits.cast_signed());
        reads_back(&cx, IntegerAttr { value, ty: Type::int(width) }.intern(&cx));
    }

    #[test]
    fn every_byte_of_a_name_reads_back(bytes in vec(any::<u8>(), 1..12)) {
        let cx = context();
        let value = Attribute::array(&cx, [Attribute::string(&cx, &bytes), Attribute::symbol(&cx, &bytes)]);
        reads_back(&cx, Attribute::dictionary(&cx, [(&bytes, value)]));
    }

    #[test]
    fn elements_read_back(width in select(&[1, 8, 13, 64][..]), values in vec(any::<i64>(), 0..150)) {
        let cx = context();
        let ty = TensorType::new([values.len() as i64, 1], Type::int(width)).intern(&cx);
        let ints = values.iter().map(|&value| Int::new(width, value));
        reads_back(&cx, DenseElementsAttr::from_ints(&cx, ty, ints).unwrap().intern(&cx));
        reads_back(&cx, DenseArrayAttr::from_i64s(Type::I64, values).intern(&cx));
    }

    #[test]
    fn a_text_with_slips_is_refused_or_reads_back(slips in vec(any::<(Index, Index, bool)>(), 0..3)) {
        let mut words: Vec<_> = SAMPLE.split_inclusive([' ', '\n', '(', '<']).collect();
        for (target, source, removes) in slips {
            let word = if removes { "" } else { *source.get(&words) };
            *target.get_mut(&mut words) = word;
        }
        xrcf_tests::check_any_text(words.concat().as_bytes());
    }

    #[test]
    fn a_text_that_is_cut_off_is_recorded_within_its_bounds(end in 0..SAMPLE.len()) {
        let (cx, mut state) = (context(), AsmParserState::new());
        parse_partial(&SAMPLE[..end], ParserConfig::new(&cx).recover(true).record(&mut state));
        prop_assert!(state.ops().iter().all(|op| op.span.end() <= end));
        for definition in state.definitions() {
            let name = &SAMPLE[definition.span.range()];
            prop_assert!(definition.uses.iter().all(|span| &SAMPLE[span.range()] == name));
        }
    }
}

#[test]
fn the_sample_is_valid() {
    assert_eq!(errors(SAMPLE, ParserConfig::new(&context())), [""; 0]);
}
