//! Exchanges of two corners or two edge pieces, and what each costs in matched rim seams.

use super::Frame;
use crate::puzzle::{Cell, GREY};

/// The cost of a pair that cannot be exchanged.
const BARRED: i8 = i8::MAX;

/// Two places of the ring, counted clockwise from A1, the lower first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange(pub(super) usize, pub(super) usize);

/// One piece is priced against this many others at once, in a loop that compiles to vector instructions.
const LANES: usize = 16;

type Lanes = [u8; LANES];

/// Some consecutive places of the ring.
#[derive(Clone, Copy, Default)]
struct Stretch {
    begins: Lanes,
    ends: Lanes,
    /// What the neighbours show.
    wants_before: Lanes,
    wants_after: Lanes,
    matched: Lanes,
    /// Pieces can be exchanged if these are equal. A held piece has a value of its own, and padding has 0.
    groups: Lanes,
}

impl Stretch {
    /// For each of these places, the cost of an exchange with one of `own`, were they not neighbours.
    fn costs(&self, own: &Stretch, at: usize) -> [i8; LANES] {
        let mut costs = [0; LANES];
        for (lane, cost) in costs.iter_mut().enumerate() {
            let then = u8::from(self.begins[lane] == own.wants_before[at])
                + u8::from(self.ends[lane] == own.wants_after[at])
                + u8::from(self.wants_before[lane] == own.begins[at])
                + u8::from(self.wants_after[lane] == own.ends[at]);
            let lost = self.matched[lane].wrapping_add(own.matched[at]).wrapping_sub(then);
            *cost = if self.groups[lane] == own.groups[at] { lost as i8 } else { BARRED };
        }
        costs
    }
}

impl Frame {
    fn stretches(&self) -> Vec<Stretch> {
        let count = self.before.len();
        let mut stretches = vec![Stretch::default(); count.div_ceil(LANES)];
        let (mut wants_before, following) =
            (self.after[count - 1], self.before[1..].iter().chain(&self.before));
        for (place, &wants_after) in (0..count).zip(following) {
            let (stretch, lane, [begins, ends, inward]) =
                (&mut stretches[place / LANES], place % LANES, self.piece(place));
            (stretch.begins[lane], stretch.wants_before[lane]) = (begins, wants_before);
            (stretch.ends[lane], stretch.wants_after[lane]) = (ends, wants_after);
            stretch.matched[lane] = u8::from(begins == wants_before) + u8::from(ends == wants_after);
            stretch.groups[lane] =
                if self.is_held(place) { place as u8 + 3 } else { 1 + u8::from(inward == GREY) };
            wants_before = ends;
        }
        stretches
    }

    /// Every exchange whose cost passes a test, in order.
    #[inline(always)]
    fn price(&self, is_wanted: impl Fn(i8) -> bool, mut found: impl FnMut(Exchange, i8)) {
        let stretches = self.stretches();
        let group = |place: usize| stretches[place / LANES].groups[place % LANES];
        for first in 0..self.before.len() - 1 {
            // The ring closes between a corner and an edge piece, which cannot be exchanged.
            if group(first) == group(first + 1) && is_wanted(self.cost_of_neighbours(first)) {
                found(Exchange(first, first + 1), self.cost_of_neighbours(first));
            }
            for (index, stretch) in stretches.iter().enumerate().skip((first + 2) / LANES) {
                let costs = stretch.costs(&stretches[first / LANES], first % LANES);
                let mut flags = [0; LANES];
                flags.iter_mut().zip(costs).for_each(|(flag, cost)| *flag = is_wanted(cost).into());
                let mut wanted =
                    u128::from_le_bytes(flags) & u128::MAX << (8 * (first + 2).saturating_sub(index * LANES));
                while wanted != 0 {
                    let lane = wanted.trailing_zeros() as usize / 8;
                    found(Exchange(first, index * LANES + lane), costs[lane]);
                    wanted &= wanted - 1;
                }
            }
        }
    }

    /// For two edge pieces that share a seam: this one and the next.
    fn cost_of_neighbours(&self, first: usize) -> i8 {
        let wants_after = *self.before.get(first + 2).unwrap_or(&self.before[0]);
        let seams = |left: usize, right: usize| {
            i8::from(self.after[first - 1] == self.before[left])
                + i8::from(self.after[left] == self.before[right])
                + i8::from(self.after[right] == wants_after)
        };
        seams(first, first + 1) - seams(first + 1, first)
    }

    /// Whether a piece must stay: it is pinned, or it matches a pin beside the rim.
    pub(super) fn is_held(&self, place: usize) -> bool {
        let at = &self.rim.places[place];
        at.is_pinned || at.faces_pin == Some(self.inward[place])
    }

    /// Every exchange, with the matched seams that it loses. A gain is a cost below zero.
    pub fn exchanges(&self) -> Vec<(Exchange, i8)> {
        let mut all = Vec::new();
        self.price(|cost| cost != BARRED, |exchange, cost| all.push((exchange, cost)));
        all
    }

    /// Those that cost nothing, found by pricing every pair.
    pub fn free_exchanges(&self) -> Vec<Exchange> {
        let mut free = Vec::with_capacity(self.before.len());
        self.price(|cost| cost == 0, |exchange, _| free.push(exchange));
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
