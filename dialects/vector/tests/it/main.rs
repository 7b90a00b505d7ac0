//! Tests of the `vector` dialect. Those that run programs are with the `xrcf` command.

use xrcf_core::prelude::*;
use xrcf_core::reference::assert_examples;
use xrcf_core::transforms::Canonicalizer;
use xrcf_vector::{LowerVectorMask, LowerVectors, Vector};

fn registry() -> Registry {
    Registry::new().with::<xrcf_func::Func>().with::<Vector>()
}

/// The body of a function after `pass`, or the first line of the error.
fn after(pass: impl Pass, arguments: &str, body: &str) -> String {
    let text = format!("func.func @f({arguments}) {{ {body}\n return }}");
    let outcome = xrcf_core::parse_source(text.as_str(), &Context::new(registry()));
    let outcome = outcome.and_then(|mut module| {
        Pipeline::new().with(pass).run(&mut module.ir, module.root)?;
        Ok(module.root.display(&module.ir).to_string())
    });
    match outcome {
        Ok(text) => {
            let lines: Vec<_> = text.lines().map(str::trim).collect();
            lines[2..lines.len() - 3].join("\n")
        }
        Err(errors) => errors.to_string().lines().next().unwrap().to_owned(),
    }
}

fn simplified(arguments: &str, body: &str) -> String {
    after(Canonicalizer::default(), arguments, body)
}

#[test]
fn the_documented_examples_hold() {
    assert_examples::<Vector>(registry());
}

#[test]
fn rearranged_constants_are_constants() {
    let body = "%a = arith.constant dense<[1, 2]> : vector<2xi8>
                %b = arith.constant dense<[3, 4]> : vector<2xi8>
                %c = vector.interleave %a, %b : vector<2xi8> -> vector<4xi8>
                %d = vector.shape_cast %c : vector<4xi8> to vector<2x2xi8>
                %e = vector.insert %b, %d [0] : vector<2xi8> into vector<2x2xi8>
                vector.print %e : vector<2x2xi8>";
    let expected = "%cst = arith.constant dense<[[3, 4], [2, 4]]> : vector<2x2xi8>\n\
                    vector.print %cst : vector<2x2xi8>";
    assert_eq!(simplified("", body), expected);
}

#[test]
fn an_element_is_traced_to_where_it_comes_from() {
    let body = "%t = vector.transpose %m, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
                %s = vector.shape_cast %t : vector<3x2xf32> to vector<6xf32>
                %c4 = arith.constant 4 : index
                %e = vector.extract %s[%c4] : f32 from vector<6xf32>
                vector.print %e : f32";
    let expected =
        "%0 = vector.extract %arg0[0, 2] : f32 from vector<2x3xf32>\nvector.print %0 : f32";
    assert_eq!(simplified("%m: vector<2x3xf32>", body), expected);
}

#[test]
fn an_insert_at_an_unknown_place_hides_earlier_ones() {
    let body = "%a = vector.insert %x, %v [0] : f32 into vector<2xf32>
                %b = vector.insert %y, %a [%i] : f32 into vector<2xf32>
                %e = vector.extract %b[0] : f32 from vector<2xf32>
                vector.print %e : f32";
    let text = simplified("%v: vector<2xf32>, %x: f32, %y: f32, %i: index", body);
    assert!(text.contains("vector.extract %1[0]"), "{text}");
}

#[test]
fn a_mask_with_constant_bounds_is_clamped() {
    let body = "%large = arith.constant 4294967297 : index
                %mask = vector.create_mask %large : vector<4xi1>
                vector.maskedstore %m[%large], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>";
    let text = simplified("%m: memref<?xf32>, %v: vector<4xf32>", body);
    assert!(
        text.ends_with("vector.store %arg1, %arg0[%c4294967297] : memref<?xf32>, vector<4xf32>")
    );
}

#[test]
fn a_read_gives_what_was_written_only_if_all_of_it_was() {
    let body = |start: i64| {
        format!(
            "%i = arith.constant {start} : index
             %u = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<6xf32>
             %r = vector.transfer_read %u[%i], %x : tensor<6xf32>, vector<4xf32>
             vector.print %r : vector<4xf32>"
        )
    };
    let arguments = "%v: vector<4xf32>, %t: tensor<6xf32>, %x: f32";
    assert_eq!(simplified(arguments, &body(2)), "vector.print %arg0 : vector<4xf32>");
    assert!(simplified(arguments, &body(3)).contains("vector.transfer_read"));
}

