use std::fs;

use crate::folder::Folder;
use crate::{RIGHT, WRONG};

#[test]
fn standard_input_is_corrected() {
    let input = "These batteries lasts a week.\n\nWe walked to the the station.";
    let expected = "These batteries last a week.\n\nWe walked to the station.";
    assert_eq!(Folder::with(&[]).pipe("fix", input).expect(0), expected);
}

#[test]
fn each_line_keeps_its_ending() {
    let lines = |text| format!("{text}\r\n\n  \n{text}\n{text}");
    let outcome = Folder::with(&[]).pipe("fix --lines --backend cpu -", &lines(WRONG));
    assert_eq!(outcome.expect(0), lines(RIGHT));
}

#[test]
fn a_dictionary_protects_its_words() {
    let folder = Folder::with(&[("words", "\u{FEFF}# teh is not listed\r\nRecieve\r\n")]);
    let outcome =
        folder.pipe("fix --dictionary words", "I will recieve it.\n\nPlease open teh box.");
    assert_eq!(outcome.expect(0), "I will recieve it.\n\nPlease open the box.");
}

#[test]
fn a_diff_names_the_file_and_leaves_it() {
    let folder = Folder::with(&[("a.txt", &format!("{RIGHT}\r\n\r\n{WRONG}")), ("b.txt", RIGHT)]);
    let hint = "\\ No newline at end of file";
    let hunk = format!("@@ -1,3 +1,3 @@\n {RIGHT}\r\n \r\n-{WRONG}\n{hint}\n+{RIGHT}\n{hint}\n");
    assert_eq!(folder.run("fix --diff .").expect(0), format!("--- a.txt\n+++ a.txt\n{hunk}"));
    assert!(folder.read("a.txt").ends_with(WRONG));
}

#[test]
fn files_are_written_back_in_their_own_form() {
    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{FEFF}{text} 🎉\r\n").encode_utf16().flat_map(unit).collect()
    }
    let forms = |text: &str| {
        [
            ("bom.txt", format!("\u{FEFF}{text}\n").into_bytes()),
            ("crlf.txt", format!("{text}\r\n\r\n\t{}", text.replace(" ", "  ")).into_bytes()),
            ("le.txt", utf16(text, u16::to_le_bytes)),
            ("be.txt", utf16(text, u16::to_be_bytes)),
            ("nbsp.txt", text.replace("I ", "I\u{A0}").replace("tom", "to\u{AD}m").into_bytes()),
            ("accent.txt", text.replace("tomorrow", "at the cafe\u{301}").into_bytes()),
            ("spaces.txt", format!("{text}  {}", text.replace(" ", "\t")).into_bytes()),
            ("wrapped.txt", text.replace(" par", "\r\npar").into_bytes()),
            ("quoted.txt", format!("> {}\n", text.replace(" tom", "\n> tom")).into_bytes()),
            ("notes.MD", format!("{text}\n\n```\n{WRONG}\n```\n").into_bytes()),
            ("latin1.txt", b"I like teh caf\xE9.".into()),
        ]
    };
    let folder = Folder::with(&[]);
    forms(WRONG).iter().for_each(|(name, bytes)| folder.write(name, bytes));
    folder.run("fix --write .").fails_with("cannot read latin1.txt");
    for (name, expected) in forms(RIGHT) {
        assert_eq!(fs::read(folder.path(name)).unwrap(), expected, "{name}");
    }
}

#[test]
fn a_folder_yields_only_its_own_prose() {
    let kept = ["build/a.md", ".hidden.md", "code.rs", "requirements.txt", "old.md"];
    let folder = Folder::with(&[(".gitignore", "build/"), (".corrigoignore", "old.md")]);
    let fixed = ["deep/er/a.md", "named.rst"];
    kept.iter().chain(&fixed).for_each(|name| folder.write(name, WRONG));
    let outcome = folder.run("fix --write . named.rst deep");
    assert!(outcome.stderr.ends_with("Made 4 corrections in 2 files.\n"), "{outcome:?}");
    assert_eq!(kept.map(|name| folder.read(name)), [WRONG; 5]);
    assert_eq!(fixed.map(|name| folder.read(name)), [RIGHT; 2]);
}

#[cfg(unix)]
#[test]
fn writing_keeps_links_and_modes_and_spares_read_only_files() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("real/a.txt", WRONG), ("locked.txt", WRONG)]);
    for (name, mode) in [("real/a.txt", 0o750), ("locked.txt", 0o444)] {
        fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    symlink("real/a.txt", folder.path("link.txt")).unwrap();
    folder.run("fix --write locked.txt link.txt").fails_with("locked.txt: it is read-only");
    assert_eq!([folder.read("real/a.txt"), folder.read("locked.txt")], [RIGHT, WRONG]);
    assert!(folder.path("link.txt").is_symlink());
    assert_eq!(folder.path("real/a.txt").metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let folder = Folder::with(&[("a.txt", WRONG)]);
    // A size limit of zero stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 0; corrigo fix --backend cpu --write a.txt";
    folder.shell(script).fails_with("cannot rewrite a.txt");
    assert_eq!(folder.read("a.txt"), WRONG);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_kill_in_mid_write_leaves_the_old_file() {
    let text = WRONG.to_owned() + &"\n".repeat(9000);
    let folder = Folder::with(&[("a.txt", &text)]);
    // The system kills a process at the write that passes the size limit.
    let outcome = folder.shell("ulimit -c 0; ulimit -f 1; corrigo fix --backend cpu --write a.txt");
    assert_eq!((outcome.code, folder.read("a.txt")), (None, text));
}

#[test]
fn fluent_corrects_or_says_that_the_model_cannot() {
    let outcome = Folder::with(&[]).pipe("fix --fluent", WRONG);
    match outcome.code {
        Some(0) => assert_eq!(outcome.stdout, RIGHT),
        _ => outcome.fails_with("this model has no fluent setting"),
    }
}
