//! What the model can read and write: subwords, tag words and the lexicon.

use std::collections::HashMap;
use std::ops::Range;

use corrigo_text::Lexicon;
use corrigo_text::tag::{Draft, Lock, Slot};

use crate::ModelError;
use crate::tokenizer::Tokenizer;

/// A subword's marks: its segment (tagged, context before, context after), and whether it starts
/// a word that the lexicon lacks.
pub const MARKS: usize = 4;
/// A longer word is read by its beginning alone, which bounds a window's length.
const MAX_SUBWORDS: usize = 6;

/// A stretch of a draft as the encoder reads it: `<s>` before each sentence, `</s>` at the end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sequence {
    pub ids: Vec<u32>,
    pub marks: Vec<[bool; MARKS]>,
    /// The position of each slot's first subword.
    pub slots: Vec<usize>,
}

pub struct Vocabulary {
    pub lexicon: Lexicon,
    tokenizer: Tokenizer,
    start: u32,
    end: u32,
    tag_words: Vec<String>,
    tag_word_ids: HashMap<String, usize>,
}

impl Vocabulary {
    pub fn new(
        tokenizer_json: String,
        tag_words: Vec<String>,
        lexicon: Lexicon,
    ) -> Result<Self, ModelError> {
        let tokenizer = Tokenizer::new(tokenizer_json)?;
        let start = tokenizer.special(&["<s>", "[CLS]"])?;
        let end = tokenizer.special(&["</s>", "[SEP]"])?;
        let tag_word_ids = tag_words.iter().cloned().zip(0..).collect();
        Ok(Self { lexicon, tokenizer, start, end, tag_words, tag_word_ids })
    }

    pub fn tokenizer_json(&self) -> &str {
        &self.tokenizer.json
    }

    pub fn subword_count(&self) -> usize {
        self.tokenizer.size
    }

    pub fn tag_words(&self) -> &[String] {
        &self.tag_words
    }

    pub fn tag_word_id(&self, word: &str) -> Option<usize> {
        self.tag_word_ids.get(word).copied()
    }

    /// Never empty.
    pub(crate) fn subwords(&self, word: &str, spaced: bool) -> Result<Vec<u32>, ModelError> {
        let mut ids = self.tokenizer.encode(&[if spaced { " " } else { "" }, word].concat())?;
        ids.truncate(MAX_SUBWORDS);
        Ok(if ids.is_empty() { vec![self.end] } else { ids })
    }

    pub fn sequence(&self, draft: &Draft, tokens: Range<usize>) -> Result<Sequence, ModelError> {
        let mut sequence = Sequence::default();
        let mut marks = [true, false, false, false];
        if !draft.tokens[tokens.start].starts_sentence {
            sequence.push(self.start, marks);
        }
        let mut tagged_yet = false;
        for slot in draft.slots(tokens.clone()) {
            let token = &draft.tokens[slot.token()];
            let tagged = token.lock != Lock::Context;
            tagged_yet |= tagged;
            marks = [tagged, !tagged_yet, tagged_yet && !tagged, false];
            sequence.slots.push(sequence.ids.len());
            let Slot::Token(index) = slot else {
                sequence.push(self.start, marks);
                continue;
            };
            let subwords = self.subwords(&token.text, token.spaced || index == tokens.start)?;
            for (n, id) in subwords.into_iter().enumerate() {
                let unknown = n == 0 && token.is_unknown(&self.lexicon);
                sequence.push(id, [marks[0], marks[1], marks[2], unknown]);
            }
        }
        sequence.push(self.end, marks);
        Ok(sequence)
    }
}

impl Sequence {
    fn push(&mut self, id: u32, marks: [bool; MARKS]) {
        self.ids.push(id);
        self.marks.push(marks);
    }
}
