//! `-O2`, `--fast-math` and the passes behind them.

mod aliases;
mod buffers;
mod corners;
mod random;
mod scalars;
mod slices;

use crate::xrcf;

const ALL: [&str; 5] = ["f32", "f32", "f64", "i32", "i8"];

/// `XRCF_PROGRAMS` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("XRCF_PROGRAMS").map_or(4, |count| count.parse().unwrap())
}

fn output(flags: &str, program: &str) -> String {
    xrcf(&format!("run {flags} -"), program).succeeds()
}

fn o2_gives_the_bits_of_o0(engine: &str) {
    for seed in seeds() {
        let program = random::program(seed, &ALL);
        let cpu = ["generic", "x86-64", "x86-64-v4"][seed as usize % 3];
        let expected = output(engine, &program);
        assert_eq!(expected.lines().count(), random::CASES);
        let found = output(&format!("{engine} -O2 --target-cpu={cpu}"), &program);
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn o2_gives_the_bits_of_o0_on_random_ops() {
    o2_gives_the_bits_of_o0("");
}

#[test]
#[ignore = "needs LLVM"]
fn o2_gives_the_bits_of_o0_on_random_ops_with_llvm() {
    o2_gives_the_bits_of_o0("--engine=llvm");
}

#[test]
fn tiling_keeps_the_results_of_random_ops() {
    for seed in seeds() {
        // Tiling may reorder a sum, which integers do not show.
        let program = random::program(1000 + seed, &["i32"]);
        let flags = ["peel", "fuse-producers", "fuse-consumers"].into_iter().enumerate();
        let flags = flags.map(|(bit, flag)| format!(" {flag}={}", (seed + 2) >> bit & 1 == 1));
        let sizes = ["4,2", "5", "2,0,3", "0,7", "3,3,3,2"][seed as usize % 5];
        let options = format!("--linalg-tile=tile-sizes={sizes}{}", flags.collect::<String>());
        let tiled = crate::feed(crate::command("opt").arg(options), &program).succeeds();
        assert_ne!(tiled, xrcf("opt", &program).succeeds());
        assert_eq!(output("", &tiled), output("", &program), "seed {seed}");
    }
}

#[test]
fn approximations_keep_their_stated_errors() {
    let functions =
        [("exp", -87.0, 88.7, 2e-7), ("erf", -5.0, 5.0, 5e-7), ("tanh", -10.0, 10.0, 5e-7)];
    for (name, from, to, bound) in functions {
        let program = format!(
            "func.func @main() {{
               %first = arith.constant 0 : i32
               %count = arith.constant 1000003 : i32
               %one = arith.constant 1 : i32
               %from = arith.constant {from:.1} : f32
               %step = arith.constant {:.12} : f32
               %none = arith.constant 0.0 : f64
               %worst = scf.for %i = %first to %count step %one iter_args(%sofar = %none) -> f64 : i32 {{
                 %n = arith.sitofp %i : i32 to f32
                 %x = math.fma %n, %step, %from : f32
                 %near = math.{name} %x : f32
                 %wide_x = arith.extf %x : f32 to f64
                 %wide = arith.extf %near : f32 to f64
                 %exact = math.{name} %wide_x : f64
                 %off = arith.subf %wide, %exact : f64
                 %relative = arith.divf %off, %exact : f64
                 %error = math.absf %relative : f64
                 %next = arith.maxnumf %sofar, %error : f64
                 scf.yield %next : f64
               }}
               vector.print %worst : f64
               return
             }}",
            (to - from) / 1000003.0
        );
        assert!(
            !xrcf("compile --fast-math -", &program).succeeds().contains(&format!("{name}.f32"))
        );
        let worst: f64 = output("--fast-math", &program).trim().parse().unwrap();
        assert!(worst > 0.0 && worst < bound, "{name} is off by {worst}");
    }
}

#[test]
fn approximations_have_the_limits_of_their_functions() {
    let program = "func.func @show(%x: vector<5xf32>) attributes {no_inline} {
          %exp = math.exp %x : vector<5xf32>
          %erf = math.erf %x : vector<5xf32>
          %tanh = math.tanh %x : vector<5xf32>
          vector.print %exp : vector<5xf32>
          vector.print %erf : vector<5xf32>
          vector.print %tanh : vector<5xf32>
          return
        }
        func.func @main() {
          %x = arith.constant dense<[0xFF800000, -100.0, -0.0, 89.0, 0x7FC00000]> : vector<5xf32>
          func.call @show(%x) : (vector<5xf32>) -> ()
          return
        }";
    assert_eq!(output("--fast-math", program), output("", program));
}

#[test]
fn the_vector_ops_compute_what_they_say() {
    let program = include_str!("vectors.mlir");
    for flags in ["", "-O1", "--engine=interpreter"] {
        assert_eq!(output(flags, program), include_str!("vectors.txt"), "{flags}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn the_vector_ops_compute_what_they_say_with_llvm() {
    assert_eq!(output("--engine=llvm", include_str!("vectors.mlir")), include_str!("vectors.txt"));
}

#[test]
fn a_fill_with_another_payload_keeps_its_destination() {
    let program = r#"func.func @f(%t: tensor<8xi32>, %x: i32) -> i32 attributes {no_inline} {
          %sums = "linalg.fill"(%x, %t) <{operandSegmentSizes = array<i32: 1, 1>}> ({
          ^body(%new: i32, %old: i32):
            %sum = arith.addi %new, %old : i32
            linalg.yield %sum : i32
          }) : (i32, tensor<8xi32>) -> tensor<8xi32>
          %all = linalg.map ins(%t : tensor<8xi32>) outs(%sums : tensor<8xi32>) (%new: i32, %old: i32) {
            %sum = arith.addi %new, %old : i32
            linalg.yield %sum : i32
          }
          %zero = arith.constant 0 : index
          %first = tensor.extract %all[%zero] : tensor<8xi32>
          return %first : i32
        }
        func.func @main() {
          %tens = arith.constant dense<10> : tensor<8xi32>
          %five = arith.constant 5 : i32
          %result = func.call @f(%tens, %five) : (tensor<8xi32>, i32) -> i32
          vector.print %result : i32
          return
        }"#;
    assert_eq!(output("-O2", program), "25\n");
}
