//! `check` and `detect`.

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::{RIGHT, WRONG};

/// The values of `keys` in each item of a JSON array.
fn fields(items: &Value, keys: &[&str]) -> Value {
    let pick = |item: &Value| keys.iter().map(|&key| item[key].clone()).collect::<Value>();
    items.as_array().unwrap().iter().map(pick).collect()
}

#[test]
fn a_correct_text_passes_in_either_dialect() {
    let text = format!("{RIGHT}\n\nMy favourite colour is red.\n\nMy favorite color is red.\n");
    assert_eq!(Folder::with(&[]).pipe("check", &text).expect(0), "");
}

#[test]
fn a_finding_shows_its_place_and_its_fix() {
    let folder = Folder::with(&[("a.md", &format!("# Parcels\r\n\r\n{WRONG}\r\n"))]);
    let report = folder.run("check a.md").expect(1);
    let snippet = format!("3 | {WRONG}\n  |        ^^^^^^^ write “receive”\n");
    assert!(report.starts_with("a.md:3:8: ") && report.contains(&snippet), "{report}");
}

#[test]
fn json_counts_characters_and_survives_a_missing_file() {
    let folder = Folder::with(&[("a.txt", &format!("\u{FEFF}🎉 {WRONG}"))]);
    let findings = folder.run("check --json absent.txt a.txt").json(2);
    assert_eq!(
        fields(&findings, &["path", "line", "column", "original", "replacement"]),
        json!([["a.txt", 1, 10, "recieve", "receive"], ["a.txt", 1, 18, "teh", "the"]])
    );
    assert_eq!(findings[0]["end"], json!({"line": 1, "column": 17}));
    assert_eq!(findings[0]["types"], json!(["spelling"]));
}

#[cfg(unix)]
#[test]
fn findings_carry_no_terminal_escapes() {
    let name = "\x1B[2J\u{9B}\u{202E}.txt";
    let folder = Folder::with(&[(name, &format!("{WRONG} \x1B]0;x\x07\u{9B}\u{202E}"))]);
    for (arguments, code) in [("check .", 1), ("check --json .", 1), ("detect --threshold 0 .", 0)]
    {
        let printed = folder.run(arguments).expect(code);
        assert!(printed.contains("recieve"), "{printed:?}");
        assert!(!printed.contains(['\x1B', '\x07', '\u{9B}', '\u{202E}']), "{printed:?}");
    }
}

#[test]
fn the_detector_flags_the_wrong_words() {
    let words =
        Folder::with(&[]).pipe("detect --json --lines", &format!("{RIGHT}\n{WRONG}")).json(0);
    assert_eq!(
        fields(&words, &["line", "column", "word"]),
        json!([[2, 8, "recieve"], [2, 16, "teh"]])
    );
}
