//! Explanations of the edits that perfect tags make.

use corrigo_text::explain::Kind::{self, *};
use corrigo_text::explain::{Explanation, explain};
use corrigo_text::tag::{Apostrophe, Draft, Op, Tag, Window, labels, net_edits};
use corrigo_text::{Syntax, read};
use proptest::prelude::*;

use crate::{LEXICON, american, seeded};

/// `marked` is Markdown with its edits written as `{old|new}`.
fn explanations(marked: &str) -> Vec<Explanation> {
    let side = |n: usize| -> String {
        marked.split(['{', '}']).map(|part| part.split('|').nth(n).unwrap_or(part)).collect()
    };
    let (source, language) = (side(0), american());
    let [words, target] =
        [0, 1].map(|n| read::paragraphs(&side(n), Syntax::Markdown).remove(0).words);
    let mut draft = Draft::new(&words, &Window::whole(0..words.len()), false);
    for _ in 0..5 {
        let pass = labels(&draft, &target, language, &|word| !word.contains(' '));
        draft.apply(pass.into_iter().map(|label| (label.slot, label.tag)), language);
    }
    let mut edits = net_edits(&draft, &words, &source, Apostrophe::Straight);
    // The operation must not matter, so every edit claims the same one.
    edits.iter_mut().for_each(|net| net.tags = vec![Tag::new(Op::Plural, "")]);
    edits.iter().map(|net| explain(net, &words, &source, &LEXICON)).collect()
}

#[track_caller]
fn check(marked: &str, rule: &str, message: &str) {
    let found = explanations(marked).remove(0);
    assert_eq!((found.rule, found.message.as_str()), (rule, message));
}

#[track_caller]
fn check_kinds(marked: &str, kinds: &[Kind]) {
    assert_eq!(explanations(marked)[0].kinds, kinds);
}

#[test]
#[rustfmt::skip]
fn agreement_names_a_subject_that_is_certain() {
    check("These batteries {lasts|last}.", "agreement", "“batteries” is plural, so the verb is “last”.");
    check("The dog {have|has} fleas.", "agreement", "“dog” is singular, so the verb is “has”.");
    check("So she often {work|works}.", "agreement", "With “she”, the verb is “works”.");
    check("I saw two {man|men}.", "noun-number", "After “two”, use the plural “men”.");
}

#[test]
#[rustfmt::skip]
fn an_uncertain_reason_is_left_out() {
    check("The keys to the doors {is|are} here.", "agreement", "Use “are” here, to agree with the subject.");
    check("Al and she {is|are} in.", "agreement", "Use “are” here, to agree with the subject.");
    check("If he {was|were} in, I'd go.", "agreement", "Use “were” here, not “was”.");
    check("The car {part|parts} came.", "s-ending", "Use “parts” here, with the “-s” ending.");
    check("One of these {work|works}.", "s-ending", "Use “works” here, with the “-s” ending.");
    check("Feed the {cat|cats}.", "noun-number", "Use the plural “cats” here.");
}

#[test]
#[rustfmt::skip]
fn helpers_call_for_their_forms() {
    check("It can {goes|go}.", "base-form", "After “can”, use the plain form “go”.");
    check("Did you {saw|see} it?", "base-form", "After “Did”, use the plain form “see”.");
    check("I want to {went|go}.", "base-form", "After “to”, use the plain form “go” here.");
    check("I have {ate|eaten}.", "participle", "After “have”, use the past participle “eaten” here.");
    check("Thanks for {come|coming}.", "ing-form", "After “for”, use the “-ing” form “coming” here.");
    check("I should {of|have} gone.", "modal-of", "“should” is followed by “have”, which only sounds like “of”.");
}

