//! The likely fill of a board, by Bayes' rule over the routes and the hypothesis that it bears no trace of any.

use super::{
    colours::{ColourUse, Faces},
    route::{Along, Heading, Route},
    traces::{FirstBreak, Traces},
};
use crate::puzzle::{Position, Seam};

/// The prior probability of no trace. It is high, so that chance patterns are seldom taken for one.
const NO_TRACE: f64 = 0.9;
/// Less likely answers are not given.
const HEADING_FROM: f64 = 0.8;
const ALONG_FROM: f64 = 0.7;
/// The true order may be none of the routes.
const MAX_PROBABILITY: f64 = 0.99;
/// A board needs a piece in one cell of so many, and so many pieces, pins aside.
const SPARSEST: usize = 8;

/// Why a board does not tell how it was filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Untold {
    TooFewPieces,
    Perfect,
    NoTrace,
    Ambiguous,
}

/// An answer and its probability.
#[derive(Clone, Copy)]
pub(super) struct Likely<T>(pub T, pub f64);

pub(super) struct Fill {
    pub heading: Likely<Heading>,
    pub along: Option<Likely<Along>>,
    pub first_break: Option<Likely<FirstBreak>>,
    /// Along the likeliest route, the soonest used up first.
    pub colours: Vec<ColourUse>,
}

impl Fill {
    pub fn infer(position: &Position, breaks: &[Seam]) -> Result<Fill, Untold> {
        let (size, board) = (position.size(), &position.board);
        let unpinned = board.placed().filter(|&(cell, _)| !position.is_held_by_pin(cell)).count();
        if breaks.is_empty() && board.placed().count() == size.area() {
            return Err(Untold::Perfect);
        } else if unpinned < SPARSEST.max(size.area() / SPARSEST) {
            return Err(Untold::TooFewPieces);
        }

        let (routes, traces, faces) = (Route::all(size), Traces::new(position, breaks), Faces::new(position));
        let posterior = posterior(&routes, &traces, &faces);
        let headings: Vec<_> = routes.iter().map(|route| Some(route.heading)).collect();
        let Some((best, probability)) = likeliest(&headings, &posterior).filter(|it| it.1 >= HEADING_FROM)
        else {
            return Err(if posterior.iter().sum::<f64>() < HEADING_FROM {
                Untold::NoTrace
            } else {
                Untold::Ambiguous
            });
        };
        let heading = Likely(routes[best].heading, probability);

        let bound_there =
            || routes.iter().map(|route| Some(route).filter(|route| route.heading == heading.0));
        let alongs: Vec<_> = bound_there().map(|route| route?.along).collect();
        let along = likeliest(&alongs, &posterior).filter(|it| it.1 >= ALONG_FROM);
        let firsts: Vec<_> = bound_there().map(|route| traces.first_break(route?)).collect();
        let first =
            likeliest(&firsts.iter().map(|first| first.map(|it| it.seam)).collect::<Vec<_>>(), &posterior);
        let route = &routes[along.or(first).map_or(best, |it| it.0)];
        Ok(Fill {
            heading,
            along: along.and_then(|(best, probability)| Some(Likely(alongs[best]?, probability))),
            first_break: first.and_then(|(best, probability)| Some(Likely(firsts[best]?, probability))),
            colours: faces.uses(route, &traces.depths(route)),
        })
    }
}

/// The probability of each route. What they leave of 1 is that of no trace.
fn posterior(routes: &[Route], traces: &Traces, faces: &Faces) -> Vec<f64> {
    let evidence = |(route, no_doubles): (&Route, f64)| {
        libm::log((1.0 - NO_TRACE) / NO_TRACE * route.prior)
            + traces.late_breaks(route)
            + no_doubles
            + traces.empty_end(route)
            + faces.evidence(route)
    };
    let logs: Vec<f64> = routes.iter().zip(traces.no_doubles(routes)).map(evidence).collect();
    let most = logs.iter().copied().fold(0.0, f64::max);
    let total = logs.iter().chain(&[0.0]).map(|log| libm::exp(log - most)).sum::<f64>();
    logs.iter().map(|log| libm::exp(log - most) / total).collect()
}

/// Given each route's answer: the likeliest route with the likeliest answer, and that answer's probability.
fn likeliest<T: PartialEq>(answers: &[Option<T>], posterior: &[f64]) -> Option<(usize, f64)> {
    let total = |route: usize| -> f64 {
        answers.iter().zip(posterior).filter(|(answer, _)| **answer == answers[route]).map(|(_, p)| p).sum()
    };
    let answering = (0..answers.len()).filter(|&route| answers[route].is_some());
    let best =
        answering.reduce(|a, b| if (total(b), posterior[b]) > (total(a), posterior[a]) { b } else { a })?;
    Some((best, total(best).min(MAX_PROBABILITY)))
}

impl Untold {
    pub fn reason(self) -> &'static str {
        match self {
            Untold::TooFewPieces => "too few pieces are placed, pins aside",
            Untold::Perfect => "a perfect board has no break to show where its fill ended",
            Untold::NoTrace => "its breaks, colours and empty cells show no clear order",
            Untold::Ambiguous => "its traces fit more than one direction",
        }
    }
}
