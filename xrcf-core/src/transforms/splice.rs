//! Replaces one call by a copy of its callee's body.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::analysis::call_graph::{callee_symbol, is_self_contained, returns};
use crate::attrs::LocationAttr;
use crate::context::{Attribute, Child, Location, Name, OpInfo, Type};
use crate::define::Dyn;
use crate::interfaces::{CallLike, CallableOp, MasksRegions, call_rules, may_pass};
use crate::ir::{
    Block, BlockPoint, Builder, InsertPoint, Ir, Mapping, Op, Region, SymbolTables, Value,
};
use crate::rewrite::is_bound_to_parent;
use crate::types::MemRefType;

/// A location holds no more call sites, however long a chain of calls is inlined.
const MOST_CALL_SITES: usize = 64;

/// Inlining nests regions no deeper, so that the parser's default limit admits what it makes. That
/// limit also counts the types and attributes of the innermost op.
const MOST_LEVELS: usize = 500;

/// Why a call is not inlined.
pub(super) type Refusal = &'static str;

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(refusal)
}

pub(super) fn inlinable_body(ir: &Ir, callee: Op) -> Result<Region, Refusal> {
    let callable = callee.cast::<dyn CallableOp>(ir).ok_or("the callee is no function")?;
    let body = callable.callable_body(ir).ok_or("the callee has no body")?;
    require(
        callable.is_transparent(ir),
        "a call does more than run this body, or may run another",
    )?;
    require(callable.may_inline(ir), "the callee's attributes forbid it")?;
    require(
        callee.info(ir).flags().is_isolated_from_above(),
        "the callee may use values around it",
    )?;
    require(is_self_contained(ir, body), "the callee has an op that is unknown or bound to it")?;
    // The descriptor of one lies on the stack until the function returns.
    let is_unranked = |ty: Type| ty.is::<MemRefType>(ir) && ty.is_unranked(ir);
    let makes_descriptor = |op: Op| op.result_types(ir).any(is_unranked);
    require(!body.walk(ir).any(makes_descriptor), "the callee makes an unranked memref")?;
    Ok(body)
}

/// Replaces `call` by a copy of the body of its callee, if that is allowed, and says whether it was.
pub fn inline_call(ir: &mut Ir, call: Op, symbols: &mut SymbolTables) -> bool {
    let callee = callee_symbol(ir, call).and_then(|reference| symbols.lookup(ir, call, reference));
    let callee = callee.filter(|&it| !it.contains(ir, call) && check_table(ir, call, it).is_ok());
    let body = callee.and_then(|it| inlinable_body(ir, it).ok());
    body.is_some_and(|body| splice(ir, call, body).is_ok())
}

/// In another table, the symbols in the callee's body would mean something else.
pub(super) fn check_table(ir: &Ir, call: Op, callee: Op) -> Result<(), Refusal> {
    let is_beside = call.nearest_symbol_table(ir) == callee.nearest_symbol_table(ir);
    require(is_beside, "the callee is in another symbol table")
}

/// The kind of jump that joins blocks around `call` in `function`, if its region may have several.
fn jump_around(ir: &Ir, call: Op, function: Dyn<dyn CallableOp>) -> Option<&'static OpInfo> {
    let may_branch =
        call.parent(ir) == Some(*function) || call.parent_region(ir)?.single_block(ir).is_none();
    function.jump_kind().filter(|_| may_branch)
}

/// Whether the regions in a copy of `body` would lie within [`MOST_LEVELS`] at `call`.
fn fits_nesting(ir: &Ir, call: Op, body: Region) -> bool {
    let inside = |level: &Vec<Region>| {
        let ops = level.iter().flat_map(|region| region.ops(ir));
        let next: Vec<Region> = ops.flat_map(|op| op.regions(ir)).copied().collect();
        (!next.is_empty()).then_some(next)
    };
    let height = std::iter::successors(inside(&vec![body]), inside).count();
    height == 0 || height + call.ancestors(ir).take(MOST_LEVELS).count() <= MOST_LEVELS
}

/// `values` with the types `wanted`, cast where they differ.
fn cast_all(
    site: Dyn<dyn CallLike>,
    builder: &mut Builder<'_>,
    values: &[Value],
    wanted: &[Type],
) -> Option<SmallVec<[Value; 4]>> {
    (values.len() == wanted.len()).then_some(())?;
    let cast = |(&value, &ty): (&Value, &Type)| match value.ty(builder) == ty {
        true => Some(value),
        false => site.cast_at_call(builder, value, ty),
    };
    values.iter().zip(wanted).map(cast).collect()
}

/// Whether [`cast_all`] would succeed. It is tried in a block that is then thrown away.
fn can_cast(ir: &mut Ir, site: Dyn<dyn CallLike>, given: &[Type], wanted: &[Type]) -> bool {
    let Some(region) = site.parent_region(ir).filter(|_| given != wanted) else { return true };
    let trial = Block::new(ir, region);
    let values: Vec<Value> =
        given.iter().map(|&ty| trial.add_argument(ir, ty, Location::UNKNOWN)).collect();
    let fits = cast_all(site, &mut Builder::at_end(ir, trial), &values, wanted).is_some();
    trial.erase(ir);
    fits
}

