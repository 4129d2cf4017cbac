//! The batched search's candidate index: the pieces, or pairs of pieces, that fit a step, by the colours to be matched.
//!
//! They are stored in *probes* of eight, each of which is tested against a state's free pieces with SIMD shuffles.

use super::stride::{SEAMS, Shape};
use crate::{
    puzzle::{Colour, Side, Tile},
    search::{
        plan::{Choice, Facing, Plan},
        simd::{Bytes, LANES, Simd, Sixteen, Word},
        state::State,
        symmetry::Symmetry,
    },
};

/// Leads to eight candidates.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub(super) struct ProbeEntry {
    pub probe: u16,
    /// The lanes whose first piece and turn no earlier lane has: each is one placement.
    pub heads: u8,
    /// 1 if the next probe is for the same colours.
    pub goes_on: u8,
}

impl ProbeEntry {
    /// Its fields in their order, for a list that SIMD takes apart.
    #[inline(always)]
    pub fn to_word(self) -> Word {
        (u32::from(self.probe) | u32::from(self.heads) << 16 | u32::from(self.goes_on) << 24).to_le_bytes()
    }
}

/// What the test of a child needs of its move: what that adds to the next stride's key, in the low half, and above it
/// the two pieces within their banks. A single cell's move names its piece twice.
pub(super) type MoveHead = Word;

/// The key of a [`MoveHead`], or the probe of an entry's word.
#[inline(always)]
pub(super) fn low_half(word: &Word) -> u16 {
    u16::from_le_bytes([word[0], word[1]])
}

/// The rest of what a candidate does to a state.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub(super) struct MoveTail {
    pub outputs: [Colour; SEAMS],
    /// Each piece's bank, in a half of the byte.
    pub banks: u8,
}

#[inline(always)]
pub(super) fn pieces_of(head: MoveHead, banks: u8) -> [u16; 2] {
    let [_, _, first, second] = head;
    [u16::from_le_bytes([first, banks & 0xf]), u16::from_le_bytes([second, banks >> 4])]
}

/// The pieces that are free after a move.
#[inline(always)]
pub(super) fn free_after<const N: usize>(
    simd: impl Simd,
    state: &State<N>,
    head: &MoveHead,
    banks: u8,
) -> [Bytes; N] {
    let (mut free, [first, second]) = (state.free, [usize::from(banks) % N, usize::from(banks >> 4) % N]);
    free[first] = simd.without(&free[first], head[2]);
    free[second] = simd.without(&free[second], head[3]);
    free
}

pub(super) struct StrideTable<const N: usize> {
    /// For any one key.
    pub max_probes: usize,
    pub by_key: Vec<ProbeEntry>,
    /// These five go by probe. The first probe is empty, and serves every key with no candidates.
    pub entries: Vec<ProbeEntry>,
    /// For each bank, the eight first pieces and then the eight seconds.
    pub probes: Vec<[Sixteen; N]>,
    pub move_heads: Vec<[MoveHead; LANES]>,
    pub move_tails: Vec<[MoveTail; LANES]>,
    pub tiles: Vec<[[Tile; 2]; LANES]>,
    /// By probe, the lanes with a piece that must wait for an identical one; and whether there are any.
    pub copies: Vec<u8>,
    pub has_copies: bool,
}

/// A first piece with a second, or with none if nothing fits beside it.
#[derive(Clone, Copy)]
struct Candidate {
    first: Choice,
    second: Option<Choice>,
    is_head: bool,
}

impl<const N: usize> StrideTable<N> {
    pub fn new(plan: &Plan, symmetry: &Symmetry, shape: Shape) -> StrideTable<N> {
        let buckets = buckets(plan, symmetry, shape);
        let max_probes = buckets.iter().map(|bucket| bucket.len().div_ceil(LANES)).fold(1, usize::max);
        let mut table = StrideTable {
            max_probes,
            by_key: Vec::new(),
            entries: Vec::new(),
            probes: Vec::new(),
            move_heads: Vec::new(),
            move_tails: Vec::new(),
            tiles: Vec::new(),
            copies: Vec::new(),
            has_copies: false,
        };
        let outputs: Vec<_> = shape.sides(Facing::Later).zip(shape.feeds).collect();
        table.push(symmetry, &outputs, &[], 0);
        for bucket in &buckets {
            let first = if bucket.is_empty() { 0 } else { table.entries.len() };
            (0..bucket.len()).step_by(LANES).for_each(|start| table.push(symmetry, &outputs, bucket, start));
            table.by_key.push(table.entries[first]);
        }
        table
    }

