//! The shipped model, on clear cases only: what it fixes and what it leaves alone.

use std::path::Path;
use std::sync::LazyLock;

use corrigo::{Backend, Bundle, Correction, Corrector, Edit, Options, Syntax, corrected};
use corrigo_model::{Compute, Precision, Tagger};
use pollster::block_on;

static CORRECTOR: LazyLock<Corrector> = LazyLock::new(load);

const FAULTY: &str = "My sister have two cats, and they sleeps all day in the kitchen. We met \
    at a café last week becuase I wanted to recieve my books. She is a realy good cook.";
const FIXED: &str = "My sister has two cats, and they sleep all day in the kitchen. We met \
    at a café last week because I wanted to receive my books. She is a really good cook.";

fn bundle() -> Bundle {
    corrigo::read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models/corrigo"))
        .unwrap()
}

fn load() -> Corrector {
    block_on(Corrector::new(&bundle(), Backend::Cpu)).unwrap()
}

fn check(text: &str, options: &Options) -> Vec<Correction> {
    let corrections = block_on(CORRECTOR.check(text, options)).unwrap();
    assert!(corrections.iter().flat_map(|c| [c.edit.span.start, c.edit.span.end]).is_sorted());
    corrections
}

fn fix(text: &str, options: &Options) -> String {
    corrected(text, &check(text, options))
}

fn markdown() -> Options {
    Options { syntax: Syntax::Markdown, ..Options::default() }
}

#[track_caller]
fn check_fix(text: &str, expected: &str) {
    assert_eq!(fix(text, &Options::default()), expected);
}

/// The faulty text, saved in some form, is corrected in that form.
#[track_caller]
fn check_form(save: impl Fn(&str) -> String) {
    for options in [Options::default(), markdown()] {
        assert_eq!(fix(&save(FAULTY), &options), save(FIXED));
    }
}

#[track_caller]
fn check_untouched(text: &str) {
    check_fix(text, text);
}

/// Whether or not the text is mended, it still has one of `forms`.
#[track_caller]
fn check_keeps(text: &str, forms: &[&str]) {
    let fixed = fix(text, &Options::default());
    assert!(forms.iter().any(|form| fixed.contains(form)), "{fixed}");
}

fn wrapped(text: &str, line_end: &str) -> String {
    ["all", "week", "is"].into_iter().fold(text.to_owned(), |text, word| {
        text.replace(&format!(" {word} "), &format!(" {word}{line_end}"))
    })
}

fn long_sentence(clause: &str) -> String {
    format!("We stayed at home{}.", clause.repeat(20))
}

fn document() -> String {
    [FAULTY, &long_sentence(", and we waited untill the rain stopped"), FIXED, FAULTY].join("\n\n")
}

#[test]
fn a_text_is_corrected_in_the_form_it_was_saved_in() {
    check_form(str::to_owned);
    check_form(|text| format!("\u{FEFF}{text}\r\n\r\n{text}\r\n"));
    check_form(|text| text.replace(" t", "\u{A0}t"));
    check_form(|text| text.replace("kitchen", "kit\u{AD}chen").replace("sis", "sis\u{AD}"));
    check_form(|text| text.replace('é', "e\u{301}"));
    check_form(|text| text.replace(". ", ".  "));
    check_form(|text| text.replace(". ", ".\t"));
    check_form(|text| wrapped(text, "\n"));
    check_form(|text| wrapped(text, "\r\n"));
    check_form(|text| format!("> {}", wrapped(text, "\n> ")));
}

#[test]
fn a_narrow_margin_is_not_taken_for_verse() {
    let text = "My sister have two cats, and\nthey sleep all day in the\nkitchen of her flat.";
    check_fix(text, &text.replace("have", "has"));
}

#[test]
fn sentences_with_hard_breaks_are_not_taken_for_verse() {
    let text = "My sister have two cats.\\\nThey sleep all day.\\\nWe feed them at night.";
    assert_eq!(fix(text, &markdown()), text.replace("have", "has"));
}

#[test]
fn notes_and_letters_are_not_taken_for_verse() {
    for text in [
        "My sister have two cats\nThey sleep all day\nWe feed them at night",
        "Dear Ann,\nMy sister have two cats.\nBest wishes,\nTom",
    ] {
        check_fix(text, &text.replace("have", "has"));
    }
}

#[test]
fn results_do_not_depend_on_batching() {
    let (document, options) = (document(), Options::default());
    let texts = [FAULTY, "", &document, "He go to school every day.", FIXED];
    let edits = |found: Vec<Correction>| found.into_iter().map(|c| c.edit).collect::<Vec<_>>();
    // A corrector of its own has nothing in its cache.
    let together = block_on(load().check_all(&texts, &options)).unwrap();
    for (text, found) in texts.into_iter().zip(together) {
        assert_eq!(edits(found), edits(check(text, &options)));
    }
}

/// A GPU computes in floats, and the CPU in int8.
#[test]
fn floats_and_int8_agree_on_99_edits_in_100() {
    let lines = include_str!("../../../models/passages/second-language.jsonl").lines();
    let passages = lines.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let passages = Vec::from_iter(passages);
    let texts = Vec::from_iter(passages.iter().map(|passage| passage["text"].as_str().unwrap()));
    let edits = |corrector: &Corrector| -> Vec<(usize, Edit)> {
        let found = block_on(corrector.check_all(&texts, &Options::default())).unwrap();
        let numbered = found.into_iter().enumerate();
        numbered.flat_map(|(n, found)| found.into_iter().map(move |it| (n, it.edit))).collect()
    };
    let (bundle, floats) = (bundle(), Compute { precision: Precision::Float, ..Compute::cpu() });
    let floats = Corrector::from_tagger(Tagger::new(&bundle, floats).unwrap(), bundle.thresholds);
    let (int8, floats) = (edits(&CORRECTOR), edits(&floats));
    let shared = 2 * int8.iter().filter(|edit| floats.contains(edit)).count();
    let all = int8.len() + floats.len();
    println!("{shared} of {all} edits on both sides match");
    assert!(all > 1000 && 100 * shared >= 99 * all, "{shared} of {all}");
}

