//! The ops that are constants of LLVM.

use foldhash::HashMap;
use xrcf_core::prelude::*;

use crate::export::constant::Constant;
use crate::export::module::Module;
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
    AddressOfOp => |op, ir, out| put(out, Global(op.global_name(ir)));
    DSOLocalEquivalentOp => |op, ir, out| {
        put(out, ("dso_local_equivalent ", Global(op.function_name(ir))))
    };
    BlockAddressOp => |op, ir, out| {
        let (module, address) = (out.module, op.block_addr(ir));
        let key = (address.function.get(ir), address.tag.get(ir).id);
        match module.tagged_blocks.get_or_init(|| tagged_blocks(module)).get(&key) {
            Some(0) => Err(op.error(ir, "takes the address of an entry block, which LLVM forbids")),
            Some(&block) => put(out, ("blockaddress(", Global(key.0), ", %bb", block, ")")),
            None => Err(op.error(ir, "refers to a tag that no block has")),
        }
    };
}

fn put(out: &mut Emitter<'_>, text: impl Piece) -> Result {
    out.write(text);
    Ok(())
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
