//! The types, constants and inputs that are tried.

use xrcf_core::num::FloatFormat::{BF16, F4E2M1FN, F8E5M2, F8E8M0FNU, F16, F64};
use xrcf_core::prelude::*;
use xrcf_core::types::{DYNAMIC, TensorType, VectorType};

use super::evaluate::{Outcome, mask, width};
use super::floats::{Format, Mode};

/// Integers up to this width take every value.
fn exhaustive_bits() -> u32 {
    let default = if cfg!(debug_assertions) { 2 } else { 4 };
    std::env::var("XRCF_SOUNDNESS_BITS").map_or(default, |bits| bits.parse().unwrap())
}

/// Casts need more types to go between.
pub fn types(cx: &Context, for_casts: bool) -> Vec<Type> {
    let mut types: Vec<Type> = (1..=exhaustive_bits()).map(Type::int).collect();
    types.extend([Type::INDEX, Type::F32]);
    for element in [Type::I1, Type::int(2)] {
        types.push(VectorType::new([2], element).intern(cx));
        types.push(TensorType::new([DYNAMIC], element).intern(cx));
    }
    if for_casts {
        types.extend([Type::I8, Type::I16]);
        types.extend([F4E2M1FN, F8E5M2, F8E8M0FNU, F16, BF16, F64].map(Type::float));
    }
    types
}

/// Every way to pick one item from each list.
pub fn product<T: Clone>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    lists.iter().fold(vec![Vec::new()], |picks, list| {
        let extend = |pick: &Vec<T>| {
            list.iter()
                .map(|item| [&pick[..], std::slice::from_ref(item)].concat())
                .collect::<Vec<_>>()
        };
        picks.iter().flat_map(extend).collect()
    })
}

pub fn constants(cx: &Context, ty: Type) -> Vec<[u128; 2]> {
    let splats = few(ty.element_or_self(cx)).into_iter().map(|bits| [bits; 2]);
    splats.chain(ty.is_shaped(cx).then_some([[0, 1], [1, 0]]).into_iter().flatten()).collect()
}

/// All values of a small integer, or else the most telling ones.
fn few(element: Type) -> Vec<u128> {
    let (bits, all) = (width(element), mask(width(element)));
    match element.as_float().map(Format::of) {
        Some(format) => {
            let numbers = [0.0, -0.0, 1.0, -1.0, 2.5, -0.3, 300.0, f64::INFINITY, -f64::INFINITY];
            let encoded = numbers.into_iter().chain([f64::NAN]);
            let encoded = encoded.filter_map(|number| format.round(number, Mode::NearestEven));
            distinct(encoded.chain([1, format.largest]))
        }
        None if bits <= exhaustive_bits() => (0..=all).collect(),
        None => vec![0, 1, all / 2, all / 2 + 1, all],
    }
}

/// For a rule with one variable: twice as many bits, and all that lies next to a tie in some format.
fn many(element: Type) -> Vec<u128> {
    let (bits, all) = (width(element), mask(width(element)));
    if bits <= 2 * exhaustive_bits() {
        return (0..=all).collect();
    }
    let middles: Vec<u128> = match element.as_float().map(Format::of) {
        Some(format) => {
            let ties = [1.0, 1.25, 1.5, 1.75, 1.0 + 1.0 / 256.0, 1.0 + 3.0 / 256.0];
            let powers = [-127, -126, -2, -1, 0, 1, 2, 127, 128].map(|power| 2_f64.powi(power));
            let numbers = powers.iter().flat_map(|power| ties.map(|tie| tie * power));
            let encoded = numbers.filter_map(|number| format.round(number, Mode::NearestEven));
            encoded.chain(few(element)).flat_map(|it| [it, it ^ 1 << (bits - 1)]).collect()
        }
        None => [0, 300, 0x900, 0x1010, 0x1200, all / 2, all ^ 300].into(),
    };
    distinct(middles.into_iter().flat_map(|it| [it + all, it, it + 1].map(|it| it & all)))
}

fn distinct(values: impl Iterator<Item = u128>) -> Vec<u128> {
    values.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// The values to give to variables of these types. Each is poison too.
pub fn inputs(elements: &[Type]) -> Vec<Vec<Outcome>> {
    let values = |&element: &Type| {
        let numbers = if elements.len() == 1 { many(element) } else { few(element) };
        numbers.into_iter().map(Outcome::Bits).chain([Outcome::Poison]).collect()
    };
    product(&elements.iter().map(values).collect::<Vec<_>>())
}
