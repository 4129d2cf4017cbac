//! The fields for the rules that steer a search, and `<e2-steering>`, which holds them in the explorer.
//!
//! That element checks them against the board on screen. The explorer passes its attributes on to each search.

use maud::{Markup, html};

use super::steering::{self, BREAKS_FROM, FORBID, GOAL, GOAL_AND_RULES, ORDER, USE_EARLY};
use crate::{
    formats::OpenedBoard,
    lab::{self, Derived, Lab, LabKind, Page, View},
    puzzle::{Cell, OrderKind, Pin},
    run::{Input, OrderChoice, Parameter, RunError, Settings},
    search::Scope,
    view::{
        form::{Form, capitalised},
        parts,
    },
};

static BOARD: [Parameter; 2] = [
    Parameter::new("board", "Board", "", Input::Board),
    Parameter::new("selected", "Numbers of cells, joined by -", "", Input::Text),
];

pub(super) const STYLE: &str = include_str!("steering.css");

pub(super) static LAB: LabKind = LabKind {
    tag: "e2-steering",
    is_public: false,
    style: concat!(include_str!("steering.css"), ".view { padding: 0; background: none; }"),
    parameters: |_| GOAL_AND_RULES.iter().chain(&BOARD).collect(),
    new: || Box::new(SteeringLab::default()),
};

/// Folded away, under a title that says how many rules are set.
pub(super) fn fields(form: &Form, slow_order_note: Option<&str>, tools: Markup) -> Markup {
    let given = GOAL_AND_RULES.iter().filter(|rule| !form.settings.is_default(rule.name)).count();
    let title = if given == 0 { "Steer the solver".into() } else { format!("Steer the solver: {given} set") };
    let fields = html! {
        .fields.steering {
            (form.field(GOAL.name))
            (form.field(ORDER.name))
            (form.line_such_as(BREAKS_FROM.name, "180"))
            (form.line_such_as(USE_EARLY.name, "5,7,20"))
            (form.line_such_as(FORBID.name, "12@B2"))
        }
        @if let Some(note) = slow_order_note { p.note role="note" { (capitalised(note)) "." } }
        (tools)
    };
    form.folded(&title, fields)
}

#[derive(Default)]
struct SteeringLab {
    board: Derived<OpenedBoard>,
    slow_order_note: Derived<Option<String>>,
}

fn selected(settings: &Settings, opened: &OpenedBoard) -> Vec<Cell> {
    let cells = settings.text("selected").split('-').filter_map(|cell| cell.parse().ok());
    cells.filter(|&cell| cell < opened.board.size().area()).collect()
}

/// As the setting takes them: the selected pieces, each in its cell; but not pins, nor a piece that no other of those
/// cells could take, such as a lone corner.
fn selected_placements(settings: &Settings, opened: &OpenedBoard) -> Vec<String> {
    let (pieces, size) = (opened.puzzle.identify(&opened.board), opened.board.size());
    let placed = selected(settings, opened).into_iter().filter_map(|cell| pieces[cell]);
    let unpinned: Vec<Pin> = placed.filter(|pin| !opened.puzzle.pins().contains(pin)).collect();
    let rim_sides = |pin: &Pin| size.outward(pin.cell).into_iter().filter(|&is_rim| is_rim).count();
    let can_move =
        |pin: &&Pin| unpinned.iter().any(|other| other != *pin && rim_sides(other) == rim_sides(pin));
    unpinned
        .iter()
        .filter(can_move)
        .map(|pin| format!("{}@{}", pin.piece + 1, size.cell_name(pin.cell)))
        .collect()
}

impl Lab for SteeringLab {
    fn configure(&mut self, page: &mut Page) {
        if !page.settings.is_given("board") {
            return;
        }
        self.board.update(page, ["board"], Settings::board);
        let Some(OpenedBoard { puzzle, .. }) = self.board.get() else { return };
        let names = GOAL_AND_RULES.iter().map(|rule| rule.name).chain(["board"]);
        self.slow_order_note.update(page, names, |settings| {
            let rules = steering::rules(settings, puzzle)?;
            // A puzzle that cannot be searched is for the search to report.
            let Ok(scope) = Scope::whole(puzzle) else { return Ok(None) };
            Ok(steering::steer(settings, scope, rules)?.slow_order_note())
        });
    }

    fn markup(&self, view: &View) -> Markup {
        let (settings, opened) = (view.form.settings, self.board.get());
        let has_cells = opened.is_some_and(|opened| !selected(settings, opened).is_empty());
        let has_pieces = opened.is_some_and(|opened| !selected_placements(settings, opened).is_empty());
        let tools = html! {
            .controls {
                (parts::button("selected-first", "Fill selected cells first", has_cells))
                (parts::button("forbid-selected", "Forbid selected placements", has_pieces))
                (parts::button("clear", "Clear rules", GOAL_AND_RULES.iter().any(|rule| !settings.is_default(rule.name))))
            }
            p.note { "The rules steer Solve, Refill and Finish; the goal is for Solve. Most pieces allows no break, and leaves cells empty. To draw an order by hand, take the board to Fill orders." }
        };
        fields(&view.form, self.slow_order_note.get().and_then(Option::as_deref), tools)
    }

    fn command(&mut self, verb: &str, _argument: &str, page: &mut Page) -> Result<(), RunError> {
        let settings = page.settings.clone();
        match (verb, self.board.get()) {
            ("clear", _) => GOAL_AND_RULES.iter().for_each(|rule| page.set(rule.name, "")),
            ("selected-first", Some(opened)) => {
                let rest = settings
                    .parsed::<OrderChoice>(ORDER.name)
                    .map_or(OrderKind::RowMajor, |order| order.rest());
                let order = OrderChoice::drawn(opened.board.size(), &selected(&settings, opened), rest);
                page.set(ORDER.name, &order.to_string());
            }
            ("forbid-selected", Some(opened)) => {
                let entries =
                    settings.text(FORBID.name).split(',').map(str::trim).filter(|entry| !entry.is_empty());
                let mut entries: Vec<String> = entries.map(String::from).collect();
                let mut added = selected_placements(&settings, opened);
                added.retain(|entry| !entries.contains(entry));
                entries.extend(added);
                page.set(FORBID.name, &entries.join(","));
            }
            _ => return Err(lab::unknown_command(verb)),
        }
        Ok(())
    }
}
