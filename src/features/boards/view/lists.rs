//! The families and the thumbnails, a page of each at a time.

use maud::{Markup, html};

use super::count;
use crate::{
    features::boards::{families::Family, lab::Shown, listing::Row},
    formats::counted,
    lab,
    puzzle::Position,
    view::{Picture, heat::heat_map, parts},
};

/// Of thumbnails and of families, as in [`Shown::pages`].
const PAGE_LENGTHS: [usize; 2] = [24, 6];
const THUMBNAILS: usize = 0;
const FAMILIES: usize = 1;

impl Shown {
    /// Names a thumbnail, which the element draws later: a whole page of them would be too long a task.
    fn art(&self, list: usize, place: usize) -> String {
        format!("{} {list} {place}", self.serial)
    }

    pub(in crate::features::boards) fn picture(&self, art: &str) -> Option<Markup> {
        let [_, list, place] =
            lab::numbers::<usize, 3>(art).ok().filter(|&[serial, _, _]| self.serial == serial)?;
        if list == FAMILIES {
            return Some(Picture::new(&self.listing.families.get(place)?.fixed().board).thumbnail().svg());
        }
        let position = self.listing.rows.get(place)?.entry.position();
        Some(Picture::new(&position.board).breaks(&position.analysis().breaks).thumbnail().svg())
    }

    /// The places on the list's present page, and the buttons that lead to other pages.
    fn page(&self, list: usize, length: usize) -> (std::ops::Range<usize>, Markup) {
        let last = length.saturating_sub(1) / PAGE_LENGTHS[list];
        let page = self.pages[list].min(last);
        let places = page * PAGE_LENGTHS[list]..length.min((page + 1) * PAGE_LENGTHS[list]);
        let turn = |to: usize, label: &str| parts::button(&format!("page {list} {to}"), label, to != page);
        let buttons = html! {
            @if last > 0 {
                .controls.pages role="group" aria-label=(["Pages of boards", "Pages of families"][list]) {
                    (turn(0, "First")) (turn(page.saturating_sub(1), "Previous"))
                    span { (count(places.start + 1)) "–" (count(places.end)) " of " (count(length)) }
                    (turn(last.min(page + 1), "Next")) (turn(last, "Last"))
                }
            }
        };
        (places, buttons)
    }

    pub(super) fn families(&self) -> Markup {
        let listing = &self.listing;
        if let Some(family) = listing.chosen_family() {
            return one_family(family);
        }
        let plural: Vec<&Family> = listing.plural_families().collect();
        let (places, buttons) = self.page(FAMILIES, plural.len());
        let alone = listing.families.len() - plural.len();
        html! {
            p.caption { "Families" }
            p.note {
                "A board joins a family if it shares " (listing.selection.min_shared) "% of its cells with that family's best board, in any turn. "
                @if plural.is_empty() { "No two of these do." }
                @else {
                    "Each picture shows what a family holds fixed: choose one to see more."
                    @if alone > 0 { " Boards with no kin: " (count(alone)) "." }
                }
            }
            ul.cards { @for family in &plural[places] { li {
                @let fixed = family.fixed().board;
                button.thumbnail type="button" data-command={ "family " (family.number) } aria-label={ "Show family " (family.number) }
                    data-art=(self.art(FAMILIES, family.number - 1)) {}
                strong { "Family " (family.number) }
                span { (count(family.boards)) " boards, best " (family.best.score) }
                span { (counted(fixed.placed().count(), "cell")) " fixed" }
            } } }
            (buttons)
        }
    }

    pub(super) fn thumbnails(&self) -> Markup {
        let rows = &self.listing.rows;
        let (places, buttons) = self.page(THUMBNAILS, rows.len());
        let reference = &rows[self.reference.min(rows.len() - 1)];
        let compared = reference.entry.position();
        html! {
            @if rows.len() > 1 {
                p.note { "Compare sets a board beside " strong { (title(reference)) } ". Press another picture to compare with that one." }
            }
            ul.cards.boards { @for place in places { (card(&rows[place], place, &self.art(THUMBNAILS, place), (place != self.reference).then_some(&compared))) } }
            (buttons)
        }
    }
}

fn title(row: &Row) -> String {
    row.entry.name.clone().unwrap_or_else(|| row.entry.origin.to_string())
}

/// `compared` is `None` for the board that others are compared with.
fn card(row: &Row, place: usize, art: &str, compared: Option<&Position>) -> Markup {
    let (entry, position, title) = (&row.entry, row.entry.position(), title(row));
    let about = entry.credit.map_or_else(|| entry.origin.to_string(), |credit| format!("Found by {credit}"));
    let comparable =
        compared.filter(|other| [0, 1].iter().any(|&turns| other.size().turned(turns) == position.size()));
    html! {
        li {
            button.thumbnail type="button" data-command={ "reference " (place) } aria-pressed=(compared.is_none()) aria-label={ "Compare others with " (title) }
                data-art=(art) {}
            span {
                strong { (entry.score) } " · family " (row.family)
                @if !entry.is_legal { " · " em { "not legal" } }
            }
            span.name title=(about) { bdi { (title) } }
            span.links {
                (parts::explorer_link("Open", &position.board, &position.puzzle, &title))
                @if let Some(other) = comparable {
                    @let view = [("panel", "compare".into()), ("with", other.address())];
                    a href={ "index.html#" (position.address_with(&view)) } target="_blank" title={ "Compare " (title) " in the explorer" } { "Compare" }
                }
            }
        }
    }
}

fn one_family(family: &Family) -> Markup {
    let (fixed, varying) = (family.fixed(), family.varying().collect::<Vec<_>>());
    let cells = counted(fixed.board.placed().count(), "cell");
    html! {
        .heading {
            p.caption { "Family " (family.number) " " span.muted { (count(family.boards)) " boards, best " (family.best.score) } }
            (parts::button("family", "Show all families", true))
        }
        .columns {
            figure.heat {
                (Picture::scored(&fixed.board, &fixed.puzzle).title(&fixed.name).svg())
                figcaption {
                    strong { "What it holds fixed" }
                    span { (cells) " the same in every board. As a partial board, this is a start for " code { "e2 solve --from" } "." }
                    span { (parts::explorer_link("Open in the explorer", &fixed.board, &fixed.puzzle, &fixed.name)) }
                    span { (parts::button(&format!("copy {}", family.fixed_line()), "Copy the board", true)) }
                }
            }
            (heat_map(fixed.size(), &varying, "Where it varies", "Boards that differ from the best"))
        }
    }
}
