//! Which of WebAssembly's four number types holds a value, and how.

use std::fmt;

use xrcf_core::prelude::*;

/// A type of WebAssembly.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum ValType {
    I32,
    I64,
    F32,
    F64,
}

impl ValType {
    pub fn bits(self) -> u32 {
        match self {
            Self::I32 | Self::F32 => 32,
            Self::I64 | Self::F64 => 64,
        }
    }
}

impl fmt::Display for ValType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["i32", "i64", "f32", "f64"][*self as usize])
    }
}

/// A type of the IR that WebAssembly can hold. It displays as its [`ValType`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Scalar {
    pub val_type: ValType,
    pub width: u32,
}

impl Scalar {
    pub const I64: Self = Self::int(64);

    const fn int(width: u32) -> Self {
        Self { val_type: if width <= 32 { ValType::I32 } else { ValType::I64 }, width }
    }

    /// How `ty` is held, or an error at `user`.
    pub fn of(ir: &Ir, user: Op, ty: Type) -> Result<Self> {
        Ok(match ty.as_integer() {
            Some(integer) if integer.width <= 64 => Self::int(integer.width),
            _ if ty.is_index() => Self::I64,
            _ if ty == Type::F32 => Self { val_type: ValType::F32, width: 32 },
            _ if ty == Type::F64 => Self { val_type: ValType::F64, width: 64 },
            // A function is its place in the module's table.
            _ if ty.is::<FunctionType>(ir) => Self::int(32),
            _ => {
                let message = format!(
                    "uses the type '{}', which WebAssembly cannot hold; it has integers of up to \
                     64 bits, 'index', 'f32' and 'f64'",
                    ty.display(ir)
                );
                return Err(user.error(ir, message));
            }
        })
    }

    /// How many bits of the [`ValType`] are not the value's.
    pub fn padding(self) -> u32 {
        self.val_type.bits() - self.width
    }

    /// The integer with the low bits of `bits`.
    pub fn constant(self, bits: u64) -> String {
        let bits = bits & u64::MAX.checked_shr(64 - self.width).unwrap_or(0);
        match self.val_type {
            ValType::I32 => format!("(i32.const {})", bits as i32),
            _ => format!("({self}.const {})", bits as i64),
        }
    }

    /// `code` with zeros in the padding, as every local has.
    pub fn trim(self, code: impl fmt::Display) -> String {
        match self.padding() {
            0 => code.to_string(),
            _ => format!("({self}.and {code} {})", self.constant(u64::MAX)),
        }
    }

    /// `code` with copies of its sign in the padding, as signed instructions need.
    pub fn signed(self, code: &str) -> String {
        match (self.padding(), self.width) {
            (0, _) => code.to_owned(),
            (_, width @ (8 | 16)) => format!("({self}.extend{width}_s {code})"),
            (padding, _) => {
                let padding = format!("({self}.const {padding})");
                format!("({self}.shr_s ({self}.shl {code} {padding}) {padding})")
            }
        }
    }

    /// The integer `code` in the [`ValType`] of `to`, not yet trimmed.
    pub fn resize(self, code: &str, to: Self, sign: Sign) -> String {
        let code = sign.read(self, code);
        match (self.val_type, to.val_type) {
            (ValType::I32, ValType::I64) => format!("(i64.extend_i32_{sign} {code})"),
            (ValType::I64, ValType::I32) => format!("(i32.wrap_i64 {code})"),
            _ => code,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.val_type.fmt(f)
    }
}

/// How an instruction reads an integer. It displays as the instruction's suffix.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    /// The value of `code` across its whole [`ValType`].
    pub fn read(self, ty: Scalar, code: &str) -> String {
        match self {
            Self::Signed => ty.signed(code),
            Self::Unsigned => code.to_owned(),
        }
    }
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Signed { "s" } else { "u" })
    }
}

/// A constant of the type `ty` with exactly the bits of `value`.
pub(crate) fn float_constant(ty: Scalar, value: Float) -> String {
    let bits = value.to_bits() as u64;
    match ty.val_type {
        _ if value.is_nan() => {
            let sign = if value.is_negative() { "-" } else { "" };
            let payload_bits = if ty.val_type == ValType::F32 { 23 } else { 52 };
            format!("({ty}.const {sign}nan:{:#x})", bits & ((1 << payload_bits) - 1))
        }
        ValType::F32 => format!("(f32.const {:?})", f32::from_bits(bits as u32)),
        _ => format!("(f64.const {:?})", f64::from_bits(bits)),
    }
}
