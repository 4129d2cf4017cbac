//! `<e2-solve>`: a live search for the best board.

use maud::Markup;
use serde::Serialize;

use super::{DECLARATION, Solve, SolvePlan, SolveReport, setup::Setup, view};
use crate::{
    formats::write,
    lab::{self, AnyRun, Browser, Derived, Lab, LabKind, Page, PageRun, Request, RunSlot, View},
    puzzle::Board,
    run::{
        Parameter, Problem, RunError, RunStatus, Settings,
        remote::{Reducer, SearchReducer, to_json},
    },
};

pub(super) const NO_BOARD: Parameter =
    lab::switch("no-board", "Leave out the board, for a page that draws its own");

pub(super) static LAB: LabKind = LabKind {
    tag: "e2-solve",
    is_public: true,
    style: super::steering_lab::STYLE,
    parameters: |_| {
        DECLARATION.parameters.iter().chain([&lab::WORKERS, &lab::AUTOSTART, &NO_BOARD]).collect()
    },
    new: || Box::new(SolveLab::default()),
};

#[derive(Default)]
struct SolveLab {
    setup: Derived<Setup>,
    slot: RunSlot<SolveRun>,
}

impl Lab for SolveLab {
    fn configure(&mut self, page: &mut Page) {
        let names = DECLARATION.parameters.iter().map(|parameter| parameter.name);
        let names: Vec<_> = names.filter(|&name| page.settings.has(name) && name != "time").collect();
        self.setup.update(page, names, Setup::read);
        self.slot.configure(Some(page.settings.only(DECLARATION.parameters)), page);
    }

    fn markup(&self, view: &View) -> Markup {
        view::solve(self.setup.get(), &self.slot, view)
    }

    fn command(&mut self, verb: &str, _argument: &str, page: &mut Page) -> Result<(), RunError> {
        let run = self.slot.run.as_ref().filter(|_| verb == "copy-link");
        let (run, found) = run
            .and_then(|run| Some((run, run.search.best.found()?)))
            .ok_or_else(|| lab::unknown_command(verb))?;
        page.ask(Request::Copy { text: write::link(&found.board, &run.setup.puzzle, None)? });
        Ok(())
    }

    fn run(&mut self) -> Option<&mut dyn AnyRun> {
        Some(&mut self.slot)
    }
}

pub(super) struct SolveRun {
    pub search: SearchReducer<Solve>,
    setup: Setup,
}

/// A page is given the board itself too.
#[derive(Serialize)]
struct Detail<'a> {
    #[serde(flatten)]
    report: SolveReport,
    board: &'a Board,
}

impl PageRun for SolveRun {
    type Spec = Settings;
    const PLAYS: bool = true;

    fn check(settings: &Settings) -> Result<(), RunError> {
        settings.check()?;
        Setup::read(settings).map(drop)
    }

    fn begin(settings: &Settings, _browser: &Browser, fresh_seed: u64) -> Result<SolveRun, RunError> {
        let setup = Setup::read(settings)?;
        let plan = SolvePlan {
            problem: Problem::Whole(setup.puzzle.clone()),
            steering: setup.scope.steering().clone(),
            seed: settings.optional("seed", Settings::number)?.unwrap_or(fresh_seed),
            seconds: settings.seconds("time")?,
        };
        Ok(SolveRun { search: SearchReducer::new(plan)?, setup })
    }

    fn reducer(&mut self) -> &mut dyn Reducer {
        &mut self.search
    }

    fn report(&self, settings: &Settings, status: &RunStatus) -> Option<String> {
        let (job, found) = (&self.search.job, self.search.best.found()?);
        let repeat = super::repeat(settings, job.seed, &found.attempt);
        let mut report = SolveReport::of(&found.board, &self.setup.puzzle, job.seed, status, repeat);
        report.score_before = self.setup.score_before;
        Some(to_json(&Detail { report, board: &found.board }))
    }
}
