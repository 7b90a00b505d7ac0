//! The course that every command which reads IR takes: read, split, parse, work, report, write.

use std::mem::ManuallyDrop;
use std::ops::Range;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, value_parser};
use xrcf_core::Context;
use xrcf_core::diagnostic::{Diagnostics, Result, SourceFile, SourceMap};
use xrcf_core::parse::{Limits, Parsed, ParserConfig, SPLIT_MARKER, Source, parse_source};
use xrcf_core::pass::Timing;
use xrcf_core::verify::verify;

use crate::driver::{Driver, FrontEnd};
use crate::expectations::{self, Strictness};
use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, option, path, standing_for, switch};
use crate::input::Input;
use crate::output::{Output, is_same_file};
use crate::report;

/// The flags of every command that reads IR.
pub(crate) fn flags(driver: &Driver) -> Vec<Arg> {
    let limit = |name, help| {
        option(name, "COUNT", help).value_parser(value_parser!(usize)).hide_short_help(true)
    };
    let mut flags = vec![
        path(Arg::new("file").value_name("FILE").help("The input [default: standard input]")),
        switch(
            "allow-unregistered-dialect",
            "Let ops, types and attributes of unknown dialects pass through",
        ),
        switch("mlir-disable-threading", "Use one thread"),
        option("threads", "COUNT", "Use at most this many threads [default: one for each core]")
            .value_parser(value_parser!(usize)),
        switch("mlir-timing", "Show on standard error where the time went"),
        report::color_flag(),
        limit("max-nesting", "How deeply the input may nest"),
        limit("max-literal-length", "How many characters a number may have"),
        limit("max-expansion", "How much aliases may add to the input"),
        limit("max-errors", "After how many errors to give up"),
    ];
    if !driver.front_ends.is_empty() {
        let languages = driver.front_ends.iter().map(|front_end| front_end.extension.clone());
        flags.push(
            option(
                "language",
                "NAME",
                "The language of the input [default: by its extension, or mlir]",
            )
            .value_parser(PossibleValuesParser::new(languages.chain(["mlir".into()]))),
        );
    }
    flags
}

/// The flags with which a file is a test.
pub(crate) fn testing_flags() -> [Arg; 4] {
    let split = "Treat the parts between `// -----`, or another marker, as separate inputs";
    let verify = "Succeed if the diagnostics are those that `expected-*` comments announce";
    [
        standing_for(option("split-input-file", "MARKER", split), SPLIT_MARKER),
        option(
            "output-split-marker",
            "MARKER",
            "The line between the outputs of the parts [default: // -----]",
        ),
        standing_for(option("verify-diagnostics", "WHICH", verify), "all")
            .value_parser(["all", "only-expected"]),
        switch(
            "no-implicit-module",
            "Take the input's single op as it is, without a module around it",
        ),
    ]
    .map(|flag| flag.help_heading("Testing"))
}

/// One run of a command on one input.
pub(crate) struct Session<'a> {
    driver: &'a Driver,
    pub flags: &'a ArgMatches,
    pub timing: Timing,
    /// Warnings and remarks about the present chunk.
    pub notices: Diagnostics,
    recover: bool,
}

impl<'a> Session<'a> {
    pub fn new(driver: &'a Driver, flags: &'a ArgMatches) -> Self {
        Self { driver, flags, timing: Timing::start(), notices: Diagnostics::new(), recover: false }
    }

    /// Reports all errors of syntax, not only the first.
    pub fn recovering(self) -> Self {
        Self { recover: true, ..self }
    }

    /// Calls `work` on each chunk of the input that parses and verifies.
    pub fn for_each_chunk(
        self,
        output: Output,
        work: impl FnMut(&mut Self, &mut Parsed, &mut Output) -> Result<(), Diagnostics>,
    ) -> Outcome {
        self.for_each_chunk_then(output, work, |_, _, _| {})
    }

