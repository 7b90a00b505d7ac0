//! Calls, what they call, and other uses of symbols.

use std::fmt::Display;

use crate::attrs::DictionaryAttr;
use crate::context::{Attribute, OpInfo, Type};
use crate::define::messages::counted;
use crate::diagnostic::Result;
use crate::interface;
use crate::ir::{Builder, Ir, Op, Region, SymbolTables, Value, ValueSet};
use crate::types::FunctionType;

/// An op whose attributes refer to symbols that have to exist and to suit it.
#[interface]
pub trait SymbolUser {
    /// Runs once everything else in the symbol table has been verified.
    #[verify(symbols)]
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result;
}

/// What a call calls.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Callee {
    /// The symbol that this reference names.
    Symbol(Attribute),
    /// A function that is known only at run time.
    Value(Value),
}

/// An op that calls a function and has its results.
#[interface]
pub trait CallLike {
    /// What is called. By default, the symbol in the attribute `callee`, or else the first operand.
    fn call_target(self, ir: &Ir) -> Callee {
        self.attr(ir, "callee").map_or_else(|| Callee::Value(self.operand(ir, 0)), Callee::Symbol)
    }

    /// The arguments. By default, the operands other than the target.
    fn call_arguments(self, ir: &Ir) -> &[Value] {
        &self.operands(ir)[usize::from(matches!(self.call_target(ir), Callee::Value(_)))..]
    }

    /// Whether this call may be inlined. By default, if it is
    /// [transparent](Self::is_transparent_call) and lacks the attribute `no_inline`.
    fn may_inline_call(self, ir: &Ir) -> bool {
        self.attr(ir, "no_inline").is_none() && self.is_transparent_call(ir)
    }

    /// Whether it only passes its arguments and takes the results. Otherwise no pass looks through
    /// it. By default, unless some dialect's [`CallRules`] object to its `arg_attrs`.
    fn is_transparent_call(self, ir: &Ir) -> bool {
        self.attr(ir, "arg_attrs").is_none()
            || call_rules(ir).all(|it| it.is_transparent(ir, *self))
    }

    /// Builds `value` as a `ty`, where an argument or a result of this call has another type than
    /// the callee's. With `None`, the default, such a call is not inlined.
    fn cast_at_call(self, _builder: &mut Builder<'_>, _value: Value, _ty: Type) -> Option<Value> {
        None
    }
}

/// An op that can be called, such as a function.
#[interface(needs(regions = 1..))]
pub trait CallableOp {
    /// The types of the arguments and of the results. By default, those of the builtin function
    /// type in the attribute `function_type`.
    fn signature(self, ir: &Ir) -> (&[Type], &[Type]) {
        let ty = self.attr(ir, "function_type").and_then(|attr| attr.as_type(ir));
        let function = ty.and_then(|ty| ty.get::<FunctionType>(ir));
        function.map_or((&[], &[]), |function| (&function.inputs, &function.results))
    }

    /// The code, unless the op only declares it. By default, the first region.
    fn callable_body(self, ir: &Ir) -> Option<Region> {
        Some(self.region(ir, 0)).filter(|body| !body.is_empty(ir))
    }

    /// Whether calls of this op may be inlined. By default, unless it has the attribute `no_inline`
    /// or some dialect's [`CallRules`] forbid it.
    fn may_inline(self, ir: &Ir) -> bool {
        self.attr(ir, "no_inline").is_none() && call_rules(ir).all(|it| it.may_inline(ir, *self))
    }

    /// Whether a call does nothing but run this body on its arguments. Otherwise no pass looks
    /// through the call. By default, unless some dialect's [`CallRules`] say that it does not.
    fn is_transparent(self, ir: &Ir) -> bool {
        call_rules(ir).all(|rules| rules.is_transparent(ir, *self))
    }

    /// The kind of op that jumps to its one successor and passes all its operands, such as
    /// `cf.br`. A callee of several blocks can be inlined only into a function that names one.
    fn jump_kind(self) -> Option<&'static OpInfo> {
        None
    }

    /// Checks that `arg_attrs` and `res_attrs`, if the op has them, suit its signature.
    #[verify]
    fn verify_signature_attrs(self, ir: &Ir) -> Result {
        let (inputs, results) = self.signature(ir);
        verify_dictionaries(ir, *self, "arg_attrs", inputs.len(), "argument")?;
        verify_dictionaries(ir, *self, "res_attrs", results.len(), "result")
    }
}

