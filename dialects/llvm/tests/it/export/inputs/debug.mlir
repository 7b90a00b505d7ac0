#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "hand", isOptimized = false, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#node_self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #node_self, sizeInBits = 64>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #pointer, sizeInBits = 64>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 1, sizeInBits = 64, elements = #next>
#nodes = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #node, sizeInBits = 128, elements = #llvm.di_subrange<count = 2 : i64>>
#signature = #llvm.di_subroutine_type<types = #llvm.di_null_type, #int>
#outer = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "outer", file = #file, line = 5, scopeLine = 5, subprogramFlags = Definition, type = #signature>
#inner = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "inner", file = #file, line = 20, subprogramFlags = "LocalToUnit|Definition", type = #signature>
#block = #llvm.di_lexical_block<scope = #outer, file = #file, line = 6, column = 3>
#count = #llvm.di_local_variable<scope = #outer, name = "count", file = #file, line = 5, arg = 1, type = #int>
#pool = #llvm.di_global_variable<scope = #unit, name = "pool", file = #file, line = 3, type = #nodes, isDefined = true>

llvm.mlir.global internal @pool() {dbg_exprs = [#llvm.di_global_variable_expression<var = #pool, expr = <>>]} : !llvm.array<2 x ptr>

llvm.func @outer(%count: i32) {
  llvm.intr.dbg.value #count #llvm.di_expression<[DW_OP_plus_uconst(1), DW_OP_stack_value, DW_OP_LLVM_fragment(2, 4), DW_OP_LLVM_fragment(8, 16)]> = %count : i32 loc("list.c":5:16)
  llvm.intr.dbg.label #llvm.di_label<scope = #outer, name = "top", file = #file, line = 6> loc("list.c":6:1)
  %0 = llvm.add %count, %count : i32 loc(fused<#block>["list.c":7:5])
  %1 = llvm.mul %0, %0 : i32 loc(callsite(fused<#inner>["list.c":21:9] at "list.c":8:5))
  %2 = llvm.sub %1, %0 : i32 loc(fused["list.c":9:5, "list.c":9:11])
  llvm.return loc(unknown)
} loc(fused<#outer>["list.c":5:1])
