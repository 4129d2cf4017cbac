//! Symmetry breaking: rules that leave one filling of each set that shows the same board, up to a turn of the whole.
//!
//! | symmetry | rule |
//! |---|---|
//! | a piece looks the same in two turns | it is tried in one of them |
//! | pieces are identical | they are used in the order of the pool |
//! | turns of the whole | a piece with no copy, the *anchor*, must lie in the first quarter or half of its cells |
//! | the same, where no piece can be the anchor | lex-leader: a filling counts if no turn of it is a filling that sorts first |

use super::{
    Scope,
    plan::{CellKind, Choice, Plan},
};
use crate::{
    puzzle::{Board, Cell, Tile},
    sorting,
};

/// The default leaves nothing out.
#[derive(Clone, Default)]
pub(super) struct Symmetry {
    is_broken: bool,
    /// For each piece of the pool, its shape, and the nearest earlier piece that has the same.
    shapes: Vec<Tile>,
    earlier_copies: Vec<Option<u16>>,
    turns: TurnRule,
}

#[derive(Clone, Default)]
enum TurnRule {
    /// No turn of a filling can be a filling.
    #[default]
    None,
    /// The piece must be on the board once the cell at this depth is filled.
    Anchor {
        piece: u16,
        depth: usize,
    },
    LexLeader(Box<LexLeader>),
}

#[derive(Clone)]
struct LexLeader {
    cells: Cells,
    /// Those that may make one filling into another.
    turns: Vec<u8>,
    /// The depths of the cells that a turn brings to the first, if it makes every filling into another.
    images: Vec<usize>,
}

/// The board as the search fills it.
#[derive(Clone)]
struct Cells {
    scope: Scope,
    start: Board,
    /// The open cells, and each cell's place among them.
    open: Vec<Cell>,
    depths: Vec<Option<usize>>,
}

impl Symmetry {
    pub fn broken(scope: &Scope, plan: &Plan) -> Symmetry {
        let shapes: Vec<Tile> = plan.pool.iter().map(|piece| piece.shape()).collect();
        let earlier_copy = |(piece, shape): (usize, &Tile)| {
            shapes[..piece].iter().rposition(|other| other == shape).map(|copy| copy as u16)
        };
        let earlier_copies = shapes.iter().enumerate().map(earlier_copy).collect();
        let turns = TurnRule::new(Cells::new(scope, plan), &shapes);
        Symmetry { is_broken: true, shapes, earlier_copies, turns }
    }

    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// Whether any turn of the whole can make one filling into another.
    pub fn has_turns(&self) -> bool {
        !matches!(self.turns, TurnRule::None)
    }

    /// Leaves out a piece's turns that look like an earlier one. Its choices must come together.
    pub fn sift(&self, choices: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
        let mut kept: Vec<Choice> = Vec::new();
        for choice in choices {
            if !(self.is_broken && kept[kept.len().saturating_sub(2)..].contains(&choice)) {
                kept.push(choice);
            }
        }
        kept
    }

    /// [`Plan::buckets`], sifted.
    pub fn buckets(&self, plan: &Plan, kind: CellKind) -> Vec<Vec<Choice>> {
        let buckets = plan.buckets(kind);
        if self.is_broken { buckets.into_iter().map(|bucket| self.sift(bucket)).collect() } else { buckets }
    }

    pub fn has_copies(&self) -> bool {
        self.earlier_copies.iter().any(Option::is_some)
    }

    pub fn is_copy(&self, piece: u16) -> bool {
        matches!(self.earlier_copies.get(usize::from(piece)), Some(Some(_)))
    }

    /// Whether [`Symmetry::allows`] may refuse a piece here that is no copy.
    pub fn restricts(&self, depth: usize) -> bool {
        match &self.turns {
            TurnRule::None => false,
            TurnRule::Anchor { depth: last, .. } => depth == *last,
            TurnRule::LexLeader(leader) => leader.images.contains(&depth),
        }
    }

    /// Whether a piece may go in the cell at this depth. `first` is the piece at depth 0, once there is one.
    pub fn allows(&self, depth: usize, piece: u16, first: u16, is_free: &dyn Fn(u16) -> bool) -> bool {
        let shape = |piece: u16| self.shapes[usize::from(piece)];
        let keeps_turn = match &self.turns {
            _ if !self.restricts(depth) => true,
            TurnRule::Anchor { piece: anchor, .. } => piece == *anchor || !is_free(*anchor),
            _ => shape(piece) >= shape(first),
        };
        keeps_turn && !self.earlier_copies.get(usize::from(piece)).copied().flatten().is_some_and(is_free)
    }

    /// Whether each filling must pass [`Symmetry::is_leader`] too.
    pub fn tests_fillings(&self) -> bool {
        matches!(self.turns, TurnRule::LexLeader(_))
    }

