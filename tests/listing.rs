//! A count's list of fillings, its distinct count and its estimate, against brute force with canonical forms.

use std::collections::BTreeSet;

use edgewise::{
    puzzle::{Analysis, Board, Cell, Pin, Puzzle, Recipe, Side, Size, Tile},
    search::{Block, Count, Kernel, Scope, Tally},
};
use proptest::prelude::*;

#[allow(dead_code)]
mod searching;
use searching::seeded;

const KERNELS: [Kernel; 2] = [Kernel::Simd, Kernel::Scalar];
/// Larger cases are passed over.
const MAX_NODES: usize = 20_000;

/// Every filling, in steps of so much work, and the tally.
fn listed(count: &Count, kernel: Kernel, work: u64) -> (Vec<Board>, Tally) {
    let (mut counter, mut boards, mut tally) = (count.counter(kernel), Vec::new(), count.trunk());
    for task in 0..count.tasks() {
        counter.start_listing(count, task, usize::MAX);
        while !counter.run(work) {}
        boards.extend(counter.take_fillings().iter().map(|filling| count.board(filling)));
        tally = tally + counter.tally();
    }
    (boards, tally)
}

fn sorted(boards: &[Board]) -> Vec<Vec<Option<Tile>>> {
    let mut cells: Vec<_> = boards.iter().map(|board| board.cells().to_vec()).collect();
    cells.sort();
    cells
}

fn canonical(board: &Board) -> Vec<Option<Tile>> {
    let turns = (0..4).map(|turns| board.turned(turns)).filter(|turned| turned.size() == board.size());
    turns.map(|turned| turned.cells().to_vec()).min().unwrap()
}

/// Tries every tile that the free pieces make, in every cell.
struct BruteForce {
    /// The cells whose seams with an open cell must match.
    inside: Vec<Cell>,
    nodes: usize,
    /// Each board, with the number of ways in which pieces and turns make it.
    boards: Vec<(Board, u64)>,
}

impl BruteForce {
    fn fill(&mut self, board: &mut Board, open: &[Cell], free: &[Tile], ways: u64) {
        self.nodes += 1;
        let Some((&cell, rest)) = open.split_first() else { return self.boards.push((board.clone(), ways)) };
        let tiles: Vec<Tile> =
            free.iter().flat_map(|piece| [0, 1, 2, 3].map(|turns| piece.turned(turns))).collect();
        for &tile in &BTreeSet::from_iter(tiles.iter().copied()) {
            let meets = |(side, other): (Side, Cell)| {
                !self.inside.contains(&other)
                    || board[other].is_none_or(|other| other[side.opposite()] == tile[side])
            };
            let size = board.size();
            if self.nodes < MAX_NODES
                && tile.grey_sides() == size.outward(cell)
                && size.neighbours(cell).all(meets)
            {
                let mut left = free.to_vec();
                left.remove(tiles.iter().position(|&other| other == tile).unwrap() / 4);
                board[cell] = Some(tile);
                self.fill(
                    board,
                    rest,
                    &left,
                    ways.saturating_mul(tiles.iter().filter(|&&other| other == tile).count() as u64),
                );
                board[cell] = None;
            }
        }
    }
}

fn brute_force(scope: &Scope, inside: Vec<Cell>) -> Option<Vec<(Board, u64)>> {
    let puzzle = scope.puzzle();
    let is_free = |piece: &usize| puzzle.pins().iter().all(|pin| pin.piece != *piece);
    let free: Vec<Tile> =
        (0..puzzle.pieces().len()).filter(is_free).map(|piece| puzzle.pieces()[piece]).collect();
    let mut search = BruteForce { inside, nodes: 0, boards: Vec::new() };
    search.fill(&mut puzzle.starting_board(), &scope.open_cells(), &free, 1);
    (search.nodes < MAX_NODES).then_some(search.boards)
}

/// The cells that turns by multiples of `step` take this one to, each with its turn.
fn orbit(size: Size, cell: Cell, step: u8) -> impl Iterator<Item = (Cell, u8)> {
    let turns = (0..4).step_by(step.into()).filter(move |&turns| size.turned(turns) == size);
    turns.map(move |turns| (size.turned_cell(cell, turns), turns))
}