/// Replaces `call` by a copy of `body`, unless the two do not fit. They have passed [`check_table`].
pub(super) fn splice(ir: &mut Ir, call: Op, body: Region) -> Result<Mapping, Refusal> {
    let site = call.cast::<dyn CallLike>(ir).filter(|site| site.may_inline_call(ir));
    let only_calls = !call.info(ir).flags().is_terminator() && call.regions(ir).is_empty();
    let site = site.filter(|_| only_calls).ok_or("the call forbids it")?;
    let is_mask = |op: Op| op.cast::<dyn MasksRegions>(ir).is_some();
    require(!call.ancestors(ir).any(is_mask), "an op around the call would mask the callee's ops")?;
    let ((entry, callee), block) =
        body.entry(ir).zip(body.parent(ir)).zip(call.block(ir)).ok_or("the callee has no body")?;
    let caller = call.ancestors(ir).find_map(|op| op.cast::<dyn CallableOp>(ir));
    require(
        caller
            .is_none_or(|caller| call_rules(ir).all(|it| it.may_inline_into(ir, callee, *caller))),
        "the attributes of the two functions differ",
    )?;
    let is_bound = |op: Op| is_bound_to_parent(ir, op) && !op.info(ir).flags().is_return_like();
    let is_in_same_kind = call.parent(ir).is_some_and(|it| it.info(ir) == callee.info(ir));
    require(
        is_in_same_kind || !body.ops(ir).any(is_bound),
        "the callee has an op that cannot stand here",
    )?;
    require(fits_nesting(ir, call, body), "its regions would nest too deeply here")?;
    let jump = entry
        .next(ir)
        .map(|_| {
            caller
                .and_then(|caller| jump_around(ir, call, caller))
                .ok_or("its blocks cannot stand here")
        })
        .transpose()?;
    require(
        jump.is_none_or(|jump| call.result_types(ir).all(|ty| may_pass(ir, jump, ty))),
        "the caller's branches cannot pass its results",
    )?;
    let exits: SmallVec<[Op; 2]> = returns(ir, body).collect();
    let arguments = site.call_arguments(ir).to_vec();
    // In a graph region or in unreachable code, a call may use its own result. In the second it may
    // also use a later one, which the regions of the copy could not.
    let is_graph = block.region(ir).is_some_and(|region| region.is_graph(ir));
    require(is_graph || !body.is_graph(ir), "the callee's ops may not be in order")?;
    let is_late =
        |op: Op| op == call || !is_graph && op.block(ir) == Some(block) && call.is_before(ir, op);
    let mut sources = arguments.iter().filter_map(|value| value.defining_op(ir));
    require(!sources.any(is_late), "an argument is not defined before the call")?;
    let given: Vec<Type> = arguments.iter().map(|value| value.ty(ir)).collect();
    let (inputs, results): (Vec<Type>, Vec<Type>) =
        (entry.argument_types(ir).collect(), call.result_types(ir).collect());
    let returned: Vec<Vec<Type>> =
        exits.iter().map(|exit| exit.operand_types(ir).collect()).collect();
    let fits = can_cast(ir, site, &given, &inputs)
        && returned.iter().all(|it| can_cast(ir, site, it, &results));
    require(fits, "its types differ from the callee's, and `cast_at_call` does not bridge them")?;
    require(jump.is_some() || exits.len() == 1, "the callee never returns")?;

    const CHECKED: &str = "misused API: `cast_at_call` refused what it had accepted";
    let arguments =
        cast_all(site, &mut Builder::before(ir, call), &arguments, &inputs).expect(CHECKED);
    let mut mapping = Mapping::new();
    mapping.values.extend(entry.arguments(ir).iter().copied().zip(arguments));
    let copy = body
        .clone_blocks(ir, BlockPoint::After(block), &mut mapping)
        .ok_or("the callee has no body")?;
    let caller = call.location(ir);
    Relocation::new(ir, callee, caller).apply(ir, &mapping);
    let exits: SmallVec<[Op; 2]> = exits.iter().map(|&exit| mapping.ops[exit]).collect();
    for &exit in &exits {
        let values = exit.operands(ir).to_vec();
        let values =
            cast_all(site, &mut Builder::before(ir, exit), &values, &results).expect(CHECKED);
        exit.set_operands(ir, &values);
    }
    let Some(jump) = jump else {
        let values = SmallVec::<[Value; 4]>::from_slice(exits[0].operands(ir));
        exits[0].erase(ir);
        copy.inline_at(ir, InsertPoint::Before(call), &[]);
        call.replace(ir, &values);
        return Ok(mapping);
    };
    let rest = block.split_before(ir, call);
    let last = body.blocks(ir).next_back().unwrap_or(entry);
    rest.move_to(ir, BlockPoint::After(mapping.block(last)));
    let received: Vec<Value> =
        results.iter().map(|&ty| rest.add_argument(ir, ty, caller)).collect();
    call.replace(ir, &received);
    for exit in exits {
        let mut builder = Builder::before(ir, exit);
        let mut state = builder.state(jump);
        state.operands.extend_from_slice(exit.operands(&builder));
        state.successors.push(rest);
        builder.create(&state);
        exit.erase(ir);
    }
    copy.inline_at(ir, InsertPoint::End(block), &[]);
    Ok(mapping)
}

