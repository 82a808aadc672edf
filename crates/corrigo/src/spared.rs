//! Tells English prose from what is better left alone: other languages, code, logs, tables and verse.

use std::collections::HashSet;
use std::sync::LazyLock;

use corrigo_text::case::{is_capitalised, is_shouted};
use corrigo_text::tag::Lock;
use corrigo_text::tag::class::{Class, is_terminal};
use corrigo_text::{Lexicon, Paragraph, Word};

/// Everyday words of French, German, Spanish, Dutch, Italian and Portuguese that are rare in English.
const FOREIGN_WORDS: &str = "je tu il elle nous vous ils le la les un une des du de et est suis \
    sont pas que qui dans sur avec mais ce cette très ich sie wir der das den dem ein eine einen und \
    ist sind nicht mit zu auf für von ins auch aber el los las una unos y es en con por para \
    del se mi su muy pero ik het een dat niet zijn ook naar voor maar wij hij di che gli della \
    sono uma não eu";
static FOREIGN: LazyLock<HashSet<&str>> = LazyLock::new(|| FOREIGN_WORDS.split(' ').collect());
/// Function words that English shares with those languages.
const SHARED_WORDS: [&str; 8] = ["a", "am", "an", "in", "is", "me", "on", "was"];
const LOG_LEVELS: [&str; 7] = ["TRACE", "DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FATAL"];

/// For each word of a paragraph, how far it is left alone because it is not in English prose.
/// Verse and capitals follow rules of their own, so they can only have misspelt words respelt.
pub(crate) fn spared_words(paragraph: &Paragraph, text: &str, lexicon: &Lexicon) -> Vec<Lock> {
    let whole = Tally::of(&paragraph.words, lexicon);
    let sentences = paragraph.words.chunk_by(|_, next| !next.starts_sentence);
    let spared = sentences.flat_map(|sentence| {
        let tally = Tally::of(sentence, lexicon);
        let all = tally.words == 0
            || tally.is_foreign()
            || whole.is_foreign() && tally.english < 2 + tally.foreign
            || is_log(sentence)
            || is_code_or_data(sentence, text, tally.words);
        let known = paragraph.verse || tally.shouted >= 3 && tally.small == 0;
        sentence.iter().map(move |word| match (all, known) {
            (false, false) => Lock::Free,
            (false, true) if is_unknown(word, lexicon) => Lock::Anchored,
            _ => Lock::Context,
        })
    });
    spared.collect()
}

fn source<'a>(words: &[Word], text: &'a str) -> &'a str {
    &text[words[0].outer.start..words[words.len() - 1].outer.end]
}

fn is_alphabetic(word: &Word) -> bool {
    !word.opaque && word.text.starts_with(char::is_alphabetic)
}

fn is_unknown(word: &Word, lexicon: &Lexicon) -> bool {
    is_alphabetic(word) && !lexicon.contains(&word.text)
}

/// Counts of the words that tell a language. Misspelt English keeps its function words.
#[derive(Default)]
struct Tally {
    words: usize,
    shouted: usize,
    /// Words in lower case, and those of them that the lexicon lacks.
    small: usize,
    unknown: usize,
    /// Function words of English and of other languages. A word of another script is foreign too.
    english: usize,
    foreign: usize,
    shared: usize,
}

impl Tally {
    fn of(words: &[Word], lexicon: &Lexicon) -> Self {
        let mut tally = Self::default();
        for word in words {
            let is_other_script = word.text.starts_with(|c: char| c > 'ɏ' && c.is_alphabetic());
            tally.foreign += usize::from(word.opaque && is_other_script);
            if is_alphabetic(word) {
                let (key, small) = (word.text.to_lowercase(), !is_capitalised(&word.text));
                tally.words += 1;
                tally.shouted += usize::from(is_shouted(&word.text));
                tally.small += usize::from(small);
                tally.unknown += usize::from(small && is_unknown(word, lexicon));
                let is_shared = SHARED_WORDS.contains(&key.as_str());
                tally.english += usize::from(Class::of(&key).is_some() && !is_shared);
                tally.shared += usize::from(is_shared);
                // A capital within a sentence makes a name, as in "Los Angeles".
                let is_plain = small || word.starts_sentence;
                tally.foreign += usize::from(is_plain && FOREIGN.contains(key.as_str()));
            }
        }
        tally
    }

    fn is_foreign(&self) -> bool {
        let Self { small, unknown, english, foreign, shared, .. } = *self;
        let is_misspelt = foreign == 0 && english > 0 && unknown <= 2 * (english + shared);
        unknown >= 3 && 2 * unknown >= small && !is_misspelt
            || foreign >= 2 && foreign + unknown > english && foreign >= english
            || foreign == 1 && english == 0 && unknown > 0
    }
}

/// Opens with a time to the second, or with a level such as `[INFO]`.
fn is_log(sentence: &[Word]) -> bool {
    let is_time = |word: &Word| {
        word.text.starts_with(char::is_numeric) && word.text.matches(':').count() >= 2
    };
    let is_level = |word: &Word| LOG_LEVELS.contains(&word.text.trim_matches(['[', ']']));
    let is_bracketed = sentence[0].text.starts_with('[');
    is_bracketed && sentence.iter().take(2).any(is_level)
        || sentence
            .iter()
            .take_while(|word| !word.text.starts_with(char::is_lowercase))
            .any(is_time)
}

/// Has no closing stop, and has operators, more numbers than `words`, or commas in place of spaces.
/// A `!` or `?` in code passes for a stop, so operators also count where a line ends as statements do.
fn is_code_or_data(sentence: &[Word], text: &str, words: usize) -> bool {
    let count = |test: fn(&str) -> bool| sentence.iter().filter(|word| test(&word.text)).count();
    let has_statement = source(sentence, text).lines().any(|line| line.ends_with([';', '{', '}']));
    let is_finished = sentence.iter().rev().take(2).any(|word| is_terminal(&word.text));
    let operators = count(|text| matches!(text, "=" | "{" | "}" | "|" | "<" | ">"));
    let numbers = count(|text| text.starts_with(char::is_numeric));
    let is_record = count(|text| text == ",") >= 2 && !source(sentence, text).contains(' ');
    operators > 0 && has_statement
        || !is_finished && (operators > 0 || numbers >= 3 && numbers >= words || is_record)
}
