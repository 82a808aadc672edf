//! The windows of a text, ready to be corrected.

use std::ops::Range;

use corrigo_text::tag::{Draft, Lock, WINDOW_SIZE, windows};
use corrigo_text::{Dialect, Lexicon, Word, read};

use crate::propose::Question;
use crate::{Error, Neighbours, Options, check_length};

/// One window of one of the texts that are checked together.
pub(crate) struct Job {
    pub text: usize,
    pub words: Vec<Word>,
    /// The words that this window answers for.
    pub tagged: Range<usize>,
    pub draft: Draft,
    pub dialect: Dialect,
}

/// The jobs of `texts` in order. They are made as needed, so that few are in memory at once.
pub(crate) fn jobs<'a>(
    texts: &'a [&str],
    options: &'a Options,
    context: Option<Neighbours>,
    lexicon: &'a Lexicon,
) -> Result<impl Iterator<Item = Job> + 'a, Error> {
    texts.iter().try_for_each(|text| check_length(text))?;
    Ok(texts.iter().enumerate().flat_map(move |(index, text)| {
        let paragraphs = read::paragraphs(text, options.syntax);
        let all_words = paragraphs.iter().flat_map(|paragraph| &paragraph.words);
        let of_text = || lexicon.dialect(all_words.map(|word| word.text.as_str()));
        let dialect = options.dialect.unwrap_or_else(of_text);
        paragraphs.into_iter().flat_map(move |paragraph| {
            let packed = || windows(&paragraph.words, WINDOW_SIZE);
            let windows = context.map_or_else(packed, |it| it.windows(&paragraph.words));
            windows.into_iter().filter_map(move |window| {
                let start = paragraph.words[window.tagged.start].span.start;
                options.range.as_ref().is_none_or(|range| range.contains(&start)).then(|| {
                    let mut draft = Draft::new(&paragraph.words, &window, paragraph.fragment);
                    protect(&mut draft, options, lexicon);
                    let first = window.read.start;
                    let tagged = window.tagged.start - first..window.tagged.end - first;
                    let words = paragraph.words[window.read].into();
                    Job { text: index, words, tagged, draft, dialect }
                })
            })
        })
    }))
}

/// Locks the user's own words, and every sentence that is not English.
fn protect(draft: &mut Draft, options: &Options, lexicon: &Lexicon) {
    for sentence in draft.tokens.chunk_by_mut(|_, next| !next.starts_sentence) {
        for token in sentence.iter_mut().filter(|token| options.dictionary.contains(&token.text)) {
            token.lock = token.lock.max(Lock::Fixed);
        }
        let words = sentence.iter().filter(|token| token.text.starts_with(char::is_lowercase));
        let unknown = words.clone().filter(|token| token.is_unknown(lexicon)).count();
        let has_words = sentence
            .iter()
            .any(|token| token.lock < Lock::Fixed && token.text.starts_with(char::is_alphabetic));
        if !has_words || unknown >= 3 && 2 * unknown >= words.count() {
            sentence.iter_mut().for_each(|token| token.lock = Lock::Context);
        }
    }
}

impl Job {
    pub fn question(&self, tokens: Range<usize>) -> Question<'_> {
        Question { draft: &self.draft, tokens, dialect: self.dialect }
    }
}
