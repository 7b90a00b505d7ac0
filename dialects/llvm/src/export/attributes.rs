//! The attributes of functions, calls and parameters, and the metadata of instructions.

use xrcf_core::attrs::{DenseArrayAttr, DictionaryAttr};
use xrcf_core::prelude::*;

use super::nodes::Request;
use super::pieces::{Keyword, With};
use super::{Emitter, List, Metadata, Piece, Quoted};
use crate::{
    ConstantRangeAttr, DereferenceableAttr, FramePointerKind, MemoryEffectsAttr, ModRef,
    TargetFeaturesAttr, UwTableKind, VScaleRangeAttr, VecTypeHintAttr,
};

/// The attributes of a function that LLVM knows and that take no value, in order.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "alwaysinline", "builtin", "cold", "convergent", "coro_elide_safe",
    "coro_only_destroy_when_complete", "disable_sanitizer_instrumentation", "fn_ret_thunk_extern",
    "hot", "hybrid_patchable", "inlinehint", "jumptable", "minsize", "mustprogress", "naked",
    "nobuiltin", "nocallback", "nocf_check", "nocreateundeforpoison", "nodivergencesource",
    "noduplicate", "nofree", "noimplicitfloat", "noinline", "nomerge", "nonlazybind", "noprofile",
    "norecurse", "noredzone", "noreturn", "nosanitize_bounds", "nosanitize_coverage", "nosync",
    "nounwind", "null_pointer_is_valid", "optdebug", "optforfuzzing", "optnone", "optsize",
    "presplitcoroutine", "readnone", "readonly", "returns_twice", "safestack", "sanitize_address",
    "sanitize_alloc_token", "sanitize_hwaddress", "sanitize_memory", "sanitize_memtag",
    "sanitize_numerical_stability", "sanitize_realtime", "sanitize_realtime_blocking",
    "sanitize_thread", "sanitize_type", "shadowcallstack", "skipprofile", "speculatable",
    "speculative_load_hardening", "ssp", "sspreq", "sspstrong", "strictfp", "willreturn",
    "writeonly",
];

/// Those that take a number.
const NUMBERED: [&str; 6] =
    ["alignstack", "allockind", "allocsize", "memory", "uwtable", "vscale_range"];

/// The attributes that `op` defines and has, by their names in MLIR's text.
///
/// Ops that share a name share its meaning, and most slots are empty, so one pass over these is
/// shorter and quicker than asking each op for each field.
fn present(ir: &Ir, op: Op) -> impl Iterator<Item = (&'static str, Attribute)> {
    let slots = op.info(ir).attrs().iter().zip(op.slots(ir));
    slots.filter_map(|(slot, attr)| attr.map(|attr| (slot.name(), attr)))
}

/// `align 8` after `prefix`, if there is an alignment.
pub(super) fn alignment(prefix: &'static str, bytes: Option<i64>) -> impl Piece {
    With(move |out| match bytes {
        None | Some(0) => {}
        Some(bytes @ 1..=0x1_0000_0000) if bytes.count_ones() == 1 => {
            (prefix, "align ", bytes).write_to(out);
        }
        Some(bytes) => out.fail(format_args!(
            "has the alignment {bytes}, but LLVM needs a power of two up to 2^32"
        )),
    })
}

/// The attributes in a dictionary of `arg_attrs` or `res_attrs`, each after a space.
pub(super) struct Parameter(pub Option<Attribute>);

impl Parameter {
    /// The dictionary at `index` of an `arg_attrs` or `res_attrs`.
    pub fn at(cx: &Context, lists: Option<Attribute>, index: usize) -> Self {
        Self(lists.and_then(|lists| lists.as_array(cx)?.get(index).copied()))
    }
}

