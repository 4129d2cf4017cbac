//! One step of a proof as a job of tasks.

use crate::{
    puzzle::{Board, Cell, Puzzle},
    run::{Clock, RunError, TaskReport, Tasks, remote::Portable},
    search::{
        Scope,
        prove::{Finding, Method, Proof, Step, Task},
    },
};

/// Nodes: a millisecond or so.
const WORK: u64 = 1 << 16;

pub(super) struct StepJob {
    step: Step,
    /// On the driver's clock. A page's workers have no such limit, as only the page knows of its pauses.
    pub seconds: f64,
    pub caption: String,
}

pub(super) struct Findings {
    by_task: Vec<Option<Finding>>,
    /// Up to the first that has given a board.
    needed: usize,
    pub is_out_of_time: bool,
}

impl Findings {
    /// Concludes the step if every task that is needed has ended, and says so. Otherwise it passes on any board.
    pub fn hand_to(&self, proof: &mut Proof) -> bool {
        let needed = &self.by_task[..self.needed];
        let complete: Option<Vec<&Finding>> = needed.iter().map(Option::as_ref).collect();
        if let Some(findings) = &complete {
            proof.conclude(findings);
        } else if let Some(Some(Finding { board: Some(board), .. })) = needed.last() {
            proof.offer(board);
        }
        complete.is_some()
    }
}

impl Tasks for StepJob {
    type Worker = Option<Task>;
    /// `None` from a task that is not over.
    type Output = Option<Finding>;
    type Total = Findings;

    fn count(&self) -> usize {
        self.step.tasks()
    }

    fn total(&self) -> Findings {
        Findings { by_task: vec![None; self.count()], needed: self.count(), is_out_of_time: false }
    }

    fn is_due(&self, findings: &Findings, task: usize) -> bool {
        !findings.is_out_of_time && task < findings.needed && findings.by_task[task].is_none()
    }

    fn reduce(&self, findings: &mut Findings, report: TaskReport<Option<Finding>>) {
        let Some(finding) = report.output else {
            findings.is_out_of_time |= report.has_ended;
            return;
        };
        if finding.board.is_some() {
            findings.needed = findings.needed.min(report.task + 1);
        }
        findings.by_task[report.task] = Some(finding);
    }

    fn worker(&self) -> Option<Task> {
        None
    }

    fn begin(&self, worker: &mut Option<Task>, task: usize) {
        *worker = Some(self.step.begin(task));
    }

    fn advance(&self, worker: &mut Option<Task>, clock: Clock) -> Option<Option<Finding>> {
        match self.step.advance(worker.as_mut()?, WORK) {
            None if clock() < self.seconds => None,
            finding => Some(finding),
        }
    }

    /// It has nothing to tell, but lets a page look at the time.
    fn so_far(&self, _worker: &mut Option<Task>) -> Option<Option<Finding>> {
        Some(None)
    }

    fn describe(&self, _findings: &Findings) -> String {
        self.caption.clone()
    }
}

impl Portable for StepJob {
    const NAME: &str = "prove";
    /// With the best board so far, and the region.
    type Plan = (Puzzle, Board, Vec<Cell>, Method);

    fn from_plan((puzzle, best, cells, method): Self::Plan) -> Result<StepJob, RunError> {
        let step = Step::new(Scope::region(&puzzle, &best, &cells)?, &best, &method)?;
        Ok(StepJob { step, seconds: f64::INFINITY, caption: String::new() })
    }
}
