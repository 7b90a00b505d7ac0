//! Convolutions. Their names give the order of the dimensions: the batch N, the depth D, height H and
//! width W, the channels C of the input and F of the output, and groups G of those.

use super::examples::*;
use super::family::*;

#[op_group(
    dialect(Linalg),
    ops(
        Conv1DOp,
        Conv2DOp,
        Conv3DOp,
        Conv1DNcwFcwOp,
        Conv1DNwcWcfOp,
        Conv2DNchwFchwOp,
        Conv2DNchwFchwQOp,
        Conv2DNhwcFhwcOp,
        Conv2DNhwcFhwcQOp,
        Conv2DNhwcHwcfOp,
        Conv2DNhwcHwcfQOp,
        Conv2DNgchwFgchwOp,
        Conv2DNgchwGfchwOp,
        Conv2DNgchwGfchwQOp,
        Conv2DNhwgcGfhwcOp,
        Conv2DNhwgcGfhwcQOp,
        Conv3DNcdhwFcdhwOp,
        Conv3DNdhwcDhwcfOp,
        Conv3DNdhwcDhwcfQOp,
    )
)]
pub(crate) struct ConvolutionOps;

/// Adds the convolution of two arrays of rank 1, without channels, to its output.
#[op(class(Named, Ranks111), name = "conv_1d")]
pub struct Conv1DOp;
named_op!(Conv1DOp, "w kw: w+kw, kw -> w", multiply_add);

/// Adds the convolution of two arrays of rank 2, without channels, to its output.
#[op(class(Named, Ranks222), name = "conv_2d")]
pub struct Conv2DOp;
named_op!(Conv2DOp, "h w kh kw: h+kh w+kw, kh kw -> h w", multiply_add);

/// Adds the convolution of two arrays of rank 3, without channels, to its output.
#[op(class(Named, Ranks333), name = "conv_3d")]
pub struct Conv3DOp;
named_op!(Conv3DOp, "d h w kd kh kw: d+kd h+kh w+kw, kd kh kw -> d h w", multiply_add);

/// Adds the convolution of an NCW input with a filter in FCW order to its NFW output.
#[op(class(Windowed, Ranks333), name = "conv_1d_ncw_fcw")]
pub struct Conv1DNcwFcwOp;
named_op!(Conv1DNcwFcwOp, "n f w c kw: n c w+kw, f c kw -> n f w", multiply_add);

/// Adds the convolution of an NWC input with a filter in WCF order to its NWF output.
#[op(class(Windowed, Ranks333), name = "conv_1d_nwc_wcf")]
pub struct Conv1DNwcWcfOp;
named_op!(Conv1DNwcWcfOp, "n w f kw c: n w+kw c, kw c f -> n w f", multiply_add);

/// Adds the convolution of an NCHW input with a filter in FCHW order to its NFHW output.
#[op(class(Windowed, Ranks444), name = "conv_2d_nchw_fchw")]
pub struct Conv2DNchwFchwOp;
named_op!(Conv2DNchwFchwOp, "n f h w c kh kw: n c h+kh w+kw, f c kh kw -> n f h w", multiply_add);

/// As `linalg.conv_2d_nchw_fchw`, after taking a zero point from each input.
#[op(class(Windowed, Quantized444), name = "conv_2d_nchw_fchw_q")]
pub struct Conv2DNchwFchwQOp;
named_op!(Conv2DNchwFchwQOp, "n f h w c kh kw: n c h+kh w+kw, f c kh kw, , -> n f h w", quantized);

/// Adds the convolution of an NHWC input with a filter in FHWC order to its NHWF output.
#[op(class(Windowed, Ranks444), name = "conv_2d_nhwc_fhwc")]
pub struct Conv2DNhwcFhwcOp;
named_op!(Conv2DNhwcFhwcOp, "n h w f kh kw c: n h+kh w+kw c, f kh kw c -> n h w f", multiply_add);

/// As `linalg.conv_2d_nhwc_fhwc`, after taking a zero point from each input.
#[op(class(Windowed, Quantized444), name = "conv_2d_nhwc_fhwc_q")]
pub struct Conv2DNhwcFhwcQOp;
named_op!(Conv2DNhwcFhwcQOp, "n h w f kh kw c: n h+kh w+kw c, f kh kw c, , -> n h w f", quantized);

