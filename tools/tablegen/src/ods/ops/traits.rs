//! The traits and interfaces of an op, apart from those that relate its types.

use xrcf_format::op::Arity;

use super::PendingOp;
use crate::model::GapKind;
use crate::ods::{Importer, trait_name};
use crate::td::Record;

/// What says nothing that xrcf lacks, or follows from the op's fields.
const IMPLIED: &[&str] = &[
    "FirstAttrDerivedResultType",
    "NoRegionArguments",
    "SingleBlock",
    "Scalarizable",
    "Vectorizable",
    "Tensorizable",
    "BytecodeOpInterface",
];

/// The names of the effects among `records`.
fn effects<'r>(records: impl Iterator<Item = Record<'r>>) -> Vec<&'static str> {
    let listed: Vec<&str> = records
        .filter(|it| it.is_a("MemoryEffect"))
        .map(|it| crate::cpp::last_name(it.text("effect")))
        .collect();
    ["Read", "Write", "Allocate", "Free"].into_iter().filter(|kind| listed.contains(kind)).collect()
}

impl<'a> Importer<'a> {
    pub(super) fn apply_traits(&mut self, op: &mut PendingOp<'a>) {
        for region in op.has_trait("SingleBlock").then_some(&mut op.regions).into_iter().flatten() {
            region.blocks = (region.blocks.0.min(1), Some(1));
        }
        let has_effects = self.apply_effects(op);
        for each in op.traits.clone() {
            let (name, arguments) = trait_name(each);
            let is_done = each.is_a("PredTrait")
                || IMPLIED.contains(&name)
                || super::relations::is_relation(name)
                || name == "MemoryEffectOpInterface" && has_effects
                || self.apply_trait(op, name, arguments);
            if !is_done {
                let cpp = if arguments.is_empty() {
                    name.to_owned()
                } else {
                    format!("{name}<{}>", crate::cpp::one_line(arguments))
                };
                self.gaps.push(GapKind::Trait.named(cpp));
            }
        }
        if op.impls.contains(&"NoEffects") && op.impls.contains(&"Speculatable") {
            op.impls.retain(|it| !["NoEffects", "Speculatable"].contains(it));
            op.impls.insert(0, "Pure");
        }
        let (is_return, has_terminator) =
            (op.impls.contains(&"ReturnLike"), op.terminator.is_some());
        op.impls.retain(|it| {
            !(is_return && *it == "Terminator" || has_terminator && *it == "NoTerminator")
        });
        for region in &mut op.regions {
            let blocks = match region.blocks {
                (1, Some(1)) if has_terminator => None,
                (0, None) => None,
                (least, None) => Some(format!("blocks = {least}..")),
                (least, Some(most)) if least == most => Some(format!("blocks = {least}")),
                (least, Some(most)) => Some(format!("blocks = {least}..={most}")),
            };
            region.options.extend(
                blocks
                    .into_iter()
                    .chain(op.terminator.iter().map(|op| format!("terminator({op})"))),
            );
        }
        let declared = crate::cpp::one_line(op.record.text("extraClassDeclaration"));
        if declared
            .contains(&format!("getDefaultDialect() {{ return \"{}\"; }}", self.dialect.name))
        {
            op.options.push(format!("default_dialect({})", self.dialect.ident));
        }
    }

