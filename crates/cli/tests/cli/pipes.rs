//! Output that nobody reads, or that has no room.

use crate::folder::{Folder, Outcome};
use crate::{RIGHT, WRONG};

fn run_into_closed_pipe(folder: &Folder, arguments: &str) -> Outcome {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    folder.command(arguments).stdout(writer).output().unwrap().into()
}

#[test]
fn a_closed_pipe_changes_no_status_and_stops_no_rewriting() {
    let folder = Folder::with(&[("a.txt", WRONG), ("b.txt", WRONG)]);
    let run = |arguments| run_into_closed_pipe(&folder, arguments);
    let Outcome { code, stderr, .. } = run("check --backend cpu a.txt");
    assert_eq!((code, &*stderr), (Some(1), ""));
    run("completions bash").expect(0);
    run("check --json absent.txt a.txt").fails_with("cannot read absent.txt");
    run("fix --write --diff .").expect(0);
    assert_eq!([folder.read("a.txt"), folder.read("b.txt")], [RIGHT; 2]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stream_is_a_failure_and_no_panic() {
    let folder = Folder::with(&[("a.txt", " ")]);
    folder.shell("corrigo fix a.txt > /dev/full").fails_with("cannot write the output: No space");
    folder.shell("corrigo fix absent.txt 2> /dev/full").expect(2);
}
