//! Users' text on its way in, and on its way into messages.

use super::{
    FormatError,
    error::{Result, unreadable},
};
use crate::puzzle::{Cell, Size};

/// The most bytes of text that the readers take.
pub const MAX_TEXT: usize = 4 << 20;

const LONGEST_NAME: usize = 200;
const LONGEST_EXCERPT: usize = 40;
const LONGEST_LIST: usize = 8;

/// The text with plain line ends and spaces, and without the invisible characters that copying adds.
pub(super) fn tidy(text: &str) -> Result<String> {
    if text.len() > MAX_TEXT {
        return Err(FormatError::TooLong);
    }
    // Old DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(unreadable!("this is not text in UTF-8, or in UTF-16 with a byte-order mark"));
    }
    let plain = |c: char| match c {
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\n' | '\t' => Some(c),
        _ => Some(if c.is_whitespace() { ' ' } else { c }),
    };
    let text: String = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
    if text.trim().is_empty() {
        Err(unreadable!("there is nothing to read: the text is empty"))
    } else {
        Ok(text)
    }
}

/// A board's name as one short line. `None` if nothing is left of it.
pub(super) fn name(text: &str) -> Option<String> {
    let line = one_line(text.trim(), LONGEST_NAME);
    let words: Vec<&str> = line.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// “a, b and c”, cut short if it is long.
pub(super) fn list(mut items: Vec<String>) -> String {
    if items.len() > LONGEST_LIST {
        let more = items.len() - (LONGEST_LIST - 1);
        items.truncate(LONGEST_LIST - 1);
        items.push(format!("{more} more"));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

pub(super) fn list_numbers(noun: &str, numbers: &[usize]) -> String {
    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", list(numbers.iter().map(usize::to_string).collect()))
}

pub(crate) fn list_cells(size: Size, cells: &[Cell]) -> String {
    list(cells.iter().map(|&cell| size.cell_name(cell)).collect())
}

/// “1 pin”, “5 pins”.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of some text, fit to be quoted in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut start = one_line(text, LONGEST_EXCERPT);
    if text.chars().nth(LONGEST_EXCERPT).is_some() {
        start.push('…');
    }
    start
}

/// Control characters could drive a terminal, and XML forbids them.
fn one_line(text: &str, longest: usize) -> String {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    text.chars().take(longest).map(|c| if is_unfit(c) { ' ' } else { c }).collect()
}
