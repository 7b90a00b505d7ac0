//! Random valid instances of an op, in the generic form, each with some other op after it.

use xrcf_format::op::{Arity, AttrKind};

use super::model::{Model, Region, Types, Value, sizes_name};
use crate::support::Random;

const TYPES: &[&str] = &[
    "i32",
    "index",
    "i1",
    "vector<2xi32>",
    "vector<2xi1>",
    "!u.t",
    "!p.box",
    "!p.box<3>",
    "!p<list[1]>",
    "!p<list[1] * 2>",
    "!p<wrap i32>",
    "!p<wrap !p.box>",
    "() -> ()",
    "(i32) -> i32",
    "(index, i1) -> (i32, i32)",
];
const FUNCTIONS: [(&str, &[&str]); 3] = [
    ("() -> ()", &[]),
    ("(i32) -> i32", &["i32"]),
    ("(index, i1) -> (i32, i32)", &["index", "i1"]),
];
const NEXT_OPS: &[&str] = &[
    "",
    "%next = \"u.op\"() : () -> i1",
    "\"u.op\"() : () -> ()",
    "builtin.module {}",
    "%named = builtin.unrealized_conversion_cast to i1",
];

type TypeList = Vec<&'static str>;

struct Instance<'a> {
    random: &'a mut Random,
    t: &'static str,
    u: &'static str,
    ts: TypeList,
    f: (&'static str, &'static [&'static str]),
    /// The length of every list, if they have to be equal.
    length: Option<usize>,
    properties: Vec<String>,
}

fn sizes(name: &str, lists: &[TypeList]) -> String {
    let sizes: Vec<String> = lists.iter().map(|list| list.len().to_string()).collect();
    format!("{name} = array<i32{}{}>", if sizes.is_empty() { "" } else { ": " }, sizes.join(", "))
}

fn enclosed(open: &str, items: &[String], close: &str) -> String {
    if items.is_empty() { String::new() } else { format!("{open}{}{close}", items.join(", ")) }
}

impl Instance<'_> {
    fn count(&mut self, arity: Arity) -> usize {
        match arity {
            Arity::One => 1,
            Arity::Optional => self.random.index(2),
            _ => self.length.unwrap_or_else(|| self.random.index(3)),
        }
    }

    fn types(&mut self, types: Types, arity: Arity) -> TypeList {
        let is_vector = self.t.starts_with("vector");
        let choices: &[&str] = match types {
            Types::Ts => return self.ts.clone(),
            Types::InputsF => return self.f.1.to_vec(),
            Types::Any => TYPES,
            Types::I32 => &["i32"],
            Types::Boxed => &TYPES[6..8],
            Types::Bracketed => &TYPES[8..10],
            Types::Wrapper => &TYPES[10..12],
            Types::T => &[self.t],
            Types::U => &[self.u],
            Types::F => &[self.f.0],
            Types::BoolLikeT => &[if is_vector { "vector<2xi1>" } else { "i1" }],
            Types::SameShapeT => {
                if is_vector {
                    &TYPES[3..5]
                } else {
                    &TYPES[..3]
                }
            }
        };
        (0..self.count(arity)).map(|_| self.random.pick(choices)).collect()
    }

    fn field(&mut self, value: &Value) -> TypeList {
        if value.arity != Arity::Nested {
            return self.types(value.types, value.arity);
        }
        let lists: Vec<_> =
            (0..self.count(value.arity)).map(|_| self.types(value.types, value.arity)).collect();
        self.properties.push(sizes(sizes_name(value.name), &lists));
        lists.concat()
    }

    fn side(&mut self, model: &Model, values: &[Value], sizes_name: &str) -> TypeList {
        let fields: Vec<_> = values.iter().map(|value| self.field(value)).collect();
        self.properties.extend(model.slot(sizes_name).map(|_| sizes(sizes_name, &fields)));
        fields.concat()
    }

    fn region(&mut self, model: &Model, region: &Region, operands: &[&'static str]) -> String {
        if region.min_blocks == 0 && self.random.one_in(3) {
            return "{}".to_owned();
        }
        let types = match region.arguments {
            Some(list) => list.iter().flat_map(|types| self.types(*types, Arity::One)).collect(),
            // Like the operands, so that `bind` has a chance to fit.
            None if self.random.one_in(2) => operands.to_vec(),
            None => self.types(Types::Any, Arity::Variadic),
        };
        let arguments: Vec<String> =
            types.iter().enumerate().map(|(index, ty)| format!("%in{index}: {ty}")).collect();
        let ops = match model.needs_no_terminator {
            true => self.random.pick(&["", "builtin.module {}"]),
            false => self.random.pick(&[
                "p.end",
                "p.end",
                "p.end {u.a}",
                "builtin.module {} p.end",
                "p.end ^second: p.end",
            ]),
        };
        format!("{{ ^entry{}: {ops} }}", enclosed("(", &arguments, ")"))
    }
}

pub fn random_module(random: &mut Random, model: &Model) -> String {
    let (t, u, f) = (random.pick(TYPES), random.pick(&TYPES[..2]), random.pick(&FUNCTIONS));
    let length = model.equal_variadics.then(|| random.index(3));
    let mut instance = Instance { random, t, u, ts: Vec::new(), f, length, properties: Vec::new() };
    instance.ts = instance.types(Types::Any, Arity::Variadic);
    let operands = instance.side(model, &model.operands, "operandSegmentSizes");
    let results = instance.side(model, &model.results, "resultSegmentSizes");
    let (mut regions, mut successors) = (Vec::new(), Vec::new());
    for region in &model.regions {
        regions.extend(
            (0..instance.count(region.arity)).map(|_| instance.region(model, region, &operands)),
        );
    }
    for (_, arity) in &model.successors {
        successors.extend(
            (0..instance.count(*arity)).map(|_| instance.random.pick(&["^one", "^two"]).to_owned()),
        );
    }
    let Instance { random, mut properties, .. } = instance;
    for attr in model.attrs.iter().filter(|attr| attr.presence != AttrKind::Sizes) {
        if attr.presence == AttrKind::Required || random.one_in(2) {
            properties.push(format!(
                "{} = {}",
                attr.name,
                random.pick(attr.kind.samples).replace("$T", t)
            ));
        }
    }
    let names: Vec<String> = (0..operands.len()).map(|index| format!("%v{index}")).collect();
    let inputs: Vec<String> =
        names.iter().zip(&operands).map(|(name, ty)| format!("{name}: {ty}")).collect();
    let op = format!(
        "\"r.op\"({}){} {} {} {} : ({}) -> ({})",
        names.join(", "),
        enclosed("[", &successors, "]"),
        enclosed("<{", &properties, "}>"),
        enclosed("(", &regions, ")"),
        if random.one_in(3) { "{u.a}" } else { "" },
        operands.join(", "),
        results.join(", "),
    );
    let rest = match model.is_terminator {
        true if successors.is_empty() && random.one_in(2) => "",
        true => "^one: p.end ^two: p.end",
        false => random.pick(NEXT_OPS),
    };
    match (model.is_terminator, rest) {
        // Only directly inside a module are the ops of `builtin` written without a dot.
        (false, "" | "builtin.module {}") => {
            let sources = names
                .iter()
                .zip(&operands)
                .map(|(name, ty)| format!("{name} = \"u.op\"() : () -> ({ty})\n"));
            format!("{}{op}\n{rest}", sources.collect::<String>())
        }
        _ => {
            let end = if model.is_terminator { "" } else { "p.end" };
            format!(
                "\"u.holder\"() ({{ ^entry{}: {op} {rest} {end} }}) : () -> ()",
                enclosed("(", &inputs, ")")
            )
        }
    }
}
