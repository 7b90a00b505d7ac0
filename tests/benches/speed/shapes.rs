//! Inputs that are hard for a compiler to take in linear time, each of any size.

/// A title, the smaller size that is timed, and what makes the text.
type Shape = (&'static str, usize, fn(usize) -> String);

pub const SHAPES: [Shape; 5] = [
    ("blocks in reverse order", 5000, reversed_blocks),
    ("nested loops", 50, nested_loops),
    ("nested `else if`s", 50, nested_conditionals),
    ("variables in one loop", 2000, carried_variables),
    ("functions that share a debug type", 1000, shared_debug_type),
];

fn repeat(numbers: impl Iterator<Item = usize>, line: impl Fn(usize) -> String) -> String {
    numbers.map(|number| line(number) + "\n").collect()
}

fn function(body: &str, result: &str) -> String {
    format!(
        "func.func private @next(i64) -> i64
         func.func @f(%v0: i64) -> i64 {{ {body} return {result} : i64 }}"
    )
}

/// Twenty ops that make `%v{level + 1}` of `input`.
fn work(level: usize, input: &str) -> String {
    let name = |step: usize| match step {
        0 => input.to_owned(),
        20 => format!("%v{}", level + 1),
        _ => format!("%w{level}_{step}"),
    };
    repeat(0..20, |step| {
        let op = ["muli", "xori", "addi"][step % 3];
        format!("{} = arith.{op} {}, %v0 : i64", name(step + 1), name(step))
    })
}

fn reversed_blocks(count: usize) -> String {
    let blocks = repeat((0..count).rev(), |n| {
        format!("^b{n}: %v{0} = call @next(%v{n}) : (i64) -> i64  cf.br ^b{0}", n + 1)
    });
    function(&format!("cf.br ^b0 {blocks} ^b{count}:"), &format!("%v{count}"))
}

/// Ends `depth` regions, of which the innermost yields `last` and the others the result inside.
fn close(depth: usize, last: &str) -> String {
    format!("scf.yield {last} : i64 }}\n")
        + &repeat((1..depth).rev(), |n| format!("scf.yield %r{n} : i64 }}"))
}

fn nested_loops(depth: usize) -> String {
    let open = repeat(0..depth, |n| {
        let range = format!("%i{n} = %v{n} to %v0 step %v0");
        let body = work(n, &format!("%a{n}"));
        format!("%r{n} = scf.for {range} iter_args(%a{n} = %v{n}) -> i64 : i64 {{ {body}")
    });
    function(&(open + &close(depth, &format!("%v{depth}"))), "%r0")
}

fn nested_conditionals(depth: usize) -> String {
    let open = repeat(0..depth, |n| {
        format!(
            "%k{n} = arith.constant {n} : i64  %c{n} = arith.cmpi eq, %v0, %k{n} : i64
             %r{n} = scf.if %c{n} -> i64 {{ {} scf.yield %v{} : i64 }} else {{",
            work(n, &format!("%k{n}")),
            n + 1
        )
    });
    function(&(open + &close(depth, "%v0")), "%r0")
}

fn carried_variables(count: usize) -> String {
    let slots =
        repeat(0..count, |n| format!("%p{n} = llvm.alloca %one x i64 : (i64) -> !llvm.ptr"));
    let updates = repeat(0..count, |n| {
        format!(
            "%old{n} = llvm.load %p{n} : !llvm.ptr -> i64
             %new{n} = func.call @next(%old{n}) : (i64) -> i64
             llvm.store %new{n}, %p{n} : i64, !llvm.ptr"
        )
    });
    let body = format!(
        "%one = arith.constant 1 : i64 {slots} scf.for %i = %one to %v0 step %one : i64 {{ {updates} }}"
    );
    function(&body, "%v0")
}

fn shared_debug_type(count: usize) -> String {
    let member = |n| format!("#llvm.di_derived_type<tag = DW_TAG_member, name = \"m{n}\">");
    let members: Vec<String> = (0..count).map(member).collect();
    let functions = repeat(0..count, |n| {
        format!(
            "#f{n} = #llvm.di_subprogram<id = distinct[{}]<>, compileUnit = #unit, name = \"f{n}\", subprogramFlags = Definition, type = <>>
             llvm.func @f{n}(%p: !llvm.ptr) {{
               llvm.intr.dbg.declare #llvm.di_local_variable<scope = #f{n}, type = #all> = %p : !llvm.ptr
               llvm.return
             }} loc(fused<#f{n}>[\"a.c\":1:1])",
            n + 1
        )
    });
    format!(
        "#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <\"a.c\" in \"/\">, isOptimized = false, emissionKind = Full>
         #all = #llvm.di_composite_type<tag = DW_TAG_structure_type, elements = {}>\n{functions}",
        members.join(", ")
    )
}
