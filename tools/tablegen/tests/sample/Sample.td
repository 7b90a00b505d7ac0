// A dialect with one of each thing that the importer knows. `src` is what it makes of this file.
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Sample_Dialect : Dialect {
  let name = "sample";
  let cppNamespace = "::mlir::sample";
  let summary = "one of each";
  let useDefaultAttributePrinterParser = 1;
  let description = [{
    None of this is a test, a [link] or a <tag>: */ "); compile_error!("no");

    ```
    compile_error!("a fence without a language");
    ```

        compile_error!("an indented block");

    - ```rust
      compile_error!("a fence in a list");
    >     compile_error!("an indented block in a quote");

    ~~~mlir
    an example that never ends
  }];
}

def Sample_CellType : TypeDef<Sample_Dialect, "Cell"> {
  let mnemonic = "cell";
  let parameters = (ins "::mlir::Type":$contentType, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $contentType (`,` $count^)? `>`";
}
def Sample_TokenType : TypeDef<Sample_Dialect, "Token"> { let mnemonic = "token"; }
def Sample_MeshType : TypeDef<Sample_Dialect, "Mesh"> {
  let mnemonic = "mesh";
  let parameters = (ins "MeshShape":$shape);
  let hasCustomAssemblyFormat = 1;
}

let cppNamespace = "::mlir::sample" in {
  def Sample_Order : I32EnumAttr<"Order", "which comes first", [
    I32EnumAttrCase<"LESS_THAN", 0, "lt">, I32EnumAttrCase<"Self", 2, "self">, I32EnumAttrCase<"3D", 5, "\"3d\"">]>;
  let genSpecializedAttr = 0 in
  def Sample_Access : I32BitEnumAttr<"Access", "what may be done", [I32BitEnumAttrCaseNone<"None">,
    I32BitEnumAttrCaseBit<"Read", 0, "read">, I32BitEnumAttrCaseBit<"Write", 1, "write">]>;
}
def Sample_AccessAttr : EnumAttr<Sample_Dialect, Sample_Access, "access"> {
  let assemblyFormat = "`<` $value `>`";
}
def Sample_TileAttr : AttrDef<Sample_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "int64_t":$tileSize, OptionalParameter<"::mlir::StringAttr">:$label);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Sample_Number : AnyTypeOf<[AnySignlessInteger, AnyFloat, Index], "a number">;
def Sample_Storable : Type<CPred<"::mlir::sample::isStorable($_self)">, "a type that {0} can \"store\"">;
def Sample_Plain : Type<Neg<Or<[Sample_Storable.predicate, Sample_TokenType.predicate]>>, "a plain type">;
def Sample_Matrix : Type<And<[RankedTensorOf<[Sample_Number]>.predicate,
  CPred<"::llvm::cast<::mlir::ShapedType>($_self).getRank() == 2">,
  CPred<"::llvm::cast<::mlir::ShapedType>($_self).getNumElements() <= 16">]>, "a small matrix">;

class Sample_Op<string name, list<Trait> traits = []> : Op<Sample_Dialect, name, traits>;
class Sample_BinaryOp<string name, list<Trait> traits = []>
    : Sample_Op<name, traits # [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Sample_Number:$lhs, Sample_Number:$rhs);
  let results = (outs Sample_Number:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}
def Sample_AddOp : Sample_BinaryOp<"add", [Commutative]> { let summary = "adds"; let hasFolder = 1; }
def Sample_SubOp : Sample_BinaryOp<"sub"> { let hasCanonicalizer = 1; }
def Sample_MaxOp : Sample_BinaryOp<"max">;

def Sample_ConstantOp : Sample_Op<"constant", [Pure, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs Sample_Number:$result);
  let assemblyFormat = "attr-dict $value";
}
def Sample_CompareOp : Sample_Op<"compare", [Pure, AllTypesMatch<["lhs", "rhs"]>]> {
  let arguments = (ins Sample_Order:$order, Sample_Number:$lhs, Sample_Number:$rhs);
  let results = (outs I1);
  let assemblyFormat = "$order $lhs `,` $rhs attr-dict `:` type($lhs)";
}
def Sample_StoreOp : Sample_Op<"store", [MemoryEffects<[MemWrite]>, AttrSizedOperandSegments,
    TypesMatchWith<"", "cell", "in", "::llvm::cast<CellType>($_self).getContentType()">]> {
  let arguments = (ins Sample_Storable:$in, Sample_CellType:$cell, Optional<Sample_TokenType>:$waitFor,
                       DefaultValuedAttr<Sample_AccessAttr, "Access::Write">:$accessKind, UnitAttr:$isVolatile,
                       OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$alignment);
  let assemblyFormat = [{
    (`volatile` $isVolatile^)? $in `,` $cell (`after` $waitFor^)?
    (`access` $accessKind^)? attr-dict `:` type($cell)
  }];
  let hasVerifier = 1;
}
def Sample_ShiftOp : Sample_Op<"shift", [Pure, SameOperandsAndResultElementType]> {
  let arguments = (ins Sample_Matrix:$input, SI32Attr:$by, DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$axes,
                       OptionalAttr<Sample_TileAttr>:$type, DefaultValuedAttr<F64Attr, "defaultFill()">:$fill);
  let results = (outs Sample_Matrix:$result);
  let assemblyFormat = "$input `by` $by attr-dict `:` functional-type($input, $result)";
}
def Sample_KeepOp : Sample_Op<"keep", [SameTypeOperands]> {
  let arguments = (ins Variadic<Sample_Number>:$values);
  let assemblyFormat = "($values^ `:` type($values))? attr-dict";
}
def Sample_TaskOp : Sample_Op<"task", [Symbol, SingleBlockImplicitTerminator<"DoneOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name $body attr-dict";
}
def Sample_DoneOp : Sample_Op<"done", [Terminator, HasParent<"TaskOp">]> {
  let arguments = (ins Variadic<Sample_Plain>:$values);
  let assemblyFormat = "($values^ `:` type($values))? attr-dict";
}
def Sample_JumpOp : Sample_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "custom<Target>($target, \"compile_error!()\") attr-dict";
}
def Sample_ProbeOp : Sample_Op<"probe"> {
  let results = (outs Sample_MeshType:$mesh);
  let assemblyFormat = "attr-dict";
}
def Sample_BadOp : Sample_Op<"\"); compile_error!(\"">;

def SubOfSum : Pat<(Sample_SubOp (Sample_AddOp $x, $y), $y), (replaceWithValue $x)>;
def MaxOfMax : Pat<(Sample_MaxOp (Sample_MaxOp:$inner $x, $y), I32:$z), (Sample_MaxOp $x, (Sample_MaxOp $y, $z)),
                   [(Constraint<CPred<"$0.hasOneUse()">> $inner)]>;
def ShiftBack : Pat<(Sample_ShiftOp (Sample_ShiftOp $m, $by, $_, $_, $_), $by, $axes, $tile, $fill),
                    (Sample_ShiftOp $m, $by, $axes, $tile, $fill)>;
def SelfCompare : Pat<(Sample_CompareOp ConstantAttr<Sample_Order, "Order::Self">, $x, $y),
                      (Sample_CompareOp ConstantAttr<Sample_Order, "Order::LESS_THAN">, $y, $x)>;
def : Pat<(Sample_AddOp $x, $x), (NativeCodeCall<"twice($0)"> $x)>;
