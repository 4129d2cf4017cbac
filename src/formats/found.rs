//! A board as a reader found it, and the one place that decides which puzzle goes with it.

use super::{
    Address, OpenedBoard, clues,
    error::{Result, unreadable},
    links::alphabet,
    reading::Reader,
    recognise::{self, Match},
    tabular::side_order::SideOrder,
    text::{counted, excerpt, list, list_cells},
};
use crate::puzzle::{Board, Cell, Pin, Position, Puzzle, Renaming, Size, gallery};

pub(super) struct FoundBoard {
    pub board: Board,
    pub name: Option<String>,
    pub credit: Option<&'static str>,
    /// `None` if the text says nothing of pins.
    pub pinned: Option<Vec<Cell>>,
    /// Whether, given as pins, it gives every piece even if it has pins of its own.
    pub pins_every_piece: bool,
    /// The value of `board_pieces`.
    pub piece_digits: Option<String>,
    /// The puzzle that the text itself holds, or was read with.
    pub puzzle: Option<Puzzle>,
    /// The address of ours that it came from.
    pub address: Option<Address>,
}

/// Why a board has its pins. Given as pins, a board gives those that were chosen, or else all its pieces, so
/// what is written must keep the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PinOrigin {
    Stated,
    /// Nobody chose them: they are the official clues that the board keeps.
    Implied,
}

/// The puzzle that the caller has in hand.
#[derive(Clone, Copy)]
pub(super) enum Given<'a> {
    Nothing,
    /// The one on screen: it stays if the board is made of its pieces.
    Current(&'a Puzzle),
    /// The one to score against, whatever the board is made of.
    Required(&'a Puzzle),
}

impl<'a> Given<'a> {
    pub fn puzzle(self) -> Option<&'a Puzzle> {
        match self {
            Given::Nothing => None,
            Given::Current(puzzle) | Given::Required(puzzle) => Some(puzzle),
        }
    }

    /// The size that a board is likely to have, where its text gives none.
    pub fn expected_size(self, reader: &Reader) -> Size {
        reader.reading.size.or(self.puzzle().map(Puzzle::size)).unwrap_or(Size::OFFICIAL)
    }
}

impl FoundBoard {
    pub fn new(board: Board) -> FoundBoard {
        FoundBoard {
            board,
            name: None,
            credit: None,
            pinned: None,
            pins_every_piece: false,
            piece_digits: None,
            puzzle: None,
            address: None,
        }
    }

    pub fn from_gallery(entry: gallery::Entry) -> FoundBoard {
        FoundBoard {
            name: Some(entry.name.into()),
            credit: Some(entry.credit),
            puzzle: Some(Puzzle::official()),
            ..FoundBoard::new(entry.board())
        }
    }

    pub fn from_position(position: Position) -> FoundBoard {
        let credit = position.gallery_entry().map(|entry| entry.credit);
        let mut found = FoundBoard { credit, ..FoundBoard::new(position.board) };
        found.name = Some(position.name).filter(|name| !name.is_empty());
        found.state_puzzle(position.puzzle);
        found
    }

    /// For a text that states both its pieces and its pins.
    pub fn state_puzzle(&mut self, puzzle: Puzzle) {
        self.pinned = Some(puzzle.pins().iter().map(|pin| pin.cell).collect());
        self.puzzle = Some(puzzle);
    }

    /// For a text which says that its pins are implied. Pins that were edited since stay as stated.
    pub fn mark_pins_implied(&mut self) {
        let clues = self.board.clues_kept();
        let are_clues = |cells: &mut Vec<Cell>| {
            cells.len() == clues.len() && clues.iter().all(|clue| cells.contains(clue))
        };
        if self.pinned.take_if(are_clues).is_some() {
            self.puzzle = self.puzzle.as_ref().map(Puzzle::without_pins);
        }
    }

    /// Turns the board clockwise, with its pins.
    pub fn rotate(&mut self, quarter_turns: u8) -> Result<()> {
        let size = self.board.size();
        let moved = |cell: Cell| size.turned_cell(cell, quarter_turns);
        self.board = self.board.turned(quarter_turns);
        self.piece_digits = None;
        // A text without pins has said nothing of the clues that come into place.
        let pinned = self.pinned.take().filter(|cells| !cells.is_empty());
        self.pinned = pinned.map(|cells| cells.into_iter().map(moved).collect());
        if let Some(puzzle) = &mut self.puzzle {
            let turned =
                |pin: &Pin| Pin { cell: moved(pin.cell), turns: (pin.turns + quarter_turns) % 4, ..*pin };
            let pins = puzzle.pins().iter().map(turned).collect();
            *puzzle = Puzzle::new(self.board.size(), puzzle.pieces().to_vec(), pins)?;
        }
        Ok(())
    }

