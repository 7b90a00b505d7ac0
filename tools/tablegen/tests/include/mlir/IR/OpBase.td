// Stands in for MLIR's files, so that the importer's tests need no LLVM. It has only the classes
// that they use, and only the fields that the importer reads.
#ifndef STAND_IN
#define STAND_IN

def ins; def outs; def region; def successor;
def addBenefit; def replaceWithValue;

class Pred;
class CPred<string c> : Pred { string predExpr = "(" # c # ")"; }
class Kind;
def PredCombinerAnd : Kind; def PredCombinerOr : Kind; def PredCombinerNot : Kind;
def PredCombinerSubstLeaves : Kind;
class Joined<Kind k, list<Pred> c> : Pred { Kind kind = k; list<Pred> children = c; }
class And<list<Pred> c> : Joined<PredCombinerAnd, c>;
class Or<list<Pred> c> : Joined<PredCombinerOr, c>;
class Neg<Pred c> : Joined<PredCombinerNot, [c]>;
class SubstLeaves<string p, string r, Pred c> : Joined<PredCombinerSubstLeaves, [c]> {
  string pattern = p; string replacement = r;
}
class Isa<string name> : CPred<"::llvm::isa<" # name # ">($_self)">;
class Constraint<Pred p, string s = ""> { Pred predicate = p; string summary = s; }

class Dialect {
  string name; string summary; string description; string cppNamespace = name;
  bit useDefaultTypePrinterParser = 0; bit useDefaultAttributePrinterParser = 0;
}

class TypeConstraint<Pred p, string s = "", string c = "::mlir::Type"> : Constraint<p, s> { string cppType = c; }
class Type<Pred p, string s = "", string c = "::mlir::Type"> : TypeConstraint<p, s, c> { string builderCall = ""; }
class Variadic<Type t> : TypeConstraint<t.predicate> { Type baseType = t; }
class Optional<Type t> : TypeConstraint<t.predicate> { Type baseType = t; }
class AnyTypeOf<list<Type> all, string s = ""> : Type<Or<!foreach(t, all, t.predicate)>, s>;
class I<int n> : Type<CPred<"$_self.isSignlessInteger(" # n # ")">>;
def AnyType : Type<CPred<"true">>;
def I1 : I<1>; def I32 : I<32>; def I64 : I<64>;
def SI32 : Type<CPred<"$_self.isSignedInteger(32)">>;
def F64 : Type<CPred<"$_self.isF64()">>;
def Index : Type<Isa<"::mlir::IndexType">>;
def AnyFloat : Type<Isa<"::mlir::FloatType">>;
def AnySignlessInteger : Type<CPred<"$_self.isSignlessInteger()">>;
class RankedTensorOf<list<Type> all> : Type<And<[Isa<"::mlir::RankedTensorType">,
  SubstLeaves<"$_self", "::llvm::cast<::mlir::ShapedType>($_self).getElementType()", AnyTypeOf<all>.predicate>]>>;

class AttrConstraint<Pred p, string s = ""> : Constraint<p, s>;
class Attr<Pred p> : AttrConstraint<p> { string defaultValue; bit isOptional = 0; Attr baseAttr; string storageType; }
class Wrapped<Attr a> : Attr<a.predicate> { let baseAttr = a; let isOptional = a.isOptional; let defaultValue = a.defaultValue; }
class OptionalAttr<Attr a> : Wrapped<a> { let isOptional = 1; }
class DefaultValuedAttr<Attr a, string value> : Wrapped<a> { let defaultValue = value; }
class ConfinedAttr<Attr a, list<AttrConstraint> all> : Wrapped<a> { list<AttrConstraint> attrConstraints = all; }
class ConstantAttr<Attr a, string v> : AttrConstraint<?> { Attr attr = a; string value = v; }
class NumberAttr<string kind, Type t> : Attr<And<[Isa<kind>, SubstLeaves<"$_self", "$_self.getType()", t.predicate>]>>;
def I64Attr : NumberAttr<"::mlir::IntegerAttr", I64>;
def SI32Attr : NumberAttr<"::mlir::IntegerAttr", SI32>;
def F64Attr : NumberAttr<"::mlir::FloatAttr", F64>;
def StrAttr : Attr<Isa<"::mlir::StringAttr">>;
def SymbolNameAttr : Attr<StrAttr.predicate>;
def UnitAttr : Attr<Isa<"::mlir::UnitAttr">> { let isOptional = 1; }
def DenseI64ArrayAttr : Attr<Isa<"::mlir::DenseI64ArrayAttr">>;
def TypedAttrInterface : Attr<Isa<"::mlir::TypedAttr">>;
def IntPositive : AttrConstraint<CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getValue().isStrictlyPositive()">>;

class Trait;
class TraitList<list<Trait> all> : Trait { list<Trait> traits = all; }
class NativeOpTrait<string name> : Trait { string trait = name; }
class PredTrait<string s, Pred p> : Trait { string summary = s; Pred predicate = p; }
class AllTypesMatch<list<string> names> : PredTrait<"", ?> { list<string> values = names; }
class TypesMatchWith<string s, string l, string r, string t> : PredTrait<s, CPred<"std::equal_to<>()(" # t # ")">> {
  string lhs = l; string rhs = r; string transformer = t;
}
class MemoryEffect<string name> { string effect = name; }
def MemWrite : MemoryEffect<"Write">;
class SideEffectsTraitBase;
class MemoryEffects<list<MemoryEffect> all> : NativeOpTrait<"MemoryEffectOpInterface">, SideEffectsTraitBase {
  list<MemoryEffect> effects = all;
}
def Pure : TraitList<[NativeOpTrait<"AlwaysSpeculatableImplTrait">, MemoryEffects<[]>]>;
def Commutative : NativeOpTrait<"IsCommutative">;
def Terminator : NativeOpTrait<"IsTerminator">;
def Symbol : NativeOpTrait<"SymbolOpInterface">;
foreach name = ["AttrSizedOperandSegments", "SameOperandsAndResultType", "SameOperandsAndResultElementType",
                "SameTypeOperands"] in
  def name : NativeOpTrait<name>;
