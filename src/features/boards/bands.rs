//! Locality-sensitive hashing: finds the boards that may share many cells with a given one, in constant time.
//!
//! Two boards that share many cells very likely agree in a whole band of a few cells. So each board is listed under
//! the hash of each of its bands, and those listed most often under another's bands are its candidates.

use super::cells::Cells;

/// A bucket is one cache line. The table is at most half full.
const SLOTS: usize = 16;
/// A band that more boards have says little about which of them is nearest.
const MAX_BOARDS_A_BAND: usize = 4;
const MAX_CANDIDATES: usize = 8;
const WIDEST_BAND: usize = 4;
/// Of a pair that only just shares enough cells, with its differences scattered at random.
const MAX_CHANCE_OF_A_MISS: f64 = 0.02;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([u32; SLOTS]);

pub(super) struct BandIndex {
    width: usize,
    /// A slot is 0, or a board's number from 1 in its low bits and some of the band's hash in the others.
    buckets: Vec<Bucket>,
    number_mask: u32,
    /// Of the board last looked up.
    hashes: Vec<u64>,
    /// For each listed board; all 0 between look-ups.
    votes: Vec<u32>,
}

/// Wide bands give few false candidates, and narrow ones miss few true ones.
fn band_width(placed: usize, percent_shared: usize) -> usize {
    let power = |base: f64, exponent: usize| (0..exponent).fold(1.0, |product, _| product * base);
    let misses = |width: usize| power(1.0 - power(percent_shared as f64 / 100.0, width), placed / width);
    (2..=WIDEST_BAND).rfind(|&width| misses(width) <= MAX_CHANCE_OF_A_MISS).unwrap_or(1)
}

impl BandIndex {
    /// For up to so many boards, which have `placed` tiles on average.
    pub fn new(boards: usize, placed: usize, percent_shared: usize) -> BandIndex {
        let width = band_width(placed, percent_shared);
        let bands = boards * placed.div_ceil(width);
        BandIndex {
            width,
            buckets: vec![Bucket([0; SLOTS]); 2 * bands / SLOTS + SLOTS],
            number_mask: (boards as u32 + 1).next_power_of_two() - 1,
            hashes: Vec::new(),
            votes: Vec::new(),
        }
    }

    fn bucket(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    /// A few of the listed boards, by their numbers from 0: those that have the most bands in common with this one.
    pub fn candidates(&mut self, cells: &Cells) -> Vec<usize> {
        cells.bands(self.width, &mut self.hashes);
        // With no branch between them, these reads wait for memory together.
        std::hint::black_box(
            self.hashes.iter().fold(0, |any, &hash| any | self.buckets[self.bucket(hash)].0[0]),
        );
        let mut voted = Vec::new();
        for &hash in &self.hashes {
            let Bucket(slots) = &self.buckets[self.bucket(hash)];
            if count_under(slots, hash, self.number_mask) == 0 {
                continue;
            }
            for &slot in slots.iter().take_while(|&&slot| slot != 0) {
                if is_under(slot, hash, self.number_mask) {
                    let board = (slot & self.number_mask) as usize - 1;
                    if self.votes[board] == 0 {
                        voted.push(board);
                    }
                    self.votes[board] += 1;
                }
            }
        }
        let mut ranks: Vec<u128> = Vec::new();
        for board in voted {
            ranks.push(u128::from(!std::mem::take(&mut self.votes[board])) << 32 | board as u128);
        }
        ranks.sort_unstable();
        ranks.iter().take(MAX_CANDIDATES).map(|&rank| rank as u32 as usize).collect()
    }

    /// Lists the board that was last looked up, under the next number.
    pub fn list_last(&mut self) {
        self.votes.push(0);
        for &hash in &self.hashes {
            let bucket = self.bucket(hash);
            let Bucket(slots) = &mut self.buckets[bucket];
            let used = slots.iter().map(|&slot| u32::from(slot != 0)).sum::<u32>() as usize;
            if used < SLOTS && count_under(slots, hash, self.number_mask) < MAX_BOARDS_A_BAND {
                slots[used] = hash as u32 & !self.number_mask | self.votes.len() as u32;
            }
        }
    }
}

fn is_under(slot: u32, hash: u64, number_mask: u32) -> bool {
    ((slot ^ hash as u32) & !number_mask == 0) & (slot != 0)
}

fn count_under(slots: &[u32; SLOTS], hash: u64, number_mask: u32) -> usize {
    slots.iter().map(|&slot| u32::from(is_under(slot, hash, number_mask))).sum::<u32>() as usize
}
