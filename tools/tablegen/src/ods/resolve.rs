//! What the names in C++ stand for.

use foldhash::HashMap;

use super::checks::Check;
use super::{Importer, Sort};
use crate::cpp::{last_name, unrooted};
use crate::library;
use crate::names;
use crate::td::{Record, Records};

/// The types, attributes, enums and ops that the crates of built-in dialects have.
const IN_CRATES: &[(&str, &str, &str)] = &[
    ("arith::CmpFPredicate", "arith", "CmpFPredicate"),
    ("arith::CmpIPredicate", "arith", "CmpIPredicate"),
    ("arith::FastMathFlagsAttr", "arith", "FastMathFlags"),
    ("arith::IntegerOverflowFlagsAttr", "arith", "OverflowFlags"),
    ("arith::RoundingMode", "arith", "RoundingMode"),
    ("func::FuncOp", "func", "FuncOp"),
    ("func::ReturnOp", "func", "ReturnOp"),
    ("scf::ForOp", "scf", "ForOp"),
    ("scf::YieldOp", "scf", "YieldOp"),
    ("LLVM::AtomicOrdering", "llvm", "AtomicOrdering"),
    ("LLVM::CConvAttr", "llvm", "CConv"),
    ("LLVM::ConstantRangeAttr", "llvm", "ConstantRangeAttr"),
    ("LLVM::FastmathFlagsAttr", "llvm", "FastMathFlags"),
    ("LLVM::FCmpPredicate", "llvm", "FCmpPredicate"),
    ("LLVM::ICmpPredicate", "llvm", "ICmpPredicate"),
    ("LLVM::LinkageAttr", "llvm", "Linkage"),
    ("LLVM::LLVMArrayType", "llvm", "ArrayType"),
    ("LLVM::LLVMFuncOp", "llvm", "FuncOp"),
    ("LLVM::LLVMFunctionType", "llvm", "FuncType"),
    ("LLVM::LLVMPointerType", "llvm", "PointerType"),
    ("LLVM::LLVMStructType", "llvm", "StructType"),
    ("LLVM::LLVMTargetExtType", "llvm", "TargetType"),
    ("LLVM::LLVMTokenType", "llvm", "TokenType"),
    ("LLVM::LLVMVoidType", "llvm", "VoidType"),
    ("LLVM::isCompatibleFloatingPointType", "llvm", "LlvmFloat"),
    ("LLVM::isCompatibleOuterType", "llvm", "LlvmType"),
    ("LLVM::isCompatibleType", "llvm", "LlvmType"),
    ("LLVM::isCompatibleVectorType", "llvm", "LlvmVector"),
];

/// The types that MLIR defines in C++ alone, and how they are written.
pub(super) const CPP_TYPES: &[(&str, &str, &str)] = &[
    ("gpu::AsyncTokenType", "gpu", "async.token"),
    ("gpu::MMAMatrixType", "gpu", "mma_matrix"),
    ("gpu::SparseDnTensorHandleType", "gpu", "sparse.dntensor_handle"),
    ("gpu::SparseSpGEMMOpHandleType", "gpu", "sparse.spgemmop_handle"),
    ("gpu::SparseSpMatHandleType", "gpu", "sparse.spmat_handle"),
    ("spirv::ArrayType", "spirv", "array"),
    ("spirv::CooperativeMatrixType", "spirv", "coopmatrix"),
    ("spirv::ImageType", "spirv", "image"),
    ("spirv::MatrixType", "spirv", "matrix"),
    ("spirv::PointerType", "spirv", "ptr"),
    ("spirv::RuntimeArrayType", "spirv", "rtarray"),
    ("spirv::SampledImageType", "spirv", "sampled_image"),
    ("spirv::StructType", "spirv", "struct"),
    ("spirv::TensorArmType", "spirv", "arm.tensor"),
];

/// The C++ class of an op.
fn op_class(op: Record<'_>) -> String {
    format!("{}::{}", op.text("cppNamespace"), names::unprefixed(op.name()))
}

/// The C++ class of an enum.
pub(super) fn enum_class(info: Record<'_>) -> String {
    format!("{}::{}", info.text("cppNamespace"), info.text("className"))
}

pub(super) fn cpp_names(records: &Records) -> HashMap<String, Vec<(String, Record<'_>)>> {
    let mut found: HashMap<_, Vec<_>> = HashMap::default();
    for record in records.iter() {
        let mut names = Vec::new();
        if record.is_a("Op") {
            names.push(op_class(record));
        } else if record.is_a("EnumInfo") {
            let name = enum_class(record);
            names.extend(record.flag("genSpecializedAttr").then(|| format!("{name}Attr")));
            names.push(name);
        } else if record.is_a("AttrOrTypeDef") && !record.is_instance() {
            names.push(record.text("cppType").to_owned());
        }
        for name in names {
            let entry = (unrooted(&name).to_owned(), record);
            found.entry(last_name(&name).to_owned()).or_default().push(entry);
        }
    }
    // An enum that an attribute wraps often claims the attribute's name as well.
    found.values_mut().for_each(|all| all.sort_by_key(|(_, record)| record.is_a("EnumInfo")));
    found
}

fn is_tail(full: &str, name: &str) -> bool {
    full.strip_suffix(name).is_some_and(|head| head.is_empty() || head.ends_with("::"))
}

