//! Mistakes in a program, which are reported at their `¦`.

use crate::gauge;

#[track_caller]
fn check(marked: &str, message: &str) {
    let messages = gauge("compile --language gauge", &marked.replace('¦', "")).unwrap_err();
    let place = format!("<stdin>:1:{}: error: ", marked.find('¦').unwrap() + 1);
    let first = messages.lines().next().unwrap();
    assert!(first.starts_with(&place) && first.contains(message), "{messages}");
}

#[test]
fn of_syntax() {
    check("¦let", "expected `fn`");
    check("fn main() { print 1 ¦}", "expected `;`");
    check("fn main() { if 1 < 2 {¦", "expected a statement");
    check("fn main() { print ¦€; }", "expected a value");
    check("fn main() { print ¦9223372036854775808; }", "no number of 64 bits");
    check("fn f(x: [m/¦kg]) {}", "expected `1`, or up to 127 `m` or `s`");
    check(&format!("fn main() {{ print {}¦{}", "(".repeat(99), "(".repeat(9999)), "less nesting");
}

#[test]
fn of_names() {
    check("fn main() { let speed = 1; print ¦sped; }", "did you mean `speed`?");
    check("fn main() { if 1 < 2 { let x = 1; } ¦x = 2; }", "`x` is not defined");
    check("fn f(x: int) { let ¦x = 1; }", "this name is taken");
    check("fn f() {} fn ¦f() {}", "this name is taken");
    check("fn ¦main(x: int) {}", "`main` has to take and return nothing");
}

#[test]
fn of_types() {
    check("fn main() { print 1[m] ¦+ 1[s]; }", "'gauge.add' op");
    check("fn main() { print 1 ¦* 1.0; }", "'gauge.mul' op");
    check("fn main() { let x = 1; ¦x = 1.0; }", "cannot change its type");
    check("fn main() { ¦print 1[m]; }", "would lose the unit");
    check("fn main() { ¦while 1 {} }", "'i1'");
    check("fn main() { print ¦main(); }", "returns nothing");
    check("fn main() { ¦f(1); } fn f(x: [s]) {}", "but @f takes");
    check("fn ¦f() -> int {}", "has to return");
    check("fn f() -> int { if 1 < 2 { ¦return 1; } return 2; }", "'func.return' op");
}
