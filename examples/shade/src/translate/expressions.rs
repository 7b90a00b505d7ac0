//! Expressions.

use glsl_lang::ast::{self, AssignmentOpData, BinaryOpData, ExprData, UnaryOpData};
use xrcf_core::prelude::*;
use xrcf_shader::build::{self, BinaryOperator, UnaryOperator};
use xrcf_shader::ops::{AddressOfOp, Fixity, GlobalOp, IfOp, LogicalAndOp, LogicalOrOp};
use xrcf_shader::types::{ArrayType, BlockType, Qualifier, RefType};
use xrcf_shader::{Components, Scalar, evaluate};

use super::Translator;
use super::scopes::Meaning;

/// The operator, unless it evaluates its right operand only sometimes.
fn strict_operator(operator: &BinaryOpData) -> Option<BinaryOperator> {
    Some(match operator {
        BinaryOpData::And | BinaryOpData::Or => return None,
        BinaryOpData::Xor => BinaryOperator::LogicalXor,
        BinaryOpData::BitOr => BinaryOperator::BitOr,
        BinaryOpData::BitXor => BinaryOperator::BitXor,
        BinaryOpData::BitAnd => BinaryOperator::BitAnd,
        BinaryOpData::Equal => BinaryOperator::Equal,
        BinaryOpData::NonEqual => BinaryOperator::NotEqual,
        BinaryOpData::Lt => BinaryOperator::Less,
        BinaryOpData::Gt => BinaryOperator::Greater,
        BinaryOpData::Lte => BinaryOperator::LessEqual,
        BinaryOpData::Gte => BinaryOperator::GreaterEqual,
        BinaryOpData::LShift => BinaryOperator::ShiftLeft,
        BinaryOpData::RShift => BinaryOperator::ShiftRight,
        BinaryOpData::Add => BinaryOperator::Add,
        BinaryOpData::Sub => BinaryOperator::Sub,
        BinaryOpData::Mult => BinaryOperator::Mul,
        BinaryOpData::Div => BinaryOperator::Div,
        BinaryOpData::Mod => BinaryOperator::Rem,
    })
}

/// The operator of a compound assignment.
fn compound_operator(operator: &AssignmentOpData) -> Option<BinaryOperator> {
    Some(match operator {
        AssignmentOpData::Equal => return None,
        AssignmentOpData::Mult => BinaryOperator::Mul,
        AssignmentOpData::Div => BinaryOperator::Div,
        AssignmentOpData::Mod => BinaryOperator::Rem,
        AssignmentOpData::Add => BinaryOperator::Add,
        AssignmentOpData::Sub => BinaryOperator::Sub,
        AssignmentOpData::LShift => BinaryOperator::ShiftLeft,
        AssignmentOpData::RShift => BinaryOperator::ShiftRight,
        AssignmentOpData::And => BinaryOperator::BitAnd,
        AssignmentOpData::Xor => BinaryOperator::BitXor,
        AssignmentOpData::Or => BinaryOperator::BitOr,
    })
}

