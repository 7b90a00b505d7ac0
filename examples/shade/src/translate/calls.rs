//! Everything that is written like a call: functions, constructors and `.length()`.

use glsl_lang::ast::{self, ExprData, FunIdentifierData, TypeSpecifierNonArrayData};
use xrcf_core::prelude::*;
use xrcf_shader::build::{self, Argument};
use xrcf_shader::types::glsl_name;

use super::Translator;
use super::scopes::Meaning;

impl Translator<'_> {
    pub(super) fn call(
        &mut self,
        callee: &ast::FunIdentifier,
        arguments: &[ast::Expr],
    ) -> Result<Option<Value>> {
        match &**callee {
            FunIdentifierData::TypeSpecifier(ty) => self.constructor(ty, arguments).map(Some),
            FunIdentifierData::Expr(callee) => match &***callee {
                ExprData::Variable(name) => self.function_call(name, arguments),
                ExprData::Dot(array, method) if method.as_str() == "length" => {
                    self.require(arguments.is_empty(), method, "`length` takes no arguments")?;
                    let array = self.operand(array)?;
                    build::array_length(self.at(method), array).map(Some)
                }
                _ => Err(self.error(callee, "this is not a function")),
            },
        }
    }

    fn constructor(
        &mut self,
        written: &ast::TypeSpecifier,
        arguments: &[ast::Expr],
    ) -> Result<Value> {
        let is_definition = matches!(*written.ty, TypeSpecifierNonArrayData::Struct(_));
        self.require(!is_definition, written, "a struct cannot be defined here")?;
        let ty = self.bare_type(written)?;
        let ty = self.complete(written, ty, u32::try_from(arguments.len()).ok())?;
        let values: Vec<_> = arguments.iter().map(|it| self.value(it)).collect::<Result<_>>()?;
        build::construct(self.at(written), ty, &values)
    }

    fn function_call(
        &mut self,
        node: &ast::Identifier,
        written: &[ast::Expr],
    ) -> Result<Option<Value>> {
        let name = node.as_str();
        let is_builtin = match self.scopes.lookup(name) {
            Some(Meaning::Function) => false,
            Some(_) => {
                return Err(self.error(node, format_args!("`{name}` is not a function here")));
            }
            None if build::is_builtin(name) => true,
            None => return Err(self.error(node, format_args!("there is no function `{name}`"))),
        };
        let mut arguments = Vec::new();
        for argument in written {
            let given = self.operand(argument)?;
            arguments.push(Argument::new(self.at(argument), given));
        }
        if is_builtin {
            return build::builtin(self.at(node), name, &arguments).map(Some);
        }
        let types: Vec<_> = arguments.iter().map(|it| it.value().ty(&self.builder)).collect();
        let Some(callee) = self.overload(name, &types).map(|overload| overload.function) else {
            let names: Vec<_> = types.iter().map(|&ty| glsl_name(&self.builder, ty)).collect();
            return Err(self.error(node, format_args!("no `{name}` takes ({})", names.join(", "))));
        };
        build::call(self.at(node), callee, &arguments)
    }
}
