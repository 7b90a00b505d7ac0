"builtin.module"() ({
  "func.func"() <{function_type = (i1) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: i1):
    "cf.assert"(%arg0) <{msg = "the index is out of bounds"}> : (i1) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i32) -> i32, sym_name = "pass"}> ({
  ^bb0(%arg0: i32):
    "cf.br"(%arg0)[^bb1] : (i32) -> ()
  ^bb1(%0: i32):  // pred: ^bb0
    "func.return"(%0) : (i32) -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i1, i32, i32) -> i32, sym_name = "choose"}> ({
  ^bb0(%arg0: i1, %arg1: i32, %arg2: i32):
    "cf.cond_br"(%arg0, %arg1, %arg2)[^bb1, ^bb1] <{branch_weights = array<i32: 9, 1>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i32, i32) -> ()
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    "func.return"(%0) : (i32) -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i8, f32, f32) -> f32, sym_name = "lookup"}> ({
  ^bb0(%arg0: i8, %arg1: f32, %arg2: f32):
    "cf.switch"(%arg0, %arg1, %arg2)[^bb1, ^bb1] <{case_operand_segments = array<i32: 1>, case_values = dense<7> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i8, f32, f32) -> ()
  ^bb1(%0: f32):  // 2 preds: ^bb0, ^bb0
    "func.return"(%0) : (f32) -> ()
  }) : () -> ()
}) : () -> ()
