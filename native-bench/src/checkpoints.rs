//! The beams under way in a hunt's folder, one file for each.

use std::{
    fs::{self, File},
    io::BufReader,
};

use anyhow::Context;
use edgewise::search::Lane;

use crate::{folder::Folder, output, sitting::Thrift};

/// Keeps one lane's beam saved.
pub struct Checkpoint<'a> {
    folder: &'a Folder,
    name: String,
    /// The camp that the file holds, if there is a file.
    saved: Option<(u64, usize)>,
    thrift: Thrift,
    has_failed: bool,
}

impl Checkpoint<'_> {
    /// Has a new lane take up the beam that an earlier sitting left under its number.
    pub fn open<'a>(folder: &'a Folder, index: usize, lane: &mut Lane) -> anyhow::Result<Checkpoint<'a>> {
        let name = file_name(index);
        let path = folder.path().join(&name);
        if path.exists() {
            let resumed = File::open(&path).and_then(|file| lane.resume(&mut BufReader::new(file)));
            let advice = "give the --memory and --threads that it had, or delete it to give that beam up";
            resumed.with_context(|| format!("cannot take up {} ({advice})", path.display()))?;
        }
        Ok(Checkpoint { folder, name, saved: lane.camp(), thrift: Thrift::new(), has_failed: false })
    }

    /// Saves a new camp, if it is time to. Removes the file once its beam is over.
    pub fn follow(&mut self, lane: &Lane) {
        if self.saved.is_some_and(|(seed, _)| lane.camp().is_some_and(|(other, _)| other != seed)) {
            self.remove();
        }
        if self.thrift.is_due() {
            self.save(lane);
        }
    }

    pub fn save(&mut self, lane: &Lane) {
        if lane.camp().is_none() || lane.camp() == self.saved {
            return;
        }
        match self.thrift.time(|| self.folder.replace(&self.name, |out| lane.save(out))) {
            Ok(()) => (self.saved, self.has_failed) = (lane.camp(), false),
            Err(_) if self.has_failed => {}
            Err(error) => {
                output::message(&format!("warning: {error:#}; the beam goes on, and will try again"));
                self.has_failed = true;
            }
        }
    }

    pub fn remove(&mut self) {
        // One that stays behind is only finished a second time.
        _ = fs::remove_file(self.folder.path().join(&self.name));
        self.saved = None;
    }
}

pub fn file_name(index: usize) -> String {
    format!("beam-{}.checkpoint", index + 1)
}
