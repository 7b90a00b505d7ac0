;; Takes bytes from the stack, and traps if it has too few.
(func $:push (param $bytes i64) (result i32)
  (if (i64.gt_u (local.get $bytes) (i64.extend_i32_u (global.get $:stack))) (then unreachable))
  (global.set $:stack (i32.and (i32.sub (global.get $:stack) (i32.wrap_i64 (local.get $bytes))) (i32.const -8)))
  (global.get $:stack)
)
