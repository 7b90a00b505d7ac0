module {
  func.func @example() {
    %c42_i32 = arith.constant 42 : i32
    %cst = arith.constant dense<[5.000000e-01, 1.500000e+00]> : vector<2xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.addi %arg0, %arg1 overflow<nsw> : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i64, %arg1: i64) {
    %0 = arith.subi %arg0, %arg1 : i64
    return
  }
}

// -----
module {
  func.func @example(%arg0: vector<4xi32>, %arg1: vector<4xi32>) {
    %0 = arith.muli %arg0, %arg1 overflow<nuw> : vector<4xi32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.shli %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.divui %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i64, %arg1: i64) {
    %0 = arith.divsi %arg0, %arg1 exact : i64
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.shrui %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.shrsi %arg0, %arg1 exact : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: index, %arg1: index) {
    %0 = arith.ceildivui %arg0, %arg1 : index
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.ceildivsi %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.floordivsi %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i64, %arg1: i64) {
    %0 = arith.remui %arg0, %arg1 : i64
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.remsi %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.andi %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i1, %arg1: i1) {
    %0 = arith.ori %arg0, %arg1 : i1
    return
  }
}

// -----
module {
  func.func @example(%arg0: i8, %arg1: i8) {
    %0 = arith.xori %arg0, %arg1 : i8
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.maxsi %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.maxui %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.minsi %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: i32) {
    %0 = arith.minui %arg0, %arg1 : i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i64, %arg1: i64) {
    %low, %high = arith.mulsi_extended %arg0, %arg1 : i64
    return
  }
}

// -----
module {
  func.func @example(%arg0: i64, %arg1: i64) {
    %low, %high = arith.mului_extended %arg0, %arg1 : i64
    return
  }
}

// -----
module {
  func.func @example(%arg0: i64, %arg1: i64) {
    %sum, %overflow = arith.addui_extended %arg0, %arg1 : i64, i1
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32) {
    %0 = arith.negf %arg0 : f32
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: f32) {
    %0 = arith.addf %arg0, %arg1 : f32
    return
  }
}

// -----
module {
  func.func @example(%arg0: f64, %arg1: f64) {
    %0 = arith.subf %arg0, %arg1 : f64
    return
  }
}

// -----
module {
  func.func @example(%arg0: vector<4xf32>, %arg1: vector<4xf32>) {
    %0 = arith.mulf %arg0, %arg1 fastmath<nnan,contract> : vector<4xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: f64, %arg1: f64) {
    %0 = arith.divf %arg0, %arg1 : f64
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: f32) {
    %0 = arith.remf %arg0, %arg1 : f32
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: f32) {
    %0 = arith.maximumf %arg0, %arg1 : f32
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: f32) {
    %0 = arith.minimumf %arg0, %arg1 : f32
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: f32) {
    %0 = arith.maxnumf %arg0, %arg1 : f32
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: f32) {
    %0 = arith.minnumf %arg0, %arg1 : f32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i8) {
    %0 = arith.extui %arg0 : i8 to i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i8) {
    %0 = arith.extsi %arg0 : i8 to i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32) {
    %0 = arith.uitofp %arg0 : i32 to f64
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32) {
    %0 = arith.sitofp %arg0 : i32 to f32
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32) {
    %0 = arith.fptoui %arg0 : f32 to i8
    return
  }
}

// -----
module {
  func.func @example(%arg0: f64) {
    %0 = arith.fptosi %arg0 : f64 to i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32) {
    %0 = arith.index_cast %arg0 : i32 to index
    return
  }
}

// -----
module {
  func.func @example(%arg0: index) {
    %0 = arith.index_castui %arg0 : index to i64
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32) {
    %0 = arith.bitcast %arg0 : f32 to i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32) {
    %0 = arith.trunci %arg0 overflow<nuw> : i32 to i8
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32) {
    %0 = arith.extf %arg0 : f32 to f64
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32) {
    %0 = arith.truncf %arg0 toward_zero : f32 to f16
    return
  }
}

// -----
module {
  func.func @example(%arg0: vector<8xf4E2M1FN>, %arg1: vector<8xf8E8M0FNU>) {
    %0 = arith.scaling_extf %arg0, %arg1 : vector<8xf4E2M1FN>, vector<8xf8E8M0FNU> to vector<8xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: f8E8M0FNU) {
    %0 = arith.scaling_truncf %arg0, %arg1 : f32, f8E8M0FNU to f4E2M1FN
    return
  }
}

// -----
module {
  func.func @example(%arg0: index, %arg1: index) {
    %0 = arith.cmpi ult, %arg0, %arg1 : index
    return
  }
}

// -----
module {
  func.func @example(%arg0: f64, %arg1: f64) {
    %0 = arith.cmpf olt, %arg0, %arg1 : f64
    return
  }
}

// -----
module {
  func.func @example(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: vector<4xi1>, %arg4: vector<4xf32>, %arg5: vector<4xf32>) {
    %0 = arith.select %arg0, %arg1, %arg2 : i32
    %1 = arith.select %arg3, %arg4, %arg5 : vector<4xi1>, vector<4xf32>
    return
  }
}
