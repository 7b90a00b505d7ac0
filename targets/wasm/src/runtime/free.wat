;; Puts a block at the head of the list that the 8 bytes before it name. Address 0 is no block.
(func $:free (export ":free") (param $block i32)
  (local $list i32)
  (br_if 0 (i32.eqz (local.get $block)))
  (local.set $list (i32.load (i32.sub (local.get $block) (i32.const 8))))
  (i32.store (local.get $block) (i32.load (local.get $list)))
  (i32.store (local.get $list) (local.get $block))
)
