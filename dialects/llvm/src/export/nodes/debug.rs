//! The entries of debug information.

use std::fmt::{Display, Write};

use foldhash::HashMap;
use xrcf_core::prelude::*;

use super::{Node, Nodes, Outcome, joined};
use crate::export::Quoted;
use crate::metadata::*;

#[derive(Default)]
pub(super) struct State {
    /// The node for each recursion id, and whether its fields are still being written.
    recursive: HashMap<Attribute, (Node, bool)>,
    /// The definitions of functions, by their id.
    subprograms: HashMap<Attribute, Node>,
    /// The units, each with its text up to its global variables, which are known only at the end.
    units: Vec<(Node, String)>,
    globals: HashMap<Node, Vec<Node>>,
}

/// The value of a field. Its text is `None` if LLVM assumes it.
trait Field {
    fn text(&self, nodes: &mut Nodes<'_>) -> Outcome<Option<String>>;
}

macro_rules! plain_fields {
    ($($ty:ty => |$it:ident| $text:expr,)*) => {$(
        impl Field for $ty {
            fn text(&self, _: &mut Nodes<'_>) -> Outcome<Option<String>> {
                let $it = *self;
                Ok(($it != <$ty>::default()).then(|| $text.to_string()))
            }
        }
    )*};
}

plain_fields! {
    bool => |it| it,
    u32 => |it| it,
    u64 => |it| it,
    DwarfTag => |it| it.name(),
    DwarfEncoding => |it| it.name(),
    DwarfConvention => |it| it.name(),
    DiFlags => |it| it.to_bits(),
}

/// A field that LLVM's parser asks for, whatever its value.
struct Always<T>(T);

impl<T: Display> Field for Always<T> {
    fn text(&self, _: &mut Nodes<'_>) -> Outcome<Option<String>> {
        Ok(Some(self.0.to_string()))
    }
}

/// A reference that LLVM's parser asks for, even if there is none.
struct OrNull<T>(T);

impl<T: Field> Field for OrNull<T> {
    fn text(&self, nodes: &mut Nodes<'_>) -> Outcome<Option<String>> {
        Ok(self.0.text(nodes)?.or_else(|| Some("null".to_owned())))
    }
}

impl Field for Name {
    fn text(&self, nodes: &mut Nodes<'_>) -> Outcome<Option<String>> {
        let bytes = self.as_bytes(nodes.cx);
        Ok((!bytes.is_empty()).then(|| Quoted(bytes).to_string()))
    }
}

impl Field for Attribute {
    fn text(&self, nodes: &mut Nodes<'_>) -> Outcome<Option<String>> {
        match self.as_i64(nodes.cx) {
            Some(bound) => Ok(Some(bound.to_string())),
            None if self.is::<DiNullTypeAttr>(nodes.cx) => Ok(None),
            None => Ok(Some(nodes.node(*self)?.to_string())),
        }
    }
}

impl<K, C> Field for xrcf_core::params::AttrRef<K, C> {
    fn text(&self, nodes: &mut Nodes<'_>) -> Outcome<Option<String>> {
        Attribute::from(*self).text(nodes)
    }
}

impl<T: Field> Field for Option<T> {
    fn text(&self, nodes: &mut Nodes<'_>) -> Outcome<Option<String>> {
        self.as_ref().map_or(Ok(None), |field| field.text(nodes))
    }
}

impl<T: Field + Copy> Field for Vec<T> {
    fn text(&self, nodes: &mut Nodes<'_>) -> Outcome<Option<String>> {
        let items: Outcome<Vec<_>> = self.iter().map(|&item| OrNull(item).text(nodes)).collect();
        let items = joined(items?.into_iter().flatten());
        Ok((!self.is_empty()).then(|| nodes.tuple(items).to_string()))
    }
}

fn recursion(cx: &Context, attr: Attribute) -> Option<(Attribute, bool)> {
    let (id, is_self) = match attr.get::<DiCompositeTypeAttr>(cx) {
        Some(it) => (it.rec_id, it.is_rec_self),
        None => attr.get::<DiSubprogramAttr>(cx).map(|it| (it.rec_id, it.is_rec_self))?,
    };
    Some((id?.into(), is_self))
}

impl Nodes<'_> {
    /// The node around `attr` that it refers back to, if it does.
    pub(super) fn enclosing_entry(&self, attr: Attribute) -> Outcome<Option<Node>> {
        let Some((id, is_self)) = recursion(self.cx, attr) else { return Ok(None) };
        match self.debug.recursive.get(&id) {
            Some(&(node, is_open)) => Ok((is_open || is_self).then_some(node)),
            None if is_self => Err("has a debug entry with `isRecSelf` that refers to none".into()),
            None => Ok(None),
        }
    }

