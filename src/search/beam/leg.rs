//! The steps from one camp to the next. Their thresholds are known, so states pass through a page at a time,
//! depth-first: the beam between two camps is never in memory, and may be of any width.

use super::{
    gather::Gatherer,
    offers::Offers,
    page::{Camp, LEG, Page},
    schedule::UNITS_PER_NAT,
    scouts::KEEP_ALL,
    spec::most_arrivals,
    strands::Strands,
    value::Valuer,
};
use crate::search::{
    simd::{Bytes, Simd},
    survivors::BATCH,
};

pub(super) struct Step {
    offers: Offers,
    /// Where true values replace the parents' running estimates.
    valuer: Option<Valuer>,
    threshold: i32,
    /// The children wanted, and those made so far.
    width: u64,
    made: u64,
    /// Past this many, the threshold rises.
    allowed: u64,
}

impl Step {
    pub fn new(offers: Offers, valuer: Option<Valuer>, threshold: i32, width: u64) -> Step {
        Step { offers, valuer, threshold, width, made: 0, allowed: 2 * width + BATCH as u64 }
    }

    pub fn keeps_all(&self) -> bool {
        self.threshold == KEEP_ALL
    }

    /// Stems a flood that the scouts missed.
    #[cold]
    fn raise(&mut self, children: &[i32]) {
        let lowest = children.iter().copied().min().unwrap_or(self.threshold);
        self.threshold = self.threshold.max(lowest) + (UNITS_PER_NAT / 4.0) as i32;
        self.allowed += self.width / 4;
    }
}

pub(super) struct Leg<const N: usize> {
    pub steps: Vec<Step>,
    /// The parents of each step, and the children of the last.
    pages: Vec<Box<Page<N>>>,
    gatherers: Vec<Box<Gatherer>>,
    /// The free sides of each member that has set out.
    stock: Vec<Bytes>,
    pub departed: usize,
    /// The steps before this one have no parents left, nor will have.
    drained: usize,
    /// The steps from `drained` up to this one are part-way through their pages.
    busy: usize,
    pub arrived: Camp<N>,
    /// The next camp is thinned to this size whenever it is an eighth larger.
    camp_size: usize,
}

impl<const N: usize> Leg<N> {
    pub fn new() -> Leg<N> {
        Leg {
            steps: Vec::new(),
            pages: (0..=LEG).map(|_| Page::new()).collect(),
            gatherers: Vec::new(),
            stock: Vec::new(),
            departed: 0,
            drained: 0,
            busy: 0,
            arrived: Camp::default(),
            camp_size: 0,
        }
    }

    /// With `room` for the largest camp, and for so many `parts` of stock for each member.
    pub fn begin(&mut self, camp_size: usize, room: usize, parts: usize) {
        if self.busy > self.drained {
            self.gatherers.clear();
        }
        self.gatherers.resize_with(LEG, Gatherer::new);
        self.pages.iter_mut().for_each(|page| page.len = 0);
        self.steps.clear();
        self.stock.clear();
        self.stock.reserve_exact(most_arrivals(room) * parts);
        self.arrived.clear_for(most_arrivals(room));
        (self.departed, self.drained, self.busy, self.camp_size) = (0, 0, 0, camp_size);
    }

    pub fn is_over(&self) -> bool {
        self.drained == self.steps.len()
    }

    /// Fills or finishes one page, and gives its step and the children made.
    pub fn advance(&mut self, simd: impl Simd, strands: &Strands, camp: &Camp<N>) -> (usize, u64) {
        if self.busy == self.drained {
            if self.drained == 0 {
                let page = &mut self.pages[0];
                page.load(camp, self.departed);
                strands.take_stock(simd, &page.states[..page.len], &mut self.stock);
                self.departed += page.len;
            }
            self.open_next(simd, strands);
        }
        let at = self.busy - 1;
        let [parents, children] = self.pages.get_disjoint_mut([at, at + 1]).expect("they differ");
        let (step, before) = (&mut self.steps[at], children.len);
        let is_done = self.gatherers[at].gather(simd, (&step.offers, step.threshold, at), parents, children);
        let made = (children.len - before) as u64;
        step.made += made;
        if step.made > step.allowed {
            step.raise(&children.values[..children.len]);
        }
        if is_done {
            (parents.len, self.busy) = (0, at);
            if at == self.drained && self.departed == camp.len() {
                (self.drained, self.busy) = (at + 1, at + 1);
            }
        }
        if at + 1 == self.steps.len() {
            self.arrived.take(&mut self.pages[at + 1]);
            if self.arrived.len() + BATCH > most_arrivals(self.camp_size) {
                self.steps[at].threshold = 1 + self.arrived.thin_to(self.camp_size);
            }
        } else if !is_done {
            self.open_next(simd, strands);
        }
        (at, made)
    }

    /// Starts on the first page that is not yet busy.
    fn open_next(&mut self, simd: impl Simd, strands: &Strands) {
        if let Some(valuer) = &self.steps[self.busy].valuer {
            valuer.revalue(simd, strands, (&self.stock, self.busy), &mut self.pages[self.busy]);
        }
        self.busy += 1;
    }
}
