//! What the tests that span crates share: the built-in dialects, and the pages of the manual.

mod any_text;

pub use any_text::{check_any_bytecode, check_any_text, to_bytecode};
use xrcf_core::Registry;

/// Every built-in dialect.
pub fn registry() -> Registry {
    Registry::new()
        .with::<xrcf_affine::Affine>()
        .with::<xrcf_arith::Arith>()
        .with::<xrcf_cf::Cf>()
        .with::<xrcf_experimental::Experimental>()
        .with::<xrcf_func::Func>()
        .with::<xrcf_index::IndexDialect>()
        .with::<xrcf_linalg::Linalg>()
        .with::<xrcf_llvm::Llvm>()
        .with::<xrcf_math::Math>()
        .with::<xrcf_scf::Scf>()
        .with::<xrcf_shader::Shader>()
        .with::<xrcf_ub::Ub>()
        .with::<xrcf_vector::Vector>()
}

/// A page of the manual.
pub struct Page {
    /// Its path from the root of the repository.
    pub path: &'static str,
    /// Which dialects its `mlir` blocks are written in.
    pub dialects: Dialects,
}

/// Which dialects the `mlir` blocks of a page are written in.
#[derive(PartialEq, Eq)]
pub enum Dialects {
    /// The blocks are parsed and verified here; one marked `mlir invalid` has to be refused.
    BuiltIn,
    /// The crate that defines the page's dialect tests the blocks.
    Own,
}

macro_rules! pages {
    ($($name:ident: $path:literal, $dialects:ident;)*) => {
        /// The pages of the manual. Their Rust blocks run as doctests.
        pub const PAGES: &[Page] = &[$(Page {
            path: $path,
            dialects: Dialects::$dialects,
        }),*];

        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../", $path))]
            mod $name {}
        )*
    };
}

pages! {
    readme: "README.md", BuiltIn;
    analyses: "docs/analyses.md", BuiltIn;
    architecture: "docs/architecture.md", BuiltIn;
    changing_ir: "docs/changing-ir.md", BuiltIn;
    bytecode: "docs/bytecode.md", BuiltIn;
    compatibility: "docs/compatibility.md", BuiltIn;
    definition_language: "docs/definition-language.md", Own;
    command_line: "docs/command-line.md", Own;
    editors: "docs/editors.md", BuiltIn;
    porting: "docs/porting.md", Own;
    from_0_8: "docs/from-xrcf-0.8.md", Own;
    running: "docs/running.md", BuiltIn;
    tutorial: "docs/tutorial.md", Own;
    webassembly: "docs/webassembly.md", BuiltIn;
    llvm: "docs/llvm.md", BuiltIn;
    limits: "docs/limits.md", BuiltIn;
    testing: "docs/testing.md", BuiltIn;
    text: "docs/text.md", BuiltIn;
    performance: "docs/performance.md", BuiltIn;
    lowering: "docs/lowering.md", BuiltIn;
    memory: "docs/memory.md", BuiltIn;
    optimizing: "docs/optimizing.md", BuiltIn;
    vectors: "docs/vectors.md", BuiltIn;
    llvm_dialect: "docs/llvm-dialect.md", BuiltIn;
    shader: "docs/shader.md", Own;
    tensors: "docs/tensors.md", BuiltIn;
    rewrites_and_passes: "docs/rewrites-and-passes.md", BuiltIn;
}

macro_rules! macro_pages {
    ($($name:ident)*) => {
        /// The files in `xrcf-macros/docs`, without `.md`. Their Rust blocks run as doctests.
        pub const MACRO_PAGES: &[&str] = &[$(stringify!($name)),*];

        #[cfg(doctest)]
        mod macros {$(
            #[doc = include_str!(concat!("../xrcf-macros/docs/", stringify!($name), ".md"))]
            mod $name {}
        )*}
    };
}

macro_pages! {
    attach attr_def constraint dialect enum_attr for_ops interface op op_class pass rewrites type_def
}
