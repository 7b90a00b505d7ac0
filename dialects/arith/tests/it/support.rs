//! Running passes on the body of a function.

use xrcf_core::prelude::*;
use xrcf_core::{parse_source, verify::verify};

/// What `passes` make of a function whose `body` computes `%r`, or their first error.
pub fn after(passes: &str, arguments: &str, result: &str, body: &str) -> String {
    let registry = Registry::new().with::<xrcf_math::Math>().with::<xrcf_func::Func>();
    let cx = Context::new(registry.with_pass::<xrcf_core::transforms::Canonicalizer>());
    let text = format!("func.func @f({arguments}) -> {result} {{ {body} return %r : {result} }}");
    let mut module = parse_source(text.as_str(), &cx).unwrap();
    let pipeline = Pipeline::parse(cx.registry(), &format!("builtin.module({passes})")).unwrap();
    if let Err(errors) = pipeline.run(&mut module.ir, module.root) {
        return errors.iter().next().unwrap().message().to_owned();
    }
    verify(&module.ir, module.root).unwrap();
    let printed = module.root.display(&module.ir).to_string().replace("arith.", "");
    let lines = printed.lines().map(str::trim).filter(|line| line.starts_with('%'));
    lines.collect::<Vec<_>>().join("; ")
}
