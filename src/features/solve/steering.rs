//! The settings that steer a solve, and their rules for one puzzle.

use std::str::FromStr;

use crate::{
    formats::numbers,
    puzzle::{Cell, MAX_COLOURS, MAX_SIDE, OrderKind, Puzzle},
    run::{CellList, Flag, Input, OrderChoice, Parameter, RunError, Settings, parses},
    search::{Objective, Scope, Steering},
    sorting,
};

/// Of pieces in cells, in all.
const MAX_FORBIDDEN: usize = 65_536;
const MAX_AREA: u64 = (MAX_SIDE * MAX_SIDE) as u64;

pub(super) const GOAL: Parameter = Parameter::new(
    "goal",
    "Goal",
    "score",
    Input::Choice(&[("score", "Highest score"), ("pieces", "Most pieces")]),
)
.with_help("The highest score on a full board, or the most pieces placed with no break");

pub(crate) const ORDER: Parameter = Parameter::new(
    "order",
    "Fill order",
    "",
    Input::Parsed("O", parses::<OrderChoice>),
)
.with_help(
    "The fill order: a standard one, such as row-major or spiral-in, or your own, such as A1-A6.B6.snake",
)
.if_unset("automatic")
.with_options(|| OrderKind::ALL.map(|kind| (kind.name(), kind.name())).into());

pub(crate) const FORBID: Parameter =
    Parameter::new("forbid", "Forbid", "", Input::Parsed("PIECE@CELL", parses::<ForbiddenList>))
        .with_help("Keep a piece out of a cell or a rectangle, in every turn: 12@B2,40@I1-P16")
        .with_flag(Flag::Repeatable);

pub(crate) const BREAKS_FROM: Parameter =
    Parameter::new("breaks-from", "Cells before a break", "", Input::Number(0, MAX_AREA))
        .with_help("Allow no break in the first N cells of the fill order, pins included");

pub(crate) const USE_EARLY: Parameter =
    Parameter::new("use-early", "Colours to use early", "", Input::Numbers(1, MAX_COLOURS as u64));

pub(crate) static RULES: [Parameter; 4] = [ORDER, FORBID, BREAKS_FROM, USE_EARLY];
/// For a whole puzzle, where a region takes the rules alone.
pub(super) static GOAL_AND_RULES: [Parameter; 5] = [GOAL, ORDER, FORBID, BREAKS_FROM, USE_EARLY];

/// Pieces, from 0, each with cells where it may not lie.
struct ForbiddenList(Vec<(usize, CellList)>);

impl FromStr for ForbiddenList {
    type Err = RunError;

    fn from_str(text: &str) -> Result<ForbiddenList, RunError> {
        let entry = |entry: &str| {
            let parts = entry.split_once('@').filter(|(_, cells)| !cells.trim().is_empty());
            let piece = parts.and_then(|(piece, _)| numbers::whole_within(piece.trim(), 1, MAX_AREA).ok());
            let Some((piece, (_, cells))) = piece.zip(parts) else {
                let why = format!("“{entry}” is not a piece, from 1, and a cell, as in 12@B2 or 40@I1-P16");
                return Err(RunError::Setting(why));
            };
            Ok((piece as usize - 1, cells.parse()?))
        };
        let entries = text.split(',').map(str::trim).filter(|entry| !entry.is_empty());
        entries.map(entry).collect::<Result<_, _>>().map(ForbiddenList)
    }
}

impl ForbiddenList {
    fn placements(&self, puzzle: &Puzzle) -> Result<Vec<(Cell, usize)>, RunError> {
        let mut placements = Vec::new();
        for (piece, cells) in &self.0 {
            placements.extend(cells.cells(puzzle.size())?.into_iter().map(|cell| (cell, *piece)));
            if placements.len() > MAX_FORBIDDEN {
                let most = numbers::grouped(MAX_FORBIDDEN as u64);
                return Err(RunError::Setting(format!("the limit is {most} placements")));
            }
        }
        Ok(sorting::distinct(placements))
    }
}

/// The [`RULES`] among these settings. It keeps no piece.
pub(crate) fn rules(settings: &Settings, puzzle: &Puzzle) -> Result<Steering, RunError> {
    let order = settings.optional(ORDER.name, Settings::parsed::<OrderChoice>)?;
    if order.as_ref().is_some_and(|order| order.is_cropped(puzzle.size())) {
        return Err(
            settings.refusal(ORDER.name, format!("it has cells that are not on the {} board", puzzle.size()))
        );
    }
    let forbidden = settings.optional(FORBID.name, Settings::parsed::<ForbiddenList>)?;
    let use_early = settings.optional(USE_EARLY.name, Settings::counts)?.unwrap_or_default();
    Ok(Steering {
        objective: if settings.has(GOAL.name) && settings.choice(GOAL.name)? == "pieces" {
            Objective::Pieces
        } else {
            Objective::Score
        },
        kept: Vec::new(),
        order: order.map(|order| order.order(puzzle, OrderChoice::DEFAULT_SEED).cells().to_vec()),
        forbidden: settings
            .blame(FORBID.name, forbidden.map_or(Ok(Vec::new()), |list| list.placements(puzzle)))?,
        breaks_from: settings.optional(BREAKS_FROM.name, Settings::count)?.unwrap_or(0),
        use_early: use_early.into_iter().map(|colour| colour as u8).collect(),
    })
}

/// Puts a conflict down to the setting that gives its rule.
pub(crate) fn steer(settings: &Settings, scope: Scope, steering: Steering) -> Result<Scope, RunError> {
    scope.steered(steering).map_err(|conflict| settings.refusal(conflict.rule.name(), conflict.to_string()))
}
