//! Slips that other format engines punish, and that here do no harm.

use super::*;

#[op_group(
    dialect(Test),
    ops(
        TwoListsOp, UnnamedOp, LooseOp, ClosedOp, PrefixOp, ClausesOp, NestedOp, TypedOp, NarrowOp
    ),
    ops(CommasOp, OptionalLastOp, JoinedOp, OrphanOp, LateOp, RefOp)
)]
pub struct Ops;

#[op(dialect(Test), name = "two_lists", format = "`(` $ins `)` `(` $outs `)` attr-dict")]
struct TwoListsOp {
    ins: Vec<Operand<I32>>,
    outs: Vec<Operand<I32>>,
}

#[test]
fn the_sizes_of_two_lists_are_kept_unasked() {
    stable(&["t.two_lists(%arg0) ()", "t.two_lists() (%arg0)"]);
    assert!(generic("t.two_lists() (%arg0)").contains("operandSegmentSizes = array<i32: 0, 1>"));
}

#[op(dialect(Test), name = "unnamed", format = "attr-dict")]
struct UnnamedOp {
    size: Attr<i64>,
}

#[test]
fn a_required_attribute_that_the_format_omits_is_in_the_dictionary() {
    stable(&["t.unnamed {size = 4 : i64}"]);
    assert_eq!(check("t.unnamed"), "'t.unnamed' op needs the attribute `size`");
}

#[op(dialect(Test), name = "loose", format = "`[` $size `]` attr-dict")]
struct LooseOp {
    size: Option<Attr<i64>>,
}

#[test]
fn an_optional_attribute_needs_no_group() {
    stable(&["t.loose[]", "t.loose[4]"]);
}

#[op(dialect(Test), name = "closed", format = "(`(` $all^ `)`)? `,` $last attr-dict")]
struct ClosedOp {
    all: Vec<Operand<I32>>,
    last: Operand<I32>,
}

#[test]
fn the_closing_literal_of_a_group_ends_its_list() {
    stable(&["t.closed(%arg0, %arg1), %arg0", "t.closed, %arg0"]);
}

#[op(dialect(Test), name = "prefix", format = "($speed^)? attr-dict")]
struct PrefixOp {
    speed: Option<Attr<Speed>>,
}

#[test]
fn an_optional_attribute_is_read_with_its_prefix_or_without() {
    stable(&["t.prefix", "t.prefix <fast>"]);
    assert_eq!(check("t.prefix #t.speed<fast>"), "t.prefix <fast>");
}

#[op(dialect(Test), name = "clauses", format = "oilist(`step` $step | `speed` $speed) attr-dict")]
struct ClausesOp {
    #[attr(default = 1)]
    step: Attr<i64>,
    #[attr(default)]
    speed: Attr<Speed>,
}

#[test]
fn a_clause_with_its_default_leaves_no_trace() {
    assert_eq!(check("t.clauses step 1 speed <slow>"), "t.clauses");
    assert_eq!(check("t.clauses speed <fast> step 1"), "t.clauses speed <fast>");
}

#[op(dialect(Test), name = "nested", format = "(`from` $from^ (`to` $to^)?)? attr-dict")]
struct NestedOp {
    from: Option<Operand<I32>>,
    to: Option<Operand<I32>>,
}

#[test]
fn skipping_a_group_empties_those_inside_it() {
    stable(&["t.nested", "t.nested from %arg0", "t.nested from %arg0 to %arg1"]);
    let (ir, op) = first::<NestedOp>("t.nested");
    assert_eq!((op.from(&ir), op.to(&ir)), (None, None));
}

#[op(dialect(Test), name = "typed", format = "($value^ `and`)? `done` attr-dict")]
struct TypedOp {
    value: Option<Attr<Typed>>,
}

#[test]
fn a_group_that_starts_with_a_typed_attribute_can_be_skipped() {
    stable(&["t.typed done", "t.typed 1 : i8 and done"]);
}

