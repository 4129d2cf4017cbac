//! One pass over the board, leg by leg: the scouts go first, and then the beam.

use super::{
    BeamSpec,
    course::Course,
    history::History,
    leg::Leg,
    page::{BREAK, Camp, LEG, Trail},
    schedule::Schedule,
    scouts::Scouts,
    spec::STEP_WORK,
    value::Valuer,
};
use crate::{
    puzzle::Board,
    search::{
        simd::{Job, Simd},
        state::State,
        survivors::BATCH,
    },
};

/// What turning to a page costs, in states made.
const PAGE_WORK: u64 = 8;

pub(super) struct Pass<const N: usize> {
    pub spec: BeamSpec,
    pub course: Course,
    pub history: History,
    /// The camp, its depth, and what values its members.
    pub camp: Camp<N>,
    pub depth: usize,
    pub valuer: Valuer,
    scouts: Scouts<N>,
    leg: Leg<N>,
    /// Where the leg under way ends; `None` if it is yet to begin.
    leg_end: Option<usize>,
    pub work: u64,
    pub states_kept: u64,
    pub dropped_a_state: bool,
}

impl<const N: usize> Pass<N> {
    pub fn new(course: Course, spec: BeamSpec) -> Pass<N> {
        let (valuer, mut camp) = (Valuer::new(&course), Camp::default());
        camp.push(State::start(&course.plan), Trail::default(), 0);
        Pass {
            history: History::default(),
            depth: 0,
            scouts: Scouts::new(valuer.clone()),
            leg: Leg::new(),
            leg_end: None,
            work: 0,
            states_kept: 0,
            dropped_a_state: false,
            spec,
            course,
            camp,
            valuer,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.depth == self.course.steps()
    }

    pub fn progress(&self) -> f64 {
        let departed = self.leg.departed as f64 / self.camp.len() as f64;
        let steps = self.leg_end.map_or(0.0, |end| (end - self.depth) as f64 * departed);
        (self.depth as f64 + steps) / self.course.steps().max(1) as f64
    }

    /// The finished board with the fewest breaks, and those breaks.
    pub fn best(&self) -> Option<(Board, u32)> {
        let finished = self.is_finished().then_some(&self.camp.trails)?;
        let &best = finished.iter().min_by_key(|trail| trail.toll / BREAK)?;
        Some((self.course.board(&self.history.moves(best)), best.toll / BREAK))
    }

    pub fn set_width(&mut self, width: u64) {
        if width == self.spec.width_at(self.depth) || self.is_finished() {
            return;
        }
        self.spec.changes.retain(|&(from, _)| from < self.depth);
        if self.depth == 0 {
            self.spec.width = width
        } else {
            self.spec.changes.push((self.depth, width))
        }
        self.leg_end = None;
    }

    fn begin_leg(&mut self, steps: usize) {
        let (end, all) = (self.depth + steps, self.course.steps());
        let camp_size = self.spec.camp_size(self.depth, end, all);
        self.leg.begin(camp_size, self.spec.room(), self.course.strands.parts.len());
        self.scouts.set_out(
            &self.camp,
            &self.valuer,
            camp_size.max(self.spec.camp_size(self.depth, self.depth + 1, all)),
        );
        self.leg_end = Some(end);
    }

    fn scout(&mut self, simd: impl Simd, end: usize) {
        let depth = self.depth + self.leg.steps.len();
        let width =
            self.spec.children((self.depth, end), depth, self.course.steps(), self.scouts.population());
        self.leg.steps.push(self.scouts.step(simd, &self.course, depth, width));
        self.work += STEP_WORK + 4 * self.scouts.len() as u64;
    }

    fn end_leg(&mut self, end: usize) {
        let arrived = &mut self.leg.arrived;
        if arrived.len() == 0 {
            // A raised threshold has stopped every state that could go on. That cannot happen in a single step.
            return self.begin_leg(1);
        }
        self.dropped_a_state |= !self.leg.steps.iter().all(|step| step.keeps_all());
        // Lines that will not merge would fill the history; a smaller camp makes them.
        while arrived.len() > BATCH
            && self.history.trails_with(self.camp.len(), &arrived.trails) > self.spec.most_trails(self.depth)
        {
            arrived.thin_to(arrived.len() / 2);
            self.dropped_a_state = true;
        }
        self.history.add_leg(&self.camp.trails, end - self.depth, &mut arrived.trails);
        std::mem::swap(&mut self.camp, arrived);
        (self.valuer, self.depth, self.leg_end) = (self.scouts.valuer.clone(), end, None);
    }
}

/// Goes on, a page at a time, until this much work has been done since the start.
pub(super) struct RunTo<'a, const N: usize> {
    pub pass: &'a mut Pass<N>,
    pub work: u64,
}

impl<const N: usize> Job for RunTo<'_, N> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let RunTo { pass, work } = self;
        while pass.work < work && !pass.is_finished() {
            match pass.leg_end {
                None => pass.begin_leg((pass.course.steps() - pass.depth - 1) % LEG + 1),
                Some(end) if pass.depth + pass.leg.steps.len() < end => pass.scout(simd, end),
                Some(end) if pass.leg.is_over() => pass.end_leg(end),
                Some(_) => {
                    let (step, made) = pass.leg.advance(simd, &pass.course.strands, &pass.camp);
                    pass.states_kept += made;
                    pass.work +=
                        PAGE_WORK + Schedule::at(pass.depth + step, pass.course.steps()).work_for(made);
                }
            }
        }
    }
}