#[test]
fn a_common_slip_is_not_taken_for_a_coinage() {
    check_fix("😀 I will recieve teh parcel tomorrow.", "😀 I will receive the parcel tomorrow.");
    check_fix("They will reccomend a hotel.", "They will recommend a hotel.");
}

#[test]
fn a_word_that_moves_is_not_lost() {
    check_fix("Can you tell me where is the bank", "Can you tell me where the bank is?");
    check_fix("Tell me where are my keys.", "Tell me where my keys are.");
    check_fix("I dont know where is the station", "I don't know where the station is.");
}

#[test]
fn two_people_are_not_made_one() {
    check_untouched("She works at a bank. He works at a school.");
    check_untouched("We hired two people. She works in sales. He works in support.");
    check_fix(
        "My sister is a nurse. He works at night.",
        "My sister is a nurse. She works at night.",
    );
}

#[test]
fn a_faulty_sentence_keeps_what_it_says() {
    check_keeps("He gave she the book.", &["she", "her"]);
    check_keeps("Me and him went to the shop.", &["Me and", "and I"]);
    check_keeps("Me and my wife was there.", &["Me and", "and I"]);
    check_keeps("Me and her are friends.", &["Me and", "and I"]);
    check_keeps("Chinedu car is red.", &["Chinedu"]);
    check_keeps("We enjoyed very much the party.", &["very much"]);
    check_keeps("Tell me where are my keys", &["are"]);
}

#[test]
fn a_word_in_quotation_marks_stays() {
    check_untouched(r#"The word "their" is not "there", and "recieve" is a common slip."#);
}

#[test]
fn jargon_and_the_names_in_code_stay() {
    check_untouched("It comes as an npm package, so install it tmrw.");
    check_untouched(
        "The compiler desugars it into a syscall, which breaks semver for executables.",
    );
    for text in [
        "Run `cargo add nom`.\n\nnom is a parser library.",
        "Set `options.format`.\n\n## options.format",
        "It is kept in `$HOME`/.cache for every release from 1.0.x on.",
    ] {
        assert_eq!(fix(text, &markdown()), text);
    }
}

#[test]
fn two_edits_that_clash_are_read_again() {
    let text = "I will recieve teh parcel tomorrow. These batteries lasts a week.";
    check_fix(text, "I will receive the parcel tomorrow. These batteries last a week.");
}

#[test]
fn a_verb_follows_its_new_subject() {
    let text = "My neighbours have two dogs. It barks all night long.";
    check_fix(text, &text.replace("It barks", "They bark"));
}

#[test]
fn consecutive_ranges_share_out_the_whole_result() {
    let text = document();
    for step in [7, 100, 1000] {
        let part = |start| Options { range: Some(start..start + step), ..Options::default() };
        let parts = (0..text.len()).step_by(step).flat_map(|start| check(&text, &part(start)));
        assert_eq!(parts.collect::<Vec<_>>(), check(&text, &Options::default()));
    }
}

#[test]
fn a_range_is_read_from_the_text_and_syntax_of_its_own_call() {
    let all = |options| Options { range: Some(0..usize::MAX), ..options };
    assert_eq!(fix(FAULTY, &all(Options::default())), FIXED);
    assert_eq!(fix(&format!("    {FAULTY}"), &all(Options::default())), format!("    {FIXED}"));
    assert_eq!(fix(&format!("    {FAULTY}"), &all(markdown())), format!("    {FAULTY}"));
}

#[test]
fn a_sentence_longer_than_a_window_is_corrected_throughout() {
    let text = long_sentence(", and we waited untill the rain stopped");
    assert_eq!(fix(&text, &Options::default()).matches(" until ").count(), 20);
}

#[test]
fn the_users_words_stay() {
    let options = Options { dictionary: ["Becuase"].into_iter().collect(), ..Options::default() };
    assert_eq!(fix(FAULTY, &options), FIXED.replace("because", "becuase"));
    let text = "The letter is at BECUASE'S office.";
    assert_eq!(fix(text, &options), text);
}

#[test]
fn other_languages_are_untouched() {
    check_untouched(include_str!("untouched/french.txt"));
    check_untouched(include_str!("untouched/german.txt"));
    check_untouched(include_str!("untouched/spanish.txt"));
    check_untouched(include_str!("untouched/dutch.txt"));
    check_untouched(include_str!("untouched/russian.txt"));
}

#[test]
fn code_logs_and_tables_are_untouched() {
    check_untouched(include_str!("untouched/code.txt"));
    check_untouched(include_str!("untouched/log.txt"));
    check_untouched(include_str!("untouched/table.txt"));
}

#[test]
fn capitals_and_verse_are_untouched() {
    let poem = include_str!("untouched/poem.txt");
    check_untouched(include_str!("untouched/capitals.txt"));
    check_untouched(poem);
    assert_eq!(fix(poem, &markdown()), poem);
}

#[test]
fn english_is_corrected_however_badly_spelt_and_whatever_is_beside_it() {
    check_fix("My freind is realy beatiful.", "My friend is really beautiful.");
    check_fix(
        "I live in Rio de Janeiro with my familly.",
        "I live in Rio de Janeiro with my family.",
    );
    let text = "Je ne sais pas ce que tu veux dire. I did not recieve the letter that you sent.";
    check_fix(text, &text.replace("recieve", "receive"));
}
