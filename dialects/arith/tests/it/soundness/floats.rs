//! Float formats by way of `f64`: decoding follows the definition, and rounding is a search.

use xrcf_core::num::FloatFormat;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    NearestEven,
    Downward,
    Upward,
    TowardZero,
    NearestAway,
}

#[derive(Clone, Copy)]
pub struct Format {
    name: FloatFormat,
    fraction_bits: u32,
    bias: i32,
    /// The bit of the sign, or zero.
    pub sign: u128,
    /// The encoding of the largest finite number.
    pub largest: u128,
}

impl Format {
    pub fn of(name: FloatFormat) -> Format {
        let (fraction_bits, bias, sign, largest) = match name {
            FloatFormat::F4E2M1FN => (1, 1, 0x8, 0x7),
            FloatFormat::F8E5M2 => (2, 15, 0x80, 0x7B),
            FloatFormat::F8E8M0FNU => (0, 127, 0, 0xFE),
            FloatFormat::F16 => (10, 15, 0x8000, 0x7BFF),
            FloatFormat::BF16 => (7, 127, 0x8000, 0x7F7F),
            FloatFormat::F32 => (23, 127, 1 << 31, 0x7F7F_FFFF),
            FloatFormat::F64 => (52, 1023, 1 << 63, 0x7FEF_FFFF_FFFF_FFFF),
            _ => panic!("teach the evaluator {name}"),
        };
        Format { name, fraction_bits, bias, sign, largest }
    }

    /// The format in which a number of this one is divided by a scale.
    pub fn for_scales(self) -> Format {
        match self.name {
            FloatFormat::BF16 | FloatFormat::F32 => self,
            FloatFormat::F16 => Format::of(FloatFormat::F32),
            _ => Format::of(FloatFormat::F64),
        }
    }

    pub fn decode(self, bits: u128) -> f64 {
        let magnitude = bits & !self.sign;
        let value = match self.name {
            FloatFormat::F64 => f64::from_bits(magnitude as u64),
            _ if magnitude <= self.largest => self.magnitude(magnitude),
            _ if magnitude == self.largest + 1 && self.sign != 0 => f64::INFINITY,
            _ => f64::NAN,
        };
        if magnitude == bits { value } else { -value }
    }

    /// What a positive encoding would stand for if none were special.
    fn magnitude(self, bits: u128) -> f64 {
        let unit = 1 << self.fraction_bits;
        let (exponent, significand) = match bits / unit {
            0 if self.sign != 0 => (1, bits),
            exponent => (exponent as i32, bits % unit + unit),
        };
        let power = exponent - self.bias - self.fraction_bits as i32;
        significand as f64 * f64::from_bits(((power + 1023) as u64) << 52)
    }

    pub fn is_subnormal(self, bits: u128) -> bool {
        self.sign != 0 && (bits & !self.sign) >> self.fraction_bits == 0
    }

    /// The encoding of `value`; `None` for a NaN in a format that has none.
    pub fn round(self, value: f64, mode: Mode) -> Option<u128> {
        let is_finite_only = self.name == FloatFormat::F4E2M1FN;
        if self.name == FloatFormat::F64 {
            return Some(value.to_bits().into());
        }
        if self.name == FloatFormat::F32 && mode == Mode::NearestEven {
            return Some((value as f32).to_bits().into());
        }
        if value.is_nan() || (value < 0.0 && self.sign == 0) {
            return (!is_finite_only).then_some(self.largest + 1 + (1 << self.fraction_bits >> 1));
        }
        let (size, is_negative) = (value.abs(), value.is_sign_negative());
        let (mut below, mut above) = (0, self.largest + 1);
        while above - below > 1 {
            let middle = (below + above) / 2;
            *(if self.magnitude(middle) <= size { &mut below } else { &mut above }) = middle;
        }
        let (low, high) = (self.magnitude(below), self.magnitude(above));
        let tie = (low + high) / 2.0;
        // Without a fraction, the significand of the lower neighbour is always 1.
        let is_odd = below % 2 == 1 || self.fraction_bits == 0;
        let grows = match mode {
            _ if size <= low => false,
            _ if size.is_infinite() => true,
            Mode::NearestEven => size > tie || (size == tie && is_odd),
            Mode::NearestAway => size >= tie,
            Mode::Upward => !is_negative,
            Mode::Downward => is_negative,
            Mode::TowardZero => false,
        };
        let saturates = is_finite_only && below == self.largest;
        let magnitude = if grows && !saturates { above } else { below };
        Some(if is_negative { magnitude | self.sign } else { magnitude })
    }
}
