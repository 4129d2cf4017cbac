//! Rules by which a user steers the solver, and the checks that they can be met.

mod matching;

use serde::{Deserialize, Serialize};

use super::{
    Scope,
    beam::MAX_PIECES_WITH_HOLES,
    plan::Plan,
    state::{self, WIDEST},
};
use crate::puzzle::{Analysis, Cell, Colour, Order, Pin, Seam, Size, Tile};

/// What the solver makes as large as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The seams that match, on a full board.
    #[default]
    Score,
    /// The pieces placed, with no break. An empty cell then takes the place of a break in every rule.
    Pieces,
}

impl Objective {
    pub fn figure(self, analysis: &Analysis) -> usize {
        if self == Objective::Score { analysis.score } else { analysis.placed }
    }

    /// That of a perfect board.
    pub fn perfect(self, size: Size) -> usize {
        if self == Objective::Score { size.seam_count() } else { size.area() }
    }

    /// What it counts.
    pub fn unit(self) -> &'static str {
        if self == Objective::Score { "seams" } else { "pieces" }
    }
}

/// The default steers nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Steering {
    pub objective: Objective,
    /// Pieces that stay in place, besides the puzzle's pins.
    pub kept: Vec<Pin>,
    /// Every cell of the board, in place of the beam's own fill order.
    pub order: Option<Vec<Cell>>,
    /// Cells, each with a piece that may not lie there in any turn; nor may an identical one.
    pub forbidden: Vec<(Cell, usize)>,
    /// So many cells at the start of the order take no break. The beam's own order begins with the pins.
    pub breaks_from: usize,
    /// A preference, where the others are rules: colours whose pieces are to be placed early.
    pub use_early: Vec<Colour>,
}

/// A field of [`Steering`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Objective,
    Kept,
    Order,
    Forbidden,
    BreaksFrom,
    UseEarly,
}

/// Why no board can keep a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}")]
pub struct Conflict {
    pub rule: Rule,
    why: String,
}

impl Rule {
    /// The name of the setting that gives it.
    pub fn name(self) -> &'static str {
        match self {
            Rule::Objective => "goal",
            Rule::Kept => "from",
            Rule::Order => "order",
            Rule::Forbidden => "forbid",
            Rule::BreaksFrom => "breaks-from",
            Rule::UseEarly => "use-early",
        }
    }

    pub(super) fn conflict(self, why: impl ToString) -> Conflict {
        Conflict { rule: self, why: why.to_string() }
    }
}

impl Steering {
    pub fn is_empty(&self) -> bool {
        *self == Steering::default()
    }

    /// Whether a board that the solver was not asked for could go against it.
    pub fn has_hard_rules(&self) -> bool {
        !self.forbidden.is_empty() || self.breaks_from > 0
    }

    /// The first rule in which the two differ.
    pub fn difference(&self, other: &Steering) -> Option<Rule> {
        let rules = [
            (Rule::Objective, self.objective == other.objective),
            (Rule::Kept, self.kept == other.kept),
            (Rule::Order, self.order == other.order),
            (Rule::Forbidden, self.forbidden == other.forbidden),
            (Rule::BreaksFrom, self.breaks_from == other.breaks_from),
            (Rule::UseEarly, self.use_early == other.use_early),
        ];
        rules.into_iter().find(|&(_, is_same)| !is_same).map(|(rule, _)| rule)
    }
}

/// For each cell, the pieces that may not lie there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Forbidden {
    /// Sorted, for each cell. Empty if nothing is forbidden.
    shapes: Vec<Vec<Tile>>,
}

