//! `rewrites!`, on a dialect of its own.

use xrcf_core::__private::rules::Shape;
use xrcf_core::prelude::*;

#[dialect(
    name = "t",
    ops(ConstOp, AddOp, SubOp, MaxOp, CastOp, DivRemOp, PackOp, NoteOp, MixOp, SumOp)
)]
struct Toy;

#[op(dialect(Toy), name = "const", format = "attr-dict $value", impls(Pure, ConstantLike))]
struct ConstOp<T> {
    value: Attr<Typed<T>>,
    result: OpResult<T>,
}

impl MaterializeConstant for Toy {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        (ty != Type::I16).then(|| ConstOp::build().value(value).insert(builder).result(builder))
    }
}

macro_rules! binary_ops {
    ($($op:ident $name:literal [$($traits:ident),*];)*) => {$(
        #[op(
            dialect(Toy),
            name = $name,
            format = "$lhs `,` $rhs attr-dict `:` type($result)",
            impls($($traits),*)
        )]
        struct $op<T> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            result: OpResult<T>,
        }
    )*};
}

binary_ops! {
    AddOp "add" [Pure, Commutative];
    MaxOp "max" [Pure, Commutative];
    SubOp "sub" [Pure];
}

#[op(
    dialect(Toy),
    name = "cast",
    format = "$input (`lossy` $is_lossy^)? attr-dict `:` type($input) `to` type($result)",
    impls(Pure)
)]
struct CastOp {
    input: Operand,
    result: OpResult,
    is_lossy: Flag,
}

#[op(dialect(Toy), name = "divrem", format = "$lhs `,` $rhs attr-dict `:` type($lhs)", impls(Pure))]
struct DivRemOp<T> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    quotient: OpResult<T>,
    remainder: OpResult<T>,
}

#[op(
    dialect(Toy),
    name = "pack",
    format = "$items attr-dict `:` functional-type($items, $results)",
    impls(Pure)
)]
struct PackOp {
    items: Vec<Operand>,
    results: Vec<OpResult>,
}

#[op(dialect(Toy), name = "note", format = "$text (`(` $about^ `:` type($about) `)`)? attr-dict")]
struct NoteOp {
    text: Attr<String>,
    about: Option<Operand>,
}

#[op(dialect(Toy), name = "mix", format = "$input `by` $low `,` $high attr-dict", impls(Pure))]
struct MixOp {
    input: Operand<F32>,
    low: Attr<f32>,
    high: Attr<f32>,
    result: OpResult<F32>,
}

#[op(
    dialect(Toy),
    name = "sum",
    format = "$first `[` $rest `]` attr-dict",
    impls(Pure, Commutative)
)]
struct SumOp {
    first: Operand<I32>,
    rest: Vec<Operand<I32>>,
    result: OpResult<I32>,
}

rewrites! {
    fn patterns;

    fold even_mix: MixOp { input, low: weight, high: weight } => input;

    fold neutral: AddOp | SubOp { lhs: x, rhs: const 0 } => x;
    fold sub_self: SubOp { lhs: x, rhs: x } => const 0;
    fold divide_by_one: DivRemOp { lhs: x, rhs: const 1 } => (x, const 0);
    fold round_trip: CastOp { input: CastOp { input, is_lossy: false } } => input;
    fold negative_zero: AddOp { lhs: x, rhs: const -0.0 } => x;

    cancel_sub: AddOp { lhs: SubOp { lhs: x, rhs: y }, rhs: y } => x;

    merge: AddOp { lhs: Self { lhs: x, rhs: const a: Int }, rhs: const b: Int }
        => Self { lhs: x, rhs: const a.checked_sadd(b)? };

    absorb: MaxOp { lhs: inner @ MaxOp { lhs: x, .. }, rhs: x } => inner;

    small_bound: MaxOp { lhs: x, rhs: const bound: u8 }
        if let Some(half) = bound.checked_div(2) && half > 9 && x.ty(ir) != Type::I64
        => SubOp { lhs: x, rhs: const half };

    remainder_again: DivRemOp { lhs: r @ DivRemOp { rhs: d }.remainder, rhs: d } => (const 0, r);

    quotient_only: DivRemOp { lhs, rhs: const -1 } => (SubOp { lhs: const 0, rhs: lhs }, _);

    unpack: PackOp { items } => items;

    swap_pair: op @ PackOp { items: [a @ type Type::I8, b] } if op.results(ir).len() == 1 => {
        let wide = CastOp { input: a, result: b.ty(ir) };
        let (q, r) = DivRemOp { lhs: wide, rhs: b };
        PackOp { items: [q, r, wide], results: vec![Type::NONE] }
    };

    drop_note: NoteOp { text: "", about: None } => ();

    look_through: NoteOp { text, about: Some(CastOp | SubOp { result: _ }) } => NoteOp { text };

    zero_first: SumOp { first: const 0, rest: [y] } => y;
}

