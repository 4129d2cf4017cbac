//! Charts of frames, and of the breaks that a cell pays.

use super::{by_row, column, curve};
use crate::{
    study::{Findings, findings::Row},
    view::chart::{Axis, Chart, Point, Series},
};

pub(super) fn census(findings: &Findings) -> Vec<Chart> {
    let chart = |title: &str, table: &str, along: &str, unit: &str| {
        let rows = findings.table(table);
        let published = column(rows, "published", 0.35);
        // Whiskers would cross the bars' figures; the table has the intervals.
        let ours =
            column(rows, "percent", 0.0).iter().map(|point| Point::new(point.at, point.value)).collect();
        let names = rows.iter().map(Row::name).collect();
        let published = (!published.is_empty()).then(|| Series::dots("Published", 1, published).hollow());
        let chart = Chart::new(title, Axis::names(along, names), Axis::linear(unit).including(0.0));
        chart.with([Series::bars("Ours", 0, ours)]).with(published)
    };
    vec![
        chart("What an exchange costs", "costs", "Matched rim seams lost", "Exchanges (%)"),
        chart("Dead cells in a frame", "dead", "Dead cells", "Frames (%)"),
    ]
}

fn scores(title: &str, rows: &[Row]) -> Chart {
    by_row(title, rows, Axis::linear("Score (seams)")).with([Series::dots(
        "Mean, with 95% interval",
        0,
        column(rows, "score", 0.0),
    )])
}

fn differences(rows: &[Row]) -> Chart {
    let none = [-0.5, rows.len() as f64 - 0.5].map(|at| Point::new(at, 0.0));
    by_row(
        "Paired difference",
        rows,
        Axis::linear("Difference in score (seams)").including(-1.0).including(1.0),
    )
    .with([
        Series::dots("Mean, with 95% interval", 0, column(rows, "difference", 0.0)),
        Series::line("No difference", 1, none.into()).unmarked(),
    ])
}

pub(super) fn fluid(findings: &Findings) -> Vec<Chart> {
    vec![
        scores("Score by the treatment of the frame", findings.rows()),
        differences(findings.table("differences")),
    ]
}

pub(super) fn breaks(findings: &Findings) -> Vec<Chart> {
    let (orders, caps) = (findings.table("orders"), findings.table("caps"));
    let series =
        [("One at most", "need_one", -0.24), ("Two", "need_two", 0.0), ("Three or more", "need_three", 0.24)];
    let series = series
        .into_iter()
        .enumerate()
        .map(|(look, (name, key, shift))| Series::dots(name, look, column(orders, key, shift)));
    let needs =
        by_row("Boards by the cap that they need, frame fixed", orders, Axis::whole("Boards").including(0.0))
            .with(series);
    if caps.is_empty() {
        return vec![needs];
    }
    vec![scores("Score by the cap on breaks a cell", caps), differences(findings.table("differences")), needs]
}

pub(super) fn fade(findings: &Findings) -> Vec<Chart> {
    let rows = findings.rows();
    let orders: Vec<&[Row]> = rows.chunk_by(|one, other| one.get("order") == other.get("order")).collect();
    let series = orders.iter().enumerate().map(|(look, rows)| {
        Series::line(&rows[0].get("order").to_string(), look, curve(rows, "guided_cells", "score"))
    });
    let ends = [rows.first(), rows.last()].into_iter().filter_map(|row| {
        Some(Point::new(
            row?.estimate("guided_cells")?.value,
            findings.figures.estimate("witness_score")?.value,
        ))
    });
    let chart = Chart::new(
        "The score reached as the guide fades",
        Axis::whole("Cells guided by the witness"),
        Axis::whole("Score (seams)"),
    );
    vec![chart.with([Series::line("the witness", orders.len(), ends.collect()).unmarked()]).with(series)]
}
