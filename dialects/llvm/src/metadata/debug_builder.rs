//! A short way to describe a program's functions, types and variables to a debugger.

use xrcf_core::attrs::DistinctAttr;
use xrcf_core::context::FilePosition;
use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use super::*;
use crate::{DbgDeclareOp, DbgValueOp, GlobalOp};

/// The debug entry of a type.
pub type DebugType = AttrRef<Attribute, DiType>;

/// Builds the debug information of one source file. Lines and columns come from locations.
///
/// ```
/// use xrcf_core::prelude::*;
/// use xrcf_llvm::metadata::DebugInfo;
/// use xrcf_llvm::{FuncOp, Llvm, export};
///
/// let cx = Context::new(Registry::new().with::<Llvm>());
/// let text = "llvm.func @same(%n: i64) -> i64 {\n llvm.return %n : i64 }";
/// let mut module = xrcf_core::parse_source(text, &cx)?;
/// let ir = &mut module.ir;
/// let function = module.root.walk(ir).find(|op| op.is::<FuncOp>(ir)).unwrap();
/// let end = function.walk(ir).last().unwrap();
///
/// let debug = DebugInfo::new(&cx, "same.toy", "/home/me", "toyc");
/// let int = debug.signed("int", 64);
/// let scope = debug.function(ir, function, "same", &[int], Some(int));
/// let (n, value) = (scope.parameter(0, "n", function.location(ir), int), end.operand(ir, 0));
/// n.set(&mut Builder::before(ir, end), value);
///
/// let text = export(ir, module.root, &Default::default())?;
/// assert!(text.contains("#dbg_value(i64") && text.contains(r#"name: "n", arg: 1"#));
/// # Ok::<(), Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct DebugInfo {
    cx: Context,
    unit: AttrRef<DiCompileUnitAttr>,
}

fn reference<C: AttrConstraint>(cx: &Context, entry: impl AttrDef) -> AttrRef<Attribute, C> {
    AttrRef::try_new(cx, entry.intern(cx)).expect("xrcf bug: a debug entry is of the wrong kind")
}

/// A new identity for a debug entry.
pub(crate) fn distinct(cx: &Context) -> AttrRef<Attribute, Distinct> {
    reference(cx, DistinctAttr::new(Attribute::unit(cx)))
}

fn tag(name: &str) -> DwarfTag {
    DwarfTag::from_name(name).expect("xrcf bug: DWARF has no such tag")
}

fn line_and_column(cx: &Context, location: Location) -> (u32, u32) {
    location.position(cx).map_or((0, 0), |FilePosition { line, column, .. }| (line, column))
}

impl DebugInfo {
    /// Starts a compile unit for `file`, whose path is relative to `directory`. `producer` names the
    /// compiler. Debuggers show values as they do for C.
    pub fn new(cx: &Context, file: &str, directory: &str, producer: &str) -> Self {
        let file = AttrRef::new(cx, DiFileAttr::new(cx.name(file), cx.name(directory)));
        let language = DwarfLanguage::from_name("DW_LANG_C").unwrap_or_default();
        let unit =
            DiCompileUnitAttr::new(distinct(cx), language, file, false, DiEmissionKind::Full);
        Self::for_unit(cx, unit.with_producer(cx.name(producer)))
    }

    /// Builds on a compile unit of your own, such as one of another language.
    pub fn for_unit(cx: &Context, unit: DiCompileUnitAttr) -> Self {
        DebugInfo { cx: cx.clone(), unit: AttrRef::new(cx, unit) }
    }

    fn file(&self) -> AttrRef<DiFileAttr> {
        self.unit.get(&self.cx).file
    }

    fn basic(&self, name: &str, size_in_bits: u64, encoding: &str) -> DebugType {
        let (tag, name) = (tag("DW_TAG_base_type"), self.cx.name(name));
        let encoding = DwarfEncoding::from_name(encoding).unwrap_or_default();
        reference(&self.cx, DiBasicTypeAttr { tag, name, size_in_bits, encoding })
    }

