//! Masks, and the op that applies one to another op.

use xrcf_core::interfaces::MasksRegions;
use xrcf_core::prelude::*;

use crate::shape::{Mask, dims, expect_type, vector_of};
use crate::{
    ContractOp, GatherOp, MultiReductionOp, OuterProductOp, ReductionOp, Transfer, TransferReadOp,
    TransferWriteOp, Vector,
};

#[op_group(dialect(Vector), ops(ConstantMaskOp, CreateMaskOp, MaskOp, YieldOp))]
pub(crate) struct MaskOps;

/// The mask that is set where every index is below its bound. A scalable dimension has all or none.
///
/// ```mlir
/// %corner = vector.constant_mask [2, 3] : vector<4x8xi1>
/// ```
#[op(
    dialect(Vector),
    name = "constant_mask",
    format = "$mask_dim_sizes attr-dict `:` type($result)",
    impls(Pure)
)]
pub struct ConstantMaskOp {
    mask_dim_sizes: Attr<DenseArray<i64>>,
    result: OpResult<VectorOf<I1>>,
}

/// A vector without dimensions takes one bound.
fn verify_bound_count(ir: &Ir, op: Op, count: usize) -> Result {
    let wanted = dims(ir, op.result(ir, 0).ty(ir)).len().max(1);
    ensure!(count == wanted, op, ir, "needs {wanted} bounds, but has {count}");
    Ok(())
}

impl Verify for ConstantMaskOp {
    fn verify(self, ir: &Ir) -> Result {
        let bounds = self.mask_dim_sizes(ir);
        verify_bound_count(ir, *self, bounds.len())?;
        let dims = dims(ir, self.result(ir).ty(ir)).into_iter().chain([(1, false)]);
        for (&bound, (size, is_scalable)) in bounds.iter().zip(dims) {
            ensure!((0..=size).contains(&bound), self, ir, "bound {bound} is not in 0 to {size}");
            let fits = !is_scalable || bound == 0 || bound == size;
            ensure!(fits, self, ir, "sets either all or none of a scalable dimension");
        }
        let fits = !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0);
        ensure!(fits, self, ir, "has a bound of 0, so all must be 0");
        Ok(())
    }
}

/// The mask that is set where every index is below its bound. A bound may be any signed number.
///
/// ```mlir
/// %inside = vector.create_mask %rows, %columns : vector<4x8xi1>
/// ```
#[op(
    dialect(Vector),
    name = "create_mask",
    format = "$bounds attr-dict `:` type($result)",
    impls(Pure)
)]
pub struct CreateMaskOp {
    bounds: Vec<Operand<Index>>,
    result: OpResult<VectorOf<I1>>,
}

impl Verify for CreateMaskOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_bound_count(ir, *self, self.bounds(ir).len())
    }
}

/// An op that can stand in a `vector.mask`.
#[interface]
pub trait Maskable {
    /// The type of the mask: a bit for each step of the op's work. By default, for each element of
    /// its first operand.
    fn mask_type(self, ir: &Ir) -> Type {
        self.operand(ir, 0).ty(ir).with_element(ir, Type::I1)
    }

    /// Whether the elements of its result that are masked off can be taken from another vector.
    fn takes_passthru(self, _ir: &Ir) -> bool {
        false
    }
}

impl Maskable for ReductionOp {}

impl Maskable for MultiReductionOp {}

impl Maskable for OuterProductOp {
    fn mask_type(self, ir: &Ir) -> Type {
        self.result(ir).ty(ir).with_element(ir, Type::I1)
    }
}

impl Maskable for GatherOp {
    fn mask_type(self, ir: &Ir) -> Type {
        self.mask(ir).ty(ir)
    }
}

impl Maskable for ContractOp {
    fn mask_type(self, ir: &Ir) -> Type {
        vector_of(ir, &self.space(ir).into_iter().flatten().collect::<Vec<_>>(), Type::I1)
    }
}

impl Maskable for TransferReadOp {
    fn mask_type(self, ir: &Ir) -> Type {
        Transfer::read(ir, self).mask_type(ir)
    }

    fn takes_passthru(self, _: &Ir) -> bool {
        true
    }
}

impl Maskable for TransferWriteOp {
    fn mask_type(self, ir: &Ir) -> Type {
        Transfer::write(ir, self).mask_type(ir)
    }
}

