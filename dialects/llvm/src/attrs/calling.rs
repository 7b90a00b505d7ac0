//! How functions are called.

use xrcf_core::prelude::*;

use crate::Llvm;

macro_rules! conventions {
    ($($case:ident = $number:literal, $keyword:literal;)*) => {
        /// A calling convention. Its discriminant is the number that LLVM gives it.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
        #[def(dialect(Llvm), name = "cconv")]
        #[non_exhaustive]
        pub enum CConv {
            /// `ccc`: that of C on the target.
            #[default]
            #[keyword("ccc")]
            C = 0,
            $(#[doc = concat!("`", $keyword, "`.")] #[keyword($keyword)] $case = $number,)*
        }
    };
}

conventions! {
    Fast = 8, "fastcc";
    Cold = 9, "coldcc";
    Ghc = 10, "cc_10";
    Hipe = 11, "cc_11";
    AnyReg = 13, "anyregcc";
    PreserveMost = 14, "preserve_mostcc";
    PreserveAll = 15, "preserve_allcc";
    Swift = 16, "swiftcc";
    CxxFastTls = 17, "cxx_fast_tlscc";
    Tail = 18, "tailcc";
    CfGuardCheck = 19, "cfguard_checkcc";
    SwiftTail = 20, "swifttailcc";
    X86StdCall = 64, "x86_stdcallcc";
    X86FastCall = 65, "x86_fastcallcc";
    ArmApcs = 66, "arm_apcscc";
    ArmAapcs = 67, "arm_aapcscc";
    ArmAapcsVfp = 68, "arm_aapcs_vfpcc";
    Msp430Interrupt = 69, "msp430_intrcc";
    X86ThisCall = 70, "x86_thiscallcc";
    PtxKernel = 71, "ptx_kernelcc";
    PtxDevice = 72, "ptx_devicecc";
    SpirFunc = 75, "spir_funccc";
    SpirKernel = 76, "spir_kernelcc";
    IntelOclBi = 77, "intel_ocl_bicc";
    X64SysV = 78, "x86_64_sysvcc";
    Win64 = 79, "win64cc";
    X86VectorCall = 80, "x86_vectorcallcc";
    Hhvm = 81, "hhvmcc";
    HhvmC = 82, "hhvm_ccc";
    X86Interrupt = 83, "x86_intrcc";
    AvrInterrupt = 84, "avr_intrcc";
    AvrBuiltin = 86, "avr_builtincc";
    AmdGpuVs = 87, "amdgpu_vscc";
    AmdGpuGs = 88, "amdgpu_gscc";
    AmdGpuCs = 90, "amdgpu_cscc";
    AmdGpuKernel = 91, "amdgpu_kernelcc";
    X86RegCall = 92, "x86_regcallcc";
    AmdGpuHs = 93, "amdgpu_hscc";
    Msp430Builtin = 94, "msp430_builtincc";
    AmdGpuLs = 95, "amdgpu_lscc";
    AmdGpuEs = 96, "amdgpu_escc";
    Aarch64VectorCall = 97, "aarch64_vectorcallcc";
    Aarch64SveVectorCall = 98, "aarch64_sve_vectorcallcc";
    WasmEmscriptenInvoke = 99, "wasm_emscripten_invokecc";
    AmdGpuGfx = 100, "amdgpu_gfxcc";
    M68kInterrupt = 101, "m68k_intrcc";
}

/// Whether a call reuses the frame of its caller.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Llvm), name = "tailcallkind", keywords = "lowercase")]
#[non_exhaustive]
pub enum TailCallKind {
    /// Nothing is known.
    #[default]
    None,
    /// It may: the callee does not touch the caller's stack.
    Tail,
    /// It has to.
    MustTail,
    /// It must not.
    NoTail,
}

/// The syntax of inline assembly for x86.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[non_exhaustive]
pub enum AsmDialect {
    /// AT&T's, with the destination last.
    Att,
    /// Intel's, with the destination first.
    Intel,
}
