//! The section between `{-#` and `#-}` at the end of a file.

use hashbrown::HashSet;

use super::Printer;
use super::printer::separate;
use crate::attrs::{Blob, ResourceValue, in_groups};
use crate::context::Name;

impl Printer<'_> {
    /// Prints the resources that the text has referred to, and those of other tools.
    pub(super) fn resource_section(&mut self) {
        let (cx, mut seen) = (self.cx, HashSet::new());
        let used = std::mem::take(&mut self.resources).into_iter().filter(|&it| seen.insert(it));
        let blobs: Vec<_> = used.filter_map(|it| Some((it.name(cx), it.blob(cx)?))).collect();
        let groups = in_groups(cx.external_resources());
        if blobs.is_empty() && groups.is_empty() {
            return;
        }
        self.text("\n{-#\n");
        if !blobs.is_empty() {
            self.text("  dialect_resources: {\n");
            self.resource_group(b"builtin", blobs, Self::blob);
            self.text(if groups.is_empty() { "\n  }" } else { "\n  },\n" });
        }
        if !groups.is_empty() {
            self.text("  external_resources: {\n");
            self.on_lines(groups, |p, (name, entries)| {
                p.resource_group(name.as_bytes(cx), entries, Self::resource_value);
            });
            self.text("\n  }");
        }
        self.text("\n#-}\n");
    }

    fn on_lines<T>(&mut self, items: Vec<T>, print: impl FnMut(&mut Self, T)) {
        separate(self, items, print, |printer| printer.text(",\n"));
    }

    fn resource_group<T>(&mut self, name: &[u8], entries: Vec<(Name, T)>, print: fn(&mut Self, T)) {
        self.text("    ");
        self.keyword_or_string(name);
        self.text(": {\n");
        self.on_lines(entries, |p, (key, value)| {
            p.text("      ");
            p.keyword_or_string(key.as_bytes(p.cx));
            p.text(": ");
            print(p, value);
        });
        self.text("\n    }");
    }

    fn resource_value(&mut self, value: ResourceValue) {
        match value {
            ResourceValue::Bool(value) => self.boolean(value),
            ResourceValue::String(text) => self.string(text.as_bytes(self.cx)),
            ResourceValue::Blob(blob) => self.blob(&blob),
        }
    }

    fn blob(&mut self, blob: &Blob) {
        self.text("\"0x");
        self.hex(&blob.alignment.to_le_bytes());
        self.hex(&blob.data);
        self.byte(b'"');
    }
}
