//! Proving that no filling of a region scores more.

use super::registry::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
