//! One folder for each feature: its settings, job, command, lab, view and charts.
//!
//! A feature uses another only through what that one's `mod.rs` exports.

#[doc(hidden)]
pub mod bench;
mod bits;
#[doc(hidden)]
pub mod boards;
#[doc(hidden)]
pub mod count;
#[doc(hidden)]
pub mod explain;
mod frame;
mod growth;
mod hunts;
mod orders;
#[doc(hidden)]
pub mod prove;
mod region;
#[doc(hidden)]
pub mod registry;
pub mod repair;
pub mod replay;
pub mod solve;

use registry::Registry;

use crate::study::{self, Kind};

/// Every command, lab and job. The subcommands of `e2`, the elements and their types are made from this.
#[doc(hidden)]
pub fn register(registry: &mut impl Registry) {
    registry.lab(&study::lab::NAMED_STUDY);
    registry.tasks::<study::job::Calibrate>();
    registry.tasks::<study::job::Trials>();

    bench::register(registry);
    bits::register(registry);
    boards::register(registry);
    count::register(registry);
    explain::register(registry);
    frame::register(registry);
    growth::register(registry);
    hunts::register(registry);
    orders::register(registry);
    prove::register(registry);
    region::register(registry);
    repair::register(registry);
    replay::register(registry);
    solve::register(registry);
}

/// Every study. Each is a subcommand of `e2 study`, and a name that `<e2-study>` takes.
#[rustfmt::skip]
pub static STUDIES: &[&Kind] = &[
    &orders::ORDERS,
    &orders::RACE,
    &orders::IMMEDIACY,
    &growth::TREE,
    &growth::HARDNESS,
    &growth::WALL,
    &frame::CENSUS,
    &frame::FLUID,
    &replay::BREAKS,
    &replay::FADE,
    &repair::STUDY,
];
