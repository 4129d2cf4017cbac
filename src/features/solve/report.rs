//! The result of a solve.

use serde::Serialize;

use crate::{
    formats::{Report, counted},
    puzzle::{Board, Puzzle},
    run::{
        RunStatus,
        hunt::{Hunt, KEPT, Shard},
    },
    view::text,
};

/// What `e2 solve --json` prints and `e2-done` carries.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// Of the best board.
    #[serde(flatten)]
    pub report: Report,
    /// Of the board that it started from, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_before: Option<usize>,
    /// Where the search's random choices started.
    pub seed: u64,
    /// How long it ran.
    pub seconds: f64,
    /// False while it runs, and if it was stopped before its time.
    pub finished: bool,
    /// Of a hunt: the states that it has kept, in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    /// Of a hunt with `--keep-from`: the boards that its folder holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept: Option<usize>,
    /// A shell command that gives the same board.
    pub repeat: String,
}

#[doc(hidden)]
impl SolveReport {
    pub fn of(board: &Board, puzzle: &Puzzle, seed: u64, status: &RunStatus, repeat: String) -> SolveReport {
        let report = Report::new(board, puzzle);
        SolveReport {
            report,
            seed,
            seconds: status.seconds,
            finished: status.is_done(),
            states: None,
            shard: None,
            score_before: None,
            kept: None,
            repeat,
        }
    }

    /// The best board of a hunt, and its totals; `None` before its first.
    pub fn of_hunt(hunt: &Hunt) -> Option<SolveReport> {
        let &(part, best) = hunt.finds().first()?;
        Some(SolveReport {
            report: Report::new(&best.board, hunt.job.puzzle()?),
            seed: part.finds()?.seed,
            seconds: hunt.seconds(),
            finished: hunt.is_finished(),
            states: Some(hunt.states()),
            shard: hunt.own_shard(),
            score_before: None,
            kept: None,
            repeat: best.repeat.clone(),
        })
    }

    pub fn describe(&self) -> String {
        let SolveReport { report, seed, seconds, finished, repeat, .. } = self;
        let shard = self.shard.map(|shard| format!("\nshard    {shard}")).unwrap_or_default();
        let before = self.score_before.map(|score| format!("\nbefore   {score}")).unwrap_or_default();
        let kept = self
            .kept
            .map(|kept| format!("\nkept     {} in {KEPT}", counted(kept, "board")))
            .unwrap_or_default();
        format!(
            "{}{before}{kept}\nseed     {seed}{shard}\nseconds  {}\nrepeat   {repeat}",
            text::board(report),
            text::seconds(*seconds, *finished)
        )
    }
}
