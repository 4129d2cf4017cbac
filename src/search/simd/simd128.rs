//! The engines' vector operations in WebAssembly's 128-bit SIMD.

use std::{arch::wasm32::*, mem::transmute};

use super::{Bytes, LANES, SET_LANES, SINGLE_PIECES, Simd, Sixteen, Word};

#[derive(Clone, Copy)]
pub(super) struct Simd128;

#[inline(always)]
fn halves(bytes: &Bytes) -> [v128; 2] {
    // SAFETY: both types are 32 bytes, with every bit pattern valid.
    unsafe { transmute(*bytes) }
}

#[inline(always)]
fn bytes(halves: [v128; 2]) -> Bytes {
    // SAFETY: both types are 32 bytes, with every bit pattern valid.
    unsafe { transmute(halves) }
}

#[inline(always)]
fn twice(bytes: &[u8; LANES]) -> v128 {
    u64x2_splat(u64::from_le_bytes(*bytes))
}

#[inline(always)]
fn zero_lanes(bytes: v128) -> u32 {
    u8x16_bitmask(u8x16_eq(bytes, u8x16_splat(0))).into()
}

impl Simd for Simd128 {
    const NAME: &str = "simd128";

    #[inline(always)]
    fn members(self, set: &Bytes, pieces: &[u8; LANES]) -> u8 {
        let ([low, high], pieces) = (halves(set), twice(pieces));
        // A swizzle gives 0 for a place past 15, so each piece shows in one half alone.
        let places = u8x16_shr(pieces, 3);
        let found =
            v128_or(u8x16_swizzle(low, places), u8x16_swizzle(high, v128_xor(places, u8x16_splat(16))));
        let bits = u8x16_swizzle(u64x2_splat(0x8040_2010_0804_0201), v128_and(pieces, u8x16_splat(7)));
        u8x16_bitmask(u8x16_eq(v128_and(found, bits), bits)) as u8
    }

    #[inline(always)]
    fn sixteen_members(self, set: &Bytes, pieces: &Sixteen) -> u32 {
        // SAFETY: both types are 32 bytes, with every bit pattern valid.
        let ([low, high], [places, bits]) =
            (halves(set), unsafe { transmute::<Sixteen, [v128; 2]>(*pieces) });
        let found =
            v128_or(u8x16_swizzle(low, places), u8x16_swizzle(high, v128_xor(places, u8x16_splat(0x80))));
        zero_lanes(v128_and(found, bits)) ^ 0xffff
    }

    #[inline(always)]
    fn without(self, set: &Bytes, piece: u8) -> Bytes {
        let (set, single) = (halves(set), halves(&SINGLE_PIECES[usize::from(piece)]));
        bytes([v128_andnot(set[0], single[0]), v128_andnot(set[1], single[1])])
    }

    #[inline(always)]
    fn at_least(self, values: &[i16; LANES], least: i16) -> u8 {
        // SAFETY: both types are 16 bytes, with every bit pattern valid.
        let values: v128 = unsafe { transmute(*values) };
        i16x8_bitmask(i16x8_ge(values, i16x8_splat(least)))
    }

    #[inline(always)]
    fn spread(self, mask: u8, base: u32, places: &mut [u32; LANES]) {
        let (lanes, base) = (u16x8_extend_low_u8x16(twice(&SET_LANES[usize::from(mask)])), u32x4_splat(base));
        let sums =
            [u32x4_add(u32x4_extend_low_u16x8(lanes), base), u32x4_add(u32x4_extend_high_u16x8(lanes), base)];
        // SAFETY: both types are 32 bytes, with every bit pattern valid.
        *places = unsafe { transmute::<[v128; 2], [u32; LANES]>(sums) };
    }

    #[inline(always)]
    fn compress(self, mask: u8, base: u32, values: &[Word; LANES], places: &mut [Word; LANES]) {
        // SAFETY: both types are 32 bytes, with every bit pattern valid.
        let [low, high] = unsafe { transmute::<[Word; LANES], [v128; 2]>(*values) };
        let (lanes, base) = (u8x16_shl(twice(&SET_LANES[usize::from(mask)]), 2), u32x4_splat(base));
        let first = u8x16_shuffle::<0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3>(lanes, lanes);
        let second = u8x16_shuffle::<4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7>(lanes, lanes);
        let (in_low, in_high) = (u32x4_splat(0x0302_0100), u32x4_splat(0x1312_1110));
        // A fifth set lane is always in the upper half.
        let first = v128_or(
            u8x16_swizzle(low, v128_xor(first, in_low)),
            u8x16_swizzle(high, v128_xor(first, in_high)),
        );
        let sums = [u32x4_add(first, base), u32x4_add(u8x16_swizzle(high, v128_xor(second, in_high)), base)];
        // SAFETY: both types are 32 bytes, with every bit pattern valid.
        *places = unsafe { transmute::<[v128; 2], [Word; LANES]>(sums) };
    }

    #[inline(always)]
    fn overlaps(self, a: &[u8; 32], b: &[u8; 32]) -> u32 {
        let (a, b) = (halves(&Bytes(*a)), halves(&Bytes(*b)));
        !(zero_lanes(v128_and(a[0], b[0])) | zero_lanes(v128_and(a[1], b[1])) << 16)
    }

    #[inline(always)]
    fn unzip(self, pairs: &[[u8; 32]; 2]) -> [[u8; 32]; 2] {
        let (a, b) = (halves(&Bytes(pairs[0])), halves(&Bytes(pairs[1])));
        let even = u8x16_shuffle::<0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30>;
        let odd = u8x16_shuffle::<1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31>;
        [bytes([even(a[0], a[1]), even(b[0], b[1])]).0, bytes([odd(a[0], a[1]), odd(b[0], b[1])]).0]
    }

    #[inline(always)]
    fn saturating_add(self, a: &Bytes, b: &Bytes) -> Bytes {
        let (a, b) = (halves(a), halves(b));
        bytes([u8x16_add_sat(a[0], b[0]), u8x16_add_sat(a[1], b[1])])
    }

    #[inline(always)]
    fn saturating_sub(self, a: &Bytes, b: &Bytes) -> Bytes {
        let (a, b) = (halves(a), halves(b));
        bytes([u8x16_sub_sat(a[0], b[0]), u8x16_sub_sat(a[1], b[1])])
    }
}
