//! The names that generated code takes from xrcf's crates.

/// What `xrcf_core::prelude` has, which is fixed.
pub(crate) const PRELUDE: &str = "AllOf AnyAttr AnyFloat AnyInteger AnyOf AnyType AtLeast AtMost \
    AttrConstraint AttrDef Attribute BF16 Block BlockPoint BoolLike BranchOp Builder CallLike \
    CallableOp Callee Canonicalize Commutative ConditionallySpeculatable ConstantLike Context \
    Conversion DenseArray Description Diagnostic Diagnostics Dialect Dictionary Directive Dyn \
    EachElement Edge Effect EffectKind ElementOf Elementwise EnumAttr F16 F32 F64 FlatSymbol Float \
    FloatFormat FloatLike Fold Folded Folder FunctionBound FunctionType GraphRegions Greedy I1 I16 \
    I32 I64 I8 InParens InRange Index Infer InferList Inputs InsertPoint Int IntOfWidth IntegerType \
    IntoAttr Ir IsolatedFromAbove Length Like Location LoopLike MaterializeConstant MemRefOf \
    MemoryEffects MinLength ModuleOp Name NameArguments NameHints NameResults NarrowerThan NoEffects \
    NoTerminator NonEmpty NonNegative Not OfRank Op OpDef OpParser OpPrinter OpState Parser Pass \
    PassResult PassState Pattern PatternSet Pipeline Positive PowerOfTwo Printer Pure \
    RecursiveEffects RecursivelySpeculatable Region RegionBranchOp Registry Result ResultTypes \
    Results ReturnLike Rewriter SameElement SameShape SameWidth ShapedOf Signature \
    SignatureWithAttrs SignedInteger Signedness SignlessInteger SignlessIntegerLike \
    SignlessIntegerOrIndex Speculatable StaticShape Symbol SymbolName SymbolOp SymbolTableOp \
    SymbolTables SymbolUser Syntax TensorOf Terminator TokenKind Tokens TryIntern Type \
    TypeConstraint TypeConverter TypeDef TypeValue Typed UnsignedInteger Validate Value ValueUse \
    Variables VectorOf Verify VerifyAttribute Visibility WiderThan";

/// Rust's prelude, the kinds of field, and type variables.
const LANGUAGE: &str = "Box Clone Copy Debug Default Drop Eq Err Fn From Hash Into Iterator None Ok \
    Option Ord PartialEq Send Sized Some String Sync Vec Attr Flag Operand Operands OpResult \
    OpResults Successor Read Write Allocate Free S T U V W X Y Z Ss Ts Us Vs Ws Xs Ys Zs T0";

/// The modules of `xrcf_core`, and the names from each that the prelude lacks.
pub(crate) const MODULES: &[(&str, &str)] = &[
    ("", "ParserConfig for_ops op_class"),
    ("affine", "AffineMap IntegerSet"),
    (
        "attrs",
        "AffineMapAttr ArrayAttr DenseArrayAttr DenseElementsAttr DictionaryAttr DistinctAttr \
        FloatAttr IntegerAttr IntegerSetAttr LocationAttr OpaqueAttr StridedLayoutAttr StringAttr \
        SymbolRefAttr TypeAttr UnitAttr",
    ),
    (
        "constraints",
        "CompatibleShape ComplexOf MaxLength MinRank Ranked RankedMemRef RankedMemRefOf \
        RankedTensor RankedTensorOf TupleOf Unranked UnrankedMemRefOf UnrankedTensorOf",
    ),
    (
        "define",
        "AsyncDependencies AttrKind ImplicitSSAName SameOperandsAndResultType \
        VariadicSameOperandsAndResultType",
    ),
    ("define::kinds", "Number"),
    ("params", "AttrRef TypeRef Verbatim"),
    ("parse", "parse_type"),
    ("shapes", "DynamicIndexList"),
    ("types", "ComplexType DYNAMIC MemRefType OpaqueType TensorType TupleType VectorType"),
];

/// The names that a dialect's own items cannot have.
pub(crate) fn reserved() -> impl Iterator<Item = &'static str> {
    let lists = MODULES.iter().map(|(_, names)| *names).chain([PRELUDE, LANGUAGE]);
    lists.flat_map(str::split_whitespace)
}

/// A built-in dialect that a new tool has.
pub(crate) struct Builtin {
    pub name: &'static str,
    pub ident: &'static str,
    /// All the dialects that are registered with it.
    pub depends: &'static str,
}

pub(crate) const BUILTINS: &[Builtin] = &[
    Builtin { name: "affine", ident: "Affine", depends: "arith cf memref scf ub" },
    Builtin { name: "arith", ident: "Arith", depends: "ub" },
    Builtin {
        name: "bufferization",
        ident: "Bufferization",
        depends: "affine arith cf func memref scf tensor ub",
    },
    Builtin { name: "cf", ident: "Cf", depends: "arith ub" },
    Builtin { name: "func", ident: "Func", depends: "arith cf ub" },
    Builtin { name: "index", ident: "IndexDialect", depends: "arith ub" },
    Builtin {
        name: "linalg",
        ident: "Linalg",
        depends: "affine arith bufferization cf func math memref scf tensor ub",
    },
    Builtin { name: "llvm", ident: "Llvm", depends: "dlti" },
    Builtin { name: "math", ident: "Math", depends: "arith ub" },
    Builtin { name: "memref", ident: "MemRef", depends: "arith ub" },
    Builtin { name: "scf", ident: "Scf", depends: "arith cf ub" },
    Builtin { name: "tensor", ident: "Tensor", depends: "affine arith cf memref scf ub" },
    Builtin { name: "ub", ident: "Ub", depends: "" },
    Builtin { name: "vector", ident: "Vector", depends: "arith ub" },
];

/// The built-in dialects that can be registered beside one of this name.
pub(crate) fn builtins_beside(dialect: &str) -> impl Iterator<Item = &'static Builtin> {
    BUILTINS
        .iter()
        .filter(move |it| it.name != dialect && it.depends.split(' ').all(|it| it != dialect))
}

/// Whether `xrcf-name` is a crate that a new one may depend on.
pub(crate) fn is_crate(name: &str) -> bool {
    ["core", "driver", "format", "lsp", "macros", "tablegen", "testing"].contains(&name)
        || BUILTINS.iter().any(|it| it.name == name)
}
