//! Within the limits nothing overflows the stack of a test thread; past them the refusal is short.

use xrcf_core::parse::Limits;
use xrcf_core::{ParserConfig, parse_source};

use super::{context, errors, text_with_locations};

fn attribute(value: &str) -> String {
    format!("module attributes {{x.value = {value}}} {{}}")
}

fn around(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn aliases(first: &str, step: &str, count: usize) -> String {
    let sigil = if step.starts_with("tuple") { '!' } else { '#' };
    let define = |index| {
        format!("{sigil}a{} = {}\n", index + 1, step.replace('_', &format!("{sigil}a{index}")))
    };
    let steps: String = (0..count).map(define).collect();
    format!("{sigil}a0 = {first}\n{steps}{}", attribute(&format!("{sigil}a{count}")))
}

/// Every way to nest, `depth` levels deep.
fn nestings(depth: usize) -> Vec<String> {
    let map = |result: String| attribute(&format!("affine_map<(a, b) -> ({result})>"));
    vec![
        around("module {", "", "}", depth),
        around("\"builtin.module\"() ({", "^a:", "}) : () -> ()", depth),
        format!("func.func @f(%c: i1) {{ {} return }}", around("scf.if %c {", "", "}", depth)),
        attribute(&around("[", "", "]", depth)),
        attribute(&around("{a = ", "1", "}", depth)),
        attribute(&around("tuple<", "", ">", depth)),
        attribute(&around("(", "i1", ") -> i1", depth)),
        attribute(&around("!llvm.array<1 x ", "i1", ">", depth)),
        attribute(&format!(
            "dense<{}> : tensor<{}i8>",
            around("[", "1", "]", depth),
            "1x".repeat(depth)
        )),
        format!("module {{}} loc({})", around("\"a\"(", "unknown", ")", depth)),
        map(around("(", "a", ")", depth)),
        map("-".repeat(depth) + "a"),
        map("a floordiv 3 + b + ".repeat(depth / 2) + "a"),
        aliases("[]", "[_]", depth),
    ]
}

#[test]
fn nesting_within_the_limit_is_read_and_printed() {
    for text in nestings(Limits::default().nesting - 10) {
        let parsed = parse_source(&text, &context()).unwrap();
        assert!(text_with_locations(&parsed).contains("module"));
    }
}

#[test]
fn nesting_past_the_limit_is_refused_with_or_without_recovery() {
    for text in nestings(3000) {
        for recover in [false, true] {
            let errors = errors(&text, ParserConfig::new(&context()).recover(recover));
            assert!(errors[0].ends_with("deeper than the limit of 1000 levels"), "{errors:?}");
            assert_eq!(errors.len(), 1, "{errors:?}");
        }
    }
}

#[test]
fn the_limit_on_nesting_can_be_raised_and_lowered() {
    let errors_with = |nesting, depth| {
        let mut limits = Limits::default();
        limits.nesting = nesting;
        errors(&around("module {", "", "}", depth), ParserConfig::new(&context()).limits(limits))
    };
    assert_eq!(errors_with(usize::MAX, 3000), [""; 0]);
    assert_eq!(errors_with(3, 3), [""; 0]);
    assert_eq!(
        errors_with(3, 4),
        ["t:1:32: error: the input is nested deeper than the limit of 3 levels"]
    );
}

#[test]
fn a_small_text_cannot_stand_for_a_huge_one() {
    let wide = format!("dense<[{}-1]> : tensor<100xi16777215>", "-2, ".repeat(99));
    let unused = |index| format!("#a{index} = dense<-{}> : tensor<1xi1000000>\n", index + 1);
    let fused = |index| format!("#a{} = loc(fused[#a{index}, \"{index}\"])\n", index + 1);
    for text in [
        aliases("1", "[_, _]", 40),
        aliases("i1", "tuple<_, _>", 40),
        attribute(&wide),
        (0..20).map(unused).collect(),
        format!("#a0 = loc(unknown)\n{}", (0..3000).map(fused).collect::<String>()),
    ] {
        let mut limits = Limits::default();
        limits.expansion = 1 << 20;
        let errors = errors(&text, ParserConfig::new(&context()).limits(limits));
        assert!(errors[0].contains("expands beyond the limit"), "{errors:?}");
    }
}

#[test]
fn a_very_long_number_is_refused_in_few_words() {
    assert_eq!(
        errors(&attribute(&"9".repeat(20_001)), ParserConfig::new(&context())),
        ["t:1:30: error: the number is longer than the limit of 20000 characters"]
    );
}

#[test]
fn recovery_gives_up_after_the_limit_on_errors() {
    let errors =
        errors(&"arith.nothing\n".repeat(1000), ParserConfig::new(&context()).recover(true));
    assert_eq!(errors.len(), Limits::default().errors);
}

#[test]
fn a_message_does_not_unfold_a_graph() {
    let graph = aliases("loc(unknown)", "loc(callsite(_ at _))", 60);
    let text = format!(
        "{graph}\nfunc.func @f(%x: tensor<1xi8, #a60>) -> i8 {{ return %x : tensor<1xi8, #a60> }}"
    );
    let errors = errors(&text, ParserConfig::new(&context()));
    assert!(errors[0].contains("error: 'func.return' op") && errors[0].len() < 100_000);
}