    /// Adds the probe for a bucket's candidates from `start` on.
    fn push(
        &mut self,
        symmetry: &Symmetry,
        outputs: &[((usize, Side), usize)],
        bucket: &[Candidate],
        start: usize,
    ) {
        let mut entry = ProbeEntry {
            probe: self.entries.len() as u16,
            heads: 0,
            goes_on: (bucket.len() > start + LANES).into(),
        };
        let (mut probe, mut tiles) = ([Sixteen::NONE; N], [[Tile([0; 4]); 2]; LANES]);
        let (mut heads, mut tails) = ([MoveHead::default(); LANES], [MoveTail::default(); LANES]);
        let mut copies = 0;
        for (lane, &Candidate { first, second, is_head }) in bucket[start..].iter().take(LANES).enumerate() {
            entry.heads |= u8::from(is_head) << lane;
            for (place, choice) in [(lane, Some(first)), (LANES + lane, second)] {
                let Some([piece, bank]) = choice.map(|choice| choice.piece.to_le_bytes()) else { continue };
                copies |= u8::from(symmetry.is_copy(u16::from_le_bytes([piece, bank]))) << lane;
                probe[usize::from(bank)].set(place, piece);
                heads[lane][2 + place / LANES] = piece;
                tails[lane].banks |= bank << (4 * (place / LANES));
            }
            tiles[lane] = [first.tile, second.unwrap_or(first).tile];
            let mut key = 0;
            for (output, &((cell, side), weight)) in outputs.iter().enumerate() {
                tails[lane].outputs[output] = tiles[lane][cell][side];
                key += (weight * usize::from(tiles[lane][cell][side])) as u16;
            }
            heads[lane][..2].copy_from_slice(&key.to_le_bytes());
        }
        self.entries.push(entry);
        self.probes.push(probe);
        self.move_heads.push(heads);
        self.move_tails.push(tails);
        self.tiles.push(tiles);
        self.copies.push(copies);
        self.has_copies |= copies != 0;
    }
}

fn buckets(plan: &Plan, symmetry: &Symmetry, shape: Shape) -> Vec<Vec<Candidate>> {
    let choices = |kind| symmetry.sift(plan.matching_choices(kind));
    let weighted: Vec<_> = shape
        .sides(Facing::Earlier)
        .zip(0..)
        .map(|((cell, side), power)| (cell, side, plan.colours.pow(power)))
        .collect();
    let key = |cell: usize, choice: Choice| -> usize {
        let own = weighted.iter().filter(|&&(of, ..)| of == cell);
        own.map(|&(_, side, weight)| weight * usize::from(choice.tile[side])).sum()
    };
    let mut buckets = vec![Vec::new(); shape.keys(plan)];
    let Some((second_kind, link)) = shape.second else {
        for choice in choices(shape.first) {
            buckets[key(0, choice)].push(Candidate { first: choice, second: Some(choice), is_head: true });
        }
        return buckets;
    };
    // The second cell's colours are the key's higher digits.
    let first_keys = plan.colours.pow(shape.first.sides(Facing::Earlier).count() as u32);
    let mut seconds = vec![vec![Vec::new(); buckets.len() / first_keys]; plan.colours];
    for second in choices(second_kind) {
        seconds[usize::from(second.tile[link])][key(1, second) / first_keys].push(second);
    }
    for first in choices(shape.first) {
        let buckets = buckets.iter_mut().skip(key(0, first)).step_by(first_keys);
        for (bucket, seconds) in buckets.zip(&seconds[usize::from(first.tile[link.opposite()])]) {
            let mut seconds = seconds.iter().copied().filter(|second| second.piece != first.piece);
            bucket.push(Candidate { first, second: seconds.next(), is_head: true });
            bucket.extend(seconds.map(|second| Candidate { first, second: Some(second), is_head: false }));
        }
    }
    buckets
}
