//! The functions and globals of a module, and what code can refer to.

use std::collections::HashMap;

use xrcf_core::prelude::*;
use xrcf_llvm::{
    AddrSpaceCastOp, AddressOfOp, AliasOp, BitcastOp, ComdatOp, DSOLocalEquivalentOp, FuncOp,
    GEPOp, GepIndex, GlobalCtorsOp, GlobalDtorsOp, GlobalOp, Linkage, ModuleFlagsOp,
};

use crate::error::{Error, Lack};
use crate::layout::{Layouts, Shape};

/// What a relocation points to.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Target {
    /// By its position in [`Symbols::list`].
    Symbol(usize),
    /// A function of the C library that the module need not declare.
    Library(String),
    /// Code that announces float arguments and jumps to the address that is this many bytes into
    /// the arguments on the stack.
    VariadicThunk(u32),
}

pub(crate) struct Symbol {
    pub op: Op,
    pub name: String,
    pub linkage: Linkage,
    pub is_function: bool,
    pub is_defined: bool,
}

impl Symbol {
    pub fn is_local(&self) -> bool {
        self.is_defined && matches!(self.linkage, Linkage::Private | Linkage::Internal)
    }

    /// Whether the linker keeps this very definition.
    pub fn is_final(&self) -> bool {
        self.is_local() || self.is_defined && self.linkage == Linkage::External
    }
}

#[derive(Default)]
pub(crate) struct Symbols {
    pub list: Vec<Symbol>,
    positions: HashMap<Name, usize>,
    pub aliases: Vec<AliasOp>,
    /// What [`find`](Self::find) gives for each alias.
    aliasees: HashMap<Name, (usize, i64)>,
    /// In the order in which they run.
    pub constructors: Vec<Name>,
    pub destructors: Vec<Name>,
}

impl Symbols {
    pub fn new(ir: &Ir, module: Op) -> Result<Self, Error> {
        check_target(ir, module).map_err(|lack| Error::unsupported(ir, module, lack))?;
        let (mut symbols, mut starts, mut ends) = (Symbols::default(), Vec::new(), Vec::new());
        for op in module.regions(ir).iter().flat_map(|region| region.ops(ir)) {
            let lack = |lack| Err(Error::unsupported(ir, op, lack));
            if let Some(function) = op.get::<FuncOp>(ir) {
                symbols.add(ir, op, function.linkage(ir), !function.body(ir).is_empty(ir));
            } else if let Some(global) = op.get::<GlobalOp>(ir) {
                let linkage = global.linkage(ir);
                let has_value = global.value(ir).is_some() || !global.initializer(ir).is_empty(ir);
                let is_declared = matches!(linkage, Linkage::External | Linkage::ExternWeak);
                let section = global.section(ir).map_or("", |name| name.as_str(ir));
                match section {
                    _ if global.thread_local(ir) => return lack("thread-local storage"),
                    "llvm.metadata" => {}
                    _ if linkage == Linkage::Appending => return lack("appending linkage"),
                    "" => symbols.add(ir, op, linkage, has_value || !is_declared),
                    _ => return lack("a section of its own"),
                }
            } else if let Some(alias) = op.get::<AliasOp>(ir) {
                symbols.aliases.push(alias);
            } else if let Some(list) = op.get::<GlobalCtorsOp>(ir) {
                starts.extend(list.priorities(ir).into_iter().zip(list.ctors(ir)));
            } else if let Some(list) = op.get::<GlobalDtorsOp>(ir) {
                ends.extend(list.priorities(ir).into_iter().zip(list.dtors(ir)));
            } else if !op.is::<ComdatOp>(ir) && !op.is::<ModuleFlagsOp>(ir) {
                return lack("a translation of its own");
            }
        }
        let in_order = |mut list: Vec<(i32, Name)>| {
            list.sort_by_key(|entry| entry.0 as u32);
            list.into_iter().map(|entry| entry.1)
        };
        symbols.constructors = in_order(starts).collect();
        symbols.destructors = in_order(ends).rev().collect();
        symbols.resolve_aliases(ir);
        Ok(symbols)
    }

    fn add(&mut self, ir: &Ir, op: Op, linkage: Linkage, has_contents: bool) {
        let name = op.symbol_name(ir).expect("misused API: the module does not verify");
        self.positions.insert(name, self.list.len());
        let bytes = name.as_bytes(ir);
        let name =
            str::from_utf8(bytes).map_or_else(|_| bytes.escape_ascii().to_string(), str::to_owned);
        // A leading 1 asks LLVM not to add the platform's prefix, which only macOS has.
        let raw = if cfg!(target_vendor = "apple") { "\u{1}_" } else { "\u{1}" };
        self.list.push(Symbol {
            op,
            name: name.strip_prefix(raw).unwrap_or(&name).replace('\0', "\\00"),
            linkage,
            is_function: op.is::<FuncOp>(ir),
            is_defined: has_contents && linkage != Linkage::AvailableExternally,
        });
    }

