//! Turns a replacement into two phases. The first runs the guard and all Rust expressions, and may
//! give up; only the second changes the IR.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, Path};

use super::matcher::{Bindings, assert_results, at, has_one_result, hidden};
use super::syntax::{Let, Node, Results, Rule, mentions, resolve, spelling};

pub(super) struct Replacer<'a> {
    rule: &'a Rule,
    root: &'a Path,
    /// The variable that holds the matched op.
    op: &'a Ident,
    bindings: &'a Bindings,
    /// The statements of the first phase, and the variables that it hands to the second.
    prepare: Vec<TokenStream>,
    prepared: Vec<Ident>,
    /// Those of the variables that hold a constant, with the op whose dialect is to make it.
    constants: Vec<(Ident, &'a Path)>,
    build: Vec<TokenStream>,
    /// The names that `let` gave to things that the second phase builds.
    built: Vec<&'a Ident>,
    assertions: &'a mut Vec<TokenStream>,
}

impl<'a> Replacer<'a> {
    pub fn new(
        rule: &'a Rule,
        root: &'a Path,
        op: &'a Ident,
        bindings: &'a Bindings,
        assertions: &'a mut Vec<TokenStream>,
    ) -> Self {
        let (prepare, prepared, constants, build, built) = Default::default();
        Replacer {
            rule,
            root,
            op,
            bindings,
            prepare,
            prepared,
            constants,
            build,
            built,
            assertions,
        }
    }

