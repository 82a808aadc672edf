//! The forms, right and wrong, that a rule can put a word in.

use corrigo_text::Form;
use corrigo_text::case::{capitalise, match_case};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::tagger::Token;
use crate::vocabulary::Vocabulary;
use crate::{affix, real_word, typo};

#[derive(Clone, Copy)]
pub enum Transform {
    Inflect(Form),
    /// A change that needs only the word's letters.
    Letters(fn(&str) -> Option<String>),
    /// took → taked, children → childs, stopped → stoped
    Regular,
    /// Another word of the same stem: success → successful
    Derived,
    /// plant → plan
    Lookalike,
    /// something → some thing
    Split,
    /// sorted → autosorted
    Prefixed,
    /// sorted → sortable
    Able,
    Typo,
    BySound,
    Misspelt,
}

impl Transform {
    pub fn named(name: &str) -> Self {
        match name {
            "singular" => Self::Inflect(Form::Singular),
            "plural" => Self::Inflect(Form::Plural),
            "base" => Self::Inflect(Form::Base),
            "third" => Self::Inflect(Form::ThirdPerson),
            "past" => Self::Inflect(Form::Past),
            "participle" => Self::Inflect(Form::Participle),
            "gerund" => Self::Inflect(Form::Gerund),
            "adverb" => Self::Inflect(Form::Adverb),
            "adjective" => Self::Inflect(Form::Adjective),
            "lower" => Self::Letters(|word| Some(word.to_lowercase())),
            "capital" => Self::Letters(|word| Some(capitalise(word))),
            "bare" => Self::Letters(|word| Some(word.replace('\'', ""))),
            "open" => Self::Letters(|word| Some(word.replace('-', " "))),
            "owner" => Self::Letters(|word| Some(format!("{}'s", word.strip_suffix('s')?))),
            "misplaced" => Self::Letters(|word| Some(format!("{}'nt", word.strip_suffix("n't")?))),
            "counted" => Self::Letters(|word| Some(regular_plural(word))),
            "regular" => Self::Regular,
            "derived" => Self::Derived,
            "lookalike" => Self::Lookalike,
            "prefixed" => Self::Prefixed,
            "able" => Self::Able,
            "split" => Self::Split,
            "typo" => Self::Typo,
            "sound" => Self::BySound,
            "misspelt" => Self::Misspelt,
            _ => panic!("there is no form :{name}"),
        }
    }

    pub fn apply(
        self,
        token: &Token,
        vocabulary: &Vocabulary,
        rng: &mut impl Rng,
    ) -> Option<String> {
        let word = token.text.as_str();
        let lower = || word.to_lowercase();
        let misspelling = match self {
            Self::Inflect(form) => return vocabulary.inflect(word, form),
            Self::Letters(change) => return change(word),
            Self::Derived => return real_word::derived(token, vocabulary, rng),
            Self::Lookalike => return real_word::lookalike(token, vocabulary, rng),
            Self::Split => return affix::split(word, vocabulary, rng),
            Self::Prefixed => return affix::prefixed(word, vocabulary, rng),
            Self::Able => return affix::able(word, vocabulary),
            Self::Regular => regular(word, vocabulary)?,
            Self::Typo => typo::slip(&lower(), rng)?,
            Self::BySound => typo::by_sound(&lower(), rng)?,
            Self::Misspelt => vocabulary.misspellings.of(&lower()).choose(rng)?.clone(),
        };
        // A real word, in either dialect, may well be right.
        (!vocabulary.lexicon.contains(&misspelling)).then(|| match_case(&misspelling, word))
    }
}

fn regular_plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with(['s', 'x']) || noun.ends_with("ch") => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

fn regular(word: &str, vocabulary: &Vocabulary) -> Option<String> {
    if let Some(singular) = vocabulary.inflect(word, Form::Singular) {
        return Some(singular + "s");
    }
    let base = vocabulary.inflect(word, Form::Base)?;
    let ending = match () {
        _ if word.ends_with("ing") => "ing",
        _ if word.ends_with("es") => "s",
        _ if base.ends_with('e') => "d",
        _ => "ed",
    };
    Some(base + ending)
}
