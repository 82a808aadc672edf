use serde_json::{Value, json};

use crate::folder::Folder;
use crate::{RIGHT, WRONG};

const GOLD: &str = "\
S I will recieve teh parcel tomorrow .
A 2 3|||R:SPELL|||receive|||REQUIRED|||-NONE-|||0
A 3 4|||R:SPELL|||the|||REQUIRED|||-NONE-|||0

S These batteries lasts a week .
A 2 3|||R:VERB:SVA|||last|||REQUIRED|||-NONE-|||0
";

fn corpora() -> Folder {
    let essay =
        json!({"id": "e", "text": format!("{WRONG} These batteries lasts a week."), "edits": []});
    Folder::with(&[
        ("gold.m2", GOLD),
        ("gold.json", &essay.to_string()),
        ("gold.sentences.tsv", "0\te\t0\t35\n0\te\t36\t65\n"),
        ("system.txt", &format!("{WRONG}\nThese batteries last a month.\n")),
        ("one.src", WRONG),
        ("one.ref0", RIGHT),
        ("labels.tsv", "teh\ti\ncat\tc\nsit\ti\n"),
        ("guesses.tsv", "teh\ti\ncat\ti\nsit\ti\n"),
        ("bad.m2", "S Fine .\nA 0 1\n"),
    ])
}

fn scores(arguments: &str) -> Value {
    corpora().run(&format!("eval --json {arguments}")).json(0)
}

#[track_caller]
fn check_counts(score: &Value, expected: [u64; 3]) {
    assert_eq!(["tp", "fp", "fn"].map(|key| score[key].clone()), expected);
}

#[test]
fn a_systems_output_gets_every_score_of_its_corpus() {
    let scores = scores("gold.m2 --system system.txt");
    for metric in ["spans", "m2", "detection"] {
        check_counts(&scores[metric], [1, 1, 2]);
    }
    assert_eq!(scores["edit_rate"]["distance"], 2);
}

#[test]
fn other_corpora_get_their_own_scores() {
    assert_eq!(scores("one.src --system one.ref0")["gleu"]["gleu"], 100.0);
    check_counts(&scores("labels.tsv --system guesses.tsv")["detection"], [2, 1, 0]);
    check_counts(&scores("gold.m2 --system system.txt --every 2")["m2"], [0, 0, 2]);
}

#[test]
fn a_table_has_the_chosen_metric_only() {
    let table = corpora().run("eval gold.m2 --system system.txt --metric edit-rate").expect(0);
    assert_eq!(table, "Sentences: 2\n\nEdit rate\n  Edits Tokens   Rate\n      2     13  15.38\n");
}

#[test]
fn what_cannot_be_scored_is_named() {
    corpora().run("eval gold.m2 --system one.ref0").fails_with("has 1 lines for 2 sentences");
    corpora().run("eval gold.m2 --metric gleu").fails_with("GLEU needs an .src file");
    corpora().run("eval bad.m2").fails_with("bad.m2, line 2");
}

#[test]
fn the_model_is_scored_on_sentences() {
    let scores = scores("gold.m2");
    check_counts(&scores["m2"], [3, 0, 0]);
    assert_eq!(scores["detection"]["tp"], 3);
}

#[test]
fn the_model_is_scored_on_documents() {
    let folder = corpora();
    let scores = folder.run("eval gold.m2 --documents --json --save out.txt").json(0);
    check_counts(&scores["m2"], [3, 0, 0]);
    assert_eq!(folder.read("out.txt"), format!("{RIGHT}\nThese batteries last a week.\n"));
}
