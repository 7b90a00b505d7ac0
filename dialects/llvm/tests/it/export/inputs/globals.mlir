module attributes {
  dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, !llvm.ptr<1> = dense<32> : vector<4xi64>,
    "dlti.endianness" = "little", "dlti.mangling_mode" = "e", "dlti.stack_alignment" = 128 : i64,
    "dlti.legal_int_widths" = array<i32: 8, 32>>,
  llvm.target_triple = "x86_64-unknown-linux-gnu",
  llvm.ident = "by hand",
  llvm.module_asm = ["nop"],
  llvm.dependent_libraries = ["m"]
} {
  llvm.comdat @groups {
    llvm.comdat_selector @"one of" any
  }
  llvm.mlir.global private unnamed_addr constant @"a \22name\22\0A"("\22\5C\00\FF\0A; ret") {alignment = 1}
  llvm.mlir.global linkonce_odr hidden thread_local @"0"(-1 : i8) comdat(@groups::@"one of") {section = "s\22"} : i8
  llvm.mlir.global external @declared() {addr_space = 1 : i32} : !llvm.struct<"opaque", opaque>
  llvm.mlir.global internal @unset() : !llvm.struct<"node", packed (ptr, struct<"inner type", (i1)>)>
  llvm.mlir.global @grid(dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>) : !llvm.array<2 x vector<2xi16>>
  llvm.mlir.global @zeros(dense<0.0> : tensor<1000000000xf64>) : !llvm.array<1000000000 x f64>
  llvm.mlir.global @mostly_zero(sparse<[[1]], [7]> : tensor<3xi32>) : !llvm.array<3 x i32>
  llvm.mlir.global @half(1.5 : f16) : f16
  llvm.mlir.global @brain(1.5 : bf16) : bf16
  llvm.mlir.global @tenth(0.1 : f32) : f32
  llvm.mlir.global @signalling(0x7F800001 : f32) : f32
  llvm.mlir.global @minus_zero(-0.0 : f64) : f64
  llvm.mlir.global @extended(1.5 : f80) : f80
  llvm.mlir.global @quad(1.5 : f128) : f128
  llvm.mlir.global @wide(-170141183460469231731687303715884105728 : i128) : i128

  llvm.mlir.global @computed() : !llvm.struct<(ptr, array<2 x i32>, f64, i64)> {
    %grid = llvm.mlir.addressof @grid : !llvm.ptr
    %row = llvm.getelementptr inbounds %grid[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x vector<2xi16>>
    %six = llvm.mlir.constant(6 : i32) : i32
    %square = llvm.mul %six, %six : i32
    %less = llvm.icmp "slt" %six, %square : i32
    %least = llvm.select %less, %six, %square : i1, i32
    %real = llvm.sitofp %square : i32 to f64
    %half = llvm.mlir.addressof @half : !llvm.ptr
    %from = llvm.ptrtoint %half : !llvm.ptr to i64
    %to = llvm.ptrtoint %grid : !llvm.ptr to i64
    %distance = llvm.sub %to, %from : i64
    %0 = llvm.mlir.zero : !llvm.struct<(ptr, array<2 x i32>, f64, i64)>
    %1 = llvm.insertvalue %row, %0[0] : !llvm.struct<(ptr, array<2 x i32>, f64, i64)>
    %2 = llvm.insertvalue %least, %1[1, 1] : !llvm.struct<(ptr, array<2 x i32>, f64, i64)>
    %3 = llvm.insertvalue %real, %2[2] : !llvm.struct<(ptr, array<2 x i32>, f64, i64)>
    %4 = llvm.insertvalue %distance, %3[3] : !llvm.struct<(ptr, array<2 x i32>, f64, i64)>
    llvm.return %4 : !llvm.struct<(ptr, array<2 x i32>, f64, i64)>
  }

  llvm.func @resolve() -> !llvm.ptr {
    %start = llvm.mlir.addressof @start : !llvm.ptr
    llvm.return %start : !llvm.ptr
  }
  llvm.func @start() {
    llvm.return
  }
  llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @resolve
  llvm.mlir.alias weak @begin : !llvm.func<void ()> {
    %start = llvm.mlir.addressof @start : !llvm.ptr
    llvm.return %start : !llvm.ptr
  }
  llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [#llvm.zero]
  llvm.mlir.global_ctors ctors = [@start], priorities = [2 : i32], data = [@grid]
  llvm.linker_options ["-l", "z"]
  llvm.module_flags [
    #llvm.mlir.module_flag<max, "PIC Level", 2 : i32>,
    #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @resolve, to = @start, count = 5>]>
  ]
}
