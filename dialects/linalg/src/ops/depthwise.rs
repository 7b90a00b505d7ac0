//! Convolutions that keep their channels apart. The letters are those of the other convolutions.

use super::examples::*;
use super::family::*;

#[op_group(
    dialect(Linalg),
    ops(
        DepthwiseConv1DNcwCwOp,
        DepthwiseConv1DNwcWcOp,
        DepthwiseConv1DNwcWcmOp,
        DepthwiseConv2DNchwChwOp,
        DepthwiseConv2DNhwcHwcOp,
        DepthwiseConv2DNhwcHwcQOp,
        DepthwiseConv2DNhwcHwcmOp,
        DepthwiseConv2DNhwcHwcmQOp,
        DepthwiseConv3DNcdhwCdhwOp,
        DepthwiseConv3DNdhwcDhwcOp,
        DepthwiseConv3DNdhwcDhwcmOp,
    )
)]
pub(crate) struct DepthwiseOps;

/// Convolves each channel by itself: NCW input, CW filter, NCW output.
#[op(class(Windowed, Ranks323), name = "depthwise_conv_1d_ncw_cw")]
pub struct DepthwiseConv1DNcwCwOp;
named_op!(DepthwiseConv1DNcwCwOp, "n w c kw: n c w+kw, c kw -> n c w", multiply_add);

/// Convolves each channel by itself: NWC input, WC filter, NWC output.
#[op(class(Windowed, Ranks323), name = "depthwise_conv_1d_nwc_wc")]
pub struct DepthwiseConv1DNwcWcOp;
named_op!(DepthwiseConv1DNwcWcOp, "n w c kw: n w+kw c, kw c -> n w c", multiply_add);

/// Convolves each channel with M filters: NWC input, WCM filter, NWCM output.
#[op(class(Windowed, Ranks334), name = "depthwise_conv_1d_nwc_wcm")]
pub struct DepthwiseConv1DNwcWcmOp;
named_op!(DepthwiseConv1DNwcWcmOp, "n w c m kw: n w+kw c, kw c m -> n w c m", multiply_add);

/// Convolves each channel by itself: NCHW input, CHW filter, NCHW output.
#[op(class(Windowed, Ranks434), name = "depthwise_conv_2d_nchw_chw")]
pub struct DepthwiseConv2DNchwChwOp;
named_op!(
    DepthwiseConv2DNchwChwOp,
    "n h w c kh kw: n c h+kh w+kw, c kh kw -> n c h w",
    multiply_add
);

/// Convolves each channel by itself: NHWC input, HWC filter, NHWC output.
#[op(class(Windowed, Ranks434), name = "depthwise_conv_2d_nhwc_hwc")]
pub struct DepthwiseConv2DNhwcHwcOp;
named_op!(
    DepthwiseConv2DNhwcHwcOp,
    "n h w c kh kw: n h+kh w+kw c, kh kw c -> n h w c",
    multiply_add
);

/// As `linalg.depthwise_conv_2d_nhwc_hwc`, after taking a zero point from each input.
#[op(class(Windowed, Quantized434), name = "depthwise_conv_2d_nhwc_hwc_q")]
pub struct DepthwiseConv2DNhwcHwcQOp;
named_op!(
    DepthwiseConv2DNhwcHwcQOp,
    "n h w c kh kw: n h+kh w+kw c, kh kw c, , -> n h w c",
    quantized
);

/// Convolves each channel with M filters: NHWC input, HWCM filter, NHWCM output.
#[op(class(Windowed, Ranks445), name = "depthwise_conv_2d_nhwc_hwcm")]
pub struct DepthwiseConv2DNhwcHwcmOp;
named_op!(
    DepthwiseConv2DNhwcHwcmOp,
    "n h w c m kh kw: n h+kh w+kw c, kh kw c m -> n h w c m",
    multiply_add
);

/// As `linalg.depthwise_conv_2d_nhwc_hwcm`, after taking a zero point from each input.
#[op(class(Windowed, Quantized445), name = "depthwise_conv_2d_nhwc_hwcm_q")]
pub struct DepthwiseConv2DNhwcHwcmQOp;
named_op!(
    DepthwiseConv2DNhwcHwcmQOp,
    "n h w c m kh kw: n h+kh w+kw c, kh kw c m, , -> n h w c m",
    quantized
);

/// Convolves each channel by itself: NCDHW input, CDHW filter, NCDHW output.
#[op(class(Windowed, Ranks545), name = "depthwise_conv_3d_ncdhw_cdhw")]
pub struct DepthwiseConv3DNcdhwCdhwOp;
named_op!(
    DepthwiseConv3DNcdhwCdhwOp,
    "n d h w kd kh kw c: n c d+kd h+kh w+kw, c kd kh kw -> n c d h w",
    multiply_add
);

/// Convolves each channel by itself: NDHWC input, DHWC filter, NDHWC output.
#[op(class(Windowed, Ranks545), name = "depthwise_conv_3d_ndhwc_dhwc")]
pub struct DepthwiseConv3DNdhwcDhwcOp;
named_op!(
    DepthwiseConv3DNdhwcDhwcOp,
    "n d h w kd kh kw c: n d+kd h+kh w+kw c, kd kh kw c -> n d h w c",
    multiply_add
);

/// Convolves each channel with M filters: NDHWC input, DHWCM filter, NDHWCM output.
#[op(class(Windowed, Ranks556), name = "depthwise_conv_3d_ndhwc_dhwcm")]
pub struct DepthwiseConv3DNdhwcDhwcmOp;
named_op!(
    DepthwiseConv3DNdhwcDhwcmOp,
    "n d h w m kd kh kw c: n d+kd h+kh w+kw c, kd kh kw c m -> n d h w c m",
    multiply_add
);