/// Rewrites `body`, whose operands are `%a`, `%b: i32`, `%n: i8`, `%h: i16` and `%f: f32`.
fn rewritten(body: &str) -> String {
    let cx = Context::new(Registry::new().with::<Toy>());
    let config = xrcf_core::ParserConfig::new(&cx).allow_unregistered(true);
    let inputs = r#"%a, %b, %n, %h, %f = "x.in"() : () -> (i32, i32, i8, i16, f32)"#;
    let text = format!("{inputs}\n{body}");
    let mut parsed = xrcf_core::parse_source(text.as_str(), config).unwrap();
    let (ir, root) = (&mut parsed.ir, parsed.root);
    let mut set = PatternSet::new();
    patterns(&mut set);
    Greedy::new(set).apply(ir, root).unwrap();
    xrcf_core::verify::verify(ir, root).unwrap();
    let printed = root.display(ir).to_string();
    let lines = printed.lines().map(str::trim).filter(|line| line.contains("t."));
    let mut text = lines.collect::<Vec<_>>().join("; ");
    for (index, name) in ["%a", "%b", "%n", "%h", "%f"].iter().enumerate() {
        text = text.replace(&format!("%0#{index}"), name).replace(&format!("%1#{index}"), name);
    }
    text
}

/// As [`rewritten`], with `%r` kept alive.
fn result(ty: &str, body: &str) -> String {
    rewritten(&format!("{body}\nt.note \"r\" (%r : {ty})"))
}

