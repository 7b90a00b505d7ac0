//! Global variables, other names for symbols, and the addresses of all of these.

use xrcf_core::attrs::{DenseElementsAttr, SparseElementsAttr};
use xrcf_core::define::AttrDict;
use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;
use xrcf_core::print::RegionStyle;

use super::constants::type_of_string;
use super::module::{verify_comdat, verify_in_module};
use crate::metadata::DiGlobalVariableExpressionAttr;
use crate::syntax::Keyword;
use crate::{
    AnyPointer, ArrayType, DefaultPointer, DsoLocalEquivalentAttr, FuncOp, FuncType,
    LinkVisibility, Linkage, Llvm, PointerType, ReturnOp, Storable, TargetType, UnnamedAddr,
};

#[op_group(dialect(Llvm), ops(GlobalOp, AliasOp, IFuncOp, AddressOfOp, DSOLocalEquivalentOp))]
pub(crate) struct GlobalOps;

type WrittenLinkage = Keyword<Linkage, true>;

/// A variable that lives as long as the program. It starts with `value`, or with what the
/// constant ops of `initializer` return; with neither, it is declared here and defined elsewhere.
///
/// ```mlir
/// llvm.mlir.global internal @count(0 : i32) : i32
/// llvm.mlir.global private unnamed_addr constant @greeting("hello\00")
/// llvm.mlir.global @count_address() : !llvm.ptr {
///   %address = llvm.mlir.addressof @count : !llvm.ptr
///   llvm.return %address : !llvm.ptr
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "mlir.global",
    format = "`` custom<WrittenLinkage>($linkage) `` custom<Keyword<LinkVisibility>>($link_visibility)
              (`thread_local` $thread_local^)? `` custom<Keyword<UnnamedAddr>>($unnamed_addr)
              (`constant` $is_constant^)? $sym_name `(` ($value^)? `)` (`comdat` `(` $comdat^ `)`)?
              `` custom<Contents>(ref($value), attr-dict, $global_type, $initializer)",
    impls(IsolatedFromAbove, SymbolOp, SymbolUser)
)]
pub struct GlobalOp {
    sym_name: Attr<SymbolName>,
    global_type: Attr<TypeValue<Storable>>,
    linkage: Attr<Linkage>,
    value: Option<Attr<Attribute>>,
    #[region(blocks = 0..=1)]
    initializer: Region,
    /// Whether it is never written.
    #[attr(name = "constant")]
    is_constant: Flag,
    #[attr(name = "thread_local_")]
    thread_local: Flag,
    /// Whether it is sure to be defined in the same executable or shared library.
    dso_local: Flag,
    /// Whether something may change it before the program starts.
    externally_initialized: Flag,
    alignment: Option<Attr<i64, PowerOfTwo>>,
    #[attr(default)]
    addr_space: Attr<i32, NonNegative>,
    #[attr(default)]
    unnamed_addr: Option<Attr<UnnamedAddr>>,
    #[attr(name = "visibility_", default)]
    link_visibility: Attr<LinkVisibility>,
    section: Option<Attr<Name>>,
    /// The `llvm.comdat_selector` of its group.
    comdat: Option<Attr<Symbol>>,
    /// The variables of the source that it holds.
    dbg_exprs: Option<Attr<Vec<DiGlobalVariableExpressionAttr>>>,
    /// Any other attributes of LLVM: each a string, or an array of a key and a value.
    target_specific_attrs: Option<Attr<Vec<Attribute>>>,
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_in_module(ir, *self)?;
        let (ty, value) = (self.global_type(ir), self.value(ir));
        if let Some(bytes) = value.and_then(|value| type_of_string(ir, value)) {
            ensure!(bytes == ty, self, ir, "holds a string, so it must be '{}'", bytes.display(ir));
        }
        if let Some(target) = ty.get::<TargetType>(ir) {
            ensure!(target.has_zero(ir), self, ir, "cannot be a '{}'", ty.display(ir));
            ensure!(value.is_none(), self, ir, "of a target's type can only start as zero");
        }
        let is_twice = value.is_some() && !self.initializer(ir).is_empty(ir);
        ensure!(!is_twice, self, ir, "has both a value and an initializer");
        match self.linkage(ir) {
            Linkage::Common if value.is_some_and(|value| !is_zero(ir, value)) => {
                Err(self.error(ir, "is `common`, so its value must be zero"))
            }
            Linkage::Appending if !ty.is::<ArrayType>(ir) => {
                Err(self.error(ir, "is `appending`, so it must be an array"))
            }
            _ => Ok(()),
        }
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        let Some(returned) = verify_initializer(ir, *self, self.initializer(ir))? else {
            return Ok(());
        };
        self.expect_types(ir, &[returned], &[self.global_type(ir)], |given, wanted| {
            format!("is a {wanted}, but its initializer returns {given}")
        })
    }
}

