//! How much one isolated region holds. Readers ask first, so that a huge input gets an error.

use super::{Handle, Ir};

/// A link names 2^26 records. What is left above this is for the blocks and ops that a syntax implies.
const MOST_RECORDS: usize = if cfg!(test) { 1000 } else { 67_000_000 };

/// The pool of operands holds 2^31, of which up to half may be padding.
const OPERANDS_PER_RECORD: usize = 16;

/// What a reader of IR says when there is no [room](Ir::has_room).
pub(crate) const REGION_IS_FULL: &str = "the limit is 67 million ops, values, blocks or regions, \
     and 500 million operands, in one function or other isolated region";

impl Ir {
    /// How full the isolated region around `handle` is, in records of its most numerous kind.
    #[inline]
    pub(crate) fn fill(&self, handle: impl Handle) -> usize {
        let arena = self.try_arena(handle.place().0).expect("xrcf bug: a reader lost its region");
        let ops = arena.ops.slots().max(arena.operands.items.len() / OPERANDS_PER_RECORD);
        ops.max(arena.values.slots()).max(arena.blocks.slots()).max(arena.regions.slots())
    }

    /// Whether the isolated region around `handle` can take `count` more records of each kind.
    #[inline]
    pub(crate) fn has_room(&self, handle: impl Handle, count: usize) -> bool {
        self.fill(handle) + count <= MOST_RECORDS
    }
}

#[cfg(test)]
mod tests {
    use super::{MOST_RECORDS, REGION_IS_FULL};
    use crate::ir::{Block, InsertPoint, Ir, Op, OpState};
    use crate::{Context, Location, ParserConfig, Registry, Source, Type, parse_source};

    fn errors_of(cx: &Context, bytes: &[u8], recover: bool) -> Vec<String> {
        let config = ParserConfig::new(cx).allow_unregistered(true).verify(false).recover(recover);
        let errors = parse_source(Source::new("in", bytes), config).err().unwrap_or_default();
        errors.iter().map(ToString::to_string).collect()
    }

    fn list(count: usize, item: &str, separator: &str) -> String {
        (0..count).map(|n| item.replace('#', &n.to_string())).collect::<Vec<_>>().join(separator)
    }

    #[test]
    fn text_that_overfills_a_region_gets_one_error() {
        let cx = Context::new(Registry::new());
        let bodies = |count: usize| {
            let types = list(count, "i1", ", ");
            let (uses, names) = (list(count, "%v#", ", "), list(count, "^b#", ", "));
            [
                list(count, r#""a.b"() : () -> ()"#, "\n"),
                format!(r#""a.b"() : () -> ({types})"#),
                format!("^b({}):", list(count, "%v#: i1", ", ")),
                list(count, "^b#:", "\n"),
                format!(r#""a.b"() ({}) : () -> ()"#, list(count, "{}", ", ")),
                format!("\"a.b\"()[{names}] : () -> ()\n{}", list(count, "^b#:", "\n")),
                format!("\"a.b\"({uses}) : ({types}) -> ()\n{uses} = \"a.b\"() : () -> ({types})"),
            ]
        };
        let wrap = |body: String| format!("\"a.f\"() ({{\n{body}\n}}) : () -> ()");
        for text in bodies(MOST_RECORDS / 3).map(wrap) {
            assert_eq!(errors_of(&cx, text.as_bytes(), false), [""; 0], "{text}");
        }
        for text in bodies(MOST_RECORDS + 1).map(wrap) {
            for recover in [false, true] {
                let errors = errors_of(&cx, text.as_bytes(), recover);
                assert!(matches!(&errors[..], [it] if it.contains(REGION_IS_FULL)), "{errors:?}");
            }
        }
    }

    #[test]
    fn functions_that_overfill_a_module_on_several_threads_get_an_error() {
        let cx = Context::new(Registry::new());
        let line = format!("module {{}} // {}", "-".repeat(200));
        let errors = errors_of(&cx, list(2 * MOST_RECORDS, &line, "\n").as_bytes(), false);
        assert!(matches!(&errors[..], [it] if it.contains(REGION_IS_FULL)), "{errors:?}");
    }

    #[test]
    fn bytecode_that_overfills_a_region_gets_an_error() {
        let cx = Context::new(Registry::new());
        let additions: [fn(&mut Ir, Op, Block); 3] = [
            |ir, op, _| _ = op.regions(ir)[0].append_block(ir),
            |ir, _, block| _ = block.add_argument(ir, Type::NONE, Location::UNKNOWN),
            |ir, op, block| {
                let state = OpState::new(op.info(ir), Location::UNKNOWN);
                Op::create(ir, InsertPoint::End(block), &state);
            },
        ];
        for add in additions {
            let mut module = parse_source("module {}", &cx).unwrap();
            let (ir, root) = (&mut module.ir, module.root);
            let block = root.regions(ir)[0].entry(ir).unwrap();
            (0..=MOST_RECORDS).for_each(|_| add(ir, root, block));
            let mut bytes = Vec::new();
            root.write_bytecode(ir, &mut bytes).unwrap();
            let errors = errors_of(&cx, &bytes, false);
            assert!(matches!(&errors[..], [it] if it.contains(REGION_IS_FULL)), "{errors:?}");
        }
    }
}
