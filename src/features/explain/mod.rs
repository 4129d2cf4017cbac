//! How a board was probably made: `e2 explain` and `<e2-explain>`.
//!
//! A search leaves its breaks and empty cells where it ends, and may use up some colours where it begins. These traces
//! are weighed under each of a few dozen fill orders, and against the hypothesis that they lie at random.

mod colours;
mod fill;
mod kin;
mod report;
mod route;
mod traces;
mod view;

use maud::{Markup, html};
pub use report::Explanation;

use super::registry::Registry;
use crate::{
    lab::{self, Derived, Lab, LabKind, Page, Request, View},
    run::{
        Command, Declaration, Driver, Flag, Input, OnPage, Parameter, Printout, RunError, Settings, Verdict,
    },
};

const DECLARATION: Declaration = Declaration {
    name: "explain",
    about: "Say how a board was probably made, and find its nearest kin in the gallery",
    after_help:
        "It says “cannot tell” of a board that bears no trace of its fill. The exit status is 0 either way.

Examples:
  e2 explain jef-466
  e2 explain mail.txt --json",
    parameters: &[
        Parameter::new("board", "Board", "", Input::Board)
            .with_flag(Flag::Positional)
            .with_page_default("jef-466"),
        Parameter::BOARDS_PUZZLE.on_page(OnPage::AttributeOnly),
    ],
};

const SHOW: Parameter = lab::show(&["picture", "chart", "settings"]);

static LAB: LabKind = LabKind {
    tag: "e2-explain",
    is_public: true,
    style: include_str!("style.css"),
    parameters: |_| DECLARATION.parameters.iter().chain([&SHOW]).collect(),
    new: || Box::new(Explain::default()),
};

pub(super) fn register(registry: &mut impl Registry) {
    registry.command::<Explain>();
    registry.lab(&LAB);
}

fn explain(settings: &Settings) -> Result<Explanation, RunError> {
    Ok(Explanation::new(settings.board_with_puzzle()?.into_position()))
}

#[derive(Default)]
struct Explain(Derived<Explanation>);

impl Command for Explain {
    const DECLARATION: &Declaration = &DECLARATION;

    fn run(settings: &Settings, _driver: &impl Driver) -> Result<Printout, RunError> {
        let explanation = explain(settings)?;
        Ok(Printout { json: explanation.json(), text: explanation.text(), verdict: Verdict::Yes })
    }
}

impl Lab for Explain {
    fn configure(&mut self, page: &mut Page) {
        let mut is_new = false;
        self.0.update(page, ["board", "puzzle"], |settings| {
            is_new = true;
            explain(settings)
        });
        if let Some(explanation) = self.0.get().filter(|_| is_new) {
            page.ask(Request::Emit { event: "e2-done", detail: explanation.json() });
        }
    }

    fn markup(&self, view: &View) -> Markup {
        html! {
            @if view.form.settings.shows("settings") { .choice { (view.form.settings(DECLARATION.parameters, &[])) } }
            @if let Some(explanation) = self.0.get() { (explanation.markup(view)) }
        }
    }

    fn field_changed(&mut self, name: &str, value: &str, page: &mut Page) {
        // A board from the menu brings its own puzzle.
        page.set("puzzle", "");
        page.set(name, value);
    }
}
