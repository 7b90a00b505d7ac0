;; Rounds $x away from zero if $away, and else towards it. With $ties_only, anything but a tie
;; goes to the nearest value.
(func $:demote (param $x f64) (param $away i32) (param $ties_only i32) (result f32)
  (local $nearest f32) (local $inner f32) (local $outer f32)
  (local.set $nearest (f32.demote_f64 (local.get $x)))
  (if (i32.or (f64.eq (f64.promote_f32 (local.get $nearest)) (local.get $x)) (f64.ne (local.get $x) (local.get $x)))
    (then (return (local.get $nearest))))
  (local.set $inner
    (f32.reinterpret_i32
      (i32.sub
        (i32.reinterpret_f32 (local.get $nearest))
        (f64.gt (f64.abs (f64.promote_f32 (local.get $nearest))) (f64.abs (local.get $x))))))
  (local.set $outer (f32.reinterpret_i32 (i32.add (i32.reinterpret_f32 (local.get $inner)) (i32.const 1))))
  (select
    (local.get $nearest)
    (select (local.get $outer) (local.get $inner) (local.get $away))
    (i32.and
      (local.get $ties_only)
      (f64.ne
        (f64.sub (local.get $x) (f64.promote_f32 (local.get $inner)))
        (f64.sub (f64.promote_f32 (local.get $outer)) (local.get $x)))))
)
