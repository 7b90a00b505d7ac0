//! Emits the `DefSyntax` impl of a type or attribute: straight-line calls into the core.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, LitStr, PathArguments, Type};
use xrcf_format::def::{self, Choice, CustomCall, Entry, Format, Given, Step, TokenSet, Value};

use super::model::{Def, Param};
use crate::errors::Errors;
use crate::paths::{core, private};

pub(super) fn emit(def: &Def, errors: &mut Errors) -> TokenStream {
    if def.custom_syntax {
        return TokenStream::new();
    }
    let literal = def.format();
    let facts: Vec<_> = def.params.iter().map(|param| param.facts.clone()).collect();
    // A mistake in the options may have hidden the format or a default.
    let compiled =
        errors.is_empty().then(|| def::compile(&def.ident.to_string(), &literal.value(), &facts));
    match compiled {
        Some(Ok(format)) => match Emitter::new(def, &literal, &format) {
            Ok(emitter) => return emitter.syntax_impl(),
            Err(error) => errors.at(literal.span(), error),
        },
        Some(Err(mistakes)) => {
            mistakes.iter().for_each(|mistake| errors.in_format(&literal, mistake))
        }
        None => {}
    }
    stub(&def.ident)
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

struct Emitter<'a> {
    def: &'a Def,
    literal: &'a LitStr,
    format: &'a Format,
    /// For each custom call, the directive's type and its string arguments as Rust.
    customs: Vec<(Type, Vec<Expr>)>,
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

/// One item as it is, and any other number as a tuple.
fn tuple(items: Vec<TokenStream>) -> TokenStream {
    if let [item] = &items[..] { item.clone() } else { quote!((#(#items),*)) }
}

impl Param {
    /// Whether the parameter of `self` differs from its default.
    fn is_present(&self) -> TokenStream {
        let (member, default) = (&self.member, self.default_value());
        quote!(self.#member != (#default))
    }
}

impl<'a> Emitter<'a> {
    fn new(def: &'a Def, literal: &'a LitStr, format: &'a Format) -> Result<Self, String> {
        fn rust<T: syn::parse::Parse>(text: &str, what: &str, span: Span) -> Result<T, String> {
            LitStr::new(text, span)
                .parse()
                .map_err(|_| format!("`{text}` in the format is not a Rust {what}"))
        }
        let custom = |call: &CustomCall| {
            let expressions = call.given.iter().filter_map(|given| match given {
                Given::Expression(text) => Some(rust(text, "expression", literal.span())),
                Given::Param(_) => None,
            });
            Ok((rust(&call.name, "type", literal.span())?, expressions.collect::<Result<_, _>>()?))
        };
        let customs = format.customs.iter().map(custom).collect::<Result<_, String>>()?;
        Ok(Self { def, literal, format, customs })
    }

    fn syntax_impl(&self) -> TokenStream {
        let (core, private, ident) = (core(), private(), &self.def.ident);
        let [first, continues] =
            [&self.format.first, &self.format.continues].map(|sets| self.union(sets));
        let (mut locals, mut fields) = (TokenStream::new(), TokenStream::new());
        for (index, param) in self.def.params.iter().enumerate() {
            let (local, ty, member) = (local(index), &param.ty, &param.member);
            if param.facts.external {
                fields.extend(quote!(#member: #private::parse_self_type(parser)?,));
            } else if param.facts.optional {
                let default = param.default_value();
                locals.extend(quote!(let mut #local: #ty = #default;));
                fields.extend(quote!(#member: #local,));
            } else {
                locals.extend(quote!(let mut #local: ::core::option::Option<#ty> = ::core::option::Option::None;));
                fields.extend(quote!(#member: #private::parsed(#local),));
            }
        }
        let (parse, print) =
            (self.parse_steps(&self.format.steps), self.print_steps(&self.format.steps));
        let checks = self.format.obligations.iter().map(|obligation| {
            let [left, right] = obligation.sets.each_ref().map(|set| self.tokens(set));
            let message = obligation.error.render(&self.literal.value());
            quote_spanned!(self.literal.span()=> const _: () = ::core::assert!(!#left.overlaps(&#right), "{}", #message);)
        });
        let conflict = self.conflicts(&self.format.steps);
        let conflict = (!conflict.is_empty()).then(|| {
            quote!(fn unprintable(&self) -> ::core::option::Option<&'static str> { #conflict ::core::option::Option::None })
        });
        quote! {
            #[allow(unused_assignments, unused_variables, unused_parens, clippy::all)]
            impl #core::params::DefSyntax for #ident {
                const FIRST: #private::Tokens = #first;
                const CONTINUES: #private::Tokens = #continues;
                fn parse(parser: &mut #private::Parser<'_>) -> #private::Result<Self> {
                    #locals
                    #parse
                    ::core::result::Result::Ok(Self { #fields })
                }
                fn print(&self, printer: &mut #private::Printer<'_>) { #print }
                #conflict
            }
            #(#checks)*
        }
    }

    /// `<X as Trait>` for the trait that parses and prints `value`, and the directive if it is one.
    fn implementer(&self, value: Value) -> (TokenStream, Option<&Type>) {
        let params = self.format.params_of(value);
        let ty = tuple(
            params.iter().map(|param| self.def.params[*param].ty.to_token_stream()).collect(),
        );
        let directive = match value {
            Value::Custom(call) => Some(&self.customs[call].0),
            Value::Param(param) | Value::Qualified(param) => self.def.params[param].with.as_ref(),
        };
        let path = match directive {
            Some(directive) => {
                quote_spanned!(directive.span()=> <#directive as ::xrcf_core::params::ParamDirective<#ty>>)
            }
            None => quote_spanned!(ty.span()=> <#ty as ::xrcf_core::params::Param>),
        };
        (path, directive)
    }

    /// The start of a call of `method` for `value`; `read` gives the value of an earlier parameter.
    fn call(
        &self,
        value: Value,
        method: TokenStream,
        arguments: TokenStream,
        read: impl Fn(usize) -> TokenStream,
    ) -> TokenStream {
        let (path, directive) = self.implementer(value);
        let Some(directive) = directive else { return quote!(#path::#method(#arguments)) };
        let mut receiver = constructor(directive);
        if let Value::Custom(call) = value
            && !self.format.customs[call].given.is_empty()
        {
            let mut expressions = self.customs[call].1.iter();
            let given = self.format.customs[call].given.iter().map(|given| match given {
                Given::Param(param) => read(*param),
                Given::Expression(_) => expressions.next().to_token_stream(),
            });
            receiver.extend(quote!((#(#given),*)));
        }
        quote!(#path::#method(&#receiver, #arguments))
    }

    fn tokens(&self, set: &TokenSet) -> TokenStream {
        let private = private();
        let (value, name) = match set {
            TokenSet::Literal(text) => return quote!(#private::literal_token(&[#text])),
            TokenSet::First(value) => (value, quote!(FIRST)),
            TokenSet::Continues(value) => (value, quote!(CONTINUES)),
        };
        let path = self.implementer(*value).0;
        quote!(#path::#name)
    }

    fn union(&self, sets: &[TokenSet]) -> TokenStream {
        let (private, sets) = (private(), sets.iter().map(|set| self.tokens(set)));
        quote!(#private::Tokens::any_of(&[#(#sets),*]))
    }

    fn key(&self, value: Value) -> &str {
        &self.def.params[self.format.params_of(value)[0]].facts.key
    }

    fn parse_steps(&self, steps: &[Step]) -> TokenStream {
        steps.iter().map(|step| self.parse_step(step)).collect()
    }

    fn parse_step(&self, step: &Step) -> TokenStream {
        let private = private();
        match step {
            Step::Literal { text, .. } => quote!(#private::expect_literal(parser, #text)?;),
            Step::Whitespace(_) => TokenStream::new(),
            Step::Value { entry: Entry { value, optional: false }, .. } => self.parse_value(*value),
            Step::Value { entry: Entry { value, .. }, .. } => {
                let (first, parse) =
                    (self.tokens(&TokenSet::First(*value)), self.parse_value(*value));
                quote!(if parser.at(&#first) { #parse })
            }
            Step::List { entries, keyed: true, .. } => {
                let keys = entries.iter().map(|entry| self.key(entry.value));
                let optional = entries.iter().map(|entry| entry.optional);
                let arms = entries.iter().enumerate().map(|(index, entry)| {
                    let parse = self.parse_value(entry.value);
                    quote!(#index => { #parse })
                });
                quote! {
                    let mut keys = #private::KeyParser::new(parser, &[#((#keys, #optional)),*]);
                    while let ::core::option::Option::Some(key) = keys.next_key(parser)? {
                        match key { #(#arms)* _ => {} }
                    }
                }
            }
            Step::List { entries, .. } => {
                let entries = entries.iter().map(|entry| {
                    let (first, parse) =
                        (self.tokens(&TokenSet::First(entry.value)), self.parse_value(entry.value));
                    match entry.optional {
                        true => quote!(if list.optional(parser, &#first) { #parse }),
                        false => quote!(list.required(parser)?; #parse),
                    }
                });
                quote!(let mut list = #private::ListParser::default(); #(#entries)*)
            }
            Step::Group(choice) => {
                let first = self.union(&choice.first);
                let [then, otherwise] =
                    [&choice.then, &choice.otherwise].map(|steps| self.parse_steps(steps));
                // An inline `const` would not keep the parts of the union alive.
                let first = quote!({ const FIRST: #private::Tokens = #first; &FIRST });
                quote!(if #private::at_offering(parser, #first) { #then } else { #otherwise })
            }
        }
    }

    fn parse_value(&self, value: Value) -> TokenStream {
        let private = private();
        let read = |param| match (local(param), self.def.params[param].facts.optional) {
            (local, true) => quote!(::core::clone::Clone::clone(&#local)),
            (local, false) => quote!(#private::parsed(::core::clone::Clone::clone(&#local))),
        };
        let call = self.call(value, quote!(parse), quote!(parser), read);
        let params = self.format.params_of(value);
        let names: Vec<_> =
            params.iter().map(|param| format_ident!("value{param}").into_token_stream()).collect();
        let stores = params.iter().zip(&names).map(|(param, name)| {
            match (local(*param), self.def.params[*param].facts.optional) {
                (local, true) => quote!(#local = #name;),
                (local, false) => quote!(#local = ::core::option::Option::Some(#name);),
            }
        });
        let pattern = tuple(names.clone());
        quote!(let #pattern = #call?; #(#stores)*)
    }

    fn any_present(&self, params: &[usize]) -> TokenStream {
        let tests = params.iter().map(|param| self.def.params[*param].is_present());
        quote!(#(#tests)||*)
    }

    /// `print`, run only if the entry is there.
    fn guarded(&self, entry: Entry, print: TokenStream) -> TokenStream {
        let present = self.any_present(&self.format.params_of(entry.value));
        if entry.optional { quote!(if #present { #print }) } else { print }
    }

    fn print_steps(&self, steps: &[Step]) -> TokenStream {
        steps.iter().map(|step| self.print_step(step)).collect()
    }

    fn print_step(&self, step: &Step) -> TokenStream {
        let private = private();
        match step {
            Step::Literal { text, space } => {
                let text = if *space { format!(" {text}") } else { text.clone() };
                quote!(printer.text(#text);)
            }
            Step::Whitespace(c) => {
                let text = c.to_string();
                quote!(printer.text(#text);)
            }
            Step::Value { entry, space } => {
                let (space, print) =
                    (space.then(|| quote!(printer.text(" ");)), self.print_value(entry.value));
                self.guarded(*entry, quote!(#space #print))
            }
            Step::List { entries, keyed, space } => {
                let entries = entries.iter().map(|entry| {
                    let key = if *keyed {
                        format!("{} = ", self.key(entry.value))
                    } else {
                        String::new()
                    };
                    let print = self.print_value(entry.value);
                    self.guarded(*entry, quote!(list.entry(printer, #key); #print))
                });
                quote!(let mut list = #private::ListPrinter::new(#space); #(#entries)*)
            }
            Step::Group(choice) => {
                let present = self.any_present(&choice.anchored);
                let [then, otherwise] =
                    [&choice.then, &choice.otherwise].map(|steps| self.print_steps(steps));
                let (there, absent) =
                    if choice.inverted { (otherwise, then) } else { (then, otherwise) };
                quote!(if #present { #there } else { #absent })
            }
        }
    }

    fn print_value(&self, value: Value) -> TokenStream {
        let field = |param: usize| {
            let member = &self.def.params[param].member;
            quote!(self.#member)
        };
        let read = |param| {
            let field = field(param);
            quote!(::core::clone::Clone::clone(&#field))
        };
        let subject = match self.format.params_of(value)[..] {
            [param] => field(param),
            ref params => tuple(params.iter().map(|param| read(*param)).collect()),
        };
        let call = match (value, self.implementer(value).1) {
            (_, Some(_)) => self.call(value, quote!(print), quote!(printer, &#subject), read),
            (Value::Qualified(_), _) => {
                self.call(value, quote!(print_qualified), quote!(&#subject, printer), read)
            }
            _ => self.call(value, quote!(print), quote!(&#subject, printer), read),
        };
        quote!(#call;)
    }

    /// Returns a message if parameters are set in both branches of a group.
    fn conflicts(&self, steps: &[Step]) -> TokenStream {
        let conflicts = |choice: &Choice| {
            let mut checks: TokenStream = [&choice.then, &choice.otherwise]
                .map(|steps| self.conflicts(steps))
                .into_iter()
                .collect();
            for excluded in &choice.excluded {
                for anchored in &choice.anchored {
                    let [one, other] = [anchored, excluded].map(|param| &self.def.params[*param]);
                    let message =
                        format!("`{}` and `{}` cannot both be set", one.facts.key, other.facts.key);
                    let [one, other] = [one, other].map(Param::is_present);
                    checks.extend(quote!(if #one && #other { return ::core::option::Option::Some(#message); }));
                }
            }
            checks
        };
        steps
            .iter()
            .filter_map(
                |step| if let Step::Group(choice) = step { Some(conflicts(choice)) } else { None },
            )
            .collect()
    }
}
