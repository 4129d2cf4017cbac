//! `--keep-from`: the file of a hunt that holds its good boards.

use std::{
    fs::File,
    io::{BufRead, BufReader, ErrorKind, Write},
    sync::Mutex,
};

use anyhow::Context;
use edgewise::{
    features::solve::kept::KeptBoards,
    puzzle::Puzzle,
    run::hunt::KEPT,
    search::{Found, Keeping, Objective},
};

use crate::{driver::locked, folder::Folder, output, saving::SaveThrottle, settings::whole_within};

/// They are all held in memory, at about 2 kB each.
const MAX_LIMIT: u64 = 100_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Hunts")]
pub struct KeepArguments {
    /// Also keep every distinct board that scores this much, in the folder's kept.jsonl
    #[arg(long, value_name = "SCORE", requires = "out", value_parser = whole_within(0, u64::from(u32::MAX)))]
    keep_from: Option<u64>,
    /// The most boards to keep; past it, a better board replaces the worst
    #[arg(long, value_name = "N", requires = "keep_from", default_value = "10000", value_parser = whole_within(1, MAX_LIMIT))]
    keep_limit: u64,
}

impl KeepArguments {
    pub fn keeping(&self) -> Option<Keeping> {
        Some(Keeping { min_score: self.keep_from? as usize, max_boards: self.keep_limit as usize })
    }
}

pub struct KeptFile<'a> {
    folder: &'a Folder,
    pub keeping: Keeping,
    state: Mutex<State>,
}

struct State {
    boards: KeptBoards,
    is_saved: bool,
    throttle: SaveThrottle,
}

impl<'a> KeptFile<'a> {
    /// With the boards of earlier runs.
    pub fn open(
        folder: &'a Folder,
        (puzzle, objective): (&Puzzle, Objective),
        keeping: Keeping,
    ) -> anyhow::Result<KeptFile<'a>> {
        let (path, mut boards) =
            (folder.path().join(KEPT), KeptBoards::new(puzzle.clone(), objective, keeping.max_boards));
        let file = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            file => Some(file.with_context(|| path.display().to_string())?),
        };
        for (line, number) in file.into_iter().flat_map(|file| BufReader::new(file).lines()).zip(1..) {
            let restore = || match line? {
                line if line.trim().is_empty() => anyhow::Ok(()),
                line => Ok(boards.restore(line)?),
            };
            restore().with_context(|| {
                format!("cannot add to {}: mend or delete its line {number}", path.display())
            })?;
        }
        Ok(KeptFile {
            folder,
            keeping,
            state: Mutex::new(State { boards, is_saved: true, throttle: SaveThrottle::new() }),
        })
    }

    pub fn offer(&self, boards: &[Found]) {
        let mut state = locked(&self.state);
        for found in boards {
            state.is_saved &= !state.boards.offer(found);
        }
    }

    fn write(&self, boards: &KeptBoards) -> anyhow::Result<()> {
        self.folder.replace(KEPT, |out| boards.lines().try_for_each(|line| writeln!(out, "{line}")))
    }

    pub fn save_if_due(&self) {
        let State { boards, is_saved, throttle } = &mut *locked(&self.state);
        if !*is_saved && throttle.is_due() {
            *is_saved = throttle.save_or_warn(|| self.write(boards));
        }
    }

    /// Says if the limit has left boards out.
    pub fn save_at_end(&self) -> anyhow::Result<()> {
        let state = locked(&self.state);
        if state.boards.is_full() {
            output::message(&format!(
                "note: {KEPT} is at its limit, and holds the best; --keep-limit raises that"
            ));
        }
        if state.is_saved { Ok(()) } else { self.write(&state.boards) }
    }

    pub fn count(&self) -> usize {
        locked(&self.state).boards.lines().len()
    }
}
