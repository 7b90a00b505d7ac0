//! Makes at run time the table that `#[op]` would emit, and checks what its assertions would.

use xrcf_core::__private::*;
use xrcf_core::constraints::{BoolLike, I32, Index, Inputs, SameShape};
use xrcf_core::ir::OpState;
use xrcf_core::parse::OpParser;
use xrcf_core::print::OpPrinter;
use xrcf_format::op::{self as format, Program, StepKind, Token};

use super::dialect::{Boxed, Bracketed, EndOp, MAYBE, P, PLUS, Wrapper};
use super::model::{self, Model, Types, VARIABLES, sizes_name};

type T = Var<0>;

fn leak<I>(items: impl IntoIterator<Item = I>) -> &'static [I] {
    items.into_iter().collect::<Vec<_>>().leak()
}

/// The table of the op, unless the build would refuse its format.
pub fn compile(model: &Model, format: &str) -> Option<&'static OpInfo> {
    let program = format::compile(format, &model.shape()).ok()?;
    let emitter = Emitter { model, program: &program };
    let can_infer = |&(side, field): &(format::Side, usize)| {
        matches!(rule(emitter.value(side, field).types).0, TypeRule::Each(_, Some(_)))
    };
    let is_broken = |obligation: &format::Obligation| {
        obligation.if_optional.iter().all(|custom| program.customs[*custom].name == "Maybe")
            && obligation
                .others
                .iter()
                .any(|other| emitter.tokens(&obligation.token).overlaps(&emitter.tokens(other)))
    };
    let is_accepted =
        program.inferred.iter().all(can_infer) && !program.obligations.iter().any(is_broken);
    is_accepted.then(|| emitter.info())
}

/// The rule, and the tokens of a type without its prefix.
fn rule(types: Types) -> (TypeRule, [Tokens; 2]) {
    fn each<C: TypeConstraint>(infer: Option<InferType>) -> (TypeRule, [Tokens; 2]) {
        (TypeRule::Each(TypeCheck::of::<C>(), infer), C::STRIPPED)
    }
    let rule = match types {
        Types::Any => return each::<AnyType>(None),
        Types::I32 => return each::<I32>(Some(I32::infer)),
        Types::Boxed => return each::<Boxed>(None),
        Types::Bracketed => return each::<Bracketed>(None),
        Types::Wrapper => return each::<Wrapper>(None),
        Types::BoolLikeT => return each::<BoolLike<T>>(Some(BoolLike::<T>::infer)),
        Types::SameShapeT => return each::<SameShape<T>>(None),
        Types::T => TypeRule::Variable(0),
        Types::U => TypeRule::Variable(1),
        Types::Ts => TypeRule::ListVariable(2),
        Types::F => TypeRule::Variable(3),
        Types::InputsF => TypeRule::List(ListRule::of::<Inputs<Var<3>>>()),
    };
    (rule, [Tokens::NONE; 2])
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

fn small(field: Option<usize>) -> Option<u8> {
    field.map(|field| field as u8)
}

fn values(values: format::Values) -> Values {
    let side = if values.side == format::Side::Operands { Side::Operands } else { Side::Results };
    Values { side, field: small(values.field) }
}

fn part(part: &format::Part) -> Part {
    match *part {
        format::Part::Operands(field) => Part::Operands(small(field)),
        format::Part::Types(which) => Part::Types(values(which)),
        format::Part::Attr(slot) => Part::Attr(slot as u8),
        format::Part::Regions(field) => Part::Regions(small(field)),
        format::Part::Successors(field) => Part::Successors(small(field)),
        format::Part::Arguments(region) => Part::Arguments(region as u8),
    }
}

/// `custom<Plus>` or `custom<Maybe>`, for the attribute in one slot.
fn custom<const SLOT: usize>() -> Step {
    fn is_required(info: &OpInfo, slot: usize) -> bool {
        info.attrs()[slot].is_required()
    }
    let parse = |parser: &mut OpParser<'_>, _: &mut Pieces, state: &mut OpState| {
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
    Step::Custom { parse, print }
}

struct Emitter<'a> {
    model: &'a Model,
    program: &'a Program,
}

