//! One pass over the board: each step finds a threshold from a sample, then keeps the children above it.

mod threshold;

use threshold::{KEEP_ALL, spread_over, thin};

use super::{
    BeamSpec,
    gather::Gatherer,
    generation::{Generation, PAGE, Page},
    history::{History, Link},
    offers::Offers,
    schedule::Schedule,
    value::Valuer,
};
use crate::{
    puzzle::{Board, Random},
    search::{
        plan::{Choice, Plan},
        simd::{Job, Simd},
        state::{State, Wiring},
    },
};

const LINKS_PER_WIDTH: usize = 14;
const STATES_FOR_GAINS: usize = 64;
/// What preparing a step costs, in parents expanded.
const STEP_WORK: u64 = 4000;

pub(super) struct Pass<const N: usize> {
    pub spec: BeamSpec,
    pub plan: Plan,
    wirings: Vec<Wiring>,
    /// For each kind of cell, without turns that look alike.
    choices: Vec<Vec<Choice>>,
    valuer: Valuer,
    random: Random,
    gatherer: Gatherer,
    history: History,
    /// Steps finished.
    pub depth: usize,
    /// Before a step, its parents; during one, its children so far.
    newest: Generation<N>,
    pub step: Option<Step<N>>,
    spare: Vec<Box<Page<N>>>,
    most_pages: usize,
    pub work: u64,
    pub states_kept: u64,
    pub dropped_a_state: bool,
}

pub(super) struct Step<const N: usize> {
    parents: std::vec::IntoIter<Box<Page<N>>>,
    /// The place in the history of the next page's first parent.
    first_link: usize,
    offers: Offers,
    revalues: bool,
    threshold: i32,
    /// Children are thinned out when there are this many.
    most_children: usize,
}

impl<const N: usize> Pass<N> {
    fn links(width: usize, steps: usize) -> usize {
        LINKS_PER_WIDTH * width + 64 * steps + 16 * PAGE
    }

    /// Room for parents and children together: rarely do the children all come from the first parents.
    fn pages(width: usize) -> usize {
        (width + width / 2).div_ceil(PAGE) + 32
    }

    /// The memory that grows with the width: pages, the values copied to thin them, and links with their marks.
    pub fn bytes(width: usize, steps: usize) -> u64 {
        let page = size_of::<Page<N>>() + 128 + PAGE * size_of::<i32>();
        let links = Self::links(width, steps) as u64;
        Self::pages(width) as u64 * page as u64 + links * size_of::<Link>() as u64 + links / 4
    }

