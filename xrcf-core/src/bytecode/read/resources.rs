//! The blobs of the builtin dialect, and what other tools keep in a file.

use super::cursor::Cursor;
use super::file::File;
use crate::attrs::{Blob, ExternalResource, ResourceValue};
use crate::bytecode::format::{resource, section};
use crate::diagnostic::Result;
use crate::parse::abridged;

impl<'a> File<'a> {
    pub(super) fn read_resources(&mut self) -> Result {
        let cx = self.cx;
        let mut sizes = self.section(section::RESOURCE_SIZES)?;
        let mut data = self.section(section::RESOURCES)?;
        let mut spelt = 0;
        for _ in 0..sizes.count()? {
            let group = *sizes.item(&self.strings, "string")?;
            for _ in 0..sizes.count()? {
                let (key, value) = self.resource(&mut sizes, &mut data)?;
                let value = value.ok_or_else(|| sizes.error("a resource has no value"))?;
                let text =
                    if let ResourceValue::String(text) = value { text.as_bytes(cx) } else { b"" };
                spelt += (group.len() + key.len() + text.len()) as u64;
                self.check_expansion(&sizes, spelt)?;
                self.external.push(ExternalResource::new(cx.name(group), cx.name(key), value));
            }
        }
        while sizes.left() > 0 {
            let dialect = sizes.item(&self.dialects, "dialect")?.name;
            for _ in 0..sizes.count()? {
                if dialect != b"builtin" {
                    let name = abridged(dialect);
                    return Err(sizes.error(format_args!("the dialect `{name}` has no resources")));
                }
                let (key, value) = self.resource(&mut sizes, &mut data)?;
                spelt += key.len() as u64;
                self.check_expansion(&sizes, spelt)?;
                let resource = self.identities.resource(cx, key);
                self.resources.push(resource);
                let is_sound = match value {
                    Some(ResourceValue::Blob(blob)) => resource.set_blob(cx, blob).is_ok(),
                    other => other.is_none(),
                };
                if !is_sound {
                    let key = abridged(key);
                    return Err(sizes.error(format_args!("the resource `{key}` must be one blob")));
                }
            }
        }
        Ok(())
    }

    /// A key, and its value unless it is only declared.
    fn resource(
        &self,
        sizes: &mut Cursor<'_>,
        data: &mut Cursor<'_>,
    ) -> Result<(&'a [u8], Option<ResourceValue>)> {
        let key = *sizes.item(&self.strings, "string")?;
        let (mut data, kind) = (data.take(sizes.number()?)?, sizes.byte()?);
        let value = match kind {
            _ if data.left() == 0 => return Ok((key, None)),
            resource::BOOL => ResourceValue::Bool(data.byte()? != 0),
            resource::STRING => {
                ResourceValue::String(self.cx.name(data.item(&self.strings, "string")?))
            }
            resource::BLOB => {
                let (alignment, length) = (data.number()?, data.number()?);
                data.align(alignment)?;
                ResourceValue::Blob(Blob::new(alignment as u32, data.take(length)?.rest()))
            }
            _ => return Err(sizes.error(format_args!("there is no kind of resource {kind}"))),
        };
        data.finish("a resource").map(|()| (key, Some(value)))
    }
}
