use corrigo_eval::{CorpusError, Documents};

use crate::{Folder, check_error, counts, lines, m2};

const TEXTS: [&str; 2] = ["It’s late. But we row\n\nWe sink.", "Go home."];

fn read(files: &[(&str, &str)]) -> Result<Documents, CorpusError> {
    let blocks = [
        m2("It 's late .", &[]),
        m2("But we row", &["3 3|P|.|0"]),
        m2("We sink .", &[]),
        m2("Go home .", &[]),
    ];
    Documents::read(&Folder::new(files).write("AB.dev.gold.m2", blocks.concat()))
}

fn essays() -> Documents {
    let files = [
        ("A.dev.json", r#"{"text": "It’s late. But we row\nWe sink."}"#),
        ("A.dev.sentences.tsv", "0\ta\t0\t10\n0\ta\t11\t21\n0\ta\t22\t30\n"),
        ("B.dev.json", r#"{"text": "Go home."}"#),
        ("B.dev.sentences.tsv", "0\tb\t0\t8\n"),
    ];
    read(&files).unwrap()
}

#[track_caller]
fn check_split(corrected: &str, expected: [&str; 3]) {
    assert_eq!(essays().every(2).split(&lines(&[corrected])), expected);
}

#[test]
fn essays_and_sgml_give_the_same_documents() {
    let sgml = "<DOC>\n<TEXT>\n<TITLE>\nIt’s late. But we row\n</TITLE>\n<P>\nWe sink.\n</P>\n</TEXT>\n\
                <TYPE>x</TYPE>\n</DOC>\n<DOC>\n<TEXT>\n<P>\nGo home.\n</P>\n</TEXT>\n</DOC>\n";
    for documents in [essays(), read(&[("official.sgml", sgml)]).unwrap()] {
        assert_eq!(documents.texts(), TEXTS);
        let outputs = documents.split(&lines(&[&TEXTS[0].replace("row", "row."), "Go away."]));
        assert_eq!(outputs, ["It’s late.", "But we row.", "We sink.", "Go away."]);
        assert_eq!(documents.gold().score_spans(&outputs).counts, counts(1, 1, 0));
    }
}

#[test]
fn edits_at_a_boundary_go_to_their_own_sentences() {
    check_split("It’s late, but we row\n\nWe sink.", ["It’s late,", "but we row", "We sink."]);
    check_split(
        "So It’s late. Ah But we row\n\nWe sink",
        ["So It’s late.", "Ah But we row", "We sink"],
    );
    check_split("It’s late. we row.\n\nThen we sink.", ["It’s late.", "we row.", "Then we sink."]);
    check_split("", ["", "", ""]);
}

#[test]
fn documents_must_match_the_gold_sentences() {
    let essay = ("AB.dev.json", r#"{"text": "Different"}"#);
    let index = |content| read(&[essay, ("AB.dev.sentences.tsv", content)]);
    check_error(read(&[]), "has no .sentences.tsv or .sgml file beside it");
    check_error(index("0\ta\t0\t9\n"), "has 4 sentences, its documents 1");
    check_error(index("1\ta\t0\t9\n"), "line 1: there is no essay 1");
    check_error(index("0\ta\t0\t9\n0\ta\t0\t9\n0\ta\t0\t9\n0\ta\t0\t9\n"), "sentence 1 is not in");
}
