module {
  func.func private @log(i32, f64 {my.unit = "s"})
  func.func @first(%arg0: i32, %arg1: i32) -> i32 attributes {no_inline} {
    return %arg0 : i32
  }
}

// -----
module {
  func.func @swap(%arg0: i32, %arg1: f32) -> (f32, i32) {
    return %arg1, %arg0 : f32, i32
  }
}

// -----
module {
  func.func private @hypot(f32, f32) -> f32
  func.func @diagonal(%arg0: f32) -> f32 {
    %0 = call @hypot(%arg0, %arg0) : (f32, f32) -> f32
    return %0 : f32
  }
}

// -----
module {
  func.func @example(%arg0: (i64) -> f64, %arg1: i64) {
    %0 = call_indirect %arg0(%arg1) : (i64) -> f64
    return
  }
}

// -----
module {
  func.func private @tick()
  func.func @callback() -> (() -> ()) {
    %f = constant @tick : () -> ()
    return %f : () -> ()
  }
}