    /// A signed integer.
    pub fn signed(&self, name: &str, bits: u64) -> DebugType {
        self.basic(name, bits, "DW_ATE_signed")
    }

    /// An unsigned integer.
    pub fn unsigned(&self, name: &str, bits: u64) -> DebugType {
        self.basic(name, bits, "DW_ATE_unsigned")
    }

    /// A floating-point number.
    pub fn float(&self, name: &str, bits: u64) -> DebugType {
        self.basic(name, bits, "DW_ATE_float")
    }

    /// A truth value in one byte.
    pub fn boolean(&self, name: &str) -> DebugType {
        self.basic(name, 8, "DW_ATE_boolean")
    }

    /// A pointer of `bits` bits to a `target`, or to anything.
    pub fn pointer(&self, target: Option<DebugType>, bits: u64) -> DebugType {
        let pointer = DiDerivedTypeAttr::new().with_tag(tag("DW_TAG_pointer_type"));
        reference(&self.cx, pointer.with_base_type(target).with_size_in_bits(bits))
    }

    /// An array of `len` elements.
    pub fn array(&self, element: DebugType, len: u32) -> DebugType {
        let cx = &self.cx;
        let range = DiSubrangeAttr::new().with_count(Attribute::int(cx, Type::I64, len.into()));
        let array = DiCompositeTypeAttr::new()
            .with_tag(tag("DW_TAG_array_type"))
            .with_base_type(element)
            .with_size_in_bits(size_in_bits(cx, element).unwrap_or(0).saturating_mul(len.into()));
        reference(cx, array.with_elements(vec![reference(cx, range)]))
    }

    /// A struct of `bits` bits. Each field has a name, a type, and its offset in bits.
    pub fn structure(&self, name: &str, bits: u64, fields: &[(&str, DebugType, u64)]) -> DebugType {
        let cx = &self.cx;
        let member = |&(name, ty, offset): &(&str, DebugType, u64)| {
            let member = DiDerivedTypeAttr::new().with_tag(tag("DW_TAG_member"));
            let member =
                member.with_name(cx.name(name)).with_base_type(ty).with_offset_in_bits(offset);
            reference(cx, member.with_size_in_bits(size_in_bits(cx, ty).unwrap_or(0)))
        };
        let record = DiCompositeTypeAttr::new().with_tag(tag("DW_TAG_structure_type"));
        let record = record.with_name(cx.name(name)).with_size_in_bits(bits);
        reference(cx, record.with_elements(fields.iter().map(member).collect()))
    }

    /// Describes `function`, of any dialect, as `name`. That changes its location. The ops in it
    /// are then in the scope that is returned, unless they are [located](DebugScope::locate) in another.
    pub fn function(
        &self,
        ir: &mut Ir,
        function: Op,
        name: &str,
        parameters: &[DebugType],
        result: Option<DebugType>,
    ) -> DebugScope {
        let (cx, location) = (&self.cx, function.location(ir));
        let result = result.unwrap_or_else(|| reference(cx, DiNullTypeAttr));
        let ty = DiSubroutineTypeAttr::new().with_types([&[result], parameters].concat());
        let (name, line) = (cx.name(name), line_and_column(cx, location).0);
        let entry = DiSubprogramAttr {
            id: Some(distinct(cx)),
            compile_unit: Some(self.unit),
            scope: AttrRef::try_new(cx, self.file().into()),
            name: Some(name),
            linkage_name: function.symbol_name(ir).filter(|&symbol| symbol != name),
            file: Some(self.file()),
            line,
            scope_line: line,
            subprogram_flags: DiSubprogramFlags::DEFINITION,
            ty: Some(AttrRef::new(cx, ty)),
            ..DiSubprogramAttr::default()
        };
        let scope = DebugScope { info: self.clone(), entry: reference(cx, entry) };
        function.set_location(ir, scope.locate(location));
        scope
    }

