//! `<e2-count>`: counts a puzzle's fillings, and shows the first of them.

use maud::{Markup, html};

use super::{CountPlan, CountRun, DECLARATION, Limits, view};
use crate::{
    formats::write,
    lab::{self, AnyRun, Browser, Derived, Lab, LabKind, Page, PageRun, RunSlot, View},
    puzzle::Puzzle,
    run::{
        Input, OnPage, Parameter, Problem, RunError, RunState, RunStatus, Settings,
        remote::{Reducer, to_json},
    },
    search::Scope,
    view::{Picture, parts},
};

const KEEP: Parameter = Parameter::new(
    "keep",
    "How many of the first fillings to keep as boards",
    "100",
    Input::Number(0, 10_000),
)
.on_page(OnPage::AttributeOnly);

pub(super) static LAB: LabKind = LabKind {
    tag: "e2-count",
    is_public: true,
    style: include_str!("style.css"),
    parameters: |_| DECLARATION.parameters.iter().chain([&KEEP, &lab::WORKERS, &lab::AUTOSTART]).collect(),
    new: || Box::new(CountLab::default()),
};

#[derive(Default)]
struct CountLab {
    puzzle: Derived<Puzzle>,
    slot: RunSlot<CountRun>,
}

impl Lab for CountLab {
    fn configure(&mut self, page: &mut Page) {
        self.puzzle.update(page, ["puzzle"], Settings::puzzle);
        self.slot.configure(Some(page.settings.clone().with("workers", "").with("autostart", "")), page);
    }

    fn markup(&self, view: &View) -> Markup {
        let (form, RunSlot { status, run, .. }) = (&view.form, &self.slot);
        let place = if form.settings.is_given("block") { "the block" } else { "the board" };
        html! {
            .controls part="controls" {
                (parts::run_button(status, "Count"))
                (form.field("puzzle"))
                (form.field("block"))
                .chips {
                    label {
                        input type="checkbox" name="distinct" value="on" checked[form.settings.is_given("distinct")];
                        (form.settings.parameter("distinct").label)
                    }
                }
            }
            @match (&status.state, run) {
                (RunState::Failed(message), _) => (parts::problem(message)),
                (_, Some(run)) => {
                    p.status role="status" aria-busy=(status.is_running()) { (view::sentence(run, status, place)) }
                    (view::fillings(run))
                },
                (_, None) => p.status role="status" { "Counts every way to fill " (place) " without a break." },
            }
            @if let Some(puzzle) = self.puzzle.get() { .board part="board" { (picture(run.as_ref(), puzzle)) } }
        }
    }

    fn command(&mut self, verb: &str, _argument: &str, page: &mut Page) -> Result<(), RunError> {
        let (run, puzzle) =
            self.slot.run.as_mut().zip(self.puzzle.get()).ok_or_else(|| lab::unknown_command(verb))?;
        run.step(verb, puzzle, page)
    }

    fn run(&mut self) -> Option<&mut dyn AnyRun> {
        Some(&mut self.slot)
    }
}

fn picture(run: Option<&CountRun>, puzzle: &Puzzle) -> Markup {
    let filling = run.and_then(CountRun::shown_board);
    let title = if filling.is_some() { "A filling" } else { "The empty board, with its pins" };
    Picture::scored(&filling.unwrap_or_else(|| puzzle.starting_board()), puzzle).title(title).svg()
}

impl PageRun for CountRun {
    type Spec = Settings;

    fn check(settings: &Settings) -> Result<(), RunError> {
        settings.check()?;
        let puzzle = settings.puzzle()?;
        settings.blame("puzzle", Scope::whole(&puzzle))?;
        settings.region(puzzle.size()).map(drop)
    }

    fn begin(settings: &Settings, _browser: &Browser, _seed: u64) -> Result<CountRun, RunError> {
        let limits = Limits::of(settings)?;
        let plan = CountPlan {
            problem: Problem::Whole(settings.puzzle()?),
            block: settings.optional("block", Settings::parsed)?,
            distinct: settings.is_given("distinct"),
            keep: settings.number("keep")?.min(limits.fillings.unwrap_or(u64::MAX)) as usize,
        };
        CountRun::new(plan, limits).map(CountRun::showing_first)
    }

    fn reducer(&mut self) -> &mut dyn Reducer {
        self
    }

    fn share(&self) -> Option<f64> {
        Some(self.tasks.total.ended.ended() as f64 / self.tasks.job.count.tasks().max(1) as f64)
    }

    /// The keys of `e2 count --json`, and `boards`: the lines that `--list` writes.
    fn report(&self, _settings: &Settings, status: &RunStatus) -> Option<String> {
        let puzzle = self.tasks.job.count.scope().puzzle();
        let boards: Vec<String> =
            (0..self.kept()).map(|place| write::board_json(&self.board(place), puzzle, None)).collect();
        let figures = to_json(&self.figures(status.seconds));
        Some(format!("{},\"boards\":[{}]}}", figures.strip_suffix('}')?, boards.join(",")))
    }
}
