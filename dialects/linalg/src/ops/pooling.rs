//! Pooling. Each op combines its output with the elements of a sliding window.

use super::examples::*;
use super::family::*;

#[op_group(
    dialect(Linalg),
    ops(
        PoolingNchwMaxOp,
        PoolingNchwSumOp,
        PoolingNcwMaxOp,
        PoolingNcwSumOp,
        PoolingNdhwcMaxOp,
        PoolingNdhwcMinOp,
        PoolingNdhwcSumOp,
        PoolingNhwcMaxOp,
        PoolingNhwcMaxUnsignedOp,
        PoolingNhwcMinOp,
        PoolingNhwcMinUnsignedOp,
        PoolingNhwcSumOp,
        PoolingNwcMaxOp,
        PoolingNwcMaxUnsignedOp,
        PoolingNwcMinOp,
        PoolingNwcMinUnsignedOp,
        PoolingNwcSumOp,
    )
)]
pub(crate) struct PoolingOps;

fn pool(payload: &mut Payload<'_, '_>, combine: Kind) -> Built {
    let [element, _, so_far] = payload.elements()?;
    let is_unsigned = matches!(combine, Kind::MaxUnsigned | Kind::MinUnsigned);
    let how = if is_unsigned { TypeFn::CastUnsigned } else { TypeFn::CastSigned };
    let ty = so_far.ty(payload);
    let element = payload.cast_with(how, element, ty)?;
    payload.apply(combine, &[so_far, element])
}

fn sum(payload: &mut Payload<'_, '_>) -> Built {
    pool(payload, Kind::Add)
}

fn max(payload: &mut Payload<'_, '_>) -> Built {
    pool(payload, Kind::MaxSigned)
}

fn min(payload: &mut Payload<'_, '_>) -> Built {
    pool(payload, Kind::MinSigned)
}

fn max_unsigned(payload: &mut Payload<'_, '_>) -> Built {
    pool(payload, Kind::MaxUnsigned)
}

fn min_unsigned(payload: &mut Payload<'_, '_>) -> Built {
    pool(payload, Kind::MinUnsigned)
}

/// The greatest element of each window of an NCHW input. The second input gives only its size.
#[op(class(Windowed, Ranks424), name = "pooling_nchw_max")]
pub struct PoolingNchwMaxOp;
named_op!(PoolingNchwMaxOp, "n c h w kh kw: n c h+kh w+kw, kh kw -> n c h w", max);

/// The sum of each window of an NCHW input. The second input gives only its size.
#[op(class(Windowed, Ranks424), name = "pooling_nchw_sum")]
pub struct PoolingNchwSumOp;
named_op!(PoolingNchwSumOp, "n c h w kh kw: n c h+kh w+kw, kh kw -> n c h w", sum);

/// The greatest element of each window of an NCW input. The second input gives only its size.
#[op(class(Windowed, Ranks313), name = "pooling_ncw_max")]
pub struct PoolingNcwMaxOp;
named_op!(PoolingNcwMaxOp, "n c w kw: n c w+kw, kw -> n c w", max);

/// The sum of each window of an NCW input. The second input gives only its size.
#[op(class(Windowed, Ranks313), name = "pooling_ncw_sum")]
pub struct PoolingNcwSumOp;
named_op!(PoolingNcwSumOp, "n c w kw: n c w+kw, kw -> n c w", sum);

/// The greatest element of each window of an NDHWC input. The second input gives only its size.
#[op(class(Windowed, Ranks535), name = "pooling_ndhwc_max")]
pub struct PoolingNdhwcMaxOp;
named_op!(PoolingNdhwcMaxOp, "n d h w c kd kh kw: n d+kd h+kh w+kw c, kd kh kw -> n d h w c", max);

/// The least element of each window of an NDHWC input. The second input gives only its size.
#[op(class(Windowed, Ranks535), name = "pooling_ndhwc_min")]
pub struct PoolingNdhwcMinOp;
named_op!(PoolingNdhwcMinOp, "n d h w c kd kh kw: n d+kd h+kh w+kw c, kd kh kw -> n d h w c", min);

