//! The properties of a loop.

use xrcf_core::attrs::IntegerAttr;
use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use super::{Nodes, Outcome, joined};
use crate::metadata::LoopAnnotationAttr;

/// One property, which is written only if it is given.
enum Property {
    /// Only its name, if it is true.
    Mark(Option<bool>),
    Switch(Option<bool>),
    Count(Option<i64>),
    Followup(Option<AttrRef<LoopAnnotationAttr>>),
}

fn properties(cx: &Context, it: &LoopAnnotationAttr) -> Vec<(&'static str, Property)> {
    use Property::{Count, Followup, Mark, Switch};
    let count =
        |it: Option<AttrRef<IntegerAttr>>| Count(it.and_then(|it| it.attribute().as_i64(cx)));
    let not = |disable: Option<bool>| disable.map(|disable| !disable);
    let mut all = vec![
        ("loop.disable_nonforced", Mark(it.disable_nonforced)),
        ("loop.mustprogress", Mark(it.must_progress)),
        ("loop.isvectorized", Count(it.is_vectorized.map(i64::from))),
    ];
    macro_rules! group {
        ($group:ident: $($name:literal => $property:expr,)*) => {
            if let Some($group) = it.$group.map(|group| group.get(cx)) {
                all.extend([$(($name, $property)),*]);
            }
        };
    }
    group! { vectorize:
        "loop.vectorize.enable" => Switch(not(vectorize.disable)),
        "loop.vectorize.predicate.enable" => Switch(vectorize.predicate_enable),
        "loop.vectorize.scalable.enable" => Switch(vectorize.scalable_enable),
        "loop.vectorize.width" => count(vectorize.width),
        "loop.vectorize.followup_vectorized" => Followup(vectorize.followup_vectorized),
        "loop.vectorize.followup_epilogue" => Followup(vectorize.followup_epilogue),
        "loop.vectorize.followup_all" => Followup(vectorize.followup_all),
    }
    group! { interleave: "loop.interleave.count" => count(Some(interleave.count)), }
    group! { unroll:
        "loop.unroll.disable" => Mark(unroll.disable),
        "loop.unroll.enable" => Mark(not(unroll.disable)),
        "loop.unroll.count" => count(unroll.count),
        "loop.unroll.runtime.disable" => Mark(unroll.runtime_disable),
        "loop.unroll.full" => Mark(unroll.full),
        "loop.unroll.followup_unrolled" => Followup(unroll.followup_unrolled),
        "loop.unroll.followup_remainder" => Followup(unroll.followup_remainder),
        "loop.unroll.followup_all" => Followup(unroll.followup_all),
    }
    group! { unroll_and_jam:
        "loop.unroll_and_jam.disable" => Mark(unroll_and_jam.disable),
        "loop.unroll_and_jam.enable" => Mark(not(unroll_and_jam.disable)),
        "loop.unroll_and_jam.count" => count(unroll_and_jam.count),
        "loop.unroll_and_jam.followup_outer" => Followup(unroll_and_jam.followup_outer),
        "loop.unroll_and_jam.followup_inner" => Followup(unroll_and_jam.followup_inner),
        "loop.unroll_and_jam.followup_remainder_outer" =>
            Followup(unroll_and_jam.followup_remainder_outer),
        "loop.unroll_and_jam.followup_remainder_inner" =>
            Followup(unroll_and_jam.followup_remainder_inner),
        "loop.unroll_and_jam.followup_all" => Followup(unroll_and_jam.followup_all),
    }
    group! { licm:
        "licm.disable" => Mark(licm.disable),
        "loop.licm_versioning.disable" => Mark(licm.versioning_disable),
    }
    group! { distribute:
        "loop.distribute.enable" => Switch(not(distribute.disable)),
        "loop.distribute.followup_coincident" => Followup(distribute.followup_coincident),
        "loop.distribute.followup_sequential" => Followup(distribute.followup_sequential),
        "loop.distribute.followup_fallback" => Followup(distribute.followup_fallback),
        "loop.distribute.followup_all" => Followup(distribute.followup_all),
    }
    group! { pipeline:
        "loop.pipeline.disable" => Switch(pipeline.disable),
        "loop.pipeline.initiationinterval" => count(pipeline.initiation_interval),
    }
    group! { peeled: "loop.peeled.count" => count(peeled.count), }
    group! { unswitch: "loop.unswitch.partial.disable" => Mark(unswitch.partial_disable), }
    all
}

impl Nodes<'_> {
    pub(super) fn loop_properties(&mut self, it: &LoopAnnotationAttr) -> Outcome<Vec<String>> {
        let mut nodes = Vec::new();
        for location in [it.start_loc, it.end_loc].into_iter().flatten() {
            if let Some(location) = location.attribute().as_location(self.cx) {
                nodes.extend(self.scoped_location(location)?);
            }
        }
        for (name, property) in properties(self.cx, it) {
            let value = match property {
                Property::Mark(Some(true)) => String::new(),
                Property::Switch(Some(value)) => format!(", i1 {value}"),
                Property::Count(Some(value)) => format!(", i32 {}", value as i32),
                Property::Followup(Some(next)) => format!(", {}", self.node(next.into())?),
                _ => continue,
            };
            nodes.push(self.tuple(format_args!("!\"llvm.{name}\"{value}")));
        }
        if !it.parallel_accesses.is_empty() {
            let groups = joined(self.nodes(it.parallel_accesses.iter().copied())?);
            nodes.push(self.tuple(format_args!("!\"llvm.loop.parallel_accesses\", {groups}")));
        }
        Ok(nodes.iter().map(ToString::to_string).collect())
    }
}
