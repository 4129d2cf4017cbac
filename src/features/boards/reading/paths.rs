//! Tells the files that may hold boards from those in which a hunt keeps its books.

use crate::{
    run::hunt::{Hunt, KEPT, LEDGER},
    sorting,
};

/// A path's folder, with its last separator, and its name.
fn parted(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(['/', '\\']).map_or(0, |separator| separator + 1))
}

/// The places of the paths to read. A hunt's boards are in files of their own, so its ledger is read only if it was
/// named, which `is_named` says of a place, and they were not.
pub fn wanted_paths(paths: &[&str], is_named: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let is_a_hunts_board = |name: &str| Hunt::could_write(name) && name.ends_with(".json");
    let folders_with = |is_sought: &dyn Fn(&str) -> bool| {
        let files = paths.iter().map(|path| parted(path)).filter(|(_, name)| is_sought(name));
        sorting::distinct(files.map(|(folder, _)| folder).collect())
    };
    let (hunts, with_boards) = (folders_with(&|name| name == LEDGER), folders_with(&is_a_hunts_board));
    let is_wanted = |&place: &usize| match parted(paths[place]) {
        (folder, LEDGER) => is_named(place) && with_boards.binary_search(&folder).is_err(),
        (_, name) if name == ".lock" || name.ends_with(".checkpoint") => false,
        (folder, name) if Hunt::could_write(name) => {
            is_a_hunts_board(name) || name == KEPT || hunts.binary_search(&folder).is_err()
        }
        (_, name) => is_named(place) || !name.starts_with('.'),
    };
    (0..paths.len()).filter(is_wanted).collect()
}
