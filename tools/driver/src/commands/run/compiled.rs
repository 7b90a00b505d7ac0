//! The engines that run a lowered program: Cranelift in this process, or an installed LLVM.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ArgMatches;
use xrcf_core::prelude::*;

use super::entry::{self, Entry};
use crate::commands::compile;
use crate::driver::Driver;
use crate::failure::Outcome;
use crate::flags::Flags;
use crate::interrupt::ScratchDir;
use crate::output::{Output, write_file};
use crate::toolchain::Toolchain;

/// The pass of `xrcf-to-llvm` that defines `printI64` and the like.
const RUNNER_PASS: &str = "define-runner-functions";

/// A program that is ready to start.
enum Built {
    #[cfg(feature = "native")]
    Native(Box<xrcf_native::Program>),
    /// LLVM IR, and what is to run it if that has been looked for.
    Text(Vec<u8>, Option<Toolchain>),
}

fn libraries(flags: &ArgMatches) -> impl Iterator<Item = &PathBuf> {
    flags.get_many("shared-libs").into_iter().flatten()
}

pub(super) fn run(driver: &Driver, flags: &ArgMatches, is_native: bool) -> Outcome<u8> {
    let mut built = None;
    let keep = |ir: &mut Ir, root| entry::keep(ir, root, flags);
    compile::lower(driver, flags, Output::open(flags)?, keep, |ir, root, _| {
        built = Some(build(driver, flags, ir, root, is_native)?);
        Ok(())
    })?;
    let arguments = flags.get_many::<OsString>("arguments").into_iter().flatten();
    Ok(match built.expect("xrcf bug: no module has been read") {
        #[cfg(feature = "native")]
        Built::Native(program) => {
            let name = flags.value::<PathBuf>("file").map_or("-".as_ref(), |file| file.as_os_str());
            let status =
                program.run("main", [name].into_iter().chain(arguments.map(AsRef::as_ref)));
            crate::toolchain::exit_status(
                status.map_err(|it| std::io::Error::other(Diagnostic::from(it).message()))?,
            )?
        }
        Built::Text(text, found) => {
            let chosen = flags.value::<PathBuf>("with").map(PathBuf::as_path);
            let toolchain = found.map_or_else(|| Toolchain::find(chosen), Ok)?;
            let directory = ScratchDir::new()?;
            let module = directory.path().join("program.ll");
            write_file(&module, &text)?;
            toolchain.with_libraries(libraries(flags)).run(
                &module,
                compile::options(flags).level,
                arguments,
            )?
        }
    })
}

/// Gives the module a `main`, and the runner functions that no library `supplies`.
fn complete(
    ir: &mut Ir,
    root: Op,
    flags: &ArgMatches,
    supplies: impl Fn(&str) -> bool,
) -> Result<(), Diagnostics> {
    let entry = Entry::find(ir, root, flags)?;
    let names = root.region(ir, 0).ops(ir).filter_map(|op| Some(op.symbol_name(ir)?.as_str(ir)));
    let is_word =
        |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let supplied: Vec<_> = names.filter(is_word).filter(|name| supplies(name)).collect();
    let options =
        if supplied.is_empty() { String::new() } else { format!("except={}", supplied.join(",")) };
    // A compiler that does not go through `xrcf-to-llvm` lacks the pass.
    if let Ok(pipeline) = Pipeline::new().add_named(ir.registry(), RUNNER_PASS, &options) {
        pipeline.run_within(ir, root, &mut PassState::default())?;
    }
    entry.wrap(ir, root)
}

#[cfg(not(feature = "native"))]
fn build(
    driver: &Driver,
    flags: &ArgMatches,
    ir: &mut Ir,
    root: Op,
    _: bool,
) -> Result<Built, Diagnostics> {
    complete(ir, root, flags, |_| false)?;
    Ok(Built::Text(compile::emit(driver, flags, ir, root)?, None))
}

#[cfg(feature = "native")]
fn build(
    driver: &Driver,
    flags: &ArgMatches,
    ir: &mut Ir,
    root: Op,
    is_native: bool,
) -> Result<Built, Diagnostics> {
    let jit = xrcf_native::Jit::new().with_options(compile::native_options(flags));
    let jit = libraries(flags).try_fold(jit, |jit, path| jit.with_library(path))?;
    complete(ir, root, flags, |name| jit.supplies(name))?;
    let toolchain = match is_native.then(|| jit.compile(ir, root)) {
        None => None,
        Some(Ok(program)) => return Ok(Built::Native(Box::new(program))),
        Some(Err(error)) if !error.is_unsupported() || flags.text("engine").is_some() => {
            return Err(error.into());
        }
        Some(Err(error)) => Some(Toolchain::find(None).map_err(|missing| {
            let advice = format_args!("LLVM could take over: {missing}");
            Diagnostic::from(error).with_note(ir, Location::UNKNOWN, advice)
        })?),
    };
    Ok(Built::Text(compile::emit(driver, flags, ir, root)?, toolchain))
}
