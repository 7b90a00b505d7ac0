//! What a tool is made of.

use std::sync::Arc;
use std::{fmt, io};

use xrcf_core::diagnostic::{Diagnostics, Result, SourceFile};
use xrcf_core::ir::{Ir, Op};
use xrcf_core::parse::Parsed;
use xrcf_core::pass::Pipeline;
use xrcf_core::{Context, Registry};

type Read = dyn Fn(&Context, &SourceFile<'_>) -> Result<Parsed, Diagnostics> + Send + Sync;
type Translate = dyn Fn(&mut Ir, Op, &mut dyn io::Write) -> Written + Send + Sync;
type Plan = dyn Fn(&CompileOptions) -> Pipeline + Send + Sync;
type Emit = dyn Fn(&mut Ir, Op, &CompileOptions) -> Result<Vec<u8>, Diagnostics> + Send + Sync;

/// A command-line tool for the dialects and passes of a registry.
#[must_use]
pub struct Driver {
    pub(crate) name: String,
    pub(crate) version: Option<String>,
    pub(crate) about: Option<String>,
    pub(crate) registry: Arc<Registry>,
    pub(crate) front_ends: Vec<FrontEnd>,
    pub(crate) translations: Vec<Translation>,
    pub(crate) compiler: Option<Compiler>,
    pub(crate) target_cpus: Vec<&'static str>,
    #[cfg(feature = "new")]
    pub(crate) makes_crates: bool,
}

pub(crate) struct FrontEnd {
    pub extension: String,
    pub read: Box<Read>,
}

pub(crate) struct Translation {
    pub flag: String,
    pub help: String,
    pub translate: Box<Translate>,
    /// What `opt` runs before it.
    pub lowering: Pipeline,
}

pub(crate) struct Compiler {
    pub pipeline: Box<Plan>,
    pub emit: Box<Emit>,
    pub stream: Option<Box<Stream>>,
}

type Stream = dyn Fn(&mut Ir, Op, &CompileOptions, &mut dyn io::Write) -> Written + Send + Sync;

/// The errors in the IR, or else the result of writing.
pub(crate) type Written = Result<io::Result<()>, Diagnostics>;

/// How hard `compile` and `run` should try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum OptLevel {
    /// `-O0`: only lower.
    #[default]
    O0,
    /// `-O1`: also inline and clean up.
    O1,
    /// `-O2`: also tile, fuse and vectorize.
    O2,
}

/// What the command line asks of a [compiler](Driver::compiler).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CompileOptions {
    /// `-O0`, `-O1` or `-O2`.
    pub level: OptLevel,
    /// `-g`: whether to make line tables from the locations of ops.
    pub debug_info: bool,
    /// `--fast-math`: whether floats may differ in their last bits.
    pub fast_math: bool,
    /// `--target-cpu`: one of the names that [`Driver::tuning`] was given.
    pub target_cpu: Option<&'static str>,
}

impl Driver {
    /// A tool that calls itself `name`. It has the passes of `registry` and the
    /// [stock ones](xrcf_core::transforms), such as `--canonicalize`.
    pub fn new(name: impl Into<String>, mut registry: Registry) -> Self {
        xrcf_core::transforms::register(&mut registry);
        Self {
            name: name.into(),
            version: None,
            about: None,
            registry: registry.into(),
            front_ends: Vec::new(),
            translations: Vec::new(),
            compiler: None,
            target_cpus: Vec::new(),
            #[cfg(feature = "new")]
            makes_crates: false,
        }
    }

