//! Conversions of one type to several or none.
//!
//! The parts of a value are packed by a cast to its old type, so the fields of its users stay where
//! they are. Once all users have asked for the parts, the cast is unused.

use super::{Rewriter, TypeConverter};
use crate::builtin::UnrealizedConversionCastOp as CastOp;
use crate::context::Type;
use crate::define::OpDef;
use crate::define::access::field_range;
use crate::define::schema::{Arity, OpSchema, Side};
use crate::diagnostic::Result;
use crate::interfaces::{CallLike, CallableOp};
use crate::ir::{Block, Builder, InsertPoint, Ir, Op, OpState, Value};

fn pack(builder: &mut Builder<'_>, parts: &[Value], ty: Type) -> Value {
    CastOp::create(builder, (parts, [ty])).outputs(builder)[0]
}

fn unpack(builder: &mut Builder<'_>, value: Value, types: &[Type]) -> Vec<Value> {
    let packed = value.defined_by::<CastOp>(builder).filter(|cast| {
        cast.outputs(builder).len() == 1 && cast.operand_types(builder).eq(types.iter().copied())
    });
    match packed {
        Some(cast) => cast.inputs(builder).to_vec(),
        None if types.is_empty() => Vec::new(),
        None => CastOp::create(builder, ([value], types)).outputs(builder).to_vec(),
    }
}

impl Rewriter<'_> {
    /// The values that stand for `value`: its parts if its type is [split](TypeConverter::split), or
    /// else itself.
    pub fn parts_of(&mut self, value: Value) -> Vec<Value> {
        match self.type_converter().parts(self, value.ty(self)) {
            Some(types) => unpack(self, value, &types),
            None => vec![value],
        }
    }

    /// Replaces `op`, given the parts of each of its results. One that is not split has one.
    #[track_caller]
    pub fn replace_op_by_parts(&mut self, op: Op, parts: &[impl AsRef<[Value]>]) {
        let types: Vec<Type> = op.result_types(self).collect();
        assert_eq!(parts.len(), types.len(), "misused API: each result needs its parts");
        let whole = |(parts, ty): (&[Value], Type)| match parts {
            &[only] if only.ty(self) == ty => only,
            _ => pack(self, parts, ty),
        };
        let values: Vec<Value> = parts.iter().map(AsRef::as_ref).zip(types).map(whole).collect();
        self.replace_op(op, &values);
    }
}

pub(super) fn split_arguments(ir: &mut Ir, types: &TypeConverter, block: Block) {
    let old = block.arguments(ir).to_vec();
    if old.iter().all(|argument| types.parts(ir, argument.ty(ir)).is_none()) {
        return;
    }
    let builder = &mut Builder::new(ir, InsertPoint::Start(block));
    for &argument in &old {
        let (ty, location) = (argument.ty(builder), argument.location(builder));
        builder.set_location(location);
        let split = types.parts(builder, ty);
        let parts = split.as_deref().unwrap_or(std::slice::from_ref(&ty)).iter();
        let parts: Vec<Value> =
            parts.map(|&ty| block.add_argument(builder, ty, location)).collect();
        let whole = if split.is_some() { pack(builder, &parts, ty) } else { parts[0] };
        argument.replace_all_uses(builder, whole);
    }
    block.erase_arguments(ir, |index| index < old.len());
}

/// Fails if a value of `op` that is split is in a field that cannot hold its parts.
pub(super) fn check_fields(op: Op, rewriter: &Rewriter<'_>) -> Result {
    let Some(schema) = op.info(rewriter).extension::<OpSchema>() else { return Ok(()) };
    for (side, values) in
        [(Side::Operands, op.operands(rewriter)), (Side::Results, op.results(rewriter))]
    {
        for (index, field) in schema.values(side).fields.iter().enumerate() {
            let holds = |count: usize| match field.arity {
                Arity::One => count == 1,
                Arity::Optional => count <= 1,
                _ => true,
            };
            for value in &values[field_range(rewriter, op, side, index)] {
                let parts = rewriter.type_converter().parts(rewriter, value.ty(rewriter));
                if let Some(count) = parts.map(|parts| parts.len()).filter(|count| !holds(*count)) {
                    let message = format!("has no room in `{}` for {count} values", field.name);
                    return Err(op.error(rewriter, message));
                }
            }
        }
        let size = |field| {
            let parts =
                |value: &Value| rewriter.type_converter().parts(rewriter, value.ty(rewriter));
            let own = values[field_range(rewriter, op, side, field)].iter();
            own.map(|value| parts(value).map_or(1, |parts| parts.len())).sum()
        };
        if !schema.values(side).can_hold(size) {
            return Err(op.error(rewriter, "has no room for lists of different lengths"));
        }
    }
    Ok(())
}

/// Gives an op that only passes values along the parts of its operands and results. `signature` is
/// what it had as a callable.
pub(super) fn split_op(op: Op, rewriter: &mut Rewriter<'_>, signature: Option<[Vec<Type>; 2]>) {
    let types = rewriter.type_converter().clone();
    let counts = |ir: &Ir, all: &mut dyn Iterator<Item = Type>| -> Vec<usize> {
        all.map(|ty| types.parts(ir, ty).map_or(1, |parts| parts.len())).collect()
    };
    let of_call = op.cast::<dyn CallLike>(rewriter).map(|call| {
        let arguments = call.call_arguments(rewriter).iter().map(|value| value.ty(rewriter));
        [arguments.collect(), op.result_types(rewriter).collect()]
    });
    for (name, all) in
        ["arg_attrs", "res_attrs"].into_iter().zip(signature.or(of_call).into_iter().flatten())
    {
        let counts = counts(rewriter, &mut all.into_iter());
        op.repeat_dictionaries(rewriter, name, |index| counts.get(index).copied().unwrap_or(1));
    }
    let operands = op.operands(rewriter).to_vec();
    let mut parts: Vec<_> = operands.into_iter().map(|value| rewriter.parts_of(value)).collect();
    op.flat_map_operands(rewriter, |_, index, all| all.append(&mut parts[index]));
    let results: Vec<Type> = op.result_types(rewriter).collect();
    if results.iter().all(|&ty| types.parts(rewriter, ty).is_none()) {
        return;
    }
    let mut state = OpState::of(rewriter, op);
    let parts = |&ty: &Type| types.parts(rewriter, ty).unwrap_or(vec![ty]);
    state.result_types = results.iter().flat_map(parts).collect();
    let sizes = counts(rewriter, &mut results.into_iter());
    if let Some(schema) = op.info(rewriter).extension::<OpSchema>() {
        let range = |field| field_range(rewriter, op, Side::Results, field);
        schema
            .results
            .store_sizes(rewriter, &mut state.slots, |field| sizes[range(field)].iter().sum());
    }
    state.regions =
        (0..op.regions(rewriter).len()).map(|at| op.take_region(rewriter, at)).collect();
    let new = rewriter.create(&state).results(rewriter).to_vec();
    let mut rest = &new[..];
    let groups: Vec<_> = sizes.into_iter().filter_map(|size| rest.split_off(..size)).collect();
    rewriter.replace_op_by_parts(op, &groups);
}

/// The inputs and results of `op`, if it can be called.
pub(super) fn signature_of(ir: &Ir, op: Op) -> Option<[Vec<Type>; 2]> {
    let (inputs, results) = op.cast::<dyn CallableOp>(ir)?.signature(ir);
    Some([inputs.to_vec(), results.to_vec()])
}
