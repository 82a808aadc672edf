//! Says in plain words what an edit does.
//!
//! An explanation follows from the old and new words and their neighbours, never from the tags,
//! since several operations can give one text. A reason is given only where those words show it.

mod agreement;
mod choice;
mod forms;
mod marks;
mod site;
mod spelling;

use crate::tag::NetEdit;
use crate::{Lexicon, Word};
use site::{Passage, Site};

/// The correction types of the web's Proofreader API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Spelling,
    Punctuation,
    Capitalization,
    Grammar,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The main one first; never empty.
    pub kinds: Vec<Kind>,
    /// A stable name for this sort of edit, in lower case with hyphens.
    pub rule: &'static str,
    /// One line.
    pub message: String,
}

impl Kind {
    fn says(self, rule: &'static str, message: String) -> Explanation {
        Explanation { kinds: vec![self], rule, message }
    }
}

impl Explanation {
    fn also(mut self, kind: Kind) -> Self {
        if !self.kinds.contains(&kind) {
            self.kinds.push(kind);
        }
        self
    }

    fn followed_by(mut self, other: Self) -> Self {
        self.message = format!("{} {}", self.message, other.message);
        other.kinds.into_iter().fold(self, Self::also)
    }
}

/// The first that applies explains the edit.
const RULES: [fn(Site) -> Option<Explanation>; 15] = [
    marks::spacing,
    marks::case,
    marks::punctuation,
    spelling::confusable,
    spelling::apostrophe,
    spelling::word_break,
    forms::uncountable,
    forms::irregular,
    spelling::misspelling,
    forms::after_helper,
    agreement::verb,
    agreement::noun,
    forms::inflection,
    choice::order,
    words_beside_mark,
];

/// Explains an edit to `text`. `words` are those of the edit's window.
pub fn explain(net: &NetEdit, words: &[Word], text: &str, lexicon: &Lexicon) -> Explanation {
    let passage = Passage::new(&net.edit, words, text);
    let site = passage.site(lexicon);
    let explanation = explain_site(site);
    if site.changes_case() { explanation.also(Kind::Capitalization) } else { explanation }
}

fn explain_site(whole: Site) -> Explanation {
    let site = whole.narrowed();
    RULES.iter().find_map(|rule| rule(site)).unwrap_or_else(|| choice::wording(site))
}

/// A change to words and one to the mark after them, each in its own sentence.
fn words_beside_mark(site: Site) -> Option<Explanation> {
    let (words, [old, new]) = site.without_last_mark()?;
    Some(explain_site(words).followed_by(marks::change(old, new, "")?))
}
