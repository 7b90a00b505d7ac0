//! Types as LLVM spells them, and as the names of its intrinsics do.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use xrcf_core::context::Child;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use super::constant::Elements;
use super::pieces::{Identifier, Raw, With};
use super::{Emitter, List, Piece, Quoted};
use crate::{
    ArrayType, FuncType, LabelType, MetadataType, PointerType, PpcFp128Type, StructType,
    TargetType, TokenType, VoidType, X86AmxType,
};

const MAX_INTEGER_WIDTH: u32 = 1 << 23;

/// Each `insertvalue` and `extractvalue` repeats its type, so a longer literal struct gets a name.
const MOST_FIELDS_IN_PLACE: usize = 256;

/// The types that one thread has written.
pub(super) struct TypeTexts {
    /// The commonest type of all, which needs no search.
    pointer: Type,
    text: Vec<u8>,
    ranges: HashMap<Type, Range<usize>>,
    without_size: HashSet<Type>,
    /// The line that defines each named structure; `None` while its fields are being defined.
    pub definitions: HashMap<Type, Option<Vec<u8>>>,
}

impl TypeTexts {
    pub fn new(cx: &Context) -> Self {
        let (text, ranges, without_size, definitions) = Default::default();
        Self { pointer: PointerType::default_type(cx), text, ranges, without_size, definitions }
    }
}

impl Piece for Type {
    fn write_to(self, out: &mut Emitter<'_>) {
        match self {
            Type::I32 => "i32".write_to(out),
            Type::I64 => "i64".write_to(out),
            Type::I8 => "i8".write_to(out),
            Type::I1 => "i1".write_to(out),
            _ if self == out.types.pointer => "ptr".write_to(out),
            _ => match out.types.ranges.get(&self) {
                Some(range) => out.text.extend_from_slice(&out.types.text[range.clone()]),
                None => out.write_new_type(self),
            },
        }
    }
}

/// A type that has to have a size.
pub(super) fn sized(ty: Type) -> impl Piece {
    With(move |out| {
        if out.write(ty).types.without_size.contains(&ty) {
            let ir = out.ir;
            out.fail(format_args!("needs the size of '{}', which has none", ty.display(ir)));
        }
    })
}

/// The result type of a function.
pub(super) struct Returned(pub Option<Type>);

impl Piece for Returned {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.write((self.0, self.0.is_none().then_some("void")));
    }
}

/// The spelling of a type without parameters, and its form in the name of an intrinsic.
fn simple_names(cx: &Context, ty: Type) -> Option<(&'static str, &'static str)> {
    Some(match ty.as_float() {
        Some(FloatFormat::F16) => ("half", "f16"),
        Some(FloatFormat::BF16) => ("bfloat", "bf16"),
        Some(FloatFormat::F32) => ("float", "f32"),
        Some(FloatFormat::F64) => ("double", "f64"),
        Some(FloatFormat::F80) => ("x86_fp80", "f80"),
        Some(FloatFormat::F128) => ("fp128", "f128"),
        _ if ty.is::<PpcFp128Type>(cx) => ("ppc_fp128", "ppcf128"),
        _ if ty.is::<VoidType>(cx) => ("void", "isVoid"),
        _ if ty.is::<TokenType>(cx) => ("token", "token"),
        _ if ty.is::<LabelType>(cx) => ("label", "label"),
        _ if ty.is::<MetadataType>(cx) => ("metadata", "Metadata"),
        _ if ty.is::<X86AmxType>(cx) => ("x86_amx", "x86amx"),
        _ => return None,
    })
}

/// The address space of a pointer, and zero for any other type.
pub(super) fn address_space(cx: &Context, ty: Type) -> u32 {
    ty.get::<PointerType>(cx).map_or(0, |pointer| pointer.address_space)
}

/// ` addrspace(1)`, or nothing for the default one.
pub(super) fn in_space(space: u32) -> impl Piece {
    (space != 0).then_some((" addrspace(", space, ")"))
}

fn named_struct(cx: &Context, ty: Type) -> Option<(Name, &StructType)> {
    ty.get::<StructType>(cx).and_then(|data| Some((data.name()?, data)))
}

/// Adds the named structures in `ty` that are not inside another one.
fn push_named_structs(cx: &Context, ty: Type, found: &mut Vec<(Type, bool)>) {
    match named_struct(cx, ty) {
        Some(_) => found.push((ty, false)),
        None => ty.visit_children(cx, |child| {
            if let Child::Type(inner) = child {
                push_named_structs(cx, inner, found);
            }
        }),
    }
}

