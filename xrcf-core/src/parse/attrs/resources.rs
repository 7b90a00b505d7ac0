//! What has an identity across a text: `distinct` attributes, and resources with their section.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use crate::attrs::{
    Blob, DenseResourceAttr, DistinctAttr, ExternalResource, Resource, ResourceValue,
};
use crate::context::{AttrDef, Attribute, Context, Name, TokenKind, Type, Validate};
use crate::diagnostic::Result;
use crate::parse::parser::Parser;

/// Shared by all threads that parse one text, and by all attempts at it.
#[derive(Clone, Default)]
pub(crate) struct Identities {
    distinct: Arc<Mutex<HashMap<u64, DistinctAttr>>>,
    resources: Arc<Mutex<HashMap<Name, Resource>>>,
}

fn lock<T>(table: &Mutex<T>) -> MutexGuard<'_, T> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Identities {
    /// The attribute with this number. If it is new, it holds `referenced`.
    pub fn distinct(&self, number: u64, referenced: Attribute) -> DistinctAttr {
        *lock(&self.distinct).entry(number).or_insert_with(|| DistinctAttr::new(referenced))
    }

    pub fn resource(&self, cx: &Context, key: &[u8]) -> Resource {
        *lock(&self.resources).entry(cx.name(key)).or_insert_with(|| Resource::declare(cx, key))
    }

    /// The same resources, for a text that numbers its `distinct` attributes afresh.
    pub fn with_new_distinct(&self) -> Self {
        Identities { distinct: Arc::default(), resources: Arc::clone(&self.resources) }
    }
}

impl Parser<'_> {
    pub(in crate::parse) fn distinct(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.bump();
        self.expect(TokenKind::LSquare)?;
        let id: u64 = self.integer()?;
        if self.peek() != TokenKind::RSquare {
            return Err(self.expected("`]`"));
        }
        let referenced = self.bracketed(|parser| match parser.peek() {
            TokenKind::Greater => Ok(Attribute::unit(parser.cx)),
            _ => parser.attribute_with(ty),
        })?;
        let distinct = self.identities.distinct(id, referenced);
        if distinct.referenced != referenced {
            let message = format!("`distinct[{id}]` already holds another attribute");
            return Err(self.error(self.span_from(start), message));
        }
        Ok(distinct.intern(self.cx))
    }

    pub(in crate::parse) fn resource_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.span();
        let resource = self.bracketed(Self::resource)?;
        let elements = DenseResourceAttr { ty: self.required_type_suffix(ty)?, resource };
        elements.validate(self.cx).map_err(|problem| self.error(self.span_from(start), problem))?;
        Ok(elements.intern(self.cx))
    }

    fn resource(&mut self) -> Result<Resource> {
        let key = self.keyword_or_string()?;
        Ok(self.identities.resource(self.cx, &key))
    }

    /// Reads `{-# ... #-}`.
    pub(in crate::parse) fn resource_section(&mut self) -> Result {
        self.list(TokenKind::MetadataBegin, TokenKind::MetadataEnd, |parser| {
            let is_external = parser.one_of(["dialect_resources", "external_resources"])? == 1;
            parser.braced_entries(|parser| {
                let (span, group) = (parser.span(), parser.keyword()?);
                if is_external {
                    return parser.braced_entries(|parser| parser.external_resource(group));
                }
                if group != "builtin" {
                    let message = format!("the dialect `{}` has no resources", parser.shown(span));
                    return Err(parser.error(span, message));
                }
                parser.braced_entries(Self::builtin_resource)
            })
        })
    }

    fn braced_entries(&mut self, entry: impl FnMut(&mut Self) -> Result) -> Result {
        self.expect(TokenKind::Colon)?;
        self.list(TokenKind::LBrace, TokenKind::RBrace, entry)
    }

    fn builtin_resource(&mut self) -> Result {
        let (span, resource) = (self.span(), self.resource()?);
        self.expect(TokenKind::Colon)?;
        match resource.set_blob(self.cx, self.blob()?) {
            Err(blob) if resource.blob(self.cx) != Some(&blob) => {
                let message = format!("the resource `{}` already has other data", self.shown(span));
                Err(self.error(span, message))
            }
            _ => Ok(()),
        }
    }

    fn external_resource(&mut self, group: &str) -> Result {
        let (cx, key) = (self.cx, self.keyword_or_string()?);
        self.expect(TokenKind::Colon)?;
        let value = match self.peek() {
            TokenKind::String if self.spelling().starts_with(b"\"0x") => {
                ResourceValue::Blob(self.blob()?)
            }
            TokenKind::String => ResourceValue::String(cx.name(self.string()?)),
            _ => ResourceValue::Bool(self.boolean()?),
        };
        let resource = ExternalResource { group: cx.name(group), key: cx.name(key), value };
        self.external_resources.push(resource);
        Ok(())
    }

    fn blob(&mut self) -> Result<Blob> {
        let (span, mut data) = (self.span(), self.hex_string()?);
        let alignment = data.first_chunk().map(|&bytes| u32::from_le_bytes(bytes));
        let Some(alignment) = alignment.filter(|alignment| alignment.count_ones() <= 1) else {
            let message = "a blob starts with its alignment: a power of two, in four bytes";
            return Err(self.error(span, message));
        };
        data.drain(..size_of::<u32>());
        Ok(Blob { alignment, data })
    }
}
