//! One form of a word in place of another.

use super::Explanation;
use super::Kind::{Grammar, Spelling};
use super::agreement::MARKS_NOUN;
use super::site::{Site, Term};
use crate::Form;

/// Nouns that have no plural in everyday use.
const UNCOUNTABLE: &str = "advice baggage equipment evidence feedback furniture garbage \
    hardware homework housework information jewelry knowledge luggage machinery music news \
    progress research rubbish scenery software traffic weather";
const MODALS: &str = "can could may might must shall should will would cannot can't couldn't \
    mustn't shouldn't won't wouldn't";
const PREPOSITIONS: &str = "of for about without by before after in on at from";
const NEGATED_DO: &str = "don't doesn't didn't";
const HAVE: &str = "have has had having haven't hasn't hadn't i've we've you've they've";
const BE: &str =
    "am is are was were be been being isn't aren't wasn't weren't i'm we're you're they're";

pub fn uncountable(site: Site) -> Option<Explanation> {
    let message = match (site.old, site.new) {
        ([old], [new]) if new.is(UNCOUNTABLE) && old.key.strip_suffix('s') == Some(&new.key) => {
            // "She researches" is a verb.
            (!site.becomes(Form::Base) || site.previous().is_some_and(|word| word.is(MARKS_NOUN)))
                .then(|| format!("{new} is uncountable, so it takes no “-s”."))?
        }
        ([old], []) if old.is("a an") => {
            let noun = site.next().filter(|noun| noun.is(UNCOUNTABLE))?;
            format!("{noun} is uncountable, so it takes no {old}.")
        }
        _ => return None,
    };
    Some(Grammar.says("uncountable", message))
}

/// A regular ending on a word that does not take it: "teached", "childs".
pub fn irregular(site: Site) -> Option<Explanation> {
    let (old, new) = site.pair().filter(|(old, _)| !site.lexicon.contains(&old.key))?;
    let with_ending = |form, endings: [&str; 2]| {
        let stem = site.inflect(&new.key, form).unwrap_or(new.key.clone());
        let ending = old.key.strip_prefix(&stem)?;
        let is_regular =
            new.key.ends_with(endings[0]) || endings[0] == "es" && new.key.ends_with('s');
        (endings.contains(&ending) && !is_regular).then_some(stem)
    };
    let verb = with_ending(Form::Base, ["ed", "d"]).filter(|_| site.may_be_verb(new));
    let stem =
        verb.or_else(|| with_ending(Form::Singular, ["es", "s"]).filter(|_| site.is_plural(new)))?;
    let message = format!("“{stem}” is irregular: write {new}, not {old}.");
    Some(Grammar.says("irregular-form", message).also(Spelling))
}

/// The word that governs the verb, past the pronoun of a question: "did you go".
fn helper<'a>(site: Site<'a>) -> Option<(&'a Term, bool)> {
    let before = site.before_adverbs();
    let is_inverted = before.last()?.is("i you he she it we they");
    let (helper, earlier) = before[..before.len() - usize::from(is_inverted)].split_last()?;
    let asks = earlier.last().is_none_or(|word| word.is("why how what where when ,"));
    // "The will" and "in May" are nouns.
    let is_noun = earlier.last().is_some_and(|word| word.is(MARKS_NOUN) || helper.text == "May");
    let is_negated = site.before[before.len()..].iter().any(|word| word.is("not"));
    (!is_noun && (asks || !is_inverted)).then_some((helper, is_inverted || is_negated))
}

/// Any other "to" before an "-ing" form is probably on its way out, as in "avoid to lifting".
fn follows_prepositional_to(site: Site) -> bool {
    const HEADS: &str = "forward used accustomed addition prior committed dedicated object key";
    matches!(site.before, [.., head, to] if head.is(HEADS) && to.is("to"))
}

pub fn after_helper(site: Site) -> Option<Explanation> {
    let (old, new) = site.pair()?;
    let (helper, is_auxiliary) = helper(site)?;
    let takes_base = helper.is(MODALS)
        || helper.is(NEGATED_DO)
        || helper.is("do does did") && is_auxiliary
        || helper.is("to") && !site.is_plural(old) && !old.key.ends_with("ing");
    let takes_gerund = helper.is(BE) || helper.is(PREPOSITIONS) || follows_prepositional_to(site);
    let (rule, form) = if takes_base && site.becomes(Form::Base) {
        ("base-form", "the plain form")
    } else if (helper.is(HAVE) || helper.is(BE)) && site.becomes(Form::Participle) {
        ("participle", "the past participle")
    } else if takes_gerund && site.becomes(Form::Gerund) {
        ("ing-form", "the “-ing” form")
    } else {
        return None;
    };
    // Only a modal or "do" allows no other form.
    let here = if rule == "base-form" && !helper.is("to") { "" } else { " here" };
    Some(Grammar.says(rule, format!("After {helper}, use {form} {new}{here}.")))
}

/// Names the new form, as far as the words tell it from others that are spelt alike.
pub fn inflection(site: Site) -> Option<Explanation> {
    use Form::*;
    let (old, new) = site.pair()?;
    let is_noun = site.previous().is_some_and(|word| word.is(MARKS_NOUN) || word.is("of"));
    // "Works" can be a noun or a verb, so only its ending is named.
    let is_unclear = |noun, verb| site.becomes(verb) && !(is_noun && site.becomes(noun));
    let named = |rule, form: &str| (rule, format!("Use the {form} {new} here."));
    let (rule, message) = if is_unclear(Plural, ThirdPerson) && new.key.starts_with(&old.key) {
        ("s-ending", format!("Use {new} here, with the “-s” ending."))
    } else if is_unclear(Singular, Base)
        && matches!(old.key.strip_prefix(&new.key), Some("s" | "es"))
    {
        ("s-ending", format!("Use {new} here, without the “-s” ending."))
    } else if is_unclear(Plural, ThirdPerson) || is_unclear(Singular, Base) {
        ("verb-form", format!("Use the form {new} here, not {old}."))
    } else if site.becomes(Plural) {
        named("noun-number", "plural")
    } else if site.becomes(Singular) {
        named("noun-number", "singular")
    } else if site.becomes(Gerund) {
        named("ing-form", "“-ing” form")
    } else if site.becomes(Past) && site.becomes(Participle) {
        named("past-form", if new.key.ends_with("ed") { "“-ed” form" } else { "past form" })
    } else if site.becomes(Past) {
        named("past-form", "past tense")
    } else if site.becomes(Participle) {
        named("participle", "past participle")
    } else if site.becomes(Adverb) && (new.key.ends_with("ly") || new.is("well")) {
        ("adverb", format!("Use {new} here, the adverb for {old}."))
    } else if site.becomes(Adjective) {
        ("adjective", format!("Use {new} here, not the adverb {old}."))
    } else {
        return None;
    };
    Some(Grammar.says(rule, message))
}
