//! `e2 prove`

use super::{
    job::StepJob,
    question::{ProveReport, Question},
};
use crate::{
    formats::counted,
    run::{
        Command, Declaration, Driver, Printout, RunError, RunState, RunStatus, Settings, Tasks, Verdict,
        remote::{Portable, to_json},
    },
    search::SearchError,
    view::text,
};

pub(super) struct ProveCommand;

impl Command for ProveCommand {
    const DECLARATION: &Declaration = &super::DECLARATION;

    fn run(settings: &Settings, driver: &impl Driver) -> Result<Printout, RunError> {
        let mut question = Question::new(settings)?;
        let (steps, seconds) = match settings.optional("steps", Settings::count)? {
            Some(steps) => (steps, f64::INFINITY),
            None => (usize::MAX, settings.seconds("time")?),
        };
        let mut state = RunState::Done;
        while let Some(plan) = question.next_plan().filter(|_| question.proof.steps() < steps) {
            let mut job = StepJob::from_plan(plan)?;
            job.seconds = seconds - driver.seconds();
            job.caption =
                format!("best {}, at most {}", question.proof.score(), question.proof.upper_bound());
            let (findings, status) = driver.run_tasks(&job, driver.threads().min(job.count()))?;
            state = status.state;
            if !findings.hand_to(&mut question.proof) || driver.seconds() >= seconds {
                break;
            }
        }
        let report = question.report(settings, &RunStatus { state, seconds: driver.seconds() });
        let verdict = if report.finished { Verdict::Yes } else { Verdict::Stopped };
        Ok(Printout { json: to_json(&report), text: describe(&report, &question.verdict()), verdict })
    }

    fn is_refusal(error: &RunError) -> bool {
        matches!(error, RunError::Search(SearchError::IllegalBoard(_)))
    }
}

fn describe(report: &ProveReport, verdict: &str) -> String {
    [
        text::board(&report.report),
        format!("region   {}, with {}", report.region, counted(report.free_cells, "free cell")),
        format!("before   {}", report.score_before),
        format!("bound    {}", report.upper_bound),
        format!("proved   {}. {verdict}", if report.proved { "yes" } else { "no" }),
        format!("seconds  {}", text::seconds(report.seconds, report.finished)),
        format!("repeat   {}", report.repeat),
    ]
    .join("\n")
}