/// A perfect board in few colours, which looks the same after `step` quarter turns.
fn planted(size: Size, colours: &[u8], step: u8) -> Board {
    let mut tiles = vec![Tile([0; 4]); size.area()];
    for (seam, &colour) in size.seams().zip(colours) {
        for (cell, turns) in orbit(size, seam.first, step) {
            let side = Side::ALL[(seam.side() as usize + usize::from(turns)) % 4];
            tiles[cell].0[side as usize] = colour;
            tiles[size.neighbour(cell, side).unwrap()].0[side.opposite() as usize] = colour;
        }
    }
    Board::new(size, tiles.into_iter().map(Some).collect()).unwrap()
}

fn boards() -> impl Strategy<Value = Board> {
    let sizes = prop_oneof![(2..=5usize).prop_map(|side| (side, side)), (2..=5usize, 2..=4usize)];
    let colours = (1..=5u8).prop_flat_map(|most| prop::collection::vec(1..=most, 40));
    (sizes, colours, prop::sample::select(&[1, 2, 4, 4][..])).prop_map(|((width, height), colours, step)| {
        planted(Size::new(width, height).unwrap(), &colours, step)
    })
}

/// A whole board, a block or a region, with pins that are symmetric or not; and the cells that it includes.
fn scopes() -> impl Strategy<Value = (Scope, Vec<Cell>)> {
    let pinned = (prop::collection::vec(0..25usize, 0..3), prop::sample::select(&[1, 2, 4][..]));
    let spare = prop_oneof![3 => Just(None), 1 => (0..25usize).prop_map(Some)];
    (boards(), pinned, spare, 0..6usize, any::<[usize; 2]>()).prop_map(
        |(board, (pinned, step), spare, kind, [a, b])| {
            let size = board.size();
            let turn = |(cell, tile): (Cell, Tile)| tile.turned(cell as u8 % 4);
            let mut pieces: Vec<Tile> = board.placed().map(turn).collect();
            pieces.extend(spare.map(|piece| pieces[piece % size.area()]));
            let cells: Vec<Cell> = pinned
                .iter()
                .flat_map(|cell| orbit(size, cell % size.area(), step))
                .map(|(cell, _)| cell)
                .collect();
            let pin = |cell: Cell| Pin { cell, piece: cell, turns: (4 - cell as u8 % 4) % 4 };
            let pins = size.cells().filter(|cell| cells.contains(cell)).map(pin).collect();
            let puzzle = Puzzle::new(size, pieces, pins).unwrap();
            let (x, y) = (a % size.width().div_ceil(2), b % size.height().div_ceil(2));
            let block = match kind {
                0 | 1 => Block { x, y, width: size.width() - 2 * x, height: size.height() - 2 * y },
                2 => Block { x, y, width: 2, height: 2 },
                3 => {
                    // The pieces that stay may break seams among themselves.
                    let mut broken = board.clone();
                    let middle = size.cell(size.width() / 2, size.height() / 2);
                    if !size.is_on_rim(middle) {
                        broken[middle] = board[middle].map(|tile| tile.turned(b as u8 % 4));
                    }
                    let cells: Vec<Cell> = size.cells().filter(|cell| a >> cell & 1 == 1).collect();
                    return (
                        Scope::region(&puzzle.without_pins(), &broken, &cells).unwrap(),
                        size.cells().collect(),
                    );
                }
                _ => Block { x: 0, y: 0, width: size.width(), height: size.height() },
            };
            let is_inside = |&cell: &Cell| {
                let (x, y) = size.xy(cell);
                (block.x..block.x + block.width).contains(&x)
                    && (block.y..block.y + block.height).contains(&y)
            };
            (Scope::block(&puzzle, block).unwrap(), size.cells().filter(is_inside).collect())
        },
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_distinct_count_lists_one_board_of_each_canonical_form((scope, inside) in scopes(), tasks in 1..40usize) {
        let Some(all) = brute_force(&scope, inside) else { return Ok(()) };
        let forms: BTreeSet<_> = all.iter().map(|(board, _)| canonical(board)).collect();
        let fillings: BTreeSet<_> = all.iter().map(|(board, _)| board.cells()).collect();
        let count = Count::distinct(&scope, tasks);
        let reference = Count::distinct(&scope, 1).total(Kernel::Scalar);
        prop_assert_eq!(reference.fillings, forms.len() as u64);
        for kernel in KERNELS {
            let (boards, tally) = listed(&count, kernel, 5000);
            prop_assert_eq!((tally, count.total(kernel)), (reference, reference));
            prop_assert_eq!(boards.len(), forms.len());
            prop_assert_eq!(&boards.iter().map(canonical).collect::<BTreeSet<_>>(), &forms);
            prop_assert!(boards.iter().all(|board| fillings.contains(board.cells())));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_plain_list_has_a_board_once_for_each_way_to_make_it((scope, inside) in scopes(), tasks in 1..40usize) {
        let all = brute_force(&scope, inside).filter(|all| all.iter().map(|(_, ways)| ways.min(&5000)).sum::<u64>() < 5000);
        let Some(all) = all else { return Ok(()) };
        let wanted: Vec<Board> = all.into_iter().flat_map(|(board, ways)| vec![board; ways as usize]).collect();
        let count = Count::with_tasks(&scope, tasks);
        // Dead ends are multiplied too.
        if count.log10_placements(&Vec::from_iter(0..count.tasks())) > 6.0 {
            return Ok(());
        }
        for kernel in KERNELS {
            let (boards, tally) = listed(&count, kernel, 700);
            prop_assert_eq!(tally, count.total(kernel));
            prop_assert_eq!(sorted(&boards), sorted(&wanted));
        }
    }
}

fn framed(width: usize, height: usize, colours: usize) -> Scope {
    let recipe = Recipe { size: Size::new(width, height).unwrap(), colours, framed: true, seed: 1 };
    Scope::whole(&recipe.generate().unwrap().puzzle).unwrap()
}

#[test]
fn fillings_are_recovered_from_one_long_subtree() {
    let scope = framed(6, 6, 10);
    let count = Count::with_tasks(&scope, 1);
    let [(batched, tally), (scalar, _)] = KERNELS.map(|kernel| listed(&count, kernel, 1 << 16));
    assert!(tally.placements > 1_000_000 && tally.fillings >= 4, "{tally:?}");
    assert_eq!(sorted(&batched), sorted(&scalar));
    let scores = batched.iter().map(|board| Analysis::new(board, scope.puzzle()));
    assert!(scores.into_iter().all(|analysis| analysis.is_legal() && analysis.score == 60));
}

#[test]
fn the_kernels_list_alike_from_more_than_256_pieces() {
    let recipe = Recipe { size: Size::new(18, 18).unwrap(), colours: 9, framed: false, seed: 1 };
    let scope = Scope::block(&recipe.generate().unwrap().puzzle, "0,0,2,2".parse().unwrap()).unwrap();
    let [plain, distinct] = [Count::with_tasks(&scope, 2), Count::distinct(&scope, 2)].map(|count| {
        let [batched, scalar] = KERNELS.map(|kernel| sorted(&listed(&count, kernel, 1 << 16).0));
        assert_eq!(batched, scalar);
        batched
    });
    assert!(distinct.len() < plain.len());
    assert_eq!(distinct, Vec::from_iter(BTreeSet::from_iter(plain)));
}

#[test]
fn a_counter_that_has_kept_enough_goes_on_counting() {
    let scope = Scope::block(&Puzzle::official(), "0,0,3,2".parse().unwrap()).unwrap();
    let count = Count::with_tasks(&scope, 1);
    for kernel in KERNELS {
        let mut counter = count.counter(kernel);
        counter.start_listing(&count, 0, 7);
        while !counter.run(1000) {}
        assert_eq!((counter.take_fillings().len(), counter.tally()), (7, count.total(kernel)));
    }
}

#[test]
fn leaving_out_turns_leaves_out_their_work() {
    let centre = Scope::block(&Puzzle::official(), "7,7,2,2".parse().unwrap()).unwrap();
    for (scope, turns) in [(framed(6, 6, 10), 4), (framed(5, 7, 10), 2), (centre, 4)] {
        let [plain, distinct] =
            [Count::new(&scope), Count::distinct(&scope, 1024)].map(|count| count.total(Kernel::Simd));
        assert!(
            distinct.fillings > 0 && distinct.fillings * turns <= plain.fillings,
            "{distinct:?}, {plain:?}"
        );
        assert!(distinct.placements * turns < plain.placements * 4 / 3, "{distinct:?}, {plain:?}");
    }
}

#[test]
fn a_sample_estimates_the_placements() {
    let corner = Scope::block(&Puzzle::official(), "0,0,3,3".parse().unwrap()).unwrap();
    let whole = framed(6, 6, 10);
    for count in [Count::new(&corner), Count::new(&whole), Count::distinct(&whole, 1024)] {
        let exact = (count.total(Kernel::Simd).placements - count.trunk().placements) as f64;
        let estimate = 10f64.powf(count.log10_placements(&Vec::from_iter(0..count.tasks())));
        assert!((0.75..1.33).contains(&(estimate / exact)), "{estimate} for {exact}");
        assert_eq!(count.log10_placements(&[]), f64::NEG_INFINITY);
    }
}
