//! Piece priority: a bonus in the beam's value for using certain pieces early.
//!
//! The last cells fill best from pieces of few colours. Left to itself, the beam starts to use up whichever colours its
//! first cells happen to show. So a mean-field model, iterated towards a fixed point from several random starts, guesses
//! which pieces are best left for the end, and the others get priority.

use super::{colour_classes::ColourClasses, storage::PathCost};
use crate::{
    puzzle::{Colour, Random},
    search::plan::{Facing, Plan},
};

/// Priority counts in these parts of a nat, up to the most that leaves room in a [`PathCost`] for 1,024 pieces.
pub(super) const PRIORITY_PER_NAT: f64 = 128.0;
const MAX_PRIORITY: f64 = 1023.0;

/// The share of the cells that count as the last.
const LATE: f64 = 0.375;
/// What a nat of free choice among the pieces is worth, in nats of ways to finish.
const TEMPERATURE: f64 = 0.345;
/// Added to each count of sides, so that a colour's last few weigh no more than they do in the beam.
const PSEUDOCOUNT: f64 = 1.5;
/// What priority a piece gets for being unlikely to stay, and for each nat that its colours are worth less than the best.
const FOR_LEAVING: f64 = 0.34;
const FOR_COLOURS: f64 = 0.46;
const RIM_SHARE: f64 = 0.7;
/// The seed adds up to this many nats to each piece. Without that, wide beams of many seeds find the same first rows.
const SEED_NATS: f64 = 0.2;
/// The worth of a colour that the user wants used up: less than that of any which the model would choose.
const UNWANTED_WORTH: f64 = -0.5;
/// The least priority, in nats, of a piece that is forbidden in the last cells.
const FOR_A_DEADLINE: f64 = 2.0;
const STARTS: usize = 12;
const ROUNDS: usize = 30;

/// A figure for each sort of piece or cell, by its coloured sides.
type BySort = [f64; 5];

/// A guess at the pieces left for the last cells.
struct Ending {
    /// For each piece, its chance to be left, and what its sides add to the ways to finish.
    chances: Vec<f64>,
    merits: Vec<f64>,
    worth: f64,
}

pub(super) fn with_deadline(priority: PathCost) -> PathCost {
    priority.max((FOR_A_DEADLINE * PRIORITY_PER_NAT) as PathCost)
}

pub(super) fn priorities(
    plan: &Plan,
    classes: &ColourClasses,
    use_early: &[Colour],
    random: &mut Random,
) -> Vec<PathCost> {
    let unwanted: Vec<usize> = use_early.iter().flat_map(|&colour| classes.of_colour(colour)).collect();
    let mut cells: BySort = [0.0; 5];
    for step in &plan.steps[((1.0 - LATE) * plan.steps.len() as f64) as usize..] {
        cells[4 - plan.kinds[step.kind].sides(Facing::Rim).count()] += 1.0;
    }
    let endings = (0..STARTS).map(|_| Ending::at_fixed_point(classes, cells, &unwanted, random));
    let Ending { chances, merits, .. } =
        endings.max_by(|a, b| a.worth.total_cmp(&b.worth)).expect("there is a start");
    let sorts = || classes.of_pieces.iter().map(Vec::len);
    let mut best: BySort = [0.0; 5];
    sorts().zip(&merits).for_each(|(sort, &merit)| best[sort] = best[sort].max(merit));
    let priority = |(piece, sort): (usize, usize)| {
        let nats = FOR_LEAVING * (1.0 - chances[piece])
            + FOR_COLOURS * (best[sort] - merits[piece])
            + SEED_NATS * random.below(1000) as f64 / 1000.0;
        (nats * if sort < 4 { RIM_SHARE } else { 1.0 } * PRIORITY_PER_NAT).min(MAX_PRIORITY) as PathCost
    };
    sorts().enumerate().map(priority).collect()
}

impl Ending {
    /// From random worths for the colours, lets the chances and the worths adjust to each other.
    /// n sides of a colour pair up in about n^(n/2) ways, so one more adds ln(n)/2.
    fn at_fixed_point(
        classes: &ColourClasses,
        cells: BySort,
        unwanted: &[usize],
        random: &mut Random,
    ) -> Ending {
        let pieces = &classes.of_pieces;
        let mut worths: Vec<f64> =
            classes.is_rim.iter().map(|_| random.below(1000) as f64 / 2000.0).collect();
        let (mut chances, mut merits, mut counts) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            for &class in unwanted {
                worths[class] = UNWANTED_WORTH;
            }
            merits = pieces.iter().map(|sides| sides.iter().map(|&class| worths[class]).sum()).collect();
            chances = chances_to_stay(pieces, &merits, cells);
            counts = vec![PSEUDOCOUNT; worths.len()];
            for (sides, chance) in pieces.iter().zip(&chances) {
                sides.iter().for_each(|&class| counts[class] += chance);
            }
            worths = counts.iter().map(|&count| libm::log(count) / 2.0).collect();
        }
        let x_ln_x = |x: f64| if x > 0.0 { x * libm::log(x) } else { 0.0 };
        let ways: f64 = counts.iter().map(|&count| x_ln_x(count) / 2.0).sum();
        let freedom: f64 = chances.iter().map(|&chance| -x_ln_x(chance) - x_ln_x(1.0 - chance)).sum();
        Ending { chances, merits, worth: ways + TEMPERATURE * freedom }
    }
}

/// Odds that grow with merit, scaled so that about as many pieces of each sort stay as there are cells for.
fn chances_to_stay(pieces: &[Vec<usize>], merits: &[f64], cells: BySort) -> Vec<f64> {
    let mut odds: Vec<f64> = merits.iter().map(|merit| libm::exp(merit / TEMPERATURE)).collect();
    let chance = |odds: f64| odds / (1.0 + odds);
    for round in 0..6 {
        let mut staying: BySort = [f64::EPSILON; 5];
        for (sides, &odds) in pieces.iter().zip(&odds) {
            staying[sides.len()] += if round == 0 { odds } else { chance(odds) };
        }
        // A chance grows more slowly than its odds, so those are corrected by more.
        let scale = |ratio: f64| if round == 0 { ratio } else { ratio * ratio.sqrt() };
        let scales: BySort = std::array::from_fn(|sort| scale(cells[sort] / staying[sort]));
        pieces.iter().zip(&mut odds).for_each(|(sides, odds)| *odds *= scales[sides.len()]);
    }
    odds.into_iter().map(chance).collect()
}
