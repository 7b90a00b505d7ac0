use super::{simplifies, stays, transformed};

fn counting(from: i32, to: i32, step: i32) -> String {
    format!(
        "%from = arith.constant {from} : i8  %to = arith.constant {to} : i8
         %step = arith.constant {step} : i8
         %r = scf.for %i = %from to %to step %step iter_args(%last = %x) -> (i32) : i8 {{
           %g = GET  scf.yield %g : i32
         }}
         return %r : i32"
    )
}

#[test]
fn a_loop_of_no_round_or_one_is_no_loop() {
    simplifies(&counting(5, -5, 1), "return %x : i32");
    simplifies(&counting(-100, 20, 120), "%g = GET  return %g : i32");
}

#[test]
fn a_span_beyond_the_signed_range_is_not_empty() {
    stays(&counting(-100, 120, 1));
}

#[test]
fn only_a_counter_that_could_wrap_is_guarded() {
    let is_guarded =
        |text: String| transformed("convert-scf-to-cf", &text).contains("arith.select");
    assert!(is_guarded(counting(0, 127, 100)));
    assert!(!is_guarded(counting(0, 127, 1)));
    assert!(!is_guarded(counting(0, 28, 100)));
}

#[test]
fn a_value_that_a_loop_only_passes_on_is_not_carried() {
    simplifies(
        "%r = scf.for %i = %x to %y step %y iter_args(%same = %x) -> (i32) : i32 {
           func.call @put(%same) : (i32) -> ()
           scf.yield %same : i32
         }
         return %r : i32",
        "scf.for %i = %x to %y step %y : i32 { func.call @put(%x) : (i32) -> () }  return %x : i32",
    );
}

#[test]
fn a_while_passes_a_repeated_value_once() {
    simplifies(
        "%r:2 = scf.while : () -> (i32, i32) {
           %g = GET  scf.condition(%p) %g, %g : i32, i32
         } do { ^body(%a: i32, %b: i32): func.call @put(%b) : (i32) -> ()  scf.yield }
         return %r#1 : i32",
        "%r = scf.while : () -> i32 {
           %g = GET  scf.condition(%p) %g : i32
         } do { ^body(%a: i32): func.call @put(%a) : (i32) -> ()  scf.yield }
         return %r : i32",
    );
}

#[test]
fn a_long_chain_of_carried_values_dies_at_once() {
    const COUNT: usize = 300;
    let list = |item: &dyn Fn(usize) -> String| (0..COUNT).map(item).collect::<Vec<_>>().join(", ");
    let (types, inits) = (list(&|_| "i32".into()), list(&|at| format!("%a{at} = %x")));
    // Each value is needed only for the next one.
    let body = |carried: &str| {
        let step = |at: usize| format!("%v{at} = arith.muli %{carried}{}, %y : i32\n", at - 1);
        let (steps, yielded) = ((1..COUNT).map(step), list(&|at| format!("%v{at}")));
        format!("%v0 = GET  {} scf.yield {yielded} : {types}", steps.collect::<String>())
    };
    simplifies(
        &format!(
            "%r:{COUNT} = scf.for %i = %x to %y step %y iter_args({inits}) -> ({types}) : i32 {{ {} }}
             return %x : i32",
            body("a")
        ),
        "scf.for %i = %x to %y step %y : i32 { %v = GET }  return %x : i32",
    );
    simplifies(
        &format!(
            "%r:{COUNT} = scf.while ({inits}) : ({types}) -> ({types}) {{
               scf.condition(%p) {} : {types}
             }} do {{ ^body({}): {} }}
             return %x : i32",
            list(&|at| format!("%a{at}")),
            list(&|at| format!("%b{at}: i32")),
            body("b")
        ),
        "scf.while : () -> () { scf.condition(%p) } do { %v = GET  scf.yield }  return %x : i32",
    );
}
