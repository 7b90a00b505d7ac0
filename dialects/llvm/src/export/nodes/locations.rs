//! The locations of instructions, and line tables for functions that have no debug entry.

use foldhash::HashMap;
use xrcf_core::attrs::LocationAttr;
use xrcf_core::context::{FileId, FilePosition};
use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use super::{Node, Nodes, Outcome};
use crate::metadata::*;
use crate::{CallOp, InvokeOp};

/// What a `DILocation` says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    line: u32,
    column: u32,
    scope: Attribute,
    inlined_at: Option<Node>,
}

#[derive(Default)]
pub(super) struct State {
    places: HashMap<Place, Node>,
    /// The last function with a subprogram, and that subprogram.
    function: Option<(Op, Attribute)>,
    /// The file of that function, if its subprogram was made for a line table.
    table_file: Option<FileId>,
    table_unit: Option<AttrRef<DiCompileUnitAttr>>,
    /// The subprograms that were made for the functions whose code has been inlined.
    inlined: HashMap<(Name, FileId), Attribute>,
}

/// Whether a scope may be fused with `location`, or with a part of it.
#[inline]
pub(in crate::export) fn may_have_scope(cx: &Context, location: Location) -> bool {
    !matches!(*location.kind(cx), LocationAttr::Unknown | LocationAttr::Position(_))
}

/// The first subprogram that is fused with `location`, or with a part of it.
pub(in crate::export) fn subprogram_of(cx: &Context, location: Location) -> Option<Attribute> {
    let first_in = |parts: &[Location]| parts.iter().find_map(|&part| subprogram_of(cx, part));
    match &*location.kind(cx) {
        LocationAttr::Fused { metadata, locations } => {
            metadata.filter(|it| it.is::<DiSubprogramAttr>(cx)).or_else(|| first_in(locations))
        }
        LocationAttr::Named { child, .. } => first_in(&[*child]),
        LocationAttr::CallSite { callee, caller } => first_in(&[*callee, *caller]),
        _ => None,
    }
}

fn is_call(ir: &Ir, op: Op) -> bool {
    op.is::<CallOp>(ir) || op.is::<InvokeOp>(ir)
}

/// The name that `inline` has given to the function that `location` is in.
fn frame_name(cx: &Context, location: Location) -> Option<Name> {
    match *location.kind(cx) {
        LocationAttr::Named { name, .. } => Some(name),
        _ => subprogram_of(cx, location)?.get::<DiSubprogramAttr>(cx)?.name,
    }
}

