//! The files of an imported dialect's library.

use foldhash::HashSet;

use super::Files;
use super::source::Source;
use super::text::comment;
use crate::model::{Dialect, Rule};

/// How many names go in one `ops(..)`, so that it fits on a line or two.
const LIST_WIDTH: usize = 80;

/// The helpers of the constraints that go by name: what they are called, and what they look at.
const BY_NAME: [(&str, &str, &str); 2] =
    [("is_type", "ty: Type", "OpaqueType"), ("is_attr", "attr: Attribute", "OpaqueAttr")];

/// `key(a, b)`, as often as it takes.
fn lists<'a>(key: &str, names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut().filter(|line| line.len() + name.len() < LIST_WIDTH) {
            Some(line) => line.extend([", ", name]),
            None => lines.push(name.clone()),
        }
    }
    lines.iter().map(|line| format!("{key}({line})")).collect()
}

fn translated(dialect: &Dialect, is_canonical: bool) -> Vec<&Rule> {
    dialect
        .rules
        .iter()
        .filter(|rule| rule.code.is_ok() && rule.is_canonical == is_canonical)
        .collect()
}

pub(super) fn files(dialect: &Dialect) -> Files {
    let (name, ident) = (&dialect.name, &dialect.ident);
    let defs = dialect.types.iter().chain(&dialect.attrs).map(|def| &def.ident);
    let others = dialect
        .enums
        .iter()
        .map(|it| &it.ident)
        .chain(dialect.constraints.iter().map(|it| &it.ident));
    let items: HashSet<&str> = dialect
        .ops()
        .map(|op| &op.ident)
        .chain(defs)
        .chain(others)
        .chain([ident])
        .map(String::as_str)
        .collect();

    let (mut files, mut modules) = (Vec::new(), Vec::new());
    let [mut attrs, mut enums, mut types] = <[Source; 3]>::default();
    dialect.attrs.iter().for_each(|def| attrs.def(ident, "AttrDef", def));
    dialect.enums.iter().for_each(|item| enums.enumeration(ident, item));
    dialect.types.iter().for_each(|def| types.def(ident, "TypeDef", def));
    for (module, doc, source) in [
        ("attrs", "The attributes", attrs),
        ("constraints", "The constraints on the types and attributes", constraints(dialect)),
        ("enums", "The enums and bit flags", enums),
        ("patterns", "The rewrite patterns", patterns(dialect)),
        ("types", "The types", types),
    ] {
        if !source.is_empty() {
            files.push((
                format!("src/{module}.rs"),
                source.finish(&format!("{doc} of the `{name}` dialect."), "", &items),
            ));
            modules.push((module, module != "patterns" || source.mentions("rewrites")));
        }
    }

    let is_split = dialect.groups.len() > 1;
    for group in &dialect.groups {
        let mut source = Source::default();
        if is_split {
            let ops = lists("ops", group.ops.iter().map(|op| &op.ident));
            source.text("/// The ops of this file.\n");
            source.attribute("op_group", &[vec![format!("dialect({ident})")], ops].concat());
            source.text(&format!("pub struct {};\n\n", group.ident));
        }
        group.classes.iter().for_each(|(class, structure)| source.class(ident, class, structure));
        group.ops.iter().for_each(|op| source.op(ident, op));
        let (path, doc) = match is_split {
            true => (
                format!("src/ops/{}.rs", group.module),
                format!("The {} ops.", group.module.replace('_', " ").trim_end()),
            ),
            false => ("src/ops.rs".to_owned(), format!("The ops of the `{name}` dialect.")),
        };
        files.push((path, source.finish(&doc, "", &items)));
    }
    if is_split {
        let all: Vec<_> =
            dialect.groups.iter().map(|group| (group.module.as_str(), true)).collect();
        files.push((
            "src/ops/mod.rs".to_owned(),
            format!("//! The ops of the `{name}` dialect.\n\n{}", declarations(&all)),
        ));
    }
    modules.extend((!dialect.groups.is_empty()).then_some(("ops", true)));
    files.push((
        "src/lib.rs".to_owned(),
        root(dialect).finish(
            &format!("The `{name}` dialect."),
            &declarations(&modules),
            &HashSet::default(),
        ),
    ));
    files
}

/// Declares modules, and exports those that have items.
fn declarations(modules: &[(&str, bool)]) -> String {
    let declared: String = modules.iter().map(|(module, _)| format!("mod {module};\n")).collect();
    let exported: String = modules
        .iter()
        .filter(|it| it.1)
        .map(|(module, _)| format!("pub use {module}::*;\n"))
        .collect();
    format!("{declared}\n{exported}\n")
}

