//! What is stored in few bits when it is small comes back the same at every size.

use std::collections::HashSet;

use xrcf_core::attrs::IntegerAttr;
use xrcf_core::ir::OpMap;
use xrcf_core::prelude::*;
use xrcf_core::{Parsed, parse_source};

const CAST: &str = "builtin.unrealized_conversion_cast to i1";

fn parse(text: &str) -> (Parsed, Vec<Op>) {
    let parsed = parse_source(text, &Context::new(Registry::new())).unwrap();
    let ops = parsed.root.region(&parsed.ir, 0).ops(&parsed.ir).collect();
    (parsed, ops)
}

#[test]
fn an_op_keeps_any_location() {
    let (Parsed { mut ir, .. }, ops) = parse(&format!("{CAST} {CAST}"));
    let files = [ops[0].location(&ir).position(&ir).unwrap().file, ir.file("other.mlir")];
    let edges = [0, 1, 511, 512, (1 << 22) - 1, 1 << 22, u32::MAX];
    let mut locations = vec![Location::UNKNOWN];
    for (file, line) in files.into_iter().flat_map(|file| edges.map(|line| (file, line))) {
        locations.extend(edges.map(|column| Location::at(&ir, file, line, column)));
    }
    for pair in locations.windows(2) {
        ops[0].set_location(&mut ir, pair[0]);
        ops[1].set_location(&mut ir, pair[1]);
        assert_eq!([ops[0].location(&ir), ops[1].location(&ir)], pair);
    }
}

#[test]
fn a_new_op_inherits_nothing_from_an_erased_one() {
    let (Parsed { mut ir, .. }, ops) = parse(&format!("{CAST} {CAST} {{a}} loc(\"x\":1:999)"));
    ops[1].erase(&mut ir);
    let copy = Builder::after(&mut ir, ops[0]).clone_op(ops[0], &mut Default::default());
    assert_eq!(copy.discardable(&ir), None);
    assert_eq!(copy.location(&ir), ops[0].location(&ir));
}

#[test]
fn small_and_large_integers_stay_apart() {
    let cx = Context::new(Registry::new());
    let mut seen = HashSet::from([Attribute::unit(&cx)]);
    for ty in [Type::I16, Type::I32, Type::I64, Type::INDEX] {
        for value in -400..700 {
            let attr = Attribute::int(&cx, ty, value);
            let data = attr.get::<IntegerAttr>(&cx).unwrap();
            assert_eq!((data.ty, data.to_i64()), (ty, Some(value)));
            assert_eq!(Attribute::int(&cx, ty, value), attr);
            assert!(seen.insert(attr));
        }
    }
}

#[test]
fn a_side_table_finds_its_keys_in_whatever_order_they_came() {
    let (_, ops) = parse(&format!("{CAST}\n").repeat(5000));
    // The last ops come while the table is too small to index them directly.
    let order = || (0..ops.len()).map(|n| if n % 2 == 0 { ops.len() - 1 - n / 2 } else { n / 2 });
    let mut map: OpMap<usize> = order().map(|n| (ops[n], n)).collect();
    assert!(map.values().copied().eq(order()));
    for n in order().filter(|n| n % 3 == 0) {
        assert_eq!(map.remove(ops[n]), Some(n));
    }
    for (n, &op) in ops.iter().enumerate() {
        assert_eq!(map.get(op), (n % 3 != 0).then_some(&n));
    }
}

#[test]
fn names_of_any_length_stay_apart() {
    // They share their start or their end, and the first stands within a word of the file's start.
    let digits = "12345678901234567890";
    let mut names: Vec<String> = (1..=digits.len()).map(|n| digits[..n].into()).collect();
    names.extend((1..digits.len()).flat_map(|n| ["a", "b"].map(|it| it.to_owned() + &digits[n..])));
    let definitions: String = names.iter().map(|name| format!("%{name} = {CAST}\n")).collect();
    let uses: Vec<String> = names.iter().map(|name| format!("%{name}")).collect();
    let (uses, types) = (uses.join(", "), vec!["i1"; names.len()].join(", "));
    let user = format!("builtin.unrealized_conversion_cast {uses} : {types} to i1");
    let (Parsed { ir, .. }, ops) = parse(&(definitions + &user));
    let (user, definitions) = ops.split_last().unwrap();
    let results: Vec<Value> = definitions.iter().map(|op| op.results(&ir)[0]).collect();
    assert_eq!(user.operands(&ir), results);
}
