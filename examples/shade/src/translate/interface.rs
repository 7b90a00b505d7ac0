//! What a shader shares with its host: inputs, outputs, uniform blocks and the `gl_` variables.

use glsl_lang::ast;
use xrcf_core::context::TryIntern;
use xrcf_core::prelude::*;
use xrcf_shader::ops::{GlobalOp, InvariantOp};
use xrcf_shader::types::{
    ArrayType, Basic, BlockType, Element, Member, Precision, Qualifier, RefType, Shape, StructType,
    members,
};
use xrcf_shader::{Components, Scalar};

use super::Translator;
use super::qualifiers::{Qualifiers, Site};
use super::scopes::Meaning;
use super::types::{Extent, Partial};

const MAX_DRAW_BUFFERS: i32 = 4;

/// The built-in constants, at the least values that GLSL ES 3.00 allows.
const LIMITS: [(&str, i32); 11] = [
    ("gl_MaxCombinedTextureImageUnits", 32),
    ("gl_MaxDrawBuffers", MAX_DRAW_BUFFERS),
    ("gl_MaxFragmentInputVectors", 15),
    ("gl_MaxFragmentUniformVectors", 224),
    ("gl_MaxProgramTexelOffset", 7),
    ("gl_MaxTextureImageUnits", 16),
    ("gl_MaxVertexAttribs", 16),
    ("gl_MaxVertexOutputVectors", 16),
    ("gl_MaxVertexTextureImageUnits", 16),
    ("gl_MaxVertexUniformVectors", 256),
    ("gl_MinProgramTexelOffset", -8),
];

pub struct Output {
    global: GlobalOp,
    location: Option<i64>,
}

/// The element of an array and their number; any other type, once.
fn elements(cx: &Context, ty: Type) -> (Type, u32) {
    ty.get::<ArrayType>(cx).map_or((ty, 1), |array| (array.element, array.size))
}

/// Why an input cannot have this type, if it cannot.
fn input_problem(cx: &Context, ty: Type, is_flat: bool) -> Option<&'static str> {
    let fields = members(cx, ty).map(|fields| fields.iter().map(|field| field.ty).collect());
    let leaves: Vec<Type> = fields.unwrap_or_else(|| vec![elements(cx, ty).0]);
    leaves.into_iter().find_map(|leaf| match Basic::of(cx, leaf).map(|basic| basic.element) {
        None => Some("an input cannot nest arrays or structs"),
        Some(Element::Bool) => Some("an input cannot hold a `bool`"),
        Some(Element::Int | Element::Uint) if !is_flat => Some("an integer input must be `flat`"),
        Some(_) => None,
    })
}

