//! What the macros emit, and that no input makes them panic.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

use crate::{constraint, def, dialect, family, interface, op};

#[test]
fn an_op_expands_to_a_table_and_thin_wrappers() {
    let args = quote!(
        dialect(Toy),
        name = "scale",
        format = "$input (`by` $factor^)? attr-dict `:` type($result)",
        impls(Pure)
    );
    let item = quote! {
        /// Multiplies a number by a constant.
        pub struct ScaleOp<T: AnyFloat> {
            input: Operand<T>,
            #[attr(default = 2)]
            factor: Attr<i64>,
            result: OpResult<T>,
        }
    };
    insta::assert_snapshot!(prettyplease::unparse(&syn::parse2(op::expand(args, item)).unwrap()));
}

/// Each stream that differs from `tokens` in one token, which is dropped, doubled or replaced.
fn mutations(tokens: TokenStream) -> Vec<TokenStream> {
    let trees: Vec<TokenTree> = tokens.into_iter().collect();
    let mut all = Vec::new();
    for (index, tree) in trees.iter().enumerate() {
        let mut variants = vec![quote!(), quote!(#tree #tree)];
        match tree {
            TokenTree::Ident(_) => {
                variants.extend([quote!(r#type), quote!(Self), quote!(T), quote!(_)])
            }
            TokenTree::Literal(_) => variants.extend([
                quote!(""),
                quote!("é {"),
                quote!("a.$"),
                quote!(99999999999999999999),
            ]),
            TokenTree::Group(group) => {
                let inner = mutations(group.stream()).into_iter().chain([quote!()]);
                variants.extend(
                    inner.map(|inner| TokenTree::from(Group::new(group.delimiter(), inner)).into()),
                );
            }
            TokenTree::Punct(_) => {}
        }
        let (before, after) = (&trees[..index], &trees[index + 1..]);
        all.extend(variants.into_iter().map(|variant| quote!(#(#before)* #variant #(#after)*)));
    }
    all
}

/// Expands each mutation of the arguments and of the item. A panic fails the test.
fn survives(
    args: TokenStream,
    item: TokenStream,
    expand: impl Fn(TokenStream, TokenStream) -> TokenStream,
) {
    let is_refused = |tokens: TokenStream| tokens.to_string().contains("compile_error");
    assert!(!is_refused(expand(args.clone(), item.clone())), "the sample is valid");
    let bad_args = mutations(args.clone()).into_iter().map(|args| expand(args, item.clone()));
    let bad_items = mutations(item.clone()).into_iter().map(|item| expand(args.clone(), item));
    assert!(bad_args.chain(bad_items).map(is_refused).filter(|refused| *refused).count() > 0);
}

fn or_error(result: syn::Result<TokenStream>) -> TokenStream {
    result.unwrap_or_else(syn::Error::into_compile_error)
}

#[test]
fn no_damaged_op_panics() {
    let args = quote!(
        dialect(D),
        name = "a",
        format = "bind($g, $x) `:` type($x) $g $s custom<C>($a, $n, type($n)) attr-dict",
        impls(Pure)
    );
    let item = quote! {
        struct A<T: C = I> {
            x: Operands<T>,
            #[operand(segments = "m")] n: Vec<Vec<Operand>>,
            #[attr(name = "b", default)] a: Option<Attr<Typed<T>, P>>,
            #[region(blocks = 0..=1, terminator(Y))] g: Region<T>,
            #[successor(args = x)] s: Successor,
        }
    };
    survives(args, item, op::expand);
}

#[test]
fn no_damaged_family_panics() {
    let class = quote!(
        struct C<T: B = I> {
            x: Operand<T>,
        }
    );
    let options = quote!(class(P), dialect(D), impls(Pure), example = "{name}");
    survives(options, class.clone(), |args, item| or_error(family::expand_class(args, item)));
    let member = quote!(__class((dialect(D), example = "{name}") #class), class(), name = "a");
    survives(
        member,
        quote!(
            struct A<T: E> {
                y: Flag,
            }
        ),
        op::expand,
    );
    survives(quote!(A, ..G), quote!(impl V for _ {}), |args, item| {
        or_error(family::expand_for_ops(args, item))
    });
}

#[test]
fn no_damaged_derive_panics() {
    let derive = |expand: fn(&syn::DeriveInput) -> TokenStream| {
        move |_, item| or_error(syn::parse2(item).map(|input| expand(&input)))
    };
    let attr = quote! {
        #[def(dialect(D), name = "a", alias = "b", format = "`<` struct($x, $y) `>`")]
        struct A { #[param(default = 1, name = "k")] x: u8, #[param(with(W))] y: Vec<u8>, #[param(self_type)] t: Type }
    };
    survives(quote!(), attr, derive(|input| def::expand(def::Sort::Attr, input)));
    let cases = quote!(
        #[def(storage(i8), prefix = "p")]
        enum E {
            A = 1,
            #[keyword("b")]
            B,
        }
    );
    survives(quote!(), cases, derive(def::expand_enum));
    let flags = quote!(
        #[def(dialect(D), name = "f", flags(a = 1, b = 2), separator = ",")]
        struct F(u8);
    );
    survives(quote!(), flags, derive(def::expand_enum));
}

#[test]
fn no_other_damaged_item_panics() {
    let args = quote!(name = "d", ops(A), impls(I), passes(P), register(f));
    survives(
        args,
        quote!(
            struct D;
        ),
        |args, item| or_error(dialect::expand_dialect(args, item)),
    );
    let item = quote!(
        trait I {
            #[verify(regions)]
            fn f(self, ir: &Ir) -> Result;
        }
    );
    let args = quote!(flags(PURE), needs(operands = 1.., attr = "a"));
    survives(args, item, |args, item| or_error(interface::expand(args, item)));
    let item = quote!(
        fn C(cx: &Context, ty: Type, other: &[Type]) -> bool {
            true
        }
    );
    survives(quote!("like {other}", within(A)), item, |args, item| {
        or_error(constraint::expand(args, item))
    });
}
