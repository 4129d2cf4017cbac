//! A listing as links, CSV or JSON. It is written a part at a time, so that no output need be held whole.

use serde::Serialize;

use super::{Listing, families::Family, listing::Row};
use crate::{
    formats::{Format, Remarks, Report, is_official, write::csv_text},
    puzzle::{Figures, Position},
};

const CSV_HEADER: &str = "source,name,family,width,height,placed,score,breaks,cells_touching_a_break,\
    cells_touching_two,cells_paying_two_row_major,clues,rim_faults,surplus_pieces,pins_lost,legal,faults,link,repeat\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Links,
    Csv,
    Json,
    /// What each family holds fixed, as a partial board.
    Fixed,
}

#[derive(Serialize)]
struct RowJson<'a> {
    source: String,
    name: Option<&'a str>,
    family: usize,
    #[serde(flatten)]
    report: Report,
    #[serde(flatten)]
    remarks: &'a Remarks,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeat: Option<&'a str>,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form")
}

/// A line that opens as this position: a link, or board JSON where a link would lose some of its pieces.
pub(super) fn line(position: &Position, link: Format, json: Format) -> String {
    let has_every_piece = || is_official(&position.puzzle) || !position.places().contains(&None);
    let link = link.write(position).ok().filter(|_| has_every_piece());
    link.unwrap_or_else(|| json.write(position).expect("JSON holds any board").trim_end().into())
}

impl Row {
    fn link(&self) -> String {
        let pins = self.entry.context.pin_origin;
        line(&self.entry.position(), Format::LINK.with_pin_origin(pins), Format::JSON.with_pin_origin(pins))
            + "\n"
    }

    fn json(&self) -> String {
        let entry = &self.entry;
        json(&RowJson {
            source: entry.origin.to_string(),
            name: entry.name.as_deref(),
            family: self.family,
            report: entry.report(),
            remarks: &entry.context.remarks,
            repeat: entry.repeat.as_deref(),
        })
    }

    fn csv(&self) -> String {
        let (entry, report) = (&self.entry, self.entry.report());
        let text = |text: &str| if text.is_empty() { String::new() } else { csv_text(text) };
        let optional = |field: &Option<String>| text(field.as_deref().unwrap_or_default());
        let Figures { placed, score, breaks, clues, rim_faults, surplus_pieces, pins_lost, legal, .. } =
            report.figures;
        let faults: Vec<&str> = report.faults.iter().map(|fault| fault.message.as_str()).collect();
        format!(
            "{},{},{},{},{},{placed},{score},{breaks},{},{},{},{clues},{rim_faults},{surplus_pieces},{pins_lost},{legal},{},{},{}\n",
            text(&entry.origin.to_string()),
            optional(&entry.name),
            self.family,
            report.width,
            report.height,
            report.figures.cells_touching_a_break,
            report.figures.cells_touching_two,
            report.figures.cells_paying_two_row_major,
            text(&faults.join("; ")),
            report.link.as_deref().unwrap_or_default(),
            optional(&entry.repeat),
        )
    }
}

impl Family {
    pub(super) fn fixed_line(&self) -> String {
        line(&self.fixed(), Format::LINK, Format::JSON)
    }

    fn json(&self) -> String {
        let size = self.best.cells.size();
        let varying: Vec<String> = self.varying().map(|(cell, _)| size.cell_name(cell)).collect();
        format!(
            r#"{{"family":{},"boards":{},"best_score":{},"fixed":{},"varying":{},"fixed_board":{}}}"#,
            self.number,
            self.boards,
            self.best.score,
            self.fixed().board.placed().count(),
            json(&varying),
            json(&self.fixed_line())
        )
    }
}

impl Listing {
    /// The whole output, in order.
    pub fn parts(&self, output: Output) -> impl Iterator<Item = String> {
        let families = self.written_families();
        (0..).map_while(move |part| self.part(output, part, &families))
    }

    /// The places of the chosen family, or else of all with more than one board.
    pub(super) fn written_families(&self) -> Vec<usize> {
        match self.selection.family {
            Some(_) => self.chosen_family().iter().map(|family| family.number - 1).collect(),
            None => self.plural_families().map(|family| family.number - 1).collect(),
        }
    }

    /// `None` past the last part.
    pub(super) fn part(&self, output: Output, part: usize, families: &[usize]) -> Option<String> {
        let family = |place: usize| Some(&self.families[*families.get(place)?]);
        let comma = |place: usize| if place == 0 { "" } else { "," };
        match (output, part.checked_sub(1)) {
            (Output::Links, _) => self.rows.get(part).map(Row::link),
            (Output::Fixed, _) => Some(family(part)?.fixed_line() + "\n"),
            (Output::Csv, None) => Some(self.csv_header()),
            (Output::Csv, Some(row)) => self.rows.get(row).map(Row::csv),
            (Output::Json, None) => Some(format!(r#"{{{},"rows":["#, self.counts())),
            (Output::Json, Some(row)) if row < self.rows.len() => {
                Some([comma(row), &self.rows[row].json()].concat())
            }
            (Output::Json, Some(row)) if row == self.rows.len() => Some(r#"],"families":["#.into()),
            (Output::Json, Some(past_rows)) => match past_rows - self.rows.len() - 1 {
                place if place == families.len() => {
                    let skipped: Vec<_> = self.tally.skipped.iter().map(|skipped| &**skipped).collect();
                    Some(format!("],\"skipped\":{}}}\n", json(&skipped)))
                }
                place => Some([comma(place), &family(place)?.json()].concat()),
            },
        }
    }

    /// The first keys of the JSON, without braces.
    pub(super) fn counts(&self) -> String {
        format!(
            r#""read":{},"duplicates":{},"kept":{},"family_count":{},"skipped_count":{}"#,
            self.tally.read,
            self.duplicates,
            self.rows.len(),
            self.families.len(),
            self.tally.skipped_in_all
        )
    }

    /// Without a byte-order mark, Excel does not read names as UTF-8.
    fn csv_header(&self) -> String {
        let is_ascii = |Row { entry, .. }: &Row| {
            entry.origin.source.is_ascii()
                && [&entry.name, &entry.repeat].into_iter().flatten().all(|text| text.is_ascii())
        };
        [if self.rows.iter().all(is_ascii) { "" } else { "\u{feff}" }, CSV_HEADER].concat()
    }
}
