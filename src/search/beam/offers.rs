//! The candidates of one step, each with what it adds to a parent's value, best first.

use super::{
    schedule::UNITS_PER_NAT,
    value::{SideGains, Valuer},
};
use crate::{
    puzzle::{Colour, Random, Side},
    search::{
        plan::{Choice, Facing, Kind, Plan, colours_on},
        simd::LANES,
        state::{Placement, Probe},
    },
};

/// Breaks ties, and makes each seed a different search.
const JITTER: usize = (0.06 * UNITS_PER_NAT) as usize;

/// A candidate, with which of the two earlier sides it breaks taken as given.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Offer {
    pub placement: Placement,
    pub gain: i32,
    /// Its colours on the earlier sides.
    pub inputs: [Colour; 2],
    /// Its place among the step's choices.
    pub choice: u16,
    pub piece: u16,
    pub breaks: u16,
}

/// Eight offers of a list, which goes on in the next block if this one is full.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Block {
    pub probe: Probe,
    /// `i16::MIN` where there is no offer.
    pub gains: [i16; LANES],
}

/// The offers that break a given set of the earlier sides.
pub(super) struct Lists {
    pub broken: [bool; 2],
    /// By the key of the colours that must match, with grey for a broken side.
    pub first_blocks: Vec<u16>,
    /// For each earlier side, by the colour left unmatched there; all zero if it is not broken.
    pub unmet: [[i32; 256]; 2],
    /// No child gains more from these lists.
    pub best_gain: i32,
}

#[derive(Default)]
pub(super) struct Offers {
    pub offers: Vec<Offer>,
    /// The first is empty, and serves every key with no offers.
    pub blocks: Vec<Block>,
    pub lists: Vec<Lists>,
}

impl Offers {
    pub fn new(
        plan: &Plan,
        kind: Kind,
        choices: &[Choice],
        valuer: &Valuer,
        gains: &[SideGains],
        random: &mut Random,
    ) -> Offers {
        let of = |side: Side, colour: Colour| gains[valuer.strand(kind, side, colour)];
        let gain_if_matched = |choice: &Choice| {
            let side_gain = |side: Side| {
                let own = of(side, choice.tile[side]);
                match kind.0[side as usize] {
                    Facing::Rim => 0,
                    Facing::Pin(colour) if colour != choice.tile[side] => {
                        own.wasted + of(side, colour).unmet - valuer.break_price
                    }
                    Facing::Pin(_) | Facing::Earlier => own.meets,
                    Facing::Later => own.opens,
                    Facing::Outside | Facing::Fixed(_) => own.wasted,
                }
            };
            Side::ALL.into_iter().map(side_gain).sum::<i32>() + random.below(JITTER) as i32
        };
        let matched: Vec<i32> = choices.iter().map(gain_if_matched).collect();
        // Only differences count; this keeps the gains within 16 bits.
        let best = matched.iter().copied().max().unwrap_or(0);

        let (inputs, outputs) = (kind.pair(Facing::Earlier), kind.pair(Facing::Later));
        let mut all = Offers::default();
        all.push_block(&[]);
        for broken in [[false, false], [true, false], [false, true], [true, true]] {
            let broken_sides = [0, 1].map(|input| inputs[input].filter(|_| broken[input]));
            if broken_sides.map(|side| side.is_some()) != broken {
                continue;
            }
            let offer = |(index, &choice): (usize, &Choice)| {
                let loss = |&side: &Side| {
                    let own = of(side, choice.tile[side]);
                    own.meets - own.wasted + valuer.break_price
                };
                let gain = matched[index] - best - broken_sides.iter().flatten().map(loss).sum::<i32>();
                Offer {
                    placement: Placement::new(choice, outputs),
                    gain: gain.clamp(-i32::from(i16::MAX), i16::MAX.into()),
                    inputs: colours_on(choice.tile, inputs),
                    choice: index as u16,
                    piece: choice.piece,
                    breaks: (kind.pin_breaks(choice.tile) + broken_sides.iter().flatten().count()) as u16,
                }
            };
            let mut unmet = [[0; 256]; 2];
            for (side, unmet) in broken_sides.into_iter().zip(&mut unmet) {
                let colours = (0..plan.colours as Colour).zip(unmet);
                colours.for_each(|(colour, unmet)| *unmet = side.map_or(0, |side| of(side, colour).unmet));
            }
            all.push_lists(plan, broken, unmet, &choices.iter().enumerate().map(offer).collect::<Vec<_>>());
        }
        all
    }

    fn push_lists(&mut self, plan: &Plan, broken: [bool; 2], unmet: [[i32; 256]; 2], offers: &[Offer]) {
        let key =
            |offer: &Offer| plan.key([0, 1].map(|input| if broken[input] { 0 } else { offer.inputs[input] }));
        let rank = |offer: &Offer| {
            (key(offer) as u64) << 32
                | ((i32::from(i16::MAX) - offer.gain) as u64) << 16
                | u64::from(offer.choice)
        };
        let mut ranks: Vec<u64> = offers.iter().map(rank).collect();
        ranks.sort_unstable();
        let sorted: Vec<Offer> = ranks.into_iter().map(|rank| offers[usize::from(rank as u16)]).collect();

        let mut first_blocks = vec![0; plan.colours * plan.colours];
        for list in sorted.chunk_by(|a, b| key(a) == key(b)) {
            first_blocks[key(&list[0])] = self.blocks.len() as u16;
            let (full, rest) = list.as_chunks::<LANES>();
            full.iter().for_each(|offers| self.push_block(offers));
            self.push_block(rest);
        }
        let best_unmet: i32 = unmet.iter().filter_map(|by_colour| by_colour.iter().max()).sum();
        let best_gain = offers.iter().map(|offer| offer.gain).max().unwrap_or(0) + best_unmet;
        self.lists.push(Lists { broken, first_blocks, unmet, best_gain });
    }

    fn push_block(&mut self, offers: &[Offer]) {
        let gains = std::array::from_fn(|lane| offers.get(lane).map_or(i16::MIN, |offer| offer.gain as i16));
        let probe = Probe::new(offers.iter().map(|offer| offer.piece), self.offers.len());
        self.blocks.push(Block { probe, gains });
        self.offers.extend(offers);
    }
}
