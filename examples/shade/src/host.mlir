// Runs a lowered shader for each quad of a picture, bottom row first: `host JOB PIXELS`.
//
// JOB holds five words (the width, the height, the size of the state in slots, the slot of
// gl_FragCoord and that of the colour), and then the state that each quad starts with.
// For each quad, PIXELS gets the slot of the discarded pixels and the four slots of the colour.

func.func private @fopen(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
func.func private @fread(!llvm.ptr, i64, i64, !llvm.ptr) -> i64
func.func private @fwrite(!llvm.ptr, i64, i64, !llvm.ptr) -> i64
func.func private @fclose(!llvm.ptr) -> i32
func.func private @malloc(i64) -> !llvm.ptr
llvm.mlir.global private constant @for_reading("rb\00")
llvm.mlir.global private constant @for_writing("wb\00")

func.func private @open_argument(%words: !llvm.ptr, %number: i32, %mode: !llvm.ptr) -> !llvm.ptr {
  %word = llvm.getelementptr %words[%number] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.ptr
  %path = llvm.load %word : !llvm.ptr -> !llvm.ptr
  %file = call @fopen(%path, %mode) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  return %file : !llvm.ptr
}

func.func private @read_word(%file: !llvm.ptr) -> i64 {
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  %buffer = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %count = call @fread(%buffer, %four, %one, %file) : (!llvm.ptr, i64, i64, !llvm.ptr) -> i64
  %word = llvm.load %buffer : !llvm.ptr -> i32
  %wide = arith.extui %word : i32 to i64
  return %wide : i64
}

// Stores the centres of the pixels along one axis.
func.func private @place(%slot: !llvm.ptr, %corner: i64, %offsets: vector<4xf32>) {
  %first = arith.constant 0 : i32
  %start = arith.uitofp %corner : i64 to f32
  %one = llvm.insertelement %start, %offsets[%first : i32] : vector<4xf32>
  %all = llvm.shufflevector %one, %one [0, 0, 0, 0] : vector<4xf32>
  %centres = arith.addf %all, %offsets : vector<4xf32>
  llvm.store %centres, %slot : vector<4xf32>, !llvm.ptr
  return
}

func.func @main(%count: i32, %words: !llvm.ptr) -> i32 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %four = arith.constant 4 : i64
  %slot_size = arith.constant 16 : i64
  %first = arith.constant 1 : i32
  %second = arith.constant 2 : i32
  %across = arith.constant dense<[0.5, 1.5, 0.5, 1.5]> : vector<4xf32>
  %upwards = arith.constant dense<[0.5, 0.5, 1.5, 1.5]> : vector<4xf32>
  %all_pixels = arith.constant dense<true> : vector<4xi1>

  %for_reading = llvm.mlir.addressof @for_reading : !llvm.ptr
  %for_writing = llvm.mlir.addressof @for_writing : !llvm.ptr
  %job = call @open_argument(%words, %first, %for_reading) : (!llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  %pixels = call @open_argument(%words, %second, %for_writing) : (!llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  %width = call @read_word(%job) : (!llvm.ptr) -> i64
  %height = call @read_word(%job) : (!llvm.ptr) -> i64
  %slots = call @read_word(%job) : (!llvm.ptr) -> i64
  %coordinate_slot = call @read_word(%job) : (!llvm.ptr) -> i64
  %color_slot = call @read_word(%job) : (!llvm.ptr) -> i64

  %size = arith.muli %slots, %slot_size : i64
  %initial = call @malloc(%size) : (i64) -> !llvm.ptr
  %state = call @malloc(%size) : (i64) -> !llvm.ptr
  %read = call @fread(%initial, %slot_size, %slots, %job) : (!llvm.ptr, i64, i64, !llvm.ptr) -> i64
  %xs = llvm.getelementptr %state[%coordinate_slot] : (!llvm.ptr, i64) -> !llvm.ptr, vector<4xf32>
  %ys = llvm.getelementptr %xs[1] : (!llvm.ptr) -> !llvm.ptr, vector<4xf32>
  %color = llvm.getelementptr %state[%color_slot] : (!llvm.ptr, i64) -> !llvm.ptr, vector<4xf32>

  scf.for %y = %zero to %height step %two : i64 {
    scf.for %x = %zero to %width step %two : i64 {
      "llvm.intr.memcpy"(%state, %initial, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
      func.call @place(%xs, %x, %across) : (!llvm.ptr, i64, vector<4xf32>) -> ()
      func.call @place(%ys, %y, %upwards) : (!llvm.ptr, i64, vector<4xf32>) -> ()
      func.call @shader.main(%state, %all_pixels) : (!llvm.ptr, vector<4xi1>) -> ()
      %0 = func.call @fwrite(%state, %slot_size, %one, %pixels) : (!llvm.ptr, i64, i64, !llvm.ptr) -> i64
      %1 = func.call @fwrite(%color, %slot_size, %four, %pixels) : (!llvm.ptr, i64, i64, !llvm.ptr) -> i64
    }
  }
  %status = call @fclose(%pixels) : (!llvm.ptr) -> i32
  return %status : i32
}
