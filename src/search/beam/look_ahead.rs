//! Pin look-ahead: a term of the beam's value for each open seam that faces a pin's neighbour.
//!
//! Few pieces fit a cell beside a pin, and often none of them shows a given colour. The term is the log-likelihood ratio
//! that a piece with the seam's colour fits the pin, so the beam sees a forced break a row before it comes.

use std::sync::Arc;

use super::{schedule::UNITS_PER_NAT, storage::MoveCode};
use crate::{
    puzzle::Side,
    search::plan::{CellKind, Choice, Facing},
};

/// The odds of a colour that no fitting piece shows, as a break can still fill the cell.
const MIN_ODDS: f64 = 0.05;
/// Added to both counts, for colours that no candidate shows.
const PSEUDOCOUNT: f64 = 0.01;
/// It counts for less than it says, as it knows nothing of which pieces are free.
const WEIGHT: f64 = 0.75;

/// For each colour: the logarithm of how much likelier than usual a piece that shows it is to fit the pins.
pub(super) type PinLookAhead = Arc<[i16; 256]>;

/// For each earlier side of a cell, if it touches a pin.
pub(super) fn look_aheads(
    kind: CellKind,
    choices: &[(Choice, MoveCode)],
    colours: usize,
) -> [Option<PinLookAhead>; 4] {
    let tiles = || choices.iter().map(|(choice, _)| choice.tile);
    let look_ahead = |side: Side| {
        let (mut all, mut fitting) = ([0.0; 256], [0.0; 256]);
        for tile in tiles() {
            all[usize::from(tile[side])] += 1.0;
            fitting[usize::from(tile[side])] += f64::from(kind.pin_breaks(tile) == 0);
        }
        let share = fitting.iter().sum::<f64>() / choices.len().max(1) as f64;
        let mut look_ahead = [0; 256];
        for colour in 0..colours {
            let odds = (fitting[colour] + PSEUDOCOUNT) / (all[colour] * share + PSEUDOCOUNT);
            look_ahead[colour] = (libm::log(odds + MIN_ODDS) * WEIGHT * UNITS_PER_NAT) as i16;
        }
        Arc::new(look_ahead)
    };
    let touches_a_pin = kind.pins().next().is_some();
    Side::ALL
        .map(|side| (touches_a_pin && kind.0[side as usize] == Facing::Earlier).then(|| look_ahead(side)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Tile;

    #[test]
    fn a_colour_scores_as_well_as_its_pieces_fit_the_pin() {
        let choices = [[1, 5, 5, 5], [1, 5, 9, 5], [2, 5, 9, 5], [2, 5, 9, 5], [3, 5, 5, 5], [3, 5, 5, 5]]
            .map(|sides| (Choice { tile: Tile(sides), piece: 0 }, 0));
        let kind = |below| CellKind([Facing::Earlier, Facing::Later, below, Facing::Later]);
        let [Some(look_ahead), None, None, None] = look_aheads(kind(Facing::Pin(5)), &choices, 10) else {
            panic!("only the earlier side has a look_ahead");
        };
        let odds =
            [1, 2, 3].map(|colour| (f64::from(look_ahead[colour]) / (WEIGHT * UNITS_PER_NAT)).exp().round());
        assert_eq!(odds, [1.0, 0.0, 2.0]);
        assert_eq!(look_aheads(kind(Facing::Later), &choices, 10), [const { None }; 4]);
    }
}
