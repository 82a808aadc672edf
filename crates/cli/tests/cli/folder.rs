//! A temporary folder in which to run the binary.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{fs, thread};

const BINARY: &str = env!("CARGO_BIN_EXE_corrigo");

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap().into()
    }

    /// Runs `script`, in which `corrigo` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        let script = format!(r#"corrigo() {{ exec "$0" "$@"; }}; {script}"#);
        Command::new("sh")
            .args(["-c", &script, BINARY])
            .current_dir(&self.0)
            .output()
            .unwrap()
            .into()
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Outcome { code: output.status.code(), stdout, stderr }
    }
}

impl Outcome {
    /// Standard output, given that the exit status is `code`.
    #[track_caller]
    pub fn expect(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self, code: i32) -> serde_json::Value {
        self.expect(code).parse().unwrap()
    }

    #[track_caller]
    pub fn fails_with(self, message: &str) {
        assert!(self.code == Some(2) && self.stderr.contains(message), "{self:?}");
    }
}
