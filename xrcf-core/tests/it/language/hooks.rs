//! Rust code beside the declarative part of a definition.

use insta::assert_snapshot;

use super::*;

#[op_group(dialect(Test), ops(UnboxOp, PickOp, WordsOp))]
pub struct Ops;

#[constraint("what {boxed} holds")]
fn Contents(cx: &Context, boxed: Type) -> Option<Type> {
    Some(boxed.get::<BoxType>(cx)?.0)
}

#[constraint("an integer of whole bytes", within(AnyInteger))]
fn WholeBytes(cx: &Context, ty: Type) -> bool {
    ty.element_width(cx).is_some_and(|width| width % 8 == 0)
}

#[op(dialect(Test), name = "unbox", format = "$input attr-dict `:` type($input)")]
struct UnboxOp<T> {
    input: Operand<T>,
    contents: OpResult<Contents<T>>,
}

impl UnboxOp {
    fn after(ir: &mut Ir, earlier: Self) -> Self {
        Self::build().input(earlier.input(ir)).insert(&mut Builder::after(ir, *earlier))
    }
}

impl NameResults for UnboxOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.contents(ir), "inside");
    }
}

#[test]
fn a_function_infers_a_type_for_the_parser_and_the_builder() {
    stable(&["%inside = t.unbox %arg4 : !t.box<i32>"]);
    let (mut ir, op) = first::<UnboxOp>("t.unbox %arg4 : !t.box<i32>");
    let built = UnboxOp::after(&mut ir, op);
    assert_eq!(built.contents(&ir).ty(&ir), Type::I32);
    assert_snapshot!(check("t.unbox %arg0 : i32"), @"'t.unbox' op has no type for `contents` given '(i32)'");
}

#[op(
    dialect(Test),
    name = "pick",
    format = "$index `of` $values attr-dict `:` type($result)",
    impls(Pure)
)]
struct PickOp<T: WholeBytes> {
    index: Attr<u32>,
    values: Vec<Operand<T>>,
    result: OpResult<T>,
}

impl Verify for PickOp {
    fn verify(self, ir: &Ir) -> Result {
        match self.values(ir).get(self.index(ir) as usize) {
            Some(_) => Ok(()),
            None => Err(self.error(ir, "has no such operand")),
        }
    }
}

impl Fold for PickOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        Some(self.values(folder)[self.index(folder) as usize].into())
    }
}

#[test]
fn a_verifier_runs_after_the_declared_checks() {
    assert_eq!(check("t.pick 2 of %arg0, %arg1 : i32"), "'t.pick' op has no such operand");
    assert_snapshot!(check("t.pick 2 of %arg2 : f32"), @"'t.pick' op operand `values` is 'f32', but must be an integer of whole bytes");
}

#[test]
fn a_fold_is_found_without_being_listed() {
    let mut parsed =
        parse("%0 = t.pick 1 of %arg0, %arg1 : i32\nt.fence\n\"u.use\"(%0) : (i32) -> ()").unwrap();
    Greedy::new(PatternSet::new()).apply(&mut parsed.ir, parsed.root).unwrap();
    assert_eq!(show(&parsed, false), "t.fence\n\"u.use\"(%arg1) : (i32) -> ()");
}

#[op(dialect(Test), name = "words", impls(NoTerminator))]
struct WordsOp {
    word: Attr<String>,
    body: Region,
}

impl Syntax for WordsOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let word = Attribute::string(parser.cx(), parser.keyword()?);
        state.set_attr(parser.cx(), "word", word);
        state.regions.push(parser.region(&[])?);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.text(&format!(" {} ", self.word(ir)));
        printer.region(self.body(ir), Default::default());
    }
}

impl NameArguments for WordsOp {
    fn name_arguments(self, ir: &Ir, region: Region, hints: &mut NameHints<'_>) {
        for argument in region.entry(ir).map_or(&[][..], |entry| entry.arguments(ir)) {
            hints.set(*argument, self.word(ir));
        }
    }
}

#[test]
fn syntax_and_names_can_be_written_by_hand() {
    stable(&["t.words hello {\n^bb0(%hello: i8):\n}"]);
}
