//! The text of the attributes that become metadata, and of the data layout.

use insta::assert_snapshot;
use xrcf_core::{Context, ParserConfig, Registry, Source, parse_source};

const VALID: &[&str] = &[
    r#"#llvm.di_basic_type<name = "", encoding = DW_ATE_UTF, tag = DW_TAG_base_type>"#,
    r#"#llvm.di_composite_type<flags = "Public|SingleInheritance", rank = <>, elements = #llvm.di_subrange<count = 3>>"#,
    r#"#llvm.di_derived_type<dwarfAddressSpace = 0, extraData = #llvm.di_null_type>"#,
    r#"#llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_consts(-3)]>"#,
    r#"#llvm.di_subprogram<recId = distinct[7]<>, isRecSelf = true>"#,
    r#"#llvm.tbaa_type_desc<id = "a\22", members = {<#llvm.tbaa_root, 0>}>"#,
    r#"#llvm.alias_scope<id = "s", domain = <id = "d">>"#,
    r#"#llvm.loop_annotation<licm = <disable = false>, peeled = <count = 2 : i32>>"#,
    r#"#llvm.mlir.module_flag<append_unique, "k", "v">"#,
    r#"#dlti.dl_spec<#dlti.dl_entry<i32, 1>, "a" = #dlti.map<"b" = 2>>"#,
];

const INVALID: &[&str] = &[
    r#"t.a = #llvm.di_basic_type<>"#,
    r#"t.a = #llvm.di_composite_type<baseType = #llvm.di_file<"a" in "b">>"#,
    r#"t.a = #llvm.alias_scope<id = 3, domain = <id = "d">>"#,
    r#"t.a = #llvm.mlir.module_flag<error, "k", 1.0>"#,
    r#"t.a = #dlti.map<"k" = 1, "k" = 2>"#,
    r#"dlti.dl_spec = 1"#,
    r#"dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">"#,
    r#"dlti.dl_spec = #dlti.dl_spec<i8 = dense<[16, 8]> : vector<2xi64>>"#,
];

fn print(text: &str) -> Result<String, String> {
    let cx = Context::new(Registry::new().with::<xrcf_llvm::Llvm>());
    let config = ParserConfig::new(&cx).allow_unregistered(true);
    let parsed = parse_source(Source::new("in", text), config).map_err(|it| it.to_string())?;
    Ok(parsed.root.to_text(&parsed.ir, Default::default()))
}

#[test]
fn attributes_print_and_read_back() {
    let printed =
        print(&format!("module attributes {{t.a = [{}]}} {{}}", VALID.join(", "))).unwrap();
    assert_eq!(print(&printed).unwrap(), printed);
    assert_snapshot!(printed);
}

#[test]
fn mistakes_are_refused() {
    let refuse = |entry: &&str| {
        let errors = print(&format!("module attributes {{{entry}}} {{}}")).unwrap_err();
        errors.lines().next().unwrap().to_owned()
    };
    assert_snapshot!(INVALID.iter().map(refuse).collect::<Vec<_>>().join("\n"));
}
