//! That rules apply where they should. That they are right is shown in `soundness`.

use insta::assert_snapshot;

use crate::support::after;

fn simplified(arguments: &str, result: &str, body: &str) -> String {
    after("canonicalize{test-convergence}", arguments, result, body)
}

#[test]
fn merged_constants_keep_the_flags_that_still_hold() {
    let twice = |ty: &str, constant: &str| {
        let add = |name, x| format!("{name} = arith.addi %c, {x} overflow<nsw, nuw> : {ty}");
        let (first, second) = (add("%s", "%x"), add("%r", "%s"));
        let body = format!("%c = arith.constant {constant} : {ty} {first} {second}");
        simplified(&format!("%x: {ty}"), ty, &body)
    };
    assert_snapshot!(twice("i8", "20"), @"%c40_i8 = constant 40 : i8; %0 = addi %arg0, %c40_i8 overflow<nsw, nuw> : i8");
    assert_snapshot!(twice("i8", "100"), @"%c-56_i8 = constant -56 : i8; %0 = addi %arg0, %c-56_i8 overflow<nuw> : i8");
    assert_snapshot!(twice("vector<[2]xi8>", "dense<20>"), @"%cst = constant dense<40> : vector<[2]xi8>; %0 = addi %arg0, %cst overflow<nsw, nuw> : vector<[2]xi8>");
    assert_snapshot!(twice("i128", "18446744073709551616"), @"%c36893488147419103232_i128 = constant 36893488147419103232 : i128; %0 = addi %arg0, %c36893488147419103232_i128 overflow<nsw, nuw> : i128");
}

#[test]
fn elements_fold_one_by_one_unless_one_is_undefined() {
    let divide = |divisors| {
        let body = format!(
            "%a = arith.constant dense<7.0> : tensor<2xf32>
             %b = arith.constant dense<{divisors}> : tensor<2xi8>
             %whole = arith.fptosi %a : tensor<2xf32> to tensor<2xi8>
             %r = arith.floordivsi %whole, %b : tensor<2xi8>"
        );
        simplified("", "tensor<2xi8>", &body)
    };
    assert_snapshot!(divide("[2, -2]"), @"%cst = constant dense<[3, -4]> : tensor<2xi8>");
    assert!(divide("[2, 0]").contains("floordivsi"));
}

#[test]
fn float_elements_are_computed_and_blended() {
    let body = "%a = arith.constant dense<[-1.5, 4.0]> : vector<2xf32>
        %zero = arith.constant dense<0.0> : vector<2xf32>
        %abs = math.absf %a : vector<2xf32>
        %negative = arith.cmpf olt, %a, %zero : vector<2xf32>
        %r = arith.select %negative, %abs, %zero : vector<2xi1>, vector<2xf32>";
    assert_snapshot!(simplified("", "vector<2xf32>", body), @"%cst = constant dense<[1.500000e+00, 0.000000e+00]> : vector<2xf32>");
}

#[test]
fn a_huge_splat_folds_as_one_element() {
    let ty = "tensor<1000000000000xi8>";
    let body = format!("%a = arith.constant dense<3> : {ty} %r = arith.muli %a, %a : {ty}");
    assert_snapshot!(simplified("", ty, &body), @"%cst = constant dense<9> : tensor<1000000000000xi8>");
}

#[test]
fn numbers_that_would_take_too_long_are_not_computed() {
    let is_folded = |op: &str, ty: &str| {
        let body = format!(
            "%ones = arith.constant -1 : {ty} %two = arith.constant 2 : {ty}
             %large = arith.shrui %ones, %two : {ty} %r = {op} %large, %large : {ty}"
        );
        !simplified("", ty, &body).contains(op.trim_start_matches("arith."))
    };
    assert!(is_folded("arith.muli", "i65536"));
    assert!(!is_folded("arith.muli", "i16777215"));
    assert!(is_folded("math.ipowi", "i128"));
    assert!(!is_folded("math.ipowi", "i65536"));
}

#[test]
fn casts_cancel_only_if_the_first_loses_nothing() {
    let round_trip = |from: &str, via: &str, [there, back]: [&str; 2]| {
        let body = format!(
            "%m = arith.{there} %x : {from} to {via} %r = arith.{back} %m : {via} to {from}"
        );
        simplified(&format!("%x: {from}"), from, &body).is_empty()
    };
    assert!(round_trip("i16", "index", ["index_cast"; 2]));
    assert!(!round_trip("index", "i16", ["index_cast"; 2]));
    assert!(round_trip("f16", "f32", ["extf", "truncf"]));
    assert!(round_trip("f8E4M3FN", "f16", ["extf", "truncf"]));
    assert!(!round_trip("f8E8M0FNU", "f16", ["extf", "truncf"]));
}

#[test]
fn a_converted_integer_is_compared_as_an_integer_where_that_is_exact() {
    let compare = |predicate, bound| {
        let body = format!(
            "%f = arith.sitofp %x : i32 to f32 %c = arith.constant {bound} : f32
             %r = arith.cmpf {predicate}, %f, %c : f32"
        );
        simplified("%x: i32", "i1", &body)
    };
    assert_snapshot!(compare("olt", "-4.5"), @"%c-4_i32 = constant -4 : i32; %0 = cmpi slt, %arg0, %c-4_i32 : i32");
    assert_snapshot!(compare("oeq", "4.5"), @"%false = constant false");
    assert_snapshot!(compare("true", "4.0"), @"%true = constant true");
    assert_snapshot!(compare("ult", "1.0e10"), @"%true = constant true");
    assert!(compare("oeq", "16777216.0").contains("cmpf"));
}

#[test]
fn no_op_fails_on_constants_without_bits() {
    let names = "addi subi muli andi ori xori shli shrui shrsi divui divsi ceildivui ceildivsi \
                 floordivsi remui remsi maxsi maxui minsi minui";
    for name in names.split_whitespace() {
        let body = format!(
            "%c = arith.constant 0 : i0 %a = arith.{name} %c, %c : i0 %b = arith.{name} %x, %a : i0
             %p = math.ipowi %c, %c : i0 %z = math.ctlz %p : i0 %m = arith.{name} %b, %z : i0
             %low, %high = arith.mulsi_extended %m, %c : i0 %f = arith.sitofp %high : i0 to f32
             %g = arith.uitofp %x : i0 to f32 %r = arith.cmpf oeq, %g, %f : f32"
        );
        let text = simplified("%x: i0", "i1", &body);
        assert_eq!(text, "%c0_i0 = constant 0 : i0; %0 = cmpi eq, %arg0, %c0_i0 : i0", "{name}");
    }
}