impl Translator<'_> {
    pub(super) fn interface_variable(
        &mut self,
        name: &ast::Identifier,
        global: GlobalOp,
        qualifiers: Qualifiers,
    ) -> Result {
        let (ir, ty) = (&self.builder, global.reference(&self.builder).target);
        match qualifiers.storage {
            Qualifier::Input if let Some(problem) = input_problem(ir, ty, qualifiers.is_flat) => {
                return Err(self.error(name, problem));
            }
            Qualifier::Output => {
                let basic = Basic::of(ir, elements(ir, ty).0);
                let fits = basic.is_some_and(|it| it.element != Element::Bool && !it.is_matrix());
                let message = "an output is a number, a vector of numbers, or an array of those";
                self.require(fits, name, message)?;
                self.outputs.push(Output { global, location: qualifiers.location });
            }
            _ => {}
        }
        if qualifiers.is_invariant {
            self.mark_invariant(name, global);
        }
        Ok(())
    }

    /// Checks the locations of the outputs, and returns the one at 0.
    pub(super) fn color(&self) -> Result<Option<GlobalOp>> {
        let (ir, mut buffers) = (&self.builder, [None; MAX_DRAW_BUFFERS as usize]);
        for &Output { global, location } in &self.outputs {
            let fail = |message: &str| Diagnostic::error(ir, global.location(ir), message);
            let first = location.or((self.outputs.len() == 1).then_some(0));
            let first = first.ok_or_else(|| fail("of several outputs, each needs a location"))?;
            for offset in 0..elements(ir, global.reference(ir).target).1 {
                let index = usize::try_from(first + i64::from(offset)).ok();
                let buffer = index.and_then(|index| buffers.get_mut(index));
                let buffer =
                    buffer.ok_or_else(|| fail("this output lies outside the draw buffers"))?;
                if buffer.replace(global).is_some() {
                    return Err(fail("another output has this location"));
                }
            }
        }
        Ok(buffers[0])
    }

    /// `invariant name;`
    pub(super) fn invariant(&mut self, name: &ast::Identifier) -> Result {
        match self.meaning(name)? {
            Meaning::Global(global)
                if global.reference(&self.builder).qualifier == Qualifier::Output =>
            {
                let message = "`invariant` must come before every use of the output";
                self.require(!self.used.contains(*global), name, message)?;
                self.mark_invariant(name, global);
                Ok(())
            }
            _ => Err(self.error(name, "only an output can be `invariant`")),
        }
    }

    fn mark_invariant(&mut self, name: &ast::Identifier, global: GlobalOp) {
        let symbol = global.sym_name(&self.builder);
        InvariantOp::build().global(symbol).insert(&mut self.at_top_level(name));
    }

    pub(super) fn block_qualifier(&mut self, qualifier: &ast::TypeQualifier) -> Result {
        let storage = self.qualifiers(Some(qualifier), Site::Block)?.storage;
        self.require(storage == Qualifier::Uniform, qualifier, "this needs `uniform`")
    }

    pub(super) fn block(&mut self, block: &ast::Block) -> Result {
        self.block_qualifier(&block.qualifier)?;
        let (name, members) = (block.name.as_str(), self.members(&block.fields, Site::BlockField)?);
        self.define(&block.name, name, Meaning::BlockName)?;
        let ty = BlockType { name: self.builder.name(self.type_names.take(name)), members };
        let element = ty.try_intern(&self.builder).map_err(|why| self.error(block, why))?;
        let uniform = |target| RefType { target, qualifier: Qualifier::Uniform };
        if let Some(instance) = &block.identifier {
            let ty = self.type_of_name(Partial { element, extent: Extent::Single }, instance)?;
            let global = self.global(instance, instance.ident.as_str(), uniform(ty), None)?;
            return self.define(instance, instance.ident.as_str(), Meaning::Global(global));
        }
        let global = self.global(block, name, uniform(element), None)?;
        let mut fields = block.fields.iter().flat_map(|field| &field.identifiers);
        fields
            .try_for_each(|field| self.define(field, field.ident.as_str(), Meaning::Field(global)))
    }

    /// What `name` means here. A built-in variable is declared when it is first used.
    pub(super) fn meaning(&mut self, name: &ast::Identifier) -> Result<Meaning> {
        let (cx, text) = (&self.builder, name.as_str());
        if let Some(meaning) = self.scopes.lookup(text) {
            return Ok(meaning);
        }
        if let Some(&(_, limit)) = LIMITS.iter().find(|limit| limit.0 == text) {
            let ty = Basic::INT.with_precision(Some(Precision::Mediump)).intern(cx);
            let value = Components { scalars: vec![Scalar::Int(limit)] }.intern(cx);
            return Ok(Meaning::Constant { ty, value, table: None });
        }
        let floats = |size, precision| {
            Basic::FLOAT.with_shape(Shape::of_size(size)).with_precision(Some(precision)).intern(cx)
        };
        let (target, qualifier) = match text {
            "gl_FragCoord" => (floats(4, Precision::Highp), Qualifier::Input),
            "gl_FrontFacing" => (Basic::BOOL.intern(cx), Qualifier::Input),
            "gl_PointCoord" => (floats(2, Precision::Mediump), Qualifier::Input),
            "gl_FragDepth" => (floats(1, Precision::Highp), Qualifier::Output),
            "gl_DepthRange" => {
                let member = |name| Member { name: cx.name(name), ty: floats(1, Precision::Highp) };
                let members = ["near", "far", "diff"].map(member).into();
                let name = cx.name("gl_DepthRangeParameters");
                (StructType { name, members }.intern(cx), Qualifier::Uniform)
            }
            _ => return Err(self.error(name, format_args!("`{text}` is not declared"))),
        };
        let meaning =
            Meaning::Global(self.global(name, text, RefType { target, qualifier }, None)?);
        self.scopes.define_globally(text, meaning);
        Ok(meaning)
    }
}
