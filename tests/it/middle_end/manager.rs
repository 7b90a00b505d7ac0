//! What a pass sees and may do, and what is said when it goes wrong.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use xrcf_core::analysis::CallGraph;
use xrcf_core::pass::{Analysis, IrPrinter, PassManager, Timing, When};
use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_driver::Driver;
use xrcf_func::FuncOp;

use super::{ops, parse};

const TWO: &str = "func.func @f(%x: i32) -> i32 { %y = arith.addi %x, %x : i32  return %y : i32 }
    func.func @g(%x: i32) -> i32 { %y = call @f(%x) : (i32) -> i32  return %y : i32 }";

type Action = dyn Fn(&mut Ir, Op, &mut PassState) + Send + Sync;

/// Does anything to each function.
#[pass(name = "act", on(FuncOp))]
struct Act {
    #[option(skip)]
    action: Option<Box<Action>>,
}

impl Pass for Act {
    fn run(&self, ir: &mut Ir, function: Op, state: &mut PassState) -> PassResult {
        self.action.iter().for_each(|action| action(ir, function, state));
        Ok(())
    }
}

fn act(action: impl Fn(&mut Ir, Op, &mut PassState) + Send + Sync + 'static) -> Act {
    Act { action: Some(Box::new(action)) }
}

fn panic_of(job: impl FnOnce()) -> String {
    *panic::catch_unwind(AssertUnwindSafe(job)).unwrap_err().downcast().unwrap()
}

#[test]
fn a_pass_sees_the_same_with_and_without_instruments() {
    for is_watched in [false, true] {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&seen);
        let pipeline = Pipeline::new().with(act(move |ir, function, _| {
            log.lock().unwrap().extend(function.prev(ir).map(|it| it.attr(ir, "done")));
            function.set_attr(ir, "done", Attribute::unit(ir));
        }));
        let meddler = Pipeline::new().with(act(|ir, function, _| {
            function.parent(ir).unwrap().set_attr(ir, "x.y", Attribute::unit(ir));
        }));
        let run = |pipeline, text| {
            let (mut module, mut timing) = (parse(text), Timing::start());
            let manager = PassManager::new(pipeline);
            let mut manager = if is_watched { manager.instrument(&mut timing) } else { manager };
            manager.run(&mut module.ir, module.root).unwrap();
        };
        run(&pipeline, TWO);
        assert_eq!(*seen.lock().unwrap(), [None]);
        for text in [TWO, "func.func @f() { return }"] {
            let message = panic_of(|| run(&meddler, text));
            assert!(
                message.ends_with("while running the pass `act` on 'func.func' @f"),
                "{message}"
            );
        }
    }
}

static COMPUTED: AtomicUsize = AtomicUsize::new(0);

struct Counted;

impl Analysis for Counted {
    fn compute(_: &Ir, _: Op, _: &mut PassState) -> Self {
        COMPUTED.fetch_add(1, Ordering::Relaxed);
        Counted
    }
}

#[test]
fn an_analysis_outlives_changes_to_other_functions() {
    let ask = || act(|ir, function, state| _ = state.analysis::<Counted>(ir, function));
    let change_one = act(|ir, function, _| {
        let sum = function.walk(ir).find(|op| op.is::<xrcf_arith::AddIOp>(ir));
        sum.into_iter().for_each(|sum| sum.set_attr(ir, "x.y", Attribute::unit(ir)));
    });
    let mut module = parse(TWO);
    let pipeline = Pipeline::new().with(ask()).with(ask()).with(change_one).with(ask());
    pipeline.run(&mut module.ir, module.root).unwrap();
    assert_eq!(COMPUTED.load(Ordering::Relaxed), 3);
}

#[test]
fn a_function_pass_reads_the_call_graph_of_its_module() {
    let mut module = parse(TWO);
    let pipeline = Pipeline::new().with(act(|ir, function, state| {
        let graph = state.analysis::<CallGraph>(ir, function.parent(ir).unwrap());
        let callers = graph.node(function).unwrap().callers.len();
        function.set_attr(ir, "callers", Attribute::int(ir, Type::I64, callers as i64));
        state.count("calls", callers);
    }));
    let mut manager = PassManager::new(&pipeline);
    manager.run(&mut module.ir, module.root).unwrap();
    let callers = |op: Op| op.attr(&module.ir, "callers").unwrap().as_i64(&module.ir).unwrap();
    assert_eq!(ops(&module, "func.func").into_iter().map(callers).collect::<Vec<_>>(), [1, 0]);
    assert_eq!(manager.statistics()[&("act", "calls")], 1);
}

