//! One run's turn at a hunt: its flags, its clock, and keeping the ledger saved.

use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use edgewise::hunt::{Hunt, Part, Shard};

use crate::{folder::Folder, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Hunts")]
pub struct HuntArguments {
    /// Keep the results in this folder as they come
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Carry on the hunt in that folder, or begin one if it has none
    #[arg(long, requires = "out")]
    pub resume: bool,
    /// Do only part I of N, from 1; `e2 merge` joins the parts' folders
    #[arg(long, value_name = "I/N", requires = "out")]
    pub shard: Option<Shard>,
}

impl HuntArguments {
    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    pub fn note_shard(&self) {
        if self.shard().of() > 1 {
            output::message(&format!(
                "note: this is shard {} alone; `e2 merge` joins it to the others",
                self.shard()
            ));
        }
    }

    /// `fresh` is the hunt as it would begin. With no folder, it is kept in memory alone.
    pub fn sit(&self, fresh: Hunt) -> anyhow::Result<Sitting> {
        let Some(path) = &self.out else { return Ok(Sitting::new(fresh, None)) };
        let (folder, name) = (Folder::lock(path)?, path.display());
        let Some(saved) = folder.ledger()? else { return Ok(Sitting::new(fresh, Some(folder))) };
        saved.check_resumes(&fresh).with_context(|| name.to_string())?;
        if !self.resume {
            bail!("{name} already holds this hunt: add --resume to carry it on, or name another folder");
        }
        Ok(Sitting::new(saved, Some(folder)))
    }
}

/// Spaces out saves: ever further as the run goes on, and so that they take a fiftieth of the time at most.
pub struct Thrift {
    started: Instant,
    due: Instant,
}

impl Thrift {
    const FIRST_GAP: Duration = Duration::from_millis(100);
    const LAST_GAP: Duration = Duration::from_secs(10);

    pub fn new() -> Thrift {
        Thrift { started: Instant::now(), due: Instant::now() + Self::FIRST_GAP }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub fn time<T>(&mut self, save: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let saved = save();
        let gap = (self.started.elapsed() / 10).clamp(Self::FIRST_GAP, Self::LAST_GAP);
        self.due = Instant::now() + gap.max(50 * began.elapsed());
        saved
    }
}

pub struct Sitting {
    hunt: Mutex<Hunt>,
    pub folder: Option<Folder>,
    started: Instant,
    seconds_before: f64,
    /// Held while saving: when to do so next, and whether the last try failed.
    saving: Mutex<(Thrift, bool)>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no thread panics with the lock")
}

impl Sitting {
    pub fn new(mut hunt: Hunt, folder: Option<Folder>) -> Sitting {
        hunt.part_mut().sittings = hunt.part().sittings.saturating_add(1);
        let (seconds_before, saving) = (hunt.part().seconds, Mutex::new((Thrift::new(), false)));
        Sitting { hunt: Mutex::new(hunt), folder, started: Instant::now(), seconds_before, saving }
    }

    /// Of this sitting alone.
    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Reads or changes this run's part, with its total of seconds up to date.
    pub fn with_part<T>(&self, use_part: impl FnOnce(&mut Part) -> T) -> T {
        let mut hunt = locked(&self.hunt);
        hunt.part_mut().seconds = self.seconds_before + self.seconds();
        use_part(hunt.part_mut())
    }

    pub fn hunt(&self) -> Hunt {
        self.with_part(|_| ());
        locked(&self.hunt).clone()
    }

    /// The ledger goes first: the other files can be made again from it.
    pub fn save(&self) -> anyhow::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        locked(&self.saving).0.time(|| {
            let hunt = self.hunt();
            folder.save_ledger(&hunt).and_then(|()| folder.save_files(&hunt))
        })
    }

    /// A failure, such as a full disk, stops nothing: it is said once, and later saves try again.
    pub fn save_or_warn(&self) {
        let failure = self.save().err();
        let had_failed = std::mem::replace(&mut locked(&self.saving).1, failure.is_some());
        match failure {
            Some(error) if !had_failed => {
                output::message(&format!("warning: {error:#}; the run goes on, and will try again"))
            }
            None if had_failed => output::message("note: saved again"),
            _ => {}
        }
    }

    pub fn save_if_due(&self) {
        if locked(&self.saving).0.is_due() {
            self.save_or_warn();
        }
    }
}
