//! A dialect's own encodings, its version and its upgrades.

use xrcf_core::bytecode::{BytecodeDialect, Decoder, Encoder};
use xrcf_core::prelude::*;
use xrcf_core::{Source, parse_source};

/// A line had only a length, in centimetres.
mod old {
    use super::*;

    #[dialect(name = "draw", ops(LineOp), types(PenType), impls(BytecodeDialect))]
    pub struct Draw;

    #[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
    #[def(dialect(Draw), name = "pen", format = "`<` $width `>`")]
    pub struct PenType {
        width: u32,
    }

    #[op(dialect(Draw), name = "line", format = "$length attr-dict")]
    pub struct LineOp {
        length: Attr<i64>,
    }

    impl BytecodeDialect for Draw {
        fn version(&self) -> &[u64] {
            &[1, 9]
        }

        fn write_type(&self, encoder: &mut Encoder<'_>, ty: Type) -> bool {
            ty.get::<PenType>(encoder.cx()).map(|pen| encoder.unsigned(pen.width)).is_some()
        }

        fn read_type(&self, decoder: &mut Decoder<'_, '_>) -> Result<Type> {
            Ok(PenType { width: decoder.unsigned()? }.intern(decoder.cx()))
        }
    }
}

/// It can be dashed, and is measured in millimetres.
mod new {
    use super::*;

    #[dialect(name = "draw", ops(LineOp), impls(BytecodeDialect))]
    pub struct Draw;

    #[op(dialect(Draw), name = "line", format = "$length attr-dict")]
    pub struct LineOp {
        dashed: Flag,
        length: Attr<i64>,
    }

    impl BytecodeDialect for Draw {
        fn version(&self) -> &[u64] {
            &[2]
        }

        fn read_properties(
            &self,
            decoder: &mut Decoder<'_, '_>,
            state: &mut OpState,
        ) -> Result<bool> {
            let is_old = decoder.version() < [2].as_slice();
            if is_old {
                state.set_attr(decoder.cx(), "length", decoder.attribute()?);
            }
            Ok(is_old)
        }

        fn upgrade(&self, ir: &mut Ir, root: Op, from: &[u64]) -> Result {
            assert_eq!(from, [1, 9]);
            let lines: Vec<LineOp> = root.walk(ir).filter_map(|op| op.get(ir)).collect();
            for line in lines {
                let length = line.length(ir);
                line.set_length(ir, length * 10);
            }
            Ok(())
        }
    }
}

/// What a tool with the dialect `R` reads in the bytecode of one with `W`.
fn cross<W: xrcf_core::Dialect, R: xrcf_core::Dialect>(text: &str) -> String {
    let (module, mut bytes) =
        (parse_source(text, &Context::new(Registry::new().with::<W>())).unwrap(), Vec::new());
    module.root.write_bytecode(&module.ir, &mut bytes).unwrap();
    assert!(!bytes.windows(4).any(|word| word == b".pen"));
    match parse_source(Source::new("t", &bytes), &Context::new(Registry::new().with::<R>())) {
        Ok(read) => read.root.display(&read.ir).to_string(),
        Err(errors) => errors.to_string(),
    }
}

#[test]
fn a_type_has_its_own_encoding_which_another_tool_may_lack() {
    let text = "module attributes {x.tool = !draw.pen<300>} {\n}";
    assert_eq!(cross::<old::Draw, old::Draw>(text), text);
    let error = cross::<old::Draw, new::Draw>(text);
    assert!(
        error.contains("a type of the dialect `draw` has an encoding that this tool lacks"),
        "{error}"
    );
}

#[test]
fn an_earlier_version_is_upgraded_and_a_later_one_refused() {
    assert!(cross::<old::Draw, new::Draw>("draw.line 3").contains("draw.line 30\n"));
    assert!(cross::<new::Draw, new::Draw>("draw.line 3 {dashed}").contains("draw.line 3 {dashed}"));
    let error = cross::<new::Draw, old::Draw>("draw.line 3");
    assert!(
        error.contains("version 2 of the dialect `draw`, but the newest known is 1.9"),
        "{error}"
    );
}
