//! Types, attributes and enums that are defined with the derives.

use insta::assert_snapshot;
use xrcf_core::context::{Child, TokenKind, Tokens};
use xrcf_core::params::*;
use xrcf_core::parse::{Parsed, Parser, parse_attribute, parse_source, parse_type};
use xrcf_core::prelude::*;
use xrcf_core::print::{Printer, PrinterConfig};

/// A dialect of types and attributes only.
#[dialect(
    name = "d",
    types(Token, Pointer, Array, Pair, Signature, Record, Boxed),
    attrs(Math, Linkage, File, Scope, Features, Step, Steps, Either, Zero, Version, Holder)
)]
struct D;

/// ```mlir
/// !d.token
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(D), name = "token")]
struct Token;

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(D), name = "ptr")]
struct Pointer(#[param(default)] u32);

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(D), name = "array", format = "`<` $length `x` $element `>`")]
struct Array {
    length: u64,
    element: Type,
}

impl Validate for Array {
    fn validate(&self, _: &Context) -> Result<(), String> {
        if self.length == 0 { Err("an array cannot be empty".into()) } else { Ok(()) }
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(D), name = "pair")]
struct Pair {
    name: Option<String>,
    first: Type,
    #[param(default = 8)]
    align: u8,
    order: Option<Order>,
}

impl AliasName for Pair {
    fn alias_name(&self, _: &Context) -> Option<String> {
        self.name.clone()
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(D), name = "fn", format = "`<` `(` custom<Inputs>($inputs, $variadic) `)` `>`")]
struct Signature {
    inputs: Vec<Type>,
    variadic: bool,
}

struct Inputs;

impl ParamDirective<(Vec<Type>, bool)> for Inputs {
    fn parse(&self, parser: &mut Parser) -> Result<(Vec<Type>, bool)> {
        let inputs = if parser.at(&Tokens::TYPE) { Param::parse(parser)? } else { Vec::new() };
        Ok((inputs, parser.eat(TokenKind::Ellipsis)))
    }

    fn print(&self, printer: &mut Printer, (inputs, variadic): &(Vec<Type>, bool)) {
        inputs.print(printer);
        printer.text(if *variadic { " ..." } else { "" });
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(D), name = "record", custom_syntax)]
struct Record {
    name: Name,
    body: SetOnce<Vec<Type>>,
}

impl DefSyntax for Record {
    fn parse(parser: &mut Parser) -> Result<Self> {
        parser.expect(TokenKind::Less)?;
        let (cx, start) = (parser.cx(), parser.span());
        let ty = Self { name: Param::parse(parser)?, body: SetOnce::default() }.intern(cx);
        let record: &Self = ty.get(cx).unwrap();
        if !parser.is_within_type(ty) {
            let body = parser.within_type(ty, |parser| InBraces.parse(parser))?;
            record
                .body
                .set(body)
                .map_err(|_| parser.error(start, "the record has another body"))?;
        }
        parser.expect(TokenKind::Greater).map(|()| record.clone())
    }

    fn print(&self, printer: &mut Printer) {
        let ty = self.clone().intern(printer.cx());
        printer.text("<");
        self.name.print(printer);
        if !printer.is_within_type(ty) {
            printer.within_type(ty, |printer| InBraces.print(printer, self.body.get().unwrap()));
        }
        printer.text(">");
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(D), name = "box", format = "`<` $short `,` qualified($long) `,` $scalar `>`")]
struct Boxed {
    short: TypeRef<Pointer>,
    long: TypeRef<Pointer>,
    scalar: TypeRef<SignlessInteger>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(storage(i8))]
enum Order {
    RowMajor = -1,
    #[keyword("by-column")]
    Column = 200 - 195,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(D), name = "math", separator = ", ")]
#[def(flags(none = 0, nnan = 1, ninf = 2, nsz = 4, finite = 3))]
struct Math(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(D), name = "linkage", format = "$value", keywords = "lowercase", prefix = "l_")]
enum Linkage {
    LinkOnce,
    Weak,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "file", format = "`<` $name `in` $directory `>`", alias)]
struct File {
    name: Name,
    directory: Name,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "scope", format = "`<` struct(params) `>`", camel_case)]
struct Scope {
    file: Option<AttrRef<File>>,
    parent: Option<AttrRef<Attribute, AnyOf<(File, Scope)>>>,
    first_line: u32,
    #[param(default)]
    math: Math,
    nodes: Vec<Attribute>,
    r#type: Option<Type>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "features", format = "`<` `[` (`]`) : ($names^ `]`)? `>`")]
struct Features {
    names: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "step")]
