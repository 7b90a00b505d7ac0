//! Tests of the `tensor` dialect.

use xrcf_core::prelude::*;
use xrcf_core::transforms::Canonicalizer;
use xrcf_tensor::{ResolveResultDims, Tensor};

const INPUTS: &str = "%m: tensor<4x6xf32>, %d: tensor<?x?xf32>, %x: f32, %i: index, %j: index";

fn function(body: &str, ty: &str) -> Result<xrcf_core::Parsed, Diagnostics> {
    let text = format!("func.func @f({INPUTS}) -> {ty} {{ {body}\n return %r : {ty} }}");
    xrcf_core::parse_source(
        text.as_str(),
        &Context::new(Registry::new().with::<Tensor>().with::<xrcf_func::Func>()),
    )
}

/// The ops that `pass` leaves of `body`, which defines `%r`.
fn after(pass: impl Pass, body: &str, ty: &str) -> String {
    let mut module = function(body, ty).unwrap();
    Pipeline::new().with(pass).run(&mut module.ir, module.root).unwrap();
    let text = module.root.display(&module.ir).to_string();
    let lines: Vec<&str> =
        text.lines().map(str::trim).skip_while(|it| !it.starts_with("func")).skip(1).collect();
    lines.join("\n").trim_end_matches(['}', '\n']).to_owned()
}

fn simplified(body: &str, ty: &str) -> String {
    after(Canonicalizer::default(), body, ty)
}

#[test]
fn the_documented_examples_hold() {
    xrcf_core::reference::assert_examples::<Tensor>(Registry::new().with::<xrcf_func::Func>());
}

#[test]
fn ops_whose_types_do_not_fit_are_refused() {
    for (body, wanted) in [
        ("tensor.empty() : tensor<?xf32>", "needs a size for each `?`"),
        ("tensor.extract %m[%i] : tensor<4x6xf32>", "an index for each of 2 dimensions"),
        ("tensor.cast %m : tensor<4x6xf32> to tensor<6x4xf32>", "cannot make"),
        ("tensor.from_elements %x : tensor<2xf32>", "needs each element"),
        ("tensor.extract_slice %m[0, 0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2xf32>", "is not that without"),
        ("tensor.collapse_shape %m [[0, 1]] : tensor<4x6xf32> into tensor<?xf32>", "'tensor.collapse_shape' op"),
        ("tensor.concat dim(2) %m : (tensor<4x6xf32>) -> tensor<4x6xf32>", "joins along dimension 2"),
        (
            "tensor.pad %m low[9223372036854775807, 0] high[1, 0] { ^b(%a: index, %b: index): tensor.yield %x : f32 }
             : tensor<4x6xf32> to tensor<?x6xf32>",
            "negative or too large",
        ),
    ] {
        let error = function(&format!("%bad = {body}\n %r = arith.negf %x : f32"), "f32").map(drop).unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
    }
}

#[test]
fn constant_sizes_move_into_the_type() {
    let body = "%two = arith.constant 2 : index
                %r = tensor.extract_slice %m[%two, %i] [%two, %j] [1, 1] : tensor<4x6xf32> to tensor<?x?xf32>";
    assert!(
        simplified(body, "tensor<?x?xf32>")
            .contains("[2, %arg3] [2, %arg4] [1, 1] : tensor<4x6xf32> to tensor<2x?xf32>")
    );
}

#[test]
fn a_slice_that_would_be_out_of_bounds_keeps_its_operands() {
    let body = "%nine = arith.constant 9 : index
                %r = tensor.extract_slice %m[0, 0] [%nine, 6] [1, 1] : tensor<4x6xf32> to tensor<?x6xf32>";
    assert!(simplified(body, "tensor<?x6xf32>").contains("[%c9, 6]"));
}

