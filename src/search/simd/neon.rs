//! The engines' vector operations in NEON, which every 64-bit Arm processor has.

use std::{arch::aarch64::*, mem::transmute};

use super::{Bytes, LANES, SET_LANES, SINGLE_PIECES, Simd, Sixteen, Word};

#[derive(Clone, Copy)]
pub(super) struct Neon;

#[inline(always)]
fn halves(bytes: &Bytes) -> uint8x16x2_t {
    // SAFETY: both types are 32 bytes, with every bit pattern valid.
    unsafe { transmute(*bytes) }
}

#[inline(always)]
fn bytes(low: uint8x16_t, high: uint8x16_t) -> Bytes {
    // SAFETY: both types are 32 bytes, with every bit pattern valid.
    unsafe { transmute([low, high]) }
}

/// A bit for each lane, whose bits are all set or all clear.
#[inline(always)]
fn mask(lanes: uint8x8_t) -> u8 {
    // SAFETY: NEON is part of this target; no pointer is involved.
    unsafe { vaddv_u8(vand_u8(lanes, vcreate_u8(0x8040_2010_0804_0201))) }
}

#[inline(always)]
fn sixteen_mask(lanes: uint8x16_t) -> u32 {
    // SAFETY: NEON is part of this target; no pointer is involved.
    unsafe { u32::from(mask(vget_low_u8(lanes))) | u32::from(mask(vget_high_u8(lanes))) << 8 }
}

impl Simd for Neon {
    const NAME: &str = "neon";

    #[inline(always)]
    fn members(self, set: &Bytes, pieces: &[u8; LANES]) -> u8 {
        // SAFETY: NEON is part of this target; the load reads the 8 bytes of `pieces`.
        mask(unsafe {
            let pieces = vld1_u8(pieces.as_ptr());
            let bits = vshl_u8(vdup_n_u8(1), vreinterpret_s8_u8(vand_u8(pieces, vdup_n_u8(7))));
            vtst_u8(vqtbl2_u8(halves(set), vshr_n_u8::<3>(pieces)), bits)
        })
    }

    #[inline(always)]
    fn sixteen_members(self, set: &Bytes, pieces: &Sixteen) -> u32 {
        let set = halves(set);
        // SAFETY: NEON is part of this target; each load reads the 16 bytes of its array.
        unsafe {
            let (places, bits) = (vld1q_u8(pieces.places.as_ptr()), vld1q_u8(pieces.bits.as_ptr()));
            // A lookup passes over a place past 15, so each piece comes from one half alone.
            let found = vqtbx1q_u8(vqtbl1q_u8(set.0, places), set.1, veorq_u8(places, vdupq_n_u8(0x80)));
            sixteen_mask(vtstq_u8(found, bits))
        }
    }

    #[inline(always)]
    fn without(self, set: &Bytes, piece: u8) -> Bytes {
        let (set, single) = (halves(set), halves(&SINGLE_PIECES[usize::from(piece)]));
        // SAFETY: NEON is part of this target; no pointer is involved.
        unsafe { bytes(vbicq_u8(set.0, single.0), vbicq_u8(set.1, single.1)) }
    }

    #[inline(always)]
    fn at_least(self, values: &[i16; LANES], least: i16) -> u8 {
        // SAFETY: NEON is part of this target; the load reads the 16 bytes of `values`.
        mask(unsafe { vmovn_u16(vcgeq_s16(vld1q_s16(values.as_ptr()), vdupq_n_s16(least))) })
    }

    #[inline(always)]
    fn spread(self, mask: u8, base: u32, places: &mut [u32; LANES]) {
        // SAFETY: NEON is part of this target; the load reads one 8-byte row, and the stores fill `places`.
        unsafe {
            let (lanes, base) = (vmovl_u8(vld1_u8(SET_LANES[usize::from(mask)].as_ptr())), vdupq_n_u32(base));
            vst1q_u32(places.as_mut_ptr(), vaddw_u16(base, vget_low_u16(lanes)));
            vst1q_u32(places.as_mut_ptr().add(4), vaddw_high_u16(base, lanes));
        }
    }

    #[inline(always)]
    fn compress(self, mask: u8, base: u32, values: &[Word; LANES], places: &mut [Word; LANES]) {
        // SAFETY: NEON is part of this target; the loads read one 8-byte row and `values`, and the stores fill `places`.
        unsafe {
            let (lanes, base) = (vmovl_u8(vld1_u8(SET_LANES[usize::from(mask)].as_ptr())), vdupq_n_u32(base));
            let values = vld1q_u8_x2(values.as_ptr().cast());
            for (first, lanes) in [(0, vmovl_u16(vget_low_u16(lanes))), (4, vmovl_high_u16(lanes))] {
                let lane_bytes =
                    vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), lanes, 0x0404_0404));
                let picked = vreinterpretq_u32_u8(vqtbl2q_u8(values, lane_bytes));
                vst1q_u8(
                    places.as_mut_ptr().add(first).cast(),
                    vreinterpretq_u8_u32(vaddq_u32(picked, base)),
                );
            }
        }
    }

    #[inline(always)]
    fn overlaps(self, a: &[u8; 32], b: &[u8; 32]) -> u32 {
        let (a, b) = (halves(&Bytes(*a)), halves(&Bytes(*b)));
        // SAFETY: NEON is part of this target; no pointer is involved.
        unsafe { sixteen_mask(vtstq_u8(a.0, b.0)) | sixteen_mask(vtstq_u8(a.1, b.1)) << 16 }
    }

    #[inline(always)]
    fn unzip(self, pairs: &[[u8; 32]; 2]) -> [[u8; 32]; 2] {
        let (a, b) = (halves(&Bytes(pairs[0])), halves(&Bytes(pairs[1])));
        // SAFETY: NEON is part of this target; no pointer is involved.
        unsafe {
            [
                bytes(vuzp1q_u8(a.0, a.1), vuzp1q_u8(b.0, b.1)).0,
                bytes(vuzp2q_u8(a.0, a.1), vuzp2q_u8(b.0, b.1)).0,
            ]
        }
    }

    #[inline(always)]
    fn saturating_add(self, a: &Bytes, b: &Bytes) -> Bytes {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: NEON is part of this target; no pointer is involved.
        unsafe { bytes(vqaddq_u8(a.0, b.0), vqaddq_u8(a.1, b.1)) }
    }

    #[inline(always)]
    fn saturating_sub(self, a: &Bytes, b: &Bytes) -> Bytes {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: NEON is part of this target; no pointer is involved.
        unsafe { bytes(vqsubq_u8(a.0, b.0), vqsubq_u8(a.1, b.1)) }
    }
}
