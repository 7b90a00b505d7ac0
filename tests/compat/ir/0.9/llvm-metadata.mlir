#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_composite_type = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#di_file = #llvm.di_file<"list.c" in "/src">
#di_null_type = #llvm.di_null_type
#loc3 = loc("<stdin>":18:18)
#di_compile_unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C11, file = #di_file, producer = "hand", isOptimized = false, emissionKind = Full>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_composite_type, sizeInBits = 64>
#di_subroutine_type = #llvm.di_subroutine_type<types = #di_null_type, #di_basic_type>
#di_derived_type1 = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #di_derived_type, sizeInBits = 64>
#di_subprogram = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "outer", file = #di_file, line = 5, scopeLine = 5, subprogramFlags = Definition, type = #di_subroutine_type>
#di_composite_type1 = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, name = "node", file = #di_file, line = 1, sizeInBits = 64, elements = #di_derived_type1>
#di_label = #llvm.di_label<scope = #di_subprogram, name = "top", file = #di_file, line = 6>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "count", file = #di_file, line = 5, arg = 1, type = #di_basic_type>
#di_composite_type2 = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_composite_type1, sizeInBits = 128, elements = #llvm.di_subrange<count = 2 : i64>>
#di_global_variable = #llvm.di_global_variable<scope = #di_compile_unit, name = "pool", file = #di_file, line = 3, type = #di_composite_type2, isDefined = true>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <>>
module {
  llvm.mlir.global internal @pool() {addr_space = 0 : i32, dbg_exprs = [#di_global_variable_expression]} : !llvm.array<2 x ptr> loc(#loc1)
  llvm.func @outer(%arg0: i32 loc("<stdin>":18:18)) {
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_plus_uconst(1), DW_OP_stack_value, DW_OP_LLVM_fragment(2, 4), DW_OP_LLVM_fragment(8, 16)]> = %arg0 : i32 loc(#loc4)
    llvm.intr.dbg.label #di_label loc(#loc5)
    %0 = llvm.add %arg0, %arg0 : i32 loc(#loc15)
    %1 = llvm.mul %0, %0 : i32 loc(#loc16)
    %2 = llvm.sub %1, %0 : i32 loc(#loc12)
    llvm.return loc(#loc11)
  } loc(#loc13)
} loc(#loc)
#loc = loc("<stdin>":0:0)
#loc1 = loc("<stdin>":16:1)
#loc2 = loc("list.c":5:1)
#loc4 = loc("list.c":5:16)
#loc5 = loc("list.c":6:1)
#loc6 = loc("list.c":7:5)
#loc7 = loc("list.c":21:9)
#loc8 = loc("list.c":8:5)
#loc9 = loc("list.c":9:5)
#loc10 = loc("list.c":9:11)
#loc11 = loc(unknown)
#loc12 = loc(fused[#loc9, #loc10])
#di_subprogram1 = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "inner", file = #di_file, line = 20, subprogramFlags = "LocalToUnit|Definition", type = #di_subroutine_type>
#di_lexical_block = #llvm.di_lexical_block<scope = #di_subprogram, file = #di_file, line = 6, column = 3>
#loc13 = loc(fused<#di_subprogram>[#loc2])
#loc14 = loc(fused<#di_subprogram1>[#loc7])
#loc15 = loc(fused<#di_lexical_block>[#loc6])
#loc16 = loc(callsite(#loc14 at #loc8))

// -----
#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[1]<>, description = "copy">
#loc2 = loc("<stdin>":37:17)
#loc3 = loc("<stdin>":37:35)
#loc4 = loc("<stdin>":37:51)
#loop_annotation = #llvm.loop_annotation<isVectorized = true>
#loop_vectorize = #llvm.loop_vectorize<disable = true>
#mmra_tag = #llvm.mmra_tag<"a":"b">
#tbaa_root = #llvm.tbaa_root<id = "types">
#alias_scope = #llvm.alias_scope<id = distinct[2]<>, domain = #alias_scope_domain>
#loop_unroll = #llvm.loop_unroll<count = 4 : i32, followupAll = #loop_annotation>
#loop_annotation1 = #llvm.loop_annotation<vectorize = #loop_vectorize, unroll = #loop_unroll, mustProgress = true, parallelAccesses = #access_group>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
module {
  llvm.func @copy(%arg0: !llvm.ptr loc("<stdin>":37:17), %arg1: !llvm.ptr loc("<stdin>":37:35), %arg2: i1 loc("<stdin>":37:51)) {
    llvm.intr.experimental.noalias.scope.decl #alias_scope loc(#loc5)
    llvm.br ^bb1 loc(#loc6)
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %0 = llvm.load %arg0 invariant {access_groups = [#access_group], alias_scopes = [#alias_scope], tbaa = [#tbaa_tag]} : !llvm.ptr -> i32 loc(#loc7)
    llvm.store %0, %arg1 {llvm.mmra = #mmra_tag, noalias_scopes = [#alias_scope], nontemporal} : i32, !llvm.ptr loc(#loc8)
    llvm.cond_br %arg2, ^bb1, ^bb2 {loop_annotation = #loop_annotation1} loc(#loc9)
  ^bb2:  // pred: ^bb1
    llvm.return loc(#loc10)
  } loc(#loc1)
} loc(#loc)
#loc = loc("<stdin>":0:0)
#loc1 = loc("<stdin>":37:1)
#loc5 = loc("<stdin>":38:3)
#loc6 = loc("<stdin>":39:3)
#loc7 = loc("<stdin>":41:8)
#loc8 = loc("<stdin>":42:3)
#loc9 = loc("<stdin>":43:3)
#loc10 = loc("<stdin>":45:3)

// -----
#di_file = #llvm.di_file<"a.c" in "src">
#di_module = #llvm.di_module<name = "m", line = 3>
#di_namespace = #llvm.di_namespace<name = "n", exportSymbols = true>
#di_string_type = #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", sizeInBits = 32>
#loop_distribute = #llvm.loop_distribute<disable = true>
#loop_interleave = #llvm.loop_interleave<count = 2 : i32>
#loop_licm = #llvm.loop_licm<versioningDisable = true>
#loop_peeled = #llvm.loop_peeled<count = 1 : i32>
#loop_pipeline = #llvm.loop_pipeline<initiationinterval = 3 : i32>
#loop_unroll_and_jam = #llvm.loop_unroll_and_jam<count = 4 : i32>
#loop_unswitch = #llvm.loop_unswitch<partialDisable = true>
#di_common_block = #llvm.di_common_block<scope = #di_file, name = "shared", file = #di_file, line = 2>
#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_file, entity = #di_module>
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_file, discriminator = 1>
module {
  module attributes {test.value = !llvm.label} {
  } loc(#loc1)
  module attributes {test.value = !llvm.metadata} {
  } loc(#loc2)
  module attributes {test.value = !llvm.ppc_fp128} {
  } loc(#loc3)
  module attributes {test.value = !llvm.target<"image", i32, 2>} {
  } loc(#loc4)
  module attributes {test.value = !llvm.x86_amx} {
  } loc(#loc5)
  module attributes {test.value = #llvm.address_space<3>} {
  } loc(#loc6)
  module attributes {test.value = #llvm.cgprofile_entry<from = @a, to = @b, count = 9>} {
  } loc(#loc7)
  module attributes {test.value = #llvm<comdat largest>} {
  } loc(#loc8)
  module attributes {test.value = #llvm.constant_range<i32, 1, 9>} {
  } loc(#loc9)
  module attributes {test.value = #llvm.dependent_libraries<"m", "z">} {
  } loc(#loc10)
  module attributes {test.value = #llvm.dereferenceable<bytes = 8, mayBeNull = true>} {
  } loc(#loc11)
  module attributes {test.value = #llvm.di_annotation<name = "tag", value = "hot">} {
  } loc(#loc12)
  module attributes {test.value = #di_common_block} {
  } loc(#loc13)
  module attributes {test.value = #llvm.di_generic_subrange<count = #llvm.di_expression<[DW_OP_deref]>, lowerBound = #llvm.di_expression<>, stride = #llvm.di_expression<>>} {
  } loc(#loc14)
  module attributes {test.value = #di_imported_entity} {
  } loc(#loc15)
  module attributes {test.value = #di_lexical_block_file} {
  } loc(#loc16)
  module attributes {test.value = #di_namespace} {
  } loc(#loc17)
  module attributes {test.value = #di_string_type} {
  } loc(#loc18)
  module attributes {test.value = #llvm<dso_local_equivalent @a>} {
  } loc(#loc19)
  module attributes {test.value = #llvm.framePointerKind<"non-leaf">} {
  } loc(#loc20)
  module attributes {test.value = #loop_distribute} {
  } loc(#loc21)
  module attributes {test.value = #loop_interleave} {
  } loc(#loc22)
  module attributes {test.value = #loop_licm} {
  } loc(#loc23)
  module attributes {test.value = #loop_peeled} {
  } loc(#loc24)
  module attributes {test.value = #loop_pipeline} {
  } loc(#loc25)
  module attributes {test.value = #loop_unroll_and_jam} {
  } loc(#loc26)
  module attributes {test.value = #loop_unswitch} {
  } loc(#loc27)
  module attributes {test.value = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>} {
  } loc(#loc28)
  module attributes {test.value = #llvm.mlir.workgroup_attribution<16 : i64, f32>} {
  } loc(#loc29)
  module attributes {test.value = #llvm.overflow<nsw>} {
  } loc(#loc30)
  module attributes {test.value = #llvm.poison} {
  } loc(#loc31)
  module attributes {test.value = #llvm.undef} {
  } loc(#loc32)
  module attributes {test.value = #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 2, num_functions = 1, detailed_summary = <cut_off = 10, min_count = 1, num_counts = 2>>} {
  } loc(#loc33)
  module attributes {test.value = #llvm.target<triple = "x86_64-unknown-linux", chip = "znver3", features = <["+avx"]>>} {
  } loc(#loc34)
  module attributes {test.value = #llvm.target_features<["+sse2", "-avx"]>} {
  } loc(#loc35)
  module attributes {test.value = #llvm.uwtableKind<sync>} {
  } loc(#loc36)
  module attributes {test.value = #llvm.vec_type_hint<hint = i32, is_signed = true>} {
  } loc(#loc37)
  module attributes {test.value = #llvm.vscale_range<minRange = 1 : i32, maxRange = 4 : i32>} {
  } loc(#loc38)
} loc(#loc)
#loc = loc("<stdin>":50:1)
#loc1 = loc("<stdin>":51:1)
#loc2 = loc("<stdin>":52:1)
#loc3 = loc("<stdin>":53:1)
#loc4 = loc("<stdin>":54:1)
#loc5 = loc("<stdin>":55:1)
#loc6 = loc("<stdin>":56:1)
#loc7 = loc("<stdin>":57:1)
#loc8 = loc("<stdin>":58:1)
#loc9 = loc("<stdin>":59:1)
#loc10 = loc("<stdin>":60:1)
#loc11 = loc("<stdin>":61:1)
#loc12 = loc("<stdin>":62:1)
#loc13 = loc("<stdin>":63:1)
#loc14 = loc("<stdin>":64:1)
#loc15 = loc("<stdin>":65:1)
#loc16 = loc("<stdin>":66:1)
#loc17 = loc("<stdin>":67:1)
#loc18 = loc("<stdin>":68:1)
#loc19 = loc("<stdin>":69:1)
#loc20 = loc("<stdin>":70:1)
#loc21 = loc("<stdin>":71:1)
#loc22 = loc("<stdin>":72:1)
#loc23 = loc("<stdin>":73:1)
#loc24 = loc("<stdin>":74:1)
#loc25 = loc("<stdin>":75:1)
#loc26 = loc("<stdin>":76:1)
#loc27 = loc("<stdin>":77:1)
#loc28 = loc("<stdin>":78:1)
#loc29 = loc("<stdin>":79:1)
#loc30 = loc("<stdin>":80:1)
#loc31 = loc("<stdin>":81:1)
#loc32 = loc("<stdin>":82:1)
#loc33 = loc("<stdin>":83:1)
#loc34 = loc("<stdin>":84:1)
#loc35 = loc("<stdin>":85:1)
#loc36 = loc("<stdin>":86:1)
#loc37 = loc("<stdin>":87:1)
#loc38 = loc("<stdin>":88:1)
