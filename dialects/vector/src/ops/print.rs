//! Printing, for tests and debugging.

use xrcf_core::attrs::StringAttr;
use xrcf_core::prelude::*;

use crate::shape::AnyVector;
use crate::{Punctuation, Vector};

/// Writes a number, a vector or a string to standard output. A value is followed by its
/// punctuation, which is a line break by default; a string is followed by nothing. A vector looks
/// like `( ( 1, 2 ), ( 3, 4 ) )`, and a float as with C's `%g`.
///
/// ```mlir
/// vector.print str "sums: "
/// vector.print %sums : vector<4xf32>
/// vector.print %count : index punctuation <comma>
/// ```
#[op(
    dialect(Vector),
    name = "print",
    format = "($source^ `:` type($source))?
              oilist(`str` $string | `punctuation` $punctuation) attr-dict",
    effects(Write),
    greedy
)]
pub struct PrintOp {
    source: Option<Operand<AnyOf<(AnyVector, AnyInteger, Index, AnyFloat)>>>,
    #[attr(default)]
    punctuation: Attr<Punctuation>,
    #[attr(name = "stringLiteral")]
    string: Option<Attr<StringAttr>>,
}

impl Verify for PrintOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_bare = self.source(ir).is_none() && self.punctuation(ir) == Punctuation::Newline;
        let fits = self.string(ir).is_none() || is_bare;
        ensure!(fits, self, ir, "prints a string alone, without a value or punctuation");
        Ok(())
    }
}
