//! The qualifiers in front of a type.

use glsl_lang::ast::{
    self, InterpolationQualifierData as Interpolation, PrecisionQualifierData,
    StorageQualifierData as Storage, TypeQualifierSpecData as Spec,
};
use xrcf_core::prelude::*;
use xrcf_shader::types::{Precision, Qualifier};

use super::Translator;

/// Where a declaration stands, which decides the qualifiers that it can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Global,
    Local,
    Parameter,
    /// A field of a struct, or the result of a function.
    Plain,
    /// A block, or the defaults for blocks.
    Block,
    BlockField,
}

#[derive(Clone, Copy, Default)]
pub struct Qualifiers {
    pub storage: Qualifier,
    pub precision: Option<Precision>,
    pub location: Option<i64>,
    pub is_flat: bool,
    pub is_invariant: bool,
}

pub fn precision(qualifier: &ast::PrecisionQualifier) -> Precision {
    match **qualifier {
        PrecisionQualifierData::Low => Precision::Lowp,
        PrecisionQualifierData::Medium => Precision::Mediump,
        PrecisionQualifierData::High => Precision::Highp,
    }
}

/// Qualifiers come in this order, and at most one of each rank.
fn rank(spec: &Spec) -> u8 {
    match spec {
        Spec::Invariant | Spec::Precise => 1,
        Spec::Layout(_) => 2,
        Spec::Interpolation(_) => 3,
        Spec::Storage(storage) if matches!(**storage, Storage::Const | Storage::Centroid) => 4,
        Spec::Storage(_) => 5,
        Spec::Precision(_) => 6,
    }
}

/// What the qualifiers so far become with `next`.
fn combine(site: Site, so_far: Qualifier, next: &Storage) -> Option<Qualifier> {
    use Qualifier::*;
    Some(match (site, so_far, next) {
        (Site::Global | Site::Local, Temporary, Storage::Const) => Constant,
        (Site::Global, Temporary, Storage::Centroid) => Temporary,
        (Site::Global, Temporary, Storage::In) => Input,
        (Site::Global, Temporary, Storage::Out) => Output,
        (Site::Global | Site::Block | Site::BlockField, Temporary, Storage::Uniform) => Uniform,
        (Site::Parameter, In, Storage::Const) => ConstIn,
        (Site::Parameter, In | ConstIn, Storage::In) => so_far,
        (Site::Parameter, In, Storage::Out) => Out,
        (Site::Parameter, In, Storage::InOut) => Inout,
        _ => return None,
    })
}

impl Translator<'_> {
    pub(super) fn qualifiers(
        &mut self,
        list: Option<&ast::TypeQualifier>,
        site: Site,
    ) -> Result<Qualifiers> {
        let storage = if site == Site::Parameter { Qualifier::In } else { Qualifier::Temporary };
        let mut found = Qualifiers { storage, ..Qualifiers::default() };
        let specs = list.map_or(&[][..], |list| &list.qualifiers);
        let mut last_rank = 0;
        for spec in specs {
            self.require(
                rank(spec) > last_rank,
                spec,
                "this qualifier is repeated or out of order",
            )?;
            last_rank = rank(spec);
            match &**spec {
                Spec::Storage(next) => {
                    let storage = combine(site, found.storage, next);
                    found.storage = storage.ok_or_else(|| self.misplaced(spec))?;
                }
                Spec::Layout(layout) => found.location = self.layout(layout, site)?,
                Spec::Precision(given) => found.precision = Some(precision(given)),
                Spec::Interpolation(kind) => found.is_flat = **kind == Interpolation::Flat,
                Spec::Invariant | Spec::Precise => found.is_invariant = true,
            }
        }
        let is_misplaced = |spec: &&ast::TypeQualifierSpec| match &***spec {
            Spec::Invariant => found.storage != Qualifier::Output,
            Spec::Layout(_) => site == Site::Global && found.storage != Qualifier::Output,
            Spec::Interpolation(kind) if **kind == Interpolation::NoPerspective => true,
            Spec::Interpolation(_) => found.storage != Qualifier::Input,
            Spec::Storage(it) => **it == Storage::Centroid && found.storage != Qualifier::Input,
            Spec::Precision(_) => site == Site::Block,
            Spec::Precise => true,
        };
        specs.iter().find(is_misplaced).map_or(Ok(found), |spec| Err(self.misplaced(spec)))
    }

    fn misplaced(&self, spec: &ast::TypeQualifierSpec) -> Diagnostic {
        self.error(spec, "this qualifier is not allowed here")
    }

    /// Checks a layout, and returns the location that it gives. How blocks lie in a buffer does
    /// not matter, as no buffer is read.
    fn layout(&mut self, layout: &ast::LayoutQualifier, site: Site) -> Result<Option<i64>> {
        let mut location = None;
        for entry in &layout.ids {
            let (name, value) = match &**entry {
                ast::LayoutQualifierSpecData::Identifier(name, value) => {
                    (name.as_str(), value.as_deref())
                }
                ast::LayoutQualifierSpecData::Shared => ("shared", None),
            };
            match (site, name, value) {
                (Site::Global, "location", Some(value)) => {
                    location = Some(self.constant_integer(value, "a location")?);
                }
                (Site::Block, "shared" | "packed" | "std140", None)
                | (Site::Block | Site::BlockField, "row_major" | "column_major", None) => {}
                _ => return Err(self.error(entry, "this layout is not allowed here")),
            }
        }
        Ok(location)
    }
}
