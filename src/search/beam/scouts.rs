//! Finds each step's threshold before the beam takes it, from a weighted sample that walks the leg first.

use super::{
    course::Course,
    gather::Gatherer,
    leg::Step,
    offers::Offers,
    page::{Camp, Page},
    sample::Sample,
    schedule::{Schedule, UNITS_PER_NAT},
    value::Valuer,
};
use crate::search::{simd::Simd, state::State, survivors::BATCH};

/// A threshold that every child passes.
pub(super) const KEEP_ALL: i32 = i32::MIN / 2;
const STATES_FOR_GAINS: usize = 64;
const NAT: i32 = UNITS_PER_NAT as i32;

/// The sample holds about this many members for each factor of e in rank.
fn density(camp_size: usize) -> usize {
    (camp_size.isqrt() * 2 / 3).clamp(48, 1024)
}

/// The sample's children are thinned when there are more than this.
fn most_children(density: usize) -> usize {
    64 * density + 16 * BATCH
}

/// The sample and its children together, with room for their lists to grow.
pub(super) fn most_members(camp_size: usize) -> usize {
    2 * most_children(density(camp_size))
}

pub(super) struct Scouts<const N: usize> {
    sample: Sample<N>,
    density: usize,
    /// For the depth that the sample has reached.
    pub valuer: Valuer,
    /// Holds every piece that is free in some member of the camp.
    free_somewhere: State<N>,
    children: Sample<N>,
    pages: [Box<Page<N>>; 2],
    gatherer: Box<Gatherer>,
}

impl<const N: usize> Scouts<N> {
    pub fn new(valuer: Valuer) -> Scouts<N> {
        Scouts {
            sample: Sample::default(),
            density: 1,
            valuer,
            free_somewhere: State::BLANK,
            children: Sample::default(),
            pages: [Page::new(), Page::new()],
            gatherer: Gatherer::new(),
        }
    }

    pub fn set_out(&mut self, camp: &Camp<N>, valuer: &Valuer, camp_size: usize) {
        (self.density, self.valuer) = (density(camp_size), valuer.clone());
        self.sample.draw_from(camp, self.density);
        self.children.members.clear_for(most_children(self.density) + BATCH);
        let mut free = State::BLANK;
        camp.states.iter().for_each(|state| free.add_free_of(state));
        self.free_somewhere = free;
    }

    pub fn len(&self) -> usize {
        self.sample.members.len()
    }

    pub fn population(&self) -> u64 {
        self.sample.population()
    }

    /// Takes one step, and gives the offers and the threshold that keep about `width` children.
    pub fn step(&mut self, simd: impl Simd, course: &Course, depth: usize, width: u64) -> Step {
        let revalues = Schedule::at(depth, course.steps()).revalues();
        if revalues {
            self.revalue(simd, course);
        }
        let few = self.sample.members.states.iter().step_by(self.len().div_ceil(STATES_FOR_GAINS));
        let gains = self.valuer.gains(simd, &course.strands, &few.copied().collect::<Vec<_>>());
        let offers =
            Offers::new(course, depth, &self.valuer, &gains, |piece| self.free_somewhere.is_free(piece));
        let threshold = self.threshold(simd, &offers, width);
        self.children.thin(threshold, self.density);
        self.sample.copy_from(&self.children);
        let step = Step::new(offers, revalues.then(|| self.valuer.clone()), threshold, width);
        self.valuer.pass(course, depth);
        step
    }

    fn revalue(&mut self, simd: impl Simd, course: &Course) {
        let (mut stock, page, members) = (Vec::new(), &mut self.pages[0], &mut self.sample.members);
        course.strands.take_stock(simd, &members.states, &mut stock);
        for first in (0..members.len()).step_by(BATCH) {
            page.load(members, first);
            self.valuer.revalue(simd, &course.strands, (&stock, 0), page);
            members.values[first..][..page.len].copy_from_slice(&page.values[..page.len]);
        }
    }

    /// Lowers a floor until more than `width` children reach it. They are left in `children`.
    fn threshold(&mut self, simd: impl Simd, offers: &Offers, width: u64) -> i32 {
        let start = self.sample.value_at_rank(width.min(self.population()).div_ceil(2));
        let mut floor = start - NAT * 3 / 2;
        loop {
            self.gather(simd, offers, floor);
            let found = self.children.population();
            if found > width {
                return self.children.value_at_rank(width);
            } else if floor == KEEP_ALL {
                return KEEP_ALL;
            }
            // The children double about every two thirds of a nat.
            let doublings = (2 * width / found.max(1)).ilog2().min(4) as i32;
            floor -= (NAT / 2 + doublings * NAT * 2 / 3).max((start - floor) / 3);
            if start - floor > 40 * NAT {
                floor = KEEP_ALL;
            }
        }
    }

    /// Makes the children that reach the floor, each with its parent's weight.
    fn gather(&mut self, simd: impl Simd, offers: &Offers, floor: i32) {
        let [parents, children] = &mut self.pages;
        self.children.clear();
        for first in (0..self.sample.members.len()).step_by(BATCH) {
            parents.load(&self.sample.members, first);
            let mut is_done = false;
            while !is_done {
                is_done = self.gatherer.gather(simd, (offers, floor, 0), parents, children);
                self.children.take(children, &self.sample);
                if self.children.members.len() > most_children(self.density) {
                    self.children.make_room(self.density);
                }
            }
        }
    }
}