/// The errors of `pass` on `TWO`, and what is printed after its failure.
fn failure_of(pass: Act) -> (String, String) {
    let (mut module, pipeline, mut dump) = (parse(TWO), Pipeline::new().with(pass), Vec::new());
    let mut printer = IrPrinter::new(&mut dump, PrinterConfig::new(), When::Never, When::Failed);
    let outcome =
        PassManager::new(&pipeline).instrument(&mut printer).run(&mut module.ir, module.root);
    (outcome.unwrap_err().to_string(), String::from_utf8(dump).unwrap())
}

fn widen_sums(ir: &mut Ir, function: Op, _: &mut PassState) {
    let sums: Vec<Op> = function.walk(ir).filter(|op| op.is::<xrcf_arith::AddIOp>(ir)).collect();
    sums.into_iter().for_each(|sum| sum.result(ir, 0).set_type(ir, Type::I64));
}

#[test]
fn a_broken_op_is_shown_as_it_is_now() {
    let (errors, dump) = failure_of(act(widen_sums));
    assert!(errors.contains("the op is now: %0 = \"arith.addi\"(%arg0, %arg0)"), "{errors}");
    assert!(dump.starts_with("// -----// IR Dump After Act Failed (act)"), "{dump}");
    assert!(dump.contains("(i32, i32) -> i64"), "{dump}");
}

#[test]
fn a_function_that_no_longer_suits_its_calls_is_found() {
    let (errors, dump) = failure_of(act(|ir, function, _| {
        let name = ir.name(format!("{}2", function.symbol_name(ir).unwrap().as_str(ir)));
        function.set_symbol_name(ir, name);
    }));
    assert!(
        errors.contains("'func.call' op") && errors.contains("before the pass `act`"),
        "{errors}"
    );
    assert!(dump.contains("Failed (act)") && dump.contains("\"builtin.module\""), "{dump}");
}

/// Breaks each sum, or panics.
#[pass(name = "damage", on(FuncOp))]
struct Damage {
    /// Whether to panic.
    panics: bool,
}

impl Pass for Damage {
    fn run(&self, ir: &mut Ir, function: Op, state: &mut PassState) -> PassResult {
        assert!(!self.panics, "it was asked to");
        widen_sums(ir, function, state);
        Ok(())
    }
}

/// Runs a tool whose compiler breaks the IR, in a folder that has `TWO` as `in.mlir`.
fn tool(folder: &str, words: &str) -> bool {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("in.mlir"), TWO).unwrap();
    let driver = Driver::new("tool", crate::registry()).compiler(
        |_| Pipeline::new().with(Damage::default()),
        |_, _, _| Result::<&str>::Ok("compiled"),
    );
    let words = words.split(' ').map(|word| word.replace('$', folder.to_str().unwrap()));
    driver.run(words) == ExitCode::SUCCESS
}

#[test]
fn compile_refuses_what_a_pass_has_broken() {
    assert!(!tool("refusal", "compile $/in.mlir -o $/out"));
    assert!(tool("refusal", "compile $/in.mlir -o $/out --verify-each=false"));
}

#[test]
fn a_reproducer_replays_a_panic() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("panic/crash.mlir");
    _ = fs::remove_file(&file);
    let flag = "--mlir-pass-pipeline-crash-reproducer=$/crash.mlir";
    assert!(tool("panic", &format!("opt $/in.mlir -o $/out --cse {flag}")) && !file.exists());
    let first =
        panic_of(|| _ = tool("panic", &format!("opt $/in.mlir --cse --damage=panics {flag}")));
    assert!(
        fs::read_to_string(file)
            .unwrap()
            .contains("pipeline: \"builtin.module(cse,damage{panics=true})\"")
    );
    assert_eq!(panic_of(|| _ = tool("panic", "opt $/crash.mlir --run-reproducer")), first);
}
