//! What a board's breaks and empty cells say of a route.
//!
//! Each gives the logarithm of a Bayes factor: how much likelier it is under the route than if it lay at random.

use super::route::Route;
use crate::puzzle::{Cell, Position, Seam, Size};

/// Breaks begin at one of this many depths, evenly spaced.
const ONSETS: usize = 32;
/// The rate of breaks before the onset and at the last cell, against 1 at the onset.
const RATES: [(f64, f64); 4] = [(0.002, 1.0), (0.002, 4.0), (0.05, 1.0), (0.05, 4.0)];
/// A pin can force a break at any depth, so before the onset the seams near one break this many times as often.
const NEAR_A_PIN: f64 = 10.0;
/// In nats. Cells may have been emptied by hand, so however neatly they lie, other traces can outweigh them.
const MAX_FROM_EMPTY_CELLS: f64 = 14.0;
const MAX_FROM_NO_DOUBLES: f64 = 4.0;

/// A seam between two pieces, or round a hole.
struct Joint {
    seam: Seam,
    /// Such seams break at a rate of their own, so they are compared only with each other.
    is_in_frame: bool,
    is_near_a_pin: bool,
    /// 0 if it matches. One misplaced piece breaks up to four seams, so breaks that touch count as about one.
    weight: f64,
}

pub(super) struct Traces {
    size: Size,
    breaks: Vec<Seam>,
    joints: Vec<Joint>,
    is_pinned: Vec<bool>,
    /// Empty, and not a hole: a lone empty cell was passed over, and so counts as a break.
    is_unreached: Vec<bool>,
}

/// The break that a route meets first.
#[derive(Clone, Copy)]
pub(super) struct FirstBreak {
    pub seam: Seam,
    /// The later of its two cells.
    pub cell: Cell,
    /// Pieces on the board once that cell is filled, pins too.
    pub depth: usize,
}

impl Traces {
    pub fn new(position: &Position, breaks: &[Seam]) -> Traces {
        let (size, board) = (position.size(), &position.board);
        let has_empty_neighbour = |cell| size.neighbours(cell).any(|(_, other)| board[other].is_none());
        let is_unreached: Vec<bool> =
            size.cells().map(|cell| board[cell].is_none() && has_empty_neighbour(cell)).collect();
        let seams = || size.seams().filter(|seam| !is_unreached[seam.first] && !is_unreached[seam.second]);
        let is_broken = |seam: &Seam| {
            board[seam.first].is_none() || board[seam.second].is_none() || breaks.binary_search(seam).is_ok()
        };
        let mut touching = vec![0u8; size.area()];
        for seam in seams().filter(is_broken) {
            touching[seam.first] += 1;
            touching[seam.second] += 1;
        }
        let is_pinned: Vec<bool> = size.cells().map(|cell| position.is_held_by_pin(cell)).collect();
        let touches_a_pin = |cell| size.neighbours(cell).any(|(_, other)| is_pinned[other]);
        let joint = |seam: Seam| Joint {
            seam,
            is_near_a_pin: touches_a_pin(seam.first) || touches_a_pin(seam.second),
            is_in_frame: size.is_on_rim(seam.first) && size.is_on_rim(seam.second),
            weight: if is_broken(&seam) {
                1.0 / f64::from(touching[seam.first].max(touching[seam.second]))
            } else {
                0.0
            },
        };
        let joints = seams().map(joint).collect();
        Traces { size, breaks: breaks.to_vec(), joints, is_pinned, is_unreached }
    }

    /// For each cell that the fill reached, how many pieces were down once it was filled. Pins come first.
    pub fn depths(&self, route: &Route) -> Vec<usize> {
        let (mut depths, mut depth) =
            (vec![0; self.size.area()], self.is_pinned.iter().filter(|&&is| is).count());
        for &cell in route.cells.iter().filter(|&&cell| !self.is_pinned[cell] && !self.is_unreached[cell]) {
            depth += 1;
            depths[cell] = depth;
        }
        depths
    }

    /// Each break, as the route meets it.
    fn met(&self, route: &Route) -> Vec<FirstBreak> {
        let depths = self.depths(route);
        let met = |&seam: &Seam| {
            let cell = if depths[seam.first] > depths[seam.second] { seam.first } else { seam.second };
            FirstBreak { seam, cell, depth: depths[cell] }
        };
        self.breaks.iter().map(met).collect()
    }