#[test]
fn a_repeated_variable_needs_the_same_value() {
    insta::assert_snapshot!(result("i32", "%s = t.sub %a, %b : i32 %r = t.add %s, %b : i32"), @r#"t.note "r"(%a : i32)"#);
    insta::assert_snapshot!(result("i32", "%s = t.sub %a, %b : i32 %r = t.add %s, %a : i32"), @r#"%1 = t.sub %a, %b : i32; %2 = t.add %1, %a : i32; t.note "r"(%2 : i32)"#);
}

#[test]
fn a_repeated_variable_tells_the_two_zeros_apart() {
    assert!(!result("f32", "%r = t.mix %f by 0.0, 0.0").contains("t.mix"));
    assert!(result("f32", "%r = t.mix %f by 0.0, -0.0").contains("t.mix"));
}

#[test]
fn an_item_of_a_list_is_not_also_taken_for_a_single_operand() {
    assert!(result("i32", "%z = t.const 0 : i32 %r = t.sum %a [%z]").contains("t.sum %a"));
}

#[test]
fn only_commutative_ops_match_in_either_order() {
    insta::assert_snapshot!(result("i32", "%s = t.sub %a, %b : i32 %r = t.add %b, %s : i32"), @r#"t.note "r"(%a : i32)"#);
    insta::assert_snapshot!(result("i32", "%m = t.max %a, %b : i32 %r = t.max %b, %m : i32"), @r#"%1 = t.max %a, %b : i32; t.note "r"(%1 : i32)"#);
    let body = "%z = t.const 0 : i32 %s = t.sub %z, %a : i32 %r = t.add %s, %s : i32";
    insta::assert_snapshot!(result("i32", body), @r#"%0 = t.const 0 : i32; %2 = t.sub %0, %a : i32; %3 = t.add %2, %2 : i32; t.note "r"(%3 : i32)"#);
}

#[test]
fn a_replacement_that_gives_up_changes_nothing() {
    let twice = |k| format!("%k = t.const {k} : i8 %s = t.add %k, %n : i8 %r = t.add %s, %k : i8");
    insta::assert_snapshot!(result("i8", &twice(20)), @r#"%0 = t.const 40 : i8; %2 = t.add %n, %0 : i8; t.note "r"(%2 : i8)"#);
    insta::assert_snapshot!(result("i8", &twice(100)), @r#"%0 = t.const 100 : i8; %2 = t.add %n, %0 : i8; %3 = t.add %2, %0 : i8; t.note "r"(%3 : i8)"#);
}

#[test]
fn a_constant_that_the_dialect_cannot_make_stops_the_rule() {
    let body = "%k = t.const 2 : i16 %s = t.add %h, %k : i16 %r = t.add %s, %k : i16";
    insta::assert_snapshot!(result("i16", body), @r#"%0 = t.const 2 : i16; %2 = t.add %h, %0 : i16; %3 = t.add %2, %0 : i16; t.note "r"(%3 : i16)"#);
}

#[test]
fn a_constant_has_to_fit_its_rust_type_and_pass_the_guard() {
    let is_rewritten = |k: i32| {
        let body =
            format!("%k = t.const {k} : i32 %m = t.max %a, %k : i32 %r = t.add %m, %b : i32");
        result("i32", &body).contains("t.sub")
    };
    assert_eq!([19, 20, 255, 256, -1].map(is_rewritten), [false, true, true, false, false]);
}

#[test]
fn float_literals_tell_the_zeros_apart() {
    let plus = |k| result("f32", &format!("%k = t.const {k} : f32 %r = t.add %f, %k : f32"));
    insta::assert_snapshot!(plus("-0.0"), @r#"t.note "r"(%f : f32)"#);
    insta::assert_snapshot!(plus("0.0"), @r#"%0 = t.const 0.000000e+00 : f32; %2 = t.add %f, %0 : f32; t.note "r"(%2 : f32)"#);
}

#[test]
fn constants_fill_vectors() {
    let body = "%v = \"x.v\"() : () -> vector<2xi8> %r = t.sub %v, %v : vector<2xi8>";
    insta::assert_snapshot!(result("vector<2xi8>", body), @r#"%0 = t.const dense<0> : vector<2xi8>; t.note "r"(%0 : vector<2xi8>)"#);
}

#[test]
fn a_value_of_another_type_does_not_replace_a_result() {
    let casts = |flag, ty| {
        let first = format!("%c = t.cast %a {flag} : i32 to i64");
        result(ty, &format!("{first} %d = t.cast %c : i64 to {ty} %r = t.max %d, %d : {ty}"))
    };
    insta::assert_snapshot!(casts("", "i32"), @r#"%1 = t.max %a, %a : i32; t.note "r"(%1 : i32)"#);
    assert_eq!(casts("", "i8").matches("t.cast").count(), 2);
    assert_eq!(casts("lossy", "i32").matches("t.cast").count(), 2);
}

#[test]
fn several_results_are_picked_and_replaced_by_name() {
    let again = |first| {
        let inner = "%q, %m = t.divrem %a, %b : i32";
        result("i32", &format!("{inner} %p, %r = t.divrem {first}, %b : i32"))
    };
    insta::assert_snapshot!(again("%m"), @r#"%quotient, %remainder = t.divrem %a, %b : i32; t.note "r"(%remainder : i32)"#);
    assert_eq!(again("%q").matches("t.divrem").count(), 2);
    insta::assert_snapshot!(result("i32", "%k = t.const 1 : i32 %q, %r = t.divrem %a, %k : i32"), @r#"%0 = t.const 0 : i32; t.note "r"(%0 : i32)"#);
}

#[test]
fn a_result_can_be_left_out_only_if_it_is_unused() {
    let used = |results| format!("%k = t.const -1 : i32 {results} = t.divrem %a, %k : i32");
    insta::assert_snapshot!(result("i32", &(used("%q, %m") + " %r = t.max %q, %b : i32")), @r#"%0 = t.const 0 : i32; %2 = t.sub %0, %a : i32; %3 = t.max %2, %b : i32; t.note "r"(%3 : i32)"#);
    assert!(result("i32", &used("%q, %r")).contains("t.divrem"));
}

#[test]
fn lists_are_matched_and_built() {
    insta::assert_snapshot!(result("i8", "%p, %r = t.pack %a, %n : (i32, i8) -> (i32, i8)"), @r#"t.note "r"(%n : i8)"#);
    insta::assert_snapshot!(result("none", "%r = t.pack %n, %a : (i8, i32) -> none"), @r#"%1 = t.cast %n : i8 to i32; %quotient, %remainder = t.divrem %1, %a : i32; %2 = t.pack %quotient, %remainder, %1 : (i32, i32, i32) -> none; t.note "r"(%2 : none)"#);
    insta::assert_snapshot!(result("none", "%r = t.pack %a, %n : (i32, i8) -> none"), @r#"%1 = t.pack %a, %n : (i32, i8) -> none; t.note "r"(%1 : none)"#);
}

#[test]
fn optional_operands_and_attributes_are_matched_and_passed_on() {
    insta::assert_snapshot!(rewritten(r#"t.note "" t.note "" (%a : i32) t.note "kept""#), @r#"t.note ""(%a : i32); t.note "kept""#);
    insta::assert_snapshot!(result("i32", "%r = t.sub %a, %b : i32"), @r#"t.note "r""#);
}

#[test]
fn rules_tell_their_names_and_shapes() {
    let names: Vec<_> = SubOp::RULES.iter().map(|rule| rule.name()).collect();
    assert_eq!(names, ["neutral", "sub_self"]);
    let mut set = PatternSet::new();
    patterns(&mut set);
    let first = set.iter().next().unwrap();
    assert_eq!((first.name(), first.root()), ("cancel_sub", Some(AddOp::info())));
    let Some(Shape::Op { fields, .. }) = first.shape() else { panic!("it has no shape") };
    assert!(matches!(fields, [("lhs", Shape::Op { .. }), ("rhs", Shape::Named("y", Shape::Any))]));
}

rewrites! {
    keeps_the_input_type: CastOp { input } => AddOp { lhs: input, rhs: input };

    takes_one_result: SubOp { lhs, rhs } => AddOp { lhs: PackOp { items: [lhs] }, rhs };

    mixes_types: MaxOp { lhs, rhs } => AddOp { lhs, rhs: CastOp { input: rhs, result: Type::I64 } };

    by_old_type: AddOp { lhs: x @ original type Type::I8, rhs: y @ original type Type::I16 }
        => SubOp { lhs: x, rhs: y };
}

fn unverified(text: &str) -> xrcf_core::Parsed {
    let cx = Context::new(Registry::new().with::<Toy>());
    let config = xrcf_core::ParserConfig::new(&cx).allow_unregistered(true).verify(false);
    xrcf_core::parse_source(text, config).unwrap()
}

#[test]
fn an_ill_typed_rule_stops_either_driver_with_a_located_error() {
    let errors = |op: &str| {
        let inputs = r#"%a, %b = "x.in"() : () -> (i32, i32)"#;
        let text =
            format!("{inputs}\n%r = {op}\nt.note \"r\" (%r : {})", op.rsplit(' ').next().unwrap());
        let mut set = PatternSet::new();
        set.add(keeps_the_input_type).add(takes_one_result).add(mixes_types);
        let (mut first, mut second) = (unverified(&text), unverified(&text));
        let greedy = Greedy::new(set.clone()).apply(&mut first.ir, first.root).unwrap_err();
        let conversion = Conversion::new().patterns(set).apply(&mut second.ir, second.root);
        assert_eq!(greedy.to_string(), conversion.unwrap_err().to_string());
        format!("{}: {}", greedy[0].position().unwrap().line, greedy[0].message())
    };
    insta::assert_snapshot!(errors("t.cast %a : i32 to i8"), @"2: the rule `keeps_the_input_type` is ill-typed here: it gives '(i32)' for the '(i8)' of 't.cast'");
    let difference = r#""t.sub"(%a, %b) : (i32, i32) -> i8"#;
    insta::assert_snapshot!(errors(difference), @"2: the rule `takes_one_result` is ill-typed here: it takes 1 result from a 't.pack' that has 0");
    insta::assert_snapshot!(errors(r#""t.max"(%a, %b) : (i32, i32) -> i32"#), @"2: the rule `mixes_types` is ill-typed here: 't.add' op operand `rhs` is 'i64', but `lhs` is 'i32'; they must match");
}

#[test]
fn original_types_follow_their_operands_into_either_order() {
    for (operands, types) in [("%n, %h", "i8, i16"), ("%h, %n", "i16, i8")] {
        let mut parsed = unverified(&format!(
            r#"%n = t.const 8 : i8  %h = t.const 16 : i16  "t.add"({operands}) : ({types}) -> i64"#
        ));
        let mut conversion = Conversion::new();
        conversion.types().rule(|_, _, _| Some(Type::I64));
        conversion.illegal_op::<AddOp>().add(by_old_type);
        let ir = &mut parsed.ir;
        conversion.apply(ir, parsed.root).unwrap();
        let sub: SubOp = parsed.root.walk(ir).find_map(|op| op.get(ir)).unwrap();
        let before_cast = |value: Value| value.defining_op(ir).unwrap().operand(ir, 0).ty(ir);
        assert_eq!([sub.lhs(ir), sub.rhs(ir)].map(before_cast), [Type::I8, Type::I16]);
    }
}

#[test]
fn an_invalid_attribute_is_no_constant() {
    use xrcf_core::rewrite::IntoConstant;

    #[dialect(name = "dice", attrs(Face))]
    struct Dice;

    #[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
    #[def(dialect(Dice), name = "face")]
    struct Face(u8);

    impl Validate for Face {
        fn validate(&self, _: &Context) -> Result<(), String> {
            if self.0 <= 6 { Ok(()) } else { Err("a die has six faces".into()) }
        }
    }

    let cx = &Context::new(Registry::new().with::<Dice>());
    assert_eq!([6, 7].map(|it| Face(it).into_constant(cx, Type::I8).is_some()), [true, false]);
}

#[test]
fn a_constant_with_a_fold_of_its_own_is_not_read_from_its_attribute() {
    #[dialect(name = "n", ops(NegatedOp))]
    struct Negating;

    #[op(dialect(Negating), name = "negated", impls(Pure, ConstantLike))]
    struct NegatedOp {
        value: Attr<i64>,
        result: OpResult<I64>,
    }

    impl Fold for NegatedOp {
        fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
            Some(Attribute::int(folder, Type::I64, -self.value(folder)).into())
        }
    }

    let mut ir = Ir::new(&Context::new(Registry::new().with::<Toy>().with::<Negating>()));
    let block = ModuleOp::new(&mut ir).body_block(&ir);
    let builder = &mut Builder::at_end(&mut ir, block);
    let seven = Attribute::int(builder, Type::I64, 7);
    let ops = [
        *ConstOp::build().value(seven).insert(builder),
        *NegatedOp::build().value(7).insert(builder),
    ];
    assert_eq!(ops.map(|op| op.constant(&ir)?.as_i64(&ir)), [Some(7), Some(-7)]);
}