/// What a dialect's attributes mean for a function that has them, whichever dialect that is of.
#[interface(dialects)]
pub trait CallRules {
    /// False if the linker may replace the body, or the call copies an argument, or the like. `op` is
    /// a function, or a call that has `arg_attrs`.
    fn is_transparent(&self, _ir: &Ir, _op: Op) -> bool {
        true
    }

    /// False if the function asks not to be inlined.
    fn may_inline(&self, _ir: &Ir, _function: Op) -> bool {
        true
    }

    /// False if the body of `callee` would mean something else under the attributes of `caller`.
    fn may_inline_into(&self, _ir: &Ir, _callee: Op, _caller: Op) -> bool {
        true
    }
}

pub(crate) fn call_rules(ir: &Ir) -> impl Iterator<Item = &'static dyn CallRules> {
    ir.registry().dialects().filter_map(|dialect| dialect.cast::<dyn CallRules>(ir))
}

impl Value {
    /// Whether a [`FunctionBound`] op may get an index from it, directly or not. Such an op may need
    /// it defined as it is, as an affine op does its symbols. If many values follow from it, `true`.
    pub fn may_feed_bound_op(self, ir: &Ir) -> bool {
        const MOST_USES: usize = 256;
        let may_give_index = |value: &Value| value.ty(ir).is_index() || value.ty(ir).is_shaped(ir);
        let (mut reached, mut uses) = (ValueSet::new(), 0);
        reached.extend(Some(self).filter(may_give_index));
        for done in 0.. {
            let Some(value) = reached.get_at(done) else { break };
            for user in value.users(ir) {
                uses += 1;
                let is_bound =
                    value.ty(ir).is_index() && user.cast::<dyn FunctionBound>(ir).is_some();
                if is_bound || uses > MOST_USES {
                    return true;
                }
                reached.extend(user.results(ir).iter().copied().filter(may_give_index));
            }
        }
        false
    }
}

/// An op that may depend on the function that it is in, such as a stack allocation or a return from
/// inside a loop. A function that holds one is not inlined; any other op of a known dialect can be.
#[interface]
pub trait FunctionBound {
    /// Whether it would mean something else in a caller. By default, it would.
    fn is_bound_to_function(self, _ir: &Ir) -> bool {
        true
    }
}

impl Op {
    /// Checks that `arguments` and the results of this call suit the `signature` of what it calls.
    /// A message shows that as `callee`.
    pub fn expect_call(
        self,
        ir: &Ir,
        arguments: &[Value],
        signature: (&[Type], &[Type]),
        callee: impl Display,
    ) -> Result {
        self.expect_types(ir, arguments, signature.0, |given, wanted| {
            format!("passes {given}, but {callee} takes {wanted}")
        })?;
        self.expect_types(ir, self.results(ir), signature.1, |given, wanted| {
            format!("expects {given}, but {callee} returns {wanted}")
        })
    }

    /// Checks that the operands of this return are what `function` has to return.
    pub fn expect_return(self, ir: &Ir, function: impl CallableOp + Copy) -> Result {
        self.expect_types(ir, self.operands(ir), function.signature(ir).1, |given, wanted| {
            let name = function.symbol_name(ir).map(|name| format!("@{}", name.as_str(ir)));
            let name = name.as_deref().unwrap_or("its function");
            format!("returns {given}, but {name} has to return {wanted}")
        })
    }
}

fn verify_dictionaries(ir: &Ir, op: Op, name: &str, count: usize, noun: &str) -> Result {
    let Some(dictionaries) = op.attr(ir, name).and_then(|attr| attr.as_array(ir)) else {
        return Ok(());
    };
    if dictionaries.len() != count {
        let (count, given) = (counted(count, noun), dictionaries.len());
        return Err(op.error(ir, format_args!("has {count}, but `{name}` describes {given}")));
    }
    let dictionaries = dictionaries.iter().filter_map(|attr| attr.get::<DictionaryAttr>(ir));
    let names = dictionaries.flat_map(DictionaryAttr::entries).map(|entry| entry.0);
    op.expect_prefixes(ir, names, format_args!("{noun} attribute"))
}
