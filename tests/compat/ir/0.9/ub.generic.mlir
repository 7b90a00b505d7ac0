"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "ub.poison"() <{value = #ub.poison}> : () -> vector<4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "never_called"}> ({
    "ub.unreachable"() : () -> ()
  }) : () -> ()
}) : () -> ()
