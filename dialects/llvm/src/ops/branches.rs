//! The ops that pass control to another block. The arguments of blocks become LLVM's phis.

use std::collections::HashSet;

use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::interfaces::BlockLabel;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use crate::metadata::LoopAnnotationAttr;
use crate::{AnyPointer, BlockAddressAttr, BlockTagAttr, FuncOp, Llvm, LlvmType};

#[op_group(
    dialect(Llvm),
    ops(BrOp, CondBrOp, SwitchOp, IndirectBrOp, UnreachableOp, BlockTagOp, BlockAddressOp)
)]
pub(crate) struct BranchOps;

/// Goes on in another block, whose arguments get the operands.
///
/// ```mlir
/// llvm.func @pass(%x: i32) -> i32 {
///   llvm.br ^next(%x : i32)
/// ^next(%y: i32):
///   llvm.return %y : i32
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "br",
    format = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict",
    impls(Pure)
)]
pub struct BrOp {
    dest_operands: Vec<Operand<LlvmType>>,
    /// Hints for the loop that this branch repeats.
    loop_annotation: Option<Attr<LoopAnnotationAttr>>,
    #[successor(args = dest_operands)]
    dest: Successor,
}

/// Goes on in one block if the condition holds, and in another if not.
///
/// ```mlir
/// llvm.func @choose(%flag: i1, %a: i32, %b: i32) -> i32 {
///   llvm.cond_br %flag weights([9, 1]), ^done(%a : i32), ^other
/// ^other:
///   llvm.br ^done(%b : i32)
/// ^done(%chosen: i32):
///   llvm.return %chosen : i32
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "cond_br",
    format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`
              $true_dest (`(` $true_operands^ `:` type($true_operands) `)`)? `,`
              $false_dest (`(` $false_operands^ `:` type($false_operands) `)`)? attr-dict",
    impls(Pure, BranchOp)
)]
pub struct CondBrOp {
    condition: Operand<I1>,
    true_operands: Vec<Operand<LlvmType>>,
    false_operands: Vec<Operand<LlvmType>>,
    /// How likely each successor is, relative to the others.
    branch_weights: Option<Attr<DenseArray<i32>>>,
    /// Hints for the loop that this branch repeats.
    loop_annotation: Option<Attr<LoopAnnotationAttr>>,
    #[successor(args = true_operands)]
    true_dest: Successor,
    #[successor(args = false_operands)]
    false_dest: Successor,
}

impl BranchOp for CondBrOp {
    fn taken_successor(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<usize> {
        let holds = constants.first().copied()??.as_bool(ir)?;
        Some(if holds { 0 } else { 1 })
    }
}

impl Verify for CondBrOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

pub(super) fn verify_weights(ir: &Ir, op: Op, weights: Option<Vec<i32>>) -> Result {
    let Some(weights) = weights.filter(|all| !all.is_empty()) else { return Ok(()) };
    let (given, wanted) = (weights.len(), op.successors(ir).len());
    ensure!(given == wanted, op, ir, "has {given} weights for {wanted} successors");
    ensure!(weights.iter().any(|weight| *weight != 0), op, ir, "has weights that are all zero");
    Ok(())
}

/// Goes on in the block of the case that equals `value`, or else in the default one.
///
/// ```mlir
/// llvm.func @lookup(%key: i8, %a: f32, %b: f32) -> f32 {
///   llvm.switch %key : i8, ^done(%a : f32) [
///     7: ^seven
///   ]
/// ^seven:
///   llvm.br ^done(%b : f32)
/// ^done(%found: f32):
///   llvm.return %found : f32
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "switch",
    format = "$value `:` type($value) `,`
              $default_dest (`(` $default_operands^ `:` type($default_operands) `)`)?
              custom<Cases>(ref(type($value)), $case_values, $case_dests, $case_operands,
                  type($case_operands)) attr-dict",
    impls(Pure, BranchOp)
)]
pub struct SwitchOp {
    value: Operand<SignlessInteger>,
    default_operands: Vec<Operand>,
    #[operand(segments = "case_operand_segments")]
    case_operands: Vec<Vec<Operand>>,
    /// A vector with the value of each case, if there are any.
    case_values: Option<Attr<DenseElementsAttr>>,
    /// How likely each successor is, the default first.
    branch_weights: Option<Attr<DenseArray<i32>>>,
    #[successor(args = default_operands)]
    default_dest: Successor,
    #[successor(args = case_operands)]
    case_dests: Vec<Successor>,
}

