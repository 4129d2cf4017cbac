//! Results, on standard output.

use std::io::{ErrorKind, Write};

use edgewise::{formats::Report, puzzle::Size};
use serde::Serialize;

/// Prints a line. A reader that has gone, as `head` does, is no error.
pub fn text(line: &str) -> anyhow::Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    text(&serde_json::to_string(value)?)
}

/// A board's figures, faults and link, for people.
pub fn describe(report: &Report, size: Size) -> String {
    let figures = &report.figures;
    let mut lines = vec![
        format!("score    {} of {}", figures.score, size.seam_count()),
        format!("placed   {} of {}", figures.placed, size.area()),
        format!("breaks   {}", figures.breaks),
        format!("legal    {}", if figures.legal { "yes" } else { "no" }),
    ];
    lines.extend(report.faults.iter().map(|fault| format!("fault    {}", fault.message)));
    lines.extend(report.link.iter().map(|link| format!("link     {link}")));
    lines.join("\n")
}
