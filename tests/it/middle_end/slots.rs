//! `sroa` and `mem2reg` on the llvm dialect.

use xrcf_core::prelude::*;
use xrcf_llvm::{ArrayType, DataLayout, PointerType, StructType};

use super::{ops, parse, print, transformed};

fn function(body: &str) -> String {
    format!(
        "!pair = !llvm.struct<(i32, i64)>
         llvm.func @escape(!llvm.ptr)
         llvm.func @f(%x: i32, %y: i64, %c: i1, %outer: !llvm.ptr) -> i64 {{
           %one = llvm.mlir.constant(1 : i64) : i64
           %eight = llvm.mlir.constant(8 : i64) : i64
           %sixteen = llvm.mlir.constant(16 : i64) : i64
           %p = llvm.alloca %one x !pair : (i64) -> !llvm.ptr
           %second = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
           %n = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
           {body}
           llvm.return %r : i64
         }}"
    )
}

fn copy(to: &str, from: &str, length: &str) -> String {
    format!(
        "\"llvm.intr.memcpy\"({to}, {from}, {length}) <{{isVolatile = false}}> : (!llvm.ptr, !llvm.ptr, i64) -> ()\n"
    )
}

/// The lines of the function's body after both passes and cleaning up.
fn promoted_in(attributes: &str, body: &str) -> String {
    let text = function(body).replace(
        "llvm.func @escape",
        &format!("module attributes {{{attributes}}} {{ llvm.func @escape"),
    );
    let text = print(&transformed("sroa,mem2reg,canonicalize", &(text + "}")));
    let lines = text.lines().skip_while(|line| !line.contains("@f(")).skip(1).map(str::trim);
    lines.filter(|line| !matches!(*line, "}" | "")).collect::<Vec<_>>().join("\n")
}

fn promoted(body: &str) -> String {
    promoted_in("", body)
}

#[test]
fn a_field_is_found_by_its_offset_whatever_the_way_there() {
    let body = "llvm.store %y, %second : i64, !llvm.ptr
                llvm.store %x, %p : i32, !llvm.ptr
                %bytes = llvm.getelementptr %p[%eight] : (!llvm.ptr, i64) -> !llvm.ptr, i8
                %r = llvm.load %bytes : !llvm.ptr -> i64";
    assert_eq!(promoted(body), "llvm.return %arg1 : i64");
    // Where the field starts at 4, the load would reach past the end.
    assert!(promoted_in("llvm.data_layout = \"e-i64:32\"", body).contains("llvm.alloca"));
}

#[test]
fn a_slot_stays_if_an_access_cannot_be_followed() {
    for access in [
        "llvm.call @escape(%n) : (!llvm.ptr) -> ()",
        "llvm.store %n, %outer : !llvm.ptr, !llvm.ptr",
        "llvm.store volatile %y, %n : i64, !llvm.ptr",
        "%q = llvm.getelementptr %n[%y] : (!llvm.ptr, i64) -> !llvm.ptr, i8  llvm.store %x, %q : i32, !llvm.ptr",
        "%q = llvm.getelementptr %n[4] : (!llvm.ptr) -> !llvm.ptr, i8  llvm.store %x, %q : i32, !llvm.ptr",
        "llvm.store %c, %n : i1, !llvm.ptr",
        &copy("%n", "%outer", "%y"),
    ] {
        let text = promoted(&format!("{access}\n%r = llvm.load %n : !llvm.ptr -> i64"));
        assert_eq!(text.matches("llvm.alloca").count(), 1, "{access}\n{text}");
    }
}

#[test]
fn a_slot_whose_address_another_holds_goes_too() {
    let body = "%holder = llvm.alloca %one x !llvm.ptr : (i64) -> !llvm.ptr
                llvm.store %n, %holder : !llvm.ptr, !llvm.ptr
                %again = llvm.load %holder : !llvm.ptr -> !llvm.ptr
                llvm.store %y, %again : i64, !llvm.ptr
                %r = llvm.load %n : !llvm.ptr -> i64";
    assert_eq!(promoted(body), "llvm.return %arg1 : i64");
}

#[test]
fn a_narrow_access_has_the_bytes_that_come_first() {
    let body = "%wide = llvm.mlir.constant(0x1111111122222222 : i64) : i64
                %narrow = llvm.mlir.constant(0x33 : i8) : i8
                llvm.store %wide, %n : i64, !llvm.ptr
                llvm.store %narrow, %n : i8, !llvm.ptr
                %half = llvm.load %n : !llvm.ptr -> i32
                %r = llvm.zext %half : i32 to i64";
    for (layout, wanted) in [("e", 0x2222_2233), ("E", 0x3311_1111)] {
        let text = promoted_in(&format!("llvm.data_layout = \"{layout}\""), body);
        assert_eq!(
            text,
            format!("%0 = llvm.mlir.constant({wanted} : i64) : i64\nllvm.return %0 : i64")
        );
    }
}

#[test]
fn a_struct_that_is_stored_whole_can_be_read_by_field() {
    let body = "%none = llvm.mlir.poison : !pair
                %whole = llvm.insertvalue %y, %none[1] : !pair
                llvm.store %whole, %p : !pair, !llvm.ptr
                %r = llvm.load %second : !llvm.ptr -> i64";
    assert_eq!(promoted(body), "llvm.return %arg1 : i64");
}

