;; C's fmod, by long division. No subtraction rounds, since $step <= $rest < 2 * $step.
(func $:remainder (param $x f64) (param $y f64) (result f64)
  (local $rest f64) (local $step f64)
  (local.set $rest (f64.abs (local.get $x)))
  (local.set $step (local.tee $y (f64.abs (local.get $y))))
  (if (i32.eqz (i32.and (f64.lt (local.get $rest) (f64.const inf)) (f64.gt (local.get $y) (f64.const 0))))
    (then (return (f64.const nan))))
  (loop $double
    (if (f64.le (f64.mul (local.get $step) (f64.const 2)) (local.get $rest))
      (then
        (local.set $step (f64.mul (local.get $step) (f64.const 2)))
        (br $double))))
  (loop $halve
    (if (f64.ge (local.get $rest) (local.get $step))
      (then (local.set $rest (f64.sub (local.get $rest) (local.get $step)))))
    (local.set $step (f64.mul (local.get $step) (f64.const 0.5)))
    (br_if $halve (f64.ge (local.get $rest) (local.get $y))))
  (f64.copysign (local.get $rest) (local.get $x))
)
