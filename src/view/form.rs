//! Settings as fields, each named after its attribute and drawn as its declaration says, with its error beside it.

use std::cell::RefCell;

use maud::{Markup, html};

use crate::{
    formats::{PUZZLE_TITLES, numbers::grouped, puzzle_title},
    puzzle::{Puzzle, gallery},
    run::{Input, OnPage, Options, OrderChoice, Parameter, RunError, Settings},
};

/// A longer value is not shown as its own label in a menu.
const MAX_LABEL: usize = 30;
/// Small enough for a backtracker to solve.
const SMALL_PUZZLES: [(&str, &str); 4] = [
    ("generated-4-4-1", "Generated 4×4"),
    ("generated-5-5-1", "Generated 5×5"),
    ("generated-6-6-1", "Generated 6×6"),
    ("framed-8-11-1", "Generated 8×8, framed"),
];

pub struct Form<'a> {
    pub settings: &'a Settings,
    problems: &'a [RunError],
    puzzle_warnings: &'a [String],
    /// A setting has one field, in the first part of a lab that draws it.
    drawn: RefCell<Vec<&'static str>>,
}

impl<'a> Form<'a> {
    pub fn new(settings: &'a Settings, problems: &'a [RunError], puzzle_warnings: &'a [String]) -> Form<'a> {
        Form { settings, problems, puzzle_warnings, drawn: RefCell::default() }
    }

    /// A field for each of these parameters that has none yet. `own` holds those that the lab has drawn itself.
    pub fn settings(&self, parameters: &[Parameter], own: &[(&str, Markup)]) -> Markup {
        let (mut lists, mut fields) = (Markup::default(), Markup::default());
        for parameter in parameters.iter().filter(|parameter| parameter.on_page == OnPage::Field) {
            let markup = match own.iter().find(|(name, _)| *name == parameter.name) {
                Some((_, markup)) => markup.clone(),
                None if self.drawn.borrow().contains(&parameter.name) => continue,
                None => self.field(parameter.name),
            };
            let group = if parameter.input.names().is_some() { &mut lists } else { &mut fields };
            group.0 += &markup.0;
        }
        html! { (lists) .fields { (fields) } }
    }

    /// Folds fields, and what goes with them, away under a figure. Anything wrong with a setting unfolds it.
    pub fn folded(&self, title: &str, contents: Markup) -> Markup {
        let has_news = self.problems.iter().any(|problem| problem.setting().is_some())
            || !self.puzzle_warnings.is_empty();
        html! {
            details.fold part="settings" data-key="settings" open[has_news] { summary { (title) } .settings { (contents) } }
        }
    }

    pub fn field(&self, name: &str) -> Markup {
        self.showing(name, self.settings.text(name))
    }

    /// For a setting whose value in force is not just its text.
    pub fn showing(&self, name: &str, value: &str) -> Markup {
        let parameter = self.settings.parameter(name);
        let options = match (parameter.options, parameter.input) {
            (Some(options), _) => options(),
            (_, Input::Choice(choices)) => choices.into(),
            (_, Input::Puzzle) => puzzle_options(),
            (_, Input::Board) => gallery_options(|_| true),
            (_, Input::Orders | Input::Names(_)) => return self.boxes(name, value, &[]),
            _ => return self.line(name, value),
        };
        let unset = (value.is_empty() || self.settings.default_text(name).is_empty())
            .then(|| capitalised(parameter.unset))
            .filter(|unset| !unset.is_empty());
        let options: Vec<_> = unset.iter().map(|unset| ("", unset.as_str())).chain(options).collect();
        self.menu(name, &options, value)
    }

    /// A value that is not among the options is added to them.
    pub fn menu(&self, name: &str, options: &[(&str, &str)], value: &str) -> Markup {
        let input = self.settings.parameter(name).input;
        let other = match input {
            Input::Speed => format!("{value} a second"),
            Input::Puzzle if puzzle_title(value).is_some() => puzzle_title(value).unwrap_or_default(),
            _ if name == "order" && is_drawn(value) => OrderChoice::DRAWN.into(),
            _ if value.len() < MAX_LABEL => value.into(),
            _ => "Your own".into(),
        };
        let is_listed = options.iter().any(|&(known, _)| known == value);
        self.labelled(name, |problem| html! {
            select name=(name) aria-invalid=[problem.map(|_| "true")] aria-describedby=[problem] {
                @for &(known, label) in options { option value=(known) selected[known == value] { (label) } }
                @if !is_listed { option value=(value) selected data-own[matches!(input, Input::Board | Input::Puzzle)] { (other) } }
            }
        })
    }

    /// A line of text to type in.
    pub fn line(&self, name: &str, value: &str) -> Markup {
        let usual = Some(self.settings.default_text(name)).filter(|text| !text.is_empty());
        self.line_with(name, value, usual.unwrap_or(self.settings.parameter(name).unset))
    }

    /// For a setting with no default, whose grammar an example shows best.
    pub fn line_such_as(&self, name: &str, example: &str) -> Markup {
        self.line_with(name, self.settings.text(name), &format!("such as {example}"))
    }

    fn line_with(&self, name: &str, value: &str, usual: &str) -> Markup {
        let parameter = self.settings.parameter(name);
        let shown = |text: &str| match (parameter.input, text.parse()) {
            (Input::Number(..), Ok(number)) if name != "seed" => grouped(number),
            _ => text.into(),
        };
        self.labelled(name, |problem| html! {
            input name=(name) value=(shown(value)) placeholder=(shown(usual)) autocomplete="off" autocapitalize="off" spellcheck="false"
                aria-invalid=[problem.map(|_| "true")] aria-describedby=[problem];
        })
    }

    /// A box to tick for each of the usual names, for any other that the list holds, and for `extra`.
    pub fn boxes(&self, name: &str, list: &str, extra: &[&str]) -> Markup {
        let parameter = self.settings.parameter(name);
        self.drawn.borrow_mut().push(parameter.name);
        let usual = parameter.input.names().unwrap_or_default();
        let chosen: Vec<&str> = list.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        let is_among =
            |names: &[&str], name: &str| names.iter().any(|other| other.eq_ignore_ascii_case(name));
        let mut values = usual.clone();
        for value in chosen.iter().chain(extra).copied() {
            if !is_among(&values, value) && !is_among(&["all"], value) {
                values.push(value);
            }
        }
        let is_ticked =
            |value: &str| is_among(&chosen, value) || (is_among(&chosen, "all") && usual.contains(&value));
        let is_last = values.iter().filter(|value| is_ticked(value)).count() == 1;
        html! {
            fieldset.chips {
                legend { (parameter.label) }
                @for &value in &values {
                    label title=[(!usual.contains(&value)).then_some(value)] {
                        input type="checkbox" name=(name) value=(value) checked[is_ticked(value)] disabled[is_ticked(value) && is_last];
                        span { @if name == "orders" && is_drawn(value) { (OrderChoice::DRAWN) ": " } (value) }
                    }
                }
            }
            (self.message(name))
        }
    }

    /// The errors that belong to no one setting.
    pub fn other_problems(&self) -> Markup {
        html! {
            @for problem in self.problems.iter().filter(|problem| problem.setting().is_none()) {
                (super::parts::problem(&problem.to_string()))
            }
        }
    }

    /// `control` is given the id of the error's message, if there is one.
    fn labelled(&self, name: &str, control: impl FnOnce(Option<&str>) -> Markup) -> Markup {
        let parameter = self.settings.parameter(name);
        self.drawn.borrow_mut().push(parameter.name);
        let id = self.problem(name).map(|_| format!("problem-{name}"));
        html! {
            label.field { span { (parameter.label) } (control(id.as_deref())) }
            (self.message(name))
        }
    }

    fn problem(&self, name: &str) -> Option<&RunError> {
        self.problems.iter().find(|problem| problem.setting() == Some(name))
    }

    fn message(&self, name: &str) -> Markup {
        html! {
            @if let Some(problem @ RunError::Field(error)) = self.problem(name) {
                p.problem #{ "problem-" (name) } part="error" role="alert" data-key={ "problem-" (name) } data-problem=(problem) { (error.at_field()) }
            }
            @for warning in self.puzzle_warnings.iter().filter(|_| name == "puzzle") {
                p.warning role="note" data-key=(warning) { (self.settings.parameter(name).label) ": " (warning) "." }
            }
        }
    }
}

fn is_drawn(order: &str) -> bool {
    order.parse::<OrderChoice>().is_ok_and(|order| order.is_drawn())
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().map(|first| first.to_ascii_uppercase()).chain(letters).collect()
}

fn puzzle_options() -> Options {
    let mut options: Options = Puzzle::NAMES.into_iter().zip(PUZZLE_TITLES).collect();
    options.splice(3..3, SMALL_PUZZLES);
    options
}

pub fn gallery_options(is_wanted: fn(&gallery::Entry) -> bool) -> Options {
    gallery::entries().filter(is_wanted).map(|entry| (entry.name, entry.name)).collect()
}
