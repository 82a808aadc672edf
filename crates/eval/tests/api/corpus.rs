use corrigo_eval::{
    CorpusError,
    corpus::{read_annotated, read_parallel},
    read_lines, read_ratings, read_text,
};
use corrigo_text::{Annotated, Edit};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{Folder, check_error, m2, seeded};

fn read(name: &str, content: impl AsRef<[u8]>) -> Result<Vec<Annotated>, CorpusError> {
    read_annotated(&Folder::new(&[]).write(name, content))
}

fn essay(text: &str, edits: Value) -> Annotated {
    read("a.json", json!({ "text": text, "edits": [[0, edits]] }).to_string()).unwrap().remove(0)
}

/// An essay whose edits are written in place, as `[old>new]`.
fn marked(marked: &str) -> Annotated {
    let (mut text, mut edits) = (String::new(), Vec::new());
    for part in marked.split(['[', ']']) {
        let (old, new) = part.split_once('>').map_or((part, None), |(old, new)| (old, Some(new)));
        let start = text.chars().count();
        edits.extend(new.map(|new| json!([start, start + old.chars().count(), new])));
        text += old;
    }
    essay(&text, edits.into())
}

#[track_caller]
fn check_essay(text: &str, corrected: &str) {
    assert_eq!(marked(text).corrected(), corrected);
}

#[track_caller]
fn check_m2(sentence: &str, edits: &[&str], typed: &str, corrected: &str) {
    let read = read("a.m2", m2(sentence, edits)).unwrap().remove(0);
    assert_eq!((read.text.as_str(), read.corrected().as_str()), (typed, corrected));
}

fn unfixed(annotated: &Annotated) -> Vec<&str> {
    annotated.unfixed.iter().map(|span| span.of(&annotated.text)).collect()
}

#[test]
fn insertions_bring_their_spaces() {
    check_essay("We own [>a] boat.", "We own a boat.");
    check_essay("We own[>a] boat.", "We own a boat.");
    check_essay("We own[> a] boat.", "We own a boat.");
    check_essay("[>The]boat sank [>.]", "The boat sank.");
    check_essay("Ann [>said][>,] \"Row.\"", "Ann said, \"Row.\"");
    check_essay("Ann said [>\"]row[>\"] twice.", "Ann said \"row\" twice.");
    check_essay("It sank.[> ]We swam.", "It sank. We swam.");
    check_essay("a two[>-] seat boat", "a two-seat boat");
    check_essay("one boat[,>-] ours", "one boat - ours");
}

#[test]
fn deletions_leave_one_space_or_none() {
    check_essay("We reached [to>] land.", "We reached land.");
    check_essay("[So>] we rowed [away>].", "we rowed.");
    check_essay("We rowed[,>]and [it>] [was>] sank.", "We rowed and sank.");
    check_essay("Every[ >]one had two oar[z>].", "Everyone had two oar.");
}

#[test]
fn contractions_and_numbers_stay_closed() {
    check_essay("She [do>does]n’t row.", "She doesn’t row.");
    check_essay("They do[n't>not] row.", "They do not row.");
    check_essay("Ann[>'s] 1[.>,]000 boats", "Ann's 1,000 boats");
}

#[test]
fn character_offsets_become_bytes_across_paragraphs() {
    check_essay("Café 🎉\nIt [are>is]\r\n\n\n[shut>Shut]", "Café 🎉\n\nIt is\n\nShut");
}

#[test]
fn the_outer_of_nested_edits_stays() {
    let edits = json!([[3, 6, "go"], [3, 11, "went home"], [0, 2, "They"]]);
    assert_eq!(essay("We goo hoem.", edits).corrected(), "They went home.");
}

#[test]
fn errors_without_a_usable_correction_are_unfixed() {
    assert_eq!(unfixed(&essay("We é oar", json!([[5, 8, null, "R"], [9, 99, null]]))), ["oar"]);
    assert_eq!(unfixed(&marked("We own [b>a]oat on [the>-] land")), ["boat", "the"]);
    assert_eq!(unfixed(&read("a.m2", m2("An oar .", &["1 2|UNK|oar|0"])).unwrap()[0]), ["oar"]);
}

