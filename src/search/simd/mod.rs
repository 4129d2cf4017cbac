//! The few vector operations that the fast engines are made of, once for each instruction set.
//!
//! This is the only module with `unsafe` code. The engines are written once, generic over [`Simd`].
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

pub(super) use portable::Portable;
use serde::{Deserialize, Serialize};

/// Candidates tested at once.
pub(super) const LANES: usize = 8;

/// A set of up to 256 pieces, a bit each, or 32 small counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub(super) struct Bytes(pub [u8; 32]);

impl Bytes {
    pub const ZERO: Bytes = Bytes([0; 32]);
}

/// A number of 32 bits, lowest byte first, whose parts can be loaded by themselves.
pub(super) type Word = [u8; 4];

/// Up to sixteen pieces, laid out to be looked up in a set with byte shuffles.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Sixteen {
    /// Each piece's byte within a half of the set, with the top bit set for the upper half.
    places: [u8; 16],
    /// Its bit in that byte, or 0 for no piece.
    bits: [u8; 16],
}

impl Sixteen {
    pub const NONE: Sixteen = Sixteen { places: [0; 16], bits: [0; 16] };

    pub fn set(&mut self, lane: usize, piece: u8) {
        (self.places[lane], self.bits[lane]) = ((piece & 0x80) | ((piece / 8) % 16), 1 << (piece % 8));
    }
}

/// For each mask, the numbers of its set bits, lowest first.
static SET_LANES: [[u8; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut left, mut found) = (mask, 0);
        while left != 0 {
            table[mask][found] = left.trailing_zeros() as u8;
            (left, found) = (left & (left - 1), found + 1);
        }
        mask += 1;
    }
    table
};

/// For each piece, the set that holds it alone.
static SINGLE_PIECES: [Bytes; 256] = {
    let mut table = [Bytes::ZERO; 256];
    let mut piece = 0;
    while piece < 256 {
        table[piece].0[piece / 8] = 1 << (piece % 8);
        piece += 1;
    }
    table
};

/// A value of such a type is proof that its instructions can run. Masks have a bit for each lane.
pub(super) trait Simd: Copy {
    const NAME: &str;

    /// Which of the pieces are in the set.
    fn members(self, set: &Bytes, pieces: &[u8; LANES]) -> u8;

    fn sixteen_members(self, set: &Bytes, pieces: &Sixteen) -> u32;

    fn without(self, set: &Bytes, piece: u8) -> Bytes;

    fn at_least(self, values: &[i16; LANES], least: i16) -> u8;

    /// Writes `base` plus the number of each set lane to the first places; the rest is filler.
    fn spread(self, mask: u8, base: u32, places: &mut [u32; LANES]);

    /// Writes `base` plus the value of each set lane to the first places; the rest is filler.
    fn compress(self, mask: u8, base: u32, values: &[Word; LANES], places: &mut [Word; LANES]);

    /// Which pairs of bytes have a set bit in common.
    fn overlaps(self, a: &[u8; 32], b: &[u8; 32]) -> u32;

    /// The bytes at even places, and those at odd ones.
    fn unzip(self, pairs: &[[u8; 32]; 2]) -> [[u8; 32]; 2];

    fn saturating_add(self, a: &Bytes, b: &Bytes) -> Bytes;

    fn saturating_sub(self, a: &Bytes, b: &Bytes) -> Bytes;

    /// See [`apart!`].
    #[inline(never)]
    fn call<R>(self, hot_loop: impl FnOnce() -> R) -> R {
        hot_loop()
    }
}

/// Compiles an expression as a function of its own, with the instruction set on and the registers to itself.
/// All that it calls in its loops must be `#[inline(always)]`.
macro_rules! apart {
    ($simd:expr, $hot_loop:expr) => {
        $simd.call(
            #[inline(always)]
            || $hot_loop,
        )
    };
}
pub(super) use apart;

/// Work to be compiled for each instruction set. Its vector operations belong inside [`apart!`].
pub(super) trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Which code does the work. Both give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kernel {
    /// AVX2, NEON or simd128; on a processor with none of them, the same search in plain code.
    #[default]
    Simd,
    /// Plain code, with no vector instructions of its own.
    Scalar,
}

impl Kernel {
    /// `avx2`, `neon`, `simd128`, `portable` or `scalar`.
    pub fn name(self) -> &'static str {
        struct Name;
        impl Job for Name {
            type Output = &'static str;

            fn run<S: Simd>(self, _: S) -> &'static str {
                S::NAME
            }
        }
        if self == Kernel::Scalar { "scalar" } else { self.run(Name) }
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        if self == Kernel::Simd {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = avx2::Avx2::detect() {
                return job.run(avx2);
            }
            #[cfg(target_arch = "aarch64")]
            return job.run(neon::Neon);
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            return job.run(simd128::Simd128);
        }
        job.run(Portable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;

    struct EveryOperation(u64);

    impl Job for EveryOperation {
        type Output = (u8, [u32; 2], Bytes, u8, [Vec<u32>; 2], [[u8; 32]; 2], [Bytes; 2]);

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let mut random = Random::new(self.0);
            let mut byte = || random.next_u64() as u8;
            let (set, other) = (Bytes([0; 32].map(|_| byte())), Bytes([0; 32].map(|_| byte())));
            let values = [0; LANES].map(|_| i16::from_le_bytes([byte(), byte()]));
            let least = [i16::MIN, i16::MAX, values[0], values[5]][usize::from(byte() % 4)];
            let (mask, mut places, mut picked) = (byte(), [0; LANES], [Word::default(); LANES]);
            let mut sixteen = Sixteen::NONE;
            (0..12).for_each(|_| sixteen.set(usize::from(byte() % 16), byte()));
            simd.spread(mask, u32::from(byte()) << 20, &mut places);
            let words = [0; LANES].map(|_| [byte(), byte(), byte(), byte() / 2]);
            simd.compress(mask, u32::from(byte()) << 4, &words, &mut picked);
            (
                simd.members(&set, &[0; LANES].map(|_| byte())),
                [simd.sixteen_members(&set, &sixteen), simd.overlaps(&set.0, &other.0)],
                simd.without(&set, byte()),
                simd.at_least(&values, least),
                [places, picked.map(u32::from_le_bytes)]
                    .map(|places| places[..mask.count_ones() as usize].to_vec()),
                simd.unzip(&[set.0, other.0]),
                [simd.saturating_add(&set, &other), simd.saturating_sub(&set, &other)],
            )
        }
    }

    #[test]
    fn vector_operations_equal_the_plain_ones() {
        for seed in 0..5000 {
            assert_eq!(Kernel::Simd.run(EveryOperation(seed)), Kernel::Scalar.run(EveryOperation(seed)));
        }
    }
}
