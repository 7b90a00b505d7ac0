use rustc_apfloat::{Float as Oracle, FloatConvert, Round, Status, StatusAnd, ieee};
use xrcf_core::num::FloatFormat::{self, *};
use xrcf_core::num::{Float, Int, Rounded, RoundingMode};

use crate::support::{Random, reprinted_by_mlir};

const MODES: [(RoundingMode, Round); 5] = [
    (RoundingMode::NearestEven, Round::NearestTiesToEven),
    (RoundingMode::NearestAway, Round::NearestTiesToAway),
    (RoundingMode::TowardZero, Round::TowardZero),
    (RoundingMode::Upward, Round::TowardPositive),
    (RoundingMode::Downward, Round::TowardNegative),
];

/// Every number of a narrow format; of a wide one, bit patterns and short decimals.
fn samples(format: FloatFormat, count: usize) -> Vec<Float> {
    if format.bit_width() <= 8 {
        return (0..1 << format.bit_width()).map(|bits| Float::from_bits(format, bits)).collect();
    }
    let mut random = Random::new(format as u64);
    let sample = |index| {
        if index % 2 == 1 {
            let text = format!("{}.{}e-{}", random.below(2000), random.below(100), random.below(9));
            return Float::parse(format, &text).unwrap();
        }
        let bits = random.bits() >> (128 - format.bit_width());
        let leading_bit = u128::from(bits >> 64 & 0x7FFF != 0) << 63;
        Float::from_bits(format, if format == F80 { bits & !(1 << 63) | leading_bit } else { bits })
    };
    (0..count).map(sample).collect()
}

#[track_caller]
fn assert_same<T: Oracle>(ours: Rounded, theirs: StatusAnd<T>, case: impl std::fmt::Debug) {
    if theirs.value.is_nan() {
        return assert!(ours.value.is_nan(), "{case:?}");
    }
    assert_eq!(ours.value.to_bits(), theirs.value.to_bits(), "{case:?}");
    assert_eq!(ours.exact, !theirs.status.contains(Status::INEXACT), "{case:?}");
}

fn agrees_with_apfloat<T: Oracle + FloatConvert<ieee::Half>>(format: FloatFormat) {
    let values = samples(format, 200);
    let mut random = Random::new(7);
    let theirs = |value: Float| T::from_bits(value.to_bits());
    // Without infinities, the oracle overflows on the wrong side when rounding up or down.
    let modes = if format.has_infinity() { &MODES[..] } else { &MODES[..3] };
    for &(mode, round) in modes.iter().cycle().take(1000) {
        let [a, b, c] = [(); 3].map(|()| values[random.below(values.len() as u64) as usize]);
        let ([x, y, z], case) = ([a, b, c].map(theirs), (a, b, c, mode));
        assert_same(a.add_rounded(b, mode), x.add_r(y, round), case);
        assert_same(a.sub_rounded(b, mode), x.sub_r(y, round), case);
        assert_same(a.mul_rounded(b, mode), x.mul_r(y, round), case);
        assert_same(a.div_rounded(b, mode), x.div_r(y, round), case);
        assert_same(a.mul_add(b, c, mode), x.mul_add_r(y, z, round), case);
        assert_same(a.convert(F16, mode), x.convert_r(round, &mut false), case);
        assert_eq!(a.compare(b), x.partial_cmp(&y), "{case:?}");
        let whole = x.to_i128_r(40, round, &mut false);
        let in_range = (!whole.status.contains(Status::INVALID_OP)).then_some(whole.value);
        assert_eq!(a.to_signed(40, mode).and_then(|int| int.value.to_i128()), in_range, "{case:?}");
        let int = random.bits() as i128 >> random.below(128);
        assert_same(
            Float::from_signed(format, &Int::from(int), mode),
            T::from_i128_r(int, round),
            int,
        );
    }
}

