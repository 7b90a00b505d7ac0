//! Fills in an [`AsmParserState`]. The parser only notes names; they are linked when it is done.

use hashbrown::HashMap;

use super::{AsmParserState, Definition, Entity, Offer, OpRecord};
use crate::context::{Attribute, Name, OpInfo, Tokens, Type};
use crate::ir::{Ir, Mapping, Op, Value};
use crate::parse::config::Source;
use crate::parse::lexer::Span;
use crate::parse::parser::Parser;
use crate::sort::sort_by_key;

#[derive(Default)]
pub(in crate::parse) struct Recorder {
    state: AsmParserState,
    current_op: Option<usize>,
    /// Each use of a value, a block or an alias; for a value, with the whole operand and its number.
    uses: Vec<(Span, Option<(Span, usize)>)>,
    symbol_uses: Vec<SymbolUse>,
    /// The ops that define symbols, by the op around them and the name.
    symbols: HashMap<(Option<usize>, Name), usize>,
    /// The definitions whose scopes are still open.
    unscoped: Vec<usize>,
}

struct SymbolUse {
    from: Option<usize>,
    path: Vec<(Name, Span)>,
}

impl Parser<'_> {
    /// Runs `record` if the caller has asked for an [`AsmParserState`].
    #[inline]
    pub(in crate::parse) fn record(&mut self, record: impl FnOnce(&mut Recorder)) {
        if let Some(recorder) = &mut self.recorder {
            std::hint::cold_path();
            record(recorder);
        }
    }

    /// Tells editors that `keywords` may stand at the next token.
    #[inline]
    pub fn offer<'k>(&mut self, keywords: impl IntoIterator<Item = &'k str>) {
        let span = Span::new(self.previous.end(), self.span().end());
        self.record(|recorder| {
            let AsmParserState { offers, offered_words: all, .. } = &mut recorder.state;
            for keyword in keywords {
                offers.push(Offer { span, word: Span::new(all.len(), all.len() + keyword.len()) });
                all.push_str(keyword);
            }
        });
    }
}

impl Recorder {
    pub fn ty(&mut self, span: Span, ty: Type) {
        self.state.types.push((span, ty));
    }

    pub fn attribute(&mut self, span: Span, attribute: Attribute) {
        self.state.attributes.push((span, attribute));
    }

    pub fn use_of(&mut self, name: Span) {
        self.uses.push((name, None));
    }

    pub fn operand(&mut self, name: Span, whole: Span, number: usize) {
        self.uses.push((name, Some((whole, number))));
    }

    pub fn undefined_value(&mut self, first_use: Span, ty: Type) {
        self.state.undefined_values.push((first_use, ty));
    }

    pub fn define(&mut self, span: Span, entity: Entity) {
        self.unscoped.push(self.state.definitions.len());
        self.push_definition(span, entity);
    }

    fn push_definition(&mut self, span: Span, entity: Entity) {
        self.state.definitions.push(Definition { entity, span, uses: Vec::new(), scope: span });
    }

    /// Returns the mark that [`close_scope`](Self::close_scope) needs.
    pub fn open_scope(&self) -> usize {
        self.unscoped.len()
    }

    pub fn close_scope(&mut self, mark: usize, scope: Span) {
        for index in self.unscoped.drain(mark..) {
            self.state.definitions[index].scope = scope;
        }
    }

    pub fn begin_op(&mut self, name: Span, info: Option<&'static OpInfo>) {
        let parent = self.current_op.replace(self.state.ops.len());
        self.state.ops.push(OpRecord { op: None, info, span: name, name, parent, symbol: None });
    }

    pub fn end_op(&mut self, span: Span, op: Option<Op>) {
        if let Some(index) = self.current_op {
            let record = &mut self.state.ops[index];
            (record.span, record.op) = (span, op);
            self.current_op = record.parent;
        }
    }

    /// Notes that the parser has stopped early. The ops that are still open go on to `end`.
    pub fn give_up(&mut self, end: usize) {
        self.state.is_partial = true;
        while let Some(index) = self.current_op {
            self.end_op(Span::new(self.state.ops[index].span.start(), end), None);
        }
    }

    pub fn current_op(&self) -> Option<usize> {
        self.current_op
    }

    pub fn symbol_use(&mut self, path: Vec<(Name, Span)>) {
        self.symbol_uses.push(SymbolUse { from: self.current_op, path });
    }

    /// Takes `name` for the symbol of the present op, if that may define one and has none yet.
    pub fn symbol_definition(&mut self, name: Name, span: Span) -> bool {
        let Some(index) = self.current_op else { return false };
        let op = &mut self.state.ops[index];
        if op.symbol.is_some() || op.info.is_some_and(|info| !info.flags().is_symbol()) {
            return false;
        }
        op.symbol = Some(self.state.definitions.len());
        self.symbols.entry((op.parent, name)).or_insert(index);
        self.push_definition(span, Entity::Symbol(index));
        true
    }

