//! The flags of a module.

use xrcf_core::prelude::*;

use super::{Nodes, Outcome, joined};
use crate::export::Quoted;
use crate::metadata::{CgProfileEntryAttr, ModuleFlagAttr, ModuleFlagBehavior, ProfileSummaryAttr};

const VERSION_KEY: &str = "Debug Info Version";

impl Nodes<'_> {
    pub(super) fn add_flag(&mut self, attr: Attribute) -> Outcome<()> {
        let cx = self.cx;
        let flag = attr.get::<ModuleFlagAttr>(cx).ok_or("holds something that is not a flag")?;
        match self.flags.insert(flag.key, attr) {
            Some(earlier) if earlier == attr => return Ok(()),
            Some(_) if flag.behavior != ModuleFlagBehavior::Require => {
                return Err(format!("sets the flag {} again", Quoted(flag.key.as_bytes(cx))));
            }
            _ => {}
        }
        let value = if let Some(text) = flag.value.as_name(cx) {
            self.string(text)
        } else if let Some(summary) = flag.value.get(cx) {
            self.profile_summary(summary)
        } else if let Some(entries) = flag.value.as_array(cx) {
            let edges = entries.iter().filter_map(|entry| entry.get(cx));
            format!("!{{{}}}", joined(edges.map(|edge| self.call_edge(edge))))
        } else {
            let number = flag.value.as_i64(cx).ok_or("has a flag that is too large")?;
            let is_narrow = i32::try_from(number).is_ok() || u32::try_from(number).is_ok();
            format!("{} {number}", if is_narrow { "i32" } else { "i64" })
        };
        self.push_flag(flag.behavior, flag.key, &value);
        Ok(())
    }

    /// Adds what LLVM needs to keep debug information, unless the module says so itself.
    pub(super) fn add_version_flag(&mut self) {
        let (ir, root) = (self.module.ir, self.module.root);
        let triple = root.attr(ir, "llvm.target_triple").and_then(|triple| triple.as_str(ir));
        let wants_code_view = triple.is_some_and(|triple| triple.contains("windows-msvc"));
        let code_view = wants_code_view.then_some(("CodeView", "i32 1"));
        for (key, value) in code_view.into_iter().chain([(VERSION_KEY, "i32 3")]) {
            if !self.flags.contains_key(&ir.name(key)) {
                self.push_flag(ModuleFlagBehavior::Warning, ir.name(key), value);
            }
        }
    }

    fn push_flag(&mut self, behavior: ModuleFlagBehavior, key: Name, value: &str) {
        let key = self.string(key);
        let node = self.tuple(format_args!("i32 {}, {key}, {value}", behavior as u32));
        self.named.entry("llvm.module.flags").or_default().push(node);
    }

    fn call_edge(&self, edge: &CgProfileEntryAttr) -> String {
        let [from, to] = [edge.from, edge.to].map(|function| {
            let name = function.and_then(|function| function.attribute().as_symbol(self.cx));
            match name.filter(|name| self.module.symbols.contains_key(name)) {
                Some(name) => format!("ptr @{}", Quoted(name.as_bytes(self.cx))),
                None => "null".to_owned(),
            }
        });
        format!("!{{{from}, {to}, i64 {}}}", edge.count)
    }

    fn profile_summary(&self, it: &ProfileSummaryAttr) -> String {
        let number = |value: u64| Some(format!("i64 {value}"));
        let cutoffs = it.detailed_summary.iter().map(|cutoff| {
            let it = cutoff.get(self.cx);
            format!("!{{i32 {}, i64 {}, i32 {}}}", it.cut_off, it.min_count, it.num_counts)
        });
        let ratio = it.partial_profile_ratio.and_then(|ratio| ratio.attribute().as_float(self.cx));
        let fields = [
            ("ProfileFormat", Some(format!("!\"{}\"", it.format.keyword()))),
            ("TotalCount", number(it.total_count)),
            ("MaxCount", number(it.max_count)),
            ("MaxInternalCount", number(it.max_internal_count)),
            ("MaxFunctionCount", number(it.max_function_count)),
            ("NumCounts", number(it.num_counts)),
            ("NumFunctions", number(it.num_functions)),
            ("IsPartialProfile", it.is_partial_profile.and_then(number)),
            (
                "PartialProfileRatio",
                ratio.map(|it| format!("double 0x{:016X}", it.to_f64().to_bits())),
            ),
            ("DetailedSummary", Some(format!("!{{{}}}", joined(cutoffs)))),
        ];
        let field =
            |(key, value): (&str, Option<String>)| Some(format!("!{{!\"{key}\", {}}}", value?));
        format!("!{{{}}}", joined(fields.into_iter().filter_map(field)))
    }
}
