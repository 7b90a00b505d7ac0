//! What examples add to the schemas: types and attributes to draw from, and ops that are known to
//! pass a verifier that is written by hand.

use std::collections::{HashMap, HashSet};

use xrcf_core::context::{Child, DefInfo, DialectInfo, OpInfo};
use xrcf_core::ir::SymbolTable;
use xrcf_core::parse::{parse_attribute, parse_type};
use xrcf_core::prelude::*;
use xrcf_core::{Parsed, ParserConfig, Source, parse_source};

#[derive(Debug, Default)]
pub(super) struct Hints {
    pub modules: Vec<Parsed>,
    /// Each op of each kind, with the index of its module.
    instances: HashMap<&'static str, Vec<(usize, Op)>>,
    pub types: Vec<Type>,
    pub attrs: Vec<Attribute>,
    known: HashSet<Child>,
}

impl Hints {
    pub fn instances(&self, kind: &'static OpInfo) -> &[(usize, Op)] {
        self.instances.get(kind.name()).map_or(&[], Vec::as_slice)
    }

    pub fn add_dialect(&mut self, cx: &Context, dialect: &'static DialectInfo) {
        for example in xrcf_core::reference::examples(cx, dialect) {
            // An example may use a dialect that this registry lacks.
            _ = self.add_module(cx, (&example.module).into());
        }
        for text in dialect.types().flat_map(|def| spellings('!', def)) {
            parse_type(&text, cx).into_iter().for_each(|ty| self.add(cx, Child::Type(ty)));
        }
        for text in dialect.attrs().flat_map(|def| spellings('#', def)) {
            parse_attribute(&text, cx)
                .into_iter()
                .for_each(|attr| self.add(cx, Child::Attribute(attr)));
        }
    }

    pub fn add_module(&mut self, cx: &Context, text: Source<'_>) -> Result<(), Diagnostics> {
        let mut module = parse_source(text, ParserConfig::new(cx).allow_unregistered(true))?;
        let (Parsed { ir, root, .. }, index) = (&mut module, self.modules.len());
        // Symbols of different examples may end up in one module.
        let mut table = SymbolTable::new(ir, *root);
        for op in root.region(ir, 0).ops(ir).collect::<Vec<_>>() {
            if let Some(name) = op.symbol_name(ir) {
                let name = format!("{}_e{index}", name.as_str(ir));
                table.rename(ir, op, name);
            }
        }
        for op in root.walk(ir).skip(1) {
            op.operand_types(ir)
                .chain(op.result_types(ir))
                .for_each(|ty| self.add(cx, Child::Type(ty)));
            op.slots(ir).iter().flatten().for_each(|&attr| self.add(cx, Child::Attribute(attr)));
            if op.walk(ir).all(|inner| inner.info(ir).is_registered()) {
                self.instances.entry(op.info(ir).name()).or_default().push((index, op));
            }
        }
        self.modules.push(module);
        Ok(())
    }

    fn add(&mut self, cx: &Context, child: Child) {
        match child {
            _ if !self.known.insert(child) => {}
            Child::Type(ty) if !ty.is::<xrcf_core::types::OpaqueType>(cx) => self.types.push(ty),
            Child::Attribute(attr) => self.attrs.push(attr),
            _ => {}
        }
    }
}

/// Texts that may be values of `def`: its bare name, each case of an enum, and the lines of its docs.
fn spellings(sigil: char, def: &'static DefInfo) -> Vec<String> {
    let (dialect, name) = (def.dialect_name(), def.mnemonic());
    let cases = def.schema().map_or(&[][..], |schema| schema.cases());
    let pairs = cases.windows(2).map(|pair| pair.join(", "));
    let bodies = cases.iter().map(|&case| case.to_owned()).chain(pairs);
    let enums = bodies.flat_map(|it| {
        [format!("{sigil}{dialect}.{name}<{it}>"), format!("{sigil}{dialect}<{name} {it}>")]
    });
    let documented = def.doc().lines().map(str::trim).filter(|line| line.starts_with(sigil));
    enums.chain([format!("{sigil}{dialect}.{name}")]).chain(documented.map(Into::into)).collect()
}
