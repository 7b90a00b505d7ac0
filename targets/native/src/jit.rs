//! Compiling a module into this process.

use std::any::Any;
use std::collections::HashMap;
use std::ffi::{CString, OsStr};
use std::fmt;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Once;

use cranelift_jit::{ArenaMemoryProvider, JITBuilder, JITModule};
use xrcf_core::diagnostic::did_you_mean;
use xrcf_core::ir::parallel::with_large_stack;
use xrcf_core::prelude::*;
use xrcf_llvm::{FuncOp, Linkage};

use crate::compile::{Closure, Compiled, compile, host_isa};
use crate::link::Linker;
use crate::raw::{Library, Loaded, address_of_atexit};
use crate::signature::{declared, of_rust};
use crate::symbols::Target;
use crate::{Arguments, CType, Error, Function, HostFunction, Options};

struct Host {
    closure: Closure,
    signature: String,
    _owner: Box<dyn Any + Send + Sync>,
}

/// Makes a [`Program`]. What the module only declares comes from the host's functions, or else from
/// the libraries in their order, or else from the C library.
#[derive(Default)]
pub struct Jit {
    options: Options,
    hosts: HashMap<String, Host>,
    libraries: Vec<Library>,
}

impl Jit {
    /// One with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the options.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Jit { options, ..self }
    }

    /// Supplies the function that the module declares as `name`.
    #[must_use]
    pub fn with_function<A: Arguments, R: CType, F: HostFunction<A, R>>(
        mut self,
        name: impl Into<String>,
        function: F,
    ) -> Self {
        let owner = Box::new(function);
        let closure = Closure {
            code: F::entry(),
            environment: &raw const *owner as usize,
            signed: A::SIGNED,
        };
        self.hosts
            .insert(name.into(), Host { closure, signature: of_rust::<A, R>(), _owner: owner });
        self
    }

    /// Loads a shared library, which runs its constructors.
    pub fn with_library(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        // The loader would look for a bare name everywhere but here.
        let library = Library::open(&path.canonicalize().unwrap_or_else(|_| path.into()));
        self.libraries.push(library.map_err(|error| {
            Error::unlocated(format_args!("cannot load the library `{}`: {error}", path.display()))
        })?);
        Ok(self)
    }

    /// Whether a host function or one of the loaded libraries has this name.
    pub fn supplies(&self, name: &str) -> bool {
        self.hosts.contains_key(name) || self.libraries.iter().any(|it| it.address(name).is_some())
    }

    /// Compiles a verified module of the `llvm` dialect. None of it runs yet.
    pub fn compile(mut self, ir: &Ir, module: Op) -> Result<Program, Error> {
        let isa = host_isa(self.options, false)?;
        let closures = self.hosts.iter().map(|(name, host)| (&**name, host.closure)).collect();
        let compiled = with_large_stack(|| compile(ir, module, &*isa, &closures))?;
        self.libraries.extend(Library::of_c());

        let mut builder = JITBuilder::with_isa(isa, cranelift_module::default_libcall_names());
        for target in compiled.targets() {
            if let Some((name, address)) = self.import(ir, &compiled, &target)? {
                builder.symbol(name, address as *const u8);
            }
        }
        let arena = ArenaMemoryProvider::new_with_size(compiled.memory_needed());
        builder.memory_provider(Box::new(arena.map_err(no_memory)?));
        let mut memory = JITModule::new(builder);
        let Linker { names, start, finish, .. } = Linker::link(ir, &compiled, &mut memory)?;
        memory.finalize_definitions().map_err(no_memory)?;

        let mut functions = HashMap::new();
        for (position, symbol) in compiled.symbols.list.iter().enumerate() {
            let Some(function) = symbol.op.get::<FuncOp>(ir).filter(|_| symbol.is_defined) else {
                continue;
            };
            let signature = declared(ir, function);
            let host = self.hosts.get(&symbol.name).filter(|_| function.body(ir).is_empty(ir));
            if let Some(Host { signature: given, .. }) = host.filter(|it| it.signature != signature)
            {
                let message =
                    format_args!("is '{signature}', but the host's function is '{given}'");
                return Err(function.error(ir, message).into());
            }
            let address = memory.get_address(&names[&Target::Symbol(position)]) as usize;
            functions.insert(symbol.name.clone(), (address, signature));
        }
        let [start, finish] =
            [start, finish].map(|id| Some(memory.get_finalized_function(id?) as usize));
        let _memory = Loaded(Some(memory));
        Ok(Program { functions, start, finish, started: Once::new(), _memory, _imports: self })
    }

    /// The name and the address of `target`, if it is outside the module.
    fn import(
        &self,
        ir: &Ir,
        compiled: &Compiled,
        target: &Target,
    ) -> Result<Option<(String, usize)>, Error> {
        let (name, symbol) = match target {
            Target::Symbol(position) if !compiled.symbols.list[*position].is_defined => {
                (&compiled.symbols.list[*position].name, Some(&compiled.symbols.list[*position]))
            }
            Target::Library(name) => (name, None),
            _ => return Ok(None),
        };
        let address = self.libraries.iter().find_map(|library| library.address(name));
        match (address.or((name == "atexit").then(address_of_atexit)), symbol) {
            (Some(address), _) => Ok(Some((name.clone(), address))),
            (None, Some(symbol)) if symbol.linkage == Linkage::ExternWeak => Ok(None),
            (None, Some(symbol)) => {
                let message = format_args!("declares @{name}, which no library defines");
                let error = Error::from(symbol.op.error(ir, message));
                // Such names are those of LLVM's intrinsics and of the libraries that clang links.
                let is_reserved = name.starts_with("__") || name.starts_with("llvm.");
                Err(if is_reserved { error.into_unsupported() } else { error })
            }
            (None, None) => {
                Err(Error::unlocated(format_args!("the C library lacks `{name}`"))
                    .into_unsupported())
            }
        }
    }
}

