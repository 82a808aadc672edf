use std::sync::{Arc, LazyLock};

use corrigo_synth::{Corrupter, Misspellings};
use corrigo_text::{Annotated, Edit, Lexicon};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{SeedableRng, rngs::StdRng};

static LEXICON: LazyLock<Arc<Lexicon>> = LazyLock::new(|| {
    Arc::new(Lexicon::from_bytes(include_bytes!("../../../models/lexicon.bin").to_vec()).unwrap())
});
static RULES: LazyLock<Corrupter> = LazyLock::new(|| learn(&[]));

fn learn(real: &[Annotated]) -> Corrupter {
    Corrupter::new(LEXICON.clone(), real, &Misspellings::default())
}

fn samples(corrupter: &Corrupter, clean: &str) -> Vec<String> {
    let mut rng = StdRng::seed_from_u64(1);
    (0..2000).map(|_| corrupter.corrupt(clean, 0.15, &mut rng).text).collect()
}

#[track_caller]
fn check_makes(clean: &str, wrong: &str) {
    assert!(samples(&RULES, clean).iter().any(|text| text == wrong), "never made {wrong:?}");
}

#[track_caller]
fn check_never_makes(clean: &str, also_right: &str) {
    assert!(samples(&RULES, clean).iter().all(|text| text != also_right), "made {also_right:?}");
}

#[track_caller]
fn check_varies(clean: &str, also_right: &str) {
    let mut rng = StdRng::seed_from_u64(1);
    assert!((0..5000).any(|_| RULES.vary(clean, &mut rng) == also_right), "never {also_right:?}");
}

#[test]
fn grammar_errors() {
    check_makes("The keys to the door are here.", "The keys to the door is here.");
    check_makes("Does she like tea?", "Does she likes tea?");
    check_makes("We should have gone.", "We should of gone.");
    check_makes("I bought three books.", "I bought three book.");
    check_makes("Where can I park?", "Where I can park?");
}

#[test]
fn another_ordinary_word_takes_the_place_of_the_right_one() {
    check_makes("The lane is narrow.", "The lane is arrow.");
    check_makes("We were successful.", "We were success.");
    check_makes("The lid was sealed by hand.", "The lid was sealing by hand.");
}

#[test]
fn another_number_or_dialect_is_not_an_error() {
    check_never_makes("We painted the wall.", "We painted the walls.");
    check_never_makes("I like the color.", "I like the colour.");
    check_never_makes("We built a website.", "We built a web site.");
}

#[test]
fn content_words_are_doubled() {
    check_makes("We sold the piano.", "We sold the piano piano.");
    check_makes("We met Priya there.", "We met Priya Priya there.");
}

#[test]
fn words_are_parted_wrongly() {
    check_makes("The dishwasher broke.", "The dish washer broke.");
    check_makes("They misplaced it.", "They mis placed it.");
    check_makes("It was a 10-minute walk.", "It was a 10 minute walk.");
    check_makes("We need a long-term plan.", "We need a long term plan.");
}

#[test]
fn small_words_are_dropped_confused_and_misplaced() {
    check_makes("She asked me to wait.", "She asked me wait.");
    check_makes("It depends on the day.", "It depends the day.");
    check_makes("I have no idea.", "I don't have no idea.");
    check_makes("We picked it up.", "We picked up it.");
    check_makes("Take all that you need.", "Take all what you need.");
    check_makes("Send it by Friday.", "Send it until Friday.");
    check_makes("We did some research.", "We did some researches.");
}

#[test]
fn spacing_and_capitals_follow_the_change() {
    check_makes("It’s late.", "Its late.");
    check_makes("A dog barked.", "Dog barked.");
    check_makes("The shop is shut. We can go home.", "The shop is shut, we can go home.");
    check_makes("However, we left.", "However we left.");
    check_makes("We met on Friday.", "We met on friday.");
}

#[test]
fn tense_and_pronouns_slip_only_where_context_shows_it() {
    check_makes("We arrived late. The shop was shut.", "We arrived late. The shop is shut.");
    check_never_makes("The shop was shut.", "The shop is shut.");
    check_makes("My aunt called. She is well.", "My aunt called. He is well.");
    check_never_makes("She is well.", "He is well.");
}

#[test]
fn opaque_words_stay() {
    let url = "https://example.com/their/its";
    assert!(samples(&RULES, &format!("See {url} for it.")).iter().all(|text| text.contains(url)));
}

#[test]
fn a_repeated_real_error_is_learned() {
    let edits = vec![Edit::new(8, 13, "under")];
    let essay = Annotated { text: "We swam among the bridge.".into(), edits, unfixed: vec![] };
    let made = samples(&learn(&[essay.clone(), essay]), "They hid under the bed.");
    assert!(made.contains(&"They hid among the bed.".to_owned()));
}

#[test]
fn the_same_seed_gives_the_same_errors() {
    let clean = "Their friends have written two letters, and it's too late to answer.";
    assert_eq!(samples(&learn(&[]), clean), samples(&RULES, clean));
}

#[test]
fn varied_text_is_sometimes_british_and_renames_consistently() {
    let mut rng = StdRng::seed_from_u64(1);
    let varied: Vec<_> = (0..500).map(|_| RULES.vary("Tom likes Tom's color.", &mut rng)).collect();
    assert!(varied.contains(&"Tom likes Tom's colour.".to_owned()));
    for text in varied {
        let (name, rest) = text.split_once(" likes ").unwrap();
        assert!(rest.starts_with(name), "{text}");
    }
}

#[test]
fn varied_text_has_coinages() {
    check_varies("We can sort the list.", "We can autosort the list.");
    check_varies("The parts are swapped.", "The parts are swappable.");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn edits_restore_any_text(
        clean in "((The|a|it’s|dogs|was|I|to|go|well-known|Tom's|é|İ|🎉|3|[,.?\"'-]|\\PC)[ \n]{0,2}){0,40}",
        seed: u64,
    ) {
        let mut rng = StdRng::seed_from_u64(seed);
        let clean = RULES.vary(&clean, &mut rng);
        prop_assert_eq!(RULES.corrupt(&clean, 0.5, &mut rng).corrected(), clean);
    }
}
