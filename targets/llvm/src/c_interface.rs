//! `llvm.emit_c_interface`: a wrapper of a function, named `_mlir_ciface_` and its name, that C can
//! call or define. It hands a struct result over through a pointer, which comes first, and takes a
//! pointer to the descriptor of each memref.

use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::prelude::*;
use xrcf_llvm::{ConstantOp, FuncOp, FuncType, Linkage, PointerType, ReturnOp, StructType};

use crate::build::{load, on_stack, store};
use crate::memref::calls::Passing;
use crate::memref::descriptor::{pack, unpack};
use crate::runtime::{call, declare, open_body};

/// What a wrapper does not take over as it stands. It has C's calling convention in any case.
const OWN_ATTRS: [&str; 7] =
    ["sym_name", "sym_visibility", "function_type", "linkage", "CConv", "arg_attrs", "res_attrs"];

pub(crate) fn add(rewriter: &mut Rewriter, function: FuncOp, passings: Vec<Passing>) {
    rewriter.defer(move |ir, symbols| {
        let (own_name, ty) = (function.sym_name(ir), function.func_type(ir).clone());
        let name = ir.name([b"_mlir_ciface_", own_name.as_bytes(ir)].concat());
        if ty.is_variadic {
            return Err(function.error(ir, "is variadic, so it cannot have a C interface"));
        } else if symbols.lookup_name(ir, *function, name).is_some() {
            let problem = format_args!("needs the name @{}, which is taken", name.as_str(ir));
            return Err(function.error(ir, problem));
        }
        let result = ty.results(ir).first().copied();
        let stored = result.filter(|ty| ty.is::<StructType>(ir));
        let (pointer, returned) =
            (PointerType::default_type(ir), result.filter(|_| stored.is_none()));
        let input = |it: &Passing| {
            if matches!(it, Passing::Scalars(_)) { pointer } else { it.types(ir)[0] }
        };
        let inputs = stored.map(|_| pointer).into_iter().chain(passings.iter().map(input));
        let wrapper_type = FuncType::new(ir, inputs, returned).intern(ir);
        let wrapper = declare(&mut Builder::after(ir, *function), name, wrapper_type);
        share_attrs(ir, function, wrapper, stored.is_some(), &passings);

        // The debug entry of the function describes the code that is not made here.
        let place = function.location(ir).position(ir);
        let place =
            place.map_or(Location::UNKNOWN, |at| Location::at(ir, at.file, at.line, at.column));
        if function.body(ir).is_empty(ir) {
            function.set_location(ir, place);
            function.set_linkage(ir, Linkage::Private);
            call_into_c(ir, function, wrapper, stored, &passings);
        } else {
            wrapper.set_location(ir, place);
            call_from_c(ir, function, wrapper, stored, &passings);
        }
        Ok(())
    });
}

/// Defines `function` as a call of `wrapper`, which C defines. A struct result is `stored`.
fn call_into_c(
    ir: &mut Ir,
    function: FuncOp,
    wrapper: FuncOp,
    stored: Option<Type>,
    passings: &[Passing],
) {
    let (builder, arguments) = &mut open_body(ir, function);
    let slot = stored.map(|ty| slot_for(builder, ty));
    let mut rest = &arguments[..];
    let argument = |passing: &Passing| {
        let values = rest.split_off(..passing.types(builder).len()).unwrap_or_default();
        let Passing::Scalars(ty) = *passing else { return values[0] };
        let (descriptor, slot) = (pack(builder, ty, values), slot_for(builder, ty));
        store(builder, descriptor, slot);
        slot
    };
    let arguments: Vec<_> = slot.into_iter().chain(passings.iter().map(argument)).collect();
    let direct = forward(builder, wrapper, &arguments);
    let value = direct.or(slot.zip(stored).map(|(slot, ty)| load(builder, slot, ty)));
    ReturnOp::build().arg(value).insert(builder);
}