fn root(dialect: &Dialect) -> Source {
    let (ident, mut source) = (&dialect.ident, Source::default());
    let ops = match &dialect.groups[..] {
        [only] => lists("ops", only.ops.iter().map(|op| &op.ident)),
        groups => lists("ops", groups.iter().map(|group| &group.ident)),
    };
    let enums = dialect.enums.iter().filter(|it| it.attr.is_some()).map(|it| &it.ident);
    let (types, attrs) = (
        lists("types", dialect.types.iter().map(|it| &it.ident)),
        lists("attrs", dialect.attrs.iter().map(|it| &it.ident).chain(enums)),
    );
    let mut options = [vec![format!("name = {:?}", dialect.name)], ops, types, attrs].concat();
    options.extend(
        (!translated(dialect, false).is_empty()).then(|| format!("passes({})", dialect.pass)),
    );
    let open =
        dialect.open.iter().map(|what| format!("registry.allow_unknown_{what}::<{ident}>();\n"));
    let steps: String = open
        .chain(
            dialect
                .elements
                .iter()
                .map(|(place, ty)| format!("registry.allow_in_{place}::<{ty}>();\n")),
        )
        .collect();
    options.extend((!steps.is_empty()).then(|| "register(register)".to_owned()));
    let mut gaps = dialect.gaps.clone();
    gaps.sort_by_key(|gap| gap.kind);
    source.preamble(&dialect.doc, &gaps);
    source.attribute("dialect", &options);
    source.text(&format!("pub struct {ident};\n\n"));
    if !steps.is_empty() {
        source.code(&format!("fn register(registry: &mut Registry) {{\n{steps}}}\n"));
    }
    source
}

fn constraints(dialect: &Dialect) -> Source {
    let mut source = Source::default();
    dialect.constraints.iter().for_each(|constraint| source.constraint(constraint));
    for (function, parameter, opaque) in BY_NAME {
        if source.mentions(function) {
            let subject = parameter.split(':').next().unwrap_or_default();
            source.text("/// Goes by the name in the text, so that it works whether or not the dialect is registered.\n");
            source.code(&format!(
                "fn {function}(cx: &Context, {parameter}, dialect: &str, mnemonic: &str) -> bool {{\n\
                 match {subject}.get::<{opaque}>(cx) {{\n\
                 Some(opaque) => opaque.dialect.as_str(cx) == dialect\n\
                 && opaque.data.as_str(cx).split(['<', ' ', '[', '(']).next() == Some(mnemonic),\n\
                 None => ({subject}.info(cx).dialect_name(), {subject}.info(cx).mnemonic()) == (dialect, mnemonic),\n}}\n}}\n\n"
            ));
        }
    }
    source
}

fn patterns(dialect: &Dialect) -> Source {
    let (ident, pass, mut source) = (&dialect.ident, &dialect.pass, Source::default());
    if let rules @ [_, ..] = &translated(dialect, true)[..] {
        source.rules(
            "add_canonical_patterns",
            "Adds the rules for the ops that have canonical forms.",
            rules,
        );
        source.code(&format!("impl Canonicalize for {ident} {{\nfn patterns(patterns: &mut PatternSet) {{\nadd_canonical_patterns(patterns);\n}}\n}}\n\n"));
    }
    if let rules @ [_, ..] = &translated(dialect, false)[..] {
        source.rules("add_patterns", "Adds the rules that are not for canonical forms.", rules);
        source.text("/// Applies the dialect's rewrite rules until none matches.\n");
        source.code(&format!(
            "#[pass(name = \"apply-{}-patterns\")]\npub struct {pass} {{}}\n\n\
             impl Pass for {pass} {{\nfn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {{\n\
             let mut patterns = PatternSet::new();\nadd_patterns(&mut patterns);\nGreedy::new(patterns).apply(ir, op)\n}}\n}}\n\n",
            crate::names::snake_case(&dialect.name).replace('_', "-")
        ));
    }
    for rule in &dialect.rules {
        if let Err(gap) = &rule.code {
            source.text(
                &(comment(&format!("TODO(port): {}: {}", gap.kind.label(), gap.cpp))
                    + &comment(&format!("{}: {}", rule.name, rule.source))
                    + "\n"),
            );
        }
    }
    source
}
