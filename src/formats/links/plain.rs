//! Reads a viewer link that is just as a program wrote it, in one pass.
//!
//! It gives what [`Links`](super::viewer::Links) gives, some fifty times as fast, and leaves to that reader
//! every link in which anything is unusual or wrong.

use super::{alphabet, edges};
use crate::{
    formats::{found::FoundBoard, reading::Reader, text},
    puzzle::Size,
};

const KEYS: [&str; 7] =
    ["puzzle", "board_w", "board_h", "board_edges", "board_pieces", "hints", "motifs_order"];

/// It never stops early, so that it compiles to vector code.
fn is_all(text: &str, is_allowed: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(true, |all, byte| all & is_allowed(byte))
}

fn number(digits: &str) -> Option<usize> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

/// The reader is told nothing unless there is a board.
pub(crate) fn read(link: &str, reader: &mut Reader) -> Option<FoundBoard> {
    let (site, parameters) = link.split_once(['#', '?'])?;
    if reader.reading.nth.is_some()
        || !is_all(site, |byte| byte.is_ascii_alphanumeric() || b":/.-".contains(&byte))
    {
        return None;
    }
    let mut values = [None; KEYS.len()];
    for parameter in parameters.split('&') {
        let (key, value) = parameter.split_once('=')?;
        if values[KEYS.iter().position(|&known| known == key)?].replace(value).is_some() {
            return None;
        }
    }
    let [label, width, height, letters, digits, hints, motifs] = values;
    let (size, letters) = (Size::new(number(width?)?, number(height?)?).ok()?, letters?);
    let are_digits =
        |digits: &str| digits.len() == 3 * size.area() && is_all(digits, |byte| byte.is_ascii_digit());
    let is_usual = is_all(letters, |byte| byte.is_ascii_lowercase())
        && digits.is_none_or(are_digits)
        && label.is_none_or(is_plain_label)
        && motifs.is_none_or(|name| alphabet::named(name).is_some());
    if !is_usual {
        return None;
    }
    let pinned = match hints {
        Some(hints) => Some(pinned_cells(hints, size)?),
        None => None,
    };
    let mut found = FoundBoard::new(edges::board(letters.as_bytes(), Some(size), "the link", reader).ok()?);
    reader.note(format!("a viewer link to a {size} board"));
    found.name = label.and_then(|label| text::name(&form_urlencoded::parse(label.as_bytes()).next()?.0));
    found.use_alphabet(motifs, reader);
    found.piece_digits = digits.map(String::from);
    found.pinned = pinned;
    Some(found)
}

fn is_plain_label(label: &str) -> bool {
    is_all(label, |byte| byte.is_ascii_alphanumeric() || b"%+-_.*".contains(&byte))
}

fn pinned_cells(hints: &str, size: Size) -> Option<Vec<usize>> {
    let cell = |hint: &str| {
        let (cell, turns) = hint.split_once('.')?;
        number(turns).and(number(cell)).filter(|&cell| cell < size.area())
    };
    hints.split_terminator('-').map(cell).collect()
}
