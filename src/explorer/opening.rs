//! Opening text as a board, a puzzle or pins. Whatever fails leaves the board as it was.

use super::{Document, Explorer, ExplorerError, Panel, Store, address, history::History};
use crate::{
    formats::{self, Choice, FormatError, MAX_TEXT, Opened, Reading, Remarks},
    puzzle::{Comparison, Puzzle, Recipe, gallery},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    Show,
    /// Set it beside the board on screen.
    Compare,
}

/// Kept so that the text can be read again in another way.
#[derive(Clone, Debug)]
struct Source {
    text: String,
    name: String,
    purpose: Purpose,
    /// Grids and pin lists are read against its pieces.
    over: Document,
}

/// What there is to say about the text last opened.
#[derive(Clone, Debug)]
pub(crate) struct Account {
    /// If set, nothing was opened: one of the alternatives must be chosen.
    pub question: Option<String>,
    pub remarks: Remarks,
    source: Source,
}

impl Explorer {
    /// Opens an address of ours, or anything that the readers know. `name` serves if the text has none.
    /// Text with several readings opens nothing, and leaves a question for the `reread` command.
    pub fn open(&mut self, text: &str, name: &str, purpose: Purpose) -> Result<(), ExplorerError> {
        if text.len() > MAX_TEXT {
            return Err(FormatError::TooLong.into());
        }
        let gallery_board = || gallery::find(text.trim()).map(Document::from_gallery);
        match (address::read(text).transpose()?, purpose) {
            (Some(address), Purpose::Show) => {
                self.turn_to(address.document);
                (self.look, self.compared) = (address.look, address.compared);
                Ok(())
            }
            (address, _) => match address.map(|address| address.document).or_else(gallery_board) {
                Some(document) => self.receive(document, purpose),
                None => {
                    let over = self.document().clone();
                    self.read(
                        Source { text: text.into(), name: name.into(), purpose, over },
                        &Reading::default(),
                    )
                }
            },
        }
    }

    /// Starts afresh, as an element's attributes say. With no board, the puzzle's pins stand alone.
    pub fn load(&mut self, board: Option<&str>, puzzle: Option<&str>) -> Result<(), ExplorerError> {
        let puzzle = puzzle.map(formats::open_puzzle).transpose()?.map(|opened| opened.puzzle);
        let document = match (board, puzzle) {
            (None, None) => Explorer::default().history.present,
            (None, Some(puzzle)) => Document::starting(puzzle, ""),
            (Some(text), puzzle) => match address::read(text).filter(|_| puzzle.is_none()) {
                Some(address) => address?.document,
                None => {
                    let opened = formats::open_board(text, puzzle.as_ref())?;
                    Document::new(opened.board, opened.puzzle, &opened.name.unwrap_or_default())
                }
            },
        };
        self.turn_to(document.clone());
        self.history = History::new(document);
        self.notice.clear();
        Ok(())
    }

    pub fn generate(&mut self, recipe: Recipe) -> Result<(), ExplorerError> {
        let Recipe { size, colours, seed, .. } = recipe;
        let name = format!("Generated {size}, {colours} colours, seed {seed}");
        self.turn_to(Document::starting(recipe.generate()?.puzzle, &name));
        Ok(())
    }

    /// Gives the name that the board is kept under.
    pub fn keep_in(&self, store: &mut Store) -> String {
        store.keep(self.document())
    }

    pub(super) fn reread(&mut self, alternative: usize) -> Result<(), ExplorerError> {
        let offer = self.account.as_ref().and_then(|account| {
            let Choice { reading, .. } = account.remarks.alternatives.get(alternative)?;
            Some((account.source.clone(), reading.clone()))
        });
        let (source, reading) = offer.ok_or(ExplorerError::NothingToDo("there is no such reading"))?;
        self.read(source, &reading)
    }

    fn read(&mut self, source: Source, reading: &Reading) -> Result<(), ExplorerError> {
        let (document, remarks) = match formats::open(&source.text, &source.over.puzzle, reading) {
            Ok(Opened::Board(opened)) => {
                let name = opened.name.as_ref().unwrap_or(&source.name);
                (Document::new(opened.board, opened.puzzle, name), opened.remarks)
            }
            Ok(_) if source.purpose == Purpose::Compare => {
                return Err(ExplorerError::NothingToDo("that holds pieces or pins, not a board to compare"));
            }
            Ok(Opened::Puzzle(opened)) => {
                let is_built_in = Puzzle::named(source.text.trim()).is_some();
                let name = if is_built_in { puzzle_title(source.text.trim()) } else { source.name.clone() };
                (Document::starting(opened.puzzle, &name), opened.remarks)
            }
            Ok(Opened::Pins(opened)) => (source.over.repinned(opened.puzzle), opened.remarks),
            Err(FormatError::Ambiguous { question, choices }) => {
                let remarks = Remarks { alternatives: choices, ..Remarks::default() };
                self.account = Some(Account { question: Some(question), remarks, source });
                self.notice = "Nothing is opened yet: choose how to read it.".into();
                return Ok(());
            }
            Err(error) => return Err(error.into()),
        };
        self.receive(document, source.purpose)?;
        self.account = (remarks != Remarks::default()).then_some(Account { question: None, remarks, source });
        Ok(())
    }

    fn receive(&mut self, document: Document, purpose: Purpose) -> Result<(), ExplorerError> {
        match purpose {
            Purpose::Show => self.turn_to(document),
            Purpose::Compare => {
                Comparison::new(&self.document().board, &document.board)?;
                self.notice = format!("Comparing with {}.", document.title());
                self.compared = Some(document);
                self.account = None;
                self.look.panel = Panel::Compare;
            }
        }
        Ok(())
    }
}

/// A built-in puzzle's name, in words.
pub(crate) fn puzzle_title(name: &str) -> String {
    match name.to_ascii_lowercase().split_once('-') {
        Some(("clue", number)) => format!("Clue puzzle {number}"),
        Some((_, variant)) => format!("Eternity II, pinned corners {variant}"),
        None if name.eq_ignore_ascii_case("five") => "Eternity II, five clues".into(),
        None if name.eq_ignore_ascii_case("starter") => "Eternity II, starter only".into(),
        None => "Eternity II, no pins".into(),
    }
}
