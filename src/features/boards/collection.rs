//! Takes in sources, a piece of text at a time, and keeps their boards and not their text.

use std::rc::Rc;

use serde::Serialize;

use super::{
    Grouping, Selection,
    entry::{Origin, Shared},
    reading::{MAX_SKIPPED, Opener, Source},
    selection::Sieve,
};
use crate::{
    formats::Reading,
    puzzle::{Puzzle, gallery},
};

/// The name of the source that holds every board of the gallery.
pub const GALLERY: &str = "gallery";

/// A line, or a whole source, that gave no board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    pub source: String,
    pub message: String,
}

#[derive(Clone, Default)]
pub struct Tally {
    /// Boards, before any is dropped.
    pub read: usize,
    /// The first ten thousand.
    pub skipped: Vec<Rc<Skipped>>,
    pub skipped_in_all: usize,
}

#[derive(Default)]
pub struct Collection {
    pub tally: Tally,
    opener: Opener,
    /// The one being read, and its name.
    source: Option<(Rc<str>, Source)>,
    shared: Shared,
    sieve: Sieve,
}

impl Collection {
    /// Boards are opened as [`open_board_as`](crate::formats::open_board_as) opens them.
    pub fn new(selection: Selection, puzzle: Option<Puzzle>, reading: Reading) -> Collection {
        Collection {
            opener: Opener::new(puzzle, reading),
            sieve: Sieve::new(selection),
            ..Collection::default()
        }
    }

    /// Begins a source, and ends any other.
    pub fn begin(&mut self, name: &str) {
        self.end();
        self.source = Some((name.replace(char::is_control, " ").into(), Source::default()));
    }

    /// Takes the source's next text, which may stop anywhere. False if there is no use in giving it more.
    pub fn push(&mut self, text: &str) -> bool {
        let Some((name, source)) = &mut self.source else { return false };
        let (name, wants_more) = (name.clone(), source.push(text, &mut self.opener));
        self.take_boards(&name);
        wants_more
    }

    pub fn end(&mut self) {
        let Some((name, source)) = self.source.take() else { return };
        let faults = source.end(&mut self.opener);
        self.take_boards(&name);
        self.tally.skipped_in_all += faults.unlisted;
        for (place, message) in faults.listed {
            self.skip(&Origin { source: name.clone(), place }.to_string(), &message);
        }
    }

    /// A whole source at once.
    pub fn add(&mut self, name: &str, text: &str) {
        self.begin(name);
        self.push(text);
        self.end();
    }

    pub fn add_gallery(&mut self) {
        self.begin(GALLERY);
        for entry in gallery::entries() {
            self.push(entry.name);
            self.push("\n");
        }
        self.end();
    }

    /// Names a source, or a part of one, that could not be read.
    pub fn skip(&mut self, source: &str, message: &str) {
        self.tally.skipped_in_all += 1;
        if self.tally.skipped.len() < MAX_SKIPPED {
            self.tally.skipped.push(Rc::new(Skipped { source: source.into(), message: message.into() }));
        }
    }

    fn take_boards(&mut self, source: &Rc<str>) {
        for found in self.opener.found.drain(..) {
            let origin = Origin { source: source.clone(), place: found.place };
            self.tally.read += 1;
            self.sieve.offer(Rc::new(self.shared.entry(found.opened, found.repeat, origin)));
        }
    }

    pub fn into_grouping(mut self) -> Grouping {
        self.end();
        Grouping::new(self.sieve, self.tally)
    }

    /// For those of its boards that another selection admits.
    pub(super) fn grouping_of(&self, selection: Selection) -> Grouping {
        let mut sieve = Sieve::new(selection);
        self.sieve.kept.iter().for_each(|entry| sieve.offer(entry.clone()));
        Grouping::new(sieve, self.tally.clone())
    }
}
