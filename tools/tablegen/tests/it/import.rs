//! Whole crates. `tests/sample` builds one of them, and tests how it behaves.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use xrcf_tablegen::{Dependency, NewCrate};

const STAND_IN: &str = "tests/include";
const MLIR: &str = "/usr/lib/llvm-22/include";
const GUIDE: &str = include_str!("../linked/porting.md");

type Files = BTreeMap<String, String>;

fn files_in(dir: &Path) -> Files {
    let entries = fs::read_dir(dir).unwrap().map(Result::unwrap);
    let files = entries.flat_map(|entry| {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => files_in(&entry.path())
                .into_iter()
                .map(|(path, text)| (format!("{name}/{path}"), text))
                .collect(),
            false => vec![(name, fs::read_to_string(entry.path()).unwrap())],
        }
    });
    files.collect()
}

/// The summary and the files of the crate `name`, or the error.
fn import(
    name: &str,
    td: &str,
    include: &str,
    options: impl FnOnce(NewCrate) -> NewCrate,
) -> Result<(String, Files), String> {
    let dir = tempfile::tempdir().unwrap();
    let (file, target) = (dir.path().join("Sample.td"), dir.path().join(name));
    fs::write(&file, td).unwrap();
    let hide = |text: String| {
        text.replace(&format!("{}{}", dir.path().display(), std::path::MAIN_SEPARATOR), "")
    };
    let summary = options(NewCrate::new(&target).from(file).include_dir(include)).create();
    assert_eq!(summary.is_ok(), target.exists());
    Ok((hide(summary.map_err(|error| hide(error.to_string()))?), files_in(&target)))
}

fn sample_library(include: &str) -> Files {
    let (_, files) =
        import("sample", include_str!("../linked/sample/Sample.td"), include, |new| new).unwrap();
    let library = files.into_iter().filter(|(path, _)| path != "src/main.rs");
    library.filter(|(path, _)| path.starts_with("src/") || path == "PORTING.md").collect()
}

fn assert_is_the_sample(files: &Files) {
    let stored = files_in(Path::new("tests/linked/sample"));
    for (path, text) in files {
        assert_eq!(
            Some(text),
            stored.get(path),
            "{path} differs; `XRCF_WRITE_SAMPLE=1` updates it"
        );
    }
    assert!(stored.keys().all(|path| !path.starts_with("src/") || files.contains_key(path)));
}

#[test]
fn the_sample_crate_is_what_its_td_file_gives() {
    let files = sample_library(STAND_IN);
    if std::env::var_os("XRCF_WRITE_SAMPLE").is_some() {
        files.iter().for_each(|(path, text)| {
            fs::write(Path::new("tests/linked/sample").join(path), text).unwrap()
        });
    }
    assert_is_the_sample(&files);
}

#[test]
#[ignore = "needs MLIR's .td files"]
fn the_sample_crate_is_the_same_with_the_real_files_of_mlir() {
    assert_is_the_sample(&sample_library(MLIR));
}

#[test]
fn the_guide_shows_what_the_import_gives() {
    let block = |kind: &str| {
        GUIDE.split_once(&format!("```{kind}\n")).unwrap().1.split_once("```\n").unwrap().0
    };
    let (summary, files) = import("meter", block("tablegen"), STAND_IN, |new| new).unwrap();
    assert_eq!(summary, block("text"));
    let source: String = files.into_values().collect();
    for item in block("rust").split("\n\n").filter(|item| !item.starts_with("# ")) {
        assert!(source.contains(item), "the guide has\n{item}\nbut the crate has\n{source}");
    }
}

