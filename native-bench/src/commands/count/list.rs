//! The file or stream of `--list`: a filling a line, written as soon as it is found.

use std::{
    fs::File,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, ensure};
use edgewise::{
    formats::{Format, write},
    puzzle::{Board, Position, Puzzle},
};
use same_file::Handle;

use crate::{driver::locked, files, output};

pub struct List {
    path: PathBuf,
    puzzle: Puzzle,
    holds_links: bool,
    limit: u64,
    written: Mutex<Written>,
}

struct Written {
    /// `None` for standard output.
    file: Option<File>,
    lines: u64,
    bytes: u64,
    failure: Option<io::Error>,
}

pub fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

impl List {
    /// Replaces the file, unless the command reads it or prints to it.
    pub fn create(path: &Path, puzzle: &Puzzle, limit: Option<u64>) -> anyhow::Result<List> {
        let holds_links = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        if holds_links {
            let mut pieces = Board::empty(puzzle.size());
            puzzle.size().cells().zip(puzzle.pieces()).for_each(|(cell, &piece)| pieces[cell] = Some(piece));
            ensure!(
                write::link(&pieces, puzzle, None).is_ok(),
                "a link cannot hold this puzzle's colours: name a .jsonl file, not a .txt one"
            );
        }
        files::protect(Handle::stdout(), "prints to");
        let file = (!is_standard_output(path)).then(|| files::create(path)).transpose()?;
        Ok(List {
            path: path.into(),
            puzzle: puzzle.clone(),
            holds_links,
            limit: limit.unwrap_or(u64::MAX),
            written: Mutex::new(Written { file, lines: 0, bytes: 0, failure: None }),
        })
    }

    fn line(&self, board: &Board) -> io::Result<String> {
        if self.holds_links {
            Ok(write::link(board, &self.puzzle, None).map_err(io::Error::other)? + "\n")
        } else {
            Ok(write::board_json(board, &self.puzzle, None))
        }
    }

    /// Writes as many as the limit allows, and says whether more are wanted.
    pub fn add(&self, boards: &[Board]) -> bool {
        let lines: io::Result<Vec<String>> = boards.iter().map(|board| self.line(board)).collect();
        let mut written = locked(&self.written);
        if written.failure.is_none() {
            if let Some(first) = boards.first().filter(|_| self.holds_links && written.lines == 0)
                && let Some(loss) = Format::LINK.loss(&Position::new(first.clone(), self.puzzle.clone(), ""))
            {
                output::message(&format!("warning: {loss}; a .jsonl file holds everything"));
            }
            let room = (self.limit - written.lines).min(boards.len() as u64) as usize;
            written.failure = lines.and_then(|lines| written.append(&lines[..room])).err();
        }
        written.failure.is_none() && written.lines < self.limit
    }

    pub fn lines(&self) -> u64 {
        locked(&self.written).lines
    }

    /// A reader that has gone, as `head` does, is no error.
    pub fn has_lost_reader(&self) -> bool {
        locked(&self.written).failure.as_ref().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    }

    pub fn finish(&self) -> anyhow::Result<()> {
        let failure =
            locked(&self.written).failure.take().filter(|error| error.kind() != ErrorKind::BrokenPipe);
        failure.map_or(Ok(()), Err).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl Written {
    /// In one write, so that a run that is killed leaves whole lines.
    fn append(&mut self, lines: &[String]) -> io::Result<()> {
        let text = lines.concat();
        match &mut self.file {
            // A full disk may take part of a line.
            Some(file) => file.write_all(text.as_bytes()).inspect_err(|_| _ = file.set_len(self.bytes))?,
            None => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())?,
        }
        self.lines += lines.len() as u64;
        self.bytes += text.len() as u64;
        Ok(())
    }
}
