//! Tables of text, for a terminal or a mail.

/// Each cell padded to the width of its column.
fn aligned(lines: &[Vec<String>]) -> impl Iterator<Item = Vec<String>> {
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines.first().map_or(0, Vec::len)).map(width).collect();
    lines
        .iter()
        .map(move |line| line.iter().zip(&widths).map(|(text, width)| format!("{text:width$}")).collect())
}

pub(crate) fn plain(lines: &[Vec<String>]) -> String {
    aligned(lines).map(|cells| cells.join("  ").trim_end().to_owned() + "\n").collect()
}

/// The first line holds the headings.
pub(crate) fn markdown(lines: &[Vec<String>]) -> String {
    let escaped = |text: &String| text.replace('|', "\\|").replace('<', "\\<").replace("](", "]\\(");
    let mut lines: Vec<Vec<String>> = lines.iter().map(|line| line.iter().map(escaped).collect()).collect();
    if let Some(headings) = lines.first() {
        lines.insert(1, vec!["---".into(); headings.len()]);
    }
    aligned(&lines).map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}
