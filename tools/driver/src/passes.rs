//! The flags that choose passes and watch them run.

use std::io;

use clap::{Arg, ArgAction, ArgMatches};
use xrcf_core::Registry;
use xrcf_core::diagnostic::{Diagnostic, Diagnostics, Result, did_you_mean};
use xrcf_core::parse::Parsed;
use xrcf_core::pass::{IrPrinter, PassInfo, PassManager, Pipeline, When};

use crate::failure::{Failure, Outcome};
use crate::flags::{self, Flags, option, standing_for, switch};
use crate::report;
use crate::session::Session;

/// One flag for each pass, and `--pass-pipeline`.
pub(crate) fn choosing_flags(registry: &Registry) -> impl Iterator<Item = Arg> {
    let pipeline = "The passes to run, as in `builtin.module(func.func(canonicalize,cse))`";
    let general = [
        option("pass-pipeline", "PIPELINE", pipeline)
            .short('p')
            .conflicts_with_all(registry.passes().map(id)),
        switch("list-passes", "List the passes with their options and stop"),
    ];
    let passes = registry.passes().map(|pass| {
        let flag = Arg::new(id(pass)).long(pass.name()).value_name("OPTIONS").help(pass.summary());
        standing_for(flag, "").action(ArgAction::Append)
    });
    general.into_iter().chain(passes).map(|flag| flag.help_heading("Passes"))
}

/// Keeps a pass named `file` apart from the argument of that name.
fn id(pass: &PassInfo) -> String {
    format!("pass {}", pass.name())
}

pub(crate) fn watching_flags() -> [Arg; 8] {
    let around =
        |name, help| option(name, "PASSES", help).value_delimiter(',').action(ArgAction::Append);
    [
        switch("verify-each", "Verify the IR after each pass that changed it"),
        switch("dump-pass-pipeline", "Show the pipeline on standard error"),
        around("mlir-print-ir-before", "Print the IR on standard error before these passes"),
        around("mlir-print-ir-after", "Print the IR on standard error after these passes"),
        switch("mlir-print-ir-before-all", "Print the IR before every pass")
            .visible_alias("print-ir-before-all"),
        switch("mlir-print-ir-after-all", "Print the IR after every pass"),
        switch("mlir-print-ir-after-change", "Print the IR after each pass that changed it"),
        switch("mlir-print-ir-after-failure", "Print the IR after a pass that failed"),
    ]
    .map(|flag| flag.help_heading("Watching passes"))
}

/// The passes that the flags name, in their order.
pub(crate) fn chosen(registry: &Registry, flags: &ArgMatches) -> Outcome<Pipeline> {
    let usage = |error: Diagnostic| Failure::Usage(error.message().to_owned());
    if let Some(text) = flags.text("pass-pipeline") {
        return Pipeline::parse(registry, text).map_err(usage);
    }
    let mut given = Vec::new();
    for pass in registry.passes() {
        let places = flags.indices_of(&id(pass)).into_iter().flatten();
        let options = flags.get_many::<String>(&id(pass)).into_iter().flatten();
        given.extend(places.zip(options).map(|(place, options)| (place, pass.name(), options)));
    }
    given.sort_unstable();
    let mut pipeline = Pipeline::new();
    for (_, name, options) in given {
        pipeline.add_named(registry, name, options).map_err(usage)?;
    }
    Ok(pipeline)
}

/// What `--list-passes` prints.
pub(crate) fn listing(registry: &Registry) -> String {
    let mut passes: Vec<_> = registry.passes().collect();
    passes.sort_by_key(|pass| pass.name());
    let mut text = String::from("Passes:\n");
    for pass in passes {
        text += &format!("  --{:<34} {}\n", pass.name(), pass.summary());
        for option in pass.options() {
            let (expected, default) = (option.expected(), option.default_in(pass));
            let default =
                if default.is_empty() { default } else { format!("; default: {default}") };
            text += &format!(
                "      {:<32} {} [{expected}{default}]\n",
                option.name(),
                option.summary()
            );
        }
    }
    text
}

/// A pipeline, and how the flags want it run.
pub(crate) struct Runner {
    pipeline: Pipeline,
    verify_each: bool,
    before: When,
    after: When,
}

impl Runner {
    /// `verify_each` holds unless the flags say otherwise.
    pub fn new(
        registry: &Registry,
        flags: &ArgMatches,
        pipeline: Pipeline,
        verify_each: bool,
    ) -> Outcome<Self> {
        if flags.is_on("dump-pass-pipeline") {
            report::to_stderr(&format!("{pipeline}\n"));
        }
        let after = match () {
            () if flags.is_on("mlir-print-ir-after-failure") => When::Failed,
            () if flags.is_on("mlir-print-ir-after-change") => When::Changed,
            () => when(registry, flags, "mlir-print-ir-after")?,
        };
        let before = when(registry, flags, "mlir-print-ir-before")?;
        let verify_each = flags.value("verify-each").copied().unwrap_or(verify_each);
        Ok(Self { pipeline, verify_each, before, after })
    }

    pub fn run(&self, session: &mut Session<'_>, parsed: &mut Parsed) -> Result<(), Diagnostics> {
        let config = flags::printer_config(session.flags);
        let mut printer =
            IrPrinter::new(io::stderr(), config, self.before.clone(), self.after.clone());
        let mut manager = PassManager::new(&self.pipeline).verify_each(self.verify_each);
        if self.before != When::Never || self.after != When::Never {
            manager = manager.instrument(&mut printer);
        }
        if session.flags.is_on("mlir-timing") {
            manager = manager.instrument(&mut session.timing);
        }
        let notices = manager.run(&mut parsed.ir, parsed.root)?;
        session.notices.extend(notices);
        Ok(())
    }
}

/// The passes that `--flag=a,b` or `--flag-all` name.
fn when(registry: &Registry, flags: &ArgMatches, flag: &str) -> Outcome<When> {
    let names: Vec<String> = flags.get_many(flag).into_iter().flatten().cloned().collect();
    if let Some(name) = names.iter().find(|name| registry.pass(name).is_none()) {
        let hint = did_you_mean("", name, registry.passes().map(PassInfo::name));
        return Err(Failure::Usage(format!("`--{flag}` names the unknown pass `{name}`{hint}")));
    }
    Ok(match () {
        () if flags.is_on(&format!("{flag}-all")) => When::Always,
        () if names.is_empty() => When::Never,
        () => When::Passes(names),
    })
}
