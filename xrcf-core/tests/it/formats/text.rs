//! Random formats. Most name each field once; the checker has to sort out the rest.

use xrcf_format::op::{Arity, AttrKind};
use xrcf_format::syntax::PUNCTUATION;

use super::dialect::NUMBER;
use super::model::{Model, Types, Value};
use crate::support::Random;

/// Some are also cases of an enum, the start of a type, or the name of an op.
const KEYWORDS: &[&str] = &[
    "to",
    "with",
    "of",
    "in",
    "by",
    "as",
    "x",
    "e1",
    "alpha",
    "beta",
    "gamma",
    "i32",
    "loc",
    "module",
    "attributes",
    "true",
    "unit",
];

/// A run of elements that belong together, the first of which could be an anchor.
struct Piece {
    elements: Vec<String>,
    is_optional: bool,
}

impl Piece {
    fn new(element: impl Into<String>, is_optional: bool) -> Self {
        Self { elements: vec![element.into()], is_optional }
    }
}

fn literal(random: &mut Random) -> String {
    let text = match random.below(12) {
        0 => random.pick(&["", "", " ", "\\n"]),
        1 | 2 => random.pick(&[",", ":"]),
        3..=6 => random.pick(PUNCTUATION),
        _ => random.pick(KEYWORDS),
    };
    format!("`{text}`")
}

fn qualified(random: &mut Random, element: String) -> String {
    if random.one_in(5) { format!("qualified({element})") } else { element }
}

fn type_of(random: &mut Random, value: &Value) -> Option<Piece> {
    let follows = matches!(value.types, Types::I32 | Types::BoolLikeT | Types::InputsF);
    let may_follow = matches!(value.types, Types::T | Types::U | Types::Ts);
    let is_left_out = follows && !random.one_in(3) || may_follow && random.one_in(3);
    let element = qualified(random, format!("type(${})", value.name));
    (!is_left_out)
        .then(|| Piece::new(element, value.arity != Arity::One || value.types == Types::U))
}

fn value_pieces(random: &mut Random, model: &Model) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let [flat_operands, flat_inputs, flat_results] = [(); 3].map(|()| random.one_in(7));
    let [inputs, results] = [&model.operands, &model.results]
        .map(|values| values.iter().all(|value| value.arity != Arity::One));
    pieces.extend(flat_operands.then(|| Piece::new("operands", inputs)));
    if flat_inputs && random.one_in(2) {
        pieces.push(Piece::new("functional-type(operands, results)", inputs && results));
    } else {
        pieces.extend(flat_inputs.then(|| Piece::new("type(operands)", inputs)));
        pieces.extend(flat_results.then(|| Piece::new("type(results)", results)));
        let each = model.results.iter().filter(|_| !flat_results);
        pieces.extend(each.filter_map(|value| type_of(random, value)));
    }
    for value in &model.operands {
        let mut types = type_of(random, value).filter(|_| !flat_inputs);
        if !flat_operands {
            let element = match model.regions.first().filter(|_| random.one_in(4)) {
                Some(region) => format!("bind(${}, ${})", region.name, value.name),
                None => format!("${}", value.name),
            };
            let mut piece = Piece::new(element, value.arity != Arity::One);
            piece.elements.extend(
                types.take_if(|_| random.one_in(2)).into_iter().flat_map(|types| types.elements),
            );
            pieces.push(piece);
        }
        pieces.extend(types);
    }
    pieces
}

