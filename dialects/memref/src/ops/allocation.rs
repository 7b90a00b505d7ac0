//! Getting memory and giving it back.

use xrcf_core::attrs::{AffineMapAttr, StridedLayoutAttr};
use xrcf_core::constraints::RankedMemRef;
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::MemRefType;
use xrcf_core::{for_ops, op_class};

use super::{dynamic_count, expect_identity_layouts, expect_same_space, expect_sizes, type_of};
use crate::MemRef;

/// The ops that allocate and free.
#[op_group(
    dialect(MemRef),
    ops(AllocOp, AllocaOp, ReallocOp, DeallocOp, AllocaScopeOp, AllocaScopeReturnOp)
)]
pub(crate) struct AllocationOps;

#[op_class(
    dialect(MemRef),
    format = "`(` $dynamic_sizes `)` `` custom<Symbols>($symbols) attr-dict `:` type($memref)"
)]
struct Allocation {
    /// One for each `?` in the shape.
    dynamic_sizes: Vec<Operand<Index>>,
    /// One for each symbol of the layout: its dynamic offset, then its dynamic strides.
    symbols: Vec<Operand<Index>>,
    /// The number of bytes that the address is a multiple of.
    alignment: Option<Attr<i64, PowerOfTwo>>,
}

/// `[%a, %b]`. An empty list is read too, but not written.
struct Symbols;

impl Directive for Symbols {
    const FIRST: Tokens = Tokens::kind(TokenKind::LSquare);
    const OPTIONAL: bool = true;
}

impl Symbols {
    fn parse(parser: &mut OpParser<'_>) -> Result<Vec<ValueUse>> {
        let mut symbols = Vec::new();
        if parser.eat(TokenKind::LSquare) {
            parser.operands(&mut symbols)?;
            parser.expect(TokenKind::RSquare)?;
        }
        Ok(symbols)
    }

    fn print(printer: &mut OpPrinter<'_>, symbols: &[Value]) {
        if !symbols.is_empty() {
            printer.text("[");
            printer.values(symbols);
            printer.text("]");
        }
    }
}

/// Allocates memory on the heap, without initialising it. It lives until a `memref.dealloc`.
///
/// ```mlir
/// %rows = memref.alloc(%count) {alignment = 64} : memref<?x16xf32>
/// ```
#[op(class(Allocation), name = "alloc")]
pub struct AllocOp {
    #[result(name = "alloc", effects(Allocate))]
    memref: OpResult<RankedMemRef>,
}

/// Allocates memory on the stack, without initialising it. It lives until the function returns, or
/// the `memref.alloca_scope` around it ends.
///
/// ```mlir
/// %scratch = memref.alloca() : memref<4xi32>
/// ```
#[op(
    class(Allocation),
    name = "alloca",
    impls(FunctionBound, xrcf_core::interfaces::SlotAllocation)
)]
pub struct AllocaOp {
    #[result(name = "alloca", effects(Allocate))]
    memref: OpResult<RankedMemRef>,
}

/// In a caller's loop it would take more of the stack in each round.
impl FunctionBound for AllocaOp {
    fn is_bound_to_function(self, ir: &Ir) -> bool {
        !self.ancestors(ir).any(|op| op.is::<AllocaScopeOp>(ir))
    }
}

#[for_ops(AllocOp, AllocaOp)]
impl _ {
    /// Inserts an allocation of type `ty`, and returns the memref.
    pub fn of<'ir>(builder: &mut impl AsBuilder<'ir>, ty: Type, dynamic_sizes: &[Value]) -> Value {
        let builder = builder.as_builder();
        Self::build().dynamic_sizes(dynamic_sizes).memref(ty).insert(builder).memref(builder)
    }

    /// Inserts an allocation of that many elements in each dimension, and returns the memref.
    pub fn of_sizes<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        sizes: &[Mixed],
        element: Type,
    ) -> Value {
        let (builder, (values, shape)) = (builder.as_builder(), Mixed::split(sizes));
        let ty = MemRefType::new(shape, element).intern(builder);
        Self::of(builder, ty, &values)
    }

    fn verify_operands(self, ir: &Ir) -> Result {
        expect_sizes(ir, *self, self.dynamic_sizes(ir))?;
        let (given, wanted) =
            (self.symbols(ir).len(), symbol_count(ir, type_of(ir, self.memref(ir))));
        ensure!(given == wanted, self, ir, "has {given} symbols for a layout that takes {wanted}");
        Ok(())
    }
}

