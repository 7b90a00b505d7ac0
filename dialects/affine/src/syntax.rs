//! The directives, and the kinds of attribute that only this dialect has.

use xrcf_core::affine::{AffineExpr, AffineMap, IntegerSet};
use xrcf_core::attrs::{AffineMapAttr, DenseElementsAttr};
use xrcf_core::define::AttrKind;
use xrcf_core::parse::{AffineOperands, Argument};
use xrcf_core::prelude::*;
use xrcf_core::types::TensorType;
use xrcf_memref::AtomicRMWKind;
use xrcf_scf::Counters;

/// A map or a set.
pub(crate) trait HasInputs {
    /// The numbers of dimensions and of symbols.
    fn inputs(&self) -> (usize, usize);
}

impl HasInputs for AffineMap {
    fn inputs(&self) -> (usize, usize) {
        (self.dim_count() as usize, self.symbol_count() as usize)
    }
}

impl HasInputs for IntegerSet {
    fn inputs(&self) -> (usize, usize) {
        (self.dim_count() as usize, self.symbol_count() as usize)
    }
}

/// The operands of a map or a set: `(%i, %j)[%n]`. Unless it is `STRICT`, as in MLIR, they may be
/// split between the two lists in any way.
pub(crate) struct Inputs<const STRICT: bool>;

impl<const STRICT: bool> Directive for Inputs<STRICT> {
    const FIRST: Tokens = Tokens::kind(TokenKind::LParen);
    const CONTINUES: Tokens = Tokens::kind(TokenKind::LSquare);
}

impl<const STRICT: bool> Inputs<STRICT> {
    pub(crate) fn parse(parser: &mut OpParser<'_>, map: &impl HasInputs) -> Result<Vec<ValueUse>> {
        let mut operands = Vec::new();
        let mut list = |parser: &mut OpParser<'_>, open, close| {
            let before = operands.len();
            parser.list(open, close, |parser| parser.operand().map(|it| operands.push(it)))?;
            Result::<usize>::Ok(operands.len() - before)
        };
        let dims = list(parser, TokenKind::LParen, TokenKind::RParen)?;
        let has_symbols = parser.peek() == TokenKind::LSquare;
        let symbols =
            if has_symbols { list(parser, TokenKind::LSquare, TokenKind::RSquare)? } else { 0 };
        let wanted = map.inputs();
        if STRICT && (dims, symbols) != wanted {
            let message = format!(
                "has {dims} dimensions and {symbols} symbols, but needs {} and {}",
                wanted.0, wanted.1
            );
            return Err(parser.op_error(parser.name_span(), message));
        }
        Ok(operands)
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, operands: &[Value], map: &impl HasInputs) {
        let (dims, symbols) = operands.split_at(map.inputs().0);
        printer.text("(");
        printer.values(dims);
        printer.text(if symbols.is_empty() { ")" } else { ")[" });
        printer.values(symbols);
        printer.text(if symbols.is_empty() { "" } else { "]" });
    }
}

/// A map, and the operands that it is applied to.
type ParsedMap = (AffineMap, Vec<ValueUse>);

/// A bound of `affine.for`: `4`, `%n`, or a map with its operands, after `max` or `min` if it has
/// several results.
pub(crate) struct LoopBound<const IS_LOWER: bool>;

impl<const IS_LOWER: bool> Directive for LoopBound<IS_LOWER> {
    const FIRST: Tokens = Tokens::words(&["max", "min", "affine_map"])
        .with(TokenKind::Hash)
        .with(TokenKind::Value)
        .with(TokenKind::Integer)
        .with(TokenKind::Minus);
    const CONTINUES: Tokens = Tokens::kind(TokenKind::LSquare);
}

impl<const IS_LOWER: bool> LoopBound<IS_LOWER> {
    const KEYWORD: &'static str = if IS_LOWER { "max" } else { "min" };

    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<(AffineMap, Vec<ValueUse>)> {
        let (cx, has_keyword, start) =
            (parser.cx(), parser.eat_keyword(Self::KEYWORD), parser.span());
        if parser.peek() == TokenKind::Value {
            return Ok((AffineMap::from_exprs([AffineExpr::symbol(0)]), vec![parser.operand()?]));
        }
        let bound = parser.typed_attribute(Type::INDEX)?;
        match (bound.as_i64(cx), bound.get::<AffineMapAttr>(cx).map(|map| &map.value)) {
            (Some(number), _) => Ok((AffineMap::constants([number]), Vec::new())),
            (_, Some(map)) if has_keyword || map.results().len() <= 1 => {
                Ok((map.clone(), Inputs::<true>::parse(parser, map)?))
            }
            (_, Some(_)) => Err(parser.op_error(
                start,
                format_args!("needs `{}` before a bound with several results", Self::KEYWORD),
            )),
            _ => {
                Err(parser.op_error(start, "needs a number, a value or an affine map as its bound"))
            }
        }
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, map: &AffineMap, operands: &[Value]) {
        match (map.results(), operands) {
            ([only], []) if let Some(number) = only.as_constant() => {
                return printer.integer(number);
            }
            ([only], [value]) if only.as_symbol().is_some() => return printer.value(*value),
            ([_], _) => {}
            _ => printer.text(if IS_LOWER { "max " } else { "min " }),
        }
        let attr = AffineMapAttr { value: map.clone() }.intern(printer.cx());
        printer.attribute(attr);
        Inputs::<true>::print(printer, operands, map);
    }
}