    /// Describes `global` as the variable `name`.
    pub fn global(&self, ir: &mut Ir, global: GlobalOp, name: &str, ty: DebugType) {
        let (cx, line) = (&self.cx, line_and_column(ir, global.location(ir)).0);
        let variable = DiGlobalVariableAttr::new(self.file(), line, ty)
            .with_scope(AttrRef::try_new(cx, self.unit.into()))
            .with_name(cx.name(name))
            .with_is_defined(true);
        let entry = DiGlobalVariableExpressionAttr::new(AttrRef::new(cx, variable))
            .with_expr(AttrRef::new(cx, DiExpressionAttr::default()));
        global.set_attr(ir, "dbg_exprs", Attribute::array(cx, [entry.intern(cx)]));
    }
}

/// The size that the entry `ty` states, or else that of the type which it is another name for.
pub(crate) fn size_in_bits(cx: &Context, ty: DebugType) -> Option<u64> {
    let mut ty = ty.attribute();
    while let Some(derived) = ty.get::<DiDerivedTypeAttr>(cx) {
        if derived.size_in_bits > 0 {
            return Some(derived.size_in_bits);
        }
        ty = derived.base_type?.attribute();
    }
    let bits = (ty.get::<DiBasicTypeAttr>(cx).map(|it| it.size_in_bits))
        .or_else(|| Some(ty.get::<DiCompositeTypeAttr>(cx)?.size_in_bits))
        .or_else(|| Some(ty.get::<DiStringTypeAttr>(cx)?.size_in_bits));
    bits.filter(|&bits| bits > 0)
}

/// A function, or a block in one, that can have variables.
#[derive(Clone, Debug)]
pub struct DebugScope {
    info: DebugInfo,
    entry: AttrRef<Attribute, DiScope>,
}

impl DebugScope {
    /// `location` as a place in this scope. The ops of a [block](Self::block) need it.
    pub fn locate(&self, location: Location) -> Location {
        Location::fused(&self.info.cx, [location], Some(self.entry.attribute()))
    }

    /// A block inside this scope that starts at `start`.
    pub fn block(&self, start: Location) -> DebugScope {
        let (cx, file) = (&self.info.cx, Some(self.info.file()));
        let (line, column) = line_and_column(cx, start);
        let entry = reference(cx, DiLexicalBlockAttr { scope: self.entry, file, line, column });
        DebugScope { info: self.info.clone(), entry }
    }

    /// A local variable that is declared at `location`.
    pub fn variable(&self, name: &str, location: Location, ty: DebugType) -> DebugVariable {
        self.local(0, name, location, ty)
    }

    /// The function's parameter at `index`, from 0.
    pub fn parameter(
        &self,
        index: u32,
        name: &str,
        location: Location,
        ty: DebugType,
    ) -> DebugVariable {
        self.local(index + 1, name, location, ty)
    }

    fn local(&self, arg: u32, name: &str, location: Location, ty: DebugType) -> DebugVariable {
        let cx = &self.info.cx;
        let position = location.position(cx);
        let entry = DiLocalVariableAttr::new(self.entry).with_name(cx.name(name)).with_ty(ty);
        let entry = entry.with_file(self.info.file()).with_line(position.map_or(0, |at| at.line));
        // A record without a position would not be exported.
        let (line, column) = line_and_column(cx, location);
        let file = position.map_or_else(|| cx.file(""), |at| at.file);
        let location = self.locate(Location::at(cx, file, line, column));
        DebugVariable { entry: AttrRef::new(cx, entry.with_arg(arg)), location }
    }
}

/// A parameter or a local variable of the source.
#[derive(Clone, Copy, Debug)]
pub struct DebugVariable {
    entry: AttrRef<DiLocalVariableAttr>,
    location: Location,
}

impl DebugVariable {
    /// Says that it lies at `address` for all of its life. `sroa` and `mem2reg` keep that true.
    pub fn declare(self, builder: &mut Builder<'_>, address: Value) -> DbgDeclareOp {
        DbgDeclareOp::build().addr(address).var_info(self.entry).at(self.location).insert(builder)
    }

    /// Says that it is `value` from here on.
    pub fn set(self, builder: &mut Builder<'_>, value: Value) -> DbgValueOp {
        DbgValueOp::build().value(value).var_info(self.entry).at(self.location).insert(builder)
    }
}
