llvm.func @printf(!llvm.ptr {llvm.noundef, llvm.readonly}, ...) -> (i32 {llvm.noundef})

llvm.func internal fastcc @work(%p: !llvm.ptr {llvm.byval = i64, llvm.align = 8}, %n: i8 {llvm.range = #llvm.constant_range<i8, -1, 4>}) -> f32
    attributes {
      frame_pointer = #llvm.framePointerKind<"non-leaf">, no_inline, no_unwind, target_cpu = "x86-64",
      target_features = #llvm.target_features<["+sse", "-avx"]>, uwtable_kind = #llvm.uwtableKind<sync>,
      memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = write, targetMem0 = none, targetMem1 = none>,
      passthrough = ["cold", "made up", ["key", "va\22lue"], ["allocsize", "8589934591"], ["alignstack", "16"]],
      function_entry_count = 9, alignment = 32, section = "hot"
    } {
  %x = llvm.load %p : !llvm.ptr -> f32
  llvm.return %x : f32
}

llvm.func @calls(%p: !llvm.ptr, %n: i8, %v: vector<4xf32>, %m: vector<4xi1>, %length: i64) -> f32 {
  %0 = llvm.call @printf(%p, %n) vararg(!llvm.func<i32 (ptr, ...)>) {no_unwind} : (!llvm.ptr {llvm.noundef}, i8) -> i32
  %1 = llvm.call fastcc tail @work(%p, %n) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (!llvm.ptr, i8) -> f32
  llvm.call %p(%1) ["deopt"(%n : i8)] : !llvm.ptr, (f32) -> ()
  %2 = llvm.inline_asm has_side_effects asm_dialect = intel "mov $0, $1", "=r,r" %0 : (i32) -> i32
  %3 = llvm.call_intrinsic "llvm.canonicalize"(%1) : (f32) -> f32
  %4 = llvm.intr.sqrt(%v) {fastmathFlags = #llvm.fastmath<fast>} : (vector<4xf32>) -> vector<4xf32>
  %5 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  "llvm.intr.memcpy"(%p, %p, %length) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %6 = llvm.shufflevector %4, %5 [0, -1, 7] : vector<4xf32>
  %7 = llvm.atomicrmw _and %p, %0 syncscope("agent") acq_rel {alignment = 4} : !llvm.ptr, i32
  %8 = llvm.cmpxchg weak volatile %p, %2, %7 seq_cst monotonic : !llvm.ptr, i32
  llvm.fence release
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.add %one, %one : i32
  llvm.call_intrinsic "llvm.prefetch"(%p, %one, %two, %one) : (!llvm.ptr, i32, i32, i32) -> ()
  %slot = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
  %same = llvm.bitcast %slot : !llvm.ptr to !llvm.ptr
  llvm.intr.lifetime.start %same : !llvm.ptr
  llvm.intr.vaend %same : !llvm.ptr
  llvm.return %3 : f32
}
