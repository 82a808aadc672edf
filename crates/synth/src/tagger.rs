//! A rough part-of-speech tagger: enough to tell where a rule makes a real error.

use std::hash::{DefaultHasher, Hash, Hasher};

use corrigo_text::case::{is_capitalised, is_shouted};
use corrigo_text::{Byte, Span, Word, read};

use crate::classes::*;
use crate::discourse;
use crate::vocabulary::{Entry, Vocabulary};

/// A word or mark. A hyphenated compound is one token.
#[derive(Clone, Debug, Default)]
pub struct Token {
    pub span: Span<Byte>,
    /// In lower case if only its place in the sentence gives it a capital.
    pub text: String,
    /// The hash of `text`.
    pub key: u64,
    pub classes: Classes,
    /// Whether it has a capital that `text` lacks.
    pub raised: bool,
    pub opaque: bool,
    verbiness: f32,
}

impl Token {
    pub fn is(&self, classes: Classes) -> bool {
        self.classes & classes != 0
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The tokens of `text`, between two opaque ones of class `EDGE`.
pub fn tag(text: &str, vocabulary: &Vocabulary) -> Vec<Token> {
    let edge = |at| Token { span: Span::at(at), classes: EDGE, opaque: true, ..Token::default() };
    let mut tokens = vec![edge(0)];
    let mut awaits_capital = true;
    for word in join_compounds(read::words(text)) {
        awaits_capital |= word.starts_sentence || (word.text == "\"" && word.spaced);
        let token = look_up(word, awaits_capital, vocabulary);
        awaits_capital &= !token.is(WORD | NUMBER) && !token.opaque;
        tokens.push(token);
    }
    tokens.push(edge(text.len()));
    choose_readings(&mut tokens);
    discourse::mark(&mut tokens);
    tokens
}

fn join_compounds(words: Vec<Word>) -> Vec<Word> {
    let mut joined: Vec<Word> = Vec::with_capacity(words.len());
    for word in words {
        let continues = !word.spaced && word.text.starts_with(char::is_alphanumeric);
        match &mut joined[..] {
            [.., first, hyphen]
                if continues
                    && hyphen.text == "-"
                    && hyphen.span.start == first.span.end
                    && first.text.ends_with(char::is_alphanumeric) =>
            {
                first.text = format!("{}-{}", first.text, word.text);
                first.span.end = word.span.end;
                first.opaque |= word.opaque;
                joined.pop();
            }
            _ => joined.push(word),
        }
    }
    joined
}

fn look_up(word: Word, awaits_capital: bool, vocabulary: &Vocabulary) -> Token {
    let lower = word.text.to_lowercase();
    let Entry { mut classes, verbiness } = if word.opaque {
        Entry { classes: NAME, verbiness: 0.0 }
    } else {
        vocabulary.entry(&lower)
    };
    let is_pronoun_i = lower == "i" || lower.starts_with("i'");
    let is_common = || {
        classes & (CLOSED | CONTRACTION) != 0
            || classes & GIVEN == 0
                && vocabulary.lexicon.usual_case(&lower).is_some_and(|usual| usual == lower)
    };
    let raised = awaits_capital
        && !is_pronoun_i
        && is_capitalised(&word.text)
        && !is_shouted(&word.text)
        && is_common();
    if !raised && !is_pronoun_i && lower != word.text {
        classes = NAME | classes & (WORD | KNOWN | OWNER | PROPER | GIVEN | MALE | FEMALE);
    }
    if word.starts_sentence {
        classes |= START;
    }
    let text = if raised { lower } else { word.text };
    let key = hash(text.as_str());
    Token { span: word.span, text, key, classes, raised, opaque: word.opaque, verbiness }
}

/// Leaves each content word one reading, from left to right.
fn choose_readings(tokens: &mut [Token]) {
    let (mut before, mut clause_has_verb) = (0, false);
    for at in 1..tokens.len() - 1 {
        if tokens[at].is(START) {
            (before, clause_has_verb) = (0, false);
        }
        if tokens[at].is(OPEN) {
            let inverted =
                before > 0 && tokens[before].is(SUBJECT) && tokens[before - 1].is(HAVE | BE);
            let cue = &tokens[before - usize::from(inverted)];
            let chosen = reading(cue, &tokens[at], &tokens[at + 1], clause_has_verb);
            tokens[at].classes &= !OPEN | chosen;
        }
        let token = &tokens[at];
        clause_has_verb |= token.is(VERB | VERBS | PAST | BE | HAVE);
        clause_has_verb &= !token.is(CONJ | SUB | WH | SUBJECT) && token.text != ",";
        if !token.is(ADV | ADVERB) {
            before = at;
        }
    }
}

fn reading(before: &Token, word: &Token, after: &Token, clause_has_verb: bool) -> Classes {
    let open = word.classes & OPEN;
    let first = |order: &[Classes]| order.iter().copied().find(|class| word.is(*class));
    let points = matches!(before.text.as_str(), "that" | "this" | "which" | "who" | "one");
    let in_phrase = before.is(DET | POSSESSIVE | OWNER | ADJ | NUMBER) && !points;
    let modifies = after.is(NOUN | NOUNS | ADJ | NAME);
    let takes_object = after.is(DET | POSSESSIVE | OBJECT) && after.text != "that";
    let verb_threshold = match () {
        _ if before.is(MODAL) || before.is(SUBJECT) && !before.is(OBJECT | BE) => 0.0,
        _ if before.text == "to" && word.is(VERB) => {
            if takes_object {
                0.0
            } else {
                0.2
            }
        }
        _ if in_phrase || before.is(PREP | BE | HAVE | DEGREE | VERBS | PAST | GERUND) => 1.0,
        _ if before.is(SUBJECT) || takes_object => 0.03,
        _ if !clause_has_verb && before.is(NOUNS) && word.is(VERB) => 0.05,
        _ if !clause_has_verb && (points || before.is(NOUN | NAME)) && word.is(VERBS) => {
            if after.is(BE | HAVE | MODAL) || after.text == "of" { 0.9 } else { 0.25 }
        }
        _ => 0.7,
    };
    let chosen = if open.is_power_of_two() {
        Some(open)
    } else if word.is(PARTICIPLE) && before.is(HAVE | BE) {
        Some(PARTICIPLE)
    } else if word.is(VERB)
        && (before.is(MODAL | DO) || before.text == "to")
        && word.verbiness > verb_threshold
    {
        Some(VERB)
    } else if word.is(PAST)
        && !word.is(VERB)
        && !in_phrase
        && (word.text.ends_with("ed") || word.verbiness > verb_threshold.min(0.5))
    {
        let is_finite =
            !clause_has_verb && after.text != "by" && before.is(WORD) && !before.is(PREP | DEGREE);
        first(if is_finite { &[PAST] } else { &[PARTICIPLE, PAST] })
    } else if word.is(VERB | VERBS) && word.verbiness > verb_threshold {
        // "put" and "set" may be past, so that adding -s to them could be correct.
        if word.is(PAST) { Some(0) } else { first(&[VERBS, VERB]) }
    } else if word.is(GERUND) && !in_phrase {
        Some(GERUND)
    } else if word.is(ADJ) && (modifies && !word.is(NOUNS) || before.is(BE | DEGREE)) {
        Some(ADJ)
    } else {
        None
    };
    chosen.or_else(|| first(&[ADVERB, NOUNS, NOUN, ADJ, PARTICIPLE, GERUND])).unwrap_or(0)
}
