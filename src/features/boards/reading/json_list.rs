//! The items of a JSON list, one at a time, however long the list is: a bare list, or the `rows` of our own JSON.

use super::{Faults, Gathered, Opener};
use crate::features::boards::entry::Place;

#[derive(Default)]
pub(in crate::features::boards) struct JsonList {
    /// How many brackets are open.
    depth: usize,
    /// The depth between the list's items, while the list is open.
    list_depth: Option<usize>,
    /// Only the first list of a value holds boards.
    has_had_list: bool,
    is_in_string: bool,
    is_escaped: bool,
    item: Gathered,
    items: usize,
    faults: Faults,
}

impl JsonList {
    /// Given the first bytes of a text, without white space.
    pub fn begins(start: Vec<u8>) -> bool {
        ["[{", "[\"", "[]", "{\"read\":"].iter().any(|sign| start.starts_with(sign.as_bytes()))
    }

    pub(super) fn push(&mut self, text: &str, opener: &mut Opener) {
        let mut start = 0;
        for (at, byte) in text.bytes().enumerate() {
            if self.is_in_string {
                self.is_in_string = self.is_escaped || byte != b'"';
                self.is_escaped = !self.is_escaped && byte == b'\\';
                continue;
            }
            if matches!(byte, b',' | b']') && self.list_depth == Some(self.depth) {
                self.item.push(&text[start..at]);
                self.end_item(opener);
                self.list_depth.take_if(|_| byte == b']');
                start = at + 1;
            }
            match byte {
                b'"' => self.is_in_string = true,
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if byte == b'[' && !self.has_had_list {
                self.list_depth = Some(self.depth);
                self.has_had_list = true;
                start = at + 1;
            }
            self.has_had_list &= self.depth > 0;
        }
        if self.list_depth.is_some() {
            self.item.push(&text[start..]);
        }
    }

    fn end_item(&mut self, opener: &mut Opener) {
        let item = self.item.take().map_err(|error| error.to_string());
        if item.as_ref().is_ok_and(|item| item.trim().is_empty()) {
            return;
        }
        self.items += 1;
        let place = Place::Item(self.items);
        let outcome = item.and_then(|item| {
            // A link or a name is a JSON string.
            opener.keep_json(place, &serde_json::from_str(&item).unwrap_or(item))
        });
        if let Err(message) = outcome {
            self.faults.add(place, message);
        }
    }

    pub(super) fn end(mut self) -> Faults {
        if self.list_depth.is_some() {
            self.faults.add(Place::Item(self.items + 1), "the JSON list is cut short here".into());
        }
        self.faults
    }
}
