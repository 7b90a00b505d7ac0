//! A struct that derives `TypeDef` or `AttrDef`, with its options read.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Expr, Field, Ident, LitStr, Member, Token, Type, parse_quote};
use xrcf_format::def::Parameter;

use super::header::{Header, Sort, word};
use crate::docs::doc_text;
use crate::errors::Errors;
use crate::names::camel_case;
use crate::options::{self, set_once};

pub(super) struct Def {
    pub(super) sort: Sort,
    pub(super) ident: Ident,
    pub(super) doc: TokenStream,
    pub(super) header: Header,
    /// Whether the author implements `DefSyntax`.
    pub(super) custom_syntax: bool,
    pub(super) has_constructor: bool,
    /// Whether its format may be ambiguous.
    pub(super) is_greedy: bool,
    pub(super) params: Vec<Param>,
}

pub(super) struct Param {
    /// The field. An enum has none: it is its own parameter.
    pub(super) member: Option<Member>,
    pub(super) ty: Type,
    pub(super) doc: TokenStream,
    pub(super) facts: Parameter,
    /// The default of an optional parameter, unless that is `Default::default()`.
    pub(super) default: Option<Expr>,
    /// The directive that parses and prints it in place of its `Param` impl.
    pub(super) with: Option<Type>,
}

impl Def {
    pub(super) fn new(sort: Sort, input: &DeriveInput, errors: &mut Errors) -> Option<Self> {
        let Data::Struct(data) = &input.data else {
            errors.on(
                &input.ident,
                "a type or attribute is a struct; for an enum, derive `EnumAttr`",
            );
            return None;
        };
        if !input.generics.params.is_empty() {
            errors.on(
                &input.generics,
                "a type or attribute cannot be generic; hold a `Type` or an `Attribute`",
            );
            return None;
        }
        let (known, mut given) =
            (["camel_case", "custom_syntax", "constructor", "greedy"], Vec::new());
        let header = Header::parse(input, &known, errors, |key, _| {
            given.push(key.to_owned());
            Ok(())
        });
        let [camel_keys, custom_syntax, has_constructor, is_greedy] =
            known.map(|option| given.iter().any(|key| key == option));
        header.require_name(input, errors);
        if custom_syntax && let Some(format) = &header.format {
            errors.on(format, "give either a `format` or `custom_syntax`, not both");
        }
        let mut params: Vec<Param> = Vec::new();
        for (member, field) in data.fields.members().zip(&data.fields) {
            let param = Param::new(member, field, camel_keys, errors);
            if params.iter().any(|other| other.facts.key == param.facts.key) {
                errors.on(
                    &param.member,
                    format!("two parameters are named `{}` in the text", param.facts.key),
                );
            }
            if param.facts.external
                && (sort == Sort::Type || params.iter().any(|other| other.facts.external))
            {
                errors.on(&param.member, "only an attribute has a `self_type`, and only one");
            }
            params.push(param);
        }
        Some(Self {
            sort,
            ident: input.ident.clone(),
            doc: doc_text(&input.attrs),
            header,
            custom_syntax,
            has_constructor,
            is_greedy,
            params,
        })
    }

    /// An enum that is an attribute of a dialect.
    pub(super) fn of_enum(input: &DeriveInput, header: Header) -> Self {
        let (ident, private) = (input.ident.clone(), crate::paths::private());
        let value = Param {
            member: None,
            ty: parse_quote!(#ident),
            doc: TokenStream::new(),
            facts: Parameter::of_enum(),
            default: None,
            with: Some(parse_quote!(#private::EnumBody)),
        };
        let (doc, params) = (doc_text(&input.attrs), vec![value]);
        let (custom_syntax, has_constructor, is_greedy) = Default::default();
        Self {
            sort: Sort::Attr,
            ident,
            doc,
            header,
            custom_syntax,
            has_constructor,
            is_greedy,
            params,
        }
    }

    pub(super) fn is_enum(&self) -> bool {
        self.params.iter().any(|param| param.member.is_none())
    }

    /// The format as given, or all parameters in angle brackets.
    pub(super) fn format(&self) -> LitStr {
        let mut written = self.params.iter().filter(|param| !param.facts.external).peekable();
        let format = if self.is_enum() {
            "`<` $value `>`"
        } else if written.peek().is_none() {
            ""
        } else if written.all(|param| param.facts.optional) {
            "(`<` params^ `>`)?"
        } else {
            "`<` params `>`"
        };
        self.header.format.clone().unwrap_or_else(|| LitStr::new(format, self.ident.span()))
    }

    /// The parameter that is the attribute's type.
    pub(super) fn self_type(&self) -> Option<&Param> {
        self.params.iter().find(|param| param.facts.external)
    }
}

impl Param {
    pub(super) fn default_value(&self) -> TokenStream {
        let ty = &self.ty;
        match &self.default {
            Some(value) => value.to_token_stream(),
            None => quote_spanned!(ty.span()=> <#ty as ::core::default::Default>::default()),
        }
    }

    fn new(member: Member, field: &Field, camel_keys: bool, errors: &mut Errors) -> Self {
        let (mut key, mut default, mut with, mut external) = (None, None, None, false);
        for attr in field.attrs.iter().filter(|attr| attr.path().is_ident("param")) {
            errors.check(attr.parse_nested_meta(|meta| match options::key(&meta).as_str() {
                "name" => set_once(&meta, &mut key, word(&meta)?.value()),
                "with" => set_once(&meta, &mut with, options::single(&meta)?),
                "default" => {
                    let value =
                        meta.input.peek(Token![=]).then(|| options::value(&meta)).transpose()?;
                    set_once(&meta, &mut default, value)
                }
                "self_type" => {
                    external = true;
                    Ok(())
                }
                _ => Err(options::unknown(&meta, &["default", "name", "with", "self_type"])),
            }));
        }
        let name = match &member {
            Member::Named(ident) => ident.unraw().to_string(),
            Member::Unnamed(index) => index.index.to_string(),
        };
        // A directive can write an empty list, as `{}` for one.
        let may_be_empty =
            is_named(&field.ty, "Option") || is_named(&field.ty, "Vec") && with.is_none();
        let facts = Parameter {
            key: key.unwrap_or_else(|| if camel_keys { camel_case(&name) } else { name.clone() }),
            field: name,
            optional: default.is_some() || may_be_empty,
            external,
        };
        Self {
            member: Some(member),
            ty: field.ty.clone(),
            doc: doc_text(&field.attrs),
            facts,
            default: default.flatten(),
            with,
        }
    }
}

pub(super) fn is_named(ty: &Type, name: &str) -> bool {
    match ty {
        Type::Group(group) => is_named(&group.elem, name),
        Type::Path(path) => path.path.segments.last().is_some_and(|segment| segment.ident == name),
        _ => false,
    }
}
