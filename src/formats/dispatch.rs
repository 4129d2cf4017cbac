//! Tells from its structure what a text holds, and hands it to the right reader.

use super::{
    Address, Fields, FormatError, OpenedBoard, OpenedPuzzle, Reading,
    boards::{cell_table, grid_lines, id_grid, sides_board::Arrangement},
    clues,
    error::{Result, unreadable},
    found::{FoundBoard, Given},
    json::{self, JsonObject},
    links::{address, edges, viewer::Links},
    names,
    pieces::{own_pins, piece_list},
    placements::{
        layouts::{Provenance, Setting},
        pin_list,
    },
    reading::{Reader, TextKind},
    recognise,
    tabular::{fields, records::Records, table::ValueTable},
    text::{self, counted, excerpt},
    write::{BUILT_IN_NUMBERING, PUZZLE_LINE, VERSION},
};
use crate::puzzle::{Board, Puzzle, gallery};

pub(super) enum Content {
    Board(FoundBoard, Reader),
    Puzzle(OpenedPuzzle),
    /// The given puzzle with new pins.
    Pins(Puzzle, Reader),
}

pub(super) struct Request<'a> {
    /// What to take the text for where it could be several things.
    pub wanted: Option<TextKind>,
    pub given: Given<'a>,
    pub provenance: Provenance,
}