fn no_memory(error: impl fmt::Display) -> Error {
    Error::unlocated(format_args!("cannot load the program: {error}"))
}

impl Compiled {
    /// Enough address space for all code and data. Only what is used takes memory.
    fn memory_needed(&self) -> usize {
        const LARGEST_PAGE: usize = 1 << 16;
        let code = self
            .code()
            .map(|code| code.bytes.len() + code.alignment as usize + 32 * code.relocations.len());
        let sizes = code.chain(self.data().map(|data| (data.size + data.alignment) as usize));
        // What does not fit in the last page gets whole pages of its own.
        sizes.map(|size| 2 * size + 64).sum::<usize>() + 16 * LARGEST_PAGE
    }
}

impl fmt::Debug for Jit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Jit").field("options", &self.options).finish_non_exhaustive()
    }
}

/// A module's code and globals, in this process. Dropping it runs the module's destructors, if a
/// function has been called, and frees both.
pub struct Program {
    /// The address and the signature of each.
    functions: HashMap<String, (usize, String)>,
    pub(crate) start: Option<usize>,
    pub(crate) finish: Option<usize>,
    pub(crate) started: Once,
    _memory: Loaded,
    _imports: Jit,
}

impl Program {
    fn find(&self, name: &str, suits: impl Fn(&str) -> bool, wanted: &str) -> Result<usize, Error> {
        match self.functions.get(name) {
            Some((address, signature)) if suits(signature) => Ok(*address),
            Some((_, signature)) => {
                Err(Error::unlocated(format_args!("@{name} is '{signature}', not '{wanted}'")))
            }
            None => {
                let mut names: Vec<_> = self.functions.keys().collect();
                names.sort();
                let hint = did_you_mean("@", name, names);
                Err(Error::unlocated(format_args!("the program has no function @{name}{hint}")))
            }
        }
    }

    /// The function of this name, if it takes the tuple `A` and returns `R`.
    pub fn function<A: Arguments, R: CType>(
        &self,
        name: &str,
    ) -> Result<Function<'_, A, R>, Error> {
        let wanted = of_rust::<A, R>();
        self.find(name, |signature| signature == wanted, &wanted).map(|at| Function::at(self, at))
    }

    /// Runs the function `name` as C's `main`, with these arguments and this process's environment,
    /// and waits for it.
    ///
    /// On Unix it runs in a copy of this process, so its crash or its `exit` ends only that, and host
    /// functions change nothing here. Elsewhere it ends this process.
    pub fn run(
        &self,
        name: &str,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<ExitStatus, Error> {
        let forms = ["i32 ()", "i32 (i32)", "i32 (i32, ptr)", "i32 (i32, ptr, ptr)"];
        let main = self.find(name, |signature| forms.contains(&signature), forms[3])?;
        let word = |word: &OsStr| CString::new(word.as_encoded_bytes()).map_err(Error::unlocated);
        let arguments: Result<Vec<_>, _> =
            arguments.into_iter().map(|it| word(it.as_ref())).collect();
        let environment =
            std::env::vars_os().map(|(key, value)| word(&[key, value].join(OsStr::new("="))));
        let environment: Result<Vec<_>, _> = environment.collect();
        let (arguments, environment) = (arguments?, environment?);
        let status = with_large_stack(|| self.spawn(main, &arguments, &environment));
        status.map_err(|error| Error::unlocated(format_args!("cannot start the program: {error}")))
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").finish_non_exhaustive()
    }
}
