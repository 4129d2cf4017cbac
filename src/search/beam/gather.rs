//! Finds the children of a page of states that are worth at least a threshold.

use super::{
    generation::{PAGE, Page},
    offers::{Lists, Offers},
};
use crate::search::{
    plan::Plan,
    simd::{LANES, Simd},
    state::Wiring,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    pub value: i32,
    pub offer: u16,
    /// Its parent's place in the page.
    pub parent: u8,
}

/// A parent's next block of offers, and the gain that it needs from them.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Bid {
    block: u16,
    need: i16,
    parent: u8,
}

pub(super) struct Gatherer {
    /// For each piece, an identical one that must be used first, or else itself. Empty if all differ.
    elder_twins: Vec<u16>,
    bids: [Bid; PAGE],
    pending: Box<[u32; (PAGE + 1) * LANES]>,
    children: Vec<Child>,
}

impl Gatherer {
    pub fn new(plan: &Plan) -> Gatherer {
        let shapes: Vec<_> = plan.pool.iter().map(|tile| tile.shape()).collect();
        let elder = |piece: usize| {
            shapes[..piece].iter().rposition(|&shape| shape == shapes[piece]).unwrap_or(piece) as u16
        };
        let mut elder_twins: Vec<u16> = (0..shapes.len()).map(elder).collect();
        if elder_twins.iter().copied().eq(0..shapes.len() as u16) {
            elder_twins.clear();
        }
        Gatherer {
            elder_twins,
            bids: [Bid::default(); PAGE],
            pending: Box::new([0; _]),
            children: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn gather<const N: usize>(
        &mut self,
        simd: impl Simd,
        (plan, wiring, offers): (&Plan, Wiring, &Offers),
        page: &Page<N>,
        threshold: i32,
    ) -> &[Child] {
        let best_value = page.values[..page.len].iter().copied().max().unwrap_or(0);
        let mut found = 0;
        for lists in offers.lists.iter().filter(|lists| best_value + lists.best_gain >= threshold) {
            let mut bids = self.open_bids((plan, wiring, offers), lists, page, threshold);
            while bids > 0 {
                let listed;
                (bids, listed) = self.settle_bids(simd, offers, page, bids);
                found = self.admit(wiring, offers, lists, page, listed, found);
            }
        }
        &self.children[..found]
    }

    /// A bid for each parent that the best offer of its list would satisfy.
    #[inline(always)]
    fn open_bids<const N: usize>(
        &mut self,
        (plan, wiring, offers): (&Plan, Wiring, &Offers),
        lists: &Lists,
        page: &Page<N>,
        threshold: i32,
    ) -> usize {
        let keep = lists.broken.map(|broken| if broken { 0 } else { u8::MAX });
        let mut bids = 0;
        for (parent, (state, &value)) in page.states[..page.len].iter().zip(&page.values).enumerate() {
            let [first, second] = state.inputs(wiring);
            let block = lists.first_blocks[plan.key([first & keep[0], second & keep[1]])];
            let need =
                threshold - value - lists.unmet[0][usize::from(first)] - lists.unmet[1][usize::from(second)];
            let need = need.max(-i32::from(i16::MAX));
            self.bids[bids % PAGE] = Bid { block, need: need as i16, parent: parent as u8 };
            bids += usize::from(i32::from(offers.blocks[usize::from(block)].gains[0]) >= need);
        }
        bids
    }

    /// Tests one block for each bid. Gives the bids that go on to a next block, and the children pending.
    #[inline(always)]
    fn settle_bids<const N: usize>(
        &mut self,
        simd: impl Simd,
        offers: &Offers,
        page: &Page<N>,
        bids: usize,
    ) -> (usize, usize) {
        let (mut going_on, mut listed) = (0, 0);
        for index in 0..bids.min(PAGE) {
            let bid = self.bids[index];
            let block = &offers.blocks[usize::from(bid.block)];
            let good = simd.at_least(&block.gains, bid.need);
            let mask = good & page.states[usize::from(bid.parent)].free_lanes(simd, &block.probe);
            let places =
                self.pending[listed % (PAGE * LANES)..].first_chunk_mut().expect("there is a block to spare");
            simd.spread(mask, u32::from(bid.parent) << 16 | block.probe.first, places);
            listed += mask.count_ones() as usize;
            self.bids[going_on % PAGE] = Bid { block: bid.block + 1, ..bid };
            going_on += usize::from(good >> (LANES - 1));
        }
        (going_on, listed)
    }

    /// Values the pending children, and drops those that another list, or a twin piece, also gives.
    #[inline(always)]
    fn admit<const N: usize>(
        &mut self,
        wiring: Wiring,
        offers: &Offers,
        lists: &Lists,
        page: &Page<N>,
        listed: usize,
        mut found: usize,
    ) -> usize {
        if self.children.len() < found + listed {
            self.children.resize(found + listed, Child::default());
        }
        let is_plain = lists.broken == [false; 2] && self.elder_twins.is_empty();
        for &pending in &self.pending[..listed] {
            let (parent, index) = ((pending >> 16) as u8, pending as u16);
            let (state, offer) = (&page.states[usize::from(parent)], &offers.offers[usize::from(index)]);
            let (mut value, mut is_new) = (page.values[usize::from(parent)] + offer.gain, true);
            if !is_plain {
                let [first, second] = state.inputs(wiring);
                value += lists.unmet[0][usize::from(first)] + lists.unmet[1][usize::from(second)];
                is_new = ((offer.inputs[0] != first) == lists.broken[0])
                    & ((offer.inputs[1] != second) == lists.broken[1]);
                if let Some(&elder) = self.elder_twins.get(usize::from(offer.piece)) {
                    is_new &= (elder == offer.piece) | !state.is_free(elder);
                }
            }
            self.children[found] = Child { value, offer: index, parent };
            found += usize::from(is_new);
        }
        found
    }
}
