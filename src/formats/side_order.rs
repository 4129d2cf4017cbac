//! The order in which a file lists the four sides of a piece.

const LETTERS: [char; 4] = ['N', 'E', 'S', 'W'];

/// For each of a file's four columns, the side that it holds: 0 is up, and on clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SideOrder([usize; 4]);

impl SideOrder {
    /// Four letters, of the compass or of up, right, down and left.
    pub fn parse(text: &str) -> Option<SideOrder> {
        let letters: Vec<&str> = text.matches(char::is_alphabetic).take(5).collect();
        SideOrder::from_names(&letters)
    }

    pub fn from_names(names: &[&str]) -> Option<SideOrder> {
        let sides: Vec<usize> = names.iter().map(|name| side_named(name)).collect::<Option<_>>()?;
        SideOrder::new(sides.try_into().ok()?)
    }

    fn new(sides: [usize; 4]) -> Option<SideOrder> {
        (0..4).all(|side| sides.contains(&side)).then_some(SideOrder(sides))
    }

    pub fn letters(self) -> String {
        self.0.iter().map(|&side| LETTERS[side]).collect()
    }
}

/// The side that a column's heading names.
pub(super) fn side_named(name: &str) -> Option<usize> {
    const NAMES: [&str; 4] =
        ["n north u up t top", "e east r right", "s south d down b bottom", "w west l left"];
    NAMES.iter().position(|names| names.split(' ').any(|known| known.eq_ignore_ascii_case(name)))
}
