//! The cells to fill and the pieces for them, with two lower bounds on the breaks of any filling.

use crate::{
    puzzle::{Board, Cell, GREY, MAX_COLOURS, Side, Tile},
    search::{
        Scope,
        repair::hungarian::{FORBIDDEN, Matching},
    },
    sorting,
};

pub(super) const COLOURS: usize = MAX_COLOURS as usize + 1;

/// A region, emptied. Only the seams that a filling decides are counted here.
pub struct Hole {
    /// The pieces that stay.
    pub(super) rest: Board,
    pub(super) slots: Vec<Slot>,
    /// Those of one kind lie together: corners, edges, interior pieces.
    pub(super) shapes: Vec<Shape>,
    /// The fewest breaks against the pieces that stay: the sum of all prices.
    pub(super) assignment_bound: usize,
    /// A filling that has no more of those.
    assignment: Vec<Tile>,
}

/// A cell of the hole.
pub(super) struct Slot {
    pub cell: Cell,
    pub outward: [bool; 4],
    /// The colours of the pieces that stay beside it. Grey asks nothing.
    pub border: Tile,
    /// The slot on each side.
    pub neighbours: [Option<usize>; 4],
    pub price: i32,
}

/// A piece, and those that are identical to it.
pub(super) struct Shape {
    pub tile: Tile,
    pub copies: usize,
    pub price: i32,
}

/// The sides on which a colour is wanted and the tile has another.
#[inline]
pub(super) fn mismatches(tile: Tile, wanted: Tile) -> i32 {
    // Colours are below 128, so adding 127 sets a byte's top bit unless it is 0, and carries nothing.
    let nonzero = |bytes: u32| (bytes + 0x7f7f_7f7f) & 0x8080_8080;
    let (tile, wanted) = (u32::from_le_bytes(tile.0), u32::from_le_bytes(wanted.0));
    (((nonzero(tile ^ wanted) & nonzero(wanted)) >> 7).wrapping_mul(0x0101_0101) >> 24) as i32
}

impl Slot {
    /// The turns in which a piece fits the rim here, each with its tile. Turns that look the same count once.
    pub fn turns(&self, piece: Tile) -> impl Iterator<Item = (usize, Tile)> {
        let distinct = (0..4).map(move |turns| (usize::from(turns), piece.turned(turns)));
        distinct
            .take_while(move |&(turns, tile)| turns == 0 || tile != piece)
            .filter(|(_, tile)| tile.grey_sides() == self.outward)
    }

    fn best_turn(&self, piece: Tile) -> Option<Tile> {
        self.turns(piece).map(|(_, tile)| tile).min_by_key(|&tile| mismatches(tile, self.border))
    }

    /// A tile's breaks against the border, less both prices. It is never negative.
    pub fn reduced_cost(&self, shape: &Shape, tile: Tile) -> usize {
        (mismatches(tile, self.border) - self.price - shape.price) as usize
    }
}

pub(super) fn grey_count(sides: [bool; 4]) -> usize {
    sides.into_iter().filter(|&is_grey| is_grey).count()
}

impl Hole {
    /// The scope must have passed [`Scope::check_supply`].
    pub(super) fn new(scope: &Scope) -> Hole {
        let (size, puzzle, cells) = (scope.size(), scope.puzzle(), scope.open_cells());
        let rest = puzzle.starting_board();
        let slot = |&cell: &Cell| {
            let colour = |side: Side| Some(rest[size.neighbour(cell, side)?]?[side.opposite()]);
            Slot {
                cell,
                outward: size.outward(cell),
                border: Tile(Side::ALL.map(|side| colour(side).unwrap_or(GREY))),
                neighbours: Side::ALL.map(|side| cells.binary_search(&size.neighbour(cell, side)?).ok()),
                price: 0,
            }
        };
        let slots: Vec<Slot> = cells.iter().map(slot).collect();

        let mut pieces: Vec<Option<Tile>> = puzzle.pieces().iter().map(|piece| Some(piece.shape())).collect();
        for pin in puzzle.pins() {
            pieces[pin.piece] = None;
        }
        let fits = |piece: &Tile| slots.iter().any(|slot| slot.turns(*piece).next().is_some());
        let mut pieces: Vec<Tile> = pieces.into_iter().flatten().filter(fits).collect();
        // A shape begins with its grey sides, so this sorts by kind too.
        sorting::rising(&mut pieces);

        let mut hole = Hole { rest, slots, shapes: Vec::new(), assignment_bound: 0, assignment: Vec::new() };
        hole.assign(&pieces);
        hole
    }

    /// Solves the assignment problem that leaves out the seams between slots, and keeps its prices.
    fn assign(&mut self, pieces: &[Tile]) {
        let mut costs = Vec::new();
        for slot in &self.slots {
            let cost = |&piece| slot.best_turn(piece).map_or(FORBIDDEN, |tile| mismatches(tile, slot.border));
            costs.extend(pieces.iter().map(cost));
        }
        let mut matching = Matching::with_capacity(pieces.len());
        matching.reset(self.slots.len(), pieces.len());
        // Slots with a border go first, while their pieces are free.
        for has_border in [true, false] {
            for (index, slot) in self.slots.iter().enumerate() {
                if (slot.border.0 != [GREY; 4]) == has_border && !matching.match_directly(&costs, index) {
                    matching.augment(&costs, index);
                }
            }
        }

        self.assignment = vec![Tile([GREY; 4]); self.slots.len()];
        for (column, &tile) in matching.columns().iter().zip(pieces) {
            match self.shapes.last_mut() {
                // Identical pieces have one price, or the cheaper would undercut the other's cell.
                Some(shape) if shape.tile == tile => shape.copies += 1,
                _ => self.shapes.push(Shape { tile, copies: 1, price: column.price }),
            }
            if let Some(index) = column.cell {
                let slot = &mut self.slots[index];
                slot.price = matching.cell_prices[index];
                self.assignment[index] = slot.best_turn(tile).expect("there is a piece for every cell");
                self.assignment_bound += mismatches(self.assignment[index], slot.border) as usize;
            }
        }
    }

    /// The best filling if no two slots touch, and otherwise a quick one.
    pub(super) fn assigned_board(&self) -> Board {
        let mut board = self.rest.clone();
        for (slot, &tile) in self.slots.iter().zip(&self.assignment) {
            board[slot.cell] = Some(tile);
        }
        board
    }

    /// Seams between two slots, or between a slot and a piece that stays.
    pub(super) fn seams(&self) -> usize {
        let half_seams = |slot: &Slot| {
            2 * (4 - grey_count(slot.border.grey_sides())) + slot.neighbours.iter().flatten().count()
        };
        self.slots.iter().map(half_seams).sum::<usize>() / 2
    }

    /// A colour's sides match the border one by one, and each other in pairs. Seams beyond that must break.
    pub(super) fn colour_bound(&self) -> usize {
        let (mut wanted, mut supply) = ([0; COLOURS], [0; COLOURS]);
        for colour in self.slots.iter().flat_map(|slot| slot.border.0) {
            wanted[usize::from(colour)] += 1;
        }
        for shape in &self.shapes {
            for colour in shape.tile.0 {
                supply[usize::from(colour)] += shape.copies;
            }
        }
        let matches = |colour: usize| supply[colour].min((supply[colour] + wanted[colour]) / 2);
        self.seams().saturating_sub((1..COLOURS).map(matches).sum())
    }
}
