//! The least value that a child must have: estimated before a step, and raised if too many pass.

use super::{Pass, revalue};
use crate::search::{
    beam::{
        generation::{Generation, PAGE, Page},
        history::History,
        offers::Offers,
        schedule::UNITS_PER_NAT,
    },
    simd::Simd,
};

/// A threshold that every child passes.
pub(super) const KEEP_ALL: i32 = i32::MIN / 2;

impl<const N: usize> Pass<N> {
    /// The value that about `width` children reach.
    #[inline(always)]
    pub(super) fn threshold(
        &mut self,
        simd: impl Simd,
        offers: &Offers,
        revalues: bool,
        width: usize,
    ) -> i32 {
        let parents = self.newest.len();
        let mut sample = Generation::default();
        for index in spread_over(parents, (parents / 32).clamp(PAGE, 16 * PAGE)) {
            let page = sample.open_page(&mut self.spare);
            (page.states[page.len], page.values[page.len], page.breaks[page.len]) = self.newest.get(index);
            page.len += 1;
        }
        if revalues {
            for page in &mut sample.pages {
                revalue(simd, &self.valuer, page);
            }
        }
        let wanted = (width as u64 * sample.len() as u64).div_ceil(parents as u64) as usize;
        let mut values: Vec<i32> = sample.values().collect();
        let start = nth_best(&mut values, wanted.min(sample.len()).div_ceil(2));
        let mut threshold = KEEP_ALL;
        for nats in [1, 2, 3, 4, 6, 8, 11, 15, 20, 30, 1 << 16] {
            let floor = start - nats * UNITS_PER_NAT as i32;
            values.clear();
            for page in &sample.pages {
                let children =
                    self.gatherer.gather(simd, (&self.plan, self.wirings[self.depth], offers), page, floor);
                values.extend(children.iter().map(|child| child.value));
            }
            if values.len() > wanted {
                threshold = nth_best(&mut values, wanted);
                break;
            }
        }
        sample.truncate(0, &mut self.spare);
        threshold
    }
}

/// Up to `count` evenly spaced places below `len`.
pub(super) fn spread_over(len: usize, count: usize) -> impl Iterator<Item = usize> {
    let count = count.min(len) as u64;
    (0..count).map(move |place| ((2 * place + 1) * len as u64 / (2 * count)) as usize)
}

/// The `n`-th highest value, from 1.
fn nth_best(values: &mut [i32], n: usize) -> i32 {
    *values.select_nth_unstable(values.len() - n).1
}

/// Drops the worst ninth of at least two children, and gives the lowest value kept.
#[cold]
pub(super) fn thin<const N: usize>(
    children: &mut Generation<N>,
    history: &mut History,
    spare: &mut Vec<Box<Page<N>>>,
) -> i32 {
    let len = children.len();
    let (wanted, first_link) = (len - len.div_ceil(9), history.links.len() - len);
    let lowest = nth_best(&mut children.values().collect::<Vec<_>>(), wanted);
    let mut ties = wanted - children.values().filter(|&value| value > lowest).count();
    let mut kept = 0;
    for index in 0..len {
        let member = children.get(index);
        if member.1 > lowest || (member.1 == lowest && ties > 0) {
            ties -= usize::from(member.1 == lowest);
            children.set(kept, member);
            history.links[first_link + kept] = history.links[first_link + index];
            kept += 1;
        }
    }
    children.truncate(kept, spare);
    history.links.truncate(first_link + kept);
    lowest
}
