// Counts the primes below 100, and below 10,000.
// Prints: 25 1229
func.func private @log(i64)

func.func @primes_below(%n: index) -> i64 {
  %true = arith.constant true
  %false = arith.constant false
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %is_prime = memref.alloc(%n) : memref<?xi1>
  affine.for %i = 0 to %n {
    affine.store %true, %is_prime[%i] : memref<?xi1>
  }
  %count = affine.for %i = 2 to %n iter_args(%found = %none) -> (i64) {
    %is_new = affine.load %is_prime[%i] : memref<?xi1>
    %next = scf.if %is_new -> (i64) {
      %square = index.mul %i, %i
      scf.for %multiple = %square to %n step %i {
        memref.store %false, %is_prime[%multiple] : memref<?xi1>
      }
      %more = arith.addi %found, %one : i64
      scf.yield %more : i64
    } else {
      scf.yield %found : i64
    }
    affine.yield %next : i64
  }
  memref.dealloc %is_prime : memref<?xi1>
  return %count : i64
}

func.func @main() {
  %small = index.constant 100
  %large = index.constant 10000
  %few = func.call @primes_below(%small) : (index) -> i64
  func.call @log(%few) : (i64) -> ()
  %many = func.call @primes_below(%large) : (index) -> i64
  func.call @log(%many) : (i64) -> ()
  return
}
