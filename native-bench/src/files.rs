//! Saves the files that a command was asked for, and never over one that it reads.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, ensure};
use same_file::Handle;

use crate::{
    draft::{self, Draft},
    driver::locked,
};

/// Each with what the command does with it.
static IN_USE: Mutex<Vec<(Handle, &str)>> = Mutex::new(Vec::new());

/// Keeps a file from being replaced, under any of its names. `role` follows “this command”.
pub fn protect(file: io::Result<Handle>, role: &'static str) {
    locked(&IN_USE).extend(file.map(|file| (file, role)));
}

/// No file is replaced until all are on the disk, so a full one leaves the old set whole.
pub fn save(files: &[(PathBuf, impl AsRef<[u8]>)]) -> anyhow::Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut places = Vec::new();
    for (path, _) in files.iter().filter(|(path, _)| !is_stream(path)) {
        let place = check(path).with_context(|| cannot_write(path))?;
        ensure!(
            !places.contains(&place),
            "{} is named for two results: give each its own file",
            path.display()
        );
        places.push(place);
    }
    let mut drafts = Vec::new();
    for (path, content) in files {
        drafts.push(draft_of(path, content.as_ref()).with_context(|| cannot_write(path))?);
    }
    for ((path, content), draft) in files.iter().zip(drafts) {
        draft.map_or_else(|| fs::write(path, content), Draft::commit).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// Opens a file, emptied, for a result that is written as it comes.
pub fn create(path: &Path) -> anyhow::Result<File> {
    let checked = if is_stream(path) { Ok(()) } else { check(path).map(drop) };
    checked.and_then(|()| Ok(File::create(path)?)).with_context(|| format!("cannot write {}", path.display()))
}

/// Whether a file may hold the JSON of a finished run, which that of a stopped one must not replace.
pub fn holds_finished_result(path: &Path) -> bool {
    let is_partial = |text: Vec<u8>| {
        text.is_empty()
            || serde_json::from_slice::<serde_json::Value>(&text).is_ok_and(|json| json["finished"] == false)
    };
    !is_stream(path) && path.is_file() && !fs::read(path).is_ok_and(is_partial)
}

/// A device, a pipe, or a name for a file that is open already.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Gives the file that the path leads to, if that may be replaced.
fn check(path: &Path) -> anyhow::Result<PathBuf> {
    ensure!(
        !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator),
        "it names a folder"
    );
    if path.exists() {
        // Renaming would get round a file's being read-only.
        let file = Handle::from_file(File::options().write(true).open(path)?)?;
        if let Some((_, role)) = locked(&IN_USE).iter().find(|(used, _)| *used == file) {
            anyhow::bail!("this command {role} it, so name another file");
        }
    }
    Ok(draft::resolved(path)?)
}

/// `None` where it can only be written in place: a stream, or a file in a folder that takes no new one.
fn draft_of(path: &Path, content: &[u8]) -> io::Result<Option<Draft>> {
    if is_stream(path) {
        return Ok(None);
    }
    match Draft::write(path, |out| out.write_all(content)) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied && path.is_file() => Ok(None),
        draft => draft.map(Some),
    }
}