#[test]
fn what_cannot_be_unrolled_is_refused() {
    let sum = |ty: &str| {
        after(
            LowerVectors::default(),
            &format!("%v: {ty}"),
            &format!("%s = arith.addf %v, %v : {ty}"),
        )
    };
    assert!(sum("vector<[4]x4xf32>").contains("only the last dimension"));
    assert!(sum("vector<4000000000x4000000000x4xf32>").contains("has over 65536 rows"));
}

#[test]
fn a_mask_has_to_fit_its_op() {
    let body = "%s = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 }
                  : vector<8xi1> -> f32";
    let error = simplified("%v: vector<4xf32>, %m: vector<8xi1>", body);
    assert!(error.ends_with("`mask` is 'vector<8xi1>', but must be 'vector<4xi1>'"), "{error}");
}

#[test]
fn a_masked_op_is_not_merged_with_an_unmasked_one() {
    let body = "%0 = vector.reduction <add>, %arg0 : vector<4xi32> into i32\n\
                %1 = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<4xi32> into i32 } : vector<4xi1> -> i32\n\
                vector.print %0 : i32\n\
                vector.print %1 : i32";
    let cse = xrcf_core::transforms::Cse::default();
    assert_eq!(after(cse, "%arg0: vector<4xi32>, %arg1: vector<4xi1>", body), body);
}

#[test]
fn a_vector_too_large_to_count_is_not_folded() {
    let ty = "vector<4294967296x4294967296xi8>";
    let body = format!("%t = vector.transpose %v, [1, 0] : {ty} to {ty} vector.print %t : {ty}");
    assert!(simplified(&format!("%v: {ty}"), &body).contains("vector.transpose"));
}

#[test]
fn a_long_chain_is_followed_only_if_that_frees_it() {
    let ty = "vector<2x2xf32>";
    let link = |at| format!("%v{} = vector.shuffle %v{at}, %v0 [1, 0] : {ty}, {ty}\n", at + 1);
    let body = (0..200).map(link).collect::<String>()
        + &format!("%e = vector.extract %v200[0, 1] : f32 from {ty} vector.print %e : f32\n");
    let after = |body: &str| simplified(&format!("%v0: {ty}"), body);
    assert!(after(&body).starts_with("%0 = vector.extract %arg0[0, 1]"));
    assert!(after(&format!("{body} vector.print %v200 : {ty}")).contains("vector.extract %199["));
}

#[test]
fn the_passthru_of_an_empty_mask_goes_to_its_first_result() {
    let lowered = |mask: &str, passthru: &str| {
        let body = format!(
            r#"%r:2 = "vector.mask"(%m, %p) ({{ vector.yield %v, %v : vector<4xi8>, vector<4xi8> }})
                 : ({mask}, {passthru}) -> (vector<4xi8>, vector<4xi8>)
               vector.print %r#0 : vector<4xi8>
               vector.print %r#1 : vector<4xi8>"#
        );
        let arguments = format!("%m: {mask}, %p: {passthru}, %v: vector<4xi8>");
        after(LowerVectorMask::default(), &arguments, &body)
    };
    let expected = "%0 = arith.select %arg0, %arg2, %arg1 : vector<4xi1>, vector<4xi8>\n\
                    vector.print %0 : vector<4xi8>\n\
                    vector.print %arg2 : vector<4xi8>";
    assert_eq!(lowered("vector<4xi1>", "vector<4xi8>"), expected);
    assert!(lowered("vector<4xi1>", "vector<4xf32>").ends_with("but must be 'vector<4xi8>'"));
    assert!(lowered("vector<2xi1>", "vector<4xi8>").ends_with("has the shape of `mask`"));
}

#[test]
fn a_masked_reduction_is_neutral_without_infinities_or_nans() {
    for (kind, ty, neutral) in [
        ("minimumf", "f32", "0x7F800000"),
        ("maxnumf", "f32", "0x7FC00000"),
        ("minimumf", "f8E4M3FN", "4.480000e+02"),
        ("maxnumf", "f4E2M1FN", "-6.000000e+00"),
        ("maximumf", "f8E8M0FNU", "5.877470e-39"),
        ("minui", "index", "-1"),
    ] {
        let body = format!(
            "%r = vector.mask %m {{ vector.reduction <{kind}>, %v : vector<4x{ty}> into {ty} }}
               : vector<4xi1> -> {ty}"
        );
        let arguments = format!("%v: vector<4x{ty}>, %m: vector<4xi1>");
        let text = after(LowerVectorMask::default(), &arguments, &body);
        assert!(text.contains(&format!("dense<{neutral}>")), "{text}");
    }
}

