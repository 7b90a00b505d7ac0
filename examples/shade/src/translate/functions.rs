//! Prototypes and definitions of functions.

use glsl_lang::ast::{self, FunctionParameterDeclarationData as Written};
use xrcf_core::prelude::*;
use xrcf_shader::build;
use xrcf_shader::ops::{CallOp, FuncOp, ReturnOp};
use xrcf_shader::types::{Qualifier, RefType, same_type};

use super::Translator;
use super::qualifiers::Site;
use super::scopes::Meaning;
use super::types::is_void;

/// One of the functions of a name.
#[derive(Clone)]
pub struct Overload {
    pub function: FuncOp,
    /// The type and the mode of each parameter.
    parameters: Vec<RefType>,
}

fn parameter_name(
    parameter: &ast::FunctionParameterDeclaration,
) -> Option<&ast::ArrayedIdentifier> {
    match &**parameter {
        Written::Named(_, declarator) => Some(&declarator.ident),
        Written::Unnamed(..) => None,
    }
}

impl Translator<'_> {
    /// The function `name` whose parameters have these types.
    pub(super) fn overload(&self, name: &str, types: &[Type]) -> Option<&Overload> {
        self.overloads.get(name)?.iter().find(|Overload { parameters, .. }| {
            let mut pairs = parameters.iter().zip(types);
            parameters.len() == types.len()
                && pairs.all(|(a, &b)| same_type(&self.builder, a.target, b))
        })
    }

    fn parameter(&mut self, parameter: &ast::FunctionParameterDeclaration) -> Result<RefType> {
        let (qualifier, written) = match &**parameter {
            Written::Named(qualifier, declarator) => (qualifier, &declarator.ty),
            Written::Unnamed(qualifier, ty) => (qualifier, ty),
        };
        let qualifiers = self.qualifiers(qualifier.as_ref(), Site::Parameter)?;
        let ty = self.closed_type(written, qualifiers.precision)?;
        let target = match parameter_name(parameter) {
            Some(name) => self.type_of_name(ty, name)?,
            None => self.complete(written, ty, None)?,
        };
        Ok(RefType { target, qualifier: qualifiers.storage })
    }

    /// Declares a function, unless an earlier prototype has.
    pub(super) fn prototype(&mut self, prototype: &ast::FunctionPrototype) -> Result<Overload> {
        let (node, name, written) = (&prototype.name, prototype.name.as_str(), &prototype.ty.ty);
        let precision = self.qualifiers(prototype.ty.qualifier.as_ref(), Site::Plain)?.precision;
        let mut result = None;
        if !is_void(written) {
            let ty = self.closed_type(written, precision)?;
            result = Some(self.complete(written, ty, None)?);
        }
        let parameters: Vec<_> = match &prototype.parameters[..] {
            [only] if matches!(&**only, Written::Unnamed(None, ty) if is_void(ty)) => Vec::new(),
            all => all.iter().map(|it| self.parameter(it)).collect::<Result<_>>()?,
        };
        let message = format_args!("`{name}` is built in, so it cannot be redefined or overloaded");
        self.require(!build::is_builtin(name), node, message)?;
        let is_plain = parameters.is_empty() && result.is_none();
        self.require(name != "main" || is_plain, node, "`main` must be `void main()`")?;
        self.define(node, name, Meaning::Function)?;

        let ir = &self.builder;
        let types: Vec<_> = parameters.iter().map(|parameter| parameter.target).collect();
        if let Some(earlier) = self.overload(name, &types) {
            let results = (earlier.function.result_type(ir), result);
            let same_result = match results {
                (Some(a), Some(b)) => same_type(ir, a, b),
                (a, b) => a == b,
            };
            let same_modes =
                earlier.parameters.iter().zip(&parameters).all(|(a, b)| a.qualifier == b.qualifier);
            let message = "an earlier declaration has another result or other parameter qualifiers";
            self.require(same_result && same_modes, node, message)?;
            return Ok(earlier.clone());
        }
        let passed = parameters.iter().map(|parameter| match parameter.qualifier {
            Qualifier::Out | Qualifier::Inout => parameter.intern(ir),
            _ => parameter.target,
        });
        let signature = Type::function(ir, passed, result);
        let (symbol, visibility) = match name {
            "main" => (name.to_owned(), None),
            _ => (self.symbol_names.take(name), Some(Visibility::Private)),
        };
        let function =
            FuncOp::build().sym_name(&*symbol).sym_visibility(visibility).function_type(signature);
        let overload =
            Overload { function: function.insert(&mut self.at_top_level(node)), parameters };
        self.overloads.entry(name.to_owned()).or_default().push(overload.clone());
        Ok(overload)
    }

    pub(super) fn definition(&mut self, definition: &ast::FunctionDefinition) -> Result {
        let (prototype, name) = (&definition.prototype, &definition.prototype.name);
        let Overload { function, parameters } = self.prototype(prototype)?;
        let is_new = function.body(&self.builder).is_empty(&self.builder);
        self.require(is_new, name, format_args!("`{}` is already defined", name.as_str()))?;
        let (end, location) =
            (InsertPoint::End(self.module.body_block(&self.builder)), self.location(name));
        function.move_to(&mut self.builder, end);
        function.set_location(&mut self.builder, location);

        self.function = Some(function);
        let values = build::define(self.at(name), function);
        self.scoped(|this| {
            for ((written, parameter), value) in
                prototype.parameters.iter().zip(parameters).zip(values)
            {
                if let Some(name) = parameter_name(written) {
                    this.bind_parameter(&name.ident, parameter, value)?;
                }
            }
            this.statements(&definition.statement.statement_list)
        })?;
        self.function = None;
        let scratch = self.scratch.body(&self.builder);
        build::enter(&mut self.builder, scratch);

        let ir = &self.builder;
        let returns =
            function.result_type(ir).is_none() || function.walk(ir).any(|op| op.is::<ReturnOp>(ir));
        self.require(returns, name, "this function has a result, but no `return`")
    }

    fn bind_parameter(
        &mut self,
        name: &ast::Identifier,
        parameter: RefType,
        value: Value,
    ) -> Result {
        let mut variable = value;
        if !value.ty(&self.builder).is::<RefType>(&self.builder) {
            variable = build::declare(
                self.at(name),
                name.as_str(),
                parameter.target,
                parameter.qualifier,
            )?;
            build::initialize(&mut self.builder, variable, value)?;
        }
        self.define(name, name.as_str(), Meaning::Local(variable))
    }

    /// Checks that every function that is called is defined, and `main` too.
    pub(super) fn link(&self) -> Result {
        let (ir, mut symbols) = (&*self.builder, SymbolTables::new());
        for call in self.module.walk(ir).filter_map(|op| op.get::<CallOp>(ir)) {
            if symbols.resolve::<FuncOp>(ir, *call, call.callee(ir))?.body(ir).is_empty(ir) {
                return Err(Diagnostic::error(
                    ir,
                    call.location(ir),
                    "this function is never defined",
                ));
            }
        }
        let main =
            self.overload("main", &[]).map(|it| it.function).filter(|it| !it.body(ir).is_empty(ir));
        main.map(drop).ok_or_else(|| self.file.error(ir, 0..0, "the shader has no function `main`"))
    }
}
