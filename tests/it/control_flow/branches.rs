use super::{simplifies, stays};

#[test]
fn a_branch_to_one_block_selects_its_arguments() {
    simplifies(
        "cf.cond_br %p, ^end(%x : i32), ^end(%y : i32)  ^end(%r: i32): return %r : i32",
        "%r = arith.select %p, %x, %y : i32  return %r : i32",
    );
}

#[test]
fn a_repeated_test_is_known() {
    simplifies(
        "cf.cond_br %p, ^again, ^no
         ^again: %g = GET  cf.cond_br %p, ^yes, ^no
         ^yes: return %g : i32
         ^no: return %y : i32",
        "cf.cond_br %p, ^yes, ^no  ^yes: %g = GET  return %g : i32  ^no: return %y : i32",
    );
}

#[test]
fn a_switch_compares_cases_at_the_width_of_its_flag() {
    simplifies(
        "%flag = arith.constant 255 : i8
         cf.switch %flag : i8, [default: ^no, -1: ^yes]
         ^yes: return %x : i32
         ^no: return %y : i32",
        "return %x : i32",
    );
}

#[test]
fn a_case_that_equals_the_default_is_dropped() {
    simplifies(
        "cf.switch %x : i32, [default: ^no, 1: ^no, 2: ^yes]
         ^yes: return %x : i32
         ^no: return %y : i32",
        "cf.switch %x : i32, [default: ^no, 2: ^yes]
         ^yes: return %x : i32
         ^no: return %y : i32",
    );
}

#[test]
fn a_ring_of_jumps_is_not_followed_for_ever() {
    stays("cf.cond_br %p, ^a, ^b  ^a: cf.br ^b  ^b: cf.br ^a");
}

#[test]
fn only_an_assertion_that_holds_is_dropped() {
    simplifies(
        r#"%yes = arith.constant true  cf.assert %yes, "a"  cf.assert %p, "b"  return %x : i32"#,
        r#"cf.assert %p, "b"  return %x : i32"#,
    );
}

#[test]
fn a_switch_skips_jumps_and_loses_dead_arguments() {
    simplifies(
        "cf.switch %x : i32, [default: ^a(%y : i32), 1: ^b, 2: ^end(%x, %y : i32, i32)]
         ^a(%passed: i32): cf.br ^end(%passed, %x : i32, i32)
         ^b: cf.br ^end(%x, %x : i32, i32)
         ^end(%r: i32, %dead: i32): return %r : i32",
        "cf.switch %x : i32, [default: ^end(%y : i32), 1: ^end(%x : i32), 2: ^end(%x : i32)]
         ^end(%r: i32): return %r : i32",
    );
}

#[test]
fn a_block_that_loses_its_ops_is_skipped() {
    simplifies(
        "cf.switch %x : i32, [default: ^end(%y : i32), 1: ^a, 2: ^b]
         ^a: %first = arith.muli %x, %y : i32  %unused = arith.muli %first, %y : i32  cf.br ^end(%x : i32)
         ^b: return %y : i32
         ^end(%r: i32): return %r : i32",
        "cf.switch %x : i32, [default: ^end(%y : i32), 1: ^end(%x : i32), 2: ^b]
         ^b: return %y : i32
         ^end(%r: i32): return %r : i32",
    );
}

/// `%a` and `%b` feed each other, and `%a` is returned; `%c` and `%d` do so too, and take from `%a`.
#[test]
fn a_cycle_of_arguments_goes_unless_it_leads_to_a_use() {
    simplifies(
        "cf.br ^loop(%x, %y, %x, %y : i32, i32, i32, i32)
         ^loop(%a: i32, %b: i32, %c: i32, %d: i32):
         %live = arith.muli %a, %b : i32  %dead = arith.muli %a, %c : i32
         cf.cond_br %p, ^loop(%b, %live, %d, %dead : i32, i32, i32, i32), ^end
         ^end: return %a : i32",
        "cf.br ^loop(%x, %y : i32, i32)
         ^loop(%a: i32, %b: i32):
         %live = arith.muli %a, %b : i32
         cf.cond_br %p, ^loop(%b, %live : i32, i32), ^end
         ^end: return %a : i32",
    );
}