impl Nodes<'_> {
    /// The subprogram of `function`, whose instructions come next.
    pub(super) fn enter_function(&mut self, function: Op) -> Outcome {
        let ir = self.module.ir;
        self.locations.table_file = None;
        let given = subprogram_of(ir, function.location(ir));
        let subprogram = given.unwrap_or_else(|| self.table_subprogram(function));
        self.locations.function = Some((function, subprogram));
        self.node(subprogram)
    }

    fn table_file(&self, file: FileId) -> AttrRef<DiFileAttr> {
        let directory = self.module.directory;
        AttrRef::new(self.cx, DiFileAttr { name: file.name(self.cx), directory })
    }

    fn table_subprogram(&mut self, function: Op) -> Attribute {
        let (ir, cx) = (self.module.ir, self.cx);
        let start = function.walk(ir).find_map(|op| op.location(ir).position(ir));
        let (file, line) = start.map_or((cx.file("<unknown>"), 0), |it| (it.file, it.line));
        self.locations.table_file = Some(file);
        self.new_subprogram(function.symbol_name(ir), file, line)
    }

    fn new_subprogram(&mut self, name: Option<Name>, file: FileId, line: u32) -> Attribute {
        let (cx, file) = (self.cx, self.table_file(file));
        let unit = *self.locations.table_unit.get_or_insert_with(|| {
            let unit = DiCompileUnitAttr {
                id: distinct(cx),
                source_language: DwarfLanguage::from_name("DW_LANG_C").unwrap_or_default(),
                file,
                producer: Some(cx.name("xrcf")),
                is_optimized: false,
                emission_kind: DiEmissionKind::Full,
                name_table_kind: DiNameTableKind::Default,
                split_debug_filename: None,
            };
            AttrRef::new(cx, unit)
        });
        let subprogram = DiSubprogramAttr {
            id: Some(distinct(cx)),
            compile_unit: Some(unit),
            scope: AttrRef::try_new(cx, file.into()),
            name,
            file: Some(file),
            line,
            scope_line: line,
            subprogram_flags: DiSubprogramFlags::DEFINITION,
            ty: Some(AttrRef::new(cx, DiSubroutineTypeAttr::default())),
            ..DiSubprogramAttr::default()
        };
        subprogram.intern(cx)
    }

    fn enclosing_subprogram(&self, op: Op) -> Option<Attribute> {
        let (function, subprogram) = self.locations.function?;
        (op.parent(self.module.ir) == Some(function)).then_some(subprogram)
    }

    pub(super) fn instruction_location(&mut self, op: Op) -> Outcome<Option<Node>> {
        let ir = self.module.ir;
        let (location, subprogram) = (op.location(ir), self.enclosing_subprogram(op));
        let place = match subprogram.zip(self.locations.table_file) {
            Some((scope, file)) => self.table_frames(location, scope, file)?,
            None => self.place(location, subprogram, None)?,
        };
        // LLVM could not inline a call that has no location.
        let place = place.or_else(|| {
            let scope = subprogram.filter(|_| is_call(ir, op) && self.may_be_inlined(op))?;
            Some(Place { line: 0, column: 0, scope, inlined_at: None })
        });
        place.map(|place| self.place_node(place)).transpose()
    }

    /// The location of a phi in the last function that was entered. A line table needs none.
    pub(super) fn phi_location(&mut self, location: Location) -> Outcome<Option<Node>> {
        let function = self.locations.function.filter(|_| self.locations.table_file.is_none());
        let Some((_, subprogram)) = function else { return Ok(None) };
        self.place(location, Some(subprogram), None)?.map(|it| self.place_node(it)).transpose()
    }

    fn may_be_inlined(&self, call: Op) -> bool {
        let ir = self.module.ir;
        let callee = call.attr(ir, "callee").and_then(|callee| callee.as_symbol(ir));
        callee.and_then(|name| self.module.symbols.get(&name)).is_some_and(|callee| {
            callee.regions(ir).iter().any(|body| !body.is_empty(ir))
                && (self.module.line_tables || subprogram_of(ir, callee.location(ir)).is_some())
        })
    }

    /// The location of a debug record, which cannot be in a scope that was made for a line table.
    pub(super) fn record_location(&mut self, op: Op) -> Outcome<Option<Node>> {
        let location = op.location(self.module.ir);
        let mut own = location;
        while let LocationAttr::CallSite { callee, .. } = *own.kind(self.cx) {
            own = callee;
        }
        // An instruction would fall back on the place of the call, but a variable is not of that scope.
        let is_lost = own != location && self.place(own, None, None)?.is_none();
        match is_lost || self.enclosing_subprogram(op).and(self.locations.table_file).is_some() {
            true => Ok(None),
            false => self.instruction_location(op),
        }
    }

    /// The node of a location that brings its own scope.
    pub(super) fn scoped_location(&mut self, location: Location) -> Outcome<Option<Node>> {
        // `inline` keeps the callee's scope around the call site, but the call is not in that scope.
        let location = match &*location.kind(self.cx) {
            LocationAttr::Fused { locations, .. }
                if let [only] = locations[..]
                    && matches!(*only.kind(self.cx), LocationAttr::CallSite { .. }) =>
            {
                only
            }
            _ => location,
        };
        self.place(location, None, None)?.map(|place| self.place_node(place)).transpose()
    }

    /// The place of `location` in a line table, with a frame for each inlined function that it names.
    fn table_frames(
        &mut self,
        location: Location,
        scope: Attribute,
        file: FileId,
    ) -> Outcome<Option<Place>> {
        let cx = self.cx;
        let (mut next, mut inner) = (Some(location), Vec::new());
        let (mut place, mut function) = (None::<Place>, (scope, file, None));
        while let Some(frame) = next.take().or_else(|| inner.pop()) {
            if let LocationAttr::CallSite { callee, caller } = *frame.kind(cx) {
                inner.push(callee);
                next = Some(caller);
                continue;
            }
            let Some(at) = frame.position(cx) else { continue };
            if let Some((call, name)) = place.zip(frame_name(cx, frame)) {
                let known = self.locations.inlined.get(&(name, at.file)).copied();
                let scope = known.unwrap_or_else(|| self.new_subprogram(Some(name), at.file, 0));
                self.locations.inlined.insert((name, at.file), scope);
                function = (scope, at.file, Some(self.place_node(call)?));
            }
            place = Some(Place {
                inlined_at: function.2,
                ..self.table_place(at, function.0, function.1)
            });
        }
        Ok(place)
    }

    fn table_place(&self, at: FilePosition, mut scope: Attribute, file: FileId) -> Place {
        if at.file != file
            && let Some(outer) = AttrRef::try_new(self.cx, scope)
        {
            let file = Some(self.table_file(at.file));
            scope = DiLexicalBlockFileAttr { scope: outer, file, discriminator: 0 }.intern(self.cx);
        }
        Place { line: at.line, column: at.column, scope, inlined_at: None }
    }

    fn place(
        &mut self,
        location: Location,
        scope: Option<Attribute>,
        inlined_at: Option<Node>,
    ) -> Outcome<Option<Place>> {
        let cx = self.cx;
        Ok(match &*location.kind(cx) {
            LocationAttr::Position(at) | LocationAttr::Range { start: at, .. } => {
                scope.map(|scope| Place { line: at.line, column: at.column, scope, inlined_at })
            }
            LocationAttr::Named { child, .. } => self.place(*child, scope, inlined_at)?,
            LocationAttr::CallSite { callee, caller } => {
                let caller = self.place(*caller, scope, inlined_at)?;
                match caller.map(|place| self.place_node(place)).transpose()?.or(inlined_at) {
                    Some(call) => self.place(*callee, None, Some(call))?.or(caller),
                    None => None,
                }
            }
            LocationAttr::Fused { metadata, locations } => {
                let scope = metadata.filter(|&it| is_local_scope(cx, it)).or(scope);
                let places = locations.iter().map(|&part| self.place(part, scope, inlined_at));
                let places: Vec<_> = places.collect::<Outcome<_>>()?;
                let merge = |a: Option<Place>, b: Option<Place>| merged(cx, a?, b?);
                places.into_iter().reduce(merge).flatten()
            }
            _ => None,
        })
    }

    fn place_node(&mut self, place: Place) -> Outcome {
        if let Some(&node) = self.locations.places.get(&place) {
            return Ok(node);
        }
        let (line, scope) = (place.line, self.node(place.scope)?);
        let column = u16::try_from(place.column).unwrap_or(0);
        let inlined = place.inlined_at.map(|at| format!(", inlinedAt: {at}")).unwrap_or_default();
        let node = self.add(format_args!(
            "!DILocation(line: {line}, column: {column}, scope: {scope}{inlined})"
        ));
        self.locations.places.insert(place, node);
        Ok(node)
    }
}

/// What two places have in common.
fn merged(cx: &Context, a: Place, b: Place) -> Option<Place> {
    let scopes = |place: Place| {
        std::iter::successors(Some(place.scope), |&scope| {
            parent_scope(cx, scope).filter(|&outer| is_local_scope(cx, outer))
        })
    };
    let around_a: foldhash::HashSet<_> = scopes(a).collect();
    let common = scopes(b).find(|scope| around_a.contains(scope));
    let Some(scope) = common.filter(|_| a.inlined_at == b.inlined_at) else {
        let outermost = if b.inlined_at.is_none() && a.inlined_at.is_some() { b } else { a };
        return Some(Place { line: 0, column: 0, scope: scopes(outermost).last()?, ..outermost });
    };
    let line = if a.line == b.line { a.line } else { 0 };
    let column = if (a.line, a.column) == (b.line, b.column) { a.column } else { 0 };
    Some(Place { line, column, scope, ..a })
}
