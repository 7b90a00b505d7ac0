//! What a dialect can add to the encoding that follows from its definitions.

use super::{Decoder, Encoder};
use crate::context::{Attribute, Context, DialectInfo, OpInfo, Type};
use crate::diagnostic::Result;
use crate::interface;
use crate::ir::{Ir, Op, OpState};

/// How an attribute field is encoded if the op's ODS original has a native property in its place.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum NativeProperty {
    /// An integer of this type, or an enum that is stored as one, without a sign.
    Unsigned(Type),
    /// A flag: whether the op has the attribute, and that is not `false`. It is read as `unit`.
    Flag,
}

/// A dialect's own encodings and its version. Every method has a default.
///
/// An encoding usually starts with a number that says which kind of type or attribute follows.
#[interface(dialects)]
pub trait BytecodeDialect {
    /// The version to store in a file, such as `[1, 4]`. A file with a later one is refused.
    fn version(&self) -> &[u64] {
        &[]
    }

    /// Brings the ops inside `root` up to date, before they are verified. It runs on a file that
    /// has an earlier version, which is `from`, or none.
    fn upgrade(&self, _ir: &mut Ir, _root: Op, _from: &[u64]) -> Result {
        Ok(())
    }

    /// Encodes one of the dialect's attributes, or returns false to have it written as text.
    fn write_attribute(&self, _encoder: &mut Encoder<'_>, _attr: Attribute) -> bool {
        false
    }

    /// Decodes what [`write_attribute`](Self::write_attribute) wrote.
    fn read_attribute(&self, decoder: &mut Decoder<'_, '_>) -> Result<Attribute> {
        Err(decoder.unknown_encoding("an attribute"))
    }

    /// Encodes one of the dialect's types, or returns false to have it written as text.
    fn write_type(&self, _encoder: &mut Encoder<'_>, _ty: Type) -> bool {
        false
    }

    /// Decodes what [`write_type`](Self::write_type) wrote.
    fn read_type(&self, decoder: &mut Decoder<'_, '_>) -> Result<Type> {
        Err(decoder.unknown_encoding("a type"))
    }

    /// The attributes of `op` that are native properties in ODS, in their order there.
    fn native_properties(&self, _op: &'static OpInfo) -> &[(&'static str, NativeProperty)] {
        &[]
    }

    /// The attributes of `op` that have a default here, but are required in ODS.
    fn required_attributes(&self, _op: &'static OpInfo) -> &[&'static str] {
        &[]
    }

    /// Decodes the inherent attributes of an op into `state`, or returns false to leave that to its
    /// definition. This is how to read an op whose attributes were others in an earlier
    /// [version](Decoder::version).
    fn read_properties(
        &self,
        _decoder: &mut Decoder<'_, '_>,
        _state: &mut OpState,
    ) -> Result<bool> {
        Ok(false)
    }
}

pub(super) type Hooks = Option<&'static dyn BytecodeDialect>;

pub(super) fn hooks_of(cx: &Context, dialect: Option<&'static DialectInfo>) -> Hooks {
    dialect?.cast::<dyn BytecodeDialect>(cx)
}
