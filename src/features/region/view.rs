//! What a search on part of a board has come to, in a sentence that names that part.

use maud::{Markup, html};

use super::run::{RegionRun, Search};
use crate::{
    features::{count, solve::setup},
    lab::RunSlot,
    puzzle::{Board, Cell, Size},
    run::{CellList, Rank, RunState, RunStatus},
    view::{Picture, form::capitalised, parts},
};

pub(super) fn outcome(slot: &RunSlot<RegionRun>) -> Markup {
    html! {
        @match (&slot.status.state, &slot.run) {
            (RunState::Failed(message), _) => (parts::problem(message)),
            (_, Some(run)) => {
                // Above the sentence, whose length changes, so that the buttons hold still.
                @if let Search::Count(count) = &run.search {
                    (count::fillings(count))
                    @if let Some(board) = count.shown_board() { .filling { (picture(&board, &run.cells)) } }
                }
                p.status role="status" aria-busy=(slot.status.is_running()) { (sentence(run, &slot.status)) }
            },
            (_, None) => {},
        }
    }
}

/// The least rectangle round the cells, for a screen that has no room for the board beside the buttons.
fn picture(board: &Board, cells: &[Cell]) -> Markup {
    let size = board.size();
    let span = |along: fn((usize, usize)) -> usize| {
        let places = || cells.iter().map(|&cell| along(size.xy(cell)));
        // No board is narrower than two cells.
        let last = places().fold(1, usize::max);
        places().fold(last - 1, usize::min)..last + 1
    };
    let (columns, rows) = (span(|(x, _)| x), span(|(_, y)| y));
    let mut part = Board::empty(Size::new(columns.len(), rows.len()).expect("it is part of a board"));
    for cell in part.size().cells() {
        let (x, y) = part.size().xy(cell);
        part[cell] = board[size.cell(columns.start + x, rows.start + y)];
    }
    Picture::new(&part).title("This filling").svg()
}

fn sentence(run: &RegionRun, status: &RunStatus) -> String {
    let state = &status.state;
    let region = CellList::name(run.puzzle.size(), &run.cells);
    let stopped = if *state == RunState::Stopped { "Stopped. " } else { "" };
    match (&run.search, state) {
        (Search::Count(run), _) => count::sentence(run, status, &region),
        (Search::Refill(_), RunState::Running) => format!("Filling {region}…"),
        (Search::Improve(_), RunState::Running) => "Improving…".into(),
        (Search::Refill(search), _) if search.best.found().is_none() => {
            format!("{stopped}{}.", capitalised(&setup::no_board(&search.job.scope, None)))
        }
        (Search::Refill(search), _) => {
            let rules =
                if run.has_hard_rules() { " Only those that keep your rules were tried." } else { "" };
            format!("{stopped}{}{rules}", verdict(run, search.best.rank(), &format!("filling of {region}")))
        }
        (Search::Improve(search), _) => format!("{stopped}{}", verdict(run, search.best.rank(), "board")),
    }
}

fn verdict(run: &RegionRun, best: Option<Rank>, what: &str) -> String {
    let before = run.before.score;
    match best.filter(|_| run.better_board().is_some()) {
        Some(Rank { score, is_optimal: true }) => format!("The best {what} there is scores {score}."),
        Some(Rank { score, .. }) => format!("The best {what} found scores {score}."),
        None if best.is_some_and(|best| best.is_optimal) => format!("No {what} scores more than {before}."),
        None => format!("No better {what} was found, so the score stays {before}."),
    }
}
