//! Proofs against brute force, and against fillings that were planted.

use edgewise::{
    puzzle::{Analysis, Board, Cell, Pin, Puzzle, Recipe, Side, Size, Tile, gallery},
    search::{
        Scope,
        prove::{Finding, Method, Proof, Step},
    },
};
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{RngCore, SeedableRng},
};

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }
}

#[derive(Debug)]
struct Case {
    puzzle: Puzzle,
    board: Board,
    cells: Vec<Cell>,
}

/// What a proof passed through.
#[derive(Debug, PartialEq)]
struct Trace {
    /// The score and the upper bound, at first and after each step.
    bounds: Vec<(usize, usize)>,
    best: Board,
    most_tasks_in_a_round: usize,
}

impl Case {
    fn score(&self, board: &Board) -> usize {
        Analysis::new(board, &self.puzzle).score
    }

    fn step(&self, proof: &Proof) -> Option<Step> {
        let scope = Scope::region(&self.puzzle, proof.best(), &self.cells).unwrap();
        Some(Step::new(scope, proof.best(), proof.next()?).unwrap())
    }

    /// Advances each task by so much work at a time.
    fn prove(&self, work: u64) -> Trace {
        let mut proof = Proof::new(&self.puzzle, &self.board, &self.cells).unwrap();
        let (mut bounds, mut most_tasks_in_a_round) = (vec![(proof.score(), proof.upper_bound())], 0);
        while let Some(step) = self.step(&proof) {
            if matches!(proof.next(), Some(Method::Search { .. })) {
                most_tasks_in_a_round = most_tasks_in_a_round.max(step.tasks());
            }
            let mut findings: Vec<Finding> = Vec::new();
            while findings.len() < step.tasks() && findings.last().is_none_or(|last| last.board.is_none()) {
                let mut task = step.begin(findings.len());
                findings.extend(std::iter::repeat_with(|| step.advance(&mut task, work)).flatten().next());
            }
            proof.conclude(&findings.iter().collect::<Vec<_>>());
            assert_eq!(proof.score(), self.score(proof.best()));
            bounds.push((proof.score(), proof.upper_bound()));
        }
        let best = proof.best().clone();
        assert!(proof.is_proved() && Analysis::new(&best, &self.puzzle).is_legal(), "{self:?}");
        for cell in best.size().cells() {
            let is_right = if self.cells.contains(&cell) {
                best[cell].is_some()
            } else {
                best[cell] == self.board[cell]
            };
            assert!(is_right, "cell {cell} of {self:?}");
        }
        Trace { bounds, best, most_tasks_in_a_round }
    }

    /// Tries every piece in every turn, and gives up only where no seam that is left could make up the gap.
    fn brute_force(&self) -> usize {
        let mut board = self.board.clone();
        let is_free = |cell: &Cell| self.puzzle.pins().iter().all(|pin| pin.cell != *cell);
        let cells: Vec<Cell> = self.cells.iter().copied().filter(is_free).collect();
        cells.iter().for_each(|&cell| board[cell] = None);
        let mut pieces: Vec<Option<Tile>> = self.puzzle.pieces().iter().copied().map(Some).collect();
        self.puzzle.identify(&board).iter().flatten().for_each(|pin| pieces[pin.piece] = None);
        let mut full = board.clone();
        cells.iter().for_each(|&cell| full[cell] = Some(Tile([1; 4])));
        let is_new = |a: Cell, b: Cell| full[a].and(full[b]).is_some() && board[a].and(board[b]).is_none();
        let seams = board.size().seams().filter(|seam| is_new(seam.first, seam.second)).count();
        self.score(&board) + seams - fewest_breaks(&mut board, &cells, &mut pieces, seams + 1)
    }
}

/// Or `enough`, if that is less.
fn fewest_breaks(board: &mut Board, cells: &[Cell], pieces: &mut [Option<Tile>], mut enough: usize) -> usize {
    let Some((&cell, later)) = cells.split_first() else { return 0 };
    let size = board.size();
    for index in 0..pieces.len() {
        let Some(piece) = pieces[index].take() else { continue };
        for tile in turns_for(piece, size, cell) {
            let is_broken = |&(side, other): &(Side, Cell)| {
                board[other].is_some_and(|neighbour| neighbour[side.opposite()] != tile[side])
            };
            let breaks = size.neighbours(cell).filter(is_broken).count();
            if breaks < enough {
                board[cell] = Some(tile);
                enough = breaks + fewest_breaks(board, later, pieces, enough - breaks);
                board[cell] = None;
            }
        }
        pieces[index] = Some(piece);
    }
    enough
}

fn turns_for(piece: Tile, size: Size, cell: Cell) -> impl Iterator<Item = Tile> {
    (0..4).map(move |turns| piece.turned(turns)).filter(move |tile| tile.grey_sides() == size.outward(cell))
}

/// Swaps pieces among these cells, legally.
fn scramble(board: &mut Board, cells: &[Cell], swaps: usize, dice: &mut Dice) {
    let size = board.size();
    for _ in 0..swaps {
        let [a, b] = [(); 2].map(|()| cells[dice.below(cells.len())]);
        let moved = |from: Cell, to: Cell, turns| turns_for(board[from]?.turned(turns), size, to).next();
        if let (Some(to_a), Some(to_b)) = (moved(b, a, dice.below(4) as u8), moved(a, b, 0)) {
            (board[b], board[a]) = (Some(to_b), Some(to_a));
        }
    }
}

fn solution(width: usize, height: usize, colours: usize, dice: &mut Dice) -> Board {
    let size = Size::new(width, height).unwrap();
    let recipe =
        Recipe { size, colours: colours.min(size.seam_count()), framed: false, seed: dice.0.next_u64() };
    recipe.generate().unwrap().solution
}

