//! The face of `<e2-solve>`.

use maud::{Markup, html};

use super::{
    lab::{NO_BOARD, SolveRun},
    setup::{self, FROM, Setup},
    steering_lab,
};
use crate::{
    formats::numbers::figure,
    lab::{RunSlot, View},
    puzzle::Board,
    run::{Gain, RunState, RunStatus},
    search::Objective,
    view::{
        Picture,
        chart::{Axis, Chart, Point, Series, progress_titles},
        parts,
    },
};

pub(super) fn solve(setup: Option<&Setup>, slot: &RunSlot<SolveRun>, view: &View) -> Markup {
    let (form, status) = (&view.form, &slot.status);
    let best = slot.run.as_ref().map(|run| &run.search.best);
    let gains = best.map_or(&[][..], |best| &best.gains);
    let board = best.and_then(|best| Some(&best.found()?.board));
    // A host that draws the board chooses the puzzle too.
    let shows_board = !form.settings.is_given(NO_BOARD.name);
    html! {
        .controls part="controls" {
            (parts::run_button(status, "Solve"))
            @if shows_board && !form.settings.is_given(FROM.name) { (form.field("puzzle")) }
            (form.field("time"))
            (parts::button("copy-link", "Copy link", board.is_some()))
        }
        @if let Some((setup, seconds)) = setup.zip(form.settings.seconds("time").ok()) {
            @let objective = setup.scope.steering().objective;
            @let perfect = objective.perfect(setup.puzzle.size());
            @let chart = chart(gains, status, seconds, (objective, perfect));
            @if status.is_done() && board.is_none() {
                (parts::problem(&setup::no_board(&setup.scope, None)))
            } @else {
                p.status role="status" {
                    (account(gains, status, (objective, perfect)))
                    @if let Some(before) = setup.score_before.filter(|_| objective == Objective::Score) { " The board that it starts from scores " (before) "." }
                }
            }
            (parts::progress(status, status.seconds / seconds, "Time used"))
            @if shows_board {
                .columns { div part="board" { (picture(board, setup)) } (parts::figure(&chart, view.room.column())) }
            } @else if status.state != RunState::Idle {
                (parts::figure(&chart, view.room))
            }
        }
        @if shows_board { (steering_lab::fields(form, setup.and_then(|setup| setup.slow_order_note.as_deref()), html! {})) }
    }
}

fn account(gains: &[Gain], status: &RunStatus, (objective, perfect): (Objective, usize)) -> Markup {
    let is_score = objective == Objective::Score;
    html! {
        @match gains.last() {
            None if status.is_running() => "Searching…",
            None if is_score => { "A perfect board scores " (perfect) "." },
            None => { "A perfect board has all " (perfect) " pieces." },
            Some(&Gain { seconds, score }) => {
                @match status.state {
                    RunState::Done if score == perfect => "A perfect board: ",
                    RunState::Done => "Best board: ",
                    RunState::Stopped => "Stopped. Best so far: ",
                    _ => "Best so far: ",
                }
                strong { (score) " of " (perfect) @if !is_score { " pieces" } }
                ", found after " (figure(seconds)) "\u{a0}s."
            },
        }
    }
}

fn picture(best: Option<&Board>, setup: &Setup) -> Markup {
    let start = setup.scope.puzzle().starting_board();
    let title =
        if best.is_some() { "The best board so far" } else { "The board to fill, with the pieces that stay" };
    Picture::scored(best.unwrap_or(&start), &setup.puzzle).title(title).svg()
}

fn chart(
    gains: &[Gain],
    status: &RunStatus,
    seconds: f64,
    (objective, perfect): (Objective, usize),
) -> Chart {
    let now = gains.last().map(|last| Gain { seconds: status.seconds.max(last.seconds), ..*last });
    let points =
        gains.iter().copied().chain(now).map(|gain| Point::new(gain.seconds.min(seconds), gain.score as f64));
    let time = Axis::linear("Time (seconds)").including(0.0).including(seconds);
    let (title, axis) = progress_titles(objective);
    let mut score = Axis::whole(axis);
    if gains.is_empty() {
        score = score.including(0.0).including(perfect as f64);
    }
    Chart::new(title, time, score)
        .partial((status.state == RunState::Stopped).then_some("stopped early"))
        .with([Series::steps("", 0, points.collect())])
}
