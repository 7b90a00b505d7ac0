// Whole files, some of them wrong on purpose.
// -----
// Aliases are expanded, and made afresh.
!row = vector<2xf32>
!rows = tuple<!row, !row>
#shift = affine_map<(i) -> (i + 1)>
#both = [#shift, affine_set<(i) : (i >= 0)>, !rows]
!view = memref<4xf32, affine_map<(i) -> (i * 2)>>
func.func private @f(!view {x.map = affine_map<(i) -> (i * 3)>}) -> (!rows {x.both = #both})
"x.op"() <{map = affine_map<() -> (1)>}> {map = #shift, other = affine_map<() -> (2)>} : () -> ()
// -----
// Groups of results.
%a, %b:2, %c = "x.four"() : () -> (i1, i8, i16, i32)
"x.use"(%b#1, %a#0, %c, %b) : (i16, i1, i32, i8) -> ()
"x.unnamed"() : () -> (i1, i1)
// -----
// Names that come from hints never clash.
func.func @f(%a.long-name$1: i32) {
  %0 = arith.constant 1 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant -1 : index
  %3 = arith.constant 1.0 : f32
  %4 = arith.constant true
  %a.long-name$2, %a.long-n = arith.addui_extended %0, %a.long-name$1 : i32, i1
  scf.if %a.long-n {
    %5 = arith.constant 1 : i32
  } else {
    %5 = arith.constant 1 : i32
    %6 = arith.constant 2.0 : f32
  }
  return
}
// -----
// Regions and blocks of unknown ops; in one block, a use may come first.
"x.regions"() ({}, {
^empty:
}, {
  "x.use"(%later) : (i1) -> ()
  %later = "x.def"() : () -> i1
}, {
^entry(%x: i8):
  "x.br"(%x)[^last, ^last] : (i8) -> ()
^unreached:
  "x.br"()[^unreached] : () -> ()
^last:
  "x.end"() <"any properties"> : () -> ()
}) : () -> ()
// -----
// The prefix of the default dialect is left out, directly inside its op.
builtin.module @outer attributes {x.flag, sym_visibility = "private"} {
  %0 = builtin.unrealized_conversion_cast to i1
  func.func @f(%c: i1) {
    func.call @f(%c) : (i1) -> ()
    %1:2 = builtin.unrealized_conversion_cast %c, %c : i1, i1 to i8, i8 {note}
    scf.if %c {
      func.call @f(%c) : (i1) -> ()
      builtin.module {}
    }
    call @f(%c) : (i1) -> ()
    func.return
  }
}
// -----
// Inherent attributes may stand in either dictionary of the generic form.
"func.func"() ({
^bb0(%x: i32):
  %y = "arith.addi"(%x, %x) {overflowFlags = #arith.overflow<nuw, nsw>, other} : (i32, i32) -> i32
  "func.return"() {} : () -> ()
}) {function_type = (i32) -> (), sym_name = "a b"} : () -> ()
// -----
// Locations, with aliases before and after their uses.
#early = loc("early.c":1:2)
func.func @f(%x: i32 loc(#late), %y: i32 {x.a} loc("y"(#early))) {
  cf.br ^next(%x : i32) loc(callsite(#early at "main"))
^next(%z: i32 loc(unknown)):
  "x.op"() {at = #early} : () -> () loc(fused<affine_map<() -> ()>>[#early, "b":3:4 to 5:6])
  return loc(#late)
} loc(#early)
#late = loc("late.c":3:4)
// -----
// Only the resources in use are printed.
"x.op"() {a = dense_resource<two> : tensor<2xi8>, b = dense_resource<"o ne"> : tensor<1xi8>, c = dense_resource<none> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: {builtin: {"o ne": "0x0100000001", unused: "0x0400000000", two: "0x08000000abCD"}},
  external_resources: {tool: {flag: true, text: "a\"b", blob: "0x0100000007"}}
#-}
// -----
// Distinct attributes are numbered afresh.
"x.op"() {a = distinct[5]<>, b = distinct[3]<"held">} : () -> ()
"x.op"() {a = distinct[5]<>, b = distinct[3]<"held">} : () -> ()
"x.op"() {a = distinct[4]<>, b = distinct[2]<"held">} : () -> ()
// -----
// Long constants are printed in hexadecimal.
"x.op"() {
  bits = dense<"0x0102030405060708090A0B0C0D"> : tensor<101xi1>,
  few = dense<[1, 2, 3]> : tensor<3xi8>,
  sparse = sparse<[[0], [1], [2]], [1, 2, 3]> : tensor<9xi8>,
  texts = dense<["a", "b", "c"]> : tensor<3x!x.s>
} : () -> ()
// -----
// Lines that differ only in names, and lines that only seem to.
func.func @f(%a: i32, %b: i32, %c: i1) -> i32 {
  %0 = arith.subi %a, %a : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.subi %b, %a : i32
  %3 = arith.subi %b, %b : i32
  %4 = arith.subi %b, %a : i32 loc("four")
  %5 = arith.subi %a, %b : i32 loc("five")
  "x.say"(%a) {text = "%one ^two"} : (i32) -> ()
  "x.say"(%b) {text = "%three ^four"} : (i32) -> ()
  "x.say"(%b) {text = "%five ^six"} : (i32) -> ()
  %6 = arith.select %c, %a, %b : i32
  %7 = arith.select %c, %b, %a : i32
  %8:2 = "x.pair"() : () -> (i32, i32)
  %9 = arith.addi %8#0, %8#1 : i32
  %10 = arith.addi %8#1, %8#0 : i32
  %11 = arith.constant 1
  %12 = arith.constant 1
    : i8
  cf.cond_br %c, ^x, ^y
^x:
  cf.cond_br %c, ^y, ^y
^y:
  cf.cond_br %c, ^z, ^x
^z:
  return %10 : i32
}
// -----
func.func @f(%a: i32, %b: i64) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %b : i32
  %2 = arith.addi %a, %a : i32
  return
}
// -----
func.func @f() {
  call @f() : () -> ()
  call @f() : () -> ()
  scf.execute_region {
    call @f() : () -> ()
    call @f() : () -> ()
  }
}
// -----
func.func @f(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  %x = arith.constant 1 : i32
  cf.br ^b
^b:
  scf.if %c {
    %y = arith.addi %x, %x : i32
  }
  return
}
// -----
%x = arith.constant 1 : i32
func.func @f() -> i32 {
  return %x : i32
}
// -----
func.func private @f()
func.func private @f()
// -----
"x.op"() ({
^entry:
  "x.br"()[^entry] : () -> ()
}) : () -> ()
// -----
module attributes {undotted} {}
// -----
"x.op"() : () -> () loc(#missing)