/// Runs one op on just the elements where a mask is set: a transfer, a gather, a reduction, a
/// contraction or an outer product. The others are not accessed and not combined. A read takes
/// them from `passthru`, if there is one.
///
/// ```mlir
/// %total = vector.mask %inside { vector.reduction <add>, %terms : vector<8xf32> into f32 }
///   : vector<8xi1> -> f32
/// ```
#[op(dialect(Vector), name = "mask", impls(RecursiveEffects, MasksRegions))]
pub struct MaskOp<Ts> {
    mask: Operand<Mask>,
    passthru: Option<Operand>,
    results: OpResults<Ts>,
    #[region(terminator(YieldOp), yields(Ts))]
    body: Region<()>,
}

impl MaskOp {
    /// The op that is masked, unless there is only the terminator.
    pub fn masked(self, ir: &Ir) -> Option<Op> {
        self.body(ir).ops(ir).next().filter(|op| !op.is::<YieldOp>(ir))
    }

    /// What the terminator yields.
    pub fn yielded(self, ir: &Ir) -> &[Value] {
        self.body(ir).ops(ir).next_back().map_or(&[], |op| op.operands(ir))
    }
}

impl Verify for MaskOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.body(ir).ops(ir).nth(2).is_none(), self, ir, "can mask only one op");
        if let Some(passthru) = self.passthru(ir) {
            let Some(ty) = self.result_types(ir).next() else {
                return Err(self.error(ir, "has a `passthru`, but no result to pass it to"));
            };
            expect_type(ir, *self, "passthru", passthru.ty(ir), ty)?;
        }
        if let Some(op) = self.masked(ir) {
            let can = op.cast::<dyn Maskable>(ir).is_some();
            ensure!(can, self, ir, "cannot mask a '{}'", op.name(ir));
            let yields_all = self.yielded(ir) == op.results(ir);
            ensure!(yields_all, self, ir, "must yield the results of the op that it masks");
        }
        Ok(())
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        let Some(op) = self.masked(ir).and_then(|op| op.cast::<dyn Maskable>(ir)) else {
            return Ok(());
        };
        expect_type(ir, *self, "mask", self.mask(ir).ty(ir), op.mask_type(ir))?;
        let is_allowed = self.passthru(ir).is_none() || op.takes_passthru(ir);
        ensure!(is_allowed, self, ir, "takes no `passthru` for a '{}'", op.name(ir));
        Ok(())
    }
}

/// The masked op stands on the same line, without its results, which are yielded unasked.
impl Syntax for MaskOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mask = parser.operand()?;
        let passthru = parser.eat(TokenKind::Comma).then(|| parser.operand()).transpose()?;
        let body = parser.region(&[])?;
        state.regions.push(body);
        let ir = parser.ir_mut();
        let block = body.entry(ir).unwrap_or_else(|| body.append_block(ir));
        let last = block.last_op(ir);
        if !last.is_some_and(|op| op.is::<YieldOp>(ir)) {
            let values = last.map_or(Vec::new(), |op| op.results(ir).to_vec());
            YieldOp::build()
                .values(values)
                .at(state.location)
                .insert(&mut Builder::at_end(ir, block));
        }
        parser.attr_dict(state)?;
        parser.expect(TokenKind::Colon)?;
        let mask_type = parser.ty()?;
        if parser.eat(TokenKind::Arrow) {
            parser.result_types(&mut state.result_types)?;
        }
        state.operands.push(parser.resolve(mask, mask_type)?);
        if let Some(passthru) = passthru {
            let Some(&ty) = state.result_types.first() else {
                return Err(parser.error(passthru.span(), "there is no result to pass this to"));
            };
            state.operands.push(parser.resolve(passthru, ty)?);
        }
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.text(" ");
        printer.values(self.operands(ir));
        printer.text(" ");
        printer.first_op_inline(self.body(ir));
        printer.attr_dict(*self, &[]);
        printer.text(" : ");
        printer.ty(self.mask(ir).ty(ir));
        let results = (*self).results(ir);
        if !results.is_empty() {
            let (open, close) = if results.len() > 1 { (" -> (", ")") } else { (" -> ", "") };
            printer.text(open);
            printer.value_types(results);
            printer.text(close);
        }
    }
}

/// Ends the region of a `vector.mask`, and gives its results.
///
/// ```mlir
/// %same = vector.mask %inside { vector.yield %values : vector<8xf32> } : vector<8xi1> -> vector<8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "yield",
    format = "attr-dict ($values^ `:` type($values))?",
    impls(Pure, ReturnLike)
)]
pub struct YieldOp {
    values: Vec<Operand>,
}
