//! Results on standard output, and messages on standard error.

use std::{
    io::{self, BufWriter, ErrorKind, IsTerminal, Write},
    path::PathBuf,
};

use edgewise::{
    formats::{Choice, Format, Remarks},
    puzzle::Position,
};
use same_file::Handle;
use serde::Serialize;

use crate::files;

/// Prints a line.
pub fn text(line: &str) -> anyhow::Result<()> {
    bytes(format!("{line}\n").as_bytes())
}

fn bytes(bytes: &[u8]) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout();
    unless_reader_has_gone(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// Prints a long text as its parts are made.
pub fn stream(mut parts: impl Iterator<Item = String>) -> anyhow::Result<()> {
    let mut stdout = BufWriter::with_capacity(64 << 10, std::io::stdout().lock());
    unless_reader_has_gone(
        parts.try_for_each(|part| stdout.write_all(part.as_bytes())).and_then(|()| stdout.flush()),
    )
}

/// A reader that has gone, as `head` does, is no error.
fn unless_reader_has_gone(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub fn is_terminal(&self) -> bool {
        self.output.is_none() && std::io::stdout().is_terminal()
    }

    /// What follows the last dot of the file's name, in lower case.
    pub fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_str()?.to_ascii_lowercase())
    }

    pub fn write(&self, content: &[u8]) -> anyhow::Result<()> {
        self.write_with(content, Vec::new())
    }

    /// Saves other files in the same step.
    pub fn write_with<'a>(
        &self,
        content: &'a [u8],
        mut others: Vec<(PathBuf, &'a [u8])>,
    ) -> anyhow::Result<()> {
        let Some(path) = &self.output else {
            files::protect(Handle::stdout(), "prints to");
            return files::save(&others).and_then(|()| bytes(content));
        };
        others.push((path.clone(), content));
        files::save(&others)
    }
}

/// Prints a line on standard error. If that is closed, there is nobody to tell.
pub fn message(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Says on standard error how a text was read.
pub fn remarks(remarks: &Remarks) {
    remarks.notes.iter().for_each(|note| message(&format!("note: {note}")));
    remarks.warnings.iter().for_each(|warning| message(&format!("warning: {warning}")));
    remarks.alternatives.iter().for_each(|other| message(&format!("note: {}", choice(other))));
}

/// The position in a format, with a warning on standard error of what that cannot hold.
pub fn written(format: Format, position: &Position) -> anyhow::Result<String> {
    let text = format.write(position)?;
    if let Some(loss) = format.loss(position) {
        message(&format!("warning: {loss}; --to json holds everything"));
    }
    Ok(text)
}

pub fn choice(choice: &Choice) -> String {
    format!("for {}, give {}", choice.label, choice.reading)
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    text(&serde_json::to_string(value)?)
}