#[def(format = r#"`` $order (`(` custom<Scaled>(ref($order), "10", $size)^ `)`):(``)?"#)]
struct Step {
    order: Order,
    #[param(default)]
    size: i64,
}

struct Scaled(Order, i64);

impl Scaled {
    fn factor(&self) -> i64 {
        if self.0 == Order::Column { self.1 } else { 1 }
    }
}

impl ParamDirective<i64> for Scaled {
    fn parse(&self, parser: &mut Parser) -> Result<i64> {
        Ok(parser.integer::<i64>()? * self.factor())
    }

    fn print(&self, printer: &mut Printer, size: &i64) {
        printer.integer(size / self.factor());
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "steps")]
struct Steps(#[param(with(InBrackets))] Vec<AttrRef<Step>>);

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "either", format = "`<` (`left` $left^):(`right` $right)? `>`")]
struct Either {
    left: Option<i32>,
    right: Option<i32>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "zero")]
struct Zero {
    #[param(self_type)]
    ty: Type,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "version", format = "`<` $major (`:` $minor^ (`:` $patch^)?)? `>`")]
struct Version {
    major: u8,
    minor: Option<u8>,
    patch: Option<u8>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(D), name = "holder", format = "`<` $short `,` qualified($long) `,` $flag `>`")]
struct Holder {
    short: AttrRef<Math>,
    long: AttrRef<Math>,
    flag: AttrRef<bool>,
}

fn context() -> Context {
    Context::new(Registry::new().with::<D>())
}

/// The type or attribute as it prints, after checking that this reads back; or the error.
fn check(text: &str) -> String {
    let cx = &context();
    let parse = |text: &str| match text.starts_with('!') {
        true => parse_type(text, cx).map(|ty| Attribute::of_type(cx, ty)),
        false => parse_attribute(text, cx),
    };
    match parse(text) {
        Ok(value) => {
            let printed = value.display(cx).to_string();
            assert_eq!(parse(&printed).unwrap(), value, "{printed}");
            printed
        }
        Err(error) => error.to_string().replace("<string>:", ""),
    }
}

#[test]
fn these_print_as_they_are_written() {
    let texts = r#"
        !d.token
        !d.ptr
        !d.ptr<3>
        !d.array<4 x !d.array<2 x f32>>
        !d.pair<i32>
        !d.pair<"p", i32, 4, row_major>
        !d.pair<i32, "by-column">
        !d.fn<()>
        !d.fn<(i32, f32 ...)>
        !d.record<"list"{i32, !d.record<"list">}>
        !d.box<<1>, !d.ptr<2>, i8>
        !d.box<!d.ptr, !d.ptr, i8>
        #d.math<none>
        #d.math<nnan, nsz>
        #d.math<finite, nsz>
        #d<linkage l_linkonce>
        #d.scope<firstLine = 1>
        #d.scope<file = <"a" in "b">, parent = #d.scope<firstLine = 1>, firstLine = 2>
        #d.scope<firstLine = 1, math = "nnan, nsz", nodes = 1 : i8, "x", type = i1>
        #d.features<[]>
        #d.features<["a", "b"]>
        #d.steps<[]>
        #d.steps<[row_major, "by-column"(3)]>
        #d.either<left 1>
        #d.either<right -1>
        #d.either<right>
        #d.zero : i32
        #d.version<1>
        #d.version<1 : 2 : 3>
        #d.version<1 : : 3>
        #d.holder<<nsz>, #d.math<nsz>, true>"#;
    for text in texts.trim().lines().map(str::trim) {
        assert_eq!(check(text), text);
    }
}

#[test]
fn other_spellings_are_read() {
    assert_eq!(check("!d.ptr<0>"), "!d.ptr");
    assert_eq!(check("!d.array<4xf32>"), "!d.array<4 x f32>");
    assert_eq!(check("!d.pair<i32, 8>"), "!d.pair<i32>");
    assert_eq!(check("#d.math<ninf, nnan>"), "#d.math<finite>");
    assert_eq!(check("#d.scope<math = nsz, firstLine = 1>"), "#d.scope<firstLine = 1, math = nsz>");
}

