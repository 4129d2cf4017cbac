//! Runs `e2` as a user does.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}", self.stderr))
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{}", self.stderr);
        assert!(self.stderr.contains(cause), "no “{cause}” in: {}", self.stderr);
    }
}

/// The arguments are split as a shell splits them.
pub fn e2(directory: &Path, arguments: &str, stdin: impl Into<Vec<u8>>) -> Outcome {
    let mut command = cargo_bin_cmd!("e2");
    command.current_dir(directory).args(shlex::split(arguments).unwrap()).write_stdin(stdin);
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}
