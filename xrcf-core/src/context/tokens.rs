//! Sets of tokens that can be compared at build time, which is how ambiguous formats are caught.

/// A kind of token in MLIR's text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[repr(u8)]
pub enum TokenKind {
    /// The end of the input.
    Eof,
    /// Text that is no token.
    Error,
    /// A bare word, such as `to`, `i32` or `arith.addi`.
    Word,
    /// `@name` or `@"name"`.
    Symbol,
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// `#name`.
    Hash,
    /// `!name`.
    Bang,
    /// An integer without its sign.
    Integer,
    /// A floating-point number without its sign.
    Float,
    /// A quoted string.
    String,
    /// `->`.
    Arrow,
    /// `:`.
    Colon,
    /// `,`.
    Comma,
    /// `...`.
    Ellipsis,
    /// `=`.
    Equal,
    /// `<`.
    Less,
    /// `>`.
    Greater,
    /// `(`.
    LParen,
    /// `)`.
    RParen,
    /// `{`.
    LBrace,
    /// `}`.
    RBrace,
    /// `[`.
    LSquare,
    /// `]`.
    RSquare,
    /// `-`.
    Minus,
    /// `+`.
    Plus,
    /// `?`.
    Question,
    /// `*`.
    Star,
    /// `/`.
    Slash,
    /// `|`.
    Bar,
    /// `{-#`, which opens the resource section.
    MetadataBegin,
    /// `#-}`, which closes the resource section.
    MetadataEnd,
}

const PUNCTUATION: [(&str, TokenKind); 21] = [
    ("->", TokenKind::Arrow),
    (":", TokenKind::Colon),
    (",", TokenKind::Comma),
    ("...", TokenKind::Ellipsis),
    ("=", TokenKind::Equal),
    ("<", TokenKind::Less),
    (">", TokenKind::Greater),
    ("(", TokenKind::LParen),
    (")", TokenKind::RParen),
    ("{", TokenKind::LBrace),
    ("}", TokenKind::RBrace),
    ("[", TokenKind::LSquare),
    ("]", TokenKind::RSquare),
    ("-", TokenKind::Minus),
    ("+", TokenKind::Plus),
    ("?", TokenKind::Question),
    ("*", TokenKind::Star),
    ("/", TokenKind::Slash),
    ("|", TokenKind::Bar),
    ("{-#", TokenKind::MetadataBegin),
    ("#-}", TokenKind::MetadataEnd),
];

impl TokenKind {
    /// The kind of the punctuation that is spelt `text`.
    pub(crate) const fn of_punctuation(text: &str) -> Option<TokenKind> {
        if let [b'a'..=b'z' | b'A'..=b'Z', ..] = text.as_bytes() {
            return None;
        }
        let mut index = 0;
        while index < PUNCTUATION.len() {
            if same(PUNCTUATION[index].0.as_bytes(), text.as_bytes()) {
                return Some(PUNCTUATION[index].1);
            }
            index += 1;
        }
        None
    }

    /// The spelling, if this is punctuation.
    pub fn spelling(self) -> Option<&'static str> {
        PUNCTUATION.iter().find(|(_, kind)| *kind == self).map(|(text, _)| *text)
    }
}

/// A set of tokens, such as those that a piece of syntax can start with.
#[derive(Clone, Copy, Debug)]
pub struct Tokens {
    /// One bit for each kind, those of `parts` included, and [`TYPE_WORDS`].
    kinds: u64,
    words: &'static [&'static str],
    parts: &'static [Tokens],
}

const TYPE_WORDS: u64 = 1 << 63;

impl Tokens {
    /// No token.
    pub const NONE: Tokens = Tokens::kinds(&[]);
    /// Every token.
    pub const ANY: Tokens = Tokens { kinds: u64::MAX, ..Tokens::NONE };
    /// What a type can start with.
    pub const TYPE: Tokens =
        Tokens::kinds(&[TokenKind::Bang, TokenKind::LParen]).with_kinds_of(Tokens::TYPE_WORD);
    /// The words that builtin types start with, such as `i32` and `vector`.
    pub const TYPE_WORD: Tokens = Tokens { kinds: TYPE_WORDS, ..Tokens::NONE };
    /// What an integer can start with.
    pub const INTEGER: Tokens = Tokens::kinds(&[TokenKind::Integer, TokenKind::Minus]);
    /// What an integer or a floating-point number can start with.
    pub const NUMBER: Tokens = Tokens::INTEGER.with(TokenKind::Float);
    /// What an attribute can start with.
    pub const ATTRIBUTE: Tokens = Tokens::any_of(&[
        Tokens::TYPE,
        Tokens::NUMBER,
        Tokens::kinds(&[TokenKind::Symbol, TokenKind::Hash, TokenKind::String]),
        Tokens::kinds(&[TokenKind::LSquare, TokenKind::LBrace]),
        Tokens::words(&["true", "false", "unit", "dense", "dense_resource", "sparse", "array"]),
        Tokens::words(&["affine_map", "affine_set", "strided", "distinct", "loc"]),
    ]);