    /// Sets what `--version` shows after the name. The default is the version of xrcf.
    pub fn version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// Sets the first line of `--help`.
    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: Some(about.into()), ..self }
    }

    /// Has every command read files whose names end in `.extension` with `read` rather than as
    /// MLIR. The driver verifies what `read` returns. `--language extension` chooses it for any input.
    pub fn front_end<E: Into<Diagnostics>>(
        mut self,
        extension: impl Into<String>,
        read: impl Fn(&Context, &SourceFile<'_>) -> Result<Parsed, E> + Send + Sync + 'static,
    ) -> Self {
        self.front_ends.push(FrontEnd {
            extension: extension.into(),
            read: Box::new(move |cx, file| read(cx, file).map_err(Into::into)),
        });
        self
    }

    /// Adds `translate --flag`, which writes what `translate` makes of the verified top-level op,
    /// and `opt --convert-flag`, which does so after the passes.
    pub fn translation<T: Into<Vec<u8>>, E: Into<Diagnostics>>(
        self,
        flag: impl Into<String>,
        help: impl Into<String>,
        translate: impl Fn(&mut Ir, Op) -> Result<T, E> + Send + Sync + 'static,
    ) -> Self {
        self.streaming_translation(flag, help, move |ir, op, out| {
            Ok(out.write_all(&translate(ir, op).map_err(Into::into)?.into()))
        })
    }

    /// As [`translation`](Self::translation), for a function that writes as it goes, such as
    /// `xrcf_llvm::export_to`. Its inner result is that of writing.
    pub fn streaming_translation(
        mut self,
        flag: impl Into<String>,
        help: impl Into<String>,
        write: impl Fn(&mut Ir, Op, &mut dyn io::Write) -> Result<io::Result<()>, Diagnostics>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.translations.push(Translation {
            flag: flag.into(),
            help: help.into(),
            lowering: Pipeline::new(),
            translate: Box::new(write),
        });
        self
    }

    /// Has `opt --convert-flag` run `pipeline` between the chosen passes and the
    /// [translation](Self::translation) `flag`, so that it takes more dialects than `translate`.
    ///
    /// # Panics
    /// If that translation has not been added.
    pub fn lowering(mut self, flag: &str, pipeline: Pipeline) -> Self {
        pipeline.register(Arc::make_mut(&mut self.registry));
        let translation = self.translations.iter_mut().find(|each| each.flag == flag);
        translation.expect("misused API: add a translation before its lowering").lowering =
            pipeline;
        self
    }

    /// Gives `compile` and `run` the flags `--fast-math`, and `--target-cpu` with these names.
    pub fn tuning(self, cpus: impl IntoIterator<Item = &'static str>) -> Self {
        Self { target_cpus: cpus.into_iter().collect(), ..self }
    }

    /// Adds `compile` and `run`.
    ///
    /// They run the passes of `pipeline` on the top-level op, which `emit` then turns into LLVM IR
    /// text. Those passes join the registry, so `opt` has them too.
    pub fn compiler<T: Into<Vec<u8>>, E: Into<Diagnostics>>(
        mut self,
        pipeline: impl Fn(&CompileOptions) -> Pipeline + Send + Sync + 'static,
        emit: impl Fn(&mut Ir, Op, &CompileOptions) -> Result<T, E> + Send + Sync + 'static,
    ) -> Self {
        for level in [OptLevel::O0, OptLevel::O1, OptLevel::O2] {
            for (debug_info, fast_math) in [(false, false), (true, false), (false, true)] {
                pipeline(&CompileOptions { level, debug_info, fast_math, target_cpu: None })
                    .register(Arc::make_mut(&mut self.registry));
            }
        }
        self.compiler = Some(Compiler {
            pipeline: Box::new(pipeline),
            emit: Box::new(move |ir, op, options| {
                emit(ir, op, options).map(Into::into).map_err(Into::into)
            }),
            stream: None,
        });
        self
    }

    /// Has `compile` call `write` in place of the compiler's `emit`, so that the text of large
    /// constants is never in memory as a whole. `xrcf_llvm::export_to` is such a function.
    ///
    /// # Panics
    /// If there is no [`compiler`](Self::compiler) yet.
    pub fn streaming(
        mut self,
        write: impl Fn(
            &mut Ir,
            Op,
            &CompileOptions,
            &mut dyn io::Write,
        ) -> Result<io::Result<()>, Diagnostics>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let compiler =
            self.compiler.as_mut().expect("misused API: `streaming` comes after `compiler`");
        compiler.stream = Some(Box::new(write));
        self
    }
}

impl fmt::Debug for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver")
            .field("name", &self.name)
            .field("registry", &self.registry)
            .finish_non_exhaustive()
    }
}
