//! The fill orders that a board is tested against: a few shapes, each from every corner and in both senses.

use crate::{
    puzzle::{Cell, MAX_SIDE, Side, Size},
    sorting,
};

/// Where a fill is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Side(Side),
    /// Up or down, and then left or right.
    Corner(Side, Side),
    Centre,
    Rim,
}

/// Which way each row or column runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Along {
    Toward(Side),
    ToAndFro,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Lines,
    /// Lines, but the last five in sixteen are filled crosswise and end in a square that shrinks from two sides.
    LinesWithTail,
    Snake,
    Diagonals,
    SpiralIn,
    SpiralOut,
}

/// Each with its prior probability.
const SHAPES: [(Shape, f64); 6] = [
    (Shape::Lines, 0.35),
    (Shape::LinesWithTail, 0.45),
    (Shape::Snake, 0.05),
    (Shape::Diagonals, 0.05),
    (Shape::SpiralIn, 0.05),
    (Shape::SpiralOut, 0.05),
];

pub(super) struct Route {
    pub heading: Heading,
    /// `None` unless it goes by rows or columns.
    pub along: Option<Along>,
    pub prior: f64,
    /// Every cell, in the order of the fill.
    pub cells: Vec<Cell>,
    /// For each cell, its line, diagonal or ring, in the order of the fill. Routes with one heading agree on it.
    pub stages: Vec<usize>,
}

impl Route {
    pub fn all(size: Size) -> Vec<Route> {
        let mut routes = Vec::new();
        for (shape, prior) in SHAPES {
            for advance in Side::ALL {
                let across = Side::ALL[(advance as usize + 1) % 4];
                for along in [across, across.opposite()] {
                    routes.push(Route::new(size, shape, advance, along, prior / 8.0));
                }
            }
        }
        routes
    }

    /// Its first line runs toward `along`, and the next lies toward `advance`.
    fn new(size: Size, shape: Shape, advance: Side, along: Side, prior: f64) -> Route {
        let keys: Vec<[usize; 4]> = size
            .cells()
            .map(|cell| key(shape, measured(size, cell, along), measured(size, cell, advance)))
            .collect();
        let mut cells: Vec<Cell> = size.cells().collect();
        sorting::by_key(&mut cells, |&cell| &keys[cell][1..]);
        let (heading, along) = match shape {
            Shape::Lines | Shape::LinesWithTail => (Heading::Side(advance), Some(Along::Toward(along))),
            Shape::Snake => (Heading::Side(advance), Some(Along::ToAndFro)),
            Shape::Diagonals if is_vertical(advance) => (Heading::Corner(advance, along), None),
            Shape::Diagonals => (Heading::Corner(along, advance), None),
            Shape::SpiralIn => (Heading::Centre, None),
            Shape::SpiralOut => (Heading::Rim, None),
        };
        Route { heading, along, prior, cells, stages: keys.iter().map(|key| key[0]).collect() }
    }
}

fn is_vertical(side: Side) -> bool {
    matches!(side, Side::Up | Side::Down)
}

/// How many cells lie behind this one, and how many ahead, on the way to a side.
fn measured(size: Size, cell: Cell, toward: Side) -> (usize, usize) {
    let (x, y) = size.xy(cell);
    let gaps = [y, size.width() - 1 - x, size.height() - 1 - y, x];
    (gaps[toward.opposite() as usize], gaps[toward as usize])
}

/// A cell's stage, and then three numbers that sort the cells into the order of the fill.
fn key(shape: Shape, (place, places_left): (usize, usize), (line, lines_left): (usize, usize)) -> [usize; 4] {
    let tail = ((place + places_left).min(line + lines_left) + 1) * 5 / 16;
    let gaps = [line, places_left, lines_left, place];
    let ring = gaps.into_iter().min().unwrap_or(0);
    let edge = gaps.iter().position(|&gap| gap == ring).unwrap_or(0);
    let round = gaps[(edge + 3) % 4];
    match shape {
        Shape::LinesWithTail if lines_left < tail && places_left >= tail => [line, 1, place, line],
        Shape::LinesWithTail if lines_left < tail && places_left >= lines_left => {
            [line, 2, 2 * (tail - places_left), line]
        }
        Shape::LinesWithTail if lines_left < tail => [line, 2, 2 * (tail - lines_left) + 1, place],
        Shape::Snake if line % 2 == 1 => [line, 0, line, places_left],
        Shape::Lines | Shape::LinesWithTail | Shape::Snake => [line, 0, line, place],
        Shape::Diagonals => [line + place, 0, line + place, line],
        Shape::SpiralIn => [ring, ring, edge, round],
        Shape::SpiralOut => [MAX_SIDE - ring, MAX_SIDE - ring, 3 - edge, MAX_SIDE - round],
    }
}

pub(super) fn side_name(side: Side) -> &'static str {
    ["top", "right", "bottom", "left"][side as usize]
}

impl Heading {
    /// What is filled one after another.
    pub fn lines(self) -> &'static str {
        match self {
            Heading::Side(side) if is_vertical(side) => "rows",
            Heading::Side(_) => "columns",
            Heading::Corner(..) => "diagonals",
            Heading::Centre | Heading::Rim => "rings",
        }
    }

    pub fn reversed(self) -> Heading {
        match self {
            Heading::Side(side) => Heading::Side(side.opposite()),
            Heading::Corner(first, second) => Heading::Corner(first.opposite(), second.opposite()),
            Heading::Centre => Heading::Rim,
            Heading::Rim => Heading::Centre,
        }
    }

    pub fn name(self) -> String {
        match self {
            Heading::Side(side) => side_name(side).into(),
            Heading::Corner(first, second) => format!("{} {}", side_name(first), side_name(second)),
            Heading::Centre => "centre".into(),
            Heading::Rim => "rim".into(),
        }
    }
}

impl Along {
    pub fn name(self) -> String {
        match self {
            Along::Toward(side) => format!("{} to {}", side_name(side.opposite()), side_name(side)),
            Along::ToAndFro => "to and fro".into(),
        }
    }
}
