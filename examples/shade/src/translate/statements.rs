//! Statements.

use std::collections::HashSet;

use glsl_lang::ast::{
    self, IterationStatementData as Iteration, JumpStatementData as Jump, StatementData,
};
use xrcf_core::prelude::*;
use xrcf_shader::ops::{
    BreakOp, CaseOp, ContinueOp, DiscardOp, IfOp, LoopKind, LoopOp, SequenceOp, SwitchOp,
};
use xrcf_shader::{Components, build};

use super::Translator;
use super::declarations::Declarator;

impl Translator<'_> {
    pub(super) fn statements(&mut self, statements: &[ast::Statement]) -> Result {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, node: &ast::Statement) -> Result {
        self.nested(node, |this| match &**node {
            StatementData::Declaration(declaration) => this.declaration(declaration),
            StatementData::Expression(statement) => this.effects_of(statement.0.as_ref()),
            StatementData::Selection(selection) => this.selection(selection),
            StatementData::Switch(switch) => this.scoped(|this| this.switch(switch)),
            StatementData::Iteration(iteration) => this.scoped(|this| this.iteration(iteration)),
            StatementData::Jump(jump) => this.jump(jump),
            StatementData::CaseLabel(_) => {
                Err(this.error(node, "a label must stand directly in a switch"))
            }
            StatementData::Compound(_) => {
                let body = SequenceOp::build().insert(this.at(node)).body(&this.builder);
                this.scoped(|this| this.body(body, node))
            }
        })
    }

    /// Fills `region`, in the current scope: braces around `node` open none of their own.
    fn body(&mut self, region: Region, node: &ast::Statement) -> Result {
        self.inside(region, |this| match &**node {
            StatementData::Compound(compound) => this.statements(&compound.statement_list),
            _ => this.statement(node),
        })
    }

    fn effects_of(&mut self, expression: Option<&ast::Expr>) -> Result {
        expression.map_or(Ok(()), |expression| self.expression(expression).map(drop))
    }

    fn selection(&mut self, node: &ast::SelectionStatement) -> Result {
        let condition = self.condition(&node.cond)?;
        let selection = IfOp::build().condition(condition).insert(self.at(node));
        let (then, otherwise) = match &*node.rest {
            ast::SelectionRestStatementData::Statement(then) => (then, None),
            ast::SelectionRestStatementData::Else(then, otherwise) => (then, Some(otherwise)),
        };
        self.scoped(|this| this.body(selection.then(&this.builder), then))?;
        let Some(otherwise) = otherwise else { return Ok(()) };
        self.scoped(|this| this.body(selection.otherwise(&this.builder), otherwise))
    }

    fn iteration(&mut self, node: &ast::IterationStatement) -> Result {
        let kind = match **node {
            Iteration::For(..) => LoopKind::For,
            Iteration::While(..) => LoopKind::While,
            Iteration::DoWhile(..) => LoopKind::DoWhile,
        };
        let op = LoopOp::build().kind(kind).insert(self.at(node));
        match &**node {
            Iteration::While(condition, body) => {
                self.loop_condition(op, condition)?;
                self.loop_body(op, body)
            }
            Iteration::DoWhile(body, condition) => {
                self.scoped(|this| this.loop_body(op, body))?;
                self.inside(op.condition(&self.builder), |this| this.yield_condition(condition))
            }
            Iteration::For(init, rest, body) => {
                self.inside(op.init(&self.builder), |this| match &**init {
                    ast::ForInitStatementData::Expression(it) => this.effects_of(it.as_ref()),
                    ast::ForInitStatementData::Declaration(it) => this.declaration(it),
                })?;
                if let Some(condition) = &rest.condition {
                    self.loop_condition(op, condition)?;
                }
                self.inside(op.step(&self.builder), |this| {
                    this.effects_of(rest.post_expr.as_deref())
                })?;
                self.loop_body(op, body)
            }
        }
    }

    fn loop_body(&mut self, op: LoopOp, body: &ast::Statement) -> Result {
        self.loops += 1;
        self.body(op.body(&self.builder), body)?;
        self.loops -= 1;
        Ok(())
    }

    fn loop_condition(&mut self, op: LoopOp, condition: &ast::Condition) -> Result {
        self.inside(op.condition(&self.builder), |this| match &**condition {
            ast::ConditionData::Expr(condition) => this.yield_condition(condition),
            ast::ConditionData::Assignment(ty, name, initializer) => {
                let (qualifiers, ty) = this.qualified_type(ty)?;
                let declarator =
                    Declarator { name, brackets: None, initializer: Some(initializer) };
                this.variable(qualifiers, ty, &declarator)?;
                let variable = this.name(name)?;
                let condition = build::condition(&mut this.builder, variable)?;
                build::yield_value(&mut this.builder, condition);
                Ok(())
            }
        })
    }

    fn yield_condition(&mut self, condition: &ast::Expr) -> Result {
        let condition = self.condition(condition)?;
        build::yield_value(&mut self.builder, condition);
        Ok(())
    }

    fn switch(&mut self, node: &ast::SwitchStatement) -> Result {
        let selector = self.value(&node.head)?;
        let is_integer = build::is_integer(&self.builder, selector);
        self.require(is_integer, &node.head, "a switch needs an `int` or a `uint`")?;
        let op = SwitchOp::build().selector(selector).insert(self.at(node));
        let cases = op.body(&self.builder);
        self.inside(cases, |_| Ok(()))?;
        let (mut labels, mut current) = (HashSet::new(), None);
        self.switches += 1;
        for statement in &node.body {
            if let StatementData::CaseLabel(written) = &**statement {
                let label = self.label(written, selector)?;
                self.require(
                    labels.insert(label.clone()),
                    written,
                    "an earlier case has this label",
                )?;
                let case =
                    |this: &mut Self| Ok(CaseOp::build().label(label).insert(this.at(written)));
                let body = self.inside(cases, case)?.body(&self.builder);
                current = Some(self.inside(body, |_| Ok(body))?);
            } else {
                let early = || self.error(statement, "a switch must start with a label");
                self.inside(current.ok_or_else(early)?, |this| this.statement(statement))?;
            }
        }
        self.switches -= 1;
        match node.body.last() {
            Some(last) if matches!(**last, StatementData::CaseLabel(_)) => {
                Err(self.error(last, "a statement must follow the last label"))
            }
            _ => Ok(()),
        }
    }

    fn label(&mut self, label: &ast::CaseLabel, selector: Value) -> Result<Option<Components>> {
        let ast::CaseLabelData::Case(written) = &**label else { return Ok(None) };
        let (value, ty) = (self.value(written)?, selector.ty(&self.builder));
        let value = build::coerce(self.at(written), value, ty)?;
        self.constant(written, value, "a label").map(Some)
    }

    fn jump(&mut self, node: &ast::JumpStatement) -> Result {
        match &**node {
            Jump::Break => {
                self.require(
                    self.loops + self.switches > 0,
                    node,
                    "`break` must be in a loop or a switch",
                )?;
                BreakOp::build().insert(self.at(node));
            }
            Jump::Continue => {
                self.require(self.loops > 0, node, "`continue` must be in a loop")?;
                ContinueOp::build().insert(self.at(node));
            }
            Jump::Discard => {
                DiscardOp::build().insert(self.at(node));
            }
            Jump::Return(value) => {
                let value = value.as_deref().map(|value| self.value(value)).transpose()?;
                let function = self.function.expect("shade bug: a statement is in no function");
                build::return_from_function(self.at(node), function, value)?;
            }
        }
        Ok(())
    }
}
