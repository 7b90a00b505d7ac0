//! Defining a function, and returning from it.

use std::collections::HashSet;

use xrcf_core::attrs::IntegerAttr;
use xrcf_core::context::OpInfo;
use xrcf_core::define::FunctionSignature;
use xrcf_core::params::AttrRef;
use xrcf_core::parse::Argument;
use xrcf_core::prelude::*;
use xrcf_core::print::RegionStyle;

use super::module::verify_comdat;
use super::parameters::verify_parameters;
use crate::syntax::Keyword;
use crate::{
    BlockTagOp, BrOp, CConv, FramePointerKind, FuncType, LandingpadOp, LinkVisibility, Linkage,
    Llvm, LlvmType, MemoryEffectsAttr, ResumeOp, TargetFeaturesAttr, UnnamedAddr, UwTableKind,
    VScaleRangeAttr, VecTypeHintAttr, is_compatible,
};

/// Defines a function, or declares one if it has no body. It has at most one result.
///
/// ```mlir
/// llvm.func @printf(!llvm.ptr {llvm.readonly}, ...) -> i32
///
/// llvm.func internal fastcc @first(%a: i32, %b: i32) -> i32 attributes {no_unwind} {
///   llvm.return %a : i32
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "func",
    format = "`` custom<Keyword<Linkage>>($linkage) `` custom<Keyword<LinkVisibility>>($link_visibility)
              `` custom<Keyword<UnnamedAddr>>($unnamed_addr) `` custom<Keyword<CConv>>($cconv)
              $sym_name `` custom<Header>($function_type, $arg_attrs, $res_attrs, args($body))
              (`vscale_range` `(` custom<VScaleRange>($vscale_range)^ `)`)?
              (`comdat` `(` $comdat^ `)`)? attr-dict-with-keyword
              `` custom<Body>(ref(args($body)), $body)",
    impls(IsolatedFromAbove, SymbolOp, CallableOp, SymbolUser)
)]
pub struct FuncOp<F: FuncType> {
    sym_name: Attr<SymbolName>,
    function_type: Attr<TypeValue<F>>,
    body: Region<Parameters<F>>,
    /// Who sees it within MLIR. LLVM goes by `linkage`.
    sym_visibility: Option<Attr<Visibility>>,
    arg_attrs: Option<Attr<Vec<Dictionary>>>,
    res_attrs: Option<Attr<Vec<Dictionary>>>,

    #[attr(default)]
    linkage: Attr<Linkage>,
    #[attr(name = "visibility_", default)]
    link_visibility: Attr<LinkVisibility>,
    #[attr(default)]
    unnamed_addr: Option<Attr<UnnamedAddr>>,
    /// Whether it is sure to be defined in the same executable or shared library.
    dso_local: Flag,
    /// The `llvm.comdat_selector` of its group.
    comdat: Option<Attr<Symbol>>,
    section: Option<Attr<Name>>,
    alignment: Option<Attr<i64>>,
    #[attr(name = "CConv", default)]
    cconv: Attr<CConv>,
    /// The function that decides where its exceptions land.
    personality: Option<Attr<FlatSymbol>>,
    #[attr(name = "garbageCollector")]
    garbage_collector: Option<Attr<Name>>,
    /// Any other attributes of LLVM: each a string, or an array of a key and a value.
    passthrough: Option<Attr<Vec<Attribute>>>,
    /// How often a profile saw it called.
    function_entry_count: Option<Attr<i64>>,

    memory_effects: Option<Attr<MemoryEffectsAttr>>,
    convergent: Flag,
    no_unwind: Flag,
    will_return: Flag,
    no_inline: Flag,
    always_inline: Flag,
    inline_hint: Flag,
    optimize_none: Flag,
    frame_pointer: Option<Attr<FramePointerKind>>,
    uwtable_kind: Option<Attr<UwTableKind>>,
    instrument_function_entry: Option<Attr<Name>>,
    instrument_function_exit: Option<Attr<Name>>,

    no_infs_fp_math: Option<Attr<bool>>,
    no_nans_fp_math: Option<Attr<bool>>,
    no_signed_zeros_fp_math: Option<Attr<bool>>,
    denormal_fp_math: Option<Attr<Name>>,
    denormal_fp_math_f32: Option<Attr<Name>>,
    fp_contract: Option<Attr<Name>>,
    reciprocal_estimates: Option<Attr<Name>>,

