//! The benchmark that the command and the page share. They bring the threads and the clock.

mod measure;
mod results;
mod table;

pub use measure::{Measure, Runner};
pub use results::{Machine, Results, Sample};
pub use table::Table;

/// Rounds over all the measures.
pub const REPEATS: usize = 3;
const PATIENCE_SECONDS: f64 = 45.0;

/// A slow machine makes fewer rounds, to keep the whole under a minute.
pub fn has_time_for(round: usize, elapsed: f64) -> bool {
    round == 0 || elapsed * (round + 1) as f64 / round as f64 <= PATIENCE_SECONDS
}
