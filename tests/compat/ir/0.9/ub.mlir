module {
  func.func @example() {
    %0 = ub.poison : vector<4xf32>
    return
  }
}

// -----
module {
  func.func @never_called() {
    ub.unreachable
  }
}