/// The step of an `affine.for`. As in MLIR, one of another type than `index` is left for the verifier
/// to refuse.
#[derive(Debug)]
pub struct Step;

impl AttrKind for Step {
    type Value<'a> = i64;
    const FIRST: Tokens = Tokens::INTEGER;

    fn decode(cx: &Context, attr: Attribute) -> Option<i64> {
        attr.as_i64(cx)
    }

    fn describe() -> Description {
        Description::text("an integer")
    }

    fn parse(parser: &mut Parser<'_>) -> Result<Attribute> {
        <Index as AttrKind>::parse(parser)
    }

    fn print(printer: &mut Printer<'_>, attr: Attribute) {
        <Index as AttrKind>::print(printer, attr);
    }
}

impl IntoAttr<Step> for i64 {
    fn into_attr(self, cx: &Context) -> Attribute {
        Attribute::int(cx, Type::INDEX, self)
    }
}

/// An attribute of type `index`.
#[constraint("of type `index`")]
pub(crate) fn OfIndex(cx: &Context, attr: Attribute) -> bool {
    attr.ty(cx) == Some(Type::INDEX)
}

/// How many results of a map belong to each counter, stored as `dense<[1, 2]> : tensor<2xi32>`.
#[derive(Debug)]
pub struct GroupSizes;

impl AttrKind for GroupSizes {
    type Value<'a> = Vec<usize>;
    const FIRST: Tokens = <DenseElementsAttr as AttrKind>::FIRST;

    fn decode(cx: &Context, attr: Attribute) -> Option<Vec<usize>> {
        // A splat can claim more elements than memory holds; no loop has that many counters.
        let dense = attr.get::<DenseElementsAttr>(cx).filter(|dense| dense.len() <= 1 << 16)?;
        (attr.ty(cx)?.element_or_self(cx) == Type::I32).then_some(())?;
        (0..dense.len()).map(|at| dense.int_at(at)?.to_i64()?.try_into().ok()).collect()
    }

    fn describe() -> Description {
        Description::text("`i32` elements that are not negative")
    }
}

impl IntoAttr<GroupSizes> for Vec<usize> {
    fn into_attr(self, cx: &Context) -> Attribute {
        let ty = TensorType::new([self.len() as i64], Type::I32).intern(cx);
        let sizes = self.into_iter().map(|size| Int::new(32, size as i64));
        DenseElementsAttr::from_ints(cx, ty, sizes)
            .expect("xrcf bug: the sizes do not fit their type")
            .intern(cx)
    }
}

/// `(%i, %j) = (0, max(%a, 1)) to (8, min(%b, 9)) step (1, 2)`.
pub(crate) struct ParallelRanges;

impl Directive for ParallelRanges {
    const FIRST: Tokens = Counters::FIRST;
    const CONTINUES: Tokens = Tokens::words(&["step"]);
}

type Ranges =
    (Vec<Argument>, AffineMap, Vec<usize>, AffineMap, Vec<usize>, Vec<i64>, Vec<ValueUse>);

