module @outer attributes {my.version = 2 : i32} {
  module @inner {
  }
}

// -----
module {
  func.func @example(%arg0: index) {
    %0 = builtin.unrealized_conversion_cast %arg0 : index to i64
    return
  }
}
