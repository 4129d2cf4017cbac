//! The face of any study: its settings, its progress, its charts and rows, and the command that repeats it.

use maud::{Markup, html};

use super::{
    form::form,
    parts::{self, Room},
    table::table,
};
use crate::{
    formats::numbers::figure,
    study::{Findings, Input, Run, Spec},
    view::studies::charts,
};

pub struct StudyPanel<'a> {
    pub spec: &'a Spec,
    /// `None` until the spec is settled.
    pub run: Option<&'a Run>,
    pub is_running: bool,
    pub elapsed: f64,
    /// Settings whose fields are in another part of the element.
    pub elsewhere: &'a [&'a str],
}

impl StudyPanel<'_> {
    pub fn markup(&self, room: Room) -> Markup {
        let (done, trials) = self.run.map_or((0, 1), |run| (run.finished(), run.trials()));
        let scale = self.spec.kind().published_scale.iter().filter(|(_, value)| !value.is_empty());
        let scale: Vec<String> = scale.map(|(name, value)| format!("{name} {value}")).collect();
        let is_usual = self.spec.settings().all(|(parameter, value)| {
            value == parameter.default || matches!(parameter.input, Input::Puzzle | Input::Board)
        });
        html! {
            section.study data-key="study" {
                (form(self.spec, self.elsewhere))
                .controls part="controls" {
                    button.primary type="button" data-action=(if self.is_running { "stop" } else { "start" }) {
                        (if self.is_running { "Stop" } else { "Run" })
                    }
                    @if !scale.is_empty() {
                        button type="button" data-action="runPublished" title=(scale.join("; ")) { "Published scale" }
                    }
                    (parts::button("restoreDefaults", "Defaults", !is_usual))
                    p.status role="status" aria-busy=(self.is_running) { (self.status(done, trials)) }
                }
                progress max=(trials.max(1)) value=(if trials == 0 { 1 } else { done }) aria-label="Runs ended" {}
                @if let Some(run) = self.run { (self.findings(&run.findings(), room)) }
                .repeat {
                    code tabindex="0" role="group" aria-label="The command that repeats this" { (self.run.map_or(self.spec, Run::spec).command()) }
                    button.quiet type="button" data-action="copyCommand" { "Copy command" }
                    button.quiet type="button" data-action="saveJson" disabled[self.run.is_none()] { "Save JSON" }
                }
            }
        }
    }

    fn status(&self, done: usize, trials: usize) -> String {
        let (count, total, seconds) = (figure(done as f64), figure(trials as f64), figure(self.elapsed));
        match (self.run, self.is_running) {
            (None, true) => "Preparing…".into(),
            (None, false) => "Not run yet.".into(),
            (Some(_), true) => format!("{count} of {total} runs, {} s", self.elapsed as u64),
            (Some(_), false) if done < trials => format!("Stopped after {count} of {total} runs."),
            (Some(_), false) if trials == 0 => "Done.".into(),
            (Some(_), false) => format!("Done: {total} runs in {seconds} s."),
        }
    }

    fn findings(&self, findings: &Findings, room: Room) -> Markup {
        html! {
            .findings data-key="findings" {
                (parts::figures(&charts(self.spec, findings), room))
                div { @if let Some(summary) = &findings.summary { p.summary { (summary) } } }
                dl.figures { @for (heading, field) in findings.figures.shown() { div { dt { (heading) } dd { (field.to_string()) } } } }
                @for rows in &findings.tables { (table(rows, !self.is_running)) }
                .notes { @for note in &findings.notes { p { (note) } } }
            }
        }
    }
}