    pub fn position(&self, name: Name) -> Option<usize> {
        self.positions.get(&name).copied()
    }

    /// The symbol that `name` stands for, and how far into it.
    pub fn find(&self, ir: &Ir, name: Name) -> Result<(usize, i64), Lack> {
        let own = self.position(name).map(|position| (position, 0));
        let found = own.or_else(|| self.aliasees.get(&name).copied());
        found.ok_or_else(|| format!("the address of @{}", name.as_str(ir)))
    }

    /// Follows each alias to its symbol. A step is taken only once, which also ends a cycle.
    fn resolve_aliases(&mut self, ir: &Ir) {
        let mut layouts = Layouts::default();
        let step = |alias: &AliasOp| {
            Some((alias.sym_name(ir), constant_address(ir, &mut layouts, alias.aliasee(ir)?)?))
        };
        let mut steps: HashMap<_, _> = self.aliases.iter().filter_map(step).collect();
        for alias in &self.aliases {
            let (mut name, mut path) = (alias.sym_name(ir), Vec::new());
            while let Some((next, offset)) = steps.remove(&name) {
                path.push((name, offset));
                name = next;
            }
            let Ok((position, mut total)) = self.find(ir, name) else { continue };
            for (name, offset) in path.into_iter().rev() {
                total = total.wrapping_add(offset);
                self.aliasees.insert(name, (position, total));
            }
        }
    }
}

fn check_target(ir: &Ir, module: Op) -> Result<(), Lack> {
    let triple = module.attr(ir, "llvm.target_triple").and_then(|it| it.as_str(ir)).unwrap_or("");
    let arch = triple.split('-').next().unwrap_or("").replace("arm64", "aarch64");
    let assembly = module.attr(ir, "llvm.module_asm").and_then(|it| it.as_array(ir));
    if !arch.is_empty() && !arch.starts_with(std::env::consts::ARCH) {
        Err(format!("the target '{triple}'"))
    } else if assembly.unwrap_or_default().iter().any(|line| line.as_str(ir) != Some("")) {
        Err("an assembler".to_owned())
    } else {
        Ok(())
    }
}

/// `value` as a symbol and an offset, if it is no more than that.
pub(crate) fn constant_address(
    ir: &Ir,
    layouts: &mut Layouts,
    value: Value,
) -> Option<(Name, i64)> {
    let (mut op, mut offset) = (value.defining_op(ir)?, 0_i64);
    loop {
        if let Some(address) = op.get::<AddressOfOp>(ir) {
            return Some((address.global_name(ir), offset));
        } else if let Some(address) = op.get::<DSOLocalEquivalentOp>(ir) {
            return Some((address.function_name(ir), offset));
        } else if let Some(gep) = op.get::<GEPOp>(ir) {
            let (constant, terms) = gep_terms(ir, layouts, gep).ok()?;
            offset = Some(offset.wrapping_add(constant)).filter(|_| terms.is_empty())?;
        } else if !op.is::<BitcastOp>(ir) && !op.is::<AddrSpaceCastOp>(ir) {
            return None;
        }
        op = op.operand(ir, 0).defining_op(ir)?;
    }
}

/// What a `getelementptr` adds: a constant, and values with their factors.
pub(crate) fn gep_terms(
    ir: &Ir,
    layouts: &mut Layouts,
    gep: GEPOp,
) -> Result<(i64, Vec<(Value, i64)>), Lack> {
    let (mut layout, mut constant, mut terms) =
        (layouts.of(ir, gep.elem_type(ir))?, 0_i64, Vec::new());
    for (position, index) in gep.indices(ir).into_iter().enumerate() {
        let stride = match (&layout.shape, index) {
            _ if position == 0 => layout.size,
            (Shape::Struct(members), GepIndex::Constant(field)) => {
                let member = members[field as usize].clone();
                constant = constant.wrapping_add(member.offset as i64);
                layout = member.layout;
                continue;
            }
            (Shape::Array(_, element), _) => {
                layout = element.clone();
                layout.size
            }
            (Shape::Vector(_, scalar), _) => u64::from(scalar.width().div_ceil(8)),
            _ => return Err("such indices".to_owned()),
        } as i64;
        let known = |value: Value| {
            let number = value.constant_int(ir)?;
            number.to_i64().filter(|_| value.ty(ir).int_width() == Some(number.width()))
        };
        match index {
            GepIndex::Constant(index) => {
                constant = constant.wrapping_add(stride.wrapping_mul(index.into()))
            }
            GepIndex::Dynamic(value) => match known(value) {
                Some(index) => constant = constant.wrapping_add(stride.wrapping_mul(index)),
                None => terms.push((value, stride)),
            },
        }
    }
    Ok((constant, terms))
}
