//! Counts the sides of a state's free pieces by colour class, with a lookup table for each byte of the free set.
//!
//! A *colour class* is a colour together with a kind of seam: along the rim, or inner. Sides of different classes never
//! meet. A side is *loose* if its piece is free, and *open* if it is on the board and faces an empty cell.

use std::mem::take;

use crate::{
    puzzle::{Colour, GREY, MAX_COLOURS, Side, Tile},
    search::{
        plan::{CellKind, Plan},
        simd::{Bytes, Simd, apart},
        state::{Probe, State},
    },
};

pub(super) const MAX_CLASSES: usize = 2 * MAX_COLOURS as usize;

/// Whether a side of a piece, or of a cell, lies on a seam along the rim.
pub(super) fn is_along_rim(grey: [bool; 4], side: Side) -> bool {
    grey[(side as usize + 1) % 4] || grey[(side as usize + 3) % 4]
}

/// Two corners never meet, so the roles are reversed there: a corner piece's sides count as open,
/// and the sides that face a corner cell as loose.
pub(super) fn is_corner(grey: [bool; 4]) -> bool {
    grey.into_iter().filter(|&grey| grey).count() == 2
}

const CORNERS: usize = 4;

/// The tables for 32 colour classes.
pub(super) struct Part {
    /// For each byte of the free set: the loose sides of every set of those 8 pieces.
    by_eight: Vec<[Bytes; 256]>,
    pub by_piece: Box<[Bytes; 1024]>,
    /// The sides of every set of the corner pieces.
    pub by_corners: [Bytes; 1 << CORNERS],
    /// For inner and for rim seams, one side of each colour.
    pub by_colour: [[Bytes; 256]; 2],
}

pub(super) struct ColourClasses {
    /// For inner and for rim seams, each colour's class.
    numbers: [[u8; 256]; 2],
    pub is_rim: Vec<bool>,
    /// The class of each piece's coloured sides.
    pub of_pieces: Vec<Vec<usize>>,
    corners: Vec<u16>,
    corner_probe: Probe,
    pub parts: Vec<Part>,
}

impl ColourClasses {
    pub fn new(plan: &Plan) -> ColourClasses {
        let mut classes = ColourClasses::numbered(plan);
        classes.parts =
            (0..classes.is_rim.len().div_ceil(32).max(1)).map(|part| classes.part(part)).collect();
        classes
    }

    fn numbered(plan: &Plan) -> ColourClasses {
        let (mut numbers, mut is_rim) = ([[u8::MAX; 256]; 2], Vec::new());
        let mut class = |colour: Colour, on_rim: bool| {
            let class = &mut numbers[usize::from(on_rim)][usize::from(colour)];
            if *class == u8::MAX {
                *class = is_rim.len() as u8;
                is_rim.push(on_rim);
            }
            usize::from(*class)
        };
        let piece_classes = |&tile: &Tile| -> Vec<usize> {
            let coloured = Side::ALL.into_iter().filter(|&side| tile[side] != GREY);
            coloured.map(|side| class(tile[side], is_along_rim(tile.grey_sides(), side))).collect()
        };
        let of_pieces: Vec<Vec<usize>> = plan.pool.iter().map(piece_classes).collect();
        for kind in &plan.kinds {
            kind.pins().for_each(|(side, colour)| _ = class(colour, is_along_rim(kind.rim(), side)));
        }
        let corners = (0..).zip(&plan.pool).filter(|(_, tile)| is_corner(tile.grey_sides()));
        let corners: Vec<u16> = corners.map(|(piece, _)| piece).take(CORNERS).collect();
        let corner_probe = Probe::new(corners.iter().copied(), 0);
        ColourClasses { numbers, is_rim, of_pieces, corners, corner_probe, parts: Vec::new() }
    }

    fn part(&self, part: usize) -> Part {
        let add = |counts: &mut Bytes, class: usize| counts.0[class % 32] += u8::from(class / 32 == part);
        let add_piece =
            |sides: &mut Bytes, classes: &[usize]| classes.iter().for_each(|&class| add(sides, class));
        let fill = |by_set: &mut [Bytes], pieces: &[&[usize]]| {
            for set in 1..1usize << pieces.len() {
                by_set[set] = by_set[set & (set - 1)];
                add_piece(&mut by_set[set], pieces[set.trailing_zeros() as usize]);
            }
        };
        let mut loose: Vec<&[usize]> = self.of_pieces.iter().map(Vec::as_slice).collect();
        let corners: Vec<_> =
            self.corners.iter().map(|&piece| take(&mut loose[usize::from(piece)])).collect();
        let (mut by_piece, mut by_corners) = (Box::new([Bytes::ZERO; 1024]), [Bytes::ZERO; _]);
        by_piece.iter_mut().zip(&loose).for_each(|(sides, classes)| add_piece(sides, classes));
        fill(&mut by_corners, &corners);
        let mut by_eight = vec![[Bytes::ZERO; 256]; 32 * loose.len().div_ceil(256)];
        by_eight.iter_mut().zip(loose.chunks(8)).for_each(|(table, eight)| fill(table, eight));
        let one = |class: u8| {
            let mut counts = Bytes::ZERO;
            add(&mut counts, class.into());
            counts
        };
        Part { by_eight, by_piece, by_corners, by_colour: self.numbers.map(|numbers| numbers.map(one)) }
    }

    /// The class of a colour on this side of a cell; past the last, if no piece shows it on such a seam.
    pub fn at(&self, kind: CellKind, side: Side, colour: Colour) -> usize {
        self.numbers[usize::from(is_along_rim(kind.rim(), side))][usize::from(colour)].into()
    }

    pub fn of_colour(&self, colour: Colour) -> impl Iterator<Item = usize> {
        let numbers = self.numbers.iter().map(move |numbers| usize::from(numbers[usize::from(colour)]));
        numbers.filter(|&class| class < self.is_rim.len())
    }

    /// The place in [`Part::by_corners`] of a state's free corner pieces.
    #[inline(always)]
    pub fn free_corners<const N: usize>(&self, simd: impl Simd, state: &State<N>) -> usize {
        usize::from(state.free_lanes(simd, &self.corner_probe)) % (1 << CORNERS)
    }

    /// Adds the loose sides of each state's free pieces to the list, part by part.
    pub fn count_loose_sides<const N: usize>(
        &self,
        simd: impl Simd,
        states: &[State<N>],
        loose_sides: &mut Vec<Bytes>,
    ) {
        apart!(
            simd,
            for state in states {
                for part in &self.parts {
                    let mut sides = Bytes::ZERO;
                    for (tables, bank) in part.by_eight.as_chunks::<32>().0.iter().zip(&state.free) {
                        for (table, &pieces) in tables.iter().zip(&bank.0) {
                            sides = simd.saturating_add(&sides, &table[usize::from(pieces)]);
                        }
                    }
                    loose_sides.push(sides);
                }
            }
        );
    }
}