    /// Follows ops that have been moved by copying.
    pub fn remap(&mut self, mapping: &Mapping) {
        let moved = |op: &mut Op| *op = mapping.ops.get(*op).copied().unwrap_or(*op);
        self.state.ops.iter_mut().filter_map(|record| record.op.as_mut()).for_each(moved);
        for definition in &mut self.state.definitions {
            match &mut definition.entity {
                Entity::Results { op, .. } => moved(op),
                Entity::Argument(value) => *value = mapping.value(*value),
                Entity::Block(block) => *block = mapping.block(*block),
                _ => {}
            }
        }
    }

    /// Links the uses to their definitions.
    pub fn finish(mut self, source: &Source<'_>, ir: &Ir) -> AsmParserState {
        let whole = Span::new(source.start, source.text.len());
        self.close_scope(0, whole);
        self.link_names(source.text, ir);
        self.link_symbols(whole);
        let mut state = self.state;
        sort_by_key(&mut state.definitions, |definition| definition.span);
        for (index, definition) in state.definitions.iter_mut().enumerate() {
            sort_by_key(&mut definition.uses, |&it| it);
            definition.uses.dedup();
            definition.uses.retain(|span| *span != definition.span);
            if let Entity::Symbol(op) = definition.entity {
                state.ops[op].symbol = Some(index);
            }
        }
        in_text_order(&mut state.undefined_values);
        in_text_order(&mut state.types);
        in_text_order(&mut state.attributes);
        state
    }

    /// Sweeps over the text with a stack of the definitions in scope for each name.
    fn link_names(&mut self, text: &[u8], ir: &Ir) {
        let definitions = &mut self.state.definitions;
        let is_named = |index: &usize| !matches!(definitions[*index].entity, Entity::Symbol(_));
        let mut waiting: Vec<usize> = (0..definitions.len()).rev().filter(is_named).collect();
        sort_by_key(&mut waiting, |&index| definitions[index].scope.start());
        let mut waiting = waiting.into_iter().peekable();
        let mut in_scope: HashMap<&[u8], Vec<usize>> = HashMap::new();
        sort_by_key(&mut self.uses, |&it| it);
        self.uses.dedup();
        for &(name, operand) in &self.uses {
            while let Some(index) =
                waiting.next_if(|&index| definitions[index].scope.start() <= name.start())
            {
                in_scope.entry(&text[definitions[index].span.range()]).or_default().push(index);
            }
            let Some(stack) = in_scope.get_mut(&text[name.range()]) else { continue };
            while stack.pop_if(|index| definitions[*index].scope.end() <= name.start()).is_some() {}
            let Some(definition) = stack.last().map(|&index| &mut definitions[index]) else {
                continue;
            };
            definition.uses.push(name);
            if let Some((whole, number)) = operand {
                let value = value_of(definition.entity, number, ir);
                self.state.values.extend(value.map(|value| (whole, value)));
            }
        }
    }

    fn link_symbols(&mut self, whole: Span) {
        for symbol_use in std::mem::take(&mut self.symbol_uses) {
            let mut table = None;
            for (name, span) in symbol_use.path {
                table = match table {
                    None => self.nearest_symbol(symbol_use.from, name),
                    Some(_) => self.symbols.get(&(table, name)).copied(),
                };
                let Some(index) = table.and_then(|op| self.state.ops[op].symbol) else { break };
                self.state.definitions[index].uses.push(span);
            }
        }
        let AsmParserState { ops, definitions, .. } = &mut self.state;
        for op in ops.iter() {
            if let Some(index) = op.symbol {
                definitions[index].scope = op.parent.map_or(whole, |parent| ops[parent].span);
            }
        }
    }

    fn nearest_symbol(&self, from: Option<usize>, name: Name) -> Option<usize> {
        let find = |table| self.symbols.get(&(table, name)).copied();
        // An alias stands outside of every op, and most likely serves the first one.
        let Some(from) = from else { return find(None).or_else(|| find(Some(0))) };
        let mut table = Some(from);
        while let Some(index) = table {
            let op = &self.state.ops[index];
            let is_table = op.info.is_some_and(|info| info.flags().is_symbol_table());
            match find(table) {
                None if !is_table || index == from => table = op.parent,
                found => return found,
            }
        }
        find(None)
    }
}

fn value_of(entity: Entity, number: usize, ir: &Ir) -> Option<Value> {
    match entity {
        Entity::Results { op, first, count } if number < count => {
            Some(op.result(ir, first + number))
        }
        Entity::Argument(value) if number == 0 => Some(value),
        _ => None,
    }
}

/// Sorts outer spans first, and drops what was read twice after a rewind.
fn in_text_order<T>(items: &mut Vec<(Span, T)>) {
    sort_by_key(items, |(span, _)| (span.start(), std::cmp::Reverse(span.end())));
    items.dedup_by_key(|(span, _)| *span);
}

/// Whether the next token is one of `tokens`, whose words an editor may offer.
#[inline]
pub fn at_offering(parser: &mut Parser<'_>, tokens: &Tokens) -> bool {
    #[cold]
    fn offer(parser: &mut Parser<'_>, tokens: &Tokens) {
        parser.offer(tokens.listed_words());
    }
    if parser.recorder.is_some() {
        offer(parser, tokens);
    }
    parser.at(tokens)
}