impl SwitchOp {
    /// The value of each case.
    pub fn cases(self, ir: &Ir) -> impl Iterator<Item = Int> {
        self.case_values(ir).into_iter().flat_map(DenseElementsAttr::ints)
    }
}

impl BranchOp for SwitchOp {
    fn taken_successor(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<usize> {
        let value = constants.first().copied()??.as_int(ir)?;
        Some(self.cases(ir).zip(1..).find(|(case, _)| case == value).map_or(0, |(_, index)| index))
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let (values, blocks) = (self.case_values(ir), self.case_dests(ir).len());
        let (ty, count) = (self.value(ir).ty(ir), values.map_or(0, DenseElementsAttr::len));
        ensure!(count == blocks, self, ir, "has {count} `case_values` for {blocks} blocks");
        let fits = values.is_none_or(|values| values.ty().element_or_self(ir) == ty);
        ensure!(fits, self, ir, "needs cases of the type of `value`, '{}'", ty.display(ir));
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

/// Some successors, with the operands and the types that each gets.
type Destinations = (Vec<Block>, Vec<Vec<ValueUse>>, Vec<Vec<Type>>);

/// Reads `[^a, ^b(%x : i32)]`, with whatever `before` reads before each block.
fn parse_destinations(
    parser: &mut OpParser<'_>,
    mut before: impl FnMut(&mut OpParser<'_>) -> Result,
) -> Result<Destinations> {
    let mut all = Destinations::default();
    parser.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
        before(parser)?;
        parser.successor_with_operands().map(|destination| all.extend([destination]))
    })?;
    Ok(all)
}

/// Writes each destination on a line of its own, after whatever `before` writes.
fn print_destinations(
    printer: &mut OpPrinter<'_>,
    blocks: &[Block],
    operands: &[&[Value]],
    mut before: impl FnMut(&mut OpPrinter<'_>),
) {
    printer.text("[");
    for (index, (block, operands)) in blocks.iter().zip(operands).enumerate() {
        printer.text(if index == 0 { "" } else { "," });
        printer.newline();
        before(printer);
        printer.successor_with_operands(*block, operands);
    }
    printer.newline();
    printer.text("]");
}

/// `[1: ^a, 2: ^b(%x : i32)]`.
struct Cases;

impl Directive for Cases {
    const FIRST: Tokens = Tokens::kind(TokenKind::LSquare);
}

type ParsedCases = (Option<DenseElementsAttr>, Vec<Block>, Vec<Vec<ValueUse>>, Vec<Vec<Type>>);

impl Cases {
    fn parse(parser: &mut OpParser<'_>, ty: Type) -> Result<ParsedCases> {
        let (cx, start, mut values) = (parser.cx(), parser.name_span(), Vec::new());
        let Some(width) = ty.int_width() else {
            return Err(parser.op_error(start, "operand `value` must be a signless integer"));
        };
        let (blocks, operands, types) = parse_destinations(parser, |parser| {
            values.push(parser.int_of_width(width)?);
            parser.expect(TokenKind::Colon)
        })?;
        let values = (!values.is_empty()).then(|| {
            let vector = VectorType::new([values.len() as i64], ty).intern(cx);
            DenseElementsAttr::from_ints(cx, vector, values)
        });
        let values = values.transpose().map_err(|problem| parser.op_error(start, problem))?;
        Ok((values, blocks, operands, types))
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        _ty: Type,
        values: Option<&DenseElementsAttr>,
        blocks: &[Block],
        operands: &[&[Value]],
        _types: &[Vec<Type>],
    ) {
        let mut values = values.into_iter().flat_map(DenseElementsAttr::ints);
        print_destinations(printer, blocks, operands, |printer| {
            printer.text("  ");
            values.next().iter().for_each(|value| printer.int(value));
            printer.text(": ");
        });
    }
}

/// Goes on at an address from `llvm.blockaddress`, which has to be that of one of the successors.
///
/// ```mlir
/// llvm.func @dispatch() {
///   %target = llvm.blockaddress <function = @dispatch, tag = <id = 0>> : !llvm.ptr
///   llvm.indirectbr %target : !llvm.ptr, [^halt]
/// ^halt:
///   llvm.blocktag <id = 0>
///   llvm.return
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "indirectbr",
    format = "$addr `:` type($addr) `,` custom<Targets>($dests, $dest_operands, type($dest_operands))
              attr-dict",
    impls(Pure)
)]
pub struct IndirectBrOp {
    addr: Operand<crate::PointerType>,
    #[operand(segments = "indbr_operand_segments")]
    dest_operands: Vec<Vec<Operand>>,
    #[successor(args = dest_operands)]
    dests: Vec<Successor>,
}

/// `[^a, ^b(%x : i32)]`.
struct Targets;

impl Directive for Targets {
    const FIRST: Tokens = Cases::FIRST;
}

impl Targets {
    fn parse(parser: &mut OpParser<'_>) -> Result<Destinations> {
        parse_destinations(parser, |_| Ok(()))
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        blocks: &[Block],
        operands: &[&[Value]],
        _: &[Vec<Type>],
    ) {
        match blocks {
            [] => printer.text("[]"),
            _ => print_destinations(printer, blocks, operands, |_| {}),
        }
    }
}

/// Marks its block, so that `llvm.blockaddress` can name it.
///
/// ```mlir
/// llvm.func @marked() {
///   llvm.br ^here
/// ^here:
///   llvm.blocktag <id = 0>
///   llvm.return
/// }
/// ```
#[op(dialect(Llvm), name = "blocktag", format = "$tag attr-dict", impls(FunctionBound, BlockLabel))]
pub struct BlockTagOp {
    tag: Attr<BlockTagAttr>,
}

impl FunctionBound for BlockTagOp {}

impl BlockLabel for BlockTagOp {
    fn end_dead_block(self, builder: &mut Builder<'_>) {
        UnreachableOp::create(builder, ());
    }
}

/// The address of the block that holds the `llvm.blocktag` with this tag.
///
/// ```mlir
/// llvm.func @label() -> !llvm.ptr {
///   %address = llvm.blockaddress <function = @label, tag = <id = 0>> : !llvm.ptr
///   llvm.br ^here
/// ^here:
///   llvm.blocktag <id = 0>
///   llvm.return %address : !llvm.ptr
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "blockaddress",
    format = "$block_addr attr-dict `:` type($res)",
    impls(Pure, ConstantLike, SymbolUser)
)]
pub struct BlockAddressOp {
    block_addr: Attr<BlockAddressAttr>,
    res: OpResult<AnyPointer>,
}

impl SymbolUser for BlockAddressOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let BlockAddressAttr { function, tag } = self.block_addr(ir);
        let (name, tag) = (function.get(ir), tag.get(ir));
        let function: FuncOp = symbols.resolve(ir, *self, name)?;
        let tags: &HashSet<BlockTagAttr> = symbols.summary(*function, || {
            let marks = function.body(ir).walk(ir).filter_map(|op| op.get::<BlockTagOp>(ir));
            marks.map(|op| *op.tag(ir)).collect()
        });
        let exists = tags.contains(tag);
        ensure!(exists, self, ir, "finds no block with the tag {} in @{}", tag.id, name.as_str(ir));
        Ok(())
    }
}

/// Promises that control never gets here.
///
/// ```mlir
/// llvm.func @never() {
///   llvm.unreachable
/// }
/// ```
#[op(dialect(Llvm), name = "unreachable", format = "attr-dict", impls(Terminator))]
pub struct UnreachableOp {}
