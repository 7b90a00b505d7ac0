//! A format that compiles round-trips: random ops with random formats, and random instances of them.
//!
//! `XRCF_FORMATS` says how many accepted formats to try, and `XRCF_FIRST_SEED` where to start.

mod dialect;
mod instance;
mod model;
mod table;
mod text;

use xrcf_core::print::PrinterConfig;
use xrcf_core::{Context, Parsed, ParserConfig, Registry, parse_source};

use crate::support::Random;
use model::Model;

const INSTANCES: usize = 4;

impl Random {
    fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("the setting is a number"))
}

fn parse(cx: &Context, text: &str) -> Result<Parsed, String> {
    parse_source(text, ParserConfig::new(cx).allow_unregistered(true))
        .map_err(|errors| errors.to_string())
}

/// The generic form, in which an optional attribute that equals its default counts as absent.
fn meaning(Parsed { mut ir, root, .. }: Parsed) -> String {
    for op in root.walk(&ir).collect::<Vec<_>>() {
        for (index, slot) in op.info(&ir).attrs().iter().enumerate() {
            if op.slot(&ir, index) == slot.default_value(&ir) {
                op.set_slot(&mut ir, index, None);
            }
        }
    }
    root.to_text(&ir, PrinterConfig::new().generic(true))
}

#[derive(Debug, Default)]
struct Tally {
    formats: u64,
    instances: u64,
    in_custom_form: u64,
}

fn try_seed(seed: u64, tally: &mut Tally) -> Result<(), String> {
    let random = &mut Random::new(seed);
    let model = Model::random(random);
    let format = text::random_format(random, &model);
    let Some(info) = table::compile(&model, &format) else { return Ok(()) };
    dialect::R::set_op(info);
    let cx = &Context::new(Registry::new().with::<dialect::P>().with::<dialect::R>());
    cx.set_threads(1);
    tally.formats += 1;
    for _ in 0..INSTANCES {
        let source = instance::random_module(random, &model);
        let parsed =
            parse(cx, &source).map_err(|errors| format!("invalid instance\n{source}\n{errors}"))?;
        let printed =
            parsed.root.to_text(&parsed.ir, PrinterConfig::new().debug_info(random.one_in(8)));
        tally.instances += 1;
        tally.in_custom_form += u64::from(!printed.contains("\"r.op\""));
        let (before, after) = (meaning(parsed), parse(cx, &printed).map(meaning));
        if after.as_ref() != Ok(&before) {
            let after = after.unwrap_or_else(|errors| errors);
            return Err(format!(
                "{format}\n{model:?}\n{before}prints as\n{printed}which reads as\n{after}"
            ));
        }
    }
    Ok(())
}

#[test]
fn every_accepted_format_round_trips() {
    let (wanted, mut tally) = (setting("XRCF_FORMATS", 400), Tally::default());
    let mut failures = Vec::new();
    for seed in setting("XRCF_FIRST_SEED", 0).. {
        if tally.formats == wanted || failures.len() == 5 {
            println!("{tally:?} up to seed {seed}");
            break;
        }
        failures.extend(
            try_seed(seed, &mut tally).err().map(|failure| format!("seed {seed}: {failure}")),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    // An op that its format cannot show prints in the generic form, which proves nothing here.
    assert!(wanted < 100 || tally.in_custom_form * 10 > tally.instances * 7, "{tally:?}");
}