/// Puts the locations of a copied body inside that of the call.
struct Relocation {
    caller: Location,
    /// What the callee's own location is fused with, such as its subprogram.
    scope: Option<Attribute>,
    name: Option<Name>,
    attributes: HashMap<Attribute, Attribute>,
}

impl Relocation {
    fn new(ir: &Ir, callee: Op, caller: Location) -> Self {
        let (scope, name) = (scope_of(ir, callee.location(ir)), callee.symbol_name(ir));
        Relocation { caller, scope, name, attributes: HashMap::new() }
    }

    fn apply(mut self, ir: &mut Ir, mapping: &Mapping) {
        for &op in mapping.ops.values() {
            op.set_location(ir, self.location(ir, op.location(ir)));
            // A loop's annotation says where the loop starts and ends.
            if !op.successors(ir).is_empty() || !op.regions(ir).is_empty() {
                for index in 0..op.slots(ir).len() {
                    op.set_slot(ir, index, op.slot(ir, index).map(|attr| self.attribute(ir, attr)));
                }
                op.set_discardable(ir, op.discardable(ir).map(|attr| self.attribute(ir, attr)));
            }
        }
        for &block in mapping.blocks.values() {
            for argument in block.arguments(ir).to_vec() {
                argument.set_location(ir, self.location(ir, argument.location(ir)));
            }
        }
    }

    fn location(&self, ir: &Ir, own: Location) -> Location {
        let (mut own, mut caller) = (self.in_scope(ir, own), self.caller);
        // The frames between go. The innermost has the op's variables, the outermost its function.
        if call_sites(ir, [own, caller]) >= MOST_CALL_SITES {
            while let LocationAttr::CallSite { callee, .. } = *own.kind(ir) {
                own = callee;
            }
            while let LocationAttr::CallSite { caller: outer, .. } = *caller.kind(ir) {
                caller = outer;
            }
        }
        Location::call_site(ir, own, caller)
    }

    /// Outside the callee, nothing else would say which function `own` is in.
    fn in_scope(&self, ir: &Ir, own: Location) -> Location {
        match *own.kind(ir) {
            LocationAttr::Unknown => own,
            LocationAttr::CallSite { callee, caller } => {
                Location::call_site(ir, callee, self.in_scope(ir, caller))
            }
            _ if scope_of(ir, own).is_some() => own,
            _ if self.scope.is_some() => Location::fused(ir, [own], self.scope),
            _ => self.name.map_or(own, |name| Location::named(ir, name, own)),
        }
    }

    fn attribute(&mut self, ir: &Ir, attr: Attribute) -> Attribute {
        if let Some(location) = attr.as_location(ir) {
            let moved = self.location(ir, location);
            // What holds it may take no other kind, as a loop's annotation does not.
            return match *location.kind(ir) {
                LocationAttr::Fused { metadata, .. } => {
                    LocationAttr::Fused { metadata, locations: vec![moved] }.into_location(ir)
                }
                _ => moved,
            }
            .to_attribute(ir);
        }
        if let Some(&known) = self.attributes.get(&attr).or((attr.depth(ir) == 1).then_some(&attr))
        {
            return known;
        }
        let moved = attr.map_children(ir, |child| match child {
            Child::Attribute(inner) => Child::Attribute(self.attribute(ir, inner)),
            Child::Location(location) => Child::Location(self.location(ir, location)),
            other => other,
        });
        self.attributes.insert(attr, moved);
        moved
    }
}

fn scope_of(ir: &Ir, location: Location) -> Option<Attribute> {
    match &*location.kind(ir) {
        LocationAttr::Fused { metadata, locations } => {
            metadata.or_else(|| scope_of(ir, *locations.first()?))
        }
        LocationAttr::Named { child, .. } => scope_of(ir, *child),
        _ => None,
    }
}

fn call_sites(ir: &Ir, locations: [Location; 2]) -> usize {
    let (mut pending, mut count) = (SmallVec::<[Location; 8]>::from_slice(&locations), 0);
    while let Some(location) = pending.pop().filter(|_| count < MOST_CALL_SITES) {
        if let LocationAttr::CallSite { callee, caller } = *location.kind(ir) {
            pending.extend([callee, caller]);
            count += 1;
        }
    }
    count
}
