//! Programs of `func`, `arith`, `cf` and `scf` in the interpreter.

use xrcf_core::evaluate::{Array, Interpreter, Limits, Trap, TrapKind, Val};
use xrcf_core::prelude::*;
use xrcf_core::{Parsed, parse_source};

fn parse(text: &str) -> Parsed {
    let registry = Registry::new().with::<xrcf_scf::Scf>().with::<xrcf_func::Func>();
    parse_source(text, &Context::new(registry)).unwrap()
}

fn call(text: &str, arguments: &[Val]) -> Result<String, Trap> {
    let module = parse(text);
    let limits = Limits::default().with_steps(100_000).with_depth(1000).with_memory(1 << 20);
    let mut interpreter = Interpreter::new(&module.ir, module.root).with_limits(limits);
    let results = interpreter.call("f", arguments.iter().cloned())?;
    Ok(results.iter().map(Val::to_string).collect::<Vec<_>>().join(", "))
}

/// The kind of a trap, its line and its message.
fn trap(text: &str, arguments: &[Val]) -> (TrapKind, String) {
    let trap = call(text, arguments).unwrap_err();
    let (kind, error) = (trap.kind(), Diagnostic::from(trap));
    (kind, format!("{}: {}", error.position().unwrap().line, error.message()))
}

#[test]
fn a_loop_swaps_its_values_and_stops_short_of_overflow() {
    let text = "func.func @f(%from: i8, %to: i8, %step: i8) -> (i8, i8, i8) {
      %r:3 = scf.for %i = %from to %to step %step iter_args(%a = %from, %b = %to, %last = %step)
          -> (i8, i8, i8) : i8 {
        scf.yield %b, %a, %i : i8, i8, i8
      }
      return %r#0, %r#1, %r#2 : i8, i8, i8
    }";
    let run = |text: &str, bounds: [i8; 3]| call(text, &bounds.map(Val::from));
    assert_eq!(run(text, [-100, 127, 100]).unwrap(), "127, -100, 100");
    assert_eq!(run(text, [5, 5, 1]).unwrap(), "5, 5, 1");
    assert_eq!(run(&text.replace("for", "for unsigned"), [0, -1, 100]).unwrap(), "-1, 0, -56");
    assert_eq!(run(text, [0, 5, 0]).unwrap_err().kind(), TrapKind::Undefined);
}

#[test]
fn branches_switches_and_indirect_calls_run() {
    let text =
        "func.func @twice(%x: index) -> index { %y = arith.addi %x, %x : index  return %y : index }
    func.func @f(%n: index) -> index {
      %g = func.constant @twice : (index) -> index
      %one = arith.constant 1 : index
      %power = scf.while (%x = %one) : (index) -> index {
        %more = arith.cmpi slt, %x, %n : index
        scf.condition(%more) %x : index
      } do {
      ^body(%x: index):
        %y = func.call_indirect %g(%x) : (index) -> index
        scf.yield %y : index
      }
      %r = scf.index_switch %power -> index
      case 8 { scf.yield %one : index }
      default {
        %s = scf.execute_region -> index {
          %flag = arith.index_cast %power : index to i32
          cf.switch %flag : i32, [default: ^done(%power : index), 16: ^done(%n : index)]
        ^done(%v: index):
          scf.yield %v : index
        }
        scf.yield %s : index
      }
      return %r : index
    }";
    assert_eq!([7, 9, 17].map(|n| call(text, &[Val::index(n)]).unwrap()), ["1", "9", "32"]);
}

#[test]
fn poison_stays_in_its_lane_and_out_of_what_is_not_selected() {
    let text = "func.func @f(%x: vector<2xi8>, %c: i1) -> (vector<2xi8>, vector<2xi8>) {
      %sum = arith.addi %x, %x overflow<nsw> : vector<2xi8>
      %chosen = arith.select %c, %x, %sum : vector<2xi8>
      return %sum, %chosen : vector<2xi8>, vector<2xi8>
    }";
    let arguments = [Array::new([2], [3_i8, 100]).into(), true.into()];
    assert_eq!(call(text, &arguments).unwrap(), "[6, poison], [3, 100]");
}

