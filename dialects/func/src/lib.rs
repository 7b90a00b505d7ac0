//! The `func` dialect: functions, and the ops that call them and return from them.
//!
//! - A function is isolated from above, and one without a body is a declaration.
//! - In verified IR, each direct call names a function of its own type, and each return matches the
//!   function around it.
//!
//! ```
//! use xrcf_core::prelude::*;
//! use xrcf_func::{Func, FuncOp, ReturnOp};
//!
//! let ir = &mut Ir::new(&Context::new(Registry::new().with::<Func>()));
//! let module = ModuleOp::new(ir);
//! let (end, ty) = (InsertPoint::End(module.body_block(ir)), Type::function(ir, [Type::I8], [Type::I8]));
//! let function = FuncOp::build().sym_name("same").function_type(ty).insert(&mut Builder::new(ir, end));
//! let entry = function.body(ir).add_entry_block(ir);
//! let argument = entry.argument(ir, 0);
//! ReturnOp::build().values([argument]).insert(&mut Builder::new(ir, InsertPoint::End(entry)));
//! xrcf_core::verify::verify(ir, *module)?;
//! assert!(module.display(ir).to_string().contains("func.func @same(%arg0: i8) -> i8 {"));
//! # Ok::<(), Diagnostic>(())
//! ```

mod calls;
mod function;

pub use calls::{CallIndirectOp, CallOp, ConstantOp};
pub use function::{FuncOp, ReturnOp};
use xrcf_core::prelude::*;
use xrcf_core::reference::ExampleFunction;

/// Functions and calls.
#[dialect(
    name = "func",
    ops(FuncOp, ReturnOp, CallOp, CallIndirectOp, ConstantOp),
    depends(xrcf_cf::Cf),
    impls(ExampleFunction)
)]
pub struct Func;

impl ExampleFunction for Func {
    fn function(&self) -> &'static str {
        FuncOp::info().name()
    }

    fn terminator(&self) -> &'static str {
        ReturnOp::info().name()
    }
}
