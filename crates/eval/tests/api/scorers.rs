use corrigo_eval::{Counts, Gold, References, Sentences, TypeRecall};
use proptest::prelude::*;

use crate::{Folder, check_error, counts, lines, m2, seeded};

fn gold(content: &str) -> Gold {
    Gold::read(&Folder::new(&[]).write("a.m2", content)).unwrap()
}

fn spans(sentence: &str, edits: &[&str], output: &str) -> Counts {
    gold(&m2(sentence, edits)).score_spans(&lines(&[output])).counts
}

fn max_match(sentence: &str, edits: &[&str], output: &str) -> Counts {
    gold(&m2(sentence, edits)).score_m2(&lines(&[output]))
}

#[track_caller]
fn check_one_edit(sentence: &str, edit: &str, output: &str) {
    assert_eq!(spans(sentence, &[edit], output), counts(1, 0, 0));
}

#[track_caller]
fn check_gleu(source: &str, references: &[&str], output: &str, expected: f64) {
    let folder = Folder::new(&[("a.src", source)]);
    for (n, reference) in references.iter().enumerate() {
        folder.write(&format!("a.ref{n}"), reference);
    }
    let score = References::read(&folder.path("a.src")).unwrap().score_gleu(&lines(&[output]));
    assert!((score.gleu - expected).abs() < 0.01, "{score}");
}

#[test]
fn rates_are_percentages() {
    let score = counts(3, 1, 9);
    assert_eq!([score.precision(), score.recall(), score.f1()], [75.0, 25.0, 37.5]);
    assert_eq!([counts(2, 0, 2).f05().round(), counts(0, 0, 2).f05()], [83.0, 0.0]);
}

#[test]
fn spans_have_the_size_that_annotators_write() {
    check_one_edit("She do n't row .", "1 2|V|does|0", "She doesn’t row.");
    check_one_edit("She do n't row .", "1 2|V|does|0", "She does n't row .");
    check_one_edit("We like to row .", "2 4|V|rowing|0", "We like rowing.");
    check_one_edit("We rowed , it sank .", "2 4|P|. It|0", "We rowed. It sank.");
    check_one_edit("Boat sank .", "0 1|D|The boat|0", "The boat sank.");
    check_one_edit("We row often there .", "1 3|WO|often row|0", "We often row there.");
    check_one_edit("A life boat .", "1 3|ORTH|lifeboat|0", "A lifeboat.");
    check_one_edit("My friends boat .", "1 2|POSS|friend 's|0", "My friend's boat.");
}

#[test]
fn forms_of_accents_and_apostrophes_are_not_edits() {
    check_one_edit("A cafe\u{301} shut", "3 3|P|.|0", "A café shut.");
    check_one_edit("She do n’t row .", "1 2|V|does|0", "She doesn't row.");
}

#[test]
fn unrelated_neighbours_are_separate_edits() {
    assert_eq!(
        spans("We own padle .", &["2 2|D|a|0", "2 3|S|paddle|0"], "We own a paddle."),
        counts(2, 0, 0)
    );
}

#[test]
fn a_wrong_fix_is_both_a_false_positive_and_a_miss() {
    assert_eq!(spans("It sink .", &["1 2|V|sank|0"], "It sinks."), counts(0, 1, 1));
    assert_eq!(max_match("It sink .", &["1 2|V|sank|0"], "It sinks."), counts(0, 1, 1));
}

#[test]
fn the_closest_annotator_counts() {
    let edits = ["1 2|V|sank|0", "1 2|V|sinks|1", "-1 -1|noop|-NONE-|2"];
    for score in [spans, max_match] {
        assert_eq!(score("It sink .", &edits, "It sinks."), counts(1, 0, 0));
        assert_eq!(score("It sink .", &edits, "It sink."), counts(0, 0, 0));
    }
}

