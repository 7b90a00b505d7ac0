use xrcf_core::num::Int;

use crate::support::Random;

#[test]
fn small_widths_agree_with_exact_arithmetic_on_every_pair() {
    for width in 1..=5_u32 {
        let (half, full) = (1_i64 << (width - 1), 1_i64 << width);
        let signed = |value: i64| (-half..half).contains(&value).then(|| Int::new(width, value));
        let unsigned = |value: i64| (0..full).contains(&value).then(|| Int::new(width, value));
        for (sa, sb) in (-half..half).flat_map(|a| (-half..half).map(move |b| (a, b))) {
            let (a, b) = (&Int::new(width, sa), &Int::new(width, sb));
            let (ua, ub) = (sa.rem_euclid(full), sb.rem_euclid(full));
            let ratio = |a: i64, b: i64, round: fn(f64) -> f64| {
                (b != 0).then(|| round(a as f64 / b as f64) as i64)
            };
            assert_eq!(a.checked_sadd(b), signed(sa + sb));
            assert_eq!(a.checked_uadd(b), unsigned(ua + ub));
            assert_eq!(a.checked_ssub(b), signed(sa - sb));
            assert_eq!(a.checked_usub(b), unsigned(ua - ub));
            assert_eq!(a.checked_smul(b), signed(sa * sb));
            assert_eq!(a.checked_umul(b), unsigned(ua * ub));
            assert_eq!(a.sdiv(b), ratio(sa, sb, f64::trunc).and_then(signed));
            assert_eq!(a.floor_sdiv(b), ratio(sa, sb, f64::floor).and_then(signed));
            assert_eq!(a.ceil_sdiv(b), ratio(sa, sb, f64::ceil).and_then(signed));
            assert_eq!(a.udiv(b), ratio(ua, ub, f64::floor).and_then(unsigned));
            assert_eq!(a.ceil_udiv(b), ratio(ua, ub, f64::ceil).and_then(unsigned));
            assert_eq!(a.srem(b), sa.checked_rem(sb).and_then(signed));
            assert_eq!(a.urem(b), ua.checked_rem(ub).and_then(unsigned));
            assert_eq!(a.smul_high(b), Int::new(width, (sa * sb) >> width));
            assert_eq!(a.umul_high(b), Int::new(width, (ua * ub) >> width));
            assert_eq!(a.wrapping_pow(b), Int::new(width, ua.wrapping_pow(ub as u32)));
            assert_eq!((a.scmp(b), a.ucmp(b)), (sa.cmp(&sb), ua.cmp(&ub)));
            assert_eq!((a.is_signed_min(), a.is_signed_max()), (sa == -half, sa == half - 1));
            if let Some(amount) = b.shift_amount() {
                assert_eq!(a.checked_sshl(amount), signed(sa << amount));
                assert_eq!(a.checked_ushl(amount), unsigned(ua << amount));
            }
        }
    }
}

macro_rules! agrees_with_primitives {
    ($name:ident, $signed:ty, $unsigned:ty) => {
        #[test]
        fn $name() {
            let mut random = Random::new(1);
            for _ in 0..3000 {
                let (ua, ub) = (random.bits() as $unsigned, random.bits() as $unsigned);
                let (sa, sb) = (ua as $signed, ub as $signed);
                let (a, b) = (&Int::from(ua), &Int::from(sb));
                let amount = random.below(a.width().into()) as u32;
                assert_eq!(a.wrapping_mul(b), sa.wrapping_mul(sb).into());
                assert_eq!(a.checked_sadd(b), sa.checked_add(sb).map(Int::from));
                assert_eq!(a.checked_usub(b), ua.checked_sub(ub).map(Int::from));
                assert_eq!(a.checked_umul(b), ua.checked_mul(ub).map(Int::from));
                assert_eq!(a.sdiv(b), sa.checked_div(sb).map(Int::from));
                assert_eq!(a.urem(b), ua.checked_rem(ub).map(Int::from));
                assert_eq!(a & b ^ !a | b, (ua & ub ^ !ua | ub).into());
                assert_eq!(a.shl(amount), (ua << amount).into());
                assert_eq!(a.lshr(amount), (ua >> amount).into());
                assert_eq!(a.ashr(amount), (sa >> amount).into());
                assert_eq!(a.count_ones(), ua.count_ones());
                assert_eq!(a.leading_zeros(), ua.leading_zeros());
                assert_eq!(a.trailing_zeros(), ua.trailing_zeros());
                assert_eq!(a.zext(200).to_string(), ua.to_string());
                assert_eq!(a.sext(200).to_string(), sa.to_string());
                assert_eq!(
                    Int::from_literal(ua.to_string(), false, a.width(), false).as_ref(),
                    Some(a)
                );
                let mut bytes = Vec::new();
                a.write_le_bytes(&mut bytes);
                assert_eq!(bytes, ua.to_le_bytes());
                assert_eq!(&Int::from_le_bytes(a.width(), &bytes), a);
            }
        }
    };
}

agrees_with_primitives!(i64_agrees_with_the_primitives, i64, u64);
agrees_with_primitives!(i128_agrees_with_the_primitives, i128, u128);

#[test]
fn a_literal_has_to_fit_its_type() {
    let read = |text, negative, signed| Int::from_literal(text, negative, 8, signed)?.to_i64();
    assert_eq!(read("255", false, false), Some(-1));
    assert_eq!(read("0x80", true, false), Some(-128));
    assert_eq!(read("256", false, false), None);
    assert_eq!(read("128", false, true), None);
    assert_eq!(read("129", true, false), None);
    assert_eq!(read("1_0", false, false), None);
    assert_eq!(read("0x", false, false), None);
}

#[test]
fn i0_holds_only_zero() {
    let zero = Int::new(0, 5);
    assert!(zero.is_zero() && zero.is_all_ones());
    assert_eq!(zero.wrapping_add(Int::signed_min(0)), zero);
    assert_eq!(zero.udiv(&zero), None);
    assert_eq!(Int::from_literal("1", false, 0, false), None);
}

#[test]
fn small_values_of_the_widest_type_stay_inline() {
    let minus_one = Int::from_literal("1", true, 16_777_215, false).unwrap();
    assert_eq!(minus_one.wrapping_mul(&minus_one).to_i64(), Some(1));
    assert_eq!(minus_one.count_ones(), 16_777_215);
    assert_eq!(size_of::<Int>(), 16);
}
