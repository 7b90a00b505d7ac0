//! The `shade` command.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{ArgGroup, ArgMatches, Command, arg, value_parser};
use shade::Shader;
use xrcf_core::Diagnostics;
use xrcf_core::diagnostic::{SourceFile, SourceMap};
use xrcf_core::print::PrinterConfig;

const MAX_SIDE: u32 = 4096;

fn command() -> Command {
    Command::new("shade")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles and draws a GLSL ES 3.00 fragment shader")
        .arg(arg!(<FILE> "The shader").value_parser(value_parser!(PathBuf)))
        .arg(
            arg!(--emit <IR> "Print the shader dialect, or LLVM IR")
                .value_parser(["shader", "llvm"]),
        )
        .arg(arg!(--size <WxH> "Draw this many pixels").value_parser(size).requires("target"))
        .arg(
            arg!(--text "Print `x y r g b a` or `x y discard` for each pixel, bottom row first")
                .conflicts_with("emit"),
        )
        .arg(
            arg!(-o --output <OUT> "Write the PNG, the IR or the text to this file")
                .value_parser(value_parser!(PathBuf)),
        )
        .group(ArgGroup::new("task").args(["emit", "size"]).required(true))
        .group(ArgGroup::new("target").args(["text", "output"]).multiple(true))
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = text.split_once('x').and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or(format!("expected a width and a height from 1 to {MAX_SIDE}, as in 640x480"))
}

fn main() -> ExitCode {
    let Err(error) = run(&command().get_matches()) else { return ExitCode::SUCCESS };
    let _ = match error.downcast_ref::<ShaderErrors>() {
        Some(errors) => write!(io::stderr(), "{errors}"),
        None => writeln!(io::stderr(), "shade: error: {error:#}"),
    };
    ExitCode::FAILURE
}

/// Errors in the shader, with their source lines.
#[derive(Debug)]
struct ShaderErrors(String);

impl std::fmt::Display for ShaderErrors {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn run(flags: &ArgMatches) -> Result<()> {
    let path: &PathBuf = flags.get_one("FILE").context("there is no file")?;
    let name = path.display().to_string();
    let bytes = fs::read(path).with_context(|| format!("cannot read `{name}`"))?;
    // Comments may be in any encoding, and elsewhere such bytes are errors either way.
    let text = String::from_utf8_lossy(&bytes);
    // GLSL also ends a line at a lone CR, and messages have to count as it does.
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let output =
        produce(flags, &name, &text).map_err(|error| match error.downcast::<Diagnostics>() {
            Ok(errors) => {
                let sources = SourceMap::from(SourceFile::new(&*name, &*text));
                anyhow::Error::msg(ShaderErrors(
                    errors.iter().map(|it| sources.render(it).to_string()).collect(),
                ))
            }
            Err(other) => other,
        })?;
    if let Some(path) = flags.get_one::<PathBuf>("output") {
        return Ok(xrcf_driver::write_file(path, &output)?);
    }
    match io::stdout().write_all(&output) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

fn produce(flags: &ArgMatches, name: &str, text: &str) -> Result<Vec<u8>> {
    let mut shader = Shader::parse(name, text).map_err(Diagnostics::from)?;
    if flags.get_one::<String>("emit").is_some_and(|ir| ir == "shader") {
        return Ok(shader.module().to_text(&shader.ir, PrinterConfig::new()).into());
    }
    shader.optimize()?;
    let renderer = shader.compile()?;
    let Some(&(width, height)) = flags.get_one("size") else {
        return Ok(renderer.llvm_ir().into());
    };
    let picture = renderer.draw(width, height)?;
    if flags.get_flag("text") { Ok(picture.to_string().into()) } else { picture.to_png() }
}
