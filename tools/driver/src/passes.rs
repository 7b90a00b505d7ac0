//! The flags that choose passes and watch them run.

use clap::{Arg, ArgAction, ArgMatches};
use xrcf_core::Registry;
use xrcf_core::diagnostic::Diagnostic;
use xrcf_core::pass::{PassInfo, Pipeline};

use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, option, path, standing_for, switch};

/// One flag for each pass, and `--pass-pipeline`.
pub(crate) fn choosing_flags(registry: &Registry) -> impl Iterator<Item = Arg> {
    let pipeline = "The passes to run, as in `builtin.module(func.func(canonicalize,cse))`";
    let general = [
        option("pass-pipeline", "PIPELINE", pipeline)
            .short('p')
            .conflicts_with_all(registry.passes().map(id)),
        switch("run-reproducer", "Run the passes that the input, a crash reproducer, names")
            .conflicts_with_all(registry.passes().map(id).chain(["pass-pipeline".into()])),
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

pub(crate) fn watching_flags() -> [Arg; 13] {
    let around =
        |name, help| option(name, "PASSES", help).value_delimiter(',').action(ArgAction::Append);
    [
        switch("verify-each", "Verify what each pass has changed [default: true]"),
        switch("dump-pass-pipeline", "Show the pipeline on standard error"),
        around("mlir-print-ir-before", "Print the IR on standard error before these passes"),
        around("mlir-print-ir-after", "Print the IR on standard error after these passes"),
        switch("mlir-print-ir-before-all", "Print the IR before every pass")
            .visible_alias("print-ir-before-all"),
        switch("mlir-print-ir-after-all", "Print the IR after every pass"),
        switch("mlir-print-ir-after-change", "Print the IR only after a pass that changed it"),
        switch("mlir-print-ir-after-failure", "Print the IR only after a pass that failed"),
        switch("mlir-print-ir-module-scope", "Print the whole module, even for a function pass"),
        path(option("mlir-print-ir-tree-dir", "FOLDER", "Print the IR to files in this folder")),
        switch("mlir-pass-statistics", "Show what the passes have counted"),
        switch(
            "trace",
            "Show each rewrite, and why a pattern did not apply or a call was not inlined",
        ),
        path(option(
            "mlir-pass-pipeline-crash-reproducer",
            "FILE",
            "If a pass fails or panics, write the IR and the pipeline here, for --run-reproducer",
        )),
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
