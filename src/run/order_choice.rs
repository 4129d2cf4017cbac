//! A fill order as people name it: a standard one, or cells drawn by hand and finished by a standard one.

use std::{fmt, str::FromStr};

use super::RunError;
use crate::puzzle::{Cell, Order, OrderKind, Puzzle, Size};

/// Each has its own search, picture and row.
const MAX_ORDERS: usize = 24;

/// A column and a row, from 0, so that a drawing means the same on a board of any size.
type Place = (usize, usize);

/// A fill order: a standard one, or cells drawn by hand and then a standard one.
///
/// Written as cells and straight runs with dots between them, then the standard order that does the rest.
///
/// ```
/// use edgewise::{puzzle::Puzzle, study::OrderChoice};
///
/// let drawn: OrderChoice = "B2-B4.A1.snake".parse()?;
/// assert_eq!(drawn.order(&Puzzle::official(), 0).cells()[..5], [17, 18, 19, 0, 1]);
/// # Ok::<(), edgewise::study::StudyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderChoice {
    drawn: Vec<Place>,
    rest: OrderKind,
}

impl From<OrderKind> for OrderChoice {
    fn from(rest: OrderKind) -> OrderChoice {
        OrderChoice { drawn: Vec::new(), rest }
    }
}

impl OrderChoice {
    /// The seed of the random order wherever it is only shown, which is also the studies' default.
    pub(crate) const DEFAULT_SEED: u64 = 1;

    /// What a drawn order is called, wherever it is shown.
    pub(crate) const DRAWN: &str = "drawn";

    /// Drawn cells that are off this puzzle's board are passed over. Only random looks at the seed.
    pub fn order(&self, puzzle: &Puzzle, seed: u64) -> Order {
        // A study's generator starts from the same seed, and a random order must not echo its shuffles.
        Order::standard(self.rest, puzzle, !seed).starting_with(&self.drawn_cells(puzzle.size()))
    }

    /// Those of the drawn cells that are on a board of this size.
    pub fn drawn_cells(&self, size: Size) -> Vec<Cell> {
        let on_board = self.drawn.iter().filter(|&&(x, y)| x < size.width() && y < size.height());
        on_board.map(|&(x, y)| size.cell(x, y)).collect()
    }

    /// The standard order that fills what is not drawn.
    pub fn rest(&self) -> OrderKind {
        self.rest
    }

    /// These cells first, each where it is first named, then the rest in a standard order.
    pub fn drawn(size: Size, cells: &[Cell], rest: OrderKind) -> OrderChoice {
        let mut choice = OrderChoice::from(rest);
        cells.iter().for_each(|&cell| choice.draw(size.xy(cell)));
        choice
    }

    pub(crate) fn is_drawn(&self) -> bool {
        !self.drawn.is_empty()
    }

    /// Whether nothing of the drawing is left on a board of this size.
    pub(crate) fn is_off(&self, size: Size) -> bool {
        self.is_drawn() && self.drawn_cells(size).is_empty()
    }

    /// Whether any of the drawing lies outside a board of this size.
    pub(crate) fn is_cropped(&self, size: Size) -> bool {
        self.drawn_cells(size).len() < self.drawn.len()
    }

    fn draw(&mut self, place: Place) {
        if !self.drawn.contains(&place) {
            self.drawn.push(place);
        }
    }

    /// Orders with commas between them, for a board of this size; `all` stands for the standard ones.
    pub(crate) fn list(text: &str, size: Size) -> Result<Vec<OrderChoice>, RunError> {
        let mut choices = Vec::new();
        for name in text.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let named = if name.eq_ignore_ascii_case("all") {
                OrderKind::ALL.map(OrderChoice::from).into()
            } else {
                vec![name.parse()?]
            };
            for choice in named {
                if !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
            if choices.len() > MAX_ORDERS {
                return Err(RunError::Setting(format!("the limit is {MAX_ORDERS} orders at once")));
            }
        }
        match choices.as_slice() {
            [] => Err(RunError::Setting("choose at least one order".into())),
            // Among others it only gets a note: a page passes one drawing to studies of several sizes.
            [only] if only.is_off(size) => {
                Err(RunError::Setting(format!("no cell of the order {only} is on a {size} board")))
            }
            _ => Ok(choices),
        }
    }