    target_cpu: Option<Attr<Name>>,
    tune_cpu: Option<Attr<Name>>,
    target_features: Option<Attr<TargetFeaturesAttr>>,
    prefer_vector_width: Option<Attr<Name>>,
    vscale_range: Option<Attr<VScaleRangeAttr>>,
    arm_streaming: Flag,
    arm_locally_streaming: Flag,
    arm_streaming_compatible: Flag,
    arm_new_za: Flag,
    arm_in_za: Flag,
    arm_out_za: Flag,
    arm_inout_za: Flag,
    arm_preserves_za: Flag,

    vec_type_hint: Option<Attr<VecTypeHintAttr>>,
    work_group_size_hint: Option<Attr<DenseArray<i32>>>,
    reqd_work_group_size: Option<Attr<DenseArray<i32>>>,
    intel_reqd_sub_group_size: Option<Attr<i32>>,
}

#[constraint("the inputs of {function}")]
fn Parameters(cx: &Context, function: Type) -> Option<Vec<Type>> {
    function.get::<FuncType>(cx).map(|data| data.inputs.clone())
}

impl FuncOp {
    /// The data of `function_type`.
    pub fn func_type(self, ir: &Ir) -> &FuncType {
        self.function_type(ir).get(ir).expect("misused API: the function does not verify")
    }
}

impl CallableOp for FuncOp {
    fn signature(self, ir: &Ir) -> (&[Type], &[Type]) {
        (&self.func_type(ir).inputs, self.func_type(ir).results(ir))
    }

    fn jump_kind(self) -> Option<&'static OpInfo> {
        Some(<BrOp as OpDef>::info())
    }
}

impl SymbolUser for FuncOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        verify_comdat(ir, *self, self.comdat(ir), symbols)
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result {
        let (linkage, (inputs, results)) = (self.linkage(ir), self.signature(ir));
        ensure!(linkage != Linkage::Common, self, ir, "cannot have `common` linkage");
        verify_parameters(ir, *self, "argument", inputs, self.arg_attrs(ir))?;
        verify_parameters(ir, *self, "result", results, self.res_attrs(ir))?;
        if self.body(ir).is_empty(ir) {
            let fits = matches!(linkage, Linkage::External | Linkage::ExternWeak);
            ensure!(fits, self, ir, "has no body, so it must be `external` or `extern_weak`");
            return Ok(());
        }
        let no_inline = self.no_inline(ir);
        let is_torn = no_inline && self.always_inline(ir);
        ensure!(!is_torn, self, ir, "cannot be both `no_inline` and `always_inline`");
        let fits = no_inline || !self.optimize_none(ir);
        ensure!(fits, self, ir, "is `optimize_none`, so it must be `no_inline` too");
        Ok(())
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        let mut inputs =
            self.body(ir).entry(ir).into_iter().flat_map(|entry| entry.argument_types(ir));
        if let Some(input) = inputs.find(|input| !is_compatible(ir, *input)) {
            let input = input.display(ir);
            return Err(self.error(ir, format_args!("takes '{input}', which LLVM does not have")));
        }
        let (mut exception, mut tags) = (None, HashSet::new());
        let kinds = [ResumeOp::info(), LandingpadOp::info(), BlockTagOp::info()];
        if !self.may_hold(ir, |it| kinds.contains(&it) || it.flags().is_isolated_from_above()) {
            return Ok(());
        }
        for op in self.body(ir).walk(ir) {
            let thrown = op.get::<ResumeOp>(ir).map(|resume| resume.value(ir));
            if let Some(value) = thrown.or_else(|| Some(op.get::<LandingpadOp>(ir)?.res(ir))) {
                let is_alike = *exception.get_or_insert(value.ty(ir)) == value.ty(ir);
                ensure!(is_alike, self, ir, "lands or resumes exceptions of more than one type");
            } else if let Some(&tag) = op.get::<BlockTagOp>(ir).map(|op| op.tag(ir)) {
                ensure!(tags.insert(tag), op, ir, "repeats the tag {} in its function", tag.id);
            }
        }
        Ok(())
    }
}

