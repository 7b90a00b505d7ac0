//! `opt`: what `mlir-opt` does.

use clap::{Arg, ArgMatches, Command};
use xrcf_core::Context;
use xrcf_core::diagnostic::{Diagnostic, Diagnostics, Result};
use xrcf_core::parse::{Parsed, Source, parse_source};
use xrcf_core::print::PrinterConfig;

use super::{Subcommand, translate};
use crate::driver::{Driver, Translation};
use crate::failure::{Failure, Outcome};
use crate::flags::{self, Flags, switch};
use crate::output::Output;
use crate::runner::Runner;
use crate::session::{self, Session};
use crate::{passes, report};

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "opt",
    about: "Read MLIR, verify it, run passes on it and print it, as mlir-opt does",
    is_available: |_| true,
    flags,
    run,
};

fn flags(driver: &Driver, command: Command) -> Command {
    let round_trip =
        "Check that the input reads back the same from its custom and its generic form";
    command
        .arg(flags::output_file())
        .args(session::flags(driver))
        .arg(switch("show-dialects", "List the dialects and stop"))
        .arg(bytecode_flag(driver))
        .args(session::testing_flags())
        .arg(switch("verify-roundtrip", round_trip).help_heading("Testing"))
        .args(flags::printing())
        .args(passes::watching_flags())
        .args(passes::choosing_flags(&driver.registry))
        .args(
            driver
                .translations
                .iter()
                .map(|translation| translate::choice(conversion_flag(translation), translation)),
        )
}

fn bytecode_flag(driver: &Driver) -> Arg {
    switch("emit-bytecode", "Write MLIR bytecode, with locations, in place of text")
        .conflicts_with("split-input-file")
        .conflicts_with_all(driver.translations.iter().map(conversion_flag))
}

/// The flag that has the result of the passes translated rather than printed.
fn conversion_flag(translation: &Translation) -> String {
    format!("convert-{}", translation.flag)
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    if flags.is_on("show-dialects") {
        let names: Vec<_> = driver.registry.dialects().map(|dialect| dialect.name()).collect();
        return Output::write_whole(flags, format!("Available Dialects: {}\n", names.join(",")));
    }
    let registry = &driver.registry;
    if flags.is_on("list-passes") {
        return Output::write_whole(flags, passes::listing(registry));
    }
    let printing = flags::printer_config(flags);
    let translation =
        driver.translations.iter().find(|each| flags.get_flag(&conversion_flag(each)));
    let mut pipeline = passes::chosen(registry, flags)?;
    pipeline.append(translation.map(|each| each.lowering.clone()).unwrap_or_default());
    let runner = Runner::new(registry, flags, pipeline)?;
    let (output, emits_bytecode) = (Output::open(flags)?, flags.is_on("emit-bytecode"));
    if emits_bytecode && output.is_terminal() {
        let advice = "bytecode is not written to a terminal; name a file with `-o`";
        return Err(Failure::Usage(advice.into()));
    }
    let work = |session: &mut Session<'_>, parsed: &mut Parsed, output: &mut Output| {
        if flags.is_on("verify-roundtrip") {
            verify_round_trip(driver, session, parsed)?;
        }
        runner.run(session, parsed)?;
        let Some(translation) = translation else { return Ok(()) };
        if flags.is_on("mlir-print-ir-before-all") {
            let (flag, text) =
                (conversion_flag(translation), parsed.root.to_text(&parsed.ir, printing));
            report::to_stderr(&format!(
                "// -----// IR Dump Before Translation ({flag}) //----- //\n{text}\n"
            ));
        }
        translate::write(translation, session, parsed, output)
    };
    Session::new(driver, flags).for_each_chunk_then(output, work, |session, parsed, output| {
        if translation.is_some() {
            return;
        }
        session.timing.measure("Output", || {
            if emits_bytecode {
                return output.with_writer(|writer| parsed.root.write_bytecode(&parsed.ir, writer));
            }
            output.with_writer(|writer| parsed.root.write_to(&parsed.ir, printing, writer));
            output.put("\n");
        });
    })
}

fn verify_round_trip(
    driver: &Driver,
    session: &Session<'_>,
    Parsed { ir, root, .. }: &Parsed,
) -> Result<(), Diagnostics> {
    // A custom form may have no place for the locations of the arguments that its header names.
    for (form, is_generic) in [("custom", false), ("generic", true)] {
        let config = PrinterConfig::new().debug_info(true).generic(is_generic);
        let compared = PrinterConfig::new().debug_info(is_generic).generic(true);
        let (text, reference) = (&root.to_text(ir, config), root.to_text(ir, compared));
        let error = |problem| {
            Diagnostic::error(ir, root.location(ir), format!("the {form} form {problem}"))
        };
        let cx = Context::new(driver.registry.clone());
        let again = parse_source(Source::new("<printed>", text), session.parser_config(&cx))
            .map_err(|causes| {
                causes.into_iter().fold(error("cannot be read back"), Diagnostic::caused_by)
            })?;
        let again = again.root.to_text(&again.ir, compared);
        if again != reference {
            let (before, after) =
                reference.lines().zip(again.lines()).find(|(a, b)| a != b).unwrap_or_default();
            let difference = format!(
                "reads back differently\n  before: {}\n  after:  {}",
                before.trim(),
                after.trim()
            );
            return Err(error(&difference).into());
        }
    }
    Ok(())
}
