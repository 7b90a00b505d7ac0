//! The three steps of a convolution by Winograd's algorithm, which needs fewer multiplications.
//!
//! Each multiplies tiles by a constant matrix from both sides. A dimension of size 1 is left alone.

use xrcf_arith::{AddFOp, ConstantOp, MulFOp};
use xrcf_bufferization::{Access, Bufferizer};
use xrcf_core::affine::AffineExpr;
use xrcf_core::evaluate::{Array, Evaluate, Evaluator, Machine, Trap};
use xrcf_core::for_ops;
use xrcf_core::shapes::{shapes_agree, static_mul};
use xrcf_core::types::{DYNAMIC, TensorType};

use super::family::*;
use crate::structured::shape_of;
use crate::{FillOp, GenericOp, IteratorType, WinogradFmr};

#[op_group(
    dialect(Linalg),
    ops(WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp)
)]
pub(crate) struct WinogradOps;

#[op_class(
    dialect(Linalg),
    format = "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)`
              `outs` `(` $output `:` type($output) `)` `->` type($result)",
    impls(NoEffects, DestinationStyle, ResultShapes, Bufferizable)
)]
struct Transform<T: RankedTensor, U: RankedTensor + SameElement<T>> {
    input: Operand<T>,
    output: Operand<U>,
    fmr: Attr<WinogradFmr>,
    result: OpResult<RankedTensor>,
}

/// Transforms a filter in FHWC order, and gives it in HWCF order.
///
/// ```mlir
/// %u = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<2x3x3x5xf32>)
///     outs(%space : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
/// ```
#[op(class(Transform), name = "winograd_filter_transform")]
pub struct WinogradFilterTransformOp<T: OfRank<4>, U: OfRank<4>>;

/// Transforms the overlapping tiles of an NHWC input. The result has the height and width within a
/// tile, the row and column of the tile, and then N and C.
///
/// ```mlir
/// %v = linalg.winograd_input_transform fmr(F_2_3) ins(%picture : tensor<1x6x6x5xf32>)
///     outs(%space : tensor<4x4x2x2x1x5xf32>) -> tensor<4x4x2x2x1x5xf32>
/// ```
#[op(class(Transform), name = "winograd_input_transform")]
pub struct WinogradInputTransformOp<T: OfRank<4>, U: OfRank<6>>;

/// Transforms the products of the other two back, and adds them to an NHWF output.
///
/// ```mlir
/// %y = linalg.winograd_output_transform fmr(F_2_3) ins(%products : tensor<4x4x2x2x1x2xf32>)
///     outs(%zeros : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
/// ```
#[op(class(Transform), name = "winograd_output_transform")]
pub struct WinogradOutputTransformOp<T: OfRank<6>, U: OfRank<4>>;

/// Rows of whole numbers, and what to divide them by.
type Matrix = (&'static [&'static [i8]], f64);

impl WinogradFmr {
    /// The sizes of a tile of the output, of the filter, and of a tile of the input.
    fn sizes(self) -> [i64; 3] {
        match self {
            Self::F2x3 => [2, 3, 4],
            Self::F4x3 => [4, 3, 6],
            Self::F2x5 => [2, 5, 6],
        }
    }

    /// The matrices for the filter, the input and the output, scaled as MLIR scales them.
    #[rustfmt::skip]
    fn matrices(self) -> [Matrix; 3] {
        match self {
            Self::F2x3 => [
                (&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2.0),
                (&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1.0),
                (&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1.0),
            ],
            Self::F4x3 => [
                (&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12.0),
                (&[&[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                   &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1]], 16.0),
                (&[&[1, 2, 2, 1, 1, 0], &[0, -2, 2, -2, 2, 0], &[0, 2, 2, 4, 4, 0],
                   &[0, -2, 2, -8, 8, 4]], 0.25),
            ],
            Self::F2x5 => [
                (&[&[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                   &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60]], 60.0),
                (&[&[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                   &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2]], 16.0),
                (&[&[1, 2, 2, 4, 2, 0], &[0, -2, 2, -2, 4, 1]], 0.125),
            ],
        }
    }
}

