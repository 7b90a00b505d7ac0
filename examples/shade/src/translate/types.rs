//! Types as they are written.

use std::collections::HashSet;

use glsl_lang::ast::{self, Node, NodeContent, TypeSpecifierNonArrayData as Written};
use glsl_lang::transpiler::glsl::{FormattingState, show_type_specifier_non_array};
use xrcf_core::context::TryIntern;
use xrcf_core::prelude::*;
use xrcf_shader::types::{ArrayType, Basic, Element, Member, Precision, Shape, StructType};

use super::Translator;
use super::qualifiers::{self, Site};
use super::scopes::Meaning;

/// What stands in the brackets of an array, if there are any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Single,
    Sized(u32),
    /// The initializer or the arguments tell.
    Open,
}

/// A type that may yet get its brackets, or their size.
#[derive(Clone, Copy)]
pub struct Partial {
    pub element: Type,
    pub extent: Extent,
}

/// The keyword of a built-in type.
fn keyword(written: &ast::TypeSpecifierNonArray) -> String {
    let mut text = String::new();
    show_type_specifier_non_array(&mut text, written, &mut FormattingState::default())
        .expect("shade bug: a string refused text");
    text
}

pub fn is_void(written: &ast::TypeSpecifier) -> bool {
    matches!(*written.ty, Written::Void) && written.array_specifier.is_none()
}

impl Translator<'_> {
    /// A type without a precision, as in a constructor. A struct that it spells out is declared.
    pub(super) fn bare_type(&mut self, written: &ast::TypeSpecifier) -> Result<Partial> {
        let element = match &*written.ty {
            Written::Struct(definition) => self.struct_definition(definition)?,
            Written::TypeName(name) => match self.scopes.lookup(name.as_str()) {
                Some(Meaning::Struct(ty)) => ty,
                _ => {
                    return Err(
                        self.error(name, format_args!("`{}` is not a type here", name.as_str()))
                    );
                }
            },
            Written::Void => return Err(self.error(written, "only a function can be `void`")),
            _ => {
                let name = keyword(&written.ty);
                let why = if name.contains("sampler") {
                    "textures are not supported"
                } else {
                    "GLSL ES 3.00 has no such type"
                };
                let unknown = || self.error(written, format_args!("cannot use `{name}`: {why}"));
                Basic::from_name(&name).ok_or_else(unknown)?.intern(&self.builder)
            }
        };
        self.with_brackets(
            Partial { element, extent: Extent::Single },
            written.array_specifier.as_ref(),
        )
    }

    /// The type of a declaration, with the given precision or else the default one.
    pub(super) fn declared_type(
        &mut self,
        written: &ast::TypeSpecifier,
        given: Option<Precision>,
    ) -> Result<Partial> {
        let ty = self.bare_type(written)?;
        let number = Basic::of(&self.builder, ty.element).filter(|it| it.element != Element::Bool);
        let Some(number) = number else {
            self.require(given.is_none(), written, "only numbers have a precision")?;
            return Ok(ty);
        };
        let precision = given.or(*self.scopes.default_precision(number.element));
        let message = "this needs a precision; put `precision highp float;` before it";
        self.require(precision.is_some(), written, message)?;
        Ok(Partial { element: number.with_precision(precision).intern(&self.builder), ..ty })
    }

    /// `precision highp float;`
    pub(super) fn precision_statement(
        &mut self,
        precision: &ast::PrecisionQualifier,
        written: &ast::TypeSpecifier,
    ) -> Result {
        let is_single = written.array_specifier.is_none();
        let name = keyword(&written.ty);
        match Basic::from_name(&name) {
            Some(Basic {
                element: element @ (Element::Int | Element::Float),
                shape: Shape::Scalar,
                ..
            }) if is_single => {
                *self.scopes.default_precision(element) = Some(qualifiers::precision(precision));
                Ok(())
            }
            _ => {
                let message = "a default precision is for `int`, `float` or a sampler";
                self.require(is_single && name.contains("sampler"), written, message)
            }
        }
    }

    pub(super) fn with_brackets(
        &mut self,
        mut ty: Partial,
        brackets: Option<&ast::ArraySpecifier>,
    ) -> Result<Partial> {
        for dimension in brackets.iter().flat_map(|it| &it.dimensions) {
            self.require(ty.extent == Extent::Single, dimension, "an array cannot hold arrays")?;
            ty.extent = match &**dimension {
                ast::ArraySpecifierDimensionData::Unsized => Extent::Open,
                ast::ArraySpecifierDimensionData::ExplicitlySized(written) => {
                    let size = self.constant_integer(written, "the size of an array")?;
                    Extent::Sized(u32::try_from(size).unwrap_or(0))
                }
            };
        }
        Ok(ty)
    }

    /// The whole type. Empty brackets take the size `found`.
    pub(super) fn complete<T: NodeContent>(
        &self,
        node: &Node<T>,
        ty: Partial,
        found: Option<u32>,
    ) -> Result<Type> {
        let size = match (ty.extent, found) {
            (Extent::Single, _) => return Ok(ty.element),
            (Extent::Sized(size), _) | (Extent::Open, Some(size)) => size,
            (Extent::Open, None) => return Err(self.error(node, "this array needs a size")),
        };
        let array = ArrayType { size, element: ty.element }.try_intern(&self.builder);
        array.map_err(|why| self.error(node, why))
    }

    /// The type of a parameter, a field or a result, which has no initializer and declares no struct.
    pub(super) fn closed_type(
        &mut self,
        written: &ast::TypeSpecifier,
        given: Option<Precision>,
    ) -> Result<Partial> {
        let is_definition = matches!(*written.ty, Written::Struct(_));
        self.require(!is_definition, written, "a struct cannot be defined here")?;
        self.declared_type(written, given)
    }

    /// `ty` with the brackets that follow a name.
    pub(super) fn type_of_name(
        &mut self,
        ty: Partial,
        name: &ast::ArrayedIdentifier,
    ) -> Result<Type> {
        let ty = self.with_brackets(ty, name.array_spec.as_ref())?;
        self.complete(name, ty, None)
    }

    pub(super) fn members(
        &mut self,
        fields: &[ast::StructFieldSpecifier],
        site: Site,
    ) -> Result<Vec<Member>> {
        let (mut members, mut names) = (Vec::new(), HashSet::new());
        for field in fields {
            let precision = self.qualifiers(field.qualifier.as_ref(), site)?.precision;
            let ty = self.closed_type(&field.ty, precision)?;
            self.require(!field.identifiers.is_empty(), field, "a field needs a name")?;
            for written in &field.identifiers {
                let name = written.ident.as_str();
                let message = format_args!("the field `{name}` is declared twice");
                self.require(names.insert(name), written, message)?;
                let ty = self.type_of_name(ty, written)?;
                members.push(Member { name: self.builder.name(name), ty });
            }
        }
        Ok(members)
    }

    fn struct_definition(&mut self, definition: &ast::StructSpecifier) -> Result<Type> {
        let members = self.members(&definition.fields, Site::Plain)?;
        let name = definition.name.as_ref().map_or("struct", |name| name.as_str());
        let name = self.builder.name(self.type_names.take(name));
        let ty = StructType { name, members }.try_intern(&self.builder);
        let ty = ty.map_err(|why| self.error(definition, why))?;
        if let Some(name) = &definition.name {
            self.define(name, name.as_str(), Meaning::Struct(ty))?;
        }
        Ok(ty)
    }
}
