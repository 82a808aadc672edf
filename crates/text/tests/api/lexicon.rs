//! The shipped lexicon, through its public interface.

use std::sync::LazyLock;

use corrigo_text::Dialect::{self, American, British};
use corrigo_text::Form::{self, *};
use corrigo_text::Lexicon;
use corrigo_text::lexicon::{Case, Contents, Entry, Link, MAX_CANDIDATES, key_of};
use proptest::prelude::*;

use crate::{LEXICON, LEXICON_FILE, mutations, seeded};

/// Checks each `input>output` of a comma-separated list. An empty output stands for `None`.
#[track_caller]
fn check(cases: &str, function: impl Fn(&str) -> Option<String>) {
    for (input, output) in cases.split(", ").map(|case| case.split_once('>').unwrap()) {
        assert_eq!(function(input).unwrap_or_default(), output, "for {input}");
    }
}

#[track_caller]
fn check_known(words: &str, is_known: bool) {
    let wrong: Vec<_> =
        words.split(' ').filter(|word| LEXICON.contains(word) != is_known).collect();
    assert_eq!(wrong, [""; 0]);
}

#[track_caller]
fn check_form(form: Form, cases: &str) {
    check(cases, |word| LEXICON.inflect(word, form, American));
}

fn candidates(word: &str, dialect: Dialect) -> Vec<String> {
    LEXICON.candidates(word, dialect).into_iter().map(|candidate| candidate.text).collect()
}

#[track_caller]
fn check_first(cases: &str) {
    check(cases, |word| candidates(word, American).into_iter().next());
}

#[track_caller]
fn check_offered(word: &str, dialect: Dialect, candidate: &str, is_offered: bool) {
    let all = candidates(word, dialect);
    assert_eq!(all.iter().any(|text| text == candidate), is_offered, "{word}: {all:?}");
}

#[test]
fn knows_both_dialects_in_any_case() {
    check_known(
        "color colour realize realise learnt spelt amongst THE london café cafe smartphone",
        true,
    );
    check_known("don't don’t it's dog's dogs' children's James's well-known", true);
}

#[test]
fn does_not_know_common_mistakes() {
    check_known(
        "dont cant alot wether recieve informations buyed your's childrens' well-knwon -",
        false,
    );
}

#[test]
fn knows_the_usual_case() {
    let usual = |word: &str| LEXICON.usual_case(word);
    check("The>the, london>London, usa>USA, i'm>I'm, i’m>I’m, iphone>iPhone, qzx>", usual);
    check("May>may, china>China, United>united, monday>Monday, paris's>Paris's", usual);
}

#[test]
fn inflects_nouns() {
    check_form(Plural, "cat>cats, City>Cities, child>children, person>people, iPhone>iPhones");
    check_form(Plural, "cats>, sheep>, information>, childs>children, T-shirt>T-shirts");
    check_form(Singular, "children>child, leaves>leaf, WOMEN>WOMAN, cat>, news>, this>, its>");
    check_form(Singular, "informations>information, advices>advice, childrens>child");
}

#[test]
fn inflects_verbs_from_any_form() {
    check_form(Participle, "ate>eaten, ran>run, writed>written, was>been, learn>learned, learnt>");
    check_form(
        Past,
        "goed>went, buyed>bought, runned>ran, is>was, are>were, put>, program>programmed",
    );
    check_form(Base, "found>find, saw>see, has>have, am>be, studyed>study");
    check_form(ThirdPerson, "go>goes, are>is, Tried>Tries");
    check_form(Gerund, "ran>running, die>dying, travel>traveling, quickly>");
}

#[test]
fn turns_adjectives_into_adverbs_and_back() {
    check_form(
        Adverb,
        "quick>quickly, good>well, easy>easily, basic>basically, true>truly, friendly>",
    );
    check_form(Adjective, "quickly>quick, well>good, possibly>possible, early>, apply>");
}

