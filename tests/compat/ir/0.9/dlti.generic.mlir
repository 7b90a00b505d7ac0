"builtin.module"() ({
^bb0:
}) {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, "dlti.endianness" = "little", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>, dlti.map = #dlti.map<"cores" = 4 : i32>, dlti.target_system_spec = #dlti.target_system_spec<"cpu" = #dlti.target_device_spec<"cache" = 64 : i32>>, test.entry = #dlti.dl_entry<"key", 1 : i8>} : () -> ()