impl Translator<'_> {
    /// A value, a reference, or nothing if the expression is `void`.
    pub(super) fn expression(&mut self, node: &ast::Expr) -> Result<Option<Value>> {
        self.nested(node, |this| this.dispatch(node))
    }

    /// A value or a reference.
    pub(super) fn operand(&mut self, node: &ast::Expr) -> Result<Value> {
        self.expression(node)?.ok_or_else(|| self.error(node, "this is `void`, so it has no value"))
    }

    pub(super) fn value(&mut self, node: &ast::Expr) -> Result<Value> {
        let operand = self.operand(node)?;
        Ok(build::read(self.at(node), operand))
    }

    pub(super) fn condition(&mut self, node: &ast::Expr) -> Result<Value> {
        let operand = self.operand(node)?;
        build::condition(self.at(node), operand)
    }

    /// The components of `value`, which was built from `node` and has to be constant.
    pub(super) fn constant(
        &self,
        node: &ast::Expr,
        value: Value,
        what: &str,
    ) -> Result<Components> {
        let varies = || self.error(node, format_args!("{what} must be a constant expression"));
        evaluate(&self.builder, value).cloned().ok_or_else(varies)
    }

    pub(super) fn constant_integer(&mut self, node: &ast::Expr, what: &str) -> Result<i64> {
        let value = self.value(node)?;
        let is_integer = build::is_integer(&self.builder, value);
        let integer =
            self.constant(node, value, what)?.scalars[0].as_integer().filter(|_| is_integer);
        integer.ok_or_else(|| self.error(node, format_args!("{what} must be an `int` or a `uint`")))
    }

    fn dispatch(&mut self, node: &ast::Expr) -> Result<Option<Value>> {
        let value = match &**node {
            ExprData::Variable(name) => self.name(name)?,
            &ExprData::BoolConst(value) => build::literal(self.at(node), Scalar::Bool(value)),
            &ExprData::IntConst(value) => build::literal(self.at(node), Scalar::Int(value)),
            &ExprData::UIntConst(value) => build::literal(self.at(node), Scalar::Uint(value)),
            &ExprData::FloatConst(value) => build::literal(self.at(node), Scalar::Float(value)),
            ExprData::DoubleConst(_) => return Err(self.error(node, "GLSL ES has no `double`")),
            ExprData::Unary(operator, operand) => self.unary(operator, operand)?,
            ExprData::Binary(operator, lhs, rhs) => self.binary(operator, lhs, rhs)?,
            ExprData::Assignment(target, operator, value) => {
                self.assignment(operator, target, value)?
            }
            ExprData::Bracket(base, index) => self.index(base, index)?,
            ExprData::Dot(base, name) => {
                let base = self.operand(base)?;
                build::field(self.at(name), base, name.as_str())?
            }
            ExprData::PostInc(target) => {
                let target = self.operand(target)?;
                build::increment(self.at(node), Fixity::Post, target)?
            }
            ExprData::PostDec(target) => {
                let target = self.operand(target)?;
                build::decrement(self.at(node), Fixity::Post, target)?
            }
            ExprData::Ternary(condition, yes, no) => return self.conditional(condition, yes, no),
            ExprData::FunCall(callee, arguments) => return self.call(callee, arguments),
            ExprData::Comma(first, last) => {
                self.expression(first)?;
                return Ok(self.expression(last)?.map(|last| build::comma(self.at(node), last)));
            }
        };
        Ok(Some(value))
    }

    pub(super) fn name(&mut self, name: &ast::Identifier) -> Result<Value> {
        let meaning = self.meaning(name)?;
        if let Meaning::Global(global) = meaning {
            self.used.insert(*global);
        }
        let builder = self.at(name);
        match meaning {
            Meaning::Local(variable) => Ok(variable),
            Meaning::Global(global) => Ok(address_of(builder, global)),
            Meaning::Field(block) => {
                let block = address_of(builder, block);
                build::field(builder, block, name.as_str())
            }
            Meaning::Constant { ty, value, .. } => {
                let constant = xrcf_shader::Shader::materialize(builder, value, ty);
                Ok(constant.expect("shade bug: a constant has the wrong type"))
            }
            Meaning::Struct(_) | Meaning::Function | Meaning::BlockName => {
                Err(self.error(name, format_args!("`{}` is not a variable", name.as_str())))
            }
        }
    }

    fn unary(&mut self, operator: &ast::UnaryOp, operand: &ast::Expr) -> Result<Value> {
        let operand = self.operand(operand)?;
        let builder = self.at(operator);
        match **operator {
            UnaryOpData::Inc => build::increment(builder, Fixity::Pre, operand),
            UnaryOpData::Dec => build::decrement(builder, Fixity::Pre, operand),
            UnaryOpData::Add => build::unary(builder, UnaryOperator::Plus, operand),
            UnaryOpData::Minus => build::unary(builder, UnaryOperator::Minus, operand),
            UnaryOpData::Not => build::unary(builder, UnaryOperator::Not, operand),
            UnaryOpData::Complement => build::unary(builder, UnaryOperator::BitNot, operand),
        }
    }

    fn binary(
        &mut self,
        operator: &ast::BinaryOp,
        lhs: &ast::Expr,
        rhs: &ast::Expr,
    ) -> Result<Value> {
        if let Some(strict) = strict_operator(operator) {
            let (lhs, rhs) = (self.value(lhs)?, self.value(rhs)?);
            return build::binary(self.at(operator), strict, lhs, rhs);
        }
        let lhs = self.condition(lhs)?;
        let op = match **operator {
            BinaryOpData::And => *LogicalAndOp::build().lhs(lhs).insert(self.at(operator)),
            _ => *LogicalOrOp::build().lhs(lhs).insert(self.at(operator)),
        };
        self.inside(op.region(&self.builder, 0), |this| {
            let rhs = this.condition(rhs)?;
            Ok(build::yield_value(&mut this.builder, rhs))
        })?;
        Ok(op.result(&self.builder, 0))
    }

    fn assignment(
        &mut self,
        operator: &ast::AssignmentOp,
        target: &ast::Expr,
        value: &ast::Expr,
    ) -> Result<Value> {
        let (target, value) = (self.operand(target)?, self.value(value)?);
        match compound_operator(operator) {
            Some(compound) => build::compound_assign(self.at(operator), compound, target, value),
            None => build::assign(self.at(operator), target, value),
        }
    }

    fn conditional(
        &mut self,
        node: &ast::Expr,
        yes: &ast::Expr,
        no: &ast::Expr,
    ) -> Result<Option<Value>> {
        let condition = self.condition(node)?;
        let selection = IfOp::build().condition(condition).insert(&mut self.builder);
        let mut has_value = false;
        for (arm, region) in
            [(yes, selection.then(&self.builder)), (no, selection.otherwise(&self.builder))]
        {
            has_value |= self.inside(region, |this| {
                Ok(this
                    .expression(arm)?
                    .map(|value| build::yield_value(this.at(arm), value))
                    .is_some())
            })?;
        }
        has_value.then(|| build::conditional(self.at(node), selection)).transpose()
    }

    fn index(&mut self, written: &ast::Expr, node: &ast::Expr) -> Result<Value> {
        let (mut base, index) = (self.operand(written)?, self.value(node)?);
        if evaluate(&self.builder, index).is_none() {
            let message = "an array of outputs or of blocks needs a constant index";
            self.require(!needs_constant_index(&self.builder, base), node, message)?;
            if let ExprData::Variable(name) = &**written
                && let Meaning::Constant { table: Some(table), .. } = self.meaning(name)?
            {
                base = address_of(self.at(name), table);
            }
        }
        build::index(self.at(node), base, index)
    }
}

fn needs_constant_index(ir: &Ir, base: Value) -> bool {
    base.ty(ir).get::<RefType>(ir).is_some_and(|reference| {
        let array = reference.target.get::<ArrayType>(ir);
        array.is_some_and(|it| {
            reference.qualifier == Qualifier::Output || it.element.is::<BlockType>(ir)
        })
    })
}

fn address_of(builder: &mut Builder<'_>, global: GlobalOp) -> Value {
    let address = AddressOfOp::build().global(global.sym_name(builder)).result(global.ty(builder));
    address.insert(builder).result(builder)
}
