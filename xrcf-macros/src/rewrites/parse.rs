//! Reads the rules, each by itself, so that one mistake does not hide the next.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, Error, Expr, Ident, Lit, Path, Result, Token, braced, bracketed, parenthesized,
    parse_quote, token,
};

use super::syntax::{Header, Let, Node, OpPattern, Pattern, Results, Rule, Rules};
use crate::errors::Errors;

pub(super) fn rules(input: TokenStream, errors: &mut Errors) -> Rules {
    let tokens: Vec<TokenTree> = input.into_iter().collect();
    let is_end = |token: &TokenTree| matches!(token, TokenTree::Punct(it) if it.as_char() == ';');
    let mut rules = Rules::default();
    for item in tokens.split_inclusive(is_end) {
        let parser = |input: ParseStream| self::item(input, &mut rules);
        errors.check(parser.parse2(item.iter().cloned().collect()));
    }
    rules
}

fn item(input: ParseStream, rules: &mut Rules) -> Result<()> {
    let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
    if input.parse::<Option<Token![fn]>>()?.is_some() {
        let name: Ident = input.parse()?;
        if rules.collector.is_some() {
            return Err(Error::new(
                name.span(),
                "these rules already have a function that adds them",
            ));
        }
        rules.collector = Some(Header { attributes, visibility, name });
    } else {
        let first: Ident = input.parse()?;
        let is_fold = first == "fold" && input.peek(Ident);
        let name = if is_fold { input.parse()? } else { first };
        if !input.peek(Token![:]) || input.peek(Token![::]) {
            let message = "a rule starts with its name: `name: SomeOp { .. } => replacement;`";
            return Err(Error::new(name.span(), message));
        }
        input.parse::<Token![:]>()?;
        rules.rules.push(rule(input, Header { attributes, visibility, name }, is_fold)?);
    }
    input.parse::<Token![;]>().map(drop)
}

fn rule(input: ParseStream, header: Header, is_fold: bool) -> Result<Rule> {
    let mut handle = None;
    if input.peek2(Token![@]) {
        handle = Some(input.parse()?);
        input.parse::<Token![@]>()?;
    }
    let Some(root) = op_pattern(input)? else {
        return Err(input.error("a rule matches an op, written as `SomeOp { field: pattern }`"));
    };
    let guard = match input.parse::<Option<Token![if]>>()? {
        Some(keyword) => Some((keyword, Expr::parse_without_eager_brace(input)?)),
        None => None,
    };
    let arrow = input.parse::<Token![=>]>()?.spans[0];
    let mut lets = Vec::new();
    let results = if input.peek(token::Brace) {
        let block;
        braced!(block in input);
        while block.peek(Token![let]) {
            lets.push(binding(&block)?);
        }
        results(&block)?
    } else {
        results(input)?
    };
    Ok(Rule { header, is_fold, handle, root, guard, arrow, lets, results })
}

/// The items up to the end of `input`, with commas between them.
fn separated<T>(input: ParseStream, item: impl Fn(ParseStream) -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(item(input)?);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(items)
}

/// `A | B`, if braces follow.
fn kinds(input: ParseStream) -> Option<Vec<Path>> {
    let ahead = input.fork();
    let mut kinds = vec![Path::parse_mod_style(&ahead).ok()?];
    while ahead.parse::<Token![|]>().is_ok() {
        kinds.push(Path::parse_mod_style(&ahead).ok()?);
    }
    ahead.peek(token::Brace).then(|| input.advance_to(&ahead))?;
    Some(kinds)
}

/// `{ name: value, name }`, which may end in `..`.
fn fields<T>(
    input: ParseStream,
    value: fn(ParseStream) -> Result<T>,
    shorthand: fn(Ident) -> T,
) -> Result<Vec<(Ident, T)>> {
    let inside;
    braced!(inside in input);
    let fields = separated(&inside, |input| {
        if input.parse::<Option<Token![..]>>()?.is_some() {
            return Ok(None);
        }
        let name: Ident = input.parse()?;
        let has_value = input.parse::<Option<Token![:]>>()?.is_some();
        Ok(Some((name.clone(), if has_value { value(input)? } else { shorthand(name) })))
    })?;
    Ok(fields.into_iter().flatten().collect())
}

/// The `.high` that picks one of several results.
fn result_name(input: ParseStream) -> Result<Option<Ident>> {
    let name: Option<Ident> =
        input.parse::<Option<Token![.]>>()?.map(|_| input.parse()).transpose()?;
    match name {
        Some(name) if input.peek(token::Paren) => {
            let message = "in a rule, `Name { .. }` is an op; put a struct in parentheses to call a method on it";
            Err(Error::new(name.span(), message))
        }
        name => Ok(name),
    }
}