impl Piece for Parameter {
    fn write_to(self, out: &mut Emitter<'_>) {
        let cx = out.ir;
        let Some(entries) = self.0.and_then(|attr| attr.get::<DictionaryAttr>(cx)) else { return };
        for &(name, value) in entries.entries() {
            let Some(name) = name.as_str(cx).strip_prefix("llvm.") else { continue };
            let written = match name {
                "allocalign" | "allocptr" | "inreg" | "nest" | "noalias" | "nocapture"
                | "nofree" | "nonnull" | "noundef" | "readnone" | "readonly" | "returned"
                | "signext" | "writeonly" | "zeroext" => Some(out.write((" ", name))),
                "byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret" => {
                    value.as_type(cx).map(|ty| out.write((" ", name, "(", ty, ")")))
                }
                "alignstack" | "dereferenceable" | "dereferenceable_or_null" => {
                    let bytes = value.as_int(cx).and_then(Int::to_u64);
                    bytes.map(|n| out.write((n != 0).then_some((" ", name, "(", n, ")"))))
                }
                "align" => value.as_i64(cx).map(|bytes| out.write(alignment(" ", Some(bytes)))),
                "range" => value.get::<ConstantRangeAttr>(cx).map(|range| {
                    let bound = |int: &Int| {
                        let int = int.clone();
                        With(move |out| int.write_signed(&mut out.text))
                    };
                    let (lower, upper) = (bound(&range.lower), bound(&range.upper));
                    out.write((" range(i", range.lower.width(), " ", lower, ", ", upper, ")"))
                }),
                _ => continue,
            };
            if written.is_none() {
                out.fail(format_args!("has a value of the wrong kind for `llvm.{name}`"));
            }
        }
    }
}

/// What a function, call or global says about itself, each attribute after a space.
pub(super) struct Behavior(pub Op);

impl Piece for Behavior {
    fn write_to(self, out: &mut Emitter<'_>) {
        let cx = out.ir;
        for (name, attr) in present(cx, self.0) {
            let string = |key: &'static str| attr.as_name(cx).map(|text| pair(key, Quoted(text)));
            let switch = |key: &'static str| {
                attr.as_bool(cx).map(|on| pair(key, if on { "\"true\"" } else { "\"false\"" }))
            };
            match name {
                "always_inline" => out.write(" alwaysinline"),
                "convergent" => out.write(" convergent"),
                "inline_hint" => out.write(" inlinehint"),
                "no_inline" => out.write(" noinline"),
                "no_unwind" => out.write(" nounwind"),
                "optimize_none" => out.write(" optnone"),
                "will_return" => out.write(" willreturn"),
                "arm_streaming" => out.write(" \"aarch64_pstate_sm_enabled\""),
                "arm_locally_streaming" => out.write(" \"aarch64_pstate_sm_body\""),
                "arm_streaming_compatible" => out.write(" \"aarch64_pstate_sm_compatible\""),
                "arm_new_za" | "arm_in_za" | "arm_out_za" | "arm_inout_za" | "arm_preserves_za" => {
                    out.write((" \"aarch64", name.strip_prefix("arm"), "\""))
                }
                "denormal_fp_math" => out.write(string("denormal-fp-math")),
                "denormal_fp_math_f32" => out.write(string("denormal-fp-math-f32")),
                "fp_contract" => out.write(string("fp-contract")),
                "instrument_function_entry" => out.write(string("instrument-function-entry")),
                "instrument_function_exit" => out.write(string("instrument-function-exit")),
                "prefer_vector_width" => out.write(string("prefer-vector-width")),
                "reciprocal_estimates" => out.write(string("reciprocal-estimates")),
                "target_cpu" => out.write(string("target-cpu")),
                "tune_cpu" => out.write(string("tune-cpu")),
                "no_infs_fp_math" => out.write(switch("no-infs-fp-math")),
                "no_nans_fp_math" => out.write(switch("no-nans-fp-math")),
                "no_signed_zeros_fp_math" => out.write(switch("no-signed-zeros-fp-math")),
                "memory_effects" => out.write(attr.get::<MemoryEffectsAttr>(cx)),
                "target_features" => out.write(attr.get::<TargetFeaturesAttr>(cx).map(|it| {
                    let features: Vec<_> = it.features.iter().map(|it| it.as_bytes(cx)).collect();
                    let text = features.join(&b',');
                    With(move |out| pair("target-features", Quoted(&text[..])).write_to(out))
                })),
                "frame_pointer" => out.write(
                    attr.get::<FramePointerKind>(cx)
                        .map(|it| pair("frame-pointer", ("\"", Keyword(*it), "\""))),
                ),
                "uwtable_kind" => {
                    out.write(attr.get::<UwTableKind>(cx).map(|it| numbered("uwtable", *it as u64)))
                }
                "vscale_range" => out.write(attr.get::<VScaleRangeAttr>(cx).map(|it| {
                    let [min, max] =
                        [it.min_range, it.max_range].map(|it| it.attribute().as_i64(cx));
                    (" vscale_range(", min, ",", max, ")")
                })),
                "passthrough" | "target_specific_attrs" => {
                    let entries = attr.as_array(cx).unwrap_or_default();
                    out.write(With(|out| entries.iter().for_each(|&it| write_passthrough(out, it))))
                }
                _ => continue,
            };
        }
    }
}

