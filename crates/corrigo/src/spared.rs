//! Tells English prose from what is better left alone: other languages, code, logs, tables and verse.

use std::collections::HashSet;
use std::sync::LazyLock;

use corrigo_text::case::{is_capitalised, is_shouted};
use corrigo_text::tag::class::{Class, is_terminal};
use corrigo_text::{Lexicon, Word};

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
/// Words that seldom open a statement in prose.
const CONTINUING_WORDS: [&str; 10] =
    ["And", "Or", "Nor", "Than", "Which", "Has", "Had", "Is", "Was", "Were"];
/// The most characters in a line of free verse.
const LONGEST_VERSE: usize = 40;

/// For each word of a paragraph, whether it is left alone because it is not in English prose.
/// Verse and capitals follow rules of their own, so only their misspelt words can change.
pub(crate) fn spared_words(paragraph: &[Word], text: &str, lexicon: &Lexicon) -> Vec<bool> {
    let whole = Tally::of(paragraph, lexicon);
    let is_verse = is_verse(source(paragraph, text)) || continues_verse(paragraph, text);
    let sentences = paragraph.chunk_by(|_, next| !next.starts_sentence);
    let spared = sentences.flat_map(|sentence| {
        let tally = Tally::of(sentence, lexicon);
        let all = tally.words == 0
            || tally.is_foreign()
            || whole.is_foreign() && tally.english < 2 + tally.foreign
            || is_log(sentence)
            || is_code_or_data(sentence, text, tally.words);
        let known = is_verse || tally.shouted >= 3 && tally.small == 0;
        sentence.iter().map(move |word| all || known && !is_unknown(word, lexicon))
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

/// Three lines or more that each open with a capital in mid-sentence, or that are short and break
/// where no margin forces them to.
fn is_verse(paragraph: &str) -> bool {
    let lines: Vec<&str> = paragraph.lines().map(|l| l.trim_matches([' ', '>', '\\'])).collect();
    let width = |line: &str| line.chars().count();
    let widest = lines.iter().map(|line| width(line)).max().unwrap_or(0);
    let runs_on = |pair: &&[&str]| !pair[0].ends_with(['.', '!', '?', ':']);
    let has_room =
        |pair: &[&str]| width(pair[0]) + pair[1].split(' ').next().map_or(0, width) < widest;
    let mut breaks = lines.windows(2).filter(runs_on);
    breaks.clone().count() >= 2
        && (lines.iter().all(|line| is_capitalised(line))
            || widest <= LONGEST_VERSE && breaks.any(has_room))
}

/// Opens a line with a capital, yet can only be going on from the line before, as in verse.
fn continues_verse(paragraph: &[Word], text: &str) -> bool {
    let before = text[..paragraph[0].outer.start].trim_end_matches(' ');
    let line_before = before.strip_suffix("\r\n").or(before.strip_suffix('\n'));
    CONTINUING_WORDS.contains(&paragraph[0].text.as_str())
        && line_before.is_some_and(|line| line.ends_with(char::is_alphabetic))
        && paragraph.iter().all(|word| word.text != "?")
}
