//! Stream compaction for the SIMD engines: lists the children that passed a test, with no branch on the data.
//!
//! One loop tests, and another lists. In a single loop, each load would wait for the address of the store before it,
//! which depends on how many had survived.

use super::simd::{LANES, Simd, apart};

/// The most states expanded at once.
pub(super) const BATCH: usize = 256;
pub(super) const MAX_PENDING: usize = BATCH * LANES;

/// A child to be: its parent's place in the batch in the top byte, and its candidate's place below.
pub(super) type Pending = u32;

#[inline(always)]
pub(super) fn pending(parent: u8, candidate: u32) -> Pending {
    u32::from(parent) << 24 | candidate
}

#[inline(always)]
pub(super) fn parent_and_candidate(pending: Pending) -> (usize, usize) {
    ((pending >> 24) as usize, pending as usize & 0xff_ffff)
}

/// For each probe of a round, the lanes that passed and the pending child of lane 0.
pub(super) struct Survivors {
    pub masks: [u8; BATCH],
    pub bases: [Pending; BATCH],
    pub list: [Pending; MAX_PENDING + 8 * LANES],
}

impl Survivors {
    pub fn new() -> Survivors {
        Survivors { masks: [0; _], bases: [0; _], list: [0; _] }
    }

    /// Lists the children of the first `probes`, and gives their number.
    pub fn list(&mut self, simd: impl Simd, probes: usize) -> usize {
        apart!(simd, self.spread(simd, probes))
    }

    #[inline(always)]
    fn spread(&mut self, simd: impl Simd, probes: usize) -> usize {
        let mut listed = 0;
        for (group, bases) in self.bases.as_chunks::<8>().0.iter().enumerate().take(probes.div_ceil(8)) {
            let masks = eight_of(&self.masks, group, probes);
            // The remainder changes nothing, but spares eight bounds checks.
            let (room, mut used) = (&mut self.list[listed % MAX_PENDING..][..8 * LANES], 0);
            macro_rules! unrolled {
                ($($index:literal)*) => {$(
                    let mask = (masks >> (8 * $index)) as usize & 0xff;
                    simd.spread(mask as u8, bases[$index], room_at(room, used));
                    used += mask.count_ones() as usize;
                )*};
            }
            unrolled!(0 1 2 3 4 5 6 7);
            listed += used;
        }
        listed
    }
}

/// The places of a list that one probe's children are written to.
#[inline(always)]
pub(super) fn room_at<T>(list: &mut [T], used: usize) -> &mut [T; LANES] {
    list[used..].first_chunk_mut().expect("there is room for every lane")
}

/// A group of eight bytes as one word, with those from `len` on as zero.
#[inline(always)]
pub(super) fn eight_of<const SIZE: usize>(bytes: &[u8; SIZE], group: usize, len: usize) -> u64 {
    let spare = (8 * group + 8).saturating_sub(len);
    u64::from_le_bytes(bytes.as_chunks::<8>().0[group]) & u64::MAX >> (8 * spare)
}

/// Moves to the front those of the first `len` items whose flag is 1, and gives their number.
#[inline(always)]
pub(super) fn sift<T: Copy, const SIZE: usize>(
    items: &mut [T; SIZE],
    flags: &[u8; SIZE],
    len: usize,
) -> usize {
    let mut kept = 0;
    for group in 0..len.min(SIZE).div_ceil(8) {
        let flags = eight_of(flags, group, len);
        if flags != 0 {
            for (index, item) in items.as_chunks::<8>().0[group].into_iter().enumerate() {
                items[kept % SIZE] = item;
                kept += (flags >> (8 * index)) as usize & 1;
            }
        }
    }
    kept
}
