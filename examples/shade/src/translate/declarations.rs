//! Declarations of variables.

use glsl_lang::ast::{self, DeclarationData, Node, NodeContent};
use xrcf_core::context::TryIntern;
use xrcf_core::prelude::*;
use xrcf_shader::ops::GlobalOp;
use xrcf_shader::types::{ArrayType, Qualifier, RefType};
use xrcf_shader::{Components, build};

use super::Translator;
use super::qualifiers::{Qualifiers, Site};
use super::scopes::Meaning;
use super::types::Partial;

/// One of the names that a declaration lists.
pub struct Declarator<'t> {
    pub name: &'t ast::Identifier,
    pub brackets: Option<&'t ast::ArraySpecifier>,
    pub initializer: Option<&'t ast::Initializer>,
}

impl Translator<'_> {
    pub(super) fn declaration(&mut self, declaration: &ast::Declaration) -> Result {
        match &**declaration {
            DeclarationData::InitDeclaratorList(list) => self.variables(list),
            DeclarationData::Precision(precision, ty) => self.precision_statement(precision, ty),
            _ if self.function.is_some() => {
                Err(self.error(declaration, "this cannot be declared inside a function"))
            }
            DeclarationData::FunctionPrototype(prototype) => self.prototype(prototype).map(drop),
            DeclarationData::Block(block) => self.block(block),
            DeclarationData::Invariant(name) => self.invariant(name),
            DeclarationData::TypeOnly(qualifier) => self.block_qualifier(qualifier),
        }
    }

    fn variables(&mut self, list: &ast::InitDeclaratorList) -> Result {
        let head = &list.head;
        let (qualifiers, ty) = self.qualified_type(&head.ty)?;
        let first = head.name.as_ref().map(|name| Declarator {
            name,
            brackets: head.array_specifier.as_ref(),
            initializer: head.initializer.as_ref(),
        });
        let others = list.tail.iter().map(|other| Declarator {
            name: &other.ident.ident,
            brackets: other.ident.array_spec.as_ref(),
            initializer: other.initializer.as_ref(),
        });
        first.into_iter().chain(others).try_for_each(|it| self.variable(qualifiers, ty, &it))
    }

    pub(super) fn qualified_type(
        &mut self,
        written: &ast::FullySpecifiedType,
    ) -> Result<(Qualifiers, Partial)> {
        let site = if self.function.is_some() { Site::Local } else { Site::Global };
        let qualifiers = self.qualifiers(written.qualifier.as_ref(), site)?;
        Ok((qualifiers, self.declared_type(&written.ty, qualifiers.precision)?))
    }

    pub(super) fn variable(
        &mut self,
        qualifiers: Qualifiers,
        ty: Partial,
        declarator: &Declarator<'_>,
    ) -> Result {
        let (name, storage) = (declarator.name, qualifiers.storage);
        let ty = self.with_brackets(ty, declarator.brackets)?;
        let written = match declarator.initializer {
            Some(node) if storage.is_interface() => {
                return Err(self.error(node, "a uniform, an input or an output has no initializer"));
            }
            Some(node) => match &**node {
                ast::InitializerData::Simple(expression) => Some(&**expression),
                ast::InitializerData::List(_) => {
                    return Err(
                        self.error(node, "GLSL ES has no initializer lists; use a constructor")
                    );
                }
            },
            None if storage == Qualifier::Constant => {
                return Err(self.error(name, "a `const` variable needs an initializer"));
            }
            None => None,
        };
        let value = written.map(|written| self.value(written)).transpose()?;
        let ir = &self.builder;
        // A value that is no array fails below, with a better message than one about sizes.
        let size = value.map(|it| it.ty(ir).get::<ArrayType>(ir).map_or(1, |array| array.size));
        let ty = self.complete(name, ty, size)?;

        let meaning = if self.function.is_some() && storage != Qualifier::Constant {
            let variable = build::declare(self.at(name), name.as_str(), ty, storage)?;
            if let Some(value) = value {
                build::initialize(&mut self.builder, variable, value)?;
            }
            Meaning::Local(variable)
        } else if let Some((written, value)) = written.zip(value) {
            let value = build::coerce(self.at(name), value, ty)?;
            let value = self.constant(written, value, "this initializer")?;
            self.initialized(name, RefType { target: ty, qualifier: storage }, value)?
        } else {
            let reference = RefType { target: ty, qualifier: storage };
            let global = self.global(name, name.as_str(), reference, None)?;
            self.interface_variable(name, global, qualifiers)?;
            Meaning::Global(global)
        };
        self.define(name, name.as_str(), meaning)
    }

    /// Declares a constant, or a global that has an initializer.
    fn initialized(
        &mut self,
        name: &ast::Identifier,
        reference: RefType,
        value: Components,
    ) -> Result<Meaning> {
        let ty = reference.target;
        if reference.qualifier != Qualifier::Constant {
            return self.global(name, name.as_str(), reference, Some(value)).map(Meaning::Global);
        }
        let is_table = ty.is::<ArrayType>(&self.builder);
        let table =
            is_table.then(|| self.global(name, name.as_str(), reference, Some(value.clone())));
        Ok(Meaning::Constant { ty, value: value.intern(&self.builder), table: table.transpose()? })
    }

    pub(super) fn global<T: NodeContent>(
        &mut self,
        node: &Node<T>,
        name: &str,
        reference: RefType,
        value: Option<Components>,
    ) -> Result<GlobalOp> {
        let ty = reference.try_intern(&self.builder).map_err(|why| self.error(node, why))?;
        let name = self.symbol_names.take(name);
        let global = GlobalOp::build().sym_name(&*name).ty(ty).value(value);
        Ok(global.insert(&mut self.at_top_level(node)))
    }
}