impl ParallelRanges {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<Ranges> {
        let counters = Counters::parse(parser)?;
        parser.expect(TokenKind::Equal)?;
        let ((lower, mut operands), lower_groups) = Self::parse_bounds(parser, "max")?;
        parser.expect_keyword("to")?;
        let ((upper, more), upper_groups) = Self::parse_bounds(parser, "min")?;
        operands.extend(more);
        let mut steps = vec![1; counters.len()];
        if parser.eat_keyword("step") {
            steps.clear();
            parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
                let (start, step) =
                    (parser.span(), parser.affine_expr(&mut AffineOperands::default())?);
                steps.push(
                    step.as_constant()
                        .ok_or_else(|| parser.op_error(start, "needs numbers as its steps"))?,
                );
                Ok(())
            })?;
        }
        Ok((counters, lower, lower_groups, upper, upper_groups, steps, operands))
    }

    fn parse_bounds(parser: &mut OpParser<'_>, keyword: &str) -> Result<(ParsedMap, Vec<usize>)> {
        let (mut operands, mut results, mut groups) =
            (AffineOperands::default(), Vec::new(), Vec::new());
        parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            let before = results.len();
            operands.forget_roles();
            if parser.eat_keyword(keyword) {
                parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
                    parser.affine_expr(&mut operands).map(|result| results.push(result))
                })?;
            } else {
                results.push(parser.affine_expr(&mut operands)?);
            }
            groups.push(results.len() - before);
            Ok(())
        })?;
        Ok((operands.into_map(results), groups))
    }

    #[allow(clippy::too_many_arguments)]
    pub(crate) fn print(
        printer: &mut OpPrinter<'_>,
        body: Region,
        lower: &AffineMap,
        lower_groups: Vec<usize>,
        upper: &AffineMap,
        upper_groups: Vec<usize>,
        steps: Vec<i64>,
        operands: &[Value],
    ) {
        Counters::print(printer, body);
        let (first, second) = operands.split_at(lower.input_count());
        for (start, keyword, map, groups, operands) in [
            (" = (", "max(", lower, lower_groups, first),
            (" to (", "min(", upper, upper_groups, second),
        ] {
            let ((dims, symbols), mut results) =
                (operands.split_at(map.inputs().0), map.results().iter());
            printer.text(start);
            printer.comma_separated(groups, |printer, size| {
                printer.text(if size == 1 { "" } else { keyword });
                printer.comma_separated(results.by_ref().take(size), |printer, it| {
                    printer.affine_expr(it, dims, symbols)
                });
                printer.text(if size == 1 { "" } else { ")" });
            });
            printer.text(")");
        }
        if steps.iter().any(|step| *step != 1) {
            printer.text(" step (");
            printer.comma_separated(steps, |printer, step| printer.integer(step));
            printer.text(")");
        }
    }
}

/// ` reduce ("addf", "maxs") -> (f32, i32)`, or nothing.
pub(crate) struct Reductions;

impl Directive for Reductions {
    const FIRST: Tokens = Tokens::words(&["reduce"]).with(TokenKind::Arrow);
    const OPTIONAL: bool = true;
    const CONTINUES: Tokens = Tokens::kinds(&[TokenKind::Arrow, TokenKind::Less]);
}

impl Reductions {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<(Vec<AtomicRMWKind>, Vec<Type>)> {
        let (mut kinds, mut types) = (Vec::new(), Vec::new());
        if parser.eat_keyword("reduce") {
            parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
                let (start, name) = (parser.span(), parser.string()?);
                let kind = str::from_utf8(&name).ok().and_then(AtomicRMWKind::from_keyword);
                kinds.push(kind.ok_or_else(|| {
                    parser.op_error(start, "needs a kind of reduction, such as \"addf\"")
                })?);
                Ok(())
            })?;
        }
        if parser.eat(TokenKind::Arrow) {
            parser.result_types(&mut types)?;
        }
        Ok((kinds, types))
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, kinds: Vec<AtomicRMWKind>, types: &[Type]) {
        if !types.is_empty() {
            printer.text(" reduce (");
            printer.comma_separated(kinds, |printer, kind| printer.string(&*kind.keyword()));
            printer.text(") -> ");
            InParens::print(printer, types);
        }
    }
}

/// A flag that is stored as the unit attribute or as `false`, and written ` disjoint` or not at all.
#[derive(Debug)]
pub struct Disjoint;

impl AttrKind for Disjoint {
    type Value<'a> = bool;
    const FIRST: Tokens = Tokens::words(&["unit", "true", "false"]);

    fn decode(cx: &Context, attr: Attribute) -> Option<bool> {
        attr.as_bool(cx).or_else(|| (attr == Attribute::unit(cx)).then_some(true))
    }

    fn describe() -> Description {
        Description::text("`unit` or `false`")
    }
}

impl IntoAttr<Disjoint> for bool {
    fn into_attr(self, cx: &Context) -> Attribute {
        if self { Attribute::unit(cx) } else { Attribute::bool(cx, false) }
    }
}

impl Directive for Disjoint {
    const FIRST: Tokens = Tokens::words(&["disjoint"]);
    const OPTIONAL: bool = true;
}

impl Disjoint {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<bool> {
        Ok(parser.eat_keyword("disjoint"))
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, is_disjoint: bool) {
        printer.text(if is_disjoint { " disjoint" } else { "" });
    }
}
