//! `<e2-region>`: the explorer's searches on the board that it shows. It refills, counts, finishes or improves.
//!
//! The element is given the board as it was when the search was asked for, and fires `e2-change` with each better one,
//! or with the filling of a count that the user steps to.

mod run;
mod view;

use maud::Markup;
use run::{RegionRun, Search};

use super::{registry::Registry, solve};
use crate::{
    lab::{self, AnyRun, Lab, LabKind, Page, RunSlot, View},
    run::{Input, Parameter, RunError},
};

pub(super) fn register(registry: &mut impl Registry) {
    registry.lab(&LAB);
}

const SEARCHES: [(&str, &str); 4] =
    [("refill", "Refill"), ("count", "Count"), ("finish", "Finish"), ("improve", "Improve")];

static PARAMETERS: [Parameter; 4] = [
    Parameter::new("board", "Board", "", Input::Board),
    Parameter::new("cells", "The region: numbers of cells, joined by -", "", Input::Text),
    Parameter::new("search", "Search", "refill", Input::Choice(&SEARCHES)),
    solve::TIME,
];

static LAB: LabKind = LabKind {
    tag: "e2-region",
    is_public: false,
    style: include_str!("style.css"),
    parameters: |_| PARAMETERS.iter().chain(&solve::steering::RULES).collect(),
    new: || Box::new(RegionLab::default()),
};

#[derive(Default)]
struct RegionLab(RunSlot<RegionRun>);

impl Lab for RegionLab {
    fn configure(&mut self, page: &mut Page) {
        self.0.configure(page.settings.is_given("board").then(|| page.settings.clone()), page);
    }

    fn markup(&self, _view: &View) -> Markup {
        view::outcome(&self.0)
    }

    fn command(&mut self, verb: &str, _argument: &str, page: &mut Page) -> Result<(), RunError> {
        match &mut self.0.run {
            Some(RegionRun { search: Search::Count(count), puzzle, .. }) => count.step(verb, puzzle, page),
            _ => Err(lab::unknown_command(verb)),
        }
    }

    fn run(&mut self) -> Option<&mut dyn AnyRun> {
        Some(&mut self.0)
    }
}
