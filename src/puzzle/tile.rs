//! A piece as it lies: four colours, clockwise from the top.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// Grey is 0; motifs run from 1 to [`MAX_COLOURS`].
pub type Colour = u8;

/// The colour that faces the rim.
pub const GREY: Colour = 0;

/// The most colours that a puzzle may have, grey aside.
pub const MAX_COLOURS: Colour = 64;

/// A side of a cell or tile. As a number, it indexes a [`Tile`]'s colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The top side.
    Up,
    /// The right side.
    Right,
    /// The bottom side.
    Down,
    /// The left side.
    Left,
}

impl Side {
    /// Clockwise from the top.
    pub const ALL: [Side; 4] = [Side::Up, Side::Right, Side::Down, Side::Left];

    /// The side of a neighbour that touches this one.
    pub fn opposite(self) -> Side {
        Side::ALL[(self as usize + 2) % 4]
    }
}

/// Colours up, right, down and left.
///
/// ```
/// use edgewise::puzzle::{Side, Tile};
///
/// assert_eq!(Tile([1, 2, 3, 4]).turned(1)[Side::Right], 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tile(pub [Colour; 4]);

impl Tile {
    /// The tile after clockwise quarter turns.
    pub fn turned(self, quarter_turns: u8) -> Tile {
        Tile(u32::from_le_bytes(self.0).rotate_left(8 * u32::from(quarter_turns)).to_le_bytes())
    }

    /// The same value for every turn of one piece.
    pub fn shape(self) -> Tile {
        self.min(self.turned(1)).min(self.turned(2)).min(self.turned(3))
    }

    /// The fewest clockwise quarter turns that make this tile into `other`.
    pub fn turns_to(self, other: Tile) -> Option<u8> {
        // All four are tried, as a branch on each would be mispredicted.
        let matches = (0..4).fold(0u8, |bits, turns| bits | u8::from(self.turned(turns) == other) << turns);
        (matches != 0).then_some(matches.trailing_zeros() as u8)
    }

    /// Which sides are grey: compare with [`Size::outward`](super::Size::outward).
    pub fn grey_sides(self) -> [bool; 4] {
        self.0.map(|colour| colour == GREY)
    }
}

impl Index<Side> for Tile {
    type Output = Colour;

    fn index(&self, side: Side) -> &Colour {
        &self.0[side as usize]
    }
}
