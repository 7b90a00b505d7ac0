//! The ops that are constants of LLVM.

use foldhash::HashMap;
use xrcf_core::prelude::*;

use crate::export::constant::Constant;
use crate::export::module::Module;
use crate::export::pieces::With;
use crate::export::types::{address_space, in_space};
use crate::export::{Emitter, ExportConstant, Global, Literal, Piece};
use crate::*;

exports! { ExportConstant::export_constant in register:
    ConstantOp => |op, ir, out| put(out, Literal(op.value(ir), op.res(ir).ty(ir)));
    UndefOp => |_, _, out| put(out, "undef");
    PoisonOp => |_, _, out| put(out, "poison");
    NoneTokenOp => |_, _, out| put(out, "none");
    ZeroOp => |op, ir, out| {
        out.write_constant(&Constant::Zero, op.res(ir).ty(ir));
        Ok(())
    };
    AddressOfOp => |op, ir, out| put(out, address(op.global_name(ir), space_of(ir, *op)));
    DSOLocalEquivalentOp => |op, ir, out| {
        let address = ("dso_local_equivalent ", Global(op.function_name(ir)));
        put(out, cast(address, out.module.program_space, space_of(ir, *op)))
    };
    BlockAddressOp => |op, ir, out| {
        let (module, address) = (out.module, op.block_addr(ir));
        let key = (address.function.get(ir), address.tag.get(ir).id);
        match module.tagged_blocks.get_or_init(|| tagged_blocks(module)).get(&key) {
            Some(0) => Err(op.error(ir, "takes the address of an entry block, which LLVM forbids")),
            Some(&block) => {
                let address = ("blockaddress(", Global(key.0), ", %bb", block, ")");
                put(out, cast(address, module.program_space, space_of(ir, *op)))
            }
            None => Err(op.error(ir, "refers to a tag that no block has")),
        }
    };
}

fn put(out: &mut Emitter<'_>, text: impl Piece) -> Result {
    out.write(text);
    Ok(())
}

fn space_of(ir: &Ir, op: Op) -> u32 {
    address_space(ir, op.result(ir, 0).ty(ir))
}

/// `address`, which points into the address space `from`, as a pointer into `to`.
fn cast(address: impl Piece, from: u32, to: u32) -> impl Piece {
    let start = (from != to).then_some(("addrspacecast (ptr", in_space(from), " "));
    (start, address, (from != to).then_some((" to ptr", in_space(to), ")")))
}

/// The address of the symbol `name`, as a pointer into `space`.
pub(super) fn address(name: Name, space: u32) -> impl Piece {
    With(move |out| {
        let ir = out.ir;
        let own_space = match out.module.symbols.get(&name) {
            Some(symbol) if symbol.is::<FuncOp>(ir) => {
                if name.as_bytes(ir).starts_with(b"llvm.") {
                    out.fail("takes the address of an intrinsic, which has none");
                }
                out.module.program_space
            }
            Some(symbol) if let Some(global) = symbol.get::<GlobalOp>(ir) => {
                global.addr_space(ir).cast_unsigned()
            }
            _ => space,
        };
        out.write(cast(Global(name), own_space, space));
    })
}

fn tagged_blocks(module: &Module<'_>) -> HashMap<(Name, u32), usize> {
    let (ir, mut found) = (module.ir, HashMap::default());
    for function in module.ops.iter().filter_map(|op| op.get::<FuncOp>(ir)) {
        for (number, block) in function.body(ir).blocks(ir).enumerate() {
            let tags = block.ops(ir).filter_map(|op| op.get::<BlockTagOp>(ir));
            found.extend(tags.map(|tag| ((function.sym_name(ir), tag.tag(ir).id), number)));
        }
    }
    found
}