    /// Applies a value of `motifs_order`.
    pub fn use_alphabet(&mut self, value: Option<&str>, reader: &mut Reader) {
        let Some(value) = value.filter(|value| !value.is_empty()) else { return };
        match alphabet::named(value) {
            Some((name, renaming)) => {
                self.board = renaming.board(&self.board);
                reader.note(format!("its letters are in the {name} alphabet"));
            }
            None => reader.warn(format!(
                "motifs_order “{}” was ignored: the known alphabets are {}",
                excerpt(value),
                alphabet::KNOWN
            )),
        }
    }

    pub fn with_puzzle(mut self, given: Given, mut reader: Reader) -> Result<OpenedBoard> {
        let (puzzle, pin_origin) = self.decide_puzzle(given, &mut reader)?;
        self.check_piece_digits(&puzzle, &mut reader);
        if reader.reading.rotation.is_none() && self.credit.is_none() {
            clues::offer_better_turn(&self.board, &mut reader);
        }
        Ok(OpenedBoard {
            board: self.board,
            puzzle,
            name: self.name,
            credit: self.credit,
            remarks: reader.remarks,
            pin_origin,
            address: self.address,
        })
    }

    /// A required puzzle is obeyed. Next come the pieces and the pins that the text states, even if it states
    /// that there are no pins. Unstated pieces are recognised, and unstated pins are the clues that the board keeps.
    fn decide_puzzle(&mut self, given: Given, reader: &mut Reader) -> Result<(Puzzle, PinOrigin)> {
        if let Given::Required(puzzle) = given {
            let puzzle = resized(puzzle, self.board.size())?;
            self.recolour(recognise::board(&self.board, &puzzle), reader);
            if self.pinned.iter().flatten().any(|&cell| puzzle.pins().iter().all(|pin| pin.cell != cell)) {
                reader.note("the pins are those of the puzzle, not those that the board carries".into());
            }
            return Ok((puzzle, PinOrigin::Stated));
        }
        let mut puzzle = match self.puzzle.take() {
            Some(own) => own,
            None => self.default_pieces(given.puzzle(), reader)?,
        };
        if puzzle.pins().is_empty() {
            puzzle = puzzle.with_pins(self.pins(&puzzle, reader))?;
        }
        let unpinned = clues::unpinned(&self.board, &puzzle);
        if unpinned.is_empty() {
            return Ok((puzzle, PinOrigin::Stated));
        }
        let is_stated = self.pinned.is_some();
        // Gallery names and addresses open at every visit, and there is nothing new to say of them.
        if self.credit.is_none() && self.address.is_none() {
            let outcome = if is_stated { "which it does not pin" } else { "now pinned" };
            reader.note(format!("it keeps {}, {outcome}", clues::in_words(&unpinned)));
        }
        if is_stated {
            return Ok((puzzle, PinOrigin::Stated));
        }
        let origin = if puzzle.pins().is_empty() { PinOrigin::Implied } else { PinOrigin::Stated };
        Ok((puzzle.with_clues_kept_by(&self.board), origin))
    }

