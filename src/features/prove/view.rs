//! The face of `<e2-prove>`.

use maud::{Markup, html};

use super::{
    lab::{NO_BOARD, ProveRun},
    question::Question,
};
use crate::{
    formats::counted,
    lab::{RunSlot, View},
    run::{RunState, RunStatus},
    view::{Mark, Picture, parts},
};

/// `asked` is the question before any step, if the settings make one.
pub(super) fn prove(asked: Option<&Question>, slot: &RunSlot<ProveRun>, view: &View) -> Markup {
    let (form, status, run) = (&view.form, &slot.status, slot.run.as_ref());
    if form.settings.is_given(NO_BOARD.name) {
        return run.map(|run| outcome(run, status)).unwrap_or_default();
    }
    let named = asked.filter(|_| !form.settings.is_given("cells")).map(Question::cell_list);
    html! {
        .controls part="controls" {
            (parts::run_button(status, "Prove"))
            (form.field("board"))
            (form.line("cells", named.as_deref().unwrap_or(form.settings.text("cells"))))
            (form.field("time"))
        }
        @if let Some(question) = run.map(|run| &run.question).or(asked) {
            @if let Some(run) = run {
                (outcome(run, status))
            } @else {
                p.status role="status" {
                    "Can any filling of " (question.region_name()) " score more than " (question.score_before()) "?"
                }
            }
            .columns {
                div part="board" { (picture(question)) }
                div {
                    (figures(question))
                    @if let Some(settings) = slot.spec().filter(|_| run.is_some() && !status.is_running()) {
                        p { (parts::explorer_link("Open this board in the explorer", question.proof.best(), &question.puzzle, "the best board")) }
                        (parts::repeat(&question.repeat(settings), "The command that repeats this", html! {}))
                    }
                }
            }
        }
    }
}

fn outcome(ProveRun { question, seconds, .. }: &ProveRun, status: &RunStatus) -> Markup {
    let proof = &question.proof;
    html! {
        p.status role="status" aria-busy=(status.is_running()) {
            @match status.state {
                RunState::Running => {
                    "Proving " (question.region_name()) "… The best so far scores " (proof.score())
                    ", and none can score more than " (proof.upper_bound()) "."
                },
                _ if proof.is_proved() => { "Proved. " (question.verdict()) },
                RunState::Done => { "Not proved in the time. " (question.verdict()) },
                _ => { "Stopped. " (question.verdict()) },
            }
        }
        @if matches!(status.state, RunState::Running | RunState::Failed(_)) {
            (parts::progress(status, status.seconds / seconds, "Time used"))
        }
    }
}

fn picture(question: &Question) -> Markup {
    let title = format!("The best board so far, with {} marked", question.region_name());
    let picture = Picture::scored(question.proof.best(), &question.puzzle);
    picture.mark(Mark::Region, question.cells.iter().copied()).title(&title).svg()
}

fn figures(question: &Question) -> Markup {
    let proof = &question.proof;
    html! {
        dl.figures {
            div { dt { "Given" } dd { (question.score_before()) } }
            div { dt { "Best found" } dd { (proof.score()) } }
            div { dt { "Upper bound" } dd { (proof.upper_bound()) } }
        }
        p.muted {
            "The marked region has " (counted(proof.free_cells(), "cell")) " that no pin holds. "
            "Its own pieces, and any that are off the board, may go there in any order and turn. "
            "The bound falls as fillings with few breaks are ruled out, and the proof is done when it meets the best found."
        }
    }
}
