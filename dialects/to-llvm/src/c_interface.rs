//! `llvm.emit_c_interface`: a twin of a function, named `_mlir_ciface_` and its name, that C can
//! call or define. It hands a struct result over through a pointer, which comes first.

use xrcf_core::prelude::*;
use xrcf_llvm::{
    AllocaOp, ConstantOp, FuncOp, FuncType, Linkage, LoadOp, PointerType, ReturnOp, StoreOp,
    StructType,
};

use crate::runtime::{call, declare, open_body};

pub(crate) fn add(rewriter: &mut Rewriter, function: FuncOp) {
    rewriter.defer(move |ir, symbols| {
        let (own_name, ty) = (function.sym_name(ir), function.func_type(ir).clone());
        let name = ir.name([b"_mlir_ciface_", own_name.as_bytes(ir)].concat());
        if ty.is_variadic {
            return Err(function.error(ir, "is variadic, so it cannot have a C interface"));
        } else if symbols.lookup_name(ir, *function, name).is_some() {
            let problem = format_args!("needs the name @{}, which is taken", name.as_str(ir));
            return Err(function.error(ir, problem));
        }
        let result = ty.results(ir).first().copied();
        let stored = result.filter(|ty| ty.is::<StructType>(ir));
        let (pointer, returned) =
            (PointerType::default_type(ir), result.filter(|_| stored.is_none()));
        let inputs = stored.map(|_| pointer).into_iter().chain(ty.inputs);
        let twin_type = FuncType::new(ir, inputs, returned).intern(ir);
        let twin = declare(&mut Builder::after(ir, *function), name, twin_type);

        if function.body(ir).is_empty(ir) {
            function.set_linkage(ir, Linkage::Private);
            let (builder, arguments) = &mut open_body(ir, function);
            let slot = stored.map(|ty| {
                let one = ConstantOp::int(builder, Type::I64, 1);
                let slot = AllocaOp::build().array_size(one).elem_type(ty).res(pointer);
                slot.insert(builder).res(builder)
            });
            arguments.splice(..0, slot);
            let direct = call(builder, Some(name), arguments, returned).res(builder);
            let load = |(slot, ty)| LoadOp::build().addr(slot).res(ty).insert(builder).res(builder);
            let value = direct.or(slot.zip(stored).map(load));
            ReturnOp::build().arg(value).insert(builder);
        } else {
            let (builder, arguments) = &mut open_body(ir, twin);
            let slot = stored.map(|_| arguments.remove(0));
            let value = call(builder, Some(own_name), arguments, result).res(builder);
            if let Some((slot, value)) = slot.zip(value) {
                StoreOp::build().value(value).addr(slot).insert(builder);
            }
            ReturnOp::build().arg(value.filter(|_| slot.is_none())).insert(builder);
        }
        Ok(())
    });
}
