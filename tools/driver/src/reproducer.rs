//! Crash reproducers: IR that carries its pipeline, in MLIR's resource `mlir_reproducer`.

use std::fs;
use std::path::Path;

use clap::ArgMatches;
use xrcf_core::attrs::ResourceValue;
use xrcf_core::diagnostic::{Diagnostic, Result, Severity};
use xrcf_core::parse::Parsed;
use xrcf_core::pass::Pipeline;
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Attribute, Context};

use crate::flags::Flags;

const GROUP: &str = "mlir_reproducer";

/// The text of a reproducer. It is made before the passes run, since they change the IR.
pub(crate) struct Reproducer(String);

impl Reproducer {
    pub fn new(Parsed { ir, root, .. }: &Parsed, pipeline: &Pipeline, verify_each: bool) -> Self {
        let module = root.to_text(ir, PrinterConfig::new().debug_info(true));
        let mut passes = pipeline.to_string();
        if pipeline.anchor().is_none() {
            passes.replace_range(.."any".len(), root.name(ir));
        }
        let passes = Attribute::string(ir, passes).display(ir);
        Reproducer(format!(
            "{module}\n{{-#\n  external_resources: {{\n    {GROUP}: {{\n      pipeline: {passes},\n      \
             verify_each: {verify_each}\n    }}\n  }}\n#-}}\n"
        ))
    }

    /// Writes it, and says how that went.
    pub fn write(&self, file: &Path, flags: &ArgMatches) -> Diagnostic {
        let needed = ["allow-unregistered-dialect", "no-implicit-module"].into_iter();
        let needed: String =
            needed.filter(|it| flags.is_on(it)).map(|it| format!(" --{it}")).collect();
        let name = file.display();
        let (severity, message) = match fs::write(file, &self.0) {
            Ok(()) => (
                Severity::Note,
                format!("wrote {name}, which `opt --run-reproducer{needed}` replays"),
            ),
            Err(error) => (Severity::Error, format!("cannot write the reproducer {name}: {error}")),
        };
        Diagnostic::unlocated(severity, message)
    }
}

/// The pipeline of the reproducer that has been parsed in `cx`, and whether to verify after each pass.
pub(crate) fn read(cx: &Context) -> Result<(Pipeline, bool)> {
    let (mut pipeline, mut verify_each) = (None, true);
    for entry in cx.take_external_resources(cx.name(GROUP)) {
        match (entry.key.as_str(cx), entry.value) {
            ("pipeline", ResourceValue::String(text)) => pipeline = Some(text.as_str(cx)),
            ("verify_each", ResourceValue::Bool(value)) => verify_each = value,
            // MLIR's `disable_threading` makes no difference to what passes do here.
            _ => {}
        }
    }
    let message =
        format!("the input is no reproducer: it has no resource `{GROUP}` with a `pipeline`");
    let text = pipeline.ok_or_else(|| Diagnostic::unlocated(Severity::Error, message))?;
    Ok((Pipeline::parse(cx.registry(), text)?, verify_each))
}
