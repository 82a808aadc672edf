//! What a rule writes: literal text, matched words in some form, and picks from `data/terms.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::classes::named_lines;
use crate::tagger::Token;
use crate::transform::Transform;
use crate::vocabulary::Vocabulary;

static TERMS: LazyLock<HashMap<&str, Vec<Template>>> = LazyLock::new(|| {
    let mut terms = HashMap::<_, Vec<_>>::new();
    for (name, entries) in named_lines(include_str!("../data/terms.txt")) {
        terms.entry(name).or_default().extend(entries.split_whitespace().map(Template::parse));
    }
    terms
});

enum Piece {
    Literal(String),
    Matched { index: usize, transform: Option<Transform> },
    Term(String),
}

pub struct Template(Vec<Piece>);

impl Template {
    pub fn parse(source: &str) -> Self {
        let mut rest = source.trim();
        let mut pieces = Vec::new();
        while !rest.is_empty() {
            let (piece, length) = Self::first_piece(rest);
            pieces.push(piece);
            rest = &rest[length..];
        }
        Self(pieces)
    }

    fn first_piece(source: &str) -> (Piece, usize) {
        let name = |from: usize| source[from..].split(|c: char| !c.is_ascii_lowercase()).next();
        match source.as_bytes() {
            [b'$', digit @ b'1'..=b'9', rest @ ..] => {
                let name = if rest.first() == Some(&b':') { name(3) } else { None };
                let (index, transform) = (usize::from(digit - b'1'), name.map(Transform::named));
                (Piece::Matched { index, transform }, name.map_or(2, |name| 3 + name.len()))
            }
            [b'{', ..] => {
                let name = name(1).unwrap_or_default();
                (Piece::Term(name.to_owned()), name.len() + 2)
            }
            _ => {
                let next = source.char_indices().skip(1).find(|(_, c)| matches!(c, '$' | '{'));
                let length = next.map_or(source.len(), |(at, _)| at);
                (Piece::Literal(source[..length].replace('~', " ")), length)
            }
        }
    }

    pub fn fill(
        &self,
        target: &[Token],
        vocabulary: &Vocabulary,
        rng: &mut impl Rng,
    ) -> Option<String> {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Literal(literal) => text += literal,
                Piece::Matched { index, transform: None } => text += &target[*index].text,
                Piece::Matched { index, transform: Some(transform) } => {
                    text += &transform.apply(&target[*index], vocabulary, rng)?;
                }
                Piece::Term(name) => text += &term(name, vocabulary, rng)?,
            }
        }
        Some(text)
    }
}

/// A random entry of the list `name`.
pub fn term(name: &str, vocabulary: &Vocabulary, rng: &mut impl Rng) -> Option<String> {
    TERMS[name].choose(rng)?.fill(&[], vocabulary, rng)
}
