//! A scratch copy of the released samples, in which `e2` is run.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
    time::Duration,
};

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use crate::pattern;

const LONGEST_RUN: Duration = Duration::from_secs(120);

pub struct Samples(TempDir);

pub struct Outcome {
    /// `None` if it was killed, as it is for taking too long.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A command line, and what the release made of it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recorded {
    run: String,
    #[serde(default)]
    status: i32,
    /// A pattern for its output as JSON, or the name of a file that holds one.
    json: Option<Value>,
    /// Parts of its output as text.
    #[serde(default)]
    prints: Vec<String>,
    /// Files that exist afterwards.
    #[serde(default)]
    writes: Vec<String>,
}

impl Outcome {
    fn of(output: Output) -> Outcome {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Outcome { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}", self.stderr))
    }
}

impl Samples {
    pub fn new() -> Samples {
        let scratch = TempDir::new().unwrap();
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released"), scratch.path());
        Samples(scratch)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// The line starts with `e2`, and is split as a shell splits it.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_e2"));
        command.current_dir(self.0.path()).args(shlex::split(line.strip_prefix("e2 ").unwrap()).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Outcome::of(assert_cmd::Command::from_std(self.command(line)).timeout(LONGEST_RUN).output().unwrap())
    }

    /// Presses Ctrl-C after so many seconds. The output must fit in a pipe.
    #[cfg(unix)]
    pub fn interrupt(&self, line: &str, seconds: u64) -> Outcome {
        use std::{process::Stdio, thread::sleep, time::Instant};

        let mut child = self.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        sleep(Duration::from_secs(seconds));
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        let deadline = Instant::now() + LONGEST_RUN;
        while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
            sleep(Duration::from_millis(20));
        }
        child.kill().unwrap();
        Outcome::of(child.wait_with_output().unwrap())
    }

    /// Runs a file's commands in order, and fails with every difference from the release.
    pub fn check_runs(&self, name: &str) {
        let runs: Vec<Recorded> = serde_json::from_value(self.json(name)).unwrap();
        assert!(!runs.is_empty());
        let mut report = String::new();
        for recorded in runs {
            let differences = self.differences(&recorded);
            if !differences.is_empty() {
                report += &format!("\n{}\n  {}", recorded.run, differences.join("\n  "));
            }
        }
        assert!(report.is_empty(), "tests/released/{name}:{report}");
    }

    fn differences(&self, recorded: &Recorded) -> Vec<String> {
        let Outcome { status, stdout, stderr } = self.run(&recorded.run);
        if status != Some(recorded.status) {
            return vec![format!("the exit status was {}, and is {status:?}: {stderr}", recorded.status)];
        }
        let mut released = match &recorded.json {
            Some(Value::String(name)) => Some(self.json(name)),
            json => json.clone(),
        };
        // Another board passes only if the command says so, and names the build that gives the same.
        if stderr.contains("gives another board for it; commit 10d5f6d") {
            released = released.as_ref().map(pattern::for_any_board);
        }
        let mut differences = match (&released, serde_json::from_str(&stdout)) {
            (None, _) => Vec::new(),
            (Some(released), Ok(now)) => pattern::differences(released, &now, ""),
            (Some(_), Err(error)) => vec![format!("the output is not JSON: {error}")],
        };
        let unprinted = recorded.prints.iter().filter(|part| !stdout.contains(*part));
        differences.extend(unprinted.map(|part| format!("“{part}” is not in the output:\n{stdout}")));
        let unwritten = recorded.writes.iter().filter(|name| !self.path(name).is_file());
        differences.extend(unwritten.map(|name| format!("{name} was not written")));
        differences
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
