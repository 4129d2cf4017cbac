//! How a board was probably made.

use super::registry::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
