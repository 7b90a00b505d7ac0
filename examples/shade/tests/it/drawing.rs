//! The shaders in `tests/shaders`. Mesa 22.3 (llvmpipe) drew the `.pixels` beside them, at 4x4.

use xrcf_core::parse_source;
use xrcf_core::print::PrinterConfig;

use crate::{HEADER, assert_close, parse};

macro_rules! shaders {
    ($($name:literal),*) => {
        [$((
            $name,
            include_str!(concat!("../shaders/", $name, ".frag")),
            include_str!(concat!("../shaders/", $name, ".pixels")),
        )),*]
    };
}
const SHADERS: [(&str, &str, &str); 4] = shaders!("divergence", "names", "places", "slopes");

#[test]
fn the_dialect_round_trips() {
    for (name, text, _) in SHADERS {
        let shader = parse(text);
        let generic = PrinterConfig::new().generic(true);
        let printed = shader.module().to_text(&shader.ir, PrinterConfig::new());
        let again = parse_source(&printed, shader.ir.cx()).unwrap();
        assert_eq!(
            again.root.to_text(&again.ir, generic),
            shader.module().to_text(&shader.ir, generic),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs clang"]
fn pixels_are_those_of_mesa_with_and_without_the_stock_passes() {
    for (name, text, expected) in SHADERS {
        let mut optimized = parse(text);
        optimized.optimize().unwrap();
        for shader in [parse(text), optimized] {
            let drawn = shader.compile().unwrap().draw(4, 4).unwrap().to_string();
            assert_eq!(
                drawn.split_whitespace().count(),
                expected.split_whitespace().count(),
                "{name}"
            );
            for (found, expected) in drawn.split_whitespace().zip(expected.split_whitespace()) {
                if found != expected {
                    assert_close(found.parse().unwrap(), expected.parse().unwrap(), name);
                }
            }
        }
    }
}

#[test]
#[ignore = "needs clang"]
fn undefined_operations_give_the_documented_values() {
    let body = "uniform int zero;
        void main() {
            int a[3] = int[](1, 2, 3);
            a[zero - 9] += 4;
            int least = 1 << (zero + 63);
            color = vec4(7 / zero + 7 % zero, least / (zero - 1), a[zero + 1000], int(0.0 / float(zero)));
        }";
    let picture = parse(&format!("{HEADER}{body}")).compile().unwrap().draw(3, 1).unwrap();
    assert_eq!(picture.pixels(), [Some([7.0, i32::MIN as f32, 7.0, 0.0]); 3]);
}

#[test]
#[ignore = "needs clang"]
fn a_discarded_pixel_runs_on_after_a_loop_that_it_has_not_finished() {
    let body = "void main() {
            float x = gl_FragCoord.x;
            if (x > 1.0) discard;
            for (float i = 0.0; i < x; i++) {}
            float twice = 2.0 * x;
            color = vec4(dFdx(twice));
        }";
    let picture = parse(&format!("{HEADER}{body}")).compile().unwrap().draw(2, 1).unwrap();
    assert_eq!(picture.pixels(), [Some([2.0; 4]), None]);
}

#[test]
#[ignore = "needs clang"]
fn large_arrays_do_not_overflow_the_stack() {
    let large = "float a[65536]; a[int(gl_FragCoord.x)] = 1.0; color.r += a[0];";
    let calls = "f();".repeat(9);
    let mut shader = parse(&format!("{HEADER}void f() {{ {large} }} void main() {{ {calls} }}"));
    shader.optimize().unwrap();
    assert_eq!(
        shader.compile().unwrap().draw(1, 1).unwrap().pixels(),
        [Some([9.0, 0.0, 0.0, 0.0])]
    );

    let blocks = format!("{{ {large} }}").repeat(9);
    let refusal = parse(&format!("{HEADER}void main() {{ {blocks} }}")).compile().err().unwrap();
    assert!(refusal.to_string().contains("but the limit is 458752"), "{refusal}");
}
