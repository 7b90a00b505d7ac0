// Prints the first twenty Fibonacci numbers.

func.func @fib(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %last:2 = scf.for %i = %zero to %n step %one iter_args(%a = %zero, %b = %one) -> (i64, i64) : i64 {
    %sum = arith.addi %a, %b : i64
    scf.yield %b, %sum : i64, i64
  }
  return %last#0 : i64
}

func.func @main() -> i32 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %count = arith.constant 20 : i64
  scf.for %n = %zero to %count step %one : i64 {
    %number = func.call @fib(%n) : (i64) -> i64
    vector.print %number : i64
  }
  %success = arith.constant 0 : i32
  return %success : i32
}