#[test]
fn the_dialect_is_the_one_with_ops_unless_there_are_several() {
    let td = |ops: &str| {
        format!(
            "include \"mlir/IR/OpBase.td\"\ndef A : Dialect {{ let name = \"a\"; }}\ndef B : Dialect {{ let name = \"b\"; }}\n{ops}"
        )
    };
    let chosen = |ops: &str, name: Option<&str>| {
        let imported =
            import("x", &td(ops), STAND_IN, |new| name.into_iter().fold(new, NewCrate::dialect));
        imported.map_or_else(
            |error| error,
            |(summary, _)| summary.split('`').nth(3).unwrap().to_owned(),
        )
    };
    assert_eq!(chosen("def X : Op<B, \"x\">;", None), "b");
    assert_eq!(chosen("def X : Op<B, \"x\">;", Some("a")), "a");
    assert_eq!(
        chosen("", None),
        "error: choose a dialect with `--dialect`; the files have `a`, `b`"
    );
    assert_eq!(chosen("", Some("c")), "error: there is no dialect `c`; the files have `a`, `b`");
    assert_eq!(
        chosen("def C : Dialect { let name = \"c d\"; }", Some("c d")),
        "Sample.td:4:5: error: a dialect cannot be named `c d`"
    );
}

#[test]
fn predicates_that_hold_themselves_or_explode_end_the_import_in_order() {
    let td = |predicates: &str| {
        format!(
            "include \"mlir/IR/OpBase.td\"\ndef A : Dialect {{ let name = \"a\"; }}\n{predicates}\n\
             def X : Op<A, \"x\"> {{ let results = (outs Type<P>:$r); }}"
        )
    };
    let (summary, _) =
        import("x", &td("def P : And<[]> { let children = [P]; }"), STAND_IN, |new| new).unwrap();
    assert!(summary.contains("Predicates"), "{summary}");
    let doubled = "defvar P = !foldl(CPred<\"$_self\">, !range(60), p, i, SubstLeaves<\"$_self\", \"f($_self, $_self)\", p>);";
    let error = import("x", &td(doubled), STAND_IN, |new| new).unwrap_err();
    assert!(error.ends_with("too large when written out"), "{error}");
}