impl Forbidden {
    fn new(scope: &Scope) -> Result<Forbidden, Conflict> {
        let (size, pieces, mut shapes) = (scope.size(), scope.puzzle().pieces(), Vec::new());
        for &(cell, piece) in &scope.steering().forbidden {
            shapes.resize(size.area(), Vec::new());
            let (Some(shapes), Some(tile)) = (shapes.get_mut(cell), pieces.get(piece)) else {
                let why = format!("there is no piece {}: they run from 1 to {}", piece + 1, pieces.len());
                return Err(Rule::Forbidden.conflict(why));
            };
            if let Err(place) = shapes.binary_search(&tile.shape()) {
                shapes.insert(place, tile.shape());
            }
        }
        Ok(Forbidden { shapes })
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    pub fn forbids(&self, cell: Cell, tile: Tile) -> bool {
        self.shapes.get(cell).is_some_and(|shapes| shapes.binary_search(&tile.shape()).is_ok())
    }
}

/// Checks the scope's steering, and gives what follows from it.
pub(super) fn check(scope: &Scope) -> Result<(Option<Order>, Forbidden), Conflict> {
    let (puzzle, steering) = (scope.puzzle(), scope.steering());
    let colours = puzzle.colours();
    if let Some(colour) = steering.use_early.iter().find(|colour| !colours.contains(colour)) {
        return Err(Rule::UseEarly.conflict(format!("no piece has colour {colour}")));
    }
    let order = steering.order.clone().map(|cells| Order::new(scope.size(), cells));
    let order = order.transpose().map_err(|error| Rule::Order.conflict(error))?;
    if let Some(order) = &order {
        check_width(scope, order)?;
    }
    check_objective(scope)?;
    check_breaks_from(scope, order.as_ref())?;
    let forbidden = Forbidden::new(scope)?;
    check_forbidden(scope, &forbidden)?;
    Ok((order, forbidden))
}

fn check_objective(scope: &Scope) -> Result<(), Conflict> {
    let (puzzle, size) = (scope.puzzle(), scope.size());
    if scope.steering().objective == Objective::Score {
        return Ok(());
    } else if puzzle.pieces().len() - puzzle.pins().len() > MAX_PIECES_WITH_HOLES {
        return Err(Rule::Objective
            .conflict(format!("it takes at most {MAX_PIECES_WITH_HOLES} free pieces: pin one")));
    }
    match Analysis::new(&puzzle.starting_board(), puzzle).breaks.first() {
        Some(seam) => Err(Rule::Objective.conflict(already_broken(size, seam))),
        None => Ok(()),
    }
}

fn already_broken(size: Size, seam: &Seam) -> String {
    let [first, second] = [seam.first, seam.second].map(|cell| size.cell_name(cell));
    format!("the pieces that stay at {first} and {second} already break a seam")
}

fn check_width(scope: &Scope, order: &Order) -> Result<(), Conflict> {
    let (open, most) = (state::most_open_seams(&Plan::new(scope, order)), state::seam_capacity(WIDEST));
    if open > most {
        return Err(
            Rule::Order.conflict(format!("it leaves {open} seams open at once, and the limit is {most}"))
        );
    }
    Ok(())
}

fn check_breaks_from(scope: &Scope, order: Option<&Order>) -> Result<(), Conflict> {
    let (size, depth) = (scope.size(), scope.steering().breaks_from);
    if depth > size.area() {
        return Err(Rule::BreaksFrom.conflict(format!("the board has only {} cells", size.area())));
    }
    let Some(ranks) = order.map(Order::ranks) else { return Ok(()) };
    let breaks = Analysis::new(&scope.puzzle().starting_board(), scope.puzzle()).breaks;
    let paid_at = |seam: &Seam| ranks[seam.first].max(ranks[seam.second]);
    match breaks.into_iter().min_by_key(paid_at).filter(|seam| paid_at(seam) < depth) {
        Some(seam) => Err(Rule::BreaksFrom.conflict(format!(
            "{}, at cell {} of the order",
            already_broken(size, &seam),
            paid_at(&seam) + 1
        ))),
        None => Ok(()),
    }
}

fn check_forbidden(scope: &Scope, forbidden: &Forbidden) -> Result<(), Conflict> {
    let (puzzle, size) = (scope.puzzle(), scope.size());
    if let Some(pin) =
        puzzle.pins().iter().find(|pin| forbidden.forbids(pin.cell, puzzle.pieces()[pin.piece]))
    {
        let (piece, cell) = (pin.piece + 1, size.cell_name(pin.cell));
        return Err(
            Rule::Forbidden.conflict(format!("piece {piece} is forbidden at {cell}, where it must stay"))
        );
    }
    // A lack of pieces is no fault of the rules, and the search reports it. For the most pieces, a cell may stay empty.
    if forbidden.is_empty()
        || scope.steering().objective == Objective::Pieces
        || scope.check_supply().is_err()
    {
        return Ok(());
    }
    matching::check(scope, forbidden).map_err(|why| Rule::Forbidden.conflict(why))
}
