//! A program written against the documented API of release 0.1.0. It must go on compiling as it stands.
//!
//! `scripts/check-api` notices an item that has gone, but not one whose types have changed: so types are spelt out.
#![allow(deprecated, clippy::type_complexity)]

use std::{error::Error, io, sync::Arc};

use edgewise::{
    formats::{
        self, Choice, FormatError, Opened, OpenedBoard, OpenedPuzzle, PuzzleReport, Reading, Remarks, Report,
        link, write,
    },
    puzzle::{
        Analysis, Board, Cell, Colour, Comparison, Fault, Figures, Generated, Order, OrderKind, Pin, Puzzle,
        PuzzleError, Recipe, Seam, Size, SizesDiffer, Tile, gallery,
    },
    search::{
        self, Attempt, AttemptRun, Backtracker, Block, BreakBudget, Camp, Count, Counter, Found, Goal,
        Kernel, Lane, LaneSpec, Policy, Scope, SearchError, SolveReport, Status, Tally,
        frame::{Classes, Exchange, Frame, FrameError, Rim, Trail, WalkStep},
        repair::{self, Pace, Repair, RepairError, RepairReport, Variant, Work},
        replay::{Ending, Replay, ReplayError, ReplayRun, Rules, Schedule, Start, Witness},
    },
    study::{
        Findings, Input, Kind, OrderChoice, Outcome, Parameter, ReplayReport, ReplaySpec, Route, Run,
        STUDIES, Spec, StudyError, StudyReport, Trial,
    },
    view::{self, Mark, Picture},
};
use maud::Markup;

type Checked = Result<(), Box<dyn Error>>;

fn five() -> Puzzle {
    let named: fn(&str) -> Option<Puzzle> = Puzzle::named;
    named("five").unwrap()
}

fn pejic() -> Board {
    let find: fn(&str) -> Option<gallery::Entry> = gallery::find;
    find("pejic-465").unwrap().board()
}

#[test]
fn a_board_is_scored_and_compared() -> Checked {
    let analyse: fn(&Board, &Puzzle) -> Analysis = Analysis::new;
    let analysis = analyse(&pejic(), &five());
    let (breaks, clues, faults): (&Vec<Seam>, &Vec<Cell>, Vec<Fault>) =
        (&analysis.breaks, &analysis.clues, analysis.faults());
    assert_eq!((breaks.len(), clues.len(), faults.len()), (15, 5, 0));
    let Figures { score, legal, .. } = analysis.figures();
    assert_eq!((score, legal), (465_usize, true));
    let paying: Vec<Cell> = analysis.cells_paying(2_usize, &Order::row_major(Size::OFFICIAL));
    assert_eq!(paying.len(), 1);

    let compare: fn(&Board, &Board) -> Result<Comparison, SizesDiffer> = Comparison::new;
    let shared: Vec<Cell> = compare(&pejic(), &pejic().turned(1_u8))?.shared;
    assert_eq!(shared.len(), 256);
    Ok(())
}

#[test]
fn a_puzzle_is_generated_and_built_from_its_parts() -> Checked {
    let size: fn(usize, usize) -> Result<Size, PuzzleError> = Size::new;
    let puzzle_of: fn(Size, Vec<Tile>, Vec<Pin>) -> Result<Puzzle, PuzzleError> = Puzzle::new;
    let board_of: fn(Size, Vec<Option<Tile>>) -> Result<Board, PuzzleError> = Board::new;
    let order_of: fn(Size, Vec<Cell>) -> Result<Order, PuzzleError> = Order::new;
    let standard: fn(OrderKind, &Puzzle, u64) -> Order = Order::standard;

    let size = size(4, 3)?;
    let Generated { puzzle, solution } =
        Recipe { size, colours: 5_usize, framed: false, seed: 1_u64 }.generate()?;
    assert_eq!(puzzle_of(size, puzzle.pieces().to_vec(), Vec::new())?, puzzle);
    assert_eq!(board_of(size, solution.cells().to_vec())?, solution);
    assert_eq!(order_of(size, size.cells().collect())?, standard(OrderKind::RowMajor, &puzzle, 0));

    let places: Vec<Option<Pin>> = puzzle.identify(&solution);
    let pinned: Puzzle = puzzle.with_pins(places[0].into_iter().collect())?;
    let corner: Option<Tile> = pinned.starting_board()[0];
    let Tile([up, _, _, left]) = corner.unwrap();
    let outward: [Colour; 2] = [up, left];
    assert_eq!(outward, [0, 0]);
    Ok(())
}