    /// Code that returns from the rule's function, unless the rule does not apply after all.
    pub fn emit(mut self) -> TokenStream {
        let (rule, op) = (self.rule, self.op);
        rule.lets.iter().for_each(|binding| self.binding(binding));
        self.assert_result_count();
        let finish = match &rule.results {
            Results::Whole(node @ Node::Rust(expr)) if !self.is_built(node) => {
                let (root, values) = (self.root, self.expression(node, expr));
                let count = quote!({ <#root as __p::OpDef>::RESULT_COUNT });
                let folded =
                    quote_spanned!(at(expr.span())=> __p::Replaces::<#count>::folded(#values));
                let folded = self.prepare(quote!(__p::fitting(__ir, *#op, #folded)?));
                match rule.is_fold {
                    true => quote!(__p::Some(#folded)),
                    false => quote!(__p::replace_by_folded(__rewriter, *#op, &#folded)),
                }
            }
            Results::Whole(Node::Op { kind, fields, result: None }) => {
                let (new, name) = (self.build_op(kind, fields), rule.header.name.to_string());
                quote!(__p::replace_by_op(__rewriter, *#op, *#new, #name))
            }
            Results::Whole(node) => self.each(vec![Some(node)]),
            Results::Each(_, nodes) => self.each(nodes.iter().map(Option::as_ref).collect()),
        };
        let Self { prepare, prepared, constants, build, .. } = self;
        let mut first = quote!(#(#prepare)* __p::Some((#(#prepared,)*)));
        if let Some((keyword, guard)) = &rule.guard {
            first = quote!(#keyword #guard { #first } else { __p::None });
        }
        let (constants, makers): (Vec<_>, Vec<_>) = constants.into_iter().unzip();
        let materialize = (!constants.is_empty()).then(|| {
            let wanted = quote!([#((<#makers as __p::OpDef>::info(), #constants)),*]);
            quote! {
                let __p::Some([#(#constants),*]) = __p::materialize(__rewriter, #wanted) else {
                    return false;
                };
            }
        });
        quote! {
            if let __p::Some((#(#prepared,)*)) = (|| { #first })() {
                #materialize
                #(#build)*
                return #finish;
            }
        }
    }

    fn assert_result_count(&mut self) {
        let root = spelling(self.root);
        let (count, span, given) = match &self.rule.results {
            Results::Whole(Node::Op { kind, result: None, .. }) => {
                let new = resolve(kind, self.root);
                let given = format!("as many results as `{}`", spelling(new));
                (quote!(<#new as __p::OpDef>::RESULT_COUNT), kind.span(), given)
            }
            Results::Whole(node @ Node::Rust(_)) if !self.is_built(node) => return,
            Results::Whole(_) => (quote!(1), self.rule.header.name.span(), "1 result".to_owned()),
            Results::Each(span, nodes) => {
                let count = nodes.len();
                let plural = if count == 1 { "" } else { "s" };
                (quote!(#count), *span, format!("{count} result{plural}"))
            }
        };
        let message =
            format!("`{root}` does not have {given}; give one value for each of its results");
        self.assertions.push(assert_results(self.root, count, span, message));
    }

    /// Replaces the results one by one.
    fn each(&mut self, nodes: Vec<Option<&'a Node>>) -> TokenStream {
        let (op, count) = (self.op, nodes.len());
        self.prepare.push(quote!(__p::has_results(__ir, #op, #count).then_some(())?;));
        let mut values = Vec::new();
        for (index, node) in nodes.into_iter().enumerate() {
            let old = quote!(__p::Op::result(*#op, __ir, #index));
            let Some(node) = node else {
                self.prepare.push(quote!(#old.is_unused(__ir).then_some(())?;));
                values.push(quote!(__p::None));
                continue;
            };
            let value = match node {
                Node::Rust(expr) if !self.is_built(node) => {
                    let value = self.prepare(quote!(__p::in_place_of(__ir, #old, #expr)?));
                    quote!(#value)
                }
                Node::Constant { value, ty } => {
                    let ty = ty.as_ref().map_or(quote!(#old.ty(__ir)), |ty| quote!(#ty));
                    self.constant(value, ty, self.root)
                }
                _ => self.node(node, self.root),
            };
            values.push(if self.rule.is_fold { value } else { quote!(__p::Some(#value)) });
        }
        let name = self.rule.header.name.to_string();
        match self.rule.is_fold {
            true => quote!(__p::Some(__p::folded([#(__p::Into::into(#values)),*]))),
            false => quote!(__p::replace_by_values(__rewriter, *#op, &[#(#values),*], #name)),
        }
    }

    fn binding(&mut self, Let { names, value }: &'a Let) {
        match (&names[..], value) {
            ([name], Node::Rust(expr)) if !self.is_built(value) => {
                self.built.retain(|built| *built != name);
                return self.prepare.push(quote!(let #name = #expr;));
            }
            ([name], _) => {
                let value = self.node(value, self.root);
                self.build.push(quote!(let #name = #value;));
            }
            (_, Node::Op { kind, fields, .. }) => {
                let (new, count) = (self.build_op(kind, fields), names.len());
                let kind = resolve(kind, self.root);
                let message = format!("`{}` does not have {count} results", spelling(kind));
                self.assertions.push(assert_results(kind, quote!(#count), kind.span(), message));
                self.build.push(self.results_of(&new, quote!(#(#names),*)));
            }
            _ => {}
        }
        self.built.extend(names);
    }

    /// Gives `names` to the results of the op in the variable `op`.
    fn results_of(&self, op: &Ident, names: TokenStream) -> TokenStream {
        let rule = self.rule.header.name.to_string();
        quote!(let __p::Some([#names]) = __p::results(__rewriter, *#op, #rule) else { return false };)
    }

    fn is_built(&self, node: &Node) -> bool {
        node.as_name().is_some_and(|name| self.built.contains(&name))
    }

    fn prepare(&mut self, value: TokenStream) -> Ident {
        self.prepare_at(Span::mixed_site(), value)
    }

    /// Errors about the variable's type point at `span`.
    fn prepare_at(&mut self, span: Span, value: TokenStream) -> Ident {
        let name = format_ident!("__prepared{}", self.prepared.len(), span = span);
        self.prepare.push(quote!(let #name = #value;));
        self.prepared.push(name.clone());
        name
    }

    /// A variable may borrow from the IR, which is about to change.
    fn expression(&self, node: &Node, expr: &Expr) -> TokenStream {
        match node.as_name().filter(|name| self.bindings.names.contains(name)) {
            Some(name) => quote_spanned!(at(name.span())=> __p::Field(#name).owned()),
            None => quote!(#expr),
        }
    }

    /// What the second phase has for `node`, which is a field of a `user`.
    fn node(&mut self, node: &'a Node, user: &'a Path) -> TokenStream {
        match node {
            Node::Rust(expr) if self.is_built(node) => quote!(#expr),
            Node::Rust(expr) => {
                let name = self.prepare_at(expr.span(), self.expression(node, expr));
                quote!(#name)
            }
            Node::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.node(item, user)).collect();
                quote!([#(#items),*])
            }
            Node::Constant { value, ty } => {
                let ty = ty.as_ref().map_or_else(|| self.implied_type(value), |ty| quote!(#ty));
                self.constant(value, ty, user)
            }
            Node::Op { kind, fields, result } => {
                let (new, kind) = (self.build_op(kind, fields), resolve(kind, self.root));
                let value = hidden("result", self.build.len());
                let statement = match result {
                    Some(result) => quote!(let #value = #kind::#result(#new, __rewriter);),
                    None => {
                        self.assertions.push(has_one_result(kind));
                        self.results_of(&new, quote!(#value))
                    }
                };
                self.build.push(statement);
                quote!(#value)
            }
        }
    }

    /// The type of the first matched constant that `value` mentions, or else of the op's result.
    fn implied_type(&self, value: &Expr) -> TokenStream {
        let matched = |name: &Ident| self.bindings.constants.iter().find(|(it, _)| it == name);
        let op = self.op;
        match mentions(value).iter().find_map(matched) {
            Some((_, source)) => quote!(#source.ty(__ir)),
            None => quote!(__p::Op::results(*#op, __ir).first()?.ty(__ir)),
        }
    }

    fn constant(&mut self, value: &Expr, ty: TokenStream, maker: &'a Path) -> TokenStream {
        let name = self.prepare(quote_spanned!(at(value.span())=> __p::typed(__ir, #ty, #value)?));
        if self.rule.is_fold {
            return quote!(#name.0);
        }
        self.constants.push((name.clone(), maker));
        quote!(#name)
    }

    fn build_op(&mut self, kind: &'a Path, fields: &'a [(Ident, Node)]) -> Ident {
        let (span, kind) = (kind.span(), resolve(kind, self.root));
        let names = fields.iter().map(|(name, _)| name);
        let values: Vec<_> = fields.iter().map(|(_, value)| self.node(value, kind)).collect();
        let new = hidden("new", self.build.len());
        let rewriter = quote!(__rewriter);
        let fields = quote_spanned!(span=> __fields);
        // `insert` is only there to refuse a missing field. It would panic where this gives up.
        let op = quote_spanned! {span=> match #kind::build()#(.#names(#values))* {
            #fields if false => ::core::result::Result::Ok(#fields.insert(#rewriter)),
            #fields => #fields.0.create_as::<#kind>(#rewriter),
        }};
        let rule = self.rule.header.name.to_string();
        self.build.push(quote! {
            let #new = #op;
            let __p::Some(#new) = __p::built(__rewriter, #new, #rule) else { return false };
        });
        new
    }
}