fn pieces_of(board: &Board) -> Vec<Tile> {
    board.cells().iter().flatten().copied().collect()
}

/// A block or scattered cells, with pins, empty cells and spare pieces. Few colours make identical pieces.
fn small_case(seed: u64) -> Case {
    let dice = &mut Dice::new(seed);
    let mut board = solution(2 + dice.below(5), 2 + dice.below(5), 2 + dice.below(10), dice);
    let size = board.size();
    scramble(&mut board, &size.cells().collect::<Vec<_>>(), dice.below(40), dice);
    let mut pieces = pieces_of(&board);
    pieces.extend(
        pieces_of(&solution(3, 3, 4, dice))
            .into_iter()
            .filter(|_| seed.is_multiple_of(3) && dice.below(4) == 0),
    );
    let pins = size.cells().filter(|_| dice.below(12) == 0).map(|cell| Pin { cell, piece: cell, turns: 0 });
    let puzzle = Puzzle::new(size, pieces, pins.collect()).unwrap();
    for cell in size.cells().filter(|&cell| seed.is_multiple_of(4) && puzzle.starting_board()[cell].is_none())
    {
        board[cell] = board[cell].filter(|_| dice.below(8) > 0);
    }
    let (left, top) = (dice.below(size.width() - 1), dice.below(size.height() - 1));
    let is_in_block = |(x, y)| (left..left + 3).contains(&x) && (top..top + 3).contains(&y);
    let is_chosen = |&cell: &Cell| if seed % 5 < 3 { is_in_block(size.xy(cell)) } else { dice.below(3) == 0 };
    Case { puzzle, board, cells: size.cells().filter(is_chosen).take(9).collect() }
}

#[test]
fn a_proof_equals_brute_force_and_no_bound_on_the_way_is_below_it() {
    let (mut improved, mut searched) = (0, 0);
    for case in (0..1500).map(small_case) {
        let (trace, truth) = (case.prove(u64::MAX), case.brute_force());
        assert_eq!(case.score(&trace.best), truth, "{case:?}");
        assert!(trace.bounds.iter().all(|&(score, bound)| score <= truth && truth <= bound), "{case:?}");
        assert!(trace.bounds.is_sorted_by(|a, b| a.0 <= b.0 && a.1 >= b.1), "{case:?}");
        if case.score(&case.board) == truth && case.cells.iter().all(|&cell| case.board[cell].is_some()) {
            assert_eq!(trace.best, case.board, "a board that is already the best stays");
        }
        improved += usize::from(truth > case.score(&case.board));
        searched += usize::from(trace.most_tasks_in_a_round > 2);
    }
    assert!(improved > 500 && searched > 200, "{improved} were improved, {searched} searched");
}

#[test]
fn small_steps_equal_one_big_step() {
    for case in (0..100).map(small_case).chain([planted_case(1).0]) {
        assert_eq!(case.prove(3), case.prove(u64::MAX));
    }
}

/// Too large for brute force: a solution with some sides recoloured, then scrambled. Also gives its planted score.
fn planted_case(seed: u64) -> (Case, usize) {
    let dice = &mut Dice::new(seed);
    let mut board = solution(9, 9, 15, dice);
    let size = board.size();
    let cells: Vec<Cell> = size.cells().filter(|&cell| size.xy(cell).0 < 7 && size.xy(cell).1 < 7).collect();
    for _ in 0..8 {
        let tile = board[cells[dice.below(cells.len())]].as_mut().unwrap();
        let colour = &mut tile.0[dice.below(4)];
        *colour = if *colour == 0 { 0 } else { 1 + dice.below(15) as u8 };
    }
    let puzzle = Puzzle::new(size, pieces_of(&board), Vec::new()).unwrap();
    let planted = Analysis::new(&board, &puzzle).score;
    scramble(&mut board, &cells, 200, dice);
    (Case { puzzle, board, cells }, planted)
}

#[test]
fn a_planted_filling_is_never_missed_however_a_round_is_cut_up() {
    let mut most_tasks = 0;
    for (case, planted) in (0..6).map(planted_case) {
        let trace = case.prove(u64::MAX);
        assert!(case.score(&trace.best) >= planted, "{case:?}");
        most_tasks = most_tasks.max(trace.most_tasks_in_a_round);
    }
    assert!(most_tasks > 16, "no search was cut into shares: {most_tasks} tasks");
}

#[test]
fn cells_that_do_not_touch_are_proved_at_once_on_the_largest_board() {
    let dice = &mut Dice::new(1);
    let mut board = solution(32, 32, 64, dice);
    let size = board.size();
    let puzzle = Puzzle::new(size, pieces_of(&board), Vec::new()).unwrap();
    scramble(&mut board, &size.cells().collect::<Vec<_>>(), 3000, dice);
    let cells = size.cells().filter(|&cell| size.xy(cell).0 % 2 == size.xy(cell).1 % 2).collect();
    let bounds = Case { puzzle, board, cells }.prove(u64::MAX).bounds;
    assert!(matches!(bounds[..], [(before, _), (after, _)] if before < after), "{bounds:?}");
}

#[test]
fn a_records_ending_is_found_again_from_an_empty_block() {
    let (mut board, puzzle) = (gallery::find("jef-466").unwrap().board(), Puzzle::named("five").unwrap());
    let cells: Vec<Cell> = (0..256).filter(|cell| cell % 16 >= 11 && cell / 16 >= 10).collect();
    cells.iter().for_each(|&cell| board[cell] = None);
    assert_eq!(Case { puzzle, board, cells }.prove(u64::MAX).bounds.last(), Some(&(466, 466)));
}
