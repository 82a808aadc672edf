//! A damaged file gives an error that names a file, or data that can be used. It never panics.

use corrigo_eval::{
    CorpusError, Documents, Gold, Labels, References, corpus::read_annotated, read_ratings,
};
use proptest::{
    prelude::*,
    sample::{Index, select},
    strategy::Union,
};

use crate::{Folder, seeded};

const M2: &str = "S It do n't float - café .\n\
    A 1 2|||V|||does||did|||REQUIRED|||-NONE-|||0\n\
    A 4 5|||P|||-NONE-|||REQUIRED|||-NONE-|||0\n\
    A 0 0|||UNK|||So ,|||REQUIRED|||-NONE-|||1\n\n\
    S `` Row ! ''\n\
    A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0\n";
const ESSAY: &str = r#"{"text": "It don't float - café.\n\"Row!\"", "edits": [[0, [[3, 5, "does"], [15, 16, ""], [17, 21, null]]]]}"#;
const INDEX: &str = "0\ta\t0\t22\n0\ta\t23\t29\n";
const SGML: &str =
    "<TEXT>\n<P>\nIt don't float - café.\n</P>\n</TEXT>\n<TEXT>\n\"Row!\"\n</TEXT>\n";
const PAIRS: &str = "It do n't float .\tIt does n't float .\nRow , é\tRow !\n";
const LABELS: &str = "It\tc\ndo\ti\nn't\tc\n\nRow\tc\né\ti\n";
const RATINGS: &str = "source,output,ave_g,ave_f,ave_m\nOh no,\"Oh, no\",3.4,2.5,4\n";
/// Parted by `¦`.
const PIECES: &str = "¦¦ ¦ ¦\n¦\r¦\t¦0¦1¦2¦7¦-¦-1¦99999999999999999999¦|||¦||¦S ¦A ¦a¦n't¦'¦’¦\"¦.¦,¦/¦é¦\u{301}¦\u{A0}¦🎉";

/// `valid` with a few short stretches replaced.
fn damaged(valid: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        30 => select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(Vec::from),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    prop::collection::vec((any::<Index>(), 0..3usize, piece), 0..5).prop_map(move |changes| {
        let mut bytes = Vec::from(valid);
        for (at, cut, piece) in changes {
            let start = at.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), piece);
        }
        bytes
    })
}

#[track_caller]
fn usable<T>(folder: &Folder, result: Result<T, CorpusError>) -> Option<T> {
    let place = folder.path("").display().to_string();
    result.inspect_err(|error| assert!(error.to_string().contains(&place), "{error}")).ok()
}

fn check_annotated(folder: &Folder, name: &str) {
    for annotated in usable(folder, read_annotated(&folder.path(name))).unwrap_or_default() {
        assert!(annotated.edits.is_sorted_by(|a, b| a.span.end <= b.span.start));
        let mut spans = annotated.edits.iter().map(|edit| &edit.span).chain(&annotated.unfixed);
        assert!(spans.all(|span| annotated.text.get(span.range()).is_some()), "{annotated:?}");
    }
}

fn outputs(line: &str, count: usize) -> Vec<String> {
    vec![line.into(); count]
}

fn output() -> impl Strategy<Value = String> {
    let lines = ["It doesn't float, café.", "So , it does n't float ."].map(damaged);
    Union::new(lines).prop_map(|bytes| String::from_utf8_lossy(&bytes).into())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn m2(content in damaged(M2), line in output()) {
        let folder = Folder::new(&[]);
        let path = folder.write("a.m2", content);
        check_annotated(&folder, "a.m2");
        if let Some(gold) = usable(&folder, Gold::read(&path)) {
            let outputs = outputs(&line, gold.sources().len());
            let edits = gold.sentences().edit_rate(&outputs).distance;
            for counts in [gold.score_spans(&outputs).counts, gold.score_m2(&outputs)] {
                prop_assert!(edits > 0 || counts.fp == 0);
            }
            Labels::from_gold(&gold).score_corrections(&outputs);
            prop_assert_eq!(gold.score_spans(gold.sources()).fp, 0);
        }
    }

    #[test]
    fn essays_and_pairs(essay in damaged(ESSAY), pairs in damaged(PAIRS)) {
        let folder = Folder::new(&[]);
        for (name, content) in [("a.json", essay), ("a.tsv", pairs)] {
            folder.write(name, content);
            check_annotated(&folder, name);
        }
    }

    #[test]
    fn documents(
        files in prop_oneof![
            (damaged(ESSAY), damaged(INDEX))
                .prop_map(|(essay, index)| vec![("a.json", essay), ("a.sentences.tsv", index)]),
            damaged(SGML).prop_map(|sgml| vec![("a.sgml", sgml)]),
        ],
        line in output(),
    ) {
        let folder = Folder::new(&[("a.m2", M2)]);
        for (name, content) in files {
            folder.write(name, content);
        }
        if let Some(documents) = usable(&folder, Documents::read(&folder.path("a.m2"))) {
            let lines = documents.split(&outputs(&line, documents.texts().len()));
            documents.gold().score_spans(&lines);
            prop_assert_eq!(documents.split(documents.texts()), documents.gold().sources());
        }
    }

    #[test]
    fn labels_references_and_ratings(
        (labels, ratings) in (damaged(LABELS), damaged(RATINGS)),
        (source, reference, line) in (damaged(PAIRS), damaged(PAIRS), output()),
    ) {
        let folder = Folder::new(&[]);
        usable(&folder, read_ratings(&folder.write("a.csv", ratings)));
        if let Some(labels) = usable(&folder, Labels::read(&folder.write("a.tsv", labels))) {
            labels.score_corrections(&outputs(&line, labels.annotated().len()));
        }
        folder.write("a.ref0", reference);
        if let Some(corpus) = usable(&folder, References::read(&folder.write("a.src", source))) {
            let score = corpus.score_gleu(&outputs(&line, corpus.sources().len()));
            prop_assert!((0.0..=100.0).contains(&score.gleu), "{score}");
        }
    }
}
