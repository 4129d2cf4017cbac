//! Exchanges of two corners or two edge pieces, and what each costs in matched rim seams.

use super::Frame;
use crate::puzzle::{Cell, Colour};

/// The cost of a pair that cannot be exchanged.
const BARRED: i8 = i8::MAX;

/// Two places of the ring, counted clockwise from A1, the lower first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange(pub(super) usize, pub(super) usize);

/// What each place's neighbours show it, laid out so that one piece is priced against all others in a vector loop.
struct Prices<'a> {
    frame: &'a Frame,
    wants_before: Vec<Colour>,
    wants_after: Vec<Colour>,
    matched: Vec<i8>,
    /// Pieces can be exchanged if these are equal. A held piece has a value of its own.
    groups: Vec<u8>,
    row: Vec<i8>,
}

impl<'a> Prices<'a> {
    fn new(frame: &'a Frame) -> Prices<'a> {
        let (mut wants_before, mut wants_after) = (frame.after.clone(), frame.before.clone());
        wants_before.rotate_right(1);
        wants_after.rotate_left(1);
        let places = 0..wants_after.len();
        let matched = |place: usize| {
            i8::from(frame.before[place] == wants_before[place])
                + i8::from(frame.after[place] == wants_after[place])
        };
        let group = |place: usize| match frame.is_held(place) {
            true => place as u8 + 2,
            false => frame.rim.places[place].inward.is_some().into(),
        };
        let (matched, groups) = (places.clone().map(matched).collect(), places.clone().map(group).collect());
        Prices { frame, wants_before, wants_after, matched, groups, row: vec![0; places.len()] }
    }

    /// The costs of exchanging `first` with each later place.
    fn later(&mut self, first: usize) -> &[i8] {
        let (Frame { before, after, .. }, count) = (self.frame, self.row.len());
        let [begins, ends, wants_before, wants_after, groups] =
            [before, after, &self.wants_before, &self.wants_after, &self.groups].map(|list| &list[..count]);
        let matched = &self.matched[..count];
        let own = (
            begins[first],
            ends[first],
            wants_before[first],
            wants_after[first],
            groups[first],
            matched[first],
        );
        for (second, cost) in self.row.iter_mut().enumerate() {
            let then = i8::from(begins[second] == own.2)
                + i8::from(ends[second] == own.3)
                + i8::from(own.0 == wants_before[second])
                + i8::from(own.1 == wants_after[second]);
            *cost = if groups[second] == own.4 {
                own.5.wrapping_add(matched[second]).wrapping_sub(then)
            } else {
                BARRED
            };
        }
        // Neighbours share a seam. The ring closes at a corner, beside an edge piece, so those two are barred.
        if let Some(cost) = self.row.get_mut(first + 1).filter(|cost| **cost != BARRED) {
            let second = first + 1;
            let seams = |left: usize, right: usize| {
                i8::from(begins[left] == own.2)
                    + i8::from(ends[left] == begins[right])
                    + i8::from(ends[right] == wants_after[second])
            };
            *cost = seams(first, second) - seams(second, first);
        }
        &self.row[first + 1..]
    }
}

impl Frame {
    /// Whether a piece must stay: it is pinned, or it matches a pin beside the rim.
    pub(super) fn is_held(&self, place: usize) -> bool {
        let at = &self.rim.places[place];
        at.is_pinned || at.faces_pin == Some(self.inward[place])
    }

    /// Every exchange, with the matched seams that it loses. A gain is a cost below zero.
    pub fn exchanges(&self) -> Vec<(Exchange, i8)> {
        let (mut prices, mut all) = (Prices::new(self), Vec::new());
        for first in 0..self.before.len() {
            let priced = prices.later(first).iter().zip(first + 1..).filter(|&(&cost, _)| cost != BARRED);
            all.extend(priced.map(|(&cost, second)| (Exchange(first, second), cost)));
        }
        all
    }

    /// Those that cost nothing, found by pricing every pair.
    pub fn free_exchanges(&self) -> Vec<Exchange> {
        let (mut prices, mut free) = (Prices::new(self), Vec::with_capacity(self.before.len()));
        for first in 0..self.before.len() {
            let costs = prices.later(first);
            let mut from = 0;
            while let Some(passed) = costs[from..].iter().position(|&cost| cost == 0) {
                from += passed + 1;
                free.push(Exchange(first, first + from));
            }
        }
        free
    }

    /// The exchange of the pieces in these cells, and its cost, if it can be made.
    pub fn exchange_between(&self, one: Cell, other: Cell) -> Option<(Exchange, i8)> {
        let (one, other) = (self.rim.place_of(one)?, self.rim.place_of(other)?);
        let wanted = Exchange(one.min(other), one.max(other));
        self.exchanges().into_iter().find(|&(exchange, _)| exchange == wanted)
    }

    pub fn cells_of(&self, Exchange(first, second): Exchange) -> [Cell; 2] {
        [first, second].map(|place| self.rim.places[place].cell)
    }

    /// Whether the interior would see no change.
    pub fn keeps_inward(&self, Exchange(first, second): Exchange) -> bool {
        self.inward[first] == self.inward[second]
    }

    /// Making it a second time takes it back.
    pub fn make(&mut self, Exchange(first, second): Exchange) {
        [&mut self.before, &mut self.after, &mut self.inward]
            .into_iter()
            .for_each(|list| list.swap(first, second));
    }
}
