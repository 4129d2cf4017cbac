//! The engines' vector operations in AVX2, for x86-64. They are used only if the processor reports it at run time.

use std::{arch::x86_64::*, mem::transmute};

use super::{Bytes, LANES, SET_LANES, SINGLE_PIECES, Simd, Sixteen, Word};

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }

    #[inline(always)]
    fn set_lanes(self, mask: u8) -> __m256i {
        // SAFETY: `self` proves AVX2; no pointer is involved.
        unsafe { _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(SET_LANES[usize::from(mask)]))) }
    }
}

#[inline(always)]
fn vector(bytes: &Bytes) -> __m256i {
    // SAFETY: both types are 32 bytes, with every bit pattern valid.
    unsafe { transmute(*bytes) }
}

#[inline(always)]
fn bytes(vector: __m256i) -> Bytes {
    // SAFETY: both types are 32 bytes, with every bit pattern valid.
    unsafe { transmute(vector) }
}

impl Simd for Avx2 {
    const NAME: &str = "avx2";

    #[inline(always)]
    fn members(self, set: &Bytes, pieces: &[u8; LANES]) -> u8 {
        // SAFETY: `self` proves AVX2; no pointer is involved.
        unsafe {
            let pieces = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(*pieces)));
            let words = _mm256_permutevar8x32_epi32(vector(set), _mm256_srli_epi32::<5>(pieces));
            let to_sign_bit = _mm256_andnot_si256(pieces, _mm256_set1_epi32(31));
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_sllv_epi32(words, to_sign_bit))) as u8
        }
    }

    #[inline(always)]
    fn sixteen_members(self, set: &Bytes, pieces: &Sixteen) -> u32 {
        // SAFETY: `self` proves AVX2; each pair of types is of one size, with every bit pattern valid.
        unsafe {
            let ([low, high], [places, bits]) =
                (transmute::<Bytes, [__m128i; 2]>(*set), transmute::<Sixteen, [__m128i; 2]>(*pieces));
            // A shuffle gives 0 for a place with its top bit set, so each piece shows in one half alone.
            let upper = _mm_shuffle_epi8(high, _mm_xor_si128(places, _mm_set1_epi8(i8::MIN)));
            let found = _mm_and_si128(_mm_or_si128(_mm_shuffle_epi8(low, places), upper), bits);
            _mm_movemask_epi8(_mm_adds_epu8(found, _mm_set1_epi8(i8::MAX))) as u32
        }
    }

    #[inline(always)]
    fn without(self, set: &Bytes, piece: u8) -> Bytes {
        // SAFETY: `self` proves AVX2; no pointer is involved.
        bytes(unsafe { _mm256_andnot_si256(vector(&SINGLE_PIECES[usize::from(piece)]), vector(set)) })
    }

    #[inline(always)]
    fn at_least(self, values: &[i16; LANES], least: i16) -> u8 {
        // SAFETY: `self` proves AVX2; the load reads the 16 bytes of `values`.
        unsafe {
            let below = _mm_cmpgt_epi16(_mm_set1_epi16(least), _mm_loadu_si128(values.as_ptr().cast()));
            !_mm_movemask_epi8(_mm_packs_epi16(below, below)) as u8
        }
    }

    #[inline(always)]
    fn spread(self, mask: u8, base: u32, places: &mut [u32; LANES]) {
        // SAFETY: `self` proves AVX2; both types are 32 bytes, with every bit pattern valid.
        *places = unsafe {
            transmute::<__m256i, [u32; LANES]>(_mm256_add_epi32(
                self.set_lanes(mask),
                _mm256_set1_epi32(base as i32),
            ))
        };
    }

    #[inline(always)]
    fn compress(self, mask: u8, base: u32, values: &[Word; LANES], places: &mut [Word; LANES]) {
        // SAFETY: `self` proves AVX2; both types are 32 bytes, with every bit pattern valid.
        *places = unsafe {
            let picked = _mm256_permutevar8x32_epi32(
                transmute::<[Word; LANES], __m256i>(*values),
                self.set_lanes(mask),
            );
            transmute::<__m256i, [Word; LANES]>(_mm256_add_epi32(picked, _mm256_set1_epi32(base as i32)))
        };
    }

    #[inline(always)]
    fn overlaps(self, a: &[u8; 32], b: &[u8; 32]) -> u32 {
        // SAFETY: `self` proves AVX2; no pointer is involved.
        unsafe {
            let common = _mm256_and_si256(vector(&Bytes(*a)), vector(&Bytes(*b)));
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(common, _mm256_setzero_si256())) as u32
        }
    }

    #[inline(always)]
    fn unzip(self, pairs: &[[u8; 32]; 2]) -> [[u8; 32]; 2] {
        let (a, b) = (vector(&Bytes(pairs[0])), vector(&Bytes(pairs[1])));
        // SAFETY: `self` proves AVX2; no pointer is involved.
        unsafe {
            let low = _mm256_set1_epi16(0xff);
            let even = _mm256_packus_epi16(_mm256_and_si256(a, low), _mm256_and_si256(b, low));
            let odd = _mm256_packus_epi16(_mm256_srli_epi16::<8>(a), _mm256_srli_epi16::<8>(b));
            // Packing works within each half, so the middle quarters change places.
            [bytes(_mm256_permute4x64_epi64::<0xd8>(even)).0, bytes(_mm256_permute4x64_epi64::<0xd8>(odd)).0]
        }
    }

    #[inline(always)]
    fn saturating_add(self, a: &Bytes, b: &Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2; no pointer is involved.
        bytes(unsafe { _mm256_adds_epu8(vector(a), vector(b)) })
    }

    #[inline(always)]
    fn saturating_sub(self, a: &Bytes, b: &Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2; no pointer is involved.
        bytes(unsafe { _mm256_subs_epu8(vector(a), vector(b)) })
    }

    #[inline(always)]
    fn call<R>(self, hot_loop: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn compiled_for_avx2<R>(hot_loop: impl FnOnce() -> R) -> R {
            hot_loop()
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { compiled_for_avx2(hot_loop) }
    }
}