fn op_pattern(input: ParseStream) -> Result<Option<OpPattern>> {
    let Some(kinds) = kinds(input) else { return Ok(None) };
    let fields = fields(input, pattern, variable)?;
    Ok(Some(OpPattern { kinds, fields, result: result_name(input)? }))
}

fn variable(name: Ident) -> Pattern {
    Pattern::Bind(name, Box::new(Pattern::Any))
}

fn pattern(input: ParseStream) -> Result<Pattern> {
    if let Some(op) = op_pattern(input)? {
        return Ok(Pattern::Op(op));
    }
    let first = input.fork().parse::<Ident>().map(|name| name.to_string()).unwrap_or_default();
    let is_variable = first.starts_with(|c: char| !c.is_uppercase()) && !input.peek2(Token![::]);
    let inside;
    Ok(if input.parse::<Option<Token![_]>>()?.is_some() {
        Pattern::Any
    } else if input.parse::<Option<Token![const]>>()?.is_some() {
        constant_pattern(input)?
    } else if input.parse::<Option<Token![type]>>()?.is_some() {
        Pattern::Type(Box::new(pattern(input)?))
    } else if first == "original" && input.peek2(Token![type]) {
        let (keyword, _): (_, Token![type]) = (input.parse()?, input.parse()?);
        Pattern::OriginalType(keyword, Box::new(pattern(input)?))
    } else if input.peek(token::Bracket) {
        bracketed!(inside in input);
        Pattern::List(separated(&inside, pattern)?)
    } else if first == "Some" {
        input.parse::<Ident>()?;
        parenthesized!(inside in input);
        Pattern::Some(Box::new(pattern(&inside)?))
    } else if is_variable {
        let name = input.parse()?;
        match input.parse::<Option<Token![@]>>()? {
            Some(_) => Pattern::Bind(name, Box::new(pattern(input)?)),
            None => variable(name),
        }
    } else {
        Pattern::Rust(Box::new(syn::Pat::parse_multi(input)?))
    })
}

fn constant_pattern(input: ParseStream) -> Result<Pattern> {
    if input.peek(Lit) || input.peek(Token![-]) {
        let minus: Option<Token![-]> = input.parse()?;
        let literal: Lit = input.parse()?;
        let ty = match literal {
            Lit::Int(_) => quote!(i64),
            Lit::Float(_) => quote!(f64),
            Lit::Bool(_) => quote!(bool),
            _ => return Err(Error::new(literal.span(), "expected a number, `true` or `false`")),
        };
        return Ok(Pattern::Literal(quote!(::core::convert::identity::<#ty>(#minus #literal))));
    }
    let name = match input.parse::<Option<Token![_]>>()? {
        Some(_) => Pattern::Any,
        None if input.peek(Ident) => variable(input.parse()?),
        None => return Err(input.error("expected a number, `true`, `false` or `name: Type`")),
    };
    let ty = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
    Ok(Pattern::Constant(Box::new(name), ty))
}

fn binding(input: ParseStream) -> Result<Let> {
    input.parse::<Token![let]>()?;
    let names = if input.peek(token::Paren) {
        let inside;
        parenthesized!(inside in input);
        separated(&inside, |input| input.parse())?
    } else {
        vec![input.parse()?]
    };
    input.parse::<Token![=]>()?;
    let value = node(input)?;
    input.parse::<Token![;]>()?;
    Ok(Let { names, value })
}

fn results(input: ParseStream) -> Result<Results> {
    let ahead = input.fork();
    let is_tuple = ahead.peek(token::Paren)
        && ahead.parse::<TokenTree>().is_ok()
        && (ahead.is_empty() || ahead.peek(Token![;]));
    if !is_tuple {
        return node(input).map(Results::Whole);
    }
    let inside;
    let span = parenthesized!(inside in input).span.join();
    let entry = |input: ParseStream| match input.parse::<Option<Token![_]>>()? {
        Some(_) => Ok(None),
        None => node(input).map(Some),
    };
    Ok(Results::Each(span, separated(&inside, entry)?))
}

fn node(input: ParseStream) -> Result<Node> {
    if let Some(mut kinds) = kinds(input) {
        if let Some(second) = kinds.get(1) {
            let message = "a replacement is one kind of op; `Self` is the kind that matched";
            return Err(Error::new_spanned(second, message));
        }
        let fields = fields(input, node, |name| Node::Rust(parse_quote!(#name)))?;
        Ok(Node::Op { kind: kinds.remove(0), fields, result: result_name(input)? })
    } else if input.parse::<Option<Token![const]>>()?.is_some() {
        let value = input.parse()?;
        let ty = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Node::Constant { value, ty })
    } else if input.peek(token::Bracket) {
        let inside;
        bracketed!(inside in input);
        Ok(Node::List(separated(&inside, node)?))
    } else {
        input.parse().map(Node::Rust)
    }
}
