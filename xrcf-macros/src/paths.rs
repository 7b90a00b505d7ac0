//! The paths by which emitted code names the core crate.

use proc_macro2::TokenStream;
use quote::quote;

/// `::xrcf_core`, which also resolves inside that crate.
pub(crate) fn core() -> TokenStream {
    quote!(::xrcf_core)
}

/// The module of the core crate that only emitted code uses.
pub(crate) fn private() -> TokenStream {
    quote!(::xrcf_core::__private)
}
