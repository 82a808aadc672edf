//! Marks the tokens that their sentence, or the one before it, pins down.

use crate::classes::*;
use crate::tagger::Token;

/// The fewest tokens in a sentence that is run into its neighbour.
const CLAUSE_LENGTH: usize = 5;

pub fn mark(tokens: &mut [Token]) {
    let mut before: &mut [Token] = &mut [];
    let end = tokens.len() - 1;
    for sentence in tokens[1..end].chunk_by_mut(|_, next| !next.is(START)) {
        mark_narration(before, sentence);
        mark_pronouns(before, sentence);
        let asks = sentence.iter().take(1).any(|first| first.is(ASKING))
            || sentence.windows(3).any(|w| w[0].text == "," && w[1].is(ASKING) && w[2].is(SUBJECT));
        let follows_on = sentence.len() >= CLAUSE_LENGTH && count(sentence, FINITE) > 0;
        if let Some(last) = sentence.last_mut().filter(|last| asks && last.text == "?") {
            last.classes |= QUESTION;
        }
        if follows_on && before.len() >= CLAUSE_LENGTH && count(before, FINITE) > 0 {
            before[before.len() - 1].classes |= JOINT;
        }
        before = sentence;
    }
}

const FINITE: Classes = VERB | VERBS | PAST | PRESENT | WAS | MODAL;

fn count(tokens: &[Token], classes: Classes) -> usize {
    tokens.iter().filter(|token| token.is(classes)).count()
}

/// Past verbs with only past tenses around them, where a present one would be a slip.
fn mark_narration(before: &[Token], sentence: &mut [Token]) {
    let is_past = |tokens: &[Token]| {
        count(tokens, VERBS | PRESENT) == 0 && tokens.iter().all(|token| token.text != "\"")
    };
    let earlier = if is_past(before) { count(before, PAST | WAS) } else { 0 };
    let cues = earlier + count(sentence, PAST | WAS) + 2 * count(sentence, PASTTIME);
    if is_past(sentence) && cues >= 3 - usize::from(earlier > 0) {
        for verb in sentence.iter_mut().filter(|token| token.is(PAST | WAS)) {
            verb.classes |= NARRATED;
        }
    }
}

/// Pronouns whose gender or number has only one thing to agree with.
fn mark_pronouns(before: &[Token], sentence: &mut [Token]) {
    let total = |classes| count(before, classes) + count(sentence, classes);
    let (male, female, names) = (total(MALE), total(FEMALE), total(GIVEN));
    let (plurals, singulars) = (total(NOUNS), total(NOUN));
    let mut heads = before.iter().chain(&*sentence).filter(|t| t.is(NOUN | NOUNS | NAME | SUBJECT));
    let topic = heads.next().map(|head| (head.classes, head.span.start));
    let mut gender_shown = count(before, MALE | FEMALE) > 0;
    for token in sentence {
        let follows =
            |class| topic.is_some_and(|(of, at)| of & class != 0 && at < token.span.start);
        let is_pinned = match token.text.as_str() {
            "they" | "them" | "their" | "themselves" => follows(NOUNS) && singulars <= 3,
            "it" | "its" | "itself" => follows(NOUN) && plurals == 0,
            _ => token.is(MALE | FEMALE) && gender_shown && male.min(female) == 0 && names <= 1,
        };
        gender_shown |= token.is(MALE | FEMALE);
        if is_pinned {
            token.classes |= ECHO;
        }
    }
}
