//! MLIR's `vector` dialect: values of many elements, in any number of dimensions, that are computed
//! at once.
//!
//! - A vector is a value. Its size need not be that of a machine's register.
//! - The *rows* of a vector are the vectors along its last dimension.
//! - A scalable dimension, such as `[4]`, is multiplied by a factor that is known at run time.
//! - [`LowerVectors`] leaves only ops on rows, which a back end has.
//!
//! ```
//! use xrcf_core::{prelude::*, transforms::Canonicalizer};
//!
//! let cx = Context::new(Registry::new().with::<xrcf_vector::Vector>());
//! let text = "%m = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
//!             %t = vector.transpose %m, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
//!             vector.print %t : vector<2x2xi32>";
//! let mut module = xrcf_core::parse_source(text, &cx)?;
//! Pipeline::new().with(Canonicalizer::default()).run(&mut module.ir, module.root)?;
//! assert!(module.root.display(&module.ir).to_string().contains("[[1, 3], [2, 4]]"));
//! # Ok::<(), Diagnostics>(())
//! ```

mod attrs;
mod canonical;
mod combine;
mod evaluate;
mod fold;
mod lower;
mod ops;
mod origins;
mod shape;
mod tensors;

pub use attrs::{CombiningKind, IteratorType, Punctuation};
pub use lower::{ConvertVectorToScf, LowerVectorMask, LowerVectors, holds_rows};
pub use ops::*;
pub use origins::{Origins, Rearrangement};
use xrcf_core::prelude::*;

/// Vectors of any number of dimensions: their arithmetic, their rearrangement, masks, and moving
/// them to and from memory.
#[dialect(
    name = "vector",
    ops(
        ElementOps,
        RearrangingOps,
        ArithmeticOps,
        ContractOp,
        MaskOps,
        MemoryOps,
        TransferReadOp,
        TransferWriteOp,
        PrintOp
    ),
    attrs(CombiningKind, IteratorType, Punctuation),
    depends(xrcf_arith::Arith),
    impls(xrcf_affine::VectorAccesses),
    passes(ConvertVectorToScf, LowerVectorMask, LowerVectors)
)]
pub struct Vector;
