//! The `view-op-graph` pass.

use std::fmt::Write as _;
use std::io::Write as _;

use crate::context::Type;
use crate::ir::{BlockSet, Definition, Ir, Op, OpSet, Visit, Walk};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};

/// Writes the ops as a Graphviz graph to standard error.
#[pass(name = "view-op-graph")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ViewOpGraph {
    /// Types and attributes are cut short after this many characters.
    #[option(default = 20)]
    pub max_label_len: usize,
    /// Shows the attributes of each op.
    #[option(default = true)]
    pub print_attrs: bool,
    /// Draws dashed edges from op to op and along branches.
    pub print_control_flow_edges: bool,
    /// Draws an edge from each value to its users.
    #[option(default = true)]
    pub print_data_flow_edges: bool,
    /// Shows the types of the results of each op.
    #[option(default = true)]
    pub print_result_types: bool,
}

impl Pass for ViewOpGraph {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        // Nothing could be told to a closed standard error.
        _ = std::io::stderr().write_all(self.to_dot(ir, op).as_bytes());
        Ok(())
    }
}

impl ViewOpGraph {
    /// The graph of `root` in Graphviz's language.
    pub fn to_dot(&self, ir: &Ir, root: Op) -> String {
        let mut lines =
            vec!["digraph G {".to_string(), "node [shape = box, style = rounded];".into()];
        let (mut ops, mut blocks, mut walk) = (OpSet::new(), BlockSet::new(), Walk::new(root));
        let mut open_blocks = Vec::new();
        while let Some(visit) = walk.next(ir) {
            let ends_block = !matches!(visit, Visit::Enter(_));
            let depth = walk.depth() + usize::from(matches!(visit, Visit::Exit(_)));
            if ends_block && open_blocks.pop_if(|open| *open == depth).is_some() {
                lines.push("}".into());
            }
            match visit {
                Visit::Enter(op) => {
                    if !op.regions(ir).is_empty() {
                        lines.push(format!("subgraph cluster_op{} {{\nlabel = \"\";", ops.len()));
                    }
                    lines.push(format!("op{} [label = \"{}\"];", ops.len(), self.label(ir, op)));
                    ops.insert(op);
                }
                Visit::Block(block) => {
                    let number = blocks.len();
                    lines.push(format!(
                        "subgraph cluster_block{number} {{\nlabel = \"\";\nstyle = dotted;"
                    ));
                    for (index, ty) in block.argument_types(ir).enumerate() {
                        let ty = self.shorten(ty.display(ir));
                        lines.push(format!(
                            "arg{number}_{index} [shape = ellipse, label = \"arg{index} : {ty}\"];"
                        ));
                    }
                    blocks.insert(block);
                    open_blocks.push(depth);
                }
                Visit::Exit(op) if !op.regions(ir).is_empty() => lines.push("}".into()),
                _ => {}
            }
        }

        for (number, op) in ops.iter().enumerate() {
            for value in op.operands(ir).iter().filter(|_| self.print_data_flow_edges) {
                let source = match value.definition(ir) {
                    Definition::Result(op, _) => ops.position(op).map(|op| format!("op{op}")),
                    Definition::Argument(block, index) => {
                        blocks.position(block).map(|block| format!("arg{block}_{index}"))
                    }
                    Definition::Placeholder => None,
                };
                lines.extend(source.map(|source| format!("{source} -> op{number};")));
            }
            let targets = op.successors(ir).iter().filter_map(|block| block.first_op(ir));
            let targets =
                op.next(ir).into_iter().chain(targets).filter(|_| self.print_control_flow_edges);
            lines.extend(targets.filter_map(|next| {
                Some(format!("op{number} -> op{} [style = dashed];", ops.position(next)?))
            }));
        }
        lines.join("\n") + "\n}\n"
    }

    fn label(&self, ir: &Ir, op: Op) -> String {
        let mut label = escape(op.name(ir));
        if self.print_result_types && !op.results(ir).is_empty() {
            let types: Vec<String> =
                op.result_types(ir).map(|ty: Type| self.shorten(ty.display(ir))).collect();
            _ = write!(label, " : {}", types.join(", "));
        }
        if self.print_attrs {
            let info = op.info(ir);
            let slots = info.attrs().iter().zip(op.slots(ir)).filter(|_| info.is_registered());
            let inherent = slots.filter_map(|(slot, attr)| Some((slot.name(), (*attr)?)));
            let others =
                op.discardable_entries(ir).iter().map(|&(name, attr)| (name.as_str(ir), attr));
            for (name, attr) in inherent.chain(others) {
                _ = write!(label, "\\n{}: {}", escape(name), self.shorten(attr.display(ir)));
            }
        }
        label
    }

    fn shorten(&self, text: impl ToString) -> String {
        let text = text.to_string();
        match text.char_indices().nth(self.max_label_len) {
            Some((end, _)) => escape(&text[..end]) + "...",
            None => escape(&text),
        }
    }
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
}
