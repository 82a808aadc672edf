use corrigo_eval::{CorpusError, Gold, Labels};
use corrigo_text::Span;

use crate::{Folder, check_error, counts, lines, m2};

const LABELS: &str = "She\tc\ndo\ti\nn't\tc\nrow\tc\n.\tc\n\nOwn\tc\nboat\ti\n.\tc\n";

fn read(content: &str) -> Result<Labels, CorpusError> {
    Labels::read(&Folder::new(&[]).write("a.tsv", content))
}

#[test]
fn word_probabilities_reach_every_token_that_they_cover() {
    let labels = read(LABELS).unwrap();
    assert_eq!(labels.sources(), ["She don't row.", "Own boat."]);
    let tokens =
        labels.token_probabilities(&[vec![(Span::new(4, 9), 0.9)], vec![(Span::new(4, 8), 0.3)]]);
    assert_eq!(tokens, [vec![0.0, 0.9, 0.9, 0.0, 0.0], vec![0.0, 0.3, 0.0]]);
    assert_eq!([0.5, 0.3].map(|at| labels.score(&tokens, at)), [counts(1, 1, 1), counts(2, 1, 0)]);
}

#[test]
fn an_insertion_flags_the_next_token() {
    let outputs = lines(&["She doesn't row.", "Own a boat!"]);
    assert_eq!(read(LABELS).unwrap().score_corrections(&outputs), counts(2, 1, 0));
}

#[test]
fn gold_edits_label_whole_spans() {
    let content = m2("We like to row", &["2 4|V|rowing|0", "4 4|P|.|0"]);
    let gold = Gold::read(&Folder::new(&[]).write("a.m2", content)).unwrap();
    assert_eq!(
        Labels::from_gold(&gold).annotated()[0].unfixed,
        [Span::new(8, 10), Span::new(11, 14)]
    );
}

#[test]
fn a_label_file_must_have_the_gold_tokens() {
    let folder = Folder::new(&[("same", &LABELS.replace("do\ti", "do\tc")), ("other", "He\tc\n")]);
    let labels = read(LABELS).unwrap();
    assert_eq!(labels.score_file(&folder.path("same")).unwrap(), counts(1, 0, 1));
    check_error(
        labels.score_file(&folder.path("other")),
        "sentence 1 does not have the gold tokens",
    );
    check_error(read("a\tc\nb\tx"), "a.tsv, line 2: expected a token");
}
