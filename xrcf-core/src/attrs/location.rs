//! The kinds of location, and locations as attributes.

use std::borrow::Cow;

use hashbrown::HashSet;

use crate::context::{AttrDef, Attribute, Child, Children, Context, FilePosition, Location, Name};
use crate::types::builtin_def;

/// What a [`Location`] says. It is also the attribute `loc(...)`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum LocationAttr {
    /// `unknown`.
    Unknown,
    /// `"file":line:column`.
    Position(FilePosition),
    /// `"file":line:column to line:column`.
    Range {
        /// Where the range begins.
        start: FilePosition,
        /// The line on which it ends.
        end_line: u32,
        /// The column in which it ends.
        end_column: u32,
    },
    /// `"name"(child)`.
    Named {
        /// The name.
        name: Name,
        /// The location that has the name; it is not written if it is unknown.
        child: Location,
    },
    /// `callsite(callee at caller)`.
    CallSite {
        /// The place in the function that was called.
        callee: Location,
        /// The call.
        caller: Location,
    },
    /// `fused<metadata>[a, b]`.
    Fused {
        /// Says why the locations were fused.
        metadata: Option<Attribute>,
        /// The locations.
        locations: Vec<Location>,
    },
}
builtin_def!(AttrDef for LocationAttr, "loc", "A source location.", printed_as_alias);

/// Calls a method of [`Children`] on each field that holds handles.
macro_rules! each_field {
    ($location:expr, $method:ident($callback:expr)) => {
        match $location {
            Self::Unknown | Self::Position(_) | Self::Range { .. } => {}
            Self::Named { name, child } => {
                name.$method($callback);
                child.$method($callback);
            }
            Self::CallSite { callee, caller } => {
                callee.$method($callback);
                caller.$method($callback);
            }
            Self::Fused { metadata, locations } => {
                metadata.$method($callback);
                locations.$method($callback);
            }
        }
    };
}

impl Children for LocationAttr {
    fn visit_children(&self, visit: &mut dyn FnMut(Child)) {
        each_field!(self, visit_children(visit));
    }

    fn map_children(&mut self, map: &mut dyn FnMut(Child) -> Child) {
        each_field!(self, map_children(map));
    }
}

impl LocationAttr {
    /// The location that says exactly this.
    pub fn into_location(self, cx: &Context) -> Location {
        let position = match self {
            Self::Unknown => return Location::UNKNOWN,
            Self::Position(at) => return Location::at(cx, at.file, at.line, at.column),
            Self::Range { start, .. } => Some(start),
            Self::Named { child, .. } => child.position(cx),
            Self::CallSite { callee, caller } => callee.position(cx).or(caller.position(cx)),
            Self::Fused { ref locations, .. } => locations.iter().find_map(|at| at.position(cx)),
        };
        Location::described_by(cx, self.intern(cx), position)
    }
}

impl Location {
    /// The text from `start` to a later line and column of the same file.
    pub fn range(cx: &Context, start: FilePosition, end_line: u32, end_column: u32) -> Location {
        LocationAttr::Range { start, end_line, end_column }.into_location(cx)
    }

    /// `child`, with a name.
    pub fn named(cx: &Context, name: Name, child: Location) -> Location {
        LocationAttr::Named { name, child }.into_location(cx)
    }

    /// The place `callee` in a function that was called at `caller`.
    pub fn call_site(cx: &Context, callee: Location, caller: Location) -> Location {
        LocationAttr::CallSite { callee, caller }.into_location(cx)
    }

    /// Several locations as one. Repeated and unknown ones are left out, those that were fused
    /// with the same metadata are flattened, and a single one without metadata stays as it is.
    pub fn fused(
        cx: &Context,
        locations: impl IntoIterator<Item = Location>,
        metadata: Option<Attribute>,
    ) -> Location {
        let mut parts = Vec::new();
        for location in locations {
            match &*location.kind(cx) {
                LocationAttr::Unknown => {}
                LocationAttr::Fused { metadata: inner, locations } if *inner == metadata => {
                    parts.extend(locations);
                }
                _ => parts.push(location),
            }
        }
        let mut seen = HashSet::new();
        parts.retain(|&part| seen.insert(part));
        if parts.is_empty() {
            parts.push(Location::UNKNOWN);
        }
        match (&parts[..], metadata) {
            (&[only], None) => only,
            _ => LocationAttr::Fused { metadata, locations: parts }.into_location(cx),
        }
    }

    /// What the location says.
    #[inline]
    pub fn kind(self, cx: &Context) -> Cow<'_, LocationAttr> {
        match self.attribute(cx).and_then(|attr| attr.get(cx)) {
            Some(kind) => Cow::Borrowed(kind),
            None => {
                Cow::Owned(self.position(cx).map_or(LocationAttr::Unknown, LocationAttr::Position))
            }
        }
    }

    /// The attribute `loc(...)`.
    pub fn to_attribute(self, cx: &Context) -> Attribute {
        self.attribute(cx).unwrap_or_else(|| self.kind(cx).into_owned().intern(cx))
    }
}

impl Attribute {
    /// The location in a `loc(...)`.
    pub fn as_location(self, cx: &Context) -> Option<Location> {
        Some(self.get::<LocationAttr>(cx)?.clone().into_location(cx))
    }
}
