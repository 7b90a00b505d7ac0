//! From a syntax tree to the `shader` dialect.
//!
//! The type rules are those of [`xrcf_shader::build`]. What is left for a front end is names,
//! scopes, qualifiers, and where each kind of statement may stand.

mod calls;
mod declarations;
mod expressions;
mod functions;
mod interface;
mod qualifiers;
mod scopes;
mod statements;
mod types;

use std::collections::HashMap;
use std::fmt::Display;

use glsl_lang::ast::{self, Node, NodeContent};
use xrcf_core::diagnostic::SourceFile;
use xrcf_core::ir::{OpSet, Walk};
use xrcf_core::prelude::*;
use xrcf_shader::build;
use xrcf_shader::ops::{FuncOp, GlobalOp};

use self::functions::Overload;
use self::interface::Output;
use self::scopes::{Scopes, UniqueNames};

/// How deeply expressions and statements may nest.
const MAX_DEPTH: usize = 4096;

/// A shader in the dialect, and what a host has to know to draw it.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    /// The globals and the functions. The entry point is `@main`.
    pub module: ModuleOp,
    /// The output at location 0, if there is one.
    pub color: Option<GlobalOp>,
}

struct Translator<'a> {
    builder: Builder<'a>,
    file: &'a SourceFile<'a>,
    module: ModuleOp,
    /// Holds the ops of the constant expressions that stand outside any function.
    scratch: FuncOp,
    /// The function that is being defined.
    function: Option<FuncOp>,
    scopes: Scopes,
    overloads: HashMap<String, Vec<Overload>>,
    outputs: Vec<Output>,
    /// The globals that an expression has named.
    used: OpSet,
    symbol_names: UniqueNames,
    type_names: UniqueNames,
    /// How many loops, switches, and nodes of any kind lie around the current node.
    loops: usize,
    switches: usize,
    depth: usize,
}

/// Builds a module from `unit`, which was parsed from `file`.
pub fn translate(
    ir: &mut Ir,
    file: &SourceFile<'_>,
    unit: &ast::TranslationUnit,
) -> Result<Program> {
    let module = ModuleOp::new(ir);
    module.set_location(ir, file.location(ir, 0));
    let end = InsertPoint::End(module.body_block(ir));
    let mut builder = Builder::new(ir, end);
    let signature = Type::function(&builder, [], []);
    let scratch = FuncOp::build().sym_name("").function_type(signature).insert(&mut builder);
    build::define(&mut builder, scratch);
    let mut translator = Translator {
        builder,
        file,
        module,
        scratch,
        function: None,
        scopes: Scopes::new(),
        overloads: HashMap::new(),
        outputs: Vec::new(),
        used: OpSet::new(),
        symbol_names: UniqueNames::default(),
        type_names: UniqueNames::default(),
        loops: 0,
        switches: 0,
        depth: 0,
    };
    translator.symbol_names.take("main");
    for item in &unit.0 {
        match &**item {
            ast::ExternalDeclarationData::FunctionDefinition(it) => translator.definition(it)?,
            ast::ExternalDeclarationData::Declaration(it) => translator.declaration(it)?,
            ast::ExternalDeclarationData::Preprocessor(_) => {}
        }
    }
    let program = Program { module, color: translator.color()? };
    translator.link()?;
    scratch.erase(ir);
    erase_unused_values(ir, *module);
    xrcf_shader::check_recursion(ir, module)?;
    xrcf_core::verify::verify(ir, *module)?;
    Ok(program)
}

/// Array sizes, case labels and the arguments for `out` parameters leave such values behind.
fn erase_unused_values(ir: &mut Ir, root: Op) {
    let mut walk = Walk::backwards(root);
    while let Some(op) = walk.next_post_order(ir) {
        if op.regions(ir).is_empty() && op.is_unused(ir) && op.is_removable(ir) {
            op.erase(ir);
        }
    }
}

impl<'a> Translator<'a> {
    fn location<T: NodeContent>(&self, node: &Node<T>) -> Location {
        self.file.location(&self.builder, node.span.map_or(0, |span| span.range().start().into()))
    }

    /// The builder, set to give ops and errors the location of `node`.
    fn at<T: NodeContent>(&mut self, node: &Node<T>) -> &mut Builder<'a> {
        self.builder.set_location(self.location(node));
        &mut self.builder
    }

    fn error<T: NodeContent>(&self, node: &Node<T>, message: impl Display) -> Diagnostic {
        self.file.error(&self.builder, node.span.map_or(0..0, |span| span.range().into()), message)
    }

    /// Fails at `node` unless `holds`.
    fn require<T: NodeContent>(
        &self,
        holds: bool,
        node: &Node<T>,
        message: impl Display,
    ) -> Result {
        if holds { Ok(()) } else { Err(self.error(node, message)) }
    }

    /// A builder that adds to the module, with the location of `node`.
    fn at_top_level<T: NodeContent>(&mut self, node: &Node<T>) -> Builder<'_> {
        let end = InsertPoint::End(self.module.body_block(&self.builder));
        let point = self.function.map_or(end, |function| InsertPoint::Before(*function));
        self.at(node).at(point)
    }

    /// Builds `contents` at the end of `region`.
    fn inside<R>(
        &mut self,
        region: Region,
        contents: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        let outside = self.builder.point();
        build::enter(&mut self.builder, region);
        let result = contents(self);
        self.builder.set_point(outside);
        result
    }

    fn scoped<R>(&mut self, contents: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        self.scopes.enter();
        let result = contents(self);
        self.scopes.leave();
        result
    }

    fn nested<T: NodeContent, R>(
        &mut self,
        node: &Node<T>,
        translate: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        let message = format_args!("expressions and statements can nest {MAX_DEPTH} deep at most");
        self.require(self.depth < MAX_DEPTH, node, message)?;
        self.depth += 1;
        let result = translate(self);
        self.depth -= 1;
        result
    }
}
