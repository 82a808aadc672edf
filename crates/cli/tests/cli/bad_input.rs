//! What is refused, and what is answered, before any model is loaded.

use std::fs;

use crate::folder::Folder;

#[track_caller]
fn check_refused(bytes: &[u8], cause: &str) {
    let folder = Folder::with(&[]);
    folder.write("a.txt", bytes);
    folder.run("fix --write a.txt").fails_with(&format!("cannot read a.txt: {cause}"));
    assert!(fs::read(folder.path("a.txt")).unwrap() == bytes);
}

#[track_caller]
fn check_failure(arguments: &str, message: &str) {
    let files = [("a.txt", "Hello."), ("model/bundle.json", "{")];
    Folder::with(&files).run(arguments).fails_with(message);
}

#[test]
fn a_file_that_is_not_text_is_named_and_kept() {
    check_refused(b"Fine.\nteh caf\xE9", "line 2, column 8 is not valid UTF-8");
    check_refused(b"\xFF\xFEa\0\x00\xD8b\0", "line 1, column 2 is not valid UTF-16LE");
    check_refused(b"t\0e\0h\0", "line 1, column 2 holds a NUL: this is a binary file, or UTF-16");
    check_refused(b"\xFF\xFE\0\0t\0\0\0", "the text is UTF-32");
}

#[test]
fn a_text_over_the_limit_is_refused() {
    check_refused(&[b'a'].repeat(5_000_001), "it is over the limit of 5000000 characters");
    check_refused("€".repeat(6_000_000).as_bytes(), "it is over the limit of 5000000 characters");
}

#[test]
fn a_bad_argument_is_named() {
    check_failure("check absent.txt", "cannot read absent.txt");
    check_failure("check a.txt --dictionary absent.txt", "cannot read absent.txt");
    check_failure("check a.txt --model absent", "the model in absent cannot be used");
    check_failure("check a.txt --model model", "bundle.json is damaged");
    check_failure("check a.txt --caution NaN", "expected a number from -1 to 1");
    check_failure("fix --write -", "--write needs files");
}

#[test]
fn a_bad_argument_carries_no_terminal_escapes() {
    check_failure("check --\x1B[2J.txt", "unexpected argument '--�[2J.txt'");
    check_failure("check \x1B[2J.txt", "cannot read �[2J.txt");
}

#[test]
fn empty_input_needs_no_model() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.pipe("fix --model absent", " \r\n\n").expect(0), " \r\n\n");
    assert_eq!(folder.run("check --json --model absent").expect(0), "[]\n");
}

#[test]
fn completions_know_the_options() {
    assert!(Folder::with(&[]).run("completions bash").expect(0).contains("--allow-origin"));
}