/// Adds the convolution of an NHWC input with a filter in HWCF order to its NHWF output.
#[op(class(Windowed, Ranks444), name = "conv_2d_nhwc_hwcf")]
pub struct Conv2DNhwcHwcfOp;
named_op!(Conv2DNhwcHwcfOp, "n h w f kh kw c: n h+kh w+kw c, kh kw c f -> n h w f", multiply_add);

/// As `linalg.conv_2d_nhwc_hwcf`, after taking a zero point from each input.
#[op(class(Windowed, Quantized444), name = "conv_2d_nhwc_hwcf_q")]
pub struct Conv2DNhwcHwcfQOp;
named_op!(Conv2DNhwcHwcfQOp, "n h w f kh kw c: n h+kh w+kw c, kh kw c f, , -> n h w f", quantized);

/// A convolution for each group: NGCHW input, FGCHW filter, NGFHW output.
#[op(class(Windowed, Ranks555), name = "conv_2d_ngchw_fgchw")]
pub struct Conv2DNgchwFgchwOp;
named_op!(
    Conv2DNgchwFgchwOp,
    "n g f h w c kh kw: n g c h+kh w+kw, f g c kh kw -> n g f h w",
    multiply_add
);

/// A convolution for each group: NGCHW input, GFCHW filter, NGFHW output.
#[op(class(Windowed, Ranks555), name = "conv_2d_ngchw_gfchw")]
pub struct Conv2DNgchwGfchwOp;
named_op!(
    Conv2DNgchwGfchwOp,
    "n g f h w c kh kw: n g c h+kh w+kw, g f c kh kw -> n g f h w",
    multiply_add
);

/// As `linalg.conv_2d_ngchw_gfchw`, after taking a zero point from each input.
#[op(class(Windowed, Quantized555), name = "conv_2d_ngchw_gfchw_q")]
pub struct Conv2DNgchwGfchwQOp;
named_op!(
    Conv2DNgchwGfchwQOp,
    "n g f h w c kh kw: n g c h+kh w+kw, g f c kh kw, , -> n g f h w",
    quantized
);

/// A convolution for each group: NHWGC input, GFHWC filter, NHWGF output.
#[op(class(Windowed, Ranks555), name = "conv_2d_nhwgc_gfhwc")]
pub struct Conv2DNhwgcGfhwcOp;
named_op!(
    Conv2DNhwgcGfhwcOp,
    "n h w g f kh kw c: n h+kh w+kw g c, g f kh kw c -> n h w g f",
    multiply_add
);

/// As `linalg.conv_2d_nhwgc_gfhwc`, after taking a zero point from each input.
#[op(class(Windowed, Quantized555), name = "conv_2d_nhwgc_gfhwc_q")]
pub struct Conv2DNhwgcGfhwcQOp;
named_op!(
    Conv2DNhwgcGfhwcQOp,
    "n h w g f kh kw c: n h+kh w+kw g c, g f kh kw c, , -> n h w g f",
    quantized
);

/// Adds the convolution of an NCDHW input with a filter in FCDHW order to its NFDHW output.
#[op(class(Windowed, Ranks555), name = "conv_3d_ncdhw_fcdhw")]
pub struct Conv3DNcdhwFcdhwOp;
named_op!(
    Conv3DNcdhwFcdhwOp,
    "n f d h w c kd kh kw: n c d+kd h+kh w+kw, f c kd kh kw -> n f d h w",
    multiply_add
);

/// Adds the convolution of an NDHWC input with a filter in DHWCF order to its NDHWF output.
#[op(class(Windowed, Ranks555), name = "conv_3d_ndhwc_dhwcf")]
pub struct Conv3DNdhwcDhwcfOp;
named_op!(
    Conv3DNdhwcDhwcfOp,
    "n d h w f kd kh kw c: n d+kd h+kh w+kw c, kd kh kw c f -> n d h w f",
    multiply_add
);

/// As `linalg.conv_3d_ndhwc_dhwcf`, after taking a zero point from each input.
#[op(class(Windowed, Quantized555), name = "conv_3d_ndhwc_dhwcf_q")]
pub struct Conv3DNdhwcDhwcfQOp;
named_op!(
    Conv3DNdhwcDhwcfQOp,
    "n d h w f kd kh kw c: n d+kd h+kh w+kw c, kd kh kw c f, , -> n d h w f",
    quantized
);
