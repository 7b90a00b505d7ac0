// What the runner functions on memrefs share. As words, a descriptor is the allocation, the base, the
// offset, the sizes and the strides. An unranked memref is a rank and a pointer to a descriptor.

llvm.mlir.global private constant @xrcf.memref.header("Unranked Memref base@ = 0x%llx rank = %lld\00")
llvm.mlir.global private constant @xrcf.memref.offset(" offset = %lld\00")
llvm.mlir.global private constant @xrcf.memref.sizes(" sizes = [\00")
llvm.mlir.global private constant @xrcf.memref.strides("] strides = [\00")
llvm.mlir.global private constant @xrcf.memref.number(", %lld\00")
llvm.mlir.global private constant @xrcf.memref.data("] data = \0A%.*s\00")
llvm.mlir.global private constant @xrcf.memref.last("%.*s\0A\00")
llvm.mlir.global private constant @xrcf.memref.open("[\00")
llvm.mlir.global private constant @xrcf.memref.close("]\00")
llvm.mlir.global private constant @xrcf.memref.same_line(", %*s\00")
llvm.mlir.global private constant @xrcf.memref.next_line(", \0A%*s\00")

// Each format takes at most two arguments, of a word each.
llvm.func internal @xrcf.memref.say(%format: !llvm.ptr, %first: i64, %second: i64) {
  %printf = llvm.mlir.addressof @printf : !llvm.ptr
  %count = llvm.call %printf(%format, %first, %second) vararg(!llvm.func<i32 (ptr, ...)>) : !llvm.ptr, (!llvm.ptr, i64, i64) -> i32
  llvm.return
}

llvm.func internal @xrcf.memref.print_list(%title: !llvm.ptr, %numbers: !llvm.ptr, %count: i64) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %later = llvm.mlir.addressof @xrcf.memref.number : !llvm.ptr
  %first = llvm.getelementptr %later[2] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @xrcf.memref.say(%title, %zero, %zero) : (!llvm.ptr, i64, i64) -> ()
  llvm.br ^test(%zero, %first : i64, !llvm.ptr)
^test(%at: i64, %format: !llvm.ptr):
  %has_more = llvm.icmp "slt" %at, %count : i64
  llvm.cond_br %has_more, ^item, ^done
^item:
  %address = llvm.getelementptr %numbers[%at] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %number = llvm.load %address : !llvm.ptr -> i64
  llvm.call @xrcf.memref.say(%format, %number, %zero) : (!llvm.ptr, i64, i64) -> ()
  %next = llvm.add %at, %one : i64
  llvm.br ^test(%next, %later : i64, !llvm.ptr)
^done:
  llvm.return
}

// The address of the first element.
llvm.func internal @xrcf.memref.start(%descriptor: !llvm.ptr, %size: i64) -> !llvm.ptr {
  %head = llvm.load %descriptor : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64)>
  %base = llvm.extractvalue %head[1] : !llvm.struct<(ptr, ptr, i64)>
  %offset = llvm.extractvalue %head[2] : !llvm.struct<(ptr, ptr, i64)>
  %bytes = llvm.mul %offset, %size : i64
  %start = llvm.getelementptr %base[%bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %start : !llvm.ptr
}

