//! Readers of links and of edge letters, also as mail and chat leave them.

pub(super) mod address;
pub(super) mod alphabet;
pub(super) mod edges;
pub(super) mod mail;
pub(super) mod plain;
pub(super) mod viewer;
