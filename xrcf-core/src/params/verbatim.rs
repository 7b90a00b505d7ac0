//! A parameter that is kept as it is written.

use super::Param;
use crate::context::{Context, Name, TokenKind, Tokens};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

/// What follows the mnemonic of a type or attribute whose syntax has not been ported, kept as it is
/// written: text from a `<` to its `>`, the rest of `!dialect<mnemonic ..>`, or nothing. Only
/// aliases are written out.
///
/// ```
/// use xrcf_core::{params::Verbatim, parse::parse_type, prelude::*};
///
/// # #[dialect(name = "toy", types(MeshType))]
/// # struct Toy;
/// #[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
/// #[def(dialect(Toy), name = "mesh", format = "`` $body")]
/// struct MeshType {
///     body: Verbatim,
/// }
///
/// let cx = &Context::new(Registry::new().with::<Toy>());
/// let mesh = parse_type("!toy.mesh<2 by 4>", cx)?;
/// assert_eq!(mesh.get::<MeshType>(cx).unwrap().body.text(cx), "<2 by 4>");
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, crate::Children)]
pub struct Verbatim(Option<Name>);

impl Verbatim {
    /// The text, with its angle brackets.
    pub fn text(self, cx: &Context) -> &str {
        self.0.map_or("", |text| text.as_str(cx))
    }
}

impl Param for Verbatim {
    const FIRST: Tokens = Tokens::kind(TokenKind::Less);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let (start, text) = (parser.span(), parser.verbatim()?);
        match str::from_utf8(text.map_or(&[], |text| text.as_bytes(parser.cx()))) {
            Ok(_) => Ok(Self(text)),
            Err(_) => Err(parser.error(start, "this text is not valid UTF-8")),
        }
    }

    fn print(&self, printer: &mut Printer<'_>) {
        let text = self.text(printer.cx());
        printer.needs_prefix |= !(text.starts_with('<') && text.ends_with('>'));
        printer.text(text);
    }
}
