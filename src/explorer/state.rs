//! The explorer's state, and the commands that change it.

use std::cmp::Ordering;

use super::{
    ExplorerError, ImportReport, Look, Style, address,
    command::{Adjust, Command, Edit},
    history::History,
    searching::Search,
};
use crate::{
    formats::{OpenedPuzzle, PinOrigin, Report, gallery_position},
    puzzle::{Analysis, Cell, Position, gallery},
};

/// A piece that waits to be put down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Held {
    Cell(Cell),
    Piece(usize),
}

/// ```
/// use edgewise::explorer::Explorer;
///
/// let mut explorer = Explorer::default();
/// explorer.run("choose 0")?;
/// explorer.run("lift")?;
/// assert_eq!(explorer.report().figures.score, 464);
/// explorer.run("undo")?;
/// assert_eq!(explorer.report().figures.score, 466);
/// # Ok::<(), edgewise::explorer::ExplorerError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer {
    pub(crate) history: History,
    /// Of the board on screen.
    pub(crate) analysis: Analysis,
    pub(crate) look: Look,
    /// Of the pictures that are saved.
    pub(crate) figure_style: Style,
    /// Whether they show only the block round the region.
    pub(crate) crops_figure: bool,
    pub(crate) held: Option<Held>,
    /// Whether taps and drags add to the region.
    pub(crate) selecting: bool,
    /// Whether a puzzle is being played, with only the tools for that.
    pub(crate) is_game: bool,
    pub(crate) compared: Option<Position>,
    pub(crate) import_report: Option<ImportReport>,
    pub(crate) notice: String,
    pub(super) search: Option<Search>,
    pub(super) piece_list: Option<OpenedPuzzle>,
    /// Of a board that a page has loaded, and the revision at which it did so.
    pub(super) loaded_pins: (PinOrigin, u32),
    revision: u32,
    history_entry: u32,
    pub(super) is_as_opened: bool,
}

/// Opens on the best board that keeps all five clues.
impl Default for Explorer {
    fn default() -> Explorer {
        let record = gallery::find("jef-466").map(gallery_position).expect("the record is in the gallery");
        Explorer {
            analysis: record.analysis(),
            history: History::new(record),
            look: Look::default(),
            figure_style: Style::Colour,
            crops_figure: false,
            held: None,
            selecting: false,
            is_game: false,
            compared: None,
            import_report: None,
            notice: String::new(),
            search: None,
            piece_list: None,
            loaded_pins: (PinOrigin::Stated, 0),
            revision: 0,
            history_entry: 0,
            is_as_opened: true,
        }
    }
}

impl Explorer {
    /// Runs a command, such as `move 17 40`. One that fails changes nothing.
    pub fn run(&mut self, command: &str) -> Result<(), ExplorerError> {
        let command = Command::parse(command, &self.position().puzzle)?;
        if self.is_game { self.play(command) } else { self.perform(command) }
    }

    pub(super) fn perform(&mut self, command: Command) -> Result<(), ExplorerError> {
        match command {
            Command::Point(point) => return self.point(point),
            Command::Edit(edit) => return self.edit(edit),
            Command::Look(adjust) => self.adjust(adjust),
            Command::Reread { entry, alternative } => self.reread(entry, alternative)?,
            Command::Dismiss => self.import_report = None,
            Command::EndComparison => self.compared = None,
            Command::SwapCompared => {
                let other = self.compared.take().ok_or(ExplorerError::NothingToDo("no board is compared"))?;
                self.compared = Some(self.position().clone());
                self.switch_to(other);
            }
            Command::ForgetUndo => self.history = History::new(self.position().clone()),
            Command::Undo => self.step_history(History::undo, "Undone.", "there is nothing to undo")?,
            Command::Redo => self.step_history(History::redo, "Redone.", "there is nothing to redo")?,
        }
        Ok(())
    }

