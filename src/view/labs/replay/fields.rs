//! A replay's settings, as fields named after the element's attributes.

use std::sync::OnceLock;

use maud::{Markup, html};

use super::parts::{field, menu};
use crate::{
    puzzle::gallery,
    study::{ReplayLab, ReplaySettings},
    view::labs::orders::standard_orders,
};

const TURNS: [(&str, &str); 4] =
    [("0", "As it lies"), ("1", "90° clockwise"), ("2", "180°"), ("3", "270° clockwise")];
const FRAMES: [(&str, &str); 2] = [("fixed", "Fixed"), ("free", "Free")];
const RANKINGS: [(&str, &str); 2] =
    [("prior-over-cost", "Prior over cost"), ("cost-over-prior", "Cost over prior")];

pub(super) fn fields(settings: &ReplaySettings, lab: Option<&ReplayLab>) -> Markup {
    static FULL_BOARDS: OnceLock<Vec<(&str, &str)>> = OnceLock::new();
    let is_full = |entry: &gallery::Entry| entry.board().cells().iter().all(Option::is_some);
    let boards = FULL_BOARDS
        .get_or_init(|| gallery::entries().filter(is_full).map(|entry| (entry.name, entry.name)).collect());
    let needed =
        lab.map_or("As it needs".into(), |lab| format!("As it needs: {}", lab.report.needs_breaks_per_cell));
    let caps = [("", needed.as_str()), ("1", "1"), ("2", "2"), ("3", "3"), ("4", "4")];
    let (all, usual) = (settings.clone().with_defaults(), ReplaySettings::default().with_defaults());
    html! {
        .settings part="settings" {
            .fields {
                (menu("board", "Witness", boards, &all.board, "Your board"))
                (menu("breaks-per-cell", "Cap on breaks a cell", &caps, &all.breaks_per_cell, &all.breaks_per_cell))
                (menu("order", "Order", &standard_orders(), &all.order, "Your own"))
                (menu("turn", "Turn", &TURNS, &all.turn, &all.turn))
                (field("guide", "Cells guided", &all.guide, "all"))
            }
            details {
                summary { "More settings" }
                .fields {
                    (menu("frame", "Frame", &FRAMES, &all.frame, &all.frame))
                    (menu("ranking", "Ranking", &RANKINGS, &all.ranking, &all.ranking))
                    (field("exact-tail", "Exact tail, cells", &all.exact_tail, &usual.exact_tail))
                    (field("restart-every", "Placements a run", &all.restart_every, &usual.restart_every))
                    (field("restarts", "Restarts", &all.restarts, &usual.restarts))
                    (field("seed", "Seed", &all.seed, &usual.seed))
                }
            }
        }
    }
}
