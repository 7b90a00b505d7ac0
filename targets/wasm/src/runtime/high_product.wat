;; The upper 64 bits of a product. $signs is all ones to read the factors as signed, or else 0.
(func $:high_product (param $a i64) (param $b i64) (param $signs i64) (result i64)
  (local $a_low i64) (local $a_high i64) (local $b_low i64) (local $b_high i64) (local $middle i64)
  (local.set $a_low (i64.and (local.get $a) (i64.const 0xffffffff)))
  (local.set $b_low (i64.and (local.get $b) (i64.const 0xffffffff)))
  (local.set $a_high (i64.shr_u (local.get $a) (i64.const 32)))
  (local.set $b_high (i64.shr_u (local.get $b) (i64.const 32)))
  (local.set $middle
    (i64.add
      (i64.mul (local.get $a_high) (local.get $b_low))
      (i64.shr_u (i64.mul (local.get $a_low) (local.get $b_low)) (i64.const 32))))
  (i64.add
    (i64.mul (local.get $a_high) (local.get $b_high))
    (i64.shr_u (local.get $middle) (i64.const 32)))
  (i64.shr_u
    (i64.add
      (i64.mul (local.get $a_low) (local.get $b_high))
      (i64.and (local.get $middle) (i64.const 0xffffffff)))
    (i64.const 32))
  i64.add
  (i64.and
    (local.get $signs)
    (i64.add
      (i64.and (local.get $a) (i64.shr_s (local.get $b) (i64.const 63)))
      (i64.and (local.get $b) (i64.shr_s (local.get $a) (i64.const 63)))))
  i64.sub
)
