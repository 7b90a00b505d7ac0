//! The stock passes, which know the dialect only through its traits and interfaces.

use insta::assert_snapshot;
use xrcf_core::prelude::*;
use xrcf_core::transforms::{Canonicalizer, Cse, Inliner};

fn run<P: Pass + Default>(text: &str) -> String {
    crate::run(text, &Pipeline::new().with(P::default()))
}

#[test]
fn canonicalize_takes_the_arm_of_a_constant_condition() {
    let text = "shader.func @f(%b: !bool) -> !bool {
        %two = shader.constant <2> : !int
        %no = shader.less %two, %two : !int, !int
        shader.if %no { shader.discard }
        %0 = shader.logical_and %no { shader.discard shader.yield %b : !bool }
        %1 = shader.logical_or %0 { shader.yield %b : !bool }
        shader.yield %1 : !bool
    }";
    assert_snapshot!(run::<Canonicalizer>(text), @r"
    shader.func @f(%arg0: !bool) -> !bool {
      shader.yield %arg0 : !bool
    }
    ");
}

#[test]
fn canonicalize_keeps_effects_and_erases_what_follows_a_branch() {
    let text = "shader.func private @g() -> !int
    shader.func @f(%b: !bool, %n: !shader.ref<!int, inout>) {
        %0 = shader.load %n : !shader.ref<!int, inout>
        %1 = shader.call @g() : () -> !int
        %2 = shader.logical_and %b {
            %3 = shader.increment post %n : !shader.ref<!int, inout>
            shader.yield %b : !bool
        }
        shader.if %b {
            shader.discard
            %3 = shader.call @g() : () -> !int
        }
    }";
    assert_snapshot!(run::<Canonicalizer>(text), @r"
    shader.func private @g() -> !int
    shader.func @f(%arg0: !bool, %arg1: !shader.ref<!int, inout>) {
      %0 = shader.call @g() : () -> !int
      %1 = shader.logical_and %arg0 {
        %2 = shader.increment post %arg1 : !shader.ref<!int, inout>
        shader.yield %arg0 : !bool
      }
      shader.if %arg0 {
        shader.discard
      }
    }
    ");
}

#[test]
fn canonicalize_forwards_a_constant_variable_into_an_index() {
    let text = r#"shader.func @f(%v: !ivec2) -> !int {
        %k = shader.variable "k" : !shader.ref<!int, constant>
        %one = shader.constant <1> : !int
        shader.initialize %k, %one : !shader.ref<!int, constant>, !int
        %0 = shader.load %k : !shader.ref<!int, constant>
        %1 = shader.index %v[%0] : !ivec2, !int
        shader.yield %1 : !int
    }"#;
    assert_snapshot!(run::<Canonicalizer>(text), @r"
    shader.func @f(%arg0: !ivec2) -> !int {
      %0 = shader.element %arg0[1] : !ivec2
      shader.yield %0 : !int
    }
    ");
}

#[test]
fn cse_merges_loads_only_if_no_part_was_written_between_them() {
    let text = r#"shader.func @f(%i: !int) -> !shader.array<3 x !ivec2> {
        %v = shader.variable "v" : !shader.ref<!ivec2>
        %other = shader.variable "v" : !shader.ref<!ivec2>
        %0 = shader.load %v : !shader.ref<!ivec2>
        %1 = shader.load %v : !shader.ref<!ivec2>
        %x = shader.swizzle %v["x"] : !shader.ref<!ivec2>
        %2 = shader.assign %x, %i : !var, !int
        %3 = shader.load %v : !shader.ref<!ivec2>
        %4 = shader.assign %other, %3 : !shader.ref<!ivec2>, !ivec2
        %5 = shader.construct(%0, %1, %3) : (!ivec2, !ivec2, !ivec2) -> !shader.array<3 x !ivec2>
        shader.yield %5 : !shader.array<3 x !ivec2>
    }"#;
    assert_snapshot!(run::<Cse>(text), @r#"
    shader.func @f(%arg0: !int) -> !shader.array<3 x !ivec2> {
      %v = shader.variable "v" : !shader.ref<!ivec2>
      %v_0 = shader.variable "v" : !shader.ref<!ivec2>
      %0 = shader.load %v : !shader.ref<!ivec2>
      %1 = shader.swizzle %v["x"] : !shader.ref<!ivec2>
      %2 = shader.assign %1, %arg0 : !shader.ref<!int>, !int
      %3 = shader.load %v : !shader.ref<!ivec2>
      %4 = shader.assign %v_0, %3 : !shader.ref<!ivec2>, !ivec2
      %5 = shader.construct(%0, %0, %3) : (!ivec2, !ivec2, !ivec2) -> !shader.array<3 x !ivec2>
      shader.yield %5 : !shader.array<3 x !ivec2>
    }
    "#);
}

#[test]
fn cse_keeps_a_load_that_a_later_iteration_changes() {
    let text = "shader.func @f(%n: !shader.ref<!int, inout>) {
        %0 = shader.load %n : !shader.ref<!int, inout>
        shader.loop while condition {
            %1 = shader.load %n : !shader.ref<!int, inout>
            %2 = shader.equal %0, %1 : !int, !int
            shader.yield %2 : !bool
        } body {
            %1 = shader.increment pre %n : !shader.ref<!int, inout>
        }
    }";
    assert_snapshot!(run::<Cse>(text), @r"
    shader.func @f(%arg0: !shader.ref<!int, inout>) {
      %0 = shader.load %arg0 : !shader.ref<!int, inout>
      shader.loop while condition {
        %1 = shader.load %arg0 : !shader.ref<!int, inout>
        %2 = shader.equal %0, %1 : !int, !int
        shader.yield %2 : !bool
      } body {
        %1 = shader.increment pre %arg0 : !shader.ref<!int, inout>
      }
    }
    ");
}

#[test]
fn inline_takes_a_discard_but_not_an_early_return() {
    let text = "shader.func private @last(%b: !bool) -> !bool {
        shader.if %b { shader.discard }
        %0 = shader.logical_not %b : !bool
        shader.return(%0 : !bool)
        %1 = shader.undefined : !bool
        shader.yield %1 : !bool
    }
    shader.func private @early(%b: !bool) {
        shader.if %b { shader.return }
        shader.discard
    }
    shader.func @main(%b: !bool) {
        %0 = shader.call @last(%b) : (!bool) -> !bool
        shader.call @early(%0) : (!bool) -> ()
    }";
    assert_snapshot!(run::<Inliner>(text), @r"
    shader.func private @early(%arg0: !bool) {
      shader.if %arg0 {
        shader.return
      }
      shader.discard
    }
    shader.func @main(%arg0: !bool) {
      shader.if %arg0 {
        shader.discard
      }
      %0 = shader.logical_not %arg0 : !bool
      shader.call @early(%0) : (!bool) -> ()
    }
    ");
}

#[test]
fn a_name_that_starts_with_an_escape_is_not_taken_for_a_number() {
    let text = r#"shader.func @f() -> !int {
        %v = shader.variable "\22x" : !shader.ref<!int>
        %0 = shader.load %v : !shader.ref<!int>
        shader.yield %0 : !int
    }"#;
    assert!(run::<Canonicalizer>(text).contains("%_22x = "));
}
