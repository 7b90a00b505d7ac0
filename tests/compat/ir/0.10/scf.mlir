module {
  func.func @either(%arg0: i1, %arg1: f32, %arg2: f32) -> f32 {
    %0 = scf.if %arg0 -> (f32) {
      scf.yield %arg1 : f32
    } else {
      scf.yield %arg2 : f32
    }
    return %0 : f32
  }
}

// -----
module {
  func.func @pick(%arg0: index, %arg1: i64, %arg2: i64) -> i64 {
    %0 = scf.index_switch %arg0 -> i64 
    case 3 {
      scf.yield %arg1 : i64
    }
    default {
      scf.yield %arg2 : i64
    }
    return %0 : i64
  }
}

// -----
module {
  func.func @example(%arg0: i32) {
    %0 = scf.execute_region -> i32 no_inline {
      scf.yield %arg0 : i32
    }
    return
  }
}

// -----
module {
  func.func @last(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %0 = scf.for %arg3 = %arg0 to %arg1 step %arg2 iter_args(%arg4 = %arg0) -> (i32)  : i32 {
      scf.yield %arg3 : i32
    }
    return %0 : i32
  }
}

// -----
module {
  func.func private @advance(i32) -> (i1, i32)
  func.func @run(%arg0: i32) -> i32 {
    %0 = scf.while (%arg1 = %arg0) : (i32) -> i32 {
      %1:2 = func.call @advance(%arg1) : (i32) -> (i1, i32)
      scf.condition(%1#0) %1#1 : i32
    } do {
    ^bb0(%arg1: i32):
      scf.yield %arg1 : i32
    }
    return %0 : i32
  }
}

// -----
module {
  func.func @example(%arg0: i1) {
    scf.while : () -> () {
      scf.condition(%arg0)
    } do {
      scf.yield
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32) {
    %0 = scf.execute_region -> i32 {
      scf.yield %arg0 : i32
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: index) {
    scf.parallel (%arg4, %arg5) = (%arg0, %arg0) to (%arg1, %arg2) step (%arg3, %arg3) {
      scf.reduce 
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: index, %arg1: index, %arg2: index) {
    %0 = scf.parallel (%arg3) = (%arg0) to (%arg1) step (%arg2) init (%arg0) -> index {
      scf.reduce(%arg3 : index) {
      ^bb0(%arg4: index, %arg5: index):
        %1 = arith.addi %arg4, %arg5 : index
        scf.reduce.return %1 : index
      }
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: index, %arg1: index, %arg2: index) {
    %0 = scf.parallel (%arg3) = (%arg0) to (%arg1) step (%arg2) init (%arg0) -> index {
      scf.reduce(%arg3 : index) {
      ^bb0(%arg4: index, %arg5: index):
        scf.reduce.return %arg5 : index
      }
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: index) {
    scf.forall (%arg1, %arg2) in (%arg0, 8) {
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<4xf32>) {
    %0 = scf.forall (%arg1) in (4) shared_outs(%arg2 = %arg0) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
}

