//! The sizes past which engines refuse a module, most of them fixed by WebAssembly's JavaScript API.

use xrcf_core::prelude::*;

/// The parameters of a function, and likewise its results.
pub(crate) const VALUES: usize = 1000;
pub(crate) const LOCALS: usize = 50_000;
pub(crate) const TABLE_ENTRIES: u64 = 65_520;
/// Assemblers recurse, and `wat2wasm` runs out of stack not far beyond this.
pub(crate) const NESTING: usize = 10_000;
pub(crate) const BODY_BYTES: usize = 7_654_321;
pub(crate) const NAME_BYTES: usize = 100_000;
pub(crate) const IMPORTS: usize = 100_000;
pub(crate) const EXPORTS: usize = 100_000;
pub(crate) const DATA_SEGMENTS: usize = 100_000;

/// Fails at `op` if it needs more than `limit` of `what`.
pub(crate) fn check(ir: &Ir, op: Op, count: usize, limit: usize, what: &str) -> Result {
    ensure!(count <= limit, op, ir, "needs {count} {what}, but WebAssembly engines take {limit}");
    Ok(())
}

/// At least as many bytes as `code` is assembled to, and seldom many more.
pub(crate) fn assembled_size(code: &str) -> usize {
    let leb128 = |bits: u32| bits.div_ceil(7).max(1) as usize;
    let size = |word: &str| match word {
        // Each has its opcode and a type or a length, or else a prefix.
        "block" | "loop" | "if" => 2,
        "br_table" => 4,
        "call_indirect" => 5,
        _ if word.contains("trunc_sat") => 2,
        // These count their operand in full, since its text can be short.
        "f32.const" => 5,
        "f64.const" => 9,
        _ if let Some(Ok(local)) = word.strip_prefix("$v").map(str::parse::<u32>) => {
            leb128(u32::BITS - local.leading_zeros())
        }
        _ if word.starts_with('$') => 3,
        _ if let Ok(number) = word.parse::<i128>() => {
            leb128(u128::BITS + 1 - number.unsigned_abs().leading_zeros())
        }
        _ => usize::from(!word.is_empty()),
    };
    code.split([' ', '\n', '(', ')']).map(size).sum()
}
