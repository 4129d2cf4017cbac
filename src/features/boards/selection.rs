//! Which boards are kept, and in what order: the settings, and the sieve that applies them to a stream.

use std::{collections::HashSet, rc::Rc};

use super::entry::Entry;
use crate::{
    puzzle::MAX_SIDE,
    run::{Input, OnPage, Parameter, RunError, Settings},
};

const MAX_SCORE: u64 = 2 * (MAX_SIDE * (MAX_SIDE - 1)) as u64;
const MAX_BOARDS: u64 = 1_000_000_000;

const ORDERS: [(&str, &str); 6] = [
    ("score", "Score"),
    ("breaks", "Breaks"),
    ("placed", "Pieces"),
    ("clues", "Clues"),
    ("family", "Family"),
    ("source", "As read"),
];

/// In the order of [`ORDERS`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Sort {
    Score,
    Breaks,
    Placed,
    Clues,
    Family,
    #[default]
    Source,
}

/// The settings that take a value.
pub const SETTINGS: &[Parameter] = &[
    Parameter::new("min-score", "Lowest score", "", Input::Number(0, MAX_SCORE))
        .with_help("Keep the boards that score at least this"),
    Parameter::new("max-score", "Highest score", "", Input::Number(0, MAX_SCORE))
        .with_help("Keep the boards that score at most this"),
    Parameter::new("min-clues", "Fewest clues", "", Input::Number(0, 5))
        .with_help("Keep the boards that have at least so many official clues in place"),
    Parameter::new("top", "Keep the first", "", Input::Number(1, MAX_BOARDS))
        .with_help("Keep only so many boards, the first in the order of the sort")
        .if_unset("all"),
    Parameter::new("sort", "Sort by", "score", Input::Choice(&ORDERS)).with_help("The order of the boards"),
    Parameter::new("min-shared", "Family: % shared", "50", Input::Number(10, 100))
        .with_help("The percentage of its cells that a board must share with a family's best, to join it"),
    Parameter::new("family", "Family", "", Input::Number(1, MAX_BOARDS))
        .with_help("Keep only the family of this number")
        .on_page(OnPage::AttributeOnly),
];

pub const SWITCHES: &[Parameter] = &[
    Parameter::new("unique", "Drop duplicates", "", Input::Switch)
        .with_help("Drop each board that is an earlier one, in any turn"),
    Parameter::new("legal", "Legal boards only", "", Input::Switch)
        .with_help("Drop the boards that are not legal"),
];

/// By default it keeps every board, in the order of reading.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Selection {
    is_unique: bool,
    needs_legal: bool,
    min_score: Option<usize>,
    max_score: Option<usize>,
    min_clues: Option<usize>,
    top: Option<usize>,
    pub(super) sort: Sort,
    /// In percent.
    pub(super) min_shared: usize,
    /// From 1.
    pub(super) family: Option<usize>,
}

impl Selection {
    /// From [`SETTINGS`] and [`SWITCHES`].
    pub fn new(settings: &Settings) -> Result<Selection, RunError> {
        let number = |name| settings.optional(name, Settings::count);
        let (min_score, max_score, sort) =
            (number("min-score")?, number("max-score")?, settings.choice("sort")?);
        if let Some((min, max)) = min_score.zip(max_score).filter(|(min, max)| min > max) {
            return Err(settings.refusal("max-score", format!("{max} is below the lowest score, {min}")));
        }
        let sorts = [Sort::Score, Sort::Breaks, Sort::Placed, Sort::Clues, Sort::Family, Sort::Source];
        Ok(Selection {
            is_unique: settings.is_given("unique"),
            needs_legal: settings.is_given("legal"),
            min_score,
            max_score,
            min_clues: number("min-clues")?,
            top: number("top")?,
            sort: sorts[ORDERS.iter().position(|&(name, _)| name == sort).unwrap_or(0)],
            min_shared: settings.count("min-shared")?,
            family: number("family")?,
        })
    }

    fn admits(&self, entry: &Entry) -> bool {
        (entry.is_legal || !self.needs_legal)
            && self.min_score.is_none_or(|min| entry.score >= min)
            && self.max_score.is_none_or(|max| entry.score <= max)
            && self.min_clues.is_none_or(|min| entry.clues >= min)
    }

    /// Lower comes first. Families are found later, among the boards with the highest scores.
    fn rank(&self, entry: &Entry) -> u64 {
        let first = match self.sort {
            Sort::Source => return 0,
            Sort::Score | Sort::Family => 0,
            Sort::Breaks => entry.breaks as u16,
            Sort::Placed => !(entry.placed as u16),
            Sort::Clues => !(entry.clues as u16),
        };
        u64::from(first) << 16 | u64::from(!(entry.score as u16))
    }
}

/// The places of some items, by rising rank. Equals keep their order.
pub(super) fn ranked(ranks: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let mut keys: Vec<u128> = ranks.zip(0..).map(|(rank, place)| u128::from(rank) << 32 | place).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32 as usize)
}

/// Takes boards one at a time. With a `top`, it never holds much more than twice that many.
#[derive(Default)]
pub(super) struct Sieve {
    pub selection: Selection,
    pub kept: Vec<Rc<Entry>>,
    pub duplicates: usize,
    seen: HashSet<u128>,
}

impl Sieve {
    pub fn new(selection: Selection) -> Sieve {
        Sieve { selection, ..Sieve::default() }
    }

    pub fn offer(&mut self, entry: Rc<Entry>) {
        if !self.selection.admits(&entry) {
            return;
        }
        if self.selection.is_unique && !self.seen.insert(entry.fingerprint) {
            self.duplicates += 1;
            return;
        }
        self.kept.push(entry);
        if self.selection.top.is_some_and(|top| self.kept.len() / 2 > top) {
            self.sort();
        }
    }

    /// Puts the boards in order, and drops those past the `top`.
    pub fn sort(&mut self) {
        let order = ranked(self.kept.iter().map(|entry| self.selection.rank(entry)));
        self.kept = order
            .take(self.selection.top.unwrap_or(usize::MAX))
            .map(|place| self.kept[place].clone())
            .collect();
    }
}
