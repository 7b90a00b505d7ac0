//! Ops that infer all their results at once.

use xrcf_core::define::InferResults;
use xrcf_core::prelude::*;

use super::{Test, YieldOp, check, first, stable};

#[op_group(dialect(Test), ops(RepeatedOp, ScopeOp))]
pub struct Ops;

#[op(dialect(Test), name = "repeated", format = "$input attr-dict `:` type($input)", infer_results)]
pub struct RepeatedOp {
    input: Operand<AnyInteger>,
    count: Attr<i64, AtMost<4>>,
    #[result(name = "n")]
    size: OpResult<Index>,
    copies: Vec<OpResult>,
}

impl InferResults for RepeatedOp {
    fn infer_results(self, ir: &Ir) -> Result<Vec<Type>> {
        let count = usize::try_from(self.count(ir)).map_err(|_| self.error(ir, "counts down"))?;
        Ok([vec![Type::INDEX], vec![self.input(ir).ty(ir); count]].concat())
    }

    fn accepts_results(_: &Context, inferred: &[Type], actual: &[Type]) -> bool {
        inferred.len() == actual.len()
    }
}

#[op(dialect(Test), name = "yielding", format = "$body attr-dict", infer_results)]
pub struct ScopeOp {
    #[region(blocks = 1)]
    body: Region<()>,
    results: Vec<OpResult>,
}

impl InferResults for ScopeOp {
    fn infer_results(self, ir: &Ir) -> Result<Vec<Type>> {
        let last = self.body(ir).ops(ir).next_back().ok_or_else(|| self.error(ir, "is empty"))?;
        Ok(last.operand_types(ir).collect())
    }
}

#[test]
fn a_format_leaves_out_inferred_results() {
    stable(&[
        "%n, %copies:2 = t.repeated %arg0 {count = 2 : i64} : i32",
        "%0:2 = t.yielding {\n  t.yield %arg0, %arg2 : i32, f32\n}",
    ]);
}

#[test]
fn inference_sees_only_fields_that_meet_their_constraints() {
    assert_eq!(check("t.repeated %arg0 : i32"), "'t.repeated' op needs the attribute `count`");
    assert_eq!(
        check("t.repeated %arg2 {count = 1} : f32"),
        "'t.repeated' op operand `input` is 'f32', but must be an integer"
    );
    assert_eq!(check("t.repeated %arg0 {count = -1} : i32"), "'t.repeated' op counts down");
}

#[test]
fn other_types_than_the_inferred_ones_are_refused_or_shown() {
    stable(&[r#"%n, %copies = "t.repeated"(%arg0) <{count = 1 : i64}> : (i32) -> (index, i8)"#]);
    assert_eq!(
        check(r#""t.yielding"() ({ t.yield %arg0 : i32 }) : () -> f32"#),
        "'t.yielding' op has the results '(f32)', but they must be '(i32)'"
    );
}

#[test]
fn builders_infer_results_from_fields_and_from_regions() {
    let (mut ir, first) = first::<RepeatedOp>("t.repeated %arg0 {count = 0} : i32");
    let (input, builder) = (first.input(&ir), &mut Builder::after(&mut ir, *first));
    let repeated = RepeatedOp::create(builder, (input, 1));
    assert!(repeated.result_types(builder).eq([Type::INDEX, Type::I32]));
    assert!(RepeatedOp::build().input(input).count(-1).try_insert(builder).is_err());

    let scope = ScopeOp::create(builder, ());
    let block = scope.body(&ir).entry(&ir).unwrap();
    YieldOp::create(&mut Builder::at_end(&mut ir, block), [input]);
    scope.update_results(&mut ir).unwrap();
    assert!(scope.result_types(&ir).eq([Type::I32]));
}
