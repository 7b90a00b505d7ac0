//! A type that comes again is read again.

use std::sync::atomic::{AtomicUsize, Ordering};

use xrcf_core::parse_source;
use xrcf_core::prelude::*;

#[dialect(name = "counted", types(ItemType))]
struct Counted;

static TIMES_READ: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Counted), name = "item")]
struct ItemType;

impl Validate for ItemType {
    fn validate(&self, _: &Context) -> Result<(), String> {
        TIMES_READ.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }
}

fn declarations<'a>(types: impl IntoIterator<Item = &'a str>) -> String {
    let all = types.into_iter().enumerate();
    all.map(|(index, ty)| format!("func.func private @f{index}({ty})\n")).collect()
}

#[test]
fn types_that_start_alike_stay_apart() {
    let types = [
        "tuple<vector<2xi8>, i1>",
        "tuple<vector<2xi8>, i16>",
        "tuple<vector<2xi8>>",
        "!llvm.ptr",
        "!llvm.ptr<1>",
        "!llvm.struct<\"a\", (struct<\"b\", (struct<\"a\">)>)>",
        "!llvm.struct<\"b\", (struct<\"a\", (struct<\"b\">)>)>",
    ];
    let text = declarations(types.iter().chain(&types).flat_map(|ty| [*ty; 2]));
    let module = parse_source(&text, &super::context()).unwrap();
    let printed = module.root.display(&module.ir).to_string();
    assert!(text.lines().all(|line| printed.contains(line)), "{printed}");
}

#[test]
fn its_checks_run_each_time() {
    let cx = Context::new(crate::registry().with::<Counted>());
    let types = ["!counted.item", "tuple<!counted.item>", "!llvm.array<2 x !counted.item>"];
    parse_source(&declarations(types.iter().flat_map(|ty| [*ty; 10])), &cx).unwrap();
    assert_eq!(TIMES_READ.load(Ordering::Relaxed), 30);
}
