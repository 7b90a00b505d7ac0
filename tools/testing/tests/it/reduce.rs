use std::convert::Infallible;

use xrcf_core::parse_source;
use xrcf_core::pass::Pipeline;
use xrcf_core::print::PrinterConfig;
use xrcf_core::transforms::{Canonicalizer, Cse, Sccp};
use xrcf_testing::reduce::{Reducer, shorten};

const PROGRAM: &str = r#"
func.func private @helper(%x: i32, %unused: f32) -> (i32, i32) attributes {x.note = "drop me"} {
  %c = arith.constant 12345 : i32
  %y = arith.muli %x, %c overflow<nsw> : i32
  return %y, %x : i32, i32
}
func.func @main(%flag: i1, %n: index, %f: f32, %x: i32) -> i32 {
  cf.cond_br %flag, ^left(%x : i32), ^right
^left(%seed: i32):
  %a, %b = scf.for %i = %n to %n step %n iter_args(%p = %seed, %q = %f) -> (i32, f32) {
    %r = scf.if %flag -> i32 {
      %s:2 = func.call @helper(%p, %q) : (i32, f32) -> (i32, i32)
      %t = arith.xori %s#0, %s#1 : i32
      scf.yield %t : i32
    } else {
      scf.yield %p : i32
    }
    scf.yield %r, %q : i32, f32
  }
  return %a : i32
^right:
  return %x : i32
}"#;

/// The smallest form of [`PROGRAM`] that has all `words`.
fn reduced(words: &[&str]) -> String {
    let cx = crate::context();
    let module = parse_source(PROGRAM, &cx).unwrap();
    let mut reducer = Reducer::new(&module.ir, module.root, PrinterConfig::new());
    let Ok(()) = reducer.run(|text| {
        parse_source(text, &cx).expect("every candidate is valid");
        Ok::<_, Infallible>(words.iter().all(|word| text.contains(word)))
    });
    reducer.text().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn regions_are_hoisted_and_blocks_merged() {
    let expected =
        "module { func.func @main(%arg0: i32) { %0 = arith.xori %arg0, %arg0 : i32 return } }";
    assert_eq!(reduced(&["xori"]), expected);
}

#[test]
fn a_loop_loses_what_it_carries() {
    let expected = "module { func.func @main(%arg0: index) { scf.for %arg1 = %arg0 to %arg0 step %arg0 { } return } }";
    assert_eq!(reduced(&["scf.for"]), expected);
}

#[test]
fn attributes_go_and_constants_become_simple() {
    let text = reduced(&["muli", "constant"]);
    assert!(
        text.contains("constant 0 :") && !text.contains("nsw") && !text.contains("x.note"),
        "{text}"
    );
}

#[test]
fn a_pipeline_keeps_the_passes_that_matter() {
    let all =
        Pipeline::new().with(Sccp::default()).with(Cse::default()).with(Canonicalizer::default());
    let Ok(short) = shorten(all, |it| Ok::<_, Infallible>(it.pass_names().contains(&"cse")));
    assert_eq!(short.pass_names(), ["cse"]);
}

#[cfg(unix)]
#[test]
fn a_timeout_also_ends_what_the_command_has_started() {
    use std::time::Duration;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    std::fs::write(&file, "").unwrap();
    let command = "(while [ -e {} ]; do sleep 0.01; done; touch {}) & wait";
    assert!(
        xrcf_testing::reduce::run_test(command, &file, "", Duration::from_millis(200))
            .unwrap()
            .is_none()
    );
    std::fs::remove_file(&file).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    assert!(!file.exists());
}
