//! Applies the rules that break symmetry to the batched search, as a scalar pass over the few probes that they touch.

use super::{
    stride::Stride,
    table::{StrideTable, pieces_of},
};
use crate::search::{
    simd::{Bytes, LANES},
    state::State,
    symmetry::Symmetry,
};

/// For one stride of one subtree.
pub(super) struct Pruner<'a, const N: usize> {
    symmetry: &'a Symmetry,
    table: &'a StrideTable<N>,
    stride: Stride,
    first_piece: u16,
    /// Whether a rule touches every probe, and not just those with a copy of a piece.
    is_for_all: bool,
}

impl<'a, const N: usize> Pruner<'a, N> {
    /// `None` if no rule touches the stride.
    pub fn new(
        symmetry: &'a Symmetry,
        table: &'a StrideTable<N>,
        stride: Stride,
        first_piece: u16,
    ) -> Option<Self> {
        let is_for_all = (stride.depth..stride.depth + stride.cells).any(|depth| symmetry.restricts(depth));
        (is_for_all || table.has_copies).then_some(Pruner {
            symmetry,
            table,
            stride,
            first_piece,
            is_for_all,
        })
    }

    #[inline(always)]
    pub fn touches(&self, probe: u16, firsts: u8) -> bool {
        firsts & if self.is_for_all { u8::MAX } else { self.table.copies[usize::from(probe)] } != 0
    }

    /// Of the lanes whose first piece is free, and those whose second is, the ones that the rules allow.
    pub fn allowed(&self, free: [Bytes; N], probe: u16, [mut firsts, mut seconds]: [u8; 2]) -> [u8; 2] {
        let mut state = State::BLANK;
        state.free = free;
        let allows = |depth, piece, is_free: &dyn Fn(u16) -> bool| {
            self.symmetry.allows(depth, piece, self.first_piece, is_free)
        };
        let (depth, tested) = (self.stride.depth, firsts);
        for lane in (0..LANES).filter(|lane| tested >> lane & 1 == 1) {
            let (head, tail) = (
                self.table.move_heads[usize::from(probe)][lane],
                self.table.move_tails[usize::from(probe)][lane],
            );
            let [first, second] = pieces_of(head, tail.banks);
            if !allows(depth, first, &|piece| state.is_free(piece)) {
                firsts &= !(1 << lane);
            } else if self.stride.cells == 2
                && !allows(depth + 1, second, &|piece| piece != first && state.is_free(piece))
            {
                seconds &= !(1 << lane);
            }
        }
        [firsts, seconds]
    }
}
