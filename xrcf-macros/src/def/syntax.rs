//! Emits the `DefSyntax` impl of a type or attribute: the closures by which the core's engine parses
//! and prints each value of its format.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, GenericArgument, Ident, LitStr, PathArguments, Type};
use xrcf_format::def::{self, Format};
use xrcf_format::program::{Argument, CustomUse, Part, Token};

use super::model::{Def, Param, is_named};
use crate::errors::Errors;
use crate::paths::{core, private};

/// The impl, the tokens that each value starts with, and what normalizes the parameters of `self`.
pub(super) fn emit(def: &Def, errors: &mut Errors) -> (TokenStream, Vec<TokenStream>, TokenStream) {
    if def.custom_syntax {
        return Default::default();
    }
    let literal = def.format();
    let facts: Vec<_> = def.params.iter().map(|param| param.facts.clone()).collect();
    let compile = if def.is_greedy { def::compile_greedy } else { def::compile };
    // A mistake in the options may have hidden the format or a default.
    match errors.is_empty().then(|| compile(&def.ident.to_string(), &literal.value(), &facts)) {
        Some(Ok(format)) => match values(def, &literal, &format) {
            Ok(values) => {
                let emitter = Emitter { def, literal: &literal, format: &format, values };
                let first_sets = (0..emitter.values.len()).map(|it| emitter.set(it, quote!(FIRST)));
                return (emitter.syntax_impl(), first_sets.collect(), emitter.normalize());
            }
            Err(error) => errors.at(literal.span(), error),
        },
        Some(Err(mistakes)) => {
            mistakes.iter().for_each(|mistake| errors.in_format(&literal, mistake))
        }
        None => {}
    }
    (stub(&def.ident), Vec::new(), TokenStream::new())
}

/// Keeps the users of a faulty definition compiling; the build fails before this could run.
fn stub(ident: &Ident) -> TokenStream {
    let (core, private) = (core(), private());
    quote! {
        impl #core::params::DefSyntax for #ident {
            const FIRST: #private::Tokens = #private::Tokens::NONE;
            fn parse(_: &mut #private::Parser<'_>) -> #private::Result<Self> { ::core::unreachable!() }
            fn print(&self, _: &mut #private::Printer<'_>) {}
        }
    }
}

/// Something in the format that parses and prints itself: a parameter, or a use of a directive.
struct Value {
    params: Vec<usize>,
    directive: Option<Type>,
    /// What the directive is made from.
    given: Vec<Given>,
    is_qualified: bool,
}

enum Given {
    Param(usize),
    Expression(Box<Expr>),
}

/// The values by the engine's numbers. A parameter that only a directive writes has none.
fn values(def: &Def, literal: &LitStr, format: &Format) -> Result<Vec<Option<Value>>, String> {
    fn rust<T: syn::parse::Parse>(text: &str, what: &str, span: Span) -> Result<T, String> {
        LitStr::new(text, span)
            .parse()
            .map_err(|_| format!("`{text}` in the format is not a Rust {what}"))
    }
    let plain = |(index, param): (usize, &Param)| {
        let &(_, is_qualified) = format.plain.iter().find(|(plain, _)| *plain == index)?;
        Some(Value {
            params: vec![index],
            directive: param.with.clone(),
            given: Vec::new(),
            is_qualified,
        })
    };
    let custom = |custom: &CustomUse| {
        let directive = Some(rust(&custom.name, "type", literal.span())?);
        let (mut params, mut given) = (Vec::new(), Vec::new());
        for argument in &custom.arguments {
            match argument {
                Argument::Part(Part::Attr(param)) => params.push(*param),
                Argument::Ref(Part::Attr(param)) => given.push(Given::Param(*param)),
                Argument::Expression(text) => {
                    given.push(Given::Expression(rust(text, "expression", literal.span())?))
                }
                _ => {}
            }
        }
        Ok(Some(Value { params, directive, given, is_qualified: false }))
    };
    let plain = def.params.iter().enumerate().map(plain).map(Ok);
    plain.chain(format.program.customs.iter().map(custom)).collect()
}

struct Emitter<'a> {
    def: &'a Def,
    literal: &'a LitStr,
    format: &'a Format,
    values: Vec<Option<Value>>,
}

/// The variable that holds a parameter while it is parsed; an `Option` if it is required.
fn local(param: usize) -> Ident {
    format_ident!("param{param}", span = Span::mixed_site())
}

/// A directive's type, written so that it can stand in an expression.
fn constructor(ty: &Type) -> TokenStream {
    let mut ty = ty.clone();
    if let Type::Path(path) = &mut ty {
        for segment in &mut path.path.segments {
            if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                arguments.colon2_token = Some(Default::default());
            }
        }
    }
    ty.into_token_stream()
}