/// The sum of each window of an NDHWC input. The second input gives only its size.
#[op(class(Windowed, Ranks535), name = "pooling_ndhwc_sum")]
pub struct PoolingNdhwcSumOp;
named_op!(PoolingNdhwcSumOp, "n d h w c kd kh kw: n d+kd h+kh w+kw c, kd kh kw -> n d h w c", sum);

/// The greatest element of each window of an NHWC input. The second input gives only its size.
#[op(class(Windowed, Ranks424), name = "pooling_nhwc_max")]
pub struct PoolingNhwcMaxOp;
named_op!(PoolingNhwcMaxOp, "n h w c kh kw: n h+kh w+kw c, kh kw -> n h w c", max);

/// The greatest unsigned element of each window of an NHWC input. The second input gives only its size.
#[op(class(Windowed, Unsigned424), name = "pooling_nhwc_max_unsigned")]
pub struct PoolingNhwcMaxUnsignedOp;
named_op!(PoolingNhwcMaxUnsignedOp, "n h w c kh kw: n h+kh w+kw c, kh kw -> n h w c", max_unsigned);

/// The least element of each window of an NHWC input. The second input gives only its size.
#[op(class(Windowed, Ranks424), name = "pooling_nhwc_min")]
pub struct PoolingNhwcMinOp;
named_op!(PoolingNhwcMinOp, "n h w c kh kw: n h+kh w+kw c, kh kw -> n h w c", min);

/// The least unsigned element of each window of an NHWC input. The second input gives only its size.
#[op(class(Windowed, Unsigned424), name = "pooling_nhwc_min_unsigned")]
pub struct PoolingNhwcMinUnsignedOp;
named_op!(PoolingNhwcMinUnsignedOp, "n h w c kh kw: n h+kh w+kw c, kh kw -> n h w c", min_unsigned);

/// The sum of each window of an NHWC input. The second input gives only its size.
#[op(class(Windowed, Ranks424), name = "pooling_nhwc_sum")]
pub struct PoolingNhwcSumOp;
named_op!(PoolingNhwcSumOp, "n h w c kh kw: n h+kh w+kw c, kh kw -> n h w c", sum);

/// The greatest element of each window of an NWC input. The second input gives only its size.
#[op(class(Windowed, Ranks313), name = "pooling_nwc_max")]
pub struct PoolingNwcMaxOp;
named_op!(PoolingNwcMaxOp, "n w c kw: n w+kw c, kw -> n w c", max);

/// The greatest unsigned element of each window of an NWC input. The second input gives only its size.
#[op(class(Windowed, Unsigned313), name = "pooling_nwc_max_unsigned")]
pub struct PoolingNwcMaxUnsignedOp;
named_op!(PoolingNwcMaxUnsignedOp, "n w c kw: n w+kw c, kw -> n w c", max_unsigned);

/// The least element of each window of an NWC input. The second input gives only its size.
#[op(class(Windowed, Ranks313), name = "pooling_nwc_min")]
pub struct PoolingNwcMinOp;
named_op!(PoolingNwcMinOp, "n w c kw: n w+kw c, kw -> n w c", min);

/// The least unsigned element of each window of an NWC input. The second input gives only its size.
#[op(class(Windowed, Unsigned313), name = "pooling_nwc_min_unsigned")]
pub struct PoolingNwcMinUnsignedOp;
named_op!(PoolingNwcMinUnsignedOp, "n w c kw: n w+kw c, kw -> n w c", min_unsigned);

/// The sum of each window of an NWC input. The second input gives only its size.
#[op(class(Windowed, Ranks313), name = "pooling_nwc_sum")]
pub struct PoolingNwcSumOp;
named_op!(PoolingNwcSumOp, "n w c kw: n w+kw c, kw -> n w c", sum);