#[test]
fn span_scores_break_down_by_type_and_count_false_alarms() {
    let blocks =
        [m2("It sink .", &["1 2|V|sank|0", "0 1|UNK|It|0"]), m2("Row .", &[]), m2("Go .", &[])];
    let score = gold(&blocks.concat()).score_spans(&lines(&["It sank.", "Row on.", "Go."]));
    assert_eq!(
        Vec::from_iter(score.by_type.clone()),
        [("V".into(), TypeRecall { fixed: 1, gold: 1 })]
    );
    assert_eq!((score.by_operation["missing"], score.correct_changed), (counts(0, 1, 0), 50.0));
    assert_eq!(serde_json::to_value(&score).unwrap()["precision"], 50.0);
    assert!(score.to_string().contains("all                   1      1      0  50.00 100.00"));
}

#[test]
fn typed_siblings_keep_the_writers_spacing_and_the_gold_tokens() {
    let blocks = [m2("Oars etc. , sank", &[]), m2("Go .", &[])].concat();
    let folder = Folder::new(&[("a.m2", &blocks), ("a.typed.txt", "Oars etc.,sank\nGo.\n")]);
    let gold = Gold::read(&folder.path("a.m2")).unwrap().every(2);
    assert_eq!(gold.sources(), ["Oars etc.,sank"]);
    assert_eq!(gold.score_spans(&lines(&["Boats etc.,sank"])).counts, counts(0, 1, 0));
}

#[test]
fn max_match_reads_phrases_as_the_gold_does() {
    assert_eq!(max_match("We own boat .", &["2 3|D|a boat|0"], "We own a boat."), counts(1, 0, 0));
    assert_eq!(max_match("We own boat .", &["2 2|D|the||a|0"], "We own a boat."), counts(1, 0, 0));
    assert_eq!(max_match("We own boat .", &["2 2|D|a|0"], "We own a a boat."), counts(1, 1, 0));
}

#[test]
fn a_max_match_edit_spans_two_unchanged_tokens_at_most() {
    assert_eq!(max_match("a b c d", &[], "x b c y"), counts(0, 1, 0));
    assert_eq!(max_match("a b c d e", &[], "x b c d y"), counts(0, 2, 0));
    assert_eq!(max_match("a b c d", &["0 4|X|x b c d|0"], "x b c d"), counts(0, 1, 1));
}

#[test]
fn gleu_penalises_kept_errors_and_brevity() {
    check_gleu("a b c d e x", &["a b c d e f"], "a b c d e f", 100.0);
    // (5/6 * 4/5 * 3/4 * 2/3)^(1/4), and then one less in each numerator.
    check_gleu("a b c d e x", &["a b c d e f"], "a b c d e y", 75.98);
    check_gleu("a b c d e x", &["a b c d e f"], "a b c d e x", 50.81);
    // exp(1 - 6/5)
    check_gleu("a b c d e x", &["a b c d e f"], "a b c d e", 81.87);
    // (11/12 * 9/10 * 7/8 * 5/6)^(1/4)
    check_gleu("a b c d e x", &["a b c d e f", "a b c d e y"], "a b c d e y", 88.07);
}

#[test]
fn edit_rate_counts_tokens() {
    let sentences = Sentences::read(&Folder::new(&[]).write("a", "It don't float.")).unwrap();
    assert_eq!(sentences.edit_rate(&lines(&["It doesn't float well."])).rate, 40.0);
    assert_eq!(sentences.as_typed(&lines(&["It 's afloat ."])), ["It's afloat."]);
}

#[test]
fn missing_gold_data_is_an_error() {
    let folder = Folder::new(&[("a.src", "Go."), ("a.m2", "")]);
    check_error(References::read(&folder.path("a.src")), "a.src: has no references");
    check_error(Gold::read(&folder.path("a.m2")), "a.m2: has no sentences");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn only_a_changed_sentence_has_false_positives(
        source in "((a|The|the|'s|,|é|-|\") ){0,8}",
        output in "((a|The|the|'s|,|é|-|\") ?){0,8}",
    ) {
        let (gold, output) = (gold(&m2(&source, &[])), [output]);
        let changed = gold.sentences().edit_rate(&output).distance > 0;
        prop_assert_eq!(gold.score_spans(&output).fp > 0, changed);
        prop_assert_eq!(gold.score_m2(&output).fp > 0, changed);
        prop_assert_eq!(gold.score_m2(gold.sources()), Counts::default());
    }
}