impl SymbolUser for GlobalOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        verify_comdat(ir, *self, self.comdat(ir), symbols)
    }
}

fn is_zero(cx: &Context, value: Attribute) -> bool {
    if let Some(members) = value.as_array(cx) {
        members.iter().all(|member| is_zero(cx, *member))
    } else if let Some(dense) = value.get::<DenseElementsAttr>(cx) {
        dense.strings().is_empty() && dense.bytes().iter().all(|byte| *byte == 0)
    } else if let Some(sparse) = value.get::<SparseElementsAttr>(cx) {
        is_zero(cx, sparse.values)
    } else {
        value.as_int(cx).is_some_and(Int::is_zero)
            || value.as_float(cx).is_some_and(|float| float.is_zero())
    }
}

/// The value that an initializer returns, if there is one.
fn initial_value(ir: &Ir, initializer: Region) -> Option<Value> {
    let last = initializer.entry(ir)?.last_op(ir).filter(|op| op.is::<ReturnOp>(ir))?;
    last.operands(ir).first().copied()
}

fn verify_initializer(ir: &Ir, owner: Op, initializer: Region) -> Result<Option<Value>> {
    let value = initial_value(ir, initializer);
    let returns = value.is_some() || initializer.is_empty(ir);
    ensure!(returns, owner, ir, "needs an initializer that ends in 'llvm.return' with a value");
    match initializer.ops(ir).find(|op| !op.is_effect_free(ir)) {
        Some(op) => Err(op.error(ir, "may have effects, so it cannot be in an initializer")),
        None => Ok(value),
    }
}

/// `{attributes} : type {initializer}`. A string gives the type by itself.
struct Contents;

impl Directive for Contents {
    const FIRST: Tokens = Tokens::kinds(&[TokenKind::LBrace, TokenKind::Colon]);
    const OPTIONAL: bool = true;
    const CONTINUES: Tokens = Self::FIRST.with(TokenKind::Less);
}

impl Contents {
    fn parse(
        parser: &mut OpParser<'_>,
        value: Option<Attribute>,
        state: &mut OpState,
    ) -> Result<(Type, Region)> {
        parser.attr_dict(state)?;
        if !parser.eat(TokenKind::Colon) {
            let ty = value.and_then(|value| type_of_string(parser.cx(), value));
            let problem = "needs `: type`, unless its value is a string";
            let ty = ty.ok_or_else(|| parser.op_error(parser.name_span(), problem))?;
            return Ok((ty, parser.empty_region()));
        }
        match (parser.ty()?, parser.peek()) {
            (ty, TokenKind::LBrace) => Ok((ty, parser.region(&[])?)),
            (ty, _) => Ok((ty, parser.empty_region())),
        }
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        value: Option<Attribute>,
        attrs: AttrDict,
        ty: Type,
        initializer: Region,
    ) {
        attrs.print_with_default(printer, "addr_space");
        if value.is_some_and(|value| type_of_string(printer.cx(), value).is_some()) {
            return;
        }
        printer.text(" : ");
        printer.ty(ty);
        if !initializer.is_empty(printer.ir()) {
            printer.text(" ");
            printer.region(initializer, RegionStyle::new());
        }
    }
}

