//! The markup of the solver and the labs. Buttons name their action in `data-action`; fields are named after attributes.

mod arrows;
mod bench;
mod bits;
mod form;
mod frame;
mod heat;
mod hunt;
mod orders;
pub(crate) mod parts;
mod player;
mod repair;
mod replay;
mod solve;
mod study;
mod table;
mod watch;

pub use bench::BenchPanel;
pub use bits::{Bits, DEMOS};
pub use frame::{FramePanel, classes as frame_classes};
pub use hunt::HuntPanel;
pub use orders::OrderPanel;
pub use parts::Room;
pub use player::Playing;
pub use repair::RepairPanel;
pub use replay::ReplayPanel;
pub use solve::{Phase, SolvePanel};
pub use study::StudyPanel;
pub use watch::WatchPanel;
