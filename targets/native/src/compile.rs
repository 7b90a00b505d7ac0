//! From a module to machine code and data that are yet to be linked.

use std::collections::HashMap;

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{self as clif, ExternalName};
use cranelift_codegen::isa::{OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_module::{FuncId, ModuleReloc, ModuleRelocTarget};
use xrcf_core::ir::parallel;
use xrcf_core::prelude::*;
use xrcf_llvm::{FuncOp, GlobalOp};

use crate::Options;
use crate::error::{Error, Lack};
use crate::function::Translator;
use crate::image::{Image, Patch, Writer};
use crate::layout::Layouts;
use crate::symbols::{Symbols, Target};

/// The most that a page of any host can be aligned to.
const MOST_ALIGNED: u64 = 4096;

pub(crate) struct Code {
    pub bytes: Vec<u8>,
    pub alignment: u64,
    pub relocations: Vec<Relocation>,
}

pub(crate) struct Relocation {
    pub offset: u32,
    pub kind: Reloc,
    pub target: Target,
    pub addend: i64,
}

pub(crate) struct Data {
    pub image: Image,
    pub size: u64,
    pub alignment: u64,
    pub is_writable: bool,
}

pub(crate) enum Definition {
    Code(Code),
    Data(Data),
}

/// A closure of the host: a C function, and what it takes before its arguments.
#[derive(Clone, Copy)]
pub(crate) struct Closure {
    pub code: usize,
    pub environment: usize,
    /// For each argument, whether it is a signed integer.
    pub signed: &'static [bool],
}

pub(crate) struct Compiled {
    pub symbols: Symbols,
    /// For each symbol.
    pub definitions: Vec<Option<Definition>>,
    /// What runs when the program is loaded, and when it ends.
    pub start: Option<Code>,
    pub finish: Option<Code>,
}

/// An object file has to be position-independent, and to run on other processors of its kind.
pub(crate) fn host_isa(options: Options, is_object: bool) -> Result<OwnedTargetIsa, Error> {
    let mut flags = settings::builder();
    let truth = |is_on| if is_on { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", if options.optimize { "speed" } else { "none" }),
        ("is_pic", truth(is_object)),
        ("enable_verifier", "false"),
        // It would merge accesses that are volatile.
        ("enable_alias_analysis", "false"),
        ("enable_llvm_abi_extensions", "true"),
        ("enable_multi_ret_implicit_sret", "true"),
        ("preserve_frame_pointers", "true"),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).expect("xrcf bug: Cranelift lacks a setting");
    }
    let refuse = |why: String| {
        Error::unlocated(format_args!("the native engine does not know this machine: {why}"))
            .into_unsupported()
    };
    if cfg!(target_endian = "big") || usize::BITS != 64 {
        return Err(refuse("it is not a little-endian one of 64 bits".to_owned()));
    }
    let builder = cranelift_native::builder_with_options(!is_object);
    let builder = builder.map_err(|why| refuse(why.to_owned()))?;
    builder.finish(settings::Flags::new(flags)).map_err(|why| refuse(why.to_string()))
}

pub(crate) fn compile(
    ir: &Ir,
    module: Op,
    isa: &dyn TargetIsa,
    closures: &HashMap<&str, Closure>,
) -> Result<Compiled, Error> {
    let mut symbols = Symbols::new(ir, module)?;
    let mut supplied = HashMap::new();
    for (position, symbol) in symbols.list.iter_mut().enumerate() {
        if let Some(&closure) =
            closures.get(&*symbol.name).filter(|_| symbol.is_function && !symbol.is_defined)
        {
            (symbol.is_defined, symbol.linkage) = (true, xrcf_llvm::Linkage::External);
            supplied.insert(position, closure);
        }
    }
    let threads = ir.threads().clamp(1, symbols.list.len().div_ceil(4).max(1));
    let mut workers: Vec<_> = (0..threads).map(|_| Worker::new(ir, &symbols, isa)).collect();
    let define = |worker: &mut Worker<'_>, position: usize| {
        let symbol = &symbols.list[position];
        let definition = match (symbol.op.get::<FuncOp>(ir), supplied.get(&position)) {
            _ if !symbol.is_defined => return Ok(None),
            (Some(op), Some(&closure)) => worker.code(*op, |it| it.host_stub(op, closure)),
            (Some(op), None) => worker.code(*op, |it| it.function(op)),
            (None, _) => {
                let data = worker.data(GlobalOp::from_op_unchecked(symbol.op));
                let data = data.map_err(|lack| Error::unsupported(ir, symbol.op, lack));
                return data.map(|data| Some(Definition::Data(data)));
            }
        };
        definition.map(|code| Some(Definition::Code(code)))
    };
    let definitions = parallel::map(&mut workers, 0..symbols.list.len(), define);
    let definitions = definitions.into_iter().collect::<Result<Vec<_>, Error>>()?;

    let mut computed = Vec::new();
    for (position, definition) in definitions.iter().enumerate() {
        let Some(Definition::Data(data)) = definition else { continue };
        for (&offset, patch) in &data.image.patches {
            if let Patch::Computed(value) = *patch {
                computed.push((position, offset, value));
            }
        }
    }
    let mut routine = |stores: &[_], calls: &[Name]| {
        let is_needed = !stores.is_empty() || !calls.is_empty();
        is_needed
            .then(|| workers[0].code(module, |it| it.routine(module, stores, calls)))
            .transpose()
    };
    let start = routine(&computed, &symbols.constructors)?;
    let finish = routine(&[], &symbols.destructors)?;
    Ok(Compiled { symbols, definitions, start, finish })
}

