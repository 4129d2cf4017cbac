//! Estimates the placements in some subtrees by stochastic enumeration (Rubinstein), which is Knuth's estimator with a
//! population: at each depth all children of the sample are counted, and an even sample of them goes on.

use super::{
    plan::{Choice, Facing, Plan},
    state::{Placement, State, WIDE, Wiring},
    symmetry::Symmetry,
};
use crate::puzzle::Random;

/// Candidates to test in all, which bounds the time on any puzzle. A state counts for [`WORK_A_STATE`] of them.
const WORK: usize = 6_000_000;
const WORK_A_STATE: usize = 16;
const MAX_SAMPLE: usize = 4096;

#[derive(Clone, Copy)]
struct Node {
    state: State<WIDE>,
    first_piece: u16,
}

/// The logarithm to base 10 of the placements under these prefixes, which are of one length; −∞ for none.
pub(super) fn log10_placements(plan: &Plan, symmetry: &Symmetry, prefixes: &[&[Choice]]) -> f64 {
    let (wirings, mut random) = (Wiring::of(plan), Random::new(1));
    let child = |node: &Node, depth: usize, choice: Choice| {
        let placement = Placement::new(choice, plan.kinds[plan.steps[depth].kind].pair(Facing::Later));
        let first_piece = if depth == 0 { choice.piece } else { node.first_piece };
        Node { state: node.state.after(wirings[depth], &placement), first_piece }
    };
    let root = Node { state: State::start(plan), first_piece: 0 };
    let mut buckets_by_kind: Vec<Vec<Vec<Choice>>> = vec![Vec::new(); plan.kinds.len()];
    let (mut sample, mut children) = (Vec::<Node>::new(), Vec::<(usize, Choice)>::new());
    // What each node of the sample stands for.
    let (mut log_weight, mut log_total) = (0.0, f64::NEG_INFINITY);
    let top = prefixes.first().map_or(plan.steps.len(), |prefix| prefix.len());
    for depth in top..plan.steps.len() {
        let kind = plan.steps[depth].kind;
        let buckets = &mut buckets_by_kind[kind];
        if buckets.is_empty() {
            *buckets = symmetry.buckets(plan, plan.kinds[kind]);
        }
        let work_a_node = WORK_A_STATE + buckets.iter().map(Vec::len).max().unwrap_or(0);
        let offered = if depth == top { prefixes.len() } else { children.len() };
        let size = (WORK / plan.steps.len() / work_a_node).clamp(1, MAX_SAMPLE).min(offered);
        let node = |place: usize| match children.get(place) {
            Some(&(parent, choice)) => child(&sample[parent], depth - 1, choice),
            None => (0..top).fold(root, |node, depth| child(&node, depth, prefixes[place][depth])),
        };
        // One from each of `size` equal stretches.
        let place =
            |stretch: usize| (stretch as u64 * offered as u64 + random.below(offered) as u64) / size as u64;
        sample = (0..size).map(place).map(|place| node(place as usize)).collect();
        log_weight += libm::log10(offered as f64 / size as f64);

        children.clear();
        for (parent, Node { state, first_piece }) in sample.iter().enumerate() {
            let is_free = |piece| state.is_free(piece);
            for &choice in &buckets[plan.key(state.inputs(wirings[depth]))] {
                if is_free(choice.piece) && symmetry.allows(depth, choice.piece, *first_piece, &is_free) {
                    children.push((parent, choice));
                }
            }
        }
        if children.is_empty() {
            break;
        }
        let log_here = log_weight + libm::log10(children.len() as f64);
        let (larger, smaller) = (log_total.max(log_here), log_total.min(log_here));
        log_total = larger + libm::log10(1.0 + libm::exp10(smaller - larger));
    }
    log_total
}