impl Request<'_> {
    pub fn read(&self, text: &str, reading: &Reading) -> Result<Content> {
        let mut content = self.read_as_written(text, reading)?;
        if let (Content::Board(found, _), Some(quarter_turns @ 1..)) = (&mut content, reading.rotation) {
            found.rotate(quarter_turns)?;
        }
        Ok(content)
    }

    fn read_as_written(&self, text: &str, reading: &Reading) -> Result<Content> {
        let text = text::tidy(text)?;
        let text = json::list_as_lines(&text).unwrap_or(text);
        let mut reader = Reader::new(reading);
        let name = text.trim();
        if let Some(entry) = gallery::find(name) {
            return Ok(Content::Board(FoundBoard::from_gallery(entry), reader));
        }
        if let Some(puzzle) = names::puzzle(name)? {
            return match self.wanted {
                Some(TextKind::Board) => Err(names::unknown_board(name)),
                _ => Ok(Content::Puzzle(OpenedPuzzle::new(puzzle, reader))),
            };
        }
        let json = match json::object_lines(&text) {
            Some(lines) => chosen_line(&lines, &mut reader)?,
            None => &text,
        };
        if let Some(object) = JsonObject::parse(json) {
            return self.read_json(&object?, reader);
        }
        // A name in a table may look like anything, even like a link or edge letters.
        let mut table_reader = reader.clone();
        if let Ok(Some(found)) = cell_table::read(&text, &mut table_reader) {
            return Ok(Content::Board(found, table_reader));
        }
        // A link in a comment says where a file came from, and matters only if nothing else is there.
        let uncommented: Vec<&str> =
            text.lines().filter(|line| !line.starts_with("# ") && !line.starts_with("// ")).collect();
        let uncommented = uncommented.join("\n");
        let links = Links::find(&uncommented);
        if let Some(found) = read_address(&uncommented, &links) {
            return Ok(Content::Board(found?, reader));
        }
        if links.carry_a_board() {
            return Ok(Content::Board(links.read(self.given, &mut reader)?, reader));
        }
        if let Some(digits) = id_grid::bare_digits(&uncommented) {
            return Ok(Content::Board(id_grid::read_digits(&digits, None, self.given, &mut reader)?, reader));
        }
        let may_be_bare = links.is_empty() && !address::spells_pieces(&uncommented);
        if let Some(letters) = edges::find_bare(&uncommented).filter(|_| may_be_bare) {
            let board = edges::board(&letters, reading.size, "the string", &mut reader)?;
            reader.note(format!("the edge letters of a {} board", board.size()));
            return Ok(Content::Board(FoundBoard::new(board), reader));
        }
        // A mistyped name of four letters is not the sides of a piece.
        if name.len() == 4 && names::looks_like_a_name(name) {
            return Err(self.nothing_in(name));
        }
        let outcome = self.read_lines(&text, reader.clone());
        let links = Links::find(&text);
        match (outcome, read_address(&text, &links)) {
            (Ok(Some(content)), _) => Ok(content),
            (_, Some(Ok(found))) => Ok(Content::Board(found, reader)),
            (Err(error), _) if !links.carry_a_board() => Err(error),
            (_, Some(Err(error))) => Err(error),
            _ if !links.is_empty() => Ok(Content::Board(links.read(self.given, &mut reader)?, reader)),
            _ => Err(self.nothing_in(name)),
        }
    }

    fn read_json(&self, object: &JsonObject, mut reader: Reader) -> Result<Content> {
        match self.given.puzzle() {
            _ if object.has_board() => Ok(Content::Board(object.board(self.given, &mut reader)?, reader)),
            Some(puzzle) if object.has("hints") && !object.has("pieces") => {
                reader.note("the hints of a puzzle JSON".into());
                Ok(Content::Pins(puzzle.with_pins(object.pins()?)?, reader))
            }
            _ => object.puzzle(reader).map(Content::Puzzle),
        }
    }

    fn read_lines(&self, text: &str, mut reader: Reader) -> Result<Option<Content>> {
        let own_header = apply_own_header(text, &mut reader)?;
        let lines = fields::lines(text)?;
        if let Some(found) = cell_table::read(text, &mut reader)? {
            return Ok(Some(Content::Board(found, reader)));
        }
        let (expected, stated) = (self.given.expected_size(&reader), reader.reading.kind);
        let mut grid = grid_lines::find(&lines, expected, &mut reader)?;
        if grid.is_none() && stated.is_none_or(|kind| kind == TextKind::Board) {
            grid = id_grid::find(&lines, expected, &mut reader)?;
        }
        if let Some(grid) = grid {
            let claim =
                own_header.map(|header| BUILT_IN_NUMBERING.iter().any(|claim| header.contains(claim)));
            let found = match header_line(text, PUZZLE_LINE).filter(|rest| rest.starts_with("v=")) {
                Some(address) => grid.read_with_own_puzzle(address, &mut reader)?,
                None => grid.read(claim, self.given, &mut reader)?,
            };
            return Ok(Some(Content::Board(found, reader)));
        }
        if [self.wanted, stated].iter().flatten().all(|&kind| kind == TextKind::Pieces)
            && let Some(parts) = own_pins::part(&lines, &reader)
            && let Ok(Some(table)) = ValueTable::find(&parts.pieces)
            && let Ok(Content::Puzzle(opened)) = self.read_table(&table, reader.clone())
            && opened.puzzle.pins().is_empty()
        {
            return parts.pin(opened, &reader).map(|pinned| Some(Content::Puzzle(pinned)));
        }
        ValueTable::find(&lines)?.map(|table| self.read_table(&table, reader)).transpose()
    }

    /// Four numbers a line can be pieces, the cells of a board, or pins.
    fn read_table(&self, table: &ValueTable, reader: Reader) -> Result<Content> {
        let stated = reader.reading.kind;
        let as_pins = |mut reader: Reader| {
            let puzzle = self.given.puzzle().ok_or_else(|| {
                unreadable!("this looks like a pin list, which needs the piece list that it was written for")
            })?;
            let pinned = pin_list::read(table, Setting::List, puzzle, self.provenance, &mut reader)?;
            // Some solvers save a board as the list of its placements.
            if self.wanted.is_none() && pinned.pins().len() == puzzle.size().area() {
                reader.offer("a pin on every cell".into(), "--read-as pins");
                return Ok(Content::Board(FoundBoard::new(pinned.starting_board()), reader));
            }
            Ok(Content::Pins(pinned, reader))
        };
        if self.wanted == Some(TextKind::Pins)
            || stated == Some(TextKind::Pins) && self.wanted != Some(TextKind::Pieces)
        {
            return as_pins(reader);
        }
        if stated.is_none() && pin_list::has_shape(table) {
            as_pins(reader)
        } else {
            self.read_sides(table, reader)
        }
    }

    fn read_sides(&self, table: &ValueTable, mut reader: Reader) -> Result<Content> {
        let records = Records::new(table, &mut reader)?;
        let stated = reader.reading.kind;
        let may_be_board = (records.binary_pins.is_none() || records.are_bare_binary_words())
            && (stated != Some(TextKind::Pieces) || self.wanted == Some(TextKind::Board))
            && self.wanted != Some(TextKind::Pieces);
        let cells = if records.are_bare_binary_words() { &records.filled_up() } else { &records };
        let arrangement = if may_be_board { Arrangement::find(cells, &reader)? } else { None };
        match arrangement {
            Some(arrangement) if stated == Some(TextKind::Board) || arrangement.looks_like_a_board() => {
                let found = arrangement.read(cells, self.given, &mut reader)?;
                if self.wanted.is_none() && !found.board.cells().contains(&None) {
                    reader.offer("loose pieces".into(), "--read-as pieces");
                }
                Ok(Content::Board(found, reader))
            }
            Some(_) if self.wanted == Some(TextKind::Board) => Err(FormatError::Ambiguous {
                question:
                    "this looks like a list of loose pieces, not a board: laid out in order, they make no rim"
                        .into(),
                choices: vec![reader.choice("a board all the same".into(), "--read-as board")],
            }),
            None if self.wanted == Some(TextKind::Board) && may_be_board => {
                let size = reader.reading.size.or(records.stated_size().transpose()?);
                let board = size
                    .map_or("no board".into(), |size| format!("not the {} of a {size} board", size.area()));
                Err(unreadable!(
                    "the text has the sides of {}, which is {board}",
                    counted(records.sides.len(), "cell")
                ))
            }
            _ => piece_list::read(records, reader).map(Content::Puzzle),
        }
    }

    fn nothing_in(&self, text: &str) -> FormatError {
        match self.wanted {
            _ if text.contains("://") && !text.contains('\n') => {
                unreadable!("the link carries no board: it has no board_edges")
            }
            Some(TextKind::Pins) => unreadable!(
                "found no pins in “{}”: a pin is a piece, a cell and a rotation on one line",
                excerpt(text)
            ),
            Some(TextKind::Pieces) if names::looks_like_a_name(text) => names::unknown_puzzle(text),
            _ if names::looks_like_a_name(text) => names::unknown_board(text),
            _ => unreadable!(
                "found no link, edge letters, JSON, piece list, pin list or grid in “{}”",
                excerpt(text)
            ),
        }
    }
}

