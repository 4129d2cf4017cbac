//! A board's pieces and numbers, drawn whole or in patches.
//!
//! A patch is an empty group with a `data-art` key that spells out its drawing. A page draws only the
//! patches whose keys change, so an edit repaints a few cells and not the board.

use std::fmt::Write;

use maud::{Markup, html};

use super::{
    CELL,
    lettering::{Lettering, strokes},
    motif::{Detail, Faces},
    pen::{Pen, Point},
};
use crate::puzzle::{Colour, MAX_COLOURS, MAX_SIDE, Tile};

const CELLS_ALONG_A_PATCH: usize = 4;
const PATCHES_ALONG_A_BOARD: usize = MAX_SIDE / CELLS_ALONG_A_PATCH;

pub(super) fn tile_patches(faces: Faces, tiles: &[(Point, Tile)]) -> Markup {
    let kind = if faces.detail == Detail::Number { "numbered-tiles" } else { "tiles" };
    let head = format!("{kind} {}", faces.picked.map_or(-1, i32::from));
    patches(&head, &mut tiles.iter().map(|&(centre, tile)| (centre, i32::from_le_bytes(tile.0))))
}

pub(super) fn tag_patches(numbers: &[(Point, usize)]) -> Markup {
    patches("tags 0", &mut numbers.iter().map(|&(centre, number)| (centre, number as i32)))
}

/// A key is a kind and its setting, then x, y and a value for each cell.
fn patches(head: &str, cells: &mut dyn Iterator<Item = (Point, i32)>) -> Markup {
    let mut keys = vec![String::new(); PATCHES_ALONG_A_BOARD.pow(2)];
    let patch_along = |place: i32| (place / CELL) as usize / CELLS_ALONG_A_PATCH;
    for ((x, y), value) in cells {
        let _ = write!(keys[patch_along(y) * PATCHES_ALONG_A_BOARD + patch_along(x)], " {x} {y} {value}");
    }
    html! {
        @for (place, key) in keys.iter().enumerate().filter(|(_, key)| !key.is_empty()) {
            g data-key=(place) data-art={ (head) (key) } {}
        }
    }
}

/// The drawing that a patch's key stands for.
pub(super) fn draw(key: &str) -> Option<Markup> {
    let (kind, numbers) = key.split_once(' ')?;
    let numbers: Vec<i32> = numbers.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (&setting, cells) = numbers.split_first()?;
    let cells = cells.as_chunks::<3>().0.iter().map(|&[x, y, value]| ((x, y), value));
    if kind == "tags" {
        return Some(tags(&cells.map(|(centre, number)| (centre, number as usize)).collect::<Vec<_>>()));
    }
    let tile = |value: i32| Tile(value.to_le_bytes().map(|colour| colour.min(MAX_COLOURS)));
    let tiles: Vec<_> = cells.map(|(centre, value)| (centre, tile(value))).collect();
    let detail = Detail::numbers_if(kind == "numbered-tiles");
    Some(Faces { detail, picked: Colour::try_from(setting).ok() }.draw(&tiles))
}

/// Each number on a dark tag.
pub(super) fn tags(numbers: &[(Point, usize)]) -> Markup {
    let (tags, digits) = tag_strokes(numbers);
    html! { (strokes(&tags, "#14171f", 36)) (strokes(&digits, "#fff", 3)) }
}

/// A line as long as each number, and its digits.
pub(super) fn tag_strokes(numbers: &[(Point, usize)]) -> (Pen, Pen) {
    let (lettering, mut tags, mut digits) = (Lettering::new(), Pen::default(), Pen::default());
    for &((x, y), number) in numbers {
        let text = number.to_string();
        let length = (Lettering::width(&text) - 18).max(0);
        tags.line((x - length / 2, y), (length, 0));
        lettering.write(&mut digits, &text, (x, y));
    }
    (tags, digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(patch: Markup) -> String {
        let patch = patch.into_string();
        draw(patch.split("data-art=\"").nth(1).unwrap().split('"').next().unwrap()).unwrap().into_string()
    }

    #[test]
    fn a_patch_is_drawn_as_the_whole_would_be() {
        let tiles = [((3050, 3150), Tile([0, 7, 23, 64])), ((3150, 3150), Tile([1, 1, 0, 7]))];
        for faces in [Faces::default(), Faces { detail: Detail::Number, picked: Some(7) }] {
            assert_eq!(drawn(tile_patches(faces, &tiles)), faces.draw(&tiles).into_string());
        }
        let numbers = [((50, 50), 1), ((150, 350), 1024)];
        assert_eq!(drawn(tag_patches(&numbers)), tags(&numbers).into_string());
    }
}
