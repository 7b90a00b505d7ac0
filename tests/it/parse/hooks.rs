//! Each op is read, verified and printed by its hooks, however much it resembles an earlier one.

use insta::assert_snapshot;
use xrcf_core::parse::Limits;
use xrcf_core::prelude::*;
use xrcf_core::{ParserConfig, parse_source};

use super::{context, errors, text_of};

/// Ops whose syntax looks at more than their own tokens.
#[dialect(name = "nosy", ops(NamedOp, LineOp, PeekOp, FirstOp, ScalarOp))]
struct Nosy;

/// A check among those on types that looks at something else.
#[interface]
trait StandsFirst {
    #[verify(types)]
    fn verify_place(self, ir: &Ir) -> Result {
        self.prev(ir).map_or(Ok(()), |_| Err(self.error(ir, "is not the first")))
    }
}

#[op(dialect(Nosy), name = "first", format = "attr-dict", impls(StandsFirst))]
struct FirstOp {}

#[test]
fn a_check_on_types_runs_for_each_op() {
    let cx = Context::new(Registry::new().with::<Nosy>());
    let errors = errors("nosy.first\nnosy.first\n", ParserConfig::new(&cx));
    assert_eq!(errors, ["t:2:1: error: 'nosy.first' op is not the first"]);
}

#[interface]
trait RefusesShapes {
    #[verify(shapes)]
    fn refuse(self, ir: &Ir) -> Result {
        Err(self.error(ir, "has a shape"))
    }
}

#[op(dialect(Nosy), name = "scalar", format = "attr-dict `:` type($output)", impls(RefusesShapes))]
struct ScalarOp {
    output: OpResult<AnyType>,
}

#[test]
fn a_check_on_shapes_runs_unless_all_values_are_scalars() {
    let cx = Context::new(Registry::new().with::<Nosy>());
    let errors = |ty| errors(&format!("nosy.scalar : {ty}"), ParserConfig::new(&cx));
    for ty in ["i1", "i32", "index", "f64"] {
        assert_eq!(errors(ty), [""; 0]);
    }
    for ty in ["vector<2xi1>", "tensor<f32>", "memref<?xf32>"] {
        assert_eq!(errors(ty), ["t:1:1: error: 'nosy.scalar' op has a shape"]);
    }
}

/// Keeps the name of its operand, and prints where that comes from.
#[op(dialect(Nosy), name = "named")]
struct NamedOp {
    input: Operand<AnyType>,
}

impl Syntax for NamedOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (cx, input) = (parser.cx(), parser.operand()?);
        let name = Attribute::string(cx, parser.text(input.span()));
        state.discardable = Some(Attribute::dictionary(cx, [("name", name)]));
        state.operands.push(parser.resolve(input, Type::I1)?);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.attr_dict(*self, &[]);
        let ir = printer.ir();
        printer.text(" from ");
        printer.text(self.input(ir).defining_op(ir).map_or("a block", |op| op.name(ir)));
    }
}

/// Keeps the number of its line.
#[op(dialect(Nosy), name = "line")]
struct LineOp {}

impl Syntax for LineOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let position = parser.location_of(parser.name_span()).position(parser.cx());
        state.discardable = Some(flag(parser.cx(), &format!("line{}", position.unwrap().line)));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.attr_dict(*self, &[]);
    }
}

/// Keeps the kind of the second token after it.
#[op(dialect(Nosy), name = "peek")]
struct PeekOp {}

impl Syntax for PeekOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.discardable = Some(flag(parser.cx(), &format!("{:?}", parser.peek_second().kind)));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.attr_dict(*self, &[]);
    }
}

fn flag(cx: &Context, name: &str) -> Attribute {
    Attribute::dictionary(cx, [(name, Attribute::unit(cx))])
}

#[test]
fn a_hook_that_looks_beyond_its_tokens_runs_for_each_op() {
    let text = r#"
        func.func @f(%a: i1, %b: i1) {
          nosy.named %a
          nosy.named %b
          nosy.line
          nosy.line
          nosy.line
          nosy.peek
          %c = arith.constant true
          nosy.peek
          %d:1 = arith.constant true
          return
        }
        %a = arith.constant true
        nosy.named %a
        nosy.named %a
        "#;
    let parsed = parse_source(text, &Context::new(crate::registry().with::<Nosy>())).unwrap();
    assert_snapshot!(text_of(&parsed), @r#"
    module {
      func.func @f(%arg0: i1, %arg1: i1) {
        nosy.named {name = "%a"} from a block
        nosy.named {name = "%b"} from a block
        nosy.line {line5}
        nosy.line {line6}
        nosy.line {line7}
        nosy.peek {Equal}
        %true_0 = arith.constant true
        nosy.peek {Colon}
        %true_1 = arith.constant true
        return
      }
      %true = arith.constant true
      nosy.named {name = "%a"} from arith.constant
      nosy.named {name = "%a"} from arith.constant
    }
    "#);
}

#[test]
fn a_repeat_counts_against_the_limits() {
    let first_error = |text: &str, change: fn(&mut Limits)| {
        let (cx, mut limits) = (context(), Limits::default());
        change(&mut limits);
        errors(text, ParserConfig::new(&cx).allow_unregistered(true).limits(limits)).remove(0)
    };
    let ops = "\"x.op\"() {a = [[1]]} : () -> ()\n".repeat(2);
    let nested = format!("{ops}module {{\n{ops}}}\n");
    assert!(first_error(&nested, |limits| limits.nesting = 3).starts_with("t:4:"));

    let uses = "\"x.op\"() {a = #long} : () -> ()\n".repeat(100);
    let long = format!("#long = \"{}\"\n{uses}", "x".repeat(5000));
    assert!(first_error(&long, |limits| limits.expansion = 0).contains("expands beyond"));
}

#[test]
fn ops_that_differ_in_one_type_or_attribute_are_each_verified() {
    let cast = |from: &str, to: &str| {
        format!("%{from}{to} = \"arith.extsi\"(%{from}) : ({from}) -> {to}\n")
    };
    let sound = format!("func.func @f(%i8: i8, %i64: i64) {{\n{}", cast("i8", "i32"));
    let compare = |predicate| {
        format!("\"arith.cmpi\"(%i8, %i8) <{{predicate = {predicate}}}> : (i8, i8) -> i1\n")
    };
    for wrong in [cast("i64", "i32"), cast("i8", "i4"), compare(10)] {
        let text = format!("{sound}{}{wrong}return }}", compare(9));
        let errors = errors(&text, ParserConfig::new(&context()));
        assert!(errors[0].starts_with("t:4:"), "{errors:?}");
    }
}
