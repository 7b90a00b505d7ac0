//! The ops at the top level of a module.

use xrcf_core::attrs::SymbolRefAttr;
use xrcf_core::prelude::*;

use super::Keyword;
use super::constants::address;
use crate::export::attributes::{Attachments, Parameter, alignment, group};
use crate::export::blobs::size_as_bytes;
use crate::export::module::named_node;
use crate::export::nodes::{Request, subprogram_of};
use crate::export::pieces::{Identifier, With};
use crate::export::types::{address_space, ellipsis, in_space, sized};
use crate::export::{Emitter, ExportOp, Global, List, Literal, Metadata, Piece, Quoted, checks};
use crate::*;

exports! { ExportOp::export in register:
    FuncOp => function;
    GlobalOp => global;
    AliasOp => |op, ir, out| {
        let storage = (op.thread_local(ir).then_some(" thread_local"), op.unnamed_addr(ir));
        let linking = linking(op.linkage(ir), op.dso_local(ir), op.link_visibility(ir));
        symbol(out, *op)?.write((" =", linking, storage, " alias ", op.alias_type(ir), ", "));
        let value = returned(ir, op.initializer(ir));
        out.write_folded(value.ok_or_else(|| op.error(ir, "does not say what it stands for"))?)?;
        out.write("\n");
        Ok(())
    };
    IFuncOp => |op, ir, out| {
        let linking = linking(op.linkage(ir), op.dso_local(ir), op.link_visibility(ir));
        let ty = op.resolver_type(ir);
        let resolver = (ty, " ", address(op.resolver(ir), address_space(ir, ty)));
        symbol(out, *op)?.write((" =", linking, op.unnamed_addr(ir), " ifunc "));
        out.write((op.i_func_type(ir), ", ", resolver, "\n"));
        Ok(())
    };
    ComdatOp => |op, ir, out| {
        at_top_level(out, *op)?;
        for selector in op.body(ir).ops(ir).filter_map(|op| op.get::<ComdatSelectorOp>(ir)) {
            let (name, kind) = (selector.sym_name(ir), Keyword(selector.comdat(ir)));
            out.op = *selector;
            out.request(Request::Comdat(name));
            out.write((Identifier("$", name.as_bytes(ir)), " = comdat ", kind, "\n"));
        }
        Ok(())
    };
    GlobalCtorsOp => |op, _, out| structors(out, *op, "ctors");
    GlobalDtorsOp => |op, _, out| structors(out, *op, "dtors");
    LinkerOptionsOp => |op, ir, out| {
        let options = items(ir, *op, "options").iter().filter_map(|option| option.as_name(ir));
        out.write(named_node("llvm.linker.options", List(options.map(|it| ("!", Quoted(it))))));
        Ok(())
    };
    ModuleFlagsOp => |op, ir, out| {
        items(ir, *op, "flags").iter().for_each(|&flag| out.request(Request::Flag(flag)));
        Ok(())
    };
}

fn items<'a>(ir: &'a Ir, op: Op, name: &str) -> &'a [Attribute] {
    op.attr(ir, name).and_then(|attr| attr.as_array(ir)).unwrap_or_default()
}

fn at_top_level(out: &Emitter<'_>, op: Op) -> Result {
    match out.body.function {
        Some(_) => Err(op.error(out.ir, "cannot be exported inside of a function")),
        None => Ok(()),
    }
}

/// Starts the line that defines the symbol `op`.
fn symbol<'e, 'a>(out: &'e mut Emitter<'a>, op: Op) -> Result<&'e mut Emitter<'a>> {
    at_top_level(out, op)?;
    Ok(out.write(op.symbol_name(out.ir).map(Global)))
}

fn returned(ir: &Ir, region: Region) -> Option<Value> {
    region.entry(ir)?.last_op(ir)?.operands(ir).first().copied()
}

fn linking(linkage: Linkage, dso_local: bool, visibility: LinkVisibility) -> impl Piece {
    // No other module sees a local symbol, and LLVM refuses to be told how well.
    let is_local = matches!(linkage, Linkage::Private | Linkage::Internal);
    let visibility = Some(visibility).filter(|&it| it != LinkVisibility::Default && !is_local);
    (
        (linkage != Linkage::External).then_some((" ", Keyword(linkage))),
        dso_local.then_some(" dso_local"),
        visibility.map(|visibility| (" ", Keyword(visibility))),
    )
}

impl Piece for UnnamedAddr {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.write((self != Self::None).then_some((" ", Keyword(self))));
    }
}

/// The section, comdat and alignment of a function or global. `comma` goes before each.
fn placement(op: Op, comma: &'static str, is_defined: bool) -> impl Piece {
    With(move |out| {
        let ir = out.ir;
        let section = op.attr(ir, "section").and_then(|section| section.as_name(ir));
        out.write(section.map(|section| (comma, "section ", Quoted(section))));
        if let Some(comdat) = op.attr(ir, "comdat").and_then(|it| it.get::<SymbolRefAttr>(ir)) {
            if !is_defined {
                out.fail("is only declared, so it cannot be in a comdat");
            }
            out.write((comma, "comdat(", Identifier("$", comdat.leaf().as_bytes(ir)), ")"));
        }
        out.write(alignment(comma, op.attr(ir, "alignment").and_then(|bytes| bytes.as_i64(ir))));
    })
}

