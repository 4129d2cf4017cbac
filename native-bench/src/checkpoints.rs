//! The beams under way in a hunt's folder, one file for each.

use std::{
    fs::{self, File},
    io::BufReader,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use edgewise::search::{Attempt, BeamLayer, OtherEngine, RestartSeries};

use crate::{folder::Folder, output, saving::SaveThrottle};

/// A resumed beam that has to narrow by more than this factor is worth more to a longer run.
const MAX_NARROWING: u64 = 4;

/// The beam that a run in this folder takes up first.
pub fn saved_attempt(folder: &Folder) -> Option<Attempt> {
    Attempt::of_checkpoint(BufReader::new(File::open(folder.path().join(file_name(0))).ok()?))
}

/// Keeps the beam of one series saved.
pub struct Checkpoint<'a> {
    folder: &'a Folder,
    name: String,
    /// The layer that the file holds, if there is a file.
    saved: Option<BeamLayer>,
    /// The layer that an earlier run left.
    resumed: Option<BeamLayer>,
    throttle: SaveThrottle,
    /// The files of other series, from a run that had more. The next is last.
    queued: Vec<PathBuf>,
}

impl Checkpoint<'_> {
    /// Has a new series take up the beam that an earlier run left under its number.
    pub fn open<'a>(
        folder: &'a Folder,
        index: usize,
        series: &mut RestartSeries,
    ) -> anyhow::Result<Checkpoint<'a>> {
        let name = file_name(index);
        let path = folder.path().join(&name);
        if path.exists() {
            take_up(&path, series)?;
        }
        Ok(Checkpoint {
            folder,
            name,
            saved: series.layer(),
            resumed: series.layer(),
            throttle: SaveThrottle::new(),
            queued: Vec::new(),
        })
    }

    /// Has it finish, after its own, the beams that no series of this run has taken up.
    pub fn queue_those_after(&mut self, series: usize) {
        let index = |name: String| {
            name.strip_prefix("beam-")?.strip_suffix(".checkpoint")?.parse::<usize>().ok()?.checked_sub(1)
        };
        let mut others: Vec<usize> = self
            .folder
            .names()
            .into_iter()
            .flatten()
            .filter_map(index)
            .filter(|&index| index >= series)
            .collect();
        others.sort_unstable();
        self.queued =
            others.into_iter().rev().map(|index| self.folder.path().join(file_name(index))).collect();
    }

    /// For a series that is between attempts. A file that cannot be taken up stays as it is.
    pub fn take_up_next(&mut self, series: &mut RestartSeries) {
        let Some(path) = self.queued.pop() else { return };
        if let Err(error) = take_up(&path, series) {
            return output::message(&format!("warning: {error:#}"));
        }
        if series.layer().is_some() {
            // One that keeps its name is only finished a second time.
            _ = fs::rename(&path, self.folder.path().join(&self.name));
            (self.saved, self.resumed) = (series.layer(), series.layer());
        }
    }

    /// Whether this run is too short for the beam that it took up. If so, the file is best left as it is.
    pub fn needs_more_time(&self, series: &RestartSeries) -> bool {
        let is_narrowed = |(old, new): (BeamLayer, BeamLayer)| {
            old.seed == new.seed && old.width > MAX_NARROWING * new.width
        };
        let needs_more = self.resumed.zip(series.layer()).is_some_and(is_narrowed);
        if needs_more {
            output::message(&format!("note: {} needs more --time, and is kept for a longer run", self.name));
        }
        needs_more
    }

    /// Saves a new layer, if it is time to. Removes the file once its beam is over.
    pub fn follow(&mut self, series: &RestartSeries) {
        if self.saved.zip(series.layer()).is_some_and(|(old, new)| old.seed != new.seed) {
            self.remove();
        }
        if self.throttle.is_due() {
            self.save(series);
        }
    }

    pub fn save(&mut self, series: &RestartSeries) {
        let is_new = series.layer().is_some() && series.layer() != self.saved;
        if is_new && self.throttle.save_or_warn(|| self.folder.replace(&self.name, |out| series.save(out))) {
            self.saved = series.layer();
        }
    }

    pub fn remove(&mut self) {
        // One that stays behind is only finished a second time.
        _ = fs::remove_file(self.folder.path().join(&self.name));
        self.saved = None;
    }
}

/// A beam from other engines cannot go on here. It is set aside, where no save replaces it.
fn take_up(path: &Path, series: &mut RestartSeries) -> anyhow::Result<()> {
    let Err(error) = File::open(path).and_then(|file| series.resume(&mut BufReader::new(file))) else {
        if series.layer().is_some_and(|layer| layer.is_migrated) {
            output::message(&format!(
                "note: an earlier engine began {}. It goes on here, but no `repeat` can give its board again",
                path.display()
            ));
        }
        return Ok(());
    };
    let name = path.display();
    let Some(other) = error.get_ref().and_then(|cause| cause.downcast_ref::<OtherEngine>()) else {
        bail!(
            "cannot take up {name}: {error}. Delete it to give that beam up; a sound one needs the --memory \
             that it had"
        );
    };
    let aside = path.with_extension(format!("{}.checkpoint", other.signature));
    fs::rename(path, &aside).with_context(|| format!("cannot set {name} aside ({other})"))?;
    output::message(&format!(
        "warning: cannot take up {name}: {other}. It is kept as {}, and a new beam begins",
        aside.display()
    ));
    Ok(())
}

fn file_name(index: usize) -> String {
    format!("beam-{}.checkpoint", index + 1)
}
