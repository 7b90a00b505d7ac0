//! The op that states its maps and payload, and the ops inside a payload.

use std::convert::Infallible;

use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::define::AttrKind;
use xrcf_core::print::RegionStyle;

use super::family::*;
use crate::structured::element_type;
use crate::{IteratorType, structured_op, syntax};

#[op_group(dialect(Linalg), ops(GenericOp, YieldOp, IndexOp))]
pub(crate) struct GenericOps;

const KEYWORDS: [(&str, IteratorType); 2] =
    [("parallel", IteratorType::Parallel), ("reduction", IteratorType::Reduction)];

/// A loop nest with a loop for each of `iterator_types`. Each round gives the payload the element of
/// each operand that its indexing map names, and stores what it yields in the outputs.
///
/// ```mlir
/// %sums = linalg.generic {
///   indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
///   iterator_types = ["parallel", "reduction"]
/// } ins(%matrix : tensor<?x?xf32>) outs(%zeros : tensor<?xf32>) {
/// ^bb0(%element: f32, %sum: f32):
///   %more = arith.addf %sum, %element : f32
///   linalg.yield %more : f32
/// } -> tensor<?xf32>
/// ```
#[op(class(Named), name = "generic")]
pub struct GenericOp {
    indexing_maps: Attr<Vec<AffineMap>>,
    iterator_types: Attr<Vec<IteratorType>>,
    doc: Option<Attr<String>>,
    library_call: Option<Attr<String>>,
}

structured_op!(GenericOp, |op, ir| op.outputs(ir).len());

impl GenericOp {
    /// Inserts the op. `body` gets an element of each input and init, and returns one for each init.
    pub fn with_body(
        builder: &mut Builder<'_>,
        inputs: &[Value],
        inits: &[Value],
        maps: &[AffineMap],
        iterators: &[IteratorType],
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Vec<Value>,
    ) -> Self {
        let types = inits.iter().map(|init| init.ty(builder));
        let types: Vec<Type> =
            types.filter(|ty| ty.is::<xrcf_core::types::TensorType>(builder)).collect();
        let op = Self::build().inputs(inputs).outputs(inits).result_tensors(types);
        let op = op.indexing_maps(maps).iterator_types(iterators.iter().copied()).insert(builder);
        let (region, location, operands) =
            (op.body(builder), builder.location(), [inputs, inits].concat());
        let Ok(()) =
            syntax::fill_payload(builder, region, location, &operands, |builder, elements| {
                Ok::<_, Infallible>(body(builder, elements))
            });
        op
    }
}

impl Structured for GenericOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        GenericOp::indexing_maps(self, ir).into_iter().cloned().collect()
    }

    fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> {
        GenericOp::iterator_types(self, ir)
    }
}

impl NameArguments for GenericOp {
    fn name_arguments(self, ir: &Ir, region: Region, hints: &mut NameHints<'_>) {
        name_elements(ir, region, hints, self.inputs(ir).len(), "out");
    }
}

pub(super) fn name_elements(
    ir: &Ir,
    payload: Region,
    hints: &mut NameHints<'_>,
    inputs: usize,
    init: &str,
) {
    for (index, &element) in
        payload.entry(ir).into_iter().flat_map(|it| it.arguments(ir)).enumerate()
    {
        hints.set(element, if index < inputs { "in" } else { init });
    }
}

impl Syntax for GenericOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (cx, start) = (parser.cx(), parser.span());
        let entries = parser.attribute()?.get::<DictionaryAttr>(cx);
        let entries = entries
            .ok_or_else(|| parser.op_error(start, "starts with its attributes, in braces"))?;
        for &(name, mut attr) in entries.entries() {
            // Here alone, the kinds of loops are strings.
            if let Some(kinds) = attr.as_array(cx).filter(|_| name.as_str(cx) == "iterator_types") {
                let kind = |attr: &Attribute| {
                    let keyword = KEYWORDS.iter().find(|it| attr.as_str(cx) == Some(it.0));
                    keyword.map(|it| it.1).or_else(|| IteratorType::decode(cx, *attr))
                };
                let kinds: Option<Vec<IteratorType>> = kinds.iter().map(kind).collect();
                let unknown =
                    || parser.op_error(start, "has loops that are \"parallel\" or \"reduction\"");
                attr = IntoAttr::<Vec<IteratorType>>::into_attr(kinds.ok_or_else(unknown)?, cx);
            }
            state.set_attr(cx, name.as_bytes(cx), attr);
        }
        syntax::parse_operands(parser, state)?;
        if parser.eat_keyword("attrs") {
            parser.expect(TokenKind::Equal)?;
            parser.attr_dict(state)?;
        }
        state.regions.push(parser.region(&[])?);
        syntax::parse_results(parser, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let keyword =
            |kind| Attribute::string(ir, KEYWORDS[usize::from(kind == IteratorType::Reduction)].0);
        let kinds =
            Attribute::array(ir, GenericOp::iterator_types(self, ir).into_iter().map(keyword));
        let names = ["doc", "indexing_maps", "iterator_types", "library_call", syntax::SEGMENTS];
        let attr = |name: &&'static str| {
            Some((*name, if *name == names[2] { kinds } else { self.attr(ir, name)? }))
        };
        printer.text(" ");
        printer.dictionary(names[..4].iter().filter_map(attr));
        syntax::print_operands(printer, *self);
        if self.discardable(ir).is_some() {
            printer.text(" attrs = ");
            printer.attr_dict(*self, &names);
        }
        printer.text(" ");
        printer.region(self.body(ir), RegionStyle::new());
        syntax::print_results(printer, *self);
    }
}

/// Ends a payload, with the new element of each output.
///
/// ```mlir
/// linalg.map outs(%buffer : memref<8xf32>) (%old: f32) {
///   linalg.yield %new : f32
/// }
/// ```
#[op(
    dialect(Linalg),
    name = "yield",
    format = "($values^)? attr-dict (`:` type($values)^)?",
    greedy,
    parent(dyn Structured),
    impls(Pure, ReturnLike)
)]
pub struct YieldOp {
    values: Vec<Operand>,
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let parent = self.parent(ir).and_then(|op| op.cast::<dyn DestinationStyle>(ir));
        let inits = parent.map_or(&[][..], |op| op.dps_inits(ir));
        let elements: Vec<Type> = inits.iter().map(|&init| element_type(ir, init)).collect();
        self.expect_types(ir, self.values(ir), &elements, |given, wanted| {
            format!("yields {given}, but the elements of the outputs are {wanted}")
        })
    }
}

/// The round that loop `dim` of the structured op around it is in.
///
/// ```mlir
/// linalg.map outs(%positions : memref<8xindex>) (%old: index) {
///   %i = linalg.index 0 : index
///   linalg.yield %i : index
/// }
/// ```
#[op(
    dialect(Linalg),
    name = "index",
    format = "$dim attr-dict `:` type($result)",
    parent(dyn Structured),
    impls(Pure)
)]
pub struct IndexOp {
    dim: Attr<i64, NonNegative>,
    result: OpResult<Index>,
}

impl Verify for IndexOp {
    fn verify(self, ir: &Ir) -> Result {
        let parent = self.parent(ir).and_then(|op| op.cast::<dyn Structured>(ir));
        let (dim, loops) = (self.dim(ir), parent.map_or(0, |op| op.iterator_types(ir).len()));
        ensure!(dim < loops as i64, self, ir, "asks for loop {dim}, but there are {loops}");
        Ok(())
    }
}