#[test]
fn a_vector_comes_apart_only_where_it_is_cut() {
    let read = |ty: &str, from: &str| {
        promoted(&format!(
            "%v = llvm.bitcast %y : i64 to vector<2xi32>
             llvm.store %v, %second : vector<2xi32>, !llvm.ptr
             %last = llvm.getelementptr %second[1] : (!llvm.ptr) -> !llvm.ptr, i32
             %part = llvm.load {from} : !llvm.ptr -> {ty}
             %r = llvm.zext %part : {ty} to i64"
        ))
    };
    let (cut, whole) = (read("i32", "%last"), read("i48", "%second"));
    assert!(cut.contains("llvm.extractelement") && !cut.contains("llvm.alloca"), "{cut}");
    assert!(whole.contains("llvm.trunc") && !whole.contains("llvm.alloca"), "{whole}");
}

#[test]
fn copies_between_slots_become_values() {
    let body = [
        "%q = llvm.alloca %one x !pair : (i64) -> !llvm.ptr\n llvm.store %y, %second : i64, !llvm.ptr\n",
        &copy("%q", "%p", "%sixteen"),
        "%field = llvm.getelementptr %q[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair\n",
        &copy("%n", "%field", "%eight"),
        "%r = llvm.load %n : !llvm.ptr -> i64",
    ];
    assert_eq!(promoted(&body.concat()), "llvm.return %arg1 : i64");
}

#[test]
fn a_copy_keeps_the_padding() {
    let body = copy("%p", "%outer", "%sixteen") + "llvm.call @escape(%outer) : (!llvm.ptr) -> ()\n";
    let body = body + &copy("%outer", "%p", "%sixteen") + "%r = llvm.add %y, %y : i64";
    let text = promoted(&body);
    assert!(
        text.starts_with("%0 = llvm.load %arg3 {alignment = 1 : i64} : !llvm.ptr -> vector<16xi8>"),
        "{text}"
    );
    assert_eq!(ops(&transformed("mem2reg", &function(&body)), "llvm.alloca").len(), 1);
}

#[test]
fn a_fill_gives_each_field_its_bytes() {
    let fill = |byte: &str| {
        promoted(&format!(
            "%byte = llvm.mlir.constant({byte} : i8) : i8
             \"llvm.intr.memset\"(%p, %byte, %sixteen) <{{isVolatile = false}}> : (!llvm.ptr, i8, i64) -> ()
             %r = llvm.load %second : !llvm.ptr -> i64"
        ))
    };
    assert!(fill("0").starts_with("%0 = llvm.mlir.constant(0 : i64)"));
    assert!(
        fill("2")
            .starts_with(&format!("%0 = llvm.mlir.constant({} : i64)", 0x0202_0202_0202_0202_i64))
    );
}

#[test]
fn a_block_gets_an_argument_only_where_the_value_is_read() {
    let module = transformed(
        "mem2reg",
        "llvm.func @f(%x: i64, %c: i1) -> i64 {
           %one = llvm.mlir.constant(1 : i64) : i64
           %kept = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
           %temporary = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
           llvm.br ^loop
         ^loop:
           llvm.store %x, %temporary : i64, !llvm.ptr
           llvm.cond_br %c, ^change, ^end
         ^change:
           %t = llvm.load %temporary : !llvm.ptr -> i64
           llvm.store %t, %kept : i64, !llvm.ptr
           llvm.br ^loop
         ^end:
           %r = llvm.load %kept : !llvm.ptr -> i64
           llvm.return %r : i64
         }",
    );
    insta::assert_snapshot!(print(&module), @r"
    module {
      llvm.func @f(%arg0: i64, %arg1: i1) -> i64 {
        %0 = llvm.mlir.constant(1 : i64) : i64
        %1 = llvm.mlir.undef : i64
        llvm.br ^bb1(%1 : i64)
      ^bb1(%2: i64):  // 2 preds: ^bb0, ^bb2
        llvm.cond_br %arg1, ^bb2, ^bb3
      ^bb2:  // pred: ^bb1
        llvm.br ^bb1(%arg0 : i64)
      ^bb3:  // pred: ^bb1
        llvm.return %2 : i64
      }
    }
    ");
}

#[test]
fn a_region_that_may_run_later_keeps_its_slot() {
    let body = "llvm.store %y, %n : i64, !llvm.ptr
                \"other.closure\"() ({ %l = llvm.load %n : !llvm.ptr -> i64  \"other.end\"(%l) : (i64) -> () }) : () -> ()
                %r = llvm.add %y, %y : i64";
    assert!(promoted(body).contains("llvm.alloca"));
}

#[test]
fn a_layout_comes_from_either_attribute() {
    let spec = "dlti.dl_spec = #dlti.dl_spec<i64 = dense<32> : vector<2xi64>, !llvm.ptr = dense<32> : vector<4xi64>>";
    for (attributes, offsets) in [
        ("", [8, 16, 32]),
        ("llvm.data_layout = \"e-p:32:32-i64:64\"", [8, 16, 24]),
        (spec, [4, 12, 16]),
    ] {
        let module = parse(&format!("module attributes {{{attributes}}} {{}}"));
        let (cx, layout) = (&module.ir, DataLayout::around(&module.ir, module.root));
        let fields = [Type::I8, Type::I64, PointerType::default_type(cx), Type::int(128)];
        let record = StructType::literal(fields).intern(cx);
        assert_eq!([1, 2, 3].map(|index| layout.member(record, index).unwrap().0), offsets);
        assert_eq!(layout.size(StructType::packed(fields[..2].to_vec()).intern(cx)), Some(9));
        assert_eq!(layout.size(ArrayType { len: 3, element: Type::int(24) }.intern(cx)), Some(12));
        let endless = StructType::define(cx, "endless", [StructType::named(cx, "endless")], false);
        assert_eq!(layout.size(endless.unwrap()), None);
    }
}
