"builtin.module"() ({
  "func.func"() <{arg_attrs = [{}, {my.unit = "s"}], function_type = (i32, f64) -> (), sym_name = "log", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.func"() <{function_type = (i32, i32) -> i32, no_inline, sym_name = "first"}> ({
  ^bb0(%arg0: i32, %arg1: i32):
    "func.return"(%arg0) : (i32) -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i32, f32) -> (f32, i32), sym_name = "swap"}> ({
  ^bb0(%arg0: i32, %arg1: f32):
    "func.return"(%arg1, %arg0) : (f32, i32) -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (f32, f32) -> f32, sym_name = "hypot", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.func"() <{function_type = (f32) -> f32, sym_name = "diagonal"}> ({
  ^bb0(%arg0: f32):
    %0 = "func.call"(%arg0, %arg0) <{callee = @hypot}> : (f32, f32) -> f32
    "func.return"(%0) : (f32) -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = ((i64) -> f64, i64) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: (i64) -> f64, %arg1: i64):
    %0 = "func.call_indirect"(%arg0, %arg1) : ((i64) -> f64, i64) -> f64
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "tick", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.func"() <{function_type = () -> (() -> ()), sym_name = "callback"}> ({
    %0 = "func.constant"() <{value = @tick}> : () -> (() -> ())
    "func.return"(%0) : (() -> ()) -> ()
  }) : () -> ()
}) : () -> ()
