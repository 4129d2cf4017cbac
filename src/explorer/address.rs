//! The page's address after its `#`, which holds a board, its puzzle and the view.
//!
//! The board is spelt as in a viewer link, so other tools can read it too. `docs/guide.md` lists the keys.

use std::str::FromStr;

use form_urlencoded::Serializer;

use super::{Document, Emphasis, ExplorerError, Layers, Look, Panel, look::order_named};
use crate::{
    formats::write::board_json,
    puzzle::{Board, Cell, Pin, Puzzle, Size, Tile, gallery},
};

const VERSION: u32 = 1;

/// Grey, then the 64 colours. Viewer links stop at `z`.
const LETTERS: &[u8; 65] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_*";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub document: Document,
    pub look: Look,
    pub compared: Option<Document>,
}

/// What follows `index.html#` to open this board in the explorer.
///
/// ```
/// use edgewise::{explorer::address_of, puzzle::Puzzle};
///
/// let puzzle = Puzzle::named("clue-1").unwrap();
/// assert!(address_of(&puzzle.starting_board(), &puzzle, "Mine").starts_with("v=1&puzzle=Mine&set=clue-1"));
/// ```
pub fn address_of(board: &Board, puzzle: &Puzzle, name: &str) -> String {
    Document::new(board.clone(), puzzle.clone(), name).address()
}

/// The board and puzzle of an explorer link, as JSON that the readers take; `None` for any other text.
pub fn address_as_json(text: &str) -> Option<Result<String, ExplorerError>> {
    Some(Fields::new(text)?.document().map(|document| document.json()))
}

impl Document {
    pub fn json(&self) -> String {
        board_json(&self.board, &self.puzzle, Some(&self.name))
    }

    pub fn address(&self) -> String {
        write(self, &Look::default(), None)
    }

    pub fn from_address(address: &str) -> Result<Document, ExplorerError> {
        Fields::new(address).ok_or(ExplorerError::Address("v"))?.document()
    }
}

/// The edges come last, so that an address cut short is noticed.
pub(super) fn write(document: &Document, look: &Look, compared: Option<&Document>) -> String {
    let mut address = Serializer::new(String::new());
    let mut add = |key: &str, value: &str| {
        address.append_pair(key, value);
    };
    add("v", &VERSION.to_string());
    if !document.name.is_empty() {
        add("puzzle", &document.name);
    }
    let usual = look_fields(&Look::default());
    for ((key, value), (_, usual)) in look_fields(look).iter().zip(&usual) {
        if value != usual {
            add(key, value);
        }
    }
    if let Some(compared) = compared {
        add("with", &compared.address());
    }
    if document.gallery_entry().map(Document::from_gallery).as_ref() != Some(document) {
        write_puzzle(&document.puzzle, &mut add);
        write_board(&document.board, &mut add);
    }
    address.finish()
}