/// Gives a second name to the address that its initializer returns.
///
/// ```mlir
/// llvm.mlir.global internal @count(0 : i32) : i32
///
/// llvm.mlir.alias external @total : i32 {
///   %address = llvm.mlir.addressof @count : !llvm.ptr
///   llvm.return %address : !llvm.ptr
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "mlir.alias",
    format = "`` custom<WrittenLinkage>($linkage) `` custom<Keyword<LinkVisibility>>($link_visibility)
              (`thread_local` $thread_local^)? `` custom<Keyword<UnnamedAddr>>($unnamed_addr)
              $sym_name attr-dict `:` $alias_type $initializer",
    impls(IsolatedFromAbove, SymbolOp)
)]
pub struct AliasOp {
    sym_name: Attr<SymbolName>,
    /// The type of what lies at the address.
    alias_type: Attr<TypeValue<Storable>>,
    linkage: Attr<Linkage>,
    #[region(blocks = 1)]
    initializer: Region,
    #[attr(name = "thread_local_")]
    thread_local: Flag,
    /// Whether it is sure to be defined in the same executable or shared library.
    dso_local: Flag,
    #[attr(default)]
    unnamed_addr: Option<Attr<UnnamedAddr>>,
    #[attr(name = "visibility_", default)]
    link_visibility: Attr<LinkVisibility>,
}

impl AliasOp {
    /// The address that it names.
    pub fn aliasee(self, ir: &Ir) -> Option<Value> {
        initial_value(ir, self.initializer(ir))
    }
}

/// Checks that a symbol which is always a definition has the linkage of one.
fn verify_defining(ir: &Ir, op: Op, linkage: Linkage) -> Result {
    let fits = !matches!(linkage, Linkage::Appending | Linkage::Common | Linkage::ExternWeak);
    ensure!(fits, op, ir, "cannot have `{linkage}` linkage");
    Ok(())
}

impl Verify for AliasOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_defining(ir, *self, self.linkage(ir))
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        let aliasee = verify_initializer(ir, *self, self.initializer(ir))?;
        let is_address = aliasee.is_some_and(|value| value.ty(ir).is::<PointerType>(ir));
        ensure!(is_address, self, ir, "needs an initializer that returns a pointer");
        Ok(())
    }
}

/// A function whose address the loader asks of `resolver`, for example to suit the processor.
///
/// ```mlir
/// llvm.func @plain_copy(!llvm.ptr, !llvm.ptr)
///
/// llvm.func internal @pick_copy() -> !llvm.ptr {
///   %function = llvm.mlir.addressof @plain_copy : !llvm.ptr
///   llvm.return %function : !llvm.ptr
/// }
///
/// llvm.mlir.ifunc external @copy : !llvm.func<void (ptr, ptr)>, !llvm.ptr @pick_copy
/// ```
#[op(
    dialect(Llvm),
    name = "mlir.ifunc",
    format = "`` custom<WrittenLinkage>($linkage) `` custom<Keyword<LinkVisibility>>($link_visibility)
              `` custom<Keyword<UnnamedAddr>>($unnamed_addr)
              $sym_name `:` $i_func_type `,` $resolver_type $resolver attr-dict",
    impls(SymbolOp, SymbolUser)
)]
pub struct IFuncOp {
    sym_name: Attr<SymbolName>,
    /// The type of the function.
    i_func_type: Attr<Type>,
    resolver: Attr<FlatSymbol>,
    /// The type of the resolver's address.
    resolver_type: Attr<Type>,
    linkage: Attr<Linkage>,
    /// Whether it is sure to be defined in the same executable or shared library.
    dso_local: Flag,
    #[attr(default)]
    address_space: Attr<i32, NonNegative>,
    #[attr(default)]
    unnamed_addr: Attr<UnnamedAddr>,
    #[attr(name = "visibility_", default)]
    link_visibility: Attr<LinkVisibility>,
}

impl Verify for IFuncOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_copy = self.linkage(ir) == Linkage::AvailableExternally;
        ensure!(!is_copy, self, ir, "cannot have `available_externally` linkage");
        verify_defining(ir, *self, self.linkage(ir))
    }
}

