//! Draws the chart of `docs/performance.md` from its figures:
//! `cargo run --example score_chart < docs/pictures/scores.csv > docs/pictures/scores.svg`

use edgewise::view::chart::{Axis, Chart, Point, Series};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut solvers: Vec<(String, Vec<Point>)> = Vec::new();
    for line in std::io::stdin().lines().skip(1) {
        let line = line?;
        let [solver, puzzle, seconds, score, _runs] = line.split(',').collect::<Vec<_>>()[..] else {
            return Err(format!("not five fields: {line}").into());
        };
        let (name, point) =
            (format!("{solver}, {puzzle}"), Point::new(seconds.parse::<f64>()?.log10(), score.parse()?));
        match solvers.last_mut().filter(|(last, _)| *last == name) {
            Some((_, points)) => points.push(point),
            None => solvers.push((name, vec![point])),
        }
    }
    let lines =
        solvers.into_iter().enumerate().map(|(look, (name, points))| Series::line(&name, look, points));
    let chart = Chart::new(
        "Score against time, on one thread",
        Axis::exponents("Time (seconds)"),
        Axis::whole("Score (seams)"),
    );
    println!("{}", chart.with(lines).svg(760).into_string());
    Ok(())
}
