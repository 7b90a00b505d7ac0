//! Puts the ops in files, and states what a family of them shares once.

use foldhash::HashMap;

use super::Importer;
use crate::model::{Group, Op, Structure};
use crate::names::{self, Scope};
use crate::td::Record;

/// A `.td` file with more ops is split by the first word of their names.
const MAX_GROUP: usize = 40;
/// The fewest ops that get a file, or a class, of their own.
const MIN_GROUP: usize = 4;
const MIN_FAMILY: usize = 3;

/// The items by key, in the order in which the keys first come.
fn by_key<K: Clone + Eq + std::hash::Hash, T>(
    items: impl Iterator<Item = (K, T)>,
) -> Vec<(K, Vec<T>)> {
    let (mut positions, mut groups) = (HashMap::default(), Vec::new());
    for (key, item) in items {
        let position = *positions.entry(key.clone()).or_insert(groups.len());
        if position == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[position].1.push(item);
    }
    groups
}

fn first_word<'r>(op: Record<'r>) -> &'r str {
    op.text("opName").split(['.', '_']).next().unwrap_or_default()
}

impl<'a> Importer<'a> {
    pub(super) fn import_ops(&mut self, ops: &[Record<'a>]) {
        let mut modules = Scope::default();
        for (file, ops) in by_key(ops.iter().map(|op| (op.file(), *op))) {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let squeezed = self.dialect.name.replace('_', "");
            let prefix =
                stem.get(..squeezed.len()).filter(|start| start.eq_ignore_ascii_case(&squeezed));
            let topic = stem[prefix.map_or(0, str::len)..].trim_end_matches("Ops");
            let counts: HashMap<_, _> = by_key(ops.iter().map(|op| (first_word(*op), ())))
                .into_iter()
                .map(|(word, all)| (word, all.len()))
                .collect();
            let topic_of = |op: Record<'a>| match first_word(op) {
                word if ops.len() > MAX_GROUP && counts[word] >= MIN_GROUP => word,
                _ if topic.is_empty() => "general",
                _ => topic,
            };
            for (topic, records) in by_key(ops.iter().map(|op| (topic_of(*op), *op))) {
                let mut ops: Vec<Op> = records.iter().map(|op| self.import_op(*op)).collect();
                let (module, ident) =
                    (modules.take_snake(topic), self.new_ident(&format!("{topic} ops")));
                let classes = self.families(&records, &mut ops);
                self.dialect.groups.push(Group { module, ident, classes, ops });
            }
        }
    }

    fn families(&mut self, records: &[Record<'a>], ops: &mut [Op]) -> Vec<(String, Structure)> {
        let by_structure =
            by_key(ops.iter().enumerate().map(|(index, op)| (op.structure.clone(), index)));
        let families = by_structure.into_iter().filter(|(structure, members)| {
            members.len() >= MIN_FAMILY && !structure.fields.is_empty()
        });
        let family = |(structure, members): (Structure, Vec<usize>)| {
            let mut classes = records[members[0]].classes().rev();
            let shared =
                classes.find(|class| members.iter().all(|member| records[*member].is_a(class)));
            let name = names::unprefixed(shared.unwrap_or_default())
                .trim_end_matches("Base")
                .trim_end_matches("Op");
            let first = ops[members[0]].ident.trim_end_matches("Op");
            let is_vague = name.is_empty()
                || name.eq_ignore_ascii_case(&self.dialect.ident)
                || !self.scope.is_free(&names::type_case(name));
            let ident =
                self.new_ident(&if is_vague { format!("{first}Like") } else { name.to_owned() });
            members.iter().for_each(|member| ops[*member].class = Some(ident.clone()));
            (ident, structure)
        };
        families.map(family).collect()
    }
}