impl SymbolUser for IFuncOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let name = self.resolver(ir);
        if symbols.lookup_name(ir, *self, name).is_some_and(|op| op.is::<AliasOp>(ir)) {
            return Ok(());
        }
        let resolver: FuncOp = symbols.resolve(ir, *self, name)?;
        let is_defined =
            !resolver.body(ir).is_empty(ir) && resolver.linkage(ir) != Linkage::AvailableExternally;
        ensure!(is_defined, self, ir, "needs a resolver that this module defines");
        let gives_address = resolver.func_type(ir).result.is::<PointerType>(ir);
        ensure!(gives_address, self, ir, "needs a resolver that returns a pointer");
        let space = self.resolver_type(ir).get::<PointerType>(ir).map(|ty| ty.address_space);
        let fits = space == self.address_space(ir).try_into().ok();
        ensure!(fits, self, ir, "needs a `resolver_type` that points into its own address space");
        Ok(())
    }
}

/// The address of a global, a function, an alias or an ifunc.
///
/// ```mlir
/// llvm.mlir.global internal @count(0 : i32) : i32
///
/// llvm.func @current() -> i32 {
///   %address = llvm.mlir.addressof @count : !llvm.ptr
///   %value = llvm.load %address : !llvm.ptr -> i32
///   llvm.return %value : i32
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "mlir.addressof",
    format = "$global_name attr-dict `:` type($res)",
    impls(Pure, ConstantLike, SymbolUser)
)]
pub struct AddressOfOp<P: AnyPointer = DefaultPointer> {
    global_name: Attr<FlatSymbol>,
    res: OpResult<P>,
}

impl SymbolUser for AddressOfOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let name = self.global_name(ir);
        let wanted = match symbols.lookup_name(ir, *self, name) {
            Some(op) if op.is::<FuncOp>(ir) || op.is::<IFuncOp>(ir) => return Ok(()),
            Some(op) if let Some(alias) = op.get::<AliasOp>(ir) => {
                alias.aliasee(ir).map_or(Type::NONE, |address| address.ty(ir))
            }
            _ => {
                let global: GlobalOp = symbols.resolve(ir, *self, name)?;
                PointerType { address_space: global.addr_space(ir).cast_unsigned() }.intern(ir)
            }
        };
        self.expect_types(ir, self.results(ir), &[wanted], |given, wanted| {
            format!("gives {given}, but the address of @{} is a {wanted}", name.as_str(ir))
        })
    }
}

/// The address of a function, or of a stub for it inside this shared library, so that it can be
/// written as a distance.
///
/// ```mlir
/// llvm.func @elsewhere()
///
/// llvm.func @nearby() -> !llvm.ptr {
///   %address = llvm.dso_local_equivalent @elsewhere : !llvm.ptr
///   llvm.return %address : !llvm.ptr
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "dso_local_equivalent",
    format = "$function_name attr-dict `:` type($res)",
    impls(Pure, ConstantLike, SymbolUser)
)]
pub struct DSOLocalEquivalentOp<P: AnyPointer = DefaultPointer> {
    function_name: Attr<FlatSymbol>,
    res: OpResult<P>,
}

impl Fold for DSOLocalEquivalentOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let function = AttrRef::<FlatSymbol>::new(folder, self.function_name(folder));
        Some(DsoLocalEquivalentAttr { function }.intern(folder).into())
    }
}

impl SymbolUser for DSOLocalEquivalentOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let name = self.function_name(ir);
        let linkage =
            match symbols.lookup_name(ir, *self, name).and_then(|op| op.get::<AliasOp>(ir)) {
                Some(alias) => {
                    let is_function = alias.alias_type(ir).is::<FuncType>(ir);
                    ensure!(is_function, self, ir, "refers to an alias that is not a function");
                    alias.linkage(ir)
                }
                None => symbols.resolve::<FuncOp>(ir, *self, name)?.linkage(ir),
            };
        let is_there = linkage != Linkage::ExternWeak;
        ensure!(is_there, self, ir, "refers to an `extern_weak` function, which may be missing");
        Ok(())
    }
}