#[test]
fn arithmetic_agrees_with_llvm_in_every_rounding_mode() {
    agrees_with_apfloat::<ieee::Half>(F16);
    agrees_with_apfloat::<ieee::BFloat>(BF16);
    agrees_with_apfloat::<ieee::Single>(F32);
    agrees_with_apfloat::<ieee::Double>(F64);
    agrees_with_apfloat::<ieee::X87DoubleExtended>(F80);
    agrees_with_apfloat::<ieee::Quad>(F128);
    agrees_with_apfloat::<ieee::Float8E5M2>(F8E5M2);
    agrees_with_apfloat::<ieee::Float8E4M3FN>(F8E4M3FN);
}

#[test]
fn remainders_roots_and_whole_numbers_agree_with_the_host() {
    let agree = |ours: Float, host: f64| ours == host.into() || ours.is_nan() && host.is_nan();
    for pair in samples(F64, 2000).windows(2) {
        let (a, x) = (pair[0], pair[0].to_f64());
        assert!(agree(a % pair[1], x % pair[1].to_f64()), "{pair:?}");
        assert!(agree(a.sqrt(RoundingMode::NearestEven).value, x.sqrt()), "{a:?}");
        assert!(agree(a.round_to_integral(RoundingMode::Downward), x.floor()), "{a:?}");
        assert!(agree(a.round_to_integral(RoundingMode::NearestAway), x.round()), "{a:?}");
    }
}

#[test]
fn every_printed_number_reads_back() {
    for value in FloatFormat::ALL.iter().copied().flat_map(|format| samples(format, 100)) {
        let text = value.to_string();
        let read = match text.strip_prefix("0x") {
            Some(hex) => {
                Some(Float::from_bits(value.format(), u128::from_str_radix(hex, 16).unwrap()))
            }
            None => Float::parse(value.format(), &text),
        };
        assert_eq!(read.map(Float::to_bits), Some(value.to_bits()), "{value:?}");
    }
}

#[test]
fn literals_are_rounded_once() {
    let read = |format, text| Float::parse(format, text).unwrap().to_string();
    assert_eq!(read(F16, "1.00048828125000000000001"), "1.000980e+00");
    assert_eq!(read(F16, "1.00048828125"), "1.000000e+00");
    assert_eq!(read(F128, "0.1"), "1.000000e-01");
    assert_eq!(read(F128, "1.0e99999999999999999999"), "0x7FFF0000000000000000000000000000");
    assert_eq!(read(F80, "-1.0e-99999999999999999999"), "-0.000000e+00");
    assert_eq!(Float::parse(F32, "inf"), None);
}

#[test]
fn narrow_formats_replace_what_they_lack() {
    assert!(Float::from_f64(F8E4M3FN, 1000.0).is_nan());
    assert_eq!(Float::from_f64(F4E2M1FN, -1000.0).to_f64(), -6.0);
    assert_eq!(Float::from_f64(F8E4M3FNUZ, -0.0), Float::zero(F8E4M3FNUZ));
    assert_eq!(Float::from_f64(F8E8M0FNU, 3.0).to_f64(), 4.0);
    assert!(!Float::from(f32::INFINITY).convert(F8E4M3FN, RoundingMode::NearestEven).exact);
}

#[test]
fn minimum_orders_zeros_and_min_num_passes_over_nan() {
    let [zero, minus_zero, nan] = [0.0, -0.0, f64::NAN].map(Float::from);
    assert_eq!((zero.minimum(minus_zero), minus_zero.maximum(zero)), (minus_zero, zero));
    assert!(zero.minimum(nan).is_nan());
    assert_eq!((nan.min_num(zero), zero.max_num(nan)), (zero, zero));
}

#[test]
#[ignore = "needs LLVM"]
fn digits_are_those_of_mlir() {
    let values: Vec<_> =
        FloatFormat::ALL.iter().copied().flat_map(|format| samples(format, 1000)).collect();
    let encoded: Vec<_> =
        values.iter().map(|value| format!("{:#X} : {}", value.to_bits(), value.format())).collect();
    for (value, theirs) in values.iter().zip(reprinted_by_mlir(&encoded)) {
        assert_eq!(format!("{value:?}"), theirs);
    }
}
