//! Agreement in number, where the neighbouring words leave no doubt about what agrees with what.

use super::Explanation;
use super::Kind::Grammar;
use super::site::{Site, Term};
use crate::Form;
use crate::case::is_capitalised;
use crate::tag::class::Class;

const MARKS_ONE: &str = "a an this each every another";
const MARKS_MANY: &str = "these those many several both few";
pub const MARKS_NOUN: &str = "a an the my your our their its every";
/// Words after which a noun phrase can only be a subject.
const OPENS_CLAUSE: &str = "because if when although unless while whether ;";
const OPENS_UNREAL: &str = "if wish wishes wished though unless suppose imagine rather";
/// Each verb for "he", then for "they".
const IRREGULAR: [(&str, &str); 9] = [
    ("is", "are"),
    ("was", "were"),
    ("has", "have"),
    ("does", "do"),
    ("isn't", "aren't"),
    ("wasn't", "weren't"),
    ("hasn't", "haven't"),
    ("doesn't", "don't"),
    ("is", "am"),
];

fn opens_clause(before: &[Term]) -> bool {
    before.last().is_none_or(|term| term.is(OPENS_CLAUSE))
}

/// A noun phrase of three words at most that opens its clause: its determiner and its noun.
fn simple_subject<'a>(site: Site, before: &'a [Term]) -> Option<(Option<&'a Term>, &'a Term)> {
    let start = (0..=before.len()).rfind(|start| opens_clause(&before[..*start]))?;
    let determines = |t: &Term| t.is(MARKS_NOUN) || t.is(MARKS_ONE) || t.is(MARKS_MANY);
    let is_content = |term: &Term| term.is_word() && Class::of(&term.key).is_none();
    let (determiner, noun) = match &before[start..] {
        [noun] if site.is_plural(noun) => (None, noun),
        [first, noun] if determines(first) => (Some(first), noun),
        [first, middle, noun]
            if determines(first) && is_content(middle) && !site.is_plural(middle) =>
        {
            (Some(first), noun)
        }
        _ => return None,
    };
    // These take their number from what they are a part of.
    let is_share = noun.is("rest remainder majority minority half lot");
    (is_content(noun) && !is_share).then_some((determiner, noun))
}

pub fn verb(site: Site) -> Option<Explanation> {
    let (old, new) = site.pair()?;
    let is_irregular = |one: &Term, many: &Term| IRREGULAR.contains(&(&one.key, &many.key));
    let is_helper =
        is_irregular(old, new) || is_irregular(new, old) || old.is("am are") && new.is("am are");
    let adds_s = |plain: &Term, with_s: &Term| {
        site.inflect(&with_s.key, Form::Base).as_ref() == Some(&plain.key)
            && site.inflect(&plain.key, Form::ThirdPerson).as_ref() == Some(&with_s.key)
    };
    let for_one = is_irregular(new, old) || adds_s(old, new);
    if !(for_one || is_helper || adds_s(new, old)) {
        return None;
    }
    let may_be_noun = !is_helper && (site.is_plural(old) || site.is_plural(new));
    let before = site.before_adverbs();
    let message = with_pronoun(before, new, for_one).or_else(|| {
        let (determiner, noun) = simple_subject(site, before)?;
        let (markers, form, number) = match for_one {
            true => (MARKS_ONE, Form::Plural, "singular"),
            false => (MARKS_MANY, Form::Singular, "plural"),
        };
        site.inflect(&noun.key, form)?;
        // In "the car parts" the last word can be a noun; in "this car parts" it cannot.
        let is_verb = !may_be_noun || determiner.is_some_and(|word| word.is(markers));
        (is_verb && !new.is("am")).then(|| format!("{noun} is {number}, so the verb is {new}."))
    });
    // "If it were" does not agree with anything.
    let may_be_unreal = before.iter().any(|word| word.is(OPENS_UNREAL));
    let message = message.or_else(|| match may_be_unreal && new.is("were weren't") {
        true => Some(format!("Use {new} here, not {old}.")),
        false => is_helper.then(|| format!("Use {new} here, to agree with the subject.")),
    })?;
    Some(Grammar.says("agreement", message))
}

fn with_pronoun(before: &[Term], verb: &Term, for_one: bool) -> Option<String> {
    let (pronoun, earlier) = before.split_last()?;
    let agrees = match pronoun.key.as_str() {
        // "World War I"
        "i" if matches!(earlier, [_, .., name] if is_capitalised(&name.text)) => false,
        "i" => verb.is("am was wasn't") || !for_one && !verb.is("are were aren't weren't"),
        "he" | "she" | "it" => for_one,
        "we" | "you" | "they" => !for_one,
        _ => false,
    };
    // "It" and "you" can be objects, and any pronoun can be half of a subject.
    let is_subject = match pronoun.is("it you") {
        true => opens_clause(earlier),
        false => !earlier.last().is_some_and(|word| word.is("and or nor")),
    };
    (agrees && is_subject).then(|| format!("With {pronoun}, the verb is {verb}."))
}

/// A noun after a word that fixes its number, or such a word before its noun.
pub fn noun(site: Site) -> Option<Explanation> {
    const NUMBERS: &str = "two three four five six seven eight nine ten twelve twenty";
    let (old, new) = site.pair()?;
    if old.is("this that") && new.is("these those") {
        let message = format!("Use the plural {new} here.");
        return Some(Grammar.says("noun-number", message));
    }
    let (marker, earlier) = site.before.split_last()?;
    // In "one of these works" and "step two works" the last word is a verb.
    let heads_phrase = !earlier.last().is_some_and(|word| word.is("of"));
    let number = if site.becomes(Form::Plural) {
        let is_noun = !site.may_be_verb(new);
        let marks = marker.is(MARKS_MANY) && (is_noun || heads_phrase);
        (marks || marker.is(NUMBERS) && is_noun).then_some("plural")?
    } else {
        // In "a sales team" the marker says nothing about the word after it.
        let ends_phrase = site.next().is_none_or(|next| Class::of(&next.key).is_some());
        let marks = marker.is("a an every another") && ends_phrase;
        (marks && site.becomes(Form::Singular)).then_some("singular")?
    };
    Some(Grammar.says("noun-number", format!("After {marker}, use the {number} {new}.")))
}
