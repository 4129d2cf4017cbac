//! Opens many boards, each as [`open_board_as`] opens it.
//!
//! The two kinds of line that programs write by the thousand are read with no search for what the text might be.

use std::{cell::RefCell, rc::Rc};

use super::{
    OpenedBoard, Reading,
    error::Result,
    found::{FoundBoard, Given},
    json::JsonObject,
    links::plain,
    open_board_as,
    reading::Reader,
};
use crate::puzzle::{Puzzle, Stock};

#[derive(Default)]
pub(crate) struct ListReader {
    puzzle: Option<Puzzle>,
    reading: Reading,
    /// See [`Reader::unofficial`].
    unofficial: RefCell<Option<Rc<Stock>>>,
}

impl ListReader {
    pub fn new(puzzle: Option<Puzzle>, reading: Reading) -> ListReader {
        ListReader { puzzle, reading, ..ListReader::default() }
    }

    pub fn open(&self, text: &str) -> Result<OpenedBoard> {
        self.open_plain_link(text).unwrap_or_else(|| open_board_as(text, self.puzzle.as_ref(), &self.reading))
    }

    /// `None` unless the text is one viewer link with nothing unusual in it.
    pub fn open_plain_link(&self, link: &str) -> Option<Result<OpenedBoard>> {
        let mut reader = Reader::new(&self.reading);
        let found = plain::read(link, &mut reader)?;
        Some(self.finish(found, reader))
    }

    /// The board, and the command under `repeat` if there is one. `None` unless the text is JSON that states a board.
    pub fn open_json(&self, text: &str) -> Option<Result<(OpenedBoard, Option<String>)>> {
        let object = JsonObject::parse(text)?.ok().filter(JsonObject::has_board)?;
        let repeat = object.text("repeat").ok().flatten().map(String::from);
        let mut reader = Reader::new(&self.reading);
        let found = object.board(self.given(), &mut reader);
        Some(found.and_then(|found| self.finish(found, reader)).map(|opened| (opened, repeat)))
    }

    fn given(&self) -> Given<'_> {
        self.puzzle.as_ref().map_or(Given::Nothing, Given::Required)
    }

    fn finish(&self, mut found: FoundBoard, mut reader: Reader) -> Result<OpenedBoard> {
        if let Some(quarter_turns @ 1..) = self.reading.rotation {
            found.rotate(quarter_turns)?;
        }
        let is_recognised = self.puzzle.is_none() && found.puzzle.is_none();
        reader.unofficial = self.unofficial.borrow().clone();
        let opened = found.with_puzzle(self.given(), reader)?;
        if is_recognised && !opened.puzzle.has_built_in_official_pieces() {
            self.unofficial.replace(Some(Stock::new(opened.puzzle.pieces()).into()));
        }
        Ok(opened)
    }
}
