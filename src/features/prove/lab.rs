//! `<e2-prove>`: a proof for a region of a board. It fires `e2-change` with each better board.

use maud::Markup;
use serde::Serialize;

use super::{
    DECLARATION,
    job::StepJob,
    question::{ProveReport, Question},
    view,
};
use crate::{
    lab::{self, AnyRun, Browser, Derived, JobEnd, Lab, LabKind, Page, PageRun, RunSlot, View},
    puzzle::Board,
    run::{
        Parameter, RunError, RunStatus, Settings,
        remote::{JobOrder, Receipt, Reducer, TaskReducer, to_json},
    },
    search::Block,
};

/// Where no region is named, it is a square of this side in the board's last corner.
const USUAL_SIDE: usize = 6;

pub(super) const NO_BOARD: Parameter =
    lab::switch("no-board", "Show only the result, for a page that has its own board and buttons");

pub(super) static LAB: LabKind = LabKind {
    tag: "e2-prove",
    is_public: true,
    style: include_str!("style.css"),
    parameters: |_| {
        DECLARATION.parameters.iter().chain([&lab::WORKERS, &lab::AUTOSTART, &NO_BOARD]).collect()
    },
    new: || Box::new(ProveLab::default()),
};

#[derive(Default)]
struct ProveLab {
    /// Before any step.
    question: Derived<Question>,
    slot: RunSlot<ProveRun>,
}

/// The command's settings, with a region.
fn with_region(settings: &Settings) -> Result<Settings, RunError> {
    let own = settings.only(DECLARATION.parameters);
    if own.is_given("block") || own.is_given("cells") {
        return Ok(own);
    }
    let size = own.board_with_puzzle()?.board.size();
    let (width, height) = (size.width().min(USUAL_SIDE), size.height().min(USUAL_SIDE));
    let block = Block { x: size.width() - width, y: size.height() - height, width, height };
    Ok(own.with("block", &block.to_string()))
}

impl Lab for ProveLab {
    fn configure(&mut self, page: &mut Page) {
        let names = ["board", "puzzle", "block", "cells"];
        self.question.update(page, names, |settings| Question::new(&with_region(settings)?));
        self.slot
            .configure(Some(with_region(&page.settings).unwrap_or_else(|_| page.settings.clone())), page);
    }

    fn markup(&self, view: &View) -> Markup {
        view::prove(self.question.get(), &self.slot, view)
    }

    fn field_changed(&mut self, name: &str, value: &str, page: &mut Page) {
        // A board from the menu brings its own puzzle, and the one field stands for both ways to name a region.
        match name {
            "board" => page.set("puzzle", ""),
            "cells" => page.set("block", ""),
            _ => {}
        }
        page.set(name, value);
    }

    fn run(&mut self) -> Option<&mut dyn AnyRun> {
        Some(&mut self.slot)
    }
}

pub(super) struct ProveRun {
    pub question: Question,
    pub seconds: f64,
    step: TaskReducer<StepJob>,
    /// Whether the step's findings are in the proof.
    is_concluded: bool,
}

/// A page is given the board itself too.
#[derive(Serialize)]
struct Detail<'a> {
    #[serde(flatten)]
    report: ProveReport,
    board: &'a Board,
}

impl Reducer for ProveRun {
    fn order(&self) -> &JobOrder {
        self.step.order()
    }

    fn receive(&mut self, results: &str, elapsed: f64) -> Result<Receipt, RunError> {
        self.step.receive(results, elapsed)?;
        self.step.total.is_out_of_time = elapsed >= self.seconds;
        let before = self.question.proof.best().clone();
        self.is_concluded = self.is_concluded || self.step.total.hand_to(&mut self.question.proof);
        let has_better_board = *self.question.proof.best() != before;
        Ok(Receipt { has_better_board, is_enough: self.is_concluded || self.step.total.is_out_of_time })
    }

    fn is_complete(&self, was_stopped: bool) -> bool {
        !was_stopped || self.question.proof.next().is_none()
    }
}

impl PageRun for ProveRun {
    type Spec = Settings;

    fn check(settings: &Settings) -> Result<(), RunError> {
        settings.check()?;
        Question::new(settings).map(drop)
    }

    fn begin(settings: &Settings, _browser: &Browser, _fresh_seed: u64) -> Result<ProveRun, RunError> {
        let question = Question::new(settings)?;
        let step = TaskReducer::new(question.next_plan().expect("a proof has a first step"), None)?;
        Ok(ProveRun { question, seconds: settings.seconds("time")?, step, is_concluded: false })
    }

    fn reducer(&mut self) -> &mut dyn Reducer {
        self
    }

    fn next_job(&mut self, _end: JobEnd) -> Result<bool, RunError> {
        let Some(plan) = self.question.next_plan().filter(|_| !self.step.total.is_out_of_time) else {
            return Ok(false);
        };
        self.step = TaskReducer::new(plan, None)?;
        self.is_concluded = false;
        Ok(true)
    }

    fn report(&self, settings: &Settings, status: &RunStatus) -> Option<String> {
        Some(to_json(&Detail {
            report: self.question.report(settings, status),
            board: self.question.proof.best(),
        }))
    }
}
