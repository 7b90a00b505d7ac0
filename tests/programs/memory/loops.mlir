// Parallel loops with steps and reductions, bounds with several results, and negative indices.
// Prints: 20 9  -3 1 -2 -3 0 -3  2 3 4  1 0 1  -2 2 4
func.func private @log(i64)

func.func @show(%index: index) {
  %number = index.casts %index : index to i64
  func.call @log(%number) : (i64) -> ()
  return
}

func.func @divide(%x: index, %by: index) {
  %down = affine.apply affine_map<(x)[by] -> (x floordiv by)>(%x)[%by]
  func.call @show(%down) : (index) -> ()
  %rest = affine.apply affine_map<(x)[by] -> (x mod by)>(%x)[%by]
  func.call @show(%rest) : (index) -> ()
  %up = index.ceildivs %x, %by
  func.call @show(%up) : (index) -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %both:2 = scf.parallel (%i, %j) = (%c1, %c0) to (%c5, %c5) step (%c2, %c1) init (%c0, %c0) -> (index, index) {
    %square = index.mul %i, %i
    scf.reduce(%j, %square : index, index) {
    ^add(%a: index, %b: index):
      %sum = index.add %a, %b
      scf.reduce.return %sum : index
    }, {
    ^max(%a: index, %b: index):
      %greater = index.maxs %a, %b
      scf.reduce.return %greater : index
    }
  }
  func.call @show(%both#0) : (index) -> ()
  func.call @show(%both#1) : (index) -> ()

  %minus8 = arith.constant -8 : index
  %minus9 = arith.constant -9 : index
  func.call @divide(%minus8, %c3) : (index, index) -> ()
  func.call @divide(%minus9, %c3) : (index, index) -> ()

  affine.for %i = max affine_map<()[n] -> (0, n)>()[%c2] to min affine_map<()[n] -> (9, n)>()[%c5] {
    func.call @show(%i) : (index) -> ()
  }
  affine.for %i = -2 to 1 {
    %is_even = affine.if affine_set<(i) : (i mod 2 == 0)>(%i) -> index {
      affine.yield %c1 : index
    } else {
      affine.yield %c0 : index
    }
    func.call @show(%is_even) : (index) -> ()
  }

  %minus16 = arith.constant -16 : index
  %digits:3 = affine.delinearize_index %minus16 into (%c3, 5) : index, index, index
  func.call @show(%digits#0) : (index) -> ()
  func.call @show(%digits#1) : (index) -> ()
  func.call @show(%digits#2) : (index) -> ()
  return
}
