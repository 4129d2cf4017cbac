//! A study's settings, as fields named after the element's attributes.

use maud::{Markup, html};

use super::parts;
use crate::{
    formats::numbers::figure,
    puzzle::gallery,
    study::{Input, Parameter, Spec},
};

/// Past this many, the fields from the last of them on are folded away.
const OPEN_FIELDS: usize = 5;

/// Without the settings in `elsewhere`.
pub(super) fn form(spec: &Spec, elsewhere: &[&str]) -> Markup {
    let settings = spec.settings().filter(|(parameter, _)| !elsewhere.contains(&parameter.name));
    let (lists, fields): (Vec<_>, Vec<_>) =
        settings.partition(|(parameter, _)| parameter.input.names().is_some());
    let (open, folded) =
        fields.split_at(if fields.len() > OPEN_FIELDS { OPEN_FIELDS - 1 } else { fields.len() });
    let row = |fields: &[(&Parameter, &str)]| html! { .fields { @for &(parameter, value) in fields { (control(parameter, value)) } } };
    html! {
        .settings part="settings" {
            @for (parameter, value) in lists { (chips(parameter.name, parameter.label, &parameter.input.names().unwrap_or_default(), value)) }
            (row(open))
            @if !folded.is_empty() { details { summary { "More settings" } (row(folded)) } }
        }
    }
}

fn control(&Parameter { name, label, default, input, .. }: &Parameter, value: &str) -> Markup {
    match input {
        Input::Puzzle if default.is_empty() => parts::puzzle_menu(value, &[("", "–")]),
        Input::Puzzle => parts::puzzle_menu(value, &parts::SMALL_PUZZLES),
        Input::Board => {
            let boards = gallery::entries().map(|entry| (entry.name, entry.name));
            let options: Vec<_> = default.is_empty().then_some(("", "–")).into_iter().chain(boards).collect();
            parts::menu(name, label, &options, value, "Your own")
        }
        Input::Number(..) if name != "seed" => {
            parts::field(name, label, &with_commas(value), &with_commas(default))
        }
        _ => parts::field(name, label, value, default),
    }
}

fn with_commas(text: &str) -> String {
    text.parse::<u64>()
        .ok()
        .filter(|&number| number < 10_u64.pow(15))
        .map_or_else(|| text.into(), |number| figure(number as f64))
}

/// A box to tick for each of the usual names, and for any other that the list holds.
pub(super) fn chips(name: &str, label: &str, usual: &[&str], list: &str) -> Markup {
    let chosen: Vec<&str> = list.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    let is_chosen = |name: &str| chosen.iter().any(|chosen| chosen.eq_ignore_ascii_case(name));
    let is_usual = |name: &str| usual.iter().chain(&["all"]).any(|usual| usual.eq_ignore_ascii_case(name));
    let boxes = usual.iter().map(|&name| (name, is_chosen("all") || is_chosen(name)));
    let boxes: Vec<_> =
        boxes.chain(chosen.iter().filter(|name| !is_usual(name)).map(|&name| (name, true))).collect();
    let is_last = boxes.iter().filter(|(_, is_ticked)| *is_ticked).count() == 1;
    html! {
        fieldset.chips {
            legend { (label) }
            @for (value, is_ticked) in boxes {
                label title=[(!is_usual(value)).then_some(value)] {
                    input type="checkbox" name=(name) value=(value) checked[is_ticked] disabled[is_ticked && is_last];
                    span { (value) }
                }
            }
        }
    }
}