impl Emitter<'_> {
    #[cold]
    fn write_new_type(&mut self, ty: Type) {
        let start = self.text.len();
        self.spell_type(ty);
        let first = self.types.text.len();
        self.types.text.extend_from_slice(&self.text[start..]);
        self.types.ranges.insert(ty, first..self.types.text.len());
        if self.lacks_size(ty) {
            self.types.without_size.insert(ty);
        }
    }

    /// The types inside of `ty` have been written, so they are known already.
    fn lacks_size(&self, ty: Type) -> bool {
        let (cx, known) = (self.ir, &self.types.without_size);
        match Elements::of(cx, ty) {
            _ if ty.get::<StructType>(cx).is_some_and(StructType::is_opaque) => true,
            Some(Elements::Alike(_, element)) => known.contains(&element),
            Some(Elements::Fields(fields)) => fields.iter().any(|field| known.contains(field)),
            None => ty.is::<FuncType>(cx) || crate::has_no_storage(cx, ty),
        }
    }

    fn spell_type(&mut self, ty: Type) {
        let cx = self.ir;
        if let Some(int) = ty.as_integer().filter(|it| (1..=MAX_INTEGER_WIDTH).contains(&it.width))
        {
            self.write(("i", int.width));
        } else if let Some((name, _)) = simple_names(cx, ty) {
            self.write(name);
        } else if let Some(pointer) = ty.get::<PointerType>(cx) {
            self.write(("ptr", in_space(pointer.address_space)));
        } else if let Some(array) = ty.get::<ArrayType>(cx) {
            self.write(("[", array.len, " x ", array.element, "]"));
        } else if let Some(vector) = ty.get::<VectorType>(cx)
            && let [len @ ..=0xFFFF_FFFF] = vector.shape[..]
        {
            let scale = vector.is_scalable().then_some("vscale x ");
            self.write(("<", scale, len, " x ", vector.element, ">"));
        } else if let Some((name, _)) = named_struct(cx, ty) {
            if !self.types.definitions.contains_key(&ty) {
                self.define_structs(ty);
            }
            self.write(Identifier("%", name.as_bytes(cx)));
        } else if let Some(data) = ty.get::<StructType>(cx) {
            match data.fields().len() {
                ..=MOST_FIELDS_IN_PLACE => _ = self.write(data),
                _ => self.name_long_struct(ty, data),
            }
        } else if let Some(function) = ty.get::<FuncType>(cx) {
            let inputs = List(function.inputs.iter().copied());
            self.write((function.result, " (", inputs, ellipsis(function), ")"));
        } else if let Some(target) = ty.get::<TargetType>(cx) {
            self.write(("target(", Quoted(target.name)));
            target.types.iter().for_each(|&ty| (", ", ty).write_to(self));
            target.ints.iter().for_each(|&int| (", ", int).write_to(self));
            self.write(")");
        } else {
            self.fail(format_args!("uses the type '{}', which LLVM IR lacks", ty.display(cx)));
        }
    }

    /// The name comes from the fields, so that all threads choose the same.
    fn name_long_struct(&mut self, ty: Type, data: &StructType) {
        let (fields, mut hasher) = (self.render(data), DefaultHasher::new());
        hasher.write(&fields);
        let name = format!("%literal.{:016x}", hasher.finish());
        let line = self.render((&*name, " = type ", Raw(&fields)));
        self.types.definitions.insert(ty, Some(line));
        self.write(&*name);
    }

    /// Defines `root` and the named structures in it, innermost first. They can be nested to any
    /// depth, so this does not recurse.
    fn define_structs(&mut self, root: Type) {
        let cx = self.ir;
        let mut stack = vec![(root, false)];
        while let Some((ty, fields_are_defined)) = stack.pop() {
            let Some((name, data)) = named_struct(cx, ty) else { continue };
            match self.types.definitions.get(&ty) {
                _ if fields_are_defined => {
                    let line = self.render((Identifier("%", name.as_bytes(cx)), " = type ", data));
                    self.types.definitions.insert(ty, Some(line));
                }
                Some(Some(_)) => {}
                Some(None) => {
                    let name = Quoted(name.as_bytes(cx));
                    self.fail(format_args!("uses the structure {name}, which contains itself"));
                }
                None => {
                    self.types.definitions.insert(ty, None);
                    stack.push((ty, true));
                    data.fields().iter().for_each(|&ty| push_named_structs(cx, ty, &mut stack));
                }
            }
        }
    }
}

/// What follows the parameters of a variadic function.
pub(super) fn ellipsis(function: &FuncType) -> Option<&'static str> {
    function.is_variadic.then_some(if function.inputs.is_empty() { "..." } else { ", ..." })
}

impl Piece for &StructType {
    fn write_to(self, out: &mut Emitter<'_>) {
        let fields = List(self.fields().iter().copied());
        match (self.is_opaque(), self.is_packed()) {
            (true, _) => out.write("opaque"),
            (_, true) => out.write(("<{ ", fields, " }>")),
            (_, false) => out.write(("{ ", fields, " }")),
        };
    }
}

/// A type as a part of the name of an overloaded intrinsic: `v4f32`. It is not escaped.
pub(super) struct Mangled(pub Type);

impl Piece for Mangled {
    fn write_to(self, out: &mut Emitter<'_>) {
        let (cx, ty) = (out.ir, self.0);
        if let Some((_, name)) = simple_names(cx, ty) {
            out.write(name);
        } else if let Some(pointer) = ty.get::<PointerType>(cx) {
            out.write(("p", pointer.address_space));
        } else if let Some(array) = ty.get::<ArrayType>(cx) {
            out.write(("a", array.len, Mangled(array.element)));
        } else if let Some(vector) = ty.get::<VectorType>(cx) {
            let (scale, len) =
                (vector.is_scalable().then_some("nx"), vector.shape.first().copied());
            out.write((scale, "v", len, Mangled(vector.element)));
        } else if let Some((name, _)) = named_struct(cx, ty) {
            out.write(("s_", Raw(name.as_bytes(cx)), "s"));
        } else if let Some(data) = ty.get::<StructType>(cx) {
            out.write("sl_");
            data.fields().iter().for_each(|&field| Mangled(field).write_to(out));
            out.write("s");
        } else if let Some(target) = ty.get::<TargetType>(cx) {
            out.write(("t", Raw(target.name.as_bytes(cx))));
            target.types.iter().for_each(|&ty| ("_", Mangled(ty)).write_to(out));
            target.ints.iter().for_each(|&int| ("_", int).write_to(out));
            out.write("t");
        } else {
            out.write(ty);
        }
    }
}
