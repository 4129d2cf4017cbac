//! A collection, as the page shows it. A button with `data-do` is for `www/elements/boards.js` to act on.

mod lists;
mod overview;

use maud::{Markup, html};
pub(super) use overview::Overview;

use super::{
    Listing, SETTINGS, SWITCHES, Tally,
    lab::{BoardsLab, Shown},
};
use crate::{
    formats::numbers::grouped,
    lab::View,
    view::{form::Form, parts},
};

const MAX_SKIPPED_SHOWN: usize = 100;

fn action(action: &str, label: &str) -> Markup {
    html! { button type="button" data-do=(action) { (label) } }
}

fn count(number: usize) -> String {
    grouped(number as u64)
}

impl BoardsLab {
    pub(super) fn panel(&self, view: &View) -> Markup {
        let Tally { read, skipped_in_all, .. } = self.collection.tally;
        let is_empty = read + skipped_in_all == 0 && !self.is_reading;
        let shown = self.shown.as_ref().filter(|_| !self.is_reading);
        html! {
            .controls {
                button.primary type="button" data-do="files" { "Add files…" }
                (action("folder", "Add a folder…"))
                @if is_empty { (action("gallery", "Show the gallery")) } @else { (action("clear", "Clear")) }
                p.status { "Or drop them here. Nothing leaves your computer." }
            }
            details.fold.paste {
                summary { "Paste links or mail" }
                textarea rows="4" aria-label="Links, JSON lines or mail" spellcheck="false" autocapitalize="off" {}
                (action("paste", "Add these boards"))
            }
            div role="status" {
                @if is_empty { (introduction()) }
                @if self.is_reading { p.status { "Reading: " (count(read)) " boards so far…" } }
                @if let Some(shown) = shown.filter(|_| !is_empty) {
                    @if self.is_sample { p.summary { "This is a sample: the gallery's boards. Yours will take its place." } }
                    dl.figures { @for (name, value) in shown.listing.figures() { div { dt { (name) } dd { (count(value)) } } } }
                }
            }
            div { @if let Some(shown) = shown { (skipped(&shown.listing.tally)) } }
            .settings part="settings" hidden[(is_empty || self.is_reading) && self.selection.is_some()] { (filters(&view.form)) }
            div { @if let Some(shown) = shown.filter(|_| read > 0) { (shown.results(view)) } }
        }
    }
}

fn introduction() -> Markup {
    html! {
        .empty {
            strong { "No boards yet" }
            p { "Give it a file with a link or a JSON board on each line, mail with links in it, single boards in any format, or the folder of a hunt." }
            p { "It scores them all, finds the duplicates and the families of boards that are much alike, and shows where the breaks fall." }
        }
    }
}

fn filters(form: &Form) -> Markup {
    html! {
        .fields { @for parameter in SETTINGS.iter().filter(|parameter| parameter.name != "family") { (form.field(parameter.name)) } (form.field("puzzle")) }
        .chips {
            @for switch in SWITCHES {
                label title=(switch.help) {
                    input type="checkbox" name=(switch.name) value="on" checked[form.settings.is_given(switch.name)];
                    span { (switch.label) }
                }
            }
        }
    }
}

fn skipped(tally: &Tally) -> Markup {
    html! {
        @if tally.skipped_in_all > 0 {
            details.fold.skipped open[tally.read == 0] {
                summary { "What was skipped, and why" }
                ul tabindex="0" aria-label="Skipped" {
                    @for skipped in tally.skipped.iter().take(MAX_SKIPPED_SHOWN) { li { code { (skipped.source) } ": " (skipped.message) } }
                    @if tally.skipped_in_all > MAX_SKIPPED_SHOWN { li { "and " (count(tally.skipped_in_all - MAX_SKIPPED_SHOWN)) " more" } }
                }
            }
        }
    }
}

impl Shown {
    fn results(&self, view: &View) -> Markup {
        let listing = &self.listing;
        html! {
            @if listing.rows.is_empty() {
                p.summary {
                    "No board passes these filters. "
                    @if listing.selection.family.is_some() { (parts::button("family", "Show all families", true)) }
                }
            } @else {
                section { (self.overview.markup(view.room)) }
                section.families { (self.families()) }
                section {
                    .heading {
                        p.caption { "Boards" @if let Some(family) = listing.selection.family { " of family " (family) } }
                        .controls role="group" aria-label="Save these boards" {
                            span.muted { "Save as" }
                            (action("save links", "Links")) (action("save csv", "CSV")) (action("save json", "JSON"))
                        }
                    }
                    (self.thumbnails())
                }
            }
        }
    }
}

impl Listing {
    /// The totals, by name. Those of which there is nothing to say are left out.
    pub(super) fn figures(&self) -> Vec<(&'static str, usize)> {
        let mut figures = vec![("Read", self.tally.read)];
        let dropped = [("Skipped", self.tally.skipped_in_all), ("Duplicates", self.duplicates)];
        figures.extend(dropped.into_iter().filter(|&(_, count)| count > 0));
        figures.extend([("Kept", self.rows.len()), ("Families", self.families.len())]);
        figures.extend(self.rows.iter().map(|row| row.entry.score).max().map(|best| ("Best score", best)));
        figures
    }
}