#[test]
fn bad_parameters_are_reported_where_they_stand() {
    assert_snapshot!(check("!d.array<0 x i8>"), @"1:9: error: an array cannot be empty");
    assert_snapshot!(check("!d.ptr<-1>"), @"1:8: error: -1 is out of the range of `u32`");
    assert_snapshot!(check("!d.box<<1>, !d.ptr, f32>"), @"1:21: error: this parameter must be a signless integer");
    assert_snapshot!(check("#d.math<nann>"), @"1:9: error: expected one of `none`, `nnan`, `ninf`, `nsz`, `finite`, found `nann`; did you mean `nnan`?");
    assert_snapshot!(check("#d.scope<>"), @"1:10: error: the parameter `firstLine` is missing");
    assert_snapshot!(check("#d.scope<firstline = 1>"), @"1:10: error: expected one of `file`, `parent`, `firstLine`, `math`, `nodes`, `type`, found `firstline`; did you mean `firstLine`?");
    assert_snapshot!(check("#d.scope<firstLine = 1, firstLine = 1>"), @"1:25: error: the parameter `firstLine` is given twice");
    assert_snapshot!(check("#d.scope<parent = 1>"), @"1:19: error: this parameter must be a '#d.file' or a '#d.scope'");
    assert_snapshot!(check(r#"!d.fn<(!d.record<"r"{}>, !d.record<"r"{i1}>)>"#), @"1:36: error: the record has another body");
}

#[test]
fn aliases_are_named_by_the_option_or_the_hook() {
    let text = r#"module attributes {d.a = #d.scope<file = <"a" in "b">, firstLine = 1>,
        d.b = !d.pair<"point", i8>, d.c = !d.pair<i8>} {}"#;
    let Parsed { ir, root, .. } = parse_source(text, &context()).unwrap();
    assert_snapshot!(root.to_text(&ir, PrinterConfig::new()), @r#"
    !point = !d.pair<"point", i8>
    #file = #d.file<"a" in "b">
    module attributes {d.a = #d.scope<file = #file, firstLine = 1>, d.b = !point, d.c = !d.pair<i8>} {
    }
    "#);
}

#[test]
fn try_intern_refuses_what_the_text_cannot_hold() {
    let cx = &context();
    let both = Either { left: Some(1), right: Some(2) };
    assert_eq!(both.try_intern(cx).unwrap_err(), "`left` and `right` cannot both be set");
    assert!(Array { length: 0, element: Type::I8 }.try_intern(cx).is_err());
}

#[test]
fn nested_types_can_be_replaced() {
    let cx = &context();
    let array = Array { length: 2, element: Type::I8 }.intern(cx);
    let mapped = array.map_children(cx, |_| Child::Type(Type::F32));
    assert_eq!(mapped.get(cx), Some(&Array { length: 2, element: Type::F32 }));
}

#[test]
fn enums_convert_to_keywords_and_bits() {
    assert_eq!((Math::NNAN | Math::NSZ).to_string(), "nnan, nsz");
    assert_eq!(Math::from_keyword("nsz,finite"), Math::from_bits(7));
    assert_eq!(Math::from_bits(8), None);
    assert!(Math::FINITE.contains(Math::NINF) && Math::FINITE.without(Math::FINITE).is_empty());
    assert_eq!(Order::from_bits(Order::RowMajor.to_bits()), Some(Order::RowMajor));
    let cx = &context();
    let stored = AttrRef::<Order>::new(cx, Order::RowMajor);
    assert_eq!(stored.attribute().display(cx).to_string(), "-1 : i8");
    assert_eq!(stored.get(cx), Order::RowMajor);
}

#[test]
fn the_examples_hold() {
    xrcf_core::reference::assert_examples::<D>(Registry::new());
}

#[test]
fn the_keywords_of_a_value_are_the_parts_of_its_text() {
    assert_eq!(Order::Column.keywords().collect::<Vec<_>>(), ["by-column"]);
    for flags in (0..8).map(Math) {
        assert_eq!(flags.keywords().collect::<Vec<_>>().join(", "), flags.keyword());
    }
}

#[test]
fn expanded_groups_are_written_beside_their_members() {
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
    #[def(flags(none = 0, a = 1, b = 2, both = 3, c = 4), expand_groups)]
    struct Usage(u32);

    let values = [Usage::NONE, Usage::B, Usage::BOTH, Usage::BOTH | Usage::C];
    assert_eq!(values.map(Usage::keyword), ["none", "b", "a|b|both", "a|b|both|c"]);
    assert!(values.iter().all(|&it| Usage::from_keyword(&it.keyword()) == Some(it)));
}

#[test]
fn a_flag_is_computed_in_the_type_of_its_struct() {
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
    #[def(flags(middle = 1 << 31, high = 1 << 40))]
    struct Wide(u64);

    assert_eq!([Wide::MIDDLE.to_bits(), Wide::HIGH.to_bits()], [1 << 31, 1 << 40]);
}