// The address of item `at` of the dimension whose size is at `sizes`.
llvm.func internal @xrcf.memref.item(%start: !llvm.ptr, %sizes: !llvm.ptr, %rank: i64, %at: i64, %size: i64) -> !llvm.ptr {
  %strides = llvm.getelementptr %sizes[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %stride = llvm.load %strides : !llvm.ptr -> i64
  %elements = llvm.mul %at, %stride : i64
  %bytes = llvm.mul %elements, %size : i64
  %item = llvm.getelementptr %start[%bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %item : !llvm.ptr
}

llvm.func internal @xrcf.memref.print_items(%start: !llvm.ptr, %sizes: !llvm.ptr, %rank: i64, %depth: i64, %size: i64, %each: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %open = llvm.mlir.addressof @xrcf.memref.open : !llvm.ptr
  %close = llvm.mlir.addressof @xrcf.memref.close : !llvm.ptr
  %is_element = llvm.icmp "eq" %depth, %rank : i64
  llvm.cond_br %is_element, ^element, ^list
^element:
  llvm.call %each(%start) : !llvm.ptr, (!llvm.ptr) -> ()
  llvm.return
^list:
  %count = llvm.load %sizes : !llvm.ptr -> i64
  %inner = llvm.getelementptr %sizes[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %deeper = llvm.add %depth, %one : i64
  %is_last = llvm.icmp "eq" %deeper, %rank : i64
  %same_line = llvm.mlir.addressof @xrcf.memref.same_line : !llvm.ptr
  %next_line = llvm.mlir.addressof @xrcf.memref.next_line : !llvm.ptr
  %separator = llvm.select %is_last, %same_line, %next_line : i1, !llvm.ptr
  %end_of_close = llvm.getelementptr %close[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %nothing = llvm.ptrtoint %end_of_close : !llvm.ptr to i64
  llvm.call @xrcf.memref.say(%open, %zero, %zero) : (!llvm.ptr, i64, i64) -> ()
  %has_any = llvm.icmp "sgt" %count, %zero : i64
  llvm.cond_br %has_any, ^item(%zero : i64), ^done
^item(%at: i64):
  %item = llvm.call @xrcf.memref.item(%start, %sizes, %rank, %at, %size) : (!llvm.ptr, !llvm.ptr, i64, i64, i64) -> !llvm.ptr
  llvm.call @xrcf.memref.print_items(%item, %inner, %rank, %deeper, %size, %each) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr) -> ()
  %next = llvm.add %at, %one : i64
  %has_more = llvm.icmp "slt" %next, %count : i64
  llvm.cond_br %has_more, ^between, ^done
^between:
  llvm.call @xrcf.memref.say(%separator, %deeper, %nothing) : (!llvm.ptr, i64, i64) -> ()
  llvm.br ^item(%next : i64)
^done:
  llvm.call @xrcf.memref.say(%close, %zero, %zero) : (!llvm.ptr, i64, i64) -> ()
  llvm.return
}

llvm.func internal @xrcf.memref.print(%rank: i64, %descriptor: !llvm.ptr, %size: i64, %each: !llvm.ptr, %is_ranked: i1, %has_data: i1) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %head = llvm.load %descriptor : !llvm.ptr -> !llvm.array<3 x i64>
  %base = llvm.extractvalue %head[1] : !llvm.array<3 x i64>
  %offset = llvm.extractvalue %head[2] : !llvm.array<3 x i64>
  %unranked = llvm.mlir.addressof @xrcf.memref.header : !llvm.ptr
  %ranked = llvm.getelementptr %unranked[9] : (!llvm.ptr) -> !llvm.ptr, i8
  %header = llvm.select %is_ranked, %ranked, %unranked : i1, !llvm.ptr
  llvm.call @xrcf.memref.say(%header, %base, %rank) : (!llvm.ptr, i64, i64) -> ()
  %offset_title = llvm.mlir.addressof @xrcf.memref.offset : !llvm.ptr
  llvm.call @xrcf.memref.say(%offset_title, %offset, %zero) : (!llvm.ptr, i64, i64) -> ()
  %sizes = llvm.getelementptr %descriptor[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %sizes_title = llvm.mlir.addressof @xrcf.memref.sizes : !llvm.ptr
  llvm.call @xrcf.memref.print_list(%sizes_title, %sizes, %rank) : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %strides = llvm.getelementptr %sizes[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %strides_title = llvm.mlir.addressof @xrcf.memref.strides : !llvm.ptr
  llvm.call @xrcf.memref.print_list(%strides_title, %strides, %rank) : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.cond_br %has_data, ^data, ^done(%one : i64)
^data:
  // The one element of rank 0 gets brackets too.
  %is_scalar = llvm.icmp "eq" %rank, %zero : i64
  %brackets = llvm.zext %is_scalar : i1 to i64
  %data = llvm.mlir.addressof @xrcf.memref.data : !llvm.ptr
  %open = llvm.mlir.addressof @xrcf.memref.open : !llvm.ptr
  %open_word = llvm.ptrtoint %open : !llvm.ptr to i64
  llvm.call @xrcf.memref.say(%data, %brackets, %open_word) : (!llvm.ptr, i64, i64) -> ()
  %start = llvm.call @xrcf.memref.start(%descriptor, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.call @xrcf.memref.print_items(%start, %sizes, %rank, %zero, %size, %each) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr) -> ()
  llvm.br ^done(%brackets : i64)
^done(%to_close: i64):
  %last = llvm.mlir.addressof @xrcf.memref.last : !llvm.ptr
  %close = llvm.mlir.addressof @xrcf.memref.close : !llvm.ptr
  %close_word = llvm.ptrtoint %close : !llvm.ptr to i64
  llvm.call @xrcf.memref.say(%last, %to_close, %close_word) : (!llvm.ptr, i64, i64) -> ()
  llvm.return
}

llvm.func internal @xrcf.memref.zip_items(%left: !llvm.ptr, %left_sizes: !llvm.ptr, %right: !llvm.ptr, %right_sizes: !llvm.ptr, %rank: i64, %depth: i64, %size: i64, %each: !llvm.ptr) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %failure = llvm.mlir.constant(-1) : i64
  %is_element = llvm.icmp "eq" %depth, %rank : i64
  llvm.cond_br %is_element, ^element, ^list
^element:
  %own = llvm.call %each(%left, %right, %size) : !llvm.ptr, (!llvm.ptr, !llvm.ptr, i64) -> i64
  llvm.return %own : i64
^list:
  %count = llvm.load %left_sizes : !llvm.ptr -> i64
  %other_count = llvm.load %right_sizes : !llvm.ptr -> i64
  %left_inner = llvm.getelementptr %left_sizes[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %right_inner = llvm.getelementptr %right_sizes[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %deeper = llvm.add %depth, %one : i64
  %agree = llvm.icmp "eq" %count, %other_count : i64
  llvm.cond_br %agree, ^test(%zero, %zero : i64, i64), ^done(%failure : i64)
^test(%at: i64, %total: i64):
  %has_more = llvm.icmp "slt" %at, %count : i64
  llvm.cond_br %has_more, ^item, ^done(%total : i64)
^item:
  %left_item = llvm.call @xrcf.memref.item(%left, %left_sizes, %rank, %at, %size) : (!llvm.ptr, !llvm.ptr, i64, i64, i64) -> !llvm.ptr
  %right_item = llvm.call @xrcf.memref.item(%right, %right_sizes, %rank, %at, %size) : (!llvm.ptr, !llvm.ptr, i64, i64, i64) -> !llvm.ptr
  %part = llvm.call @xrcf.memref.zip_items(%left_item, %left_inner, %right_item, %right_inner, %rank, %deeper, %size, %each) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr) -> i64
  %next = llvm.add %at, %one : i64
  %sum = llvm.add %total, %part : i64
  %has_failed = llvm.icmp "slt" %part, %zero : i64
  llvm.cond_br %has_failed, ^done(%failure : i64), ^test(%next, %sum : i64, i64)
^done(%result: i64):
  llvm.return %result : i64
}

// Adds up what `each` gives for the elements at each index of two unranked memrefs, or gives -1 if
// their shapes differ.
llvm.func internal @xrcf.memref.zip(%left_memref: !llvm.ptr, %right_memref: !llvm.ptr, %size: i64, %each: !llvm.ptr) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %left_both = llvm.load %left_memref : !llvm.ptr -> !llvm.struct<(i64, ptr)>
  %right_both = llvm.load %right_memref : !llvm.ptr -> !llvm.struct<(i64, ptr)>
  %rank = llvm.extractvalue %left_both[0] : !llvm.struct<(i64, ptr)>
  %other_rank = llvm.extractvalue %right_both[0] : !llvm.struct<(i64, ptr)>
  %agree = llvm.icmp "eq" %rank, %other_rank : i64
  llvm.cond_br %agree, ^items, ^failed
^items:
  %left_descriptor = llvm.extractvalue %left_both[1] : !llvm.struct<(i64, ptr)>
  %right_descriptor = llvm.extractvalue %right_both[1] : !llvm.struct<(i64, ptr)>
  %left = llvm.call @xrcf.memref.start(%left_descriptor, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  %right = llvm.call @xrcf.memref.start(%right_descriptor, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  %left_sizes = llvm.getelementptr %left_descriptor[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %right_sizes = llvm.getelementptr %right_descriptor[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %total = llvm.call @xrcf.memref.zip_items(%left, %left_sizes, %right, %right_sizes, %rank, %zero, %size, %each) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr) -> i64
  llvm.return %total : i64
^failed:
  %failure = llvm.mlir.constant(-1) : i64
  llvm.return %failure : i64
}

llvm.func internal @xrcf.memref.copy_element(%from: !llvm.ptr, %to: !llvm.ptr, %size: i64) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %memmove = llvm.mlir.addressof @memmove : !llvm.ptr
  %same = llvm.call %memmove(%to, %from, %size) : !llvm.ptr, (!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
  llvm.return %zero : i64
}
