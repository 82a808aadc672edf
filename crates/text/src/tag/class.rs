//! Closed classes of words and marks.

/// A group of function words that writers mistake for one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Determiner,
    Preposition,
    Auxiliary,
    Pronoun,
    Conjunction,
}

impl Class {
    /// The class of a lower-case word, if it is a function word.
    #[rustfmt::skip]
    pub fn of(word: &str) -> Option<Self> {
        Some(match word {
            "a" | "an" | "the" | "this" | "these" | "those" | "some" | "any" | "my" | "your"
            | "his" | "her" | "its" | "our" | "their" | "much" | "many" => Self::Determiner,
            "in" | "on" | "at" | "to" | "for" | "of" | "with" | "by" | "from" | "about" | "into"
            | "during" | "since" | "over" | "through" | "among" | "between" => Self::Preposition,
            "be" | "am" | "is" | "are" | "was" | "were" | "been" | "being" | "have" | "has"
            | "had" | "do" | "does" | "did" | "will" | "would" | "can" | "could" | "shall"
            | "should" | "may" | "might" | "must" => Self::Auxiliary,
            "i" | "me" | "you" | "he" | "him" | "she" | "it" | "we" | "us" | "they" | "them"
            | "who" | "whom" | "which" | "that" | "what" => Self::Pronoun,
            "and" | "but" | "or" | "so" | "because" | "if" | "when" | "while" => Self::Conjunction,
            _ => return None,
        })
    }
}

/// Starts with a letter or digit.
pub fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
}

/// Ends a sentence.
pub fn is_terminal(text: &str) -> bool {
    matches!(text, "." | "!" | "?")
}

/// A mark that follows its word without a space.
pub(crate) fn is_stop(text: &str) -> bool {
    is_terminal(text) || matches!(text, "," | ";" | ":")
}

/// A mark that comes in pairs, so that an edit to one alone would break the text.
pub(crate) fn is_paired(text: &str) -> bool {
    matches!(text, "\"" | "'" | "(" | ")" | "[" | "]" | "{" | "}" | "«" | "»")
}

/// Whether a tag may write `text`: a plain word, a stop or a hyphen.
pub(crate) fn is_writable(text: &str) -> bool {
    let plain = is_word(text) && text.chars().all(|c| c.is_ascii_alphabetic() || c == '\'');
    plain || is_stop(text) || text == "-"
}
