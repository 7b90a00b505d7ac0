//! The examples in the documentation of the named ops, by the ranks of their operands.

use xrcf_core::op_class;

#[op_class(
    example = "linalg.{name} ins(%x, %w, %zx, %zw : memref<?x?xi8>, memref<?x?xi8>, i32, i32)
    outs(%y : memref<?x?xi32>)"
)]
pub(super) struct Quantized222 {}

#[op_class(
    example = "linalg.{name} ins(%x, %w, %zx, %zw : memref<?x?x?xi8>, memref<?x?x?xi8>, i32, i32)
    outs(%y : memref<?x?x?xi32>)"
)]
pub(super) struct Quantized333 {}

#[op_class(
    example = "linalg.{name} ins(%x, %w, %zx, %zw : memref<?x?x?x?xi8>, memref<?x?x?xi8>, i32, i32)
    outs(%y : memref<?x?x?x?xi32>)"
)]
pub(super) struct Quantized434 {}

#[op_class(
    example = "linalg.{name} ins(%x, %w, %zx, %zw : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32)
    outs(%y : memref<?x?x?x?xi32>)"
)]
pub(super) struct Quantized444 {}

#[op_class(
    example = "linalg.{name} ins(%x, %w, %zx, %zw : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32)
    outs(%y : memref<?x?x?x?x?xi32>)"
)]
pub(super) struct Quantized445 {}

#[op_class(
    example = "linalg.{name} ins(%x, %w, %zx, %zw : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32)
    outs(%y : memref<?x?x?x?x?xi32>)"
)]
pub(super) struct Quantized555 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?xf32>, memref<?xf32>)
    outs(%y : memref<f32>)")]
pub(super) struct Ranks110 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?xf32>, memref<?xf32>)
    outs(%y : memref<?xf32>)")]
pub(super) struct Ranks111 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?xf32>, memref<?x?xf32>)
    outs(%y : memref<?xf32>)")]
pub(super) struct Ranks121 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?xf32>, memref<?xf32>)
    outs(%y : memref<?xf32>)")]
pub(super) struct Ranks211 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?xf32>, memref<?x?xf32>)
    outs(%y : memref<?x?xf32>)")]
pub(super) struct Ranks222 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?xf32>, memref<?x?x?xf32>)
    outs(%y : memref<?x?xf32>)")]
pub(super) struct Ranks232 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?xf32>, memref<?xf32>)
    outs(%y : memref<?x?x?xf32>)")]
pub(super) struct Ranks313 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?xf32>, memref<?x?xf32>)
    outs(%y : memref<?x?xf32>)")]
pub(super) struct Ranks322 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?xf32>, memref<?x?xf32>)
    outs(%y : memref<?x?x?xf32>)")]
pub(super) struct Ranks323 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?xf32>, memref<?x?x?xf32>)
    outs(%y : memref<?x?xf32>)")]
pub(super) struct Ranks332 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?xf32>, memref<?x?x?xf32>)
    outs(%y : memref<?x?x?xf32>)")]
pub(super) struct Ranks333 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?xf32>, memref<?x?x?xf32>)
    outs(%y : memref<?x?x?x?xf32>)")]
pub(super) struct Ranks334 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?xf32>, memref<?x?xf32>)
    outs(%y : memref<?x?x?x?xf32>)")]
pub(super) struct Ranks424 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?xf32>, memref<?x?x?xf32>)
    outs(%y : memref<?x?x?x?xf32>)")]
pub(super) struct Ranks434 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>)
    outs(%y : memref<?x?x?x?xf32>)")]
pub(super) struct Ranks444 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>)
    outs(%y : memref<?x?x?x?x?xf32>)")]
pub(super) struct Ranks445 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>)
    outs(%y : memref<?x?x?x?x?xf32>)")]
pub(super) struct Ranks535 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>)
    outs(%y : memref<?x?x?x?x?xf32>)")]
pub(super) struct Ranks545 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>)
    outs(%y : memref<?x?x?x?x?xf32>)")]
pub(super) struct Ranks555 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>)
    outs(%y : memref<?x?x?x?x?x?xf32>)")]
pub(super) struct Ranks556 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?xi32>, memref<?xi32>)
    outs(%y : memref<?x?x?xi32>)")]
pub(super) struct Unsigned313 {}

#[op_class(example = "linalg.{name} ins(%x, %w : memref<?x?x?x?xi32>, memref<?x?xi32>)
    outs(%y : memref<?x?x?x?xi32>)")]
pub(super) struct Unsigned424 {}
