//! Which colours a route would have used up early: a rank test of where each colour's sides lie along it.

use super::{route::Route, traces::log_mean};
use crate::{
    puzzle::{Cell, Colour, GREY, MAX_COLOURS, MAX_SIDE, Position, Tile},
    sorting,
};

/// In standard deviations: how early a colour must be to be named, and how early a steered one usually is.
const NAMED_FROM: f64 = 3.0;
const USUAL_LEAD: f64 = 3.5;
/// Of all colours, in a solver that steers any.
const STEERED_SHARE: f64 = 0.15;
/// A colour counts as used up once this share of its sides is down. A few are often left for pins and the end.
const USED_UP_PERCENT: usize = 80;

/// A side of a piece that is not grey.
struct Face {
    colour: Colour,
    /// Such sides lie along the rim wherever the fill goes, so they are compared only with each other.
    is_in_frame: bool,
    /// `None` for a piece that is not on the board.
    cell: Option<Cell>,
}

/// The faces of all pieces but the pins.
pub(super) struct Faces(Vec<Face>);

/// One colour along a fill.
pub(super) struct ColourUse {
    pub colour: Colour,
    pub is_early: bool,
    /// For each of its sides on the board, the pieces that were down by then, in rising order.
    pub depths: Vec<usize>,
    /// On the board or off it.
    pub sides: usize,
}

impl Faces {
    pub fn new(position: &Position) -> Faces {
        let mut faces = Vec::new();
        let mut add = |tile: Tile, cell: Option<Cell>| {
            for (side, &colour) in tile.0.iter().enumerate().filter(|&(_, &colour)| colour != GREY) {
                let is_in_frame = tile.0[(side + 1) % 4] == GREY || tile.0[(side + 3) % 4] == GREY;
                faces.push(Face { colour, is_in_frame, cell });
            }
        };
        for (cell, tile) in position.board.placed().filter(|&(cell, _)| !position.is_held_by_pin(cell)) {
            add(tile, Some(cell));
        }
        for (&piece, _) in
            position.puzzle.pieces().iter().zip(position.places()).filter(|(_, at)| at.is_none())
        {
            add(piece, None);
        }
        Faces(faces)
    }

    /// For each colour, by how many standard deviations its sides come sooner than if the colours were dealt at random.
    fn leads(&self, route: &Route) -> Vec<f64> {
        let last_stage = route.stages.iter().copied().max().unwrap_or(MAX_SIDE);
        let stage = |face: &Face| face.cell.map_or(last_stage, |cell| route.stages[cell]) as f64;
        let colours = usize::from(MAX_COLOURS) + 1;
        let (mut leads, mut variances) = (vec![0.0; colours], vec![0.0; colours]);
        for class in [false, true] {
            let faces = || self.0.iter().filter(|face| face.is_in_frame == class);
            let all = faces().count().max(1) as f64;
            let mean = faces().map(stage).sum::<f64>() / all;
            let (mut counts, mut squares) = (vec![0.0; colours], 0.0);
            for face in faces() {
                let lead = mean - stage(face);
                leads[usize::from(face.colour)] += lead;
                counts[usize::from(face.colour)] += 1.0;
                squares += lead * lead;
            }
            for (variance, count) in variances.iter_mut().zip(counts) {
                // Sides are dealt in matching pairs, which doubles it.
                *variance += 2.0 * count * (1.0 - count / all) * squares / all;
            }
        }
        let standardised =
            |(lead, variance): (f64, f64)| if variance > 0.0 { lead / libm::sqrt(variance) } else { 0.0 };
        leads.into_iter().zip(variances).map(standardised).collect()
    }

    /// The logarithm of the Bayes factor for the route. Half of all solvers are taken to steer no colour.
    pub fn evidence(&self, route: &Route) -> f64 {
        let if_steered = |lead: f64| {
            let ratio = libm::exp(USUAL_LEAD * (lead.min(2.0 * USUAL_LEAD) - USUAL_LEAD / 2.0));
            libm::log(1.0 - STEERED_SHARE + STEERED_SHARE * ratio)
        };
        log_mean(&[0.0, self.leads(route).into_iter().filter(|&lead| lead != 0.0).map(if_steered).sum()])
    }

    /// Every colour, the soonest used up first, given the depth at which the route fills each cell.
    pub fn uses(&self, route: &Route, depths: &[usize]) -> Vec<ColourUse> {
        let mut uses = Vec::new();
        for (colour, lead) in (0..).zip(self.leads(route)) {
            let faces = || self.0.iter().filter(|face| face.colour == colour);
            let mut depths: Vec<usize> = faces().filter_map(|face| Some(depths[face.cell?])).collect();
            sorting::rising(&mut depths);
            uses.push(ColourUse { colour, is_early: lead >= NAMED_FROM, depths, sides: faces().count() });
        }
        uses.retain(|it| it.sides > 0);
        sorting::by_key(&mut uses, |it| it.used_up_at().unwrap_or(usize::MAX));
        uses
    }
}

impl ColourUse {
    fn used_up_at(&self) -> Option<usize> {
        self.depths.get((self.sides * USED_UP_PERCENT).div_ceil(100) - 1).copied()
    }

    /// Of its sides, once so many pieces are down.
    pub fn percent_by(&self, depth: usize) -> f64 {
        100.0 * self.depths.partition_point(|&at| at <= depth) as f64 / self.sides as f64
    }
}
