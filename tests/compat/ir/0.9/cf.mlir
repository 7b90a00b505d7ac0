module {
  func.func @example(%arg0: i1) {
    cf.assert %arg0, "the index is out of bounds"
    return
  }
}

// -----
module {
  func.func @pass(%arg0: i32) -> i32 {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // pred: ^bb0
    return %0 : i32
  }
}

// -----
module {
  func.func @choose(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    return %0 : i32
  }
}

// -----
module {
  func.func @lookup(%arg0: i8, %arg1: f32, %arg2: f32) -> f32 {
    cf.switch %arg0 : i8, [
      default: ^bb1(%arg1 : f32),
      7: ^bb1(%arg2 : f32)
    ]
  ^bb1(%0: f32):  // 2 preds: ^bb0, ^bb0
    return %0 : f32
  }
}
