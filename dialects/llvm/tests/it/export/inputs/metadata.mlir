#root = #llvm.tbaa_root<id = "types">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "copy">
#source = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#group = #llvm.access_group<id = distinct[2]<>>
#loop = #llvm.loop_annotation<mustProgress = true, unroll = <count = 4 : i32, followupAll = <isVectorized = true>>,
  vectorize = <disable = true>, parallelAccesses = #group>

llvm.func @copy(%from: !llvm.ptr, %to: !llvm.ptr, %more: i1) {
  llvm.intr.experimental.noalias.scope.decl #source
  llvm.br ^again
^again:
  %v = llvm.load %from invariant {alias_scopes = [#source], tbaa = [#tag], access_groups = [#group]} : !llvm.ptr -> i32
  llvm.store %v, %to {noalias_scopes = [#source], nontemporal, llvm.mmra = #llvm.mmra_tag<"a":"b">} : i32, !llvm.ptr
  llvm.cond_br %more, ^again, ^end {loop_annotation = #loop}
^end:
  llvm.return
}
