//! Puts compiled code and data into a module of Cranelift's: in memory, or in an object file.

use std::collections::{HashMap, HashSet};

use cranelift_module::{
    DataDescription, DataId, FuncId, Linkage, Module, ModuleError, ModuleReloc, ModuleRelocTarget,
};
use cranelift_object::{ObjectBuilder, ObjectModule};
use xrcf_core::ir::parallel::with_large_stack;
use xrcf_core::prelude::*;
use xrcf_llvm::LinkVisibility;

use crate::Options;
use crate::compile::{Code, Compiled, Data, Definition, compile, host_isa};
use crate::error::Error;
use crate::image::Patch;
use crate::symbols::{Symbol, Target};

type Outcome<T = ()> = Result<T, Box<ModuleError>>;

impl Compiled {
    pub(crate) fn code(&self) -> impl Iterator<Item = &Code> {
        let functions = self.definitions.iter().filter_map(|definition| match definition {
            Some(Definition::Code(code)) => Some(code),
            _ => None,
        });
        functions.chain(&self.start).chain(&self.finish)
    }

    pub(crate) fn data(&self) -> impl Iterator<Item = &Data> {
        self.definitions.iter().filter_map(|definition| match definition {
            Some(Definition::Data(data)) => Some(data),
            _ => None,
        })
    }

    /// What is defined or referred to, each once.
    pub(crate) fn targets(&self) -> Vec<Target> {
        let defined = self.symbols.list.iter().enumerate().filter(|it| it.1.is_defined);
        let called = self.code().flat_map(|code| &code.relocations).map(|it| it.target.clone());
        let patches = self.data().flat_map(|data| data.image.patches.values());
        let stored = patches.filter_map(|patch| match patch {
            Patch::Address(symbol, _) => Some(Target::Symbol(*symbol)),
            Patch::Computed(_) => None,
        });
        let mut seen = HashSet::new();
        let all = defined.map(|it| Target::Symbol(it.0)).chain(called).chain(stored);
        all.filter(|target| seen.insert(target.clone())).collect()
    }
}

pub(crate) struct Linker<'a, M> {
    module: &'a mut M,
    pub names: HashMap<Target, ModuleRelocTarget>,
    pub start: Option<FuncId>,
    pub finish: Option<FuncId>,
}

impl<'a, M: Module> Linker<'a, M> {
    pub fn link(ir: &Ir, compiled: &Compiled, module: &'a mut M) -> Result<Self, Error> {
        let targets = compiled.targets();
        let library: HashSet<_> =
            targets.iter().filter(|it| matches!(it, Target::Library(_))).collect();
        // As in C, a program may bring its own `memcpy` and the like.
        let captures = |it: &&Symbol| {
            it.is_defined
                && !it.is_local()
                && !it.name.starts_with("mem")
                && library.contains(&Target::Library(it.name.clone()))
        };
        if let Some(symbol) = compiled.symbols.list.iter().find(captures) {
            let lack = "a way to keep its name apart from that of a C function";
            return Err(Error::unsupported(ir, symbol.op, lack));
        }
        let mut linker = Linker { module, names: HashMap::new(), start: None, finish: None };
        linker
            .declare(ir, compiled, &targets, &library)
            .and_then(|()| linker.define(compiled))
            .map_err(failure)?;
        Ok(linker)
    }

    fn declare(
        &mut self,
        ir: &Ir,
        compiled: &Compiled,
        targets: &[Target],
        library: &HashSet<&Target>,
    ) -> Outcome {
        let signature = self.module.make_signature();
        for target in targets {
            let name = match target {
                Target::Symbol(position) => {
                    let (symbol, module) = (&compiled.symbols.list[*position], &mut *self.module);
                    // A private function may have the name of one that Cranelift calls.
                    let clashes = library.contains(&Target::Library(symbol.name.clone()));
                    let suffix = if clashes && symbol.is_local() { ".local" } else { "" };
                    let (name, linkage) = (format!("{}{suffix}", symbol.name), linkage(ir, symbol));
                    let is_writable = match &compiled.definitions[*position] {
                        Some(Definition::Data(data)) => data.is_writable,
                        _ => true,
                    };
                    match symbol.is_function {
                        true => module.declare_function(&name, linkage, &signature)?.into(),
                        false => module.declare_data(&name, linkage, is_writable, false)?.into(),
                    }
                }
                Target::Library(name) => {
                    self.module.declare_function(name, Linkage::Import, &signature)?.into()
                }
                Target::VariadicThunk(offset) => self.anonymous(&variadic_thunk(*offset))?.into(),
            };
            self.names.insert(target.clone(), name);
        }
        Ok(())
    }

