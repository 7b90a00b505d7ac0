//! The `llvm.*` attributes that any op may carry, above all a module.

use xrcf_core::prelude::*;

impl VerifyAttribute for crate::Llvm {
    /// Checks one attribute whose name starts with `llvm.`.
    fn verify_attribute(ir: &Ir, op: Op, name: Name, attr: Attribute) -> Result {
        if name.as_str(ir) != "llvm.data_layout" {
            return Ok(());
        }
        let Some(layout) = attr.as_str(ir) else {
            return Err(op.error(ir, "needs a string for `llvm.data_layout`"));
        };
        match layout.split('-').find(|part| !layout.is_empty() && check_layout_part(part).is_none())
        {
            Some(part) => Err(
                op.error(ir, format_args!("has the malformed part {part:?} in `llvm.data_layout`"))
            ),
            None => Ok(()),
        }
    }
}

/// A size or an address space, which has 24 bits.
fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|number| *number < 1 << 24 && !text.starts_with('+'))
}

fn size(text: &str) -> Option<u32> {
    number(text).filter(|bits| *bits > 0)
}

/// An alignment in bits, which is a power of two of bytes.
fn alignment(text: &str) -> Option<u32> {
    number(text).filter(|bits| (8..1 << 16).contains(bits) && bits.is_power_of_two())
}

fn alignment_or_zero(text: &str) -> Option<u32> {
    if number(text)? == 0 { Some(0) } else { alignment(text) }
}

/// Checks one of the parts between the dashes of a data layout, such as `i64:64` or `n8:16`.
fn check_layout_part(part: &str) -> Option<()> {
    let (kind, rest) = part.split_at_checked(1)?;
    let fields: Vec<&str> = rest.split(':').collect();
    let preferred =
        |abi: u32, more: &[&str]| more.first().map_or(Some(abi), |it| alignment(it)) >= Some(abi);
    let holds = match (kind, fields.as_slice()) {
        ("e" | "E", [""]) => true,
        ("m", ["", style]) => ["e", "l", "m", "o", "x", "w", "a"].contains(style),
        ("S", [stack]) => alignment(stack).is_some(),
        ("P" | "A" | "G", [space]) => number(space).is_some(),
        ("F", [code]) => alignment(code.strip_prefix(['i', 'n'])?).is_some(),
        ("n", ["i", spaces @ ..]) => {
            !spaces.is_empty() && spaces.iter().all(|it| size(it).is_some())
        }
        ("n", widths) => widths.iter().all(|width| size(width).is_some()),
        ("s", _) => true,
        ("a", ["" | "0", abi, more @ ..]) => {
            more.len() < 2 && preferred(alignment_or_zero(abi)?, more)
        }
        ("i" | "f" | "v", [width, abi, more @ ..]) => {
            let (width, abi) = (size(width)?, alignment(abi)?);
            more.len() < 2 && preferred(abi, more) && (kind != "i" || width != 8 || abi == 8)
        }
        ("p", [space, width, abi, more @ ..]) => {
            // Flags come before the number of the address space, and its name after it.
            let space = space.trim_start_matches(['u', 'e']).split('(').next()?;
            let (width, index) = (size(width)?, more.get(1).map_or(Some(1), |index| size(index))?);
            (space.is_empty() || number(space).is_some())
                && more.len() < 3
                && index <= width
                && preferred(alignment(abi)?, more)
        }
        _ => false,
    };
    holds.then_some(())
}
