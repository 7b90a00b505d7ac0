//! `cf.switch`, and the syntax of its cases.

use xrcf_core::attrs::{DenseArrayAttr, DenseElementsAttr};
use xrcf_core::prelude::*;

use crate::Cf;

const WEIGHTS: &str = "branch_weights";

/// Goes on in the block of the first case that equals the flag, or else in the default one.
///
/// ```mlir
/// func.func @lookup(%key: i8, %a: f32, %b: f32) -> f32 {
///   cf.switch %key : i8, [
///     default: ^done(%a : f32),
///     7: ^done(%b : f32)
///   ]
/// ^done(%found: f32):
///   return %found : f32
/// }
/// ```
#[op(
    dialect(Cf),
    name = "switch",
    format = "$flag `:` type($flag) `,` `[` `\\n`
              custom<SwitchCases>(ref(type($flag)), $default_dest, $default_operands,
                  type($default_operands), $case_values, $case_dests, $case_operands,
                  type($case_operands))
              `]` attr-dict",
    impls(Pure, BranchOp)
)]
pub struct SwitchOp {
    flag: Operand<AnyInteger>,
    default_operands: Vec<Operand>,
    #[operand(segments = "case_operand_segments")]
    case_operands: Vec<Vec<Operand>>,
    /// A vector with the value of each case, if there are any.
    case_values: Option<Attr<DenseElementsAttr>>,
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

    /// Keeps the cases whose value, block and operands `keep` accepts, and says whether any has gone.
    pub fn retain_cases(
        self,
        ir: &mut Ir,
        mut keep: impl FnMut(&Ir, &Int, Block, &[Value]) -> bool,
    ) -> bool {
        let (mut values, mut dests, mut operands) = (vec![], vec![self.default_dest(ir)], vec![]);
        let mut is_kept = vec![true];
        for ((value, dest), given) in
            self.cases(ir).zip(self.case_dests(ir)).zip(self.case_operands(ir))
        {
            if *is_kept.push_mut(keep(ir, &value, *dest, given)) {
                values.push(value);
                dests.push(*dest);
                operands.push(given.to_vec());
            }
        }
        if values.len() == self.case_dests(ir).len() {
            return false;
        }
        let values = SwitchOp::pack_cases(ir, self.flag(ir).ty(ir), values);
        self.set_case_values(ir, values);
        self.set_case_operands(ir, &operands);
        self.set_successors(ir, &dests);
        // The lowering to LLVM takes these, one for each successor.
        if let Some(weights) = self.attr(ir, WEIGHTS).and_then(|it| it.get::<DenseArrayAttr>(ir)) {
            let kept = weights.i64s().zip(is_kept).filter(|it| it.1).map(|it| it.0 as i32);
            let kept = Attribute::i32_array(ir, kept);
            self.set_attr(ir, WEIGHTS, kept);
        }
        true
    }

    /// What `case_values` holds for these cases of a flag of type `ty`.
    ///
    /// # Panics
    /// If a case is not as wide as `ty`.
    pub fn pack_cases(cx: &Context, ty: Type, cases: Vec<Int>) -> Option<DenseElementsAttr> {
        let vector = xrcf_core::types::VectorType::new([cases.len() as i64], ty);
        (!cases.is_empty()).then(|| {
            DenseElementsAttr::from_ints(cx, vector.intern(cx), cases)
                .expect("misused API: a case has another type than the flag")
        })
    }
}

impl BranchOp for SwitchOp {
    fn taken_successor(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<usize> {
        if self.case_dests(ir).is_empty() {
            return Some(0);
        }
        let flag = (*constants.first()?)?.as_int(ir)?;
        Some(self.cases(ir).position(|case| case == *flag).map_or(0, |case| case + 1))
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let (values, blocks) = (self.case_values(ir), self.case_dests(ir).len());
        let (flag, count) = (self.flag(ir).ty(ir), values.map_or(0, DenseElementsAttr::len));
        let ty = values.map_or(flag, |all| all.ty().element_or_self(ir));
        let (given, wanted) = (ty.display(ir), flag.display(ir));
        ensure!(ty == flag, self, ir, "has cases of type '{given}', but `flag` is '{wanted}'");
        ensure!(count == blocks, self, ir, "has {count} `case_values` for {blocks} blocks");
        Ok(())
    }
}

/// `default: ^a(..), 1: ^b(..)`, one on each line.
struct SwitchCases;

impl Directive for SwitchCases {
    const FIRST: Tokens = Tokens::words(&["default"]);
    const CONTINUES: Tokens = Tokens::kinds(&[TokenKind::Comma, TokenKind::LParen]);
}

type Cases = (
    Block,
    Vec<ValueUse>,
    Vec<Type>,
    Option<DenseElementsAttr>,
    Vec<Block>,
    Vec<Vec<ValueUse>>,
    Vec<Vec<Type>>,
);

impl SwitchCases {
    fn parse(parser: &mut OpParser<'_>, flag: Type) -> Result<Cases> {
        let Some(width) = flag.as_integer().map(|integer| integer.width) else {
            return Err(parser.op_error(parser.name_span(), "operand `flag` must be an integer"));
        };
        parser.expect_keyword("default")?;
        parser.expect(TokenKind::Colon)?;
        let (default, default_operands, default_types) = parser.successor_with_operands()?;
        let (mut values, mut blocks, mut operands, mut types) = (vec![], vec![], vec![], vec![]);
        while parser.eat(TokenKind::Comma) {
            values.push(parser.int_of_width(width)?);
            parser.expect(TokenKind::Colon)?;
            let (block, its_operands, its_types) = parser.successor_with_operands()?;
            blocks.push(block);
            operands.push(its_operands);
            types.push(its_types);
        }
        let values = SwitchOp::pack_cases(parser.cx(), flag, values);
        Ok((default, default_operands, default_types, values, blocks, operands, types))
    }

    #[expect(clippy::too_many_arguments, reason = "one for each field that the directive writes")]
    fn print(
        printer: &mut OpPrinter<'_>,
        _flag: Type,
        default: Block,
        default_operands: &[Value],
        _default_types: &[Type],
        values: Option<&DenseElementsAttr>,
        blocks: &[Block],
        operands: &[&[Value]],
        _types: &[Vec<Type>],
    ) {
        printer.text("  default: ");
        printer.successor_with_operands(default, default_operands);
        let Some(values) = values else { return };
        for ((value, block), operands) in values.ints().zip(blocks).zip(operands) {
            printer.text(",");
            printer.newline();
            printer.text("  ");
            printer.unsigned_int(&value);
            printer.text(": ");
            printer.successor_with_operands(*block, operands);
        }
        printer.newline();
    }
}
