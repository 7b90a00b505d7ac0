llvm.func @same_successor_twice(%c: i1, %a: i32, %b: i32) -> i32 {
  llvm.cond_br %c weights([3, 1]), ^pick(%a : i32), ^pick(%b : i32)
^pick(%v: i32):
  llvm.switch %v : i32, ^end(%a : i32) [
    -1: ^end(%b : i32),
    2: ^end(%v : i32),
    4: ^end(%a : i32),
    3: ^never
  ]
^never:
  llvm.unreachable
^end(%r: i32):
  llvm.return %r : i32
}

llvm.func @use_before_definition(%a: i64) -> i64 {
  llvm.br ^first
^second:
  %r = llvm.add %sum, %one overflow<nsw, nuw> : i64
  llvm.return %r : i64
^first:
  %one = llvm.mlir.constant(1 : index) : i64
  %sum = llvm.udiv exact %a, %one : i64
  llvm.br ^second
}

llvm.func @unreachable_block(%a: f32) -> f32 {
  llvm.br ^end(%a : f32)
^orphan(%b: f32):
  llvm.br ^end(%b : f32)
^end(%r: f32):
  llvm.return %r : f32
}

llvm.mlir.global internal constant @target() : !llvm.ptr {
  %address = llvm.blockaddress <function = @computed_goto, tag = <id = 7>> : !llvm.ptr
  llvm.return %address : !llvm.ptr
}

llvm.func @computed_goto(%to: !llvm.ptr, %a: i32) -> i32 {
  llvm.indirectbr %to : !llvm.ptr, [^tagged(%a : i32)]
^tagged(%r: i32):
  llvm.blocktag <id = 7>
  llvm.return %r : i32
}

llvm.mlir.global external constant @type_info() : !llvm.ptr
llvm.func @personality(...) -> i32
llvm.func @may_throw(i32) -> i32

llvm.func @exceptions(%a: i32) -> i32 attributes {personality = @personality} {
  %info = llvm.mlir.addressof @type_info : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<0 x ptr>
  %r = llvm.invoke @may_throw(%a) to ^fine unwind ^thrown : (i32) -> i32
^fine:
  llvm.return %r : i32
^thrown:
  %e = llvm.landingpad cleanup (catch %info : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}