    /// Whether the filling with these tiles in the open cells stands for all its turns.
    pub fn is_leader(&self, tiles: &[Tile]) -> bool {
        let TurnRule::LexLeader(leader) = &self.turns else { return true };
        let cells = &leader.cells;
        leader.turns.iter().all(|&turns| {
            let turned = |cell: Cell| {
                let source = cells.source(cell, turns);
                let tile = cells.depths[source].map(|depth| tiles[depth]).or(cells.start[source]);
                tile.expect("a turn keeps the filled cells").turned(turns)
            };
            let mut pairs = cells.open.iter().map(|&cell| turned(cell)).zip(tiles);
            let sorts_first = pairs
                .find(|(other, own)| other != *own)
                .is_some_and(|(other, &own)| (other.shape(), other) < (own.shape(), own));
            !(sorts_first && cells.is_filling(&turned))
        })
    }
}

impl TurnRule {
    fn new(cells: Cells, shapes: &[Tile]) -> TurnRule {
        let turns: Vec<u8> = (1..4).filter(|&turns| cells.may_turn(turns, shapes)).collect();
        if turns.is_empty() || cells.open.is_empty() {
            return TurnRule::None;
        }
        let for_all: Vec<u8> = turns.iter().copied().filter(|&turns| cells.always_turns(turns)).collect();
        if for_all == turns
            && let Some((depth, piece)) =
                (0..=2).filter_map(|greys| cells.anchor(greys, &turns, shapes)).min()
        {
            return TurnRule::Anchor { piece, depth };
        }
        let image = |&turns: &u8| cells.depths[cells.source(cells.open[0], turns)].filter(|&depth| depth > 0);
        let images = for_all.iter().filter_map(image).collect();
        TurnRule::LexLeader(Box::new(LexLeader { cells, turns, images }))
    }
}

impl Cells {
    fn new(scope: &Scope, plan: &Plan) -> Cells {
        let open: Vec<Cell> = plan.steps.iter().map(|step| step.cell).collect();
        let mut depths = vec![None; scope.size().area()];
        for (depth, &cell) in open.iter().enumerate() {
            depths[cell] = Some(depth);
        }
        Cells { scope: scope.clone(), start: plan.board([]), open, depths }
    }

    /// The cell that these clockwise quarter turns bring to this one.
    fn source(&self, cell: Cell, turns: u8) -> Cell {
        self.scope.size().turned_cell(cell, 4 - turns)
    }

    /// Whether a filling, turned, could fill the same cells and show the same pins.
    fn may_turn(&self, turns: u8, shapes: &[Tile]) -> bool {
        let size = self.scope.size();
        let is_met = |cell: Cell| {
            let source = self.source(cell, turns);
            match (self.start[cell], self.start[source]) {
                (Some(pin), Some(other)) => pin == other.turned(turns),
                (Some(pin), None) => self.depths[source].is_some() && shapes.contains(&pin.shape()),
                (None, other) => {
                    self.depths[cell].is_some() == (other.is_some() || self.depths[source].is_some())
                }
            }
        };
        size.turned(turns) == size && size.cells().all(is_met)
    }

    /// Whether every filling, turned, is a filling.
    fn always_turns(&self, turns: u8) -> bool {
        let keeps_scope = |cell| self.scope.includes(cell) == self.scope.includes(self.source(cell, turns));
        self.start.turned(turns) == self.start && self.scope.size().cells().all(keeps_scope)
    }

    /// The last depth at which an anchor with so many grey sides may be placed, and that piece.
    fn anchor(&self, greys: usize, turns: &[u8], shapes: &[Tile]) -> Option<(usize, u16)> {
        let has_greys = |sides: [bool; 4]| sides.iter().filter(|&&is_grey| is_grey).count() == greys;
        let size = self.scope.size();
        let cells: Vec<Cell> =
            self.open.iter().copied().filter(|&cell| has_greys(size.outward(cell))).collect();
        let pieces = || shapes.iter().zip(0..).filter(|(shape, _)| has_greys(shape.grey_sides()));
        let first_part = &cells[..cells.len() / (turns.len() + 1)];
        let mut covered = first_part.to_vec();
        for &turns in turns {
            covered.extend(first_part.iter().map(|&cell| self.source(cell, turns)));
        }
        // Then every filling uses the anchor, and just one of its turns has that in the first part.
        if pieces().count() != cells.len() || sorting::distinct(covered).len() != cells.len() {
            return None;
        }
        let (_, piece) =
            pieces().find(|&(shape, _)| shapes.iter().filter(|&other| other == shape).count() == 1)?;
        Some((self.depths[*first_part.last()?]?, piece))
    }

    /// For a turn of a filling, which has the right pieces in the right cells already.
    fn is_filling(&self, tile_at: &dyn Fn(Cell) -> Tile) -> bool {
        let matches = |&cell: &Cell| {
            let mut inside =
                self.scope.size().neighbours(cell).filter(|&(_, other)| self.scope.includes(other));
            inside.all(|(side, other)| tile_at(cell)[side] == tile_at(other)[side.opposite()])
        };
        self.start.placed().all(|(cell, pin)| tile_at(cell) == pin) && self.open.iter().all(matches)
    }
}