/// `None` if the text has no address of ours, or only some other site's `#v=` beside a viewer link.
fn read_address(text: &str, links: &Links) -> Option<Result<FoundBoard>> {
    let address = Address::find(text)?;
    match address.read(Fields::position) {
        Ok(position) => {
            Some(Ok(FoundBoard { address: Some(address), ..FoundBoard::from_position(position) }))
        }
        Err(_) if links.carry_a_board() && !address.has_pieces() => None,
        Err(error) => Some(Err(error)),
    }
}

/// The rest of an early line that starts in this way, without what mail and spreadsheets put round it.
fn header_line<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let rest = |line: &'a str| line.trim_start_matches(['"', '>', ' ']).strip_prefix(start);
    Some(text.lines().take(8).find_map(rest)?.trim_end_matches([',', ';', '"', ' ', '\t']))
}

/// Our grids and piece lists start with the flags that read them back. The user's own flags come first.
fn apply_own_header<'a>(text: &'a str, reader: &mut Reader) -> Result<Option<&'a str>> {
    let header = header_line(text, "# edgewise ");
    let Some((version, rest)) = header.and_then(|header| header.split_once(' ')) else { return Ok(None) };
    let Ok(version) = version.parse::<u64>() else { return Ok(None) };
    if version > VERSION {
        return Err(unreadable!("this file is of version {version}, from a later release of Edgewise"));
    }
    let (what, flags) = rest.split_once(':').unwrap_or((rest, ""));
    let users = reader.reading.to_string();
    reader.reading.set_all(flags)?;
    reader.reading.set_all(&users)?;
    Ok(Some(what))
}

