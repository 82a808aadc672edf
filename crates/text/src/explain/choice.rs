//! Words that are added, removed, moved or exchanged for others.

use super::Explanation;
use super::Kind::{Grammar, Punctuation, Spelling};
use super::site::{Site, Term, quoted};
use crate::tag::class::Class;

const ARTICLES: &str = "a an the";

pub fn order(site: Site) -> Option<Explanation> {
    let [old, new] = [site.old, site.new].map(|terms| {
        let mut keys: Vec<_> = terms.iter().map(|term| &term.key).collect();
        keys.sort();
        keys
    });
    let message = format!("Put these words in the order {}.", quoted(site.new));
    (old == new).then(|| Grammar.says("word-order", message))
}

/// Applies to any edit.
pub fn wording(site: Site) -> Explanation {
    let explanation = match (site.old, site.new) {
        ([], new) => insertion(site, new),
        (old, []) => deletion(site, old),
        ([old], [new]) => replacement(site, old, new),
        (old, new) => {
            Grammar.says("wording", format!("Write {} here, not {}.", quoted(new), quoted(old)))
        }
    };
    let marks = |terms: &[Term]| terms.iter().filter(|term| !term.is_word()).count();
    if marks(site.old) == marks(site.new) { explanation } else { explanation.also(Punctuation) }
}

/// The rule for a function word.
fn rule_of(word: &Term) -> Option<&'static str> {
    Some(match Class::of(&word.key)? {
        _ if word.is(ARTICLES) => "article",
        // These belong to several classes.
        _ if word.is("to that her") => return None,
        Class::Determiner => "determiner",
        Class::Preposition => "preposition",
        Class::Auxiliary => "auxiliary",
        Class::Pronoun => "pronoun",
        Class::Conjunction => "conjunction",
    })
}

/// The rule for `words` if they are one function word, and how a message names them.
fn described(words: &[Term]) -> (Option<&'static str>, String) {
    let rule = if let [word] = words { rule_of(word) } else { None };
    match rule {
        Some("article") => (rule, format!("the article {}", quoted(words))),
        _ => (rule, quoted(words)),
    }
}

fn insertion(site: Site, new: &[Term]) -> Explanation {
    let (rule, words) = described(new);
    let place = match site.previous() {
        Some(previous) if rule == Some("preposition") => format!(" after {previous}"),
        _ => site.place(),
    };
    Grammar.says(rule.unwrap_or("missing-word"), format!("Add {words}{place}."))
}

fn deletion(site: Site, old: &[Term]) -> Explanation {
    let repeats = |other: &[Term]| old.iter().map(|t| &t.key).eq(other.iter().map(|t| &t.key));
    let earlier = &site.before[site.before.len().saturating_sub(old.len())..];
    if repeats(earlier) || site.after.get(..old.len()).is_some_and(repeats) {
        return Grammar.says("doubled-word", format!("{} is written twice.", quoted(old)));
    }
    if let ([word], Some(next)) = (old, site.next())
        && word.is("more most")
        && next.is("better worse best worst easier faster bigger cheaper happier larger stronger")
    {
        let message = format!("{next} already compares, so it needs no {word}.");
        return Grammar.says("double-comparative", message);
    }
    let (rule, words) = described(old);
    let place = match site.previous() {
        Some(previous) if rule != Some("article") => format!(" after {previous}"),
        _ => site.place(),
    };
    Grammar.says(rule.unwrap_or("extra-word"), format!("Leave out {words}{place}."))
}

fn replacement(site: Site, old: &Term, new: &Term) -> Explanation {
    const SUBJECTS: &str = "i he she we they who";
    const OBJECTS: &str = "me him her us them whom";
    let is_case_of = |subject: &Term, object: &Term| {
        SUBJECTS.split(' ').zip(OBJECTS.split(' ')).any(|(s, o)| subject.is(s) && object.is(o))
    };
    let plain = format!("Use {new} here, not {old}.");
    let (rule, message) = match (rule_of(old), rule_of(new)) {
        _ if old.is("a an") && new.is("a an") => ("a-an", a_or_an(site, new)),
        _ if is_case_of(new, old) => {
            ("pronoun", format!("Use the subject form {new} here, not {old}."))
        }
        _ if is_case_of(old, new) && !new.is("her") => {
            ("pronoun", format!("Use the object form {new} here, not {old}."))
        }
        _ if old.is("much less") && new.is("many fewer") => {
            ("quantifier", format!("Use {new}, not {old}, for things that can be counted."))
        }
        _ if old.is("many fewer") && new.is("much less") => {
            ("quantifier", format!("Use {new}, not {old}, for an amount that is not counted."))
        }
        (Some("article"), Some("article")) => {
            ("article", format!("Use the article {new} here, not {old}."))
        }
        _ if [old, new].iter().all(|word| Class::of(&word.key) == Some(Class::Preposition)) => {
            ("preposition", format!("The preposition here is {new}, not {old}."))
        }
        (Some(was), Some(rule)) if was == rule => (rule, plain),
        _ if Class::of(&old.key).is_some() && Class::of(&new.key).is_some() => {
            ("word-choice", plain)
        }
        _ if is_slip(old, new) => {
            let message = format!("Use {new} here, not the similar word {old}.");
            return Spelling.says("similar-word", message).also(Grammar);
        }
        _ => ("word-choice", plain),
    };
    Grammar.says(rule, message)
}

/// One letter apart, and long enough for that to be no coincidence.
fn is_slip(old: &Term, new: &Term) -> bool {
    old.key.len().max(new.key.len()) > 3 && strsim::damerau_levenshtein(&old.key, &new.key) == 1
}

fn a_or_an(site: Site, article: &Term) -> String {
    // Another edit can remove the next word, so it is named only if it can have that sound.
    let (sound, can_start): (_, fn(&Term) -> bool) = match article.is("an") {
        true => ("vowel", |word| {
            word.key.starts_with(['a', 'e', 'i', 'o', 'u', 'h', '1', '8'])
                || crate::case::is_shouted(&word.text)
        }),
        false => ("consonant", |word| !word.key.starts_with(['a', 'i'])),
    };
    match site.next().filter(|word| can_start(word)) {
        Some(word) => format!("{word} starts with a {sound} sound, so the article is {article}."),
        None => format!("Use {article} before a {sound} sound."),
    }
}
