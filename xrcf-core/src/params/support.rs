//! What the code that the derives emit names, through `__private`.

pub use super::enums::{
    EnumBody, are_known_flags, decode_integer_enum, encode_integer_enum, enum_cases, enum_first,
    parse_enum, print_enum,
};
pub use super::format::{conflict, parse_def, parsed, print_def};
pub use super::hooks::{
    AttrHooks, DefProbe, DefProbeFallback, TypeHooks, attr_data, parse_self_type, repeat_self_type,
    validate,
};
pub use super::schema::{DefSchema, ParamInfo};
pub use crate::attrs::hook::AttrTypeHook;
pub use crate::context::{Child, Children};
pub use crate::print::hooks::{AttrAliasHook, TypeAliasHook};
pub use crate::{
    __impl_attr_kind as impl_attr_kind, __impl_enum as impl_enum, __impl_flags as impl_flags,
    __impl_infer as impl_infer, __impl_integer_enum as impl_integer_enum,
};
