use super::{in_function, parse, refusal};

/// Each line is a text, `=>`, and a part of the message that it is refused with.
#[track_caller]
fn all_refused(wrap: fn(&str) -> String, cases: &str) {
    for case in cases.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (text, wanted) = case.split_once(" => ").unwrap();
        let message = refusal(&wrap(&text.replace("; ", "\n")));
        assert!(message.contains(wanted), "{text}\nis refused with: {message}");
    }
}

#[test]
fn constants_have_to_suit_their_types() {
    all_refused(
        |rest| in_function(&format!("%0 = llvm.mlir.constant{rest}")),
        r#"(1 : i32) : f32 => cannot be a 'f32': the value is an integer
           (1.0 : f32) : f64 => a float needs its own type, or an integer of its width
           ("ab") : !llvm.array<3 x i8> => a string needs an array of as many 'i8' as it has bytes
           (dense<1> : tensor<5xi8>) : !llvm.array<2 x vector<2xi8>> => another number of elements
           (dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8> => must all be equal
           ([1 : i64]) : !llvm.struct<(i32)> => each field needs an integer or a float of its own type
           ([[1, 2]]) : !llvm.array<1 x struct<(i64)>> => a struct has another number of fields
           (@f) : !llvm.ptr => the value must be an integer, a float, a string, elements or an array"#,
    );
}

#[test]
fn casts_and_positions_are_checked() {
    all_refused(
        in_function,
        "%0 = llvm.zext %i : i32 to i32 => has to widen, but 'i32' is no wider than 'i32'
         %0 = llvm.sext %v : vector<4xi32> to i64 => cannot change the shape
         %0 = llvm.bitcast %p : !llvm.ptr to i64 => casts pointers only to pointers
         %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1> => use `addrspacecast`
         %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)> => index #1 must be a constant
         %0 = llvm.getelementptr %p[0, -1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)> => index #1 is not a field of
         %0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8 => index #1 cannot go into 'i8'
         %0 = llvm.getelementptr %p[-2147483648] : (!llvm.ptr) -> !llvm.ptr, i8 => has 0 dynamic indices, but places for 1
         %0 = llvm.mlir.zero : !llvm.array<2 x i8>; %1 = llvm.extractvalue %0[2] : !llvm.array<2 x i8> => has no type for `res`",
    );
}

#[test]
fn atomics_need_an_ordering_and_a_type_that_suit_them() {
    all_refused(
        in_function,
        "%0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32 => cannot have the ordering `release`
         llvm.store %i, %p atomic seq_cst : i32, !llvm.ptr => is atomic, so it needs an `alignment`
         llvm.store %b, %p atomic seq_cst {alignment = 1} : i1, !llvm.ptr => cannot access 'i1' atomically
         %0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32 => `fadd` needs a float
         %0 = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32 => must be at least `monotonic`
         %0 = llvm.cmpxchg %p, %i, %i seq_cst acq_rel : !llvm.ptr, i32 => stores nothing when it fails
         llvm.fence monotonic => must be `acquire`, `release`, `acq_rel` or `seq_cst`",
    );
}

#[test]
fn calls_and_branches_have_to_match_their_targets() {
    all_refused(
        in_function,
        "%0 = llvm.call @plain(%x) : (f32) -> i32 => but @plain takes
         llvm.call @plain(%i) : (i32) -> () => but @plain returns
         llvm.call @plane() : () -> () => did you mean `@plain`?
         llvm.call @variadic(%i) : (i32) -> () => add `vararg(!llvm.func<void (i32, ...)>)`
         llvm.call @variadic() vararg(!llvm.func<void (i32, ...)>) : () -> () => but its `vararg` type takes
         llvm.call %i() : i32, () -> () => needs a `callee`, or a pointer as its first operand
         llvm.invoke %p() to ^a unwind ^a : !llvm.ptr, () -> (); ^a: => does not start with 'llvm.landingpad'
         %0 = llvm.landingpad cleanup : i32 => is in a function without a `personality`
         llvm.cond_br %b weights([0, 0]), ^a, ^a; ^a: => has weights that are all zero
         llvm.switch %i : i32, ^a [] {branch_weights = array<i32: 1, 2>}; ^a: => has 2 weights for 1 successors
         llvm.blocktag <id = 1>; llvm.blocktag <id = 1> => repeats the tag 1
         %0 = llvm.blockaddress <function = @f, tag = <id = 7>> : !llvm.ptr => finds no block with the tag 7 in @f
         llvm.return %i : i32; ^a: => but @f has to return",
    );
}

#[test]
fn symbols_follow_the_rules_of_the_linker() {
    all_refused(
        str::to_owned,
        r#"llvm.func internal @f() => has no body, so it must be `external` or `extern_weak`
           llvm.func @f(index) => uses 'index', which LLVM does not have
           llvm.func @f() -> (i8, i8) => has at most one result
           llvm.func @f(i8 {llvm.noalias}) => `llvm.noalias` on argument #0 is only for pointers
           llvm.func @f() -> (!llvm.ptr {llvm.byval = i8}) => `llvm.byval` on result #0 is only for arguments
           llvm.func @f() comdat(@c::@s) => refers to @c::@s, which is no 'llvm.comdat_selector'
           llvm.mlir.global @g(1) => needs `: type`, unless its value is a string
           llvm.mlir.global common @g(1) : i64 => is `common`, so its value must be zero
           llvm.mlir.global appending @g() : i64 => is `appending`, so it must be an array
           llvm.mlir.global @g() : i8 { %0 = llvm.mlir.zero : i1; llvm.return %0 : i1 } => but its initializer returns
           llvm.mlir.global @g() : i8 { llvm.intr.trap; %0 = llvm.mlir.zero : i8; llvm.return %0 : i8 } => may have effects
           llvm.mlir.global @g() : !llvm.ptr<1> { %0 = llvm.mlir.addressof @g : !llvm.ptr<1>; llvm.return %0 : !llvm.ptr<1> } => the address of @g is
           llvm.func @r(); llvm.mlir.ifunc @i : i8, !llvm.ptr @r => needs a resolver that this module defines
           llvm.mlir.global_ctors ctors = [], priorities = [1 : i32], data = [] => needs a priority and data for each"#,
    );
}

#[test]
fn a_data_layout_is_checked_part_by_part() {
    let module =
        |layout: &str| format!("module attributes {{llvm.data_layout = \"{layout}\"}} {{}}");
    parse(&module("e-m:e-p270:32:32-p7:160:256:256:32-i128:128-a:0:32-Fi8-n8:16-ni:1-S128"));
    all_refused(
        module,
        r#"e-i64:48 => has the malformed part "i64:48"
           i32:64:32 => has the malformed part "i32:64:32"
           e-é => has the malformed part "é"
           e- => has the malformed part """#,
    );
}
