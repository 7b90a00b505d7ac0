//! `fuzz`: look for faults in dialects and passes.

use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{Arg, ArgMatches, Command};
use xrcf_core::Source;
use xrcf_testing::fuzz::{Finding, Fuzzer, Tally};

use super::generate::{add_hints, failure, seed, shared_flags};
use super::{number, progress, say, seconds, values};
use crate::commands::Subcommand;
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, option, path, switch};
use crate::output::write_file;
use crate::{input, passes, report};

pub(crate) const COMMAND: Subcommand = Subcommand {
    name: "fuzz",
    about: "Check syntax, rewrites and passes on random modules",
    is_available: |_| true,
    flags,
    run,
};

fn flags(driver: &Driver, command: Command) -> Command {
    let passes =
        passes::choosing_flags(&driver.registry).filter(|flag| flag.get_id() != "list-passes");
    shared_flags(driver, command)
        .args([
            path(Arg::new("file").value_name("FILE").help("Check this module, and no random ones")),
            number("modules", "COUNT", "How many modules to check [default: 1000]"),
            number("seconds", "SECONDS", "Check modules for this long instead"),
            switch(
                "rules",
                "Check each rule of `rewrites!` by itself [default: unless passes are given]",
            ),
            option("rule", "NAME", "Check this rule, and nothing else").conflicts_with("file"),
            number("max-findings", "COUNT", "Stop after this many [default: 10]"),
            path(option("findings", "FOLDER", "Where to save them [default: findings]")),
        ])
        .args(passes)
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let pipeline = passes::chosen(&driver.registry, flags)?;
    let mut fuzzer =
        Fuzzer::new(driver.registry.clone(), &values(flags, "dialects")).map_err(failure)?;
    add_hints(fuzzer.generator(), flags)?;
    let (only, has_passes) =
        (flags.text("rule"), !pipeline.is_empty() || flags.text("pass-pipeline").is_some());
    if has_passes {
        fuzzer = fuzzer.with_pipeline(pipeline);
    }
    if let Some(path) = flags.value::<PathBuf>("file") {
        return check_file(&fuzzer, flags, path);
    }
    let mut findings = Findings { driver, flags, saved: HashSet::new() };
    if only.is_some() || flags.value("rules").copied().unwrap_or(!has_passes) {
        check_rules(&fuzzer, only, &mut findings)?;
    }
    let (start, duration) = (Instant::now(), seconds(flags, "seconds"));
    let count =
        flags.value("modules").copied().unwrap_or(if duration.is_some() { u64::MAX } else { 1000 });
    let mut done = 0;
    while only.is_none()
        && done < count
        && duration.is_none_or(|it| start.elapsed() < it)
        && !findings.are_enough()
    {
        progress(format_args!("{done} modules, {} findings", findings.saved.len()));
        if let Some(finding) = fuzzer.check_seed(seed(flags).wrapping_add(done)).map_err(failure)? {
            progress("reducing a finding");
            findings.save(&fuzzer.reduce(finding))?;
        }
        done += 1;
    }
    if done > 0 {
        let Tally { refused, compared, .. } = fuzzer.tally();
        say(format_args!(
            "compared the results of {compared} functions; the passes refused {refused} modules"
        ));
    }
    say(format_args!("checked {done} modules; {} findings", findings.saved.len()));
    if findings.saved.is_empty() { check_passes_ran(&fuzzer) } else { Err(Failure::Reported) }
}

fn check_passes_ran(fuzzer: &Fuzzer) -> Outcome {
    let tally = fuzzer.tally();
    let Some(reason) = tally.refusal_of_all() else { return Ok(()) };
    say(format_args!(
        "error: the passes were not checked, since they refuse every module:\n{reason}"
    ));
    Err(Failure::Reported)
}

fn check_file(fuzzer: &Fuzzer, flags: &ArgMatches, path: &Path) -> Outcome {
    let file = input::read(Some(path))?;
    match fuzzer.check_source(Source::new(file.name(), file.text())) {
        // A refusal may be how a saved finding was mended.
        Ok(None) => {
            let refusal = fuzzer.tally().first_refusal;
            refusal.inspect(|it| say(format_args!("the passes refuse this module:\n{it}")));
            return Ok(());
        }
        Ok(Some(finding)) => say(format_args!("{}: error: {}", file.name(), finding.message)),
        Err(errors) => report::show(flags, &file.into(), &errors),
    }
    Err(Failure::Reported)
}

fn check_rules(fuzzer: &Fuzzer, only: Option<&str>, findings: &mut Findings<'_>) -> Outcome {
    let rules = fuzzer.check_rules(seed(findings.flags), only);
    let (count, mut idle) = (rules.len(), Vec::new());
    if let Some(name) = only.filter(|_| count == 0) {
        return Err(Failure::Usage(format!("these dialects have no rule `{name}`")));
    }
    for (done, (name, root, inputs, finding)) in (1..).zip(rules) {
        progress(format_args!("{done} of {count} rules"));
        idle.extend((inputs == 0).then(|| format!("{name} on '{}'", root.name())));
        finding.map_or(Ok(()), |finding| findings.save(&finding))?;
    }
    say(format_args!("checked {} of {count} rules", count - idle.len()));
    if !idle.is_empty() {
        say(format_args!("these applied to no input: {}", idle.join(", ")));
    }
    Ok(())
}

struct Findings<'a> {
    driver: &'a Driver,
    flags: &'a ArgMatches,
    /// Their names, which stand for the kind of fault and the ops that are left.
    saved: HashSet<String>,
}

impl Findings<'_> {
    fn are_enough(&self) -> bool {
        self.saved.len() as u64 >= self.flags.value("max-findings").copied().unwrap_or(10)
    }

    fn save(&mut self, finding: &Finding) -> Outcome {
        let mut hasher = DefaultHasher::new();
        (finding.fault, finding.rule, &finding.ops).hash(&mut hasher);
        let name =
            format!("{:?}-{:08x}.mlir", finding.fault, hasher.finish() as u32).to_lowercase();
        let folder =
            self.flags.value::<PathBuf>("findings").map_or(Path::new("findings"), PathBuf::as_path);
        let path = folder.join(&name);
        if !self.saved.insert(name) {
            return Ok(());
        }
        let words = match finding.rule {
            Some(rule) => {
                let dialects = values(self.flags, "dialects")
                    .into_iter()
                    .map(|it| format!(" --dialects={it}"));
                format!("--rule={rule} --seed={}{}", seed(self.flags), dialects.collect::<String>())
            }
            None => format!(
                "%s --pass-pipeline='{}'",
                finding.pipeline.to_string().replace('\'', r"'\''")
            ),
        };
        let cannot =
            |error| Failure::Environment(format!("cannot make `{}`: {error}", folder.display()));
        fs::create_dir_all(folder).map_err(cannot)?;
        write_file(
            &path,
            format!("// RUN: {} fuzz {words}\n{finding}", self.driver.name).as_bytes(),
        )?;
        say(format_args!("{}: error: {}", path.display(), finding.message));
        Ok(())
    }
}