impl Content {
    pub fn into_board(self, given: Given) -> Result<OpenedBoard> {
        match self {
            Content::Board(found, reader) => found.with_puzzle(given, reader),
            Content::Pins(pinned, reader) => {
                FoundBoard::new(pinned.starting_board()).with_puzzle(given, reader)
            }
            Content::Puzzle(_) => {
                Err(unreadable!("this is a puzzle, not a board: its pieces are not placed"))
            }
        }
    }

    pub fn into_puzzle(self) -> Result<OpenedPuzzle> {
        match self {
            Content::Puzzle(opened) => Ok(opened),
            Content::Pins(puzzle, reader) => Ok(OpenedPuzzle::new(puzzle, reader)),
            Content::Board(found, reader) => {
                let OpenedBoard { puzzle, mut remarks, .. } = found.with_puzzle(Given::Nothing, reader)?;
                remarks.notes.push("this is a board; the puzzle is the one that it is scored against".into());
                if let Some(five) = Puzzle::named("five").filter(|_| recognise::is_official(&puzzle)) {
                    clues::warn_if_dropped(&five, &puzzle, &mut remarks);
                }
                Ok(OpenedPuzzle { puzzle, remarks, provenance: Provenance::default(), guess: None })
            }
        }
    }

    /// A board or another puzzle gives its pins; a grid, or a board without stated pins, gives all its pieces.
    pub fn into_pins(self, puzzle: &Puzzle) -> Result<(Puzzle, Reader)> {
        let (found, reader) = match self {
            Content::Pins(puzzle, reader) => return Ok((puzzle, reader)),
            Content::Board(found, reader) => (found, reader),
            Content::Puzzle(opened) => {
                (FoundBoard::new(opened.puzzle.starting_board()), Reader::new(&Reading::default()))
            }
        };
        let cells = found.pinned.clone().filter(|_| !found.pins_every_piece).unwrap_or_default();
        let unpinned = puzzle.without_pins();
        let opened = FoundBoard { pinned: None, ..found }.with_puzzle(Given::Required(&unpinned), reader)?;
        let mut pinned = Board::empty(opened.board.size());
        for (cell, tile) in opened.board.placed().filter(|(cell, _)| cells.is_empty() || cells.contains(cell))
        {
            pinned[cell] = Some(tile);
        }
        let pins = opened.puzzle.identify(&pinned);
        if let Some((cell, _)) = pinned.placed().find(|&(cell, _)| pins[cell].is_none()) {
            return Err(unreadable!(
                "the set has no piece left for the pin at {}",
                pinned.size().cell_name(cell)
            ));
        }
        let mut reader = Reader { remarks: opened.remarks, ..Reader::new(&Reading::default()) };
        let (taken, placed) = (pinned.placed().count(), opened.board.placed().count());
        reader.note(format!("{} taken from it", counted(taken, "pin")));
        if taken < placed && placed < pinned.size().area() {
            let free = counted(placed - taken, "other piece");
            reader.warn(format!("the board has pins of its own, so its {free} will not be pinned"));
        }
        Ok((opened.puzzle.with_pins(pins.into_iter().flatten().collect())?, reader))
    }
}

/// Of JSON lines, as a count lists them and a hunt keeps them.
fn chosen_line<'a>(lines: &[&'a str], reader: &mut Reader) -> Result<&'a str> {
    let (nth, count) = (reader.reading.nth, lines.len());
    if nth.is_none() {
        reader.warn(format!("the text has {count} lines of JSON; the first was opened, and --nth opens any"));
        reader.offer("line 2".into(), "--nth 2");
    }
    let nth = nth.unwrap_or(1);
    lines.get(nth - 1).copied().ok_or_else(|| unreadable!("there is no line {nth}: the text has {count}"))
}
