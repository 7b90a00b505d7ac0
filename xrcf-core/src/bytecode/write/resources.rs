//! The blobs that the ops refer to, and what other tools keep in the file.

use std::borrow::Cow;

use super::bytes::Bytes;
use super::encoder::{BUILTIN, Encoder};
use crate::attrs::{Blob, ResourceValue, in_groups};
use crate::bytecode::format::resource;
use crate::context::Name;

/// More than a page is of use to nobody, and would fill the file with padding.
const MAX_ALIGNMENT: u32 = 1 << 16;

/// The two sections of resources.
pub(super) struct Resources<'a> {
    pub sizes: Vec<u8>,
    /// The data, in which blobs are not copied.
    pub parts: Vec<Cow<'a, [u8]>>,
    pub length: usize,
    pub alignment: usize,
}

impl<'a> Encoder<'a> {
    pub(super) fn resource_sections(&mut self) -> Resources<'a> {
        let cx = self.cx();
        let mut out = Resources { sizes: Vec::new(), parts: Vec::new(), length: 0, alignment: 1 };
        let groups = in_groups(cx.external_resources());
        out.sizes.count(groups.len());
        for (group, entries) in groups {
            out.sizes.count(self.strings.number(group));
            out.sizes.count(entries.len());
            for (key, value) in entries {
                let mut head = Vec::new();
                let (kind, data) = match value {
                    ResourceValue::Bool(value) => (resource::BOOL, vec![value.into()]),
                    ResourceValue::String(text) => {
                        head.count(self.strings.number(text));
                        (resource::STRING, Vec::new())
                    }
                    ResourceValue::Blob(blob) => {
                        head = self.blob_head(&mut out, &blob);
                        (resource::BLOB, blob.data)
                    }
                };
                self.add_resource(&mut out, key, kind, [head.into(), data.into()]);
            }
        }
        let used = std::mem::take(&mut self.resources.items);
        if !used.is_empty() {
            out.sizes.count(BUILTIN);
            out.sizes.count(used.len());
        }
        for resource in used {
            let parts = resource
                .blob(cx)
                .map(|blob| [self.blob_head(&mut out, blob).into(), (&blob.data).into()]);
            self.add_resource(
                &mut out,
                resource.name(cx),
                resource::BLOB,
                parts.unwrap_or_default(),
            );
        }
        out
    }

    fn blob_head(&mut self, out: &mut Resources<'_>, blob: &Blob) -> Vec<u8> {
        if blob.alignment > MAX_ALIGNMENT {
            self.refuse(format_args!(
                "a blob is aligned to more than the limit of {MAX_ALIGNMENT} bytes"
            ));
        }
        let (alignment, mut head) = (blob.alignment.clamp(1, MAX_ALIGNMENT) as usize, Vec::new());
        out.alignment = out.alignment.max(alignment);
        head.count(alignment);
        head.count(blob.data.len());
        head.align(out.length, alignment);
        head
    }

    fn add_resource(
        &mut self,
        out: &mut Resources<'a>,
        key: Name,
        kind: u8,
        parts: [Cow<'a, [u8]>; 2],
    ) {
        let length = parts[0].len() + parts[1].len();
        out.sizes.count(self.strings.number(key));
        out.sizes.count(length);
        out.sizes.push(kind);
        out.length += length;
        out.parts.extend(parts);
    }
}
