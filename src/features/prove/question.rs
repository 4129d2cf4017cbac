//! A board and a region, the proof so far, and its report.

use serde::Serialize;

use super::{DECLARATION, job::StepJob};
use crate::{
    formats::{OpenedBoard, Report},
    puzzle::{Analysis, Board, Cell, Puzzle},
    run::{CellList, RunError, RunStatus, Settings, remote::Portable},
    search::prove::Proof,
};

pub(super) struct Question {
    pub puzzle: Puzzle,
    /// As it was given.
    pub board: Board,
    pub cells: Vec<Cell>,
    pub proof: Proof,
}

/// What `e2 prove --json` prints.
#[derive(Serialize)]
pub(super) struct ProveReport {
    /// Of the best board found.
    #[serde(flatten)]
    pub report: Report,
    pub score_before: usize,
    pub proved: bool,
    pub upper_bound: usize,
    pub region: String,
    pub free_cells: usize,
    pub seconds: f64,
    /// False while it runs, and if it was stopped before its proof or its time.
    pub finished: bool,
    pub repeat: String,
}

impl Question {
    pub fn new(settings: &Settings) -> Result<Question, RunError> {
        let OpenedBoard { board, puzzle, .. } = settings.board_with_puzzle()?;
        let no_region =
            || RunError::Setting("name a region, with --block X,Y,W,H or --cells A1-C4,D2".into());
        let cells = settings.region(board.size())?.ok_or_else(no_region)?;
        let proof = Proof::new(&puzzle, &board, &cells)?;
        if proof.free_cells() == 0 {
            let setting = if settings.is_given("block") { "block" } else { "cells" };
            return Err(settings.refusal(setting, "there is no free cell to fill"));
        }
        Ok(Question { puzzle, board, cells, proof })
    }

    /// `None` once it is proved.
    pub fn next_plan(&self) -> Option<<StepJob as Portable>::Plan> {
        let method = self.proof.next()?.clone();
        Some((self.puzzle.clone(), self.proof.best().clone(), self.cells.clone(), method))
    }

    pub fn score_before(&self) -> usize {
        Analysis::new(&self.board, &self.puzzle).score
    }

    pub fn cell_list(&self) -> String {
        CellList::of(self.board.size(), &self.cells).to_string()
    }

    pub fn region_name(&self) -> String {
        CellList::name(self.board.size(), &self.cells)
    }

    /// What is known so far, in a sentence or two.
    pub fn verdict(&self) -> String {
        let (region, before) = (self.region_name(), self.score_before());
        let (score, bound) = (self.proof.score(), self.proof.upper_bound());
        match (self.proof.is_proved(), score > before) {
            (true, false) => format!("No filling of {region} scores more than {score}."),
            (true, true) => format!("The best filling of {region} scores {score}, up from {before}."),
            (false, false) => {
                format!(
                    "No better filling of {region} was found, so the score stays {score}. None can score more than {bound}."
                )
            }
            (false, true) => format!(
                "The best filling of {region} found scores {score}, up from {before}. None can score more than {bound}."
            ),
        }
    }

    /// The command that gives this result again, whatever the machine's speed.
    pub fn repeat(&self, settings: &Settings) -> String {
        DECLARATION.command_line(&settings.clone().with("steps", &self.proof.steps().to_string()))
    }

    pub fn report(&self, settings: &Settings, status: &RunStatus) -> ProveReport {
        ProveReport {
            report: Report::new(self.proof.best(), &self.puzzle),
            score_before: self.score_before(),
            proved: self.proof.is_proved(),
            upper_bound: self.proof.upper_bound(),
            region: self.cell_list(),
            free_cells: self.proof.free_cells(),
            seconds: status.seconds,
            finished: status.is_done(),
            repeat: self.repeat(settings),
        }
    }
}