impl Emitter<'_> {
    fn value(&self, side: format::Side, field: usize) -> &model::Value {
        &(if side == format::Side::Operands { &self.model.operands } else { &self.model.results })
            [field]
    }

    fn info(&self) -> &'static OpInfo {
        let model = self.model;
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
        let flag = |is_set, flag| if is_set { Facet::NONE.with_flags(flag) } else { Facet::NONE };
        let facets = [
            Facet::new(Box::leak(Box::new(self.schema()))),
            PARSE,
            PRINT,
            if self.program.is_partial { CAN_PRINT } else { Facet::NONE },
            VERIFY_FIELDS_AND_REGIONS,
            flag(model.is_terminator, OpFlags::TERMINATOR),
            flag(model.needs_no_terminator, OpFlags::NO_TERMINATOR),
        ];
        Box::leak(Box::new(OpInfo::__new("p.op", P::info, "", leak(slots), None, leak(facets))))
    }

    fn schema(&self) -> OpSchema {
        let (model, program) = (self.model, self.program);
        let field = |value: &model::Value| {
            let arity = match value.arity {
                format::Arity::One => Arity::One,
                format::Arity::Optional => Arity::Optional,
                format::Arity::Variadic => Arity::Variadic,
                format::Arity::Nested => {
                    Arity::Nested(model.slot(sizes_name(value.name)).unwrap() as u8)
                }
            };
            ValueField { name: value.name, arity, rule: rule(value.types).0 }
        };
        let side = |values: &[model::Value], sizes| {
            ValueFields::new(leak(values.iter().map(field)), small(model.slot(sizes)))
        };
        let successor = |&(name, arity)| SuccessorField {
            name,
            is_variadic: arity != format::Arity::One,
            args: None,
        };
        let variable =
            |name| Variable { name, bounds: &[], default: (name == "U").then_some(Index::infer) };
        let set = |members: &[usize]| members.iter().fold(0, |set, member| set | 1 << member);
        OpSchema {
            operands: side(&model.operands, "operandSegmentSizes"),
            results: side(&model.results, "resultSegmentSizes"),
            attrs: leak(model.attrs.iter().map(|attr| (attr.kind.field)(attr.name))),
            regions: leak(model.regions.iter().map(region)),
            successors: leak(model.successors.iter().map(successor)),
            variables: leak(VARIABLES.map(variable)),
            parents: &[],
            format: Some(Format {
                text: "",
                steps: self.steps(&program.steps),
                written_attrs: set(&program.written_attrs),
                named_regions: set(&program.named_regions),
                has_prop_dict: program
                    .steps
                    .iter()
                    .any(|step| matches!(step.kind, StepKind::PropDict)),
            }),
            field_docs: &[],
            traits: &[],
        }
    }

    fn steps(&self, steps: &[format::Step]) -> &'static [Step] {
        leak(steps.iter().map(|step| match &step.kind {
            StepKind::Space => Step::Space,
            StepKind::Gap => Step::Gap,
            StepKind::Newline => Step::Newline,
            StepKind::Literal(text) => {
                Step::Literal { text: interned(text)[0], spaced: interned(text)[0] }
            }
            &StepKind::Part { part: which, required, qualified } => {
                Step::Part { part: part(&which), required, qualified }
            }
            &StepKind::Flag(slot) => Step::Flag(slot as u8),
            &StepKind::FunctionalType(inputs, results) => {
                Step::FunctionalType(values(inputs), values(results))
            }
            &StepKind::AttrDict { keyword } => Step::AttrDict { keyword },
            StepKind::PropDict => Step::PropDict,
            &StepKind::Argument(region) => Step::Argument(region as u8),
            &StepKind::Bind { region, operands, required } => {
                Step::Bind { region: region as u8, operands: operands as u8, required }
            }
            &StepKind::Custom(index) => match self.program.customs[index].arguments[0] {
                format::Argument::Part(format::Part::Attr(0)) => custom::<0>(),
                format::Argument::Part(format::Part::Attr(1)) => custom::<1>(),
                _ => custom::<2>(),
            },
            StepKind::Group(group) => Step::Group(Box::leak(Box::new(Group {
                anchor: leak(group.anchor.iter().map(part)),
                inverted: group.inverted,
                first: Tokens::any_of(leak(group.first.iter().map(|token| self.tokens(token)))),
                then: self.branch(&group.then),
                otherwise: self.branch(&group.otherwise),
            }))),
            StepKind::OiList(clauses) => {
                Step::OiList(
                    leak(
                        clauses.iter().map(|clause| {
                            (interned(&clause.keyword)[0], self.branch(&clause.branch))
                        }),
                    ),
                )
            }
        }))
    }

    fn branch(&self, branch: &format::Branch) -> Branch {
        Branch { steps: self.steps(&branch.steps), parts: leak(branch.parts.iter().map(part)) }
    }

    fn tokens(&self, token: &Token) -> Tokens {
        match *token {
            Token::Literal(ref text) => literal_token(interned(text)),
            Token::Value => Tokens::kind(TokenKind::Value),
            Token::Block => Tokens::kind(TokenKind::Block),
            Token::String => Tokens::kind(TokenKind::String),
            Token::Type => Tokens::TYPE,
            Token::Any => Tokens::ANY,
            Token::AttrFirst(slot) => self.model.attrs[slot].kind.tokens[0],
            Token::AttrContinues(slot) => self.model.attrs[slot].kind.tokens[1],
            Token::StrippedFirst(side, field) => rule(self.value(side, field).types).1[0],
            Token::StrippedContinues(side, field) => rule(self.value(side, field).types).1[1],
            Token::CustomFirst(index) if self.program.customs[index].name == "Plus" => PLUS,
            Token::CustomFirst(_) => MAYBE,
            Token::CustomContinues(_) => Tokens::NONE,
        }
    }
}

/// `[text]`, leaked only once however many formats have it.
fn interned(text: &str) -> &'static [&'static str] {
    static KNOWN: std::sync::Mutex<Vec<&[&str]>> = std::sync::Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap();
    let found = known.iter().copied().find(|known| known[0] == text);
    found.unwrap_or_else(|| *known.push_mut(leak([&*text.to_owned().leak()])))
}
