//! A hunt's folder: locked while in use, and only ever changed by replacing a whole file.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use edgewise::run::hunt::{Hunt, LEDGER};

use crate::{
    draft::{self, Draft},
    input, output,
};

/// A study's ledger holds an outcome for each of up to 200,000 runs.
const LARGEST_LEDGER: usize = 1 << 30;

pub struct Folder {
    path: PathBuf,
    /// The system lets go of it however the program ends.
    _lock: File,
}

impl Folder {
    /// Makes the folder if need be.
    pub fn lock(path: &Path) -> anyhow::Result<Folder> {
        let name = path.display();
        ensure!(!path.is_file(), "{name} is a file, not a folder");
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {name}"))?;
        // Windows locks no file that is open only for appending.
        let lock = File::options().create(true).truncate(false).write(true).open(path.join(".lock"));
        let lock = lock.with_context(|| format!("cannot write in {name}"))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!("{name} is in use by another run"),
            Err(TryLockError::Error(error)) => output::message(&format!(
                "warning: cannot lock {name} ({error}), so make sure that no other run uses it"
            )),
        }
        let folder = Folder { path: path.into(), _lock: lock };
        // Those that a killed run left hold room that this one needs.
        for draft in folder.names()?.filter(|name| draft::is_draft(name)) {
            _ = fs::remove_file(path.join(draft));
        }
        Ok(folder)
    }

    pub fn names(&self) -> anyhow::Result<impl Iterator<Item = String>> {
        let entries =
            fs::read_dir(&self.path).with_context(|| format!("cannot list {}", self.path.display()))?;
        Ok(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `None` if a new hunt may begin here.
    pub fn ledger(&self) -> anyhow::Result<Option<Hunt>> {
        let ledger = read_ledger(&self.path)?;
        let is_a_hunts = |name: &String| Hunt::could_write(name) || name.ends_with(".checkpoint");
        match self.names()?.filter(is_a_hunts).min().filter(|_| ledger.is_none()) {
            Some(name) => bail!(
                "{} has no {LEDGER}, and a new hunt could overwrite its {name}: name another folder",
                self.path.display()
            ),
            None => Ok(ledger),
        }
    }

    /// Until the new content is all on the disk, the name keeps its old one.
    pub fn replace(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let path = self.path.join(name);
        Draft::write(&path, write)
            .and_then(Draft::commit)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn save_text(&self, name: &str, text: &str) -> anyhow::Result<()> {
        self.replace(name, |out| out.write_all(text.as_bytes()))
    }

    /// The ledger goes first, as the other files can be made again from it; then those that are lacking or out of date.
    pub fn save(&self, hunt: &Hunt) -> anyhow::Result<()> {
        self.save_text(LEDGER, &hunt.write())?;
        let is_saved = |(name, text): &(String, String)| {
            fs::read(self.path.join(name)).is_ok_and(|old| old == text.as_bytes())
        };
        hunt.files()
            .iter()
            .filter(|file| !is_saved(file))
            .try_for_each(|(name, text)| self.save_text(name, text))
    }
}

/// `None` if the folder has no ledger. It needs no lock, as a ledger is never half written.
pub fn read_ledger(folder: &Path) -> anyhow::Result<Option<Hunt>> {
    let read = || match File::open(folder.join(LEDGER)) {
        Err(error) if error.kind() == ErrorKind::NotFound => anyhow::Ok(None),
        file => Ok(Some(Hunt::read(
            &input::text_up_to(file?, LARGEST_LEDGER)?.context("its hunt.json is over 1 GB")?,
        )?)),
    };
    read().with_context(|| folder.display().to_string())
}