fn symbol_count(cx: &Context, ty: &MemRefType) -> usize {
    let Some(layout) = ty.layout else { return 0 };
    match layout.get::<StridedLayoutAttr>(cx) {
        Some(strided) => dynamic_count(&strided.strides) + dynamic_count(&[strided.offset]),
        None => layout.get::<AffineMapAttr>(cx).map_or(0, |map| map.value.symbol_count() as usize),
    }
}

impl Verify for AllocOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_operands(ir)
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result {
        let has_stack = self.parent(ir).is_none_or(|parent| !parent.is::<ModuleOp>(ir));
        ensure!(has_stack, self, ir, "must be inside a function");
        self.verify_operands(ir)
    }
}

/// Changes the size of an allocation of one dimension. The elements that fit in both sizes keep
/// their values, and the source must not be used again.
///
/// ```mlir
/// %longer = memref.realloc %list(%length) : memref<?xi64> to memref<?xi64>
/// ```
#[op(
    dialect(MemRef),
    name = "realloc",
    format = "$source (`(` $dynamic_size^ `)`)? attr-dict `:` type($source) `to` type($result)"
)]
pub struct ReallocOp<T: MemRefType + OfRank<1>> {
    #[operand(effects(Read, Free))]
    source: Operand<T>,
    dynamic_size: Option<Operand<Index>>,
    alignment: Option<Attr<i64, PowerOfTwo>>,
    #[result(effects(Allocate))]
    result: OpResult<AllOf<(MemRefType, OfRank<1>, SameElement<T>)>>,
}

impl Verify for ReallocOp {
    fn verify(self, ir: &Ir) -> Result {
        expect_identity_layouts(ir, *self)?;
        expect_same_space(ir, *self)?;
        expect_sizes(ir, *self, self.dynamic_size(ir).as_slice())
    }
}

/// Frees what a `memref.alloc` or a `memref.realloc` returned.
///
/// ```mlir
/// memref.dealloc %rows : memref<?x16xf32>
/// ```
#[op(dialect(MemRef), name = "dealloc", format = "$memref attr-dict `:` type($memref)")]
pub struct DeallocOp {
    #[operand(effects(Free))]
    memref: Operand<MemRefType>,
}

/// Runs its region once, and then frees what the `memref.alloca`s in it took.
///
/// ```mlir
/// memref.alloca_scope {
///   %scratch = memref.alloca(%length) : memref<?xi8>
/// }
/// ```
#[op(
    dialect(MemRef),
    name = "alloca_scope",
    format = "` ` (` ` `->` custom<InParens>(type($results))^)? $body attr-dict",
    impls(RecursiveEffects, RegionBranchOp)
)]
pub struct AllocaScopeOp {
    results: Vec<OpResult>,
    #[region(terminator(AllocaScopeReturnOp), blocks = 1..)]
    body: Region<()>,
}

impl RegionBranchOp for AllocaScopeOp {
    fn passes_any_values(self, _: &Ir) -> bool {
        true
    }

    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        vec![Edge::into_region(ir, self.body(ir), &[], 0)]
    }
}

/// Ends a `memref.alloca_scope`, and gives it its results. Without operands it can be left out.
///
/// ```mlir
/// %same = memref.alloca_scope -> (i32) {
///   memref.alloca_scope.return %value : i32
/// }
/// ```
#[op(
    dialect(MemRef),
    name = "alloca_scope.return",
    format = "attr-dict ($values^ `:` type($values))?",
    parent(AllocaScopeOp),
    impls(Pure, ReturnLike)
)]
pub struct AllocaScopeReturnOp {
    values: Vec<Operand>,
}
