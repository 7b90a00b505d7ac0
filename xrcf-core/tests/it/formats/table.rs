//! Makes a table of the random op's fields. Its format goes in as text, as it does under `#[op]`, so
//! the steps that run are those that the core compiles for any op.

use xrcf_core::__private::*;
use xrcf_core::constraints::{BoolLike, I32, Index, Inputs, SameShape};
use xrcf_core::ir::OpState;
use xrcf_core::parse::OpParser;
use xrcf_core::print::OpPrinter;
use xrcf_format::op::{self as format, Program};

use super::dialect::{Boxed, Bracketed, EndOp, Maybe, Plus, R, Wrapper};
use super::model::{self, Model, Types, VARIABLES, sizes_name};

type T = Var<0>;

pub fn leak<I>(items: impl IntoIterator<Item = I>) -> &'static [I] {
    items.into_iter().collect::<Vec<_>>().leak()
}

/// The table of the op, unless the build would refuse its format.
pub fn compile(model: &Model, format: &str) -> Option<&'static OpInfo> {
    let program = format::compile(format, &model.shape()).ok()?;
    let schema = &*Box::leak(Box::new(schema(model, format, &program)));
    let can_infer = |&(side, field): &(Side, usize)| {
        let fields = if side == Side::Operands { schema.operands() } else { schema.results() };
        matches!(fields[field].rule, TypeRule::Each(_, Some(_)))
    };
    let set = |token: &Token| match token {
        Token::Literal(text) => literal_token(leak([&*text.clone().leak()])),
        other => tokens(schema, other),
    };
    let is_ambiguous = program.obligations.iter().any(|obligation| {
        obligation.if_optional.iter().all(|custom| program.customs[*custom].name == "Maybe")
            && obligation.others.iter().any(|other| set(&obligation.token).overlaps(&set(other)))
    });
    let is_accepted = program.inferred.iter().all(can_infer) && (model.is_greedy || !is_ambiguous);
    is_accepted.then(|| info(model, schema, program.is_partial, is_ambiguous))
}

fn rule(types: Types) -> TypeRule {
    fn each<C: TypeConstraint>(infer: Option<InferType>) -> TypeRule {
        TypeRule::Each(TypeCheck::of::<C>(), infer)
    }
    match types {
        Types::Any => each::<AnyType>(None),
        Types::I32 => each::<I32>(Some(I32::infer)),
        Types::Boxed => each::<Boxed>(None),
        Types::Bracketed => each::<Bracketed>(None),
        Types::Wrapper => each::<Wrapper>(None),
        Types::BoolLikeT => each::<BoolLike<T>>(Some(BoolLike::<T>::infer)),
        Types::SameShapeT => each::<SameShape<T>>(None),
        Types::T => TypeRule::Variable(0),
        Types::U => TypeRule::Variable(1),
        Types::Ts => TypeRule::ListVariable(2),
        Types::F => TypeRule::Variable(3),
        Types::InputsF => TypeRule::List(ListRule::of::<Inputs<Var<3>>>()),
    }
}

fn region(region: &model::Region) -> RegionField {
    let arguments = region.arguments.map(|list| match list {
        [] => ListRule::of::<()>(),
        [Types::T] => ListRule::of::<T>(),
        [Types::U] => ListRule::of::<Var<1>>(),
        [Types::Ts] => ListRule::of::<ListVar<2>>(),
        _ => ListRule::of::<(T, ListVar<2>)>(),
    });
    RegionField {
        name: region.name,
        is_variadic: region.arity != format::Arity::One,
        blocks: (region.min_blocks, usize::MAX),
        arguments,
        terminator: region.has_terminator.then_some(EndOp::info),
        yields: None,
    }
}