#[test]
#[rustfmt::skip]
fn other_forms_are_named() {
    check("Then I {give|gave} up.", "past-form", "Use the past tense “gave” here.");
    check("He {teached|taught} us.", "irregular-form", "“teach” is irregular: write “taught”, not “teached”.");
    check("Send the {informations|information}.", "uncountable", "“information” is uncountable, so it takes no “-s”.");
    check("He ran {quick|quickly}.", "adverb", "Use “quickly” here, the adverb for “quick”.");
    check("I feel {terribly|terrible}.", "adjective", "Use “terrible” here, not the adverb “terribly”.");
}

#[test]
#[rustfmt::skip]
fn spellings_and_apostrophes() {
    check("I {recieve|receive} mail.", "spelling", "The spelling is “receive”, not “recieve”.");
    check("So {its|it's} late.", "confused-word", "Use “it's” (it is, it has), not “its” (belonging to it).");
    check("I {dont|don't} mind.", "contraction", "“don't” is short for “do not”, so it needs an apostrophe.");
    check("My {parents|parents'} car.", "possessive", "Use the possessive “parents'” here.");
    check("Buy {apple's|apples}.", "apostrophe", "The plain plural “apples” takes no apostrophe.");
    check("Thanks {alot|a lot}.", "split-word", "Write “a lot” as two words here.");
    check("I did it {my self|myself}.", "joined-words", "Write “myself” as one word here.");
}

#[test]
#[rustfmt::skip]
fn small_words() {
    check("Wait {a|an} hour.", "a-an", "“hour” starts with a vowel sound, so the article is “an”.");
    check("{Weather|The weather} is fine.", "article", "Add the article “The” before “Weather”.");
    check("We met {in|on} Monday.", "preposition", "The preposition here is “on”, not “in”.");
    check("We discussed {about |}it.", "preposition", "Leave out “about” after “discussed”.");
    check("Ask {she|he} now.", "pronoun", "Use “he” here, not “she”.");
    check("I know what {is it|it is}.", "word-order", "Put these words in the order “it is”.");
}

#[test]
#[rustfmt::skip]
fn marks_spaces_and_capitals() {
    check("If so{|,} we go.", "comma", "Add a comma after “so”.");
    check("It rained{, we|. We} left.", "run-on", "End the sentence after “rained” with a period, not a comma.");
    check("We left{|.}", "final-mark", "End the sentence after “left” with a period.");
    check("A well{ |-}known fact.", "hyphen", "Join “well” and “known” with a hyphen.");
    check("Yes{ |}, do.", "spacing", "Remove the space before the comma.");
    check("Yes,{| }do.", "spacing", "Put a space after the comma.");
    check("{we|We} left.", "sentence-capital", "Start the sentence with a capital: “We”.");
    check("I like {Tea|tea}.", "lower-case", "Write “tea” in lower case here.");
}

#[test]
#[rustfmt::skip]
fn several_tags_make_one_line_without_markup() {
    check("I {recieve|receive,} then send.", "spelling", "The spelling is “receive”, not “recieve”. Add a comma.");
    check("We saw {the\nthe|the} cat.", "doubled-word", "“the” is written twice.");
    check("> I know what {is\n> it|it is}.", "word-order", "Put these words in the order “it is”.");
    check("If **so**{|,} we go.", "comma", "Add a comma after “so”.");
}

#[test]
fn the_main_kind_comes_first() {
    check_kinds("I {recieve|receive} mail.", &[Spelling]);
    check_kinds("It {are|is} late.", &[Grammar]);
    check_kinds("See you on {monday|Monday}.", &[Capitalization]);
    check_kinds("I {dont|don't} mind.", &[Punctuation, Spelling]);
    check_kinds("It rained{, we|. We} left.", &[Punctuation, Capitalization]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_edit_gets_one_whole_line(
        [old, new] in prop::array::uniform2("(( |\n)(a|The|of|is|cats|it's|é|\\*go\\*)|[,.?]|-up){0,5}"),
    ) {
        for Explanation { message, .. } in explanations(&format!("So{{{old}|{new}}} on")) {
            prop_assert!(message.ends_with('.') && !message.contains('\n'), "{message}");
            prop_assert!(!message.contains("“”"), "{message}");
        }
    }
}