#[test]
fn affine_accesses_are_lowered_for_any_layout_and_rank() {
    let strided = "8x8xf32, strided<[?, 2]>";
    for (memref, at, vector, load, store) in [
        ("8x8xf32", "1, 2", "2x4xf32", "vector.load", "vector.store"),
        (strided, "1, 2", "4xf32", "vector.transfer_read", "vector.transfer_write"),
        (strided, "1, 2", "3x2x4xf32", "vector.broadcast", "[2] : vector<2x4xf32>"),
        ("8xf32", "1", "[2]x4xf32", "vector.broadcast", "vector.vscale"),
        ("f32", "", "2x4xf32", "memref.load", "[1, 3] : f32"),
    ] {
        let types = format!("memref<{memref}>, vector<{vector}>");
        let text = format!(
            "func.func @f(%m: memref<{memref}>) {{
               %v = affine.vector_load %m[{at}] : {types}
               affine.vector_store %v, %m[{at}] : {types}
               return
             }}"
        );
        let cx = Context::new(registry().with::<xrcf_affine::Affine>());
        let mut module = xrcf_core::parse_source(text.as_str(), &cx).unwrap();
        let passes = Pipeline::new().with(xrcf_affine::LowerAffine::default());
        passes.run(&mut module.ir, module.root).unwrap();
        xrcf_core::verify::verify(&module.ir, module.root).unwrap();
        let text = module.root.display(&module.ir).to_string();
        assert!(text.contains(load) && text.contains(store), "{text}");
    }
}

#[test]
fn a_negative_position_gives_poison() {
    let text = "func.func @f() -> i8 {
                  %v = arith.constant dense<1> : vector<2x2xi8>
                  %i = arith.constant -1 : index
                  %e = vector.extract %v[1, %i] : i8 from vector<2x2xi8>
                  return %e : i8
                }";
    let module = xrcf_core::parse_source(text, &Context::new(registry())).unwrap();
    let mut interpreter = xrcf_core::evaluate::Interpreter::new(&module.ir, module.root);
    assert!(interpreter.call("f", Vec::<xrcf_core::evaluate::Val>::new()).unwrap()[0].is_poison());
}

#[test]
fn only_its_element_stands_for_a_vector_of_one() {
    let text = "func.func @f(%v: vector<4x1xf32>) { vector.extract %v[2] : memref<2xf32> from vector<4x1xf32>  return }";
    let error = xrcf_core::parse_source(text, &Context::new(registry())).unwrap_err();
    assert!(error.to_string().contains("'vector<1xf32>'"), "{error}");
}

#[test]
fn a_gather_of_single_elements_runs_on_into_other_rows() {
    // Memory does not pack `i4` as a vector does, so each element is accessed by itself.
    let text = "func.func @f(%columns: index) -> i4 {
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %memory = memref.alloca(%columns) : memref<3x?xi4>
      %offsets = arith.constant dense<[-1, 3]> : vector<2xi32>
      %mask = arith.constant dense<true> : vector<2xi1>
      %values = arith.constant dense<[2, 5]> : vector<2xi4>
      vector.scatter %memory[%one, %zero] [%offsets], %mask, %values
        : memref<3x?xi4>, vector<2xi32>, vector<2xi1>, vector<2xi4>
      %from_start = arith.constant dense<[5, 1]> : vector<2xi32>
      %found = vector.gather %memory[%zero, %zero] [%from_start], %mask, %values
        : memref<3x?xi4>, vector<2xi32>, vector<2xi1>, vector<2xi4> into vector<2xi4>
      %a = vector.extract %found[0] : i4 from vector<2xi4>
      %b = vector.extract %found[1] : i4 from vector<2xi4>
      %difference = arith.subi %a, %b : i4
      return %difference : i4
    }";
    let mut module = xrcf_core::parse_source(text, &Context::new(registry())).unwrap();
    Pipeline::new().with(LowerVectors::default()).run(&mut module.ir, module.root).unwrap();
    let mut interpreter = xrcf_core::evaluate::Interpreter::new(&module.ir, module.root);
    let results = interpreter.call("f", [xrcf_core::evaluate::Val::index(2)]).unwrap();
    assert_eq!(results[0].as_i64(), Some(3));
}