fn expect_output(ir: &Ir, op: Op, wanted: Vec<i64>) -> Result {
    let output = op.operand(ir, 1);
    let fits = shapes_agree(&wanted, shape_of(ir, output));
    let wanted = xrcf_tensor::with_shape(ir, output.ty(ir), wanted);
    ensure!(
        fits,
        op,
        ir,
        "gives a '{}', not a '{}'",
        wanted.display(ir),
        output.ty(ir).display(ir)
    );
    Ok(())
}

impl Verify for WinogradFilterTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let ([_, r, tile], shape) = (self.fmr(ir).sizes(), shape_of(ir, self.input(ir)));
        let is_valid = [[r, r], [r, 1], [1, r]].contains(&[shape[1], shape[2]]);
        ensure!(is_valid, self, ir, "needs a filter of {r} by {r}, {r} by 1 or 1 by {r}");
        let [height, width] = [shape[1], shape[2]].map(|size| if size == r { tile } else { 1 });
        expect_output(ir, *self, vec![height, width, shape[3], shape[0]])
    }
}

impl Verify for WinogradInputTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let ([m, r, tile], shape) = (self.fmr(ir).sizes(), shape_of(ir, self.input(ir)));
        let [(height, rows), (width, columns)] = [0, 1].map(|dim| match shape[dim + 1] {
            size if shape_of(ir, self.output(ir))[dim] == 1 => (1, size),
            DYNAMIC => (tile, DYNAMIC),
            size => (tile, (size - (r - 1)).max(0) / m),
        });
        expect_output(ir, *self, vec![height, width, rows, columns, shape[0], shape[3]])
    }
}

impl Verify for WinogradOutputTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let ([m, _, tile], shape) = (self.fmr(ir).sizes(), shape_of(ir, self.input(ir)));
        let is_valid = shape[..2].iter().all(|size| [1, tile, DYNAMIC].contains(size));
        ensure!(is_valid, self, ir, "needs the height and width of a tile to be {tile} or 1");
        let [height, width] = [0, 1].map(|dim| match shape[dim] {
            1 => shape[dim + 2],
            _ => static_mul(m, shape[dim + 2]).unwrap_or(i64::MAX),
        });
        expect_output(ir, *self, vec![shape[4], height, width, shape[5]])
    }
}

#[for_ops(..WinogradOps)]
impl DestinationStyle for _ {}

#[for_ops(..WinogradOps)]
impl ResultShapes for _ {}

#[for_ops(..WinogradOps)]
impl Bufferizable for _ {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let fmr = self.fmr(b);
        bufferize(b, *self, fmr)
    }

    fn access(self, ir: &Ir, operand: usize) -> Access {
        match operand {
            0 => Access::READ,
            _ if self.is::<WinogradOutputTransformOp>(ir) => Access::update(0),
            _ => Access::overwrite(0),
        }
    }
}

#[for_ops(..WinogradOps)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (op, fmr) = (*self, self.fmr(ir));
        Evaluator::at_run_time(Op::result(op, ir, 0), move |machine| transform(machine, op, fmr))
    }
}

/// Runs the loops that [`bufferize`] builds.
fn transform(machine: &mut Machine<'_>, op: Op, fmr: WinogradFmr) -> Result<Array, Trap> {
    let ir = machine.ir();
    let (input, mut output) =
        (machine.array(op.operand(ir, 0))?, machine.take_array(op.operand(ir, 1))?);
    let format = op.result(ir, 0).ty(ir).element_or_self(ir).as_float();
    let format = format.ok_or_else(|| Trap::unsupported("needs floats"))?;
    let step = usize::from(op.is::<WinogradInputTransformOp>(ir))
        + 2 * usize::from(op.is::<WinogradOutputTransformOp>(ir));
    let tiled = if step == 2 { input.shape() } else { output.shape() }.to_vec();
    const UNIT: Matrix = (&[&[1]], 1.0);
    let [left, right] = [0, 1].map(|dim| if tiled[dim] == 1 { UNIT } else { fmr.matrices()[step] });
    let [high, wide] = [0, 1].map(|dim| if tiled[dim] == 1 { 1 } else { fmr.sizes()[0] });
    if step < 2 {
        output.elements_mut().fill(Float::zero(format).into());
    }
    let [new, old] = [[left.0.len(), right.0.len()], [left.0[0].len(), right.0[0].len()]]
        .map(|it| it.map(|size| size as i64));
    machine.for_each_index(&[&new, &tiled[2..], &old].concat(), |_, point| {
        let [a, c, ref stays @ .., i, j] = *point else { return Ok(()) };
        let picture =
            |row, column| vec![stays[2], stays[0] * high + row, stays[1] * wide + column, stays[3]];
        let tiles = |row, column| [&[row, column], stays].concat();
        let (from, to) = match step {
            0 => (vec![stays[1], i, j, stays[0]], tiles(a, c)),
            1 => (picture(i, j), tiles(a, c)),
            _ => (tiles(i, j), picture(a, c)),
        };
        let entry = |(rows, divisor): Matrix, row: i64, column: i64| {
            Float::from_f64(format, f64::from(rows[row as usize][column as usize]) / divisor)
        };
        let both = output
            .get(&to)?
            .as_float()
            .zip(input.get(&from)?.as_float().filter(|it| it.format() == format));
        output.set(
            &to,
            both.map(|(sum, term)| sum + term * (entry(left, a, i) * entry(right, c, j))).into(),
        )
    })?;
    Ok(output)
}