/// `(%a: i32 {llvm.signext}, ...) -> i64`.
struct Header;

impl Directive for Header {
    const FIRST: Tokens = Signature::FIRST;
    const CONTINUES: Tokens = Signature::CONTINUES;
}

type Dictionaries = Option<Vec<Attribute>>;

impl Header {
    fn parse(
        parser: &mut OpParser<'_>,
    ) -> Result<(Type, Dictionaries, Dictionaries, Vec<Argument>)> {
        let (cx, start) = (parser.cx(), parser.span());
        let (signature, arguments) = FunctionSignature::parse(parser, true)?;
        let FunctionSignature { inputs, results, is_variadic, arg_attrs, res_attrs, .. } =
            signature;
        let foreign = inputs.iter().chain(&results).copied().find(|ty| !is_compatible(cx, *ty));
        let ty = match (foreign, &*results) {
            (_, [_, _, ..]) => Err("has at most one result; return a struct".to_owned()),
            (Some(ty), _) => Err(format!("uses '{}', which LLVM does not have", ty.display(cx))),
            _ => FuncType { is_variadic, ..FuncType::new(cx, inputs, results.first().copied()) }
                .try_intern(cx),
        };
        Ok((
            ty.map_err(|problem| parser.op_error(start, problem))?,
            arg_attrs,
            res_attrs,
            arguments,
        ))
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        ty: Type,
        arg_attrs: Dictionaries,
        res_attrs: Dictionaries,
        body: Region,
    ) {
        let Some(function) = ty.get::<FuncType>(printer.cx()) else { return };
        let mut signature =
            FunctionSignature::new(&*function.inputs, function.results(printer.cx()));
        signature.is_variadic = function.is_variadic;
        (signature.arg_attrs, signature.res_attrs) = (arg_attrs, res_attrs);
        signature.print(printer, body);
    }
}

/// ` { .. }`, or nothing. Unlike an optional group, it takes `{}` for a declaration, as MLIR does.
struct Body;

impl Directive for Body {
    const FIRST: Tokens = Tokens::kind(TokenKind::LBrace);
    const OPTIONAL: bool = true;
}

impl Body {
    fn parse(parser: &mut OpParser<'_>, arguments: &[Argument]) -> Result<Region> {
        match parser.peek() {
            TokenKind::LBrace => parser.region(arguments),
            _ => Ok(parser.empty_region()),
        }
    }

    fn print(printer: &mut OpPrinter<'_>, _arguments: Region, body: Region) {
        if !body.is_empty(printer.ir()) {
            printer.text(" ");
            printer.region(body, RegionStyle::new().entry_arguments(false));
        }
    }
}

/// `1, 16`.
struct VScaleRange;

impl Directive for VScaleRange {
    const FIRST: Tokens = Tokens::INTEGER;
}

impl VScaleRange {
    fn parse(parser: &mut OpParser<'_>) -> Result<VScaleRangeAttr> {
        let cx = parser.cx();
        let bound = |value: i32| {
            AttrRef::<IntegerAttr>::new(
                cx,
                IntegerAttr { value: Int::new(32, value.into()), ty: Type::I32 },
            )
        };
        let min_range = bound(parser.integer()?);
        parser.expect(TokenKind::Comma)?;
        Ok(VScaleRangeAttr { min_range, max_range: bound(parser.integer()?) })
    }

    fn print(printer: &mut OpPrinter<'_>, range: Option<&VScaleRangeAttr>) {
        let cx = printer.cx();
        let bounds = range.into_iter().flat_map(|range| [range.min_range, range.max_range]);
        printer.comma_separated(bounds, |printer, bound| printer.int(&bound.get(cx).value));
    }
}

/// Ends a function or the initializer of a global, with its value if it has one.
///
/// ```mlir
/// llvm.func @identity(%x: i32) -> i32 {
///   llvm.return %x : i32
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "return",
    format = "attr-dict ($arg^ `:` type($arg))?",
    impls(Pure, ReturnLike)
)]
pub struct ReturnOp {
    arg: Option<Operand<LlvmType>>,
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let function = self.ancestors(ir).find_map(|op| op.get::<FuncOp>(ir));
        function.map_or(Ok(()), |function| self.expect_return(ir, function))
    }
}
