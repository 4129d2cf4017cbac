//! The engines' vector operations in plain code: the fallback, and the reference that the others are tested against.

use super::{Bytes, LANES, SET_LANES, SINGLE_PIECES, Simd, Sixteen, Word};

#[derive(Clone, Copy)]
pub(in crate::search) struct Portable;

fn mask(is_set: impl Fn(usize) -> bool) -> u8 {
    (0..LANES).map(|lane| u8::from(is_set(lane)) << lane).sum()
}

impl Simd for Portable {
    const NAME: &str = "portable";

    #[inline]
    fn members(self, set: &Bytes, pieces: &[u8; LANES]) -> u8 {
        mask(|lane| set.0[usize::from(pieces[lane] / 8)] >> (pieces[lane] % 8) & 1 == 1)
    }

    #[inline]
    fn sixteen_members(self, set: &Bytes, pieces: &Sixteen) -> u32 {
        let byte = |place: u8| set.0[usize::from(place % 16 + place / 0x80 * 16)];
        (0..16).map(|lane| u32::from(byte(pieces.places[lane]) & pieces.bits[lane] != 0) << lane).sum()
    }

    #[inline]
    fn without(self, set: &Bytes, piece: u8) -> Bytes {
        let single = &SINGLE_PIECES[usize::from(piece)];
        Bytes(std::array::from_fn(|at| set.0[at] & !single.0[at]))
    }

    #[inline]
    fn at_least(self, values: &[i16; LANES], least: i16) -> u8 {
        mask(|lane| values[lane] >= least)
    }

    #[inline]
    fn spread(self, mask: u8, base: u32, places: &mut [u32; LANES]) {
        *places = SET_LANES[usize::from(mask)].map(|lane| base + u32::from(lane));
    }

    #[inline]
    fn compress(self, mask: u8, base: u32, values: &[Word; LANES], places: &mut [Word; LANES]) {
        *places = SET_LANES[usize::from(mask)]
            .map(|lane| (base + u32::from_le_bytes(values[usize::from(lane) % LANES])).to_le_bytes());
    }

    #[inline]
    fn overlaps(self, a: &[u8; 32], b: &[u8; 32]) -> u32 {
        (0..32).map(|at| u32::from(a[at] & b[at] != 0) << at).sum()
    }

    #[inline]
    fn unzip(self, pairs: &[[u8; 32]; 2]) -> [[u8; 32]; 2] {
        [0, 1].map(|odd| std::array::from_fn(|at| pairs.as_flattened()[2 * at + odd]))
    }

    #[inline]
    fn saturating_add(self, a: &Bytes, b: &Bytes) -> Bytes {
        Bytes(std::array::from_fn(|at| a.0[at].saturating_add(b.0[at])))
    }

    #[inline]
    fn saturating_sub(self, a: &Bytes, b: &Bytes) -> Bytes {
        Bytes(std::array::from_fn(|at| a.0[at].saturating_sub(b.0[at])))
    }
}
