//! What a module says about itself to the linker and the optimiser.

use xrcf_core::attrs::{FloatAttr, IntegerAttr, StringAttr};
use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use crate::Llvm;

/// What happens when two modules with the same flag are linked.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[non_exhaustive]
pub enum ModuleFlagBehavior {
    /// Different values are an error.
    Error = 1,
    /// Different values give a warning, and the first is kept.
    Warning = 2,
    /// Another flag has to have a given value.
    Require = 3,
    /// This value wins.
    Override = 4,
    /// The lists are joined.
    Append = 5,
    /// The lists are joined, without repeats.
    AppendUnique = 6,
    /// The greater value wins.
    Max = 7,
    /// The smaller value wins.
    Min = 8,
}

/// One entry of `llvm.module_flags`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "mlir.module_flag",
    format = "`<` $behavior `,` $key `,` $value `>`",
    constructor
)]
#[non_exhaustive]
pub struct ModuleFlagAttr {
    /// How it is merged.
    pub behavior: ModuleFlagBehavior,
    /// Its name.
    pub key: Name,
    /// An integer or a string, except under the keys of profiles.
    pub value: Attribute,
}

impl Validate for ModuleFlagAttr {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        let (key, value) = (self.key.as_str(cx), self.value);
        let is_entry = |entry: &Attribute| entry.is::<CgProfileEntryAttr>(cx);
        let (fits, wanted) = match key {
            "CG Profile" => (
                value.as_array(cx).is_some_and(|entries| entries.iter().all(is_entry)),
                "an array of `#llvm.cgprofile_entry`",
            ),
            "ProfileSummary" => (value.is::<ProfileSummaryAttr>(cx), "a `#llvm.profile_summary`"),
            _ => (
                value.is::<IntegerAttr>(cx) || value.is::<StringAttr>(cx),
                "an integer or a string",
            ),
        };
        if fits { Ok(()) } else { Err(format!("the value of the flag {key:?} must be {wanted}")) }
    }
}

/// How often one function called another.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "cgprofile_entry", format = "`<` struct(params) `>`", constructor)]
#[non_exhaustive]
pub struct CgProfileEntryAttr {
    /// The caller.
    pub from: Option<AttrRef<FlatSymbol>>,
    /// The callee.
    pub to: Option<AttrRef<FlatSymbol>>,
    /// The number of calls.
    pub count: u64,
}

/// How a profile was taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "verbatim")]
#[non_exhaustive]
pub enum ProfileFormat {
    /// By sampling.
    SampleProfile,
    /// By counters.
    InstrProf,
    /// By counters that were added after inlining.
    #[keyword("CSInstrProf")]
    ContextSensitive,
}

/// The totals of a profile.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "profile_summary", format = "`<` struct(params) `>`", constructor)]
#[non_exhaustive]
pub struct ProfileSummaryAttr {
    /// How it was taken.
    pub format: ProfileFormat,
    /// The sum of all counts.
    pub total_count: u64,
    /// The greatest count.
    pub max_count: u64,
    /// The greatest count that is not a function's entry.
    pub max_internal_count: u64,
    /// The greatest count of a function's entry.
    pub max_function_count: u64,
    /// How many counts there are.
    pub num_counts: u64,
    /// How many functions there are.
    pub num_functions: u64,
    /// One if it covers only a part of the program.
    pub is_partial_profile: Option<u64>,
    /// How great that part is.
    pub partial_profile_ratio: Option<AttrRef<FloatAttr>>,
    /// The distribution of the counts.
    pub detailed_summary: Vec<AttrRef<ProfileCutoffAttr>>,
}

impl Validate for ProfileSummaryAttr {
    fn validate(&self, _: &Context) -> Result<(), String> {
        match self.detailed_summary.is_empty() {
            true => Err("the parameter `detailed_summary` is missing".into()),
            false => Ok(()),
        }
    }
}

/// The greatest counts of a profile that together make up a share of its total.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "profile_summary_detailed",
    format = "`<` struct(params) `>`",
    constructor
)]
#[non_exhaustive]
pub struct ProfileCutoffAttr {
    /// The share, in millionths.
    pub cut_off: u32,
    /// The least of those counts.
    pub min_count: u64,
    /// How many they are.
    pub num_counts: u32,
}

/// The libraries that a module has to be linked with.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(dialect(Llvm), name = "dependent_libraries", format = "`<` $libs `>`", constructor)]
#[non_exhaustive]
pub struct DependentLibrariesAttr {
    /// Their names.
    pub libs: Vec<Name>,
}
