//! Perfect tags, applied pass by pass, must reach the correction with the original's layout.

use corrigo_text::tag::{
    Apostrophe, Draft, Op, Slot, WINDOW_SIZE, Window, labels, net_edits, windows,
};
use corrigo_text::{Edit, Syntax, apply, read};
use proptest::prelude::*;

use crate::{american, seeded};

/// The edits that perfect tags make, and the operations of their first pass.
fn oracle(source: &str, target: &str, syntax: Syntax) -> (Vec<Edit>, Vec<Op>) {
    let language = american();
    let words_of = |text| match syntax {
        Syntax::Plain => read::words(text),
        Syntax::Markdown => read::paragraphs(text, syntax).remove(0).words,
    };
    let (words, target) = (words_of(source), words_of(target));
    let mut draft = Draft::new(&words, &Window::whole(0..words.len()), false);
    let mut first_pass = None;
    for _ in 0..5 {
        let labels = labels(&draft, &target, language, &|word| !word.contains(' '));
        let ops = labels.iter().map(|label| label.tag.op).filter(|op| *op != Op::Keep);
        first_pass.get_or_insert(ops.collect());
        draft.apply(labels.into_iter().map(|label| (label.slot, label.tag)), language);
    }
    let edits = net_edits(&draft, &words, source, Apostrophe::of(source));
    (edits.into_iter().map(|net| net.edit).collect(), first_pass.unwrap())
}

#[track_caller]
fn check(source: &str, target: &str, ops: &[Op]) {
    let (edits, first_pass) = oracle(source, target, Syntax::Plain);
    assert_eq!((apply(source, &edits).as_str(), first_pass.as_slice()), (target, ops));
}

#[track_caller]
fn check_markdown(source: &str, target: &str) {
    assert_eq!(apply(source, &oracle(source, target, Syntax::Markdown).0), target);
}

#[track_caller]
fn check_edits(source: &str, target: &str, expected: &[(&str, &str)]) {
    let (edits, _) = oracle(source, target, Syntax::Plain);
    let found: Vec<_> = edits.iter().map(|e| (e.span.of(source), e.replacement.as_str())).collect();
    assert_eq!(found, expected);
}

/// Whether the first `old` of a Markdown text may become `new` by `op`.
#[track_caller]
fn check_allowed(text: &str, old: &str, op: Op, new: &str, expected: bool) {
    let paragraph = read::paragraphs(text, Syntax::Markdown).remove(0);
    let window = Window::whole(0..paragraph.words.len());
    let draft = Draft::new(&paragraph.words, &window, paragraph.fragment);
    let index = draft.tokens.iter().position(|token| token.text == old).unwrap();
    let written = draft.tag(Slot::Token(index), op, new, american()).map(|tag| tag.text);
    assert_eq!(written.as_deref(), expected.then_some(new));
}

#[test]
fn unknown_words_that_the_code_spells_too_are_names() {
    check_allowed("Use grpc.", "grpc", Op::Spell, "grip", true);
    check_allowed("Use grpc.\n\n    GRPC_PORT=1", "grpc", Op::Spell, "grip", false);
    check_allowed("See [it](a.org/grpc). grpc's fast.", "grpc's", Op::Spell, "grip's", false);
    check_allowed("grpc is `grpc::run`.", "grpc", Op::Capitalise, "Grpc", false);
}

#[test]
fn code_excuses_neither_grammar_nor_everyday_slips() {
    check_allowed("It run `run`.", "run", Op::ThirdPerson, "runs", true);
    check_allowed("We recieve `recieve`.", "recieve", Op::Spell, "receive", true);
}

#[test]
fn a_respelling_keeps_a_prefix() {
    check_allowed("It is unmapped.", "unmapped", Op::Spell, "mapped", false);
    check_allowed("It is mmapped.", "mmapped", Op::Spell, "mapped", true);
}

#[test]
fn title_case_stays_in_headings() {
    check_allowed("# Saving `x` to a File", "File", Op::Lower, "file", false);
    check_allowed("# Saving data to a File", "File", Op::Lower, "file", true);
    check_allowed("- It is Good", "Good", Op::Lower, "good", true);
    check_allowed("- Open a File.", "File", Op::Lower, "file", true);
    check_allowed("Saving to a File", "File", Op::Lower, "file", true);
}

#[test]
fn words_are_deleted_inserted_and_replaced() {
    check("We saw the the cat.", "We saw the cat.", &[Op::Delete]);
    check("It is good idea.", "It is a good idea.", &[Op::Append]);
    check("We met in Monday.", "We met on Monday.", &[Op::Replace]);
    check("I know what is it.", "I know what it is.", &[Op::Swap]);
}