impl<'a> Importer<'a> {
    /// The op, type, attribute or enum that `name` means inside the dialect's namespace.
    pub(super) fn lookup(&self, name: &str) -> Option<Record<'a>> {
        let (path, namespace) = (unrooted(name), unrooted(self.record.text("cppNamespace")));
        let is_absolute = name.trim().trim_start_matches("::").starts_with("mlir::");
        let candidates = self.cpp_names.get(last_name(name))?.iter().filter(|(full, record)| {
            let is_builtin =
                record.record("dialect").is_some_and(|it| it.text("name") == "builtin");
            let is_visible = path.contains("::") || full == path || full.starts_with(namespace);
            !is_builtin
                && if is_absolute { full == path } else { is_visible && is_tail(full, path) }
        });
        candidates.min_by_key(|(full, _)| !full.starts_with(namespace)).map(|(_, record)| *record)
    }

    /// The path of `name` in the crate of a built-in dialect.
    pub(super) fn in_crate(&self, name: &str) -> Option<String> {
        let (_, dialect, ident) = IN_CRATES.iter().find(|(cpp, ..)| *cpp == unrooted(name))?;
        let is_usable = library::builtins_beside(&self.dialect.name).any(|it| it.name == *dialect);
        is_usable.then(|| format!("xrcf_{dialect}::{ident}"))
    }

    /// The Rust type of an op, a type or an attribute.
    pub(super) fn rust_path(&self, name: &str) -> Option<String> {
        let own = self.lookup(name).and_then(|record| self.idents.get(&record.id()));
        let module = || (unrooted(name) == "ModuleOp").then(|| "ModuleOp".to_owned());
        own.cloned().or_else(|| self.in_crate(name)).or_else(module)
    }

    /// The dialect and the mnemonic of a type or attribute.
    pub(super) fn spelling(&self, name: &str) -> Option<(&'a str, &'a str)> {
        let Some(def) = self.lookup(name) else {
            let known = CPP_TYPES.iter().find(|(cpp, dialect, _)| {
                *cpp == unrooted(name) || *dialect == self.dialect.name && is_tail(cpp, name)
            });
            return known.map(|(_, dialect, mnemonic)| (*dialect, *mnemonic));
        };
        let names = (def.record("dialect")?.text("name"), def.text("mnemonic"));
        [names.0, names.1].into_iter().all(xrcf_format::syntax::is_keyword).then_some(names)
    }

    /// `isa<name>`.
    pub(super) fn instance_check(&mut self, sort: Sort, name: &str) -> Option<Check> {
        let record = self.lookup(name);
        if let Some(path) = self.rust_path(name).filter(|_| record.is_none_or(|it| !it.is_a("Op")))
        {
            let is_of_sort = record.is_none_or(|it| it.is_a("TypeDef") == (sort == Sort::Type));
            let is_single =
                record.is_some_and(|it| self.params.get(&it.id()).is_some_and(Vec::is_empty));
            return is_of_sort.then_some(match sort {
                Sort::Type if is_single => Check::Exact(path),
                Sort::Type => Check::Is(path),
                Sort::Attr => Check::Struct(path),
            });
        }
        if let Some(info) = record.filter(|it| it.is_a("EnumAttrInfo") && sort == Sort::Attr) {
            return self.integer_enum(info).map(Check::Kind);
        }
        if let Some(kind) = unrooted(name).strip_prefix("quant::").filter(|_| sort == Sort::Type) {
            let code = "[\"uniform\", \"any\", \"calibrated\"].iter().any(|kind| is_type(cx, ty, \"quant\", kind))";
            let any = Check::test(sort, "Quantized", "a quantized type", code);
            // The kinds differ only inside their bodies.
            let exactly = (kind != "QuantizedType")
                .then(|| Check::Cpp(format!("isa<quant::{kind}>($_self)")));
            return Some(Check::all_of([any].into_iter().chain(exactly).collect()));
        }
        if let Some((dialect, mnemonic)) = self.spelling(name) {
            return Some(Check::spelt(sort, last_name(name), dialect, mnemonic));
        }
        Check::builtin(sort, unrooted(name)).or_else(|| {
            // All that derives from a class of the dialect's own is among its definitions.
            let is_own = unrooted(name).starts_with(unrooted(self.record.text("cppNamespace")));
            self.any_def(sort, |def| {
                is_own && unrooted(def.text("cppBaseClassName")) == unrooted(name)
            })
        })
    }

    /// Any of the dialect's definitions that pass a test, if there are some.
    pub(super) fn any_def(
        &mut self,
        sort: Sort,
        test: impl Fn(Record<'a>) -> bool,
    ) -> Option<Check> {
        let class = if sort == Sort::Type { "TypeDef" } else { "AttrDef" };
        let defs: Vec<_> =
            self.records.of_class(class).filter(|def| self.is_own(*def) && test(*def)).collect();
        let check = |def: &Record<'a>| {
            let ident = self.idents.get(&def.id())?.clone();
            Some(if sort == Sort::Type { Check::Is(ident) } else { Check::Struct(ident) })
        };
        defs.iter()
            .map(check)
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.is_empty())
            .map(Check::any_of)
    }
}
