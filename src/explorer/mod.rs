//! The explorer: its state, commands and undo, the view keys of its address, and its kept boards.

mod address;
#[cfg(target_arch = "wasm32")]
mod attributes;
mod catalogue;
mod command;
mod editing;
mod error;
mod figure;
mod fit;
mod game;
mod history;
mod import;
mod look;
mod opening;
mod pointing;
mod searching;
mod state;
mod store;

pub(crate) use crate::formats::counted;
pub(crate) use catalogue::{Listing, listings};
pub use error::ExplorerError;
pub use figure::Figure;
pub(crate) use figure::Style;
pub(crate) use fit::Fit;
pub(crate) use look::{Emphasis, Layer, Layers, Look, Panel};
pub(crate) use opening::ImportReport;
pub use opening::Purpose;
pub use searching::Target;
pub use state::Explorer;
pub(crate) use state::Held;
pub use store::Store;
