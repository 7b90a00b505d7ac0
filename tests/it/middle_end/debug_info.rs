//! Debug information that is built from Rust, and what passes make of it.

use xrcf_core::Parsed;
use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_llvm::metadata::DebugInfo;
use xrcf_llvm::{ExportOptions, export};

use super::{apply, ops, parse, transformed};

fn exported(module: &Parsed, line_tables: bool) -> String {
    export(&module.ir, module.root, &ExportOptions::default().line_tables(line_tables)).unwrap()
}

/// The text of the node that `line` names after `key`.
#[track_caller]
fn node<'a>(text: &'a str, line: &str, key: &str) -> &'a str {
    let rest = line.split_once(key).unwrap_or_else(|| panic!("no `{key}` in {line}\n{text}")).1;
    let start = format!("{} = ", rest.split([',', ')']).next().unwrap());
    text.lines().find_map(|line| line.strip_prefix(&start)).unwrap()
}

/// The function and the line of each frame of the first instruction that has `word`, innermost first.
#[track_caller]
fn frames(text: &str, word: &str) -> Vec<String> {
    let first = node(text, text.lines().find(|line| line.contains(word)).unwrap(), "!dbg ");
    let outer =
        |place: &&str| place.contains("inlinedAt").then(|| node(text, place, "inlinedAt: "));
    let frame = |place: &str| {
        let name = node(text, place, "scope: ").split('"').nth(1).unwrap();
        format!("{name}:{}", place.split([' ', ',']).nth(1).unwrap())
    };
    std::iter::successors(Some(first), outer).map(frame).collect()
}

#[test]
fn a_variable_stays_visible_field_by_field() {
    let mut module = parse(
        "llvm.func @f(%x: i32, %c: i1) -> i32 {
           %one = llvm.mlir.constant(1 : i32) : i32
           %p = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
           %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
           llvm.store %x, %p : i32, !llvm.ptr
           llvm.cond_br %c, ^set, ^end
         ^set:
           llvm.store %one, %q : i32, !llvm.ptr
           llvm.br ^end
         ^end:
           %r = llvm.load %q : !llvm.ptr -> i32
           llvm.return %r : i32
         }",
    );
    let (function, slot) = (ops(&module, "llvm.func")[0], ops(&module, "llvm.alloca")[0]);
    let ir = &mut module.ir;
    let debug = DebugInfo::new(ir, "f.toy", "/src", "toyc");
    let int = debug.signed("int", 32);
    let point = debug.structure("point", 64, &[("x", int, 0), ("y", int, 32)]);
    let scope = debug.function(ir, function, "f", &[int, debug.boolean("bool")], Some(int));
    let (location, address) = (slot.location(ir), slot.result(ir, 0));
    scope
        .block(location)
        .variable("p", location, point)
        .declare(&mut Builder::after(ir, slot), address);
    assert_eq!(exported(&module, false).matches("#dbg_declare").count(), 1);

    apply("sroa,mem2reg", &mut module);
    let text = exported(&module, false);
    let records: Vec<_> =
        text.lines().filter_map(|line| line.trim().strip_prefix("#dbg_value(i32 ")).collect();
    let fragment = |record: &str| {
        let expression = record.split_once("!DIExpression").map_or_else(
            || node(&text, record.splitn(3, ", ").nth(2).unwrap(), ""),
            |(_, inline)| inline,
        );
        expression.split_once("fragment, ").unwrap().1.split(')').next().unwrap().to_owned()
    };
    assert_eq!(
        records.into_iter().map(fragment).collect::<Vec<_>>(),
        ["0, 32", "32, 32", "32, 32"],
        "{text}"
    );
}

const NESTED: &str = "llvm.func @inner(%x: i32) -> i32 {
  %y = llvm.mul %x, %x : i32
  llvm.return %y : i32
}
llvm.func @middle(%x: i32) -> i32 {
  %y = llvm.call @inner(%x) : (i32) -> i32
  llvm.return %y : i32
}
llvm.func @outer(%x: i32) -> i32 {
  %y = llvm.call @middle(%x) : (i32) -> i32
  llvm.return %y : i32
}";

