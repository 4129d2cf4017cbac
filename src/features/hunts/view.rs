//! A hunt's folder, as the page shows it.

use maud::{Markup, html};

use super::HuntLab;
use crate::{
    formats::{
        numbers::{figure, grouped, time_from_log10},
        puzzle_title,
    },
    puzzle::Puzzle,
    run::hunt::{Find, Hunt, Job, Part},
    search::Objective,
    sorting,
    view::{
        Picture,
        chart::{Axis, Chart, Point, Series, progress_titles},
        parts::{self, Room},
    },
};

const MAX_LISTED: usize = 12;
/// With more shards than this, the chart shows only the best of them all.
const MAX_CURVES: usize = 6;
const EARLIEST: f64 = 0.01;

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{} seconds", figure(seconds)) } else { time_from_log10(libm::log10(seconds)) }
}

impl HuntLab {
    pub(super) fn panel(&self, room: Room) -> Markup {
        html! {
            .controls {
                button.primary type="button" data-command="pick folder" { "Open a folder…" }
                (parts::button("pick files", "Open hunt.json…", true))
                @if self.hunt.is_none() {
                    (parts::button("sample", "Show a sample", true))
                    p.status { "Or drop it here. Nothing leaves your computer." }
                } @else {
                    (parts::button("refresh", "Refresh", true))
                }
            }
            div role="status" { @if let Some(hunt) = &self.hunt {
                p.source { strong { (self.source) } ", as it was when read. Refresh reads it again; unless you dropped it here, the browser asks you to choose it again." }
                dl.figures { @for (name, value) in totals(hunt) { div { dt { (name) } dd { (value) } } } }
                @for gap in hunt.gaps().sentences(hunt.shards()) { p.summary { "There is more to come: " (gap) "." } }
                @if let Some(note) = hunt.other_engines() { p.note { "Note: " (note.replace('`', "")) "." } }
            } }
            @match self.hunt.as_ref().map(|hunt| (hunt, &hunt.job)) {
                Some((hunt, Job::Solve { puzzle, .. })) => (self.boards(hunt, puzzle, room)),
                Some((_, Job::Study { .. })) => p.note { code { "e2 merge" } " prints a study's rows, and saves its charts." },
                _ => {},
            }
        }
    }

    fn boards(&self, hunt: &Hunt, puzzle: &Puzzle, room: Room) -> Markup {
        let finds = hunt.finds();
        let Some(&(_, shown)) = finds.get(self.chosen) else {
            return html! { p.note { "No board has been found yet." } };
        };
        let (title, heading) = match hunt.job.objective() {
            Objective::Score => (format!("A board that scores {}", shown.score), "Score"),
            Objective::Pieces => (format!("A board of {} pieces, with no break", shown.score), "Pieces"),
        };
        html! {
            .columns {
                figure { (Picture::scored(&shown.board, puzzle).title(&title).svg()) figcaption { (title) "." } }
                div {
                    (parts::figure(&chart(hunt), room.column()))
                    .table { p.caption { "Best boards" } .scroller tabindex="0" role="group" aria-label="Best boards" { table {
                        thead { tr {
                            th scope="col" { (heading) } th scope="col" { "Found after" }
                            @if hunt.parts.len() > 1 { th scope="col" { "Shard" } }
                            th scope="col" { "Board" }
                        } }
                        tbody { @for (rank, &(part, find)) in finds.iter().take(MAX_LISTED).enumerate() { tr {
                            th scope="row" { (find.score) }
                            td { (duration(find.seconds)) }
                            @if hunt.parts.len() > 1 { td { (part.shard.to_string()) } }
                            td {
                                button.quiet type="button" data-command={ "show " (rank) } aria-pressed=(rank == self.chosen) { "Show" }
                                " " (parts::explorer_link("Open", &find.board, puzzle, "Found by Edgewise"))
                            }
                        } } }
                    } } }
                }
            }
            (parts::repeat(&shown.repeat, "The command that gives this board", html! {}))
        }
    }
}

fn totals(hunt: &Hunt) -> Vec<(&'static str, String)> {
    let puzzle = |puzzle: &Puzzle| {
        (
            "Puzzle",
            puzzle.name().and_then(puzzle_title).unwrap_or_else(|| format!("your own, {}", puzzle.size())),
        )
    };
    let mut totals = match &hunt.job {
        Job::Solve { puzzle: own, steering } => {
            let unit = if steering.objective == Objective::Pieces { " pieces" } else { "" };
            let best = hunt.finds().first().map(|(_, find)| {
                format!("{} of {}{unit}", find.score, steering.objective.perfect(own.size()))
            });
            vec![
                ("Best board", best.unwrap_or("none".into())),
                puzzle(own),
                ("Partial boards tried", figure(hunt.states() as f64)),
            ]
        }
        Job::Count { puzzle: own, block, distinct, .. } => {
            let (tally, bound) = (hunt.tally(), if hunt.gaps().is_empty() { "" } else { "at least " });
            let exact = |number: u64| format!("{bound}{}", grouped(number));
            let block = block.map_or("the whole board".into(), |block| block.to_string());
            vec![
                (if *distinct { "Distinct fillings" } else { "Fillings" }, exact(tally.fillings)),
                ("Placements", exact(tally.placements)),
                puzzle(own),
                ("Block", block),
            ]
        }
        Job::Study { study, .. } => vec![("Study", study.clone())],
    };
    totals.push(("Time in all", duration(hunt.seconds())));
    totals.extend((hunt.parts.len() > 1).then(|| ("Parts", hunt.parts.len().to_string())));
    totals
}

/// The best score so far of these parts, run side by side.
fn curve(name: &str, look: usize, parts: &[Part]) -> Series {
    let mut finds: Vec<&Find> =
        parts.iter().filter_map(Part::finds).flat_map(|finds| &finds.boards).collect();
    sorting::by(&mut finds, |a, b| a.seconds.total_cmp(&b.seconds));
    let point = |seconds: f64, score: f64| Point::new(libm::log10(seconds.max(EARLIEST)), score);
    let mut points: Vec<Point> = Vec::new();
    for find in finds {
        if points.last().is_none_or(|best| find.score as f64 > best.value) {
            points.push(point(find.seconds, find.score as f64));
        }
    }
    let end = parts.iter().map(|part| part.seconds).fold(0.0, f64::max);
    points.extend(points.last().map(|best| point(end, best.value)));
    Series::steps(name, look, points)
}

fn chart(hunt: &Hunt) -> Chart {
    let name = |part: &Part| match part.finds().filter(|_| part.shard.of() == 1) {
        Some(finds) => format!("Seed {}", finds.seed),
        None => format!("Shard {}", part.shard),
    };
    let curves = match hunt.parts.len() {
        2..=MAX_CURVES => {
            hunt.parts.chunks(1).enumerate().map(|(look, part)| curve(&name(&part[0]), look, part)).collect()
        }
        _ => vec![curve("", 0, &hunt.parts)],
    };
    let (title, axis) = progress_titles(hunt.job.objective());
    Chart::new(title, Axis::exponents("Time (seconds)"), Axis::whole(axis))
        .partial((!hunt.is_finished()).then_some("the hunt is unfinished"))
        .with(curves)
}
