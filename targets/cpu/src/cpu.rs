//! What the transformations know of a processor.

use std::fmt;
use std::str::FromStr;

use xrcf_core::pass::OptionValue;

/// The sizes that code is tuned for. The code itself names no instruction, so it runs anywhere.
///
/// ```
/// let cpu: xrcf_cpu::Cpu = "x86-64-v4".parse().unwrap();
/// assert_eq!((cpu.vector_bits(), cpu.registers()), (512, 32));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Cpu {
    name: &'static str,
    vector_bits: u32,
    registers: u32,
}

/// For each width and number of vector registers, the names that clang has for such processors.
const FAMILIES: [(u32, u32, &str); 4] = [
    (256, 16, "generic x86-64-v3 haswell skylake alderlake znver1 znver2 znver3"),
    (128, 16, "x86-64 x86-64-v2"),
    (512, 32, "x86-64-v4 skylake-avx512 icelake-server sapphirerapids znver4 znver5"),
    (128, 32, "aarch64 apple-m1 apple-m2 apple-m3 apple-m4 neoverse-n1 neoverse-v2"),
];

impl Cpu {
    /// Each processor that has a name, the default first.
    pub fn all() -> impl Iterator<Item = Cpu> {
        FAMILIES.into_iter().flat_map(|(vector_bits, registers, names)| {
            names.split(' ').map(move |name| Cpu { name, vector_bits, registers })
        })
    }

    /// The name for `--target-cpu`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The width of a vector register.
    pub fn vector_bits(self) -> u32 {
        self.vector_bits
    }

    /// How many vector registers there are.
    pub fn registers(self) -> u32 {
        self.registers
    }

    /// Whether the code may meet registers twice as wide, and so should join its vectors in pairs.
    /// LLVM splits them again where there are none.
    pub(crate) fn joins_vectors(self) -> bool {
        self == Cpu::default()
    }
}

/// The family of the processor that this runs on.
fn native() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    match (is_x86_feature_detected!("avx512f"), is_x86_feature_detected!("avx2")) {
        (true, _) => "x86-64-v4",
        (_, true) => "x86-64-v3",
        _ => "x86-64",
    }
    #[cfg(not(target_arch = "x86_64"))]
    if cfg!(target_arch = "aarch64") { "aarch64" } else { "generic" }
}

/// `generic`: 16 registers of 256 bits, which also fill the 32 of 128 bits that Arm has.
impl Default for Cpu {
    fn default() -> Self {
        Cpu { name: "generic", vector_bits: FAMILIES[0].0, registers: FAMILIES[0].1 }
    }
}

/// Takes a name from [`Cpu::all`], or `native`.
impl FromStr for Cpu {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = if name == "native" { native() } else { name };
        let found = Cpu::all().find(|cpu| cpu.name == name);
        found.ok_or_else(|| format!("expected {}", Self::expected()))
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl OptionValue for Cpu {
    fn expected() -> String {
        format!("one of native, {}", Cpu::all().map(Cpu::name).collect::<Vec<_>>().join(", "))
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn to_text(&self) -> String {
        self.to_string()
    }
}