#[test]
fn a_new_crate_is_formatted_and_depends_on_what_it_is_told() {
    let dir = tempfile::tempdir().unwrap();
    let target = dir.path().join("my-math");
    NewCrate::new(&target)
        .dependency(Dependency::Git("https://example.org/\"x".into()))
        .create()
        .unwrap();
    let files = files_in(&target);
    assert!(files["Cargo.toml"].contains(r#"git = "https://example.org/\"x" }"#));
    assert!(files["src/lib.rs"].contains("#[dialect(name = \"my_math\""));
    assert!(files["src/main.rs"].contains(".with::<my_math::MyMath>()"));
    assert!(
        Command::new(env!("CARGO"))
            .args(["fmt", "--check"])
            .current_dir(target)
            .status()
            .unwrap()
            .success()
    );

    // A tool cannot have two dialects of one name.
    NewCrate::new(dir.path().join("cf")).create().unwrap();
    let tool = &files_in(&dir.path().join("cf"))["src/main.rs"];
    assert!(
        tool.contains("xrcf_arith") && !tool.contains("xrcf_cf") && !tool.contains("xrcf_func")
    );
}

#[test]
fn a_folder_that_cannot_be_the_crate_is_left_alone() {
    let dir = tempfile::tempdir().unwrap();
    let refusal = |new: NewCrate| new.create().unwrap_err().message().to_owned();
    fs::write(dir.path().join("notes"), "mine").unwrap();
    assert!(refusal(NewCrate::new(dir.path())).ends_with("is not empty; name a new folder"));
    assert!(refusal(NewCrate::new(dir.path().join("notes"))).starts_with("cannot write"));
    for name in ["My Dialect", "2d", "fn", "test", "xrcf-core", "builtin"] {
        assert!(
            refusal(NewCrate::new(dir.path().join(name)))
                .contains(&format!("cannot be named `{name}`"))
        );
    }
    let elsewhere = Dependency::Path(dir.path().into());
    assert!(
        refusal(NewCrate::new(dir.path().join("a")).dependency(elsewhere))
            .ends_with("is not a checkout of xrcf")
    );
    assert_eq!(
        files_in(dir.path()).into_iter().collect::<Vec<_>>(),
        [("notes".into(), "mine".into())]
    );
}

#[test]
fn cpp_is_translated_exactly_or_listed() {
    let constrained = |cpp: &str| format!("def X : O<\"x\"> {{ let arguments = (ins {cpp}:$a); }}");
    let defaulted = |ty: &str, default: &str| {
        format!(
            "def T : TypeDef<D, \"T\"> {{ let mnemonic = \"t\"; let assemblyFormat = \"(`<` $p^ `>`)?\";
               let parameters = (ins DefaultValuedParameter<\"{ty}\", \"{default}\">:$p); }}"
        )
    };
    let even = r#"def Even : Attr<And<[I64Attr.predicate, CPred<"isEven($_self)">]>> { let baseAttr = I64Attr; }"#;
    let on_stack = r#"def Stacked : MemoryEffect<"Allocate"> { string resource = "Stack"; }
                      def A : Op<D, "a", [MemoryEffects<[Stacked]>]>;"#;
    let zero = r#"def F : O<"f"> { let arguments = (ins F64Attr:$v); let results = (outs F64:$r); }
                  def : Pat<(F ConstantAttr<F64Attr, "0.0">), (F ConstantAttr<F64Attr, "1.0">)>;"#;
    let holding = |param: &str| {
        format!(
            "def A : AttrDef<D, \"A\"> {{ let mnemonic = \"a\"; let assemblyFormat = \"`<` $p `>`\";
               let parameters = (ins {param}); }}"
        )
    };
    let self_typed = r#"class AttributeSelfTypeParameter<string ty> { string cppType = ty; }
                        def S : AttributeSelfTypeParameter<"::mlir::IntegerType">;"#;
    let grouped = r#"def F : I32BitEnumAttr<"F", "", [I32BitEnumAttrCaseBit<"a", 0>,
                         I32BitEnumAttrCaseBit<"b", 1>, I32EnumAttrCase<"all", 3>]>;"#;
    for (td, expected) in [
        (holding(r#""::mlir::ShapedType":$p"#), "p: TypeRef<ShapedOf"),
        (holding(r#""::mlir::TypedAttr":$p"#), "Typed"),
        (self_typed.to_owned() + &holding(r#""int":$p, S:$type"#), "isa<IntegerType>($type)"),
        (grouped.to_owned() + &constrained("F"), "expand_groups"),
        (defaulted("int64_t", "std::numeric_limits<int64_t>::max()"), "numeric_limits"),
        (defaulted("::llvm::ArrayRef<int64_t>", "::llvm::SmallVector<int64_t>()"), "p: Vec<i64>"),
        (defaulted("int64_t", "int64_t()"), "#[param(default)]"),
        (
            constrained(r#"Type<CPred<"::llvm::dyn_cast<::mlir::IndexType>($_self)">>"#),
            "Operand<Index>",
        ),
        (constrained(r#"DefaultValuedAttr<F64Attr, "0.1f">"#), "0.10000000149"),
        (constrained(r#"DefaultValuedAttr<I64Attr, "-1u">"#), "-1u"),
        (format!("{even}\n{}", constrained("Even")), "isEven"),
        (on_stack.to_owned(), "an allocation in `Stack`"),
        (zero.to_owned(), "v.to_bits() == f64::to_bits(0.0)"),
    ] {
        let td = format!(
            "include \"mlir/IR/OpBase.td\"
             def D : Dialect {{ let name = \"d\"; }}
             class O<string name> : Op<D, name>;
             def Any : O<\"any\">;\n{td}"
        );
        let source: String =
            import("d", &td, STAND_IN, |new| new).unwrap().1.into_values().collect();
        assert!(source.contains(expected), "{expected} is not in\n{source}");
    }
}