#[test]
fn inflection_follows_the_dialect_but_keeps_the_writers_spelling() {
    check("travel>travelled, realize>realized", |word| LEXICON.inflect(word, Past, British));
    check_form(Plural, "colour>colours");
}

#[test]
fn splits_words() {
    check("alot>a lot, Everyday>Every day, iam>I am, elephant>, é>", |word| LEXICON.split(word));
}

#[test]
fn respells_for_a_dialect() {
    check("color>colour, Center>Centre, neighbor's>neighbour's, check>", |word| {
        LEXICON.respell(word, British)
    });
    check("realised>realized, programme>program, grey>gray, color>", |word| {
        LEXICON.respell(word, American)
    });
}

#[test]
fn tells_the_dialect() {
    assert_eq!(LEXICON.dialect(["I", "realize", "my", "Favourite"]), British);
    assert_eq!(LEXICON.dialect(["color", "center", "grey"]), American);
    assert_eq!(LEXICON.dialect([]), American);
}

#[test]
fn puts_the_meant_word_first() {
    check_first("teh>the, recieve>receive, Becuase>Because, WICH>WHICH, sucesfull>successful");
    check_first("dont>don't, londn>London, goverment’s>government’s, nolege>knowledge");
    check_first("alot>a lot, infact>in fact, thankyou>thank you, buyed>bought, childs>children");
    check_first("loose>lose, quiet>quite, form>from, its>it's, 1234>, 東京>, >");
}

#[test]
fn offers_words_of_the_same_stem() {
    check_offered("success", American, "successful", true);
    check_offered("different", American, "difference", true);
    check_offered("famous", American, "fame", true);
}

#[test]
fn offers_only_the_asked_dialect() {
    check_offered("favrite", British, "favourite", true);
    check_offered("favrite", British, "favorite", false);
    check_offered("favourit", American, "favourite", false);
}

#[test]
fn never_offers_profanity() {
    check_offered("shitt", American, "shit", false);
}

static SMALL_FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let entry = Entry {
        frequency: 9.0,
        case: Case::Lower,
        dialect: None,
        is_telling: false,
        is_suggested: true,
        can_own: true,
    };
    let contents = Contents {
        words: ["a", "mice", "mouse"].map(|word| (word.into(), entry)).into(),
        links: vec![("mouse".into(), Link::Form(Plural), "mice".into())],
        pairs: [("a mouse".into(), 7.0)].into(),
    };
    contents.to_bytes()
});

#[test]
fn a_written_file_reads_back() {
    let lexicon = Lexicon::from_bytes(SMALL_FILE.clone()).unwrap();
    check("Mouse>Mice, cat>", |word| lexicon.inflect(word, Plural, American));
    check("amouse>a mouse", |word| lexicon.split(word));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn candidates_are_few_ordered_and_new(word in "[a-zA-Z'’éİ-]{0,8}|[a-z]{30,34}|\\PC{0,6}") {
        let all = LEXICON.candidates(&word, British);
        prop_assert!(all.len() <= MAX_CANDIDATES);
        prop_assert!(all.is_sorted_by(|a, b| a.features[0] >= b.features[0]));
        for candidate in all {
            prop_assert_ne!(key_of(&candidate.text), key_of(&word));
            prop_assert!(candidate.text.split(' ').all(|part| LEXICON.contains(part)), "{}", candidate.text);
            prop_assert!(candidate.features.iter().all(|feature| feature.abs() < 5.0));
        }
    }

    #[test]
    fn a_cut_file_is_an_error(at in 0..LEXICON_FILE.len()) {
        prop_assert!(Lexicon::from_bytes(LEXICON_FILE[..at].to_vec()).is_err());
    }

    #[test]
    fn a_changed_file_is_an_error(
        bytes in mutations(SMALL_FILE.clone(), prop::collection::vec(any::<u8>(), 0..6)),
    ) {
        prop_assert_eq!(bytes == *SMALL_FILE, Lexicon::from_bytes(bytes).is_ok());
    }
}
