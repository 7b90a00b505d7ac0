//! The binary encodings that MLIR gives debug information and loop annotations, and the attributes
//! that are native properties there.

use xrcf_core::attrs::{DenseArrayAttr, StringAttr};
use xrcf_core::bytecode::{BytecodeDialect, Decoder, Encoder, NativeProperty};
use xrcf_core::constraints::AttrConstraint;
use xrcf_core::context::OpInfo;
use xrcf_core::define::AttrKind;
use xrcf_core::params::{AttrRef, EnumAttr};
use xrcf_core::prelude::*;

use crate::Llvm;
use crate::metadata::*;

/// A parameter that has an encoding.
trait Field: Sized {
    fn write(&self, encoder: &mut Encoder<'_>);
    fn read(decoder: &mut Decoder<'_, '_>) -> Result<Self>;

    fn write_in_list(&self, encoder: &mut Encoder<'_>) {
        self.write(encoder);
    }

    fn read_in_list(decoder: &mut Decoder<'_, '_>) -> Result<Self> {
        Self::read(decoder)
    }
}

fn fitting<T>(decoder: &Decoder<'_, '_>, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| decoder.error("a parameter of an `llvm` attribute cannot have this value"))
}

macro_rules! numbers {
    ($($($kind:ty),+: $to:expr, $from:expr;)+) => {$($(
        impl Field for $kind {
            fn write(&self, encoder: &mut Encoder<'_>) {
                let to: fn(Self) -> u64 = $to;
                encoder.unsigned(to(*self));
            }

            fn read(decoder: &mut Decoder<'_, '_>) -> Result<Self> {
                let (from, number): (fn(u64) -> Option<Self>, _) = ($from, decoder.unsigned()?);
                fitting(decoder, from(number))
            }
        }
    )+)+};
}

numbers! {
    u32: u64::from, |number| number.try_into().ok();
    u64: |it| it, Some;
    Option<u32>: |it| it.map_or(0, |it| u64::from(it) << 1 | 1), |number| match number & 1 {
        0 => Some(None),
        _ => (number >> 1).try_into().ok().map(Some),
    };
    DiFlags, DiSubprogramFlags, DiEmissionKind, DiNameTableKind: EnumAttr::to_bits, EnumAttr::from_bits;
    DwarfTag, DwarfEncoding, DwarfConvention, DwarfLanguage, DwarfOperation:
        |it| it.code().into(), |code| Self::from_code(code).or((code == 0).then(Self::default));
}

impl Field for bool {
    fn write(&self, encoder: &mut Encoder<'_>) {
        encoder.boolean(*self);
    }

    fn read(decoder: &mut Decoder<'_, '_>) -> Result<Self> {
        decoder.boolean()
    }
}

impl Field for Name {
    fn write(&self, encoder: &mut Encoder<'_>) {
        encoder.string(*self);
    }

    fn read(decoder: &mut Decoder<'_, '_>) -> Result<Self> {
        Ok(decoder.cx().name(decoder.string()?))
    }
}

impl<K: AttrKind, C: AttrConstraint> Field for AttrRef<K, C> {
    fn write(&self, encoder: &mut Encoder<'_>) {
        encoder.attribute(self.attribute());
    }

    fn read(decoder: &mut Decoder<'_, '_>) -> Result<Self> {
        let attr = decoder.attribute()?;
        fitting(decoder, Self::try_new(decoder.cx(), attr))
    }

    // MLIR's lists may have gaps, though its text cannot show them.
    fn write_in_list(&self, encoder: &mut Encoder<'_>) {
        Some(*self).write(encoder);
    }

    fn read_in_list(decoder: &mut Decoder<'_, '_>) -> Result<Self> {
        Option::read(decoder).and_then(|item| fitting(decoder, item))
    }
}

impl<T: Field> Field for Vec<T> {
    fn write(&self, encoder: &mut Encoder<'_>) {
        encoder.boolean(!self.is_empty());
        if !self.is_empty() {
            encoder.list(self, |encoder, item| item.write_in_list(encoder));
        }
    }

    fn read(decoder: &mut Decoder<'_, '_>) -> Result<Self> {
        if decoder.boolean()? { decoder.list(T::read_in_list) } else { Ok(Vec::new()) }
    }
}

/// A parameter that is encoded as an attribute where it is optional.
trait AsAttribute: Copy {
    fn to_attribute(self, cx: &Context) -> Attribute;
    fn from_attribute(cx: &Context, attr: Attribute) -> Option<Self>;
}

macro_rules! as_attribute {
    ($($(<$($parameter:ident: $bound:ident),+>)? for $kind:ty: $to:expr, $from:expr;)+) => {$(
        impl $(<$($parameter: $bound),+>)? AsAttribute for $kind {
            fn to_attribute(self, cx: &Context) -> Attribute {
                ($to as fn(&Context, Self) -> Attribute)(cx, self)
            }

            fn from_attribute(cx: &Context, attr: Attribute) -> Option<Self> {
                ($from as fn(&Context, Attribute) -> Option<Self>)(cx, attr)
            }
        }
    )+};
}

