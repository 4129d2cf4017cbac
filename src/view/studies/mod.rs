//! The charts of each study, drawn from its rows alone.

mod frames;
mod growth;
mod orders;
mod repair;

use super::chart::{Axis, Chart, Point};
use crate::study::{Findings, Spec, findings::Row};

pub fn charts(spec: &Spec, findings: &Findings) -> Vec<Chart> {
    match spec.kind().name {
        "orders" => orders::arms(findings),
        "race" => orders::race(findings),
        "immediacy" => orders::immediacy(findings),
        "tree" => growth::tree(findings),
        "hardness" => growth::hardness(findings),
        "wall" => growth::wall(findings),
        "frames" => frames::census(findings),
        "fluid" => frames::fluid(findings),
        "breaks" => frames::breaks(findings),
        "fade" => frames::fade(findings),
        "repair" => repair::charts(findings),
        _ => Vec::new(),
    }
}

/// A column's figure, with its interval or as a bound.
fn point(at: f64, row: &Row, key: &str) -> Option<Point> {
    let estimate = row.estimate(key)?;
    Some(Point {
        at,
        value: estimate.value,
        low: estimate.low,
        high: estimate.high,
        is_bound: estimate.censored,
    })
}

/// A sideways chart with a line for each row, to be filled with [`column`]s.
fn by_row(title: &str, rows: &[Row], value: Axis) -> Chart {
    Chart::new(title, Axis::names("", rows.iter().map(Row::name).collect()), value).sideways()
}

/// `shift`, a share of a line's height, keeps series apart.
fn column(rows: &[Row], key: &str, shift: f64) -> Vec<Point> {
    rows.iter().zip(0..).filter_map(|(row, place)| point(f64::from(place) + shift, row, key)).collect()
}

/// One column against another.
fn curve(rows: &[Row], along: &str, key: &str) -> Vec<Point> {
    rows.iter().filter_map(|row| point(row.estimate(along)?.value, row, key)).collect()
}