    /// A name short enough for a chart, which tells it from the others of its list.
    pub(crate) fn label(&self, list: &[OrderChoice], size: Size) -> String {
        let drawn: Vec<_> = list.iter().filter(|choice| !choice.drawn.is_empty()).collect();
        match drawn.iter().position(|&choice| choice == self) {
            None => self.rest.name().into(),
            Some(_) if self.is_off(size) => format!("{} (drawn off board)", self.rest.name()),
            Some(_) if drawn.len() == 1 => OrderChoice::DRAWN.into(),
            Some(place) => format!("{} {}", OrderChoice::DRAWN, place + 1),
        }
    }

    /// The figure of this order in a published table.
    pub(crate) fn look_up<T: Copy>(&self, table: &[(OrderKind, T)]) -> Option<T> {
        table.iter().find(|&&(kind, _)| *self == kind.into()).map(|&(_, figure)| figure)
    }

    /// A warning, if any of these orders was drawn on a larger board.
    pub(crate) fn cropping_note(list: &[OrderChoice], size: Size) -> Option<String> {
        if let Some(off) = list.iter().find(|choice| choice.is_off(size)) {
            return Some(format!(
                "No cell of the drawn order lies on the {size} board, so there it is plain {}.",
                off.rest.name()
            ));
        }
        let is_cropped = list.iter().any(|choice| choice.is_cropped(size));
        is_cropped.then(|| format!("On the {size} board, drawn cells that lie outside it are passed over."))
    }
}

impl FromStr for OrderChoice {
    type Err = RunError;

    fn from_str(text: &str) -> Result<OrderChoice, RunError> {
        let text = text.trim();
        let (before, last) = text.rsplit_once('.').unwrap_or(("", text));
        let (runs, rest) = OrderKind::named(last).map_or((text, OrderKind::RowMajor), |rest| (before, rest));
        let mut choice = OrderChoice::from(rest);
        for run in runs.split_terminator('.') {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            let (Some(mut at), Some(last)) = (Size::place_named(first), Size::place_named(last)) else {
                let names = OrderKind::ALL.map(OrderKind::name).join(", ");
                return Err(RunError::Setting(format!(
                    "“{run}” is neither an order nor a cell: give one of {names}, or cells such as A1-A6.B6.snake"
                )));
            };
            if at.0 != last.0 && at.1 != last.1 {
                return Err(RunError::Setting(format!("the run {run} is not along one row or column")));
            }
            choice.draw(at);
            while at != last {
                at = toward(at, last);
                choice.draw(at);
            }
        }
        Ok(choice)
    }
}

impl fmt::Display for OrderChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left = self.drawn.as_slice();
        while let Some(&first) = left.first() {
            let extends_run = |&end: &usize| {
                let (x, y) = left[end];
                (x == first.0 || y == first.1)
                    && x.abs_diff(first.0) + y.abs_diff(first.1) == end
                    && toward(left[end], first) == left[end - 1]
            };
            let end = (1..left.len()).take_while(extends_run).count();
            f.write_str(&Size::place_name(first))?;
            if end > 0 {
                write!(f, "-{}", Size::place_name(left[end]))?;
            }
            f.write_str(".")?;
            left = &left[end + 1..];
        }
        f.write_str(self.rest.name())
    }
}

fn toward(from: Place, to: Place) -> Place {
    let step = |from: usize, to: usize| from + usize::from(to > from) - usize::from(to < from);
    (step(from.0, to.0), step(from.1, to.1))
}
