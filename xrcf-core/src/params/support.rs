//! What the code that the derives emit names, through `__private`.

pub use super::enums::{
    are_known_flags, decode_integer_enum, describe_integer_enum, encode_integer_enum,
    enum_body_continues, enum_body_first, enum_first, parse_enum, parse_enum_body, print_enum,
    print_enum_body,
};
pub use super::hooks::{
    AttrHooks, DefProbe, DefProbeFallback, TypeHooks, attr_data, parse_self_type, validate,
};
pub use super::schema::{DefSchema, ParamInfo};
pub use super::sequences::{
    KeyParser, ListParser, ListPrinter, expect_literal, literal_token, parsed,
};
pub use crate::attrs::hook::AttrTypeHook;
pub use crate::context::{Child, Children};
pub use crate::parse::record::at_offering;
pub use crate::print::hooks::{AttrAliasHook, TypeAliasHook};
pub use crate::{
    __impl_attr_kind as impl_attr_kind, __impl_dialect_enum as impl_dialect_enum,
    __impl_enum as impl_enum, __impl_flags as impl_flags, __impl_infer as impl_infer,
    __impl_integer_enum as impl_integer_enum,
};
