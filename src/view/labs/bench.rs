//! The face of the page's benchmark.

use maud::{Markup, html};

use super::parts;
use crate::bench::{Results, Table};

pub struct BenchPanel<'a> {
    pub own: Option<&'a Results>,
    pub loaded: Option<&'a Results>,
    /// From 0 to 1, while it runs.
    pub progress: Option<f64>,
}

impl BenchPanel<'_> {
    pub fn table(&self) -> Option<Table> {
        let columns = [("This browser", self.own), ("Loaded", self.loaded)];
        let columns: Vec<_> =
            columns.into_iter().filter_map(|(name, results)| Some((name, results?))).collect();
        (!columns.is_empty()).then(|| Table::new(&columns))
    }

    pub fn markup(&self) -> Markup {
        let (is_running, table) = (self.progress.is_some(), self.table());
        let status = match (is_running, self.own) {
            (true, _) => "Measuring… Keep this tab in front.",
            (_, Some(_)) => "Measured.",
            (_, None) => "It takes under a minute, and uses every core.",
        };
        html! {
            .controls {
                button.primary type="button" data-action=(if is_running { "stop" } else { "start" }) { (if is_running { "Stop" } else { "Run" }) }
                (parts::button("pick", "Load a result…", true))
                (parts::button("copyMarkdown", "Copy as Markdown", table.is_some()))
                (parts::button("save", "Save JSON", self.own.is_some()))
            }
            p.status role="status" { (status) }
            progress max="1000" value=((1000.0 * self.progress.unwrap_or(0.0)) as u32) aria-label="Measures taken" {}
            @if let Some(Table { facts, figures, notes }) = table {
                @if figures.len() > 1 { (lines("Figures", &figures)) }
                (lines("Machines", &facts))
                .notes { @for note in notes { p { (note) } } }
            }
        }
    }
}

fn lines(label: &str, lines: &[Vec<String>]) -> Markup {
    html! {
        .table { .scroller tabindex="0" role="group" aria-label=(label) { table {
            thead { tr { @for heading in &lines[0] { th scope="col" { (heading) } } } }
            tbody { @for line in &lines[1..] { tr {
                th scope="row" { (line[0]) }
                @for cell in &line[1..] { td {
                    @match cell.split_once(" (").filter(|_| label == "Figures") {
                        Some((value, range)) => { (value) " " small { (range.trim_end_matches(')')) } },
                        None => (cell),
                    }
                } }
            } } }
        } } }
    }
}