    /// The keys of `e2 score --json`.
    pub fn report(&self) -> Report {
        Report::with_pin_origin(&self.position().board, &self.position().puzzle, self.pin_origin())
    }

    /// A loaded board is passed on as `e2` would, until it is changed.
    pub(crate) fn pin_origin(&self) -> PinOrigin {
        let (origin, revision) = self.loaded_pins;
        if revision == self.revision { origin } else { PinOrigin::Stated }
    }

    /// What follows `#` in the page's address. [`Explorer::open`] reads it back.
    pub fn address(&self) -> String {
        address::write(self.position(), &self.look, self.compared.as_ref())
    }

    /// The position for a lab: a gallery name if that says it all, or else its address.
    pub fn board_text(&self) -> String {
        let position = self.position();
        if position.is_gallery_board() { position.name.clone() } else { position.address() }
    }

    /// Rises whenever the board, its puzzle or its name changes.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Rises when a board is opened or solved afresh, and at its first edit: the steps that Back should take.
    pub fn history_entry(&self) -> u32 {
        self.history_entry
    }

    /// What just happened, in a sentence.
    pub fn notice(&self) -> &str {
        &self.notice
    }

    pub fn is_solved(&self) -> bool {
        self.analysis.score == self.position().size().seam_count() && self.analysis.is_legal()
    }

    pub(crate) fn position(&self) -> &Position {
        &self.history.present
    }

    pub(super) fn chosen(&self) -> Result<Cell, ExplorerError> {
        self.look.chosen.ok_or(ExplorerError::NoCell)
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), ExplorerError> {
        let mut next = self.position().clone();
        let (size, mut chosen) = (next.size(), self.look.chosen);
        let name = |cell| size.cell_name(cell);
        let done = match edit {
            Edit::Place { piece, cell } => {
                next.place(piece, *chosen.insert(cell))?;
                format!("Placed piece {} at {}.", piece + 1, name(cell))
            }
            Edit::Lay { tile, cell } => {
                next.board[*chosen.insert(cell)] = Some(tile);
                format!("Placed a piece at {}.", name(cell))
            }
            Edit::Move { from, to } => {
                let (verb, link) =
                    if next.board[to].is_some() { ("Swapped", "and") } else { ("Moved", "to") };
                next.swap(from, *chosen.insert(to))?;
                format!("{verb} {} {link} {}.", name(from), name(to))
            }
            Edit::Turn(_) | Edit::Lift if self.holds_a_piece() => {
                return Err(ExplorerError::NothingToDo(
                    "place the piece in hand first: it turns itself to fit",
                ));
            }
            Edit::Turn(quarter_turns) => {
                next.turn(self.chosen()?, quarter_turns)?;
                format!("Turned {}.", name(self.chosen()?))
            }
            Edit::Lift if self.acts_on_region() => return self.edit(Edit::ClearRegion),
            Edit::Lift => {
                next.lift(self.chosen()?)?;
                format!("Took back {}.", name(self.chosen()?))
            }
            Edit::TogglePin if self.acts_on_region() => {
                format!(
                    "{} the region.",
                    if next.toggle_pins(self.region()?)? { "Pinned" } else { "Unpinned" }
                )
            }
            Edit::TogglePin => {
                let cell = self.chosen()?;
                next.toggle_pin(cell)?;
                format!("{} {}.", if next.pin_at(cell).is_some() { "Pinned" } else { "Unpinned" }, name(cell))
            }
            Edit::ClearRegion => {
                next.clear(self.region()?);
                if self.is_game { "Took the marked pieces back." } else { "Cleared the region." }.into()
            }
            Edit::ClearBoard => {
                next.clear(&size.cells().collect::<Vec<_>>());
                chosen = None;
                "Took every piece back.".into()
            }
            Edit::Rename(new_name) => {
                next = Position::new(next.board, next.puzzle, &new_name);
                "Renamed.".into()
            }
        };
        let before = self.analysis.score;
        self.look.chosen = chosen;
        self.held = None;
        if next != *self.position() {
            self.commit(next);
        }
        self.notice = format!("{done} {}", self.score_since(before));
        Ok(())
    }

