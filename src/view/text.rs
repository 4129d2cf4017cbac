//! Results as lines for a terminal.

use crate::{formats::Report, puzzle::Size};

const BREAKS_ON_A_LINE: usize = 7;

/// A board's figures, faults and link.
pub fn board(report: &Report) -> String {
    board_listing(report, &[])
}

/// The same, with each break by its cells.
pub fn board_with_breaks(report: &Report) -> String {
    board_listing(
        report,
        &report.broken_seams.iter().map(|[first, second]| format!("{first}-{second}")).collect::<Vec<_>>(),
    )
}

fn board_listing(report: &Report, breaks: &[String]) -> String {
    let figures = &report.figures;
    let size = Size::new(report.width, report.height).expect("a report is of a board");
    let mut lines = vec![
        format!("score    {} of {}", figures.score, size.seam_count()),
        format!("placed   {} of {}", figures.placed, size.area()),
        format!("breaks   {}", figures.breaks),
        format!("clues    {}", figures.clues),
        format!("legal    {}", if figures.legal { "yes" } else { "no" }),
    ];
    lines.extend(breaks.chunks(BREAKS_ON_A_LINE).map(|line| format!("broken   {}", line.join(", "))));
    lines.extend(report.faults.iter().map(|fault| format!("fault    {}", fault.message)));
    lines.push(match &report.link {
        Some(link) => format!("link     {link}"),
        None => "link     none, as a link holds 25 colours at most; --json gives the board".to_owned(),
    });
    lines.join("\n")
}

/// How long a run took, and whether it ended before its time.
pub fn seconds(seconds: f64, is_finished: bool) -> String {
    format!("{seconds:.2}{}", if is_finished { "" } else { " (stopped early)" })
}