/// `custom<Plus>` or `custom<Maybe>`, for the attribute in one slot.
fn directive<const SLOT: usize>(name: &str) -> Custom {
    fn is_required(info: &OpInfo, slot: usize) -> bool {
        info.attrs()[slot].is_required()
    }
    let parse = |parser: &mut OpParser<'_>, _: &mut ParsedFields, state: &mut OpState| {
        if is_required(state.info, SLOT) {
            parser.expect(TokenKind::Plus)?;
        } else if !parser.eat_keyword("gamma") {
            return Ok(());
        }
        state.slots[SLOT] = Some(parser.typed_attribute(Type::I32)?);
        Ok(())
    };
    let print = |printer: &mut OpPrinter<'_>, op: Op| {
        let ir = printer.ir();
        if let Some(attr) = op.slot(ir, SLOT) {
            printer.text(if is_required(op.info(ir), SLOT) { "+ " } else { "gamma " });
            printer.attribute_without_type(attr);
        }
    };
    if name == "Plus" { custom::<Plus>(parse, print) } else { custom::<Maybe>(parse, print) }
}

fn info(
    model: &Model,
    schema: &'static OpSchema,
    is_partial: bool,
    is_ambiguous: bool,
) -> &'static OpInfo {
    let slots = model.attrs.iter().map(|attr| {
        let presence = match attr.presence {
            format::AttrKind::Required | format::AttrKind::Sizes => Presence::Required,
            format::AttrKind::Default if attr.is_option => {
                Presence::OptionalDefault(attr.kind.default)
            }
            format::AttrKind::Default => Presence::Default(attr.kind.default),
            _ => Presence::Optional,
        };
        (attr.kind.slot)(attr.name, presence)
    });
    let flag =
        |is_set, flag| if is_set { Extension::NONE.with_flags(flag) } else { Extension::NONE };
    let extensions = [
        Extension::new(schema),
        PARSE,
        PRINT,
        if is_partial { CAN_PRINT } else { Extension::NONE },
        check_reading(is_ambiguous),
        VERIFY_FIELDS_AND_REGIONS,
        flag(model.is_terminator, OpFlags::TERMINATOR),
        flag(model.needs_no_terminator, OpFlags::NO_TERMINATOR),
    ];
    Box::leak(Box::new(OpInfo::__new("r.op", R::info, "", leak(slots), None, leak(extensions))))
}

fn schema(model: &Model, format: &str, program: &Program) -> OpSchema {
    let slot = |name| model.slot(name).map(|slot| slot as u8);
    let field = |value: &model::Value| {
        let arity = match value.arity {
            format::Arity::One => Arity::One,
            format::Arity::Optional => Arity::Optional,
            format::Arity::Variadic => Arity::Variadic,
            format::Arity::Nested => Arity::Nested(slot(sizes_name(value.name)).unwrap()),
        };
        ValueField { name: value.name, arity, rule: rule(value.types) }
    };
    let side = |values: &[model::Value], sizes| {
        ValueFields::new(leak(values.iter().map(field)), slot(sizes))
    };
    let attr = |attr: &model::Attr| match attr.presence {
        format::AttrKind::Flag => flag_field(attr.name),
        format::AttrKind::Sizes => (attr.kind.field)(""),
        _ => (attr.kind.field)(attr.name),
    };
    let successor = |&(name, arity)| SuccessorField {
        name,
        is_variadic: arity != format::Arity::One,
        args: None,
    };
    let variable =
        |name| Variable { name, bounds: &[], default: (name == "U").then_some(Index::infer) };
    let customs = program.customs.iter().map(|custom| match custom.arguments[0] {
        format::Argument::Part(format::Part::Attr(0)) => directive::<0>(&custom.name),
        format::Argument::Part(format::Part::Attr(1)) => directive::<1>(&custom.name),
        _ => directive::<2>(&custom.name),
    });
    let (text, cell) = (format.to_owned().leak(), Box::leak(Box::default()));
    OpSchema {
        operands: side(&model.operands, "operandSegmentSizes"),
        results: side(&model.results, "resultSegmentSizes"),
        attrs: leak(model.attrs.iter().map(attr)),
        regions: leak(model.regions.iter().map(region)),
        successors: leak(model.successors.iter().map(successor)),
        variables: leak(VARIABLES.map(variable)),
        parents: &[],
        inference: None,
        format: Some(Format { text, customs: leak(customs), cell }),
        field_docs: &[],
        traits: &[],
    }
}
