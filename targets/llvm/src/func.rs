//! The patterns for `func`. LLVM's functions have at most one result, so several become a struct.

use xrcf_core::prelude::*;
use xrcf_func as func;
use xrcf_llvm as llvm;

use crate::build::{adopt_attrs, rename, rename_with_attrs, typed, verify_later};
use crate::memref::calls::{Passing, spread_attrs};
use crate::one_to_one::one_to_one;
use crate::runtime;

/// The attribute of a function, or a module of functions, that takes and returns its memrefs as bare
/// pointers.
const BARE: &str = "llvm.bareptr";

pub(crate) fn patterns(conversion: &mut Conversion) {
    patterns_with(conversion, false);
}

/// With `all_bare`, every function is lowered as if it had the attribute [`BARE`].
pub(crate) fn patterns_with(conversion: &mut Conversion, all_bare: bool) {
    conversion
        .add(move |op, rewriter| function(op, rewriter, all_bare))
        .add(move |op, rewriter| leave(op, rewriter, all_bare))
        .add(move |op: func::CallOp, rewriter| {
            call(*op, rewriter, Some(op.callee(rewriter)), all_bare)
        })
        .add(move |op: func::CallIndirectOp, rewriter| call(*op, rewriter, None, all_bare))
        .add(move |op, rewriter| address(op, rewriter, all_bare));
}

fn lookup(rewriter: &mut Rewriter, name: Name) -> Option<Op> {
    let reference = xrcf_core::attrs::SymbolRefAttr::flat(name).intern(rewriter);
    rewriter.lookup_symbol(reference)
}

/// Whether `op`, or the module around it, has that attribute.
fn is_marked_bare(ir: &Ir, op: Option<Op>) -> bool {
    let module = op.and_then(|op| op.nearest_symbol_table(ir));
    [op, module].into_iter().flatten().any(|op| op.attr(ir, BARE).is_some())
}

fn passings(
    rewriter: &mut Rewriter,
    op: Op,
    types: &[Type],
    is_result: bool,
    is_bare: bool,
) -> Result<Vec<Passing>> {
    let passings: Result<_> =
        types.iter().map(|ty| Passing::of(rewriter, op, *ty, is_result, is_bare)).collect();
    // No other pattern may take the op, with a convention that its counterpart does not have.
    passings.inspect_err(|error| {
        if is_bare {
            rewriter.abort(error.clone());
        }
    })
}

fn crossing_types(cx: &Context, passings: &[Passing]) -> Vec<Type> {
    passings.iter().flat_map(|passing| passing.types(cx)).collect()
}

/// The values that cross for the operands of `op`, and how each is passed.
fn send_operands(
    rewriter: &mut Rewriter,
    op: Op,
    is_result: bool,
    is_bare: bool,
) -> Result<(Vec<Value>, Vec<Passing>)> {
    let operands = op.operands(rewriter).to_vec();
    let types: Vec<Type> =
        (0..operands.len()).map(|at| rewriter.original_operand_type(at)).collect();
    let passings = passings(rewriter, op, &types, is_result, is_bare)?;
    Ok((
        passings.iter().zip(operands).flat_map(|(it, value)| it.send(rewriter, value)).collect(),
        passings,
    ))
}

/// Gives `entry` the arguments that cross, and rebuilds its old ones from them.
fn receive_arguments(rewriter: &mut Rewriter, entry: Block, passings: &[Passing]) {
    let (old, point) = (entry.arguments(rewriter).to_vec(), rewriter.point());
    rewriter
        .set_point(entry.first_op(rewriter).map_or(InsertPoint::End(entry), InsertPoint::Before));
    for (passing, old) in passings.iter().zip(&old) {
        let location = old.location(rewriter);
        let new: Vec<Value> = passing
            .types(rewriter)
            .into_iter()
            .map(|ty| entry.add_argument(rewriter, ty, location))
            .collect();
        let value = passing.receive(rewriter, &new);
        old.replace_all_uses(rewriter, value);
    }
    entry.erase_arguments(rewriter, |at| at < old.len());
    rewriter.set_point(point);
}

/// The calling convention of the function `name`, converted or not, unless it is that of C.
fn convention_of(rewriter: &mut Rewriter, name: Name) -> Option<llvm::CConv> {
    let convention = lookup(rewriter, name)?.attr(rewriter, "CConv")?;
    convention.get(rewriter).copied().filter(|&it| it != llvm::CConv::default())
}

fn address(op: func::ConstantOp, rewriter: &mut Rewriter, all_bare: bool) -> Result {
    let name = op.value(rewriter);
    let function = lookup(rewriter, name);
    if convention_of(rewriter, name).is_some()
        || !all_bare && is_marked_bare(rewriter, function) != is_marked_bare(rewriter, Some(*op))
    {
        let name = name.as_str(rewriter);
        let problem =
            format_args!("a function type cannot state the calling convention of @{name}");
        return Err(op.error(rewriter, problem));
    }
    rename::<llvm::AddressOfOp>(rewriter, *op).set_global_name(rewriter, name);
    Ok(())
}

/// The one type that holds `results`.
fn packed(cx: &Context, results: &[Type]) -> Option<Type> {
    match results {
        [] | [_] => results.first().copied(),
        _ => Some(llvm::StructType::literal(results.iter().copied()).intern(cx)),
    }
}

