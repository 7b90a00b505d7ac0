//! Wraps the code of a row of blocks in the `block`s and `loop`s that its branches name.

use std::fmt::Write;

use crate::layout::Layout;

/// Deeper code is indented no further, or the text would grow quadratically.
const DEEPEST_INDENT: usize = 32;

/// The code of one block of the layout.
#[derive(Clone, Default)]
pub(crate) struct Piece {
    pub lines: String,
    /// The first place that branches forwards to this one.
    pub first_source: Option<usize>,
}

#[derive(Clone, Copy)]
enum Scope {
    Block { end: usize },
    Loop,
}

/// Appends all `pieces`. A forward branch to place 3 names `$block3`, a backward one `$loop3`.
/// Returns how deeply they nest.
pub(crate) fn write(out: &mut String, layout: &Layout, pieces: &[Piece]) -> usize {
    let (opening, closing) = scopes(layout, pieces);
    let (mut depth, mut deepest) = (2, 2);
    let mut line = |line: &str| {
        depth -= usize::from(line == "end");
        _ = writeln!(out, "{:indent$}{line}", "", indent = 2 * depth.min(DEEPEST_INDENT));
        depth += usize::from(matches!(line.split(' ').next(), Some("block" | "loop" | "if")));
        deepest = deepest.max(depth);
    };
    for (place, piece) in pieces.iter().enumerate() {
        for scope in opening[place].iter().rev() {
            match scope {
                Scope::Block { end } => line(&format!("block $block{end}")),
                Scope::Loop => line(&format!("loop $loop{place}")),
            }
        }
        piece.lines.lines().for_each(&mut line);
        (0..closing[place + 1]).for_each(|_| line("end"));
    }
    if closing[pieces.len()] > 0 {
        // Validation does not see that control never leaves the last loop at its end.
        line("unreachable");
    }
    deepest - 2
}

/// For each place, the scopes that open there, innermost first, and how many close before it.
fn scopes(layout: &Layout, pieces: &[Piece]) -> (Vec<Vec<Scope>>, Vec<usize>) {
    let (mut opening, mut closing) = (vec![Vec::new(); pieces.len()], vec![0; pieces.len() + 1]);
    // The scopes so far that no other is around.
    let mut outermost: Vec<(usize, usize)> = Vec::new();
    let mut add = |scope, mut start: usize, end: usize| {
        while let Some((inner_start, _)) = outermost.pop_if(|(_, inner_end)| *inner_end > start) {
            start = start.min(inner_start);
        }
        outermost.push((start, end));
        opening[start].push(scope);
        closing[end] += 1;
    };
    let mut open_loops = Vec::new();
    for (place, node) in layout.nodes.iter().enumerate() {
        let next = place + 1;
        open_loops.extend(node.loop_end.map(|end| (place, end)));
        while let Some((head, _)) = open_loops.pop_if(|(_, end)| *end == next) {
            add(Scope::Loop, head, next);
        }
        if let Some(source) = pieces.get(next).and_then(|piece| piece.first_source) {
            add(Scope::Block { end: next }, source, next);
        }
    }
    (opening, closing)
}
