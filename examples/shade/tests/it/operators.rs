//! Each operator in the manual's tables has an op, a lowering and, if it can be constant, a fold.

use std::collections::HashSet;

use shade::Shader;
use xrcf_core::prelude::*;
use xrcf_core::transforms::Canonicalizer;
use xrcf_shader::LowerShader;

use crate::{HEADER, assert_close, parse};

struct Row {
    example: String,
    /// The op's name, and perhaps a keyword that follows it.
    op: String,
    folds: bool,
}

fn rows() -> Vec<Row> {
    let row = |line: &str| match line.split(" | ").collect::<Vec<_>>()[..] {
        [_, example, op, folds @ ("yes |" | "no |")] => {
            let code = |cell: &str| cell.trim_matches('`').replace("\\|", "|");
            Some(Row { example: code(example), op: code(op), folds: folds == "yes |" })
        }
        _ => None,
    };
    let rows: Vec<_> = include_str!("../../../../docs/shader.md").lines().filter_map(row).collect();
    assert_eq!(rows.len(), 160);
    rows
}

impl Row {
    fn is_expression(&self) -> bool {
        !self.example.ends_with([';', '}'])
    }

    fn is_global(&self) -> bool {
        ["void ", "float h", "invariant "].iter().any(|start| self.example.starts_with(start))
    }
}

const GLOBALS: &str = "struct S { int id; vec2 at; };
    uniform Block { int count; } block;
    int I = 5; vec3 V = vec3(1.0); mat3 M = mat3(2.0);
    float twice(float x) { return 2.0 * x; }";

/// Declares what the examples read, as constants or as values that no pass can know.
fn operands(are_constant: bool) -> String {
    let (qualifier, zero) = if are_constant { ("const", "0") } else { ("", "block.count") };
    let declarations = [
        &format!("int zero = {zero}"),
        "int i = zero - 47, j = zero + 2",
        "uint u = uint(zero) + 0xC1234567u",
        "float f = float(zero) + 0.625, g = f + 1.75",
        "bool b = zero == 0, c = !b",
        "bvec3 bv = bvec3(b, c, b)",
        "vec2 p = vec2(f, -0.3)",
        "vec3 v = vec3(0.25, -f, 0.8), w = vec3(-2.5, -f, g)",
        "mat3 m = mat3(v, w, 1.0, 2.0, 4.0), n = mat3(w, 3.0, 0.5, -1.0, v)",
        "S s = S(i, p)",
    ];
    declarations.map(|it| format!("{qualifier} {it}; ")).concat()
}

/// Overloads of `digest`, which makes one number that depends on every component of a value.
fn digests() -> String {
    let mut text = "float digest(float x) { return x; } float digest(bool x) { return float(x); }
        float digest(uint x) { return float(x % 509u); } float digest(int x) { return digest(uint(x)); }"
        .to_owned();
    let sizes =
        |kind: &'static str| (2..=4).map(move |size| (kind.replace('N', &size.to_string()), size));
    for (ty, size) in ["vecN", "ivecN", "uvecN", "bvecN", "matNx2", "matNx3", "matNx4"]
        .map(sizes)
        .into_iter()
        .flatten()
    {
        let terms: Vec<_> = (0..size).map(|at| format!("digest(x[{at}]) * {}.0", at + 1)).collect();
        text += &format!("float digest({ty} x) {{ return {}; }}\n", terms.join(" + "));
    }
    text + "float digest(S x) { return digest(x.id) + digest(x.at); }"
}

/// A shader with one line for each of `rows`. Pixel `x` shows the value of row `x`.
fn source<'r>(rows: impl Iterator<Item = &'r Row>, are_constant: bool) -> String {
    let (mut globals, mut statements) = (String::new(), String::new());
    for (index, row @ Row { example, .. }) in rows.enumerate() {
        if row.is_global() {
            globals += &format!("{example} // {index}\n");
        } else if row.is_expression() {
            statements += &format!("if (x == {index}) color.r = digest(\n{example} // {index}\n);");
        } else {
            statements += &format!("\n{example} // {index}\n");
        }
    }
    let start = format!("{} int x = int(gl_FragCoord.x);", operands(are_constant));
    format!("{HEADER}{GLOBALS}{}\n{globals}void main() {{ {start} {statements} }}", digests())
}

