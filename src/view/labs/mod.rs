//! The markup of the solver and the labs. Buttons name their action in `data-action`; fields are named after attributes.

mod parts;
mod solve;

pub use parts::Room;
pub use solve::{Phase, SolvePanel};
