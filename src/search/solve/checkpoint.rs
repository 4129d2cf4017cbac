//! Saves and resumes the beam that a restart series is running.
//!
//! A checkpoint is a line of text with the version, the signature and the attempt, then the beam's last stored layer,
//! then the CRC-32 of all that. Versions 1 and 2 held the layer in another form, which is migrated, and version 1 had
//! no signature and no checksum.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use super::{Attempt, AttemptRun, Engine, RestartSeries, checksum::Checked};
use crate::search::{FIRST_SIGNATURE, SIGNATURE, beam::Footprint};

const HEADING: &str = "edgewise checkpoint";
const VERSION: u64 = 3;
const LONGEST_HEADING: u64 = 1 << 16;
const BUFFER: usize = 1 << 16;

/// The error within that of [`RestartSeries::resume`], for a sound checkpoint from a build with other engines.
#[derive(Debug, thiserror::Error)]
#[error("it is from a build with the signature {signature}, and this one has {SIGNATURE}")]
#[non_exhaustive]
pub struct OtherEngine {
    /// That of the build which can finish the beam.
    pub signature: String,
}

fn first_line(saved: impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    saved.take(LONGEST_HEADING).read_until(b'\n', &mut line)?;
    Ok(line)
}

/// The version, the signature and the attempt.
fn read_heading(line: &[u8]) -> io::Result<(u64, &str, &str)> {
    let words = str::from_utf8(line).ok().and_then(|line| line.strip_prefix(HEADING)).unwrap_or_default();
    let is_signature = |word: &str| word.chars().all(|sign| sign.is_ascii_hexdigit());
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        ["1", attempt] => Ok((1, FIRST_SIGNATURE, attempt)),
        ["2", signature, attempt] if is_signature(signature) => Ok((2, signature, attempt)),
        ["3", signature, attempt] if is_signature(signature) => Ok((3, signature, attempt)),
        [version, ..] if version.parse().is_ok_and(|version: u64| version > VERSION) => {
            Err(refused(format!("it is of version {version}, from a newer Edgewise")))
        }
        _ => Err(refused("it is damaged, or is no checkpoint")),
    }
}

fn refused(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}

/// Names the layer that a beam last stored, which is what a checkpoint holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BeamLayer {
    /// The beam's seed.
    pub seed: u64,
    /// The layer's depth: how many cells the beam has filled.
    pub cells: usize,
    /// The width that it goes on at.
    pub width: u64,
    /// An earlier engine began the beam, so no attempt gives its board again.
    pub is_migrated: bool,
}

impl Attempt {
    /// That which a checkpoint's heading names.
    #[doc(hidden)]
    pub fn of_checkpoint(saved: impl BufRead) -> Option<Attempt> {
        read_heading(&first_line(saved).ok()?).ok()?.2.parse().ok()
    }
}

impl RestartSeries {
    /// The layer that the beam last stored; `None` unless a beam is part-way through the board.
    pub fn layer(&self) -> Option<BeamLayer> {
        let Engine::Beam(beam) = &self.current.as_ref()?.engine else { return None };
        let (spec, cells) = (beam.spec(), beam.depth());
        (cells > 0 && !beam.is_finished()).then(|| BeamLayer {
            seed: spec.seed,
            cells,
            width: spec.width_at(cells),
            is_migrated: spec.is_migrated,
        })
    }

    /// Writes a checkpoint. There must be a [`RestartSeries::layer`].
    pub fn save(&self, out: &mut impl Write) -> io::Result<()> {
        let run = self.current.as_ref().filter(|_| self.layer().is_some());
        let Some(run @ AttemptRun { engine: Engine::Beam(beam), .. }) = run else {
            return Err(io::Error::other("there is no beam to save"));
        };
        let mut out = BufWriter::with_capacity(BUFFER, Checked::after(&[], out));
        writeln!(out, "{HEADING} {VERSION} {SIGNATURE} {}", run.attempt())?;
        beam.save(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.end_with_checksum()
    }

    /// Has a new series begin by finishing the beam of a checkpoint, which must be of the same scope.
    /// It reads `saved` to its end, and refuses one that is damaged or from an [`OtherEngine`].
    pub fn resume(&mut self, saved: &mut impl BufRead) -> io::Result<()> {
        let heading = first_line(&mut *saved)?;
        let (version, signature, attempt) = read_heading(&heading)?;
        let mut rest = BufReader::with_capacity(BUFFER, Checked::after(&heading, saved));
        let restored = if signature == if version == VERSION { SIGNATURE } else { FIRST_SIGNATURE } {
            self.restore(version, attempt, &mut rest)
        } else {
            Err(io::Error::new(io::ErrorKind::InvalidData, OtherEngine { signature: signature.into() }))
        };
        // Damage can pass for any other fault, so it is ruled out first.
        io::copy(&mut rest, &mut io::sink())?;
        let read = rest.get_ref();
        let is_sound = if version == 1 { !read.had_a_blank_sector() } else { read.ended_in_its_checksum() };
        if !is_sound {
            return Err(refused("it is damaged"));
        }
        let run = restored?;
        let Engine::Beam(beam) = &run.engine else { return Err(refused("it holds no beam")) };
        let room = Footprint::new(&self.scope, beam.spec().seed).largest_layer(self.spec.memory);
        let widest = beam.spec().layer_cap.map_or(room, |cap| Footprint::REACH * cap);
        self.pacer.take_up(self.elapsed, self.spec.seconds, beam.depth(), widest);
        self.current = Some(run);
        Ok(())
    }

    fn restore(&self, version: u64, attempt: &str, layer: &mut impl Read) -> io::Result<AttemptRun> {
        let attempt: Attempt = attempt.parse().map_err(refused)?;
        let mut run = self.start(&attempt).map_err(refused)?;
        if let Engine::Beam(beam) = &mut run.engine {
            if version == VERSION { beam.restore(layer)? } else { beam.restore_back_pointers(layer)? }
        }
        Ok(run)
    }
}
