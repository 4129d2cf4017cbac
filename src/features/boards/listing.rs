//! The boards that were kept, in order and in families, and the steps that lead there.

use std::rc::Rc;

use super::{
    Selection, Tally,
    entry::Entry,
    families::{Families, Family},
    selection::{Sieve, Sort, ranked},
};

pub(super) struct Row {
    pub entry: Rc<Entry>,
    /// Its number, from 1.
    pub family: usize,
}

pub struct Listing {
    pub tally: Tally,
    /// How many pairs of boards were compared to find the families.
    pub comparisons: usize,
    pub(super) selection: Selection,
    pub(super) duplicates: usize,
    pub(super) rows: Vec<Row>,
    /// By their numbers. All are here, even if the rows are those of one.
    pub(super) families: Vec<Family>,
}

impl Listing {
    /// The family that the selection names.
    pub(super) fn chosen_family(&self) -> Option<&Family> {
        self.families.get(self.selection.family? - 1)
    }

    /// Why there are no rows, if the selection names a family that does not exist.
    pub fn missing_family(&self) -> Option<String> {
        let number = self.selection.family.filter(|_| self.chosen_family().is_none())?;
        Some(format!("there is no family {number}: these boards make {}", self.families.len()))
    }

    /// Why `--fixed` gives no partial board, if it does not.
    pub fn note_on_fixed(&self) -> Option<&'static str> {
        match self.chosen_family() {
            Some(family) => {
                (family.boards == 1).then_some("that family has one board, so all of it is fixed")
            }
            None => self
                .plural_families()
                .next()
                .is_none()
                .then_some("no family has two boards: try a lower --min-shared"),
        }
    }

    /// Those with more than one board.
    pub(super) fn plural_families(&self) -> impl Iterator<Item = &Family> {
        self.families.iter().filter(|family| family.boards > 1)
    }
}

/// Puts boards into families one at a time, so that a page can do other things in between.
pub struct Grouping {
    listing: Listing,
    families: Families,
    /// The rows that have no family yet.
    waiting: std::vec::IntoIter<usize>,
}

impl Grouping {
    pub(super) fn new(mut sieve: Sieve, tally: Tally) -> Grouping {
        sieve.sort();
        let Sieve { selection, kept, duplicates, .. } = sieve;
        let families = Families::new(&kept, selection.min_shared);
        let waiting = ranked(kept.iter().map(|entry| Families::rank(entry))).collect::<Vec<_>>().into_iter();
        let rows = kept.into_iter().map(|entry| Row { entry, family: 0 }).collect();
        let listing = Listing { tally, comparisons: 0, selection, duplicates, rows, families: Vec::new() };
        Grouping { listing, families, waiting }
    }

    /// False once there is no board left.
    pub fn step(&mut self) -> bool {
        let Some(place) = self.waiting.next() else { return false };
        let row = &mut self.listing.rows[place];
        row.family = self.families.add(&row.entry);
        true
    }

    pub fn finish(mut self) -> Listing {
        while self.step() {}
        let Grouping { mut listing, families, .. } = self;
        let Selection { family, sort, .. } = listing.selection;
        listing.rows.retain(|row| family.is_none_or(|family| row.family == family));
        if sort == Sort::Family {
            let rows = &listing.rows;
            let row = |place: usize| Row { entry: rows[place].entry.clone(), family: rows[place].family };
            listing.rows = ranked(rows.iter().map(|row| row.family as u64)).map(row).collect();
        }
        Listing { families: families.found, comparisons: families.comparisons, ..listing }
    }
}