/// ` #1`, the group of what [`Behavior`] writes, unless that is nothing.
pub(super) fn group(op: Op) -> impl Piece {
    With(move |out| {
        let attributes = out.render(Behavior(op));
        if !attributes.is_empty() {
            out.write(" ").request(Request::Group(Box::new(attributes)));
        }
    })
}

fn pair(key: &'static str, value: impl Piece) -> impl Piece {
    (" \"", key, "\"=", value)
}

/// `"key"` or `["key", "value"]`. A key that LLVM does not know stays a string.
fn write_passthrough(out: &mut Emitter<'_>, entry: Attribute) {
    let cx = out.ir;
    let parts = match entry.as_array(cx) {
        Some(&[key, value]) => key.as_name(cx).zip(value.as_name(cx).map(Some)),
        _ => entry.as_name(cx).map(|key| (key, None)),
    };
    let Some((key, value)) = parts else {
        let entry = entry.display(cx);
        return out.fail(format_args!("passes {entry} on, but not as a string or a pair of them"));
    };
    let value = value.filter(|value| !value.as_bytes(cx).is_empty());
    let name = key.as_str(cx);
    debug_assert!(KEYWORDS.is_sorted(), "xrcf bug: the keywords are out of order");
    if KEYWORDS.binary_search(&name).is_ok() {
        match value {
            None => (" ", name).write_to(out),
            Some(_) => out.fail(format_args!("gives `{name}` a value, but it takes none")),
        }
    } else if NUMBERED.contains(&name) {
        let text = value.map_or("", |value| value.as_str(cx));
        let number = Int::parse(text).and_then(|number| number.to_u64());
        match number.or_else(|| text.parse::<i64>().ok().map(i64::cast_unsigned)) {
            Some(number) => numbered(name, number).write_to(out),
            None => out.fail(format_args!("has to give `{name}` a number as its value")),
        }
    } else {
        out.write((" ", Quoted(key), value.map(|value| ("=", Quoted(value)))));
    }
}

/// One of [`NUMBERED`], from the number that LLVM packs its value into.
fn numbered(name: &str, number: u64) -> impl Piece {
    const KINDS: [&str; 6] = ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];
    let (high, low) = ((number >> 32) as u32, number as u32);
    With(move |out| {
        match name {
            "alignstack" => out.write((" alignstack=", number)),
            "allockind" => {
                let kinds = (0..KINDS.len()).filter(|bit| number >> bit & 1 == 1);
                let kinds: Vec<_> = kinds.map(|bit| KINDS[bit]).collect();
                out.write((" allockind(\"", &*kinds.join(","), "\")"))
            }
            "allocsize" => {
                out.write((" allocsize(", high, (low != u32::MAX).then_some((",", low)), ")"))
            }
            "memory" => {
                let [arguments, hidden, errno, other, first, second] =
                    [0, 2, 4, 6, 8, 10].map(|shift| number >> shift & 3);
                out.write(memory(other, [arguments, hidden, errno, first, second]))
            }
            "uwtable" => out.write(["", " uwtable(sync)", " uwtable"][number.min(2) as usize]),
            _ => out.write((" vscale_range(", high, ",", low, ")")),
        };
    })
}