fn global(op: GlobalOp, ir: &Ir, out: &mut Emitter<'_>) -> Result {
    checks::global(ir, op)?;
    let (linkage, ty) = (op.linkage(ir), op.global_type(ir));
    let (given, computed) = (op.value(ir), returned(ir, op.initializer(ir)));
    let is_defined = match linkage {
        Linkage::External => given.is_some() || computed.is_some(),
        linkage => linkage != Linkage::ExternWeak,
    };
    symbol(out, *op)?
        .write((" =", (linkage == Linkage::External && !is_defined).then_some(" external")))
        .write(linking(linkage, op.dso_local(ir), op.link_visibility(ir)))
        .write((op.thread_local(ir).then_some(" thread_local"), op.unnamed_addr(ir)))
        .write(in_space(op.addr_space(ir).cast_unsigned()))
        .write(op.externally_initialized(ir).then_some(" externally_initialized"))
        .write(if op.is_constant(ir) { " constant " } else { " global " });
    match (given, computed) {
        _ if !is_defined => ty.write_to(out),
        (_, Some(value)) => out.write_folded(value)?,
        (Some(value), _) => {
            // Bytes have no alignment of their own, and LLVM asks for the type of an appended array.
            let may_retype = out.module.arrays_as_bytes
                && op.attr(ir, "alignment").is_some()
                && linkage != Linkage::Appending;
            match may_retype.then(|| size_as_bytes(ir, &out.module.layout, value, ty)).flatten() {
                Some(size) => {
                    out.write(format!("[{size} x i8] c\"").as_str());
                    out.request(Request::Blob(value));
                    out.write("\"");
                }
                None => (sized(ty), " ", Literal(value, ty)).write_to(out),
            }
        }
        // LLVM asks for zeros where the linker merges definitions.
        _ if linkage == Linkage::Common => (sized(ty), " zeroinitializer").write_to(out),
        _ => (sized(ty), " undef").write_to(out),
    }
    out.write(placement(*op, ", ", is_defined));
    for &expression in items(ir, *op, "dbg_exprs") {
        out.write((", !dbg ", Metadata(expression)));
    }
    out.write((group(*op), "\n"));
    Ok(())
}

fn function(op: FuncOp, ir: &Ir, out: &mut Emitter<'_>) -> Result {
    at_top_level(out, *op)?;
    checks::function(ir, op)?;
    let ty = op.func_type(ir);
    let (region, lists) = (op.body(ir), op.attr(ir, "arg_attrs"));
    let entry = region.entry(ir);
    let has_subprogram =
        subprogram_of(ir, op.location(ir)).is_some() || entry.is_some() && out.module.line_tables;
    out.body.start(Some(*op));
    out.body.has_subprogram = has_subprogram;
    let metadata = || {
        let subprogram = has_subprogram.then_some(With(|out| out.request(Request::Subprogram)));
        (subprogram, Attachments("", *op))
    };
    let parameters = ty.inputs.iter().enumerate().map(|(index, &ty)| {
        let name = entry.map(|entry| (" ", entry.argument(ir, index)));
        (ty, Parameter::at(ir, lists, index), name)
    });
    let personality = op.personality(ir).filter(|_| entry.is_some());
    match entry {
        Some(_) => out.write("\ndefine"),
        None => out.write(("declare", metadata())),
    };
    out.write((linking(op.linkage(ir), op.dso_local(ir), op.link_visibility(ir)), op.cconv(ir)))
        .write((Parameter::at(ir, op.attr(ir, "res_attrs"), 0), " ", ty.result, " "))
        .write((Global(op.sym_name(ir)), "(", List(parameters), ellipsis(ty), ")"))
        .write((op.unnamed_addr(ir), group(*op), placement(*op, " ", entry.is_some())))
        .write(op.garbage_collector(ir).map(|name| (" gc ", Quoted(name))))
        .write(personality.map(|name| (" personality ptr ", address(name, 0))));
    if entry.is_some() {
        out.write((metadata(), " {\n")).check()?;
        out.write_blocks(*op, region)?;
        out.write("}");
    }
    out.write("\n").body.start(None);
    Ok(())
}

/// LLVM has one list for the module, so the first op of a kind writes the entries of all.
fn structors(out: &mut Emitter<'_>, op: Op, name: &str) -> Result {
    let ir = out.ir;
    at_top_level(out, op)?;
    let is_alike = |other: &Op| other.info(ir) == op.info(ir);
    let mut earlier = std::iter::successors(op.prev(ir), |op| op.prev(ir));
    if earlier.any(|other| is_alike(&other)) {
        return Ok(());
    }
    let is_twice = out.module.symbol(format!("llvm.global_{name}").as_bytes()).is_some();
    ensure!(!is_twice, op, ir, "becomes @llvm.global_{name}, which the module has already");
    let space = out.module.program_space;
    let ty = move || ("{ i32, ptr", in_space(space), ", ptr }");
    let mut entries = Vec::new();
    for &op in out.module.ops.iter().filter(|op| is_alike(op)) {
        let [functions, priorities, data] =
            [name, "priorities", "data"].map(|it| items(ir, op, it));
        entries.extend(functions.iter().zip(priorities).zip(data).map(
            |((function, priority), data)| {
                let data = data.as_symbol(ir);
                let start = (ty(), " { i32 ", priority.as_i64(ir), ", ptr", in_space(space), " ");
                let data = (data.map(|name| address(name, 0)), data.is_none().then_some("null"));
                (start, function.as_symbol(ir).map(Global), ", ptr ", data, " }")
            },
        ));
    }
    out.write(("@llvm.global_", name, " = appending global [", entries.len()));
    out.write((" x ", ty(), "] [", List(entries), "]\n"));
    Ok(())
}
