//! Compiles the format of an op, and gives the sets of tokens that its program names.

use xrcf_format::op::{self, AttrKind, Field, Rule, Shape, Token};
use xrcf_format::program::{Argument, Part, Program, StepKind, Values};

use super::{Code, Compiled, Format, OpField, OpFormat, TypeSource};
use crate::constraints::Constraint;
use crate::context::{OpInfo, Presence, TokenKind, Tokens};
use crate::define::schema::{Arity, AttrField, OpSchema, Side, TypeRule, ValueField};

#[cold]
pub(super) fn compile(info: &OpInfo, schema: &'static OpSchema, format: &Format) -> OpFormat {
    let program = op::recompile(format.text, &shape(info, schema))
        .expect("xrcf bug: a format that the macro accepted does not compile");
    let other_slots =
        (0..info.attrs().len()).filter(|slot| !program.written_attrs.contains(slot)).collect();
    let compiled = Compiled::new(program, |token| tokens(schema, token));
    let lower = |step| lower(info, schema, format, compiled, step);
    let misfits = |step: &&_| super::print::may_misfit(compiled.program, step);
    OpFormat {
        schema,
        has_structure: schema.operands.has_sizes()
            || schema.operands.varying > 1
            || schema.regions.len() + schema.successors.len() > 0
            || compiled.program.infers_results,
        code: Code::new(compiled.steps(), compiled.first_sets, &lower),
        type_sources: type_sources(schema, compiled.program),
        may_misfit: compiled.steps().iter().filter(misfits).collect(),
        compiled,
        customs: format.customs,
        other_slots,
    }
}

fn lower(
    info: &OpInfo,
    schema: &'static OpSchema,
    format: &Format,
    compiled: Compiled,
    step: &'static StepKind,
) -> OpField {
    let is_fixed =
        |side, field| schema.values(side).fields[..=field].iter().all(|it| it.arity == Arity::One);
    match *step {
        StepKind::Part { part: Part::Operands(Some(field)), .. }
            if is_fixed(Side::Operands, field) =>
        {
            OpField::Operand(field)
        }
        StepKind::Part {
            part: Part::Types(Values { side, field: Some(field) }),
            qualified,
            ..
        } if is_fixed(side, field)
            && (qualified || schema.kind_of(&schema.values(side).fields[field]).is_none()) =>
        {
            OpField::Type(side, field)
        }
        StepKind::Part { part: Part::Successors(Some(field)), .. }
            if !schema.successors[field].is_variadic =>
        {
            OpField::Successor(field)
        }
        StepKind::Part { part: Part::Attr(slot), required, qualified: false }
            if required || info.attrs()[slot].is_required() =>
        {
            OpField::Attr(slot)
        }
        StepKind::AttrDict { keyword: false } => OpField::AttrDict,
        StepKind::Custom(index) => OpField::Custom(&format.customs[index]),
        StepKind::OiList(ref clauses) => {
            let lower = |step| lower(info, schema, format, compiled, step);
            let code = |steps| Code::new(steps, compiled.first_sets, &lower);
            OpField::Clauses(clauses.iter().map(|it| (it, code(&it.branch.steps))).collect())
        }
        _ => OpField::Other(step),
    }
}

/// Every part that some text in the format has.
fn written_parts(program: &Program) -> Vec<Part> {
    let mut parts = Vec::new();
    for step in &program.steps {
        match &step.kind {
            StepKind::Part { part, .. } => parts.push(*part),
            StepKind::FunctionalType(inputs, results) => {
                parts.extend([Part::Types(*inputs), Part::Types(*results)]);
            }
            StepKind::Group(it) => parts.extend(it.then.parts.iter().chain(&it.otherwise.parts)),
            StepKind::OiList(all) => parts.extend(all.iter().flat_map(|it| &it.branch.parts)),
            _ => {}
        }
    }
    for argument in program.customs.iter().flat_map(|custom| &custom.arguments) {
        if let Argument::Part(part) = argument {
            parts.push(*part);
        }
    }
    parts
}

/// A single value has the type that is written for it, or else for the first field of its variable.
fn type_sources(schema: &OpSchema, program: &Program) -> [Vec<TypeSource>; 2] {
    let (parts, sides) = (written_parts(program), [Side::Operands, Side::Results]);
    let is_written = |side, field| parts.contains(&Part::Types(Values { side, field }));
    let field_at = |(side, index): (Side, usize)| &schema.values(side).fields[index];
    let places = |side| (0..schema.values(side).fields.len()).map(move |index| (side, index));
    let source = |own: (Side, usize)| {
        if is_written(own.0, Some(own.1)) {
            return Some(own);
        }
        let TypeRule::Variable(variable) = field_at(own).rule else { return None };
        sides.into_iter().flat_map(places).find(|&other| {
            matches!(field_at(other).rule, TypeRule::Variable(it) if it == variable)
                && is_written(other.0, Some(other.1))
        })
    };
    // A list of all types is cut into fields only once its length is known.
    let is_plain = !sides.iter().any(|&side| is_written(side, None));
    let is_single = |place: &(Side, usize)| is_plain && field_at(*place).arity == Arity::One;
    // A written type binds a variable first.
    let has_types = parts.iter().any(|part| matches!(part, Part::Types(_)));
    let binder = |variable: u8| {
        let mut binds = schema.attrs.iter().map(|field| field.binds).enumerate();
        binds.find_map(|(slot, it)| {
            Some(TypeSource::Attr(slot, it.filter(|it| it.0 == variable)?.1))
        })
    };
    let source = |own: (Side, usize)| match (field_at(own), source(own).filter(is_single)) {
        (_, Some((side, field))) if is_single(&own) => TypeSource::Field(side, field),
        (&ValueField { rule: TypeRule::Variable(variable), .. }, _)
            if own.0 == Side::Results && is_single(&own) && !has_types =>
        {
            binder(variable).unwrap_or(TypeSource::Other)
        }
        (field, _) if !is_plain || field.is_list() => TypeSource::Other,
        (ValueField { rule: TypeRule::Each(check, _), .. }, _)
            if let (true, Constraint::Exactly(ty)) = (is_single(&own), check.constraint) =>
        {
            TypeSource::Exactly(ty)
        }
        _ if is_written(own.0, Some(own.1)) => TypeSource::List,
        _ => TypeSource::Other,
    };
    let results = places(Side::Results).filter(|_| !program.infers_results);
    [places(Side::Operands).map(source).collect(), results.map(source).collect()]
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
            attrs: Vec::new(),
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
        attrs: Vec::new(),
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
