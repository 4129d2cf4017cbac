//! Branch and bound over a region.