/// The ops on the line of row `index`.
fn ops_of_row(shader: &Shader, text: &str, index: usize) -> Vec<Op> {
    let mark = format!(" // {index}");
    let line = text.lines().position(|line| line.ends_with(&mark)).unwrap() as u32 + 1;
    let is_on_line =
        |op: &Op| op.location(&shader.ir).position(&shader.ir).is_some_and(|it| it.line == line);
    shader.module().walk(&shader.ir).filter(is_on_line).collect()
}

#[test]
fn every_operator_has_its_op_and_a_lowering() {
    let rows = rows();
    let text = source(rows.iter(), false);
    let mut shader = parse(&text);
    for (index, Row { example, op, .. }) in rows.iter().enumerate() {
        let is_it = |found: &Op| match op.split_once(' ') {
            Some((name, _)) => {
                found.name(&shader.ir) == name && found.display(&shader.ir).to_string().contains(op)
            }
            None => found.name(&shader.ir) == op,
        };
        assert!(ops_of_row(&shader, &text, index).iter().any(is_it), "`{example}` has no `{op}`");
    }
    let module = *shader.module();
    Pipeline::new().with(LowerShader::default()).run(&mut shader.ir, module).unwrap();
    let dialects: HashSet<_> =
        module.walk(&shader.ir).filter_map(|op| op.name(&shader.ir).split('.').next()).collect();
    assert_eq!(dialects, HashSet::from(["arith", "builtin", "func", "llvm", "math", "scf"]));
}

#[test]
fn exactly_the_operators_that_fold_make_constant_expressions() {
    let check = |rows: &[&Row]| {
        let uses = rows.iter().map(|Row { example, .. }| {
            format!("{{ const bool k = ({example}) == ({example}); }}\n")
        });
        let text = format!(
            "{HEADER}{GLOBALS} void main() {{ {} {} }}",
            operands(true),
            uses.collect::<String>()
        );
        Shader::parse("test.frag", &text).map(drop)
    };
    let rows = rows();
    let (folding, others): (Vec<_>, Vec<_>) =
        rows.iter().filter(|row| row.is_expression()).partition(|row| row.folds);
    check(&folding).unwrap();
    for row in others {
        let error = check(&[row]).expect_err(&row.example);
        assert_eq!(error.message(), "this initializer must be a constant expression");
    }
}

#[test]
fn canonicalize_leaves_only_constants_of_the_operators_that_fold() {
    let rows: Vec<_> = rows().into_iter().filter(|row| row.folds).collect();
    let mut shader = parse(&source(rows.iter(), true));
    let module = *shader.module();
    Pipeline::new().with(Canonicalizer::default()).run(&mut shader.ir, module).unwrap();
    let ir = &shader.ir;
    let main = shader.module().body_block(ir).last_op(ir).unwrap();
    let calls: Vec<_> = main.walk(ir).filter(|op| op.name(ir) == "shader.call").collect();
    assert_eq!(calls.len(), rows.len());
    for (call, row) in calls.iter().zip(&rows) {
        assert!(call.operand(ir, 0).constant(ir).is_some(), "`{}` did not fold", row.example);
    }
}

#[test]
#[ignore = "needs clang"]
fn folds_agree_with_the_lowered_code() {
    let rows: Vec<_> = rows().into_iter().filter(|row| row.folds).collect();
    let [folded, computed] = [true, false].map(|are_constant| {
        let mut shader = parse(&source(rows.iter(), are_constant));
        shader.optimize().unwrap();
        shader.compile().unwrap().draw(rows.len() as u32, 1).unwrap()
    });
    for (row, (folded, computed)) in rows.iter().zip(folded.pixels().iter().zip(computed.pixels()))
    {
        assert_close(computed.unwrap()[0], folded.unwrap()[0], &row.example);
    }
}
