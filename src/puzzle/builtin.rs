//! The official pieces with their pin sets, and the four clue puzzles.
//!
//! The figures come from the CC0 data set of eternity2.dev. `data/pieces.txt` has a set a line:
//! name, width, height, then four letters a piece (up, right, down, left; `a` is grey).

use std::sync::LazyLock;

use super::{Board, Cell, Pin, Puzzle, Size, Tile};

const PIECE_SETS: &str = include_str!("data/pieces.txt");

const fn pin(cell: Cell, piece: usize, turns: u8) -> Pin {
    Pin { cell, piece, turns }
}

/// The starter comes first.
const CLUES: [Pin; 5] =
    [pin(135, 138, 0), pin(210, 180, 1), pin(34, 207, 1), pin(221, 248, 2), pin(45, 254, 1)];

/// Every board that is read or scored is held against this, so it is made once.
static FIVE: LazyLock<Puzzle> = LazyLock::new(|| piece_set("official", CLUES.to_vec()));

/// For `pinned-0` to `pinned-9`, the corner pieces at A1, A16 and P1.
const PINNED_CORNERS: [[usize; 3]; 10] = [
    [0, 1, 2],
    [1, 0, 3],
    [2, 3, 0],
    [3, 2, 1],
    [0, 2, 3],
    [1, 3, 2],
    [2, 0, 1],
    [3, 1, 0],
    [0, 3, 1],
    [2, 1, 3],
];

impl Puzzle {
    /// Every name that [`Puzzle::named`] knows.
    #[rustfmt::skip]
    pub const NAMES: [&str; 17] = [
        "five", "starter", "none",
        "pinned-0", "pinned-1", "pinned-2", "pinned-3", "pinned-4",
        "pinned-5", "pinned-6", "pinned-7", "pinned-8", "pinned-9",
        "clue-1", "clue-2", "clue-3", "clue-4",
    ];

    /// A built-in puzzle.
    ///
    /// ```
    /// use edgewise::puzzle::Puzzle;
    ///
    /// assert_eq!(Puzzle::named("five").unwrap().pins().len(), 5);
    /// assert_eq!(Puzzle::named("clue-2").unwrap().pieces().len(), 72);
    /// ```
    pub fn named(name: &str) -> Option<Puzzle> {
        let name = *Puzzle::NAMES.iter().find(|known| known.eq_ignore_ascii_case(name))?;
        Some(match (name, name.strip_prefix("pinned-")) {
            ("five", _) => FIVE.clone(),
            ("starter", _) => piece_set("official", CLUES[..1].to_vec()),
            ("none", _) => Puzzle::official(),
            (_, Some(variant)) => {
                let [a1, a16, p1] = PINNED_CORNERS[variant.parse::<usize>().ok()?];
                let corners = [pin(0, a1, 3), pin(15, a16, 0), pin(240, p1, 2)];
                piece_set("official", [&CLUES[..], &corners].concat())
            }
            _ => piece_set(name, Vec::new()),
        })
    }

    /// The 256 official pieces, with no pins.
    pub fn official() -> Puzzle {
        FIVE.without_pins()
    }

    /// Whether its pieces are those of [`Puzzle::official`], in the same order and turn.
    pub(crate) fn has_built_in_official_pieces(&self) -> bool {
        // With no early end, this compiles to vector code.
        let pairs = self.pieces().iter().zip(FIVE.pieces());
        let differences =
            pairs.fold(0, |all, (a, b)| all | u32::from_le_bytes(a.0) ^ u32::from_le_bytes(b.0));
        self.pieces().len() == FIVE.pieces().len() && differences == 0
    }

    /// This puzzle, with the official clues that the board keeps pinned as well.
    pub fn with_clues_kept_by(&self, board: &Board) -> Puzzle {
        let pieces = self.identify(board);
        let is_new =
            |clue: &&Pin| FIVE.keeps(board, **clue) && self.pins().iter().all(|pin| pin.cell != clue.cell);
        let clues = CLUES.iter().filter(is_new).filter_map(|clue| pieces[clue.cell]);
        self.with_pins(self.pins().iter().copied().chain(clues).collect()).unwrap_or_else(|_| self.clone())
    }

    /// The name of the built-in puzzle that this one equals, pins included.
    pub fn name(&self) -> Option<&'static str> {
        Puzzle::NAMES.into_iter().find(|name| Puzzle::named(name).as_ref() == Some(self))
    }
}

impl Board {
    /// The cells in which an official clue lies as it should, in reading order.
    pub(crate) fn clues_kept(&self) -> Vec<Cell> {
        self.clues_kept_if_turned(0)
    }

    /// The same for the board after clockwise quarter turns.
    pub(crate) fn clues_kept_if_turned(&self, quarter_turns: u8) -> Vec<Cell> {
        let back = (4 - quarter_turns) % 4;
        let is_kept = |pin: &&Pin| {
            self.size() == FIVE.size()
                && self[self.size().turned_cell(pin.cell, back)] == Some(FIVE.pinned_tile(**pin).turned(back))
        };
        FIVE.pins().iter().filter(is_kept).map(|pin| pin.cell).collect()
    }
}

fn piece_set(name: &str, pins: Vec<Pin>) -> Puzzle {
    let read = |line: &str| {
        let mut fields = line.strip_prefix(name)?.split_ascii_whitespace();
        let size = Size::new(fields.next()?.parse().ok()?, fields.next()?.parse().ok()?).ok()?;
        let (letters, _) = fields.next()?.as_bytes().as_chunks::<4>();
        let pieces = letters.iter().map(|sides| Tile(sides.map(|letter| letter - b'a'))).collect();
        Puzzle::new(size, pieces, pins.clone()).ok()
    };
    PIECE_SETS.lines().find_map(read).expect("data/pieces.txt holds every built-in set")
}
