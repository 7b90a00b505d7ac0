//! Emits a compiled format, and the assertions that finish checking it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use xrcf_format::op::{Branch, Part, Program, Rule, Side, Step, StepKind, Token, Values};
use xrcf_format::syntax::is_keyword;

use super::directives;
use super::model::Op;
use super::schema::{optional, small};

pub(super) fn format(op: &Op) -> Option<TokenStream> {
    let (program, text) = (op.program.as_ref()?, op.options.format.as_ref()?);
    let steps = Emitter { op, program }.steps(&program.steps);
    let set = |members: &[usize]| members.iter().fold(0u128, |set, member| set | 1 << member);
    let (written, named) = (set(&program.written_attrs), set(&program.named_regions));
    let has_prop_dict = program.steps.iter().any(|step| matches!(step.kind, StepKind::PropDict));
    Some(quote! {
        __p::Format {
            text: #text,
            steps: #steps,
            written_attrs: #written,
            named_regions: #named,
            has_prop_dict: #has_prop_dict,
        }
    })
}

pub(super) fn obligations(op: &Op) -> TokenStream {
    let (Some(program), Some(format)) = (&op.program, &op.options.format) else {
        return TokenStream::new();
    };
    let emitter = Emitter { op, program };
    let assertions = program.obligations.iter().map(|obligation| {
        let left = emitter.token(&obligation.token);
        let others = emitter.token_sets(&obligation.others);
        let optional = obligation.if_optional.iter().map(|custom| emitter.directive(*custom));
        let message = obligation.error.render(&format.value());
        quote_spanned! {format.span()=>
            if #(#optional::OPTIONAL &&)* #left.overlaps_any(&[#(#others),*]) {
                ::core::panic!("{}", #message)
            }
        }
    });
    quote!(const _: () = { #(#assertions)* };)
}

pub(super) fn side(side: Side) -> TokenStream {
    match side {
        Side::Operands => quote!(__p::Side::Operands),
        Side::Results => quote!(__p::Side::Results),
    }
}

pub(super) fn field(field: Option<usize>) -> TokenStream {
    optional(field.map(small))
}

pub(super) fn values(values: Values) -> TokenStream {
    let (side, field) = (side(values.side), field(values.field));
    quote!(__p::Values { side: #side, field: #field })
}

fn part(part: &Part) -> TokenStream {
    let (variant, argument) = match *part {
        Part::Operands(which) => (quote!(Operands), field(which)),
        Part::Types(which) => (quote!(Types), values(which)),
        Part::Attr(slot) => (quote!(Attr), quote::ToTokens::into_token_stream(small(slot))),
        Part::Regions(which) => (quote!(Regions), field(which)),
        Part::Successors(which) => (quote!(Successors), field(which)),
        Part::Arguments(region) => {
            (quote!(Arguments), quote::ToTokens::into_token_stream(small(region)))
        }
    };
    quote!(__p::Part::#variant(#argument))
}

struct Emitter<'a> {
    op: &'a Op,
    program: &'a Program,
}

impl Emitter<'_> {
    fn steps(&self, steps: &[Step]) -> TokenStream {
        let mut emitted = Vec::new();
        let mut space = false;
        for step in steps {
            // Most spaces come before a literal, and are printed with it.
            if let StepKind::Literal(text) = &step.kind {
                let spaced = if space { format!(" {text}") } else { text.clone() };
                emitted.push(quote!(Literal { text: #text, spaced: #spaced }));
            } else {
                emitted.extend(space.then(|| quote!(Space)));
                emitted.extend(self.step(&step.kind));
            }
            space = matches!(step.kind, StepKind::Space);
        }
        emitted.extend(space.then(|| quote!(Space)));
        quote!(&[#(__p::Step::#emitted),*])
    }

    fn step(&self, kind: &StepKind) -> Option<TokenStream> {
        Some(match kind {
            StepKind::Space | StepKind::Literal(_) => return None,
            StepKind::Gap => quote!(Gap),
            StepKind::Newline => quote!(Newline),
            StepKind::Part { part: which, required, qualified } => {
                let part = part(which);
                quote!(Part { part: #part, required: #required, qualified: #qualified })
            }
            StepKind::Flag(slot) => {
                let slot = small(*slot);
                quote!(Flag(#slot))
            }
            StepKind::FunctionalType(inputs, results) => {
                let (inputs, results) = (values(*inputs), values(*results));
                quote!(FunctionalType(#inputs, #results))
            }
            StepKind::AttrDict { keyword } => quote!(AttrDict { keyword: #keyword }),
            StepKind::PropDict => quote!(PropDict),
            StepKind::Argument(region) => {
                let region = small(*region);
                quote!(Argument(#region))
            }
            StepKind::Bind { region, operands, required } => {
                let (region, operands) = (small(*region), small(*operands));
                quote!(Bind { region: #region, operands: #operands, required: #required })
            }
            StepKind::Custom(index) => directives::step(self.op, &self.program.customs[*index]),
            StepKind::Group(group) => {
                let (anchor, inverted) = (group.anchor.iter().map(part), group.inverted);
                let first = group.first.iter().map(|token| self.token(token));
                let (then, otherwise) = (self.branch(&group.then), self.branch(&group.otherwise));
                quote!(Group(&__p::Group {
                    anchor: &[#(#anchor),*],
                    inverted: #inverted,
                    first: __p::Tokens::any_of(&[#(#first),*]),
                    then: #then,
                    otherwise: #otherwise,
                }))
            }
            StepKind::OiList(clauses) => {
                let keywords = clauses.iter().map(|clause| &clause.keyword);
                let branches = clauses.iter().map(|clause| self.branch(&clause.branch));
                quote!(OiList(&[#((#keywords, #branches)),*]))
            }
        })
    }

    fn branch(&self, branch: &Branch) -> TokenStream {
        let (steps, parts) = (self.steps(&branch.steps), branch.parts.iter().map(part));
        quote!(__p::Branch { steps: #steps, parts: &[#(#parts),*] })
    }

    fn directive(&self, index: usize) -> TokenStream {
        let directive = directives::rust_type(self.op, &self.program.customs[index]);
        quote!(<#directive as __p::Directive>)
    }

    /// The sets for `tokens`, with all keywords in one, since each set costs time in every build.
    fn token_sets(&self, tokens: &[Token]) -> Vec<TokenStream> {
        let (mut words, mut sets) = (Vec::new(), Vec::new());
        for token in tokens {
            match token {
                Token::Literal(text) if is_keyword(text) => words.push(text),
                _ => sets.push(self.token(token)),
            }
        }
        sets.extend((!words.is_empty()).then(|| quote!(__p::Tokens::words(&[#(#words),*]))));
        sets
    }

    fn token(&self, token: &Token) -> TokenStream {
        let attr = |slot: usize| {
            let kind = &self.op.attrs[slot].kind;
            quote!(<#kind as __p::AttrKind>)
        };
        // A type variable is of the kind that one of its bounds is.
        let stripped = |side: &Side, field: &usize, index: usize| {
            let value = &self.op.values(*side)[*field];
            let constraints = match value.rule {
                Rule::Variable(variable) => self.op.variables[variable].bounds.iter().collect(),
                Rule::Constraint(_) => vec![&value.constraint],
            };
            let sets =
                constraints.iter().map(|it| quote!(<#it as __p::TypeConstraint>::STRIPPED[#index]));
            (quote!(__p::Tokens), quote!(any_of(&[#(#sets),*])))
        };
        let (owner, member) = match token {
            Token::Literal(text) => (quote!(__p), quote!(literal_token(&[#text]))),
            Token::Value => (quote!(__p::Tokens), quote!(kind(__p::TokenKind::Value))),
            Token::Block => (quote!(__p::Tokens), quote!(kind(__p::TokenKind::Block))),
            Token::String => (quote!(__p::Tokens), quote!(kind(__p::TokenKind::String))),
            Token::Type => (quote!(__p::Tokens), quote!(TYPE)),
            Token::Any => (quote!(__p::Tokens), quote!(ANY)),
            Token::AttrFirst(slot) => (attr(*slot), quote!(FIRST)),
            Token::AttrContinues(slot) => (attr(*slot), quote!(CONTINUES)),
            Token::StrippedFirst(side, field) => stripped(side, field, 0),
            Token::StrippedContinues(side, field) => stripped(side, field, 1),
            Token::CustomFirst(index) => (self.directive(*index), quote!(FIRST)),
            Token::CustomContinues(index) => (self.directive(*index), quote!(CONTINUES)),
        };
        quote!(#owner::#member)
    }
}