#[test]
fn m2_becomes_typed_text() {
    check_m2(
        "He do n't row .",
        &["1 2|V|does|0", "3 4|V|go|1"],
        "He don't row.",
        "He doesn't row.",
    );
    check_m2("Yes we can not", &["1 1|P|,|0", "4 4|P|.|0"], "Yes we cannot", "Yes, we cannot.");
    check_m2("a \" big \" ( $ 5 ) oar", &[], "a \"big\" ($5) oar", "a \"big\" ($5) oar");
    check_m2("to sum - up", &["2 3|P|-NONE-|0"], "to sum-up", "to sum up");
    check_m2("boat sank", &["0 0|D|The|0"], "boat sank", "The boat sank");
}

#[test]
fn parallel_text_gives_word_edits() {
    let pair = &read("a.tsv", "It are an the boat\tIt is the boat.\n").unwrap()[0];
    assert_eq!(pair.edits, [Edit::new(3, 9, "is"), Edit::new(18, 18, ".")]);
}

#[test]
fn tokenised_parallel_files_are_joined() {
    let folder =
        Folder::new(&[("a", "It do n't float .\n"), ("b", "It does n't float .\n"), ("c", "")]);
    let pairs = read_parallel(&folder.path("a"), &folder.path("b")).unwrap();
    assert_eq!(pairs[0].corrected(), "It doesn't float.");
    check_error(read_parallel(&folder.path("a"), &folder.path("c")), "c: has 0 lines for 1");
}

#[test]
fn compressed_plain_text_gives_documents() {
    let packed = zstd::encode_all(&b"One.\nTwo.\n\n\nThree.\n"[..], 1).unwrap();
    let texts: Vec<_> = read("a.txt.zst", packed).unwrap().into_iter().map(|a| a.text).collect();
    assert_eq!(texts, ["One.\n\nTwo.", "Three."]);
}

#[test]
fn byte_order_marks_and_crlf_are_read_away() {
    let text = "\u{feff}é\r\nb";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [Vec::from(text), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(read_text(&Folder::new(&[]).write("a", bytes)).unwrap(), "é\nb");
    }
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    assert_eq!(read("a.m2", "S Go .\r\rS Row .\r").unwrap()[1].text, "Row.");
}

#[test]
fn blank_lines_may_follow_the_last_sentence() {
    let folder = |content| Folder::new(&[("a", content)]);
    assert_eq!(read_lines(&folder("Go.\n\n \n\n").path("a"), 2).unwrap(), ["Go.", ""]);
    check_error(read_lines(&folder("\nGo.\n\n").path("a"), 1), "has 2 lines for 1");
}

#[test]
fn errors_name_file_line_and_cause() {
    check_error(read("a.json", "\n{}"), "a.json, line 2: missing field `text`");
    check_error(
        read("a.json", r#"{"text":"a","edits":[[0,[[0,2,""]]]]}"#),
        "0 to 2 are not within",
    );
    check_error(read("a.m2", m2("a", &["0 2|V|b|0"])), "a.m2, line 2: tokens 0 2 are not within");
    check_error(read("a.m2", "S a\nA 0 1|||V"), "line 2: expected 6 fields");
    check_error(read("a.tsv", "a\tb\nc"), "a.tsv, line 2: expected one tab");
    check_error(read("a.txt", b"a\n\xff"), "a.txt, line 2: not valid UTF-8");
    check_error(read("a.txt.zst", "plain"), "cannot read");
    check_error(read("a.doc", ""), "a.doc: expected a .json");
}

#[test]
fn ratings_come_from_named_columns() {
    let csv = "source,output,system,ave_g,ave_f,ave_m\nOh no,\"Oh, no\",x,3.4,2.5,4.0\n";
    let rating = read_ratings(&Folder::new(&[]).write("a.csv", csv)).unwrap().remove(0);
    assert_eq!((rating.output.as_str(), rating.fluency), ("Oh, no", 2.5));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_edits_come_out_ordered_and_disjoint(
        text in "[ab é\"',\n-]{12}",
        edits in prop::collection::vec((0..9usize, 0..4usize, "[a \",-]{0,3}"), 0..6),
    ) {
        let edits = edits.into_iter().map(|(start, length, new)| json!([start, start + length, new]));
        let essay = essay(&text, edits.collect());
        prop_assert!(essay.edits.is_sorted_by(|a, b| a.span.end <= b.span.start));
        prop_assert_eq!(essay.corrected().matches('\n').count(), essay.text.matches('\n').count());
    }
}
