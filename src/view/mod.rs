//! State in, SVG and HTML out.

pub mod chart;
pub mod explorer;
#[doc(hidden)]
pub mod labs;
mod lettering;
mod marks;
mod motif;
mod patch;
mod pen;
mod picture;
mod sheet;
pub mod studies;

pub use marks::{Mark, break_icon};
pub use motif::{motif, piece};
pub use picture::{CELL, Picture};
pub use sheet::sheet;
