//! Destroy and repair: the run that `<e2-repair>` shows, and the explorer's Improve, as workers do it.

use wasm_bindgen::prelude::*;

use super::{
    slices::{for_a_slice, seconds},
    values::{from_js, to_js},
};
use crate::{
    puzzle::{Board, Puzzle},
    search::repair::{Pace, Repair, Variant},
    study::{RepairWatch, Spec},
    view::labs::{RepairPanel, Room},
};

const IMPROVE_STEP: u64 = 1 << 14;

/// The page's own thread works for no longer than this at a time.
fn for_a_moment() -> impl Fn() -> bool {
    let end = seconds() + 0.01;
    move || seconds() < end
}

#[wasm_bindgen]
pub struct Repairing(RepairWatch);

#[wasm_bindgen]
impl Repairing {
    #[wasm_bindgen(constructor)]
    pub fn new(query: &str, variant: &str) -> Result<Repairing, JsError> {
        Ok(Repairing(RepairWatch::new(&Spec::from_query("repair", query)?, variant)?))
    }

    pub fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    /// The name of the variant after a change such as `destroy=random:8`.
    pub fn changed(&self, change: &str) -> Result<String, JsError> {
        Ok(self.0.variant().with(change)?.to_string())
    }

    /// Says whether the start is made.
    pub fn prepare(&mut self) -> bool {
        self.0.prepare(&for_a_moment())
    }

    /// By frames of slow motion, or by iterations. Says whether there is more to come.
    pub fn advance(&mut self, steps: u32, is_slow: bool) -> bool {
        match steps {
            0 => {}
            _ if is_slow => self.0.step(&for_a_moment()),
            _ => self.0.iterate(steps.into(), &for_a_moment()),
        }
        !self.0.is_finished()
    }

    pub fn command(&self) -> String {
        self.0.command().unwrap_or_default()
    }

    pub fn markup(&self, playing: JsValue, can_race: bool, width: u32) -> Result<String, JsError> {
        Ok(RepairPanel { watch: &self.0, playing: from_js(playing)?, can_race }
            .markup(Room { width })
            .into_string())
    }
}

#[wasm_bindgen]
pub struct ImproveJob {
    repair: Repair,
    deadline: f64,
    reported: Option<usize>,
}

#[wasm_bindgen]
impl ImproveJob {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: JsValue, board: JsValue, seed: f64, time: f64) -> Result<ImproveJob, JsError> {
        let (puzzle, board, deadline): (Puzzle, Board, _) =
            (from_js(puzzle)?, from_js(board)?, seconds() + time);
        let work = Pace::new(&puzzle, &board, time, &seconds).open_ended(Variant::improve())?;
        Ok(ImproveJob {
            repair: Repair::new(&puzzle, &board, Variant::improve(), seed as u64, work)?,
            deadline,
            reported: None,
        })
    }

    /// Gives a better board and its score, if one was found; whether the job is finished; and whether no board is better.
    pub fn slice(&mut self, hurry: bool) -> JsValue {
        if hurry {
            self.repair.hurry();
        } else {
            for_a_slice(|| !self.repair.run(IMPROVE_STEP));
        }
        let better = self.repair.outcome().filter(|outcome| Some(outcome.score) > self.reported);
        self.reported = self.reported.max(better.as_ref().map(|outcome| outcome.score));
        let is_late = seconds() >= self.deadline && self.reported.is_some();
        to_js(&(
            better.map(|outcome| (outcome.board, outcome.score)),
            hurry || is_late || self.repair.is_finished(),
            self.repair.is_optimal(),
        ))
    }
}