/// `memory(read, argmem: write)`, from sets of bits: 1 for reading and 2 for writing.
fn memory(other: u64, places: [u64; 5]) -> impl Piece {
    const PLACES: [&str; 5] =
        ["argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"];
    let access = |bits: u64| ["none", "read", "write", "readwrite"][bits as usize];
    With(move |out| {
        out.write((" memory(", access(other)));
        for (place, bits) in PLACES.into_iter().zip(places).filter(|place| place.1 != other) {
            out.write((", ", place, ": ", access(bits)));
        }
        out.write(")");
    })
}

impl Piece for &MemoryEffectsAttr {
    fn write_to(self, out: &mut Emitter<'_>) {
        let places = [
            self.arg_mem,
            self.inaccessible_mem,
            self.errno_mem,
            self.target_mem0,
            self.target_mem1,
        ];
        out.write(memory(self.other as u64, places.map(|access: ModRef| access as u64)));
    }
}

/// The metadata of an instruction or a function: `, !tbaa !1`. The first field goes before each.
pub(super) struct Attachments(pub &'static str, pub Op);

impl Piece for Attachments {
    fn write_to(self, out: &mut Emitter<'_>) {
        let (cx, Self(comma, op)) = (out.ir, self);
        for (name, attr) in present(cx, op) {
            let items = || attr.as_array(cx).unwrap_or_default();
            let numbers = || {
                let numbers = attr.get::<DenseArrayAttr>(cx).into_iter().flat_map(|it| it.i64s());
                List(numbers.map(|number| ("i32 ", number as u32)))
            };
            match name {
                // LLVM takes one tag; without any it assumes that the access may alias.
                "tbaa" if items().len() == 1 => out.write((comma, " !tbaa ", Metadata(items()[0]))),
                "access_groups" | "alias_scopes" | "noalias_scopes" if items().is_empty() => {
                    continue;
                }
                "alias_scopes" => out.write((comma, " !alias.scope ", Metadata(attr))),
                "noalias_scopes" => out.write((comma, " !noalias ", Metadata(attr))),
                "access_groups" => {
                    let groups = if let &[only] = items() { only } else { attr };
                    out.write((comma, " !llvm.access.group ", Metadata(groups)))
                }
                "loop_annotation" => out.write((comma, " !llvm.loop ", Metadata(attr))),
                "nontemporal" => out.write((comma, " !nontemporal !{i32 1}")),
                "invariant" => out.write((comma, " !invariant.load !{}")),
                "invariantGroup" => out.write((comma, " !invariant.group !{}")),
                "dereferenceable" => out.write(attr.get::<DereferenceableAttr>(cx).map(|it| {
                    let suffix = it.may_be_null.then_some("_or_null");
                    (comma, " !dereferenceable", suffix, " !{i64 ", it.bytes, "}")
                })),
                "branch_weights"
                    if attr.get::<DenseArrayAttr>(cx).is_some_and(|it| !it.is_empty()) =>
                {
                    out.write((comma, " !prof !{!\"branch_weights\", ", numbers(), "}"))
                }
                "function_entry_count" if !op.region(cx, 0).is_empty(cx) => out.write((
                    comma,
                    " !prof !{!\"function_entry_count\", i64 ",
                    attr.as_i64(cx),
                    "}",
                )),
                "work_group_size_hint" | "reqd_work_group_size" => {
                    out.write((comma, " !", name, " !{", numbers(), "}"))
                }
                "intel_reqd_sub_group_size" => {
                    out.write((comma, " !", name, " !{i32 ", attr.as_i64(cx), "}"))
                }
                "vec_type_hint" => out.write(attr.get::<VecTypeHintAttr>(cx).map(|it| {
                    (
                        comma,
                        " !vec_type_hint !{",
                        it.hint,
                        " undef, i32 ",
                        u32::from(it.is_signed),
                        "}",
                    )
                })),
                _ => continue,
            };
        }
    }
}
