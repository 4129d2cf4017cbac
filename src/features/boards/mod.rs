//! `e2 boards` and `<e2-boards>`: any number of boards, read as a stream, filtered, sorted and grouped in families.
//!
//! Text goes into a [`Collection`], which keeps the boards that its [`Selection`] admits. Its [`Grouping`] then
//! gives a [`Listing`], which is shown or written.

mod bands;
mod cells;
mod collection;
mod entry;
mod families;
mod lab;
mod listing;
mod output;
mod reading;
mod selection;
mod table;
mod view;

pub use collection::{Collection, GALLERY, Skipped, Tally};
pub use listing::{Grouping, Listing};
pub use output::Output;
pub use reading::paths::wanted_paths;
pub use selection::{SETTINGS, SWITCHES, Selection};

use super::registry::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.lab(&lab::LAB);
}