#[op(dialect(Test), name = "narrow", format = "$byte attr-dict")]
struct NarrowOp {
    byte: Attr<i8>,
}

#[test]
fn an_integer_has_its_declared_width() {
    assert_eq!(generic("t.narrow -3"), r#""t.narrow"() <{byte = -3 : i8}> : () -> ()"#);
    assert!(parse("t.narrow 300").is_err());
}

#[op(dialect(Test), name = "commas", format = "$input (`,` $width^ (`,` $height^)?)? attr-dict")]
struct CommasOp {
    input: Operand<I32>,
    #[attr(default = 1)]
    width: Attr<i64>,
    #[attr(default = 1)]
    height: Attr<i64>,
}

/// Side by side, these two groups do not compile.
#[test]
fn groups_that_start_with_a_comma_are_not_confused() {
    stable(&["t.commas %arg0", "t.commas %arg0, 2", "t.commas %arg0, 2, 3"]);
    let (ir, op) = first::<CommasOp>(&check("t.commas %arg0, 1, 3"));
    assert_eq!((op.width(&ir), op.height(&ir)), (1, 3));
}

#[op(dialect(Test), name = "optional_last", format = "$first `,` $second (`,` $third^)? attr-dict")]
struct OptionalLastOp {
    first: Operand<I32>,
    third: Option<Operand<I32>>,
    second: Operand<I32>,
}

/// With the group before the required operand, the format does not compile.
#[test]
fn an_optional_operand_after_a_comma_takes_no_required_one() {
    stable(&["t.optional_last %arg0, %arg1", "t.optional_last %arg0, %arg1, %arg0"]);
    let (ir, op) = first::<OptionalLastOp>("t.optional_last %arg0, %arg1");
    assert_eq!((op.second(&ir).index(&ir), op.third(&ir)), (1, None));
}

#[op(dialect(Test), name = "joined", format = "`size` `` $size `` `units` attr-dict")]
struct JoinedOp {
    size: Attr<i64>,
}

#[test]
fn tokens_are_never_printed_as_one() {
    stable(&["t.joined size 4 units", "t.joined size-4 units"]);
}

#[op(dialect(Test), name = "orphan", format = "(`[` $low^ `to` $high `]`)? attr-dict")]
struct OrphanOp {
    low: Option<Attr<i64>>,
    high: Option<Attr<i64>>,
}

#[test]
fn an_op_that_its_format_cannot_show_is_printed_in_the_generic_form() {
    stable(&["t.orphan[1 to 2]", r#""t.orphan"() <{high = 2 : i64}> : () -> ()"#]);
}

#[op(dialect(Test), name = "late", format = "attr-dict `is` $size")]
struct LateOp {
    size: Attr<i64>,
}

#[test]
fn an_attribute_has_one_value() {
    assert_eq!(check("t.narrow 1 {byte = 1 : i8}"), "t.narrow 1");
    let error = "op has two values for the attribute";
    assert!(check("t.narrow 1 {byte = 2 : i8}").contains(error));
    assert!(check("t.late {size = 2} is 1").contains(error));
}

struct OfType;

impl Directive for OfType {
    const FIRST: Tokens = Tokens::INTEGER;
}

impl OfType {
    fn parse(parser: &mut OpParser<'_>, ty: Type) -> Result<Attribute> {
        parser.typed_attribute(ty)
    }

    fn print(printer: &mut OpPrinter<'_>, _: Type, value: Attribute) {
        printer.attribute_without_type(value);
    }
}

#[op(
    dialect(Test),
    name = "ref",
    format = "(`of` type($result)^)? `=` custom<OfType>(ref(type($result)), $value) attr-dict"
)]
struct RefOp<T = Index> {
    value: Attr<Attribute>,
    result: OpResult<T>,
}

#[test]
fn a_directive_can_refer_to_a_type_that_is_left_at_its_default() {
    stable(&["%0 = t.ref = 3", "%0 = t.ref of i8 = 3"]);
}
