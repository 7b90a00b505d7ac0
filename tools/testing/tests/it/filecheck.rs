use std::io::Write;
use std::process::{Command, Stdio};

use xrcf_core::diagnostic::SourceFile;
use xrcf_testing::filecheck::{Failure, Options, check, regenerate};

/// Flags, directives with `C` for `CHECK`, the input, and the exit status. `;` ends a line.
const CASES: &[(&str, &str, &str, i32)] = &[
    ("", "C: a   b;C: c", "x a \t b c", 0),
    ("", "C: b;C: a", "a b", 1),
    ("", "C: a;C-NEXT: b;C-SAME: c;C-EMPTY:;C-NEXT: d", "a\r;b c;;d", 0),
    ("", "C: a;C-NEXT: b", "a;;b", 1),
    ("", "C: a;C-NEXT: b", "a b;b", 1),
    ("", "C: a;C-SAME: b", "a;b", 1),
    ("", "C: a;C-EMPTY:", "a;b;;", 1),
    ("", "C: a;C-NOT: x;C: b;C-NOT: y", "x y a y b x", 0),
    ("", "C: a;C-NOT: x", "a x", 1),
    ("", "C-DAG: b;C-DAG: a;C-NOT: x;C-DAG: c", "a x b c", 0),
    ("", "C-DAG: a;C-NOT: x;C-DAG: c", "c a", 1),
    ("", "C-DAG: a;C-DAG: a", "a", 1),
    ("--allow-deprecated-dag-overlap", "C-DAG: a;C-DAG: a", "a", 0),
    ("", "C-LABEL: f;C: x;C-LABEL: g", "f g x", 1),
    ("", "C-COUNT-2: a;C-NOT: a", "a;a", 0),
    ("", "C-COUNT-3: a", "a;a", 1),
    ("", "C{LITERAL}: [[a]] {{b}}", "[[a]] {{b}}", 0),
    ("", "C: [[[X:.]]] [[X]];C: [[X]]!", "[a] b [c] c;c!", 0),
    ("", "C: [[X:a|ab]];C-SAME: ={{([[:digit:]]{2})$}};C: <[[X]]>", "ab=12;<ab>", 0),
    ("", "C: a{{.*}}b", "a;b", 1),
    ("", "C: a{{[[:space:]]+}}b{{^c}}", "a;bc", 1),
    ("", "C: {{(a*)*b}}", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", 1),
    ("", "C: {{[[:<:]]cd_[[:>:]]}}", "ab cd_", 0),
    ("", "C: {{[[:<:]]b|cd[[:>:]]}}", "ab cd_", 1),
    ("", "C: <{{[[=a=][.-.]]+[[.0.]-9]}}>", "<a-5>", 0),
    ("", "C: {{[]a-][-b]}}", "]-", 0),
    ("", "C: {{a|}}", "a", 2),
    ("", "C: {{(|a)}}", "a", 2),
    ("", "C: {{^*a}}", "a", 2),
    ("", "C: {{a{1}{1}b}}", "ab", 2),
    ("", "C: {{[a-c-e]}}", "a", 2),
    ("", "C{ LITERAL }: [[a]];C: b", "b", 1),
    ("", "C-COUNT-2 : a;C: b", "b", 2),
    ("-DX=1 -DX=2", "C: [[X]]", "2", 1),
    ("", "C: [[#010]] [[#0b11]] [[#0XA]] [[#0]]", "8 3 10 0", 0),
    ("", "C: [[NONE]]", "a", 1),
    ("", "C: r[[#N:]];C: r[[#N+1]] [[#%.2x,mul(N, 4)]] [[#@LINE]] [[@LINE-1]]", "r3 r4 0c 2 1", 0),
    ("", "C: [[#%#X,A:]];C: [[#A-1]] [[#%d,min(A,1)-3]]", "0x1F 0x1E -2", 0),
    ("", "C: [[#N:]] [[#N+1]]", "1 2", 2),
    ("-DX=a -D#N=2+3", "C: [[X]][[#N]]", "a5", 0),
    ("--enable-var-scope", "C-LABEL: f;C: [[X:.]];C-LABEL: g;C: [[X]]", "fx;gx", 1),
    ("--enable-var-scope", "C-LABEL: f;C: [[$X:.]];C-LABEL: g;C: [[$X]]", "fx;gx", 0),
    ("--match-full-lines", "C: a", " a b", 1),
    ("--strict-whitespace", "C: a b", "a  b", 1),
    ("--ignore-case", "C: A{{[a-c]}}", "aB", 0),
    ("--implicit-check-not=x", "C: a;C: x", "a x x", 1),
    ("--implicit-check-not=x", "C-LABEL: a", "a x", 1),
    ("", "COM: C: x;RUN: C: x;MYC: x;C: a", "a", 0),
    ("--check-prefix=A --check-prefix=B", "A: a", "a", 2),
    ("", "C-NEXT: a", "a", 2),
    ("", "C:", "a", 2),
    ("", "C: {{(}}", "a", 2),
    ("", "C: {{}}", "a", 2),
    ("", "C: a[[X:]]b;C: c[[X]]d", "ab cd", 0),
    ("", "C: a;C_NEXT: b", "a;b", 2),
    ("", "C-LABEL: [[X:.]]", "a", 2),
    ("", "C-LABEL: b[[#N:]];C: c[[#N+1]]", "b1;c2", 0),
    ("", "C-LABEL: b[[#1]]", "b1", 2),
    ("", "C-NOT: a", "", 2),
];

fn spelt_out(checks: &str, input: &str) -> [String; 2] {
    let checks = ["C:", "C-", "C{", "C_"]
        .iter()
        .fold(checks.to_owned(), |text, it| text.replace(it, &it.replace('C', "CHECK")));
    [checks.replace(';', "\n") + "\n", input.replace(';', "\n")]
}

fn verdict(checks: &str, input: &str, options: &Options) -> Result<(), Failure> {
    check(&SourceFile::new("checks", checks), &SourceFile::new("input", input), options)
}

#[test]
fn each_case_gets_its_status() {
    for &(flags, checks, input, status) in CASES {
        let mut options = Options::default();
        let given = |start: &str| -> Vec<String> {
            flags.split(' ').filter_map(|flag| Some(flag.strip_prefix(start)?.into())).collect()
        };
        (options.definitions, options.implicit_not) = (given("-D"), given("--implicit-check-not="));
        options.prefixes =
            Some(given("--check-prefix=")).filter(|it| !it.is_empty()).unwrap_or(options.prefixes);
        options.allow_dag_overlap = flags.contains("overlap");
        options.enable_var_scope = flags.contains("scope");
        options.match_full_lines = flags.contains("full");
        options.strict_whitespace = flags.contains("strict");
        options.ignore_case = flags.contains("case");
        let [checks, input] = spelt_out(checks, input);
        let outcome = verdict(&checks, &input, &options);
        let got = outcome
            .as_ref()
            .map_or_else(|it| 1 + i32::from(matches!(it, Failure::Invalid(_))), |()| 0);
        assert_eq!(got, status, "{checks}\n{outcome:?}");
    }
}

#[test]
#[ignore = "needs FileCheck-22"]
fn llvm_gives_the_same_statuses() {
    for &(flags, checks, input, status) in CASES {
        let [checks, input] = spelt_out(checks, input);
        let [checks_file, input_file] = [&checks, &input].map(|text| {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(text.as_bytes()).map(|()| file).unwrap()
        });
        let mut command = Command::new("FileCheck-22");
        command.arg(checks_file.path()).arg("--input-file").arg(input_file.path());
        let ended = command.args(flags.split_whitespace()).stderr(Stdio::null()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{checks}");
    }
}

#[test]
fn a_numbered_back_reference_is_refused_and_not_taken_for_a_digit() {
    let failure = verdict(r"CHECK-NOT: {{(a)\1}}", "aa", &Options::default()).unwrap_err();
    assert!(matches!(failure, Failure::Invalid(text) if text.contains("back reference")));
}

#[test]
fn a_failure_shows_where_matching_stopped() {
    let mut options = Options::default();
    options.context_lines = 0;
    let checks = "// CHECK: %[[X:.*]] = load\n// CHECK: store %[[X]]";
    let failure = verdict(checks, "%0 = load\nother\nstore %1\n", &options).unwrap_err();
    assert_eq!(
        failure.to_string(),
        "checks:2:1: error: CHECK: there is no match
// CHECK: store %[[X]]
note: X is `0`
input:1:1: note: the search starts on this line
>     1 | %0 = load
input:3:1: note: this line comes closest
>     3 | store %1
"
    );
}

#[test]
fn new_directives_go_above_their_symbol_and_match_only_that_output() {
    let source = "// RUN: x\n\n// CHECK: old\nx.func @f() {} // CHECK: older\n// OTHER: kept\nx.func @g() {}\n";
    let output =
        "module {\n  x.func @f(%a: i1) {\n    x.y %a[%a] {{[[1]]}}\n  }\n  x.func @g()\n}\n";
    let updated = regenerate(source, output, "CHECK");
    assert_eq!(
        updated,
        r"// RUN: x

// CHECK-LABEL: x.func @f(
// CHECK-SAME:  %[[a:[[:alnum:]_]+]]: i1) {
// CHECK-NEXT:    x.y %[[a]][%[[a]]] {{\{}}{{\{}}{{\[}}[1]]}}
// CHECK-NEXT:  }
x.func @f() {}
// OTHER: kept
// CHECK-LABEL: x.func @g()
x.func @g() {}
"
    );
    let passes = |output: &str| verdict(&updated, output, &Options::default()).is_ok();
    assert!(passes(output) && passes(&output.replace("%a", "%arg0")));
    assert!(!passes(&output.replace("[%a]", "[%b]")));
}