    pub fn new(plan: Plan, spec: BeamSpec, random: Random) -> Pass<N> {
        let history = History::new(Self::links(spec.width, plan.steps.len()));
        let wirings = Wiring::of(&plan);
        let distinct = |&kind| {
            let mut choices: Vec<Choice> = plan.choices(kind).collect();
            choices.sort_unstable_by_key(|choice| (choice.piece, choice.tile));
            choices.dedup();
            choices
        };
        let mut newest = Generation::default();
        let root = newest.open_page(&mut Vec::new());
        (root.states[0], root.len) = (State::start(&plan), 1);
        Pass {
            choices: plan.kinds.iter().map(distinct).collect(),
            valuer: Valuer::new(&plan, &wirings),
            gatherer: Gatherer::new(&plan),
            most_pages: Self::pages(spec.width),
            depth: 0,
            step: None,
            spare: Vec::new(),
            work: 0,
            states_kept: 0,
            dropped_a_state: false,
            spec,
            plan,
            wirings,
            random,
            history,
            newest,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.depth == self.plan.steps.len()
    }

    /// The finished board with the fewest breaks, and those breaks.
    pub fn best(&self) -> Option<(Board, u16)> {
        let breaks = self.newest.pages.iter().flat_map(|page| &page.breaks[..page.len]);
        let (index, &breaks) =
            breaks.enumerate().min_by_key(|&(_, breaks)| breaks).filter(|_| self.is_finished())?;
        let choices = self.history.choices(self.history.links.len() - self.newest.len() + index);
        let tiles = self
            .plan
            .steps
            .iter()
            .zip(choices)
            .map(|(step, choice)| self.choices[step.kind][usize::from(choice)].tile);
        Some((self.plan.board(tiles), breaks))
    }

    #[inline(always)]
    fn begin_step(&mut self, simd: impl Simd) -> Step<N> {
        let schedule = Schedule::at(self.depth, self.plan.steps.len());
        let parents = self.newest.len();
        let mut width = ((self.spec.width_at(self.depth) as f64 * schedule.width_share()) as usize).max(1);
        if self.history.room() < width + width / 8 + PAGE {
            self.history.prune(parents);
        }
        // Lines that will not merge would fill the history; a narrower beam makes them.
        width = width.min((self.history.room().saturating_sub(PAGE) / 9 * 8).max(1));

        self.valuer.prepare(schedule);
        let states: Vec<State<N>> =
            spread_over(parents, STATES_FOR_GAINS).map(|index| self.newest.get(index).0).collect();
        let gains = self.valuer.gains(simd, &states);
        let kind = self.plan.steps[self.depth].kind;
        let offers = Offers::new(
            &self.plan,
            self.plan.kinds[kind],
            &self.choices[kind],
            &self.valuer,
            &gains,
            &mut self.random,
        );
        let threshold = self.threshold(simd, &offers, schedule.revalues(), width);
        self.dropped_a_state |= threshold != KEEP_ALL;
        self.work += STEP_WORK;
        Step {
            parents: std::mem::take(&mut self.newest).pages.into_iter(),
            first_link: self.history.links.len() - parents,
            offers,
            revalues: schedule.revalues(),
            threshold,
            most_children: width + width / 8 + 1,
        }
    }

    #[inline(always)]
    fn expand(&mut self, simd: impl Simd, step: &mut Step<N>, mut page: Box<Page<N>>) {
        if step.revalues {
            revalue(simd, &self.valuer, &mut page);
        }
        let wiring = self.wirings[self.depth];
        let mut children =
            self.gatherer.gather(simd, (&self.plan, wiring, &step.offers), &page, step.threshold);
        let mut late;
        while !children.is_empty() {
            let most = step.most_children.min((self.most_pages - step.parents.len() - 1) * PAGE);
            let Some(room @ 1..) = most.checked_sub(self.newest.len()) else {
                step.threshold = 1 + thin(&mut self.newest, &mut self.history, &mut self.spare);
                self.dropped_a_state = true;
                late = children
                    .iter()
                    .copied()
                    .filter(|child| child.value >= step.threshold)
                    .collect::<Vec<_>>();
                children = &late;
                continue;
            };
            let target = self.newest.open_page(&mut self.spare);
            let now;
            (now, children) = children.split_at(children.len().min(room).min(PAGE - target.len));
            let places = target.states[target.len..]
                .iter_mut()
                .zip(&mut target.values[target.len..])
                .zip(&mut target.breaks[target.len..]);
            let first_link = step.first_link as u32;
            for (child, ((state, value), breaks)) in now.iter().zip(places) {
                let (parent, offer) =
                    (usize::from(child.parent), &step.offers.offers[usize::from(child.offer)]);
                page.states[parent].place(simd, wiring, &offer.placement, state);
                (*value, *breaks) = (child.value, page.breaks[parent] + offer.breaks);
            }
            self.history.links.extend(now.iter().map(|child| Link {
                parent: first_link + u32::from(child.parent),
                choice: step.offers.offers[usize::from(child.offer)].choice,
            }));
            target.len += now.len();
        }
        step.first_link += page.len;
        self.work += page.len as u64;
        self.spare.push(page);
    }

    fn end_step(&mut self) {
        self.valuer.pass(self.plan.kinds[self.plan.steps[self.depth].kind], self.wirings[self.depth]);
        self.states_kept += self.newest.len() as u64;
        self.depth += 1;
    }
}

#[inline(always)]
fn revalue<const N: usize>(simd: impl Simd, valuer: &Valuer, page: &mut Page<N>) {
    for ((state, value), &breaks) in page.states[..page.len].iter().zip(&mut page.values).zip(&page.breaks) {
        *value = valuer.value(simd, state, breaks);
    }
}

/// Goes on, a page at a time, until this much work has been done since the start.
pub(super) struct RunTo<'a, const N: usize> {
    pub pass: &'a mut Pass<N>,
    pub work: u64,
}

impl<const N: usize> Job for RunTo<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let RunTo { pass, work } = self;
        while pass.work < work && !pass.is_finished() {
            let mut step = match pass.step.take() {
                Some(step) => step,
                None => pass.begin_step(simd),
            };
            while pass.work < work
                && let Some(page) = step.parents.next()
            {
                pass.expand(simd, &mut step, page);
            }
            if step.parents.len() == 0 { pass.end_step() } else { pass.step = Some(step) }
        }
    }
}
