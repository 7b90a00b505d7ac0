use super::{simplifies, transformed};

#[test]
fn a_conditional_that_only_chooses_is_a_selection() {
    simplifies(
        "%r = scf.if %p -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }  return %r : i32",
        "%r = arith.select %p, %x, %y : i32  return %r : i32",
    );
}

#[test]
fn neighbours_with_one_condition_are_joined() {
    simplifies(
        "%a = scf.if %p -> i32 { %g = GET  scf.yield %g : i32 } else { scf.yield %x : i32 }
         scf.if %p { func.call @put(%a) : (i32) -> () }
         return %a : i32",
        "%a = scf.if %p -> i32 {
           %g = GET  func.call @put(%g) : (i32) -> ()  scf.yield %g : i32
         } else { scf.yield %x : i32 }
         return %a : i32",
    );
}

#[test]
fn nested_conditionals_become_one() {
    simplifies(
        "scf.if %p { scf.if %q { %g = GET } }  return %x : i32",
        "%no = arith.constant false  %both = arith.select %p, %q, %no : i1
         scf.if %both { %g = GET }  return %x : i32",
    );
}

#[test]
fn an_inner_condition_that_may_be_poison_stays_guarded() {
    let text = transformed(
        "canonicalize",
        "%shifted = arith.shli %x, %y : i32
         %inner = arith.cmpi eq, %shifted, %x : i32
         scf.if %p { scf.if %inner { %g = GET } }
         return %x : i32",
    );
    assert!(text.contains("arith.select") && !text.contains("arith.andi"), "{text}");
}

#[test]
fn the_cases_of_an_index_switch_keep_all_their_bits() {
    let text = transformed(
        "convert-scf-to-cf",
        "%i = arith.index_cast %x : i32 to index
         scf.index_switch %i case 4294967296 { %g = GET  scf.yield } default { }
         return %x : i32",
    );
    assert!(text.contains(": i64, [") && text.contains("4294967296:"), "{text}");
}

#[test]
fn dominance_is_checked_at_any_depth() {
    let cx = xrcf_core::Context::new(crate::registry());
    let nested = |body: &str| format!("{}{body}{}", "scf.if %p {\n".repeat(8), "}\n".repeat(8));
    let (definition, user) =
        ("%x = arith.constant 1 : i8\n", nested("%y = arith.addi %x, %x : i8\n"));
    let verdict = |body: String| {
        let text = format!("func.func @f(%p: i1) {{\n{}return }}", nested(&body));
        xrcf_core::parse_source(text.as_str(), &cx).map(drop).map_err(|errors| errors.to_string())
    };
    assert_eq!(verdict(format!("{definition}{user}")), Ok(()));
    assert!(verdict(format!("{user}{definition}")).unwrap_err().contains("does not dominate"));
}