    pub(super) fn debug_node(&mut self, attr: Attribute) -> Outcome {
        let cx = self.cx;
        let id = attr.get::<DiSubprogramAttr>(cx).and_then(|it| it.id).map(Attribute::from);
        if let Some(&node) = id.and_then(|id| self.debug.subprograms.get(&id)) {
            return Ok(node);
        }
        super::debug_checks::check(cx, attr)?;
        let (node, recursion_id) = (self.reserve(), recursion(cx, attr).map(|it| it.0));
        self.debug.recursive.extend(recursion_id.map(|id| (id, (node, true))));
        self.debug.subprograms.extend(id.map(|id| (id, node)));
        let text = self.debug_text(attr)?;
        self.debug.recursive.extend(recursion_id.map(|id| (id, (node, false))));
        if attr.is::<DiCompileUnitAttr>(cx) {
            self.debug.units.push((node, text));
            return Ok(node);
        }
        if let Some(expression) = attr.get::<DiGlobalVariableExpressionAttr>(cx) {
            let scope = expression.var.get(cx).scope.map(Attribute::from);
            let mut scopes = std::iter::successors(scope, |&scope| parent_scope(cx, scope));
            let unit = scopes.find_map(|scope| match scope.get::<DiSubprogramAttr>(cx) {
                Some(subprogram) => subprogram.compile_unit.map(Attribute::from),
                None => scope.is::<DiCompileUnitAttr>(cx).then_some(scope),
            });
            if let Some(unit) = unit {
                let unit = self.node(unit)?;
                self.debug.globals.entry(unit).or_default().push(node);
            }
        }
        Ok(self.define(node, format_args!("{text})")))
    }

    pub(super) fn finish_units(&mut self) {
        for (unit, text) in std::mem::take(&mut self.debug.units) {
            let globals = self.debug.globals.remove(&unit).map(|nodes| self.tuple(joined(nodes)));
            let globals = globals.map(|list| format!(", globals: {list}")).unwrap_or_default();
            self.define(unit, format_args!("{text}{globals})"));
            self.named.entry("llvm.dbg.cu").or_default().push(unit);
        }
    }

    fn entry(&mut self, kind: &str, fields: &[(&str, &dyn Field)]) -> Outcome<String> {
        let (mut text, mut separator) = (format!("{kind}("), "");
        for (key, field) in fields {
            if let Some(value) = field.text(self)? {
                write!(text, "{separator}{key}: {value}").map_err(|error| error.to_string())?;
                separator = ", ";
            }
        }
        Ok(text)
    }

