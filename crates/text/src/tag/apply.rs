//! Carries out one pass of tags, with the spaces and capitals that each edit brings with it.

use super::class::{is_stop, is_terminal, is_word};
use super::draft::Place;
use super::{Change, Draft, Language, Lock, Op, Slot, Tag, Token};
use crate::case::{capitalise, is_capitalised, is_shouted};

impl Draft {
    /// Applies tags that [`Draft::tag`] made, given in reading order.
    pub fn apply(&mut self, tags: impl IntoIterator<Item = (Slot, Tag)>, language: Language) {
        let tags = Vec::from_iter(tags.into_iter().filter(|(_, tag)| tag.changes_text()));
        let mut writer = Writer::new(language, std::mem::take(&mut self.changes));
        for (slot, tag) in &tags {
            if let Some(reach) = self.move_of((*slot, tag), &tags) {
                let origin = |index: &usize| self.tokens[*index].origin;
                writer.record(origin(reach.start()), origin(reach.end()), tag);
            }
        }
        let mut tags = tags.into_iter().peekable();
        let mut swallowed_until = 0;
        for slot in self.slots(self.all()) {
            let tag = tags.next_if(|(tagged, _)| *tagged == slot).map(|(_, tag)| tag);
            let (index, token) = (slot.token(), &self.tokens[slot.token()]);
            match (slot, tag) {
                // The last word of a swap or a merge can still be followed by another.
                (Slot::Token(_), Some(tag))
                    if index + 1 == swallowed_until && tag.op == Op::Append =>
                {
                    writer.record(token.origin, token.origin, &tag);
                    writer.append(token, &tag);
                }
                _ if index < swallowed_until => {}
                (Slot::Start(_), tag) => writer.start_sentence(token, tag),
                (Slot::Token(_), None) => writer.push(token.clone(), false),
                (Slot::Token(_), Some(tag)) => {
                    swallowed_until = index + 1 + writer.edit(self, index, tag);
                }
            }
        }
        (self.tokens, self.changes) = (writer.tokens, writer.changes);
    }
}

/// A sentence begins at the next token.
struct Opening {
    capital: bool,
}

struct Writer<'a> {
    language: Language<'a>,
    tokens: Vec<Token>,
    changes: Vec<Change>,
    opening: Option<Opening>,
    /// The next token has a new neighbour, so its spacing is decided afresh.
    new_junction: bool,
    /// The next token's spacing, where a tag has decided it.
    spacing: Option<bool>,
    /// A sentence's last stop was just taken away.
    lost_terminal: bool,
}

impl<'a> Writer<'a> {
    fn new(language: Language<'a>, changes: Vec<Change>) -> Self {
        Self {
            language,
            tokens: Vec::new(),
            changes,
            opening: None,
            new_junction: false,
            spacing: None,
            lost_terminal: false,
        }
    }

    fn start_sentence(&mut self, first: &Token, tag: Option<Tag>) {
        let ended = self.tokens.last().is_none_or(|last| is_terminal(&last.text));
        if (ended || !self.lost_terminal) && self.opening.is_none() {
            self.opening = Some(Opening { capital: !first.text.starts_with(char::is_lowercase) });
        }
        if let Some(tag) = tag {
            let place = if first.place == Place::After { Place::After } else { Place::Before };
            self.record(first.origin, first.origin, &tag);
            self.insert(&tag.text, first, place);
        }
    }

    /// Applies `tag` to a token, and returns how many of the next tokens it has used up.
    fn edit(&mut self, draft: &Draft, index: usize, tag: Tag) -> usize {
        let token = &draft.tokens[index];
        let swallowed = match tag.op {
            Op::Swap => 1,
            Op::Merge if !tag.text.is_empty() => draft.merged_count(index),
            _ => 0,
        };
        self.record(token.origin, draft.tokens[index + swallowed].origin, &tag);
        match tag.op {
            Op::Delete => self.new_junction = true,
            Op::Append => {
                self.push(token.clone(), true);
                self.append(token, &tag);
            }
            Op::Merge | Op::Space if tag.text.is_empty() => {
                self.push(token.clone(), true);
                self.spacing = Some(tag.op == Op::Space);
            }
            Op::Swap => {
                let next = &draft.tokens[index + 1];
                for (place, word) in [(token, next), (next, token)] {
                    let (text, starts_sentence) = (word.text.clone(), word.starts_sentence);
                    self.push(Token { text, starts_sentence, ..place.clone() }, true);
                }
            }
            _ => self.rewrite(token, &tag.text),
        }
        let removed = matches!(tag.op, Op::Delete | Op::Replace);
        self.lost_terminal |= removed && is_terminal(&token.text);
        swallowed
    }

