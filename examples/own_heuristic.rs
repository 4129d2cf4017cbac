// Two heuristics of one's own on the backtracker: which cell comes next, and which piece is tried first.

use edgewise::puzzle::{Analysis, Order, Puzzle, Tile};
use edgewise::search::{Backtracker, Goal, Policy, Scope};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let official = Puzzle::official();
    let size = official.size();

    // Cells: a square that grows from the top left corner.
    let mut cells: Vec<_> = size.cells().collect();
    cells.sort_by_key(|&cell| size.xy(cell).0.max(size.xy(cell).1));
    let order = Order::new(size, cells)?;

    // Pieces are tried as the puzzle lists them. Put first those that repeat a colour.
    let distinct_colours = |piece: &Tile| std::collections::BTreeSet::from(piece.0).len();
    let mut pieces = official.pieces().to_vec();
    pieces.sort_by_key(distinct_colours);
    let puzzle = Puzzle::new(size, pieces, Vec::new())?;

    let mut search = Backtracker::new(&Scope::whole(&puzzle)?, &order, Policy::new(Goal::First));
    search.run(1_000_000);

    let figures = Analysis::new(&search.deepest_board(), &official).figures();
    assert!(figures.legal && figures.breaks == 0 && figures.placed > 100);
    println!("{} pieces placed without a break", figures.placed);
    Ok(())
}
