//! What a tag can do to a word.

use super::class::is_word;
use crate::case::{capitalise, is_capitalised, is_shouted, match_case};
use crate::{Dialect, Form, Lexicon};

/// The words to draw on, and the spelling to follow.
#[derive(Clone, Copy)]
pub struct Language<'a> {
    pub lexicon: &'a Lexicon,
    pub dialect: Dialect,
}

/// The order is that of the model's outputs, and so part of the bundle format.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Op {
    #[default]
    Keep,
    /// Wrong, but beyond what tags can say. It changes nothing.
    Unknown,
    Delete,
    /// With a tag word, or two.
    Replace,
    Append,
    /// With one of the lexicon's candidates.
    Spell,
    /// Joins the next word, or closes the space before a stop.
    Merge,
    /// Opens a space after a stop.
    Space,
    /// Changes places with the next word.
    Swap,
    Split,
    Lower,
    Capitalise,
    Singular,
    Plural,
    Base,
    ThirdPerson,
    Past,
    Participle,
    Gerund,
    Adverb,
    Adjective,
    /// brothers → brother's
    PossessiveOfOne,
    /// brothers → brothers'
    PossessiveOfMany,
    /// James → James's
    AddPossessive,
    /// apple's → apples
    DropApostrophe,
}

impl Op {
    #[rustfmt::skip]
    pub const ALL: [Self; 25] = [
        Self::Keep, Self::Unknown, Self::Delete, Self::Replace, Self::Append, Self::Spell,
        Self::Merge, Self::Space, Self::Swap, Self::Split, Self::Lower, Self::Capitalise,
        Self::Singular, Self::Plural, Self::Base, Self::ThirdPerson, Self::Past, Self::Participle,
        Self::Gerund, Self::Adverb, Self::Adjective, Self::PossessiveOfOne, Self::PossessiveOfMany,
        Self::AddPossessive, Self::DropApostrophe,
    ];

    /// The operations whose result follows from the word alone.
    pub fn rewrites() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().skip(Self::Split as usize)
    }

    /// What one of the [`rewrites`](Self::rewrites) makes of `word`, if it changes it.
    pub fn rewrite(self, word: &str, language: Language) -> Option<String> {
        let Language { lexicon, dialect } = language;
        let inflect = |form| lexicon.inflect(word, form, dialect);
        let bare = word.strip_suffix("'s").or(word.strip_suffix('\'')).unwrap_or(word);
        let result = match self {
            Self::Split => lexicon.split(word),
            Self::Lower => Some(word.to_lowercase()),
            Self::Capitalise => {
                let usual = lexicon.usual_case(word).filter(|usual| *usual != usual.to_lowercase());
                Some(usual.unwrap_or_else(|| capitalise(word)))
            }
            Self::Singular => inflect(Form::Singular),
            Self::Plural => inflect(Form::Plural),
            Self::Base => inflect(Form::Base),
            Self::ThirdPerson => inflect(Form::ThirdPerson),
            Self::Past => inflect(Form::Past),
            Self::Participle => inflect(Form::Participle),
            Self::Gerund => inflect(Form::Gerund),
            Self::Adverb => inflect(Form::Adverb),
            Self::Adjective => inflect(Form::Adjective),
            Self::PossessiveOfOne => bare.strip_suffix('s').map(|stem| {
                let singular = lexicon.inflect(bare, Form::Singular, dialect);
                // "childrens" is not the plural of "child".
                let singular = singular.filter(|_| lexicon.contains(bare));
                format!("{}'s", singular.as_deref().unwrap_or(stem))
            }),
            Self::PossessiveOfMany => match bare.ends_with('s') {
                true => Some(bare.to_owned()),
                false => lexicon.inflect(bare, Form::Plural, dialect),
            }
            .map(|plural| plural.clone() + if plural.ends_with('s') { "'" } else { "'s" }),
            Self::AddPossessive => (!word.contains('\'')).then(|| format!("{word}'s")),
            Self::DropApostrophe => {
                let plural = lexicon.inflect(bare, Form::Plural, dialect);
                (bare != word).then(|| plural.unwrap_or_else(|| word.replace('\'', "")))
            }
            _ => None,
        };
        result.filter(|result| result != word)
    }
}

/// Operations that are all right, since they give the same text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpSet(u32);

impl OpSet {
    pub fn contains(self, op: Op) -> bool {
        self.0 >> op as u32 & 1 == 1
    }
}

impl FromIterator<Op> for OpSet {
    fn from_iter<I: IntoIterator<Item = Op>>(ops: I) -> Self {
        Self(ops.into_iter().fold(0, |set, op| set | 1 << op as u32))
    }
}

/// One decision about one [`Slot`](super::Slot).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tag {
    pub op: Op,
    /// What the operation writes: words parted by spaces. Empty if it writes nothing.
    pub text: String,
    pub confidence: f32,
    /// What else it might have written, best first.
    pub alternatives: Vec<String>,
}

impl Tag {
    pub fn new(op: Op, text: impl Into<String>) -> Self {
        Self { op, text: text.into(), confidence: 1.0, alternatives: Vec::new() }
    }

    /// Whether both give the same text, as a plural and a third person can.
    pub fn has_effect_of(&self, other: &Self) -> bool {
        self.text == other.text && (self.op == other.op || self.competes_with(other))
    }

    /// Whether either's text could be written where the other's is.
    pub fn competes_with(&self, other: &Self) -> bool {
        let place = |tag: &Self| (tag.op == Op::Append, tag.op == Op::Merge, is_word(&tag.text));
        !self.text.is_empty() && !other.text.is_empty() && place(self) == place(other)
    }

    pub fn changes_text(&self) -> bool {
        !matches!(self.op, Op::Keep | Op::Unknown)
    }
}

/// A tag word as it is written in place of `old`.
pub(super) fn in_place_of(old: &str, starts_sentence: bool, new: &str) -> String {
    match is_shouted(old) && old.len() > 3 || starts_sentence && is_capitalised(old) {
        true => match_case(new, old),
        false => new.to_owned(),
    }
}
