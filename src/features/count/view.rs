//! A count in a page: what it has come to, and the buttons that step through its fillings.

use maud::{Markup, html};

use super::CountRun;
use crate::{
    formats::numbers::grouped,
    run::{RunState, RunStatus},
    view::parts,
};

/// `place` names what is filled.
pub fn sentence(run: &CountRun, status: &RunStatus, place: &str) -> String {
    let report = run.figures(status.seconds);
    let plural = if report.placements == 1 { "" } else { "s" };
    let figures =
        format!("{}, from {} placement{plural}.", grouped(report.fillings), grouped(report.placements));
    let left = report.time_left.map(|left| format!(" Time left: {}.", left.describe())).unwrap_or_default();
    if status.is_running() {
        return format!("Counting {place}… So far {figures}{left}");
    }
    let stopped = if status.state == RunState::Stopped { "Stopped. " } else { "" };
    let kind = if report.distinct { "Distinct perfect" } else { "Perfect" };
    let bound = if report.complete { "" } else { "at least " };
    format!("{stopped}{kind} fillings of {place}: {bound}{figures}{left}")
}

/// Nothing until there is a filling.
pub fn fillings(run: &CountRun) -> Markup {
    let (kept, shown) = (run.kept(), run.shown());
    let are_all = run.tasks.total.tally().fillings == kept as u64;
    let of = format!("{}{}", if are_all { "" } else { "the first " }, grouped(kept as u64));
    html! {
        @if kept > 0 {
            .controls.fillings part="fillings" role="group" aria-label="Fillings" {
                (parts::button("previous", "Previous", true))
                (parts::button("next", "Next", true))
                p.status aria-live=[shown.map(|_| "polite")] {
                    @match shown {
                        None if kept == 1 => "Press Next to see it",
                        None => { "Step through " @if are_all { "all " } (of) },
                        Some(place) => {
                            "Filling " (grouped(place as u64 + 1)) " of " (of)
                            @if let Some(alike) = run.earlier_alike(place) { ", which looks like " (grouped(alike as u64 + 1)) }
                        },
                    }
                }
            }
        }
    }
}