#[test]
fn boards_are_written_and_read() -> Checked {
    let open: fn(&str, &Puzzle, &Reading) -> Result<Opened, FormatError> = formats::open;
    let open_board: fn(&str, Option<&Puzzle>) -> Result<OpenedBoard, FormatError> = formats::open_board;
    let open_board_as: fn(&str, Option<&Puzzle>, &Reading) -> Result<OpenedBoard, FormatError> =
        formats::open_board_as;
    let json: fn(&Board, &Puzzle, Option<&str>) -> String = write::board_json;
    let csv: fn(&Board, &Puzzle, Option<&str>) -> String = write::csv;
    let named_link: fn(&Board, &Puzzle, Option<&str>) -> Result<String, FormatError> = write::link;
    let plain_link: fn(&Board, &Puzzle) -> Option<String> = link::write;
    let grid: fn(&Board, &Puzzle) -> Result<String, FormatError> = write::grid;
    let report_of: fn(&Board, &Puzzle) -> Report = Report::new;

    let (board, five) = (pejic(), five());
    let name = Some("Mine");
    for text in [json(&board, &five, name), csv(&board, &five, name), named_link(&board, &five, name)?] {
        let opened = open_board(&text, None)?;
        let parts: (Board, Puzzle, Option<String>, Option<&'static str>) =
            (opened.board, opened.puzzle, opened.name, opened.credit);
        assert_eq!(parts, (board.clone(), five.clone(), Some("Mine".into()), None));
        let Remarks { warnings, alternatives, .. } = opened.remarks;
        let remarks: (Vec<String>, Vec<Choice>) = (warnings, alternatives);
        assert!(remarks.0.is_empty() && remarks.1.is_empty());
    }
    let reading = Reading::default();
    assert_eq!(open_board_as(&grid(&board, &five)?, Some(&five), &reading)?.board, board);
    assert!(matches!(open("pejic-465", &five, &reading)?, Opened::Board(OpenedBoard { .. })));
    assert!(matches!(open_board("no-such-board", None), Err(FormatError::UnknownName(_))));

    let report = report_of(&board, &five);
    let parts: (usize, Figures, Option<String>) = (report.width, report.figures, report.link);
    assert_eq!((parts.0, parts.1.score, parts.2), (16, 465, plain_link(&board, &five)));
    Ok(())
}

#[test]
fn puzzles_are_written_and_read() -> Checked {
    let open_puzzle: fn(&str) -> Result<OpenedPuzzle, FormatError> = formats::open_puzzle;
    let open_puzzle_as: fn(&str, &Reading) -> Result<OpenedPuzzle, FormatError> = formats::open_puzzle_as;
    let json: fn(&Puzzle, Option<&str>) -> String = write::puzzle_json;
    let list: fn(&Puzzle) -> String = write::piece_list;
    let report_of: fn(&Puzzle) -> PuzzleReport = PuzzleReport::new;

    let opened: Puzzle = open_puzzle(&json(&five(), None))?.puzzle;
    let same_as: Option<&'static str> = report_of(&opened).same_as;
    assert_eq!(same_as, Some("five"));

    let mut reading = Reading::default();
    reading.set("read-as", "pieces")?;
    let words: Vec<String> = reading.words();
    assert_eq!(words, ["--read-as", "pieces"]);
    let pieces: OpenedPuzzle = open_puzzle_as(&list(&five()), &reading)?;
    let pinned: OpenedPuzzle = pieces.with_pins("I8 139 0", &Reading::default())?;
    assert_eq!(pinned.puzzle.pins(), [Pin { cell: 135_usize, piece: 138_usize, turns: 0_u8 }]);

    let size: Option<Result<Size, FormatError>> = formats::parse_size("16x16");
    assert_eq!(size.unwrap()?, Size::OFFICIAL);
    let word: String = formats::shell_word("a b");
    assert_eq!(word, "'a b'");
    Ok(())
}

#[test]
fn a_block_is_counted_and_backtracked() -> Checked {
    let block_of: fn(&Puzzle, Block) -> Result<Scope, SearchError> = Scope::block;
    let count_of: fn(&Scope, usize) -> Count = Count::with_tasks;
    let backtracker: fn(&Scope, &Order, Policy) -> Backtracker = Backtracker::new;

    let scope = block_of(&Puzzle::official(), Block { x: 0, y: 0, width: 2, height: 2 })?;
    let total: Tally = Count::new(&scope).total(Kernel::Simd);
    assert_eq!(total.fillings, 1312_u64);

    let count = count_of(&scope, 8);
    let (mut counter, mut sum): (Counter, Tally) = (count.counter(Kernel::Scalar), count.trunk());
    for task in 0..count.tasks() {
        counter.start(&count, task);
        let is_finished: bool = counter.run(u64::MAX);
        assert!(is_finished);
        sum = sum + counter.tally();
    }
    assert_eq!(sum, total);

    let policy: Policy = Policy::new(Goal::First).with_breaks(BreakBudget::unlimited()).shuffled(1_u64);
    let mut search = backtracker(&scope, &Order::row_major(scope.size()), policy);
    let status: Status = search.run(1000_u64);
    assert_eq!((status, search.fillings(), search.depth()), (Status::Found, 1_u64, 4_usize));
    Ok(())
}

#[test]
fn a_lane_solves_and_its_attempt_repeats() -> Checked {
    let whole: fn(&Puzzle) -> Result<Scope, SearchError> = Scope::whole;
    let lane_of: fn(&Scope, LaneSpec) -> Result<Lane, SearchError> = Lane::new;
    let advance: fn(&mut Lane, f64) -> bool = Lane::advance;
    let start: fn(&Attempt, &Scope, Kernel, u64) -> Result<AttemptRun, SearchError> = Attempt::start;
    let report_of: fn(&Board, &Puzzle, &str, &Attempt, u64, f64) -> SolveReport = SolveReport::new;
    let command: fn(&str, u64, &Attempt) -> String = SolveReport::command;

    let (scope, memory) = (whole(&five())?, 256_000_000_u64);
    let spec = LaneSpec { seed: 1_u64, index: 0_usize, seconds: 60.0_f64, memory };
    let mut first: Lane = lane_of(&scope, spec)?.climbing();
    let camp: Option<Camp> = (0..10_000).find_map(|_| {
        advance(&mut first, 0.0);
        first.camp()
    });
    let mut saved: Vec<u8> = Vec::new();
    let written: io::Result<()> = first.save(&mut saved);
    written?;

    let mut lane = lane_of(&scope, spec)?;
    lane.resume(&mut saved.as_slice())?;
    let cells = |camp: Option<Camp>| -> usize { camp.unwrap().cells };
    assert_eq!(cells(lane.camp()), cells(camp));
    assert!((0..10_000).any(|_| advance(&mut lane, 0.0)));
    let Found { board, score, attempt, .. } = lane.best().unwrap();

    let mut run = start(&attempt.to_string().parse::<Attempt>()?, &scope, Kernel::Simd, memory)?;
    let is_finished: bool = run.run(u64::MAX);
    assert_eq!((is_finished, run.board().as_ref()), (true, Some(board)));
    let report = report_of(board, &five(), "--puzzle five", attempt, 1, 0.5);
    assert_eq!((report.report.figures.score, report.repeat), (*score, command("--puzzle five", 1, attempt)));
    Ok(())
}

#[test]
fn the_signature_is_the_one_that_the_build_states() {
    let signature: fn(Kernel) -> String = search::signature;
    let workload: fn(usize) -> Scope = search::workload;
    assert_eq!(signature(Kernel::Simd), search::SIGNATURE);
    assert_eq!(workload(100).pins_inside(), 100_usize);
}

#[test]
fn a_frame_is_drawn_and_walked() -> Checked {
    let rim_of: fn(&Puzzle) -> Result<Arc<Rim>, FrameError> = Rim::new;
    let trail_of: fn(Frame, u64) -> Trail = Trail::new;

    let frame: Frame = rim_of(&Puzzle::official())?.draw(1_u64)?;
    let (free, classes): (Vec<Exchange>, Classes) = (frame.free_exchanges(), frame.classes());
    assert_eq!((free.len(), classes.pairs()), (45, 45));
    let (scope, _): (Scope, Order) = frame.frozen();
    assert_eq!(scope.open_cells().len(), 196);

    let mut trail = trail_of(frame, 1);
    trail.walk(3_usize);
    let now: WalkStep = trail.now();
    assert_eq!(now.matched, 60_usize);
    Ok(())
}

#[test]
fn a_board_is_repaired() -> Checked {
    let repair_of: fn(&Puzzle, &Board, Variant, u64, Work) -> Result<Repair, RepairError> = Repair::new;
    let report_of: fn(&Board, &Puzzle, &str, Variant, u64, &repair::Outcome) -> RepairReport =
        RepairReport::new;

    let (five, start) = (five(), five().starting_board());
    let variant: Variant = "random-destroy".parse::<Variant>()?.with("accept=anneal")?;
    let mut repair = repair_of(&five, &start, variant, 1, Work::new(0_u64, 500_u64))?;
    let is_finished: bool = repair.run(u64::MAX);
    let outcome: repair::Outcome = repair.outcome().unwrap();
    assert!(is_finished && outcome.score >= outcome.start_score);
    let report = report_of(&start, &five, "clues", variant, 1, &outcome);
    assert_eq!((report.iterations, report.report.figures.score), (500_u64, outcome.score));
    assert!(report.repeat.starts_with("e2 repair clues "), "{}", report.repeat);

    let started = std::time::Instant::now();
    let clock = || started.elapsed().as_secs_f64();
    let work: Work = Pace::new(&five, &start, 0.05_f64, &clock).work(variant)?;
    assert!(work.iterations > 0);
    Ok(())
}

#[test]
fn a_witness_is_replayed() -> Checked {
    let witness_of: fn(Board, Puzzle) -> Result<Witness, ReplayError> = Witness::new;
    let replay_of: fn(Witness, Order, Rules) -> Replay = Replay::new;
    let spec_of: fn(Witness, &str, u8, Rules) -> Result<ReplaySpec, StudyError> = ReplaySpec::new;

    let (witness, rows) = (witness_of(pejic(), five())?, Order::row_major(Size::OFFICIAL));
    let schedule: Schedule = witness.schedule(Start::Frame, &rows);
    assert_eq!(schedule.needs(), 2_usize);
    let ending: Option<Ending> =
        replay_of(witness.clone(), rows, Rules::default()).start(0_u64).advance(u64::MAX);
    assert_eq!(ending, Some(Ending::Rebuilt));

    let mut rules = Rules::default();
    rules.breaks_per_cell = Some(1_usize);
    let spec = spec_of(witness, "row-major", 0, rules)?;
    let mut run: ReplayRun = spec.replay().start(0);
    assert!(matches!(run.advance(u64::MAX), Some(Ending::Blocked(_))));
    let report: ReplayReport = spec.report(&run, 0_u64);
    let parts: (bool, Option<String>, Vec<Route>) = (report.rebuilt, report.stopped_at, report.reachable);
    assert!(!parts.0 && parts.1.is_some());
    Ok(())
}

#[test]
fn a_study_is_run() -> Checked {
    let spec_of: fn(&str) -> Result<Spec, StudyError> = Spec::new;
    let with: fn(Spec, &str, &str) -> Result<Spec, StudyError> = Spec::with;
    let from_query: fn(&str, &str) -> Result<Spec, StudyError> = Spec::from_query;
    let settled: fn(Spec, &dyn Fn() -> f64) -> Result<Spec, StudyError> = Spec::settled;
    let run_of: fn(&Spec) -> Result<Run, StudyError> = Run::new;
    let record: fn(&mut Run, usize, Outcome) = Run::record;

    let studies: &[&Kind] = STUDIES;
    let race: &Kind = studies.iter().find(|kind| kind.name == "race").unwrap();
    let seeds: &Parameter = race.parameters.iter().find(|parameter| parameter.name == "seeds").unwrap();
    assert!(matches!(seeds.input, Input::Number(1_u64, _)));

    let spec = with(with(spec_of("race")?, "seeds", "2")?, "orders", "snake")?.with("size", "4")?;
    let spec = settled(from_query("race", &spec.to_query())?, &|| 0.0)?;
    let mut run = run_of(&spec)?;
    for index in 0..run.trials() {
        let mut trial: Trial = run.start(index);
        let outcome: Option<Outcome> = (0..10_000).find_map(|_| trial.advance(Trial::STEP));
        record(&mut run, index, outcome.unwrap());
    }
    let report: StudyReport = run.report(0.5_f64);
    assert_eq!((report.study, report.finished, report.repeat), ("race", true, spec.command()));
    let findings: Findings = run_of(&spec)?.complete();
    assert_eq!(findings.to_csv("rows"), report.findings.to_csv("rows"));
    assert!(findings.table_keys().any(|key: &'static str| key == "rows"));

    let choice: OrderChoice = OrderChoice::drawn(Size::OFFICIAL, &[17, 18], OrderKind::Snake);
    let order: Order = choice.order(&Puzzle::official(), 0_u64);
    assert_eq!(order.cells()[..2], [17, 18]);
    Ok(())
}

#[test]
fn a_board_is_drawn() {
    let piece: fn(Tile, bool) -> Markup = view::piece;
    let sheet: fn(&Puzzle, &str) -> Markup = view::sheet;

    let (board, five) = (pejic(), five());
    let picture: Picture<'_> = Picture::scored(&board, &five).title("Mine").turned(1_u8).labels(true);
    let svg: Markup = picture.pins(&five).piece_numbers(&five).mark(Mark::Region, [17_usize]).svg();
    assert!(svg.into_string().contains("<title>Mine"));
    assert!(piece(five.pieces()[0], true).into_string().starts_with("<svg"));
    assert!(sheet(&five, "To cut").into_string().contains("To cut"));
}