#[test]
fn undefined_behaviour_has_its_place_and_the_calls_that_led_there() {
    let text = "func.func @g(%a: i32, %b: i32) -> i32 {
      %q = arith.divsi %a, %b : i32
      return %q : i32
    }
    func.func @f(%a: i32, %b: i32) -> i32 {
      %q = call @g(%a, %b) : (i32, i32) -> i32
      return %q : i32
    }";
    let message = |a: Val, b: Val| trap(text, &[a, b]).1;
    let prefix = "2: 'arith.divsi' op divides";
    assert_eq!(message(1.into(), 0.into()), format!("{prefix} by zero, which is undefined"));
    assert_eq!(message(1.into(), Val::Poison), format!("{prefix} by poison, which is undefined"));
    assert_eq!(
        message(Val::Poison, (-1).into()),
        format!("{prefix} poison by -1, which is undefined")
    );
    assert_eq!(call(text, &[Val::Poison, 2.into()]).unwrap(), "poison");

    let error = Diagnostic::from(call(text, &[1.into(), 0.into()]).unwrap_err());
    let [note] = error.notes() else { panic!("{error}") };
    assert_eq!((note.position().unwrap().line, note.message()), (6, "called from here, in @f"));

    let text = "func.func @f(%c: i1) {\n scf.if %c {}\n cf.assert %c, \"no\"\n ub.unreachable }";
    let traps = [Val::Poison, false.into(), true.into()].map(|flag| trap(text, &[flag]));
    assert_eq!(traps[0].1, "2: 'scf.if' op branches on poison, which is undefined");
    assert_eq!(traps[1], (TrapKind::Failed, "3: 'cf.assert' op fails: no".into()));
    assert_eq!(traps[2].1, "4: 'ub.unreachable' op is reached, which is undefined");
}

#[test]
fn steps_depth_and_memory_are_limited() {
    for (body, limit) in [
        ("cf.br ^again ^again: cf.br ^again", "100000 steps"),
        ("call @f() : () -> ()  return", "1000 nested calls"),
        (
            "%t = arith.constant dense<0> : tensor<99999999999xi8>  return",
            "1048576 bytes of memory",
        ),
    ] {
        let (kind, message) = trap(&format!("func.func @f() {{ {body} }}"), &[]);
        assert!(kind == TrapKind::Limit && message.ends_with(limit), "{message}");
    }
}

#[test]
fn the_host_supplies_functions_and_is_checked() {
    let module = parse(
        "func.func private @next() -> i64  func.func private @printF32(f32)
        func.func @f(%x: f32) -> i64 {
          call @printF32(%x) : (f32) -> ()
          %n = call @next() : () -> i64
          return %n : i64
        }",
    );
    let (mut printed, mut answers) = (Vec::new(), vec![Val::from(true), Val::from(7_i64)]);
    let mut interpreter = Interpreter::new(&module.ir, module.root)
        .with_output(&mut printed)
        .with_runner_functions()
        .with_function("next", |_, _| Ok(vec![answers.pop().unwrap()]));
    assert_eq!(interpreter.call("f", [1234567_f32.into()]).unwrap(), [Val::from(7_i64)]);
    let mut refusal = |name, argument| interpreter.call(name, [argument]).unwrap_err().to_string();
    assert!(refusal("f", 0.25_f32.into()).contains("@next, whose results are not"));
    assert!(refusal("f", Val::Poison).contains("passes poison to @printF32"));
    assert!(refusal("f", 1.into()).contains("takes '(f32)', which the arguments do not match"));
    assert!(refusal("nxt", 1.into()).contains("did you mean `@next`"));
    drop(interpreter);
    assert_eq!(printed, b"1.23457e+060.25");
}
