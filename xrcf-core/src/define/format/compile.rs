//! Compiles the format of an op, and gives the sets of tokens that its program names.

use xrcf_format::op::{self, AttrKind, Field, Rule, Shape, Token};

use super::{Compiled, Format, OpFormat};
use crate::context::{OpInfo, Presence, TokenKind, Tokens};
use crate::define::schema::{Arity, AttrField, OpSchema, TypeRule, ValueField};

#[cold]
pub(super) fn compile(info: &OpInfo, schema: &OpSchema, format: &Format) -> OpFormat {
    let program = op::recompile(format.text, &shape(info, schema))
        .expect("xrcf bug: a format that the macro accepted does not compile");
    let written_attrs = program.written_attrs.iter().fold(0, |set, slot| set | 1 << slot);
    let compiled = Compiled::new(program, |token| tokens(schema, token));
    OpFormat {
        not_in_attr_dict: if compiled.program.has_prop_dict { u128::MAX } else { written_attrs },
        may_misfit: compiled.steps().iter().filter(|step| super::print::may_misfit(step)).collect(),
        compiled,
        customs: format.customs,
        written_attrs,
    }
}

/// All of the op that its steps depend on. What only finds mistakes is left as lenient as it can be.
fn shape(info: &OpInfo, schema: &OpSchema) -> Shape {
    let trailing = |name: &str, is_variadic| Field {
        name: name.to_owned(),
        arity: if is_variadic { op::Arity::Variadic } else { op::Arity::One },
    };
    let value = |field: &ValueField| {
        let arity = match field.arity {
            Arity::One => op::Arity::One,
            Arity::Optional => op::Arity::Optional,
            Arity::Variadic => op::Arity::Variadic,
            Arity::Nested(_) => op::Arity::Nested,
        };
        let rule = match field.rule {
            TypeRule::Variable(number) | TypeRule::ListVariable(number) => {
                Rule::Variable(number.into())
            }
            _ => Rule::Constraint(Vec::new()),
        };
        op::Value {
            field: Field { name: field.name.to_owned(), arity },
            rule,
            is_list: field.is_list(),
        }
    };
    let attr = |(field, slot): (&AttrField, &crate::context::AttrSlot)| op::Attr {
        name: field.name.to_owned(),
        text_name: slot.name().to_owned(),
        kind: match slot.presence() {
            _ if field.is_sizes() => AttrKind::Sizes,
            _ if field.is_flag() => AttrKind::Flag,
            Presence::Required => AttrKind::Required,
            Presence::Optional => AttrKind::Optional,
            Presence::Default(_) | Presence::OptionalDefault(_) => AttrKind::Default,
        },
        binds: field.bound_variable().map(usize::from),
    };
    let regions = schema.regions.iter().map(|field| op::Region {
        field: trailing(field.name, field.is_variadic),
        arguments: field.arguments.as_ref().map(|_| Vec::new()),
        loses_emptiness: field.terminator.is_some() && field.blocks.0 == 0,
    });
    let variables = schema.variables.iter();
    Shape {
        operands: schema.operands.fields.iter().map(value).collect(),
        results: schema.results.fields.iter().map(value).collect(),
        attrs: schema.attrs.iter().zip(info.attrs()).map(attr).collect(),
        regions: regions.collect(),
        successors: schema.successors.iter().map(|it| trailing(it.name, it.is_variadic)).collect(),
        variables: variables
            .map(|it| op::Variable { name: String::new(), has_default: it.default.is_some() })
            .collect(),
        equal_variadics: true,
        infers_results: schema.inference.is_some(),
        ..Shape::default()
    }
}

/// The set of the one keyword or punctuation in `literal`.
pub const fn literal_token(literal: &'static [&'static str]) -> Tokens {
    match TokenKind::of_punctuation(literal[0]) {
        Some(kind) => Tokens::kind(kind),
        None => Tokens::words(literal),
    }
}

/// The set that `token` names in the format of an op. A literal has [`literal_token`] for that.
pub const fn tokens(schema: &OpSchema, token: &Token) -> Tokens {
    let continues = matches!(
        token,
        Token::AttrContinues(_) | Token::StrippedContinues(..) | Token::CustomContinues(_)
    );
    let pair = match *token {
        Token::Value => return Tokens::kind(TokenKind::Value),
        Token::Block => return Tokens::kind(TokenKind::Block),
        Token::String => return Tokens::kind(TokenKind::String),
        Token::Type => return Tokens::TYPE,
        Token::Any => return Tokens::ANY,
        Token::AttrFirst(slot) => return schema.attrs[slot].kind.first,
        Token::AttrContinues(slot) => return schema.attrs[slot].kind.continues,
        Token::StrippedFirst(side, field) | Token::StrippedContinues(side, field) => {
            match schema.kind_of(&schema.values(side).fields[field]) {
                Some(check) => check.stripped,
                None => return Tokens::NONE,
            }
        }
        Token::CustomFirst(index) | Token::CustomContinues(index) => {
            &schema.format.as_ref().expect("xrcf bug: a directive without a format").customs[index]
                .tokens
        }
        Token::Literal(_) | Token::End => panic!("xrcf bug: this token is not in an op's table"),
    };
    if continues { pair[1] } else { pair[0] }
}

/// Whether `set` has a token of one of the `others`, or one of the `literals`.
pub const fn overlaps(
    schema: &OpSchema,
    set: Tokens,
    mut others: &[Token],
    mut literals: &'static [&'static str],
) -> bool {
    // The compiler runs this slowly, and most sets are empty.
    if set.is_empty() {
        return false;
    }
    while let [other, rest @ ..] = others {
        if set.overlaps(&tokens(schema, other)) {
            return true;
        }
        others = rest;
    }
    while let Some((literal, rest)) = literals.split_at_checked(1) {
        if set.overlaps(&literal_token(literal)) {
            return true;
        }
        literals = rest;
    }
    false
}