class HasParent<string op> : NativeOpTrait<"HasParent<" # op # ">::Impl">;
class SingleBlockImplicitTerminator<string op>
  : TraitList<[NativeOpTrait<"SingleBlock">, NativeOpTrait<"SingleBlockImplicitTerminator<" # op # ">::Impl">]>;

class SizedRegion<int n> : Constraint<CPred<"::llvm::hasNItems($_self, " # n # ")">>;
def AnySuccessor : Constraint<?>;
class Op<Dialect d, string name, list<Trait> all = []> {
  Dialect opDialect = d; string opName = name; string cppNamespace = d.cppNamespace;
  string summary; string description; string assemblyFormat; list<Trait> traits = all;
  dag arguments = (ins); dag results = (outs); dag regions = (region); dag successors = (successor);
  bit hasCustomAssemblyFormat = 0; bit hasVerifier = 0; bit hasFolder = 0; bit hasCanonicalizer = 0;
}

class AttrOrTypeDef<Dialect d, string name> {
  Dialect dialect = d; string cppClassName = name; string cppType = d.cppNamespace # "::" # name;
  string description; string mnemonic; string assemblyFormat; dag parameters = (ins);
  bit hasCustomAssemblyFormat = 0;
}
class TypeDef<Dialect d, string name> : Type<?>, AttrOrTypeDef<d, name # "Type"> { let predicate = Isa<cppType>; }
class AttrDef<Dialect d, string name> : Attr<?>, AttrOrTypeDef<d, name # "Attr"> {
  let predicate = Isa<cppType>; let storageType = cppType;
}
class DefaultValuedParameter<string type, string value> { string cppType = type; string defaultValue = value; }
class OptionalParameter<string type> : DefaultValuedParameter<type, type # "()">;

class I32EnumAttrCase<string name, int n, string text = name> { string symbol = name; int value = n; string str = text; }
class I32BitEnumAttrCaseNone<string name, string text = name> : I32EnumAttrCase<name, 0, text>;
class I32BitEnumAttrCaseBit<string name, int bit_, string text = name> : I32EnumAttrCase<name, !shl(1, bit_), text>;
class EnumInfo<string name, list<I32EnumAttrCase> all> {
  string className = name; string cppNamespace; list<I32EnumAttrCase> enumerants = all; int bitwidth = 32;
  bit genSpecializedAttr = 1;
}
class EnumAttrInfo;
class I32EnumAttr<string name, string s, list<I32EnumAttrCase> all> : Attr<?>, EnumInfo<name, all>, EnumAttrInfo { let summary = s; }
class BitEnumBase { string separator = "|"; }
class I32BitEnumAttr<string name, string s, list<I32EnumAttrCase> all> : I32EnumAttr<name, s, all>, BitEnumBase;
class EnumAttr<Dialect d, EnumInfo info, string name> : AttrDef<d, info.className> {
  EnumInfo enum = info; let mnemonic = name; let parameters = (ins info:$value); let assemblyFormat = "$value";
}

class NativeCodeCall<string c> { string expression = c; }
class Pattern<dag from, list<dag> to, list<dag> when> {
  dag sourcePattern = from; list<dag> resultPatterns = to; list<dag> constraints = when;
}
class Pat<dag from, dag to, list<dag> when = []> : Pattern<from, [to], when>;

#endif
