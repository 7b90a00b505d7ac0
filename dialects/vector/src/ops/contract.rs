//! Sums of products, such as that of two matrices.

use xrcf_core::affine::AffineMap;
use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::prelude::*;

use crate::shape::{AnyVector, Dim, Rows, dims};
use crate::{CombiningKind, IteratorType, Maskable, Vector};

/// For each point of an iteration space, in row-major order, multiplies an element of `lhs` by one
/// of `rhs` and combines that with an element of `acc`. The three maps say which elements. Narrower
/// factors are widened first, integers with their sign.
///
/// ```mlir
/// %product = vector.contract {
///   indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
///                    affine_map<(i, j, k) -> (i, j)>],
///   iterator_types = ["parallel", "parallel", "reduction"]
/// } %a, %b, %start : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
/// ```
#[op(dialect(Vector), name = "contract", impls(Pure, Maskable))]
pub struct ContractOp<L: Rows, T: AnyOf<(AnyVector, Not<ShapedOf<AnyType>>)>> {
    lhs: Operand<L>,
    rhs: Operand<AllOf<(Rows, SameElement<L>)>>,
    acc: Operand<T>,
    indexing_maps: Attr<Vec<AffineMap>, Length<3>>,
    iterator_types: Attr<Vec<IteratorType>>,
    #[attr(default)]
    kind: Attr<CombiningKind>,
    result: OpResult<T>,
}

const ITERATORS: [(&str, IteratorType); 2] =
    [("parallel", IteratorType::Parallel), ("reduction", IteratorType::Reduction)];
const TRAITS: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];

impl ContractOp {
    /// For `lhs`, `rhs` and `acc`, the iterator that goes along each dimension.
    pub fn iterators(self, ir: &Ir) -> Vec<Vec<usize>> {
        self.indexing_maps(ir).iter().map(|map| map.dim_positions().unwrap_or_default()).collect()
    }

    /// The size of each iterator that goes along a factor.
    pub(crate) fn space(self, ir: &Ir) -> Vec<Option<Dim>> {
        let mut space = vec![None; self.iterator_types(ir).len()];
        for (iterators, ty) in self.iterators(ir).into_iter().zip(self.operand_types(ir)).take(2) {
            iterators.into_iter().zip(dims(ir, ty)).for_each(|(it, dim)| space[it] = Some(dim));
        }
        space
    }
}

impl Verify for ContractOp {
    fn verify(self, ir: &Ir) -> Result {
        let kinds = self.iterator_types(ir);
        let (count, names) = (kinds.len(), ["lhs", "rhs", "acc"]);
        let operands = names.into_iter().zip(self.operand_types(ir).map(|ty| dims(ir, ty)));
        for ((name, dims), map) in operands.clone().zip(self.indexing_maps(ir)) {
            let fits = map.dim_count() as usize == count
                && map.symbol_count() == 0
                && map.results().len() == dims.len()
                && map.dim_positions().is_some()
                && map.is_projected_permutation();
            let rank = dims.len();
            ensure!(fits, self, ir, "the map of `{name}` must pick {rank} of {count} iterators");
        }
        let (space, iterators) = (self.space(ir), self.iterators(ir));
        ensure!(!space.contains(&None), self, ir, "has an iterator that neither factor uses");
        for ((name, dims), iterators) in operands.zip(&iterators) {
            for (dim, &iterator) in dims.into_iter().zip(iterators) {
                let agrees = space[iterator].is_some_and(|other| other.0 == dim.0);
                ensure!(agrees, self, ir, "iterator {iterator} has another size in `{name}`");
            }
        }
        let is_reduced = |iterator: &usize| kinds[*iterator] == IteratorType::Reduction;
        let contracts = iterators[0].iter().any(|it| is_reduced(it) && iterators[1].contains(it));
        ensure!(contracts, self, ir, "needs a reduction along both factors");
        let is_idle =
            |iterator: usize| !is_reduced(&iterator) && space[iterator] == Some((1, false));
        let keeps =
            (0..count).all(|it| is_reduced(&it) != iterators[2].contains(&it) || is_idle(it));
        ensure!(keeps, self, ir, "`acc` must have a dimension for just the parallel iterators");
        let element = self.lhs(ir).ty(ir).element_or_self(ir);
        let is_signless = element.as_integer().is_none() || element.is_signless_integer();
        ensure!(is_signless, self, ir, "multiplies only signless integers");
        self.kind(ir).verify(ir, *self, self.result(ir).ty(ir))
    }
}

/// The iterators are strings in the text, and the dictionary that holds them may be an alias.
impl Syntax for ContractOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (cx, start) = (parser.cx(), parser.span());
        let Some(traits) = parser.attribute()?.get::<DictionaryAttr>(cx) else {
            return Err(parser.error(start, "expected a dictionary with the maps and iterators"));
        };
        for &(name, value) in traits.entries() {
            state.set_attr(cx, name.as_bytes(cx), value);
        }
        let named = |name: &Attribute| {
            let found = ITERATORS.iter().find(|known| name.as_str(cx) == Some(known.0));
            found.map(|known| known.1.intern(cx))
        };
        let names = traits.get(cx, "iterator_types").and_then(|names| names.as_array(cx));
        let Some(kinds) =
            names.and_then(|names| names.iter().map(named).collect::<Option<Vec<_>>>())
        else {
            let message = r#"expected `iterator_types`, a list of "parallel" and "reduction""#;
            return Err(parser.error(start, message));
        };
        state.set_attr(cx, "iterator_types", Attribute::array(cx, kinds));

        let lhs = parser.operand()?;
        parser.expect(TokenKind::Comma)?;
        let rhs = parser.operand()?;
        parser.expect(TokenKind::Comma)?;
        let acc = parser.operand()?;
        parser.attr_dict(state)?;
        parser.expect(TokenKind::Colon)?;
        let lhs_type = parser.ty()?;
        parser.expect(TokenKind::Comma)?;
        let rhs_type = parser.ty()?;
        // MLIR lets the type of `acc` stand here too, and ignores it.
        if parser.eat(TokenKind::Comma) {
            parser.ty()?;
        }
        parser.expect_keyword("into")?;
        let result = parser.ty()?;
        for (operand, ty) in [(lhs, lhs_type), (rhs, rhs_type), (acc, result)] {
            state.operands.push(parser.resolve(operand, ty)?);
        }
        state.result_types.push(result);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let name = |kind: IteratorType| Attribute::string(ir, ITERATORS[kind as usize].0);
        let values = [
            self.attr(ir, TRAITS[0]).expect("xrcf bug: a valid op has its maps"),
            Attribute::array(ir, self.iterator_types(ir).into_iter().map(name)),
            self.kind(ir).intern(ir),
        ];
        printer.text(" ");
        printer.attribute(Attribute::dictionary(ir, TRAITS.into_iter().zip(values)));
        printer.text(" ");
        printer.values(self.operands(ir));
        printer.attr_dict(*self, &TRAITS);
        printer.text(" : ");
        printer.value_types(&self.operands(ir)[..2]);
        printer.text(" into ");
        printer.value_types(self.results(ir));
    }
}
