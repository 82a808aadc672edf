//! Rough word classes, which stand in for ERRANT's part-of-speech tagger.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Punctuation,
    Determiner,
    Preposition,
    Pronoun,
    Conjunction,
    /// `to`, `not` and the possessive ending.
    Particle,
    Auxiliary,
    /// Nouns, main verbs, adjectives and adverbs.
    Content,
}

const CLOSED_CLASSES: [(Class, &str); 6] = [
    (Class::Determiner, "a an the this these those some any every each no another all both"),
    (
        Class::Preposition,
        "of in on at for with by from about into onto over under through during between among \
         against without within towards around across after before as like than",
    ),
    (
        Class::Pronoun,
        "i me my you your he him his she her it its we us our they them their who whom whose \
         which what that there myself yourself himself herself itself ourselves themselves",
    ),
    (Class::Conjunction, "and or but nor because if although though while whether when since"),
    (Class::Particle, "to not n't 's"),
    (
        Class::Auxiliary,
        "be am is are was were been being 'm 're have has had having 've do does did will would \
         'll 'd can ca could shall should may might must wo",
    ),
];

/// A token with what the alignment asks of it.
pub struct Token<'a> {
    pub text: &'a str,
    pub lower: String,
    pub class: Class,
}

impl<'a> Token<'a> {
    pub fn new(text: &'a str) -> Self {
        let lower = text.to_lowercase();
        let listed = CLOSED_CLASSES.iter().find(|(_, list)| list.split(' ').any(|w| w == lower));
        let class = match listed {
            Some(&(class, _)) => class,
            None if text.contains(char::is_alphanumeric) => Class::Content,
            None => Class::Punctuation,
        };
        Self { text, lower, class }
    }

    pub fn is_open_class(&self) -> bool {
        matches!(self.class, Class::Content | Class::Auxiliary)
    }

    pub fn is_possessive(&self) -> bool {
        matches!(self.text, "'s" | "'")
    }

    /// Whether the two look like forms of one word: they differ only in a short ending.
    pub fn shares_stem(&self, other: &Self) -> bool {
        let is_form_of_be =
            |word: &str| "be am is are was were been being".split(' ').any(|w| w == word);
        let (a, b) = (&self.lower, &other.lower);
        let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
        let inflected = shared >= 2 && shared + 1 >= a.len().min(b.len());
        (inflected && self.is_open_class() && other.is_open_class())
            || (is_form_of_be(a) && is_form_of_be(b))
    }

    /// From 0 for different spellings to 1 for the same.
    pub fn likeness(&self, other: &Self) -> f64 {
        strsim::normalized_levenshtein(self.text, other.text)
    }
}
