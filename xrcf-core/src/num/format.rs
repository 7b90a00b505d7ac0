//! The floating-point formats and how each lays out its bits.

use std::fmt;

/// What a format does with the encodings that IEEE 754 spends on infinities and NaNs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The highest exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity; all ones after the sign is NaN.
    NanIsAllOnes,
    /// No infinity; the encoding of negative zero is NaN.
    NanIsNegativeZero,
    /// Every encoding is a number.
    None,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    name: &'static str,
    width: u32,
    pub exponent_bits: u32,
    /// Bits of the significand, the leading one included.
    pub precision: u32,
    pub bias: i32,
    pub specials: Specials,
}

macro_rules! formats {
    ($($variant:ident $name:literal $width:literal $exponent_bits:literal $precision:literal
       $bias:literal $specials:ident $doc:literal;)*) => {
        /// One of MLIR's floating-point formats.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $name, "`: ", $doc)] $variant,)*
        }

        impl FloatFormat {
            /// Every format, in the order of the discriminants.
            pub const ALL: &'static [FloatFormat] = &[$(Self::$variant),*];

            /// The format whose type is spelled `name`, such as `f32` or `f8E4M3FN`.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(super) const fn layout(self) -> &'static Layout {
                match self {
                    $(Self::$variant => &Layout {
                        name: $name,
                        width: $width,
                        exponent_bits: $exponent_bits,
                        precision: $precision,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

// Variant, name, width, exponent bits, precision, bias, special values, description.
formats! {
    F16 "f16" 16 5 11 15 Ieee "IEEE half precision.";
    BF16 "bf16" 16 8 8 127 Ieee "the upper half of an `f32`.";
    F32 "f32" 32 8 24 127 Ieee "IEEE single precision.";
    F64 "f64" 64 11 53 1023 Ieee "IEEE double precision.";
    F80 "f80" 80 15 64 16383 Ieee "x87 extended precision, which stores its leading bit.";
    F128 "f128" 128 15 113 16383 Ieee "IEEE quadruple precision.";
    TF32 "tf32" 19 8 11 127 Ieee "the range of `f32` with the precision of `f16`.";
    F8E5M2 "f8E5M2" 8 5 3 15 Ieee "the upper half of an `f16`.";
    F8E4M3 "f8E4M3" 8 4 4 7 Ieee "8 bits, with infinities and NaNs.";
    F8E4M3FN "f8E4M3FN" 8 4 4 7 NanIsAllOnes "8 bits, without infinities.";
    F8E5M2FNUZ "f8E5M2FNUZ" 8 5 3 16 NanIsNegativeZero "8 bits, without infinities or `-0.0`.";
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 4 8 NanIsNegativeZero "8 bits, without infinities or `-0.0`.";
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 4 11 NanIsNegativeZero "`f8E4M3FNUZ` with a bias of 11.";
    F8E3M4 "f8E3M4" 8 3 5 3 Ieee "8 bits, with infinities and NaNs.";
    F8E8M0FNU "f8E8M0FNU" 8 8 1 127 NanIsAllOnes "a power of two or NaN; no sign and no zero.";
    F6E2M3FN "f6E2M3FN" 6 2 4 1 None "6 bits, all finite.";
    F6E3M2FN "f6E3M2FN" 6 3 3 3 None "6 bits, all finite.";
    F4E2M1FN "f4E2M1FN" 4 2 2 1 None "4 bits, all finite.";
}

impl FloatFormat {
    /// How the type is spelled.
    pub const fn name(self) -> &'static str {
        self.layout().name
    }

    /// The number of bits in an encoding.
    pub const fn bit_width(self) -> u32 {
        self.layout().width
    }

    /// The number of bits in the exponent field.
    pub const fn exponent_bits(self) -> u32 {
        self.layout().exponent_bits
    }

    /// The number of bits in the significand, the leading one included: 24 for `f32`.
    pub const fn precision(self) -> u32 {
        self.layout().precision
    }

    /// What is added to an exponent to store it: 127 for `f32`.
    pub const fn bias(self) -> i32 {
        self.layout().bias
    }

    /// Whether the format has infinities.
    pub const fn has_infinity(self) -> bool {
        matches!(self.layout().specials, Specials::Ieee)
    }

    /// Whether the format has a NaN.
    pub const fn has_nan(self) -> bool {
        !matches!(self.layout().specials, Specials::None)
    }

    /// Whether the format has negative numbers and zero, as all but `f8E8M0FNU` do.
    pub const fn is_signed(self) -> bool {
        !matches!(self, Self::F8E8M0FNU)
    }

    /// Whether the format tells `-0.0` from `0.0`.
    pub const fn has_negative_zero(self) -> bool {
        self.is_signed() && !matches!(self.layout().specials, Specials::NanIsNegativeZero)
    }
}

impl fmt::Display for FloatFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
