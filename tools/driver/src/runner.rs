//! Runs a pipeline as the flags want it run.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use clap::ArgMatches;
use xrcf_core::Registry;
use xrcf_core::diagnostic::{Diagnostic, Diagnostics, Result, Severity, did_you_mean};
use xrcf_core::parse::Parsed;
use xrcf_core::pass::{IrPrinter, PassInfo, PassManager, Pipeline, Statistics, When};

use crate::failure::{Failure, Outcome};
use crate::flags::{self, Flags};
use crate::output::is_same_file;
use crate::report;
use crate::reproducer::{self, Reproducer};
use crate::session::Session;

const REPRODUCER: &str = "mlir-pass-pipeline-crash-reproducer";

/// A pipeline, and when to print the IR.
pub(crate) struct Runner {
    pipeline: Pipeline,
    before: When,
    after: When,
}

impl Runner {
    pub fn new(registry: &Registry, flags: &ArgMatches, pipeline: Pipeline) -> Outcome<Self> {
        if flags.is_on("dump-pass-pipeline") && !flags.is_on("run-reproducer") {
            report::to_stderr(&format!("{pipeline}\n"));
        }
        let [input, reproducer] = ["file", REPRODUCER].map(|name| flags.value::<PathBuf>(name));
        if input.zip(reproducer).is_some_and(|(input, other)| is_same_file(input, other)) {
            return Err(Failure::Usage("the reproducer would replace the input".into()));
        }
        let before = when(registry, flags, "mlir-print-ir-before")?;
        let only = [
            flags.is_on("mlir-print-ir-after-change").then_some(When::Changed),
            flags.is_on("mlir-print-ir-after-failure").then_some(When::Failed),
        ];
        if only.iter().all(Option::is_some) {
            let message = "give `--mlir-print-ir-after-change` or `-after-failure`, but not both";
            return Err(Failure::Usage(message.into()));
        }
        let after = when(registry, flags, "mlir-print-ir-after")?.into_iter();
        let after: Vec<When> = after.chain(only.into_iter().flatten()).collect();
        let after = if after.is_empty() { When::Never } else { When::All(after) };
        Ok(Self { pipeline, before: before.unwrap_or_default(), after })
    }

    pub fn run(&self, session: &mut Session<'_>, parsed: &mut Parsed) -> Result<(), Diagnostics> {
        let (flags, mut pipeline, mut verify_each) = (session.flags, self.pipeline.clone(), true);
        if flags.is_on("run-reproducer") {
            (pipeline, verify_each) = reproducer::read(&parsed.ir)?;
            pipeline.append(self.pipeline.clone());
            if flags.is_on("dump-pass-pipeline") {
                report::to_stderr(&format!("{pipeline}\n"));
            }
        }
        let verify_each = flags.value("verify-each").copied().unwrap_or(verify_each);
        let Some(file) = flags.value::<PathBuf>(REPRODUCER) else {
            return self.watch(&pipeline, verify_each, session, parsed);
        };
        let reproducer = Reproducer::new(parsed, &pipeline, verify_each);
        let run = AssertUnwindSafe(|| self.watch(&pipeline, verify_each, session, parsed));
        match panic::catch_unwind(run) {
            Ok(outcome) => outcome.map_err(|mut errors| {
                match flags.text("verify-diagnostics").is_some() {
                    true => report::to_stderr(&format!("{}\n", reproducer.write(file, flags))),
                    false => errors.push(reproducer.write(file, flags)),
                }
                errors
            }),
            Err(payload) => {
                report::to_stderr(&format!("{}\n", reproducer.write(file, flags)));
                panic::resume_unwind(payload)
            }
        }
    }

    fn watch(
        &self,
        pipeline: &Pipeline,
        verify_each: bool,
        session: &mut Session<'_>,
        Parsed { ir, root, .. }: &mut Parsed,
    ) -> Result<(), Diagnostics> {
        let (flags, before, after) = (session.flags, self.before.clone(), self.after.clone());
        let mut printer = IrPrinter::new(io::stderr(), flags::printer_config(flags), before, after)
            .module_scope(flags.is_on("mlir-print-ir-module-scope"))
            .tree(flags.value::<PathBuf>("mlir-print-ir-tree-dir").cloned());
        let mut manager = PassManager::new(pipeline).verify_each(verify_each);
        if self.before != When::Never || self.after != When::Never {
            manager = manager.instrument(&mut printer);
        }
        if flags.is_on("mlir-timing") {
            manager = manager.instrument(&mut session.timing);
        }
        if flags.is_on("trace") {
            ir.start_trace();
        }
        let outcome = manager.run(ir, *root);
        if flags.is_on("mlir-pass-statistics") {
            report::to_stderr(&statistics_report(manager.statistics()));
        }
        session.notices.extend(ir.take_trace());
        session.notices.extend(outcome?);
        printer.take_error().map_or(Ok(()), |(file, error)| {
            let message = format!("cannot write {}: {error}", file.display());
            Err(Diagnostic::unlocated(Severity::Error, message).into())
        })
    }
}

/// The passes that `--flag=a,b` or `--flag-all` name, if either is given.
fn when(registry: &Registry, flags: &ArgMatches, flag: &str) -> Outcome<Option<When>> {
    let names: Vec<String> = flags.get_many(flag).into_iter().flatten().cloned().collect();
    if let Some(name) = names.iter().find(|name| registry.pass(name).is_none()) {
        let hint = did_you_mean("", name, registry.passes().map(PassInfo::name));
        return Err(Failure::Usage(format!("`--{flag}` names the unknown pass `{name}`{hint}")));
    }
    let all = flags.is_on(&format!("{flag}-all")).then_some(When::Always);
    Ok(all.or((!names.is_empty()).then_some(When::Passes(names))))
}

fn statistics_report(statistics: &Statistics) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    let mut text = format!("{rule}\n{:25}... Pass statistics report ...\n{rule}\n", "");
    let mut heading = None;
    for (&(pass, name), count) in statistics {
        if heading.replace(pass) != Some(pass) {
            text += &format!("{pass}\n");
        }
        text += &format!("  (S) {count:7} {name}\n");
    }
    text
}