fn other_pieces(random: &mut Random, model: &Model) -> Vec<Piece> {
    let mut pieces = vec![Piece::new(random.pick(&["attr-dict", "attr-dict-with-keyword"]), false)];
    pieces.extend(random.one_in(8).then(|| Piece::new("prop-dict", false)));
    for attr in model.attrs.iter().filter(|attr| attr.presence != AttrKind::Sizes) {
        let is_number = std::ptr::eq(attr.kind, &NUMBER);
        let element = match attr.presence {
            _ if random.one_in(6) => continue,
            AttrKind::Required if is_number => format!("custom<Plus>(${})", attr.name),
            AttrKind::Optional if is_number => format!("custom<Maybe>(${})", attr.name),
            _ => qualified(random, format!("${}", attr.name)),
        };
        pieces.push(Piece::new(element, attr.presence != AttrKind::Required));
    }
    if let Some(region) = model.regions.first().filter(|region| region.arity == Arity::One) {
        pieces
            .extend(random.one_in(5).then(|| Piece::new(format!("arg(${})", region.name), false)));
        pieces
            .extend(random.one_in(5).then(|| Piece::new(format!("args(${})", region.name), true)));
    }
    let successors = model
        .successors
        .iter()
        .map(|(name, arity)| Piece::new(format!("${name}"), *arity != Arity::One));
    match random.one_in(5) {
        true => {
            pieces.push(Piece::new("successors", successors.clone().all(|piece| piece.is_optional)))
        }
        false => pieces.extend(successors),
    }
    pieces
}

/// The elements of a piece with literals among them, and `anchor` after the first.
fn spell(random: &mut Random, piece: &Piece, anchor: &str) -> String {
    let mut text = String::new();
    for (index, element) in piece.elements.iter().enumerate() {
        let literals = random.pick(&[0, 1, 1, 1, 1, 2]);
        text.extend((0..literals).map(|_| literal(random) + " "));
        text += &format!("{element}{} ", if index == 0 { anchor } else { "" });
    }
    if random.one_in(2) { text + &literal(random) } else { text }
}

/// Takes the next piece if it is optional, and spells it, perhaps in a group with those after it.
fn optional(random: &mut Random, pieces: &mut Vec<Piece>) -> Option<String> {
    let piece = pieces.pop_if(|piece| piece.is_optional)?;
    let mut more = |random: &mut Random, odds| {
        random.one_in(odds).then(|| optional(random, pieces)).flatten().unwrap_or_default()
    };
    Some(match random.below(8) {
        0 => spell(random, &piece, ""),
        1 | 2 => {
            let mut clauses = vec![spell(random, &piece, "") + " " + &more(random, 6)];
            while let Some(next) = pieces.pop_if(|piece| piece.is_optional && !random.one_in(3)) {
                clauses.push(spell(random, &next, ""));
            }
            let clauses = clauses.iter().map(|clause| {
                format!("`{}` {clause}", random.pick(&[KEYWORDS, KEYWORDS, PUNCTUATION].concat()))
            });
            format!("oilist({})", clauses.collect::<Vec<_>>().join(" | "))
        }
        choice => {
            let anchored = format!(
                "({} {} {})",
                more(random, 12),
                spell(random, &piece, "^"),
                more(random, 5)
            );
            match choice {
                3 => format!("{anchored}:({} {})?", literal(random), more(random, 3)),
                4 => format!("({} {}):{anchored}?", literal(random), more(random, 3)),
                _ => format!("{anchored}?"),
            }
        }
    })
}

pub fn random_format(random: &mut Random, model: &Model) -> String {
    let mut pieces = value_pieces(random, model);
    pieces.extend(other_pieces(random, model));
    for index in 1..pieces.len() {
        pieces.swap(index, random.index(index + 1));
    }
    // ParsedFields are taken from the back, and a region mostly comes after what names its arguments.
    let regions = model.regions.iter().map(|region| format!("${}", region.name));
    let regions = if random.one_in(6) { vec!["regions".to_owned()] } else { regions.collect() };
    for region in regions {
        let place = if random.one_in(3) { random.index(pieces.len() + 1) } else { 0 };
        pieces.insert(place, Piece::new(region, random.one_in(2)));
    }
    let mut format = Vec::new();
    while let Some(text) = optional(random, &mut pieces)
        .or_else(|| pieces.pop().map(|piece| spell(random, &piece, "")))
    {
        format.push(text);
    }
    format.join(" ")
}
