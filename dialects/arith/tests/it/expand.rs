//! The pass `arith-expand`. That each expansion is right is shown in `soundness`.

use insta::assert_snapshot;
use xrcf_core::num::RoundingMode::NearestEven;
use xrcf_core::prelude::*;

use crate::support::after;

const ALL: &str = "arith-expand{include-bf16 include-f4e2m1 include-f8e8m0}";

#[test]
fn small_float_casts_are_expanded_only_on_request() {
    for (option, small) in [("bf16", "bf16"), ("f4e2m1", "f4E2M1FN"), ("f8e8m0", "f8E8M0FNU")] {
        let (narrow, wide) = (format!("vector<2x{small}>"), "vector<2xf32>");
        let body = format!(
            "%n = arith.truncf %x : {wide} to {narrow} %r = arith.extf %n : {narrow} to {wide}"
        );
        let casts = |pass: &str| {
            let text = after(pass, &format!("%x: {wide}"), wide, &body);
            text.matches("truncf").chain(text.matches("extf")).count()
        };
        assert_eq!(casts("arith-expand"), 2);
        assert_eq!(casts(&format!("arith-expand{{include-{option}}}")), 0);
    }
}

#[test]
fn a_scale_is_cut_down_to_its_exponent() {
    let body = "%r = arith.scaling_extf %x, %s : f4E2M1FN, f16 to f32";
    assert_snapshot!(after("arith-expand", "%x: f4E2M1FN, %s: f16", "f32", body), @"%0 = truncf %arg1 toward_zero : f16 to f8E8M0FNU; %1 = extf %arg0 : f4E2M1FN to f32; %2 = extf %0 : f8E8M0FNU to f32; %3 = mulf %1, %2 : f32");
    let expanded = after(ALL, "%x: f4E2M1FN, %s: f16", "f32", body);
    assert_eq!(expanded.matches("extf").count(), 1, "only that from f16 is left: {expanded}");
}

/// The evaluator of `soundness` stops at `f64`.
#[test]
fn the_widest_floats_are_rounded_once() {
    for from in [FloatFormat::F80, FloatFormat::F128] {
        for to in [FloatFormat::F4E2M1FN, FloatFormat::F8E8M0FNU] {
            for tie in [0.25, 0.75, 1.25, 1.5, 5.0, -3.5, 1e300] {
                for step in [-1, 0, 1] {
                    let mut value = Float::from_f64(from, tie);
                    let nudge = Float::from_f64(from, tie * f64::from(step) * 2_f64.powi(-60));
                    value = value + nudge;
                    let body = format!(
                        "%x = arith.constant 0x{:X} : {from} %n = arith.truncf %x : {from} to {to}
                         %r = arith.bitcast %n : {to} to i{}",
                        value.to_bits(),
                        to.bit_width()
                    );
                    let ty = format!("i{}", to.bit_width());
                    let folded = after(&format!("{ALL},canonicalize"), "", &ty, &body);
                    let wanted =
                        value.convert(to, NearestEven).value.to_int_bits().to_i64().unwrap();
                    assert_eq!(
                        folded,
                        format!("%c{wanted}_{ty} = constant {wanted} : {ty}"),
                        "{body}"
                    );
                }
            }
        }
    }
}

#[test]
fn what_cannot_be_expanded_is_explained() {
    let ty = "tensor<?xi8>";
    let body = format!("%r = arith.ceildivsi %x, %x : {ty}");
    assert_snapshot!(after(ALL, &format!("%x: {ty}"), ty, &body), @"failed to legalize operation 'arith.ceildivsi': needs constants, which cannot have a dynamic shape");
    let body = "%r = arith.truncf %x upward : f32 to f4E2M1FN";
    assert_snapshot!(after(ALL, "%x: f32", "f4E2M1FN", body), @"failed to legalize operation 'arith.truncf': can round to this type only with `to_nearest_even`");
    let body = "%r = arith.scaling_extf %x, %x : f8E5M2, f8E5M2 to f32";
    assert_snapshot!(after(ALL, "%x: f8E5M2", "f32", body), @"failed to legalize operation 'arith.scaling_extf': needs a scale of the same shape, either of `f8E8M0FNU` or of more than 8 bits, and a wider type of more than 8 bits");
}