as_attribute! {
    for Attribute: |_, it| it, |_, attr| Some(attr);
    for bool: Attribute::bool, |cx, attr| attr.as_bool(cx);
    for Name: |cx, it| StringAttr::new(it).intern(cx), |cx, attr| attr.as_name(cx);
    <K: AttrKind, C: AttrConstraint> for AttrRef<K, C>: |_, it| it.attribute(), Self::try_new;
}

impl<T: AsAttribute> Field for Option<T> {
    fn write(&self, encoder: &mut Encoder<'_>) {
        encoder.optional_attribute(self.map(|it| it.to_attribute(encoder.cx())));
    }

    fn read(decoder: &mut Decoder<'_, '_>) -> Result<Self> {
        let attr = decoder.optional_attribute()?;
        attr.map(|attr| fitting(decoder, T::from_attribute(decoder.cx(), attr))).transpose()
    }
}

/// One step of an expression, which is an attribute in MLIR. It is read as an array of numbers.
const STEP: u64 = 4;
/// An expression. It is written as text, since its steps are no attributes here.
const EXPRESSION: u64 = 5;

fn read_step(decoder: &mut Decoder<'_, '_>) -> Result<DiOperation> {
    let numbers =
        decoder.optional_attribute()?.and_then(|it| it.get::<DenseArrayAttr>(decoder.cx()));
    let mut numbers = fitting(decoder, numbers)?.i64s().map(i64::cast_unsigned);
    let opcode = fitting(decoder, numbers.next().and_then(DwarfOperation::from_code))?;
    Ok(DiOperation { opcode, arguments: numbers.collect() })
}

/// The code and the fields of each attribute. One that has a field after `without` goes as text,
/// since the encoding would lose it.
macro_rules! encodings {
    ($($code:literal $kind:ident { $($field:ident)+ } $(without $lost:ident)?)+) => {
        fn write_attribute(&self, encoder: &mut Encoder<'_>, attr: Attribute) -> bool {
            $(if let Some($kind { $($field,)+ $($lost: None)? }) = attr.get(encoder.cx()) {
                encoder.unsigned($code as u64);
                $($field.write(encoder);)+
                return true;
            })+
            false
        }

        fn read_attribute(&self, decoder: &mut Decoder<'_, '_>) -> Result<Attribute> {
            let cx = decoder.cx();
            Ok(match decoder.unsigned()? {
                $($code => $kind { $($field: Field::read(decoder)?,)+ $($lost: None)? }.intern(cx),)+
                STEP => {
                    let numbers = [vec![u64::read(decoder)?], Field::read(decoder)?].concat();
                    DenseArrayAttr::from_i64s(Type::I64, numbers.into_iter().map(u64::cast_signed)).intern(cx)
                }
                EXPRESSION if decoder.boolean()? => DiExpressionAttr { operations: decoder.list(read_step)? }.intern(cx),
                EXPRESSION => DiExpressionAttr::default().intern(cx),
                _ => return Err(decoder.unknown_encoding("an attribute")),
            })
        }
    };
}

impl BytecodeDialect for Llvm {
    encodings! {
        0 DiBasicTypeAttr { tag name size_in_bits encoding }
        1 DiCompileUnitAttr {
            id source_language file producer is_optimized emission_kind name_table_kind
        } without split_debug_filename
        2 DiCompositeTypeAttr {
            rec_id is_rec_self tag name file line scope base_type flags size_in_bits align_in_bits
            data_location rank allocated associated elements
        }
        3 DiDerivedTypeAttr {
            tag name base_type size_in_bits align_in_bits offset_in_bits dwarf_address_space
            extra_data
        }
        6 DiFileAttr { name directory }
        7 DiGlobalVariableAttr {
            scope name linkage_name file line ty is_local_to_unit is_defined align_in_bits
        }
        8 DiGlobalVariableExpressionAttr { var expr }
        9 DiImportedEntityAttr { tag scope entity file line name elements }
        10 DiLabelAttr { scope name file line }
        11 DiLexicalBlockAttr { scope file line column }
        12 DiLexicalBlockFileAttr { scope file discriminator }
        13 DiLocalVariableAttr { scope name file line arg align_in_bits ty flags }
        14 DiNamespaceAttr { name scope export_symbols }
        15 DiSubprogramAttr {
            rec_id is_rec_self id compile_unit scope name linkage_name file line scope_line
            subprogram_flags ty retained_nodes annotations
        }
        16 DiSubrangeAttr { count lower_bound upper_bound stride }
        17 DiSubroutineTypeAttr { calling_convention types }
        18 LoopAnnotationAttr {
            disable_nonforced vectorize interleave unroll unroll_and_jam licm distribute pipeline
            peeled unswitch must_progress is_vectorized start_loc end_loc parallel_accesses
        }
    }

    fn native_properties(&self, op: &'static OpInfo) -> &[(&'static str, NativeProperty)] {
        const FLAGS: NativeProperty = NativeProperty::Unsigned(Type::I32);
        const NATIVE: [&[(&str, NativeProperty)]; 2] =
            [&[("overflowFlags", FLAGS)], &[("noWrapFlags", FLAGS)]];
        NATIVE.into_iter().find(|it| op.attr_slot(it[0].0).is_some()).unwrap_or_default()
    }
}
