// `experimental.printf`, and the runner functions.
func.func private @printU64(i64)
func.func private @printF32(f32)
func.func private @printComma()
func.func private @printNewline()
func.func private @rtclock() -> f64
func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dF32(memref<?xf32>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
memref.global "private" @scalar : memref<f32> = dense<0.0001>
memref.global "private" @row : memref<3xf32> = dense<[1.0e-5, 123456.0, 1234567.0]>
memref.global "private" @other : memref<3xf32> = dense<[0.0, 123456.0, 0x7FC00000]>

func.func @main() {
  %n = arith.constant -42 : i32
  %big = arith.constant -1 : i64
  %letter = arith.constant 120 : i8
  %x = arith.constant -1234.5678 : f64
  %infinity = arith.constant 0x7F800000 : f32
  experimental.printf("%d|%5d|%-5d|%05d|%.4d|%u|%#x|%#o|%hhu|%c|%llX|%%\n", %n, %n, %n, %n, %n, %n, %n, %n, %n, %letter, %big)
  experimental.printf("%f|%.1f|%012.2e|%G|%-9.3g|%+f|%.0f|%g|%g|%g\n", %x, %x, %x, %x, %x, %infinity, %x, %x, %x, %x)
  call @printU64(%big) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF32(%infinity) : (f32) -> ()
  call @printNewline() : () -> ()

  %scalar = memref.get_global @scalar : memref<f32>
  %row = memref.get_global @row : memref<3xf32>
  %other = memref.get_global @other : memref<3xf32>
  %any_scalar = memref.cast %scalar : memref<f32> to memref<*xf32>
  %any_row = memref.cast %row : memref<3xf32> to memref<*xf32>
  %any_other = memref.cast %other : memref<3xf32> to memref<*xf32>
  %ranked = memref.cast %row : memref<3xf32> to memref<?xf32>
  call @printMemrefF32(%any_scalar) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%any_row) : (memref<*xf32>) -> ()
  call @printMemref1dF32(%ranked) : (memref<?xf32>) -> ()
  %differences = call @verifyMemRefF32(%any_other, %any_row) : (memref<*xf32>, memref<*xf32>) -> i64
  %mismatch = call @verifyMemRefF32(%any_scalar, %any_row) : (memref<*xf32>, memref<*xf32>) -> i64
  %now = call @rtclock() : () -> f64
  %year_2020 = arith.constant 1.58e9 : f64
  %is_later = arith.cmpf ogt, %now, %year_2020 : f64
  experimental.printf("%lld %lld %d\n", %differences, %mismatch, %is_later)
  return
}