/// Whether `ty` is written like `Option<Vec<_>>`.
fn holds_list(ty: &Type) -> bool {
    let Type::Path(path) = ty else { return false };
    let arguments = path.path.segments.last().map(|segment| &segment.arguments);
    let Some(PathArguments::AngleBracketed(arguments)) = arguments else { return false };
    matches!(arguments.args.first(), Some(GenericArgument::Type(inner)) if is_named(inner, "Vec"))
}

/// One item as it is, and any other number as a tuple.
fn tuple(items: Vec<TokenStream>) -> TokenStream {
    if let [item] = &items[..] { item.clone() } else { quote!((#(#items),*)) }
}

impl Emitter<'_> {
    fn syntax_impl(&self) -> TokenStream {
        let (core, private, ident) = (core(), private(), &self.def.ident);
        let [first, continues] =
            [&self.format.first, &self.format.continues].map(|it| self.union(it));
        let checks = self.format.program.obligations.iter().map(|obligation| {
            let left = self.tokens(&obligation.token);
            let others = obligation.others.iter().map(|other| self.tokens(other));
            let message = obligation.error.render(&self.literal.value());
            quote_spanned!(self.literal.span()=> ::core::assert!(#(!#left.overlaps(&#others))&&*, "{}", #message);)
        });
        let (parse, has) = (self.parse(), self.has());
        let prints = self.arms(|value| self.print_value(value));
        let blanks = self.blank_checks();
        let conflict = (!self.format.conflicts.is_empty() || !blanks.is_empty()).then(|| {
            quote! {
                fn unprintable(&self) -> ::core::option::Option<&'static str> {
                    #(#blanks)*
                    #private::conflict(&__SCHEMA, #has)
                }
            }
        });
        quote! {
            #[allow(unused_variables, unused_parens, clippy::all)]
            impl #core::params::DefSyntax for #ident {
                const FIRST: #private::Tokens = #first;
                const CONTINUES: #private::Tokens = #continues;

                fn parse(parser: &mut #private::Parser<'_>) -> #private::Result<Self> { #parse }

                fn print(&self, printer: &mut #private::Printer<'_>) {
                    #private::print_def(&__SCHEMA, printer, #has, &|printer, value| #prints);
                }

                #conflict
            }
            const _: () = { #(#checks)* };
        }
    }

    /// A directive may show more of a parameter than its own syntax does, so those stay as they are.
    fn normalize(&self) -> TokenStream {
        if self.def.is_enum() {
            return TokenStream::new();
        }
        let plain = self.values.iter().flatten().filter(|value| value.directive.is_none());
        plain
            .map(|value| {
                let (param, field) =
                    (&self.def.params[value.params[0]], self.field(value.params[0]));
                let (private, ty) = (private(), &param.ty);
                let call = quote!(#private::DefProbe::<#ty>::NORMALIZE(&mut #field););
                // The text leaves out the default only while it compares equal.
                match &param.default {
                    Some(default) => quote!(if #field != (#default) { #call }),
                    None => call,
                }
            })
            .collect()
    }

    /// Refuses each value that is written as nothing, and so would read back as the default.
    fn blank_checks(&self) -> Vec<TokenStream> {
        let plain = self.values.iter().flatten().filter(|value| value.directive.is_none());
        let check = |index: usize| {
            let (param, field) = (&self.def.params[index], self.field(index));
            let is_container = is_named(&param.ty, "Option") || is_named(&param.ty, "Vec");
            let is_nested = holds_list(&param.ty);
            let (ty, default) = (&param.ty, param.default_value());
            let message =
                format!("an empty `{}` would read back as its default", param.facts.field);
            (is_container && (param.default.is_some() || is_nested)).then(|| quote! {
                if <#ty as ::xrcf_core::params::Param>::is_blank(&#field) && #field != (#default) {
                    return ::core::option::Option::Some(#message);
                }
            })
        };
        plain.filter_map(|value| check(value.params[0])).collect()
    }

    /// A `match` on the number of a value.
    fn arms(&self, body: impl Fn(&Value) -> TokenStream) -> TokenStream {
        let arms = self.values.iter().enumerate().filter_map(|(number, value)| {
            let body = body(value.as_ref()?);
            Some(quote!(#number => { #body }))
        });
        quote!(match value { #(#arms)* _ => {} })
    }

    /// The parameter as a place.
    fn field(&self, param: usize) -> TokenStream {
        match &self.def.params[param].member {
            Some(member) => quote!(self.#member),
            None => quote!(*self),
        }
    }

    /// The closure that says whether a parameter differs from its default.
    fn has(&self) -> TokenStream {
        let optional = self.def.params.iter().enumerate().filter(|(_, param)| param.facts.optional);
        let arms = optional.map(|(index, param)| {
            let (field, default) = (self.field(index), param.default_value());
            quote!(#index => #field != (#default),)
        });
        quote!(&|param| match param { #(#arms)* _ => true })
    }

    /// The parameter's value, once it has been read.
    fn read(&self, param: usize, local: TokenStream) -> TokenStream {
        let private = private();
        if self.def.params[param].facts.optional { local } else { quote!(#private::parsed(#local)) }
    }

    fn parse(&self) -> TokenStream {
        let private = private();
        let (mut locals, mut fields) = (TokenStream::new(), Vec::new());
        for (index, param) in self.def.params.iter().enumerate() {
            let (local, ty, member) = (local(index), &param.ty, param.member.iter());
            let value = self.read(index, local.to_token_stream());
            if !self.format.program.written_attrs.contains(&index) {
                fields.push(quote!(#(#member:)* #private::parse_self_type(parser)?));
                continue;
            }
            let default = param.default_value();
            locals.extend(match param.facts.optional {
                true => quote!(let mut #local: #ty = #default;),
                false => quote!(let mut #local = #private::None::<#ty>;),
            });
            fields.push(match param.facts.external {
                true => quote!(#(#member:)* #private::repeat_self_type(parser, #value)?),
                false => quote!(#(#member:)* #value),
            });
        }
        let whole =
            if self.def.is_enum() { quote!(#(#fields)*) } else { quote!(Self { #(#fields),* }) };
        let parses = self.arms(|value| self.parse_value(value));
        quote! {
            #locals
            #private::parse_def(&__SCHEMA, parser, &mut |parser, value| { #parses; #private::Ok(()) })?;
            #private::Ok(#whole)
        }
    }

    /// `<X as Trait>` for the trait that parses and prints `value`.
    fn implementer(&self, value: &Value) -> TokenStream {
        let ty = tuple(
            value.params.iter().map(|it| self.def.params[*it].ty.to_token_stream()).collect(),
        );
        match &value.directive {
            Some(directive) => {
                quote_spanned!(directive.span()=> <#directive as ::xrcf_core::params::ParamDirective<#ty>>)
            }
            None => quote_spanned!(ty.span()=> <#ty as ::xrcf_core::params::Param>),
        }
    }

    /// The directive as a first argument; `read` gives the value of an earlier parameter.
    fn receiver(&self, value: &Value, read: impl Fn(usize) -> TokenStream) -> Option<TokenStream> {
        let directive = constructor(value.directive.as_ref()?);
        let given = value.given.iter().map(|given| match given {
            Given::Param(param) => read(*param),
            Given::Expression(expression) => expression.to_token_stream(),
        });
        let given = (!value.given.is_empty()).then(|| quote!((#(#given),*)));
        Some(quote!(&#directive #given,))
    }

    fn parse_value(&self, value: &Value) -> TokenStream {
        let (private, path) = (private(), self.implementer(value));
        let receiver = self.receiver(value, |param| {
            let local = local(param);
            self.read(param, quote!(::core::clone::Clone::clone(&#local)))
        });
        let name = |param: &usize| format_ident!("value{param}").into_token_stream();
        let stores = value.params.iter().map(|param| match (local(*param), name(param)) {
            (local, name) if self.def.params[*param].facts.optional => quote!(#local = #name;),
            (local, name) => quote!(#local = #private::Some(#name);),
        });
        let pattern = tuple(value.params.iter().map(name).collect());
        quote!(let #pattern = #path::parse(#receiver parser)?; #(#stores)*)
    }

    fn print_value(&self, value: &Value) -> TokenStream {
        let read = |param| {
            let field = self.field(param);
            quote!(::core::clone::Clone::clone(&#field))
        };
        let subject = match value.params[..] {
            [param] => self.field(param),
            ref params => tuple(params.iter().map(|param| read(*param)).collect()),
        };
        let path = self.implementer(value);
        match self.receiver(value, read) {
            Some(receiver) => quote!(#path::print(#receiver printer, &#subject);),
            None if value.is_qualified => quote!(#path::print_qualified(&#subject, printer);),
            None => quote!(#path::print(&#subject, printer);),
        }
    }

    /// The `FIRST` or the `CONTINUES` of the value with this number.
    fn set(&self, number: usize, name: TokenStream) -> TokenStream {
        let path = self.values[number].as_ref().map(|value| self.implementer(value));
        path.map_or(quote!(::xrcf_core::__private::Tokens::NONE), |path| quote!(#path::#name))
    }

    fn tokens(&self, token: &Token) -> TokenStream {
        let (private, customs) = (private(), self.def.params.len());
        match token {
            Token::Literal(text) => quote!(#private::literal_token(&[#text])),
            Token::AttrFirst(param) => self.set(*param, quote!(FIRST)),
            Token::AttrContinues(param) => self.set(*param, quote!(CONTINUES)),
            Token::CustomFirst(index) => self.set(customs + index, quote!(FIRST)),
            Token::CustomContinues(index) => self.set(customs + index, quote!(CONTINUES)),
            _ => quote!(#private::Tokens::ANY),
        }
    }

    fn union(&self, tokens: &[Token]) -> TokenStream {
        let (private, sets) = (private(), tokens.iter().map(|token| self.tokens(token)));
        if tokens.len() == 1 {
            sets.collect()
        } else {
            quote!(#private::Tokens::any_of(&[#(#sets),*]))
        }
    }
}