fn constant(
    b: &mut Bufferizer<'_>,
    op: Op,
    (rows, divisor): Matrix,
    element: Type,
) -> Result<Value> {
    let ty = TensorType::new([rows.len() as i64, rows[0].len() as i64], element).intern(b);
    let numbers: Vec<Attribute> = rows
        .concat()
        .into_iter()
        .map(|it| Attribute::float(b, element, f64::from(it) / divisor))
        .collect();
    let elements = DenseElementsAttr::from_attrs(b, ty, &numbers)
        .map_err(|problem| op.error(b, problem))?
        .intern(b);
    b.constant(op, elements)
}

fn bufferize(b: &mut Bufferizer<'_>, op: Op, fmr: WinogradFmr) -> Result {
    let (input, output) = (op.operand(b, 0), op.operand(b, 1));
    let element = output.ty(b).element_or_self(b);
    ensure!(element.as_float().is_some(), op, b, "needs floats");
    let step = [WinogradFilterTransformOp::info(), WinogradInputTransformOp::info()]
        .iter()
        .take_while(|it| **it != op.info(b))
        .count();
    let tiled = shape_of(b, if step == 2 { input } else { output });
    let is_transformed = [tiled[0] != 1, tiled[1] != 1];
    let mut inputs = vec![input];
    for is_transformed in is_transformed {
        inputs.push(constant(
            b,
            op,
            if is_transformed { fmr.matrices()[step] } else { (&[&[1]], 1.0) },
            element,
        )?);
    }
    // The loops: the new place in a tile, then what stays, and last the old place in a tile.
    let loops = if step == 0 { 6 } else { 8 };
    let d = AffineExpr::dim;
    let [a, c, i, j] = [0, 1, loops - 2, loops - 1].map(d);
    let [high, wide] = is_transformed.map(|it| if it { fmr.sizes()[0] } else { 1 });
    let picture = |row: &AffineExpr, column: &AffineExpr| {
        vec![d(4), d(2) * high + row, d(3) * wide + column, d(5)]
    };
    let tiles = |row: &AffineExpr, column: &AffineExpr| {
        [row.clone(), column.clone()].into_iter().chain((2..loops - 2).map(d)).collect()
    };
    let (from, to): (Vec<AffineExpr>, Vec<AffineExpr>) = match step {
        0 => (vec![d(3), i.clone(), j.clone(), d(2)], tiles(&a, &c)),
        1 => (picture(&i, &j), tiles(&a, &c)),
        _ => (tiles(&i, &j), picture(&a, &c)),
    };
    if step < 2 {
        let zero = ConstantOp::float(b, element, 0.0);
        FillOp::of(b, zero, output);
    }
    let maps = [from, vec![a, i], vec![c, j], to].map(|results| AffineMap::new(loops, 0, results));
    let iterators =
        [vec![IteratorType::Parallel; loops as usize - 2], vec![IteratorType::Reduction; 2]]
            .concat();
    GenericOp::with_body(b, &inputs, &[output], &maps, &iterators, |b, it| {
        let weight = MulFOp::create(b, (it[1], it[2]));
        let term = MulFOp::create(b, (it[0], weight));
        vec![AddFOp::create(b, (it[3], term))]
    });
    b.replace_op(op, &[output]);
    Ok(())
}