    /// The text of an entry, without its closing parenthesis.
    fn debug_text(&mut self, attr: Attribute) -> Outcome<String> {
        let cx = self.cx;
        let quoted = |name: Name| Always(Quoted(name.as_bytes(cx)));
        macro_rules! entries {
            ($($it:ident: $def:ty => $kind:expr, { $($key:ident: $value:expr),* $(,)? })*) => {$(
                if let Some($it) = attr.get::<$def>(cx) {
                    return self.entry($kind, &[$((stringify!($key), &$value)),*]);
                }
            )*};
        }
        entries! {
            it: DiDerivedTypeAttr => "!DIDerivedType", {
                tag: Always(it.tag.name()), name: it.name, baseType: OrNull(it.base_type),
                size: it.size_in_bits, align: it.align_in_bits, offset: it.offset_in_bits,
                dwarfAddressSpace: it.dwarf_address_space.map(Always), extraData: it.extra_data,
                flags: (it.tag.name() == "DW_TAG_variable").then_some(Always("DIFlagStaticMember")),
            }
            it: DiLocalVariableAttr => "!DILocalVariable", {
                scope: OrNull(it.scope), name: it.name, arg: it.arg, file: it.file, line: it.line,
                type: it.ty, flags: it.flags, align: it.align_in_bits,
            }
            it: DiLexicalBlockAttr => "distinct !DILexicalBlock", {
                scope: OrNull(it.scope), file: it.file, line: it.line,
                column: u32::from(u16::try_from(it.column).unwrap_or(0)),
            }
            it: DiLexicalBlockFileAttr => "distinct !DILexicalBlockFile", {
                scope: OrNull(it.scope), file: it.file, discriminator: Always(it.discriminator),
            }
            it: DiCompositeTypeAttr => composite_kind(it), {
                tag: Always(it.tag.name()), name: it.name, file: it.file, line: it.line,
                scope: it.scope, baseType: it.base_type, size: it.size_in_bits,
                align: it.align_in_bits, flags: it.flags, elements: it.elements,
                dataLocation: it.data_location, associated: it.associated,
                allocated: it.allocated, rank: it.rank,
            }
            it: DiSubprogramAttr => subprogram_kind(it), {
                scope: it.scope, name: it.name, linkageName: it.linkage_name, file: it.file,
                line: it.line, type: it.ty, scopeLine: it.scope_line,
                spFlags: Always(it.subprogram_flags.to_bits()), unit: it.compile_unit,
                retainedNodes: it.retained_nodes, annotations: it.annotations,
            }
            it: DiSubroutineTypeAttr => "!DISubroutineType", {
                cc: it.calling_convention,
                types: if it.types.is_empty() { &Always("!{}") as &dyn Field } else { &it.types },
            }
            it: DiBasicTypeAttr => "!DIBasicType", {
                tag: it.tag, name: it.name, size: it.size_in_bits, encoding: it.encoding,
            }
            it: DiStringTypeAttr => "!DIStringType", {
                tag: it.tag, name: it.name, stringLength: it.string_length,
                stringLengthExpression: it.string_length_exp,
                stringLocationExpression: it.string_location_exp, size: it.size_in_bits,
                align: it.align_in_bits, encoding: it.encoding,
            }
            it: DiSubrangeAttr => "!DISubrange", {
                count: it.count, lowerBound: it.lower_bound, upperBound: it.upper_bound,
                stride: it.stride,
            }
            it: DiGenericSubrangeAttr => "!DIGenericSubrange", {
                count: it.count, lowerBound: it.lower_bound, upperBound: it.upper_bound,
                stride: it.stride,
            }
            it: DiFileAttr => "!DIFile", {
                filename: quoted(it.name), directory: quoted(it.directory),
            }
            it: DiCompileUnitAttr => "distinct !DICompileUnit", {
                language: Always(it.source_language.name()), file: it.file, producer: it.producer,
                isOptimized: it.is_optimized, splitDebugFilename: it.split_debug_filename,
                emissionKind: Always(it.emission_kind as u32),
                nameTableKind: it.name_table_kind as u32,
            }
            it: DiGlobalVariableAttr => "distinct !DIGlobalVariable", {
                name: it.name, linkageName: it.linkage_name, scope: it.scope, file: it.file,
                line: it.line, type: it.ty, isLocal: Always(it.is_local_to_unit),
                isDefinition: Always(it.is_defined), align: it.align_in_bits,
            }
            it: DiGlobalVariableExpressionAttr => "!DIGlobalVariableExpression", {
                var: it.var,
                expr: it.expr.map_or_else(|| DiExpressionAttr::default().intern(cx), Into::into),
            }
            it: DiLabelAttr => "!DILabel", {
                scope: OrNull(it.scope), name: quoted(it.name.unwrap_or_else(|| cx.name(""))),
                file: OrNull(it.file), line: Always(it.line),
            }
            it: DiModuleAttr => "!DIModule", {
                scope: OrNull(it.scope), name: quoted(it.name.unwrap_or_else(|| cx.name(""))),
                configMacros: it.config_macros, includePath: it.include_path,
                apinotes: it.apinotes, file: it.file, line: it.line, isDecl: it.is_decl,
            }
            it: DiNamespaceAttr => "!DINamespace", {
                scope: OrNull(it.scope), name: it.name, exportSymbols: it.export_symbols,
            }
            it: DiCommonBlockAttr => "!DICommonBlock", {
                scope: OrNull(it.scope), declaration: it.decl, name: it.name, file: it.file,
                line: it.line,
            }
            it: DiImportedEntityAttr => "!DIImportedEntity", {
                tag: Always(it.tag.name()), scope: OrNull(it.scope), entity: it.entity,
                file: it.file, line: it.line, name: it.name, elements: it.elements,
            }
        }
        let Some(expression) = attr.get::<DiExpressionAttr>(cx) else {
            return Err(format!("has {}, which is not metadata of LLVM", attr.display(cx)));
        };
        let steps = merge_fragments(&expression.operations);
        let words = steps.iter().flat_map(|step| {
            let arguments = step.arguments.iter().map(u64::to_string);
            std::iter::once(step.opcode.name().to_owned()).chain(arguments)
        });
        Ok(format!("!DIExpression({}", joined(words)))
    }
}

/// LLVM takes one fragment, so a part of a part becomes a part of the whole.
fn merge_fragments(steps: &[DiOperation]) -> Vec<DiOperation> {
    let is_fragment = |step: &DiOperation| {
        step.opcode.name() == "DW_OP_LLVM_fragment" && step.arguments.len() == 2
    };
    let mut steps = steps.to_vec();
    steps.dedup_by(|outer, inner| {
        let is_nested = is_fragment(outer) && is_fragment(inner);
        if is_nested {
            inner.arguments[0] = inner.arguments[0].wrapping_add(outer.arguments[0]);
        }
        is_nested
    });
    steps
}

impl Field for &dyn Field {
    fn text(&self, nodes: &mut Nodes<'_>) -> Outcome<Option<String>> {
        (**self).text(nodes)
    }
}

/// Two types that a program declares are different even if they look alike.
fn composite_kind(it: &DiCompositeTypeAttr) -> &'static str {
    match it.tag.name().trim_start_matches("DW_TAG_") {
        "class_type" | "enumeration_type" | "structure_type" | "union_type" => {
            "distinct !DICompositeType"
        }
        _ => "!DICompositeType",
    }
}

fn subprogram_kind(it: &DiSubprogramAttr) -> &'static str {
    match it.subprogram_flags.contains(DiSubprogramFlags::DEFINITION) {
        true => "distinct !DISubprogram",
        false => "!DISubprogram",
    }
}
