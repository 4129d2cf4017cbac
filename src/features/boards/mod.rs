//! Collections of boards.

use super::registry::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