fn only_outer(mut module: Parsed) -> Parsed {
    apply("inline", &mut module);
    ops(&module, "llvm.func").into_iter().rev().skip(1).for_each(|op| op.erase(&mut module.ir));
    module
}

#[test]
fn line_tables_have_a_frame_for_each_inlined_function() {
    let private =
        NESTED.replacen("-> i32 {", "-> i32 attributes {sym_visibility = \"private\"} {", 2);
    for text in [NESTED, &private] {
        let text = exported(&only_outer(parse(text)), true);
        assert_eq!(frames(&text, " mul "), ["inner:2", "middle:6", "outer:10"]);
    }
}

#[test]
fn a_subprogram_that_only_the_function_names_is_kept() {
    let mut module = parse(NESTED);
    let debug = DebugInfo::new(&module.ir, "f.toy", "/src", "toyc");
    for (function, name) in ops(&module, "llvm.func").into_iter().zip(["a", "b", "c"]) {
        debug.function(&mut module.ir, function, name, &[], None);
    }
    assert_eq!(frames(&exported(&only_outer(module), false), " mul "), ["a:2", "b:6", "c:10"]);
}

#[test]
fn a_long_chain_keeps_its_innermost_and_its_outermost_frame() {
    let link = |n: usize| {
        NESTED
            .split_inclusive("}\n")
            .nth(1)
            .unwrap()
            .replace("@middle", &format!("@f{}", n + 1))
            .replace("@inner", &format!("@f{n}"))
    };
    let first = NESTED.split_inclusive("}\n").next().unwrap().replace("@inner", "@f0");
    let text = first + &(0..100).map(link).collect::<String>();
    let frames = frames(&exported(&only_outer(parse(&text)), true), " mul ");
    assert!(
        frames.len() <= 65 && frames[0] == "f0:2" && frames.last().unwrap() == "f100:402",
        "{frames:?}"
    );
}

#[test]
fn an_inlined_loop_and_its_arguments_are_inside_the_call() {
    let text = r#"
        #file = #llvm.di_file<"a.c" in "/">
        #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
        #spin = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "spin", file = #file, subprogramFlags = Definition, type = <>>
        #main = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "main", file = #file, subprogramFlags = Definition, type = <>>
        #i = #llvm.di_local_variable<scope = #spin, name = "i">
        #loop = #llvm.loop_annotation<mustProgress = true, startLoc = loc(fused<#spin>["a.c":2:1])>
        llvm.func @spin(%x: i32, %c: i1) attributes {sym_visibility = "private"} {
          llvm.br ^loop(%x : i32)
        ^loop(%i: i32 loc(fused<#spin>["a.c":3:1])):
          llvm.intr.dbg.value #i = %i : i32 loc("a.c":3:1)
          llvm.intr.dbg.value #i = %x : i32 loc(unknown)
          %next = llvm.add %i, %i : i32
          llvm.cond_br %c, ^loop(%next : i32), ^end {loop_annotation = #loop}
        ^end:
          llvm.return
        } loc(fused<#spin>["a.c":1:1])
        llvm.func @main(%x: i32, %c: i1) {
          llvm.call @spin(%x, %c) : (i32, i1) -> () loc(fused<#main>["a.c":9:1])
          llvm.return
        } loc(fused<#main>["a.c":8:1])"#;
    let module = transformed("inline", text);
    let module = parse(&module.root.to_text(&module.ir, PrinterConfig::new().debug_info(true)));
    let text = exported(&module, false);
    assert_eq!(frames(&text, " phi "), ["spin:3", "main:9"]);
    let start = text.lines().find(|line| line.contains("DILocation(line: 2,")).unwrap();
    assert!(start.contains("inlinedAt"), "{text}");
    // The record without a place would have got that of the call, where its variable does not exist.
    assert_eq!(text.matches("#dbg_value").count(), 1, "{text}");
}