/// What one thread keeps from function to function.
struct Worker<'a> {
    ir: &'a Ir,
    symbols: &'a Symbols,
    isa: &'a dyn TargetIsa,
    layouts: Layouts,
    context: cranelift_codegen::Context,
    builder: FunctionBuilderContext,
}

impl<'a> Worker<'a> {
    fn new(ir: &'a Ir, symbols: &'a Symbols, isa: &'a dyn TargetIsa) -> Self {
        let (context, builder) = (cranelift_codegen::Context::new(), FunctionBuilderContext::new());
        Worker { ir, symbols, isa, layouts: Layouts::default(), context, builder }
    }

    fn data(&mut self, global: GlobalOp) -> Result<Data, Lack> {
        let (ir, symbols) = (self.ir, self.symbols);
        let layout = self.layouts.of(ir, global.global_type(ir))?;
        let mut writer =
            Writer { ir, symbols, layouts: &mut self.layouts, image: Image::default() };
        if let Some(value) = global.value(ir) {
            writer.attribute(value, &layout, 0)?;
        } else if let Some(end) = global.initializer(ir).ops(ir).next_back() {
            writer.value(end.operand(ir, 0), &layout, 0)?;
        }
        // LLVM aligns large globals like this, and C code can count on it.
        let preferred = layout.alignment.max(if layout.size >= 16 { 16 } else { 1 });
        let alignment = global.alignment(ir).map_or(preferred.min(MOST_ALIGNED), |it| it as u64);
        if alignment > MOST_ALIGNED || layout.size >= 1 << 32 {
            return Err("a global that is so large or so well aligned".to_owned());
        }
        let image = writer.image;
        let is_computed = image.patches.values().any(|patch| matches!(patch, Patch::Computed(_)));
        let is_writable = is_computed || !global.is_constant(ir);
        Ok(Data { image, size: layout.size, alignment, is_writable })
    }

    fn code(
        &mut self,
        op: Op,
        fill: impl FnOnce(&mut Translator<'_>) -> Result<(), Error>,
    ) -> Result<Code, Error> {
        let Worker { ir, symbols, isa, layouts, context, builder } = self;
        context.clear();
        context.func.signature.call_conv = isa.default_call_conv();
        let mut translator =
            Translator::new(ir, symbols, *isa, layouts, &mut context.func, builder);
        if let Err(error) = fill(&mut translator) {
            drop(translator);
            *builder = FunctionBuilderContext::new();
            return Err(error);
        }
        let targets = translator.finish();
        // Unoptimised, the verifier is too slow for large functions.
        if cfg!(debug_assertions) && context.func.dfg.num_insts() < 200 {
            let verdict = cranelift_codegen::verify_function(&context.func, *isa);
            verdict.unwrap_or_else(|errors| panic!("xrcf bug: {errors} in {}", context.func));
        }
        if let Err(error) = context.compile(*isa, &mut ControlPlane::default()) {
            return Err(Error::unsupported(
                ir,
                op,
                format_args!("more of Cranelift ({})", error.inner),
            ));
        }
        let stated = op.get::<FuncOp>(ir).and_then(|it| it.alignment(ir)).map_or(1, |it| it as u64);
        if stated > MOST_ALIGNED {
            return Err(Error::unsupported(ir, op, "a function that is so well aligned"));
        }
        let compiled = context.compiled_code().expect("xrcf bug: Cranelift has left no code");
        let relocation = |relocation| {
            let ModuleReloc { offset, kind, name, addend } =
                ModuleReloc::from_mach_reloc(relocation, &context.func, FuncId::from_u32(0));
            let target = match name {
                ModuleRelocTarget::User { index, .. } => targets[index as usize].clone(),
                ModuleRelocTarget::LibCall(call) => {
                    Target::Library(cranelift_module::default_libcall_names()(call))
                }
                other => panic!("xrcf bug: Cranelift refers to {other}"),
            };
            Relocation { offset, kind, target, addend }
        };
        Ok(Code {
            bytes: compiled.code_buffer().to_vec(),
            alignment: stated.next_power_of_two().max(compiled.buffer.alignment.max(16).into()),
            relocations: compiled.buffer.relocs().iter().map(relocation).collect(),
        })
    }
}

/// The name by which Cranelift knows the target at `position` of a function's own list.
pub(crate) fn external_name(function: &mut clif::Function, position: usize) -> ExternalName {
    let name = clif::UserExternalName::new(0, position as u32);
    ExternalName::user(function.declare_imported_user_function(name))
}
