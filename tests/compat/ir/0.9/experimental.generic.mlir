"builtin.module"() ({
  "func.func"() <{function_type = (i32, f32) -> (), sym_name = "report"}> ({
  ^bb0(%arg0: i32, %arg1: f32):
    "experimental.printf"(%arg0, %arg1) <{format = "%d values, with a mean of %g\0A"}> : (i32, f32) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
