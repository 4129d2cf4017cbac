//! One board of a collection, in about a kilobyte: what it has in common with others is shared.

use std::{fmt, rc::Rc};

use super::cells::{Cells, Layout};
use crate::{
    formats::{OpenedBoard, PinOrigin, Remarks, Report},
    puzzle::{Analysis, Board, Position, Puzzle},
};

/// How many of the latest contexts are tried before another is made.
const RECENT_CONTEXTS: usize = 32;

/// Where in its source a board is. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Whole,
    Line(usize),
    /// Of a JSON list.
    Item(usize),
}

#[derive(Clone)]
pub(super) struct Origin {
    pub source: Rc<str>,
    pub place: Place,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Whole => f.write_str(&self.source),
            Place::Line(line) => write!(f, "{}:{line}", self.source),
            Place::Item(item) => write!(f, "{}, item {item}", self.source),
        }
    }
}

/// What a board was opened with.
#[derive(PartialEq)]
pub(super) struct Context {
    pub remarks: Remarks,
    pub pin_origin: PinOrigin,
    pub puzzle: Puzzle,
}

pub(super) struct Entry {
    pub cells: Cells,
    pub fingerprint: u128,
    pub score: usize,
    pub breaks: usize,
    pub placed: usize,
    pub clues: usize,
    pub is_legal: bool,
    /// For each row, a bit for each cell that touches a break.
    pub broken: Box<[u32]>,
    pub name: Option<String>,
    pub credit: Option<&'static str>,
    pub repeat: Option<String>,
    pub origin: Origin,
    pub context: Rc<Context>,
}

impl Entry {
    pub fn report(&self) -> Report {
        Report::with_pin_origin(&self.cells.board(), &self.context.puzzle, self.context.pin_origin)
    }

    pub fn position(&self) -> Position {
        Position::new(
            self.cells.board(),
            self.context.puzzle.clone(),
            self.name.as_deref().unwrap_or_default(),
        )
    }
}

/// Makes entries, and keeps what they may share.
#[derive(Default)]
pub(super) struct Shared {
    layouts: Vec<Rc<Layout>>,
    /// The last used comes first.
    contexts: Vec<Rc<Context>>,
}

impl Shared {
    pub fn entry(&mut self, opened: OpenedBoard, repeat: Option<String>, origin: Origin) -> Entry {
        let OpenedBoard { board, puzzle, name, credit, remarks, pin_origin, .. } = opened;
        let (analysis, cells) = (Analysis::new(&board, &puzzle), Cells::new(&board, self.layout(&board)));
        let mut broken = vec![0; board.size().height()];
        for cell in analysis.breaks.iter().flat_map(|seam| [seam.first, seam.second]) {
            let (x, y) = board.size().xy(cell);
            broken[y] |= 1 << x;
        }
        Entry {
            fingerprint: cells.fingerprint(),
            cells,
            score: analysis.score,
            breaks: analysis.breaks.len(),
            placed: analysis.placed,
            clues: analysis.clues.len(),
            is_legal: analysis.is_legal(),
            broken: broken.into(),
            name,
            credit,
            repeat,
            origin,
            context: self.context(Context { remarks, pin_origin, puzzle }),
        }
    }

    fn layout(&mut self, board: &Board) -> Rc<Layout> {
        self.layouts.iter().find(|layout| layout.size() == board.size()).cloned().unwrap_or_else(|| {
            let layout = Rc::new(Layout::new(board.size()));
            self.layouts.push(layout.clone());
            layout
        })
    }

    fn context(&mut self, context: Context) -> Rc<Context> {
        let shared = match self.contexts.iter().position(|known| **known == context) {
            Some(place) => self.contexts.remove(place),
            None => Rc::new(context),
        };
        self.contexts.truncate(RECENT_CONTEXTS);
        self.contexts.insert(0, shared.clone());
        shared
    }
}