    /// One from a list, and not from a cell.
    pub(crate) fn holds_a_piece(&self) -> bool {
        matches!(self.held, Some(Held::Piece(_)))
    }

    /// Lifting and pinning act on the whole region, unless a cell outside it is chosen.
    pub(crate) fn acts_on_region(&self) -> bool {
        let Look { region, chosen, .. } = &self.look;
        !region.is_empty() && chosen.is_none_or(|cell| region.contains(&cell))
    }

    pub(super) fn region(&self) -> Result<&[Cell], ExplorerError> {
        let region = &self.look.region[..];
        if region.is_empty() { Err(ExplorerError::NothingToDo("select a region first")) } else { Ok(region) }
    }

    /// Takes a step that can be undone. A changed gallery board gives up its finder's name.
    pub(super) fn commit(&mut self, mut next: Position) {
        let present = self.position();
        if next.name == present.name && next.board != present.board && present.gallery_entry().is_some() {
            next.name += ", edited";
        }
        self.history_entry += u32::from(std::mem::take(&mut self.is_as_opened));
        self.history.push(next);
        self.refresh();
    }

    /// Switches to another board; that too can be undone.
    pub(super) fn switch_to(&mut self, position: Position) {
        self.notice = format!("Opened {}.", position.title());
        if position != *self.position() {
            self.history.push(position);
            self.history_entry += 1;
        }
        self.is_as_opened = true;
        (self.look.chosen, self.look.zoom) = (None, Look::MIN_ZOOM);
        self.look.region.clear();
        self.selecting = false;
        self.refresh();
        self.import_report = None;
    }

    fn step_history(
        &mut self,
        step: fn(&mut History) -> Option<()>,
        done: &str,
        refusal: &'static str,
    ) -> Result<(), ExplorerError> {
        let before = self.analysis.score;
        step(&mut self.history).ok_or(ExplorerError::NothingToDo(refusal))?;
        self.import_report = None;
        self.refresh();
        self.notice = format!("{done} {}", self.score_since(before));
        Ok(())
    }

    /// Drops whatever referred to the board as it was.
    pub(super) fn refresh(&mut self) {
        let (area, colours) = (self.position().size().area(), self.position().puzzle.colours());
        self.analysis = self.position().analysis();
        self.revision += 1;
        self.held = None;
        self.search.take_if(|search| !search.is_of(&self.history.present));
        self.look.chosen.take_if(|cell| *cell >= area);
        self.look.region.retain(|&cell| cell < area);
        self.look.picked.take_if(|colour| !colours.contains(colour));
    }

    fn adjust(&mut self, adjust: Adjust) {
        let look = &mut self.look;
        match adjust {
            Adjust::Toggle(layer) => look.layers.toggle(layer),
            Adjust::Show(layers) => look.layers = layers,
            Adjust::Order(order) => look.order = order,
            Adjust::Turns(turns) => look.turns = turns,
            Adjust::Zoom(percent) => look.set_zoom(percent),
            Adjust::Panel(panel) => look.panel = panel,
            Adjust::Pick(colour) => look.picked = (look.picked != Some(colour)).then_some(colour),
            Adjust::Emphasis(emphasis) => look.emphasis = emphasis,
            Adjust::ToggleTray => look.whole_tray ^= true,
            Adjust::FigureStyle(style) => self.figure_style = style,
            Adjust::ToggleCrop => self.crops_figure ^= true,
        }
    }

    pub(super) fn score_since(&self, before: usize) -> String {
        let after = self.analysis.score;
        match after.cmp(&before) {
            _ if self.is_game => String::new(),
            Ordering::Greater => format!("Score {after}, up {}.", after - before),
            Ordering::Less => format!("Score {after}, down {}.", before - after),
            Ordering::Equal => format!("Score {after}."),
        }
    }
}