#[test]
fn forms_come_from_the_tables() {
    check("She has ate it.", "She has eaten it.", &[Op::Participle]);
    check("Two child came.", "Two children came.", &[Op::Plural]);
    check("He ran quick.", "He ran quickly.", &[Op::Adverb]);
    check("My sisters car broke.", "My sister's car broke.", &[Op::PossessiveOfOne]);
    check("We sell apple's here.", "We sell apples here.", &[Op::DropApostrophe]);
    check("I recieve mail.", "I receive mail.", &[Op::Spell]);
}

#[test]
fn words_are_joined_and_parted() {
    check("Thanks alot.", "Thanks a lot.", &[Op::Spell]);
    check("I run everyday.", "I run every day.", &[Op::Split]);
    check("I did it my self.", "I did it myself.", &[Op::Merge]);
    check("A well known fact.", "A well-known fact.", &[Op::Append]);
    check("We log-in daily.", "We log in daily.", &[Op::Delete]);
    check("Yes , please,do.", "Yes, please, do.", &[Op::Merge, Op::Space]);
}

#[test]
fn capitals_follow_a_moved_sentence_boundary() {
    check("It rained, we left.", "It rained. We left.", &[Op::Replace]);
    check("We left. Because it rained.", "We left because it rained.", &[Op::Delete]);
    check("We left. But I came back.", "We left, but I came back.", &[Op::Replace]);
    check("Weather is fine.", "The weather is fine.", &[Op::Append]);
    check("The life is good.", "Life is good.", &[Op::Delete]);
    check("You are ready?", "Are you ready?", &[Op::Swap]);
}

#[test]
fn an_edit_and_the_capital_it_needs_are_one() {
    check_edits("It rained, we left.", "It rained. We left.", &[(", we", ". We")]);
    check_edits("I know what is it.", "I know what it is.", &[("is it", "it is")]);
    check_edits("Teh dogs barks.", "The dogs bark.", &[("Teh", "The"), ("barks", "bark")]);
}

#[test]
fn the_halves_of_a_move_are_one() {
    check_edits("Ask who is that man.", "Ask who that man is.", &[("is that man", "that man is")]);
}

#[test]
fn inserted_apostrophe_matches_the_writers() {
    check("It’s late and I dont mind.", "It’s late and I don’t mind.", &[Op::Spell]);
}

#[test]
fn layout_outlives_the_words_around_it() {
    check("We saw the\r\nthe cat.", "We saw the\r\ncat.", &[Op::Delete]);
    check("We saw it it\nrun.", "We saw it\nrun.", &[Op::Delete]);
    check("Go.  Weather is fine.", "Go.  The weather is fine.", &[Op::Append]);
    check("He said \"is fine\".", "He said \"it is fine\".", &[Op::Append]);
}

#[test]
fn markup_stays_on_its_words() {
    check_markdown("If **so** we go.", "If **so**, we go.");
    check_markdown("See [teh guide](a.md) now.", "See [the guide](a.md) now.");
    check_markdown("*Weather* is fine.", "The *weather* is fine.");
}

#[test]
fn windows_tile_a_paragraph_and_overlap_only_in_long_sentences() {
    let words = read::words(&format!("Hi there. It is me. {}. Bye.", "And on ".repeat(90)));
    let windows = windows(&words, WINDOW_SIZE);
    assert_eq!(windows[0], Window::whole(0..7));
    assert!(windows.is_sorted_by(|a, b| a.tagged.end == b.tagged.start));
    assert!(windows[2].read.start < windows[2].tagged.start);
    assert!(windows.iter().all(|window| window.read.len() <= WINDOW_SIZE));
    assert_eq!(windows.last(), Some(&Window::whole(words.len() - 2..words.len())));
}

fn sentence() -> impl Strategy<Value = String> {
    let word = prop::sample::select(vec!["cat", "cats", "the", "a", "ran", "runs", "on", "so,"]);
    prop::collection::vec(word, 1..6).prop_map(|words| format!("We {} home.", words.join(" ")))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn net_edits_say_what_the_draft_says(source in sentence(), target in sentence()) {
        let language = american();
        let (words, target) = (read::words(&source), read::words(&target));
        let mut draft = Draft::new(&words, &Window::whole(0..words.len()), false);
        for _ in 0..3 {
            let labels = labels(&draft, &target, language, &|_| true);
            draft.apply(labels.into_iter().map(|label| (label.slot, label.tag)), language);
            let edits = net_edits(&draft, &words, &source, Apostrophe::Straight);
            prop_assert_eq!(apply(&source, edits.iter().map(|net| &net.edit)), draft.line());
        }
    }
}
