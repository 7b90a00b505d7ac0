//! Each element of an op's format, and syntax that is written by hand.

use xrcf_core::prelude::*;
use xrcf_core::print::RegionStyle;

use crate::definitions::{BoxType, Speed};
use crate::{Kit, YieldOp};

#[op_group(
    dialect(Kit),
    ops(SpacesOp, BoxesOp, AllOp, JumpOp, ChoiceOp, RangeOp, ForOp, LambdaOp, FuncOp, WordsOp)
)]
pub(crate) struct Ops;

/// Literals, spaces and `prop-dict`.
#[op(
    dialect(Kit),
    name = "spaces",
    format = "` ` `(` $a `` `:` `` $b `)` `\\n` `->` prop-dict attr-dict"
)]
pub struct SpacesOp {
    a: Attr<i64>,
    b: Attr<bool>,
    unnamed: Option<Attr<i64>>,
}

/// Types and attributes with and without their prefix.
#[op(
    dialect(Kit),
    name = "boxes",
    format = "$input $short qualified($long) attr-dict `:` type($input) `->` qualified(type($result))"
)]
pub struct BoxesOp {
    input: Operand<BoxType>,
    short: Attr<Speed>,
    long: Attr<Speed>,
    result: OpResult<BoxType>,
}

/// All fields of a kind at once.
#[op(
    dialect(Kit),
    name = "all",
    format = "`(` operands `)` attr-dict-with-keyword `:` functional-type(operands, results) regions"
)]
pub struct AllOp {
    first: Operand,
    rest: Vec<Operand>,
    results: Vec<OpResult>,
    bodies: Vec<Region>,
}

/// All successors at once.
#[op(dialect(Kit), name = "jump", format = "successors attr-dict")]
pub struct JumpOp {
    first: Successor,
    rest: Vec<Successor>,
}

/// Groups with two branches, and clauses in any order.
#[op(
    dialect(Kit),
    name = "choice",
    format = "(`value` $value^):(`count` $count)? (`none`):(`some` $label^)?
              oilist(`private` `(` $private `:` type($private) `)` | `nowait` $nowait) attr-dict"
)]
pub struct ChoiceOp {
    value: Option<Operand<I32>>,
    private: Vec<Operand>,
    #[attr(default = 0)]
    count: Attr<i64>,
    label: Option<Attr<String>>,
    nowait: Flag,
}

/// A custom directive with each kind of argument.
#[op(
    dialect(Kit),
    name = "range",
    format = r#"$start custom<Offset>(ref($start), "8", $end) attr-dict"#
)]
pub struct RangeOp {
    start: Attr<i64>,
    end: Attr<i64>,
}

struct Offset;

impl Directive for Offset {
    const FIRST: Tokens = Tokens::kind(TokenKind::Plus);
    const OPTIONAL: bool = false;
    const CONTINUES: Tokens = Tokens::NONE;
}

impl Offset {
    fn parse(parser: &mut OpParser<'_>, start: i64, unit: i64) -> Result<i64> {
        parser.expect(TokenKind::Plus)?;
        Ok(start + parser.integer::<i64>()? * unit)
    }

    fn print(printer: &mut OpPrinter<'_>, start: i64, unit: i64, end: i64) {
        printer.text("+ ");
        printer.integer((end - start) / unit);
    }
}

/// The arguments of a region in the header, and a type with a default.
#[op(
    dialect(Kit),
    name = "for",
    format = "arg($body) `in` $count
              (`with` bind($body, $inits)^ `->` custom<InParens>(type($results)))?
              (`:` type($count)^)? $body attr-dict",
    impls(LoopLike, RecursiveEffects)
)]
pub struct ForOp<Ts, T: SignlessIntegerOrIndex = Index> {
    count: Operand<T>,
    inits: Operands<Ts>,
    results: OpResults<Ts>,
    #[region(terminator(YieldOp), yields(Ts))]
    body: Region<(T, Ts)>,
}

impl LoopLike for ForOp {}

/// All arguments of a region.
#[op(
    dialect(Kit),
    name = "lambda",
    format = "`(` args($body) `)` `->` custom<ResultTypes>(type($results)) $body attr-dict"
)]
pub struct LambdaOp {
    results: Vec<OpResult>,
    #[region(blocks = 1..)]
    body: Region,
}

/// A function.
#[op(
    dialect(Kit),
    name = "func",
    format = "($sym_visibility^)? $sym_name `` custom<Signature>($function_type, args($body))
              attr-dict-with-keyword $body",
    impls(SymbolOp, IsolatedFromAbove, CallableOp)
)]
pub struct FuncOp<F: FunctionType> {
    sym_name: Attr<SymbolName>,
    sym_visibility: Option<Attr<Visibility>>,
    function_type: Attr<TypeValue<F>>,
    body: Region<Inputs<F>>,
}

impl CallableOp for FuncOp {}

/// Has no format, and names its values.
#[op(dialect(Kit), name = "words", impls(NoTerminator, GraphRegions))]
pub struct WordsOp {
    word: Attr<String>,
    result: OpResult<I1>,
    body: Region,
}

impl Syntax for WordsOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let word = Attribute::string(parser.cx(), parser.keyword()?);
        state.set_attr(parser.cx(), "word", word);
        state.result_types.push(Type::I1);
        state.regions.push(parser.region(&[])?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.text(&format!(" {} ", self.word(ir)));
        printer.region(self.body(ir), RegionStyle::new());
        printer.attr_dict(*self, &["word"]);
    }
}

impl NameResults for WordsOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.result(ir), "said");
    }
}

impl NameArguments for WordsOp {
    fn name_arguments(self, ir: &Ir, region: Region, hints: &mut NameHints<'_>) {
        for argument in region.entry(ir).iter().flat_map(|entry| entry.arguments(ir)) {
            hints.set(*argument, self.word(ir));
        }
    }
}

impl Verify for WordsOp {
    fn verify(self, ir: &Ir) -> Result {
        if self.word(ir) == "hush" { Err(self.error(ir, "says nothing")) } else { Ok(()) }
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        if self.body(ir).is_empty(ir) { Err(self.error(ir, "has no listener")) } else { Ok(()) }
    }
}