#[test]
fn a_reshape_and_its_opposite_cancel_only_if_the_sizes_follow() {
    let there_and_back = |from: &str, ty: &str, sizes: &str| {
        let body = format!(
            "%t = tensor.cast %d : tensor<?x?xf32> to {ty}
             %flat = tensor.collapse_shape %t [[0, 1]] : {ty} into {from}
             %r = tensor.expand_shape %flat [[0, 1]] output_shape [{sizes}] : {from} into {ty}"
        );
        simplified(&body, ty)
    };
    assert!(!there_and_back("tensor<?xf32>", "tensor<?x3xf32>", "%i, 3").contains("_shape"));
    assert!(there_and_back("tensor<?xf32>", "tensor<?x?xf32>", "%i, %j").contains("expand_shape"));
}

#[test]
fn elements_are_read_through_the_ops_that_made_them() {
    let body = "%c = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
                %flat = tensor.collapse_shape %c [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
                %four = arith.constant 4 : index
                %r = tensor.extract %flat[%four] : tensor<6xi8>";
    assert_eq!(simplified(body, "i8"), "%c5_i8 = arith.constant 5 : i8\nreturn %c5_i8 : i8");
}

#[test]
fn a_size_is_computed_without_its_tensor() {
    let body = "%p = tensor.pad %d low[1, 0] high[%i, 0] { ^b(%a: index, %b: index): tensor.yield %x : f32 }
                  : tensor<?x?xf32> to tensor<?x?xf32>
                %zero = arith.constant 0 : index
                %r = tensor.dim %p, %zero : tensor<?x?xf32>";
    let text = after(ResolveResultDims::default(), body, "index");
    assert!(text.contains("affine.apply") && !text.contains("tensor.pad"), "{text}");
}

#[test]
fn what_a_negative_padding_cuts_off_does_not_come_back() {
    let pad = |from: &str, low: i64, high: i64, types: &str| {
        format!(
            "tensor.pad {from} low[{low}, 0] high[{high}, 0]
               {{ ^b(%a: index, %b: index): tensor.yield %x : f32 }} : {types}\n"
        )
    };
    let count = |body: String| simplified(&body, "tensor<4x6xf32>").matches("tensor.pad").count();
    assert_eq!(
        count(format!("%r = {}", pad("%m", -1, 1, "tensor<4x6xf32> to tensor<4x6xf32>"))),
        1
    );
    let cut = pad("%m", -1, 0, "tensor<4x6xf32> to tensor<3x6xf32>");
    let refilled = pad("%cut", 1, 0, "tensor<3x6xf32> to tensor<4x6xf32>");
    assert_eq!(count(format!("%cut = {cut} %r = {refilled}")), 2);
}

#[test]
fn a_chain_of_generated_tensors_is_inlined_only_while_it_is_small() {
    let chain = |length: usize| {
        let link = |at| {
            format!(
                "%g{} = tensor.generate {{ ^b(%k: index):
                   %a = tensor.extract %g{at}[%k] : tensor<4xf32>
                   %b = tensor.extract %g{at}[%j] : tensor<4xf32>
                   %sum = arith.addf %a, %b : f32
                   tensor.yield %sum : f32
                 }} : tensor<4xf32>\n",
                at + 1
            )
        };
        let links: String = (0..length).map(link).collect();
        let body = format!(
            "%g0 = tensor.splat %x : tensor<4xf32>
             {links} %r = tensor.extract %g{length}[%i] : tensor<4xf32>"
        );
        simplified(&body, "f32")
    };
    assert!(!chain(4).contains("tensor."));
    assert!(chain(14).lines().count() < 1000);
}

#[test]
fn each_link_of_a_chain_has_the_size_of_the_first() {
    let body = "%c0 = arith.constant 0 : index
                %a = tensor.insert %x into %d[%i, %j] : tensor<?x?xf32>
                %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
                %b = tensor.empty(%rows) : tensor<?xf32>
                %c = tensor.insert %x into %b[%i] : tensor<?xf32>
                %length = tensor.dim %c, %c0 : tensor<?xf32>
                %r = arith.muli %rows, %length : index";
    let wanted = "%c0 = arith.constant 0 : index\n\
                  %dim = tensor.dim %arg1, %c0 : tensor<?x?xf32>\n\
                  %0 = arith.muli %dim, %dim : index\n\
                  return %0 : index";
    assert_eq!(after(ResolveResultDims::default(), body, "index"), wanted);
}