    fn record(&mut self, first: usize, last: usize, tag: &Tag) {
        self.changes.push(Change { origins: first..=last, tag: tag.clone() });
    }

    fn rewrite(&mut self, token: &Token, text: &str) {
        let same_kind = is_word(&token.text) && text.split(' ').all(is_word);
        for (n, word) in text.split(' ').enumerate() {
            self.new_junction |= n > 0 || !same_kind;
            let starts_sentence = token.starts_sentence && n == 0;
            let spaced = token.spaced && word != "-";
            self.push_new(Token { text: word.into(), starts_sentence, spaced, ..token.clone() });
        }
        self.new_junction = !same_kind;
    }

    fn append(&mut self, token: &Token, tag: &Tag) {
        let place = if token.place == Place::Before { Place::Before } else { Place::After };
        self.insert(&tag.text, token, place);
    }

    fn insert(&mut self, text: &str, beside: &Token, place: Place) {
        for word in text.split(' ') {
            self.new_junction = true;
            self.push_new(Token {
                text: word.into(),
                spaced: false,
                starts_sentence: false,
                lock: Lock::Free,
                place,
                ..beside.clone()
            });
        }
        self.new_junction = true;
    }

    fn push_new(&mut self, token: Token) {
        let ends_sentence = is_terminal(&token.text);
        self.push(token, true);
        if ends_sentence {
            self.opening = Some(Opening { capital: true });
        }
    }

    fn push(&mut self, mut token: Token, changed: bool) {
        let new_junction = std::mem::take(&mut self.new_junction);
        token.touched = changed || new_junction;
        if let Some(spaced) = self.spacing.take() {
            token.spaced = spaced;
        } else if new_junction {
            token.spaced = self.wants_space(&token);
        }
        // A closing quotation mark still belongs to the sentence that a new stop has ended.
        let closes = !self.tokens.is_empty() && !token.spaced && !is_word(&token.text);
        let opening = if closes && !token.starts_sentence { None } else { self.opening.take() };
        if opening.is_some() != token.starts_sentence {
            self.recase(&mut token, opening);
        }
        self.lost_terminal = false;
        self.tokens.push(token);
    }

    /// Gives the right case to a word that has come to start a sentence, or ceased to.
    fn recase(&mut self, token: &mut Token, opening: Option<Opening>) {
        token.starts_sentence = opening.is_some();
        let text = match opening {
            _ if token.lock == Lock::Fixed || is_shouted(&token.text) => None,
            Some(Opening { capital }) => {
                let plain = !token.text.chars().any(char::is_uppercase);
                (capital && plain).then(|| capitalise(&token.text))
            }
            None if is_capitalised(&token.text) => self.language.lexicon.usual_case(&token.text),
            None => None,
        };
        if let Some(text) = text.filter(|text| *text != token.text) {
            (token.text, token.touched) = (text, true);
            if let Some(Change { origins, .. }) = self.changes.last_mut() {
                *origins = *origins.start()..=token.origin.max(*origins.end());
            }
        }
    }

    fn wants_space(&self, token: &Token) -> bool {
        let Some(last) = self.tokens.last() else { return false };
        let opens = match last.text.as_str() {
            "(" | "[" | "$" | "£" | "€" => true,
            "\"" | "'" => last.spaced || self.tokens.len() == 1,
            "-" | "/" | "—" | "–" | "--" => !last.spaced,
            _ => false,
        };
        match token.text.as_str() {
            text if opens || is_stop(text) => false,
            text if is_word(text) || token.lock == Lock::Fixed && text.len() > 2 => true,
            _ => token.spaced || token.starts_sentence,
        }
    }
}