    /// The tokens of one kind. [`TokenKind::Word`] stands for every word.
    pub const fn kind(kind: TokenKind) -> Tokens {
        Tokens::NONE.with(kind)
    }

    /// The tokens of these kinds.
    pub const fn kinds(kinds: &[TokenKind]) -> Tokens {
        let (mut tokens, mut index) = (Tokens { kinds: 0, words: &[], parts: &[] }, 0);
        while index < kinds.len() {
            tokens = tokens.with(kinds[index]);
            index += 1;
        }
        tokens
    }

    /// These bare words.
    pub const fn words(words: &'static [&'static str]) -> Tokens {
        Tokens { words, ..Tokens::NONE }
    }

    /// The union of some sets.
    pub const fn any_of(parts: &'static [Tokens]) -> Tokens {
        let (mut tokens, mut index) = (Tokens { parts, ..Tokens::NONE }, 0);
        while index < parts.len() {
            tokens = tokens.with_kinds_of(parts[index]);
            index += 1;
        }
        tokens
    }

    /// This set and the tokens of one more kind.
    #[must_use]
    pub const fn with(self, kind: TokenKind) -> Tokens {
        Tokens { kinds: self.kinds | 1 << kind as u8, ..self }
    }

    const fn with_kinds_of(self, other: Tokens) -> Tokens {
        Tokens { kinds: self.kinds | other.kinds, ..self }
    }

    /// Whether the set holds the token of this kind and spelling.
    #[inline]
    pub const fn contains(&self, kind: TokenKind, text: &[u8]) -> bool {
        self.kinds & 1 << kind as u8 != 0
            || matches!(kind, TokenKind::Word)
                && (self.kinds & TYPE_WORDS != 0 && is_type_keyword(text) || self.lists(text))
    }

    /// Whether text that starts with these tokens could be taken for a whole type or attribute,
    /// which starts with `sigil`. [`Tokens::ANY`] only says that nothing is known.
    #[doc(hidden)]
    pub const fn reads_like(&self, sigil: TokenKind) -> bool {
        self.contains(sigil, b"") && !self.contains(TokenKind::Eof, b"")
    }

    /// Whether some token is in both sets.
    pub const fn overlaps(&self, other: &Tokens) -> bool {
        self.kinds & other.kinds != 0 || self.has_word_in(other) || other.has_word_in(self)
    }

    /// Whether the set is plainly without tokens.
    pub(crate) const fn is_empty(&self) -> bool {
        self.kinds == 0 && self.words.is_empty() && self.parts.is_empty()
    }

    /// The words that the set names one by one, for messages and completion.
    pub(crate) fn listed_words(&self) -> Vec<&'static str> {
        let nested = self.parts.iter().flat_map(Tokens::listed_words);
        self.words.iter().copied().chain(nested).collect()
    }

    const fn lists(&self, word: &[u8]) -> bool {
        let mut index = 0;
        while index < self.words.len() {
            if same(self.words[index].as_bytes(), word) {
                return true;
            }
            index += 1;
        }
        index = 0;
        while index < self.parts.len() && !self.parts[index].lists(word) {
            index += 1;
        }
        index < self.parts.len()
    }

    const fn has_word_in(&self, other: &Tokens) -> bool {
        if self.kinds & TYPE_WORDS != 0 && other.kinds & 1 << TokenKind::Word as u8 != 0 {
            return true;
        }
        let mut index = 0;
        while index < self.words.len() {
            if other.contains(TokenKind::Word, self.words[index].as_bytes()) {
                return true;
            }
            index += 1;
        }
        index = 0;
        while index < self.parts.len() && !self.parts[index].has_word_in(other) {
            index += 1;
        }
        index < self.parts.len()
    }
}

pub(super) const fn same(left: &[u8], right: &[u8]) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let mut index = 0;
    while index < left.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len()
}

/// Whether a builtin type starts with this word.
pub const fn is_type_keyword(word: &[u8]) -> bool {
    match word {
        b"index" | b"none" | b"vector" | b"tensor" | b"memref" | b"complex" | b"tuple" => true,
        b"f16" | b"bf16" | b"tf32" | b"f32" | b"f64" | b"f80" | b"f128" => true,
        b"f4E2M1FN" | b"f6E2M3FN" | b"f6E3M2FN" | b"f8E8M0FNU" | b"f8E3M4" => true,
        b"f8E5M2" | b"f8E5M2FNUZ" | b"f8E4M3" | b"f8E4M3FN" | b"f8E4M3FNUZ" => true,
        b"f8E4M3B11FNUZ" => true,
        [b'i', width @ ..] | [b's' | b'u', b'i', width @ ..] => {
            let mut digits = 0;
            while digits < width.len() && width[digits].is_ascii_digit() {
                digits += 1;
            }
            digits > 0 && digits == width.len()
        }
        _ => false,
    }
}