    fn define(&mut self, compiled: &Compiled) -> Outcome {
        self.start = compiled.start.as_ref().map(|code| self.anonymous(code)).transpose()?;
        self.finish = compiled.finish.as_ref().map(|code| self.anonymous(code)).transpose()?;
        // One kind after the other keeps all code close together, and the memory in few pieces.
        for kind in [None, Some(false), Some(true)] {
            for (position, definition) in compiled.definitions.iter().enumerate() {
                let name = self.names.get(&Target::Symbol(position));
                match definition.as_ref().zip(name) {
                    Some((Definition::Code(code), name)) if kind.is_none() => {
                        self.define_code(FuncId::from_name(name), code)?;
                    }
                    Some((Definition::Data(data), name)) if kind == Some(data.is_writable) => {
                        self.define_data(DataId::from_name(name), data)?;
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn anonymous(&mut self, code: &Code) -> Outcome<FuncId> {
        let id = self.module.declare_anonymous_function(&self.module.make_signature())?;
        self.define_code(id, code).map(|()| id)
    }

    fn define_code(&mut self, id: FuncId, code: &Code) -> Outcome {
        let relocations = code.relocations.iter().map(|it| ModuleReloc {
            offset: it.offset,
            kind: it.kind,
            name: self.names[&it.target].clone(),
            addend: it.addend,
        });
        let relocations: Vec<_> = relocations.collect();
        Ok(self.module.define_function_bytes(id, code.alignment, &code.bytes, &relocations)?)
    }

    fn define_data(&mut self, id: DataId, data: &Data) -> Outcome {
        let (mut description, size) = (DataDescription::new(), data.size as usize);
        description.set_align(data.alignment);
        if data.image.bytes.is_empty() && data.image.patches.is_empty() {
            description.define_zeroinit(size);
        } else {
            let mut bytes = data.image.bytes.clone();
            bytes.resize(size, 0);
            description.define(bytes.into());
        }
        for (&offset, patch) in &data.image.patches {
            if let Patch::Address(symbol, addend) = *patch {
                let name = self.names[&Target::Symbol(symbol)].clone();
                let target = description.import_global_value(name);
                description.write_data_addr(offset as u32, target, addend);
            }
        }
        Ok(self.module.define_data(id, &description)?)
    }

    /// Has the loader call `function`, by listing it in `section`.
    fn list_in(&mut self, section: &str, function: FuncId) -> Outcome {
        let mut entry = DataDescription::new();
        entry.define(Box::new([0; 8]));
        entry.set_align(8);
        entry.set_custom_section(section);
        let function = self.module.declare_func_in_data(function, &mut entry);
        entry.write_function_addr(0, function);
        let id = self.module.declare_anonymous_data(true, false)?;
        Ok(self.module.define_data(id, &entry)?)
    }
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::unlocated(format_args!("cannot link the native code: {error}")).into_unsupported()
}

fn linkage(ir: &Ir, symbol: &Symbol) -> Linkage {
    let visibility = match symbol.op.get::<xrcf_llvm::FuncOp>(ir) {
        Some(function) => function.link_visibility(ir),
        None => xrcf_llvm::GlobalOp::from_op_unchecked(symbol.op).link_visibility(ir),
    };
    if symbol.is_local() {
        Linkage::Local
    } else if symbol.is_final() {
        if visibility == LinkVisibility::Hidden { Linkage::Hidden } else { Linkage::Export }
    } else if symbol.is_defined || symbol.linkage == xrcf_llvm::Linkage::ExternWeak {
        Linkage::Preemptible
    } else {
        Linkage::Import
    }
}

/// On x86-64 a variadic function reads from `al` how many registers hold floats, and Cranelift cannot
/// set that. This is `mov al, 8; jmp [rsp + 8 + offset]`.
fn variadic_thunk(offset: u32) -> Code {
    let bytes = [&[0xB0, 8, 0xFF, 0xA4, 0x24][..], &(offset + 8).to_le_bytes()].concat();
    Code { bytes, alignment: 16, relocations: Vec::new() }
}

/// An object file for machines like this one, from a verified module of the `llvm` dialect. It needs
/// the C library and its mathematical functions.
pub fn object(ir: &Ir, module: Op, options: Options) -> Result<Vec<u8>, Error> {
    let isa = host_isa(options, true)?;
    let compiled = with_large_stack(|| compile(ir, module, &*isa, &HashMap::new()))?;
    let is_local = |it: xrcf_llvm::Linkage| {
        matches!(it, xrcf_llvm::Linkage::Private | xrcf_llvm::Linkage::Internal)
    };
    if let Some(alias) = compiled.symbols.aliases.iter().find(|it| !is_local(it.linkage(ir))) {
        return Err(Error::unsupported(ir, **alias, "a second name in an object file"));
    }
    let builder = ObjectBuilder::new(isa, "xrcf", cranelift_module::default_libcall_names());
    let mut object = ObjectModule::new(builder.map_err(failure)?);
    let mut linker = Linker::link(ir, &compiled, &mut object)?;
    for (function, section) in [(linker.start, ".init_array"), (linker.finish, ".fini_array")] {
        match function {
            Some(_) if cfg!(any(windows, target_vendor = "apple")) => {
                return Err(Error::unsupported(ir, module, "constructors in this format of file"));
            }
            Some(function) => linker.list_in(section, function).map_err(failure)?,
            None => {}
        }
    }
    object.finish().emit().map_err(failure)
}
