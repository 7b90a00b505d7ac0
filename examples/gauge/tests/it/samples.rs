//! Each sample prints the text beside it, on each target, optimised or not.

use std::fmt::Write;

use wasmi::{Caller, Engine, Linker, Module, Store};

use crate::{gauge, read};

const SAMPLES: [&str; 4] = ["samples/fall", "samples/numbers", "samples/pendulum", "samples/twice"];
const OPTIMIZE: &str = "--mem2reg --inline --cse --canonicalize";

fn run_webassembly(text: &str) -> String {
    let engine = Engine::default();
    let module = Module::new(&engine, wat::parse_str(text).unwrap()).unwrap();
    let (mut store, mut linker) = (Store::new(&engine, String::new()), Linker::new(&engine));
    let int = |mut host: Caller<'_, String>, n: i64| writeln!(host.data_mut(), "{n}").unwrap();
    let float = |mut host: Caller<'_, String>, x: f64| writeln!(host.data_mut(), "{x:.3}").unwrap();
    linker.func_wrap("env", "print.int", int).unwrap();
    linker.func_wrap("env", "print.float", float).unwrap();
    let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
    instance.get_typed_func::<(), ()>(&store, "main").unwrap().call(&mut store, ()).unwrap();
    store.into_data()
}

#[test]
fn as_webassembly() {
    for (sample, passes) in SAMPLES.into_iter().flat_map(|it| [(it, ""), (it, OPTIMIZE)]) {
        let text =
            gauge(&format!("opt {passes} --convert-gauge-to-wat {sample}.gauge"), "").unwrap();
        assert_eq!(run_webassembly(&text), read(&format!("{sample}.txt")), "{sample} {passes}");
    }
}

#[test]
fn natively() {
    for (sample, level) in SAMPLES.into_iter().flat_map(|it| [(it, "-O0"), (it, "-O1")]) {
        let printed = gauge(&format!("run {level} {sample}.gauge"), "").unwrap();
        assert_eq!(printed, read(&format!("{sample}.txt")), "{sample} {level}");
    }
}

#[test]
fn their_ir_reads_back_and_compiles_to_the_same_llvm_ir() {
    for sample in SAMPLES {
        let ir = gauge(&format!("opt --verify-roundtrip {sample}.gauge"), "").unwrap();
        let direct = gauge(&format!("compile -O1 {sample}.gauge"), "").unwrap();
        assert!(direct.contains("@printf"));
        assert_eq!(gauge("compile -O1", &ir).unwrap(), direct);
    }
}

#[test]
fn simplifying_keeps_units_and_roundings() {
    let simplified = |expression: &str, result: &str| {
        let text = format!("fn f(n: int, x: float) -> {result} {{ return {expression}; }}");
        let ir = gauge("opt --language gauge --mem2reg --canonicalize", &text).unwrap();
        let ops = ir.lines().filter_map(|line| line.split_once(" = gauge.")?.1.split(' ').next());
        ops.filter(|op| *op != "constant").collect::<Vec<_>>().join(" ")
    };
    assert_eq!(simplified("1.0 * x / 1.0", "float"), "");
    assert_eq!(simplified("x * 1[m]", "[m]"), "mul");
    assert_eq!(simplified("x * 2.0", "float"), "add");
    assert_eq!(simplified("x * 2[m]", "[m]"), "mul");
    assert_eq!(simplified("0 + n - 0 + 1 + 2", "int"), "add");
    assert_eq!(simplified("x + 0.1 + 0.2 + 0.0", "float"), "add add add");
    assert_eq!(simplified("float(6 / 2) * 2[m]", "[m]"), "");
    assert_eq!(simplified("1 / 0", "int"), "div");
}