/// Defines `wrapper`, which C calls, as a call of `function`.
fn call_from_c(
    ir: &mut Ir,
    function: FuncOp,
    wrapper: FuncOp,
    stored: Option<Type>,
    passings: &[Passing],
) {
    let (builder, arguments) = &mut open_body(ir, wrapper);
    let slot = stored.map(|_| arguments.remove(0));
    let values = |(passing, &argument): (&Passing, &Value)| {
        let Passing::Scalars(ty) = *passing else { return vec![argument] };
        let descriptor = load(builder, argument, ty);
        unpack(builder, descriptor)
    };
    let arguments: Vec<_> = passings.iter().zip(&*arguments).flat_map(values).collect();
    let value = forward(builder, function, &arguments);
    if let Some((slot, value)) = slot.zip(value) {
        store(builder, value, slot);
    }
    ReturnOp::build().arg(value.filter(|_| slot.is_none())).insert(builder);
}

fn slot_for(builder: &mut Builder, ty: Type) -> Value {
    let one = ConstantOp::int(builder, Type::I64, 1);
    on_stack(builder, ty, one).res(builder)
}

/// Gives `wrapper` the attributes of `function`, of its arguments and of its result.
fn share_attrs(
    ir: &mut Ir,
    function: FuncOp,
    wrapper: FuncOp,
    has_slot: bool,
    passings: &[Passing],
) {
    let has_pointers = has_slot || passings.iter().any(|it| matches!(it, Passing::Scalars(_)));
    for (slot, field) in FuncOp::info().attrs().iter().enumerate() {
        // Using those pointers is an effect that the function does not have.
        let is_own =
            OWN_ATTRS.contains(&field.name()) || has_pointers && field.name() == "memory_effects";
        if !is_own {
            wrapper.set_slot(ir, slot, function.slot(ir, slot));
        }
    }
    wrapper.set_discardable(ir, function.discardable(ir));
    if !matches!(function.linkage(ir), Linkage::Private | Linkage::Internal) {
        wrapper.set_linkage(ir, function.linkage(ir));
    }
    if let Some(arguments) = function.arg_attrs(ir) {
        let (none, mut rest) = (DictionaryAttr::default().intern(ir), &arguments[..]);
        let slot = has_slot.then_some(none);
        let arguments =
            passings.iter().map(|passing| match rest.split_off(..passing.types(ir).len()) {
                Some([only]) => *only,
                _ => none,
            });
        wrapper.set_attr(ir, "arg_attrs", Attribute::array(ir, slot.into_iter().chain(arguments)));
    }
    if let Some(result) = function.attr(ir, "res_attrs").filter(|_| !has_slot) {
        wrapper.set_attr(ir, "res_attrs", result);
    }
    let ty = wrapper.func_type(ir);
    for (name, types) in [("arg_attrs", ty.inputs.to_vec()), ("res_attrs", ty.results(ir).to_vec())]
    {
        extend_booleans(ir, wrapper, name, &types);
    }
}

/// C's `bool` is a whole byte, of which LLVM sets only one bit unless it is told to.
fn extend_booleans(ir: &mut Ir, wrapper: FuncOp, list: &str, types: &[Type]) {
    if !types.contains(&Type::I1) {
        return;
    }
    let given = wrapper.attr(ir, list).and_then(|it| it.as_array(ir)).unwrap_or_default();
    let extended = types.iter().enumerate().map(|(index, &ty)| {
        let own = given.get(index).and_then(|it| it.get::<DictionaryAttr>(ir));
        let mut attrs = own.cloned().unwrap_or_default();
        if ty == Type::I1 && attrs.get(ir, "llvm.signext").is_none() {
            attrs.insert(ir, ir.name("llvm.zeroext"), Attribute::unit(ir));
        }
        attrs.intern(ir)
    });
    let extended = Attribute::array(ir, extended);
    wrapper.set_attr(ir, list, extended);
}

/// Calls `callee` in the way that it expects, and returns its result.
fn forward(builder: &mut Builder, callee: FuncOp, arguments: &[Value]) -> Option<Value> {
    let name = callee.sym_name(builder);
    let result = callee.func_type(builder).results(builder).first().copied();
    let call = call(builder, Some(name), arguments, result);
    for name in ["CConv", "arg_attrs", "res_attrs"] {
        if let Some(value) = callee.attr(builder, name) {
            call.set_attr(builder, name, value);
        }
    }
    call.res(builder)
}
