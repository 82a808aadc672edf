//! An edit as words: those that go, those that come, and the rest of their sentence.

use crate::lexicon::key_of;
use crate::tag::class::{is_stop, is_word};
use crate::{Dialect, Edit, Form, Lexicon, Word, read};

/// A word or mark. It is displayed in quotation marks.
#[derive(Clone)]
pub struct Term {
    pub text: String,
    /// In lower case.
    pub key: String,
    spaced: bool,
}

impl From<&Word> for Term {
    fn from(word: &Word) -> Self {
        Self { text: word.text.clone(), key: key_of(&word.text), spaced: word.spaced }
    }
}

impl Term {
    /// Whether it is one of `list`, which spaces part.
    pub fn is(&self, list: &str) -> bool {
        list.split_whitespace().any(|word| word == self.key)
    }

    pub fn is_word(&self) -> bool {
        is_word(&self.text)
    }
}

impl std::fmt::Display for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "“{}”", self.text)
    }
}

/// `terms` on one line, in quotation marks.
pub fn quoted(terms: &[Term]) -> String {
    let spaced = terms.iter().flat_map(|term| [if term.spaced { " " } else { "" }, &term.text]);
    format!("“{}”", spaced.collect::<String>().trim())
}

/// Owns the terms of a [`Site`].
pub struct Passage {
    /// The sentence before the change, then after it.
    versions: [Vec<Term>; 2],
    before: usize,
    after: usize,
    opens_space: bool,
}

impl Passage {
    pub fn new(edit: &Edit, words: &[Word], text: &str) -> Self {
        let first = words.partition_point(|word| word.span.end <= edit.span.start);
        let end = words.partition_point(|word| word.span.start < edit.span.end).max(first);
        let written = without_markup(edit, &words[first..end], text);
        // A word that is put before a sentence belongs to it; a mark belongs to the one before.
        let inside = first + usize::from(first < end || is_word(&written) && first < words.len());
        let start = words[..inside].iter().rposition(|word| word.starts_sentence).unwrap_or(0);
        let (before, after) = (&words[start..first], &words[end..]);
        let version = |middle: &[Word]| -> Vec<Term> {
            before.iter().chain(middle).chain(after).map(Term::from).collect()
        };
        Self {
            versions: [version(&words[first..end]), version(&read::words(&written))],
            before: before.len(),
            after: after.len(),
            opens_space: written.contains(char::is_whitespace),
        }
    }

    pub fn site<'a>(&'a self, lexicon: &'a Lexicon) -> Site<'a> {
        let [old, new] =
            self.versions.each_ref().map(|all| &all[self.before..all.len() - self.after]);
        let original = &self.versions[0];
        let (before, after) = (&original[..self.before], &original[self.before + old.len()..]);
        Site { before, old, new, after, original, opens_space: self.opens_space, lexicon }
    }
}

/// The replacement without the markup and line prefixes that it carries over.
fn without_markup(edit: &Edit, old: &[Word], text: &str) -> String {
    let starts = std::iter::once(edit.span.start).chain(old.iter().map(|word| word.span.end));
    let ends = old.iter().map(|word| word.span.start).chain([edit.span.end]);
    let gaps = starts.zip(ends).filter_map(|(start, end)| text.get(start..end));
    let markup = gaps.flat_map(str::split_whitespace);
    markup.fold(edit.replacement.clone(), |written, markup| written.replacen(markup, "", 1))
}

#[derive(Clone, Copy)]
pub struct Site<'a> {
    /// From the start of the sentence.
    pub before: &'a [Term],
    pub old: &'a [Term],
    pub new: &'a [Term],
    /// To the end of the window.
    pub after: &'a [Term],
    /// `before`, `old` and `after` together.
    original: &'a [Term],
    /// Whether the replacement holds white space.
    pub opens_space: bool,
    pub lexicon: &'a Lexicon,
}

impl<'a> Site<'a> {
    /// Without the terms at either end that change only in case, unless that is the whole edit.
    pub fn narrowed(self) -> Self {
        let same = |(old, new): &(&Term, &Term)| old.key == new.key;
        let head = self.old.iter().zip(self.new).take_while(same).count();
        let (old, new) = (&self.old[head..], &self.new[head..]);
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
        if old.is_empty() && new.is_empty() { self } else { self.trimmed(head, tail, tail) }
    }

    fn trimmed(self, head: usize, old_tail: usize, new_tail: usize) -> Self {
        let (start, end) =
            (self.before.len() + head, self.before.len() + self.old.len() - old_tail);
        Self {
            before: &self.original[..start],
            old: &self.original[start..end],
            new: &self.new[head..self.new.len() - new_tail],
            after: &self.original[end..],
            ..self
        }
    }

    /// The edit up to a last stop that it changes, and that stop before and after.
    pub fn without_last_mark(self) -> Option<(Self, [Option<&'a Term>; 2])> {
        let marks = [self.old, self.new].map(|terms| terms.last().filter(|t| is_stop(&t.text)));
        let [old, new] = marks.map(|mark| usize::from(mark.is_some()));
        let words = self.trimmed(0, old, new);
        (old + new > 0 && words.old.len() + words.new.len() > 0).then_some((words, marks))
    }

    /// Whether a word stays but for its case.
    pub fn changes_case(self) -> bool {
        let recased =
            |old: &Term| self.new.iter().any(|new| new.key == old.key && new.text != old.text);
        self.old.iter().any(recased)
    }

    /// The two words, where one stands in for another.
    pub fn pair(self) -> Option<(&'a Term, &'a Term)> {
        match (self.old, self.new) {
            ([old], [new]) if old.is_word() && new.is_word() => Some((old, new)),
            _ => None,
        }
    }

    pub fn previous(self) -> Option<&'a Term> {
        self.before.last().filter(|term| term.is_word())
    }

    pub fn next(self) -> Option<&'a Term> {
        self.after.first().filter(|term| term.is_word())
    }

    /// What comes before, without the adverbs that can part a verb from its subject or helper.
    pub fn before_adverbs(self) -> &'a [Term] {
        const ADVERBS: &str = "not never always often usually also just already really ever";
        let adverbs = self.before.iter().rev().take_while(|term| term.is(ADVERBS)).count();
        &self.before[..self.before.len() - adverbs]
    }

    /// Where an insertion goes: " before “cat”", or nothing.
    pub fn place(self) -> String {
        match (self.previous(), self.next()) {
            (_, Some(next)) => format!(" before {next}"),
            (Some(previous), _) => format!(" after {previous}"),
            _ => String::new(),
        }
    }

    pub fn inflect(self, word: &str, form: Form) -> Option<String> {
        self.lexicon.inflect(word, form, Dialect::American)
    }

    /// Whether one word gives way to its own `form`, in either dialect.
    pub fn becomes(self, form: Form) -> bool {
        self.pair().is_some_and(|(old, new)| {
            let inflect = |dialect| self.lexicon.inflect(&old.key, form, dialect);
            [Dialect::American, Dialect::British]
                .into_iter()
                .filter_map(inflect)
                .any(|w| w == new.key)
        })
    }

    pub fn is_plural(self, term: &Term) -> bool {
        self.inflect(&term.key, Form::Singular).is_some()
    }

    pub fn may_be_verb(self, term: &Term) -> bool {
        self.inflect(&term.key, Form::Gerund).is_some()
    }
}