    /// All effects are on one memory here. That is safe for reads and writes, but not if what is
    /// allocated elsewhere, such as on the stack, gets freed.
    fn report_resources(&mut self, listed: &[Record<'a>]) {
        for effect in listed.iter().filter(|it| effects(std::iter::once(**it)) == ["Allocate"]) {
            let resource = crate::cpp::last_name(effect.text("resource"));
            if !matches!(resource, "" | "DefaultResource") {
                let cpp = format!("an allocation in `{resource}`, which is taken for the heap");
                self.gaps.push(GapKind::Trait.of("MemoryEffectOpInterface", cpp));
            }
        }
    }

    /// Whether the `.td` file states all of the op's effects.
    fn apply_effects(&mut self, op: &mut PendingOp<'a>) -> bool {
        let declared: Vec<_> = op
            .traits
            .iter()
            .copied()
            .filter(|it| trait_name(*it).0 == "MemoryEffectOpInterface")
            .collect();
        if declared.iter().any(|it| !it.is_a("SideEffectsTraitBase")) {
            return false;
        }
        let mut general: Vec<Record<'a>> =
            declared.iter().flat_map(|it| it.records_in("effects")).collect();
        self.report_resources(&general);
        let mut has_some = false;
        for (list, is_result) in [("arguments", false), ("results", true)] {
            for argument in op.record.arguments(list) {
                let decorators = self
                    .records
                    .resolve(&argument.value)
                    .into_iter()
                    .flat_map(|it| it.records_in("decorators"));
                let decorators: Vec<Record<'a>> = decorators.collect();
                self.report_resources(&decorators);
                let value = op.values.iter_mut().find(|it| {
                    it.is_result == is_result && Some(it.key) == argument.name.as_deref()
                });
                let Some(value) = value else {
                    general.extend(decorators);
                    continue;
                };
                let kinds = effects(decorators.into_iter());
                value
                    .options
                    .extend((!kinds.is_empty()).then(|| format!("effects({})", kinds.join(", "))));
                has_some |= !kinds.is_empty();
            }
        }
        let kinds = effects(general.into_iter());
        op.options.extend((!kinds.is_empty()).then(|| format!("effects({})", kinds.join(", "))));
        let is_recursive = op.has_trait("HasRecursiveMemoryEffects") && !op.regions.is_empty();
        op.impls.extend(
            (!declared.is_empty() && !has_some && kinds.is_empty() && !is_recursive)
                .then_some("NoEffects"),
        );
        true
    }

    /// Whether the trait could be given to the op.
    fn apply_trait(&mut self, op: &mut PendingOp<'a>, name: &str, arguments: &str) -> bool {
        let fixed =
            |is_result| op.side(is_result).filter(|value| value.arity == Arity::One).count();
        let varying = |is_result| op.side(is_result).count() - fixed(is_result);
        let has_regions = op.regions.iter().any(|region| !region.is_variadic);
        let are_single = op.regions.iter().all(|region| region.blocks.1 == Some(1));
        let (rust, applies) = match name {
            "AlwaysSpeculatableImplTrait" => ("Speculatable", true),
            "RecursivelySpeculatableImplTrait" => ("RecursivelySpeculatable", has_regions),
            "HasRecursiveMemoryEffects" => ("RecursiveEffects", has_regions),
            "IsCommutative" => (
                "Commutative",
                fixed(false) >= 2 || op.side(false).any(|it| it.arity == Arity::Variadic),
            ),
            "Elementwise" => {
                ("Elementwise", op.side(false).count() >= 1 && op.side(true).count() >= 1)
            }
            "IsTerminator" => ("Terminator", true),
            "ReturnLike" => {
                ("ReturnLike", op.has_trait("IsTerminator") && op.side(true).count() == 0)
            }
            "IsIsolatedFromAbove" => ("IsolatedFromAbove", has_regions),
            "NoTerminator" => ("NoTerminator", has_regions),
            "HasOnlyGraphRegion" => ("GraphRegions", has_regions),
            "SymbolOpInterface" => ("SymbolOp", op.attrs.iter().any(|attr| attr.key == "sym_name")),
            "SymbolTable" => ("SymbolTableOp", has_regions && op.regions.len() == 1),
            "ConstantLike" => {
                let holds_value = matches!(&op.attrs[..], [only] if only.key.starts_with("value") && !only.attr.is_optional);
                ("ConstantLike", holds_value && fixed(true) == 1 && op.values.len() == 1)
            }
            "RegionKindInterface" if op.has_trait("HasOnlyGraphRegion") => return true,
            // C++ says which regions are graphs. To take all for graphs refuses nothing that is valid.
            "RegionKindInterface" => {
                op.impls.extend((has_regions && are_single).then_some("GraphRegions"));
                return false;
            }
            "ConditionallySpeculatable" => {
                return op.has_trait("AlwaysSpeculatableImplTrait")
                    || op.has_trait("RecursivelySpeculatableImplTrait");
            }
            "RegionBranchTerminatorOpInterface" => return op.has_trait("ReturnLike"),
            "BranchOpInterface" => return !op.successors.is_empty(),
            "SameVariadicOperandSize" | "SameVariadicResultSize" => {
                let option = "equal_variadics".to_owned();
                op.options.extend(
                    (varying(name.contains("Result")) > 1 && !op.options.contains(&option))
                        .then_some(option),
                );
                return true;
            }
            "AttrSizedOperandSegments" | "AttrSizedResultSegments" => {
                let is_result = name.contains("Result");
                let is_implied = varying(is_result) > 1
                    && !op.has_trait("SameVariadicOperandSize")
                    && !op.has_trait("SameVariadicResultSize");
                op.options.extend(
                    (!is_implied).then(|| {
                        if is_result { "result_sizes" } else { "operand_sizes" }.to_owned()
                    }),
                );
                return true;
            }
            "HasParent" => {
                let parents: Option<Vec<String>> =
                    arguments.split(',').map(|name| self.op_path(name)).collect();
                let is_first = !op.options.iter().any(|option| option.starts_with("parent("));
                return parents
                    .filter(|_| is_first)
                    .map(|all| op.options.push(format!("parent({})", all.join(", "))))
                    .is_some();
            }
            "SingleBlockImplicitTerminator" => {
                op.terminator = self.op_path(arguments).filter(|_| !op.regions.is_empty());
                return op.terminator.is_some();
            }
            _ => return false,
        };
        op.impls.extend((applies && !op.impls.contains(&rust)).then_some(rust));
        applies
    }

    fn op_path(&self, name: &str) -> Option<String> {
        self.rust_path(name.trim()).filter(|path| {
            self.lookup(name.trim()).map_or(path.ends_with("Op"), |it| it.is_a("Op"))
        })
    }

    /// Finds the operands that go to each successor. Whether that failed for some.
    pub(super) fn link_successors(&mut self, op: &mut PendingOp<'a>, format: &str) -> bool {
        let (is_branch, is_only) = (op.has_trait("BranchOpInterface"), op.successors.len() == 1);
        let mut is_unknown = false;
        for successor in &mut op.successors {
            let arity = if successor.is_variadic { Arity::Nested } else { Arity::Variadic };
            let lists: Vec<_> =
                op.values.iter().filter(|value| !value.is_result && value.arity == arity).collect();
            // MLIR's custom is `^block(%a, %b : i32, i32)`.
            let follows = lists
                .iter()
                .find(|it| format.contains(&format!("${} (`(` ${}^", successor.key, it.key)));
            match follows
                .or(lists.first().filter(|_| is_only && lists.len() == 1))
                .filter(|_| is_branch)
            {
                Some(operands) => successor.options.push(format!("args = {}", operands.name)),
                None => is_unknown = true,
            }
        }
        if is_unknown {
            op.impls.push("BranchOp");
            self.gaps
                .push(GapKind::Trait.of("BranchOpInterface", "the arguments of its successors"));
        }
        is_unknown
    }
}
