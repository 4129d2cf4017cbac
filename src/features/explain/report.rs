//! An explanation, and the same as JSON and in words.

use serde_json::{Value, json};

use super::{
    fill::{Fill, Likely, Untold},
    kin::{Kin, Relatives},
    route::{Heading, side_name},
    traces::FirstBreak,
};
use crate::{
    formats::counted,
    puzzle::{Colour, Position},
};

/// How a board was probably made, from the board alone.
pub struct Explanation {
    pub(super) position: Position,
    pub(super) fill: Result<Fill, Untold>,
    pub(super) relatives: Option<Relatives>,
}

pub(super) const USED_EARLY: &str = "used early";
pub(super) const NEAREST_KIN: &str = "nearest kin";

/// One line of the answer.
pub(super) struct Finding {
    pub label: &'static str,
    pub words: String,
    pub probability: Option<f64>,
}

impl Explanation {
    pub fn new(position: Position) -> Explanation {
        let fill = Fill::infer(&position, &position.analysis().breaks);
        Explanation { relatives: Relatives::of(&position.board), position, fill }
    }

    pub(super) fn early_colours(&self) -> Vec<Colour> {
        let colours = self.fill.iter().flat_map(|fill| &fill.colours);
        colours.filter(|it| it.is_early).map(|it| it.colour).collect()
    }

    /// The cell that made a break, and the one that it does not match.
    fn cell_names(&self, FirstBreak { seam, cell, .. }: FirstBreak) -> [String; 2] {
        [cell, seam.first + seam.second - cell].map(|cell| self.position.size().cell_name(cell))
    }

    /// What `e2 explain --json` prints.
    pub fn json(&self) -> String {
        let (fill, relatives) = (self.fill.as_ref().ok(), self.relatives.as_ref());
        let (along, first_break) = (fill.and_then(|it| it.along), fill.and_then(|it| it.first_break));
        let ended_at = fill.and_then(|fill| match fill.heading {
            Likely(Heading::Side(side), probability) => Some(Likely(side_name(side), probability)),
            _ => None,
        });
        let direction = fill.map(|&Fill { heading: Likely(heading, _), .. }| {
            let (from, along) = (heading.reversed().name(), along.map(|it| it.0.name()));
            json!({ "lines": heading.lines(), "from": from, "to": heading.name(), "along": along })
        });
        let place = |Likely(first, _): Likely<FirstBreak>| {
            let [cell, against] = self.cell_names(first);
            json!({ "cell": cell, "against": against, "depth": first.depth })
        };
        let share = |probability: f64| f64::from(percent(probability)) / 100.0;
        let report = json!({
            "name": Some(&self.position.name).filter(|name| !name.is_empty()),
            "ended_at": ended_at.map(|it| it.0),
            "direction": direction,
            "first_break": first_break.map(place),
            "confidence": {
                "ended_at": ended_at.map(|it| share(it.1)),
                "direction": fill.map(|it| share(it.heading.1)),
                "along": along.map(|it| share(it.1)),
                "first_break": first_break.map(|it| share(it.1)),
            },
            "cannot_tell": self.fill.as_ref().err().map(|untold| untold.reason()),
            "early_colours": self.early_colours(),
            "nearest": relatives.and_then(|it| it.nearest.as_ref()).map(kin_json),
            "same_as": relatives.and_then(|it| it.same.as_ref()).map(kin_json),
        });
        report.to_string()
    }

    pub(super) fn fill_findings(&self) -> Vec<Finding> {
        let fill = match &self.fill {
            Ok(fill) => fill,
            Err(untold) => return vec![plain("ended at", format!("cannot tell: {}", untold.reason()))],
        };
        let likely = |label, words, probability| Finding { label, words, probability: Some(probability) };
        let Likely(heading, probability) = fill.heading;
        let lines =
            format!("{}, from the {} to the {}", heading.lines(), heading.reversed().name(), heading.name());
        let mut findings = vec![
            likely("ended at", format!("the {}", heading.name()), probability),
            plain("direction", lines),
        ];
        if let Heading::Side(_) = heading {
            let label = if heading.lines() == "rows" { "each row" } else { "each column" };
            findings.push(match fill.along {
                Some(Likely(along, probability)) => likely(label, along.name(), probability),
                None => plain(label, "cannot tell which way".into()),
            });
        }
        findings.push(match fill.first_break {
            Some(Likely(first, probability)) => {
                let [cell, against] = self.cell_names(first);
                likely(
                    "first break",
                    format!("{cell} against {against}, with about {} pieces down", first.depth),
                    probability,
                )
            }
            None => plain("first break", "there is no break".into()),
        });
        let early: Vec<String> = self.early_colours().iter().map(Colour::to_string).collect();
        findings.push(plain(
            USED_EARLY,
            match &early[..] {
                [] => "no colour stands out".into(),
                [only] => format!("colour {only}"),
                [others @ .., last] => format!("colours {} and {last}", others.join(", ")),
            },
        ));
        findings
    }

    pub(super) fn kin_findings(&self) -> Vec<Finding> {
        let Some(Relatives { same, nearest }) = &self.relatives else {
            return vec![plain(
                NEAREST_KIN,
                "none: the gallery has only boards of the official pieces".into(),
            )];
        };
        let nearest = match nearest {
            Some(kin) if kin.is_related() => {
                format!("{}, with {} in common", kin_name(kin), counted(kin.shared, "cell"))
            }
            Some(kin) => format!(
                "none: it shares at most {} (with {}), as many as chance would give",
                counted(kin.shared, "cell"),
                kin_name(kin)
            ),
            None => "none: no other board of the gallery has more than clues in common with it".into(),
        };
        let same = same.iter().map(|kin| plain("in gallery", format!("it is {}", kin_name(kin))));
        same.chain([plain(NEAREST_KIN, nearest)]).collect()
    }

    /// What `e2 explain` prints.
    pub fn text(&self) -> String {
        let line = |Finding { label, words, probability }| match probability {
            Some(probability) => format!("{label:13}{words} ({})", sureness(probability)),
            None => format!("{label:13}{words}"),
        };
        self.fill_findings().into_iter().chain(self.kin_findings()).map(line).collect::<Vec<_>>().join("\n")
    }
}

fn plain(label: &'static str, words: String) -> Finding {
    Finding { label, words, probability: None }
}

fn percent(probability: f64) -> u8 {
    (100.0 * probability + 0.5) as u8
}

pub(super) fn sureness(probability: f64) -> String {
    format!("{}% sure", percent(probability))
}

fn kin_name(kin: &Kin) -> String {
    [kin.entry.name, ["", " turned right", " upside down", " turned left"][usize::from(kin.turns)]].concat()
}

fn kin_json(kin: &Kin) -> Value {
    json!({
        "name": kin.entry.name,
        "credit": kin.entry.credit,
        "turns": kin.turns,
        "shared": kin.shared,
        "related": kin.is_related(),
    })
}