fn function(op: func::FuncOp, rewriter: &mut Rewriter, all_bare: bool) -> Result {
    let (is_bare, (inputs, results)) =
        (all_bare || is_marked_bare(rewriter, Some(*op)), op.signature(rewriter));
    let (inputs, results) = (inputs.to_vec(), results.to_vec());
    let (inputs, results) = (
        passings(rewriter, *op, &inputs, false, is_bare)?,
        passings(rewriter, *op, &results, true, is_bare)?,
    );
    let result = packed(rewriter, &crossing_types(rewriter, &results));
    let mut ty = llvm::FuncType::new(rewriter, crossing_types(rewriter, &inputs), result);
    let body = op.body(rewriter);
    rewriter.convert_region_arguments(body)?;
    if inputs.iter().any(|input| !matches!(input, Passing::Whole(_))) {
        if let Some(entry) = body.entry(rewriter) {
            receive_arguments(rewriter, entry, &inputs);
        }
        if let Some(attrs) =
            op.attr(rewriter, "arg_attrs").map(|it| spread_attrs(rewriter, &inputs, it))
        {
            op.set_attr(rewriter, "arg_attrs", attrs);
        }
    }

    let linkage = op.remove_attr(rewriter, "llvm.linkage");
    let varargs = op.remove_attr(rewriter, "func.varargs");
    ty.is_variadic = varargs.is_some_and(|it| it.as_bool(rewriter) == Some(true));
    let has_attrs = op.arg_attrs(rewriter).or(op.res_attrs(rewriter)).is_some();
    let (new, ty) = (rename_with_attrs::<llvm::FuncOp>(rewriter, *op), ty.intern(rewriter));
    new.set_function_type(rewriter, ty);
    if results.len() > 1 {
        new.remove_attr(rewriter, "res_attrs");
    }
    if let Some(linkage) = linkage {
        new.set_attr(rewriter, "linkage", linkage);
    }
    // An `llvm.func` has rules for these ops, such as that it names a `personality`.
    let ruled = [llvm::LandingpadOp::info(), llvm::ResumeOp::info(), llvm::BlockTagOp::info()];
    let has_ruled = body.ops(rewriter).any(|op| ruled.contains(&op.info(rewriter)));
    if has_attrs || linkage.is_some() || has_ruled {
        verify_later(rewriter, *new);
    }
    if new.remove_attr(rewriter, "llvm.emit_c_interface").is_some() {
        crate::c_interface::add(rewriter, new, inputs);
    }
    crate::library::prevent_folding(rewriter, new);
    Ok(())
}

fn leave(op: func::ReturnOp, rewriter: &mut Rewriter, all_bare: bool) -> Result {
    let is_bare = all_bare || is_marked_bare(rewriter, op.parent(rewriter));
    let (values, _) = send_operands(rewriter, *op, true, is_bare)?;
    op.set_operands(rewriter, &values);
    if let values @ [_, _, ..] = op.values(rewriter) {
        let values = values.to_vec();
        let ty = llvm::StructType::literal(op.operand_types(rewriter)).intern(rewriter);
        let mut all = typed::<llvm::PoisonOp>(rewriter, &[], ty);
        for (value, index) in values.into_iter().zip(0..) {
            let insertion = llvm::InsertValueOp::build().container(all).value(value);
            all = insertion.position([index]).insert(rewriter).res(rewriter);
        }
        op.set_operands(rewriter, &[all]);
    }
    one_to_one::<_, llvm::ReturnOp>(op, rewriter);
    Ok(())
}

fn call(op: Op, rewriter: &mut Rewriter, callee: Option<Name>, all_bare: bool) -> Result {
    let function = callee.and_then(|name| lookup(rewriter, name));
    let is_bare = all_bare || is_marked_bare(rewriter, function.or(Some(op)));
    let results: Vec<Type> =
        (0..op.results(rewriter).len()).map(|at| rewriter.original_result_type(at)).collect();
    let results = passings(rewriter, op, &results, true, is_bare)?;
    let (operands, inputs) = send_operands(rewriter, op, false, is_bare)?;
    let result = packed(rewriter, &crossing_types(rewriter, &results));
    if let Some(attrs) = op.attr(rewriter, "arg_attrs").filter(|_| operands.len() > inputs.len()) {
        let attrs = spread_attrs(rewriter, &inputs[usize::from(callee.is_none())..], attrs);
        op.set_attr(rewriter, "arg_attrs", attrs);
    }
    let new = runtime::call(rewriter, callee, &operands, result);
    // The attributes of several results do not describe the struct that holds them.
    let of_result = (results.len() <= 1).then_some("res_attrs");
    for name in ["arg_attrs", "no_inline"].into_iter().chain(of_result) {
        if let Some(value) = op.attr(rewriter, name) {
            new.set_attr(rewriter, name, value);
        }
    }
    adopt_attrs(rewriter, op, *new);
    if let Some(convention) = callee.and_then(|name| convention_of(rewriter, name)) {
        new.set_cconv(rewriter, convention);
    }
    if let Some(function) = function.and_then(|it| it.get::<llvm::FuncOp>(rewriter))
        && function.func_type(rewriter).is_variadic
    {
        let ty = function.function_type(rewriter);
        new.set_var_callee_type(rewriter, ty);
    }

    let receive = |(passing, at): (&Passing, i64)| {
        let all = new.result(rewriter, 0);
        let value = if results.len() == 1 {
            all
        } else {
            llvm::ExtractValueOp::create(rewriter, (all, [at]))
        };
        passing.receive(rewriter, &[value])
    };
    let values: Vec<Value> = results.iter().zip(0..).map(receive).collect();
    rewriter.replace_op(op, &values);
    Ok(())
}