    fn default_pieces(&mut self, current: Option<&Puzzle>, reader: &mut Reader) -> Result<Puzzle> {
        let official = Puzzle::official();
        if current.is_none() && self.board.size() == official.size() && official.supplies(&self.board) {
            return Ok(official);
        }
        let (size, tiles) = (self.board.size(), self.board.tiles());
        let current =
            current.filter(|current| current.size() == size && current.pieces() != official.pieces());
        let as_current = current.map(|current| (current, recognise::board(&self.board, current)));
        let as_current = as_current.filter(|(_, found)| 2 * found.known > tiles.len() || tiles.is_empty());
        let is_wholly_current = as_current.as_ref().is_some_and(|(_, found)| found.known == tiles.len());
        let is_unofficial = reader.unofficial.as_ref().is_some_and(|stock| {
            4 * stock.supplied(&tiles) > 3 * tiles.len() && !official.supplies(&self.board)
        });
        let as_official =
            if is_wholly_current || is_unofficial { None } else { recognise::official_board(&self.board) };
        let official_pieces = as_official.as_ref().map_or(0, |found| found.known);
        if let Some((current, found)) = as_current.filter(|(_, found)| found.known >= official_pieces) {
            self.recolour(found, reader);
            reader.note("scored against the pieces of the current puzzle".into());
            return Ok(current.without_pins());
        }
        if let Some(found) = as_official {
            self.recolour(found, reader);
            return Ok(Puzzle::new(size, official.pieces().to_vec(), Vec::new())?);
        }
        reader
            .note("these are not the official pieces, so the board is scored against its own pieces".into());
        let mirrored: Vec<_> =
            tiles.iter().map(|tile| SideOrder::CLOCKWISE.mirrored().tile(tile.0)).collect();
        if recognise::official_pieces(&mirrored, 0).is_some() {
            reader.warn("the pieces are mirror images of official ones: two opposite sides may have been changed over".into());
        }
        Ok(Puzzle::new(size, tiles, Vec::new())?)
    }

    fn recolour(&mut self, found: Match, reader: &mut Reader) {
        if found.renaming == Renaming::identity() {
            return;
        }
        let renamed = found.renaming.board(&self.board);
        if renamed != self.board {
            let explains = |(_, renaming): &(&str, Renaming)| renaming.board(&self.board) == renamed;
            reader.note(match alphabet::all().find(explains) {
                Some((name, _)) => format!(
                    "the colours were read in the {name} alphabet, in which the pieces are those of the set"
                ),
                None => "the colours were renamed to those of the set".into(),
            });
            self.board = renamed;
        }
    }

    fn pins(&self, puzzle: &Puzzle, reader: &mut Reader) -> Vec<Pin> {
        let Some(cells) = &self.pinned else { return Vec::new() };
        let mut pinned = Board::empty(self.board.size());
        for &cell in cells {
            pinned[cell] = self.board[cell];
        }
        let pins = puzzle.identify(&pinned);
        let unusable: Vec<Cell> = cells.iter().copied().filter(|&cell| pins[cell].is_none()).collect();
        if !unusable.is_empty() {
            let cells = list_cells(pinned.size(), &unusable);
            reader.warn(format!("no pin was set at {cells}: a pin needs a piece of the set to itself"));
        }
        let pins: Vec<Pin> = pins.into_iter().flatten().collect();
        if !pins.is_empty() {
            reader.note(format!("it carries {}", counted(pins.len(), "pin")));
        }
        pins
    }

    /// The edges say all there is to say, but piece numbers that cannot be right are a sign of damage.
    fn check_piece_digits(&self, puzzle: &Puzzle, reader: &mut Reader) {
        let Some(digits) = self.piece_digits.as_ref().filter(|digits| !digits.is_empty()) else { return };
        let size = self.board.size();
        if digits.len() != 3 * size.area() {
            let (count, needed) = (digits.len(), 3 * size.area());
            return reader.warn(format!(
                "board_pieces has {count} digits, not {needed}; the board was read from its edges"
            ));
        }
        let last = puzzle.pieces().len().max(size.area());
        let number = |cell: Cell| match digits.as_bytes().as_chunks::<3>().0[cell] {
            digits if !digits.iter().all(u8::is_ascii_digit) => 0,
            digits => digits.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0')),
        };
        let wrong = size.cells().filter(|&cell| number(cell) > last);
        let wrong: Vec<String> =
            wrong.map(|cell| format!("piece {} at {}", number(cell), size.cell_name(cell))).collect();
        if !wrong.is_empty() {
            reader.warn(format!(
                "board_pieces names {}, but pieces run from 1 to {last}; the board was read from its edges",
                list(wrong)
            ));
        }
    }
}

/// The puzzle for a board of this size. Without pins, a puzzle is the same lying or standing.
pub(super) fn resized(puzzle: &Puzzle, size: Size) -> Result<Puzzle> {
    if puzzle.size() == size || puzzle.size().turned(1) == size && puzzle.pins().is_empty() {
        Ok(Puzzle::new(size, puzzle.pieces().to_vec(), puzzle.pins().to_vec())?)
    } else {
        Err(unreadable!("the board is {size}, but the puzzle is {}", puzzle.size()))
    }
}