    pub fn first_break(&self, route: &Route) -> Option<FirstBreak> {
        self.met(route).into_iter().min_by_key(|met| met.depth)
    }

    /// A solver breaks seams only once it must: rarely up to some depth, and from there at a level or rising rate.
    pub fn late_breaks(&self, route: &Route) -> f64 {
        let depths = self.depths(route);
        let last = depths.iter().copied().max().unwrap_or(0).max(1) as f64;
        let share = |joint: &Joint| depths[joint.seam.first].max(depths[joint.seam.second]) as f64 / last;
        let shares: Vec<f64> = self.joints.iter().map(share).collect();
        let mut fits = Vec::new();
        for onset in (0..ONSETS).map(|step| step as f64 / ONSETS as f64) {
            fits.extend(RATES.map(|rates| self.fit(&shares, onset, rates)));
        }
        log_mean(&fits)
    }

    /// Of the places of the breaks, given their number, and the share of the fill that is done at each joint.
    fn fit(&self, shares: &[f64], onset: f64, (early, last): (f64, f64)) -> f64 {
        let (mut seams, mut rates, mut weights, mut fit) = ([0.0; 2], [0.0; 2], [0.0; 2], 0.0);
        for (joint, &share) in self.joints.iter().zip(shares) {
            let rate = match (share < onset, joint.is_near_a_pin) {
                (true, true) => early * NEAR_A_PIN,
                (true, false) => early,
                (false, _) => 1.0 + (last - 1.0) * (share - onset) / (1.0 - onset),
            };
            let class = usize::from(joint.is_in_frame);
            seams[class] += 1.0;
            rates[class] += rate;
            if joint.weight > 0.0 {
                weights[class] += joint.weight;
                fit += joint.weight * libm::log(rate);
            }
        }
        let classes = (0..2).filter(|&class| weights[class] > 0.0);
        fit - classes.map(|class| weights[class] * libm::log(rates[class] / seams[class])).sum::<f64>()
    }

    /// For each route. About half of all solvers never place a piece that makes two breaks at once.
    pub fn no_doubles(&self, routes: &[Route]) -> Vec<f64> {
        let doubles = |route: &Route| {
            let mut paid = vec![0u8; self.size.area()];
            self.met(route).iter().for_each(|met| paid[met.cell] += 1);
            paid.iter().filter(|&&breaks| breaks > 1).count()
        };
        let doubles: Vec<usize> = routes.iter().map(doubles).collect();
        // By chance there are none with a probability of about e to the minus their mean.
        let surprise = (doubles.iter().sum::<usize>() as f64 / routes.len() as f64).min(MAX_FROM_NO_DOUBLES);
        doubles.iter().map(|&count| log_mean(&[0.0, if count == 0 { surprise } else { f64::MIN }])).collect()
    }

    /// A fill that stops leaves the end of its route empty.
    pub fn empty_end(&self, route: &Route) -> f64 {
        let open: Vec<Cell> = route.cells.iter().copied().filter(|&cell| !self.is_pinned[cell]).collect();
        let empty = open.iter().filter(|&&cell| self.is_unreached[cell]).count();
        let filled = open.len() - empty;
        let strays = open[..filled].iter().filter(|&&cell| self.is_unreached[cell]).count();
        let exact = log_choose(open.len(), empty) - log_choose(empty, strays) - log_choose(filled, strays);
        // The more strays, the less it looks like this route and the more like one that is not listed.
        let fit = exact.min(MAX_FROM_EMPTY_CELLS) - 4.0 * libm::log(1.0 + strays as f64);
        log_mean(&[0.0, fit])
    }
}

fn log_choose(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|taken| libm::log((all - taken) as f64 / (taken + 1) as f64)).sum()
}

/// The logarithm of the mean of the numbers with these logarithms.
pub(super) fn log_mean(logs: &[f64]) -> f64 {
    let most = logs.iter().copied().fold(f64::MIN, f64::max);
    most + libm::log(logs.iter().map(|log| libm::exp(log - most)).sum::<f64>() / logs.len() as f64)
}
