//! The boards of a solve, and the files made from them.

use serde::{Deserialize, Serialize};

use super::{Hunt, HuntError, Part};
use crate::{
    formats::write,
    puzzle::{Analysis, Board, Puzzle},
    search::Objective,
};

const LOG: &str = "log.csv";
/// The boards of `--keep-from`, one to a line. Unlike the other files, it cannot be made from the ledger.
pub const KEPT: &str = "kept.jsonl";

/// A board that was the best so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    /// Where the goal is the most pieces, their number.
    pub score: usize,
    /// The hunt's totals when it was found.
    pub seconds: f64,
    pub states: u64,
    /// A command that gives it again.
    pub repeat: String,
    pub board: Board,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finds {
    pub seed: u64,
    pub states: u64,
    /// The last run is still running, or was stopped before its time.
    #[serde(default)]
    pub unfinished: bool,
    /// The worst first.
    pub boards: Vec<Find>,
}

impl Finds {
    pub(super) fn rescore(&mut self, puzzle: &Puzzle, objective: Objective) -> Result<(), HuntError> {
        let is_sound = |analysis: &Analysis| {
            analysis.is_legal() && (objective == Objective::Score || analysis.breaks.is_empty())
        };
        for find in &mut self.boards {
            let analysis = (find.board.size() == puzzle.size()).then(|| Analysis::new(&find.board, puzzle));
            let not_legal =
                || HuntError::Damaged(format!("the board said to score {} is not legal", find.score));
            find.score = objective.figure(&analysis.filter(is_sound).ok_or_else(not_legal)?);
        }
        Ok(())
    }
}

impl Hunt {
    /// Whether a hunt may write a text of this name, besides its ledger.
    pub fn could_write(name: &str) -> bool {
        name == LOG || name == KEPT || (name.starts_with("board-") && name.ends_with(".json"))
    }

    /// Where a board is in the folder.
    pub fn file_name(&self, part: &Part, find: &Find) -> String {
        match self.parts.iter().position(|other| std::ptr::eq(other, part)) {
            Some(place) if self.parts.len() > 1 => format!("board-{}-part-{}.json", find.score, place + 1),
            _ => format!("board-{}.json", find.score),
        }
    }

    /// The name and text of each board's file, the best first, and of a log of them all.
    pub fn files(&self) -> Vec<(String, String)> {
        let (Some(puzzle), finds @ [_, ..]) = (self.job.puzzle(), &self.finds()[..]) else {
            return Vec::new();
        };
        let board_file = |&(part, find): &(&Part, &Find)| {
            (
                self.file_name(part, find),
                write::board_json_from(
                    &find.board,
                    puzzle,
                    Some("Found by Edgewise"),
                    ("repeat", &find.repeat),
                ),
            )
        };
        let mut log = String::from("score,seconds,states,shard,seed,file,repeat\n");
        for &(part, find @ Find { score, seconds, states, repeat, .. }) in finds.iter().rev() {
            let (seed, file) = (part.finds().map_or(0, |finds| finds.seed), self.file_name(part, find));
            let (shard, repeat) = (part.shard.index(), write::csv_text(repeat));
            log += &format!("{score},{seconds:.2},{states},{shard},{seed},{file},{repeat}\n");
        }
        finds.iter().map(board_file).chain([(LOG.into(), log)]).collect()
    }
}
