use edgewise::formats::{FormatError, open_puzzle};

use super::{
    piece_lists::{list, plain},
    *,
};

/// A line for each official clue, from its id, row, column and rotation.
fn clues(line: fn([usize; 4]) -> String) -> String {
    let fields =
        |pin: &edgewise::puzzle::Pin| [pin.piece + 1, pin.cell / 16, pin.cell % 16, pin.turns.into()];
    five().pins().iter().map(|pin| line(fields(pin)) + "\n").collect()
}

#[test]
fn the_official_clues_are_found_in_any_columns() {
    for text in [
        clues(|[id, y, x, rot]| format!("{id} {y} {x} {rot}")),
        clues(|[id, y, x, rot]| format!("{y},{x},{id},{rot} ")),
        clues(|[id, y, x, rot]| format!("{};{};{};{}", id - 1, x + 1, y + 1, 90 * rot)),
        clues(|[id, y, x, rot]| format!("{} {id} {}", 16 * y + x, (4 - rot) % 4)),
        clues(|[id, y, x, rot]| format!("{id}\t{}{}\t{rot}", Size::row_name(y), x + 1)),
        format!("rotation,x,y,piece\n{}", clues(|[id, y, x, rot]| format!("{rot},{x},{y},{id}"))),
    ] {
        let Opened::Pins(opened) = paste(&text) else { panic!("not read as pins: {text}") };
        assert_eq!((opened.puzzle, opened.remarks.warnings), (five(), vec![]), "{text}");
    }
}

#[test]
fn pins_are_read_against_their_own_piece_list() {
    let mut pieces = five().pieces().to_vec();
    pieces.reverse();
    let opened = open_puzzle(&list(&pieces, "SWNE", plain)).unwrap();
    let text = clues(|[id, y, x, rot]| format!("{} {y} {x} {rot}", 257 - id));
    let pinned = opened.with_pins(&text, &Reading::default()).unwrap();
    assert_eq!(pinned.puzzle.starting_board(), five().starting_board());
}

#[test]
fn a_spoilt_first_line_is_not_lost_in_silence() {
    for spoilt in ["n/a", "#REF!", "#N/A"] {
        let Opened::Pins(opened) = paste(&format!("{spoilt},7,139,0\n13,2,181,1\n2,2,208,1")) else {
            panic!("not read as pins")
        };
        assert_says(&opened.remarks.warnings, "line 1");
    }
}

#[test]
fn columns_that_nothing_settles_are_a_question() {
    let (official, text) = (Puzzle::official(), "100 120 0\n");
    let reading = |flags: &str| flags.parse::<Reading>().unwrap();
    let pinned_cell = |reading: &Reading| match open(text, &official, reading) {
        Ok(Opened::Pins(opened)) => opened.puzzle.pins()[0].cell,
        other => panic!("{other:?}"),
    };
    assert_eq!(pinned_cell(&reading("--pin-columns id,cell,rot")), 120);
    assert_eq!(pinned_cell(&reading("--pin-columns cell1,id,rot")), 99);

    let pieces = generated(16, 16, 22).puzzle;
    let inner = (0..14).find(|&piece| !pieces.pieces()[piece].0.contains(&0)).unwrap() + 1;
    let other = (inner..14).find(|&piece| !pieces.pieces()[piece].0.contains(&0)).unwrap() + 1;
    let outcome = open(&format!("{inner} 5 {other} 1"), &pieces, &Reading::default());
    let Err(FormatError::Ambiguous { choices, .. }) = outcome else { panic!("{outcome:?}") };
    assert!(choices.len() > 1);
    assert_refused("139 8 7 0\n181 13 2 1\n300 2 2 1\n", "line 3 has piece 300");
}