fn look_fields(look: &Look) -> [(&'static str, String); 10] {
    [
        ("show", look.layers.names()),
        ("order", look.order.to_string()),
        ("turn", look.turns.to_string()),
        ("zoom", look.zoom.to_string()),
        ("panel", look.panel.name().into()),
        ("cell", look.chosen.map(|cell| cell.to_string()).unwrap_or_default()),
        ("region", look.region.iter().map(Cell::to_string).collect::<Vec<_>>().join("-")),
        ("motif", look.picked.map(|colour| colour.to_string()).unwrap_or_default()),
        ("emphasis", look.emphasis.name().into()),
        ("tray", if look.whole_tray { "all" } else { "fitting" }.into()),
    ]
}

/// The look with one key set as an address would set it, or left out.
#[cfg(target_arch = "wasm32")]
pub(super) fn changed_look(
    look: &Look,
    size: Size,
    key: &str,
    value: Option<&str>,
) -> Result<Look, ExplorerError> {
    let fields = look_fields(look).into_iter().filter_map(|(name, old)| {
        let value = if name == key { value?.into() } else { old };
        (name == "show" || !value.is_empty()).then(|| (name.into(), value))
    });
    Fields(fields.collect()).look(size)
}

fn write_puzzle(puzzle: &Puzzle, add: &mut dyn FnMut(&str, &str)) {
    if let Some(name) = puzzle.name() {
        return add("set", name);
    }
    match puzzle.with_pins(Vec::new()).ok().and_then(|unpinned| unpinned.name()) {
        Some(name) => add("set", name),
        None => add("pieces", &spell(&mut puzzle.pieces().iter().copied())),
    }
    let pins = puzzle.pins().iter().map(|pin| format!("{}.{}.{}", pin.cell, pin.piece, pin.turns));
    if !puzzle.pins().is_empty() {
        add("pins", &pins.collect::<Vec<_>>().join("-"));
    }
}

fn write_board(board: &Board, add: &mut dyn FnMut(&str, &str)) {
    let edges = spell(&mut board.cells().iter().map(|cell| cell.unwrap_or(Tile([0; 4]))));
    add("board_w", &board.size().width().to_string());
    add("board_h", &board.size().height().to_string());
    // Under the viewers' key, letters past z would be misread.
    add(
        if edges.bytes().all(|letter| letter.is_ascii_lowercase()) { "board_edges" } else { "edges" },
        &edges,
    );
}

fn spell(tiles: &mut dyn Iterator<Item = Tile>) -> String {
    tiles.flat_map(|tile| tile.0).map(|colour| char::from(LETTERS[usize::from(colour)])).collect()
}

/// `None` if the text is not an address of ours.
pub(super) fn read(text: &str) -> Option<Result<Address, ExplorerError>> {
    Fields::new(text).map(|fields| {
        let document = fields.document()?;
        let compared = fields.get("with").map(Document::from_address).transpose()?;
        Ok(Address { look: fields.look(document.size())?, document, compared })
    })
}

struct Fields(Vec<(String, String)>);

impl Fields {
    /// Finds the address in a whole link, even one that mail has wrapped, quoted or escaped.
    fn new(text: &str) -> Option<Fields> {
        let text = text.trim_start();
        let is_version =
            |&start: &usize| text[start + 2..].starts_with(|letter: char| letter.is_ascii_digit());
        let marks = text.match_indices("#v=").map(|(mark, _)| mark + 1);
        let start = text.starts_with("v=").then_some(0).into_iter().chain(marks).find(is_version)?;
        let mut joined = String::new();
        for line in text[start..].lines().map(|line| line.trim_start_matches(['>', ' ']).trim_end()) {
            let is_part = |letter: char| letter.is_ascii_alphanumeric() || "*-._+%=&;".contains(letter);
            let end = line.find(|letter| !is_part(letter)).unwrap_or(line.len());
            joined += &line[..end];
            if line.is_empty() || end < line.len() {
                break;
            }
        }
        let joined = joined.trim_end_matches(['.', ';']).replace("&amp;", "&");
        Some(Fields(form_urlencoded::parse(joined.as_bytes()).into_owned().collect()))
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    fn number(&self, key: &'static str) -> Result<Option<usize>, ExplorerError> {
        self.get(key).map(|value| value.parse().map_err(|_| ExplorerError::Address(key))).transpose()
    }

    fn list<T>(&self, key: &'static str, read: fn(&str) -> Option<T>) -> Result<Vec<T>, ExplorerError> {
        let items = self.get(key).into_iter().flat_map(|list| list.split('-'));
        items.map(read).collect::<Option<_>>().ok_or(ExplorerError::Address(key))
    }

    fn tiles(&self, key: &'static str, most: usize) -> Result<Vec<Tile>, ExplorerError> {
        let colour = |letter: u8| Some(LETTERS.iter().position(|&known| known == letter)? as u8);
        let colours: Option<Vec<u8>> =
            self.get(key).and_then(|letters| letters.bytes().take(4 * most).map(colour).collect());
        match colours.as_ref().map(|colours| colours.as_chunks::<4>()) {
            Some((tiles, [])) => Ok(tiles.iter().map(|&sides| Tile(sides)).collect()),
            _ => Err(ExplorerError::Address(key)),
        }
    }

    fn document(&self) -> Result<Document, ExplorerError> {
        if self.number("v")?.ok_or(ExplorerError::Address("v"))? > VERSION as usize {
            return Err(ExplorerError::Newer("address"));
        }
        let name = self.get("puzzle").unwrap_or_default();
        if self.get("set").or(self.get("pieces")).is_none() {
            return gallery::find(name).map(Document::from_gallery).ok_or(ExplorerError::Address("puzzle"));
        }
        let side = |key| self.number(key)?.ok_or(ExplorerError::Address(key));
        let size = Size::new(side("board_w")?, side("board_h")?)?;
        let key = if self.get("edges").is_some() { "edges" } else { "board_edges" };
        // Letters past the last cell are words that followed the link.
        let cells = self.tiles(key, size.area())?.into_iter().map(Some).collect();
        let board = Board::new(size, cells).map_err(|_| ExplorerError::Address(key))?;
        Ok(Document::new(board, self.puzzle(size)?, name))
    }

    fn puzzle(&self, size: Size) -> Result<Puzzle, ExplorerError> {
        let pins = self.list("pins", |pin| {
            let mut numbers = pin.split('.').map(|number| usize::from_str(number).ok());
            let mut next = || numbers.next()?;
            Some(Pin { cell: next()?, piece: next()?, turns: next()?.try_into().ok()? })
        })?;
        let Some(name) = self.get("set") else {
            return Ok(Puzzle::new(size, self.tiles("pieces", usize::MAX / 4)?, pins)?);
        };
        let set =
            Puzzle::named(name).filter(|set| set.size() == size).ok_or(ExplorerError::Address("set"))?;
        Ok(if pins.is_empty() { set } else { set.with_pins(pins)? })
    }

    fn look(&self, size: Size) -> Result<Look, ExplorerError> {
        let usual = Look::default();
        let mut region = self.list("region", |cell| cell.parse().ok())?;
        region.retain(|&cell| cell < size.area());
        region.sort_unstable();
        region.dedup();
        let mut look = Look {
            layers: self.get("show").map_or(Ok(usual.layers), Layers::named)?,
            order: self.get("order").map_or(Ok(usual.order.clone()), order_named)?,
            turns: self.number("turn")?.map_or(0, |turns| (turns % 4) as u8),
            panel: self.get("panel").map_or(Ok(usual.panel), Panel::named)?,
            chosen: self.number("cell")?.filter(|&cell| cell < size.area()),
            region,
            picked: self.number("motif")?.and_then(|colour| colour.try_into().ok()),
            emphasis: self.get("emphasis").map_or(Ok(usual.emphasis), Emphasis::named)?,
            whole_tray: self.get("tray") == Some("all"),
            ..usual
        };
        look.set_zoom(self.number("zoom")?.unwrap_or_default());
        Ok(look)
    }
}
