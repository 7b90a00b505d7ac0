//! Printing locations.

use super::Printer;
use super::entity::{Entity, Style};
use crate::attrs::LocationAttr;
use crate::context::{FilePosition, Location};

impl Printer<'_> {
    /// Writes `loc(...)`, with the location's alias inside if it has one.
    pub fn location(&mut self, location: Location) {
        self.text("loc(");
        self.bare_location(location);
        self.byte(b')');
    }

    fn bare_location(&mut self, location: Location) {
        // Nearly every position is printed once, so caching its text would be a loss.
        if self.mentions.is_some() || location.attribute(self.cx).is_some() {
            self.entity(Entity::Location(location), Style::Bare);
        } else if !self.alias(Entity::Location(location)) {
            self.spell_out_location(location, Style::Bare);
        }
    }

    pub(super) fn spell_out_location(&mut self, location: Location, style: Style) {
        self.text(if style == Style::Bare { "" } else { "loc(" });
        match *location.kind(self.cx) {
            LocationAttr::Unknown => self.text("unknown"),
            LocationAttr::Position(position) => self.file_position(position),
            LocationAttr::Range { start, end_line, end_column } => {
                self.file_position(start);
                if (end_line, end_column) != (start.line, start.column) {
                    self.text(" to ");
                    if end_line != start.line {
                        self.integer(end_line);
                    }
                    self.byte(b':');
                    self.integer(end_column);
                }
            }
            LocationAttr::Named { name, child } => {
                self.string(name.as_bytes(self.cx));
                if !child.is_unknown() {
                    self.byte(b'(');
                    self.bare_location(child);
                    self.byte(b')');
                }
            }
            LocationAttr::CallSite { callee, caller } => {
                self.text("callsite(");
                self.bare_location(callee);
                self.text(" at ");
                self.bare_location(caller);
                self.byte(b')');
            }
            LocationAttr::Fused { metadata, ref locations } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.byte(b'<');
                    self.attribute(metadata);
                    self.byte(b'>');
                }
                self.byte(b'[');
                self.comma_separated(locations.iter().copied(), Self::bare_location);
                self.byte(b']');
            }
        }
        self.text(if style == Style::Bare { "" } else { ")" });
    }

    fn file_position(&mut self, position: FilePosition) {
        self.string(position.file.name(self.cx).as_bytes(self.cx));
        self.byte(b':');
        self.integer(position.line);
        self.byte(b':');
        self.integer(position.column);
    }
}
