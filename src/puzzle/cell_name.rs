//! A cell's name as a small value, for lists so long that a `String` for each would set the pace.

use std::fmt;

use serde::{Serialize, Serializer};

/// Row letters, then the column from 1: A1 to AF32. It is displayed and serialised as that text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CellName {
    /// Of the first `len` bytes.
    text: [u8; 4],
    len: u8,
}

impl CellName {
    /// From a column and a row, counted from 0.
    pub(super) fn new((x, y): (usize, usize)) -> CellName {
        let (column, mut name) = (x as u8 + 1, CellName { text: [0; 4], len: 0 });
        let tens = (column >= 10).then_some(b'0' + column / 10);
        for byte in row_letters(y).chain(tens).chain([b'0' + column % 10]) {
            name.text[usize::from(name.len)] = byte;
            name.len += 1;
        }
        name
    }

    /// Such as `B12`.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.text[..self.len.into()]).expect("it is letters and digits")
    }
}

pub(super) fn row_letters(row: usize) -> impl Iterator<Item = u8> {
    (row >= 26).then_some(b'A').into_iter().chain([b'A' + (row % 26) as u8])
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for CellName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
