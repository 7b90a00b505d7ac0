module {
  func.func @report(%arg0: i32, %arg1: f32) {
    experimental.printf("%d values, with a mean of %g\0A", %arg0, %arg1)
    return
  }
}