    /// The same, and calls `write` where `work` has succeeded. That reports nothing, so for the last
    /// chunk the input has been freed by then.
    pub fn for_each_chunk_then(
        mut self,
        mut output: Output,
        mut work: impl FnMut(&mut Self, &mut Parsed, &mut Output) -> Result<(), Diagnostics>,
        mut write: impl FnMut(&mut Self, &Parsed, &mut Output),
    ) -> Outcome {
        let has_expectations = self.flags.text("verify-diagnostics").is_some();
        let files = self.path().zip(self.flags.value::<PathBuf>("output"));
        if has_expectations && files.is_some_and(|(input, output)| is_same_file(input, output)) {
            let advice =
                "`--verify-diagnostics` leaves out what has errors, so `-o` needs another file";
            return Err(Failure::Usage(advice.into()));
        }
        let mut work_on = |session: &mut Self, parsed: Result<_, _>, output: &mut Output| {
            let done = parsed.and_then(|mut it| work(session, &mut it, output).map(|()| it));
            done.map_err(|errors| session.notices.extend(errors)).ok()
        };
        let mut input = Input::open(self.path().map(PathBuf::as_path))?;
        let mut has_failed = false;
        let (cx, last, range) = {
            let (file, marker) = (input.file(), self.flags.text("split-input-file"));
            let sources: SourceMap<'_> = SourceFile::new(file.name(), file.text()).into();
            let whole = Source::new(file.name(), file.text());
            let mut chunks = whole.split(marker.unwrap_or_default());
            let mut chunk = chunks.next().unwrap_or(whole);
            loop {
                let cx = self.context();
                let parsed = self.parse(&cx, file, chunk);
                let Some(next) = chunks.next() else { break (cx, parsed, chunk.range()) };
                let parsed = work_on(&mut self, parsed, &mut output);
                has_failed |= self.report(&cx, file, &sources, chunk.range());
                parsed.inspect(|parsed| write(&mut self, parsed, &mut output));
                output.put(self.flags.text("output-split-marker").unwrap_or(SPLIT_MARKER));
                output.put("\n");
                chunk = next;
            }
        };
        if last.is_ok() && !has_expectations {
            input.free();
        }
        // The process is about to end, which frees the IR all at once.
        let last = work_on(&mut self, last, &mut output).map(ManuallyDrop::new);
        if has_expectations || !self.notices.is_empty() {
            let file = input.file();
            let sources = SourceFile::new(file.name(), file.text()).into();
            has_failed |= self.report(&cx, file, &sources, range);
        }
        drop(input);
        last.inspect(|parsed| write(&mut self, parsed, &mut output));
        if self.flags.is_on("mlir-timing") {
            report::to_stderr(&self.timing.to_string());
        }
        if has_failed { Err(Failure::Reported) } else { Ok(output.commit()?) }
    }

    fn path(&self) -> Option<&'a PathBuf> {
        self.flags.value("file")
    }

    fn context(&self) -> Context {
        let cx = Context::new(self.driver.registry.clone());
        let threads = self.flags.value("threads").copied().unwrap_or(0);
        cx.set_threads(if self.flags.is_on("mlir-disable-threading") { 1 } else { threads });
        cx
    }

    pub fn parser_config<'c>(&self, cx: &'c Context) -> ParserConfig<'c> {
        let given = |name| self.flags.value::<usize>(name).copied();
        let mut limits = Limits::default();
        limits.nesting = given("max-nesting").unwrap_or(limits.nesting);
        limits.literal_length = given("max-literal-length").unwrap_or(limits.literal_length);
        limits.expansion = given("max-expansion").map_or(limits.expansion, |limit| limit as u64);
        limits.errors = given("max-errors").unwrap_or(limits.errors);
        ParserConfig::new(cx)
            .limits(limits)
            .recover(self.recover)
            .allow_unregistered(self.flags.is_on("allow-unregistered-dialect"))
            .implicit_module(!self.flags.is_on("no-implicit-module"))
    }

    fn front_end(&self) -> Option<&'a FrontEnd> {
        let language =
            self.flags.text("language").or_else(|| self.path()?.extension()?.to_str())?;
        self.driver.front_ends.iter().find(|front_end| front_end.extension == language)
    }

    fn parse(
        &mut self,
        cx: &Context,
        file: &SourceFile<'_>,
        chunk: Source<'_>,
    ) -> Result<Parsed, Diagnostics> {
        let Some(front_end) = self.front_end() else {
            let config = self.parser_config(cx);
            return self.timing.measure("Parser", || parse_source(chunk, config));
        };
        self.timing.measure("Parser", || {
            // Empty lines in place of the earlier chunks keep the line numbers right.
            let earlier = file.text()[..chunk.range().start].iter().filter(|&&byte| byte == b'\n');
            let text: Vec<u8> = earlier.chain(&file.text()[chunk.range()]).copied().collect();
            let parsed = (front_end.read)(cx, &SourceFile::owned(file.name(), text))?;
            verify(&parsed.ir, parsed.root)?;
            Ok(parsed)
        })
    }

    /// Shows the diagnostics of a chunk, and says whether it has failed.
    fn report(
        &mut self,
        cx: &Context,
        file: &SourceFile<'_>,
        sources: &SourceMap<'_>,
        chunk: Range<usize>,
    ) -> bool {
        let mut shown = std::mem::take(&mut self.notices);
        if let Some(which) = self.flags.text("verify-diagnostics") {
            let strictness =
                if which == "all" { Strictness::All } else { Strictness::OnlyExpected };
            shown = expectations::check(cx, file, chunk, &shown, strictness).into();
        }
        report::show(self.flags, sources, &shown);
        shown.has_errors()
    }
}
